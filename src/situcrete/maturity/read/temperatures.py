"""A temperature log, in one file or in several downloads, as ages and readings in °C."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import product

import numpy as np

from situcrete.core.arrays import Bools, Floats, Ints
from situcrete.core.errors import InputError
from situcrete.core.glossary import mentions
from situcrete.core.notices import Answer, Notice
from situcrete.core.settings import confirmation
from situcrete.core.units import convert
from situcrete.core.wording import listed
from situcrete.maturity.columns import AIR, CAST_WORDS, LOGS, PROBE
from situcrete.maturity.read.casting import typed_moment, typed_time
from situcrete.maturity.read.clock import Clock, counted_cast, read_clock
from situcrete.maturity.read.doubts import could_be_hours, probe_doubts
from situcrete.maturity.read.mixes import mix_contradiction, named_mixes, names_of, only_one
from situcrete.maturity.read.sensors import (
    Sensor,
    choose,
    find_sensors,
    name_of,
    no_probes,
    possible_dead_probes,
    temperature_columns,
    with_row_groups,
)
from situcrete.maturity.settings import LogSettings
from situcrete.tables.body import SHEETS
from situcrete.tables.fit import fitting_units
from situcrete.tables.guards import quoted_remarks
from situcrete.tables.reading import read_table
from situcrete.tables.stamps import Moments, StampError, as_datetime, as_moments, read_stamps
from situcrete.tables.table import Table, TableInput

COLDER, APART = OVERLAP_SUBJECTS = ("colder download", "separate loggers")
LEFT_OUT = "sensor-left-out"
MOST_READINGS = 20_000_000
_INSTANT_DAYS = 1e-6
_ROUNDING = 0.051  # one download may give a decimal more than another
_LABELLED_DATE = re.compile(
    r"([^\W\d][^-\d:：]*)[:： ]+(\d+[-/.年 ]\w+[-/.月 ]\d+日?)(?:\D{1,4}(\d\d?:[\d:]+(?: ?[AP]M)?))?"
)


@dataclass(frozen=True, eq=False)
class Log:
    """The rows from casting on, in order of age.

    Attributes
    ----------
    cast_assumed
        Whether age 0 is the log's first row, as the user stated or for want of a casting time.
    cast_question
        What to ask before a verdict, if neither the user nor a column of ages gives the casting time.
    own_cast
        The casting time that the file itself gives, in its title or by its ages.
    mixes
        Those that the rows name, or else the title.
    left_out
        The sensors in the concrete that were not chosen.
    readings
        A row for each sensor, NaN where empty.
    air
        The coldest of the air's columns.
    """

    ages: Floats
    times: Moments | None
    cast: datetime | None
    cast_assumed: bool
    cast_question: Notice | None
    own_cast: datetime | None
    mixes: tuple[str, ...]
    sensors: tuple[str, ...]
    left_out: tuple[str, ...]
    readings: Floats
    air: Floats | None
    source: Table

    def time_at(self, age: float) -> datetime | None:
        """By the logger's clock, rounded up to the minute. None if the log has no dates."""
        if self.cast is None or not np.isfinite(age):
            return None
        start, start_age = self.cast, 0.0
        if self.times is not None and age >= self.ages[0]:
            row = int(np.searchsorted(self.ages, age, side="right")) - 1
            start, start_age = self.times[row].item(), float(self.ages[row])
        moment = start + timedelta(days=age - start_age, seconds=59)
        return moment.replace(second=0, microsecond=0)

    def when(self, age: float) -> str:
        """By the clock where the log has one, and otherwise the age."""
        return typed_time(self.time_at(age)) or f"{age:.2f} days"

    def sensors_named(self, name: str, file: str) -> list[int]:
        """The positions of the sensors that `file` calls so; of all, if it gives no name."""
        return choose(self.sensors, [name] if name else [], file)


def read_log(given: TableInput | Table | Sequence[TableInput], settings: LogSettings, mix: str = "") -> Log:
    """One pour's log. Of a table that names several mixes, only the rows of `mix` are read."""
    return pour_log(open_log(given, settings), settings, mix)


