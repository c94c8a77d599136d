"""JGJ/T 23, the rebound number: the trimmed mean of sixteen impacts."""

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.standards.impacts import Reduced, count

IMPACTS = 16
TRIMMED = 3


def reduce(impacts: Floats) -> Reduced:
    """Drop the three highest and the three lowest of sixteen, and average the other ten.

    Parameters
    ----------
    impacts : a row of rebound numbers for each location, padded with NaN.

    Returns
    -------
    Each location's rebound number; NaN unless it has sixteen impacts.
    """
    void = count(impacts) != IMPACTS
    rank = np.argsort(np.argsort(impacts, axis=1, kind="stable"), axis=1)
    kept = (rank >= TRIMMED) & (rank < IMPACTS - TRIMMED)
    mean = np.where(kept, impacts, 0.0).sum(axis=1) / (IMPACTS - 2 * TRIMMED)
    return Reduced(np.where(void, np.nan, mean), ~kept & ~np.isnan(impacts) & ~void[:, None], void)
