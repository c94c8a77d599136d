"""ASTM C666: resistance to freezing and thawing, from the fall of one resonant frequency."""

import math

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.core.formula import Formula

UNCONFIRMED = "the formulas of the relative modulus and the length change"

RELATIVE_MODULUS = Formula("100*(n/n0)^2")
"""P, in per cent, from the frequency now and before the first cycle."""
DURABILITY_FACTOR = Formula("P*N/M")
MASS_LOSS = Formula("100*(m0 - m)/m0")
LENGTH_CHANGE = Formula("100*(l - l0)/Lg")
"""Both in per cent of the value before the first cycle, or of the gauge length. No limit is set on either."""


def end_of_test(cycles: Floats, relative: Floats, planned: float, least: float) -> tuple[float, float]:
    """Where the test ends. The readings are joined by straight lines.

    Parameters
    ----------
    cycles, relative : the cycles at each reading, rising from zero, and the relative modulus in per cent.
    planned, least : the cycles at which the test stops, and the relative modulus at which it stops sooner.

    Returns
    -------
    N and P for DURABILITY_FACTOR; NaN if neither end has been reached.
    """
    failed = np.flatnonzero(relative <= least)
    if failed.size:
        around = [failed[0], max(failed[0] - 1, 0)]
        reached = float(np.interp(least, relative[around], cycles[around]))
        if reached <= planned:
            return reached, least
    if cycles[-1] >= planned:
        return planned, float(np.interp(planned, cycles, relative))
    return math.nan, math.nan
