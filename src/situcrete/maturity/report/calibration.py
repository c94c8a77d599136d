"""A mix's calibration: its curve, the breaks behind it, and what more breaks would save."""

from functools import partial
from itertools import cycle
from typing import TYPE_CHECKING

import numpy as np

from situcrete.core.arrays import root_mean_square
from situcrete.core.display import Display
from situcrete.core.formula import Formula, Step
from situcrete.core.units import KELVIN
from situcrete.maturity.added_pours import USUAL_CHECK
from situcrete.maturity.model.allowance import (
    FIRST_COLD,
    FIRST_COLD_KELVIN,
    LEAST_LOSS,
    MOST_WARM_LOSS,
    WARM_LOSS,
)
from situcrete.maturity.model.c1074_fit import fixes_rate
from situcrete.maturity.model.curve import TEMPERATURE_REACH, Curve
from situcrete.maturity.model.gains import FIELD_BREAK
from situcrete.maturity.model.growth import grow
from situcrete.maturity.model.intervals import held_at
from situcrete.maturity.model.prior import SPREAD
from situcrete.maturity.model.surface import CROSSOVER_POWER
from situcrete.maturity.report.bound import LOWER, allowance_in_words, function_title
from situcrete.report.blocks import (
    Block,
    Facts,
    Figure,
    Heading,
    Headline,
    Note,
    Report,
    Signature,
    Steps,
    Table,
    Typeset,
)
from situcrete.report.style import BLUE, INK, RED, SERIES
from situcrete.standards.astm_c1074 import REFERENCE_TEMPERATURE

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from situcrete.maturity.calibration import Calibration

_RATE = Formula(f"exp(Q * (1 / {REFERENCE_TEMPERATURE + KELVIN} - 1 / (T + {KELVIN})))")
_LIMIT = Formula(f"S20 * exp(c * x - h * x^{CROSSOVER_POWER})")
_STRENGTH = Formula("Su / (1 + (t50 / (k * t - t0))^n)")
_ALLOWANCE = Formula("min(Sb / S, exp(-m)) * min(Sn / Su, 1)")
# Tb and m, above the temperatures that the breaks have shown and below them.
_WARMER = (
    "Tn + a * (T - Tn)",
    f"max({LEAST_LOSS} * (T - Tn), min({WARM_LOSS} * (T - Tn), {MOST_WARM_LOSS}))",
)
_COLDER = (
    f"min(Tn - a * (Tn - T), T - min({FIRST_COLD} * (Tn - T), {FIRST_COLD_KELVIN:g}))",
    f"{LEAST_LOSS} * (Tn - T)",
)
_WORKED_TEMPERATURE, _WORKED_AGE = 35.0, 7.0
_HEADLINE_AGES = np.array([1.0, 3.0, 7.0, 28.0])
# Early breaks on that side fix an activation temperature if they leave under this share of its variance.
_FIXED = 0.7


