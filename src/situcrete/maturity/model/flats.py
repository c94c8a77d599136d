"""Stretches in which a probe's reading hardly moves. No log can show whether the concrete's did."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from situcrete.core.arrays import Bools, Floats
from situcrete.maturity.model.probes import HOUR, ROUNDING, runs

# These thresholds were set by judgement on simulated logs, and fitted to no data.
# Peak-to-peak in K within which a stuck probe flickers, over so many hours.
_NARROW = 0.25
_NARROW_HOURS = 12
_WIDE = 0.6
_WIDE_HOURS = 24
# Within this, a day of nothing but noise is flat too: Von Neumann's ratio must then be this high.
_NOISY = 1.5
_PURE_NOISE = 1.5
_HELD_HOURS = 36
_COARSEST_LOGGER = 1.0
# A fine probe that stops dead is suspect sooner.
_FINE_LOGGER = 0.15
_STOPPED_HOURS = 5
_LEAST_READINGS = 4
# A live probe eases into a stretch and out of it: it is within this many K for this long on both sides.
_EASING = 0.75
_EASING_TIME = 3 * HOUR


def flat_stretches(ages: Floats, values: Floats) -> list[tuple[int, int]]:
    """The first and last row of each flat stretch of one sensor's readings.

    Parameters
    ----------
    ages
        In days.
    values
        In °C, with no NaN.
    """
    if len(values) < _LEAST_READINGS:
        return []
    resolution = float(np.diff(np.unique(values)).min(initial=_COARSEST_LOGGER))
    hours = np.arange(ages[-1], ages[0] - ROUNDING, -HOUR)[::-1]
    hourly = np.interp(hours, ages, values)
    wide = max(_WIDE, min(2 * resolution, _COARSEST_LOGGER))
    flat = _level(hourly, _NARROW, _NARROW_HOURS, resolution)
    flat |= _level(hourly, wide, _WIDE_HOURS, resolution)
    found: list[tuple[int, int]] = []
    for start, end in runs(flat):
        first, after = np.searchsorted(ages, (hours[start] - ROUNDING, hours[end + 1] + ROUNDING)).tolist()
        # Under 0 °C nothing is counted either way, and frost must not go unreported.
        if after - first >= _LEAST_READINGS and values[first:after].min() >= 0:
            # The last windows may miss by chance. Readings that never leave the band have not moved on.
            held = np.ptp(values[first:]) <= np.ptp(values[first:after]) + ROUNDING
            last = len(values) - 1 if held and end - start >= _HELD_HOURS else after - 1
            if not found or found[-1][1] < last:
                found.append((first, last))
    found = [(first, last) for first, last in found if not _is_live(ages, values, first, last, resolution)]
    if resolution <= _FINE_LOGGER and not flat[-1:].any():
        found += _stopped(ages, values)
    return found


def _level(hourly: Floats, band: float, hours: int, resolution: float) -> Bools:
    """The hours that lie in a window this long in which the readings only flicker within `band`.

    Flicker is noise, or one step of the logger's `resolution`, or two if they are fine.
    Concrete at rest drifts, or wanders smoothly.
    """
    if len(hourly) <= hours:
        return np.zeros(len(hourly) - 1, dtype=bool)
    windows, third = sliding_window_view(hourly, hours + 1), hours // 3
    spread = np.ptp(windows, axis=1)
    drift = np.abs(windows[:, :third].mean(axis=1) - windows[:, -third:].mean(axis=1))
    # Von Neumann's ratio is 2 for noise, and near 0 for a smooth signal.
    steps, variance = np.mean(np.diff(windows) ** 2, axis=1), windows.var(axis=1)
    last_digit = max(resolution, min(2 * resolution, _NARROW))
    flicker = (spread <= band + ROUNDING) & ((steps > variance) | (spread <= last_digit + ROUNDING))
    if hours >= _WIDE_HOURS:
        flicker |= (spread <= _NOISY) & (steps > _PURE_NOISE * variance)
    level = flicker & (np.maximum(drift, np.abs(windows[:, 0] - windows[:, -1])) <= spread / 2 + ROUNDING)
    return np.convolve(level, np.ones(hours)) > 0


def _is_live(ages: Floats, values: Floats, first: int, last: int, resolution: float) -> bool:
    """Whether the probe moved on as gently as it arrived, as at the peak of a thick pour."""
    if last == len(values) - 1:
        return False
    start, end = np.searchsorted(ages, (ages[first] - _EASING_TIME, ages[last] + _EASING_TIME + ROUNDING))
    before, after = values[max(min(start, first - 1), 0) : first + 1], values[last : max(end, last + 2)]
    return bool(max(np.ptp(before), np.ptp(after)) <= max(2 * resolution, _EASING))


def _stopped(ages: Floats, values: Floats) -> list[tuple[int, int]]:
    """The last hours, if readings that were moving have been one value since."""
    first = len(values) - int((values[::-1] != values[-1]).argmax())
    if len(values) - first < _LEAST_READINGS or ages[-1] - ages[first] < _STOPPED_HOURS * HOUR - ROUNDING:
        return []
    before = np.interp(ages[first] - _EASING_TIME, ages, values)
    return [(first, len(values) - 1)] if abs(before - values[-1]) > _EASING and values[-1] >= 0 else []
