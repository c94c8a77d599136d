"""The plain strength-maturity curve of ASTM C1074."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.core.formula import Formula
from situcrete.maturity.model.functions import MaturityFunction
from situcrete.maturity.settings import Shape

FORMULAS: dict[Shape, Formula] = {
    "hyperbolic": Formula("Su * k * (M - M0) / (1 + k * (M - M0))"),
    "exponential": Formula("Su * exp(-(tau / M)^alpha)"),
    "logarithmic": Formula("a + b * log10(M)"),
}
# Fine enough to invert any shape to five figures, in days or in °C·h.
_MATURITIES = np.geomspace(1e-3, 1e6, 5000)


@dataclass(frozen=True)
class PlainCurve:
    """Strength in MPa as a function of maturity M alone."""

    function: MaturityFunction
    shape: Shape
    coefficients: Mapping[str, float]

    @property
    def formula(self) -> Formula:
        return FORMULAS[self.shape]

    def in_units(self, strength: float, maturity: float) -> dict[str, float]:
        """The coefficients in other units, of which `strength` make one MPa and `maturity` one of ours."""
        scales = {
            "Su": strength,
            "a": strength,
            "b": strength,
            "k": 1 / maturity,
            "M0": maturity,
            "tau": maturity,
        }
        values = {name: value * scales.get(name, 1.0) for name, value in self.coefficients.items()}
        if self.shape == "logarithmic":
            values["a"] -= values["b"] * float(np.log10(maturity))
        return values

    def maturity_at(self, strength: Floats) -> Floats:
        """The maturity at which the curve gives `strength` in MPa; NaN if it never does."""
        return np.interp(strength, self.strength(_MATURITIES), _MATURITIES, right=np.nan)

    def strength(self, maturity: Floats) -> Floats:
        """In MPa, for `maturity` in the function's unit. It is 0 until the curve starts."""
        started = maturity > self.coefficients.get("M0", 0.0)
        return np.where(started, np.maximum(self.formula(M=maturity, **self.coefficients), 0.0), 0.0)
