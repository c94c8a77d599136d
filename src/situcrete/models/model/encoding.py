"""Turn a table into the numbers that a model learns from, using the training rows alone."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats, Ints, Texts
from situcrete.models import columns as names
from situcrete.models.sample import MOST_LEVELS, Sample

Scale = Literal["plain", "logarithmic", "shaped"]

# Inputs that span this ratio, as age does, act through their logarithm.
_WIDE_SPAN = 10.0
_LOGGED_SPAN = {"plain": np.inf, "logarithmic": 1.0, "shaped": _WIDE_SPAN}
# A target that spans this ratio is learned as its logarithm.
_VERY_WIDE_SPAN = 300.0
# A gap is worth a column of its own once this share of the rows has one.
_NOTABLE_GAPS = 0.05


@dataclass(frozen=True)
class EncodedRows:
    """Encoded rows. `sources` gives, for each column of `x`, the input that it came from."""

    x: Floats
    y: Floats
    groups: Ints
    sources: Ints

    def __len__(self) -> int:
        return len(self.y)

    def take(self, rows: Ints) -> "EncodedRows":
        """The chosen rows."""
        return EncodedRows(self.x[rows], self.y[rows], self.groups[rows], self.sources)

    def at_most(self, count: int, seed: int) -> "EncodedRows":
        """All rows, or a seeded sample of `count` of them."""
        if len(self) <= count:
            return self
        return self.take(np.sort(np.random.default_rng(seed).permutation(len(self))[:count]))

    def thinned(self, count: int, seed: int) -> "EncodedRows":
        """Up to `count` rows, drawn evenly from the groups, and from here on each its own group."""
        order = np.random.default_rng(seed).permutation(len(self))
        turn = pd.Series(order).groupby(self.groups[order]).cumcount().to_numpy()
        chosen = order[np.argsort(turn, kind="stable")[:count]]
        return EncodedRows(self.x[chosen], self.y[chosen], np.arange(len(chosen)), self.sources)


def binder_columns(inputs: pd.DataFrame) -> tuple[str, list[str]] | None:
    """The water column and the binder columns, where the inputs give a mix's proportions."""
    amounts = inputs.select_dtypes("number").columns
    water, cement, additions = (
        [name for name in amounts if names.ingredient(name) == kind]
        for kind in ("water", "cement", "addition")
    )
    if len(water) != 1 or len(cement) != 1:
        return None
    # Outside this range the columns are not masses in one unit.
    plausible = (inputs[water[0]] / inputs[cement[0]]).between(0.1, 3).mean() > 0.5
    return (water[0], cement + additions) if plausible else None


class Encoder:
    """Fills gaps, spreads text over indicator columns, and standardises inputs and target.

    `plain` changes nothing else. `logarithmic` takes logarithms of the target and of every
    positive input. `shaped` takes the root of a positive target and the logarithm of
    wide-ranging inputs, and adds the water-binder ratios.
    """

    def __init__(self, inputs: pd.DataFrame, target: Floats, scale: Scale) -> None:
        self._binder = binder_columns(inputs) if scale == "shaped" else None
        self._numeric = list(inputs.select_dtypes("number"))
        self._levels = {name: _common_levels(inputs[name]) for name in inputs if name not in self._numeric}
        numbers = self._numbers(inputs)
        low, high = np.fmin.reduce(numbers), np.fmax.reduce(numbers)
        self._logged = (low > 0) & (high / _LOGGED_SPAN[scale] >= low)
        self._floors, self._varies = low / _WIDE_SPAN, high > low
        self._medians = pd.DataFrame(numbers).median().fillna(0).to_numpy()
        self._gappy = np.flatnonzero(np.isnan(numbers).mean(axis=0) >= _NOTABLE_GAPS)
        filled = self._filled(numbers)
        self._centre, self._spread = filled.mean(axis=0), np.where(self._varies, filled.std(axis=0), 1)
        of_text = [place for place, levels in enumerate(self._levels.values(), len(low)) for _ in levels]
        self._sources = np.array([*range(len(low)), *self._gappy, *of_text], dtype=np.intp)
        self._power = _target_power(target, scale)
        shaped = self._shape(target)
        self._target_centre, self._target_spread = shaped.mean(), shaped.std() or 1.0
        # Undoing a logarithm far outside the training range would give absurd numbers.
        reach = np.ptp(shaped)
        self._limits = (shaped.min() - reach, shaped.max() + reach / 2)

    def rows(self, sample: Sample) -> EncodedRows:
        """A sample's encoded inputs and target."""
        shaped = (self._shape(sample.target) - self._target_centre) / self._target_spread
        return EncodedRows(self.encode(sample.inputs), shaped, sample.groups, self._sources)

    def encode(self, inputs: pd.DataFrame) -> Floats:
        """Encode any rows. Text that training did not see sets no indicator."""
        numbers = self._numbers(inputs)
        standardised = (self._filled(numbers) - self._centre) / self._spread
        text = [inputs[name].to_numpy(object)[:, None] == levels for name, levels in self._levels.items()]
        # Rounding keeps the last bits, which depend on the unit, from steering a tree.
        encoded = np.hstack([standardised, np.isnan(numbers[:, self._gappy]), *text]).round(9)
        # The order in memory is that of the sums. A network with no penalty magnifies their last bits, so a
        # saved one reopens unchanged only with the order that it was fitted in.
        return np.asarray(encoded, order="C" if text else "F")

    def decode(self, encoded: Floats) -> Floats:
        """Bring predictions back to the target's unit."""
        shaped = np.asarray(encoded, dtype=float) * self._target_spread + self._target_centre
        if self._power == 1:
            return np.asarray(shaped)
        if self._power == 0:
            return np.asarray(np.exp(shaped.clip(*self._limits)))
        return np.asarray(shaped.clip(min=0) ** (1 / self._power))

    def _shape(self, target: Floats) -> Floats:
        if self._power == 0:
            return np.asarray(np.log(target.clip(min=np.finfo(float).tiny)))
        return target if self._power == 1 else target.clip(min=0) ** self._power

    def _numbers(self, inputs: pd.DataFrame) -> Floats:
        """The numeric inputs, and then the logarithms of the water-binder ratios."""
        numbers = inputs[self._numeric].to_numpy(float)
        if self._binder is None:
            return numbers
        water, binders = self._binder
        masses = inputs[binders].to_numpy(float)
        cement = masses[:, 0]
        totals = [cement, cement + np.nansum(masses[:, 1:], axis=1)][: len(binders)]
        with np.errstate(all="ignore"):
            ratios = np.log(inputs[water].to_numpy(float) / totals).T
        return np.hstack([numbers, np.where(np.isfinite(ratios), ratios, np.nan)])

    def _filled(self, numbers: Floats) -> Floats:
        values = np.where(np.isnan(numbers), self._medians, numbers)
        values[:, self._logged] = np.log(np.maximum(values, self._floors)[:, self._logged])
        # An input that never varied in training says nothing, whatever it holds later.
        return np.asarray(values * self._varies)


def _common_levels(column: pd.Series) -> Texts:
    counts = column.value_counts().sort_index()
    return counts.sort_values(ascending=False, kind="stable").index[:MOST_LEVELS].to_numpy(object)


def _target_power(target: Floats, scale: Scale) -> float:
    """The power to which the target is raised; 0 stands for the logarithm."""
    if scale == "plain" or target.min() < 0:
        return 1.0
    low, high = np.quantile(target, [0.05, 0.95])
    wide = scale == "logarithmic" or high > _VERY_WIDE_SPAN * low
    return 0.0 if wide and target.min() > 0 else 0.5
