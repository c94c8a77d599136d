"""One quantity's columns as typed values in house units."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from situcrete.core.arrays import Bools, Floats
from situcrete.core.cells import ERROR_VALUE, UNWORKED
from situcrete.core.errors import InputError
from situcrete.core.glossary import Quantity, key
from situcrete.core.notices import Answer, Notice
from situcrete.core.units import convert, find_unit, units_like
from situcrete.tables.body import Body
from situcrete.tables.cells import NUMBER, WORD, Cells
from situcrete.tables.fit import likeliest_units, read_flag, sides, without_limits
from situcrete.tables.layout import Column
from situcrete.tables.moments import read_moments
from situcrete.tables.schema import IGNORE, ignoring
from situcrete.tables.stamps import StampError

LARGEST = 1e30  # beyond any reading, and small enough to square
_DITTO = ("", "ditto", "dito", "do", "idem", "同上")  # as `key` leaves them, so any mark such as " is ""
_MOST_ASKED = 5  # different texts of one column, in one round


def read_values(body: Body, columns: Sequence[Column], quantity: Quantity) -> dict[str, NDArray[Any]]:
    """By the frame's column name. Empty cells are NaN, or "" in text."""
    name = quantity.name
    if quantity.kind == "moment":
        return _moments(body, columns, quantity)
    if quantity.kind == "size":
        three = sides(_prepared(body, columns[0], quantity))
        return {
            f"{name}_{at}": read_numbers(body, columns[0], quantity, side) for at, side in enumerate(three, 1)
        }
    values: dict[str, NDArray[Any]] = {}
    for column in columns:
        cells = _prepared(body, column, quantity)
        read = (read_numbers if quantity.kind == "number" else _words)(body, column, quantity, cells)
        own = f"{name}_{column.repeat}" if column.repeat and quantity.repeats != "rows" else name
        values[own] = np.where(cells.filled, read, values[own]) if own in values else read
    if quantity.repeats == "mean" and name not in values:
        values[name] = pd.DataFrame(values).mean(axis="columns").to_numpy()
    return values


def _prepared(body: Body, column: Column, quantity: Quantity) -> Cells:
    cells = body.cells[column.header]
    if quantity.fills_down and cells.share(WORD) > 0:
        dittos = cells.filled & cells.map(lambda text: len(text) < 6 and key(text) in _DITTO).astype(bool)
        cells = cells.filled_down(dittos)
    if column.filled_down:
        return cells.filled_down()
    return without_limits(cells, quantity)


def read_numbers(body: Body, column: Column, quantity: Quantity, cells: Cells) -> Floats:
    """In the house unit. A cell with a unit of its own is converted from that."""
    written, header = cells.numbers(column.decimal), column.header
    if not column.decimal and (doubtful := cells.doubtful).any():
        answers = [
            Answer("It marks decimals", "decimal", "comma"),
            Answer("It marks thousands", "decimal", "point"),
        ]
        cause = f'The comma in "{cells.texts[doubtful][0]}" could mark decimals or thousands'
        body.refuse(doubtful, cause, "", header, answers)
    _refuse_unreadable(body, header, cells, cells.filled & np.isnan(written), "a number")
    body.refuse(np.abs(written) > LARGEST, "The value is infinite or too large", "Correct the cell", header)
    if quantity.unit and not find_unit(column.unit, quantity.unit) and cells.filled.any():
        raise _unit_question(body, column, quantity, written)
    values, typed = written.copy(), cells.units
    for unit in pd.unique(typed[cells.filled]):
        own = find_unit(unit or column.unit, quantity.unit) if quantity.unit else None
        if own:
            values[typed == unit] = convert(written[typed == unit], own, quantity.unit)
        elif unit == "%" and not quantity.unit:
            values[typed == unit] /= 100
        elif unit:
            _refuse_unreadable(body, header, cells, typed == unit, f"in a unit of {quantity.label}")
    _refuse_impossible(body, column, quantity, values, written)
    return values


def _refuse_impossible(
    body: Body, column: Column, quantity: Quantity, values: Floats, written: Floats
) -> None:
    # Rounded, so that a value on the limit is not refused for having been converted.
    rounded = values.round(9) if np.nanmax(np.abs(values), initial=0) < 1e15 else values
    if (impossible := (rounded < quantity.possible[0]) | (rounded > quantity.possible[1])).any():
        unit = quantity.unit and (find_unit(column.unit, quantity.unit) or "")
        low, high = (convert(end, quantity.unit, unit) for end in quantity.possible)
        span = f"at least {low:.6g}" if np.isinf(high) else f"from {low:.6g} to {high:.6g}"
        cause = f"{f'{written[impossible][0]:g} {unit}'.strip()} is not a possible {quantity.label} ({span})"
        mend = "Correct the cell or the header's unit, or leave the cell empty"
        body.refuse(impossible, cause, mend, column.header)


