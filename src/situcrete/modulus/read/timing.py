"""When each sample of a record was taken: from a column of times, a stated step, or the sample rate."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.core.errors import InputError
from situcrete.core.units import convert, find_unit, words
from situcrete.modulus.record import MOST_SAMPLES, Record
from situcrete.modulus.settings import ModulusSettings

EXPORT_AGAIN = "Export it again"
_OVER_RANGE = 1e30  # instruments write 9.9e37 or infinity
_WIDEST_GAP = 4  # intervals that may be bridged by a straight line
_NAMES_TIME = r"(?i)time|tempo\b|tiempo|temps|zeit|zaman|时间|X_Value"
_TIME_UNITS = {"second": "s", "microsecs": "µs", "microsec": "µs", "microsecond": "µs", "milliseconds": "ms"}


class Channel(NamedTuple):
    """A column of a record's file.

    unit: the unit of time that its header names, if any.
    start, step: the time of its first sample and between samples [s], where the file states them.
    """

    values: Floats
    name: str = ""
    unit: str | None = None
    start: float = 0
    step: float = 0


def time_unit(title: str) -> str | None:
    """The unit of time that ends a title, as in "time (us)", "t_ms" and "Second"."""
    last = "".join(words(title)[-1:])
    return _TIME_UNITS.get(last) or find_unit(last, "s")


def names_time(column: Channel) -> bool:
    """A "T" may be a temperature, so it needs its unit."""
    return bool(re.match(_NAMES_TIME, column.name) or (column.unit and words(column.name)[:1] == ("t",)))


def timed_records(
    columns: list[Channel], settings: ModulusSettings, may_restart: bool = False
) -> Iterator[Record]:
    """Each signal among the columns. With `may_restart`, a time that goes back begins another record."""
    columns = [column for column in columns if not np.isnan(column.values).all()]
    clocks = [place for place, column in enumerate(columns) if names_time(column)]
    if not clocks and len(columns) > 1:
        rising = [place for place, column in enumerate(columns) if _rises(column.values)]
        # Times come before a mere count of the samples.
        clocks = sorted(rising, key=lambda place: _counts_rows(columns[place].values))[:1]
    clock, number = columns[clocks[0]] if clocks else None, 0
    for place, column in enumerate(columns):
        if place in clocks:  # each channel may have a column of times before it
            clock = column
        elif not clock or not _counts_rows(column.values):
            number += 1
            time = _seconds(column, clock, settings)
            restarts = 1 + np.flatnonzero(may_restart and np.diff(time) < 0)
            for times, values in zip(
                np.split(time, restarts), np.split(column.values, restarts), strict=True
            ):
                yield _evenly_spaced(times, values, column.name or str(number))


def _seconds(signal: Channel, clock: Channel | None, settings: ModulusSettings) -> Floats:
    counts, rate = np.arange(signal.values.size, dtype=float), settings.sample_rate
    if clock:
        unit = clock.unit or settings.time_unit.replace("u", "µ")
        if clock.unit or not _counts_rows(clock.values) or (unit != "s" and not rate):
            return convert(clock.values, unit, "s")
        counts = clock.values - max(clock.values[0], 0)  # those below 0 precede the trigger
    if signal.step not in (0, 1):  # LabVIEW states one of these where it has no times
        return signal.start + signal.step * counts
    if not rate:
        raise InputError("The record has no times", "Give `sample_rate`")
    return (signal.start + counts) / rate


def _evenly_spaced(time: Floats, values: Floats, channel: str) -> Record:
    """A record from timed samples. Empty cells at its ends are left off, and small gaps are bridged."""
    if values.size > MOST_SAMPLES:
        cause = f"The record has more than the limit of {MOST_SAMPLES:,} samples"
        raise InputError(cause, "Export only the part with the pulse or the tap")
    if (np.abs(values) >= _OVER_RANGE).any():
        raise InputError("The record is clipped: samples are over range", "Lower the gain")
    filled = np.isfinite(time + values)
    if not filled.all():
        time, values = time[filled], values[filled]
    if time.size < 2 or time[-1] <= time[0]:
        raise InputError("The record has no rising times", "Put time in the first column")
    duration = float(time[-1] - time[0])
    record = Record(values, float(time[0]), duration / (time.size - 1), channel)
    # Times are often printed to five figures only.
    tolerance = 0.25 * record.interval + 5e-5 * max(-time[0], time[-1])
    if np.abs(time - record.time).max() <= tolerance:
        return record
    steps = np.diff(time)
    if steps.min() < 0 or steps.max() > max(_WIDEST_GAP * np.median(steps), 0.01 * duration):
        raise InputError("The samples are not evenly spaced in time", "Export one whole record")
    if steps.min() == 0:  # rounded times of even samples
        return record
    return replace(record, values=np.interp(record.time, time, values))


def _rises(column: Floats) -> bool:
    """Rounded times may repeat, and those of a second capture start again."""
    steps = np.diff(column[:16384])
    return bool((steps < 0).sum() <= 1 + steps.size // 100 and 2 * (steps > 0).sum() > steps.size)


def _counts_rows(column: Floats) -> bool:
    return column.size > 2 and bool((np.diff(column[:100]) == 1).all())
