"""What a pour is judged by: a strength on its mix's curve, a temperature-time factor, or neither."""

from dataclasses import dataclass, replace

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.maturity.model.curve import Curve
from situcrete.maturity.model.functions import MaturityFunction
from situcrete.maturity.model.growth import FORECAST_DAYS, Growth, grow
from situcrete.maturity.model.intervals import Intervals
from situcrete.maturity.model.posterior import Bound
from situcrete.standards.astm_c1074 import ACTIVATION_TEMPERATURE, arrhenius_rate

_FORECAST_SENSORS = 4  # at a time, since only the lowest is kept


@dataclass(frozen=True)
class Criterion:
    curve: Curve | None
    function: MaturityFunction
    """The one in which maturity is counted."""
    strength: float | None = None
    """The target in MPa. It needs a curve."""
    maturity: float | None = None
    """The target in °C·h, in place of a strength."""

    @property
    def needed(self) -> float:
        """What `progress` must reach. Infinite if there is no target."""
        return self.maturity or (self.curve.needed_for(self.strength) if self.curve else np.inf)

    @property
    def by_strength(self) -> bool:
        return self.curve is not None and self.maturity is None

    def grow(self, intervals: Intervals) -> Growth:
        """With no curve, strengths are NaN, and equivalent age is by ASTM C1074's usual 5000 K."""
        if self.curve and self.function == self.curve.plain.function:
            return grow(self.curve, intervals)
        temperature, days = intervals.temperature.astype(float), intervals.days
        maturity = (self.function.daily(temperature) * days).cumsum(axis=1)
        if self.curve:
            return replace(grow(self.curve, intervals), maturity=maturity)
        age = (arrhenius_rate(temperature, ACTIVATION_TEMPERATURE) * days).cumsum(axis=1)
        unknown = np.broadcast_to(np.nan, maturity.shape)
        return Growth(unknown, unknown, unknown, maturity, age, Bound(*[unknown[:, -1]] * len(Bound._fields)))

    def progress(self, growth: Growth) -> Floats:
        """The lower bound or the maturity: whichever is compared with the target."""
        return growth.lower if self.by_strength else growth.maturity

    def first_at(self, growth: Growth, ages: Floats) -> Floats:
        """The age in days at which each sensor reaches the target; NaN if it does not."""
        if self.by_strength:
            return growth.first_at(self.needed, ages)
        # Maturity grows evenly within an interval, so the moment can be read off exactly.
        return np.array([np.interp(self.needed, row, ages, right=np.nan) for row in growth.maturity])


@dataclass(frozen=True)
class Forecast:
    """The least progress among the sensors from the log's end on, under one run of temperatures."""

    daily: tuple[float, ...]
    ages: Floats
    lower: Floats
    reached: float
    """The age at the target; NaN if that is more than `FORECAST_DAYS` away."""


def forecast(criterion: Criterion, intervals: Intervals, daily: tuple[float, ...]) -> Forecast:
    """Carry `intervals` on at a temperature in °C for each day, until the target is reached."""
    future, lowest = slice(len(intervals.ages) - 1, None), []
    for first in range(0, len(intervals.temperature), _FORECAST_SENSORS):
        some = list(range(len(intervals.temperature))[first : first + _FORECAST_SENSORS])
        ahead = intervals.of_sensors(some).extended(np.array(daily), FORECAST_DAYS)
        lowest.append(criterion.progress(criterion.grow(ahead))[:, future].min(axis=0))
    ages, lower = ahead.ages[future], np.min(lowest, axis=0)
    reached = np.append(ages, np.nan)[np.searchsorted(lower, criterion.needed)]
    return Forecast(daily, ages, lower, float(reached))
