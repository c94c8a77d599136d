"""The age of each row of a log, from its time stamps, its ages or its elapsed time."""

import re
from typing import NamedTuple

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats
from situcrete.core.errors import InputError
from situcrete.core.glossary import match_header
from situcrete.core.notices import Answer, Notice
from situcrete.core.wording import listed
from situcrete.maturity.columns import ELAPSED
from situcrete.maturity.read.answers import column_is, in_units
from situcrete.maturity.read.casting import AFTER_THE_LOG, typed_moment, typed_time
from situcrete.maturity.settings import FIRST_ROW, LogSettings
from situcrete.tables.schema import ignoring
from situcrete.tables.stamps import EXAMPLE, SECONDS_PER_DAY, as_datetime, clock_changes, zone_offset
from situcrete.tables.table import Table

_FIXED_ZONE = re.compile(r"GMT|UTC", re.IGNORECASE)
_SAME_PACE = 0.3  # ages and stamps may differ by this share of their span, as rounded ages do


class Clock(NamedTuple):
    """Times are in seconds since 1970, by the logger's clock.

    Attributes
    ----------
    ages
        Each row's, in days. NaN where it has no time.
    assumed
        Whether age 0 is where the log begins.
    question
        What to ask before a verdict, if nothing gives the casting time.
    """

    ages: Floats
    wall: Floats | None = None
    cast: float | None = None
    assumed: bool = False
    question: Notice | None = None


def read_clock(table: Table, settings: LogSettings) -> Clock:
    """`settings.cast` sets age 0, or else a column of ages does. Failing both, the first row stands in."""
    times, ages, elapsed = (pd.Series(table.numbers(name)).nunique() for name in ("time", "age", "elapsed"))
    if not times + ages + elapsed:
        answers = (
            Answer("A column holds dates and times", "column", "YOUR HEADER=time", example=True),
            Answer("A column holds hours since casting", "column", "YOUR HEADER=age (h)", example=True),
        )
        raise table.error(f"No column holds times or ages: {listed(table.headers, 12)}", answers=answers)
    # Dates alone do not tell the rows apart, beside a count of hours.
    stamped = 2 * times > max(ages, elapsed)
    if settings.log_start and (stamped or ages):
        raise table.error("`log_start` applies only to a log that has nothing but elapsed time")
    if stamped and (settings.cast_time or ages < 2):
        return _from_stamps(table, settings)
    return _from_ages(table, settings, stamped) if ages else _from_elapsed(table, settings)


def counted_cast(table: Table) -> float:
    """The casting time by a log's ages and stamps together; NaN if it lacks either."""
    ages = table.numbers("age")
    casts = (table.numbers("time") - ages * SECONDS_PER_DAY)[ages > 0]
    return float(np.fmin.reduce(casts, initial=np.nan))


def _from_stamps(table: Table, settings: LogSettings) -> Clock:
    wall, column = table.numbers("time"), table.layout.columns_of("time")[0]
    offsets = table.numbers("time_offset")
    if _FIXED_ZONE.search(column.header) or column.unit.startswith("unix"):
        offsets = np.nan_to_num(offsets, nan=zone_offset(column.header))
    shifts = _summer_time(table) if np.isnan(offsets).all() else -offsets
    cast = float(np.nanmin(wall))
    if settings.cast_time:
        typed = typed_moment("cast", settings.cast, table.layout.date_order)
        cast = typed.wall[0]
        if typed.offsets is not None:
            cast += offsets[np.nanargmin(abs(wall - cast))] - typed.offsets[0]
        elif column.unit.startswith("unix") and not table.layout.time_zone:
            answer = Answer("The site is in this zone", "time_zone", "Europe/Rome", example=True)
            cause = "Unix time stamps count in UTC, so `cast` could be hours out without the site's time zone"
            raise table.error(
                cause, column="time", answers=[answer, Answer("It is in UTC", "time_zone", "UTC")]
            )
        if np.isnan(cast):
            raise InputError("`cast` has a time zone, and the log has none", "Give it by the logger's clock")
    ages = (wall + shifts - cast - shifts[np.nanargmin(abs(wall - cast))]) / SECONDS_PER_DAY
    return _dated(table, settings, Clock(ages, wall, cast, not settings.cast_time))