def _unit_question(body: Body, column: Column, quantity: Quantity, written: Floats) -> InputError:
    """It offers the units in which the values are plausible."""
    likely = likeliest_units(written, quantity, units_like(quantity.unit))
    cause = f'"{column.unit}" is not a known unit of {quantity.label}'
    if not column.unit:
        doubt = f"could be {' or '.join(likely)}" if likely else f"fit no unit of {quantity.label}"
        cause = f"The column has no unit, and values near {np.nanmedian(written):g} {doubt}"
    mend = "Put the unit in the header, or say which it is"
    if column.unit == "%":  # a share is another quantity, and no slip in the unit
        likely, mend = [], f"The {quantity.label} is needed itself, not as a percentage. {quantity.help}"
    meaning = f"{quantity.label} {column.repeat or ''}".strip()
    answers = [
        Answer(f"They are in {unit}", "column", f"{column.header}={meaning} ({unit})") for unit in likely
    ]
    return body.error(cause, mend.strip(), column=column.header, answers=answers or [ignoring(column.header)])


def _words(body: Body, column: Column, quantity: Quantity, cells: Cells) -> NDArray[Any]:
    is_flag = quantity.kind == "flag"
    read = read_flag if is_flag else quantity.read
    if not read:
        errors = [text for text in cells.distinct if text[0] == "#" and ERROR_VALUE.fullmatch(text)]
        _refuse_unreadable(body, column.header, cells, np.isin(cells.texts, errors), "a name")
        return cells.texts
    values = cells.map(lambda text: read(text) if text else np.nan if is_flag else "")
    choices = ("yes", "no") if is_flag else quantity.choices
    expected = f"one of: {', '.join(choices)}" if choices else f"a {quantity.label}"
    _refuse_unreadable(body, column.header, cells, values == np.array(None), expected, choices)
    return values.astype(float) if is_flag else values


def _moments(body: Body, columns: Sequence[Column], quantity: Quantity) -> dict[str, NDArray[Any]]:
    """With `name_offset`, the seconds ahead of UTC, where the stamps or the layout's zone say."""
    pieces = {column.piece: _prepared(body, column, quantity) for column in columns}
    try:
        stamps = read_moments(pieces, body.layout.date_order, body.layout.time_zone)
    except StampError as error:
        raise body.error(
            error.cause, error.mend, at=error.index, column=columns[0].header, answers=error.answers
        ) from None
    return {
        quantity.name: stamps.wall,
        **({} if stamps.offsets is None else {f"{quantity.name}_offset": stamps.offsets}),
    }


def _refuse_unreadable(
    body: Body, header: str, cells: Cells, unreadable: Bools, expected: str, choices: Sequence[str] = ()
) -> None:
    """Not understood means ask: one question for each different text."""
    questions: list[Notice] = []
    for text in cells[unreadable].distinct[:_MOST_ASKED]:
        where, shown = unreadable & (cells.texts == text), text[:60]
        answers = [
            Answer(f'"{shown}" means {choice}', "cell", f"{header}: {text}={choice}") for choice in choices
        ]
        # A cell with a number in it holds a reading, and to discard that would flatter the verdict.
        holds_number = any(map(str.isdigit, text)) and not ERROR_VALUE.fullmatch(text)
        if not holds_number:
            answers.append(Answer(f'"{shown}" means no reading', "empty", text))
        elif not choices:
            answers.append(Answer("It has this value", "cell", f"{header}: {text}=VALUE", example=True))
        if unreadable.sum() == cells.filled.sum():
            answers.append(ignoring(header))
        kinds_in_row = (column.kinds[where.argmax()] for column in body.cells.values())
        if not holds_number and NUMBER not in kinds_in_row:
            answers.append(body.row_answer("This row is not data", np.flatnonzero(where)[:1], IGNORE))
        cause, mend = f'"{shown}" is not {expected}', "Correct the cell"
        if text == UNWORKED:
            cause, answers = "The formula has no stored value", []
            mend = "Open the workbook in a spreadsheet program, let it calculate, and save it"
        questions += body.error(cause, mend, at=int(where.argmax()), column=header, answers=answers).notices
    if questions:
        raise InputError.asking(questions)
