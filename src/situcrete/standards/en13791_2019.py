"""EN 13791:2019, the characteristic in-situ strength f_ck,is as that of a 2:1 core."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtrit

from situcrete.core.arrays import Bools, Floats, Ints
from situcrete.core.formula import Formula
from situcrete.standards.grouped import Lines, Samples, floats
from situcrete.standards.working import (
    COUNT,
    DEVIATION,
    LOWEST,
    MEAN,
    Line,
    Working,
    characteristic,
    work,
    work_on_cores,
)

CORE_LENGTH_FACTOR = 0.82
LENGTH_EXPONENT = 0.29
SQUARE_RATIOS = (0.90, 1.10)
REFERENCE_RATIOS = (1.95, 2.05)
LEAST_DIAMETER = 50.0
PREFERRED_DIAMETER = 75.0

LEAST_CORES = 8
LEAST_NARROW_CORES = 12
LEAST_PAIRS = 8
FEW_CORES = 3
WIDEST_RANGE = 0.15
SMALL_VOLUME = 10.0
SMALL_ELEMENTS = 3
SCREENED_VOLUME = 30.0
MOST_EXTRAPOLATION = 4.0
DISPUTED_VOLUME, MOST_VOLUMES = 30.0, 6
"""Clause 9 cuts a region into volumes of this many m³. All its figures are unconfirmed."""

_COUNTS = (8, 10, 12, 16, 20, 30)
_K_N = (2.00, 1.92, 1.87, 1.81, 1.76, 1.73)
_K_INFINITY = 1.64

_CHARACTERISTIC = (
    Line("s_d", "deviation, at least 8 % of the mean", "MPa", Formula("max(s, 0.08*f_m)")),
    Line("k_n", "factor for the number of results, from the standard's table"),
    Line("M", "margin for the lowest result, from the standard's table", "MPa"),
    characteristic("min(f_m - k_n*s_d, f_low + M)"),
)
_CALIBRATED = (
    Line("n", "number of cores with a reading, in this mix"),
    Line("a", "intercept of the least-squares line through them", "MPa"),
    Line("b", "slope of that line"),
    Line("s_r", "deviation of the cores about the line, on n - 2", "MPa"),
    Line("s_c", "that deviation, at least 2.0 MPa", "MPa", Formula("max(s_r, 2.0)")),
    Line("m", "number of locations with a reading, in this region"),
    Line("x_m", "mean of their readings"),
    Line("s_x", "standard deviation of their readings"),
    Line("f_m", "mean of the converted readings", "MPa", Formula("a + b*x_m")),
    Line("s_e", "deviation of the converted readings", "MPa", Formula("abs(b)*s_x")),
    Line("s", "overall deviation", "MPa", Formula("sqrt(s_c^2 + s_e^2)")),
    Line(
        "n_eff",
        "effective degrees of freedom; the table is entered with one more, rounded",
        formula=Formula("s^4/(s_c^4/(n - 2) + s_e^4/(m - 1))"),
    ),
    Line("f_low", "lowest core or converted reading in this region", "MPa"),
)
_RANGE = (
    COUNT,
    MEAN,
    LOWEST,
    Line("f_high", "highest core", "MPa"),
    Line("r", "range over mean, at most 0.15", formula=Formula("(f_high - f_low)/f_m")),
)
_DISPUTE = (
    COUNT,
    Line("v", "number of volumes"),
    Line("f_ck", "specified characteristic cylinder strength", "MPa"),
    MEAN,
    Line("K", "margin for the mean, by the number of volumes", "MPa"),
    Line("L_m", "limit for the mean", "MPa", Formula("0.85*(f_ck + K)")),
    LOWEST,
    Line("M", "margin for the lowest core, by the class", "MPa"),
    Line("L_low", "limit for each core", "MPa", Formula("0.85*(f_ck - M)")),
)
LOCATION_BOUND = Formula("a + b*x - t*s_c*sqrt(1 + 1/n + (x - x_c)^2/S)")
AS_CUBE = Line(
    "f_cube",
    "as a cube strength, by convention and not by the standard",
    "MPa",
    Formula(f"f_ck_is/{CORE_LENGTH_FACTOR}"),
)


def length_factor(ratio: ArrayLike) -> Floats:
    """The factor that brings a core to 2:1.

    The standard gives 0.82 for 1:1 and 1 for 2:1. Between them we take (ratio / 2)^0.29, and
    for a longer core 1. Neither is the standard's.

    Parameters
    ----------
    ratio : length over diameter.

    Returns
    -------
    The factor on the strength as tested; NaN under a ratio of 0.90.
    """
    r = floats(ratio)
    bands = [r >= REFERENCE_RATIOS[0], r > SQUARE_RATIOS[1], r >= SQUARE_RATIOS[0]]
    return floats(np.select(bands, [1.0, (r / 2) ** LENGTH_EXPONENT, CORE_LENGTH_FACTOR], np.nan))


def is_standard_ratio(ratio: Floats) -> Bools:
    """Whether a core of this length over diameter is 1:1 or 2:1, within the standard's tolerances."""
    square = (ratio >= SQUARE_RATIOS[0]) & (ratio <= SQUARE_RATIOS[1])
    return square | ((ratio >= REFERENCE_RATIOS[0]) & (ratio <= REFERENCE_RATIOS[1]))


