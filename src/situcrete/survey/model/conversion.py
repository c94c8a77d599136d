"""Conversions from readings to strength: one regression over the survey for each set of readings."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from situcrete.core.arrays import Bools, Floats, Ints
from situcrete.standards.grouped import Samples
from situcrete.survey.model.departures import Groups
from situcrete.survey.model.forecast import Predictive, Tails, tails_for
from situcrete.survey.model.pooling import Pool
from situcrete.survey.model.posterior import CoreRows, Posterior
from situcrete.survey.model.readings import COVERED, Kinds, Readings, columns_of, split
from situcrete.survey.model.rising import LEAST_SLOPE, rising
from situcrete.survey.model.site_prior import SitePrior, site_prior
from situcrete.survey.model.terms import INSTRUMENTS, Scale, readings_name, typical_spreads
from situcrete.survey.model.weak_tail import update_with_weak_tail

# For a characteristic value, and for any estimate outside the prior's scope.
FEWEST_CORES = 3
# Cores contradict the prior when they move the level or a slope by this many of its deviations.
_CONTRADICTION = 2.0
# Before any location has both readings, their correlation is taken as this, worth so many pairs.
_USUAL_CORRELATION, _USUAL_PAIRS = 0.5, 4
# How far, in cube-root MPa, cores that lack a reading may lie as a group from those that have it.
_UNPAIRED_ERROR = 0.15
# A study's concretes mostly share their materials and age, and a structure's need not. So the level of a
# concrete with no core has this further deviation, in cube-root MPa.
_UNCORED_ERROR = 0.15
# The survey's scatter counts for so many cores in that of each concrete.
_SCATTER_FREEDOM = 5
# A region is named as weak when it lies this many scatters under the rest of its mix.
_WEAK_GROUP = 2.0

PoolFor = Callable[[tuple[str, ...]], Pool]
"""Gives the pool of past sites for a set of instruments."""


@dataclass(frozen=True, eq=False)
class Regression:
    """The hierarchical model for one set of readings. Row numbers are positions in the survey.

    conditions: why the prior is weak, if it is.
    rows: the locations that have its readings. members: those that it estimates.
    core_rows: the cores that it rests on. paired: those of them that have its readings.
    keys: the sorted keys of its groups.
    """

    survey: Readings
    conditions: tuple[str, ...]
    columns: list[int]
    scale: Scale
    pool: Pool
    prior: SitePrior
    posterior: Posterior
    tails: Tails
    keys: Ints
    groups: Groups
    rows: Ints
    members: Ints
    core_rows: Ints
    paired: Ints
    cores: CoreRows

    @property
    def instruments(self) -> tuple[str, ...]:
        return self.scale.instruments

    @property
    def readings(self) -> str:
        return readings_name(self.instruments) if self.instruments else "cores alone"

    @property
    def cores_lacking(self) -> int:
        """How many more cores a weak prior needs before it may give any estimate."""
        weak = self.conditions and self.instruments
        return max(0, FEWEST_CORES - len(self.paired)) if weak else 0

    @property
    def contradicts_prior(self) -> bool:
        linear = slice(1 + len(self.instruments))
        moved = np.abs(self.posterior.common - self.prior.mean) / np.sqrt(np.diag(self.prior.covariance))
        return bool(self.instruments) and bool((moved[linear] > _CONTRADICTION).any())

    @cached_property
    def coefficients(self) -> Floats:
        """Of `Scale.terms`, by group."""
        return rising(self._as_fitted, self.covariances, self.scale, self._least_slopes)

    @cached_property
    def flat(self) -> Bools:
        """By group, whether the cores say that strength falls, or stays level, as the readings rise."""
        slopes = self._as_fitted[:, 1 : 1 + len(self.instruments)]
        return np.asarray((slopes - self._least_slopes) @ self.scale.spread < 0)

    @cached_property
    def _as_fitted(self) -> Floats:
        return np.asarray(np.einsum("gij,gj->gi", self.groups.folds, self.posterior.mean))

    @property
    def _least_slopes(self) -> Floats:
        return LEAST_SLOPE * np.abs(self.prior.mean[1 : 1 + len(self.instruments)])

    @cached_property
    def covariances(self) -> Floats:
        found: Floats = self.groups.folds @ self.posterior.covariance @ self.groups.folds.swapaxes(1, 2)
        if self.cored.any():
            found[~self.cored, 0, 0] += _UNCORED_ERROR**2
        return found

    @cached_property
    def cored(self) -> Bools:
        """By group, whether its concrete has a core."""
        concrete_of = self.groups.concrete_of
        return np.isin(concrete_of, concrete_of[self.cores.group_of])

    @cached_property
    def flattening(self) -> Floats:
        """At each paired core, how far the rising conversion lies from the one that fits the cores best."""
        changes = (self.coefficients - self._as_fitted)[self.group_of(self.paired)]
        return np.asarray((self.scale.terms(self.values(self.paired)) * changes).sum(axis=1))

    @property
    def left_out(self) -> Floats:
        """The cube root of each core, as predicted without it and flattened as the conversion is."""
        return self.posterior.left_out + np.pad(self.flattening, (0, len(self.core_rows) - len(self.paired)))

    @cached_property
    def scatters(self) -> Floats:
        """By group. What a flattened conversion no longer explains counts as scatter too."""
        concrete_of = self.groups.concrete_of
        misfit = Samples(self.flattening**2, concrete_of[self.group_of(self.paired)], len(self.groups.means))
        return np.sqrt(self._fitted_scatters() ** 2 + np.nan_to_num(misfit.mean)[concrete_of])

    def _fitted_scatters(self) -> Floats:
        """By group: the survey's scatter, drawn towards that of its own concrete's residuals."""
        cores, posterior, concrete_of = self.cores, self.posterior, self.groups.concrete_of
        if not self.groups.several or not len(self.paired):
            return np.full(len(concrete_of), posterior.scatter)
        paired = slice(len(self.paired))
        terms, group_of = cores.terms[paired], cores.group_of[paired]
        residuals = cores.response[paired] - (terms * posterior.mean[group_of]).sum(axis=1)
        shares = np.minimum(posterior.scatter / posterior.left_out_spread[paired], 1) ** 2
        squares, freedom = (
            np.bincount(concrete_of[group_of], values, len(self.groups.means))
            for values in (residuals**2, shares)
        )
        prior_squares = _SCATTER_FREEDOM * posterior.scatter**2
        own = (prior_squares + squares) / (_SCATTER_FREEDOM + freedom)
        pooled = (prior_squares + squares.sum()) / (_SCATTER_FREEDOM + freedom.sum())
        scatters: Floats = posterior.scatter * np.sqrt(own / pooled)[concrete_of]
        return scatters

    @property
    def cores_in_weak_groups(self) -> Ints:
        """Those of regions whose conversion lies clearly under the others' in their mix."""
        if len(self.keys) == 1:
            return self.core_rows[:0]
        group_of, mix_of = self.cores.group_of, self.survey.mix_of[self.core_rows]
        offsets = (self.cores.terms * (self.posterior.mean[group_of] - self.posterior.common)).sum(axis=1)
        own, whole = (np.bincount(codes, offsets)[codes] for codes in (group_of, mix_of))
        count, mix_count = (np.bincount(codes)[codes] for codes in (group_of, mix_of))
        gaps = own / count - (whole - own) / np.maximum(mix_count - count, 1)
        return self.core_rows.compress((count < mix_count) & (gaps < -_WEAK_GROUP * self.posterior.scatter))

    def group_of(self, rows: Ints) -> Ints:
        return np.searchsorted(self.keys, _group_keys(self.survey, rows))

    def values(self, rows: Ints) -> Floats:
        return self.survey.values[rows][:, self.columns]

    def conversions(self) -> list["Conversion"]:
        parts = split(self.members, self.group_of(self.members))
        groups = self.group_of(np.array([members[0] for members in parts]))
        return [Conversion(self, *pair) for pair in zip(groups.tolist(), parts, strict=True)]


