"""How a column is written: its unit, its decimal mark, and whether a value stands once for its group."""

from dataclasses import replace

import numpy as np

from situcrete.core.glossary import Quantity
from situcrete.core.parsers import amounts_in, units_in
from situcrete.core.units import find_unit
from situcrete.tables.body import Body
from situcrete.tables.cells import Cells
from situcrete.tables.fit import likeliest_units, sides, units_within, without_limits
from situcrete.tables.layout import Column
from situcrete.tables.moments import counts_time


def with_notation(column: Column, quantity: Quantity, body: Body, decimal: str) -> Column:
    """Whatever cannot be settled is left empty, for `apply` to ask about. `decimal` is the user's mark."""
    cells = body.cells[column.header]
    column = replace(
        column, filled_down=quantity.fills_down and not column.across and _is_written_once(cells)
    )
    if quantity.kind == "moment":
        return replace(column, unit=counts_time(cells.numbers()))
    if quantity.kind not in ("number", "size"):
        return replace(column, unit="")
    cells = sides(cells)[0] if quantity.kind == "size" else without_limits(cells, quantity)
    stated = quantity.unit and (column.unit or cells.unit)
    units = [find_unit(stated, quantity.unit) or ""] if stated else _units_offered(quantity, body)
    if cells.doubtful.any():
        decimal = decimal or _decimal_mark(cells, quantity, units, body) or column.decimal
        column = replace(column, decimal=decimal)
    if stated or not quantity.unit:
        return replace(column, unit=units[0] or stated)
    likely = units[:1]
    if (len(units) > 1 or quantity.rival) and cells.filled.any():
        likely = _likely_units(cells.numbers(decimal), quantity, units, body)
    return replace(column, unit=likely[0] if len(likely) == 1 else "", unit_guessed=bool(cells.filled.any()))


def _is_written_once(cells: Cells) -> bool:
    """Where values repeat, or nearly every row has its own, an empty cell is a lost one."""
    values = cells.codes[cells.filled]
    return bool(cells.filled[0] and (values[1:] != values[:-1]).all() and 3 * len(values) <= 2 * len(cells))


def _units_offered(quantity: Quantity, body: Body) -> list[str]:
    """A unit that a title, note or constant column names is the column's. That of an amount there may be."""
    if not quantity.guesses:
        return [quantity.unit]
    texts = [note.text for note in body.notes]
    constants = [cells.distinct[0] for cells in body.cells.values() if len(cells.distinct) == 1]
    named = {find_unit(unit, quantity.unit) for text in texts + constants for unit in units_in(text)} - {None}
    used = {find_unit(amount.unit, quantity.unit) for text in texts for amount in amounts_in(text)} - {None}
    return sorted(map(str, named)) or [*quantity.guesses, *sorted(map(str, used - set(quantity.guesses)))]


def _likely_units(written: np.ndarray, quantity: Quantity, units: list[str], body: Body) -> list[str]:
    likely = likeliest_units(written, quantity, units)
    # In Python the house unit is the convention, so a DataFrame that fits it leaves no doubt.
    conventional = body.grid.file is None and likely == [quantity.unit]
    if not quantity.rival or not likely or conventional:
        return likely
    rivals, lowest, highest = quantity.rival
    return [*likely, *rivals] if lowest <= np.nanmedian(written) < highest else likely


def _decimal_mark(cells: Cells, quantity: Quantity, units: list[str], body: Body) -> str:
    """By the rest of the column, then by the plausible range, then by the rest of the table."""
    if len(cells.proven_marks) == 1:
        return next(iter(cells.proven_marks))
    known = [unit for unit in units if unit or not quantity.unit]
    for usual in (True, False):
        marks = [mark for mark in ".," if units_within(cells.numbers(mark), quantity, known, usual=usual)]
        if len(marks) == 1:
            return marks[0]
    return table_mark(cells, body)


def table_mark(cells: Cells, body: Body) -> str:
    """The decimal mark that the whole table shows; "" if it leaves a comma in these cells in doubt."""
    proven = cells.proven_marks or set().union(*(column.proven_marks for column in body.cells.values()))
    if len(proven) == 1:
        return next(iter(proven))
    if not any("," in text for text in cells[cells.doubtful].distinct):
        return "."
    return "," if body.grid.separator == ";" else ""
