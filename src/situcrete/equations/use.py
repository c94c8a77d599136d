"""The catalogue put to use: listed, evaluated on values or a table, and ranked against cores."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats
from situcrete.core.errors import InputError
from situcrete.core.notices import Notice
from situcrete.equations.model.ranking import rank_against_cores, rank_against_moduli
from situcrete.equations.read.inputs import CatalogueInputs, read_inputs
from situcrete.equations.settings import EquationSettings
from situcrete.result import Result
from situcrete.standards.published.catalogue import CATALOGUE, find
from situcrete.standards.published.columns import QUANTITIES
from situcrete.standards.published.equation import Equation
from situcrete.standards.published.strength import GROWTH, projection
from situcrete.survey.read.survey import Survey
from situcrete.tables.table import TableInput

_UNITS = {quantity.name: quantity.unit for quantity in QUANTITIES}
_ERRORS = ("bias", "rmse", "rmse_as_published", "shifted_rmse")
_MODULUS_ERRORS = {"modulus_ranking.bias": "GPa", "modulus_ranking.rmse": "GPa", "mse": "GPa²", "mape": "%"}
_PROJECTED = Notice(
    "projection",
    "warning",
    "This is a projection, not a test, and accepts no concrete. From 7 days it can be a third out, and from "
    "earlier by more. Break specimens at 28 days.",
)
_UNCALIBRATED = Notice(
    "uncalibrated",
    "warning",
    "A published equation can be out by 10 MPa (1,450 psi) on another concrete. Calibrate it on cores.",
)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class EquationUse(Result):
    """Published equations, and what they give in MPa or GPa.

    Attributes
    ----------
    values
        The inputs, and each equation's result on its own basis; NaN outside its range.
    ranking
        The equations for strength against the cores, best first; None with no cores. `shifted_rmse` is the
        leave-one-out error after a shift to the cores. One that is out of range at any core ranks last.
    modulus_ranking
        Those for static modulus against measured moduli, by MAPE: for each dynamic modulus and for all
        pooled, beside a straight line. `values` uses the first dynamic modulus.
    catalogue
        The equations that were used, or all of them.
    """

    settings: EquationSettings
    values: pd.DataFrame | None
    ranking: pd.DataFrame | None
    catalogue: pd.DataFrame
    equations: tuple[Equation, ...]
    modulus_ranking: pd.DataFrame | None = None
    survey: Survey | None = None

    def units(self) -> Mapping[str, str]:
        results = {equation.name: _UNITS[equation.output] for equation in self.equations}
        return {**_UNITS, **results, **dict.fromkeys((*_ERRORS, "measured"), "MPa"), **_MODULUS_ERRORS}


def run_equations(
    table: TableInput | None, core_results: TableInput | None, settings: EquationSettings
) -> EquationUse:
    """List the equations; or, given values, evaluate and rank them."""
    named = tuple(dict.fromkeys(find(name) for name in settings.name))
    read = read_inputs(table, core_results, settings, named)
    notices = read.notices
    if (
        "strength" in read.values
        and "strength_28" not in read.values
        and any(equation in GROWTH for equation in named)
    ):
        named = tuple(projection(equation) if equation in GROWTH else equation for equation in named)
        notices += (_PROJECTED,)
    only_listed = table is None and not settings.value
    equations = named or (tuple(CATALOGUE.values()) if only_listed else _satisfied(read.values))
    for_strength = [equation for equation in equations if equation.output == "strength" and not only_listed]
    for_modulus = [equation for equation in equations if equation.output == "static_modulus"]
    values = None if only_listed else _evaluated(equations, read)
    ranking = moduli = None
    if for_strength and read.cores is not None and not np.isnan(read.cores).all():
        ranking = rank_against_cores(for_strength, read.values, read.cores, read.mix_of)
    if for_modulus and read.has_measured_moduli:
        moduli = rank_against_moduli(for_modulus, read.values, read.dynamic)
    return EquationUse(
        settings=settings,
        sources=read.sources,
        notices=(*notices, _UNCALIBRATED) if for_strength else notices,
        values=values,
        ranking=ranking,
        modulus_ranking=moduli,
        catalogue=_listing(equations),
        equations=equations,
        survey=read.survey,
    )


def _satisfied(inputs: Mapping[str, Floats]) -> tuple[Equation, ...]:
    if equations := tuple(
        equation for equation in CATALOGUE.values() if set(equation.inputs) <= inputs.keys()
    ):
        return equations
    given = " and ".join(name.replace("_", " ") for name in inputs) or "these columns"
    mend = "Give a rebound, velocity, strength or modulus. For frequencies or records, run modulus first"
    raise InputError(f"No equation works from {given} alone", mend)


def _evaluated(equations: tuple[Equation, ...], read: CatalogueInputs) -> pd.DataFrame:
    inputs = read.values
    used = [variable.name for equation in equations for variable in equation.variables]
    outside = np.full(len(read.names), "", dtype=object)
    for equation in equations:
        outside[equation.outside(**inputs)] += f", {equation.name}"
    columns = {
        **({"location": read.names} if read.sources else {}),
        **{name: inputs[name] for name in used if name in inputs},
        **{equation.name: equation.evaluate(**inputs) for equation in equations},
        "outside_range": [names.removeprefix(", ") for names in outside],
    }
    return pd.DataFrame(columns)


def _listing(equations: tuple[Equation, ...]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "name": equation.name,
            "title": equation.title,
            "gives": equation.output.replace("_", " "),
            "needs": ", ".join(equation.inputs).replace("_", " "),
            "formula": f"{equation.result.symbol} = {equation.formula.text()}",
            "units": equation.units,
            "basis": equation.basis,
            "range": equation.ranges,
            "source": equation.source,
            "note": equation.note,
            "unconfirmed": equation.unconfirmed,
        }
        for equation in equations
    )
