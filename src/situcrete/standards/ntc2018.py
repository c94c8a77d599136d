"""Italy's NTC 2018 and its Circolare of 2019: checks in place (C11.2.6) and existing buildings (C8.5.4.2)."""

import numpy as np
from numpy.typing import ArrayLike

from situcrete.core.arrays import Floats, Ints
from situcrete.core.formula import Formula
from situcrete.standards import en13791_2007
from situcrete.standards.grouped import Samples, floats
from situcrete.standards.working import Criterion, Line, Working

CYLINDER_OVER_CUBE = 0.83
FLOOR_AREA = 300.0
READINGS_FOR_A_CORE = 3
CRITERIA = (Criterion("Characteristic in-situ strength", "f_ck_is", "L"),)

_WEAKEST = 10.0
_BAND_TOPS, _DISTURBANCE = (20, 25, 30, 35, 40), (1.10, 1.09, 1.08, 1.06, 1.04, 1.00)
_LIMIT = (
    Line("f_d", "characteristic strength of the design", "MPa"),
    Line("L", "limit for the in-situ strength", "MPa", Formula("0.85*f_d")),
)


def disturbance_factor(tested: ArrayLike) -> Floats:
    """Fd of the Circolare's C11.2.6, for the damage done by drilling.

    Parameters
    ----------
    tested : each core's strength in MPa.

    Returns
    -------
    The factor. The table starts at 10 MPa, and we raise no core under that.
    """
    strength = np.round(floats(tested), 6)  # so that a load over an area falls in its strength's band
    return np.where(strength >= _WEAKEST, np.take(_DISTURBANCE, np.searchsorted(_BAND_TOPS, strength)), 1.0)


def acceptance(cores: Samples, specified: ArrayLike) -> Working:
    """The characteristic in-situ strength, by EN 13791:2007, must reach 85 % of the design's.

    Parameters
    ----------
    cores : each region's strengths in MPa, multiplied by Fd.
    specified : the design's characteristic strength in MPa. Both are of cubes, or both of cylinders.

    Returns
    -------
    The working, with the limit `L` in MPa.
    """
    return en13791_2007.from_cores(cores).then(*_LIMIT, f_d=specified)


def cores_needed(level: int, floor_area: Floats, readings: Ints) -> Floats:
    """Each started 300 m² counts in full. Three readings replace a core, for up to half the cores.

    Parameters
    ----------
    level : the knowledge level, 1 to 3.
    floor_area : in m².
    readings : the locations with non-destructive tests and no core.

    Returns
    -------
    The cores for one type of element on one floor.
    """
    cores = level * np.ceil(np.round(floor_area / FLOOR_AREA, 9))
    return floats(cores - np.minimum(cores // 2, readings // READINGS_FOR_A_CORE))
