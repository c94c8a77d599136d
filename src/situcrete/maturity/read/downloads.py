"""A log that comes as several downloads, or that serves several pours."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd

from situcrete.core.errors import InputError
from situcrete.core.glossary import key
from situcrete.core.notices import Answer
from situcrete.core.wording import listed
from situcrete.files.grid import check_size
from situcrete.files.selection import column_meanings
from situcrete.files.sheet import TableInput, open_table
from situcrete.files.source import Source, labels_of
from situcrete.files.stamps import SECONDS_PER_DAY, as_datetime, as_moments
from situcrete.maturity.columns import LOG_COLUMNS, MIX, POUR
from situcrete.maturity.read import groups
from situcrete.maturity.read.casting import typed_moment
from situcrete.maturity.read.channels import read_numbers, role_of
from situcrete.maturity.read.clock import read_clock
from situcrete.maturity.read.headers import parse_header
from situcrete.maturity.read.memo import Memo
from situcrete.maturity.read.temperatures import Log, open_log, read_log
from situcrete.maturity.settings import EstimateSettings, LogSettings

_COLDER, _APART = OVERLAP_SUBJECTS = ("colder download", "separate loggers")
_MOST_HASHES = 250  # a workbook's cell holds no more
_ROUNDING = 0.051  # one download may give a decimal more than another


class _Clash(NamedTuple):
    """The last time at which downloads disagree about one sensor, which a log may call by any of `names`."""

    names: set[str]
    pour: str
    wall: float
    text: str


@dataclass(frozen=True)
class Downloads:
    """One table, opened once, from which each pour's log is read."""

    source: Source
    clashes: Sequence[_Clash] = ()
    hashes: str = ""
    """Each file's name and hash, if there are several."""
    memo: Memo = field(default_factory=dict)

    @classmethod
    def of(cls, tables: Sequence[TableInput], settings: LogSettings) -> Self:
        if len(tables) == 1:
            memo: Memo = {}
            return cls(open_log(tables[0], settings, memo)[0], memo=memo)
        plain = replace(settings, column=(), row=(), empty=())
        files = [open_log(each, plain, {})[0] for each in tables]
        hashes = listed((f"{each.name} (SHA-256 {each.sha256})" for each in files), _MOST_HASHES)
        if settings.confirms(_APART):
            files = [_named_apart(each, plain) for each in files]
        return cls(*_joined(files, settings), hashes)

    def read(self, settings: EstimateSettings, mix: str) -> Log:
        log = replace(
            ended(read_log(self.source, settings, mix, self.memo), settings), joined_from=self.hashes
        )
        cast = None if log.cast is None else np.datetime64(log.cast)
        for clash in self.clashes:
            early = cast is not None and np.isfinite(clash.wall) and as_moments(np.array(clash.wall)) < cast
            other_pour = settings.pour and clash.pour and key(clash.pour) != key(settings.pour)
            # Columns of one name are numbered in the log.
            own = {*log.sensors, *(name.rpartition(" ")[0] for name in log.sensors)}
            if early or other_pour or not clash.names & own:
                continue
            if not settings.confirms(_COLDER):
                answers = (
                    Answer("They are one logger's, and the colder reading holds", "confirm", _COLDER),
                    Answer("Each file is a logger of its own", "confirm", _APART),
                )
                raise self.source.error(clash.text, "Check that they belong together", answers=answers)
            text = f"{clash.text}. They are read as one log, by the colder reading, as asked."
            return replace(log, source=log.source.with_notices(log.source.notice("overlap", "warning", text)))
        return log


def ended(log: Log, settings: EstimateSettings) -> Log:
    """Without the rows from after the logger left the pour."""
    if not settings.log_end:
        return log
    if log.times is None:
        raise log.source.error("`log_end` applies only to a log with dates and times", "Leave it out")
    end = typed_moment("log_end", settings.log_end, settings.date_order).wall
    later = log.times > as_moments(end)[0]
    if not later.any():
        return log
    if (count := int(later.argmax())) < 2:
        raise log.source.error("`log_end` leaves the pour no readings", "Correct it")
    text = f"Rows after {as_datetime(end[0]):%Y-%m-%d %H:%M}, when the logger left this pour, are not used."
    return replace(
        log,
        ages=log.ages[:count],
        times=log.times[:count],
        readings=log.readings[:, :count],
        air=None if log.air is None else log.air[:count],
        source=log.source.with_notices(log.source.notice("after-log-end", "note", text)),
    )


def _holds_readings(source: Source, header: str) -> bool:
    name, unit, other_unit = parse_header(header)
    return not other_unit and role_of(name) == "sensor" and bool(unit or source.number_share(header) >= 0.5)


def _named_apart(file: Source, settings: LogSettings) -> Source:
    """With the file's name before each sensor's."""
    clock = {each.header for each in read_clock(file, settings).readings}
    own = [each for each in file.headers if each not in clock and _holds_readings(file, each)]
    cells = {
        f"{Path(file.name).stem} {each}" if each in own else each: file.cells[each] for each in file.cells
    }
    return replace(file, cells=cells)


