"""A site's register: for each pour, the options of its estimate and its targets."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress

from situcrete.core.cells import ERROR_VALUE
from situcrete.core.errors import InputError
from situcrete.core.glossary import key, mentions, split_header
from situcrete.core.notices import Notice
from situcrete.core.settings import options_of
from situcrete.core.units import find_unit
from situcrete.core.wording import folded, listed
from situcrete.maturity.read.answers import column_is
from situcrete.maturity.read.casting import typed_datetime, typed_moment
from situcrete.maturity.register_columns import REGISTER, STAGES, TABLE_FILE
from situcrete.maturity.registered import Registered
from situcrete.maturity.settings import EstimateSettings, SiteSettings
from situcrete.tables.cells import DATE
from situcrete.tables.fit import stated_unit
from situcrete.tables.reading import read_table
from situcrete.tables.schema import REMARKS
from situcrete.tables.table import Table, TableInput

MOST_POURS = 2000
_NUMBER = re.compile(r"-?[\d.,' ]+(?:[eE][+-]?\d+)?")
_BETWEEN_TARGETS = re.compile(r"[;|\n]|,\s+|(?<=[^\d\s]),")
_NAMED_TARGET = re.compile(r"(?:(?P<name>.*[^\s:=])\s*[:=]\s*|(?P<word>[^\d.,+-]+)\s+)?(?P<amount>.*)")
_TARGET_WORDS = re.compile(r"(?<![a-z])(targets?|strength)(?![a-z])|_", re.IGNORECASE)
# These would cover whatever a logger does later, so the register keeps them only as a question worded them.
_BLANKET = re.compile(r"^\s*(flat [^:\n]*|colder download)$", re.IGNORECASE | re.MULTILINE)
_MOMENTS = ("cast", "log_start", "log_end")


def read_register(given: TableInput | Table, settings: SiteSettings) -> tuple[Table, list[Registered]]:
    """A row with no name continues the pour above, if it holds only targets and sensors."""
    table = read_table(given, REGISTER, settings)
    if len(table) > MOST_POURS:
        raise table.error(f"The register has more than the limit of {MOST_POURS:,} rows", "Split it")
    if (air := table.header("air")) and _holds_strengths(table, air):  # in %, it is the air content
        table = table.with_meaning(air, "ignore")
    stages = dict(_target_columns(table))
    for header in stages:
        table = table.with_meaning(header, "target")
    table.require("pour", "element")
    table.require("log")
    if "curve" in table and not stages:
        table.require("target")
    doubts = list(_unread_columns(table))
    pours: dict[str, Registered] = {}
    pour = None
    for at, row in enumerate(table.rows.tolist()):
        typed = {header: cells.texts[at] for header, cells in table.cells.items() if cells.filled[at]}
        cells = _options(table, at, typed)
        name = cells.pop("pour" if "pour" in table else "element", "")
        if name or cells or pour is None:
            pour = pours.setdefault(folded(name or f"row {row}"), Registered(name or f"row {row}", row))
        if not name and not pour.rows:
            pour.problem = table.error("The pour has no name", "Give it", at=at)
        if differing := [name for name, text in cells.items() if pour.cells.get(name, text) != text]:
            cause = f"Row {pour.row} has the same pour with another {differing[0].replace('_', ' ')}"
            pour.problem = table.error(cause, "Give each pour its own name", at=at)
        pour.rows.append(at)
        pour.cells |= cells
        pour.questions += [
            doubt for doubt in doubts if doubt.severity == "question" and doubt.where.column in typed
        ]
        for header, text in typed.items():
            meaning = table.column(header).meaning
            if meaning not in ("", "ignore", REMARKS) and ERROR_VALUE.fullmatch(text):
                pour.problem = table.error(
                    f'"{header}" holds the error {text}', "Correct the cell", at=at, column=header
                )
            elif meaning == "target":
                pour.targets += _targets(text, *stages[header])
            elif meaning == "sensors":
                pour.add_sensors([text])
    for statement in settings.for_pour:
        _apply(statement, pours)
    _settle_dates(list(pours.values()), settings.date_order)
    warnings = (doubt for doubt in doubts if doubt.severity != "question")
    return table.with_notices(*warnings), list(pours.values())


def _target_columns(table: Table) -> Iterator[tuple[str, tuple[str, str]]]:
    """The header, stage and unit of each column such as "target soffit (MPa)" or "stressing (%)"."""
    for column in table.layout.columns:
        name, unit = split_header(column.renamed or column.header)
        stage = " ".join(_TARGET_WORDS.sub(" ", name).split()).strip(" :-,()")
        is_strength = _holds_strengths(table, column.header)
        is_stage = key(stage) in map(key, STAGES) or (mentions(stage, STAGES) and is_strength)
        # As "Target date" and "Target slump (mm)" do.
        holds_another_thing = table.cells[column.header].share(DATE) > 0.5 or find_unit(unit, "mm")
        if column.meaning == "target":
            yield column.header, ("", unit)
        elif not column.meaning and (is_stage or mentions(name, ("target",))) and not holds_another_thing:
            yield column.header, (stage, unit)


def _holds_strengths(table: Table, header: str) -> bool:
    """By the unit in its header or its cells. A percentage is a share of the specified strength."""
    unit = stated_unit(header, table.cells[header])
    is_share = "%" in unit + "".join(table.cells[header].distinct)
    return is_share or bool(find_unit(unit, "MPa") or find_unit(unit, "°C·h"))


def _unread_columns(table: Table) -> Iterator[Notice]:
    """Those of strengths or of files may hold a target, or breaks that would withhold a release."""
    for header in filter(table.cells.__contains__, table.unread):
        names_files = any(map(TABLE_FILE.search, table.cells[header].distinct))
        text = f'Column "{header}" is not read, so no status below allows for it.'
        meanings = {
            f"target {split_header(header)[0]}": "It is a target",
            "specified strength": "It is the specified strength",
        }
        if names_files:
            text = f'"{header}" names a file that is not read. Breaks in it could withhold a release.'
            meanings = {"verification": "It names each pour's own breaks"}
        if names_files or _holds_strengths(table, header):
            meanings["ignore"] = "It has no bearing on a release"
            answers = [column_is(header, meaning, label) for meaning, label in meanings.items()]
            yield table.notice(
                "unread-column",
                "question" if names_files else "warning",
                text,
                column=header,
                answers=answers,
            )


def _options(table: Table, at: int, typed: Mapping[str, str]) -> dict[str, str]:
    """A row's cells as their options are typed. A semicolon parts several of anything."""
    cells = {}
    for header, text in typed.items():
        name = table.column(header).meaning
        if name in ("", "ignore", "target", "sensors", REMARKS):
            continue
        # A spreadsheet gives a bare date the time of midnight, which would count the hours before the pour.
        if name == "cast_date" or not isinstance(table.cells[header].raw[at], str):
            text = text.removesuffix(" 00:00:00")
        if option := options_of(EstimateSettings).get(name):
            parts = re.split(r"[;\n]", text) if option.many else [text]
            text = option.separator.join(
                _with_unit(part.strip(), option.unit and split_header(header)[1]) for part in parts
            )
        cells[name] = _BLANKET.sub("", text) if name == "confirm" else text
    if "cast_date" in cells:
        cells["cast"] = f"{cells.pop('cast_date')} {cells.get('cast', '')}".strip()
    return cells


