"""When a target will be reached, under temperatures that are still to come."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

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
_HORIZONS = (4.0, 20.0, FORECAST_DAYS)  # days; most targets are near, and a short run is quicker


@dataclass(frozen=True)
class Forecast:
    """When a target is expected. Ages are in days, and NaN if it is more than `FORECAST_DAYS` away.

    Attributes
    ----------
    ages, strength, lower
        From casting on, at the likely temperatures: the weakest sensor's estimate in MPa, and its lower
        bound or, for a target in maturity, that maturity.
    reached
        When the lower bound reaches the target, at the likely temperatures.
    late
        The same in colder concrete. It is passed about once in ten.
    estimated
        When the estimate itself reaches the target. NaN if the concrete is likely to freeze first.
    frost
        Whether the concrete freezes before the target, in the colder case.
    """

    ages: Floats
    strength: Floats
    lower: Floats
    reached: float
    late: float
    estimated: float
    frost: bool

    @property
    def safe(self) -> float:
        """The age that a plan may count on. There is none after a frost."""
        return np.nan if self.frost else self.late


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
    return replace(
        past,
        ages=np.concatenate([past.ages, ends]),
        temperature=np.hstack([past.temperature, future]),
        days=np.hstack([past.days, lengths * (future >= 0)]),
    )


def forecast(criterion: Criterion, past: Intervals, temperatures: Temperatures) -> Forecast:
    """Carry each sensor on to the target, once at its likely temperatures and once at its colder ones."""
    for days in _HORIZONS:
        found = _forecast_within(days, criterion, past, temperatures)
        if np.isfinite(found.late):
            break
    return found


def _forecast_within(
    days: float, criterion: Criterion, past: Intervals, temperatures: Temperatures
) -> Forecast:
    count = len(past.days)
    ahead = carried_on(past.of_sensors(list(range(count)) * 2), temperatures, days)
    growth = criterion.grow(ahead)
    reached = criterion.first_at(growth, ahead.ages)
    frozen = ((ahead.temperature < 0) & ~(ahead.ages > reached[:, None])).any(axis=1)
    estimated = np.where(frozen, np.nan, criterion.first_at(growth, ahead.ages, by_estimate=True))
    return Forecast(
        ages=ahead.ages,
        strength=growth.strength[:count].min(axis=0),
        lower=criterion.progress(growth)[:count].min(axis=0),
        reached=reached[:count].max().item(),
        # Cooler concrete ends stronger, so near its final strength it may be the first to get there.
        late=reached.max().item(),
        estimated=estimated[:count].max().item(),
        frost=bool(frozen.any()),
    )


def just_cast(sensors: int) -> Intervals:
    """The history of so many sensors at the moment of casting."""
    return Intervals(np.zeros(1), np.zeros((sensors, 1)), np.zeros((sensors, 1)), np.zeros(1, np.intp))


def steady_days(criterion: Criterion, temperatures: Floats) -> tuple[Floats, Floats]:
    """The likely and the safe days at each of these constant temperatures, in °C."""
    steady = carried_on(just_cast(len(temperatures)), lambda ages: temperatures[:, None])
    growth = criterion.grow(steady)
    return criterion.first_at(growth, steady.ages, by_estimate=True), criterion.first_at(growth, steady.ages)
