"""Opening an xlsx, xls or ods workbook, within the limits on any table's size."""

import io
import os
import re
import zipfile
import zlib
from functools import cached_property
from pathlib import Path
from typing import Any

from situcrete.core.errors import InputError
from situcrete.files.disk import FilePath, read_bytes
from situcrete.files.formatting import Cell, Formatting, column_number, read_formatting

MOST_ROWS = 1_000_000
MOST_COLUMNS = 2_000
MOST_CELLS = 20_000_000
LARGEST_UNPACKED_WORKBOOK = 500_000_000  # bytes

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FAR_CELL = re.compile(rb'<c r="[A-Z]{1,3}(\d{5,9})"[^>/]*>(?!</c>)')
_FILLED_COLUMN = re.compile(rb'<c r="([A-Z]{1,3})\d+"[^>/]*>(?!</c>)')

Rows = list[list[Any]]
Merge = tuple[Cell, Cell]
"""The first and the last cell."""


class Workbook:
    """An xlsx, xls or ods file."""

    def __init__(self, data: bytes, name: str) -> None:
        from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

        self.name, self._data = name, data
        self._tells_merges = b"opendocument" not in data[:100]  # Calamine cannot, for ods
        try:
            if data.startswith(_ZIP):
                _check_unpacked(data, name)
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeError) as error:
            raise self._damaged(error) from error
        self.sheets = list(self._book.sheet_names)
        self.hidden = [
            sheet.name for sheet in self._book.sheets_metadata if sheet.visible != SheetVisibleEnum.Visible
        ]

    def cells(self, sheet: str) -> tuple[Rows, list[Merge]]:
        """The cells' values, and the merged ranges. An error value is its text, such as "#VALUE!"."""
        from python_calamine import CalamineError, CellError

        try:
            cells = self._book.get_sheet_by_name(sheet, load_merged_cells=self._tells_merges)
        except CalamineError as error:
            raise self._damaged(error) from error
        if cells.end is None:
            return [], []
        check_size(cells.end[0] + 1, cells.end[1] + 1, self.name)
        rows: Rows = [
            [cell.value if type(cell) is CellError else cell for cell in row]
            for row in cells.to_python(skip_empty_area=False, preserve_errors=True)
        ]
        return rows, cells.merged_cell_ranges if self._tells_merges else []

    def formatting(self, sheet: str, rows: int) -> Formatting:
        try:
            return read_formatting(self._data, sheet, rows)
        except Exception as error:  # three parsers, each with errors of its own
            raise self._damaged(error) from error

    def _damaged(self, error: Exception) -> InputError:
        mend = "Remove any password, and save it again as xlsx or CSV"
        return InputError(f"The workbook cannot be opened ({error})", mend, file=self.name)


class OpenFile:
    """A path whose bytes and workbook are opened once, for its stored settings and for its table."""

    def __init__(self, path: FilePath) -> None:
        self.path, self.name = path, Path(path).name

    def __fspath__(self) -> str:
        return os.fspath(self.path)

    @cached_property
    def data(self) -> bytes:
        return read_bytes(self.path)

    @cached_property
    def book(self) -> Workbook | None:
        return Workbook(self.data, self.name) if self.data.startswith((_ZIP, _OLD_EXCEL)) else None


def _check_unpacked(data: bytes, name: str) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED_WORKBOOK:
            cause = f"The workbook unpacks to more than the limit of {LARGEST_UNPACKED_WORKBOOK / 1e6:g} MB"
            raise InputError(cause, "Save the one sheet that is needed as CSV", file=name)
        for member in archive.namelist():
            if member.startswith("xl/worksheets/") and member.endswith(".xml"):
                _check_reach(archive.read(member), name)


def _check_reach(sheet: bytes, name: str) -> None:
    """Calamine allocates a sheet's whole rectangle, so one stray far cell could exhaust the memory."""
    if far := _FAR_CELL.findall(sheet):
        columns = max(column_number(letters.decode()) for letters in set(_FILLED_COLUMN.findall(sheet)))
        check_size(max(int(row) for row in far), columns, name)


def check_size(rows: int, columns: int, name: str, cells: int = 0) -> None:
    sizes = (
        (rows, MOST_ROWS, "rows"),
        (columns, MOST_COLUMNS, "columns"),
        (max(cells, rows * columns), MOST_CELLS, "cells"),
    )
    for size, limit, what in sizes:
        if size > limit:
            mend = "Split it, or delete stray cells far from the table"
            raise InputError(f"The table has more than the limit of {limit:,} {what}", mend, file=name)
