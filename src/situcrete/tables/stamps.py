"""Time stamps as loggers and people write them. pandas reads their parts."""

import calendar
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from situcrete.core.arrays import Floats
from situcrete.core.notices import Answer
from situcrete.core.units import words

Moments = NDArray[np.datetime64]

SECONDS_PER_HOUR, SECONDS_PER_DAY = 3600.0, 86400.0
EXAMPLE = "2026-05-14 14:40"
_ISO = re.compile(r"\d{4}-?\d\d-?\d\d[ T]\d\d:?\d\d[\d:.]*(?P<zone>Z|[-+][\d:]{2,5})?")
_CLOCK = r"(?:[上下]午 ?)?\d\d?(?:[:.h]\d\d(?:[:.]\d\d(?:[.,]\d+)?)?|(?=\s*[ap]))(?:\s*[ap]\.?\s?m\.?)?"
# A zone's name, such as EST or one in brackets, fixes no offset. C's spelling puts the year last.
_STAMP = re.compile(
    rf"(?P<date>.{{6,40}}?)(?:(?:,?\s+|[t_])(?P<clock>{_CLOCK})(?: ?(?:uhr|h|hrs))?"
    r"\s*(?P<zone>z|(?:utc|gmt)?[-+]\d\d(?::?\d\d)?|utc|gmt)?(?:[a-z]{2,4}t| \(\D*\))?(?P<year>\s\d{4})?)?",
    re.IGNORECASE,
)
_WEEKDAY = r"^[^\W\d]+\W+(?=\w+\W+\w+\W+\w)"
_NO_PART_OF_DATE = re.compile(rf"{_WEEKDAY}|(?<=\d)(st|nd|rd|th)|\bde\b|[年月日]")
# How each month's name begins in English, Italian, Spanish, Portuguese, French, German and Turkish.
_MONTHS = """jan gen ene oca, feb fev sub, mar mrz, apr abr avr nis, may mag mai, jun giu juin haz,
    jul lug juil tem, aug ago aou agu, sep set eyl, oct ott out okt eki, nov kas, dec dic dez ara"""
_ENGLISH_MONTH = {start: month.split()[0] for month in _MONTHS.split(",") for start in month.split()}
_PLAIN_DATES = ("%Y %m %d", "%d %b %Y", "%d %b %y", "%b %d %Y", "%b %d %y", "%Y %b %d")
_ORDERED_DATES = {"dmy": ("%d %m %Y", "%d %m %y"), "mdy": ("%m %d %Y", "%m %d %y"), "ymd": ("%y %m %d",)}
_CLOCKS = ("%H %M", "%H %M %S", "%I %M %p", "%I %M %S %p", "%I %p", "%H %M %S %f", "%I %M %S %f %p")
_YEAR_1900, _YEAR_2200 = -25_567 * SECONDS_PER_DAY, 84_006 * SECONDS_PER_DAY


class StampError(ValueError):
    """Stamps that cannot be read. `index` is the first one at fault."""

    def __init__(self, cause: str, mend: str, index: int = 0, answers: Sequence[Answer] = ()) -> None:
        super().__init__(cause)
        self.cause, self.mend, self.index, self.answers = cause, mend, index, answers


class Stamps(NamedTuple):
    wall: Floats
    """Since 1970, as the clock showed it."""
    offsets: Floats | None
    """Ahead of UTC, where the stamps say."""


def as_moments(seconds: Floats) -> Moments:
    return np.rint(seconds).astype(np.int64).astype("datetime64[s]")


def as_datetime(seconds: float) -> datetime:
    moment: datetime = as_moments(np.array([seconds]))[0].item()
    return moment


def read_stamps(texts: Sequence[str], order: str | None) -> Stamps:
    """Read stamps in `order`, or else in the only order that fits them all.

    Raises
    ------
    StampError
        If a stamp cannot be read, or if the order is in doubt.
    """
    with suppress(ValueError):
        return _read_iso(texts)
    parts = [_split(text) for text in texts]
    (dates, days), (clocks, times), (zones, zoned) = map(_distinct, zip(*parts, strict=True))
    clock = clock_seconds(clocks)[times]
    offsets = None if "" in zones else np.array([zone_offset(zone) for zone in zones])[zoned]
    fields = [_date_fields(date) for date in dates]
    readings = {
        name: _seconds(fields, (*_ORDERED_DATES[name], *_PLAIN_DATES))[days] + clock
        for name in ((order,) if order else _ORDERED_DATES)
    }
    valid = {name: wall for name, wall in readings.items() if np.isfinite(wall).all()}
    if not valid:
        raise _unreadable(texts, max(int(np.isnan(wall).argmax()) for wall in readings.values()))
    wall, *others = valid.values()
    if not all(np.array_equal(wall, other) for other in others):
        at = int(np.ptp(list(valid.values()), axis=0).argmax())
        meant = {name: f"{as_datetime(reading[at]):%d %B %Y}" for name, reading in valid.items()}
        answers = [Answer(f"It is {date}", "date_order", name) for name, date in meant.items()]
        raise StampError(f'"{dates[days[at]]}" could be {" or ".join(meant.values())}', "", at, answers)
    return Stamps(wall, offsets)


