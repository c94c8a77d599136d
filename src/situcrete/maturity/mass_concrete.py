"""Mass concrete: its temperatures against the limits, and whether its cover may come off.

The cover is whatever keeps the faces warm: blankets, or the forms themselves. Concrete cracks when its
surface is much colder than its core, and a bared surface falls towards the air. So one limit serves for
core to surface and for core to the day's mean air, as ACI's guidance on ACI 301 has it.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats
from situcrete.core.display import Display
from situcrete.core.notices import Answer, Notice
from situcrete.core.settings import confirmation
from situcrete.maturity.model.air import Air
from situcrete.maturity.model.probe_fit import fit_probe
from situcrete.maturity.model.probes import HOUR
from situcrete.maturity.model.section import THICK, cool_from
from situcrete.maturity.plausible import is_possible
from situcrete.maturity.read.answers import column_is
from situcrete.maturity.read.sensors import name_of, temperature_columns
from situcrete.maturity.read.temperatures import Log
from situcrete.maturity.settings import EstimateSettings, Limits

# A core that is this many K over its start, and this many over the air, through its third day may be `THICK`.
# Chosen on simulated pours: of the thin ones, only those under blankets stay so warm.
_OVER_START, _OVER_AIR, _THIRD_DAY = 10.0, 17.0, 3.0
_IN_OTHER_UNITS = 200.0  # mm; a raft's thickness is no more than this in cm or inches
_UNLOGGED_AIR = 2.0  # K under the fresh concrete, assumed
# Concrete that is within so many K of its peak before so many days is thin, or heated by steam.
_NEAR_PEAK, _SOONEST_PEAK = 3.0, 0.5
_SETTLED = 1.0  # K a day; a core that cools faster is still well above its surroundings


@dataclass(frozen=True)
class MassConcrete:
    """A pour that is thick, or whose difference has been over its limit."""

    thick: bool
    temperatures: pd.DataFrame
    """At each of the log's ages: `core`, `surface`, `air`, `difference`, `above_air` and `cooling`."""
    hold: Notice | None
    """Why the cover must stay on, if it must."""
    cool_since: float
    """The age in days since which it has been within the limit. NaN under a `hold`."""

    def hours_over(self, limits: Limits) -> list[float]:
        """For how long the core has been over the limit on the peak, and the difference over its own."""
        over = self.temperatures[["core", "difference"]] > [limits.peak_limit, limits.difference_limit]
        hours = np.diff(self.temperatures["age"], prepend=0.0) / HOUR
        return list(map(float, hours @ over.to_numpy()))


def degrees(difference: float, show: Display) -> str:
    """A difference in °C, for a sentence that already says that it is one."""
    return show(difference, "Δ°C").replace("Δ", "")


def logged_air(log: Log) -> Air | None:
    """None if the log has no air, or only a logger's fault codes."""
    if log.air is None or not (real := is_possible(log.air)).any():
        return None
    return Air(log.ages[real], log.air[real])


def judge_mass(log: Log, readings: Floats, settings: EstimateSettings) -> MassConcrete | None:
    """None for an ordinary slab or wall. Only measured temperatures count, and no weather forecast."""
    # A probe that has fallen silent keeps its last reading, so that losing one frees nothing.
    core = np.fmax.reduce(pd.DataFrame(readings.T).ffill().to_numpy(), axis=1)
    surface = np.where(np.isfinite(readings).sum(axis=0) > 1, np.fmin.reduce(readings), np.nan)
    difference = core - surface
    limit, air = settings.difference_limit, logged_air(log)
    around = air or (None if settings.air is None else Air.steady(settings.air))
    stated = settings.thickness or 0.0
    shown = settings.show(stated, "mm", 0)
    believed = stated > _IN_OTHER_UNITS or settings.confirms("thickness", shown)
    thick = stated >= THICK if believed else _stays_hot(log.ages, core, around)
    if not (thick and np.isfinite(core).any()) and not (difference > limit).any():
        return None
    table = pd.DataFrame(
        {
            "age": log.ages,
            "core": core,
            "surface": surface,
            "air": air.at(log.ages) if air else np.nan,
            "difference": difference,
            "above_air": core - around.daily_mean(log.ages) if around and thick else np.nan,
            "cooling": np.interp(log.ages - 1, log.ages, core, left=np.nan) - core,
        }
    )
    if not (reason := _reason_to_hold(table, thick, settings)):
        over = np.fmax(difference, table["above_air"].to_numpy()) > limit
        return MassConcrete(thick, table, None, cool_from(log.ages, over))
    answers = []
    if air is None and difference[-1] > limit:
        coldest = log.sensors[np.nanargmin(readings[:, -1])]
        answers += [
            column_is(column.header, "air", f"{coldest} hangs in the air, outside the concrete")
            for column in temperature_columns(log.source)
            if name_of(column) == coldest
        ]
    if thick and not around:
        answers.append(Answer("Give the day's mean air temperature", "air", "10 °C", example=True))
    if thick and not stated:
        reason += " No thickness is given, and the pour holds its heat as mass concrete does."
        answers.append(Answer("It is a thin element, of this thickness", "thickness", "300 mm", example=True))
    elif thick and not believed:
        reason += f" The pour holds its heat as mass concrete does, so check the unit of its {shown}."
        answers.append(confirmation("It is that thin", "thickness", shown))
    text = f"{reason} Keep the forms and the cover on, or the concrete may crack."
    return MassConcrete(thick, table, Notice("keep-covered", "warning", text, answers=tuple(answers)), np.nan)


def _stays_hot(ages: Floats, core: Floats, air: Air | None) -> bool:
    """Whether the core stays hot for a whole day, from its third on. A thin element cools sooner.

    A pour that is younger than that is run on by the heat model.
    """
    read = core[np.isfinite(core)]
    # With no air to compare it with, a core that is nearly back at its start is taken to have cooled.
    if not len(read) or (air is None and read[-1] < read[0] + _OVER_START):
        return False
    surroundings = air.temperature.mean() if air else read[0] - _UNLOGGED_AIR
    hot = max(read[0] + _OVER_START, surroundings + _OVER_AIR)
    if ages[-1] >= _THIRD_DAY:
        # The day's lowest reading counts, since the sun may heat a thin slab for an afternoon.
        hourly = pd.Series(np.interp(np.arange(_THIRD_DAY - 1, ages[-1] + HOUR / 2, HOUR), ages, core))
        return bool(hourly.rolling(24).min().max() > hot)
    peaks_early = ages[np.argmax(core > read.max() - _NEAR_PEAK)] < _SOONEST_PEAK
    if read[-1] < (read[0] + hot) / 2 or peaks_early:
        return False
    return bool(fit_probe(ages, core, air).run_on(np.array([_THIRD_DAY])).mean() > hot)


def _reason_to_hold(table: pd.DataFrame, thick: bool, settings: EstimateSettings) -> str:
    now, limit, show = table.ffill().iloc[-1], settings.difference_limit, settings.show

    over = {"the surface": now["difference"], "the day's mean air": now["above_air"]}
    if found := [
        f"{degrees(value, show)} warmer than {name}" for name, value in over.items() if value > limit
    ]:
        return f"The core is {' and '.join(found)}. The limit is {degrees(limit, show)}."
    if thick and now["age"] < _THIRD_DAY and not now["cooling"] > 0:
        return "The core of this thick pour has not begun to cool."
    still_warm = now["cooling"] > _SETTLED or now["core"] - table["core"].min() > limit
    if thick and np.isnan(now["above_air"]) and still_warm:
        return "The core of this thick pour is still warm, and the log has no air to compare it with."
    return ""
