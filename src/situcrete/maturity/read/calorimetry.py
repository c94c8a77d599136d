"""Heat of hydration from an isothermal calorimeter's export."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from situcrete.core.settings import Settings
from situcrete.maturity.heat_columns import CALORIMETER_RUN
from situcrete.result import Result
from situcrete.tables.reading import read_table, settled
from situcrete.tables.table import Table, TableInput

_AGE_HOURS = 48.0
# A run set to end at 48 h has its last reading a moment before.
_SHORTFALL_HOURS = 0.25
_BATH = (19.0, 21.0)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Heat(Result):
    """A calorimeter's run.

    Attributes
    ----------
    history
        The heat in J/g, against hours on the export's own clock.
    heat
        After 48 hours, J/g.
    bath
        The run's temperature in °C; 20 if the export has none.
    """

    sources: tuple[Table, ...]
    history: pd.DataFrame
    heat: float
    bath: float

    def units(self) -> Mapping[str, str]:
        return {"time": "h", "heat": "J/g"}

    def facts(self) -> Mapping[str, Any]:
        return {"heat": self.heat}


def read_calorimetry(given: TableInput, settings: Settings) -> Heat:
    """The table may be bare, or stand between a summary and statistics."""
    table = settled(read_table(given, CALORIMETER_RUN, settings), settings)
    table.require("time")
    table.require("normalized_heat", "normalized_heat_flow", "heat_flow")
    notices = []
    heat, flow = _from_time_zero(table, "normalized_heat"), table.numbers("heat_flow")
    if heat.empty:
        heat = _integral_of_flow(table)
        notices.append(table.notice("heat-from-flow", "note", "The heat is the integral of the heat flow."))
    elif (flow == table.numbers("normalized_heat_flow"))[flow > 0].any():
        text = f"In {table.name} the sample was 1 g, or its mass was not entered."
        notices.append(table.notice("sample-mass", "warning", text))
    if heat.empty:
        raise table.error("No row after time 0 has a heat or a heat flow", "Export the whole run")
    hours = heat.index.to_numpy() / 3600
    if hours[-1] < _AGE_HOURS - _SHORTFALL_HOURS:
        raise table.error(f"The run ends at {hours[-1]:.1f} h, before {_AGE_HOURS:g} h", "Give a longer run")
    temperatures = _from_time_zero(table, "temperature")
    bath = float(temperatures.median()) if len(temperatures) else 20.0
    if not _BATH[0] <= bath <= _BATH[1]:
        text = f"{table.name} was measured at {bath:.0f} °C, not at 20 °C."
        notices.append(table.notice("bath-temperature", "warning", text))
    return Heat(
        settings=settings,
        sources=(table,),
        notices=tuple(notices),
        history=pd.DataFrame({"time": hours, "heat": heat.to_numpy()}),
        heat=float(np.interp(_AGE_HOURS, hours, heat)),
        bath=bath,
    )


def _from_time_zero(table: Table, name: str) -> "pd.Series[float]":
    """A quantity's values in order, indexed by the second."""
    values = pd.Series(table.numbers(name), table.numbers("time")).dropna()
    return values[values.index >= 0].sort_index()


def _integral_of_flow(table: Table) -> "pd.Series[float]":
    """In J/g, by the trapezoidal rule."""
    flow = _from_time_zero(table, "normalized_heat_flow")
    if flow.empty:
        masses = pd.Series(table.numbers("mass")).dropna().unique()
        if len(masses) != 1:
            raise table.error("The heat flow needs the sample's one mass", 'Give it in a column "mass (g)"')
        flow = _from_time_zero(table, "heat_flow") / masses[0]
    return (flow.rolling(2).mean() * flow.index.to_series().diff()).fillna(0).cumsum()
