"""IS 516-5-4, the rebound number: the mean of six or more impacts, without the outliers."""

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.standards.grouped import Samples
from situcrete.standards.impacts import Reduced, count
from situcrete.standards.outliers import extreme_deviates

LEAST_IMPACTS = 6
SIGNIFICANCE = 0.05
"""Our choice, as is the search for at most two outliers."""


def reduce(impacts: Floats) -> Reduced:
    """Drop the outliers that the generalised extreme studentised deviate test finds, and average the rest.

    Parameters
    ----------
    impacts : a row of rebound numbers for each location, padded with NaN.

    Returns
    -------
    Each location's rebound number, or NaN where it has under six impacts.
    """
    struck, few = ~np.isnan(impacts), count(impacts) < LEAST_IMPACTS
    sets = Samples(impacts[struck], np.nonzero(struck)[0], len(impacts))
    outliers = extreme_deviates(sets, SIGNIFICANCE)
    dropped = np.zeros_like(struck)
    dropped[struck] = outliers
    return Reduced(np.where(few, np.nan, sets.where(~outliers).mean), dropped & ~few[:, None], few)
