"""The cells of each sheet of a file or DataFrame, before anything is known of their meaning."""

import csv
import hashlib
import os
import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import is_hashable

from situcrete.core.arrays import Bools
from situcrete.core.cells import UNWORKED, cell_text
from situcrete.core.errors import InputError
from situcrete.core.glossary import key
from situcrete.files.disk import FilePath, decode
from situcrete.files.resume import is_own_workbook
from situcrete.files.workbook import OpenFile, Rows, Workbook, check_size
from situcrete.tables.cells import DATE, NUMBER, Cells

_TRIAL_ROWS, _TRIAL_CHARACTERS = 100, 200_000
_LONG = 500_000  # cells, past which memory matters more than time
_IBUTTON_HEADER = ["Date/Time", "Unit", "Value"]


@dataclass(frozen=True, eq=False)
class Sheet:
    """Rows and columns count from 0.

    Attributes
    ----------
    cells
        An object array, with "" in an empty cell. A cell that is merged downwards is in each of its rows.
    merged
        Where a cell is such a copy.
    widths
        How many cells each row of a text file has.
    header_rows
        How many rows are known to be the header, as a DataFrame's column names are.
    """

    name: str
    cells: NDArray[Any]
    merged: Bools
    hidden: bool = False
    hidden_rows: tuple[int, ...] = ()
    hidden_columns: tuple[int, ...] = ()
    widths: tuple[int, ...] = ()
    header_rows: int = 0

    @cached_property
    def columns(self) -> list[Cells]:
        return Cells.columns_of(self.cells, all_text=bool(self.widths))

    @cached_property
    def transposed(self) -> "Sheet":
        return Sheet(
            self.name, self.cells.T, self.merged.T, self.hidden, self.hidden_columns, self.hidden_rows
        )

    def text(self, row: int, columns: slice = slice(None)) -> list[str]:
        return [" ".join(cell_text(cell).split()) for cell in self.cells[row, columns]]


@dataclass(frozen=True, eq=False)
class Grid:
    """A file's sheets. A text file has one, and a `separator`. `own` marks a report's workbook.

    A grid that joins several `files` has the sheets of them all.
    """

    name: str
    sheets: tuple[Sheet, ...]
    file: OpenFile | None = None
    separator: str = ""
    encoding: str | None = None
    own: bool = False
    files: tuple["Grid", ...] = ()

    @cached_property
    def sha256(self) -> str:
        """Of the file's bytes, or of a DataFrame's cells as CSV."""
        if self.files:
            return hashlib.sha256("".join(file.sha256 for file in self.files).encode()).hexdigest()
        if self.file:
            return hashlib.sha256(self.file.data).hexdigest()
        text = pd.DataFrame(self.sheets[0].cells).to_csv(index=False, header=False, lineterminator="\n")
        return hashlib.sha256(text.encode(errors="replace")).hexdigest()

    def sheet(self, name: str, transposed: bool = False) -> Sheet:
        found = next(sheet for sheet in self.sheets if sheet.name == name)
        return found.transposed if transposed else found


def open_grid(given: FilePath | pd.DataFrame, encoding: str | None = None) -> Grid:
    """Open a text file, an xlsx, xls or ods workbook, or a DataFrame."""
    if isinstance(given, pd.DataFrame):
        return Grid("table", (_frame_sheet(given),))
    if not isinstance(given, str | os.PathLike):
        raise InputError(f"A table cannot be a {type(given).__name__}", "Give a path or a pandas DataFrame")
    file = given if isinstance(given, OpenFile) else OpenFile(given)
    if book := file.book:
        own = is_own_workbook(book)
        names = [name for name in book.sheets if not own or name.startswith("Input")] or book.sheets[:1]
        return Grid(file.name, tuple(_workbook_sheet(book, name) for name in names), file, own=own)
    text = decode(file.data, file.name, encoding).rstrip("\x1a")  # old instruments end a file with Ctrl+Z
    separator = find_separator(text)
    return Grid(file.name, (text_sheet(text, separator, file.name),), file, separator, encoding)


def join_grids(grids: Sequence[Grid]) -> Grid:
    """Several files of one table, such as a logger's downloads."""
    if len(grids) == 1:
        return grids[0]
    names = Counter(grid.name for grid in grids)
    files = tuple(
        replace(grid, name=f"{grid.name} ({number})") if names[grid.name] > 1 else grid
        for number, grid in enumerate(grids, start=1)
    )
    sheets = tuple(
        replace(sheet, name=joined_name(file, sheet.name)) for file in files for sheet in file.sheets
    )
    name = f"{files[0].name} joined with {len(files) - 1} more"
    check_size(sum(len(sheet.cells) for sheet in sheets), max(sheet.cells.shape[1] for sheet in sheets), name)
    return replace(files[0], name=name, sheets=sheets, own=False, files=files)


def joined_name(file: Grid, sheet: str) -> str:
    return f"{file.name}, {sheet}" if len(file.sheets) > 1 else file.name


