"""Strength and its lower bound through each sensor's intervals."""

from dataclasses import dataclass

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.core.progress import track
from situcrete.maturity.model.curve import Curve
from situcrete.maturity.model.field_breaks import updated
from situcrete.maturity.model.intervals import Intervals, empty_table
from situcrete.maturity.model.posterior import Bound
from situcrete.maturity.model.probes import ROUNDING
from situcrete.maturity.model.stepping import STEP_DAYS, follow

FORECAST_DAYS = 90.0


@dataclass(frozen=True)
class Growth:
    """A row per sensor and a column per interval."""

    strength: Floats
    lower: Floats
    c1074: Floats
    maturity: Floats
    equivalent_age: Floats
    last: Bound
    """The terms of each sensor's bound at the last interval."""


def grow(curve: Curve, intervals: Intervals, step: float = STEP_DAYS) -> Growth:
    """Step a mix's curve through each sensor's temperatures.

    Heat beyond what supports the curve may lower the bound, and never raises it. Each of the pour's own
    breaks counts from its age on.

    Parameters
    ----------
    intervals
        Temperatures in °C, and the days for which each counts.
    step
        The length of the first steps, days.

    Returns
    -------
    Growth
        Strengths and bounds in MPa, maturity in its function's unit, and equivalent age at 20 °C in days.
    """
    count, length = intervals.temperature.shape
    tables = strength, lower, c1074, maturity, age = [empty_table(count, length) for _ in range(5)]
    terms = np.empty((len(Bound._fields), count))
    for sensor in track(range(count), "Bounding strength", count):
        temperature, days = intervals.temperature[sensor].astype(float), intervals.days[sensor].astype(float)
        grown = _one_sensor(curve, intervals, temperature, days, step)
        if temperature.max() > curve.hottest_supported:
            capped = _one_sensor(curve, intervals, temperature.clip(max=curve.hottest_supported), days, step)
            np.minimum(grown.lower, capped.lower, out=grown.lower)
        *rows, bound = vars(grown).values()
        terms[:, sensor] = [term[-1] for term in bound]
        for table, row in zip(tables, rows, strict=True):
            table[sensor] = row
    return Growth(strength, lower, c1074, maturity, age, Bound(*terms))


def _one_sensor(curve: Curve, intervals: Intervals, temperature: Floats, days: Floats, step: float) -> Growth:
    """One row of each table, with the terms of the bound at every interval."""
    posterior = curve.posterior
    clocks = posterior.clocks(temperature, days)
    stepped = follow(
        posterior.surface, intervals.ages, temperature, clocks.full.early_temperature, days, step
    )
    maturity = (curve.plain.function.daily(temperature) * days).cumsum()
    c1074 = curve.plain.strength(maturity)
    estimate = stepped if curve.method == "surface" else c1074
    # The plain curve knows nothing of its own error, so its bound is never above the surface's.
    bounded = np.minimum(stepped, estimate)
    strength, lower = np.empty((2, len(estimate)))
    starts = np.searchsorted(intervals.ages, [test.age - ROUNDING for test in intervals.breaks])
    for known, start in enumerate([0, *starts]):
        moved, factor = updated(posterior, clocks, intervals.breaks[:known])
        bound = posterior.bound(moved)
        # Strength does not fall, so a bound that held earlier still holds.
        strength[start:] = np.maximum.accumulate(estimate * factor)[start:]
        lower[start:] = np.maximum.accumulate(bounded * factor * posterior.lower_share(bound))[start:]
    # For the same reason, a break that lowers the bound shows that it was too high just before.
    lower = np.minimum.accumulate(lower[::-1])[::-1]
    return Growth(strength, lower, c1074, maturity, clocks.full.equivalent_age, bound)
