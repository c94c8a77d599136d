"""EN 1992-1-1:2023, the properties of normal-weight concrete from its characteristic strength."""

from situcrete.core.formula import Formula
from situcrete.standards import en1992_2004
from situcrete.standards.working import Line

STRONGEST = 100.0
MODULUS = Line("E_cm", "secant modulus", "GPa", Formula("alpha_E*9.5*f_cm^(1/3)"))
DESIGN = Line("f_cd", "design strength", "MPa", Formula("min((40/f_ck)^(1/3), 1)*k_tc*f_ck/(gamma_c*CF)"))
"""The reduction above 40 MPa is unconfirmed. It can only lower the value."""
HIGH_TENSILE = Line("f_ctm", "mean tensile strength", "MPa", Formula("1.1*f_ck^(1/3)"))
MEAN, TENSILE = en1992_2004.MEAN, en1992_2004.TENSILE
