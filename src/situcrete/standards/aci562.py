"""ACI 562, the equivalent specified strength from cores. Formula and table are unconfirmed."""

import numpy as np
from numpy.typing import ArrayLike

from situcrete.core.arrays import Floats
from situcrete.core.formula import Formula
from situcrete.standards.grouped import Samples, floats
from situcrete.standards.working import (
    COUNT,
    DEVIATION,
    MEAN,
    Line,
    Working,
    work_on_cores,
)

LEAST_CORES = 2

_COUNTS = (2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 25)
_K_C = (2.4, 1.47, 1.28, 1.20, 1.15, 1.10, 1.08, 1.06, 1.05, 1.03, 1.02)
_LINES = (
    COUNT,
    MEAN,
    DEVIATION,
    Line("V", "coefficient of variation", formula=Formula("s/f_m")),
    Line("k_c", "factor for the number of cores, from the code's table"),
    Line(
        "f_eq",
        "equivalent specified strength",
        "MPa",
        Formula("0.9*f_m*(1 - 1.28*sqrt((k_c*V)^2/n + 0.0015))"),
    ),
)


def k_c(count: ArrayLike) -> Floats:
    """The table, interpolated; NaN for one core."""
    return floats(np.interp(floats(count), _COUNTS, _K_C, left=np.nan))


def equivalent_strength(cores: Samples) -> Working:
    """The strength to use in place of f'c when an existing structure is evaluated.

    Parameters
    ----------
    cores : each region's strengths in MPa, corrected for size and moisture but not for drilling damage.

    Returns
    -------
    The working, whose result is f'c,eq in MPa.
    """
    return work_on_cores(cores, *_LINES, k_c=k_c(cores.count))
