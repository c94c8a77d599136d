"""IS 456, the acceptance of concrete by cores, with the core factors of IS 516-4."""

import numpy as np
from numpy.typing import ArrayLike

from situcrete.core.arrays import Floats
from situcrete.core.formula import Formula
from situcrete.standards.grouped import Samples, floats
from situcrete.standards.working import COUNT, Line, Working, work_on_cores

CORES = 3
CUBE_FACTOR = 1.25

_LINES = (
    COUNT,
    Line("f_ck", "cube strength of the grade", "MPa"),
    Line("f_m", "mean equivalent cube strength", "MPa"),
    Line("L_m", "limit for the mean", "MPa", Formula("0.85*f_ck")),
    Line("f_low", "lowest equivalent cube strength", "MPa"),
    Line("L_low", "limit for each core", "MPa", Formula("0.75*f_ck")),
)


def cube_factor(ratio: ArrayLike, diameter: ArrayLike) -> Floats:
    """The factor from a core as tested to its equivalent cube.

    That the length factor is IS 516-4's is unconfirmed. We hold it at 1 beyond 2:1.

    Parameters
    ----------
    ratio, diameter : length over diameter, and the diameter in mm.

    Returns
    -------
    The factor; NaN under 1:1.
    """
    r, d = floats(ratio), floats(diameter)
    length = np.where(r >= 1, 0.11 * np.minimum(r, 2) + 0.78, np.nan)
    return floats(CUBE_FACTOR * length * np.select([d < 70, d <= 80], [1.06, 1.03], 1.0))


def acceptance(cubes: Samples, grade: ArrayLike) -> Working:
    """The mean must reach 85 % of the grade, and every core 75 %.

    Parameters
    ----------
    cubes : each region's equivalent cube strengths in MPa, by `cube_factor`.
    grade : the specified cube strength in MPa.

    Returns
    -------
    The working, with the limits `L_m` and `L_low` in MPa.
    """
    return work_on_cores(cubes, *_LINES, f_ck=grade)
