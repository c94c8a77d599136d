"""Find the header and the block of samples in a record saved as text, whoever's format it is."""

import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats
from situcrete.core.cells import NUMBER
from situcrete.core.errors import InputError
from situcrete.core.glossary import key
from situcrete.core.units import find_unit, words
from situcrete.files.disk import decode

LVM_TIME = "X_Value"
_HEAD = 16384  # bytes in which the samples must begin
_NUMBER = re.compile(NUMBER)
_SAMPLE_LINE = re.compile(rb'[ "]*([-+]?[.,]?\d|[,;|\t])')
_TIME_NAMES = {key(name) for name in ("tempo", "tiempo", "temps", "Zeit", "zaman", "时间")}
_TIME_UNITS = {"second": "s", "microsecs": "µs", "microsec": "µs", "microsecond": "µs", "milliseconds": "ms"}
_TDS_COLUMN = 3  # older Tektronix scopes put their settings to the left of the samples

Rows = list[list[str]]


@dataclass(frozen=True)
class _Layout:
    """The rows above the samples, and how the samples are written."""

    head: Rows
    separator: str
    decimal: str
    width: int
    first_column: int
    full: bool  # the first row holds a number in each column, and nothing else

    def setting(self, name: str) -> str:
        """The cell after a label in the head."""
        return next(("".join(row[1:2]) for row in reversed(self.head) if key(row[0]) == name), "")

    @property
    def titles(self) -> Rows:
        """The row of names, and any row of units under it."""
        rows = [row for row in self.head if any(row)][-2:]
        under_time = (cell for name, cell in zip(*rows, strict=False) if names_time(name))
        has_units = len(rows) == 2 and (
            key(rows[1][0]) == "sequence"
            or any(unit_named(cell, alone=True) for cell in (rows[1][0], *under_time))
        )
        titles = rows if has_units else rows[-1:]
        return titles if titles and len(titles[0]) >= self.width else []


@dataclass(frozen=True)
class TextExport:
    """A file's columns and their names. That of time, which stood at `time_place`, comes first."""

    name: str
    layout: _Layout
    names: list[str]
    columns: list[Floats]
    time_place: int

    def signals(self) -> Iterator[tuple[str, Floats]]:
        """The other columns, by name or number, without those that are empty or only number the rows."""
        first = int(len(self.columns) > 1)
        for number, (title, values) in enumerate(
            zip(self.names[first:], self.columns[first:], strict=True), 1
        ):
            idle = np.isnan(values).all() or (self.time_place and counts_rows(values))
            if title == LVM_TIME or not idle:
                yield title or str(number), values

    def time_unit(self) -> str | None:
        # A row of remarks, or a first sample that is no number, may stand between the names and the samples.
        layout, place = self.layout, self.time_place
        named = [row for row in layout.head[-3:] if len(row) >= layout.width and names_time(row[0])]
        cells = [*(row[0] for row in named), *(row[place] for row in layout.titles if row[place:])]
        return next(filter(None, map(unit_named, reversed(cells))), None)

    def seconds(self, cell: str) -> float:
        """A start or a step of time, as the header states it."""
        if not _NUMBER.fullmatch(cell):
            raise InputError(
                "The header lacks the start or the step of time", "Export it again", file=self.name
            )
        return float(cell.replace(",", "."))


def parse_text(data: bytes, name: str, encoding: str | None) -> TextExport:
    if data.startswith(b"PK\x03\x04"):
        raise InputError("A workbook is not read as a record", "Save its sheet as CSV", file=name)
    if b"\0" in data[:_HEAD]:  # UTF-16, whatever the table's code page
        data, encoding = decode(data, name).encode(), None
    layout = _find_layout(data, name, encoding)
    columns = list(_read_columns(_without_footer(data), layout, name))
    names = [*(layout.titles or [[]])[0], *[""] * len(columns)][: len(columns)]
    named = [place for place, title in enumerate(names) if names_time(title)]
    place = named[0] if named else time_column(columns) or 0
    order = sorted(range(len(names)), key=lambda other: other != place)
    return TextExport(name, layout, [names[each] for each in order], [columns[each] for each in order], place)


