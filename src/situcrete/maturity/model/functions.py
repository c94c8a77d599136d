"""The maturity functions of the standards, each with its constant and unit."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from situcrete.core.arrays import Floats
from situcrete.maturity.settings import FunctionName
from situcrete.standards import astm_c1074, en1992_2004, nen5970


class _Kind(NamedTuple):
    title: str
    unit: str
    daily: Callable[[Floats, float], Floats]


_KINDS: dict[FunctionName, _Kind] = {
    "nurse-saul": _Kind(
        "Nurse-Saul, datum {:g} °C", "°C·h", lambda t, datum: 24 * astm_c1074.nurse_saul_rate(t, datum)
    ),
    "arrhenius": _Kind("Arrhenius, Q = {:.0f} K, at 20 °C", "days", astm_c1074.arrhenius_rate),
    "hansen-pedersen": _Kind(
        "Freiesleben Hansen-Pedersen, at 20 °C",
        "days",
        lambda t, _: astm_c1074.freiesleben_hansen_pedersen_rate(t),
    ),
    "nen5970": _Kind("NEN 5970, C = {:.2f}", "°C·h", lambda t, c: 24 * nen5970.weighted_maturity_rate(t, c)),
    "en1992": _Kind("EN 1992-1-1:2004 B.10", "days", lambda t, _: en1992_2004.adjusted_age_rate(t)),
}


@dataclass(frozen=True)
class MaturityFunction:
    """A way to sum up temperature and time.

    Attributes
    ----------
    constant
        The datum in °C, the activation temperature in K or the C value; otherwise 0.
    origin
        Where the constant came from, in words.

    References
    ----------
    ASTM C1074, NEN 5970, and EN 1992-1-1:2004, equation B.10.
    """

    name: FunctionName
    constant: float = 0.0
    origin: str = ""

    @property
    def title(self) -> str:
        return _KINDS[self.name].title.format(self.constant)

    @property
    def unit(self) -> str:
        return _KINDS[self.name].unit

    def daily(self, temperature: Floats) -> Floats:
        """Maturity gained in a day at `temperature` in °C, in `unit`."""
        return _KINDS[self.name].daily(temperature, self.constant)
