"""ASTM C42, the strength of a core that is shorter than twice its diameter."""

import numpy as np
from numpy.typing import ArrayLike

from situcrete.core.arrays import Floats
from situcrete.standards.grouped import floats

RATIOS = (1.00, 1.25, 1.50, 1.75)
FACTORS = (0.87, 0.93, 0.96, 0.98)
STRONGEST = 40.0
"""The factors are stated up to this strength in MPa."""
LEAST_DIAMETER = 94.0
"""In mm, unless bars or the member's thickness prevent it. Unconfirmed."""


def length_factor(ratio: ArrayLike) -> Floats:
    """The factor on a short core's strength.

    Unconfirmed: that the table is interpolated, with 1 above 1.75 and no test under 1.

    Parameters
    ----------
    ratio : length over diameter.

    Returns
    -------
    The factor; NaN under 1:1.
    """
    return floats(np.interp(floats(ratio), RATIOS, FACTORS, left=np.nan, right=1.0))
