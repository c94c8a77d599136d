"""What many sites have in common: a random-effects regression of their fitted conversions.

Each site gives a vector of parameters (level, a slope per instrument, ln scatter) with its sampling
error. Their mean is a ridge regression on what is known before drilling; EM finds the covariance.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from situcrete.core.arrays import Bools, Floats
from situcrete.survey.model.departures import Departures
from situcrete.survey.model.terms import REBOUND, Scale, as_reading, typical_spreads

FEWEST_ROWS = 5
FEWEST_SITES = 10
# A reading counts as within the prior's range when this many sites reach it.
SITES_FOR_RANGE = 3
# How far a stored site's linearised readings may be from the true ones.
STORED_ROUNDING = 1e-4

_EM_ROUNDS = 12
_ROBUST_ROUNDS = 6
_ROBUST_FREEDOM = 4.0
_CORRELATION_KEPT = 0.9
_LEAST_SCATTER = 0.02


class _Penalties(NamedTuple):
    """Ridge penalties on the features, in sites. They were tuned on left-out studies."""

    mean_reading: float
    log_spread: float
    in_situ: float


_LEVEL_PENALTIES = _Penalties(mean_reading=0.5, log_spread=30.0, in_situ=3.0)
_SLOPE_PENALTIES = _Penalties(mean_reading=100.0, log_spread=5.0, in_situ=5.0)
_SCATTER_PENALTIES = _Penalties(mean_reading=8.0, log_spread=8.0, in_situ=8.0)


@dataclass(frozen=True)
class Site:
    """One study's rows with one in-situ flag, reduced to a least-squares fit."""

    study: str
    in_situ: bool
    rows: int
    scale: Scale
    lowest: Floats
    highest: Floats
    parameters: Floats
    errors: Floats
    slope_correlation: float

    @property
    def sampling(self) -> Floats:
        """The covariance of the parameters' errors. Centring leaves only the slopes correlated."""
        correlation = np.eye(len(self.errors))
        if len(self.scale.instruments) == 2:
            correlation[1, 2] = correlation[2, 1] = self.slope_correlation
        return correlation * np.outer(self.errors, self.errors)


@dataclass(frozen=True)
class Pool:
    """The distribution of parameters across sites, for one set of instruments."""

    coefficients: Floats  # parameters by features
    covariance: Floats
    leverage: Floats  # features by features: the uncertainty of `coefficients`
    feature_limits: Floats  # least and greatest over the sites
    lowest: Floats
    highest: Floats
    studies: int
    departures: Departures = field(default_factory=Departures)

    def at(self, scale: Scale, in_situ: bool) -> tuple[Floats, Floats]:
        """Mean and covariance of the parameters at a new site."""
        found = features(scale, in_situ)
        least, greatest = self.feature_limits
        held = np.clip(found, least, greatest)
        # Low readings go on lowering the level; readings above every study's do not raise it further.
        means = slice(1, 1 + len(scale.instruments))
        held[means] = np.minimum(found[means], greatest[means])
        held[-1] = found[-1]
        return self.coefficients @ held, self.covariance * (1.0 + held @ self.leverage @ held)


def outside_range(values: Floats, lowest: Floats, highest: Floats) -> Bools:
    """By row, whether any of its linearised readings is outside its instrument's range."""
    outside = (values < lowest - STORED_ROUNDING) | (values > highest + STORED_ROUNDING)
    return np.asarray(outside.any(axis=1))


def features(scale: Scale, in_situ: bool) -> Floats:
    """What is known before drilling, each part near zero mean and unit spread over studies.

    Parameters
    ----------
    scale : where the site's readings lie.
    in_situ : the strengths are of a structure, not of cast specimens.

    Returns
    -------
    A constant, each mean reading, each ln(spread), and the flag.
    """
    means = []
    for instrument, centre in zip(scale.instruments, scale.centre, strict=True):
        reading = float(as_reading(instrument, centre))
        # Velocity flattens out in strong concrete, so strength grows ever faster with it.
        means.append((reading - 35) / 8 if instrument == REBOUND else _velocity_feature(reading))
    spreads = np.log(scale.spread / typical_spreads(scale.instruments)) / 0.6
    return np.array([1.0, *means, *spreads, 1.4 if in_situ else -0.6])


def _velocity_feature(velocity: float) -> float:
    return 1.6 * ((velocity / 4200) ** 5 - 1)


