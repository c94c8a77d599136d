"""Statistics of many samples at once, so that a thousand regions cost no more than one."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from situcrete.core.arrays import Bools, Floats, Ints, Texts


def floats(values: ArrayLike) -> Floats:
    return np.asarray(values, dtype=np.float64)


def divide(top: ArrayLike, bottom: ArrayLike) -> Floats:
    """The quotient, or NaN where the divisor is not positive."""
    divisor = floats(bottom)
    return floats(top) / np.where(divisor > 0, divisor, np.nan)


def coded(names: "pd.Series[str]") -> tuple[Ints, Texts]:
    """Each name's place among the distinct names, and those names in alphabetical order."""
    codes, distinct = pd.factorize(names, sort=True)
    return codes, distinct.to_numpy(dtype=object)


def members_of(groups: Ints) -> list[Ints]:
    """The positions that belong to each group, in their order."""
    return np.split(np.argsort(groups, kind="stable"), np.cumsum(np.bincount(groups))[:-1])


def round_half_up(values: Floats, decimals: int) -> Floats:
    """Round as a person does: NumPy takes 34.5 down to the even 34."""
    scale = 10.0**decimals
    return np.floor(values * scale + 0.5 + 1e-9) / scale


@dataclass(frozen=True)
class Samples:
    """Values that each belong to one of `size` groups. An empty group's statistics are NaN."""

    values: Floats
    groups: Ints
    size: int

    @classmethod
    def of(cls, values: Floats, groups: Ints, size: int) -> "Samples":
        """The samples of the values that are not NaN."""
        present = ~np.isnan(values)
        return cls(values[present], groups[present], size)

    @classmethod
    def single(cls, values: ArrayLike) -> "Samples":
        array = floats(values)
        return cls.of(array, np.zeros(len(array), dtype=np.intp), 1)

    def where(self, kept: Bools) -> "Samples":
        """The same groups, with only some of the values."""
        return Samples(self.values[kept], self.groups[kept], self.size)

    def total(self, values: Floats) -> Floats:
        """Each group's sum of an array that is aligned with the values."""
        return floats(np.bincount(self.groups, weights=values, minlength=self.size))

    @cached_property
    def count(self) -> Ints:
        return np.bincount(self.groups, minlength=self.size)

    @cached_property
    def mean(self) -> Floats:
        return divide(self.total(self.values), self.count)

    @cached_property
    def centred(self) -> Floats:
        return self.values - self.mean[self.groups]

    @cached_property
    def deviation(self) -> Floats:
        """The sample standard deviation."""
        return np.sqrt(divide(self.total(self.centred**2), self.count - 1))

    @property
    def variation(self) -> Floats:
        """The coefficient of variation, in per cent."""
        return 100 * self.deviation / self.mean

    @cached_property
    def lowest(self) -> Floats:
        return self._extreme(np.fmin)

    @cached_property
    def highest(self) -> Floats:
        return self._extreme(np.fmax)

    def _extreme(self, choose: np.ufunc) -> Floats:
        found = np.full(self.size, np.nan)
        choose.at(found, self.groups, self.values)
        return found

    @property
    def varies(self) -> Bools:
        return self.highest > self.lowest

    @cached_property
    def median(self) -> Floats:
        return (self.ranked((self.count - 1) // 2) + self.ranked(self.count // 2)) / 2

    def ranked(self, rank: Ints | int) -> Floats:
        """Each group's value of that rank, where 0 is the lowest; NaN where it has too few."""
        starts = np.cumsum(self.count) - self.count
        exists = (rank >= 0) & (rank < self.count)
        return self._ascending[np.where(exists, starts + rank, -1)]

    @cached_property
    def _ascending(self) -> Floats:
        return np.append(self.values[np.lexsort((self.values, self.groups))], np.nan)


def welch_margin(first: Samples, second: Samples, tail: ArrayLike) -> Floats:
    """How far the difference of two means may be from the true one, by Welch's t.

    Parameters
    ----------
    first, second : with the same groups, or `second` with a single one.
    tail : the chance of an error beyond the margin on one side, such as 0.05.

    Returns
    -------
    The margin by group, in the values' unit; NaN where either sample has under two values.
    """
    variances = [divide(samples.deviation**2, samples.count) for samples in (first, second)]
    squares = divide(variances[0] ** 2, first.count - 1) + divide(variances[1] ** 2, second.count - 1)
    total = variances[0] + variances[1]
    from scipy.special import stdtrit  # here, since a maturity estimate needs none of SciPy

    margin = stdtrit(divide(total**2, squares), 1 - floats(tail)) * np.sqrt(total)
    return np.where(total == 0, 0.0, margin)


@dataclass(frozen=True)
class Lines:
    """The least-squares line of y on x in each group. NaN where x does not vary."""

    x: Samples
    intercept: Floats
    slope: Floats
    scatter: Floats
    """The root of the residual sum of squares over n - 2."""
    spread: Floats
    """The sum of the squared distances of x from its mean."""

    @classmethod
    def fit(cls, x: Floats, y: Floats, groups: Ints, size: int) -> "Lines":
        paired = ~(np.isnan(x) | np.isnan(y))
        xs, ys = (Samples(values[paired], groups[paired], size) for values in (x, y))
        spread = np.where(xs.varies, xs.total(xs.centred**2), np.nan)
        slope = xs.total(xs.centred * ys.centred) / spread
        residuals = ys.centred - slope[xs.groups] * xs.centred
        scatter = np.sqrt(divide(xs.total(residuals**2), xs.count - 2))
        return cls(xs, ys.mean - slope * xs.mean, slope, scatter, spread)

    def at(self, x: Floats, groups: Ints) -> Floats:
        return self.intercept[groups] + self.slope[groups] * x
