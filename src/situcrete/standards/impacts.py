"""What the rebound standards share: sets of impacts go in, and one number for each comes out.

The impacts are a matrix with a row per test location, padded with NaN.
"""

from dataclasses import dataclass

import numpy as np

from situcrete.core.arrays import Bools, Floats, Ints


@dataclass(frozen=True)
class Reduced:
    value: Floats
    """One per set, before rounding; NaN where the set is void."""
    dropped: Bools
    """The impacts that the rule leaves out of a valid set."""
    miscounted: Bools
    """The sets that are void because they hold the wrong number of impacts."""


def count(impacts: Floats) -> Ints:
    """How many impacts each location has."""
    return np.asarray(np.count_nonzero(~np.isnan(impacts), axis=1))


def median(impacts: Floats) -> Floats:
    """Of each location's impacts."""
    ascending, sets, size = np.sort(impacts, axis=1), np.arange(len(impacts)), count(impacts)
    return np.asarray((ascending[sets, (size - 1) // 2] + ascending[sets, size // 2]) / 2)


def plain_median(impacts: Floats) -> Reduced:
    """The median of any number of impacts. It is no standard's rule and rejects nothing."""
    return Reduced(median(impacts), np.zeros(impacts.shape, bool), np.zeros(len(impacts), bool))