def open_log(given: TableInput | Table | Sequence[TableInput], settings: LogSettings) -> Table:
    """The table, which may serve several pours. A column with no unit takes `log_unit`, or the others'."""
    near = None
    with suppress(InputError):  # a casting time that reads only one way settles the order of the log's dates
        near = typed_moment("cast", settings.cast_time, None).wall[0]
    several = given.grid.files if isinstance(given, Table) else isinstance(given, list | tuple) and given[1:]
    if several and settings.confirms(APART):
        settings = replace(settings, column=(*settings.column, f"{SHEETS}=sensor"))
    table = read_table(given, LOGS[settings.log_unit or "C"], settings, near)
    columns = temperature_columns(table)
    bare = [column for column in columns if column.unit_guessed]
    stated = {column.unit for column in columns if not column.unit_guessed and column.basis != "stated"}
    if settings.log_unit and f"°{settings.log_unit}" not in (
        table.texts("unit") if "unit" in table else [column.unit for column in bare or columns]
    ):
        raise table.error(
            "`log_unit` is not the unit that the log states", "Leave it out, or correct the log"
        )
    if bare and stated == {"°F"} and not settings.log_unit:
        table = read_table(table, LOGS["F"], settings, near)
    if "unit" in table:
        for column in table.layout.columns_of(PROBE.name):
            written = table.cells[column.header].numbers(column.decimal)
            in_celsius = np.where(table.texts("unit") == "°F", convert(written, "°F", "°C"), written)
            values = np.where(table.texts("unit") == "other", np.nan, in_celsius)
            table = table.assign(**{f"{column.meaning}_{column.repeat}": values})
    return table


def pour_log(table: Table, settings: LogSettings, mix: str) -> Log:
    """One pour's rows and sensors, out of a table that `open_log` gave."""
    if settings.pour:
        table = only_one(table, "pour", settings.pour)
        table.require("pour")
    if len(names_of(table, "mix")) != 1:
        table = only_one(table, "mix", mix)
    clock = read_clock(table, settings)
    table = with_row_groups(table, clock.ages)
    sensors = find_sensors(table)
    probes, left_out, notices = _chosen(table, [sensor for sensor in sensors if not sensor.is_air], settings)
    used = _used_rows(table, clock, settings)
    if "pour" in table:
        only_one(table.with_rows(used), "pour", "")
    sensors = [*probes, *(sensor for sensor in sensors if sensor.is_air)]
    row_ages = clock.ages.round(9) + _INSTANT_DAYS * (clock.wall is None and _starts_bath(table, clock.ages))
    ages, first = np.unique(row_ages[used], return_index=True)
    if len(sensors) * len(ages) > MOST_READINGS:
        raise table.error(f"The log has more than the limit of {MOST_READINGS:,} readings", "Split it")
    places = np.where(used, np.searchsorted(ages, row_ages), -1)
    readings = np.full((len(sensors), len(ages)), np.nan)
    for sensor, own in zip(sensors, readings, strict=True):
        notices += _gather(table, sensor, places, own, settings)
    concrete, air = np.split(readings, [len(probes)])
    if np.isnan(concrete).all():
        raise table.error("No sensor has a reading", "Check the columns and `sensors`")

    notices += [
        *quoted_remarks(table, used),
        *possible_dead_probes(table, settings.sensors),
        *probe_doubts(table, probes, ages, concrete, settings),
        *could_be_hours(table, ages, concrete),
        *mix_contradiction(table, settings, mix),
    ]
    if not used.all():
        text = f"{(~used).sum()} rows are not used: they are from outside this pour's time, or mark an event."
        notices.append(table.notice("rows-not-used", "note", text))
    own_cast = np.fmax.reduce(
        [counted_cast(table), *(() if clock.wall is None else _titled_casts(table, clock.wall))]
    )
    return Log(
        ages=ages,
        times=None if clock.wall is None else as_moments(clock.wall[used][first]),
        cast=None if clock.cast is None else as_datetime(clock.cast),
        cast_assumed=clock.assumed,
        cast_question=clock.question,
        own_cast=as_datetime(own_cast) if np.isfinite(own_cast) else None,
        mixes=tuple(named_mixes(table, mix)),
        sensors=tuple(probe.name for probe in probes),
        left_out=tuple(left_out),
        readings=concrete,
        air=np.fmin.reduce(air) if len(air) else None,
        # The readings are held once.
        source=replace(table.with_notices(*notices), frame=table.frame[[]]),
    )


def _chosen(
    table: Table, probes: list[Sensor], settings: LogSettings
) -> tuple[list[Sensor], list[str], list[Notice]]:
    """The probes to use, the names of those that the user left out, and the notices about both."""
    names = [probe.name for probe in probes]
    spare = {probe.name for probe in no_probes(table, probes)} - set(settings.sensors)
    chosen = {names[at] for at in choose(names, settings.sensors, table.name)} - spare
    left_out = [name for name in names if name not in chosen | spare]
    ignored = [
        name_of(column)
        for column in table.layout.columns
        if column.basis == "stated"
        and column.meaning in ("ignore", AIR.name)
        and fitting_units(column.header, table.cells[column.header], PROBE)
    ]
    notices = [
        table.notice(code, "warning", f"{wording}: {listed(own)}.")
        for code, wording, own in (
            (LEFT_OUT, "Sensors left out, as asked", left_out + ignored),
            (
                "no-sensor",
                "Not counted as probes, since they look like unused channels, settings or differences",
                sorted(spare),
            ),
        )
        if own
    ]
    return [probe for probe in probes if probe.name in chosen], left_out, notices


