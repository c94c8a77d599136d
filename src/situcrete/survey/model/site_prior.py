"""The prior of one conversion before its cores: the pool, with its allowances."""

from dataclasses import dataclass

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.survey.model.pooling import Pool
from situcrete.survey.model.terms import REBOUND, Scale, typical_spreads


@dataclass(frozen=True)
class _Allowances:
    """Tuned on left-out studies, but for the weak prior's, which are judgement (docs/methods/survey.md)."""

    level_widening: float = 1.1
    rebound_alone_slope_narrowing: float = 0.85
    scatter_narrowing: float = 0.8
    # Standard deviation of the bend, in cube-root MPa at one typical spread from the mean.
    bend: float = 0.03
    rebound_alone_bend: float = 0.02
    # Old surfaces read hard, and more so than the few in-situ studies can show. In a structure
    # tested with the hammer, the level starts lower and less sure, and the scatter starts larger.
    hard_surface_drop: float = 0.1
    hard_surface_widening: float = 1.2
    hard_surface_scatter: float = 0.12
    # Outside the prior's scope the studies only say roughly where to look.
    weak_level_widening: float = 3.0
    weak_slope_widening: float = 2.0
    weak_scatter: float = 0.2


_ALLOW = _Allowances()


@dataclass(frozen=True)
class SitePrior:
    """A distribution for the coefficients of `Scale.terms` and `Groups.folds`, and one for ln(scatter)."""

    mean: Floats
    covariance: Floats
    log_scatter: float
    log_scatter_spread: float


def site_prior(
    pool: Pool, scale: Scale, terms: Floats, *, in_situ: bool, weak: bool, several: bool
) -> SitePrior:
    """The prior of one survey's conversion.

    Parameters
    ----------
    pool : what past sites with these instruments have in common.
    scale, terms : where the survey's readings lie, and their design matrix.
    in_situ : the strengths are of a structure, not of cast specimens.
    weak : the published studies do not cover this concrete or these readings.
    several : the survey has more than one concrete.

    Returns
    -------
    The distribution of the coefficients and of ln(scatter), in cube-root MPa.
    """
    parameters, covariance = pool.at(scale, in_situ)
    count = len(scale.instruments)
    rebound_alone = scale.instruments == (REBOUND,)
    slopes = [_ALLOW.rebound_alone_slope_narrowing] if rebound_alone else [1.0] * count
    widening = np.array([_ALLOW.level_widening, *slopes, _ALLOW.scatter_narrowing])
    if in_situ and REBOUND in scale.instruments:
        parameters[0] -= _ALLOW.hard_surface_drop
        parameters[-1] += _ALLOW.hard_surface_scatter
        widening[0] *= _ALLOW.hard_surface_widening
    if weak:
        parameters[-1] += _ALLOW.weak_scatter
        widening[:-1] *= [_ALLOW.weak_level_widening, *[_ALLOW.weak_slope_widening] * count]
    covariance = covariance * np.outer(widening, widening)

    bends, between = slice(1 + count, 1 + 2 * count), slice(1 + 2 * count, None)
    mean = np.concatenate([parameters[:-1], np.zeros(count * (1 + several))])
    joint = np.zeros((len(mean), len(mean)))
    if several:
        mean[between] = pool.departures.steepening * parameters[1:-1]
        squares = parameters[1:-1] ** 2 + np.diag(covariance)[1:-1]
        joint[between, between] = pool.departures.steepening_spread**2 * np.diag(squares)
    joint[: 1 + count, : 1 + count] = covariance[:-1, :-1]
    bend = _ALLOW.rebound_alone_bend if rebound_alone else _ALLOW.bend
    bend_spread = bend / (typical_spreads(scale.instruments) * scale.spread)
    joint[bends, bends] = np.diag(bend_spread**2) / max(count, 1)
    # A bend must leave the survey's mean level alone, so the constant takes up its average.
    centring = np.eye(len(joint))
    centring[0, bends] = -terms[:, bends].mean(axis=0)
    return SitePrior(
        mean=mean,
        covariance=centring @ joint @ centring.T,
        log_scatter=float(parameters[-1]),
        log_scatter_spread=float(np.sqrt(covariance[-1, -1])),
    )
