"""A standard's calculation as lines that are both evaluated and printed."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from situcrete.core.arrays import Bools, Floats
from situcrete.core.formula import Formula, Step
from situcrete.standards.grouped import Samples, floats


@dataclass(frozen=True)
class Line:
    """One figure: given (a count, a statistic, a table's entry) or computed by its formula."""

    symbol: str
    meaning: str
    unit: str = ""
    formula: Formula | None = None

    def step(self, numbers: Mapping[str, float]) -> Step:
        label = self.meaning[0].upper() + self.meaning[1:]
        if self.formula is None:
            return Step(label, self.symbol, self.unit, numbers[self.symbol])
        return self.formula.step(
            label, self.symbol, self.unit, **{name: numbers[name] for name in self.formula.names}
        )


@dataclass(frozen=True)
class Working:
    """Lines in order, with each one's value for every sample. The last line is the result."""

    lines: tuple[Line, ...]
    values: Mapping[str, Floats]

    @property
    def result(self) -> Floats:
        return self.values[self.lines[-1].symbol]

    def steps(self, sample: int = 0) -> list[Step]:
        """The lines with one sample's numbers put in."""
        numbers = {symbol: float(values[sample]) for symbol, values in self.values.items()}
        return [line.step(numbers) for line in self.lines]

    def then(self, *lines: Line, **given: ArrayLike) -> "Working":
        """This working carried on by more lines, which may use every figure above them."""
        figures = {**self.values, **given}
        values = dict(zip(figures, np.broadcast_arrays(*map(floats, figures.values())), strict=True))
        for line in lines:
            if line.formula is not None:
                values[line.symbol] = line.formula(**values)
        return Working(self.lines + lines, values)


def work(*lines: Line, **given: ArrayLike) -> Working:
    """Evaluate the lines in order. `given` holds those with no formula, as numbers or by sample."""
    return Working((), {}).then(*lines, **given)


def work_on_cores(cores: Samples, *lines: Line, **given: ArrayLike) -> Working:
    """As `work`, with each region's count `n`, mean `f_m`, deviation `s` and lowest `f_low` given."""
    count = np.where(cores.count > 0, cores.count, np.nan)
    return work(*lines, n=count, f_m=cores.mean, s=cores.deviation, f_low=cores.lowest, **given)


COUNT = Line("n", "number of cores")
MEAN = Line("f_m", "mean of the cores", "MPa")
DEVIATION = Line("s", "standard deviation of the cores", "MPa")
LOWEST = Line("f_low", "lowest core", "MPa")


def characteristic(formula: str) -> Line:
    """The last line of a working that gives f_ck,is."""
    return Line("f_ck_is", "characteristic in-situ strength", "MPa", Formula(formula))


@dataclass(frozen=True)
class Criterion:
    """A line of a working that must reach another. A limit of NaN is no limit."""

    name: str
    symbol: str
    limit: str

    def met(self, working: Working) -> Bools:
        slack = 1e-9  # A core exactly at the limit passes, whatever its unit was.
        value, limit = working.values[self.symbol], working.values[self.limit]
        return (value >= limit - slack) | np.isnan(limit)


MEAN_AND_LOWEST = (Criterion("Mean of the cores", "f_m", "L_m"), Criterion("Lowest core", "f_low", "L_low"))