def _summer_time(table: Table) -> Floats:
    """What to add to each stamp. A later download goes on from the nearest row of the earlier ones."""
    wall, shifts = table.numbers("time"), np.full(len(table), np.nan)
    timed = np.flatnonzero(np.isfinite(wall))
    downloads = np.split(timed, np.flatnonzero(np.diff(table.parts[timed])) + 1)
    for rows in sorted(downloads, key=lambda download: wall[download].min()):
        nearest = np.where(np.isnan(shifts), np.inf, abs(wall - wall[rows].min())).argmin()
        shifts[rows] = clock_changes(wall[rows]) + np.nan_to_num(shifts[nearest])
    return shifts


def _dated(table: Table, settings: LogSettings, clock: Clock) -> Clock:
    """With the question about casting, unless the user has answered it."""
    assert clock.wall is not None
    first, last = (typed_time(as_datetime(end(clock.wall))) for end in (np.nanmin, np.nanmax))
    if settings.cast_time and np.nanmax(clock.ages) <= 0:
        raise InputError(f"`cast` is not before the log's last row, {last}", "Correct it", code=AFTER_THE_LOG)
    answers = (
        Answer("It was cast at this time, by the logger's clock", "cast", first, example=True),
        Answer("It was cast at the first row", "cast", FIRST_ROW),
    )
    text = f"When was the concrete cast? The log begins at {first}, which may be before the pour."
    question = table.notice("cast-unknown", "question", text, answers=answers)
    return clock if settings.cast else clock._replace(question=question)


def _from_elapsed(table: Table, settings: LogSettings) -> Clock:
    elapsed, column = table.numbers("elapsed"), table.layout.columns_of("elapsed")[0]
    if column.unit_guessed and not match_header(column.header, (ELAPSED,)):
        answers = [
            column_is(column.header, f"{meaning} ({words})", f"They are {words} since {start}")
            for meaning, start in (("age", "casting"), ("elapsed", "the log began"))
            for words in ("days", "hours", "minutes")
        ]
        raise table.error(
            "These times have no unit, and could count from casting or from the log's start",
            column="elapsed",
            answers=answers,
        )
    ages, cast = elapsed - np.nanmin(elapsed), _typed("cast", settings.cast_time, settings)
    if start := _typed("log_start", settings.log_start, settings):
        wall = start + elapsed * SECONDS_PER_DAY
        cast = cast or np.nanmin(wall)
        return _dated(
            table, settings, Clock((wall - cast) / SECONDS_PER_DAY, wall, cast, not settings.cast_time)
        )
    at_once = ("log_start", settings.cast) if cast else ("cast", FIRST_ROW)
    answers = [
        Answer("The log began at this time", "log_start", EXAMPLE, example=True),
        Answer("It began as the concrete was cast", *at_once),
        column_is(column.header, f"age ({column.unit})", "The column counts from casting"),
    ]
    text = "When did the log begin? Its time runs from the start of the log, which may be before the pour."
    question = table.notice("cast-unknown", "question", text, column="elapsed", answers=answers)
    wall_by_cast = cast + ages * SECONDS_PER_DAY if cast else None
    return Clock(ages, wall_by_cast, cast, True, None if settings.cast_at_first_row else question)


def _from_ages(table: Table, settings: LogSettings, stamped: bool) -> Clock:
    ages, column = table.numbers("age"), table.layout.columns_of("age")[0]
    if settings.cast_at_first_row and np.nanmin(ages):
        cause = "`cast` is the first row, but the log's own ages do not start at 0"
        raise table.error(cause, "Leave `cast` out, or correct the ages", column="age")
    if not stamped:
        cast = _typed("cast", settings.cast_time, settings)
        return Clock(ages, cast + ages * SECONDS_PER_DAY if cast else None, cast)
    wall, cast = table.numbers("time"), counted_cast(table)
    began = (wall - ages * SECONDS_PER_DAY)[np.argmin(np.where(ages > 0, ages, np.inf))]
    if not np.isclose(np.nanmax(wall) - began, np.nanmax(ages) * SECONDS_PER_DAY, rtol=_SAME_PACE):
        units = ("hours", "minutes") if column.unit_guessed else ()
        answers = [*in_units(column, units), ignoring(column.header)]
        cause = "The ages run faster or slower than the time stamps, so one of the two is wrong"
        raise table.error(cause, column="age", answers=answers)
    # A logger's age may wait at zero until the pour.
    return Clock(np.where(wall < cast - 60, (wall - cast) / SECONDS_PER_DAY, ages), wall, cast)


def _typed(setting: str, text: str, settings: LogSettings) -> float | None:
    return float(typed_moment(setting, text, settings.date_order).wall[0]) if text else None