def k_n(count: ArrayLike) -> Floats:
    """The table, interpolated in n up to 30 and in 1/n beyond.

    Under 8, which only clause 8.2 reaches, it is the table's origin: t(0.95) sqrt(1 + 1/n).
    """
    n = floats(count)
    n = np.where(n >= 2, n, np.nan)
    few = stdtrit(n - 1, 0.95) * np.sqrt(1 + 1 / n)
    many = _K_INFINITY + (_K_N[-1] - _K_INFINITY) * _COUNTS[-1] / n
    tabled = np.interp(n, _COUNTS, _K_N)
    return np.where(n < _COUNTS[0], few, np.where(n > _COUNTS[-1], many, tabled))


def margin(lowest: ArrayLike) -> Floats:
    """M in MPa, by the lowest result."""
    return 1.0 + floats(np.searchsorted([12.0, 16.0, 20.0], floats(lowest), side="right"))


def from_cores(cores: Samples) -> Working:
    """Clause 8.1: the characteristic strength from cores alone.

    Parameters
    ----------
    cores : each region's strengths in MPa, as 2:1 cores.

    Returns
    -------
    The working, whose result is f_ck,is in MPa. The caller checks the number of cores.
    """
    lines = COUNT, MEAN, DEVIATION, LOWEST, *_CHARACTERISTIC
    return work_on_cores(cores, *lines, k_n=k_n(cores.count), M=margin(cores.lowest))


def small_region(cores: Samples) -> Working:
    """Clause 8.1 for a small region: the lowest core.

    Parameters
    ----------
    cores : each region's strengths in MPa, as 2:1 cores.

    Returns
    -------
    The working, whose result is f_ck,is in MPa. It holds only if `r` is at most 0.15.
    """
    return work_on_cores(cores, *_RANGE, characteristic("f_low"), f_high=cores.highest)


def from_lowest_readings(cores: Samples) -> Working:
    """Clause 8.3: the mean of the cores at the lowest readings.

    Parameters
    ----------
    cores : each region's strengths there in MPa, as 2:1 cores.

    Returns
    -------
    The working, whose result is f_ck,is in MPa. It holds only if `r` is at most 0.15.
    """
    return work_on_cores(cores, *_RANGE, characteristic("f_m"), f_high=cores.highest)


def from_calibration(lines: Lines, line_of: Ints, readings: Samples, lowest_core: Floats) -> Working:
    """Clause 8.2, for each region's readings converted by the line that `line_of` names for it.

    Unconfirmed: the floor of 2.0 MPa, and that the lowest result may be a converted reading.
    Each can only lower the value.

    Parameters
    ----------
    lines : of 2:1 strength in MPa on the reading, a rebound number or a velocity in m/s.
    line_of, readings : each region's line, and its readings in that line's unit.
    lowest_core : of each region, in MPa; NaN where it has none.

    Returns
    -------
    The working, whose result is f_ck,is in MPa.
    """
    ends = (lines.at(end, line_of) for end in (readings.lowest, readings.highest))
    lowest = np.fmin(lowest_core, np.minimum(*ends))
    working = work(
        *_CALIBRATED,
        n=np.where(lines.x.count > 2, lines.x.count, np.nan)[line_of],
        a=lines.intercept[line_of],
        b=lines.slope[line_of],
        s_r=lines.scatter[line_of],
        m=np.where(readings.count > 1, readings.count, np.nan),
        x_m=readings.mean,
        s_x=readings.deviation,
        f_low=lowest,
    )
    results = np.round(working.values["n_eff"] + 1)
    return working.then(*_CHARACTERISTIC, k_n=k_n(results), M=margin(lowest))


def extrapolation(lines: Lines, line_of: Ints, reading: Floats) -> Floats:
    """How far in MPa each converted reading lies beyond the cored stretch of its line."""
    beyond = np.maximum(lines.x.lowest[line_of] - reading, reading - lines.x.highest[line_of])
    return np.maximum(beyond, 0.0) * np.abs(lines.slope[line_of])


def location_bound(lines: Lines, line_of: Ints, reading: Floats) -> Floats:
    """The lower 5 % prediction bound at one location. Its formula is unconfirmed.

    Parameters
    ----------
    lines : of 2:1 strength in MPa on the reading.
    line_of, reading : each location's line, and its rebound number or velocity in m/s.

    Returns
    -------
    The bound in MPa; NaN for a line with under three cores.
    """
    n = np.where(lines.x.count > 2, lines.x.count, np.nan)
    figures = {"a": lines.intercept, "b": lines.slope, "t": stdtrit(n - 2, 0.95), "n": n, "S": lines.spread}
    figures |= {"s_c": np.maximum(lines.scatter, 2.0), "x_c": lines.x.mean}
    return LOCATION_BOUND(x=reading, **{name: values[line_of] for name, values in figures.items()})


def volumes_in(volume: Floats) -> Floats:
    """How many of clause 9's volumes there are in so many m³. A started one counts."""
    return floats(np.ceil(np.round(volume / DISPUTED_VOLUME, 9)))


def cores_for(volumes: Floats) -> Floats:
    """Clause 9: three in a single volume, and otherwise two in each."""
    return np.fmax(2 * volumes, FEW_CORES)


def acceptance(cores: Samples, specified: Floats, volumes: Floats) -> Working:
    """Clause 9, by cores alone. A single volume has no limit on the mean.

    Parameters
    ----------
    cores : each region's strengths in MPa, as 2:1 cores.
    specified : the characteristic cylinder strength of its class, in MPa.
    volumes : how many volumes of about 30 m³ it holds.

    Returns
    -------
    The working, with the limits `L_m` and `L_low` in MPa.
    """
    for_mean = np.select([volumes >= 5, volumes >= 2], [2.0, 1.0], np.nan)
    return work_on_cores(cores, *_DISPUTE, v=volumes, f_ck=specified, K=for_mean, M=margin(specified))
