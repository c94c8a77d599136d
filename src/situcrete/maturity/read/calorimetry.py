"""Heat of hydration from an isothermal calorimeter's export."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from situcrete.core.glossary import Quantity, split_header
from situcrete.core.notices import Answer
from situcrete.core.settings import Settings
from situcrete.core.units import find_unit
from situcrete.files.sheet import TableInput, open_table
from situcrete.files.table import TidyTable, read_column, tidy
from situcrete.result import Result

_COLUMNS = (
    Quantity("time", unit="s"),
    Quantity("temperature", unit="°C"),
    Quantity("heat"),
    Quantity("normalized_heat", ("normalised heat",), unit="J/g"),
    Quantity("time_markers", kind="text"),
)
_MASS = Quantity(
    "mass",
    ("sample mass", "sample weight", "weight", "cement mass", "binder mass"),
    unit="g",
    possible=(0.01, 1e4),
)
_FLOW_UNIT = re.compile(r"[(\[_, ]\s*([mµμu]?)W(?:\s*[/_]\s*(k?g))?[)\]]?\s*$")
_WATTS = {"": 1.0, "m": 1e-3, "µ": 1e-6, "μ": 1e-6, "u": 1e-6}
_AGE_HOURS = 48.0
# A run set to end at 48 h has its last reading a moment before.
_SHORTFALL_HOURS = 0.25
_BATH = (19.0, 21.0)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Heat(Result):
    """history: heat against hours on the export's own clock. heat: after 48 hours, J/g."""

    history: pd.DataFrame
    heat: float
    bath: float
    """The run's temperature in °C; 20 if the export has none."""

    def units(self) -> Mapping[str, str]:
        return {"time": "h", "heat": "J/g"}

    def facts(self) -> Mapping[str, Any]:
        return {"heat": self.heat}


def read_calorimetry(table: TableInput, settings: Settings) -> Heat:
    """The table may be bare, or stand between a summary and statistics."""
    source = open_table(table, settings, _COLUMNS, until="Data series")
    read = _with_heat(_with_time(tidy(source, _COLUMNS)))
    frame = read.frame.dropna(subset=["time", "normalized_heat"]).query("time >= 0").sort_values("time")
    if frame.empty:
        raise read.error("No row after time 0 has a normalized heat", "Export the whole run")
    hours, heat = frame["time"].to_numpy() / 3600, frame["normalized_heat"].to_numpy()
    if hours[-1] < _AGE_HOURS - _SHORTFALL_HOURS:
        raise source.error(f"The run ends at {hours[-1]:.1f} h, before {_AGE_HOURS:g} h", "Give a longer run")
    notices = [each for each in read.source.notices if each.code == "heat-from-flow"]
    if "heat" in frame and frame["heat"].equals(frame["normalized_heat"]):
        text = f"In {source.name} the sample was 1 g, or its mass was not entered."
        notices.append(source.notice("sample-mass", "warning", text))
    bath = float(frame["temperature"].median()) if "temperature" in frame else np.nan
    if bath < _BATH[0] or bath > _BATH[1]:
        text = f"{source.name} was measured at {bath:.0f} °C, not at 20 °C."
        notices.append(source.notice("bath-temperature", "warning", text))
    return Heat(
        settings=settings,
        sources=(source,),  # the instrument's units are fixed, so nothing was guessed
        notices=tuple(notices),
        history=pd.DataFrame({"time": hours, "heat": heat}),
        heat=float(np.interp(_AGE_HOURS, hours, heat)),
        bath=float(np.nan_to_num(bath, nan=20.0)),
    )


def _with_time(read: TidyTable) -> TidyTable:
    """Some exports head the time with the moment at which the run began, over its unit."""
    for header in read.source.headers:
        if "time" not in read.frame and (unit := find_unit(split_header(header)[1], "s")):
            seconds = read_column(read.source, header, _COLUMNS[0], unit)[0]
            read = TidyTable(read.frame.assign(time=seconds), read.source)
    read.require("time")
    return read


def _with_heat(read: TidyTable) -> TidyTable:
    """Where the export has no heat per gram, it is the integral of the heat flow over the sample's mass."""
    if "normalized_heat" in read.frame and read.frame["normalized_heat"].notna().any():
        return read
    source = read.source
    flows = [found for found in map(_FLOW_UNIT.search, source.headers) if found]
    flows = [found for found in flows if source.number_share(found.string) > 0]
    flows = [found for found in flows if found[2]] or flows
    if not flows:
        answer = Answer("A column is the heat flow", "column", "YOUR HEADER=heat flow (mW)", example=True)
        raise source.error("There is no normalized heat, and no heat flow in W or mW", answers=[answer])
    header, prefix, per = flows[0].string, flows[0][1], flows[0][2]
    if len(flows) > 1:
        answers = [Answer("It is another sample", "column", f"{each.string}=ignore") for each in flows]
        raise source.error("There are several columns of heat flow", "Keep one", answers=answers)
    grams = {"g": 1.0, "kg": 1e3}[per] if per else _sample_mass(read)
    frame = read.frame.assign(flow=source.numbers(header) * _WATTS[prefix] / grams)
    frame = frame.dropna(subset=["time", "flow"]).query("time >= 0").sort_values("time")
    steps = frame["flow"].rolling(2).mean() * frame["time"].diff()
    text = f'The heat is the integral of "{header}" from time 0{"" if per else f", over {grams:g} g"}.'
    source = source.with_notices(source.notice("heat-from-flow", "note", text))
    return TidyTable(frame.assign(normalized_heat=steps.fillna(0).cumsum()), source)


def _sample_mass(read: TidyTable) -> float:
    masses = tidy(read.source, (_MASS,)).frame.get("mass", pd.Series()).dropna().unique()
    if len(masses) != 1:
        raise read.error("The heat flow needs the sample's one mass", 'Give it in a column "mass (g)"')
    return float(masses[0])
