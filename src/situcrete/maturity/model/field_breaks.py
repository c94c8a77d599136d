"""Breaks cured with a pour show how it departs from its mix's curve: Bayesian linear regression.

The unknowns are the pour's level, its pace, and how it takes the cold and the warmth that the bound
discounts. So a break in the warm lets more of the warmth count, and says nothing of a later cold spell.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.maturity.model.posterior import BATCH_LEVEL, BATCH_PACE, Clocks, SurfacePosterior

# The pour's batch and the calibration's both depart from the mix, hence twice a batch's variance.
# The last two are in units of the bound's lag.
_PRIOR_VARIANCE = np.array([2 * BATCH_LEVEL**2, 2 * BATCH_PACE**2, 0.75, 0.75])
# The part of a break's lead, in ln(age), that later ages do not share. Chosen on the published mixes.
_PASSING_LEAD = 0.15
# A lead in the cold seldom lasts: more of it passes, for each unit by which the cold cut ln(pace).
_COLD_LEAD = 1.5
# Breaks cannot show the shape of the curve at other ages, however many there are.
_LEAST_UNRESOLVED = 0.25
# A break this many deviations over its estimate raises nothing until it is confirmed.
SURPRISE = 2.5
# One test in twenty falls under the bound by chance. One under this share of it needs explaining.
VERY_LOW = 0.9
# No published mix's break lies this many deviations under its estimate.
_UNEXPLAINED = 3.5


class FieldBreak(NamedTuple):
    """One test of specimens that were cured with the pour, at `age` days."""

    age: float
    residual: float
    """ln(break / estimate)."""
    design: Floats
    """The residual's derivative by each unknown."""
    own_variance: float
    cold_variance: float
    """Added if the break is over its estimate. A low one is taken to last."""

    @property
    def variance(self) -> float:
        """Of `residual`, beside what the unknowns explain."""
        return self.own_variance + self.cold_variance * (self.residual > 0)

    @property
    def plausible(self) -> bool:
        """Whether a pour of this mix, at its temperatures, could break so low."""
        return bool(self.residual > -_UNEXPLAINED * np.sqrt(_PRIOR_VARIANCE @ self.design**2 + self.variance))


def field_break(
    posterior: SurfacePosterior, clocks: Clocks, ages: Floats, age: float, strength: float, residual: float
) -> FieldBreak:
    """Describe one test for the regression.

    Parameters
    ----------
    clocks, ages
        The specimens' history, and the age in days at the end of each of its intervals.
    age
        When they were broken, days.
    strength
        The curve's estimate for them, MPa.
    residual
        Ln(break / estimate).
    """
    by_age = posterior.surface.sensitivity(clocks.full)[1]
    rows = (by_age, clocks.full.cold * posterior.surface.cold_activation, *_pace_design(clocks))
    slope, cold, *pace = (np.interp(age, ages, row) for row in rows)
    variance = float(posterior.test_variance(np.array(strength))) + (_PASSING_LEAD * slope) ** 2
    design = np.array([1.0, *np.multiply(slope, pace)])
    return FieldBreak(age, residual, design, variance, (_COLD_LEAD * cold * slope) ** 2)


def updated(
    posterior: SurfacePosterior, clocks: Clocks, breaks: Sequence[FieldBreak]
) -> tuple[Clocks, Floats | float]:
    """Update one sensor's history with the pour's own breaks.

    Returns
    -------
    clocks
        Both run at the pour's pace, and each margin shrinks as the variance behind it does.
    factor
        The pour's estimate over the curve's, at each interval.
    """
    if not breaks:
        return clocks, 1.0
    information = sum(np.outer(test.design, test.design) / test.variance for test in breaks)
    covariance = np.linalg.inv(np.diag(1 / _PRIOR_VARIANCE) + information)
    mean = covariance @ sum(test.design * test.residual / test.variance for test in breaks)

    def left(level: float, pace: Floats) -> Floats:
        """Posterior over prior variance, for these multiples of the unknowns."""
        terms = np.vstack([np.full(pace.shape[1], level), pace])
        return np.asarray(((covariance @ terms) * terms).sum(axis=0) / (_PRIOR_VARIANCE @ terms**2))

    by_unknown, by_age = _pace_design(clocks), posterior.surface.sensitivity(clocks.full)[1]
    age, of_pace = clocks.full.equivalent_age * np.exp(mean[1:] @ by_unknown), left(0.0, by_unknown)
    before, after = map(posterior.surface.share_of_limit, (clocks.full.equivalent_age, age))
    moved = clocks._replace(
        full=clocks.full._replace(equivalent_age=age),
        counted=clocks.counted._replace(equivalent_age=age * np.exp(-of_pace * clocks.lag)),
        # The pace says little of the final strength, so this margin returns as hardening ends.
        least_loss=np.maximum(of_pace, after**2) * clocks.least_loss,
        unresolved=np.maximum(left(1.0, by_age * by_unknown), _LEAST_UNRESOLVED),
    )
    return moved, np.exp(mean[0]) * after / np.where(before > 0, before, 1.0)


def _pace_design(clocks: Clocks) -> Floats:
    """Derivatives of ln(equivalent age) by the last three unknowns, a row each."""
    lag = clocks.lag
    return np.stack([np.ones_like(lag), lag * (1 - clocks.warm_share), lag * clocks.warm_share])
