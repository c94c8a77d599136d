"""Units, their spellings, and conversion between them."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar

Values = TypeVar("Values", bound=Any)

KELVIN = 273.15  # at 0 °C

_POUND = 0.45359237  # kg
_GRAVITY = 9.80665  # m/s²
_INCH = 25.4  # mm
_PSI = _POUND * _GRAVITY / _INCH**2  # MPa


@dataclass(frozen=True)
class Unit:
    """A value in this unit, times `factor`, plus `offset`, is in the dimension's base unit."""

    symbol: str
    dimension: str
    factor: float
    spellings: tuple[str, ...] = ()
    offset: float = 0.0


_HOURS = ("h", "hr", "hrs", "hours")
_ALL = (
    Unit("MPa", "stress", 1, ("N/mm2", "Nmm2", "N mm-2", "MN/m2")),
    Unit("GPa", "stress", 1e3, ("kN/mm2",)),
    Unit("kPa", "stress", 1e-3, ("kN/m2",)),
    Unit("Pa", "stress", 1e-6),
    Unit("psi", "stress", _PSI, ("lbf/in2", "lb/in2")),
    Unit("ksi", "stress", _PSI * 1e3),
    Unit("kgf/cm²", "stress", _GRAVITY / 100, ("kg/cm2", "kp/cm2", "ksc")),
    Unit("m/s", "velocity", 1, ("m/sec", "mps", "m s-1", "ms-1")),
    Unit("km/s", "velocity", 1e3, ("km/sec", "km s-1", "kms", "mm/us")),
    Unit("ft/s", "velocity", 0.3048, ("ft/sec", "fps")),
    Unit("mm", "length", 1),
    Unit("cm", "length", 10),
    Unit("µm", "length", 1e-3, ("um", "micron", "microns")),
    Unit("m", "length", 1e3),
    Unit("in", "length", _INCH, ("inch", "inches")),
    Unit("ft", "length", 12 * _INCH, ("feet",)),
    Unit("µs", "time", 1e-6, ("usec", "microsec", "microseconds")),
    Unit("ns", "time", 1e-9),
    Unit("ms", "time", 1e-3, ("msec",)),
    Unit("s", "time", 1, ("sec", "seconds")),
    Unit("min", "time", 60, ("mins", "minutes", "minuti", "minutos", "Minuten", "dakika", "分钟")),
    Unit(
        "h",
        "time",
        3600,
        ("hr", "hrs", "hs", "hour", "hours", "ore", "horas", "heures", "Stunden", "saat", "小时"),
    ),
    Unit(
        "days", "time", 86400, ("d", "day", "dd", "j", "giorni", "gg", "días", "jours", "Tage", "gün", "天")
    ),
    Unit(
        "weeks", "time", 604_800, ("week", "wk", "wks", "settimane", "semanas", "semaines", "Wochen", "hafta")
    ),
    Unit("Hz", "frequency", 1),
    Unit("kHz", "frequency", 1e3),
    Unit("MHz", "frequency", 1e6),
    Unit(
        "°C",
        "temperature",
        1,
        ("deg C", "degC", "degree C", "degrees C", "oC", "Celsius", "grados C", "Grad C", "摄氏度"),
    ),
    Unit(
        "°F",
        "temperature",
        5 / 9,
        ("deg F", "degF", "degree F", "degrees F", "oF", "Fahrenheit"),
        offset=-32 * 5 / 9,
    ),
    Unit("K", "temperature", 1, ("kelvin",), offset=-KELVIN),
    Unit("Δ°C", "temperature difference", 1),
    Unit("Δ°F", "temperature difference", 5 / 9),
    Unit(
        "°C·h",
        "maturity",
        1,
        tuple(f"{degrees} {hours}" for degrees in ("°C", "°C x", "deg C", "degC") for hours in _HOURS),
    ),
    Unit(
        "°F·h",
        "maturity",
        5 / 9,
        tuple(f"{degrees} {hours}" for degrees in ("°F", "°F x", "deg F", "degF") for hours in _HOURS),
    ),
    Unit("kg", "mass", 1),
    Unit("g", "mass", 1e-3, ("grams",)),
    Unit("lb", "mass", _POUND, ("lbs",)),
    Unit("kg/m³", "density", 1, ("kg m-3", "kgm3")),
    Unit("g/cm³", "density", 1e3, ("t/m3", "kg/dm3", "g/cc")),
    Unit("lb/ft³", "density", _POUND / 0.3048**3, ("pcf",)),
    Unit("lb/yd³", "density", _POUND / 0.9144**3, ("pcy",)),
    Unit("kN", "force", 1),
    Unit("N", "force", 1e-3),
    Unit("lbf", "force", _POUND * _GRAVITY / 1e3),
    Unit("kip", "force", _POUND * _GRAVITY, ("kips",)),
    Unit("kgf", "force", _GRAVITY / 1e3),
    Unit("tf", "force", _GRAVITY, ("tonf", "tonne-force", "tonne", "tonnes")),
    Unit("short tons", "force", 2 * _POUND * _GRAVITY, ("short ton", "US ton", "US tons")),
    Unit("mm²", "area", 1e-6, ("sq mm",)),
    Unit("cm²", "area", 1e-4, ("sq cm",)),
    Unit("in²", "area", (_INCH / 1e3) ** 2, ("sq in",)),
    Unit("m²", "area", 1),
    Unit("ft²", "area", 0.3048**2),
    Unit("m³", "volume", 1),
    Unit("yd³", "volume", 0.9144**3),
    Unit("ft³", "volume", 0.3048**3),
    Unit("V", "voltage", 1, ("volts", "Vdc")),
    Unit("mV", "voltage", 1e-3),
    Unit("mA", "current", 1),
    Unit("dBm", "signal strength", 1),
    Unit("hPa", "air pressure", 1, ("mbar",)),
    Unit("W/m²", "irradiance", 1),
    Unit("lux", "illuminance", 1),
    Unit("g/m³", "humidity", 1),
    Unit("mg/m³", "humidity", 1e-3),
    Unit("ppm", "concentration", 1),
    Unit("ohm", "resistance", 1),
    Unit("J/g", "heat", 1, ("kJ/kg",)),
    Unit("cal/g", "heat", 4.184),
    Unit("W", "heat flow", 1),
    Unit("mW", "heat flow", 1e-3),
    Unit("µW", "heat flow", 1e-6),
    Unit("W/g", "heat flow per mass", 1),
    Unit("mW/g", "heat flow per mass", 1e-3, ("W/kg",)),
    Unit("µW/g", "heat flow per mass", 1e-6, ("mW/kg",)),
    Unit("J/mol", "activation energy", 1),
    Unit("kJ/mol", "activation energy", 1e3),
    Unit("%", "ratio", 1e-2, ("percent", "%RH")),
    Unit("µε", "ratio", 1e-6, ("ue", "microstrain", "um/m")),
    Unit("mm/m", "ratio", 1e-3),
    Unit("mm/mm", "ratio", 1, ("m/m", "in/in")),
    Unit("deg", "angle", 1, ("degrees",)),
)
_SIGNS = str.maketrans({"μ": "u", "%": " pct ", "#": " no ", "ı": "i"})
# "airTemp" and "TAir" are two words; "kHz" and "MPa" are one.
_CAMEL_CASE = re.compile(r"(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Za-z])(?=[A-Z][a-z]{2})")
_WORD = re.compile(r"\d+|[\u2e80-\u9fff]+|[^\W\d_\u2e80-\u9fff]+")


