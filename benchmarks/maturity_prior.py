"""The published mixes, and the prior that is learned from them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.optimize import least_squares

from benchmarks.data import DATA
from situcrete.core.arrays import Floats
from situcrete.maturity.model.allowance import LEAST_LOSS, Allowance
from situcrete.maturity.model.posterior import POWER, SurfacePosterior
from situcrete.maturity.model.prior import SurfacePrior
from situcrete.maturity.model.surface_fit import Breaks, fit_surface
from situcrete.standards.astm_c1074 import ACTIVATION_TEMPERATURE

HAN = "Han (2007)"
TARGETS = (0.3, 0.4, 0.5, 0.6, 0.7)
NO_RELEASE = 60.0
# Each allowance is fitted by quantile regression on ln(time), at these shares of early releases.
# They are under 5 %, because eleven studies cannot show all the ways in which mixes differ.
EARLY = {"cold_allowance": 0.035, "warm_allowance": 0.02}
_TRIED = {"cold_allowance": np.arange(100, 131, 2) / 100, "warm_allowance": np.arange(20, 72, 2) / 100}
_AGES = np.geomspace(0.1, NO_RELEASE, 150)
_START = SurfacePrior(ACTIVATION_TEMPERATURE, ACTIVATION_TEMPERATURE, 0.04, 0.0, 1.0, 1.0)
# Ridge penalties on the change from `_START`: both activations (per 1000 K), crossover and its trend.
_RIDGE = np.array([0.03, 0.03, 0.6, 0.03])


class Bath(NamedTuple):
    """A mix's tests at one temperature, the targets that lie within them, and the days that each needed."""

    temperature: float
    tests: pd.Series
    targets: Floats
    needed: Floats


class PublishedMix(NamedTuple):
    """A mix's breaks at 20 to 23 °C, and its other tests: age, temperature and strength."""

    study: str
    name: str
    room: pd.DataFrame
    others: pd.DataFrame

    @property
    def at_28_days(self) -> float:
        """The last break stands for it where they stop sooner."""
        means = self.room.groupby("age")["strength"].mean()
        return float(np.interp(np.log(28), np.log(means.index), means))

    def baths(self) -> list[Bath]:
        found, wanted = [], self.at_28_days * np.array(TARGETS)
        for temperature, rows in self.others.groupby("temperature"):
            tests = rows.groupby("age")["strength"].mean()
            rising = tests.cummax().to_numpy()
            targets = wanted[(wanted >= max(self.room["strength"].min(), rising[0])) & (wanted <= rising[-1])]
            needed = np.exp(np.interp(targets, rising, np.log(tests.index)))
            found += [Bath(float(temperature), tests, targets, needed)] if len(targets) else []
        return found


def published_mixes() -> list[PublishedMix]:
    """Each mix with four ages at 20 to 23 °C."""
    names = {"temperature_c": "temperature", "age_days": "age", "strength_mpa": "strength"}
    files = [pd.read_csv(DATA / "maturity" / name) for name in ("isothermal.csv", "isothermal-han.csv")]
    mixes = []
    for (study, mix), rows in (
        pd.concat(files, ignore_index=True).rename(columns=names).groupby(["study", "mix"])
    ):
        rows = rows[["age", "temperature", "strength"]]
        room = rows["temperature"].between(20, 23)
        if rows.loc[room, "age"].nunique() >= 4:
            mixes.append(PublishedMix(study, mix, rows[room], rows[~room]))
    return mixes


def priors_without_each_study(
    mixes: Sequence[PublishedMix], studies: Sequence[str] = ()
) -> dict[str, SurfacePrior]:
    """By the study left out; "" leaves none out."""
    cases = [
        _Case(
            mix.study,
            fit_surface(_breaks(mix.room), _START),
            _breaks(mix.others[mix.others["age"] <= 28]),
            mix.baths(),
        )
        for mix in mixes
    ]
    studies = studies or ["", *dict.fromkeys(mix.study for mix in mixes)]
    return {study: _fit_prior([case for case in cases if case.study != study]) for study in studies}


class _Case(NamedTuple):
    study: str
    fit: SurfacePosterior
    tests: Breaks
    baths: list[Bath]


def _breaks(rows: pd.DataFrame) -> Breaks:
    age, temperature, strength = rows.to_numpy(dtype=float).T
    return Breaks(age, temperature, temperature, strength, temperature.astype(np.int64))


def _fit_prior(cases: Sequence[_Case]) -> SurfacePrior:
    """The prior that best predicts each mix's tests from its calibration. Studies weigh alike."""
    sizes = Counter(case.study for case in cases)

    def moved(change: Floats) -> SurfacePrior:
        cold, hot, crossover, trend = change.tolist()
        return replace(
            _START,
            cold_activation=_START.cold_activation + 1000 * cold,
            hot_activation=_START.hot_activation + 1000 * hot,
            crossover=_START.crossover + crossover,
            crossover_trend=trend,
        )

    def residuals(change: Floats) -> Floats:
        prior, errors = moved(change), [_RIDGE * change]
        for study, fit, tests, _ in cases:
            error = _under(prior, fit).surface.strength(tests.temperature, tests.age) - tests.strength
            errors.append(error / (fit.scale**POWER * 40 ** (1 - POWER) * np.sqrt(sizes[study] * len(error))))
        return np.concatenate(errors)

    prior = moved(least_squares(residuals, np.zeros(len(_RIDGE))).x)
    return replace(prior, **{name: _fit_allowance(cases, prior, name) for name in EARLY})


def _under(prior: SurfacePrior, fit: SurfacePosterior) -> SurfacePosterior:
    """A fit at one temperature, whose response to others is the prior's."""
    surface = replace(
        fit.surface,
        cold_activation=prior.cold_activation,
        hot_activation=prior.hot_activation,
        crossover=prior.crossover_of(fit.surface),
    )
    return replace(fit, surface=surface)


class _SharesAlone(Allowance):
    """Without the added margin on the first degrees, so that a fitted share cannot give it back."""

    def counted(self, temperature: Floats) -> Floats:
        outside = temperature - (nearest := self.nearest(temperature))
        return nearest + outside * np.where(outside > 0, self.warm, self.cold)

    def least_loss(self, early_temperature: Floats) -> Floats:
        return LEAST_LOSS * np.abs(early_temperature - self.nearest(early_temperature))


def _fit_allowance(cases: Sequence[_Case], prior: SurfacePrior, name: str) -> float:
    tried, losses = _TRIED[name], {}
    ages, shares = (grid.ravel() for grid in np.meshgrid(_AGES, tried))
    for study, fit, _, baths in cases:
        allowance = _SharesAlone(fit.allowance.coldest, fit.allowance.warmest, shares, shares)
        posterior = replace(_under(prior, fit), allowance=allowance)
        waits = []
        for bath in (other for other in baths if (other.temperature > 20) == (name == "warm_allowance")):
            temperature = np.full_like(ages, bath.temperature)
            lower = posterior.at_constant(temperature, ages, temperature)[1].reshape(len(tried), -1)
            times = [np.interp(bath.targets, own, np.log(_AGES)) for own in np.maximum.accumulate(lower, 1)]
            waits.append(np.array(times) - np.log(bath.needed))
        if waits:
            wait = np.hstack(waits)
            losses.setdefault(study, []).append((wait + np.maximum(-wait, 0) / EARLY[name]).mean(axis=1))
    return float(tried[sum(np.mean(own, axis=0) for own in losses.values()).argmin()])
