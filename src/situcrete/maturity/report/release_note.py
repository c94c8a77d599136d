"""The release note: one page that says whether the forms may come off."""

from functools import partial
from itertools import cycle
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from situcrete.core.display import Display
from situcrete.core.wording import counted, listed
from situcrete.maturity.estimation import Estimate
from situcrete.maturity.mass_concrete import MassConcrete, degrees
from situcrete.maturity.model.growth import FORECAST_DAYS
from situcrete.maturity.model.posterior import Bound
from situcrete.maturity.pour_tables import Extreme
from situcrete.maturity.read.casting import typed_time
from situcrete.maturity.report.bound import function_title, sensor_working
from situcrete.maturity.report.charts import draw_band, label_by_age, temperature_figures, thinned
from situcrete.maturity.report.facts import pour_facts
from situcrete.maturity.settings import Limits
from situcrete.report.blocks import Block, Figure, Heading, Headline, Note, Report, Signature, Table
from situcrete.report.style import BLUE, GREEN, GREY, RED, RULE, SERIES

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_SENSORS = 6
_MOST_FAULTS = 3
_OUTSIDE = {
    "before the first break": "younger than any calibration break",
    "beyond the last break": "older than any calibration break",
    "other temperature than the breaks": "warmer or colder than the calibration breaks",
}


def release_note(result: Estimate) -> Report:
    settings, log, mass = result.settings, result.log, result.mass
    warnings = sum(notice.severity != "note" for notice in result.all_notices())
    height = _figure_height(result, warnings)
    facts = {extreme.name.capitalize(): _against_limit(extreme, settings.show) for extreme in result.extremes}
    # A note that is withheld for other reasons than its heat gives its one page to those.
    if mass and set(result.decision.bars) <= {mass.hold}:
        facts |= _mass_facts(mass, settings)
        figures = temperature_figures(mass.temperatures, settings, height)
    else:
        followed = "Strength" if result.criterion.by_strength else "Maturity"
        title = f"{followed} at {log.sensors[result.decision.weakest]}, which governs"
        figures = [
            Figure(title, partial(_draw_progress, result), height=height),
            Figure("Temperature", partial(_draw_temperatures, result), height=height),
        ]
    cast = (typed_time(log.cast) or "age 0 of the log") + (" (first row)" if log.cast_assumed else "")
    blocks: list[Block] = [
        *_verdict(result),
        *_cover_headline(result),
        _present_state(result),
        *_effect_of_breaks(result),
        pour_facts(settings, result.curve, cast, facts),
        *figures,
        _sensor_table(result, _MOST_SENSORS - min(warnings, 4)),
        *_footnote(result),
        Signature(("Released by", "Checked by") if result.released else ("Prepared by", "Checked by")),
    ]
    if settings.working and result.curve:
        blocks.append(Heading("Working of the lower bound", appendix=True))
        blocks.append(sensor_working(result.curve, result.lowest))
    title = "Strength from maturity" if result.curve else "Temperature and maturity"
    if settings.any_target:
        title = "Release note" if result.released else f"{title}: not released"
    return Report(title, blocks, firms_instruments=False)


def _present_state(result: Estimate) -> Headline:
    show, lowest = result.settings.show, result.lowest
    where = f"{lowest['sensor']} at {_when(result, result.log.ages[-1])}"
    if result.criterion.by_strength:
        return Headline(
            "Lower bound",
            show(lowest["lower"], "MPa"),
            f"Estimate {show(lowest['strength'], 'MPa')}; {where}",
        )
    function = function_title(result.criterion.function, show)
    return Headline("Temperature-time factor", show(lowest["maturity"], "°C·h"), f"{function}; {where}")


def _effect_of_breaks(result: Estimate) -> list[Note]:
    if (without := result.lower_without_breaks) is None:
        return []
    show, lower = result.settings.show, result.sensors["lower"].min()
    breaks = "field breaks" if result.verification["used"].sum() > 1 else "field break"
    text = (
        f"The {breaks} {'raised' if lower >= without else 'lowered'} the lower bound by "
        f"{show(abs(lower - without), 'MPa')}, from {show(without, 'MPa')} to {show(lower, 'MPa')}."
    )
    if result.depends_on_breaks:
        text = f"This release depends on the {breaks}: the curve alone has not reached the target. {text}"
    return [Note(text, "warning" if result.depends_on_breaks else "plain", brief=True)]


