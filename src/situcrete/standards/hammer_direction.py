"""The maker's correction for the direction of a type N hammer, to which EN 12504-2 refers."""

import numpy as np
from numpy.typing import ArrayLike

from situcrete.core.arrays import Floats
from situcrete.standards.grouped import floats


def horizontal_rebound(rebound: ArrayLike, angle: ArrayLike) -> Floats:
    """Proceq's formula. Gravity helps the mass back after an upward blow, so that reading is lowered.

    Parameters
    ----------
    rebound : the rebound number as read.
    angle : in degrees; 90 strikes upward and -90 downward.

    Returns
    -------
    The rebound number that a horizontal blow would give.
    """
    r, degrees = floats(rebound), floats(angle)
    vertical = np.where(degrees >= 0, 0.08 * r - 7.1, 0.043 * r - 4.3)
    return floats(r + vertical * np.sin(np.radians(degrees)))
