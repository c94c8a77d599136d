"""The catalogue's equations as entrants in a comparison. Nothing in them is fitted."""

from collections.abc import Collection
from typing import Any

import numpy as np

from situcrete.core.glossary import match_header
from situcrete.core.units import convert
from situcrete.models import columns as names
from situcrete.models.read.specimens import Specimens
from situcrete.standards.published.catalogue import CATALOGUE, giving
from situcrete.standards.published.columns import QUANTITIES
from situcrete.tables.fit import fitting_units

# For each property that a target may be: the catalogue's name, its unit, and a median that fits that unit.
_OUTPUTS = {"strength": ("strength", "MPa", 150), "static modulus": ("static_modulus", "GPa", 80)}


def suited_equations(specimens: Specimens) -> dict[str, dict[str, Any]]:
    """The equations that give every row an estimate, each with the input and factor for its variables."""
    output, unit, largest = _OUTPUTS.get(names.measured_property(specimens.target.name) or "", ("", "", 0))
    if specimens.target.unit not in ("", unit) or np.median(specimens.sample.target) > largest:
        return {}
    readings, known = {}, {}
    for header, column in specimens.columns.items():
        match = match_header(header, QUANTITIES[1:])
        # A column whose values do not fit is another quantity, and still a fair input.
        if (
            match
            and column.numeric
            and (units := fitting_units(header, specimens.sheet.cells[header], match.quantity))
        ):
            factor = convert(1.0, column.unit or units[0], match.quantity.unit)
            readings[match.quantity.name] = [(column.name, factor)]
            known[match.quantity.name] = specimens.sample.inputs[column.name] * factor
    return {
        equation.name: {
            variable.name: readings[variable.name]
            for variable in equation.variables
            if variable.name in readings
        }
        for equation in giving(output, readings)
        if np.isfinite(equation.raw(**known)).all()
    }


def using_most_readings(equations: Collection[str]) -> list[str]:
    """Where rebound and velocity are both known, the equations for one alone would only crowd the ranking."""
    readings = {name: len({"rebound", "velocity"}.intersection(CATALOGUE[name].inputs)) for name in equations}
    return [name for name, count in readings.items() if count != 1 or max(readings.values()) == 1]
