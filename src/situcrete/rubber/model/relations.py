"""The relations of rubberized concrete, as forms to fit.

Habib and Yildirim (2022, doi 10.3989/mc.2022.13621) name the inputs of seven relations. The forms here are
situcrete's own, as are the relations beyond those seven.
"""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from situcrete.core.formula import Formula
from situcrete.rubber.columns import MIX_COLUMNS

SYMBOLS = {
    "R": "rubber",
    "V": "rubber_space",
    "D": "density",
    "D0": "control_density",
    "fc": "strength",
    "fc0": "control_strength",
    "fr": "flexural_strength",
    "fr0": "control_flexural_strength",
    "fsp": "splitting_strength",
    "fsp0": "control_splitting_strength",
    "Es": "static_modulus",
    "Es0": "control_static_modulus",
    "Ed": "dynamic_modulus",
}
UNITS = {quantity.name: quantity.unit for quantity in MIX_COLUMNS} | {"rubber_space": "%"}
DOSES = ("rubber", "rubber_space")


@dataclass(frozen=True)
class Relation:
    """A form to fit: `symbol` = `text`, in MPa, GPa (moduli) and kg/m³.

    Attributes
    ----------
    by_specimen
        It has a compressive strength on one side only, so it is fitted apart for each type of specimen.
    """

    name: str
    symbol: str
    text: str
    by_specimen: bool = False

    @cached_property
    def formula(self) -> Formula:
        return Formula(self.text)

    @property
    def output(self) -> str:
        """The column that it gives."""
        return SYMBOLS[self.symbol]

    @property
    def inputs(self) -> dict[str, str]:
        """The column for each symbol."""
        return {symbol: SYMBOLS[symbol] for symbol in self.formula.names if symbol in SYMBOLS}

    @property
    def scales_control(self) -> bool:
        """Whether it gives the control's own value at no rubber, so that controls cannot test it."""
        return f"{self.symbol}0" in self.inputs

    def usable_rows(self, mixes: pd.DataFrame) -> pd.DataFrame:
        """The mixes that have its output and inputs, and can test it."""
        rows = mixes.dropna(subset=[self.output, *self.inputs.values()])
        return rows[rows.rubber > 0] if self.scales_control else rows


# For each property, the first whose inputs a mix has is used.
RELATIONS = {
    relation.name: relation
    for relation in (
        Relation("strength-from-dynamic", "fc", "a * Ed^b * exp(-(k * R / 100))", by_specimen=True),
        Relation("strength-by-volume", "fc", "fc0 * exp(-(k * V / 10))"),
        Relation("strength", "fc", "fc0 * exp(-(k * R / 100))"),
        Relation("flexural-from-control", "fr", "fr0 * exp(-(k * R / 100))"),
        Relation("flexural", "fr", "a * fc^b * exp(-(k * R / 100))", by_specimen=True),
        Relation("flexural-from-dynamic", "fr", "a * Ed^b * exp(-(k * R / 100))"),
        Relation("flexural-from-control-strength", "fr", "a * sqrt(fc0) * exp(-(k * R / 100))", True),
        Relation("splitting-from-control", "fsp", "fsp0 * exp(-(k * R / 100))"),
        Relation("splitting", "fsp", "a * fc^b * exp(-(k * R / 100))", by_specimen=True),
        Relation("splitting-from-control-strength", "fsp", "a * sqrt(fc0) * exp(-(k * R / 100))", True),
        Relation("static-from-dynamic", "Es", "a * Ed * exp(-(k * R / 100))"),
        Relation("static-from-control", "Es", "Es0 * exp(-(k * R / 100))"),
        Relation("static", "Es", "a * sqrt(fc)", by_specimen=True),
        Relation("static-from-control-strength", "Es", "a * sqrt(fc0) * exp(-(k * R / 100))", True),
        Relation("density", "D", "D0 - k * R"),
    )
}
