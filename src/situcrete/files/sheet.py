"""Opening a user's file or DataFrame as a `Source`, whatever its format and layout."""

import hashlib
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import is_hashable

from situcrete.core.cells import cell_text, is_blank, says_nothing
from situcrete.core.errors import InputError
from situcrete.core.glossary import Quantity, key, match_counter
from situcrete.core.notices import Notice, Place
from situcrete.core.settings import Settings
from situcrete.core.units import find_unit
from situcrete.core.wording import rows_named
from situcrete.files import grid as grids
from situcrete.files.dialect import choose_sheet, split_text
from situcrete.files.disk import FilePath, decode
from situcrete.files.grid import Grid, OpenFile, Rows
from situcrete.files.layout import (
    Header,
    Recogniser,
    count_footer,
    find_header,
    has_readings_above,
    holds_a_reading,
    is_unsplit,
    join_headers,
)
from situcrete.files.selection import select, unique_headers
from situcrete.files.source import Source

TableInput = FilePath | pd.DataFrame

_SPLIT_NUMBER = re.compile(r"-?\d+(,\d+)?")


def open_table(
    table: TableInput | Source, settings: Settings, known: Sequence[Quantity] = (), *, until: str = ""
) -> Source:
    """Find the table and apply what `settings` say of its sheet, rows, cells and columns.

    A `Source` is read afresh with these settings, without going back to its file.
    `known` columns help to find its header. A row whose first cell is `until` starts another table.
    """
    mapped = {key(side) for pair in settings.stated("column") for side in pair.rpartition("=")[::2]}
    count_known = match_counter(known)

    def recognise(headers: Sequence[str]) -> int:
        return count_known(headers) + sum(key(header) in mapped for header in headers)

    sheet = settings.second_sheet if settings.second else "".join(settings.sheet[-1:]) or None
    if isinstance(table, Source) and table.path and sheet and key(sheet) != key(table.sheet):
        table = table.path
    if isinstance(table, Source):
        source = table.as_found or table
    elif isinstance(table, pd.DataFrame):
        source = _from_frame(table, recognise)
    elif isinstance(table, str | os.PathLike):
        source = _from_file(table, sheet, settings, recognise, until)
    else:
        raise InputError(f"A table cannot be a {type(table).__name__}", "Give a path or a pandas DataFrame")
    if sheet and not source.sheet:
        raise source.error("This is not a workbook, so `sheet` does not apply")
    return select(replace(source, second=settings.second), settings)


def _from_frame(frame: pd.DataFrame, recognise: Recogniser) -> Source:
    grids.check_size(len(frame), frame.shape[1], "table")
    frame = frame.set_axis(_frame_headers(frame.columns, recognise), axis="columns")
    taken = set(map(key, frame.columns))
    levels = [at for at, name in enumerate(frame.index.names) if name and key(str(name)) not in taken]
    if levels:
        frame = frame.reset_index(levels, allow_duplicates=True)
    headers = unique_headers([cell_text(name) for name in frame.columns])
    columns = [_frame_column(column) for _, column in frame.items()]
    filled = np.zeros(len(frame), dtype=bool)
    for column in columns:
        filled |= column != "" if column.dtype == object else ~np.isnan(column)
    cells = {header: column[filled] for header, column in zip(headers, columns, strict=True)}
    return Source("table", cells, np.flatnonzero(filled) + 2)


def _frame_headers(columns: "pd.Index[Any]", recognise: Recogniser) -> list[str]:
    """Levels of column names are joined as a file's header rows are."""
    if columns.nlevels == 1:
        return [cell_text(name) for name in columns]
    names = [""] * len(columns)
    for level in range(columns.nlevels):
        texts = map(cell_text, columns.get_level_values(level))
        lower = ["" if text.startswith("Unnamed: ") else text for text in texts]  # pandas' empty header
        names = join_headers(names, lower, recognise)
    # Where the last level repeats, as "mean" may under each reading, only the whole name tells them apart.
    return names if len(set(names)) == len(names) else [" ".join(map(cell_text, each)) for each in columns]


def _frame_column(column: "pd.Series[Any]") -> NDArray[Any]:
    if column.dtype.kind in "fiu":
        if column.dtype.kind != "f" and not column.hasnans:
            return column.to_numpy(dtype=np.int64)
        return column.to_numpy(dtype=np.float64, na_value=np.nan)
    cells = np.where(column.isna().to_numpy(), "", column.to_numpy(dtype=object))
    if column.dtype == object and not all(map(is_hashable, cells)):  # a list or an array in a cell
        return np.array([cell if is_hashable(cell) else str(cell) for cell in cells], dtype=object)
    return cells


