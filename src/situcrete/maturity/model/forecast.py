"""When a target will be reached, under temperatures that are still to come."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.maturity.model.air import Air
from situcrete.maturity.model.criterion import Criterion
from situcrete.maturity.model.growth import FORECAST_DAYS, Growth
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


def _twice(past: Intervals) -> Intervals:
    """Each sensor once for its likely temperatures, and again for its colder ones."""
    return past.of_sensors(list(range(len(past.days))) * 2)


def forecast(criterion: Criterion, past: Intervals, temperatures: Temperatures) -> Forecast:
    """Carry each sensor on to the target, at its likely temperatures and at its colder ones."""
    count, now = len(past.days), len(past.ages) - 1
    for days in _HORIZONS:
        ahead = carried_on(_twice(past), temperatures, days)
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


@dataclass(frozen=True)
class Days:
    """A plan's days from casting. NaN if there is no target, it is too far off, or frost comes first."""

    likely: float = np.nan
    """Until the estimate reaches the target, at the likely temperatures."""
    safe: float = np.nan
    """Until the lower bound does, at those and at the colder ones."""
    frozen: bool = False
    trace: Mapping[str, Floats] = field(default_factory=dict)
    """`age`, with the lowest `strength` and `lower` bound among the sensors."""


def just_cast(sensors: int) -> Intervals:
    return Intervals(np.zeros(1), np.zeros((sensors, 1)), np.zeros((sensors, 1)), np.zeros(1, np.intp))


def days_to_target(criterion: Criterion, past: Intervals, temperatures: Temperatures) -> Days:
    if np.isinf(criterion.needed):
        return Days()
    ahead, count = carried_on(_twice(past), temperatures), len(past.days)
    growth = criterion.grow(ahead)
    likely, safe = _first_days(criterion, growth, ahead.ages)
    frozen = ((ahead.temperature < 0) & ~(ahead.ages > safe[:, None])).any(axis=1)
    likely[frozen] = safe[frozen] = np.nan
    trace = {
        "age": ahead.ages,
        "strength": growth.strength[:count].min(axis=0),
        "lower": growth.lower.min(axis=0),
    }
    return Days(float(likely[:count].max()), float(safe.max()), bool(frozen.any()), trace)


def steady_days(criterion: Criterion, temperatures: Floats) -> tuple[Floats, Floats]:
    """The likely and the safe days at each of these constant temperatures, in °C."""
    steady = carried_on(just_cast(len(temperatures)), lambda ages: temperatures[:, None])
    return _first_days(criterion, criterion.grow(steady), steady.ages)


def _first_days(criterion: Criterion, growth: Growth, ages: Floats) -> tuple[Floats, Floats]:
    safe = criterion.first_at(growth, ages)
    if criterion.strength is None:
        return safe.copy(), safe
    return replace(growth, lower=growth.strength).first_at(criterion.strength, ages), safe
