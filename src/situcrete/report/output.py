"""A result's tables as CSV and JSON, in the user's units."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

import pandas as pd

from situcrete.core.display import Display
from situcrete.core.glossary import split_header
from situcrete.core.units import UNITS, find_unit
from situcrete.report.findings import Findings

# A spreadsheet would run such a cell, unless it is only a signed number.
_FORMULA = r"^(?=[=@\t\r]|[-+](?![\d.,]*$))"


def converted(frame: pd.DataFrame, units: Mapping[str, str], show: Display) -> pd.DataFrame:
    changed = {name: unit for name, unit in units.items() if name in frame and show.unit(unit) != unit}
    return frame.assign(
        **{name: show.values(frame[name].astype(float), unit) for name, unit in changed.items()}
    )


def _in_users_units(result: Findings, name: str) -> pd.DataFrame:
    show = result.settings.show
    table = converted(result.tables()[name], result.units_of(name), show)
    if columns := result.units_by_row.get(name):
        table[columns] = table[columns].mul([show.values(1.0, unit) for unit in table["unit"]], axis="index")
        table["unit"] = table["unit"].map(show.unit)
    return table


def labelled_table(result: Findings, name: str) -> pd.DataFrame:
    """One table with each unit in its header, as the reader expects it."""
    show, units = result.settings.show, result.units_of(name)
    labels = {column: show.label(_without_unit(column, unit), unit) for column, unit in units.items() if unit}
    return _in_users_units(result, name).rename(columns=labels)


def _without_unit(column: str, unit: str) -> str:
    name, own = split_header(column)
    return name if unit in UNITS and find_unit(own, unit) else column


def csv_bytes(result: Findings) -> bytes:
    """The main table. Excel needs the byte-order mark to read UTF-8."""
    table = labelled_table(result, next(iter(result.tables())))
    texts = {str(name): _as_text(column) for name, column in table.items() if column.dtype.kind == "O"}
    headers = list(_as_text(pd.Series(table.columns)))
    return table.assign(**texts).to_csv(index=False, header=headers, float_format="%.10g").encode("utf-8-sig")


def _as_text(column: "pd.Series[Any]") -> "pd.Series[Any]":
    return column.astype(object).replace(_FORMULA, "'", regex=True)


def json_text(result: Findings) -> str:
    """One object: a list of records under each table's name, then single facts, units and notes."""
    show = result.settings.show
    tables = {name: _in_users_units(result, name) for name in result.tables()}
    units = result.units()
    facts = {
        name: show.values(value, units[name]) if name in units and value is not None else value
        for name, value in result.facts().items()
    }
    facts["units"] = {name: show.unit(unit) for name, unit in units.items() if unit}
    facts["notes"] = result.all_notes()
    facts["notices"] = [asdict(notice) for notice in result.all_notices()]
    # pandas writes NaN as null and NumPy's numbers as plain ones, and is quick on large tables.
    style: dict[str, Any] = {"date_format": "iso", "double_precision": 12, "default_handler": str}
    parts = [
        f"{json.dumps(name)}:{table.to_json(orient='records', **style)}" for name, table in tables.items()
    ]
    return "{" + ",".join([*parts, pd.Series(facts, dtype=object).to_json(**style)[1:]])