@dataclass(frozen=True, eq=False)
class Conversion:
    """A regression's equation for one region of one concrete, and the locations that it estimates."""

    regression: Regression
    group: int
    members: Ints

    @property
    def mix(self) -> str:
        survey = self.regression.survey
        return str(survey.mixes[survey.mix_of[self.members[0]]])

    @property
    def region(self) -> str:
        survey = self.regression.survey
        return str(survey.regions[survey.region_of[self.members[0]]])

    @property
    def coefficients(self) -> Floats:
        return np.asarray(self.regression.coefficients[self.group])

    @property
    def covariance(self) -> Floats:
        return np.asarray(self.regression.covariances[self.group])

    @property
    def scatter(self) -> float:
        return float(self.regression.scatters[self.group])

    @cached_property
    def terms(self) -> Floats:
        return self.regression.scale.terms(self.regression.values(self.members))

    def forecast(self, terms: Floats) -> Predictive:
        """One new test at each row of `terms`, a design matrix from `Scale.terms`."""
        spread = np.sqrt(self.scatter**2 + ((terms @ self.covariance) * terms).sum(axis=1))
        return Predictive.of(terms @ self.coefficients, spread, self.scatter, self.regression.tails)


def _group_keys(readings: Readings, rows: Ints) -> Ints:
    return readings.concrete_of[rows] * len(readings.regions) + readings.region_of[rows]


