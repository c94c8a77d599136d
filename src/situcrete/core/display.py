"""Numbers on their way out, in the user's system of units."""

import math
from dataclasses import dataclass
from typing import Literal

from situcrete.core.units import Values, convert

System = Literal["si", "us"]


class _Content(str):
    """kg/m³ of an ingredient, which US practice gives by the cubic yard, not the cubic foot."""


CONTENT = _Content("kg/m³")

_US = {
    "MPa": "psi",
    "GPa": "ksi",
    "m/s": "ft/s",
    "mm": "in",
    "m": "ft",
    "°C": "°F",
    "Δ°C": "Δ°F",
    "°C·h": "°F·h",
    "kg": "lb",
    "kg/m³": "lb/ft³",
    "kN": "lbf",
    "m²": "ft²",
    "m³": "yd³",
}
_DECIMALS = {
    **dict.fromkeys(("psi", "ksi", "m/s", "ft/s", "Hz", "kg/m³", "lbf", "°C·h", "°F·h"), 0),
    **dict.fromkeys(("MPa", "GPa", "mm", "°C", "°F", "Δ°C", "Δ°F", "%", "kN", "lb/ft³", "lb/yd³", "h"), 1),
    **dict.fromkeys(("in", "µs", "days"), 2),
}


def format_number(value: float, decimals: int | None = None) -> str:
    """A number to `decimals` places, or to four figures; a dash where there is none."""
    if not math.isfinite(value):
        return "–"
    if decimals is not None:
        return f"{value:z.{decimals}f}"
    return f"{value:.0f}" if 1e3 <= abs(value) < 1e12 else f"{value:z.4g}"


@dataclass(frozen=True)
class Display:
    """Converts from house units for showing: `show(25.3, "MPa")` is "25.3 MPa" or "3669 psi"."""

    system: System = "si"

    def unit(self, unit: str) -> str:
        if self.system == "si":
            return unit
        return "lb/yd³" if isinstance(unit, _Content) else _US.get(unit, unit)

    def values(self, values: Values, unit: str) -> Values:
        return convert(values, unit, self.unit(unit))

    def label(self, name: str, unit: str) -> str:
        return f"{name} ({self.unit(unit)})" if unit else name

    def decimals(self, unit: str, wanted: int | None = None) -> int | None:
        """Places to print. `wanted` is meant for the house unit, so a converted value takes its own."""
        shown = self.unit(unit)
        return wanted if wanted is not None and shown == unit else _DECIMALS.get(shown)

    def number(self, value: float, unit: str = "", decimals: int | None = None) -> str:
        return format_number(self.values(value, unit), self.decimals(unit, decimals))

    def span(self, low: float, high: float, unit: str = "", decimals: int | None = None) -> str:
        """For example, "21.5 to 30.2 MPa"."""
        return f"{self.number(low, unit, decimals)} to {self(high, unit, decimals)}"

    def __call__(self, value: float, unit: str = "", decimals: int | None = None) -> str:
        text = self.number(value, unit, decimals)
        return f"{text} {self.unit(unit)}".strip() if math.isfinite(value) else text
