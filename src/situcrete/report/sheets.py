"""Writing cells to a workbook: numbers stay numbers, and text is never a formula."""

import io
import math
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
import xlsxwriter

from situcrete.report import style
from situcrete.report.blocks import LiveCell

_LOOKS: dict[str, dict[str, Any]] = {
    "": {},
    "title": {"bold": True, "font_size": 15},
    "heading": {"bold": True, "font_size": 12, "font_color": style.BLUE},
    "bold": {"bold": True},
    "small": {"font_color": style.GREY},
    "header": {"bold": True, "bg_color": style.WASH, "bottom": 1, "text_wrap": True},
}


class Book:
    def __init__(self) -> None:
        self._stream = io.BytesIO()
        self._book = xlsxwriter.Workbook(self._stream, {"in_memory": True})
        self.format = cache(
            lambda look, number: self._book.add_format({**_LOOKS[look], "num_format": number})
        )

    def add_sheet(self, name: str, widths: Sequence[float] = (16,) * 26) -> "Sheet":
        taken = {sheet.name.lower() for sheet in self._book.worksheets()}
        sheet = self._book.add_worksheet(f"{name[:23]} (table)" if name.lower() in taken else name[:31])
        for column, width in enumerate(widths):
            sheet.set_column(column, column, width)
        return Sheet(self, sheet)

    def add_table(self, name: str, headers: Sequence[str], rows: Iterable[Sequence[Any]]) -> "Sheet":
        sheet = self.add_sheet(name, [min(32, max(14, len(header) + 3)) for header in headers])
        sheet.cells.freeze_panes(1, 0)
        sheet.append(headers, "header")
        for row in rows:
            sheet.append(row)
        return sheet

    def to_bytes(self) -> bytes:
        self._book.close()
        return self._stream.getvalue()


class Sheet:
    def __init__(self, book: Book, cells: Any) -> None:
        self.book, self.cells, self.row = book, cells, 0

    def append(self, row: Sequence[Any], look: str = "", decimals: Sequence[int | None] = ()) -> None:
        for column, cell in enumerate(row):
            places = decimals[column] if decimals else None
            self._write(column, cell, look, "General" if places is None else f"{0:.{places}f}")
        self.row += 1

    def _write(self, column: int, cell: Any, look: str, number_format: str) -> None:
        at, looks = (self.row, column), self.book.format(look, number_format)
        if isinstance(cell, bool | np.bool_):
            self.cells.write_boolean(*at, bool(cell), looks)
        elif isinstance(cell, float | int | np.number):
            if math.isfinite(cell):
                self.cells.write_number(*at, cell, looks)
        elif isinstance(cell, LiveCell):
            self.cells.write_formula(*at, cell.formula, looks, cell.value)
        elif cell is None or cell is pd.NA or cell is pd.NaT or cell == "":
            return
        elif isinstance(cell, date) and getattr(cell, "tzinfo", None) is None:
            clock = " hh:mm:ss" if isinstance(cell, datetime) else ""
            self.cells.write_datetime(*at, cell, self.book.format(look, f"yyyy-mm-dd{clock}"))
        else:
            self.cells.write_string(*at, _literal(str(cell)), looks)


def _literal(text: str) -> str:
    # XlsxWriter passes a string of this shape into the file as raw XML.
    return f"{text} " if text.startswith("<r>") and text.endswith("</r>") else text
