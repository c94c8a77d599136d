"""From the cube root of strength back to MPa: estimates, bounds and fractiles."""

from dataclasses import dataclass, fields
from typing import NamedTuple, Self

import numpy as np
from scipy.special import ndtr

from situcrete.core.arrays import Floats, Ints
from situcrete.standards.grouped import divide
from situcrete.survey.model.terms import INSTRUMENTS, REBOUND, VELOCITY

NORMAL_95 = 1.645
CHARACTERISTIC_FRACTILE = 0.05
_BISECTIONS = 14


class Tails(NamedTuple):
    """How many standard deviations the 5 % and 95 % points lie from the centre."""

    lower: float
    upper: float


# Chosen on left-out studies. Weak results are commoner than a normal curve says, most of all
# with the hammer alone, and in structures.
_TAILS: dict[tuple[str, ...], Tails] = {
    INSTRUMENTS: Tails(lower=1.64, upper=1.56),
    (REBOUND,): Tails(lower=1.78, upper=1.58),
    (VELOCITY,): Tails(lower=1.68, upper=1.64),
    (): Tails(lower=1.74, upper=1.64),
}
_STRUCTURE_MARGIN = 0.1


def tails_for(instruments: tuple[str, ...], in_situ: bool) -> Tails:
    """Those of a conversion on these instruments. A structure's lower tail is longer."""
    lower, upper = _TAILS[instruments]
    return Tails(round(lower + _STRUCTURE_MARGIN * in_situ, 2), upper)


def cubed(root: Floats) -> Floats:
    """A strength in MPa from its cube root, and never under zero."""
    return np.maximum(root, 0.0) ** 3


@dataclass(frozen=True)
class Predictive:
    """The distribution of the cube root of one new test, an entry per location; NaN where there is none."""

    root: Floats
    spread: Floats
    scatter: Floats
    k_lower: Floats
    k_upper: Floats

    @classmethod
    def of(cls, root: Floats, spread: Floats, scatter: Floats | float, tails: Tails) -> Self:
        """Where one regression serves every location."""
        ones = np.ones(len(root))
        return cls(root, spread, scatter * ones, tails.lower * ones, tails.upper * ones)

    @classmethod
    def gathered(cls, size: int, parts: list[tuple[Ints, "Predictive"]]) -> Self:
        """For `size` locations, from forecasts for some of their rows."""
        whole = np.full((len(fields(cls)), size), np.nan)
        for rows, part in parts:
            whole[:, rows] = list(vars(part).values())
        return cls(*whole)

    @property
    def strength(self) -> Floats:
        """The mean of the cube of a normal variable with the conversion's scatter."""
        return np.maximum(self.root, 0.0) * (self.root**2 + 3 * self.scatter**2)

    @property
    def lower(self) -> Floats:
        return cubed(self.root - self.k_lower * self.spread)

    @property
    def upper(self) -> Floats:
        return cubed(self.root + self.k_upper * self.spread)

    def k_towards(self, root: Floats | float) -> Floats:
        """The k of the bound on that side of each location's centre where `root` lies."""
        return np.where(root < self.root, self.k_lower, self.k_upper)

    def score(self, root: Floats | float) -> Floats:
        """The standard normal score of a test whose cube root is `root`."""
        return NORMAL_95 * (root - self.root) / (self.k_towards(root) * self.spread)

    def probability_below(self, root: Floats | float) -> Floats:
        """Each location's probability of a test whose cube root is under `root`."""
        probability: Floats = ndtr(self.score(root))
        return probability

    def characteristic(self, groups: Ints, count: int) -> Floats:
        """The strength under which 5 % of tests at a group's locations would fall, by bisection.

        Parameters
        ----------
        groups, count : each location's group, and the number of groups.

        Returns
        -------
        In MPa, by group; NaN where no location has an estimate.
        """
        known = np.isfinite(self.root)
        part, groups = Predictive(*(array[known] for array in vars(self).values())), groups[known]
        sizes = np.bincount(groups, minlength=count)

        def surplus(root: Floats) -> Floats:
            below = np.bincount(groups, part.probability_below(root[groups]), minlength=count)
            return below - CHARACTERISTIC_FRACTILE * sizes

        low, high = np.zeros(count), np.zeros(count)
        np.maximum.at(high, groups, part.root)
        for _ in range(_BISECTIONS):
            middle = (low + high) / 2
            too_high = surplus(middle) > 0
            low, high = np.where(too_high, low, middle), np.where(too_high, middle, high)
        # Over so short a bracket the curve is straight.
        at_low = surplus(low)
        share = np.clip(divide(-at_low, surplus(high) - at_low), 0, 1)
        return np.where(sizes > 0, cubed(low + np.nan_to_num(share) * (high - low)), np.nan)
