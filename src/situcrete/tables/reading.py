"""The one way to read a user's table."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from situcrete.core.errors import InputError
from situcrete.core.notices import Notice
from situcrete.core.settings import Settings
from situcrete.core.verdicts import try_other_readings
from situcrete.tables.apply import apply
from situcrete.tables.body import View
from situcrete.tables.grid import Grid, join_grids, open_grid
from situcrete.tables.layout import Layout, Part, load_layouts
from situcrete.tables.record import reading_notices
from situcrete.tables.schema import Schema
from situcrete.tables.suggest import suggest
from situcrete.tables.table import Table, TableInput


def read_table(
    given: TableInput | Table | Sequence[TableInput],
    schema: Schema,
    settings: Settings,
    near: float | None = None,
) -> Table:
    """Read a file or a DataFrame. A `Table` is read afresh with these settings, from the cells that it holds.

    Several files are read as one table, each a part of it.

    Parameters
    ----------
    near
        A time at which the table is known to begin, in seconds since 1970. It can settle the order of a date.

    Raises
    ------
    InputError
        With every question that keeps the cells from being read. Doubts that leave them readable are in the
        table's `notices`, for the job to try.
    """
    saved = [
        layout for path in settings.layout for layout in load_layouts(path) if layout.schema == schema.name
    ]
    encoding = settings.encoding or next((layout.encoding for layout in saved), None)
    files: Sequence[Any] = given if isinstance(given, list | tuple) and given else [given]
    grid = (
        given.grid if isinstance(given, Table) else join_grids([open_grid(file, encoding) for file in files])
    )
    layout, doubts = _suggest_by_first_that_fits(grid, schema, settings, saved, near)
    questions = [doubt for doubt in doubts if doubt.severity == "question"]
    for part in layout.parts if grid.files or len(layout.parts) == 1 else ():
        _refuse_ragged_rows(grid, part)
    if any(question.code == "misplaced-rows" for question in questions):
        raise InputError.asking(questions)
    try:
        table = apply(grid, layout, schema, settings.second)
    except InputError as error:
        raise InputError.asking([*questions, *error.notices]) from None
    return table.with_notices(*doubts, *reading_notices(table))


def settled(table: Table, settings: Settings) -> Table:
    """The table of a job that gives no verdict, once its reader has no question left."""
    try_other_readings(table.notices, settings, lambda other: "")
    return table


def _suggest_by_first_that_fits(
    grid: Grid, schema: Schema, settings: Settings, saved: list[Layout], near: float | None
) -> tuple[Layout, list[Notice]]:
    for layout in saved[:-1]:
        with suppress(InputError):
            return suggest(grid, schema, settings, layout, near)
    return suggest(grid, schema, settings, saved[-1] if saved else None, near)


def _refuse_ragged_rows(grid: Grid, part: Part) -> None:
    """A text file's row with more cells than its header has a separator inside a value."""
    if not grid.sheet(part.sheet, part.transposed).widths:
        return
    view = View(grid, part)
    widths = np.array(view.sheet.widths)
    width = widths[part.header[0] - 1 : part.header[1]].max()
    too_long = view.kinds[:, width:].any(axis=1)
    # Between spaces, nothing shows which cell of a short row is the empty one.
    too_short = (widths[part.header[1] :] < width) & (grid.separator == " ")
    for row in view.rows[(too_long | too_short) & view.filled].tolist():
        if part.roles.get(row, "data") == "data":
            cause = f"The row has {widths[row - 1]} cells and the header has {width}"
            mend = "If numbers have decimal commas, separate the columns with semicolons"
            raise InputError(cause, mend, file=part.sheet or grid.name, row=row)
