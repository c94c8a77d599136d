"""A log as intervals of known temperature, ready to be stepped through."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from situcrete.core.arrays import Bools, Floats, Ints
from situcrete.maturity.model.faults import SensorHistory
from situcrete.maturity.model.field_breaks import FieldBreak
from situcrete.maturity.model.probes import HOUR
from situcrete.maturity.model.stepping import step_marks

# A table of more values is kept to seven figures, in half the memory.
_LARGE = 1_000_000


@dataclass(frozen=True)
class Intervals:
    """Each interval ends at one of `ages`. `temperature` and `days` have a row per sensor."""

    ages: Floats
    temperature: Floats
    days: Floats
    """The time for which the interval counts."""
    logged: Ints
    """The intervals that end at the log's own rows."""
    breaks: tuple[FieldBreak, ...] = ()
    """Cured with the pour, in order of age. They speak for every sensor."""

    def of_sensors(self, sensors: Bools | list[int]) -> Self:
        """Only these sensors' rows. If that is all of them, nothing is copied."""
        if np.array_equal(every := np.arange(len(self.days)), every[sensors]):
            return self
        return replace(self, temperature=self.temperature[sensors], days=self.days[sensors])

    def counted_from(self, age: float) -> Self:
        """With no time counted before `age` days."""
        return replace(self, days=self.days * (self.ages > age)) if age else self


def empty_table(sensors: int, length: int) -> Floats:
    """A row for each sensor. A large table is in single precision."""
    return np.empty((sensors, length), np.float32 if sensors * length > _LARGE else float)


def as_table(rows: Sequence[Floats]) -> Floats:
    """The rows in one `empty_table`."""
    return np.stack(rows, out=empty_table(len(rows), len(rows[0])))


def held_at(temperature: float, ages: Floats) -> Intervals:
    """One sensor at a constant temperature above freezing."""
    days = np.diff(ages, prepend=0.0)[None]
    return Intervals(ages, np.full_like(days, temperature), days, np.arange(len(ages)))


def intervals_of(ages: Floats, sensors: list[SensorHistory]) -> Intervals:
    """The log's intervals, with those over an hour cut at the steps, so that a release can be timed."""
    spans = np.diff(ages, prepend=0.0)
    marks = step_marks(float(ages[-1]))
    fine = np.union1d(ages, marks[spans[np.searchsorted(ages, marks)] > 1.001 * HOUR])
    parent = np.searchsorted(ages, fine)
    lengths = np.diff(fine, prepend=0.0)
    temperature, days = (empty_table(len(sensors), len(fine)) for _ in range(2))
    for row, sensor in enumerate(sensors):
        temperature[row], days[row] = sensor.temperature[parent], lengths * sensor.counts[parent]
    return Intervals(fine, temperature, days, np.searchsorted(fine, ages))
