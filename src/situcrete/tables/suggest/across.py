"""Headers that hold the values of a quantity, as "7 days" and "28 days" hold ages."""

import re
from collections.abc import Iterator
from dataclasses import replace

from situcrete.core.glossary import Quantity, key, mentions, split_header, words
from situcrete.core.parsers import amounts_in
from situcrete.core.statistics import STATISTICS
from situcrete.core.units import find_unit
from situcrete.tables.body import Body
from situcrete.tables.fit import fitting_units, share_readable
from situcrete.tables.layout import Column
from situcrete.tables.schema import Across, Schema


def find_across(body: Body, schema: Schema, found: dict[str, Column]) -> str:
    """Add such columns to `found`, and give their quantity's name; "" if there are none."""
    for across in schema.across:
        plain = {column.meaning for column in found.values() if not column.across and not column.repeat}
        if across.key in plain or (across.beside and across.beside not in plain):
            continue
        columns = _headed_by_keys(list(_columns(body, schema, across, found)), schema, across, plain)
        labels = [(column.meaning, column.across) for column in columns]
        # Several specimens may stand under one value, as three cubes do under "7 days".
        for at, column in enumerate(columns):
            if schema[column.meaning].repeats == "rows" and labels.count(labels[at]) > 1:
                columns[at] = replace(column, repeat=labels[: at + 1].count(labels[at]))
        places = {(column.meaning, column.across, column.repeat) for column in columns}
        if len({label for _, label in labels}) > 1 and len(places) == len(labels):
            found |= {column.header: column for column in columns}
            return across.key
    return ""


def _headed_by_keys(columns: list[Column], schema: Schema, across: Across, plain: set[str]) -> list[Column]:
    """Almost any header could be a name, and many hold a number, so these need more evidence."""
    quantity = schema[across.key]
    if quantity.kind == "text":
        # Each name has the first of the values, which no column gives for them all.
        alike = {name for name in across.values if schema[name].unit == schema[across.values[0]].unit}
        names = {column.across for column in columns if column.meaning in alike and not alike & plain}
        return [
            column for column in columns if column.across in names and key(column.across) not in STATISTICS
        ]
    named = any(mentions(column.header, (quantity.name, *quantity.cues)) for column in columns)
    if across.zero and not named:
        counts = [float(column.across) for column in columns]
        return columns if 0 in counts and max(counts) >= quantity.usual[0] else []
    return columns


def _columns(body: Body, schema: Schema, across: Across, found: dict[str, Column]) -> Iterator[Column]:
    quantity, values = schema[across.key], [schema[name] for name in across.values]
    for name, header in body.headers.items():
        known = found.get(name, Column(name))
        label, rest = _split(header.spellings[0], quantity, across, values)
        if not label or known.meaning not in ("", *across.values) or not body.cells[name].filled.any():
            continue
        if quantity.kind == "text" and known.basis == "header" and not known.repeat:
            continue
        unit = split_header(rest)[1] or find_unit(rest.strip("()[] ") if rest[:1] in "([" else "") or ""
        named = [value for value in values if value.name == known.meaning] or [
            value for value in values if mentions(rest, (value.name, *value.spellings, *value.stems))
        ]
        # With no name, the cells have to show what they are.
        fitting = [value for value in values if value.unit and find_unit(unit, value.unit)]
        first = values[0]
        if not unit and (not first.unit or first.unit in fitting_units(rest, body.cells[name], first)):
            fitting = values
        for value in (named or fitting)[:1]:
            if share_readable(body.cells[name], value) > 0 and not mentions(rest, schema.harmless):
                basis = known.basis or "guess"
                yield replace(
                    known, meaning=value.name, basis=basis, unit=known.unit or unit, across=label, repeat=0
                )


def _split(header: str, quantity: Quantity, across: Across, values: list[Quantity]) -> tuple[str, str]:
    """The value of `quantity` that a header holds, or "", and the rest of the header."""
    if quantity.kind == "text":
        names = {key(spelling) for value in values for spelling in (value.name, *value.spellings)}
        parts = split_header(header)[0].split()
        kept = [part for part in parts if key(part) not in names and not names.issuperset(words(part))]
        return " ".join(kept), header
    if mentions(header, across.zero):
        return "0", header
    for amount in amounts_in(header):
        if re.fullmatch(r"\d[CF]", amount.written):
            continue  # "Cube 1C" was not cured at 1 °C
        unit = find_unit(amount.unit, quantity.unit) if quantity.unit else ""
        rest = header.replace(amount.written if unit or not amount.unit else f"{amount.value:g}", " ", 1)
        # A bare number is the quantity only where that has no unit, or the header names it.
        if unit or not quantity.unit or mentions(rest, (quantity.name, quantity.unit)):
            return f"{amount.value:g} {unit or quantity.unit}".strip(), rest.strip()
    return "", header
