"""How a sheet was read, in words for the report, and as cells for its workbook."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from situcrete.core.glossary import listing, mentions, split_header
from situcrete.core.notices import Answer, Notice
from situcrete.core.wording import listed
from situcrete.tables.body import IMPLIED, name_rows
from situcrete.tables.layout import Column
from situcrete.tables.schema import IGNORE, ignoring
from situcrete.tables.table import Table, as_typed

_SET_ASIDE = {"header": "the header again", "heading": "headings", "summary": "summaries", "note": "notes"}
_LONGEST_QUOTE = 300  # characters
_MOST_QUOTED = 12
_SIGNING = listing(
    "tested by, checked by, approved by, prepared by, signed, signature, page, date, sheet, end"
)
_LEAST_WORDS = 3  # of a note that may tell something
_LONGEST_SIGNING = 10  # words


def reading_notices(table: Table) -> Iterator[Notice]:
    """Every sheet, column, row and cell that was set aside or guessed, or that the user spoke of."""
    layout = table.layout
    read = [part.sheet for part in layout.parts]
    others = [
        f'"{sheet.name}"{" (hidden)" * sheet.hidden}' for sheet in table.grid.sheets if sheet.name not in read
    ]
    if others and not table.grid.own:
        yield table.notice("sheets-not-read", "note", f"Sheets not read: {listed(others)}.")
    yield from _row_notices(table)
    for column in layout.columns:
        yield from _column_notices(table, column)
    # What was said of a text may have lapsed, with a saved layout or a new download.
    sheets = (table.grid.sheet(name) for name in read if layout.empty or layout.cells)
    held = {text.casefold() for sheet in sheets for column in sheet.columns for text in column.distinct}
    for text in (text for text in layout.empty if text.casefold() in held):
        yield table.notice("cells-ignored", "warning", f'"{text}" is taken as no reading, as asked.')
    for header, meanings in layout.cells.items():
        for text, meant in meanings.items():
            if text.casefold() in held:
                wording = f'In "{header}", "{text}" is read as "{meant}", as asked.'
                yield table.notice("cells-stated", "warning", wording)
    # Words are for people: a note that may tell of a reading stands beside the verdict.
    telling = [note for note in table.notes if not note.is_title and _may_tell(note.text)]
    for note in telling[:_MOST_QUOTED]:
        wording = f'A note in the table says: "{note.text[:_LONGEST_QUOTE]}"'
        yield Notice("note-quoted", "warning", wording, note.where)


def _may_tell(note: str) -> bool:
    words = len(set(note.split()))
    if words <= _LONGEST_SIGNING and mentions(" ".join(note.split()[:2]), _SIGNING):
        return False
    return words >= _LEAST_WORDS or any(map(str.isdigit, note))


def _row_notices(table: Table) -> Iterator[Notice]:
    for part in table.layout.parts:
        for role in dict.fromkeys(part.roles.values()):
            named = name_rows(table.layout, part, part.rows_with(role))
            if role in _SET_ASIDE:
                text = f"Not read as data: {_SET_ASIDE[role]} in {named}."
                yield table.notice("rows-set-aside", "note", text)
            elif role == "data":
                yield table.notice("rows-stated", "note", f"Read as data, as asked: {named}.")
            elif table.layout.rows:
                yield table.notice("rows-ignored", "warning", f"Left out of {table.name}, as asked: {named}.")


def _column_notices(table: Table, column: Column) -> Iterator[Notice]:
    header, meaning = column.header, column.renamed or column.meaning.replace("_", " ")
    texts = {}
    if column.basis == "stated" and meaning == IGNORE:
        texts["column-ignored"] = f'Column "{header}" is ignored, as asked.'
    elif column.basis == "stated":
        texts["column-stated"] = f'Column "{header}" is read as {meaning}, as asked.'
    elif header in IMPLIED and meaning:
        texts["column-guessed"] = f"The {header.strip('()')} are read as the {meaning}."
    elif column.basis == "guess" and column.repeat < 2 and not column.across and meaning != table.schema.rest:
        texts["column-guessed"] = f'Column "{header}" is taken for the {meaning}.'
    if column.unit_guessed and column.repeat < 2:
        texts["unit-guessed"] = f'Column "{header}" has no unit; it is read as {column.unit}.'
    if column.filled_down:
        texts["names-filled-down"] = f'Each value in "{header}" holds for the empty cells under it.'
    yield from (table.notice(code, "note", text, column=header) for code, text in texts.items())
    part = table.layout.parts[0]
    hidden = table.grid.sheet(part.sheet, part.transposed).hidden_columns
    is_hidden = header in table.headers and table.headers[header].at in hidden
    if is_hidden and column.meaning in table.schema and column.basis != "stated":
        answers = [
            Answer("This column counts", "column", f"{header}={meaning} {column.repeat or ''}".strip()),
            ignoring(header, "This column is left out", cautious=True),
        ]
        text = f'Hidden in the workbook, and read all the same: column "{header}".'
        yield table.notice("hidden-columns", "warning", text, column=header, answers=answers)


def account(table: Table) -> list[str]:
    """For the record: the input and its hash, how its columns were read, and its titles and notes."""
    layout, part = table.layout, table.layout.parts[0]
    sheets = listed(dict.fromkeys(f'"{part.sheet}"' for part in layout.parts if part.sheet))
    header = name_rows(layout, part, sorted(set(part.header))).partition(" of ")[0]
    name = f"{table.name}, sheet {sheets}" if sheets else table.name
    text = f"Input: {name}, {len(table.found)} rows, SHA-256 {table.sha256}."
    read = [
        f'"{column.header}" as {column.meaning.replace("_", " ")}'
        for column in layout.columns
        if column.meaning not in ("", IGNORE)
    ]
    lines = [f"{text} Header in {header}." + (f" Columns read: {listed(read, 14)}." if read else "")]
    quoted = [f'"{note.text[:_LONGEST_QUOTE]}"' for note in table.notes]
    return lines + ([f"Titles and notes: {listed(quoted, 2 * _MOST_QUOTED)}."] if quoted else [])


def workbook_cells(table: Table) -> dict[str, NDArray[Any]]:
    """The data rows, in the user's own units. Each header says whatever is needed to read it again."""
    body, cells = table.found, {}
    for column in body.layout.columns:
        if column.header in IMPLIED and not column.meaning:
            continue
        own = body.cells[column.header]
        if column.meaning in table.schema.results:
            own = own.replaced(body.merged[column.header], "")
        is_text = table.schema.kind_of(column.meaning) not in ("", "number")
        cells[_header_to_reopen(table, column)] = own.raw if is_text else np.asarray(as_typed(own, column))
    return cells


def _header_to_reopen(table: Table, column: Column) -> str:
    header = column.header
    house_unit = table.schema[column.meaning].unit if column.meaning in table.schema else ""
    unit = house_unit and column.unit
    not_in_header = column.basis == "stated" or header in IMPLIED or table.headers[header].group
    if column.meaning and not_in_header and "=" not in header:
        meaning = column.renamed or f"{column.meaning.replace('_', ' ')} {column.repeat or ''}".strip()
        return f"{header}={meaning}{unit and f' ({unit})'}"
    # A column that is `rest` only for want of another meaning would become certain with a unit.
    only_rest = column.meaning == table.schema.rest and unit == house_unit
    needs_unit = column.unit_guessed and not split_header(header)[1] and not only_rest
    return column.renamed or (f"{header} ({unit})" if needs_unit else header)
