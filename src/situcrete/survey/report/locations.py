"""An assessment's results by location, as tables and as maps."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pandas as pd

from situcrete.report import style
from situcrete.report.blocks import Figure, Table
from situcrete.survey.assessment import Assessment
from situcrete.survey.columns import TESTS
from situcrete.survey.report.conversion import core_label
from situcrete.survey.report.figures import READING_AXES
from situcrete.survey.report.maps import TICKS, draw_contours, label_locations, map_figures
from situcrete.survey.report.record import own_header, varying, with_carried

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MARKS = {
    "weak_core": ("weak core", "the core is under its location's lower bound, and so becomes the estimate"),
    "unconfirmed_core": ("unconfirmed core", "it is far above the rest, and raises nothing"),
    "instruments_disagree": ("tests disagree", "one test ranks the location far higher than the other"),
    "beyond_prior": ("unusual reading", "it is outside the range of the published studies"),
    "beyond_cores": ("extrapolated", "a reading is outside the range of those at the cores"),
}
_WEAKEST_SHOWN = 5
_READINGS = ("rebound_reduced", "rebound", "rebound_variation", "velocity", "velocity_variation")
_LABELS = {
    "rebound_variation": "CoV (%)",
    "velocity_variation": "CoV (%)",
    "chance_short": "Chance under required",
    "rebound_reduced": "Rebound as struck",
    "converted": "Converted reading",
    "lower_bound": "Lower 5 % bound",
}


def weakest(result: Assessment) -> Table:
    """By estimate or by core, whichever is lower. The weakest core of all is always among them."""
    locations = result.locations
    lowest = np.fmin(locations["strength"], locations["measured"])
    ranked = locations.assign(lowest=lowest).dropna(subset="lowest")
    first = ranked.sort_values(["lowest", "lower", "location"]).head(_WEAKEST_SHOWN)
    rows = first.index.union(locations["measured"].dropna().nsmallest(1).index, sort=False)
    return _estimates(result, "Weakest locations", locations.loc[rows].drop(columns=["x", "y"]), brief=True)


def remarks(result: Assessment) -> Table:
    """What was noted on site or in the laboratory."""
    remarked = result.locations[result.locations["remarks"] != ""]
    return Table("Remarks", with_carried(remarked[["location", "remarks"]], result.survey))


def every_location(result: Assessment, *, estimated: bool) -> Iterator[Table]:
    """The readings as reduced and corrected, with the strengths that the report gives for them."""
    read = result.survey.locations
    locations = result.locations.join(read[["rebound_variation", "velocity_variation"]])
    if ((read["rebound_reduced"] - read["rebound"]).abs() > 0.5).any():
        locations["rebound_reduced"] = read["rebound_reduced"]
    if estimated:
        yield _estimates(result, "Strength at each location", locations)
    if _has_converted(locations):
        caption = "As a 2:1 core. The standard's value for one location is the lower 5 % bound."
        frame = _columns(result, locations, ["converted", "lower_bound"])
        yield _table(result, "Each location by EN 13791:2019, 8.2", frame, caption)
    elif not estimated and locations[["x", *TESTS]].notna().any(axis=None):
        yield _table(result, "Readings at each location", _columns(result, locations, []))


def _estimates(result: Assessment, title: str, part: pd.DataFrame, brief: bool = False) -> Table:
    if not result.routes.regions.read.any():
        part = part.assign(reason=part["reason"].where(part["strength"].isna(), ""))  # all are cores' own
    frame = _columns(result, part, ["measured", "strength", "lower", "upper", *["chance_short"] * brief])
    if result.settings.checker_appendix and not brief and len(result.conversions) > 1:
        frame["conversion"] = part["conversion"].where(part["conversion"] > 0)
    keys = [
        f"{mark.capitalize()}: {meaning}." for name, (mark, meaning) in _MARKS.items() if part[name].any()
    ]
    return _table(result, title, frame.assign(remarks=_remarks(part)), " ".join(keys), brief)


def _columns(result: Assessment, part: pd.DataFrame, strengths: list[str]) -> pd.DataFrame:
    grade = ["velocity_grade"] if result.settings.velocity_grades else []
    numbers = part.filter(["x", "y", *_READINGS, *grade, *strengths]).dropna(axis="columns", how="all")
    return with_carried(part[["location", *varying(result.locations)]].join(numbers), result.survey)


def _table(
    result: Assessment, title: str, frame: pd.DataFrame, caption: str = "", brief: bool = False
) -> Table:
    decimals = {name: 1 for name in _READINGS if name != "velocity"} | {"chance_short": 0}
    labels = (
        _LABELS | {"measured": core_label(result)} | {name: own_header(result.survey, name) for name in "xy"}
    )
    return Table(title, frame, result.units_of("locations"), decimals, labels, caption, brief)


def _remarks(locations: pd.DataFrame) -> list[str]:
    """The user's own, then why there is no estimate, then the marks."""
    marks = (np.where(locations[column], mark, "") for column, (mark, _) in _MARKS.items())
    return [
        "; ".join(filter(None, said))
        for said in zip(locations["remarks"], locations["reason"], *marks, strict=True)
    ]