def calibration_report(result: "Calibration") -> Report:
    curve, breaks, show = result.curve, result.breaks, result.settings.show
    temperatures = " to ".join(dict.fromkeys(show(each, "°C") for each in curve.temperatures))
    ages = f"{breaks['age'].min():.3g} to {breaks['age'].max():.3g} days"
    plain = f"ASTM C1074, {curve.plain.shape}; {function_title(curve.plain.function, show)}"
    facts = (
        ("Mix", curve.mix or "not stated"),
        ("Specimens", curve.basis or "not stated"),
        ("Breaks", f"{len(breaks)}, at {ages} and {temperatures}"),
        ("Estimates use", "the fitted curve" if curve.method == "surface" else plain),
    )
    shown = breaks if breaks["log"].any() else breaks.drop(columns=["log", "early_temperature"])
    labels = {"surface": "Fitted curve", "c1074": "ASTM C1074", "strength": "Break", "lower": "Lower bound"}
    residuals = (breaks[name] - breaks["strength"] for name in ("surface", "c1074"))
    errors = (show(root_mean_square(each.to_numpy()), "MPa") for each in residuals)
    misfit = "The breaks lie {} from the fitted curve and {} from that of ASTM C1074 (root mean square)."
    blocks: list[Block] = [
        *_target_maturity(result),
        *_headlines(curve, show),
        Facts(facts, brief=True),
        Figure("The breaks", partial(_draw_fit, result), "Solid: the fitted curve. Dashed: ASTM C1074.")
        if curve.method == "surface"
        else Figure("The breaks", partial(_draw_plain, result), "The line is the curve of ASTM C1074."),
        Figure(
            "At other constant temperatures",
            partial(_draw_temperatures, result),
            "Solid: the fitted curve, shaded down to its lower bound. Dashed: ASTM C1074.",
        ),
        *_finished_pours(result),
        _gains(result),
        Heading("Basis"),
        Note(
            "The fitted curve is a hyperbola whose pace and final strength depend on temperature. "
            "One new test in twenty is expected under its lower bound. "
            f"{allowance_in_words(curve, show)}, because the early "
            f"breaks do not show how this mix hardens there. {_response(curve, show)}"
        ),
        Signature(),
        Heading("Breaks", appendix=True),
        Table("Each break", shown, result.units(), labels=labels, caption=misfit.format(*errors)),
        Heading("The fitted curve and its lower bound", appendix=True),
        _worked(curve, show),
        Heading("The curve of ASTM C1074", appendix=True),
        *_plain(result),
    ]
    return Report("Strength-maturity calibration", blocks)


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
        "safe": "By the bound",
        "bath": "One more bath saves",
        "field_break": "A field break saves",
    }
    caption = (
        "If the new breaks fall on the curve. The bath has five ages at that temperature. The field break is "
        f"cured with the pour, and broken at {100 * FIELD_BREAK:g} % of the 28-day strength."
    )
    decimals = {"temperature": 0, "likely": 1, "safe": 1, "bath": 0, "field_break": 0}
    title = "Time to a target, and what more breaks would save"
    return Table(title, result.gains, result.units(), decimals, labels, caption, brief=True)


def _fixed(curve: Curve, side: str) -> bool:
    """Whether the breaks fix the activation temperature on the "cold" or the "hot" side."""
    index, allowance = SPREAD._fields.index(f"{side}_activation"), curve.posterior.allowance
    reach = {
        "hot": allowance.warmest - REFERENCE_TEMPERATURE,
        "cold": REFERENCE_TEMPERATURE - allowance.coldest,
    }
    narrowed = curve.posterior.covariance[index, index] < _FIXED * SPREAD[index] ** 2
    return bool(narrowed and reach[side] > TEMPERATURE_REACH)


def _response(curve: Curve, show: Display) -> str:
    sides = [word for word, side in (("below", "cold"), ("above", "hot")) if not _fixed(curve, side)]
    if not sides:
        return "The breaks show how the mix's pace changes with temperature."
    return (
        f"These breaks cannot fix how the pace changes {' or '.join(sides)} "
        f"{show(REFERENCE_TEMPERATURE, '°C', 0)}: that is taken from published mixes."
    )


def _worked(curve: Curve, show: Display) -> Steps:
    posterior, surface = curve.posterior, curve.posterior.surface
    temperature, age = np.array(_WORKED_TEMPERATURE), np.array(_WORKED_AGE)
    cold, hot = ("fitted" if _fixed(curve, side) else "assumed" for side in ("cold", "hot"))
    rate = _RATE.step(f"Pace, with Q {hot}", "k", "", Q=surface.hot_activation, T=_WORKED_TEMPERATURE)
    warmth = Formula("abs(T - 20) / 20").step("Early warmth", "x", "", T=_WORKED_TEMPERATURE)
    shifts = {"c": surface.hot_shift, "h": surface.crossover}
    limit = _LIMIT.step("Final strength", "Su", "MPa", S20=surface.limit, **shifts, x=warmth.value)
    ages = {"t50": surface.half_age, "t": _WORKED_AGE, "t0": surface.setting_age}
    shape = {"Su": limit.value, **ages, "n": surface.shape}
    strength = _STRENGTH.step("Strength", "S", "MPa", k=rate.value, **shape)

    nearest = float(posterior.allowance.nearest(temperature))
    warmer = nearest <= _WORKED_TEMPERATURE
    share = posterior.allowance.warm if warmer else posterior.allowance.cold
    counting, losing = map(Formula, _WARMER if warmer else _COLDER)
    counted = counting.step(
        "Temperature that the bound counts", "Tb", "°C", Tn=nearest, a=share, T=_WORKED_TEMPERATURE
    )
    bound = posterior.bound(posterior.steady_clocks(temperature[None], age[None], temperature[None]))
    slow = Step("Pace at that temperature", "kb", "", float(bound.bound_age[0]) / _WORKED_AGE)
    slowed = Formula(_STRENGTH.source.replace("k", "kb")).step(
        "Strength at that pace", "Sb", "MPa", kb=slow.value, **shape
    )
    loss = losing.step("Least loss", "m", "", T=_WORKED_TEMPERATURE, Tn=nearest)
    shown = Step("Final strength at Tn", "Sn", "MPa", float(surface.limit_after(np.array(nearest))))
    allowance = _ALLOWANCE.step(
        "Allowance", "r", "", Sb=slowed.value, S=strength.value, m=loss.value, Sn=shown.value, Su=limit.value
    )
    deviation = Step("Standard deviation of ln S", "s", "", float(bound.deviation[0]))
    lower = LOWER.step(
        "Lower bound", "L", "MPa", S=strength.value, r=allowance.value, z=posterior.margin, s=deviation.value
    )
    caption = (
        "Tn is the nearest temperature that the early breaks have shown. "
        "s is from the covariance in the saved curve. "
        f"Below {show(REFERENCE_TEMPERATURE, '°C', 0)}, Q = {surface.cold_activation:.0f} K ({cold}), "
        f"c = {surface.cold_shift:z.4f} and h = 0."
    )
    steps = (rate, warmth, limit, strength, counted, slow, slowed, loss, shown, allowance, deviation, lower)
    title = f"Worked for {_WORKED_AGE:g} days at {show(_WORKED_TEMPERATURE, '°C', 0)}"
    return Steps(title, steps, caption, {"T": "°C", "Tn": "°C", "S20": "MPa"})


