"""A table of new specimens, read as a saved model or equation takes it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from situcrete.core.glossary import key, split_header
from situcrete.core.notices import Notice
from situcrete.core.units import UNITS
from situcrete.models.columns import is_age
from situcrete.models.read.columns import PREDICTIONS, Column, Sheet, unused_columns

# Values this many times outside the fitted range are in another unit.
_ANOTHER_UNIT = 20
_NEVER_NEGATIVE = [
    unit.symbol for unit in UNITS.values() if unit.dimension in ("time", "velocity", "density")
]


@dataclass(frozen=True, eq=False)
class NewRows:
    """headers: the table's own for each input. cells: its columns, to stand beside the predictions."""

    inputs: pd.DataFrame
    headers: list[str]
    cells: dict[str, Any]
    notices: list[Notice]


def read_new_rows(
    sheet: Sheet, columns: Sequence[Column], ranges: pd.DataFrame, ages: Collection[str]
) -> NewRows:
    """ranges: the fitted range of each of `columns`. ages: those whose fitted values show them to be ages."""
    headers = [sheet.find(column.name) for column in columns]
    inputs, notices = pd.DataFrame(), list[Notice]()
    for column, header, low, high in zip(columns, headers, ranges.low, ranges.high, strict=False):
        inputs[column.name] = values = sheet.read(header, column)
        if low >= 0 and (column.name in ages or is_age(column.name) or column.unit in _NEVER_NEGATIVE):
            sheet.table.refuse(values.to_numpy() < 0, "This cannot be negative", "Correct the cell", header)
        if column.numeric and bool(sheet.unit(header)) != bool(column.written):
            notices.append(_unit_assumed(sheet, header, column, values.dropna().abs(), low, high))
    cells = {
        f"{header} (yours)" if key(split_header(header)[0]) in PREDICTIONS else header: typed.to_numpy()
        for header, typed in dict(sheet.table.carried()).items()
        if header not in sheet.estimates
    }
    notices += unused_columns(header for header in sheet.cells if header not in headers)
    return NewRows(inputs, headers, cells, notices)


def _unit_assumed(
    sheet: Sheet, header: str, column: Column, sizes: pd.Series, low: float, high: float
) -> Notice:
    """With a unit on only one side nothing can be converted, so the values' size must bear it out."""
    if column.written:
        text = f'"{header}" has no unit, and is read in {column.written} as in training.'
        mend = f'Put its unit in the header, as in "{column.name} ({column.written})"'
    else:
        text = f'"{header}" is not converted, because the training table gave no unit for it.'
        mend = "Give it in the unit of the training table, with none in the header"
    too_large = sizes > _ANOTHER_UNIT * max(abs(low), abs(high))
    if len(sizes) and (too_large | sizes.between(0, low / _ANOTHER_UNIT, "neither")).all():
        raise sheet.error(
            "These values are so far from the fitted ones that their unit must differ", mend, column=header
        )
    return sheet.table.notice("guessed-unit", "warning", text, column=header)
