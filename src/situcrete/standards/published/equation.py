"""A published equation: its formula in the author's units, and where it holds."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from situcrete.core.arrays import Bools, Floats
from situcrete.core.errors import InputError
from situcrete.core.formula import Formula

Basis = Literal["cube", "cylinder", "not stated", ""]


@dataclass(frozen=True)
class Variable:
    """A quantity as a formula takes it: `scale` turns the house unit into `unit`."""

    name: str
    symbol: str
    unit: str = ""
    scale: float = 1.0
    default: float | None = None


@dataclass(frozen=True)
class Limit:
    """A stated range of an input or of the result, in the formula's unit."""

    variable: Variable
    low: float = -math.inf
    high: float = math.inf

    def __str__(self) -> str:
        span = f"up to {self.high:g}" if self.low == -math.inf else f"{self.low:g} to {self.high:g}"
        return f"{self.variable.symbol} {span} {self.variable.unit}".strip()


@dataclass(frozen=True)
class Equation:
    """Values go in and come out by name, in house units: MPa, GPa, m/s, kg/m³ and days."""

    name: str
    title: str
    result: Variable
    text: str
    variables: tuple[Variable, ...]
    source: str
    basis: Basis = ""
    """The specimen that its strength refers to; empty where it holds no strength."""
    limits: tuple[Limit, ...] = ()
    note: str = ""
    unconfirmed: str = ""

    @cached_property
    def formula(self) -> Formula:
        return Formula(self.text)

    @property
    def output(self) -> str:
        return self.result.name

    @property
    def inputs(self) -> tuple[str, ...]:
        """The names of the inputs that have no default."""
        return tuple(variable.name for variable in self.variables if variable.default is None)

    @property
    def ranges(self) -> str:
        return "; ".join(map(str, self.limits)) or "none stated"

    @property
    def units(self) -> str:
        variables = (self.result, *self.variables)
        return ", ".join(f"{variable.symbol} in {variable.unit}" for variable in variables if variable.unit)

    def evaluate(self, **values: ArrayLike) -> Floats:
        """The result, with NaN wherever it would lie outside the equation's range."""
        return np.where(self.outside(**values), np.nan, self.raw(**values))

    def raw(self, **values: ArrayLike) -> Floats:
        """The result with no regard to the range. Values that it does not take are ignored."""
        return self._solved(values)[self.result.symbol] / self.result.scale

    def outside(self, **values: ArrayLike) -> Bools:
        """Where a stated range is left, or the inputs give no positive result."""
        solved = self._solved(values)
        outside = ~(solved[self.result.symbol] > 0)
        for limit in self.limits:
            value = solved[limit.variable.symbol]
            outside = outside | (value < limit.low - 1e-9) | (value > limit.high + 1e-9)
        inputs = np.array(np.broadcast_arrays(*(solved[variable.symbol] for variable in self.variables)))
        return np.asarray((outside | (inputs <= 0).any(axis=0)) & ~np.isnan(inputs).any(axis=0))

    def arguments(self, **values: ArrayLike) -> dict[str, Floats]:
        """The inputs by symbol, in the formula's units."""
        missing = [name for name in self.inputs if name not in values]
        if missing:
            wanted = " and ".join(name.replace("_", " ") for name in missing)
            raise InputError(f"The equation {self.name} needs {wanted}.", f"Give {wanted}.")
        return {
            variable.symbol: np.asarray(values.get(variable.name, variable.default), dtype=np.float64)
            * variable.scale
            for variable in self.variables
        }

    def _solved(self, values: dict[str, ArrayLike]) -> dict[str, Floats]:
        arguments = self.arguments(**values)
        return {**arguments, self.result.symbol: self.formula(**arguments)}
