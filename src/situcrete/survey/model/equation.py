"""A conversion written out, so that a checker can redo any location by hand."""

from collections.abc import Mapping
from dataclasses import dataclass

from situcrete.core.formula import Formula, Step
from situcrete.standards.working import Line, work
from situcrete.survey.model.conversion import Conversion
from situcrete.survey.model.terms import REBOUND, VELOCITY, as_reading


@dataclass(frozen=True)
class _Symbols:
    reading: str
    centred: str
    slope: str
    bend: str
    centring: Formula


_SYMBOLS = {
    REBOUND: _Symbols("R", "r", "b", "d", Formula("ln(R / R0)")),
    VELOCITY: _Symbols("V", "v", "c", "e", Formula("(V - V0) / 1000")),
}
_STRENGTH = Formula("max(u, 0) * (u^2 + 3 * sigma^2)")
BOUNDS = {
    "s": Formula("sqrt(sigma^2 + tCt)"),
    "lower": Formula("max(u - k_lower * s, 0)^3"),
    "upper": Formula("max(u + k_upper * s, 0)^3"),
}
_MEANINGS = {
    "r": ("Rebound, centred", ""),
    "v": ("Velocity, centred", ""),
    "u": ("Cube root of strength", ""),
    "f": ("Strength", "MPa"),
    "s": ("Deviation of one test", ""),
    "lower": ("5 % point", "MPa"),
    "upper": ("95 % point", "MPa"),
}


def coefficients(conversion: Conversion) -> dict[str, float]:
    """The numbers in the conversion's equations, by symbol."""
    regression, mean = conversion.regression, conversion.coefficients
    scale, count = regression.scale, len(regression.instruments)
    numbers = {"a": mean[0], "sigma": conversion.scatter}
    for place, instrument in enumerate(regression.instruments):
        symbols = _SYMBOLS[instrument]
        numbers[f"{symbols.reading}0"] = as_reading(instrument, scale.centre[place])
        numbers[symbols.slope] = mean[1 + place]
        numbers[symbols.bend] = mean[1 + count + place]
        numbers[f"{symbols.centred}_cap"] = scale.bend_caps[place]
    numbers |= {"k_lower": regression.tails.lower, "k_upper": regression.tails.upper}
    return {name: float(value) for name, value in numbers.items()}


def terms(conversion: Conversion) -> dict[str, str]:
    """What each coefficient multiplies, in the order of the covariance matrix."""
    used = [_SYMBOLS[instrument] for instrument in conversion.regression.instruments]
    slopes = {symbols.slope: symbols.centred for symbols in used}
    bends = {symbols.bend: f"min({symbols.centred}^2, {symbols.centred}_cap)" for symbols in used}
    return {"a": "1", **slopes, **bends}


def equations(conversion: Conversion) -> dict[str, Formula]:
    """In order of use, from R and V (m/s) to the strength f of a 2:1 core (MPa)."""
    used = [_SYMBOLS[instrument] for instrument in conversion.regression.instruments]
    root = " + ".join(name if term == "1" else f"{name} * {term}" for name, term in terms(conversion).items())
    return {**{symbols.centred: symbols.centring for symbols in used}, "u": Formula(root), "f": _STRENGTH}


def worked_steps(conversion: Conversion, readings: Mapping[str, float], spread: float) -> list[Step]:
    """One location, worked from its readings to its bounds.

    Parameters
    ----------
    conversion : the location's own.
    readings : by instrument, its rebound number and its velocity in m/s.
    spread : its s, in cube-root MPa.

    Returns
    -------
    The steps, with strengths in MPa as 2:1 cores.
    """
    known = coefficients(conversion)
    known |= {
        _SYMBOLS[instrument].reading: readings[instrument] for instrument in conversion.regression.instruments
    }
    known["tCt"] = spread**2 - known["sigma"] ** 2
    lines = (
        Line(symbol, *_MEANINGS[symbol], formula)
        for symbol, formula in (equations(conversion) | BOUNDS).items()
    )
    return work(*lines, **{name: [number] for name, number in known.items()}).steps()