@lru_cache(maxsize=16_384)
def words(text: str) -> tuple[str, ...]:
    """The words of a name or unit, without case, accents or punctuation. A number is a word."""
    if text.isascii() and text.islower() and text.replace(" ", "").isalpha():  # most spellings
        return tuple(text.split())
    if text.strip() in ("°", "º"):
        return ("deg",)
    letters = _CAMEL_CASE.sub(" ", unicodedata.normalize("NFKD", text.replace("º", "°")))
    return tuple(_WORD.findall(re.sub("[\u0300-\u036f]", "", letters.casefold().translate(_SIGNS))))


UNITS = {unit.symbol: unit for unit in _ALL}
_BY_WORDS = {words(spelling): unit for unit in _ALL for spelling in (unit.symbol, *unit.spellings)}
# Where a quantity's dimension is known, these everyday spellings are unmistakable too.
_IN_CONTEXT = {
    ("force", "lb"): "lbf",
    ("velocity", "ms"): "m/s",
    ("temperature difference", "°C"): "Δ°C",
    ("temperature difference", "K"): "Δ°C",
    ("temperature difference", "°F"): "Δ°F",
}


def find_unit(text: str, like: str | None = None) -> str | None:
    """The symbol of the unit spelled `text`, if it is known and measures the same thing as `like`."""
    unit = _BY_WORDS.get(words(text))
    if unit is None:
        return None
    if like is None or unit.dimension == UNITS[like].dimension:
        return unit.symbol
    return _IN_CONTEXT.get((UNITS[like].dimension, unit.symbol))


def units_like(symbol: str) -> list[str]:
    """Every unit that measures the same thing."""
    return [unit.symbol for unit in _ALL if unit.dimension == UNITS[symbol].dimension]


def convert(values: Values, source: str, target: str) -> Values:
    """Convert a number, array or series from one unit's symbol to another's."""
    if source == target:
        return values
    old, new = UNITS[source], UNITS[target]
    if old.dimension != new.dimension:
        raise ValueError(f"{source} cannot be converted to {target}")
    converted: Values = (values * old.factor + old.offset - new.offset) / new.factor
    return converted