@dataclass(frozen=True, eq=False)
class Calibrator:
    """Fits regressions to parts of one survey."""

    readings: Readings
    pool_for: PoolFor
    in_situ: bool

    def fit(self, kinds: Kinds, part: Ints, members: Ints) -> Regression:
        """Fit the regression for one combination of readings.

        Parameters
        ----------
        kinds : for each instrument, the kind of reading to use, as in `Readings`.
        part : the locations whose readings and cores it may draw on.
        members : the locations that it is to estimate.

        Returns
        -------
        The prior, updated with the cores.
        """
        readings, columns = self.readings, columns_of(kinds)
        rows = readings.having(kinds, part)
        lightweight = ("lightweight concrete",) if readings.lightweight[part[0]] else ()
        conditions = (*lightweight, *readings.conditions_of(kinds))
        paired = readings.cored(rows)
        unpaired = paired[:0] if conditions else self._unpaired(part, rows, paired)
        core_rows = np.concatenate([paired, unpaired])

        values = readings.values[rows][:, columns]
        scale = Scale.of(tuple(INSTRUMENTS[column] for column in columns), values)
        keys, group_of = np.unique(_group_keys(readings, np.append(rows, core_rows)), return_inverse=True)
        concrete_of = np.unique(keys // len(readings.regions), return_inverse=True)[1]
        groups = Groups.of(concrete_of, group_of[: len(rows)], values - scale.centre, scale.spread)
        pool = self.pool_for(scale.instruments)
        prior = site_prior(
            pool,
            scale,
            scale.terms(values),
            in_situ=self.in_situ,
            weak=bool(conditions),
            several=groups.several,
        )
        cores = self._cores(scale, prior, groups, part, core_rows, len(paired), group_of[len(rows) :])
        return Regression(
            survey=readings,
            conditions=conditions,
            columns=columns,
            scale=scale,
            pool=pool,
            prior=prior,
            posterior=update_with_weak_tail(prior, cores, groups, pool.departures),
            tails=tails_for(scale.instruments, self.in_situ),
            keys=keys,
            groups=groups,
            rows=rows,
            members=members,
            core_rows=core_rows,
            paired=paired,
            cores=cores,
        )

    def _unpaired(self, part: Ints, rows: Ints, paired: Ints) -> Ints:
        """Cores that lack one of the readings, but still tell the level of a mix that has them."""
        readings = self.readings
        others = np.setdiff1d(readings.cored(part), paired, assume_unique=True)
        others = others[np.isin(readings.mix_of[others], readings.mix_of[rows])]
        kinds = readings.kinds[others]
        ordinary = (kinds <= COVERED).all(axis=1) & ~readings.damaged[others]
        return others.compress(ordinary | (kinds == COVERED).any(axis=1))

    def _cores(
        self,
        scale: Scale,
        prior: SitePrior,
        groups: Groups,
        part: Ints,
        rows: Ints,
        paired: int,
        group_of: Ints,
    ) -> CoreRows:
        """After the `paired` cores, fill in a reading from the other instrument, or its concrete's mean."""
        readings, columns = self.readings, [INSTRUMENTS.index(name) for name in scale.instruments]
        values = readings.values[rows]
        extra, shared = np.zeros(len(rows)), np.zeros(len(rows))
        if paired < len(rows):
            known = readings.kinds[rows] == COVERED
            pairs = readings.values[readings.having((COVERED, COVERED), part)]
            means = scale.centre + groups.means[groups.concrete_of[group_of]]
            spreads = np.maximum(scale.spread, typical_spreads(scale.instruments))
            slopes = np.hypot(prior.mean, np.sqrt(np.diag(prior.covariance)))[1:]
            for place, column in enumerate(columns):
                missing, variance = ~known[:, column], np.full(len(rows), spreads[place] ** 2)
                values[missing, column] = means[missing, place]
                shared[missing & (shared == 0)] = _UNPAIRED_ERROR
                if len(pairs):
                    told = missing & known[:, 1 - column]
                    values[told, column], variance[told] = _from_other(
                        pairs, column, values[told, 1 - column]
                    )
                    shared[told] = _UNPAIRED_ERROR / np.sqrt(len(pairs))
                extra += missing * variance * slopes[place] ** 2
        terms = np.einsum("ci,cij->cj", scale.terms(values[:, columns]), groups.folds[group_of])
        return CoreRows(terms, np.cbrt(readings.cores[rows]), extra, shared, group_of)


def _from_other(pairs: Floats, column: int, other: Floats) -> tuple[Floats, float]:
    """One instrument's expected readings given the other's, and their variance."""
    both = Scale.of(INSTRUMENTS, pairs)
    products = both.scores(pairs).prod(axis=1).sum()
    correlation = (products + _USUAL_CORRELATION * _USUAL_PAIRS) / (len(pairs) + _USUAL_PAIRS)
    scores = (other - both.centre[1 - column]) / both.spread[1 - column]
    spread = both.spread[column]
    return both.centre[column] + correlation * spread * scores, spread**2 * (1 - correlation**2)
