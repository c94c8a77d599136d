"""ACI 214.4R, the equivalent specified strength f'c,eq of an existing structure.

The product of the four factors is confirmed. Their values and both methods are not.
Neither method may be used to accept new concrete.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import nctdtrit, stdtrit

from situcrete.core.arrays import Floats, Ints
from situcrete.core.formula import Formula
from situcrete.standards.grouped import Samples, floats
from situcrete.standards.working import (
    COUNT,
    DEVIATION,
    MEAN,
    Line,
    Working,
    work_on_cores,
)

LEAST_CORES = 3
MOISTURE = ("as received", "soaked", "air dried")
DAMAGE_FACTOR = 1.06
Z = {75: 0.67, 90: 1.28, 95: 1.64}
CONSTRUCTION = {
    "many-members": 0.83,
    "one-member": 0.85,
    "precast-many-members": 0.87,
    "precast-one-member": 0.88,
    "one-batch-many-members": 0.89,
    "one-batch-one-member": 0.91,
}
"""C, for the variation within a structure. The first four are for many batches."""

_SHORTNESS = np.array([0.130, 0.117, 0.144])
_MOISTURE_FACTORS = np.array([1.00, 1.09, 0.96])
_DIAMETERS = (50.0, 100.0, 150.0)

_STATISTICS = (
    COUNT,
    MEAN,
    DEVIATION,
    Line("V_ld", "variation of the length factor, the largest among the cores"),
    Line("V_dia", "variation of the diameter factor, the largest among the cores"),
    Line(
        "s_a",
        "deviation due to the four factors",
        "MPa",
        Formula("f_m*sqrt(V_ld^2 + V_dia^2 + 0.025^2 + 0.025^2)"),
    ),
)
_RESULT = "equivalent specified strength"
_TOLERANCE = Line("f_eq", _RESULT, "MPa", Formula("f_m - sqrt((K*s)^2 + (Z*s_a)^2)"))
_ALTERNATE = Line("f_eq", _RESULT, "MPa", Formula("C*(f_m - sqrt((t*s)^2/n + (Z*s_a)^2))"))


@dataclass(frozen=True)
class Factors:
    """Each core's factors, and the coefficients of variation of the two that depend on size."""

    length: Floats
    diameter: Floats
    moisture: Floats
    length_variation: Floats
    diameter_variation: Floats

    @property
    def without_damage(self) -> Floats:
        return self.length * self.diameter * self.moisture

    @property
    def product(self) -> Floats:
        return self.without_damage * DAMAGE_FACTOR


def factors(strength: ArrayLike, ratio: ArrayLike, diameter: ArrayLike, moisture: Ints) -> Factors:
    """The factors that bring a core's strength to that of the concrete in place.

    Parameters
    ----------
    strength : as tested, in MPa.
    ratio, diameter : length over diameter, and the diameter in mm.
    moisture : each core's place in MOISTURE.

    Returns
    -------
    The factors; NaN for a core shorter than it is wide, or under 50 mm.
    """
    shortness = np.where(floats(ratio) >= 1, (2 - np.minimum(floats(ratio), 2.0)) ** 2, np.nan)
    width = floats(diameter)
    return Factors(
        length=1 - (_SHORTNESS[moisture] - 0.00043 * floats(strength)) * shortness,
        diameter=floats(np.interp(width, _DIAMETERS, (1.06, 1.00, 0.98), left=np.nan)),
        moisture=_MOISTURE_FACTORS[moisture],
        length_variation=0.025 * shortness,
        diameter_variation=floats(np.interp(width, _DIAMETERS, (0.118, 0.0, 0.018))),
    )


def tolerance_factor(count: ArrayLike, confidence: int) -> Floats:
    """K, for the 10 % fractile at a confidence in per cent, to the two decimals of a table."""
    sizes, size_of = np.unique(floats(count), return_inverse=True)
    n = np.where(sizes >= 2, sizes, np.nan)
    factor = nctdtrit(n - 1, 1.2816 * np.sqrt(n), confidence / 100) / np.sqrt(n)
    return floats(np.round(factor, 2)[size_of])


def tolerance_method(
    cores: Samples, length_variation: ArrayLike, diameter_variation: ArrayLike, confidence: int = 75
) -> Working:
    """The tolerance factor method.

    Parameters
    ----------
    cores : each region's strengths in MPa, corrected by `factors`.
    length_variation, diameter_variation : each region's largest among its `factors`, as fractions.
    confidence : 75, 90 or 95 per cent.

    Returns
    -------
    The working, whose result is f'c,eq in MPa.
    """
    return _statistics(cores, length_variation, diameter_variation, confidence).then(
        Line("K", f"tolerance factor for the 10 % fractile at {confidence} % confidence"),
        _TOLERANCE,
        K=tolerance_factor(cores.count, confidence),
    )


def alternate_method(
    cores: Samples,
    length_variation: ArrayLike,
    diameter_variation: ArrayLike,
    confidence: int = 90,
    construction: str = "many-members",
) -> Working:
    """The alternate method.

    Parameters
    ----------
    cores, length_variation, diameter_variation, confidence : as for `tolerance_method`.
    construction : a key of CONSTRUCTION.

    Returns
    -------
    The working, whose result is f'c,eq in MPa.
    """
    return _statistics(cores, length_variation, diameter_variation, confidence).then(
        Line("t", f"Student's t on n - 1 at {confidence} % confidence"),
        Line("C", f"factor for variation within the structure ({construction})"),
        _ALTERNATE,
        t=stdtrit(cores.count - 1, confidence / 100),
        C=CONSTRUCTION[construction],
    )


def _statistics(cores: Samples, length: ArrayLike, diameter: ArrayLike, confidence: int) -> Working:
    return work_on_cores(
        cores,
        *_STATISTICS,
        Line("Z", f"normal variate at {confidence} % confidence"),
        V_ld=length,
        V_dia=diameter,
        Z=Z[confidence],
    )
