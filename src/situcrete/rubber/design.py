"""The most rubber that keeps a required strength, where it replaces its own volume of aggregate."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from situcrete.core.display import CONTENT
from situcrete.result import Result
from situcrete.rubber.model.relations import DOSES, RELATIONS
from situcrete.rubber.model.strength import most_rubber, strength_inputs, strength_kept
from situcrete.rubber.model.volumes import EQUAL_VOLUME, balanced_density, densities
from situcrete.rubber.notices import remark_notices, unmatched_types
from situcrete.rubber.read.mixes import read_requirements
from situcrete.rubber.saved import EquationsInput, FittedRelation, first_that_applies, in_order_of_use
from situcrete.rubber.settings import DesignSettings
from situcrete.tables.table import TableInput


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class RubberDesign(Result):
    """The most rubber for each mix, in kg/m³.

    Attributes
    ----------
    mixes
        `rubber` is the most at which the 5 % point keeps the required strength. At `rubber_on_average` the
        estimate itself falls to it, so half of all tests would fail.
    used
        Each relation, with the positions in `mixes` that it served.
    """

    settings: DesignSettings
    mixes: pd.DataFrame
    used: tuple[tuple[FittedRelation, pd.Index], ...]

    def units(self) -> Mapping[str, str]:
        strengths = ("control_strength", "required_strength", "strength", "lower", "upper")
        contents = dict.fromkeys(("rubber", "aggregate_removed", "rubber_on_average"), CONTENT)
        return {**dict.fromkeys(strengths, "MPa"), **contents, "density": "kg/m³", "replacement": "%"}


def run_design(table: TableInput | None, equations: EquationsInput, settings: DesignSettings) -> RubberDesign:
    """Design each mix by the first relation for strength that applies to it."""
    read = read_requirements(table, settings)
    relations = [
        relation for relation in in_order_of_use(equations) if RELATIONS[relation.name].scales_control
    ]
    frame = read.frame
    served = list(first_that_applies(relations, "strength", frame.assign(**dict.fromkeys(DOSES, 0.0))))
    unmatched = unmatched_types(relations, frame, settings.specimen_type)
    mixes = pd.concat([_design(relation, rows, settings) for relation, rows in served]).sort_index()
    return RubberDesign(
        settings=settings,
        sources=read.sources,
        notices=(*read.notices, *unmatched, *remark_notices(mixes)),
        mixes=read.beside(mixes),
        used=tuple((relation, rows.index) for relation, rows in served),
    )


def _design(relation: FittedRelation, rows: pd.DataFrame, settings: DesignSettings) -> pd.DataFrame:
    kept = strength_kept(relation.equation, settings)
    needed = (rows.required_strength / rows.control_strength).to_numpy()
    # Rubber replaces sand, and cannot replace more than there is.
    room = (rows.control_sand / EQUAL_VOLUME(R=1, **densities(settings))).fillna(np.inf).to_numpy()
    rubber = np.minimum(most_rubber(kept, "lower", needed), room)
    mixes = rows.assign(rubber=rubber, aggregate_removed=EQUAL_VOLUME(R=rubber, **densities(settings)))
    found = relation.equation.predict(strength_inputs(rows.control_strength.to_numpy(), rubber, settings))
    remarks = {
        "the control itself is below the required strength": needed > 1,
        "the equation has no interval: fit it to more mixes": np.isnan(rubber),
        "the control has no strength to spare once scatter is allowed for": rubber == 0,
        "all the sand is replaced": rubber == room,
        "the most rubber that was tested": rubber == kept.rubber.max(),
        "extrapolates in control strength": found.extrapolates,
    }
    return mixes[["mix", "control_strength", "required_strength", "rubber", "aggregate_removed"]].assign(
        replacement=100 * mixes.aggregate_removed / mixes.control_sand,
        strength=found.value.to_numpy(),
        lower=found.lower.to_numpy(),
        upper=found.upper.to_numpy(),
        density=balanced_density(mixes, settings),
        rubber_on_average=np.minimum(most_rubber(kept, "value", needed), room),
        relation=relation.label,
        remark=np.select(list(remarks.values()), list(remarks), ""),
    )
