"""A table of new specimens, read as a saved model or equation takes it."""

from collections.abc import Collection, Sequence

import pandas as pd

from situcrete.core.notices import Notice
from situcrete.core.units import UNITS
from situcrete.models.columns import is_age
from situcrete.models.read.columns import Column, Sheet

# Values this many times outside the fitted range are in another unit.
_ANOTHER_UNIT = 20
_NEVER_NEGATIVE = [
    unit.symbol for unit in UNITS.values() if unit.dimension in ("time", "velocity", "density")
]


def read_new_rows(
    sheet: Sheet, columns: Sequence[Column], ranges: pd.DataFrame, ages: Collection[str]
) -> tuple[pd.DataFrame, list[Notice]]:
    """The values of `columns`, in the model's units.

    Parameters
    ----------
    ranges
        The fitted `low` and `high` of each of them.
    ages
        Those whose fitted values show them to be ages.
    """
    inputs, notices = {}, []
    for column, low, high in zip(columns, ranges.low, ranges.high, strict=False):
        header = sheet.find(column.name)
        inputs[column.name] = values = sheet.read(header, column)
        if low >= 0 and (column.name in ages or is_age(column.name) or column.unit in _NEVER_NEGATIVE):
            sheet.table.refuse(values.to_numpy() < 0, "This cannot be negative", "Correct the cell", header)
        if not column.numeric or bool(sheet.unit(header)) == bool(column.written):
            continue
        # With a unit on only one side nothing can be converted, so the values' size must bear it out.
        if column.written:
            text = f'"{header}" has no unit, and is read in {column.written} as in training.'
            mend = f'Put its unit in the header, as in "{column.name} ({column.written})"'
        else:
            text = f'"{header}" is not converted, because the training table gave no unit for it.'
            mend = "Give it in the unit of the training table, with none in the header"
        sizes = values.dropna().abs()
        too_large = sizes > _ANOTHER_UNIT * max(abs(low), abs(high))
        if len(sizes) and (too_large | sizes.between(0, low / _ANOTHER_UNIT, "neither")).all():
            cause = "These values are so far from the fitted ones that their unit must differ"
            raise sheet.error(cause, mend, column=header)
        notices.append(sheet.table.notice("unit-guessed", "warning", text, column=header))
    return pd.DataFrame(inputs), notices