def _figure_height(result: Estimate, warnings: int) -> float:
    """In inches: what one page leaves after the heading, the warnings and the record."""
    settings = result.settings
    heading = sum(map(bool, (settings.project, settings.job_number, settings.author, result.letterhead.name)))
    files = len(result.input_names.get("download", ())) + 10 * (len(result.sources) - 1)
    return max(2.1 - 0.25 * warnings - 0.15 * heading - 0.03 * files, 1.3)


def _when(result: Estimate, age: float) -> str:
    time, days = result.log.time_at(age), result.settings.show(age, "days")
    return f"{typed_time(time)} ({days})" if time else days


def _verdict(result: Estimate) -> list[Block]:
    decision, forecast = result.decision, result.forecast
    if result.settings.any_target is None:
        return []
    flexural = result.settings.target and result.curve and result.curve.basis == "flexural"
    target = f"{'Flexural target' if flexural else 'Target'} {result.settings.target_amount}"
    if result.released:
        measure = "lower bound" if result.criterion.by_strength else "maturity"
        reached = f"By every sensor's {measure}, at {_when(result, decision.age)}"
        return [Headline(target, "Reached", reached, "good")]
    if forecast is None:
        only_hot = result.mass and decision.bars == (result.mass.hold,)
        why = "Strong enough, but too warm to uncover." if only_hot else "Do not strip or load on this log."
        return [Headline(target, "Release withheld", why, "bad")]
    expected = f"Not expected within {FORECAST_DAYS:g} days"
    if np.isfinite(forecast.reached):
        expected = f"Forecast for {_when(result, forecast.reached)}"
    expected += f", {result.outlook.assumption}."
    if forecast.late > forecast.reached:
        expected += f" One time in ten it is after {result.log.when(forecast.late)}."
    return [Headline(target, "Not yet", f"{expected} A forecast is no release.", "bad")]


def _cover_headline(result: Estimate) -> list[Headline]:
    if result.mass is None:
        return []
    age = result.outlook.cover_off
    if not result.mass.hold:
        return [Headline("Forms and cover", "Cool enough", f"Within the limit since {result.log.when(age)}")]
    likely = f"Likely to be cool enough at {result.log.when(age)}" if age > 0 else "Too warm to uncover"
    return [Headline("Forms and cover", "Keep on", likely, "bad")]


def _mass_facts(mass: MassConcrete, limits: Limits) -> dict[str, str]:
    peak, difference = mass.hours_over(limits)
    cooling, show = mass.temperatures["cooling"], limits.show
    rate = f"{degrees(cooling.iloc[-1], show)} in the last day; at most {degrees(cooling.max(), show)}"
    return {
        "Time over the limits": f"peak {peak:.0f} h, difference {difference:.0f} h",
        "Core's cooling": rate if cooling.max() > 0 else "none yet over a whole day",
    }


def _against_limit(extreme: Extreme, show: Display) -> str:
    amounts = f"{show(extreme.value, extreme.unit)} (limit {show(extreme.limit, extreme.unit)})"
    return f"{amounts.replace('Δ', '')}, {extreme.where}"  # the label already says that it is a difference


def _sensor_table(result: Estimate, most: int) -> Table:
    sensors = result.sensors.sort_values(
        ["reached_age", "lower" if result.criterion.by_strength else "maturity"],
        ascending=[False, True],
        na_position="first",
    )
    filled = {
        "position": sensors["position"] != "",
        "reached_age": sensors["reached_age"].notna() & (not result.decision.reasons),
    }
    unused = [name for name, rows in filled.items() if not rows.any()]
    function = result.criterion.function
    caption = f"Maturity: {function_title(function, result.settings.show)}."
    if result.curve:
        caption = f"One new test in twenty is expected under the lower bound. {caption}"
    # The plain curve is left out where it is the estimate, or counts another maturity than that shown.
    if result.curve and (result.curve.method == "c1074" or function != result.curve.plain.function):
        unused.append("c1074")
    if len(sensors) > most:
        caption += f" The weakest {most} of {len(sensors)} sensors; the workbook has all."
    labels = {
        "c1074": "Plain C1074",
        "strength": "Estimate",
        "lower": "Lower bound",
        "reached_age": "Reached at",
        "maturity": "Equivalent age" if function.unit == "days" else "Maturity",
    }
    shown = sensors.drop(columns=[*unused, "equivalent_age", *Bound._fields], errors="ignore").head(most)
    decimals = {"maturity": 2 if function.unit == "days" else 0}
    return Table("Sensors at the log's end", shown, result.units(), decimals, labels, caption, brief=True)