def _read_iso(texts: Sequence[str]) -> Stamps:
    """ISO 8601, the usual case, in one call. Stamps of another form raise ValueError."""
    first = _ISO.fullmatch(texts[0])
    if not first or len(set(map(len, texts))) > 1:
        raise ValueError
    offsets = None
    if first["zone"]:  # pandas keeps no offsets that differ, as they do across summer time
        cut = first.start("zone")
        zones, zoned = _distinct(text[cut:] for text in texts)
        if not all(_ISO.fullmatch(texts[0][:cut] + zone) and zone[0] in "Z+-" for zone in zones):
            raise ValueError
        texts, offsets = [text[:cut] for text in texts], np.array(list(map(zone_offset, zones)))[zoned]
    wall = _since_1970(pd.to_datetime(list(texts), format="ISO8601"))
    if np.isnan(wall).any():
        raise ValueError
    return Stamps(wall, offsets)


def _split(text: str) -> tuple[str, str, str]:
    """The date, the time of day and the offset, as written."""
    found = _STAMP.fullmatch(text)
    if not found:
        return "", "", ""
    return found["date"] + (found["year"] or ""), found["clock"] or "0:00", found["zone"] or ""


def _distinct(texts: Iterable[str]) -> tuple[list[str], NDArray[np.intp]]:
    """The different texts, and each one's place among them: a long log repeats its dates and times."""
    places, distinct = pd.factorize(np.array(list(texts), object))
    return list(distinct), places


def _date_fields(date: str) -> str:
    """Its three parts, with a month's name in English."""
    parts = words(_NO_PART_OF_DATE.sub(" ", date.lower()))
    return " ".join(_ENGLISH_MONTH.get(part[:3]) or _ENGLISH_MONTH.get(part[:4], part) for part in parts)


def _clock_fields(clock: str) -> str:
    half = {"上": "am", "下": "pm"}.get(clock[:1]) or re.sub("[^apm]", "", clock.lower())
    return " ".join([*re.findall(r"\d+", clock), half]).strip()


def clock_seconds(clocks: list[str]) -> Floats:
    spaced = [_clock_fields(clock) for clock in clocks]
    late = np.array([text.startswith("24 ") for text in spaced])  # loggers end a day at 24:00
    spaced = [re.sub(r"^0?0(?= .*am$)", "12", re.sub("^24 ", "00 ", text)) for text in spaced]
    seconds: Floats = _seconds(spaced, _CLOCKS) - _YEAR_1900 + late * SECONDS_PER_DAY
    return seconds


def _seconds(texts: list[str], formats: Sequence[str]) -> Floats:
    """Each text by the first format that fits it; NaN if none does."""
    seconds, unread = np.full(len(texts), np.nan), np.array(texts, object)
    for form in formats:
        # pandas takes "now" and "today" in any format.
        left = np.isnan(seconds) & (unread != "now") & (unread != "today")
        if left.any():
            seconds[left] = _since_1970(pd.to_datetime(unread[left], format=form, errors="coerce"))
    return seconds


def _since_1970(moments: pd.DatetimeIndex) -> Floats:
    seconds = moments.to_numpy("datetime64[ms]").astype(np.float64) / 1000
    return np.where((seconds >= _YEAR_1900) & (seconds < _YEAR_2200), seconds, np.nan)


def _unreadable(texts: Sequence[str], index: int) -> StampError:
    text = texts[index][:60]
    fault = "has no date" if re.fullmatch(_CLOCK, text, re.IGNORECASE) else "is not a date and time"
    return StampError(f'"{text}" {fault}', f"Write it as {EXAMPLE}", index)


def zone_offset(zone: str) -> float:
    """Seconds ahead of UTC, from "Z", "+02" or "GMT-05:00"."""
    found = re.search(r"([-+])(\d\d?):?(\d\d)?", zone)
    if not found:
        return 0.0
    seconds = int(found[2]) * SECONDS_PER_HOUR + int(found[3] or 0) * 60
    return -seconds if found[1] == "-" else seconds


def clock_changes(wall: Floats) -> Floats:
    """What to add to each stamp to undo changes to and from summer time.

    A change is a step that is an hour off the logger's own, in the small hours of a Sunday.
    """
    if wall[0] > wall[-1]:  # the newest row stands first
        return clock_changes(wall[::-1])[::-1]
    steps = np.diff(wall)
    shifts = np.zeros(len(wall))
    usual = float(np.median(steps)) if len(steps) else 0.0
    if not 0 < usual <= 2 * SECONDS_PER_HOUR or (steps < 0).sum() > 2:
        return shifts
    for index in np.flatnonzero(np.abs(np.abs(steps - usual) - SECONDS_PER_HOUR) < min(usual / 2, 60)):
        moment = as_datetime(wall[index + 1])
        if moment.weekday() == calendar.SUNDAY and moment.hour <= 4 and moment.month in (3, 4, 9, 10, 11):
            shifts[index + 1 :] += SECONDS_PER_HOUR if steps[index] < usual else -SECONDS_PER_HOUR
    return shifts
