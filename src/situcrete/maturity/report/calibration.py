"""A mix's calibration: its curve, the breaks behind it, and what more breaks would save."""

from functools import partial
from itertools import cycle
from typing import TYPE_CHECKING

import numpy as np

from situcrete.core.arrays import root_mean_square
from situcrete.core.display import Display
from situcrete.maturity.added_pours import USUAL_CHECK
from situcrete.maturity.model.c1074_fit import fixes_rate
from situcrete.maturity.model.curve import Curve
from situcrete.maturity.model.gains import FIELD_BREAK
from situcrete.maturity.model.growth import grow
from situcrete.maturity.model.intervals import held_at
from situcrete.maturity.report.bound import curve_working, function_title
from situcrete.report.blocks import (
    Block,
    Facts,
    Figure,
    Heading,
    Headline,
    Note,
    Report,
    Signature,
    Table,
    Typeset,
)
from situcrete.report.style import BLUE, INK, RED, SERIES
from situcrete.standards.astm_c1074 import REFERENCE_TEMPERATURE

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from situcrete.maturity.calibration import Calibration

_HEADLINE_AGES = np.array([1.0, 3.0, 7.0, 28.0])


def calibration_report(result: "Calibration") -> Report:
    curve, breaks, show = result.curve, result.breaks, result.settings.show
    temperatures = " to ".join(dict.fromkeys(show(end, "°C") for end in curve.temperatures))
    ages = f"{breaks['age'].min():.3g} to {breaks['age'].max():.3g} days"
    plain = f"ASTM C1074, {curve.plain.shape}; {function_title(curve.plain.function, show)}"
    facts = (
        ("Mix", curve.mix or "not stated"),
        ("Specimens", curve.basis or "not stated"),
        ("Breaks", f"{len(breaks)}, at {ages} and {temperatures}"),
        ("Method", "situcrete's fitted curve of age and temperature" if curve.method == "surface" else plain),
    )
    shown = breaks if breaks["log"].any() else breaks.drop(columns=["log", "early_temperature"])
    labels = {"surface": "Fitted curve", "c1074": "ASTM C1074", "strength": "Break", "lower": "Lower bound"}
    errors = [
        show(root_mean_square((breaks[fit] - breaks["strength"]).to_numpy()), "MPa")
        for fit in ("surface", "c1074")
    ]
    misfit = "The breaks lie {} from the fitted curve and {} from that of ASTM C1074 (root mean square)."
    draw, key = _draw_plain, "The line is the curve of ASTM C1074."
    if curve.method == "surface":
        draw, key = _draw_fit, "Solid: the fitted curve. Dashed: ASTM C1074."
    blocks: list[Block] = [
        *_target_maturity(result),
        *_headlines(curve, show),
        Facts(facts, brief=True),
        Figure("The breaks", partial(draw, result), key),
        Figure(
            "At other constant temperatures",
            partial(_draw_temperatures, result),
            "Solid: the fitted curve, shaded down to its lower bound. Dashed: ASTM C1074.",
        ),
        *_finished_pours(result),
        _gains(result),
        Heading("Basis"),
        _basis(curve, show),
        Signature(),
        Heading("Breaks", appendix=True),
        Table("Each break", shown, result.units(), labels=labels, caption=misfit.format(*errors)),
        Heading("The fitted curve and its lower bound", appendix=True),
        curve_working(curve, show),
        Heading("The curve of ASTM C1074", appendix=True),
        *_plain(result),
    ]
    return Report("Strength-maturity calibration", blocks, firms_instruments=False)


def _target_maturity(result: "Calibration") -> list[Headline]:
    if result.settings.target is None or result.target_maturity is None:
        return []
    show, function = result.settings.show, result.curve.plain.function
    label = f"Maturity for {show(result.settings.target, 'MPa')}"
    detail = f"{function_title(function, show)}. It has no margin: half of all tests will be weaker."
    return [Headline(label, show(result.target_maturity, function.unit), detail)]


def _headlines(curve: Curve, show: Display) -> list[Headline]:
    """The curve at the usual ages that the breaks span, as near to 20 °C as they were cured."""
    posterior = curve.posterior
    temperature = posterior.allowance.nearest(np.array(REFERENCE_TEMPERATURE))
    span = np.array([posterior.youngest, posterior.oldest]) / posterior.surface.rate(temperature)
    ages = _HEADLINE_AGES[np.isclose(_HEADLINE_AGES, np.clip(_HEADLINE_AGES, *span), rtol=0.1)]
    ages = ages if len(ages) > 1 else span
    growth = grow(curve, held_at(float(temperature), ages))
    return [
        Headline(
            f"{age:.3g} day{'s' * (age != 1)} at {show(float(temperature), '°C', 0)}",
            show(strength, "MPa"),
            f"Lower bound {show(lower, 'MPa')}",
        )
        for age, strength, lower in zip(ages.tolist(), growth.strength[0], growth.lower[0], strict=True)
    ]


def _finished_pours(result: "Calibration") -> list[Block]:
    if not len(pours := result.pours):
        return []
    caption = (
        f"{pours['within'].sum()} of {len(pours)} are within the usual {USUAL_CHECK:g} % of the estimate "
        "from the laboratory's breaks alone. The temperature is the constant one of equal maturity."
    )
    labels = {"strength": "Break", "within": f"Within {USUAL_CHECK:g} %", "used": "Added to the curve"}
    return [
        Table("Breaks from finished pours", pours, result.units(), {"difference": 0}, labels, caption, True)
    ]


