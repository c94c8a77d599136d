"""ACI 318, the acceptance of concrete by cores after a low cylinder test."""

from numpy.typing import ArrayLike

from situcrete.core.formula import Formula
from situcrete.standards.grouped import Samples
from situcrete.standards.working import (
    COUNT,
    LOWEST,
    MEAN,
    Line,
    Working,
    work_on_cores,
)

CORES = 3

_LINES = (
    COUNT,
    Line("f_c", "specified strength", "MPa"),
    MEAN,
    Line("L_m", "limit for the mean", "MPa", Formula("0.85*f_c")),
    LOWEST,
    Line("L_low", "limit for each core", "MPa", Formula("0.75*f_c")),
)


def acceptance(cores: Samples, specified: ArrayLike) -> Working:
    """The mean must reach 85 % of f'c, and every core 75 %.

    Parameters
    ----------
    cores : each region's strengths in MPa, corrected by ASTM C42.
    specified : f'c in MPa.

    Returns
    -------
    The working, with the limits `L_m` and `L_low` in MPa.
    """
    return work_on_cores(cores, *_LINES, f_c=specified)
