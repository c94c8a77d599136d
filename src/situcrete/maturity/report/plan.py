"""A pour's plan. Nothing in it may be taken for a release."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from situcrete.maturity.mass_concrete import degrees
from situcrete.maturity.model.forecast import Forecast
from situcrete.maturity.model.growth import FORECAST_DAYS
from situcrete.maturity.planning import PourPlan
from situcrete.maturity.report.charts import draw_band, label_by_age, temperature_figures
from situcrete.maturity.report.facts import pour_facts
from situcrete.report.blocks import Block, Facts, Figure, Headline, Note, Report, Signature, Table
from situcrete.report.style import INK, ORANGE

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_TABLED_STEP = 5  # °C
_HEIGHT = 2.3  # inches
_MEMBERS = {
    "wall": "formed on every face",
    "slab": "formed below, open on top",
    "on-ground": "on the ground",
    None: "member not stated: the likely peak and day are a wall's, and the rest allow for a slab or a raft",
}
_LABELS = {
    "likely_days": "Likely",
    "safe_days": "Safe",
    "cover_off_days": "Cover off",
    "peak_upper": "Allow for",
}
_UNCHECKED = (
    "The heat model has been compared with measurements of thick elements and of 400 mm cubes. "
    "It is unchecked on thin slabs and on winter pours, and knows nothing of sun or strong wind."
)


def plan_report(result: PourPlan) -> Report:
    blocks: list[Block] = [
        *_days(result),
        *_heat(result),
        Note("This is a plan, and releases nothing. Strip or load only on the pour's own log.", brief=True),
        _facts(result),
    ]
    if result.covers is not None and result.history is not None:
        shown_days = max(7.0, 1.2 * np.nan_to_num(np.fmax(result.safe_days, result.cover_off_days)))
        near = result.history[result.history["age"] <= shown_days]
        blocks += [_covers_table(result, result.covers), *temperature_figures(near, result.settings, _HEIGHT)]
        blocks.append(Note(_UNCHECKED, "small", brief=True))
    elif result.temperatures is not None:
        chart = partial(_draw_days, result, result.temperatures)
        blocks.append(Figure("Days against temperature", chart, height=_HEIGHT))
        if result.criterion.by_strength and result.forecast:
            chart = partial(_draw_strength, result, result.forecast)
            blocks.append(Figure("Strength as planned", chart, height=_HEIGHT))
        blocks.append(_steady_table(result, result.temperatures))
    return Report("Plan for a pour (not a release)", [*blocks, Signature(("Planned by",))])


def _when(result: PourPlan, days: float) -> str:
    """Never sooner than it is."""
    if time := result.time_at(days):
        return f"{time:%a %d %b %H:%M}"
    return "–" if np.isnan(days) else f"{np.ceil(days * 10) / 10:.1f} days"


def _days(result: PourPlan) -> Iterator[Headline]:
    if result.forecast is None:
        return
    cooled = " and the core has cooled" if result.cover_off_days > 0 else ""
    never = "It would freeze" if result.forecast.frost else f"Not within {FORECAST_DAYS:g} days"
    for label, days, measure in (
        ("Safe day", result.safe_days, "lower bound" if result.criterion.by_strength else "coldest case"),
        ("Likely day", result.likely_days, "estimate"),
    ):
        if np.isnan(days):
            yield Headline(label, "None", never)
        else:
            yield Headline(label, _when(result, days), f"When the {measure} reaches the target{cooled}")


def _heat(result: PourPlan) -> Iterator[Headline]:
    settings, show = result.settings, result.settings.show
    if result.peak is None or result.peak_upper is None or result.difference is None:
        return
    allowed = f"Allow for {show(result.peak_upper, '°C')}. The limit is {show(settings.peak_limit, '°C')}"
    yield Headline(
        "Likely peak",
        show(result.peak, "°C"),
        allowed,
        "bad" if result.peak_upper > settings.peak_limit else "plain",
    )
    difference, limit = (degrees(value, show) for value in (result.difference, settings.difference_limit))
    over = result.difference > settings.difference_limit
    yield Headline(
        "Greatest difference",
        difference,
        f"Core to surface. The limit is {limit}",
        "bad" if over else "plain",
    )


def _facts(result: PourPlan) -> Facts:
    settings, show, facts = result.settings, result.settings.show, {}
    if settings.thickness:
        size = " by ".join(show(side, "mm", 0) for side in (settings.thickness, settings.width) if side)
        air = "the weather given" if settings.air is None else f"air at {show(settings.air, '°C')}"
        facts = {
            "Section": f"{size}, {_MEMBERS[settings.member]}",
            "Formwork": settings.formwork,
            "Cover": settings.cover.replace("-", " "),
            "Placed at": f"{show(settings.placing_temperature or 0, '°C')}, in {air}",
        }
    cast = f"{result.cast:%a %Y-%m-%d %H:%M}, as planned" if result.cast else ""
    return pour_facts(settings, result.criterion.curve, cast, {**facts, **result.basis})


def _covers_table(result: PourPlan, covers: pd.DataFrame) -> Table:
    waits = [name for name in ("likely_days", "safe_days", "cover_off_days") if covers[name].notna().any()]
    shown = covers[["cover", *waits, "peak", "peak_upper", "difference"]].assign(
        cover=covers["cover"].str.replace("-", " "),
        frost=np.where(covers["frost_risk"], "risk", "no"),
        **{name: [_when(result, days) for days in covers[name]] for name in waits},
    )
    units = {**result.units(), **dict.fromkeys(waits, "")}
    decimals = dict.fromkeys(("peak", "peak_upper", "difference"), 0)
    caption = "The cover stays on throughout. None lies under a slab."
    if result.forecast:
        caption += " Strength is that of the coldest place for a probe."
    return Table("Under each cover", shown, units, decimals, _LABELS, caption, brief=True)


def _steady_table(result: PourPlan, temperatures: pd.DataFrame) -> Table:
    rows = temperatures[temperatures["temperature"] % _TABLED_STEP == 0]
    caption = (
        "Temperatures are the concrete's, at its coldest point. One new test in twenty is expected under "
        "the lower bound. Colder weather than planned puts both days later."
    )
    decimals = {"temperature": 0, "likely_days": 1, "safe_days": 1}
    rounded_up = (rows * 10).apply(np.ceil) / 10
    return Table("At a constant temperature", rounded_up, result.units(), decimals, _LABELS, caption)


def _draw_days(result: PourPlan, table: pd.DataFrame, axes: "Axes") -> None:
    show, planned = result.settings.show, result.settings.temperature
    temperatures = show.values(table["temperature"], "°C")
    draw_band(axes, temperatures, table["likely_days"], table["safe_days"], ("Likely", "Safe"))
    if planned is not None and np.isfinite(result.likely_days):
        days = [result.likely_days, result.safe_days]
        axes.plot([show.values(planned, "°C")] * 2, days, "o", color=ORANGE, label="This plan")
    axes.set(xlabel=show.label("Constant concrete temperature", "°C"), ylabel="Days to the target", ylim=0)
    axes.legend(fontsize="x-small")


def _draw_strength(result: PourPlan, forecast: Forecast, axes: "Axes") -> None:
    show, near = result.settings.show, ~(forecast.ages > 1.3 * result.safe_days)
    strength, lower = (show.values(values[near], "MPa") for values in (forecast.strength, forecast.lower))
    draw_band(axes, forecast.ages[near], strength, lower)
    axes.axhline(show.values(result.settings.target or 0.0, "MPa"), color=INK, lw=1, label="Target")
    label_by_age(axes, show.label("Strength", "MPa"))
