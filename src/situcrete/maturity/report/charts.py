"""What several of the maturity reports draw."""

from functools import partial
from typing import TYPE_CHECKING

import pandas as pd
from numpy.typing import ArrayLike

from situcrete.core.display import Display
from situcrete.maturity.settings import Limits
from situcrete.report.blocks import Figure
from situcrete.report.style import BAND, BLUE, GREY, INK, ORANGE, RED

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_POINTS = 2000
_LINES = {
    "core": ("Core", RED),
    "surface": ("Surface", BLUE),
    "air": ("Air", GREY),
    "difference": ("Core less surface", BLUE),
    "above_air": ("Core less mean air", ORANGE),
}


def thinned(count: int) -> slice:
    """Enough of so many rows for a chart, with the last among them."""
    step = 1 + count // _MOST_POINTS
    return slice((count - 1) % step, None, step)


def draw_band(
    axes: "Axes",
    along: ArrayLike,
    likely: ArrayLike,
    safe: ArrayLike,
    labels: tuple[str, str] = ("Estimate", "Lower bound"),
) -> None:
    """A thin line for what is likely and a thick one for what is safe, shaded between."""
    axes.plot(along, likely, color=BLUE, lw=1, label=labels[0])
    axes.plot(along, safe, color=BLUE, lw=2.2, label=labels[1])
    axes.fill_between(along, likely, safe, **BAND)


def label_by_age(axes: "Axes", label: str) -> None:
    """Finish a chart of the quantity with this `label` against age."""
    axes.set(xlabel="Age (days)", ylabel=label, xlim=0)
    legend_above(axes)


def legend_above(axes: "Axes") -> None:
    """There it hides no line."""
    axes.legend(fontsize="x-small", loc="lower right", bbox_to_anchor=(1, 1), ncols=3)


def temperature_figures(table: pd.DataFrame, settings: Limits, height: float) -> list[Figure]:
    """The temperatures under the limit on the peak, and their differences under that on the difference."""
    table = table.set_index("age").iloc[thinned(len(table))]
    charts = (
        ("Temperature", ["core", "surface", "air"], "°C", settings.peak_limit),
        ("Differences", ["difference", "above_air"], "Δ°C", settings.difference_limit),
    )
    return [
        Figure(title, partial(_draw_lines, lines, unit, limit, settings.show), height=height)
        for title, names, unit, limit in charts
        if not (lines := table[names].dropna(axis=1, how="all")).empty
    ]


def _draw_lines(table: pd.DataFrame, unit: str, limit: float, show: Display, axes: "Axes") -> None:
    """Each column of `table` against age, under a limit."""
    for name in table.columns:
        label, colour = _LINES[name]
        axes.plot(show.values(table[name], unit), color=colour, label=label)
    if table.max().max() > limit / 2:  # a far limit would flatten the lines
        axes.axhline(show.values(limit, unit), color=INK, lw=1, ls="--", label="Limit")
    label_by_age(axes, show.unit(unit).replace("Δ", ""))