def _gains(result: "Calibration") -> Table:
    labels = {
        "temperature": "Concrete at",
        "likely": "Likely",
        "safe": "By the lower bound",
        "bath": "One more bath saves",
        "field_break": "A field break saves",
    }
    caption = (
        "The savings assume that the new breaks fall on the curve. The bath has five ages at that "
        f"temperature. The field break is cured with the pour, and broken at {100 * FIELD_BREAK:g} % of the "
        "28-day strength."
    )
    decimals = {"temperature": 0, "likely": 1, "safe": 1, "bath": 0, "field_break": 0}
    title = "Time to a target, and what more breaks would save"
    return Table(title, result.gains, result.units(), decimals, labels, caption, brief=True)


def _basis(curve: Curve, show: Display) -> Note:
    allowance = curve.posterior.allowance
    coldest, warmest = show(allowance.coldest, "°C", 0), show(allowance.warmest, "°C", 0)
    return Note(
        "The fitted curve is a hyperbola whose pace and final strength depend on temperature. One new test "
        "in twenty is expected under its lower bound. The early breaks do not show how this mix hardens "
        f"above {warmest} or below {coldest}. There its pace rests on published mixes, so the bound counts "
        f"{100 * allowance.warm:.0f} % of the warmth and at least {100 * allowance.cold:.0f} % of the cold."
    )


def _plain(result: "Calibration") -> list[Block]:
    plain, show = result.curve.plain, result.settings.show
    function, hardened = plain.function, result.breaks[result.breaks["maturity"] > 0]
    title = function_title(function, show)
    caption = f"S in {show.unit('MPa')}, and the maturity M in {show.unit(function.unit)}: {title}"
    caption += f" ({function.origin})." if function.origin else "."
    values = plain.in_units(show.values(1.0, "MPa"), show.values(1.0, function.unit))
    maturity, strength = hardened[["maturity", "strength"]].to_numpy().T
    if plain.shape == "hyperbolic" and not fixes_rate(plain.coefficients, maturity, strength):
        caption += " The breaks cannot fix the rate constant k: very different values fit them as well."
        del values["k"]
    blocks: list[Block] = [Typeset("S", plain.formula, values, caption, brief=result.curve.method == "c1074")]
    if len(baths := result.baths) > 1:
        caption = "A dash: the bath's breaks cannot fix it." if baths["rate_constant"].isna().any() else ""
        labels = {"limit": "Final strength", "start": "Setting"}
        blocks.append(
            Table("The hyperbola in each bath", baths, result.units(), {"rate_constant": 3}, labels, caption)
        )
    return blocks


def _draw_fit(result: "Calibration", axes: "Axes") -> None:
    curve, breaks, show = result.curve, result.breaks, result.settings.show
    ages = np.geomspace(breaks["age"].min() / 2, breaks["age"].max() * 1.5, 120)
    names = breaks["log"].where(breaks["log"] != "", [show(bath, "°C", 0) for bath in breaks["temperature"]])
    if len(result.pours):
        field = names.str.startswith("pour ")
        strengths = show.values(breaks["strength"][field], "MPa")
        axes.plot(breaks["age"][field], strengths, "x", color=INK, ms=5, label="Finished pours", zorder=3)
        breaks, names = breaks[~field], names[~field]
    for (name, batch), colour in zip(breaks.groupby(names, sort=False), cycle(SERIES)):
        axes.plot(batch["age"], show.values(batch["strength"], "MPa"), "o", color=colour, label=str(name))
        at, surface, plain = batch["age"].to_numpy(), batch["surface"].to_numpy(), batch["c1074"].to_numpy()
        if not batch["log"].any():
            temperature = np.array(batch["temperature"].mean())
            at, surface = ages, curve.posterior.surface.strength(temperature, ages)
            plain = curve.plain.strength(curve.plain.function.daily(temperature) * ages)
        axes.plot(at, show.values(surface, "MPa"), color=colour)
        axes.plot(at, show.values(plain, "MPa"), "--", color=colour, lw=1)
    _finish(result, axes)


def _draw_plain(result: "Calibration", axes: "Axes") -> None:
    plain, show, breaks = result.curve.plain, result.settings.show, result.breaks.query("maturity > 0")
    unit, maturity = plain.function.unit, np.geomspace(*breaks["maturity"].agg(["min", "max"]))
    axes.plot(show.values(breaks["maturity"], unit), show.values(breaks["strength"], "MPa"), "o", color=INK)
    axes.plot(show.values(maturity, unit), show.values(plain.strength(maturity), "MPa"), color=BLUE)
    axes.set(xlabel=show.label("Maturity", unit), ylabel=show.label("Strength", "MPa"), xlim=0, ylim=0)


def _draw_temperatures(result: "Calibration", axes: "Axes") -> None:
    show, ages = result.settings.show, np.geomspace(0.25, 56, 120)
    for degrees, colour in ((5.0, BLUE), (20.0, INK), (35.0, RED)):
        growth = grow(result.curve, held_at(degrees, ages))
        fitted = result.curve.posterior.surface.strength(np.array(degrees), ages)
        strength, lower, plain = show.values(np.array([fitted, growth.lower[0], growth.c1074[0]]), "MPa")
        axes.plot(ages, strength, color=colour, label=show(degrees, "°C", 0))
        axes.fill_between(ages, lower, strength, color=colour, alpha=0.12, lw=0)
        axes.plot(ages, plain, "--", color=colour, lw=1)
    _finish(result, axes)


def _finish(result: "Calibration", axes: "Axes") -> None:
    axes.set(xscale="log", xlabel="Age (days)", ylabel=result.settings.show.label("Strength", "MPa"), ylim=0)
    axes.legend()
