"""The uploaded table, with the user's corrections and typed cells applied."""

import csv
import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from situcrete.core.cells import cell_text
from situcrete.core.glossary import Quantity, match_header, split_header
from situcrete.core.settings import SECOND_TABLE, Settings
from situcrete.core.wording import listed
from situcrete.files.disk import Upload, write_whole
from situcrete.files.grid import OpenFile
from situcrete.files.resume import is_own_workbook
from situcrete.files.selection import IGNORE, column_meanings
from situcrete.files.sheet import open_table
from situcrete.files.source import Source
from situcrete.report.sheets import Book
from situcrete.web.answers import statements
from situcrete.web.entry import Amendments, Cell, ColumnChoice

MOST_ADDED_ROWS = 1000
_EDITS_LISTED = 200


@dataclass(frozen=True)
class OpenTable:
    """file, settings: what the job is given. Typed cells go into a copy, which has its own name and hash.

    source: every row, under the file's own headers. seen: as the job will see it. names: from the first's
    headers to the second's. note: what the report says of the typed cells.
    """

    file: Upload
    settings: Settings
    source: Source
    seen: Source
    names: dict[str, str]
    note: str

    def own_header(self, seen: str) -> str:
        return next((header for header, name in self.names.items() if name == seen), seen)

    def text(self, row: int, header: str) -> str:
        place = self.source.rows.searchsorted(row)
        there = header in self.source.cells and row in self.source.rows[place : place + 1]
        return cell_text(self.source.cells[header][place]) if there else ""


def open_amended(
    file: Upload, amendments: Amendments, quantities: Sequence[Quantity], encoding: str | None
) -> OpenTable:
    sheet, note, stated = amendments.sheet or None, "", statements(amendments)
    named = tuple(each for each in stated["column"] if not each.startswith(SECOND_TABLE))
    # Stated columns help to find the header, so they are given from the start.
    opened = open_table(
        file, Settings(sheet=(sheet,) if sheet else (), encoding=encoding, column=named), quantities
    )
    source = opened.as_found or opened
    if changes := _changes(source, amendments.cells):
        file = _write_copy(file, source, {cell: new for cell, (_, new) in changes.items()})
        sheet, encoding, note = None, None, _describe(source, file, changes)
        source = open_table(file, Settings(column=named), quantities).as_found or source
    columns = {header: each for header, each in amendments.columns.items() if header in source.cells}
    pairs = (f"{header}={_new_name(header, each, quantities)}" for header, each in columns.items())
    settings = Settings.of(
        stated | {"column": (*stated["column"], *pairs), "sheet": sheet, "encoding": encoding}
    )
    seen = open_table(source, settings, quantities)
    meanings = column_meanings(source, settings.stated("column"))
    kept = [header for header in source.headers if meanings.get(header) != IGNORE]
    return OpenTable(file, settings, source, seen, dict(zip(kept, seen.headers, strict=True)), note)


def sheets_to_choose(file: Upload) -> list[str]:
    book = OpenFile(file).book
    return book.sheets if book and len(book.sheets) > 1 and not is_own_workbook(book) else []


def _new_name(header: str, correction: ColumnChoice, quantities: Sequence[Quantity]) -> str:
    if correction.meaning == IGNORE:
        return IGNORE
    match = match_header(header, quantities)
    name = correction.meaning.replace("_", " ") or (
        match.quantity.label if match else split_header(header)[0]
    )
    return f"{name} ({correction.unit})" if correction.unit else name


def _changes(source: Source, typed: Mapping[Cell, str]) -> dict[Cell, tuple[str, str]]:
    """The old and the new text of each cell that differs from the file's."""
    places = {row: place for place, row in enumerate(source.rows.tolist())} if typed else {}
    changes = {}
    for (row, header), new in sorted(typed.items()):
        if row in places or 0 < row - source.rows[-1] <= MOST_ADDED_ROWS:
            old = (
                cell_text(source.cells[header][places[row]])
                if header in source.cells and row in places
                else ""
            )
            if new != old:
                changes[row, header] = old, new
    return changes


def _write_copy(file: Upload, source: Source, typed: Mapping[Cell, str]) -> Upload:
    """The table in the same kind of file. Each row keeps its number, so that errors still point true."""
    headers = list(dict.fromkeys([*source.headers, *(header for _, header in typed)]))
    added = [""] * (len(headers) - len(source.headers))
    rows: list[list[Any]] = [[] for _ in range(max(source.rows[-1], *(row for row, _ in typed)) - 1)]
    for row, *cells in zip(source.rows.tolist(), *source.cells.values(), strict=True):
        rows[row - 2] = cells + added
    for (row, header), text in typed.items():
        rows[row - 2] = rows[row - 2] or [""] * len(headers)
        rows[row - 2][headers.index(header)] = text
    if source.sheet:
        book = Book()
        sheet = book.add_table("Edited", headers, rows)
        for row in source.hidden_rows:
            sheet.cells.set_row(row - 1, options={"hidden": True})
        data, suffix = book.to_bytes(), ".xlsx"
    else:
        stream = io.StringIO()
        # Spaces cannot separate a table that has empty cells.
        csv.writer(stream, delimiter=source.separator.strip(" ") or "\t").writerows([headers, *rows])
        data, suffix = stream.getvalue().encode("utf-8-sig"), ".csv"
    copy = file.path.with_name(f"{file.path.stem} (edited){suffix}")
    write_whole(copy, data)
    return Upload(copy)


def _describe(source: Source, copy: Upload, changes: Mapping[Cell, tuple[str, str]]) -> str:
    typed = [
        f'row {row} "{header.strip()}" {new or "emptied"}{f" (was {old})" if old else ""}'
        for (row, header), (old, new) in changes.items()
    ]
    sheet = f', sheet "{source.sheet}",' if source.sheet else ""
    text = (
        f"{copy.path.name} is {source.name}{sheet} with these cells entered on the page:"
        f" {listed(typed, _EDITS_LISTED)}. The workbook's Input sheet holds the table as it was used."
    )
    return " ".join([text, *(each.text for each in source.notices)])
