"""What `read` and `model` have in common: a record, its link in the table, and the value picked from it."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats

MOST_SAMPLES = 10_000_000  # in one channel

Flag = tuple["pd.Series[bool]", str]
"""Whether each row of a table is flagged, and why."""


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


class NoNumberError(Exception):
    """A record cannot support a number. The message says why, and the batch goes on."""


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
    channel: str
    trigger: float
    segment: int = 0  # which of the file's separate captures, if it has several
