"""The stepping rule: strength under changing temperature, from curves at constant temperature.

A level is a strength or, before setting, minus the days at 20 °C that remain. Without that, every age
before setting would be "the age that gives today's strength".
"""

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.maturity.model.surface import CROSSOVER_POWER, StrengthSurface, excess
from situcrete.standards.astm_c1074 import REFERENCE_TEMPERATURE

STEP_DAYS = 0.25 / 24
# Later steps lengthen in proportion to age, because strength then changes slowly.
_STEADY_AGE_DAYS = 2.0
# The crossover: two days at 50 °C and 26 at 20 °C give at most 99 % of 28 days at 20 °C.
_HOT, _HOT_DAYS = 50.0, 2.0
_DAYS, _SHARE = 28.0, 0.99
_TRIED_LOSSES = np.linspace(0.0, 0.5, 2001)


def advance(surface: StrengthSurface, limit: Floats, level: Floats, gained: Floats) -> Floats:
    """Find the age that gives today's level on the curve to `limit`, and go `gained` days at 20 °C further.

    The gain is never negative, and is zero where there is no such age.
    """
    room = np.where(limit > level, limit - level, np.nan)
    since_setting = surface.half_age * (np.maximum(level, 0.0) / room) ** (1 / surface.shape)
    since_setting += np.minimum(level, 0.0) + gained
    later = limit * surface.share_of_limit(surface.setting_age + since_setting)
    return np.where(gained > 0, np.fmax(later + np.minimum(since_setting, 0.0), level), level)


def in_turn(surface: StrengthSurface, limits: Floats, gains: Floats) -> Floats:
    """The level at casting and after each `advance`. On plain floats, this is fifty times as quick."""
    half_age, shape, level = surface.half_age, surface.shape, -surface.setting_age
    levels = [level]
    for limit, gained in zip(limits.tolist(), gains.tolist(), strict=True):
        if level < limit and gained > 0:
            hardening = gained + (half_age * (level / (limit - level)) ** (1 / shape) if level > 0 else level)
            level = max(limit / (1 + (half_age / hardening) ** shape) if hardening > 0 else hardening, level)
        levels.append(level)
    return np.array(levels)


def _cooled_limit(
    surface: StrengthSurface, temperature: Floats, early: Floats, loss: Floats | float
) -> Floats:
    """The limit falls further once concrete is cooler than it first hardened. No bath can show this."""
    cooled = excess(early)[1] ** CROSSOVER_POWER - excess(temperature)[1] ** CROSSOVER_POWER
    return surface.limit_after(early) * np.exp(-loss * np.maximum(cooled, 0.0))


def cooling_loss(surface: StrengthSurface) -> float:
    """The loss of ln(limit) in concrete that hardened at 40 °C and has cooled to 20 °C.

    It is the least with which the crossover shows by 28 days, and is zero for most mixes.
    """
    hot, room = np.array(_HOT), np.array(REFERENCE_TEMPERATURE)
    limits = _cooled_limit(surface, room, hot, _TRIED_LOSSES)
    ends = advance(surface, limits, surface.strength(hot, _HOT_DAYS), np.array(_DAYS - _HOT_DAYS))
    # Where the hot breaks pass that strength within the two days, they stand, and nothing more is gained.
    aim = max(_SHARE * surface.strength(room, _DAYS), ends.min())
    return float(_TRIED_LOSSES[(ends <= aim).argmax()])


def step_marks(last_age: float, step: float = STEP_DAYS) -> Floats:
    """Ages at which a step ends. They depend on no log, so later rows never alter earlier ones."""
    even = np.arange(step, _STEADY_AGE_DAYS, step)
    growth = np.log1p(step / _STEADY_AGE_DAYS)
    count = int(np.log(max(last_age / _STEADY_AGE_DAYS, 1.0)) / growth) + 1
    marks = np.concatenate([even, _STEADY_AGE_DAYS * np.exp(growth * np.arange(count))])
    return marks[marks < last_age]


def follow(
    surface: StrengthSurface,
    ages: Floats,
    temperature: Floats,
    early_temperature: Floats,
    days: Floats,
    step: float = STEP_DAYS,
) -> Floats:
    """Strength at the end of each interval of one sensor's log.

    Within a step, each row advances from the step's start at the mean temperature so far.

    Parameters
    ----------
    ages
        Each interval's end, days.
    temperature, early_temperature
        In °C, in each interval.
    days
        The time for which each of those counts; zero if frozen or unknown.
    step
        The length of the first steps, days.

    Returns
    -------
    numpy.ndarray
        Strength in MPa, shaped as `temperature`.

    References
    ----------
    "A New Approach for Predicting Strength Based on Temperature-Time History Using Two-Parameter
    Maturity ANN Models", for the sum of increments.
    """
    ends = np.searchsorted(ages, step_marks(float(ages[-1]), step), side="right")
    edges = np.unique(np.concatenate([[0], ends, [len(ages)]]))
    lengths, last = np.diff(edges), edges[1:] - 1

    def within_step(values: Floats) -> Floats:
        total = np.append(0.0, values.cumsum())
        return np.asarray(total[1:] - np.repeat(total[edges[:-1]], lengths))

    elapsed = within_step(days)
    mean = within_step(temperature * days) / np.where(elapsed > 0, elapsed, 1.0)
    limit = _cooled_limit(surface, mean, early_temperature, cooling_loss(surface))
    gained = surface.rate(mean) * elapsed
    before = np.repeat(in_turn(surface, limit[last], gained[last])[:-1], lengths)
    return np.maximum.accumulate(np.maximum(advance(surface, limit, before, gained), 0.0))
