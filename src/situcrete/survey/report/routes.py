"""The sections of a survey's report that show how a standard's values come about."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from situcrete.core.arrays import Bools
from situcrete.core.wording import listed
from situcrete.report import style
from situcrete.report.blocks import Block, Figure, Note, Steps, Table, Typeset
from situcrete.standards import en13791_2019
from situcrete.survey.assessment import Assessment
from situcrete.survey.report.figures import READING_AXES
from situcrete.survey.report.verdicts import MOST_HEADLINES, region_title
from situcrete.survey.routes import names
from situcrete.survey.routes.outcome import RouteOutcome
from situcrete.survey.routes.rounding import short_of
from situcrete.survey.routes.standards import Routes

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_FIGURES = 4
_BOUND_TERMS = (
    "The lower bound at one location. t is Student's 95 % point on n − 2 degrees of freedom."
    " xc is the mean of the cored readings, and S the sum of their"
    " squared distances from it."
)


def other_standards(routes: Routes) -> Iterator[Block]:
    """For a report that follows no standard: what each would give, or lacks."""
    table = routes.table.assign(route=routes.table["route"].map(lambda name: names.ROUTES[name].title))
    judged = np.column_stack([outcome.judged for outcome in routes.outcomes]).ravel()
    unasked = routes.table["route"].isin(names.ACCEPTANCE_RULES) & ~judged
    valued = table[table["applies"] & ~unasked & (table["verdict"] == "")]
    # With cores alone, these are all the answer that there is.
    brief = not routes.regions.read.any()
    notes = np.where(valued["unconfirmed"] != "", "in part unconfirmed", valued["checked"])
    yield Table(
        "Values by the standards",
        valued[["region", "route", "value", "fractile", "basis"]].assign(note=notes),
        {"value": "MPa"},
        labels={"route": "Standard"},
        caption="A 5 % and a 10 % fractile are not interchangeable, and neither is a design strength. Each"
        " standard corrects the cores by its own factors, and is followed as secondary sources give it.",
        brief=brief,
    )
    # The table goes by region, and this one by standard.
    lacking = table[~table["applies"] & ~unasked].sort_index(
        key=lambda rows: rows % len(routes.outcomes), kind="stable"
    )
    regions = lacking.groupby(["route", "reason"], sort=False)["region"]
    frame = regions.agg(
        lambda found: "all" if len(found) == routes.regions.size else listed(found)
    ).reset_index()
    shown = frame[["route", "region", "reason"]]
    yield Table(
        "Standards that give no value", shown, labels={"route": "Standard"}, brief=brief and valued.empty
    )


def outlier_blocks(routes: Routes) -> Iterator[Block]:
    yield Table(
        "Cores that stand out in their region",
        routes.outliers,
        {"core": "MPa"},
        decimals={"statistic": 3, "limit": 3},
        caption="Modified Z: 0.6745 |core - median| / median absolute deviation. Grubbs: "
        "|core - mean| / s, two-sided.",
    )
    if routes.outliers.empty and routes.regions.samples(routes.regions.column("core")).count.max() >= 4:
        yield Note("No core is an outlier by the Grubbs test at 1 %, or by the modified Z-score.", "small")


def standards_working(result: Assessment) -> Iterator[Block]:
    """Of each region, and of each group that adopts the value that it gives as one region."""
    for outcome, regions in result.routes.followed:
        yield from _route_working(result.routes, outcome, regions)
    if grouped := result.grouped:
        adopted = result.adopted
        own_value = (adopted["regions"] != adopted["region"]) & adopted["value"].eq(
            grouped.strengths["value"]
        )
        for outcome, regions in grouped.routes.followed:
            yield from _route_working(grouped.routes, outcome, regions & own_value.to_numpy())
    if any(outcome.route is names.CALIBRATED for outcome, _ in result.routes.followed):
        yield Typeset("f_est", en13791_2019.LOCATION_BOUND, caption=_BOUND_TERMS)


def _route_working(routes: Routes, outcome: RouteOutcome, regions: Bools) -> Iterator[Block]:
    """Past a few regions, the weakest is worked in full and a table gives the others' figures."""
    route, working, show = outcome.route, outcome.working, routes.regions.show
    applying, printed = routes.regions.in_file_order(regions), dict(working.values)
    for criterion in outcome.criteria:
        found, limit = criterion.symbol, criterion.limit
        printed[found], printed[limit] = short_of(printed[found], printed[limit], show)
    weakest = applying[np.lexsort((outcome.value[applying], outcome.accepted[applying]))[:1]]
    few = len(applying) <= MOST_HEADLINES
    for region in applying if few else weakest:
        steps = [replace(step, value=float(printed[step.symbol][region])) for step in working.steps(region)]
        yield Steps(
            region_title(routes.regions.names[region], route.title),
            [step for step in steps if not np.isnan(step.value)],
        )
    if few:
        return
    if route.fractile == "mean":
        yield Note(
            "The other regions are worked in the same way, and their figures stand against the limits above."
        )
    else:
        lines = [line for line in working.lines if line.formula is None or line is working.lines[-1]]
        figures = {line.symbol: printed[line.symbol][applying] for line in lines}
        yield Table(
            f"{route.title}: the figures of each region",
            pd.DataFrame({"region": routes.regions.names[applying], **figures}),
            {line.symbol: line.unit for line in lines},
            {line.symbol: 2 for line in lines if line.unit},
            {symbol: symbol for symbol in figures} | {"f_ck_is": "fck,is"},
            "The steps are those above.",
        )


def line_figures(routes: Routes) -> Iterator[Block]:
    calibration, regions = routes.calibration, routes.regions
    applies = next((taken for outcome, taken in routes.followed if outcome.route is names.CALIBRATED), None)
    if applies is None:
        return
    used = dict.fromkeys(zip(regions.mix[applies].tolist(), calibration.test[applies], strict=True))
    for mix, test in list(used)[:_MOST_FIGURES]:
        which = f", mix {regions.mix_names[mix]}" if len(regions.mix_names) > 1 else ""
        yield Figure(
            f"EN 13791:2019, 8.2: the line on {test}{which}",
            partial(_draw_line, routes, mix, test),
            "The ticks along the foot are the readings at all the mix's locations.",
            wide=len(used) == 1,
        )


def _draw_line(routes: Routes, mix: int, test: str, axes: "Axes") -> None:
    regions, lines, show = routes.regions, routes.calibration.lines[test], routes.regions.show
    here, (name, unit) = regions.mix_of == mix, READING_AXES[test]
    readings, cores = regions.column(test)[here], regions.cores.corrected("en13791")[here]
    along = np.linspace(np.nanmin(readings), np.nanmax(readings), 50)
    line_of = np.full(len(along), mix)
    x, bound = show.values(along, unit), en13791_2019.location_bound(lines, line_of, along)
    axes.plot(x, show.values(lines.at(along, line_of), "MPa"), color=style.BLUE, label="Least-squares line")
    axes.plot(x, show.values(bound, "MPa"), color=style.BLUE, linestyle="--", label="Lower 5 % bound")
    axes.plot(show.values(readings, unit), show.values(cores, "MPa"), "o", color=style.INK, label="Cores")
    ticks = np.unique(show.values(readings, unit))
    axes.plot(ticks, np.full(len(ticks), 0.02), "|", color=style.GREY, transform=axes.get_xaxis_transform())
    axes.set(xlabel=show.label(name, unit), ylabel=show.label("Strength of a 2:1 core", "MPa"))
    axes.legend()
