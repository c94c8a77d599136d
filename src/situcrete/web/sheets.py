"""A user's table as the page shows it: its cells, how they are read, and the changes that are typed in.

The user's own file is never altered: each change makes a new file, and the earlier ones stay in the history.
"""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import pairwise, zip_longest
from pathlib import PurePath
from typing import Any

import numpy as np
from numpy.typing import NDArray

from situcrete.core.cells import cell_text
from situcrete.core.errors import InputError
from situcrete.core.settings import Settings
from situcrete.jobs.job import Input
from situcrete.report.sheets import Book
from situcrete.report.sheets import Sheet as Written
from situcrete.tables import grid, layout
from situcrete.tables.body import View
from situcrete.tables.headers import column_letters
from situcrete.tables.schema import Schema
from situcrete.tables.suggest import suggest
from situcrete.web.calls import Workspace
from situcrete.web.project import File

Rows = Iterable[Iterable[Any]]
MOST_ADDED = 5000
_MERGED = "↑"  # stands in a cell that is merged with the one above
_PLAIN_NUMBER = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d+)?")  # "007" is a name


class Sheet:
    """One sheet of a file. Rows and columns count from 0.

    Attributes
    ----------
    rows
        Its cells, as an array of objects.
    hidden
        The rows, and then the columns, that the workbook hides.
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
        self.rows, self.hidden = _as_typed(sheets[self.name])
        self.part = next((part for part in self.layout.parts if part.sheet == self.name), None)
        self.columns = {at: layout.Column(self.text(0, at)) for at in range(self.width)}
        if self.part:
            read = {column.header: column for column in self.layout.columns}
            headers = enumerate(View(self.grid, self.part).headers, start=self.part.columns[0] - 1)
            self.columns = {at: read[header.name] for at, header in headers if header.name in read}

    @property
    def width(self) -> int:
        return int(self.rows.shape[1])

    @property
    def runs_across(self) -> bool:
        return bool(self.part and self.part.transposed)

    @property
    def entries(self) -> int:
        """The number of rows, or of columns if the table runs across."""
        return self.width if self.runs_across else len(self.rows)

    def text(self, row: int, column: int) -> str:
        return cell_text(self.rows[row, column]) if row < len(self.rows) and column < self.width else ""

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
            if row >= len(self.rows) or column >= self.width:
                more = [(0, max(0, row + 1 - len(self.rows))), (0, max(0, column + 1 - self.width))]
                self.rows = np.pad(self.rows, more, constant_values="")
            is_number = _PLAIN_NUMBER.fullmatch(text) and not self.grid.separator
            self.rows[row, column] = float(text) if is_number else text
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
        axis, at, name = (0, row, row + 1) if noun == "row" else (1, column, column_letters(column + 1))
        if noun == "row" and _MERGED in self.rows[row : row + (2 if verb == "delete" else 1)]:
            cause = "That would split cells which are merged"
            raise InputError(cause, "Make the change in your spreadsheet program")
        if verb == "insert":
            self.rows = np.insert(self.rows, min(at, self.rows.shape[axis]), "", axis)
            self.hidden[axis] = [line + (line >= at) for line in self.hidden[axis]]
        else:
            self.rows = np.delete(self.rows, slice(at, at + 1), axis)
            self.hidden[axis] = [line - (line > at) for line in self.hidden[axis] if line != at]
        words = f"{verb.rstrip('e')}ed {noun} {name}"
        self.file.edits[f"{words} (change {len(self.file.edits) + 1})"] = ""
        return words

    def save(self) -> None:
        """Make `file` the sheet as it now stands. A workbook keeps the values of its other sheets."""
        if original := self.grid.file and self.grid.file.book:
            book = Book()
            sheets = {sheet.name: _as_typed(sheet) for sheet in self.grid.sheets}
            sheets[self.name] = self.rows, self.hidden
            for name in original.sheets:
                rows, hidden = sheets.get(name) or (original.cells(name)[0], [(), ()])
                _write(written := book.add_sheet(name), rows, *hidden)
                if name in original.hidden:
                    written.cells.hide()
            self.file.name, data = f"{PurePath(self.file.name).stem}.xlsx", book.to_bytes()
        else:
            # Spaces cannot separate a table that has empty cells.
            data = text_table(self.rows, self.grid.separator.strip(" ") or "\t")
        self.file.sha256 = self.store.keep(self.file.name, data).sha256


def _as_typed(sheet: grid.Sheet) -> tuple[NDArray[Any], list[Sequence[int]]]:
    return np.where(sheet.merged, _MERGED, sheet.cells), [sheet.hidden_rows, sheet.hidden_columns]


def _write(sheet: Written, rows: Rows, hidden_rows: Sequence[int], hidden_columns: Sequence[int]) -> None:
    """Unmerged, one result would count for every row. Unhidden, a discarded one would be read."""
    for column, cells in enumerate(zip_longest(*rows)):
        tops = [row for row, cell in enumerate(cells) if cell != _MERGED]
        for top, end in pairwise([*tops, len(cells)]):
            if end - top > 1:
                sheet.cells.merge_range(top, column, end - 1, column, "")
    for row in hidden_rows:
        sheet.cells.set_row(row, options={"hidden": True})
    for column in hidden_columns:
        sheet.cells.set_column(column, column, options={"hidden": True})
    for line in rows:
        sheet.append(["" if cell == _MERGED else cell for cell in line])


def text_table(rows: Rows, separator: str) -> bytes:
    csv.writer(stream := io.StringIO(), delimiter=separator).writerows(rows)
    return stream.getvalue().encode("utf-8-sig")
