"""Breaks that one curve does not explain: a mistyped value, or a column that parts two mixes."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import chdtri

from situcrete.core.arrays import Floats, Ints
from situcrete.maturity.model.posterior import POWER, SurfacePosterior
from situcrete.maturity.model.prior import SurfacePrior
from situcrete.maturity.model.surface_fit import Breaks, fit_surface


class OutlierThresholds(NamedTuple):
    """Those for single breaks are tuned on the published mixes, with benchmarks/maturity_breaks.py."""

    # A break is an outlier if it is this far from the others' curve in ln(strength), and either adds
    # this many of their variances to the sum of squares or lies this many deviations from their prediction.
    far_above: float = 0.2
    far_below: float = 0.4
    variances: float = 10.0
    deviations: float = 4.0
    # The curve bends to a lone first or last break, so neither test can find it. It is an outlier if it is
    # this far above the others' curve, in ln(strength) and as a share of the highest break.
    lone_above: float = 0.33
    lone_excess: float = 0.05
    candidates: int = 3
    least_others: int = 3
    # Groups are mixes if chance would seldom part them so, and the weakest is this far under the curve.
    significance: float = 0.001
    least_shortfall: float = 0.04
    least_scatter: float = 0.025
    # A bound that is lower by less than this share is the same bound.
    same_bound: float = 0.02


_OUTLIER = OutlierThresholds()


class OutlyingBreak(NamedTuple):
    position: int
    expected: float
    """What the other breaks give for it."""
    others: SurfacePosterior


def residuals(posterior: SurfacePosterior, breaks: Breaks) -> Floats:
    """On the scale on which breaks scatter evenly, as shares of the highest."""
    fitted = posterior.surface.isotherms(breaks.temperature, breaks.early_temperature).strength(breaks.age)
    errors: Floats = breaks.strength**POWER - fitted**POWER
    return errors / float(POWER * posterior.scale**POWER)


def find_outlier(breaks: Breaks, posterior: SurfacePosterior, prior: SurfacePrior) -> OutlyingBreak | None:
    """The break that the others explain least, if it is an outlier among those cured with it too."""
    outlier = _worst_left_out(breaks, posterior, prior)
    if outlier is None:
        return None
    # The surface may fit one bath badly, and that is no slip of the pen.
    together = breaks.batch == breaks.batch[outlier.position]
    if together.all() or together.sum() <= _OUTLIER.least_others:
        return outlier
    bath = breaks.among(together)
    own = _worst_left_out(bath, fit_surface(bath, prior), prior)
    return outlier if own and np.flatnonzero(together)[own.position] == outlier.position else None


def _worst_left_out(breaks: Breaks, posterior: SurfacePosterior, prior: SurfacePrior) -> OutlyingBreak | None:
    errors, count = residuals(posterior, breaks), len(breaks.age)
    if np.count_nonzero(breaks.strength) <= _OUTLIER.least_others:
        return None
    total = float(errors @ errors)
    candidates = np.argsort(-np.abs(errors))[
        : _OUTLIER.candidates * (total > _OUTLIER.variances * prior.scatter**2 / 2)
    ]
    # The curve bends to a lone break at either end, which then leaves no residual.
    ends = [int(at) for at in (breaks.strength.argmin(), breaks.strength.argmax()) if _is_alone(breaks, at)]
    trials = []
    for index in {*candidates.tolist(), *ends}:
        others = breaks.among(np.arange(count) != index)
        fit = fit_surface(others, prior)
        rescale = (fit.scale / posterior.scale) ** POWER
        squares = float(np.sum((residuals(fit, others) * rescale) ** 2))
        expected, lower = (float(each[index]) for each in breaks.predicted_by(fit))
        if not lower > 0 or not breaks.strength[index] > 0:
            continue  # at setting, a ratio of strengths means nothing
        departure = np.log(breaks.strength[index] / expected)
        far = not -_OUTLIER.far_below < departure < _OUTLIER.far_above
        mends = total - squares > _OUTLIER.variances * (fit.scatter * rescale) ** 2
        unlikely = abs(departure) > _OUTLIER.deviations * breaks.deviations(fit)[index]
        excess = (breaks.strength[index] - expected) / posterior.scale
        lone_and_high = index in ends and departure > _OUTLIER.lone_above and excess > _OUTLIER.lone_excess
        if lone_and_high or (far and (mends or unlikely)):
            trials.append((squares / rescale**2, OutlyingBreak(index, expected, fit)))
    return min(trials, key=lambda trial: trial[0])[1] if trials else None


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
    return bool(
        (breaks.predicted_by(one)[1] < (1 - _OUTLIER.same_bound) * breaks.predicted_by(other)[1]).any()
    )


def weakest_group(breaks: Breaks, posterior: SurfacePosterior, groups: Ints) -> int | None:
    """The group that the pooled curve overstates, if the groups differ in strength or in pace."""
    cells: NDArray[np.intp] = np.unique(np.stack([breaks.age, breaks.batch]), axis=1, return_inverse=True)[1]
    count = groups.max() + 1
    ages = [len(np.unique(breaks.age[groups == group])) for group in range(count)]
    # A column that only follows the age or the bath tells nothing more than they do.
    if (
        count < 2
        or max(ages) < 2
        or len(set(zip(breaks.batch, groups, strict=True))) == breaks.batch.max() + 1
    ):
        return None
    errors = residuals(posterior, breaks)
    # Where groups were broken at one age, they are compared with each other and not with the curve.
    shared = np.array([len(set(groups[cells == cell])) > 1 for cell in range(cells.max() + 1)])
    errors = errors - (shared * np.bincount(cells, errors) / np.bincount(cells))[cells]
    members = groups[:, None] == np.arange(count)
    design = np.hstack([members, members * np.log(breaks.age)[:, None]])
    coefficients, _, rank, _ = np.linalg.lstsq(design, errors, rcond=None)
    explained = design @ coefficients
    spare = len(errors) - rank
    variance = max(np.sum((errors - explained) ** 2) / spare if spare else np.inf, _OUTLIER.least_scatter**2)
    differ = explained @ explained / variance > chdtri(max(rank - 2, 1), _OUTLIER.significance)
    return int(groups[explained.argmin()]) if differ and explained.min() < -_OUTLIER.least_shortfall else None
