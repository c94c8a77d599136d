"""The prior of one conversion before its cores: the pool, with its allowances."""

from dataclasses import dataclass

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.survey.model.pooling import Pool
from situcrete.survey.model.terms import REBOUND, Scale, typical_spreads

# Tuned on left-out studies, but for the weak prior's, which are judgement (docs/methods/survey.md).
_LEVEL_WIDENING = 1.1
_REBOUND_ALONE_SLOPE_NARROWING = 0.85
_SCATTER_NARROWING = 0.8
# Standard deviation of the bend, in cube-root MPa at one typical spread from the mean.
_BEND = 0.03
_REBOUND_ALONE_BEND = 0.02
# Old surfaces read hard, and more so than the few in-situ studies can show. In a structure
# tested with the hammer, the level starts lower and less sure, and the scatter starts larger.
_HARD_SURFACE_DROP = 0.1
_HARD_SURFACE_WIDENING = 1.2
_HARD_SURFACE_SCATTER = 0.12
# Outside the prior's scope the studies only say roughly where to look.
_WEAK_LEVEL_WIDENING = 3.0
_WEAK_SLOPE_WIDENING = 2.0
_WEAK_SCATTER = 0.2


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
    slopes = [_REBOUND_ALONE_SLOPE_NARROWING] if rebound_alone else [1.0] * count
    widening = np.array([_LEVEL_WIDENING, *slopes, _SCATTER_NARROWING])
    if in_situ and REBOUND in scale.instruments:
        parameters[0] -= _HARD_SURFACE_DROP
        parameters[-1] += _HARD_SURFACE_SCATTER
        widening[0] *= _HARD_SURFACE_WIDENING
    if weak:
        parameters[-1] += _WEAK_SCATTER
        widening[:-1] *= [_WEAK_LEVEL_WIDENING, *[_WEAK_SLOPE_WIDENING] * count]
    covariance = covariance * np.outer(widening, widening)

    bends, between = slice(1 + count, 1 + 2 * count), slice(1 + 2 * count, None)
    mean = np.concatenate([parameters[:-1], np.zeros(count * (1 + several))])
    joint = np.zeros((len(mean), len(mean)))
    if several:
        mean[between] = pool.departures.steepening * parameters[1:-1]
        squares = parameters[1:-1] ** 2 + np.diag(covariance)[1:-1]
        joint[between, between] = pool.departures.steepening_spread**2 * np.diag(squares)
    joint[: 1 + count, : 1 + count] = covariance[:-1, :-1]
    bend = _REBOUND_ALONE_BEND if rebound_alone else _BEND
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