def _used_rows(table: Table, clock: Clock, settings: LogSettings) -> Bools:
    """From casting to `log_end`, less those that only mark an event such as a button press."""
    used = clock.ages > -1e-9
    if np.isnan(clock.ages).any() or table.unread:
        empty = table.frame[table.series(PROBE.name)].isna().all(axis="columns").to_numpy()
        table.refuse(
            np.isnan(clock.ages) & ~empty, "The row has readings but no time", "Give its time, or delete it"
        )
        for cells in table.unread.values():
            used &= ~empty | (cells.texts != "Logged")
    if log_end := getattr(settings, "log_end", ""):
        if clock.wall is None:
            raise table.error("`log_end` applies only to a log with dates and times", "Leave it out")
        used &= clock.wall <= typed_moment("log_end", log_end, table.layout.date_order).wall[0]
    if not (clock.ages[used] > 0).any():
        raise table.error(
            "The log has no row after casting", "Give at least two times, or correct `cast` or `log_end`"
        )
    return used


def _starts_bath(table: Table, ages: Floats) -> Bools:
    """A typed schedule gives one age twice, to end one temperature and start the next."""
    values = table.frame[table.series(PROBE.name)].to_numpy()
    held = np.r_[False, (values[1:] == values[:-1]).all(axis=1), False]
    changes = (np.diff(ages) == 0) & held[:-2] & ~held[1:-1] & held[2:]
    return np.append(changes, False) if ages[0] > ages[-1] else np.append(False, changes)


def _gather(
    table: Table, sensor: Sensor, places: Ints, readings: Floats, settings: LogSettings
) -> list[Notice]:
    """Fill `readings` with a sensor's own, at each row's place. Of two for one time, the colder is kept."""
    values = table.numbers(f"{sensor.column.meaning}_{sensor.column.repeat}")
    rows = sensor.rows[(places[sensor.rows] >= 0) & np.isfinite(values[sensor.rows])]
    np.fmin.at(readings, places[rows], values[rows])
    warmer = rows[values[rows] > readings[places[rows]] + _ROUNDING]
    if table.grid.files and not sensor.is_air:
        return _overlap(
            table, sensor, warmer, rows[np.argsort(places[rows], kind="stable")], places, settings
        )
    if len(warmer) > max(len(rows) / 5, 12) and not table.grid.own:
        mend = "If the clock shows 12 hours, add AM and PM. If rows are of several sensors, name their column"
        answer = Answer("This column names the sensors", "column", "YOUR HEADER=sensor", example=True)
        raise table.error(
            "Many rows share a time and differ in temperature", mend, at=warmer[0], answers=[answer]
        )
    text = f"A time is repeated in {table.rows_named(warmer)}; the colder reading is used."
    return [table.notice("repeated-time", "note", text)] if len(warmer) else []


def _overlap(
    table: Table, sensor: Sensor, warmer: Ints, rows: Ints, places: Ints, settings: LogSettings
) -> list[Notice]:
    """Downloads that disagree about one sensor, or take turns with its `rows`, may be of two loggers."""
    files = table.parts[rows[np.bincount(places[rows])[places[rows]] == 1]]
    if len(warmer):
        last = table.rows_named(warmer[[places[warmer].argmax()]])
        found = f"give different readings for {sensor.name}, last in {last}"
    elif np.count_nonzero(np.diff(files)) > 2 * len(set(files)):
        found = f"take turns with their readings for {sensor.name}"
    else:
        return []
    if settings.confirms(COLDER, found):
        return [
            table.notice(
                "overlap", "warning", f"The downloads {found}. The colder reading is used, as asked."
            )
        ]
    answers = (
        confirmation("They are one logger's, and the colder reading holds", COLDER, found),
        Answer("Each file is a logger of its own", "confirm", APART),
    )
    return [
        table.notice(
            "overlap", "question", f"The downloads {found}. Do they belong together?", answers=answers
        )
    ]


def _titled_casts(table: Table, wall: Floats) -> Iterator[float]:
    """As in "Poured: 14/05/2026 14:40", in whichever order of day and month puts it within the log."""
    labelled = (found for note in table.notes for found in _LABELLED_DATE.findall(note.text))
    for (label, day, time), order in product(labelled, ("dmy", "mdy")):
        with suppress(StampError):
            cast = read_stamps([f"{day} {time}".strip()], order).wall[0]
            if mentions(label, CAST_WORDS) and cast < np.nanmax(wall):
                yield cast
