"""A grid and its layout become a table. Nothing is guessed here: what cannot be read is asked about."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from situcrete.core.errors import InputError
from situcrete.core.glossary import Quantity
from situcrete.core.notices import Notice
from situcrete.tables.body import Body, cut
from situcrete.tables.cells import Cells
from situcrete.tables.grid import Grid
from situcrete.tables.layout import Column, Layout
from situcrete.tables.schema import Derived, Schema, ignoring
from situcrete.tables.table import REPEAT, Table
from situcrete.tables.values import read_values

Values = dict[str, NDArray[Any]]


def apply(grid: Grid, layout: Layout, schema: Schema, second: bool = False) -> Table:
    """Raises an InputError with a question for each column that cannot be read."""
    body, notices, questions = cut(grid, layout, second), list[Notice](), list[Notice]()
    read: dict[tuple[str, str], Values] = {}
    for quantity, across, columns in _groups(layout, schema):
        try:
            read[quantity.name, across] = read_values(body, columns, quantity)
        except InputError as error:
            if not quantity.optional and not _only_checks(quantity.name, layout, schema):
                questions += error.notices
                continue
            text = f'Column "{columns[0].header}" is not read: {error.cause}.'
            notices.append(body.notice("column-unreadable", "note", text, column=columns[0].header))
            unread = tuple(
                Column(column.header) if column in columns else column for column in body.layout.columns
            )
            body = replace(body, layout=replace(body.layout, columns=unread))
    if questions:
        raise InputError.asking(questions)
    entries, values = _lengthwise(read, body, schema)
    long = body if len(entries) == len(body) and not layout.across else body.with_rows(entries)
    frame = pd.DataFrame(
        {name: pd.Series(column, dtype=column.dtype) for name, column in values.items()},
        index=range(len(long)),
    )
    table = Table(
        **vars(long), frame=frame.set_axis(pd.Index(long.rows, name="row")), schema=schema, found=body
    )
    for derived in schema.derived:
        table = _with_derived(table, derived)
    return table.with_notices(*notices)


def _groups(layout: Layout, schema: Schema) -> Iterator[tuple[Quantity, str, list[Column]]]:
    """Each quantity's columns, apart for each value that lies across them."""
    for quantity in schema.quantities:
        groups: dict[str, list[Column]] = {}
        for column in layout.columns_of(quantity.name):
            as_row = quantity.repeats == "rows" and column.repeat
            # Spaces keep apart the repeats under one value, such as three cubes at 7 days.
            label = column.across + " " * column.repeat if column.across else str(as_row or "")
            groups.setdefault(label, []).append(column)
        yield from ((quantity, across, columns) for across, columns in groups.items())


def _only_checks(name: str, layout: Layout, schema: Schema) -> bool:
    """Whether a quantity serves only to work out another, which the sheet gives itself."""
    targets = [derived.name for derived in schema.derived if name in derived.inputs and derived.fills]
    given = (
        layout.columns_of(target) or _only_checks(target, layout, schema)
        for target in targets
        if target != name
    )
    return bool(targets) and all(given) and name not in schema.main


def _lengthwise(
    read: dict[tuple[str, str], Values], body: Body, schema: Schema
) -> tuple[NDArray[np.intp], Values]:
    """With a row for each value that lies across the columns. Gives each row's entry in `body` too."""
    labels = list(dict.fromkeys(across for _, across in read if across))
    whole = {
        name: column for (_, across), values in read.items() if not across for name, column in values.items()
    }
    if not labels:
        return np.arange(len(body)), whole
    spread: Values = {}
    for (_, across), values in read.items():
        for name, column in values.items() if across else ():
            side_by_side = spread.setdefault(name, np.full((len(body), len(labels)), np.nan))
            side_by_side[:, labels.index(across)] = column
    kept = np.asarray(~np.isnan(list(spread.values())).all(axis=0))
    kept[~kept.any(axis=1), 0] = True  # a row with no value at all still has to be seen
    entries, places = np.nonzero(kept)
    keys = {REPEAT: np.array(labels, dtype=object)}
    if key := body.layout.across:
        # The headers are read as a column of their own, at the address of the first row.
        heading = replace(body.with_rows(np.zeros(len(labels), np.intp)), cells={key: Cells.of(labels)})
        keys = read_values(heading, [Column(key, key, unit=schema[key].unit, decimal=".")], schema[key])
    return entries, {
        **{name: column[entries] for name, column in whole.items()},
        **{name: column[places] for name, column in keys.items()},
        **{name: column[kept] for name, column in spread.items()},
    }


def _with_derived(table: Table, derived: Derived) -> Table:
    if not all(name in table for name in derived.inputs) or not (derived.fills or derived.name in table):
        return table
    with np.errstate(all="ignore"):
        worked = np.asarray(derived.work(*map(table.numbers, derived.inputs)), dtype=float)
    typed, quantity = table.numbers(derived.name), table.schema[derived.name]
    filled = np.isnan(typed) & ~np.isnan(worked) & derived.fills
    if (impossible := filled & ((worked < quantity.possible[0]) | (worked > quantity.possible[1]))).any():
        value = f"{worked[impossible][0]:.4g} {quantity.unit}".strip()
        cause = f"The {quantity.label}, as {derived.wording}, is {value}, which is not possible"
        mend = "Correct the cells, or the units in their headers"
        table.refuse(impossible, cause, mend, derived.inputs[-1])
    if filled.any():
        text = f"The {quantity.label} is {derived.wording}."
        table = table.with_notices(table.notice("derived-column", "note", text))
    differ = np.abs(worked - typed) > derived.margin + derived.share * np.abs(typed)
    if differ.any() and (header := table.header(derived.name)):
        at = int(differ.argmax())
        source = next(filter(None, map(table.header, derived.inputs[::-1])), None)
        text = (
            f'Column "{header}" disagrees with {derived.wording} in {table.rows_named(differ)}:'
            f" {typed[at]:.4g} against {f'{worked[at]:.4g} {quantity.unit}'.strip()}."
        )
        answers = [ignoring(source, f'"{header}" is right')] if source else []
        answers.append(ignoring(header, f"It is {derived.wording}"))
        question = table.notice("said-twice", "question", text, at=at, column=header, answers=answers)
        table = table.with_notices(question)
    return table.assign(**{derived.name: np.where(filled, worked, typed)})