def _plain(result: "Calibration") -> list[Block]:
    plain, show = result.curve.plain, result.settings.show
    function, hardened = plain.function, result.breaks[result.breaks["maturity"] > 0]
    title = function_title(function, show)
    caption = f"S in {show.unit('MPa')}, and the maturity M in {show.unit(function.unit)}: {title}"
    caption += f" ({function.origin})." if function.origin else "."
    values = plain.in_units(show.values(1.0, "MPa"), show.values(1.0, function.unit))
    if plain.shape == "hyperbolic" and not fixes_rate(
        plain.coefficients, *hardened[["maturity", "strength"]].to_numpy().T
    ):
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
    names = breaks["log"].where(breaks["log"] != "", [show(each, "°C", 0) for each in breaks["temperature"]])
    if len(result.pours):
        field = names.str.startswith("pour ")
        strengths = show.values(breaks["strength"][field], "MPa")
        axes.plot(breaks["age"][field], strengths, "x", color=INK, ms=5, label="Finished pours", zorder=3)
        breaks, names = breaks[~field], names[~field]
    for (name, batch), colour in zip(breaks.groupby(names, sort=False), cycle(SERIES)):
        axes.plot(
            batch["age"], show.values(batch["strength"], "MPa"), "o", color=colour, label=str(name), ms=4
        )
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
    axes.plot(
        show.values(breaks["maturity"], unit), show.values(breaks["strength"], "MPa"), "o", color=INK, ms=4
    )
    axes.plot(show.values(maturity, unit), show.values(plain.strength(maturity), "MPa"), color=BLUE)
    axes.set(xlabel=show.label("Maturity", unit), ylabel=show.label("Strength", "MPa"), xlim=0, ylim=0)


def _draw_temperatures(result: "Calibration", axes: "Axes") -> None:
    show, ages = result.settings.show, np.geomspace(0.25, 56, 120)
    for degrees, colour in ((5.0, BLUE), (20.0, INK), (35.0, RED)):
        growth = grow(result.curve, held_at(degrees, ages))
        fitted = result.curve.posterior.surface.strength(np.array(degrees), ages)
        strength, lower, plain = (
            show.values(each, "MPa") for each in (fitted, growth.lower[0], growth.c1074[0])
        )
        axes.plot(ages, strength, color=colour, label=show(degrees, "°C", 0))
        axes.fill_between(ages, lower, strength, color=colour, alpha=0.12, lw=0)
        axes.plot(ages, plain, "--", color=colour, lw=1)
    _finish(result, axes)


def _finish(result: "Calibration", axes: "Axes") -> None:
    axes.set(xscale="log", xlabel="Age (days)", ylabel=result.settings.show.label("Strength", "MPa"), ylim=0)
    axes.legend()
