"""Tests for a stray core. They flag it: to exclude it is the engineer's decision."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtrit

from situcrete.core.arrays import Bools, Floats
from situcrete.standards.grouped import Samples, divide, floats

GRUBBS_LEAST = 4
MODIFIED_Z_LEAST = 5
"""Our choice: the median deviation of fewer values is too often close to nothing."""
MODIFIED_Z_LIMIT = 3.5


@dataclass(frozen=True)
class OutlierTest:
    """Each array is aligned with the samples' values."""

    statistic: Floats
    limit: Floats

    @property
    def flagged(self) -> Bools:
        return self.statistic > self.limit


def grubbs_limit(count: ArrayLike, level: float = 0.01) -> Floats:
    """The two-sided critical value of |extreme - mean| / s; NaN under four values."""
    n = floats(count)
    n = np.where(n >= GRUBBS_LEAST, n, np.nan)
    t = stdtrit(n - 2, 1 - level / (2 * n))
    return floats((n - 1) / np.sqrt(n) * np.sqrt(t**2 / (n - 2 + t**2)))


def grubbs(samples: Samples, level: float = 0.01) -> OutlierTest:
    """Test each group's most extreme value and, if that is flagged, the next one without it.

    Parameters
    ----------
    samples : in any unit.
    level : the two-sided significance level.

    Returns
    -------
    |value - mean| / s for the values tested, and its critical value.

    References
    ----------
    Grubbs (1969), Procedures for detecting outlying observations in samples, Technometrics 11.
    """
    first = _test_extreme(samples, level)
    rest = ~first.flagged
    second = _test_extreme(samples.where(rest), level)
    first.statistic[rest], first.limit[rest] = second.statistic, second.limit
    return first


def extreme_deviates(samples: Samples, level: float) -> Bools:
    """Rosner's generalised extreme studentised deviate test, for up to two outliers in each group.

    It is Grubbs's test made twice, where a second outlier also condemns the first, which it may have masked.

    Parameters
    ----------
    samples : in any unit.
    level : the two-sided significance level.

    Returns
    -------
    Whether each value is an outlier.
    """
    first = _test_extreme(samples, level)
    extreme, outliers = ~np.isnan(first.statistic), first.flagged
    second = _test_extreme(samples.where(~extreme), level).flagged
    outliers[~extreme] = second
    return outliers | (extreme & np.isin(samples.groups, samples.groups[~extreme][second]))


def _test_extreme(samples: Samples, level: float) -> OutlierTest:
    distance = np.abs(samples.centred)
    extreme = distance == Samples(distance, samples.groups, samples.size).highest[samples.groups]
    statistic = divide(distance, samples.deviation[samples.groups])
    limit = grubbs_limit(samples.count, level)[samples.groups]
    return OutlierTest(np.where(extreme, statistic, np.nan), limit)


def modified_z(samples: Samples) -> OutlierTest:
    """Iglewicz and Hoaglin's score: 0.6745 |value - median| / median absolute deviation.

    Parameters
    ----------
    samples : in any unit.

    Returns
    -------
    Each value's score and its limit, which is NaN in a group of under five.
    """
    distance = np.abs(samples.values - samples.median[samples.groups])
    typical = Samples(distance, samples.groups, samples.size).median
    limit = np.where(samples.count >= MODIFIED_Z_LEAST, MODIFIED_Z_LIMIT, np.nan)
    return OutlierTest(0.6745 * divide(distance, typical[samples.groups]), limit[samples.groups])
