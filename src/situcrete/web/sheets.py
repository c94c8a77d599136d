"""A user's table as the page shows it: its cells, how they are read, and the changes that are typed in.

The user's own file is never altered: each change makes a new file, and the earlier ones stay in the history.
"""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, pairwise, zip_longest
from pathlib import PurePath
from typing import Any

import numpy as np

from situcrete.core.cells import cell_text
from situcrete.core.errors import InputError
from situcrete.core.settings import Settings
from situcrete.jobs.job import Input
from situcrete.report.sheets import Book
from situcrete.tables import grid, layout
from situcrete.tables.body import View
from situcrete.tables.headers import column_letters
from situcrete.tables.schema import Schema
from situcrete.tables.suggest import suggest
from situcrete.web.calls import Workspace
from situcrete.web.project import File

MOST_ADDED = 5000
_MERGED = "↑"  # stands in a cell that is merged with the one above
_PLAIN_NUMBER = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d+)?")  # "007" is a name


class Sheet:
    """One sheet of a file. Rows and columns count from 0.

    Attributes
    ----------
    part
        Where the table stands on it. None if no table is found, or if the table is on another sheet.
    columns
        How each column is read, by its place. In a table that runs across the sheet, these are the rows.
    """

    def __init__(
        self, workspace: Workspace, file: File, place: Input, settings: Settings, name: str = ""
    ) -> None:
        self.store, self.file = workspace.store, file
        self.schema = place.schema or Schema(place.name, open=True)
        self.grid = workspace.grid(workspace.on_disk(file), settings.encoding)
        self.layout = layout.Layout(self.schema.name, ())
        with suppress(InputError):  # the job asks about it, and the cells can still be shown and mended
            self.layout = suggest(self.grid, self.schema, settings)[0]
        sheets = {sheet.name: sheet for sheet in self.grid.sheets}
        self.name = next(
            own for own in (name, *(part.sheet for part in self.layout.parts), *sheets) if own in sheets
        )
        self.rows = _rows(sheets[self.name])
        self.hidden = [self.rows[row] for row in sheets[self.name].hidden_rows]
        self.part = next((part for part in self.layout.parts if part.sheet == self.name), None)
        self.columns = {at: layout.Column(self.text(0, at)) for at in range(self.width)}
        if self.part:
            read = {column.header: column for column in self.layout.columns}
            headers = enumerate(View(self.grid, self.part).headers, start=self.part.columns[0] - 1)
            self.columns = {at: read[header.name] for at, header in headers if header.name in read}

    @property
    def width(self) -> int:
        return max(map(len, self.rows), default=0)

    @property
    def runs_across(self) -> bool:
        return bool(self.part and self.part.transposed)

    @property
    def entries(self) -> int:
        """The number of rows, or of columns if the table runs across."""
        return self.width if self.runs_across else len(self.rows)

    def text(self, row: int, column: int) -> str:
        there = row < len(self.rows) and column < len(self.rows[row])
        return cell_text(self.rows[row][column]) if there else ""

    def header_of(self, usual: str) -> str:
        """The sheet's own header for the quantity that we head so, as its layout has it."""
        match = self.schema.match(usual)
        own = self.layout.columns_of(match.quantity.name) if match else []
        return own[0].header if own else usual

    def text_under(self, entry: int, header: str) -> str:
        at = self._place_of(header)
        return "" if at is None else self.text(*self._cell(entry, at))

    def put(self, row: int, column: int, text: str) -> None:
        if not (0 <= row < len(self.rows) + MOST_ADDED and 0 <= column < MOST_ADDED):
            raise InputError("That cell is too far from the table")
        if (text := text.strip()) != (before := self.text(row, column)):
            self.rows += [[] for _ in range(row + 1 - len(self.rows))]
            self.rows[row] += [""] * (column + 1 - len(self.rows[row]))
            self.rows[row][column] = (
                float(text) if _PLAIN_NUMBER.fullmatch(text) and not self.grid.separator else text
            )
            self.file.edits.setdefault(f"{column_letters(column + 1)}{row + 1}", before)

    def put_under(self, entry: int, header: str, text: str) -> None:
        """In the column with this header, which is added if the sheet lacks it."""
        if (at := self._place_of(header)) is None:
            if not text:
                return
            at = len(self.rows) if self.runs_across else self.width
            self.columns[at] = layout.Column(header)
            self.put(*self._cell(self.part.header[0] - 1 if self.part else 0, at), header)
        self.put(*self._cell(entry, at), text)

    def _place_of(self, header: str) -> int | None:
        return next((at for at, column in self.columns.items() if column.header == header), None)

    def _cell(self, entry: int, at: int) -> tuple[int, int]:
        return (at, entry) if self.runs_across else (entry, at)

    def reshape(self, change: str, row: int, column: int) -> str:
        """Make a change such as "insert row" or "delete column" at this cell, and say so in words."""
        verb, noun = change.split()
        touched = self.rows[row : row + (2 if verb == "delete" else 1)]
        if noun == "row" and _MERGED in chain(*touched):
            raise InputError(
                "That would split cells which are merged", "Make the change in your spreadsheet program"
            )
        lines: list[list[Any]] = [self.rows] if noun == "row" else self.rows
        at = row if noun == "row" else column
        for line in lines:
            if verb == "insert":
                line.insert(at, [] if noun == "row" else "")
            else:
                del line[at : at + 1]
        words = f"{verb.rstrip('e')}ed {noun} {row + 1 if noun == 'row' else column_letters(column + 1)}"
        self.file.edits[f"{words} (change {len(self.file.edits) + 1})"] = ""
        return words

    def save(self) -> None:
        """Make `file` the sheet as it now stands. A workbook keeps the values of its other sheets."""
        if original := self.grid.file and self.grid.file.book:
            book = Book()
            sheets = {sheet.name: _rows(sheet) for sheet in self.grid.sheets} | {self.name: self.rows}
            for name in original.sheets:
                written, rows = book.add_sheet(name), sheets.get(name) or original.cells(name)[0]
                for top, bottom, column in _merges(rows):
                    written.cells.merge_range(top, column, bottom, column, "")
                for row in rows:
                    if any(row is hidden for hidden in self.hidden):
                        written.cells.set_row(written.row, options={"hidden": True})
                    written.append(["" if cell == _MERGED else cell for cell in row])
                if name in original.hidden:
                    written.cells.hide()
            self.file.name, data = f"{PurePath(self.file.name).stem}.xlsx", book.to_bytes()
        else:
            # Spaces cannot separate a table that has empty cells.
            data = text_table(self.rows, self.grid.separator.strip(" ") or "\t")
        self.file.sha256 = self.store.keep(self.file.name, data).sha256


def _rows(sheet: grid.Sheet) -> list[list[Any]]:
    rows: list[list[Any]] = np.where(sheet.merged, _MERGED, sheet.cells).tolist()
    return rows


def _merges(rows: list[list[Any]]) -> Iterator[tuple[int, int, int]]:
    """The first row, the last row and the column of each. Unmerged, one result would count for every row."""
    for column, cells in enumerate(zip_longest(*rows)):
        tops = [row for row, cell in enumerate(cells) if cell != _MERGED]
        yield from ((top, end - 1, column) for top, end in pairwise([*tops, len(cells)]) if end - top > 1)


def text_table(rows: Sequence[list[str]], separator: str) -> bytes:
    stream, width = io.StringIO(), max(map(len, rows), default=0)
    csv.writer(stream, delimiter=separator).writerows(row + [""] * (width - len(row)) for row in rows)
    return stream.getvalue().encode("utf-8-sig")