def _footnote(result: Estimate) -> list[Note]:
    """Faults in the log, verification breaks, and how far the curve is stretched."""
    show, sentences = result.settings.show, []
    told = [reason.code.replace("-", " ") for reason in result.decision.bars]
    faults = result.findings[~result.findings["fault"].isin(told)].groupby(["fault", "treatment"], sort=False)
    for (fault, treatment), found in faults:
        start, end = (result.log.when(age) for age in found[["start", "end"]].to_numpy()[0])
        span = f"at {start}" if start == end else f"from {start} to {end}"
        if more := len(found.drop_duplicates(["start", "end"])) - 1:
            span += f" and {counted(more, 'more time')}"
        sensors = listed(found["sensor"].unique(), _MOST_FAULTS)
        sentences.append(f"{str(fault).capitalize()} in {sensors} {span}: {treatment}.")
    for age, strength, lower in result.verification[["age", "strength", "lower"]].to_numpy()[:_MOST_FAULTS]:
        sentences.append(
            f"Field break at {age:.3g} days: {show(strength, 'MPa')}; the bound was {show(lower, 'MPa')}."
        )
    rows = len(result.log.ages)
    row = min(int(np.searchsorted(result.log.ages, result.decision.age)), rows - 1)
    mark = result.history["mark"].iloc[result.decision.weakest * rows + row]
    if result.criterion.by_strength and mark in _OUTSIDE:
        sentences.append(
            f"The lower bound has a wider margin here, because the concrete is {_OUTSIDE[mark]}."
        )
    if result.released and result.verification.empty:
        sentences.append("No field break was given. Confirm by another test before critical operations.")
    return [Note(" ".join(sentences), "small", brief=True)] if sentences else []


def _draw_progress(result: Estimate, axes: "Axes") -> None:
    """The strength or the maturity so far, then its forecast, the target and the moment of release."""
    show, forecast, target = result.settings.show, result.forecast, result.settings.any_target
    name, unit = ("Strength", "MPa") if result.criterion.by_strength else ("Maturity", "°C·h")
    trace = pd.DataFrame(result.trace).set_index("age")
    trace = show.values(trace.iloc[thinned(len(trace))], unit)
    if result.criterion.by_strength:
        draw_band(axes, trace.index, trace["strength"], trace["lower"])
        if result.curve and result.curve.method == "surface":
            axes.plot(trace["c1074"], "--", color=GREY, lw=1, label="Plain C1074")
        if len(breaks := result.verification):
            axes.plot(breaks["age"], show.values(breaks["strength"], unit), "ko", label="Breaks")
    else:
        axes.plot(trace["maturity"], lw=2.2, label=name)
    if forecast:
        now = result.log.ages[-1]
        ahead = pd.Series(forecast.lower, forecast.ages).loc[now : np.fmin(1.1 * forecast.reached, now + 28)]
        axes.plot(show.values(ahead, unit), ":", color=BLUE, label="Forecast")
    if target:
        axes.axhline(show.values(target, unit), color=GREEN if result.released else RED, lw=1, label="Target")
    if result.released:
        axes.axvline(result.decision.age, color=GREEN, lw=1)
    axes.set(ylim=0)
    label_by_age(axes, show.label(name, unit))


def _draw_temperatures(result: Estimate, axes: "Axes") -> None:
    log, show, rows = result.log, result.settings.show, thinned(len(result.log.ages))
    few = len(log.sensors) <= _MOST_SENSORS
    others = cycle(SERIES[1:] if few else (RULE,))
    for index, (name, readings) in enumerate(zip(log.sensors, result.readings, strict=True)):
        governs = index == result.decision.weakest
        colour, label = BLUE if governs else next(others), name if few or governs else None
        shown = show.values(readings[rows], "°C")
        axes.plot(log.ages[rows], shown, color=colour, lw=1, label=label, zorder=2 + governs)
    faults = result.findings[result.findings["fault"] != "hot"]
    for start, end in faults[["start", "end"]].drop_duplicates().head(100).to_numpy():
        axes.axvspan(start, end, color=RED, alpha=0.2, lw=0.8)
    label_by_age(axes, show.label("Temperature", "°C"))
    if len(faults):
        axes.set(xlabel="Age (days); faults shaded")
