"""Outliers in a freeze-thaw series. Frost damage does not heal, so the modulus should not rise."""

import math
from collections.abc import Iterator

import numpy as np

from situcrete.core.arrays import Floats

# This project's own. Hydration and scatter add a few per cent between readings.
_RISE = (1.05, 1.08)  # of the modulus: in a smooth series; a scattered or short one
_FEWEST_FOR_SCATTER = 6
_LONGEST_LAST_STEP = 5  # times the longest of the earlier steps, in cycles
_LONGEST_FAILING_STEP = 2.5  # the same, where the factor is read between the last two readings
_LEAST_CLIFF = 0.1  # of the modulus's logarithm: two digits swapped can give this much
_CLIFF_STEEPNESS = 4  # times the steepest earlier fall, per cycle


def _most_rise(level: Floats) -> float:
    """In logarithms: four standard deviations of a step, within the limits, less the usual fall."""
    low, high = np.log(_RISE)
    if len(level) < _FEWEST_FOR_SCATTER:
        return float(high)
    # Second differences are free of the trend, and have three times a step's variance.
    deviation = 1.4826 * np.median(np.abs(np.diff(level, 2))) / math.sqrt(3)
    limit = float(np.clip(4 * deviation, low, high))
    return limit + float(np.clip(np.median(np.diff(level)), -limit / 2, 0))


def frost_outliers(
    cycles: Floats, percent: Floats, planned: float, least: float
) -> Iterator[tuple[int, int]]:
    """Find the readings that frost cannot explain.

    Of two readings between which the modulus rises, the outlier is the one further from the readings around
    them. The other may be the wrong one, so neither is trusted.

    Parameters
    ----------
    cycles, percent
        The rising counts of cycles, and the relative modulus at each [%].
    planned, least
        The cycles, and the relative modulus [%], at which the test ends.

    Yields
    ------
    The outlier's place, and that of the reading which it contradicts (its own, after a long gap).
    """
    level, kept = np.log(percent), list[int]()
    most_rise = _most_rise(level)
    for place in range(len(level)):
        while kept and level[place] - level[kept[-1]] > most_rise:
            around = level[[*kept[-2:-1], *range(place + 1, len(level))[:1]]]
            above_two = len(kept) > 1 and level[place] - level[kept[-2]] > most_rise
            if above_two or np.abs(around - level[place]).sum() >= np.abs(around - level[kept[-1]]).sum():
                yield place, kept[-1]
                break
            yield kept.pop(), place
        else:
            kept.append(place)
    steps, last = np.diff(cycles), len(cycles) - 1
    overrun = last > 1 and kept[-1] == last and cycles[-1] > planned
    failing = last > 2 and kept[-1] == last and percent[-1] <= least < percent[-2]
    longest = _LONGEST_FAILING_STEP if failing else _LONGEST_LAST_STEP
    if (overrun or failing) and steps[-1] > longest * steps[:-1].max():
        yield last, last


def falls_off_a_cliff(cycles: Floats, percent: Floats) -> bool:
    """Whether the last reading falls far faster than any before it. No later one can show it to be a slip.

    Parameters
    ----------
    cycles, percent
        The rising counts of cycles, and the relative modulus at each [%].
    """
    falls = -np.diff(np.log(percent))
    if len(falls) < 2:
        return bool(percent[-1] < 2)  # a lost digit leaves 1 %
    rates = falls / np.diff(cycles)
    return bool(falls[-1] > _LEAST_CLIFF and rates[-1] > _CLIFF_STEEPNESS * rates[:-1].max())
