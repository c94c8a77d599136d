"""A fitted equation as it is saved and used: formula, coefficients, units, range and interval."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from situcrete.core.arrays import Bools, Floats
from situcrete.core.formula import Formula, Step

EVEN = Formula("1")

FIGURES = 6


@dataclass(frozen=True)
class FittedVariable:
    """A symbol, the column that it stands for, and the range of the fitted rows in `unit`."""

    symbol: str
    name: str
    unit: str
    low: float
    high: float

    @classmethod
    def of(cls, symbol: str, name: str, unit: str, values: ArrayLike) -> Self:
        """With the range of these values."""
        return cls(symbol, name, unit, float(np.min(values)), float(np.max(values)))

    def outside(self, values: ArrayLike) -> Bools:
        """Which values lie outside the fitted range, by more than rounding."""
        slack = 1e-9 * max(abs(self.low), abs(self.high))
        return (np.asarray(values) < self.low - slack) | (np.asarray(values) > self.high + slack)


@dataclass(frozen=True)
class FittedEquation:
    """A formula with its fitted coefficients, in the units of its `target` and `variables`.

    Attributes
    ----------
    relative
        An error is the logarithm of measured over estimated, and not their difference.
    margins
        The 5 % and 95 % points of held-out errors, or None where there were too few to tell.
    spread
        A formula of the inputs by which each error is divided, where errors grow along one of them.
    """

    formula: Formula
    coefficients: Mapping[str, float]
    target: FittedVariable
    variables: tuple[FittedVariable, ...]
    relative: bool = False
    margins: tuple[float, float] | None = None
    spread: Formula = EVEN

    def text(self) -> str:
        """Such as "fc = 0.0286 × R^1.246"."""
        return f"{self.target.symbol} = {self.formula.text(self.coefficients, figures=FIGURES)}"

    def spreadsheet(self, cells: Mapping[str, str]) -> str:
        """The formula at full precision, given the cell that holds each input, by name."""
        references = {variable.symbol: cells[variable.name] for variable in self.variables}
        return self.formula.spreadsheet({**self.coefficients, **references})

    def predict(self, inputs: Mapping[str, ArrayLike]) -> pd.DataFrame:
        """Evaluate the equation.

        Parameters
        ----------
        inputs
            Each variable's values by its name, in its unit.

        Returns
        -------
        DataFrame
            `value`, its 90 % interval `lower` to `upper`, and whether the row `extrapolates`. A row with no
            value has NaN.
        """
        values = {variable.symbol: np.atleast_1d(inputs[variable.name]) for variable in self.variables}
        value = self.formula(**values, **self.coefficients)
        columns = {"value": value}
        with np.errstate(all="ignore"):
            for name, margin in zip(("lower", "upper"), self.margins or (np.nan, np.nan), strict=True):
                reach = margin * self.spread(**values)
                columns[name] = value * np.exp(reach) if self.relative else value + reach
        if self.target.low >= 0:  # a strength or a density cannot be negative
            columns["lower"] = columns["lower"].clip(min=0)
        usable = np.isfinite(value) & ((value >= 0) | (self.target.low < 0))
        outside = np.any([variable.outside(values[variable.symbol]) for variable in self.variables], axis=0)
        table = {name: np.where(usable, column, np.nan) for name, column in columns.items()}
        return pd.DataFrame({**table, "extrapolates": outside})

    def steps(self, label: str, inputs: Mapping[str, float | Floats]) -> list[Step]:
        """One estimate and its bounds, worked."""
        values = {variable.symbol: float(inputs[variable.name]) for variable in self.variables}
        symbol, unit = self.target.symbol, self.target.unit
        steps = [self.formula.step(label, symbol, unit, **values, **self.coefficients)]
        reach = "margin" if self.spread == EVEN else f"margin * ({self.spread.source})"
        bound = Formula(f"{symbol} * exp({reach})" if self.relative else f"{symbol} + {reach}")
        for name, margin in zip(("Lower, 5 %", "Upper, 95 %"), self.margins or (), strict=False):
            steps.append(bound.step(name, "", unit, **{**values, symbol: steps[0].value, "margin": margin}))
        return steps
