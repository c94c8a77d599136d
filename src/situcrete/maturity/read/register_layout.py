"""What each column of a site's register holds: by its header or, failing that, by its cells."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import pandas as pd

from situcrete.core.glossary import key, split_header
from situcrete.core.notices import Notice, Severity
from situcrete.core.units import find_unit, words
from situcrete.files.selection import IGNORE
from situcrete.files.source import ColumnReading, Source
from situcrete.files.stamps import TIME_OF_DAY
from situcrete.files.table import TidyTable, match_columns
from situcrete.maturity.read.headers import mentions, spells, stating
from situcrete.maturity.register_columns import REGISTER_COLUMNS, SENSORS, STAGES
from situcrete.maturity.settings import STRENGTH_CLASS, SiteSettings

_TABLE_FILE = re.compile(r"\.(csv|tsv|txt|dat|xlsx?|ods)\b", re.IGNORECASE)
_BY_CELLS: dict[str, tuple[str, Callable[[str], object]]] = {
    "specified_strength": ("specified strengths", STRENGTH_CLASS.fullmatch),
    "curve": ("curves", re.compile(r"\.json$", re.IGNORECASE).search),
    "log": ("logs", _TABLE_FILE.search),
}


@dataclass(frozen=True)
class RegisterLayout:
    source: Source
    fields: dict[str, tuple[str, str]]
    """By name, the header and unit of each column that a pour has one value of."""
    targets: dict[str, tuple[str, str]]
    """By header, the stage and the unit."""
    sensors: list[str]
    unread: list[str]
    questions: list[Notice]
    """Each stops the pours that have a cell in its column."""


def register_layout(source: Source, settings: SiteSettings) -> RegisterLayout:
    targets = {header: found for header in source.headers if (found := _target_column(source, header))}
    sensors = [each for each in source.headers if each[-1:].isdigit() and spells(each[:-1], SENSORS)]
    others = {header: cells for header, cells in source.cells.items() if header not in (*targets, *sensors)}
    matches = match_columns(replace(source, cells=others), REGISTER_COLUMNS)
    fields = {match.quantity.name: (header, match.unit_text) for header, match in matches.items()}
    if target := fields.pop("target", None):
        targets[target[0]] = "", target[1]
    if "sensors" in fields:
        sensors.append(fields.pop("sensors")[0])
    if "pour" not in fields and "element" in fields:
        fields["pour"] = fields.pop("element")
    unread = [header for header in others if header not in matches]
    for name, noun, header in list(_told_by_cells(source, unread, fields)):
        fields[name] = unread.pop(unread.index(header)), ""
        text = f'"{header}" is taken to hold the {noun}.'
        source = source.with_notices(source.notice("column-by-cells", "note", text, column=header))
    source = source.with_readings(
        [ColumnReading(header, name) for name, (header, _) in fields.items()]
        + [ColumnReading(header, "sensors") for header in sensors]
        + [ColumnReading(header, "target") for header in targets]
    )
    read = TidyTable(pd.DataFrame(columns=[each.meaning for each in source.readings]), source)
    for name in ("pour", "log", "target") if "curve" in fields else ("pour", "log"):
        read.require(name)
    doubts = list(_unread_columns(source, settings, unread))
    source = source.with_notices(*(each for each in doubts if each.severity != "question"))
    questions = [each for each in doubts if each.severity == "question"]
    return RegisterLayout(source, fields, targets, sensors, unread, questions)


def _told_by_cells(
    source: Source, unread: Sequence[str], fields: dict[str, tuple[str, str]]
) -> Iterator[tuple[str, str, str]]:
    """The name, a noun and the header of each missing column that only one of the `unread` can be."""

    def holding(fits: Callable[[str], object]) -> list[str]:
        texts = {tuple(source.text(header)): header for header in reversed(unread)}
        return [
            header for cells, header in texts.items() if any(cells) and all(map(fits, filter(None, cells)))
        ]

    for name, (noun, fits) in _BY_CELLS.items():
        if name not in fields and len(found := holding(fits)) == 1:
            yield name, noun, found[0]
    if "cast" not in fields and "cast_date" in fields:
        beside = source.headers[source.headers.index(fields["cast_date"][0]) + 1 :][:1]
        if beside and holding(TIME_OF_DAY.match) == beside:
            yield "cast", "casting times", beside[0]


def _target_column(source: Source, header: str) -> tuple[str, str] | None:
    """The name and unit of "target soffit (MPa)", "Target 2" or "stressing (%)"; None for another column."""
    name, unit = split_header(header.strip())
    stage = re.sub(r"(?i)(?<![a-z])(targets?|strength)(?![a-z])", " ", name).replace("_", " ")
    stage = " ".join(stage.split()).strip(" :-,()")
    if {"target", "targets"} & set(words(name)) or re.fullmatch(r"target\d+", key(name)):
        return "" if re.fullmatch(r"(?i)(target)?\d*", stage) else stage, unit
    is_stage = key(stage) in map(key, STAGES) or (
        mentions(stage, STAGES) and _holds_strengths(source, header)
    )
    return (stage, unit) if is_stage else None


def _holds_strengths(source: Source, header: str) -> bool:
    """By the unit in its header or its cells. A percentage is a share of the specified strength."""
    unit = split_header(header)[1] or source.unit_in_cells(header)
    return bool(find_unit(unit, "MPa") or find_unit(unit, "°C·h")) or "%" in unit + "".join(
        source.text(header)
    )


def _unread_columns(source: Source, settings: SiteSettings, headers: Sequence[str]) -> Iterator[Notice]:
    """Those of strengths or of files may hold a target, or breaks that would withhold a release."""
    for header in headers:
        name, cells = split_header(header)[0], " ".join(source.text(header)).strip()
        if _TABLE_FILE.search(cells):
            meanings = {"verification": "It names each pour's own breaks"}
            severity: Severity = "question"
            text = f'"{header}" names a file that is not read. Breaks in it could withhold a release.'
        elif cells and _holds_strengths(source, header):
            meanings = {
                f"target {name}": "It is a target",
                "specified strength": "It is the specified strength",
            }
            severity, text = "warning", f'Column "{header}" is not read, so no status below allows for it.'
        else:
            continue
        meanings[IGNORE] = "It has no bearing on a release"
        answers = stating(source, settings, header, meanings)
        yield source.notice("unread-column", severity, text, column=header, answers=answers)
