"""The properties of a rubberized mix, from its control and its rubber content."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from situcrete.core.errors import InputError
from situcrete.core.settings import refuse_given
from situcrete.result import Result
from situcrete.rubber.columns import MEASURED
from situcrete.rubber.model.relations import DOSES, UNITS
from situcrete.rubber.model.volumes import VOLUME_BALANCE, balanced_density, with_rubber_space
from situcrete.rubber.notices import refuse_idle_densities, remark_notices, unmatched_types
from situcrete.rubber.read.mixes import Mixes, read_mixes
from situcrete.rubber.saved import EquationsInput, FittedRelation, first_that_applies, in_order_of_use
from situcrete.rubber.settings import RubberEstimateSettings
from situcrete.tables.table import TableInput

PROPERTIES = tuple(quantity.name for quantity in MEASURED)
_NUMBERS = ["value", "lower", "upper"]


def column_of(output: str, part: str) -> str:
    """Compressive strength has the plain `lower` and `upper`, as in the other jobs."""
    if part == "value":
        return output
    return part if output == "strength" else f"{output}_{part}"


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class RubberEstimate(Result):
    """The properties of rubberized mixes, in MPa, GPa (moduli) and kg/m³.

    Attributes
    ----------
    mixes
        Each mix's `rubber`; each property, with its 90 % interval and the relation that gave it; a `remark`.
    used
        Each relation that gave a number, with the inputs of the mixes that it served.
    """

    settings: RubberEstimateSettings
    mixes: pd.DataFrame
    used: tuple[tuple[FittedRelation, pd.DataFrame], ...]
    read: Mixes

    def units(self) -> Mapping[str, str]:
        bounded = {column_of(name, part): UNITS[name] for name in PROPERTIES for part in _NUMBERS}
        return {"rubber": UNITS["rubber"], **bounded}


def run_estimate(
    table: TableInput | None, equations: EquationsInput, settings: RubberEstimateSettings
) -> RubberEstimate:
    """Estimate each property of each mix by the first relation whose inputs it has."""
    read = read_mixes(table, settings)
    relations = in_order_of_use(equations)
    frame = with_rubber_space(read.frame, settings)
    mixes = frame[["mix", "rubber"]].copy()
    remarks, used = pd.Series("", frame.index), []
    for output in PROPERTIES:
        found = pd.DataFrame(np.nan, frame.index, _NUMBERS).assign(relation="")
        for relation, rows in first_that_applies(relations, output, frame):
            found.loc[rows.index] = estimates = _apply(relation, rows, remarks)
            used.append((relation, rows[estimates.value.notna()]))
        if output == "density":
            balanced = balanced_density(frame[found.relation == ""], settings).dropna()
            found.loc[balanced.index, "value"] = balanced
            found.loc[balanced.index, "relation"] = VOLUME_BALANCE
        mixes[[column_of(output, part) for part in found.columns]] = found
    if (mixes.filter(like="relation") == "").all(axis=None):
        raise InputError(
            "There is no control strength to estimate from",
            "Add a control strength column, or a row with no rubber and its strength, or `control_strength`",
            file=read.table.name if read.sources else None,
        )
    refuse_idle_densities(frame, settings, balanced=bool((mixes.density_relation == VOLUME_BALANCE).any()))
    if frame.replacement.isna().all():
        refuse_given(settings, ["control_sand"], "no replacement is given as a share of it")
    remarks[mixes.relation == ""] += "; no strength: the control strength is not known"
    mixes["remark"] = remarks.str.removeprefix("; ")
    unmatched = unmatched_types(relations, frame, settings.specimen_type)
    return RubberEstimate(
        settings=settings,
        sources=read.sources,
        notices=(*read.notices, *unmatched, *remark_notices(mixes)),
        mixes=read.beside(mixes),
        used=tuple((relation, rows) for relation, rows in used if len(rows)),
        read=read,
    )


def _apply(relation: FittedRelation, rows: pd.DataFrame, remarks: pd.Series) -> pd.DataFrame:
    """The relation's estimates, with none past the most rubber that was tested. It adds to `remarks`."""
    equation = relation.equation
    found = equation.predict(dict(rows)).set_index(rows.index)[_NUMBERS]
    output, tested = equation.target.name.replace("_", " "), rows
    for dose in (variable for variable in equation.variables if variable.name in DOSES):
        tested = rows[~dose.outside(rows[dose.name]) | (rows[dose.name] < dose.high)]
    remarks.loc[rows.index.drop(tested.index)] += f"; no {output}: more rubber than was tested"
    for variable in equation.variables:
        outside = tested.index[variable.outside(tested[variable.name])]
        remarks.loc[outside] += f"; {output} extrapolates in {variable.name.replace('_', ' ')}"
    return found.loc[tested.index].reindex(rows.index).assign(relation=relation.label)
