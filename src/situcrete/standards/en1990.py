"""EN 1990, Annex D: the characteristic value from tests, where the variation is not known beforehand."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtrit

from situcrete.core.arrays import Floats
from situcrete.core.formula import Formula
from situcrete.standards.grouped import Samples, floats
from situcrete.standards.working import (
    COUNT,
    DEVIATION,
    MEAN,
    Line,
    Working,
    characteristic,
    work_on_cores,
)

LEAST_CORES = 3
LEAST_VARIATION = 0.10
"""Unconfirmed. It can only lower the value."""

_K_N = {3: 3.37, 4: 2.63, 5: 2.33, 6: 2.18, 8: 2.00, 10: 1.92, 20: 1.76, 30: 1.73}
_FACTOR = Line("k_n", "factor for the number of results, with the variation unknown")
_FLOOR = Line("V_min", "least coefficient of variation")
_NORMAL = (
    Line("V", "coefficient of variation", formula=Formula("max(s/f_m, V_min)")),
    _FACTOR,
    characteristic("f_m*(1 - k_n*V)"),
)
_LOGNORMAL = (
    Line("f_g", "geometric mean of the cores, exp(mean of ln f)", "MPa"),
    Line("s_y", "standard deviation of ln f"),
    _FLOOR,
    Line("s_d", "deviation used", formula=Formula("max(s_y, sqrt(ln(1 + V_min^2)))")),
    _FACTOR,
    characteristic("f_g*exp(-k_n*s_d)"),
)


def k_n(count: ArrayLike) -> Floats:
    """The table's entry, and where it has none, its origin: t(0.95) sqrt(1 + 1/n). NaN under three."""
    n = np.where(floats(count) >= LEAST_CORES, floats(count), np.nan)
    origin = stdtrit(n - 1, 0.95) * np.sqrt(1 + 1 / n)
    return floats(np.select([n == tabled for tabled in _K_N], list(_K_N.values()), origin))


def normal(cores: Samples, least_variation: float = LEAST_VARIATION) -> Working:
    """The 5 % fractile of a normal distribution.

    Parameters
    ----------
    cores : each region's strengths in MPa, as 2:1 cores.
    least_variation : the floor on the coefficient of variation, as a fraction.

    Returns
    -------
    The working, whose result is f_ck,is in MPa.
    """
    lines = COUNT, MEAN, DEVIATION, _FLOOR, *_NORMAL
    return work_on_cores(cores, *lines, k_n=k_n(cores.count), V_min=least_variation)


def lognormal(cores: Samples, least_variation: float = LEAST_VARIATION) -> Working:
    """The 5 % fractile of a lognormal distribution.

    Parameters
    ----------
    cores, least_variation : as for `normal`.

    Returns
    -------
    The working, whose result is f_ck,is in MPa.
    """
    logs = Samples(np.log(cores.values), cores.groups, cores.size)
    given = {"f_g": np.exp(logs.mean), "s_y": logs.deviation, "k_n": k_n(cores.count)}
    return work_on_cores(cores, COUNT, MEAN, *_LOGNORMAL, V_min=least_variation, **given)