def _targets(cell: str, stage: str, unit: str) -> Iterator[tuple[str, str]]:
    for part in filter(None, map(str.strip, _BETWEEN_TARGETS.split(cell))):
        found = _NAMED_TARGET.fullmatch(part)
        assert found is not None
        yield found["name"] or found["word"] or stage, _with_unit(found["amount"] or part, unit)


def _with_unit(amount: str, unit: str) -> str:
    return f"{amount} {unit}" if unit and _NUMBER.fullmatch(amount) else amount


def _apply(statement: str, pours: Mapping[str, Registered]) -> None:
    found = re.fullmatch(r"(.+?):\s*([a-z][a-z_ -]*?)\s*=(.*)", statement)
    if not found:
        raise InputError(f'`for_pour` cannot be "{statement}"', 'Write it as "Slab 2: confirm=flat log"')
    name, value = re.sub("[ -]", "_", found[2]), found[3].strip()
    if not (pour := pours.get(folded(found[1]))):
        names = listed((pour.name for pour in pours.values()), 20)
        raise InputError(f'The register has no pour "{found[1]}"', f"Choose from: {names}")
    option = options_of(EstimateSettings).get(name)
    if name == "target":
        pour.targets = list(_targets(value, "", ""))
    elif option and option.separator == "\n":
        pour.cells[name] = f"{pour.cells.get(name, '')}\n{value}"
    else:
        pour.cells["log_pour" if name == "pour" else name] = value


def _settle_dates(pours: list[Registered], order: str | None) -> None:
    """The register's dates share one order, which need not be that of its logs. 13/05/2026 shows it."""
    readable = {"dmy": 0, "mdy": 0}
    for pour in pours:
        for trial in readable:
            with suppress(InputError):
                typed_moment("cast", pour.cells.get("cast", ""), trial)
                readable[trial] += 1
    if readable["dmy"] != readable["mdy"]:
        order = max(readable, key=readable.__getitem__)
    for pour in pours:
        for name in pour.cells.keys() & _MOMENTS:
            with suppress(InputError):  # it is asked about when the pour is read
                own = pour.cells.get("date_order", order)
                if typed_moment(name, pour.cells[name], own).offsets is None:
                    pour.cells[name] = (
                        f"{typed_datetime(name, pour.cells[name], own):%Y-%m-%d %H:%M:%S}".removesuffix(":00")
                    )
