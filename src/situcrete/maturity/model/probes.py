"""Readings that concrete cannot have given.

Each test takes one sensor's ages in days and its values in °C, with no NaN.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from situcrete.core.arrays import Bools, Floats, Ints
from situcrete.maturity.plausible import VARIED_VALUES, WARMEST_FRESH

HOUR = 1 / 24  # in days, as every age is
ROUNDING = 1e-6

# These thresholds were set by judgement on simulated logs, and fitted to no data. They are in K and days.
# Two readings of concrete differ by at most this much, plus a rate in K an hour.
_LEAP = 5.0
_FASTEST_RATE = 20.0
_BRISK_RATE = 2.0
_SPIKE_PASSES = 3
_LONGEST_HOT_SPIKE = 4 * HOUR
_LONGEST_STEEP_SPIKE = 6 * HOUR
_LONGEST_COLD_SPIKE = 0.5 * HOUR
_LEAST_JUMP = 15.0
# Measured concrete never changes by this many K at once, and this many times its steps on both sides.
_LONE_STEP = 7.0
_LONE_RATIO = 4.0
_LONGEST_LONE_STEP = 3 * HOUR
_LOOK_BACK = 36 * HOUR
# Concrete covering a probe moves it this many K at once, and this many times as far as its other steps.
_COVERING_STEP = 3.0
_COVERING_RATIO = 3.0
_DAYS_BEFORE_POUR = 7.0
_DAYS_TO_PEAK = 3.0
_DORMANT_DAYS = 2 * HOUR


def _too_fast(ages: Floats, values: Floats, rate: float) -> Bools:
    return np.abs(np.diff(values)) > _LEAP + rate * np.diff(ages) / HOUR


def spikes(ages: Floats, values: Floats) -> Bools:
    """Readings reached and left faster than concrete can change. A tall spike may stand on a lower one."""
    rejected = np.zeros(len(values), dtype=bool)
    for _ in range(_SPIKE_PASSES):
        rows = np.flatnonzero(~rejected)
        if len(rows) < 3 or not (found := _spike_tops(ages[rows], values[rows])).any():
            break
        rejected[rows] = found
    return rejected


def _spike_tops(ages: Floats, values: Floats) -> Bools:
    """A cold excursion must be very short to be rejected: if in doubt, it was frost."""
    tops = np.zeros(len(values), dtype=bool)
    rises = np.diff(values) > 0
    brisk, leaps = (_too_fast(ages, values, rate) for rate in (_BRISK_RATE, _FASTEST_RATE))
    used = -1
    for enter, leave in pairwise(np.flatnonzero(brisk).tolist()):
        span, steep = ages[leave + 1] - ages[enter] - ROUNDING, leaps[enter] and leaps[leave]
        if rises[enter]:
            short = leave == enter + 1 or span <= (_LONGEST_STEEP_SPIKE if steep else _LONGEST_HOT_SPIKE)
        else:
            short = steep and span <= _LONGEST_COLD_SPIKE and enter > used
        if short and rises[enter] != rises[leave]:
            tops[enter + 1 : leave + 1] = True
            used = leave
    # A spike at either end of the log has one side only.
    first = int(leaps.argmax())
    opening = first == 0 or (values[first] > WARMEST_FRESH and ages[first] - ages[0] <= _LONGEST_STEEP_SPIKE)
    if opening and leaps[first] and not rises[first] and not tops[: first + 2].any():
        tops[: first + 1] = True
    tops[-1] |= leaps[-1] and rises[-1] and not tops[-2]
    return tops


def _lone_steps(ages: Floats, values: Floats) -> Bools:
    steps = np.abs(np.diff(values))
    lone: Bools = (steps >= _LONE_STEP) & (np.diff(ages) <= _LONGEST_LONE_STEP + ROUNDING)
    if not lone.any() or not is_measured(ages, values):
        return np.zeros_like(lone)
    beside: Floats = np.maximum(np.append(np.inf, steps[:-1]), np.append(steps[1:], 0))
    return lone & (steps > _LONE_RATIO * beside)


def lasting_rises(ages: Floats, values: Floats) -> Ints:
    """Where readings rise as concrete cannot, and stay up.

    Fresh concrete may well cover a cold probe, and a rise may only undo a fall that was as sudden.
    """
    changes, lone = np.diff(values), _lone_steps(ages, values)
    sudden = lone | _too_fast(ages, values, _FASTEST_RATE)
    fresh = (ages[:-1] <= _LONGEST_STEEP_SPIKE) & (values[1:] <= WARMEST_FRESH)
    leaps = np.flatnonzero(sudden)
    undoing = (changes[leaps[:-1]] < 0) & (values[leaps[1:] + 1] <= values[leaps[:-1]] + _LEAP)
    sudden[leaps[1:][undoing]] = False
    return np.flatnonzero(sudden & (changes >= np.where(lone, _LONE_STEP, _LEAST_JUMP)) & ~fresh)


def shifted(ages: Floats, values: Floats) -> Bools:
    """A measured series from such a rise to its fall. A typed one may mean a move to another bath."""
    rejected = np.zeros(len(values), dtype=bool)
    for rise in lasting_rises(ages, values):
        before = slice(np.searchsorted(ages, ages[rise] - _LOOK_BACK), rise + 1)
        if not rejected[rise] and is_measured(ages[before], values[before]):
            sudden = _too_fast(ages, values, _FASTEST_RATE) | _lone_steps(ages, values)
            falls = (sudden & (np.diff(values) < 0))[rise + 1 :]
            rejected[rise + 1 : rise + 2 + int(falls.argmax()) if falls.any() else None] = True
    return rejected


def is_measured(ages: Floats, values: Floats) -> bool:
    """Whether there are many values, and not along the straight ramps of a typed cycle."""
    if len(np.unique(values)) < VARIED_VALUES:
        return False
    slopes = np.diff(values) / np.diff(ages)
    bends = ~np.isclose(slopes[1:], slopes[:-1], rtol=1e-4)
    return bool(bends.sum() >= min(VARIED_VALUES, len(bends) - 1))


def runs(mask: Bools) -> Iterator[tuple[int, int]]:
    """The first and last index of each run of true values."""
    edges = np.flatnonzero(np.diff(mask, prepend=False, append=False))
    return zip(edges[::2].tolist(), (edges[1::2] - 1).tolist(), strict=True)


def covering(ages: Floats, values: Floats) -> float | None:
    """The age of a lone step before the peak, as when concrete reaches a probe that hung in the air."""
    steps = np.abs(np.diff(values))
    if len(values) < VARIED_VALUES or steps.max() < _COVERING_STEP:
        return None
    around = np.median(sliding_window_view(np.pad(steps, 3, mode="reflect"), 7), axis=1)
    lone = (steps >= _COVERING_STEP) & (steps > _COVERING_RATIO * around) & (np.diff(ages) < HOUR + ROUNDING)
    rows = np.flatnonzero(lone & (ages[:-1] >= HOUR - ROUNDING))
    to_peak = ages[values.argmax()] - ages[rows]
    # A logger that waited in a heated cabin is at its warmest there, and that is no peak.
    from_indoors = (values.max() < values[0] + _LEAP) & (ages[rows] <= 1)
    rows = rows[
        ((to_peak > 0) | from_indoors) & (to_peak <= _DAYS_TO_PEAK) & (ages[rows] <= _DAYS_BEFORE_POUR)
    ]
    return float(ages[rows[0] + 1]) if len(rows) else None


def placed_at(ages: Floats, readings: Floats) -> float:
    """The age of such a step if fresh concrete's steady hours follow, as they do not steam; otherwise 0."""
    good = np.isfinite(readings) & (ages <= _DAYS_BEFORE_POUR)
    step = covering(ages[good], readings[good]) or 0.0
    after = readings[good & (ages >= step) & (ages <= step + _DORMANT_DAYS + ROUNDING)]
    return step if step and after.max() <= min(after[0] + _COVERING_STEP, WARMEST_FRESH) else 0.0
