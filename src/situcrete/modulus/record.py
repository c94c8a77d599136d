"""What `read` and `model` have in common: a record, its link in the table, and the value picked from it."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats
from situcrete.core.errors import InputError
from situcrete.core.notices import name_settings

MOST_SAMPLES = 10_000_000  # in one channel

Flag = tuple["pd.Series[bool]", str]
"""Whether each row of a table is flagged, and why."""


def has_value(table: pd.DataFrame) -> pd.DataFrame:
    """Whether each cell holds a number or some text."""
    return table.notna() & (table != "")


@dataclass(frozen=True)
class Record:
    """Evenly spaced samples, `interval` seconds apart, the first at `start` seconds."""

    values: Floats
    start: float
    interval: float
    channel: str = ""
    segment: int = 1  # which of the file's separate captures

    @property
    def time(self) -> Floats:
        """The time of each sample, in seconds."""
        return self.start + self.interval * np.arange(self.values.size, dtype=np.float64)

    def part(self, first: int, stop: int | None = None) -> "Record":
        """These samples, at their own times."""
        return replace(self, values=self.values[first:stop], start=self.start + first * self.interval)

    def position(self, time: float) -> int:
        """The last sample that is no later than this time, or else the first."""
        return max(int((time - self.start) / self.interval), 0)


class NoNumberError(Exception):
    """A record cannot support a number. The message says why, and the batch goes on."""

    @property
    def flag(self) -> str:
        return name_settings(str(self))


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """A file that cannot be read costs only its own row a number."""
    try:
        yield
    except InputError as error:
        place = f" (row {error.row})" if error.row else ""
        cause = "; ".join(text[0].lower() + text[1:] for text in (error.cause, error.mend) if text)
        raise NoNumberError(f"{path.name}{place}: {cause}") from error


@dataclass(frozen=True)
class PickedValue:
    """A time in seconds or a frequency in hertz. Where there is none, `flag` gives the cause."""

    value: float = math.nan
    deviation: float = math.nan  # one standard deviation
    method: str = ""
    flag: str = ""
    candidates: tuple[float, ...] = ()  # the other values that were weighed
    window: tuple[float, float] | None = None  # where the value was looked for
    damping: float = math.nan  # of a resonance, as a fraction of critical
    withheld: float = math.nan  # the best guess, where it is too doubtful to be the value
    withheld_deviation: float = math.nan

    @property
    def found(self) -> bool:
        """Whether there is a value."""
        return not math.isnan(self.value)

    @property
    def is_withheld(self) -> bool:
        return self.withheld > 0

    @property
    def guess(self) -> float:
        """The value, whether it is given or withheld."""
        return self.value if self.found else self.withheld

    def delayed(self, zero: float) -> "PickedValue":
        """A travel time as an arrival on the record, which counts the instrument's zero time too."""
        return replace(
            self,
            value=self.value + zero,
            withheld=self.withheld + zero,
            candidates=tuple(time + zero for time in self.candidates),
            window=self.window and (self.window[0] + zero, self.window[1] + zero),
        )

    def withhold(self, cause: str) -> "PickedValue":
        """No number. The guess is kept for the figure, and for other evidence to confirm."""
        flag = f"{cause}; look at the record and set the pick by hand"
        return PickedValue(
            flag=flag,
            candidates=self.candidates,
            window=self.window,
            withheld=self.value,
            withheld_deviation=self.deviation,
        )


@dataclass(frozen=True)
class Link:
    """A record as a cell names it. `trigger` is the table's trigger time in seconds, or NaN."""

    written: str
    path: Path
    channel: str = ""
    trigger: float = 0
    segment: int = 0  # which of the file's separate captures, if it has several
