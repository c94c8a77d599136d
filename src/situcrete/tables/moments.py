"""Dates and times from one column or several, as text or as a spreadsheet's or Unix's numbers."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats
from situcrete.core.errors import InputError
from situcrete.tables.cells import NUMBER, Cells
from situcrete.tables.stamps import (
    SECONDS_PER_DAY,
    SECONDS_PER_HOUR,
    StampError,
    Stamps,
    clock_seconds,
    read_stamps,
    zone_offset,
)

SERIAL, UNIX = "serial", "unix"
_SERIAL_1970 = 25_569  # a spreadsheet's number for 1 January 1970
_COUNTS = {SERIAL: (30_000, 80_000), UNIX: (6e8, 4e9), "unix ms": (6e11, 4e12)}  # from about 1985 to 2100
_DIGITS = {"YYYYMMDDhhmm": (1985e8, 2100e8), "YYYYMMDDhhmmss": (1985e10, 2100e10)}
_SECONDS_IN = {"hour": SECONDS_PER_HOUR, "minute": 60.0, "second": 1.0}


def counts_time(numbers: Floats) -> str:
    """How these numbers count time, if their median is a date of our age; otherwise ""."""
    known = numbers[~np.isnan(numbers)]
    median = np.median(known) if len(known) else 0
    return next((name for name, (low, high) in (_COUNTS | _DIGITS).items() if low < median < high), "")


def date_texts(pieces: Mapping[str, Cells]) -> Cells:
    if "year" not in pieces:
        return pieces.get("") or pieces["clock"]
    dates = zip(*(pieces[piece].texts for piece in ("year", "month", "day")), strict=True)
    return Cells.of("-".join(date) if any(date) else "" for date in dates)


def read_moments(pieces: Mapping[str, Cells], order: str | None, zone: str | None) -> Stamps:
    """`pieces` are columns, by their `Column.piece`. A row with no date gets NaN.

    Raises
    ------
    StampError
        With the position of the first cell at fault.
    """
    dates = date_texts(pieces)
    wall, offsets, numbers = np.full(len(dates), np.nan), np.full(len(dates), np.nan), dates.numbers()
    counted = (dates.kinds == NUMBER) & bool(count := counts_time(numbers))
    if count in _DIGITS:
        dates, counted = Cells.of(dates.map(lambda text: text and f"{text[:8]}T{text[8:]}")), counted & False
    elif count == SERIAL:
        wall[counted] = np.rint((numbers[counted] - _SERIAL_1970) * SECONDS_PER_DAY)
    elif count:
        utc = np.where(counted, numbers / (1 if count == UNIX else 1000), np.nan)
        offsets = _offsets(utc, zone) if zone else offsets
        wall = utc + np.nan_to_num(offsets)
    if (written := dates.filled & ~counted).any():
        try:
            stamps = read_stamps(dates.texts[written].tolist(), order)
        except StampError as error:
            error.index = int(np.flatnonzero(written)[error.index])
            raise
        wall[written], offsets[written] = stamps.wall, np.nan if stamps.offsets is None else stamps.offsets
    if "clock" in pieces and dates is not pieces["clock"]:
        clock = _time_of_day(pieces["clock"])
        wall = np.where(np.isnan(clock), wall, wall // SECONDS_PER_DAY * SECONDS_PER_DAY + clock)
    for piece in _SECONDS_IN.keys() & pieces.keys():
        wall += pieces[piece].numbers() * _SECONDS_IN[piece]
    return Stamps(wall, offsets if np.isfinite(offsets[dates.filled]).all() else None)


def _time_of_day(cells: Cells) -> Floats:
    """Seconds since midnight, from "14:30" or "2:30 PM", or from 1430, 14.30, 14.5 or a share of the day."""
    numbers = np.where(cells.kinds == NUMBER, cells.numbers(), np.nan)
    highest, hundredths = np.nanmax(numbers, initial=0), np.rint(numbers % 1 * 100)
    if highest > 24:
        hours = numbers // 100 + numbers % 100 / 60
    elif highest < 1:
        hours = numbers * 24
    elif np.nanmax(hundredths) < 60 and np.nanmax(hundredths % 25):
        hours = numbers // 1 + hundredths / 60
    else:
        hours = numbers
    seconds: Floats = np.rint(hours * SECONDS_PER_HOUR)
    written = cells.filled & np.isnan(numbers)
    # A workbook may give a time of day a date of its own, such as 1899-12-30.
    seconds[written] = clock_seconds(
        [text.rpartition("-")[2][3:] if "-" in text else text for text in cells.texts[written]]
    )
    if (unread := cells.filled & ~(seconds <= SECONDS_PER_DAY)).any():
        raise StampError(
            f'"{cells.texts[unread][0]}" is not a time of day', "Write it as 14:40", int(unread.argmax())
        )
    return seconds


def _offsets(utc: Floats, zone: str) -> Floats:
    moments = pd.to_datetime(utc, unit="s", errors="coerce")
    local = moments.tz_localize("UTC").tz_convert(_zone(zone)).tz_localize(None)
    return np.asarray((local - moments).total_seconds())


def _zone(name: str) -> tzinfo:
    with suppress(LookupError, ValueError, OSError):
        if name.upper().lstrip("UTCGM ")[:1] in ("", "+", "-"):
            return timezone(timedelta(seconds=zone_offset(name)))
        return ZoneInfo(name)
    raise InputError(f'`time_zone` cannot be "{name}"', 'Give a name such as "Europe/Rome", or "UTC-7"')
