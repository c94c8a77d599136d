"""Which of a log's columns and rows are sensors in the concrete."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from functools import lru_cache
from itertools import combinations, product
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats, Ints, Texts
from situcrete.core.errors import InputError
from situcrete.core.glossary import key, match_header, mentions, split_header
from situcrete.core.notices import Notice
from situcrete.core.wording import listed
from situcrete.maturity.columns import AIR, FAULT_WORDS, PROBE
from situcrete.maturity.read.answers import column_is
from situcrete.tables.body import IMPLIED
from situcrete.tables.cells import NUMBER
from situcrete.tables.guards import groupings
from situcrete.tables.layout import Column
from situcrete.tables.schema import ignoring
from situcrete.tables.table import Table

# A logger's own name for a socket, as in "Ch3 Ambient", says nothing of where the probe is.
_SOCKET = re.compile(r"(?<![a-z])(?:ch|channel|tc|t|probe|sensor)[ -]?\d+", re.IGNORECASE)
_SOCKETS = 4  # a logger has a multiple of this
CLEARLY_COLDER = 5.0  # K, by judgement
_ROUNDING = 0.151  # of three figures, each to a tenth of a degree
_MOST_PAIRED = 40  # columns
_LONGEST_SHIFT = 1.1  # days; a label that lasts no longer names a day or a shift


class Sensor(NamedTuple):
    """One probe, or the air: its column, and the positions of its rows."""

    name: str
    column: Column
    rows: Ints
    is_air: bool


@lru_cache(maxsize=4096)
def _names_air(name: str) -> bool:
    match = match_header(_SOCKET.sub("", name), (AIR,))
    return match is not None and not match.unit_text


def name_of(column: Column) -> str:
    """A sensor's name: as the user gave it, or else its header without the unit."""
    return (
        column.renamed or (column.header if column.unit_guessed else split_header(column.header)[0]).strip()
    )


def temperature_columns(table: Table) -> list[Column]:
    """Those of the probes and of the air."""
    return [column for column in table.layout.columns if column.meaning in (PROBE.name, AIR.name)]


def find_sensors(table: Table) -> list[Sensor]:
    """Each column of temperatures, apart for each name that the rows give their sensor."""
    probes = table.layout.columns_of(PROBE.name)
    if not probes:
        table.require(PROBE.name)
    labels = [label + " " for label in _sensor_labels(table)]
    owners: Any = (
        table.frame.groupby(np.add.reduce(labels)).indices if labels else {"": np.arange(len(table))}
    )
    sensors, in_other_unit = [], table.texts("unit") == "other"
    for column, (owner, rows) in product(temperature_columns(table), owners.items()):
        name = name_of(column)
        is_air = column.meaning == AIR.name or _names_air(name) or _names_air(owner)
        if labels and [column] == list(probes):
            name = owner.strip() or "unnamed"
        elif len(owners) > 1:
            name = f"{owner}{name}" if table.cells[column.header].filled[rows].any() else ""
        if name and not (table.schema.sets_aside(owner) or in_other_unit[rows].all()):
            sensors.append(Sensor(name, column, rows, is_air))
    repeats = Counter(sensor.name for sensor in sensors)
    return [
        sensor._replace(name=f"{sensor.name} {number}") if repeats[sensor.name] > 1 else sensor
        for number, sensor in enumerate(sensors, start=1)
    ]


def _sensor_labels(table: Table) -> list[Texts]:
    return [table.texts(name) for name in map(str, table.frame) if name.startswith("sensor")]


def no_probes(table: Table, probes: Sequence[Sensor]) -> Iterator[Sensor]:
    """A logger's unused channels, settings such as a depth, and differences of two other columns."""
    cells = [table.cells[probe.column.header] for probe in probes]
    numbers = [re.sub(r"\D", "", probe.name).lstrip("0") for probe in probes]
    if len(probes) % _SOCKETS == 0 and numbers == [str(at + 1) for at in range(len(probes))]:
        last_used = max((at for at, own in enumerate(cells) if own.filled.any()), default=len(probes))
        yield from probes[last_used + 1 :]
    some_have_units = not all(probe.column.unit_guessed for probe in probes)
    written = [own.numbers() for own in cells] if len(probes) <= _MOST_PAIRED else []
    for at, probe in enumerate(probes):
        if probe.column.basis == "stated":
            continue
        is_bare = some_have_units and probe.column.unit_guessed and not mentions(probe.name, PROBE.stems)
        if (is_bare and len(cells[at].distinct) == 1) or (written and _is_difference(written[at], written)):
            yield probe