def _stacked(files: Sequence[Source]) -> Source:
    """Every file's rows, one under another."""
    spelt: dict[str, str] = {}
    columns = [
        {spelt.setdefault(header.casefold(), header): cells for header, cells in file.cells.items()}
        for file in files
    ]
    name = f"{files[0].name} joined with {len(files) - 1} more"
    count = sum(len(file.rows) for file in files)
    check_size(count, len(spelt), name)
    parts = [(own, np.full(len(file.rows), "")) for own, file in zip(columns, files, strict=True)]
    cells = {
        header: np.concatenate([own.get(header, blank) for own, blank in parts], dtype=object)
        for header in spelt.values()
    }
    notices = tuple(
        each if each.severity == "note" else replace(each, text=f"{file.name}: {each.text}")
        for file in files
        for each in file.notices
    )
    path, separator, sheet = files[0].path, files[0].separator, files[0].sheet
    return Source(name, cells, np.arange(count) + 2, notices, path, "", separator, sheet, checked=True)


def _joined(files: Sequence[Source], settings: LogSettings) -> tuple[Source, list[_Clash]]:
    """A row for each time and named sensor, in order. Where two files differ, it has the colder reading."""
    stacked = _stacked(files)
    owners = np.repeat(np.arange(len(files)), [len(file.rows) for file in files])
    meanings = column_meanings(stacked, settings.stated("column"))
    try:
        named = open_table(stacked, replace(settings, row=(), sheet=()), LOG_COLUMNS)
        clock = read_clock(named, settings)
        taken = {each.header for each in clock.readings}
        pours, mixes = (groups.named_column(named, each) for each in (POUR, MIX))
        # Rows of one time in two files are repeats, and tell no sensors apart.
        sensors = groups.sensor_columns(named, clock.ages + 1e4 * owners, {*taken, pours, mixes})
        values = {
            header: read_numbers(named, name)
            for header in stacked.headers
            if (name := meanings.get(header, header)) in named.cells
            and name not in (*taken, pours, mixes, *sensors)
            and _holds_readings(named, name)
        }
    except InputError as error:
        if error.row is None:
            raise
        file, row = files[owners[error.row - 2]], np.concatenate([each.rows for each in files])[error.row - 2]
        answers = error.notices[0].answers
        raise file.error(error.cause, error.mend, row=row, column=error.column, answers=answers) from None

    blank = np.full(len(owners), "", object)
    labels = zip(blank, *(labels_of(named, each) for each in sensors), strict=True)
    keys = pd.DataFrame({"time": clock.ages * SECONDS_PER_DAY if clock.wall is None else clock.wall})
    keys["pour"] = labels_of(named, pours) if pours else blank
    keys["sensor"] = [" ".join(each).strip() for each in labels]
    # The hour that summer time repeats stands twice in a file, and keeps its place.
    keys["repeat"] = keys.assign(file=owners).groupby([*keys, "file"], dropna=False).cumcount()
    order = np.argsort(keys["time"].groupby(owners).transform("min").to_numpy(), kind="stable")
    place = np.empty(len(owners), np.intp)
    place[order] = keys.iloc[order].groupby(list(keys), sort=False, dropna=False).ngroup()
    series: dict[Any, Any] = keys.groupby(["pour", "sensor"]).indices

    cells, clashes = {}, []
    for header, column in stacked.cells.items():
        own = values.get(header, np.where(column == "", np.nan, 0.0))
        ranked = np.lexsort((column == "", own, place))
        chosen = ranked[np.flatnonzero(np.diff(place[ranked], prepend=-1))]
        cells[header] = column[chosen]
        name = parse_header(meanings.get(header, header)).name
        for (pour, sensor), rows in series.items() if header in values else ():
            rows = rows[np.isfinite(own[rows])]
            if found := _clash(rows, chosen[place[rows]], own, keys["time"].to_numpy(), owners):
                row, other, how = found
                wall = np.nan if clock.wall is None else clock.wall[row]
                dated = np.isfinite(wall)
                when = f"{as_datetime(wall):%Y-%m-%d %H:%M}" if dated else f"{clock.ages[row]:.2f} days"
                pair = " and ".join(files[each].name for each in sorted(owners[[row, other]]))
                text = f"{pair} {how} for {sensor or name}, as at {when}"
                clashes.append(_Clash({name, sensor, f"{sensor} {name}"} - {""}, pour, wall, text))
    return replace(stacked, cells=cells, rows=np.arange(place.max() + 1) + 2), clashes


def _clash(
    rows: np.ndarray, kept: np.ndarray, values: np.ndarray, times: np.ndarray, owners: np.ndarray
) -> tuple[int, int, str] | None:
    """Two rows that show one sensor's readings to be of two loggers, and how they show it."""
    if len(warmer := np.flatnonzero(values[rows] > values[kept] + _ROUNDING)):
        last = warmer[times[rows[warmer]].argmax()]
        return rows[last], kept[last], "give different readings"
    alone = rows[~pd.Series(kept).duplicated(keep=False).to_numpy()]
    alone = alone[np.argsort(times[alone], kind="stable")]
    turns = np.flatnonzero(np.diff(owners[alone]))
    if len(turns) > 2 * len(set(owners[alone].tolist())):
        return alone[turns[-1]], alone[turns[-1] + 1], "take turns with their readings"
    return None
