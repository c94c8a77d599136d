"""A table of new specimens, read as a saved model or equation takes it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from situcrete.core.glossary import key, split_header
from situcrete.core.notices import Notice
from situcrete.core.settings import Settings
from situcrete.core.units import UNITS
from situcrete.core.wording import listed
from situcrete.files.questions import settled
from situcrete.files.sheet import TableInput, open_table
from situcrete.files.source import Source
from situcrete.models.columns import is_age
from situcrete.models.read.columns import Column
from situcrete.models.read.leakage import PREDICTIONS, derived_headers

# Values this many times outside the fitted range are in another unit.
_ANOTHER_UNIT = 20
_NEVER_NEGATIVE = [
    each.symbol for each in UNITS.values() if each.dimension in ("time", "velocity", "density")
]


@dataclass(frozen=True, eq=False)
class NewRows:
    """cells: the user's own columns, to stand beside the predictions. unread: a note on those not used."""

    source: Source
    inputs: pd.DataFrame
    cells: dict[str, Any]
    notices: list[Notice]
    unread: list[Notice]


def read_new_rows(
    table: TableInput,
    settings: Settings,
    ranges: pd.DataFrame,
    columns: Sequence[Column],
    ages: Collection[object] = (),
) -> NewRows:
    """ranges: the fitted range of each input.

    ages: the inputs whose fitted values show them to be ages.
    """
    source = settled(open_table(table, settings), settings)
    inputs, notices = {}, []
    for place, fitted in enumerate(ranges.to_dict("records")):
        name, header = fitted["column"], source.find(fitted["column"])
        unit, inputs[name] = columns[place].written, columns[place].read(source, header)
        if columns[place].numeric:
            if name in ages or is_age(name) or unit in _NEVER_NEGATIVE:
                _refuse_negative(source, header, inputs[name], fitted["low"])
            notices += _unit_notices(source, name, unit, inputs[name], fitted["low"], fitted["high"])
    used, earlier = set(map(source.find, inputs)), derived_headers(source)
    cells = {
        f"{header} (yours)" if key(split_header(header)[0]) in PREDICTIONS else header: each
        for header, each in source.typed_cells().items()
        if header not in earlier
    }
    others = [f'"{header}"' for header in source.headers if header not in used]
    unread = (
        [Notice("unread-column", "note", f"Not inputs of the model: {listed(others)}.")] if others else []
    )
    return NewRows(source, pd.DataFrame(inputs), cells, notices, unread)


def _refuse_negative(source: Source, header: str, values: pd.Series, lowest_fitted: float) -> None:
    if lowest_fitted >= 0 and len(rows := source.rows[(values < 0).to_numpy()]):
        raise source.error("This cannot be negative", "Correct it", row=int(rows[0]), column=header)


def _unit_notices(
    source: Source, name: str, fitted_in: str, values: pd.Series, low: float, high: float
) -> list[Notice]:
    """With a unit on only one side nothing can be converted, so the values' size must bear it out."""
    header = source.find(name)
    stated = source.stated_unit(header)
    if bool(stated) == bool(fitted_in):
        return []
    sizes = values.dropna().abs()
    far = (sizes > _ANOTHER_UNIT * max(abs(low), abs(high))) | (
        sizes.between(0, low / _ANOTHER_UNIT, "neither")
    )
    if len(sizes) and far.all():
        mend = (
            f'Put its unit in the header, as in "{name} ({fitted_in})"'
            if fitted_in
            else "Give it in the unit of the training table, with none in the header"
        )
        raise source.error(
            "These values are so far from the fitted ones that their unit must differ", mend, column=header
        )
    if fitted_in:
        text = f'"{header}" has no unit, and is read in {fitted_in} as in training.'
    else:
        text = f'"{header}" is not converted, because the training table gave no unit for it.'
    return [source.notice("guessed-unit", "warning", text, column=header)]
