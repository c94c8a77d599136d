"""ASTM C805, the rebound number: the mean of ten impacts, without the strays."""

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.standards.grouped import divide
from situcrete.standards.impacts import Reduced, count

LEAST_IMPACTS = 10
STRAY_UNITS = 6.0
MOST_STRAYS = 2


def reduce(impacts: Floats) -> Reduced:
    """Drop impacts over 6 units from the mean, and average the rest.

    Parameters
    ----------
    impacts : a row of rebound numbers for each location, padded with NaN.

    Returns
    -------
    Each location's rebound number; NaN with under ten impacts, or if over two are dropped.
    """
    size = count(impacts)
    mean = divide(np.nansum(impacts, axis=1), size)
    stray = np.abs(impacts - mean[:, None]) > STRAY_UNITS + 1e-9
    strays = np.count_nonzero(stray, axis=1)
    few = size < LEAST_IMPACTS
    void = few | (strays > MOST_STRAYS)
    rest = divide(np.nansum(np.where(stray, 0.0, impacts), axis=1), size - strays)
    return Reduced(np.where(void, np.nan, rest), stray & ~void[:, None], few)