def _is_difference(values: Floats, columns: Sequence[Floats]) -> bool:
    """Of two columns that start well above it."""
    warmer = [column for column in columns if column[0] > abs(values[0]) + CLEARLY_COLDER]
    misses = (abs(abs(one - other) - abs(values)) for one, other in combinations(warmer, 2))
    return bool(values.any()) and any(np.mean(miss < _ROUNDING) >= 0.95 for miss in misses)


def possible_dead_probes(table: Table, wanted: Sequence[str]) -> Iterator[Notice]:
    """An unread column of fault codes, of dashes, or blank among the probes, is tried as one that failed."""
    headers = list(table.headers)
    among_probes = headers[1 : headers.index(table.layout.columns_of(PROBE.name)[-1].header)]
    for header in headers:
        is_wanted = not wanted or any(called([header], want) for want in wanted)
        if table.column(header).meaning or table.schema.sets_aside(header) or not is_wanted:
            continue
        cells = table.cells[header]
        commonest = str(cells.raw[np.bincount(cells.codes)[cells.codes].argmax()]).strip()
        silent = not cells.filled.any() and (
            commonest or header in among_probes or mentions(header, PROBE.stems)
        )
        if silent or mentions(commonest, FAULT_WORDS) or commonest.startswith("#"):
            answers = (
                column_is(header, "temperature", "It is a probe that failed", cautious=True),
                ignoring(header),
            )
            text = f'"{header}" holds no good readings, and is not counted as a probe.'
            yield table.notice("no-sensor", "warning", text, column=header, answers=answers)


def with_row_groups(table: Table, ages: Floats) -> Table:
    """An unread column that tells apart the rows of one time names their sensors. Others are tried so."""
    for header, groups in groupings(table):
        if header in IMPLIED:
            continue
        keys = pd.DataFrame(dict(enumerate([ages, table.parts, *_sensor_labels(table)])))
        codes, names = pd.factorize(groups)
        changes = np.count_nonzero(np.diff(codes[np.argsort(ages, kind="stable")]))
        one_by_one = changes < len(names) < (np.nanmax(ages) - np.nanmin(ages)) / _LONGEST_SHIFT
        in_turn = 2 * changes >= len(ages)
        is_label = table.cells[header].share(NUMBER) < 1 and not table.schema.sets_aside(header)
        if keys.duplicated().sum() - keys.assign(label=codes).duplicated().sum() > len(ages) / 4:
            table = table.assign(**{f"sensor {header}": groups}).with_meaning(header, "sensor")
        elif is_label and (one_by_one or in_turn):
            answers = (
                column_is(header, "sensor", "Each has a probe of its own", cautious=True),
                column_is(header, "pour", "Each is a pour of its own"),
                ignoring(header, "The rows are one log"),
            )
            text = f'"{header}" sorts the rows into {listed(names, 4)}. They are read as one log.'
            table = table.with_notices(
                table.notice("possible-groups", "note", text, column=header, answers=answers)
            )
    return table


def choose(names: Sequence[str], wanted: Sequence[str], file: str) -> list[int]:
    """The positions of the `wanted` sensors, or of all if none is."""
    chosen: set[int] = set()
    for want in wanted:
        if not (found := called(names, want)):
            mend = f"Air and humidity are never sensors. Choose from: {listed(names, 30)}"
            raise InputError(f'There is no sensor "{want}"', mend, file=file)
        chosen.update(found)
    return sorted(chosen) if wanted else list(range(len(names)))


def called(names: Sequence[str], want: str) -> list[int]:
    """The one spelt exactly so, or else those that fit it as a pattern, or but for a unit or punctuation."""
    if want in names:
        return [names.index(want)]
    spelt = "*" not in want and key(split_header(want)[0])
    return [
        at
        for at, name in enumerate(names)
        if fnmatchcase(name.casefold(), want.casefold()) or (spelt and spelt == key(name))
    ]
