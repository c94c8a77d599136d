"""Outliers in a freeze-thaw series. Frost damage does not heal, so the modulus should not rise."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from situcrete.core.arrays import Floats


@dataclass(frozen=True)
class FrostThresholds:
    """This project's own. Hydration and scatter add a few per cent between readings."""

    rise: tuple[float, float] = (1.05, 1.08)  # of the modulus: in a smooth series; a scattered or short one
    fewest_for_scatter: int = 6
    longest_last_step: float = 5  # times the longest of the earlier steps, in cycles
    longest_failing_step: float = 2.5  # the same, where the factor is read between the last two readings
    least_cliff: float = 0.1  # of the modulus's logarithm: two digits swapped can give this much
    cliff_steepness: float = 4  # times the steepest earlier fall, per cycle


FROST = FrostThresholds()


def _most_rise(level: Floats) -> float:
    """In logarithms: four standard deviations of a step, within the limits, less the usual fall."""
    low, high = np.log(FROST.rise)
    if len(level) < FROST.fewest_for_scatter:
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
    longest = FROST.longest_failing_step if failing else FROST.longest_last_step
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
    return bool(falls[-1] > FROST.least_cliff and rates[-1] > FROST.cliff_steepness * rates[:-1].max())
