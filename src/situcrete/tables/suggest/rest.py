"""Columns that are one quantity whatever their names, as a log's probes are."""

import re
from dataclasses import replace

import numpy as np

from situcrete.core.glossary import Match, Quantity, split_header
from situcrete.core.parsers import units_in
from situcrete.core.units import find_unit
from situcrete.tables.body import Body
from situcrete.tables.cells import NUMBER, Cells
from situcrete.tables.fit import counts_rows, fitting_units, without_limits
from situcrete.tables.layout import Column
from situcrete.tables.schema import Schema

# "Probe 50 mm", "Wall (N)" and "probe_D" say where a probe is, and name no unit.
_PLACE = re.compile(r"(\d ?(mm|cm|m|in|ft)|[(_][ABDEKNSW])\W*$")
_LEAST_VALUES = 5  # different whole numbers, for a column to be measured and not a few names


def only_shares_a_name(header: str, cells: Cells, match: Match, schema: Schema) -> bool:
    """Whether a column such as "Element (°C)" or "Air (shaft)" is `rest`, in spite of its name."""
    if not schema.rest:
        return False
    rest, named = schema[schema.rest], match.quantity
    if named.unit == rest.unit:
        return bool(match.unit_text) and not find_unit(match.unit_text, rest.unit)
    if find_unit(split_header(header)[1], rest.unit):
        return True
    numbers = cells.numbers()[cells.kinds == NUMBER]
    measured = (numbers % 1).any() or (len(np.unique(numbers)) >= _LEAST_VALUES and numbers.min() > 1)
    return named.kind != "number" and bool(measured and fitting_units("", cells, rest))


def take_rest(body: Body, schema: Schema, found: dict[str, Column]) -> None:
    """Add to `found` each unread column that fits, and number those of each quantity in the same unit."""
    rest = schema[schema.rest]
    dated = any(column.meaning in schema.moments for column in found.values())
    for header, cells in body.cells.items():
        known = found.get(header, Column(header))
        # Beside the time stamps, "Temps" that goes up and down counts no time.
        spare = dated and known.basis == "header" and not known.unit and schema[known.meaning].optional
        if spare and np.mean(np.diff(cells.numbers()) < 0) > 0.1:
            del found[header]
        if header in body.headers and header not in found and not schema.sets_aside(header):
            unit = _unit_if_fitting(body.headers[header].spellings[0], cells, rest)
            found |= {} if unit is None else {header: Column(header, rest.name, "guess", unit)}
    columns = [
        found[header] for header in body.headers if header in found and found[header].meaning in schema
    ]
    alike = [column for column in columns if schema[column.meaning].unit == rest.unit]
    found |= {column.header: replace(column, repeat=at) for at, column in enumerate(alike, start=1)}


def _unit_if_fitting(header: str, cells: Cells, quantity: Quantity) -> str | None:
    """The unit that the header gives, or "" if it gives none; None if the column cannot be `quantity`."""
    cells = without_limits(cells, quantity)
    if _PLACE.search(header) and not fitting_units(header, cells, quantity):
        header = ""
    stated = split_header(header)[1]
    for unit in [stated] if stated else units_in(header):
        if own := find_unit(unit, quantity.unit):
            return own
    return "" if fitting_units(header, cells, quantity) and not counts_rows(cells) else None