def _find_layout(data: bytes, name: str, encoding: str | None) -> _Layout:
    lines = data[:_HEAD].removeprefix(b"\xef\xbb\xbf").splitlines()
    for count, line in enumerate(lines):
        text = line.decode("latin-1")
        separator = next((mark for mark in "\t;|" if mark in text.strip(" ")), "")
        separator = separator or ("," if "," in text and not re.search(r"\d +[-+]?\d", text) else " ")
        cells = _cells(text, separator)
        old_tektronix = cells[0] == "Record Length" and len(cells) > _TDS_COLUMN + 1 and cells[_TDS_COLUMN]
        first = _TDS_COLUMN if old_tektronix else 0
        numbers = [bool(_NUMBER.fullmatch(cell)) for cell in cells[first:] if cell]
        if numbers and all(numbers[:2]):
            above = b"\n".join(lines[:count])
            head = (above.decode() if above.isascii() else decode(above, name, encoding)).split("\n")[:count]
            decimal = "," if any("," in cell for cell in _sample_cells(lines, count, separator)) else "."
            rows = [_cells(row, separator) for row in head]
            width = _width(cells[first:], rows)
            return _Layout(rows, separator, decimal, width, first, sum(numbers) == len(cells) == width)
    raise InputError("The record is empty: it holds no rows of numbers", "Export it again", file=name)


def _without_footer(data: bytes) -> bytes:
    """Up to the last line that starts with a number or an empty cell: remarks may follow the samples."""
    end = len(data)
    for line in reversed(data[-_HEAD:].splitlines(keepends=True)):
        if _SAMPLE_LINE.match(line):
            return data[:end]
        end -= len(line)
    return data


def _cells(line: str, separator: str) -> list[str]:
    if separator == " ":  # a unit in brackets belongs to the name before it
        return re.split(r"\s+(?![\s(\[])", line.strip("# "))
    return [cell.strip(' "#') for cell in line.split(separator)]


def _sample_cells(lines: list[bytes], first: int, separator: str) -> list[str]:
    return _cells(separator.encode().join(lines[first : first + 5]).decode("latin-1"), separator)


def _width(cells: list[str], head: Rows) -> int:
    """How many columns hold samples. A channel's first cells may be empty, so its name counts too."""
    if head and head[-1][0] == LVM_TIME:
        return len([title for title in head[-1] if title not in ("Comment", "")])
    filled = max(column for column, cell in enumerate(cells) if _NUMBER.fullmatch(cell)) + 1
    named = len([title for title in head[-1] if title]) if head else 0
    return max(filled, min(named, len(cells), 2))


def _read_columns(data: bytes, layout: _Layout, name: str) -> Floats:
    """The samples, a row for each of the file's columns."""

    def read(**options: Any) -> pd.DataFrame:
        frame: pd.DataFrame = pd.read_csv(
            io.BytesIO(data),
            sep=r"\s+" if layout.separator == " " else layout.separator,
            decimal=layout.decimal,
            header=None,
            skiprows=len(layout.head),
            dtype=np.float64,
            encoding_errors="replace",
            low_memory=False,
            **options,
        )
        return frame

    if layout.full:
        with suppress(ValueError):  # quicker, unless a later row is not full
            return read(na_filter=False).to_numpy().T
    try:
        frame = read(usecols=range(layout.first_column, layout.first_column + layout.width))
    except ValueError as error:
        row, cause = None, "The samples are not all written with the same separator and decimal mark"
        for number, line in enumerate(data.splitlines()[len(layout.head) :], start=len(layout.head) + 1):
            cells = _cells(line.decode(errors="replace"), layout.separator)[layout.first_column :]
            if text := next(
                (cell for cell in cells[: layout.width] if cell and not _NUMBER.fullmatch(cell)), ""
            ):
                row, cause = number, f'"{text[:40]}" stands among the samples'
                break
        raise InputError(cause, "Keep one block of numbers in the file", file=name, row=row) from error
    return frame.to_numpy().T


def time_column(columns: Sequence[Floats]) -> int | None:
    """The place of the column that always rises. Times come before a mere count of the samples."""
    rising = [place for place, column in enumerate(columns) if _rises(column[:_HEAD])]
    return (
        min(rising, key=lambda place: counts_rows(columns[place]), default=None)
        if len(rising) < len(columns)
        else None
    )


def _rises(column: Floats) -> bool:
    steps = np.diff(column)
    return bool(
        steps.min(initial=0) == 0 and 2 * np.count_nonzero(steps) > steps.size
    )  # rounded times repeat


def counts_rows(column: Floats) -> bool:
    return column.size > 2 and bool((np.diff(column[:100]) == 1).all())


def names_time(title: str) -> bool:
    first = "" if "=" in title else "".join(words(title)[:1])  # "t0 = 0 s" is a setting
    return first.startswith("time") or first in _TIME_NAMES or (first == "t" and bool(unit_named(title)))


def unit_named(title: str, alone: bool = False) -> str | None:
    """The unit of time that ends a title, as in "time (us)", "t_ms" and "Second"."""
    parts = words(title)
    if not parts or (alone and len(parts) > 1):
        return None
    return _TIME_UNITS.get(parts[-1]) or find_unit(parts[-1], "s")