def find_separator(text: str) -> str:
    """The one that gives the most numbers and dates under a header, and then the most rows of its width."""
    start = text[:_TRIAL_CHARACTERS].replace("\0", "")

    def score(separator: str) -> tuple[float, int]:
        rows = list(islice(_split(start, separator), _TRIAL_ROWS))
        kinds = _sheet("", rows).cells
        kinds = Cells.of(kinds.flat).kinds.reshape(kinds.shape)
        readings = (kinds == NUMBER) | (kinds == DATE)
        widths = [len(row) for row in rows]
        worded = [len(row) for row, read in zip(rows, readings, strict=True) if _may_head(row, read)]
        usual = Counter(widths).most_common(1)[0][0] if rows else 0
        width = max(worded, default=usual)
        # Names and dates hold spaces too, so a space has to do much better than any other mark.
        weight = 0.5 if separator == " " else 1
        return weight * readings[:, :width].sum(), widths.count(width) if width > 1 else 0

    # A tab always competes: it wins where there is one column and nothing to split.
    return max(["\t", *(mark for mark in ";|, " if mark in start)], key=score)


def _may_head(row: list[str], is_reading: Bools) -> bool:
    """A header holds words, or a word and then counts from 0 or 1."""
    counts = "0" in row[1:-1] or {"1", "2", "3"} <= set(row)
    return bool(row) and (not is_reading[1:].any() or (counts and not is_reading[0]))


def _split(text: str, separator: str, name: str = "") -> Iterator[list[str]]:
    """With the file's `name`, an unclosed quotation mark is refused: it would swallow the rows after it."""
    text = text.replace("\r\n", "\n").replace("\r", "\n") + "\n"
    text = re.sub(r"(?<! ) +\n", "\n", text) if " \n" in text else text
    lines = (line[0] for line in re.finditer(r".*\n", text))  # StringIO would take four bytes a character
    count = 0
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=bool(name)):
            count += 1
            # A long log repeats few readings.
            yield list(map(sys.intern, row)) if count * len(row) > _LONG else row
    except csv.Error as error:
        if name:
            mend = "Look for a stray quotation mark in that row"
            raise InputError(f"The row cannot be split ({error})", mend, file=name, row=count + 1) from error


def text_sheet(text: str, separator: str, name: str) -> Sheet:
    if "\0" in text:
        cause = "The row holds a NUL character, as a file does that was cut off while being written"
        mend = "Export the file again, or retype or delete that row"
        raise InputError(cause, mend, file=name, row=len(text[: text.index("\0") + 1].splitlines()))
    check_size(max(text.count("\n"), text.count("\r")), 1, name, cells=text.count(separator))
    rows = list(_split(text, separator, name))
    if _IBUTTON_HEADER in rows[:_TRIAL_ROWS]:  # these loggers write "C,34,622" for 34.622 °C
        rows = [[*row[:2], ".".join(row[2:])] if len(row) == 4 else row for row in rows]
    return replace(_sheet("", rows, name), widths=tuple(map(len, rows)))


def _sheet(name: str, rows: Rows, file: str = "") -> Sheet:
    width = max(map(len, rows), default=0)
    if file:
        check_size(len(rows), width, file)
    padded = [row if len(row) == width else row + [""] * (width - len(row)) for row in rows]
    cells = np.array(padded, dtype=object).reshape(len(rows), width)
    return Sheet(name, cells, np.zeros(cells.shape, dtype=bool))


def _workbook_sheet(book: Workbook, name: str) -> Sheet:
    """As its user sees it: a percentage is text such as "30%", and a formula with no value is marked."""
    rows, merges = book.cells(name)
    shown = book.formatting(name, len(rows))
    for row, column in shown.unworked:
        check_size(row + 1, column + 1, book.name)
        rows += [[] for _ in range(row + 1 - len(rows))]
        rows[row] += [""] * (column + 1 - len(rows[row]))
        rows[row][column] = UNWORKED
    sheet = _sheet(name, rows, book.name)
    cells, (height, width) = sheet.cells, sheet.cells.shape
    for row, column in shown.percentages:
        if row < height and column < width and type(cells[row, column]) in (int, float):
            cells[row, column] = f"{cells[row, column] * 100:.12g}%"
    for (top, left), (bottom, right) in merges:
        if top < height and left == right < width:
            cells[top + 1 : bottom + 1, left] = cells[top, left]
            sheet.merged[top + 1 : bottom + 1, left] = True
    return replace(
        sheet,
        hidden=name in book.hidden,
        hidden_rows=tuple(shown.hidden_rows),
        hidden_columns=tuple(shown.hidden_columns),
    )


def _frame_sheet(frame: pd.DataFrame) -> Sheet:
    """An index of names or times is read as columns, and each level of column names as a header row."""
    check_size(len(frame), frame.shape[1], "table")
    taken = {key(str(name)) for name in frame.columns}
    if frame.index.dtype.kind in "mM" and frame.index.name is None:
        frame = frame.rename_axis("time")
    levels = [at for at, name in enumerate(frame.index.names) if name and key(str(name)) not in taken]
    if levels:
        frame = frame.reset_index(levels)
    names = [list(map(cell_text, frame.columns.get_level_values(at))) for at in range(frame.columns.nlevels)]
    if len(names) > 1:
        names = [["" if name.startswith("Unnamed: ") else name for name in level] for level in names]
    cells = np.where(frame.isna().to_numpy(), "", frame.astype(object).to_numpy())
    for at in np.flatnonzero(frame.dtypes.to_numpy() == np.dtype(object)):
        cells[:, at] = np.fromiter(
            (cell if is_hashable(cell) else str(cell) for cell in cells[:, at]), object
        )
    cells = np.vstack([np.array(names, dtype=object), cells])
    return Sheet("", cells, np.zeros(cells.shape, dtype=bool), header_rows=len(names))
