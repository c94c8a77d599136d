"""EN 13791:2007, the characteristic in-situ strength from cores by approaches A and B."""

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.standards.grouped import Samples, floats
from situcrete.standards.working import (
    COUNT,
    DEVIATION,
    LOWEST,
    MEAN,
    Line,
    Working,
    characteristic,
    work_on_cores,
)

LEAST_CORES = 3
CORES_FOR_A = 15

_LINES = (
    COUNT,
    MEAN,
    DEVIATION,
    LOWEST,
    Line("k", "margin: tabled in approach B, and 1.48 s in approach A, with s at least 2 MPa", "MPa"),
    characteristic("min(f_m - k, f_low + 4)"),
)


def margin(cores: Samples) -> Floats:
    """In MPa: by approach A from 15 cores, and by B's table from three."""
    n, by_a = cores.count, 1.48 * np.maximum(cores.deviation, 2.0)
    return floats(np.select([n >= CORES_FOR_A, n >= 10, n >= 7, n >= LEAST_CORES], [by_a, 5, 6, 7], np.nan))


def from_cores(cores: Samples) -> Working:
    """The lower of the mean less a margin, and the lowest core plus 4 MPa.

    Parameters
    ----------
    cores : each region's strengths in MPa, all as cubes or all as 2:1 cores.

    Returns
    -------
    The working, whose result is f_ck,is in MPa on the same basis.
    """
    return work_on_cores(cores, *_LINES, k=margin(cores))
