"""Mass concrete in a pour's note: the cover, the limits and the chart."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from situcrete.maturity.estimation import Estimate
from situcrete.maturity.mass_concrete import MassConcrete, degrees
from situcrete.maturity.settings import Limits
from situcrete.report.blocks import Figure, Headline
from situcrete.report.style import BLUE, GREY, INK, ORANGE, RED

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

    from situcrete.core.display import Display

_MOST_POINTS = 2000
_LINES = {
    "core": ("Core", RED),
    "surface": ("Surface", BLUE),
    "air": ("Air", GREY),
    "difference": ("Core less surface", BLUE),
    "above_air": ("Core less the day's mean air", ORANGE),
}


def cover_headline(result: Estimate) -> list[Headline]:
    if result.mass is None:
        return []
    age = result.outlook.cover_off
    if not result.mass.hold:
        return [Headline("Forms and cover", "Cool enough", f"Within the limit since {result.log.when(age)}")]
    likely = f"Likely to be cool enough at {result.log.when(age)}" if np.isfinite(age) else "Too warm to bare"
    return [Headline("Forms and cover", "Keep on", likely, "bad")]


def _has_room(result: Estimate, mass: MassConcrete) -> bool:
    """A note that is withheld for other reasons gives its one page to those."""
    return all(bar == mass.hold for bar in result.decision.bars)


def mass_facts(result: Estimate) -> dict[str, str]:
    if result.mass is None or not _has_room(result, result.mass):
        return {}
    show, facts, cooling = result.settings.show, result.facts(), result.mass.temperatures["cooling"]
    hours = f"peak {facts['hours_over_peak']:.0f} h, difference {facts['hours_over_difference']:.0f} h"
    rate = f"{degrees(cooling.iloc[-1], show)} in the last day; at most {degrees(cooling.max(), show)}"
    return {
        "Time over the limits": hours,
        "Core's cooling": rate if cooling.max() > 0 else "none yet over a whole day",
    }


def mass_figures(result: Estimate, height: float) -> list[Figure]:
    if result.mass is None or not _has_room(result, result.mass):
        return []
    return temperature_figures(result.mass.temperatures, result.settings, height)


def temperature_figures(table: "DataFrame", settings: Limits, height: float) -> list[Figure]:
    """The temperatures under the limit on the peak, and their differences under that on the difference."""
    table = table.set_index("age").iloc[:: 1 + len(table) // _MOST_POINTS]
    charts = (
        ("Temperature", ["core", "surface", "air"], "°C", settings.peak_limit),
        ("Differences", ["difference", "above_air"], "Δ°C", settings.difference_limit),
    )
    return [
        Figure(title, partial(_draw_lines, lines, unit, limit, settings.show), height=height)
        for title, names, unit, limit in charts
        if not (lines := table[names].dropna(axis=1, how="all")).empty
    ]


def _draw_lines(table: "DataFrame", unit: str, limit: float, show: "Display", axes: "Axes") -> None:
    """Each column of `table` against age, under a limit."""
    for name, values in table.items():
        label, colour = _LINES[str(name)]
        axes.plot(show.values(values, unit), color=colour, lw=1.2, label=label)
    if table.max().max() > limit / 2:  # a far limit would flatten the lines
        axes.axhline(show.values(limit, unit), color=INK, lw=1, ls="--", label="Limit")
    axes.set(xlabel="Age (days)", ylabel=show.unit(unit).replace("Δ", ""), xlim=0)
    axes.legend(fontsize="x-small")
