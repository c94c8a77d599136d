"""The report of a coring plan."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats
from situcrete.core.wording import counted, listed
from situcrete.report import style
from situcrete.report.blocks import Block, Details, Figure, Heading, Headline, Note, Report, Signature, Table
from situcrete.survey.model.terms import INSTRUMENTS
from situcrete.survey.planning import Plan
from situcrete.survey.report.figures import READING_AXES
from situcrete.survey.report.maps import label_locations, map_figures
from situcrete.survey.report.prior import credit_note
from situcrete.survey.report.record import own_header, own_names, varying, with_carried

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# A core that narrows the intervals by less than this, in per cent, hardly pays.
_WORTHWHILE = 2.0
_LONGEST_HEADLINE = 60


def plan_report(result: Plan) -> Report:
    caption = "The planned cores are numbered in the order of drilling."
    maps = partial(
        map_figures, result.survey, result.drawings, "Where to drill", partial(_mark_map, result), caption
    )
    blocks: list[Block] = [
        *_answers(result),
        _order(result),
        Details(maps),
        *(() if result.in_doubt else _precision(result)),
        Signature(),
    ]
    return Report("Coring plan", blocks)


def _precision(result: Plan) -> list[Block]:
    return [
        Heading("Why these locations"),
        *_diminishing_note(result),
        Note(
            "A standard's cores go where its rule asks. Any other goes where it will most narrow the strength"
            " estimates over the whole survey, given the cores before it. Each mix, or each region where no"
            " mix is stated, gets one core before any gets a second. The widths are forecasts: the real ones"
            " depend on the strengths and the scatter that the cores show."
        ),
        Figure("Precision gained with each core", partial(_draw_widths, result)),
        Figure("The cores among the readings", partial(_draw_readings, result)),
        credit_note(result.prior),
    ]


def _answers(result: Plan) -> list[Headline]:
    show, planned = result.settings.show, result.locations
    taken = int(result.survey.locations["core"].notna().sum())
    detail = f"in this order, after {counted(taken, 'core')} already taken" if taken else "in this order"
    now = "" if np.isnan(result.width_now) else f"from {show(result.width_now, 'MPa')} now"
    count, places = counted(len(planned), "core"), listed(planned["location"])
    drill = Headline(f"Drill {count}", places, detail)
    if len(places) > _LONGEST_HEADLINE:
        drill = Headline("Drill", count, detail.replace("this order", "the order below"))
    width = Headline("Width of 90 % interval to expect", show(planned["interval_width"].iloc[-1], "MPa"), now)
    return [drill] if result.in_doubt else [drill, width]


def _order(result: Plan) -> Table:
    surveyed, planned = result.survey.locations, result.locations
    columns = [
        "order",
        "location",
        *varying(surveyed),
        *(name for name in ("x", "y", *INSTRUMENTS) if surveyed[name].notna().any()),
    ]
    if not result.in_doubt:
        columns += ["interval_width", "narrowing", *["needed_for"] * bool(planned["needed_for"].any())]
    positions = {name: own_header(result.survey, name) for name in ("x", "y")}
    return Table(
        "Drilling order",
        own_names(with_carried(planned[columns], result.survey, most=None)),
        result.units_of("locations"),
        {"rebound": 1},
        positions | {"interval_width": "Interval width after it", "narrowing": "Narrowing by this core"},
        ""
        if result.in_doubt
        else "The width is that of a location's 90 % interval, averaged over the survey.",
        brief=True,
    )


def _diminishing_note(result: Plan) -> list[Note]:
    planned = result.locations
    pays = np.flatnonzero((planned["needed_for"] != "") | (planned["narrowing"] >= _WORTHWHILE))
    last = int(pays.max(initial=-1)) + 1
    if last == len(result.locations):
        return []
    start = f"After core {last}, each further one" if last else "Each of these cores"
    text = (
        f"{start} narrows the intervals by under {_WORTHWHILE:g} %. More cores still check the conversion,"
        " and a standard may need them."
    )
    return [Note(text, brief=True)]


def _draw_widths(result: Plan, axes: "Axes") -> None:
    show = result.settings.show
    widths = show.values(np.array([result.width_now, *result.locations["interval_width"]]), "MPa")
    axes.plot(widths, "o-")
    top = 1.1 * np.nanmax(widths, initial=1)
    axes.set(xlabel="Cores added", ylabel=show.label("Width of 90 % interval", "MPa"), ylim=(0, top))
    axes.locator_params(axis="x", integer=True)


def _draw_readings(result: Plan, axes: "Axes") -> None:
    show, surveyed = result.settings.show, result.survey.locations
    missing = result.locations.isna().sum()
    first, second = sorted(INSTRUMENTS, key=missing.__getitem__)
    values = {name: show.values(surveyed[name].to_numpy(), unit) for name, (_, unit) in READING_AXES.items()}
    axes.set_xlabel(show.label(*READING_AXES[first]))
    if not missing[second]:
        up = values[second]
        axes.set_ylabel(show.label(*READING_AXES[second]))
    else:
        up = np.asarray(100 * surveyed[first].rank(pct=True, method="first"), dtype=np.float64)
        axes.set_ylabel("Locations that read lower (%)")
    _mark(result, surveyed, values[first], up, axes)


def _mark_map(result: Plan, part: pd.DataFrame, axes: "Axes") -> None:
    _mark(result, part, part["across"].to_numpy(), part["up"].to_numpy(), axes)
    label_locations(part, part.index[part["location"].isin(result.locations["location"])], axes)


def _mark(result: Plan, part: pd.DataFrame, across: Floats, up: Floats, axes: "Axes") -> None:
    """Every location, with the cores taken and the planned ones numbered."""
    order = part["location"].map(result.locations.set_index("location")["order"]).to_numpy()
    planned, taken = ~np.isnan(order), part["core"].notna().to_numpy()
    axes.plot(across, up, ".", color=style.GREY, markersize=4)
    if taken.any():
        axes.plot(across[taken], up[taken], label="Taken", **style.CORE)
    axes.plot(across[planned], up[planned], "o", color=style.BLUE, markersize=10, label="Planned")
    for number, x, y in zip(order[planned], across[planned], up[planned], strict=True):
        axes.annotate(f"{number:.0f}", (x, y), color="white", size=7, ha="center", va="center")
    axes.legend(markerscale=0.7, **style.ABOVE)
