"""Breaks that one curve does not explain: a mistyped value, or a column that parts two mixes.

The thresholds for single breaks were tuned on the published mixes, with benchmarks/maturity_breaks.py.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import chdtri

from situcrete.core.arrays import Floats, Ints
from situcrete.maturity.model.posterior import POWER, SurfacePosterior
from situcrete.maturity.model.prior import SurfacePrior
from situcrete.maturity.model.surface_fit import Breaks, fit_surface

# An outlier is this far from the others' curve, in ln(strength).
_FAR_ABOVE, _FAR_BELOW = 0.2, 0.4
# It also adds this many of their variances to the sum of squares, or lies this many deviations from them.
_VARIANCES, _DEVIATIONS = 10.0, 4.0
# The curve bends to a lone first or last break, so neither of those tests may find it. It is an outlier if
# it is this far above the others' curve: in ln(strength), and as a share of the highest break.
_LONE_ABOVE, _LONE_EXCESS = 0.33, 0.05
_CANDIDATES = 3
_LEAST_OTHERS = 3
# Groups are mixes if chance would seldom part them so, and the weakest is this far under the curve.
_SIGNIFICANCE, _LEAST_SHORTFALL = 0.001, 0.04
_LEAST_SCATTER = 0.025
# A bound that is at least this share of another is the same bound.
_SAME_BOUND = 0.98


class OutlyingBreak(NamedTuple):
    """A break by its position, with the fit to the `others`."""

    position: int
    expected: float
    """What the other breaks give for it, MPa."""
    others: SurfacePosterior


def residuals(posterior: SurfacePosterior, breaks: Breaks) -> Floats:
    """On the scale on which breaks scatter evenly, as shares of the highest."""
    fitted = posterior.surface.strength_after(breaks.exposure(posterior.surface))
    return np.asarray((breaks.strength**POWER - fitted**POWER) / (POWER * posterior.scale**POWER))


def find_outlier(breaks: Breaks, posterior: SurfacePosterior, prior: SurfacePrior) -> OutlyingBreak | None:
    """The break that the others explain least, if it is an outlier among those cured with it too."""
    outlier = _worst_left_out(breaks, posterior, prior)
    if outlier is None:
        return None
    # The surface may fit one bath badly, and that is no slip of the pen.
    together = breaks.batch == breaks.batch[outlier.position]
    if together.all() or together.sum() <= _LEAST_OTHERS:
        return outlier
    bath = breaks.among(together)
    in_bath = _worst_left_out(bath, fit_surface(bath, prior), prior)
    return outlier if in_bath and np.flatnonzero(together)[in_bath.position] == outlier.position else None


def _worst_left_out(breaks: Breaks, posterior: SurfacePosterior, prior: SurfacePrior) -> OutlyingBreak | None:
    """Leave out each suspect break in turn. Of the outliers, the worst is the one whose rest fit best."""
    errors, strength = residuals(posterior, breaks), breaks.strength
    if np.count_nonzero(strength) <= _LEAST_OTHERS:
        return None
    total = errors @ errors
    lone_ends = {int(end) for end in (strength.argmin(), strength.argmax()) if _is_alone(breaks, end)}
    fits_badly = total > _VARIANCES * prior.scatter**2 / 2
    largest = np.argsort(-np.abs(errors))[:_CANDIDATES].tolist() if fits_badly else ()
    outliers = {}
    for index in lone_ends.union(largest):
        others = breaks.among(np.arange(len(errors)) != index)
        fit = fit_surface(others, prior)
        expected, lower = np.array(breaks.predicted_by(fit))[:, index]
        if not (lower > 0 and strength[index] > 0):
            continue  # at setting, a ratio of strengths means nothing
        departure, squares = np.log(strength[index] / expected), np.sum(residuals(fit, others) ** 2)
        # Leaving out the highest break changes the scale of the residuals.
        added = total * (posterior.scale / fit.scale) ** (2 * POWER) - squares
        far = not -_FAR_BELOW < departure < _FAR_ABOVE
        unlikely = (
            added > _VARIANCES * fit.scatter**2
            or abs(departure) > _DEVIATIONS * breaks.deviations(fit)[index]
        )
        high = departure > _LONE_ABOVE and strength[index] - expected > _LONE_EXCESS * posterior.scale
        ends_a_bath = index in lone_ends and np.sum(others.batch == breaks.batch[index]) >= _LEAST_OTHERS
        if (far and unlikely) or (high and ends_a_bath):
            outliers[squares] = OutlyingBreak(index, expected, fit)
    return outliers[min(outliers)] if outliers else None


def _is_alone(breaks: Breaks, index: np.intp) -> bool:
    return bool(np.sum((breaks.age == breaks.age[index]) & (breaks.batch == breaks.batch[index])) == 1)


def never_above(posterior: SurfacePosterior, low: OutlyingBreak, others: Breaks) -> SurfacePosterior:
    """A low break steepens the curve. Widen the bound until it is nowhere above that of the other breaks."""
    lower, ceiling = others.predicted_by(posterior)[1], others.predicted_by(low.others)[1]
    clocks = posterior.steady_clocks(others.temperature, others.age, others.early_temperature)
    over = (lower > ceiling) & (ceiling > 0)
    widening = np.log(lower[over] / ceiling[over]) / posterior.bound(clocks).deviation[over]
    return replace(posterior, margin=posterior.margin + float(widening.max(initial=0.0)))


def is_lower(one: SurfacePosterior, other: SurfacePosterior, breaks: Breaks) -> bool:
    """Whether `one` has the lower bound at any of the breaks."""
    return bool((breaks.predicted_by(one)[1] < _SAME_BOUND * breaks.predicted_by(other)[1]).any())


def weakest_group(breaks: Breaks, posterior: SurfacePosterior, groups: Ints) -> int | None:
    """The group that the pooled curve overstates, if the groups differ in strength or in pace.

    The curve's residuals are regressed on ln(age) within each group, and tested by chi-square.

    Parameters
    ----------
    groups
        For each break, its group's number from 0.
    """
    table = pd.DataFrame(breaks._asdict()).assign(group=groups, error=residuals(posterior, breaks))
    # A column that only follows the age or the bath tells nothing more than they do.
    if (
        table.groupby("group")["age"].nunique().max() < 2
        or table.groupby("batch")["group"].nunique().max() < 2
    ):
        return None
    # Where groups were broken at one age, they are compared with each other and not with the curve.
    together = table.groupby(["age", "batch"])
    shared_error = together["error"].transform("mean") * (together["group"].transform("nunique") > 1)
    errors = (table["error"] - shared_error).to_numpy()
    members = groups[:, None] == np.unique(groups)
    design = np.hstack([members, members * np.log(breaks.age)[:, None]])
    coefficients, _, rank, _ = np.linalg.lstsq(design, errors)
    explained, spare = design @ coefficients, len(errors) - rank
    variance = max(np.sum((errors - explained) ** 2) / spare if spare else np.inf, _LEAST_SCATTER**2)
    differ = explained @ explained / variance > chdtri(max(rank - 2, 1), _SIGNIFICANCE)
    return int(groups[explained.argmin()]) if differ and explained.min() < -_LEAST_SHORTFALL else None