def _from_file(
    path: FilePath, sheet: str | None, settings: Settings, recognise: Recogniser, until: str
) -> Source:
    file = path if isinstance(path, OpenFile) else OpenFile(path)
    name, data = file.name, file.data
    if file.book:
        grid = choose_sheet(file.book, sheet, recognise, "second_sheet" if settings.second else "sheet")
    else:
        grid = split_text(decode(data, name, settings.encoding), name, recognise)
    if until:
        grid = replace(grid, rows=list(takewhile(lambda row: row[:1] != [until], grid.rows)))
    header = find_header(grid.rows, recognise)
    if header is None:
        cause = "No header row was found" if any(map(any, grid.rows)) else "The file is empty"
        raise InputError(cause, "Put the name of each column above its readings", file=name)
    if has_readings_above(grid.rows, header):
        cause = f"This row looks like readings, but stands above the header in row {header.first_row + 1}"
        mend = "Move the header to the top, or leave an empty row under a title"
        raise InputError(cause, mend, file=name, row=header.first_row)
    return replace(_cut_out(grid, header, name), path=file.path, file_hash=hashlib.sha256(data).hexdigest())


def _cut_out(grid: Grid, header: Header, name: str) -> Source:
    numbered = [
        (number, row)
        for number, row in enumerate(grid.rows[header.body_start :], start=header.body_start + 1)
        if not all(map(says_nothing, row))
    ]
    width = len(header.names)
    if grid.separator == ",":
        _join_decimals([row for _, row in numbered], width)
    rows = [row if len(row) >= width else row + [""] * (width - len(row)) for _, row in numbered]
    numbers = [number for number, _ in numbered]
    end = len(rows) - count_footer(rows)
    titles = [
        index + 1 for index, row in enumerate(grid.rows[: header.first_row]) if not all(map(is_blank, row))
    ]
    notices = [
        Notice("rows-set-aside", "note", f"Not read as data: {what} in {rows_named(found)}.", Place(name))
        for what, found in (("the title", titles), ("notes under the table", numbers[end:]))
        if found
    ]
    notices += _footnote_warnings(numbered[end:], header, name)
    for number, row in numbered[:end]:
        if len(row) != width and (not all(map(is_blank, row[width:])) or grid.separator == " "):
            cause = f"The row has {len(row)} cells and the header has {width}"
            mend = "If numbers have decimal commas, separate the columns with semicolons"
            raise InputError(cause, mend, file=name, row=number)
    table = np.array([row[:width] for row in rows[:end]], dtype=object).reshape(end, width)
    kept = [index for index in range(width) if header.names[index] or not all(map(is_blank, table[:, index]))]
    headers = unique_headers(header.names)
    return Source(
        name,
        {headers[index]: table[:, index] for index in kept},
        np.array(numbers[:end], dtype=np.int64),
        notices=(*grid.notices, *notices),
        hidden_rows=grid.hidden_rows,
        title=tuple("\t".join(filter(None, map(cell_text, grid.rows[row - 1]))) for row in titles),
        checked=grid.checked,
        separator=grid.separator,
        sheet=grid.sheet,
    )


def _footnote_warnings(notes: list[tuple[int, list[Any]]], header: Header, name: str) -> Iterator[Notice]:
    for number, row in notes:
        note = " ".join(filter(None, map(cell_text, row)))
        if is_unsplit(note):
            mend = "Put each value in its column, or delete the row"
            raise InputError(
                f'"{note[:60]}" looks like a row typed into one cell', mend, file=name, row=number
            )
        if holds_a_reading(note, header.names):
            text = f'A note under the table is not read: "{note[:200]}".'
            yield Notice("rows-set-aside", "warning", text, Place(name, number))


def _join_decimals(rows: Rows, width: int) -> None:
    """iButtons write "C,34,622" for 34.622 °C. After a unit, the last column can be read no other way."""
    if width > 1 and all(
        len(row) - width in (0, 1)
        and find_unit(row[width - 2])
        and _SPLIT_NUMBER.fullmatch(",".join(row[width - 1 :]))
        for row in rows
    ):
        for row in rows:
            row[width - 1 :] = [".".join(row[width - 1 :])]