def summarise(
    study: str, in_situ: bool, instruments: tuple[str, ...], values: Floats, strengths: Floats
) -> Site:
    """Fit one site's own conversion by least squares.

    Parameters
    ----------
    study, in_situ, instruments : what the site is.
    values : its linearised readings, a column for each instrument.
    strengths : in MPa, as 2:1 cores.

    Returns
    -------
    Its level, slopes and ln(scatter) in cube-root MPa, with their standard errors.
    """
    scale = Scale.of(instruments, values)
    size = 1 + len(instruments)
    design, response = scale.terms(values)[:, :size], np.cbrt(strengths)
    # The small ridge gives a slope that the readings cannot show a huge error, and so no say.
    inverse = np.linalg.inv(design.T @ design + 1e-6 * np.eye(size))
    coefficients = inverse @ design.T @ response
    freedom = len(response) - size
    variance = ((response - design @ coefficients) ** 2).sum() / freedom + _LEAST_SCATTER**2
    log_scatter = 0.5 * np.log(variance) + 0.5 / freedom  # the second term removes the bias of ln
    unscaled = np.sqrt(np.diag(inverse))
    return Site(
        study=study,
        in_situ=in_situ,
        rows=len(response),
        scale=scale,
        lowest=values.min(axis=0),
        highest=values.max(axis=0),
        parameters=np.append(coefficients, log_scatter),
        errors=np.append(unscaled * np.sqrt(variance), np.sqrt(0.5 / freedom)),
        slope_correlation=float(inverse[1, 2] / unscaled[1:].prod()) if size == 3 else 0.0,
    )


def pool_sites(sites: Sequence[Site]) -> Pool:
    """Learn how conversions vary between sites.

    Parameters
    ----------
    sites : at least FEWEST_SITES, with one set of instruments; parameters in cube-root MPa.

    Returns
    -------
    The regression of a site's parameters on its features, and their covariance about it.
    """
    design = np.array([features(site.scale, site.in_situ) for site in sites])
    observed = np.array([site.parameters for site in sites])
    sampling = np.array([site.sampling for site in sites])
    penalties = _penalties(len(sites[0].scale.instruments))
    equal_weights = np.ones_like(observed)

    true, posterior_covariance = observed, np.zeros_like(sampling)
    for _ in range(_EM_ROUNDS):
        coefficients = _ridge(design, true, penalties, equal_weights)
        expected = design @ coefficients.T
        moments = (true - expected).T @ (true - expected) + posterior_covariance.sum(axis=0)
        moments /= len(sites) - design.shape[1] + 1
        covariance = _CORRELATION_KEPT * moments
        np.fill_diagonal(covariance, np.diag(moments))
        gain = covariance @ np.linalg.inv(covariance + sampling)
        true = expected + np.einsum("sij,sj->si", gain, observed - expected)
        posterior_covariance = covariance - gain @ covariance

    # Odd sites widen the covariance above, but should not drag the mean: refit it with t errors.
    for _ in range(_ROBUST_ROUNDS):
        distances = 1.5 * (true - design @ coefficients.T) ** 2 / np.diag(covariance)
        weights = (_ROBUST_FREEDOM + 1) / (_ROBUST_FREEDOM + distances)
        coefficients = _ridge(design, true, penalties, weights)

    return Pool(
        coefficients=coefficients,
        covariance=covariance,
        leverage=np.linalg.inv(design.T @ design + np.diag(penalties[0])),
        feature_limits=np.array([design.min(axis=0), design.max(axis=0)]),
        lowest=np.sort([site.lowest for site in sites], axis=0)[SITES_FOR_RANGE - 1],
        highest=np.sort([site.highest for site in sites], axis=0)[-SITES_FOR_RANGE],
        studies=len({site.study for site in sites}),
    )


def _penalties(instruments: int) -> Floats:
    """A row per parameter and a column per feature; the constant is free."""
    rows = [_LEVEL_PENALTIES, *[_SLOPE_PENALTIES] * instruments, _SCATTER_PENALTIES]
    return np.array([[0.0, *np.repeat(row, [instruments, instruments, 1])] for row in rows])


def _ridge(design: Floats, targets: Floats, penalties: Floats, weights: Floats) -> Floats:
    """A weighted ridge regression for each column of `targets`."""
    normal = np.einsum("sp,si,sj->pij", weights, design, design)
    normal += penalties[:, :, None] * np.eye(design.shape[1])
    right = (weights * targets).T @ design
    return np.linalg.solve(normal, right[:, :, None])[:, :, 0].astype(np.float64)
