"""When a target will be reached, under temperatures that are still to come."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.maturity.model.air import Air
from situcrete.maturity.model.criterion import Criterion
from situcrete.maturity.model.growth import FORECAST_DAYS
from situcrete.maturity.model.intervals import Intervals
from situcrete.maturity.model.probe_fit import ProbeFit
from situcrete.maturity.model.stepping import step_marks

Temperatures = Callable[[Floats], Floats]
"""Gives °C at ages in days, with a row for each sensor."""

# The late time is for concrete colder by this many standard deviations. With `_DRIFT`, it was set so that
# about one in ten of the logged cubes and of simulated pours pass it.
_LATE = 1.0
_DRIFT, _MOST_DRIFT = 1.0, 3.0  # K: what the weather adds after one day, and at most
_NEAR_DAYS = 5.0  # most targets are this near, and a short run is quicker


@dataclass(frozen=True)
class Forecast:
    """Ages are in days, and NaN if the target is more than `FORECAST_DAYS` away."""

    ages: Floats
    lower: Floats
    """The least progress among the sensors, as is likely, at each of `ages`."""
    reached: float
    late: float
    """An age that is passed about once in ten."""
    frost: bool
    """Whether the concrete freezes before the target, in the colder case."""


def by_day(daily: Sequence[float], start: float) -> Temperatures:
    """One temperature for each day from the age `start`, and the last for ever."""
    return lambda ages: np.array(daily)[np.clip(ages - start, 0, len(daily) - 1).astype(int)][None]


def likely_and_cold(fits: Sequence[ProbeFit], weather: Air | None) -> Temperatures:
    """The rows are each probe's likely temperatures, and then each probe's colder ones."""

    def temperatures(ages: Floats) -> Floats:
        draws = np.array([fit.run_on(ages, weather) for fit in fits])
        drift = np.minimum(_DRIFT * np.sqrt(ages - ages[0]), _MOST_DRIFT)
        likely = draws.mean(axis=1)
        return np.vstack([likely, likely - _LATE * np.hypot(draws.std(axis=1), drift)])

    return temperatures


def carried_on(past: Intervals, temperatures: Temperatures, days: float = FORECAST_DAYS) -> Intervals:
    """The `past`, followed by `days` more at these temperatures. Frozen time does not count."""
    ends = past.ages[-1] + np.append(step_marks(days), days)
    lengths = np.diff(ends, prepend=past.ages[-1])
    future = np.broadcast_to(temperatures(ends - lengths / 2), (len(past.days), len(ends)))
    return past.followed_by(ends, future, lengths * (future >= 0))


def forecast(criterion: Criterion, past: Intervals, temperatures: Temperatures) -> Forecast:
    """Carry each sensor on twice, at its likely temperatures and at its colder ones, to the target."""
    count, now = len(past.days), len(past.ages) - 1
    twice = past.of_sensors(list(range(count)) * 2)
    for days in (_NEAR_DAYS, FORECAST_DAYS):
        ahead = carried_on(twice, temperatures, days)
        growth = criterion.grow(ahead)
        reached, late = criterion.first_at(growth, ahead.ages).reshape(2, count).max(axis=1)
        if np.isfinite(reached + late):
            break
    waiting = (ahead.ages > past.ages[-1]) & ~(ahead.ages > late)
    return Forecast(
        ages=ahead.ages[now:],
        lower=criterion.progress(growth)[:count, now:].min(axis=0),
        reached=float(reached),
        # Cooler concrete ends stronger, so near its final strength it may be the first to get there.
        late=float(np.maximum(reached, late)),
        frost=bool((ahead.temperature[:, waiting] < 0).any()),
    )
