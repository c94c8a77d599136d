"""EN 1992-1-1:2004: the properties of normal-weight concrete, and its age adjusted for temperature."""

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.core.formula import Formula
from situcrete.standards.working import Line

WEAKEST, STRONGEST = 12.0, 90.0
HIGH_STRENGTH = 50.0
"""Above this f_ck, the tensile strength has another formula."""
MEAN = Line("f_cm", "mean strength", "MPa", Formula("f_ck + 8"))
AGGREGATE_FACTORS = {"quartzite": 1.0, "limestone": 0.9, "sandstone": 0.7, "basalt": 1.2}
"""α_E on the modulus, as in fib Model Code 2010."""
MODULUS = Line("E_cm", "secant modulus", "GPa", Formula("alpha_E*22*(f_cm/10)^0.3"))
DESIGN = Line("f_cd", "design strength", "MPa", Formula("alpha_cc*f_ck/(gamma_c*CF)"))
TENSILE = Line("f_ctm", "mean tensile strength", "MPa", Formula("0.3*f_ck^(2/3)"))
HIGH_TENSILE = Line("f_ctm", "mean tensile strength", "MPa", Formula("2.12*ln(1 + f_cm/10)"))


def adjusted_age_rate(temperature: Floats) -> Floats:
    """Adjusted age gained in a unit of time, by expression B.10. It is 0.998 at 20 °C."""
    return np.exp(13.65 - 4000 / (273 + temperature))
