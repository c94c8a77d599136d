"""EN 12504-2, the rebound number: the median of nine or more impacts.

The editions of 2001, 2012 and 2021 differ only in how far an impact may lie from the median.
"""

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.standards.impacts import Reduced, count, median

LEAST_IMPACTS = 9
STRAY_SHARE = 0.20
ANVIL_TOLERANCE = 3.0
"""How far a hammer may read from the nominal value of its steel anvil."""


def reduce_2021(impacts: Floats) -> Reduced:
    """The median of each location's impacts.

    Parameters
    ----------
    impacts : a row of rebound numbers for each location, padded with NaN.

    Returns
    -------
    NaN with under nine impacts, or if over 20 % of them differ from the median by over 25 %.
    """
    return _reduce(impacts, share=0.25)


def reduce_2012(impacts: Floats) -> Reduced:
    """As 2021 with 30 %. That figure is unconfirmed."""
    return _reduce(impacts, share=0.30)


def reduce_2001(impacts: Floats) -> Reduced:
    """As 2021 with 6 units."""
    return _reduce(impacts, units=6.0)


def _reduce(impacts: Floats, *, share: float = 0.0, units: float = 0.0) -> Reduced:
    middle, size = median(impacts), count(impacts)
    allowed = (share * middle + units)[:, None] + 1e-9
    strays = np.count_nonzero(np.abs(impacts - middle[:, None]) > allowed, axis=1)
    few = size < LEAST_IMPACTS
    void = few | (strays > STRAY_SHARE * size + 1e-9)
    return Reduced(np.where(void, np.nan, middle), np.zeros(impacts.shape, bool), few)
