"""Strength and its lower bound through each sensor's intervals."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.core.progress import track
from situcrete.maturity.model.cooling import with_cooling
from situcrete.maturity.model.curve import Curve
from situcrete.maturity.model.field_breaks import updated
from situcrete.maturity.model.intervals import Intervals, empty_table
from situcrete.maturity.model.posterior import Bound, Clocks, SurfacePosterior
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

    def first_at(self, target: float, ages: Floats) -> Floats:
        """The age at which each sensor's lower bound first reaches `target`; NaN if it does not."""
        reached = self.lower >= target
        return np.where(reached[:, -1], ages[reached.argmax(axis=1)], np.nan)


def grow(curve: Curve, intervals: Intervals, step: float = STEP_DAYS) -> Growth:
    """Step a mix's curve through each sensor's temperatures.

    Heat beyond what supports the curve may lower the bound, and never raises it. Each of the pour's own
    breaks counts from its age on.

    Parameters
    ----------
    intervals : temperatures in °C, and the days for which each counts.
    step : the length of the first steps, days.

    Returns
    -------
    Strengths and bounds in MPa, maturity in its function's unit, and equivalent age at 20 °C in days.
    """
    count, length = intervals.temperature.shape
    tables = strength, lower, c1074, maturity, age = [empty_table(count, length) for _ in range(5)]
    terms = np.empty((len(Bound._fields), count))
    sensors = enumerate(_each_sensor(curve, intervals, step))
    for sensor, (rows, last) in track(sensors, "Bounding strength", count):
        terms[:, sensor] = last
        for table, values in zip(tables, rows, strict=True):
            table[sensor] = values
    if len(hot := np.flatnonzero(intervals.temperature.max(axis=1) > curve.hottest_supported)):
        cooler = _each_sensor(curve, intervals.of_sensors(hot.tolist()), step, curve.hottest_supported)
        for sensor, ((_, capped, *_), _) in zip(hot.tolist(), cooler, strict=True):
            lower[sensor] = np.minimum(lower[sensor], capped)
    return Growth(strength, lower, c1074, maturity, age, Bound(*terms))


def _each_sensor(
    curve: Curve, intervals: Intervals, step: float, hottest: float = np.inf
) -> Iterator[tuple[tuple[Floats, ...], list[float]]]:
    """Each sensor's rows of `Growth`, and the last terms of its bound."""
    posterior, surface = curve.posterior, with_cooling(curve.posterior.surface)
    for read, counted in zip(intervals.temperature, intervals.days, strict=True):
        temperature, days = np.minimum(read, hottest, dtype=float), counted.astype(float)
        clocks = posterior.clocks(temperature, days)
        stepped = follow(surface, intervals.ages, temperature, clocks.full.early_temperature, days, step)
        maturity = (curve.plain.function.daily(temperature) * days).cumsum()
        c1074 = curve.plain.strength(maturity)
        estimate = stepped if curve.method == "surface" else c1074
        # The plain curve knows nothing of its own error, so its bound is never above the surface's.
        strength, lower, bound = _bounded(
            posterior, clocks, intervals, estimate, np.minimum(stepped, estimate)
        )
        yield (strength, lower, c1074, maturity, clocks.full.equivalent_age), [each[-1] for each in bound]


def _bounded(
    posterior: SurfacePosterior, clocks: Clocks, intervals: Intervals, estimate: Floats, base: Floats
) -> tuple[Floats, Floats, Bound]:
    """The estimate and the bound on `base`, each row with the breaks that were known by then."""
    strength, lower = np.empty((2, len(estimate)))
    starts = np.searchsorted(intervals.ages, [each.age - ROUNDING for each in intervals.breaks])
    for known, start in enumerate([0, *starts]):
        own, factor = updated(posterior, clocks, intervals.breaks[:known])
        bound = posterior.bound(own)
        # Strength does not fall, so a bound that held earlier still holds.
        strength[start:] = np.maximum.accumulate(estimate * factor)[start:]
        lower[start:] = np.maximum.accumulate(base * factor * posterior.lower_share(bound))[start:]
    # For the same reason, a break that lowers the bound shows that it was too high just before.
    return strength, np.minimum.accumulate(lower[::-1])[::-1], bound
