"""The report's section on carbonation against cover."""

from functools import partial
from typing import TYPE_CHECKING

import pandas as pd

from situcrete.core.wording import counted, listed
from situcrete.report import style
from situcrete.report.blocks import Block, Figure, Note, Table
from situcrete.survey.assessment import Assessment
from situcrete.survey.report.record import with_carried

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_LONGEST_FORECAST = 100  # years: beyond a structure's life, the figure means little


def carbonation_summary(result: Assessment) -> list[Block]:
    """How much of the reinforcement has been reached, and where it will be next."""
    if result.carbonation is None:
        return []
    known = result.carbonation.dropna(subset="cover")
    reached, others = known[known["reached"]], known[~known["reached"]].sort_values("years_left")
    text = (
        f"Carbonation has reached the reinforcement at {len(reached)} of the {len(known)} measured locations"
    )
    text += (
        f" ({100 * known['reached'].mean():.0f} %): {listed(reached['location'])}." if len(reached) else "."
    )
    if len(others):
        first = others.iloc[0]
        text += f" The next is {first['location']}, with {_years(first['years_left'])} years left."
    if unknown := len(result.carbonation) - len(known):
        text += f" The cover is not known at {counted(unknown, 'other location')}."
    return [Note(text, brief=True)]


def carbonation_blocks(result: Assessment) -> list[Block]:
    if result.carbonation is None:
        return []
    known = result.carbonation.dropna(subset="cover")
    regions = known.groupby("region", sort=False, as_index=False).agg(
        locations=("depth", "size"),
        depth=("depth", "max"),
        cover=("cover", "min"),
        reached=("reached", "mean"),
        years_left=("years_left", "min"),
    )
    labels = {"depth": "Greatest depth", "cover": "Least cover", "years_left": "Fewest years left"}
    caption = (
        f"At an age of {result.settings.structure_age:g} years. The depth is taken to grow as the square root"
        " of age, in unchanged exposure: years left = age × ((cover / depth)² − 1). They run until corrosion"
        " can begin, not until it does harm."
    )
    table = regions.assign(reached=100 * regions["reached"], years_left=regions["years_left"].map(_years))
    units = {"depth": "mm", "cover": "mm", "reached": "%"}
    return [
        Figure("Depth of carbonation against cover", partial(_draw, result, known), wide=True),
        Table("Carbonation by region", table, units, dict.fromkeys(units, 0), labels, caption),
    ]


def carbonation_record(result: Assessment) -> list[Block]:
    """Every location, for the factual record."""
    if result.carbonation is None:
        return []
    table = result.carbonation.assign(years_left=result.carbonation["years_left"].map(_years))
    return [
        Table(
            "Carbonation at each location", with_carried(table, result.survey), result.units_of("carbonation")
        )
    ]


def _years(years: float) -> str:
    """Rounded down."""
    if years > _LONGEST_FORECAST:
        return f"over {_LONGEST_FORECAST}"
    return "–" if pd.isna(years) else "under 1" if 0 < years < 1 else str(int(years))


def _draw(result: Assessment, known: pd.DataFrame, axes: "Axes") -> None:
    show = result.settings.show
    for reached, part in known.groupby("reached"):
        colour, label = (style.RED, "Reached") if reached else (style.BLUE, "Not yet reached")
        cover, depth = show.values(part["cover"], "mm"), show.values(part["depth"], "mm")
        axes.plot(cover, depth, "X" if reached else "o", color=colour, label=label)
    axes.axline((0, 0), slope=1, color=style.GREY, linestyle="--", label="Depth equals cover")
    axes.set(xlabel=show.label("Cover", "mm"), ylabel=show.label("Depth", "mm"), xlim=0, ylim=0)
    axes.legend(**style.ABOVE)
