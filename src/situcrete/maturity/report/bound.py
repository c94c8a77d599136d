"""The lower bound's working, for a checker: in a curve's report, and on request in a note."""

import re
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from situcrete.core.display import Display
from situcrete.core.formula import Formula, Step
from situcrete.core.units import KELVIN
from situcrete.maturity.model.allowance import (
    FIRST_COLD,
    FIRST_COLD_KELVIN,
    LEAST_LOSS,
    MOST_WARM_LOSS,
    WARM_LOSS,
)
from situcrete.maturity.model.curve import Curve
from situcrete.maturity.model.functions import MaturityFunction
from situcrete.maturity.model.stepping import cooling_loss
from situcrete.maturity.model.surface import CROSSOVER_POWER
from situcrete.report.blocks import Steps
from situcrete.standards.working import Line, work

if TYPE_CHECKING:
    import pandas as pd

_WORKED_TEMPERATURE, _WORKED_AGE = 35.0, 7.0
_ESTIMATE = (
    Line("k", "pace", "", Formula(f"exp(Q * (1 / (20 + {KELVIN}) - 1 / (T + {KELVIN})))")),
    Line("x", "early warmth", "", Formula("abs(T - 20) / 20")),
    Line("Su", "final strength", "MPa", Formula(f"S20 * exp(c * x - h * x^{CROSSOVER_POWER})")),
    Line("S", "strength", "MPa", Formula("Su / (1 + (t50 / (k * t - t0))^n)")),
)
# The temperature that the bound counts, and its least loss: above the breaks' range, and below it.
_WARMER = (
    "Tn + a * (T - Tn)",
    f"max({LEAST_LOSS} * (T - Tn), min({WARM_LOSS} * (T - Tn), {MOST_WARM_LOSS}))",
)
_COLDER = (
    f"min(Tn - a * (Tn - T), T - min({FIRST_COLD} * (Tn - T), {FIRST_COLD_KELVIN:g}))",
    f"{LEAST_LOSS} * (Tn - T)",
)
_LOWER = (
    Line("s", "standard deviation of ln S"),
    Line("L", "lower bound", "MPa", Formula("S * r / exp(z * s)")),
)


def function_title(function: MaturityFunction, show: Display) -> str:
    """With its temperature in the reader's unit."""
    return re.sub(r"(-?[\d.]+) °C", lambda found: show(float(found[1]), "°C"), function.title)


def _worked(*lines: Line, **given: ArrayLike) -> list[Step]:
    return work(*lines, **{symbol: np.atleast_1d(value) for symbol, value in given.items()}).steps()


def curve_working(curve: Curve, show: Display) -> Steps:
    """The fitted curve and its bound, worked for a week at a warm temperature."""
    posterior, surface, allowance = curve.posterior, curve.posterior.surface, curve.posterior.allowance
    temperature = np.array([_WORKED_TEMPERATURE])
    nearest = allowance.nearest(temperature)
    (counted, loss), share = (
        (_WARMER, allowance.warm) if nearest <= temperature else (_COLDER, allowance.cold)
    )
    bound = posterior.bound(posterior.steady_clocks(temperature, np.array([_WORKED_AGE]), temperature))
    steps = _worked(
        *_ESTIMATE,
        Line("Tb", "temperature that the bound counts", "°C", Formula(counted)),
        Line("tb", "equivalent age at that temperature", "days"),
        Line("Sb", "strength at that age", "MPa", Formula("Su / (1 + (t50 / (tb - t0))^n)")),
        Line("m", "least loss", "", Formula(loss)),
        Line("Sn", "final strength at Tn", "MPa"),
        Line("r", "allowance", "", Formula("min(Sb / S, exp(-m)) * min(Sn / Su, 1)")),
        *_LOWER,
        T=temperature,
        t=_WORKED_AGE,
        Q=surface.hot_activation,
        S20=surface.limit,
        c=surface.hot_shift,
        h=surface.crossover,
        t50=surface.half_age,
        t0=surface.setting_age,
        n=surface.shape,
        Tn=nearest,
        a=share,
        tb=bound.bound_age,
        Sn=surface.limit_after(nearest),
        s=bound.deviation,
        z=posterior.margin,
    )
    caption = (
        "Tn is the nearest temperature that the early breaks cover. s is from the covariance in the saved "
        f"curve. Below {show(20, '°C', 0)}, Q = {surface.cold_activation:.0f} K, "
        f"c = {surface.cold_shift:z.4f} and h = 0. For concrete that hardens hot and then cools, "
        f"g = {cooling_loss(surface):.4f}."
    )
    title = f"Worked for {_WORKED_AGE:g} days at {show(_WORKED_TEMPERATURE, '°C', 0)}"
    return Steps(title, steps, caption, {"T": "°C", "Tn": "°C", "S20": "MPa"})


def sensor_working(curve: Curve, sensor: "pd.Series[Any]") -> Steps:
    """A row of an estimate's `sensors`, worked for a checker who has the curve's own report."""
    steps = _worked(
        Line("te", "age at 20 °C on the fitted curve", "days"),
        Line("tb", "the same, as the bound counts it", "days"),
        Line("S", "estimate", "MPa"),
        Line("r", "allowance for temperatures that the breaks do not cover"),
        *_LOWER,
        te=sensor["estimate_age"],
        tb=sensor["bound_age"],
        S=sensor["strength"],
        r=sensor["allowance"],
        s=sensor["deviation"],
        z=curve.posterior.margin,
    )
    caption = (
        "The bound in the note is higher than L if an earlier one still holds. It is lower if the concrete "
        "was hotter than the curve supports, or if the fitted curve is under that of ASTM C1074."
    )
    return Steps(f"{sensor['sensor']} at the log's end", steps, caption)