class _Colouring(NamedTuple):
    column: str
    name: str
    unit: str


def _colouring(result: Assessment) -> _Colouring:
    """The standard's own strengths if it gives any, else the estimate, else the readings."""
    locations, lead = result.locations, result.routes.leading
    if _has_converted(locations):
        return _Colouring("converted", "Converted strength", "MPa")
    if lead and not result.routes.regions.read.any():
        return _Colouring("corrected", "Corrected core strength", "MPa")
    # An estimate has no place beside a verdict, and beside a reference it would suggest a ratio of strengths.
    in_doubt = result.settings.reference or (lead and lead.accepts_concrete)
    if locations["strength"].notna().any() and not in_doubt:
        return _Colouring("strength", "Estimated strength", "MPa")
    return _Colouring(test := _fullest_test(locations), *READING_AXES[test])


def _has_converted(locations: pd.DataFrame) -> bool:
    """Whether a standard has converted any reading to a strength."""
    return "converted" in locations and bool(locations["converted"].notna().any())


def _fullest_test(locations: pd.DataFrame) -> str:
    return str(locations[list(TESTS)].count().idxmax())


def maps_show_estimate(result: Assessment) -> bool:
    placed = result.locations.dropna(subset=["x", "y"])
    return not placed.empty and _colouring(result).column == "strength"


def result_maps(result: Assessment) -> list[Figure]:
    """The locations on their drawings, coloured by strength or by reading."""
    colouring = _colouring(result)
    caption = "Rings mark cores." if result.routes.regions.cores.present.any() else ""
    if result.locations[colouring.column].isna().any():
        caption += " Crosses mark locations with no value."
    return map_figures(
        result.survey, result.drawings, colouring.name, partial(_mark, result), caption.strip()
    )


def _mark(result: Assessment, part: pd.DataFrame, axes: "Axes") -> None:
    show, (column, name, unit) = result.settings.show, _colouring(result)
    everywhere = show.values(result.locations[column], unit)
    part = part.assign(value=everywhere)
    test = _fullest_test(result.locations)
    reading, reading_unit = READING_AXES[test]
    draw_contours(
        part.assign(reading=show.values(part[test], reading_unit)), show.label(reading, reading_unit), axes
    )
    # The weakest are drawn last, and in the darkest colour, so that nothing hides them.
    known = part.dropna(subset="value").sort_values("value", ascending=False)
    size = float(np.clip(6000 / len(part), 6, 60))
    dots = axes.scatter(
        known["across"], known["up"], size, known["value"], lw=0.3, ec=style.INK, zorder=2.5, cmap="viridis"
    )
    dots.set_clim(everywhere.min(), everywhere.max())
    cored, unknown = part.dropna(subset="core_raw"), part[part["value"].isna()]
    axes.scatter(
        cored["across"], cored["up"], 2 * size + 40, facecolors="none", edgecolors=style.RED, zorder=2.6
    )
    axes.plot(unknown["across"], unknown["up"], "x", color=style.INK)
    label_locations(part, known.index[::-1][:_WEAKEST_SHOWN].union(cored.index, sort=False), axes)
    scale = axes.inset_axes((1.02, 0, 0.025, 1))
    axes.figure.colorbar(dots, cax=scale, label=show.label(name, unit))
    scale.locator_params(axis="y", nbins=TICKS)
