"""What the user says of a table, by `--row`, `--column`, `--cell` and `--empty`."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import cast

from situcrete.core.errors import InputError
from situcrete.core.glossary import key, split_brackets, split_header
from situcrete.core.units import find_unit
from situcrete.core.wording import folded
from situcrete.tables.body import Body
from situcrete.tables.layout import Column, Part, Role
from situcrete.tables.schema import IGNORE, Schema, split_numbered

_SPAN = r"\d{1,7}(?:\s*-\s*\d{1,7})?"
_ROWS = re.compile(
    rf"\s*(?:(.+)!)?\s*({_SPAN}(?:\s*,\s*{_SPAN})*)\s*=\s*(data|ignore|header)\s*", re.IGNORECASE
)


def stated_roles(part: Part, statements: Sequence[str], last_row: int) -> dict[int, Role]:
    """By row number. "First!3=ignore" speaks of one part, and "3=ignore" of all."""
    roles: dict[int, Role] = {}
    for statement in filter(None, ";".join(statements).split(";")):
        if not (found := _ROWS.fullmatch(statement)):
            raise InputError(f'`row` cannot be "{statement}"', 'Write it as "14=data" or "3,8-10=ignore"')
        for span in found[2].split(",") if folded(found[1] or part.name) == folded(part.name) else ():
            ends = [int(end) for end in span.split("-")]
            if not 1 <= ends[0] <= min(ends[-1], last_row):
                raise InputError(f"`row` names row {span.strip()}, which is not a row of the table")
            roles |= dict.fromkeys(range(ends[0], min(ends[-1], last_row) + 1), cast(Role, found[3].lower()))
    return roles


def stated_cells(body: Body, statements: Sequence[str]) -> dict[str, dict[str, str]]:
    """By header, what each text means."""
    meant: dict[str, dict[str, str]] = defaultdict(dict)
    for statement in statements:
        said, _, meaning = statement.rpartition("=")
        header = next((name for name in body.headers if said.startswith(f"{name}: ")), said.partition(":")[0])
        if not said[len(header) + 1 :].strip():
            raise InputError(f'`cell` cannot be "{statement}"', 'Write it as "Direction: sufit=up"')
        meant[body.find(header)][said[len(header) + 1 :].strip()] = meaning.strip()
    return dict(meant)


def stated_columns(body: Body, schema: Schema, statements: Sequence[str]) -> dict[str, Column]:
    """From "Speed=velocity (km/s)", written in either order. A header that spans columns names them all."""
    columns: dict[str, Column] = {}
    for statement in statements:
        left, _, right = statement.rpartition("=")
        if not left.strip() or not right.strip():
            raise InputError(f'`column` cannot be "{statement}"', 'Write it as "Speed=velocity (km/s)"')
        try:
            headers, meaning = _headers(body, left), right
        except InputError as unknown:
            try:
                headers, meaning = _headers(body, right), left
            except InputError:
                raise unknown from None
        columns |= {header: _column(header, meaning.strip(), schema, body) for header in headers}
    return columns


def _headers(body: Body, name: str) -> list[str]:
    spanned = [
        text for text, header in body.headers.items() if header.group and key(header.group) == key(name)
    ]
    return spanned if spanned and name not in body.cells else [body.find(name)]


def _column(header: str, meaning: str, schema: Schema, body: Body) -> Column:
    if meaning.lower() == IGNORE:
        return Column(header, IGNORE, "stated")
    spelled = body.headers[header].spellings[0] if header in body.headers else ""
    unit = split_header(spelled)[1]
    match, numbered = schema.match_any(meaning), split_numbered(meaning)
    if schema.rest and not schema.match(numbered.stem if numbered and body.grid.own else meaning):
        name, stated = split_header(meaning)
        own = IGNORE if schema.sets_aside(meaning) else schema.rest
        return Column(
            header, own, "stated", find_unit(stated or unit, schema[schema.rest].unit) or "", renamed=name
        )
    if not match and numbered and (stem := schema.match_any(numbered.stem)) and stem.quantity.repeats:
        repeat = int(numbered.number) if numbered.number.isdecimal() else 0
        return Column(header, stem.quantity.name, "stated", stem.unit_text or unit, repeat=repeat)
    if match:
        # Brackets that hold an unknown unit, such as "ton", are asked about and not dropped.
        return Column(
            header, match.quantity.name, "stated", match.unit_text or unit or split_brackets(spelled)[1]
        )
    if schema.open:
        return Column(
            header,
            basis="stated",
            renamed=f"{meaning} ({unit})" if unit and not split_header(meaning)[1] else meaning,
        )
    known = ", ".join(quantity.label for quantity in schema.quantities)
    raise body.error(
        f'`column` names "{meaning}", which this table cannot use', f"Choose from: {known}", column=header
    )


def own_statements(body: Body, schema: Schema) -> Iterator[Column]:
    """A report's workbook keeps what was said of a column in its header, as "Speed=velocity (km/s)"."""
    for header in body.headers if body.grid.own else ():
        said, _, meaning = header.rpartition("=")
        named = schema.match_any(meaning.rstrip("0123456789 ")) or split_numbered(meaning)
        if said and not meaning.isdecimal() and (meaning == IGNORE or named or schema.rest):
            yield _column(header, meaning, schema, body)
