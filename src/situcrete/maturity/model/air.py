"""The air around a pour: as logged, as forecast, and beyond both."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from situcrete.core.arrays import Floats

_REPEATED_DAYS = 3
_HOURS = np.arange(24) / 24


@dataclass(frozen=True)
class Air:
    """Temperatures in °C at the pour's `ages`, which are in days and in order."""

    ages: Floats
    temperature: Floats

    @classmethod
    def steady(cls, temperature: float) -> Self:
        """The same temperature at every age."""
        return cls(np.zeros(1), np.array([temperature]))

    def at(self, ages: Floats) -> Floats:
        """Past the last reading, the mean of the last days repeats, hour by hour."""
        end = self.ages[-1]
        days = np.arange(np.clip(int(end - self.ages[0]), 1, _REPEATED_DAYS))
        hours = end - days[:, None] - _HOURS
        usual_day = np.interp(hours, self.ages, self.temperature).mean(axis=0)
        later = np.interp(end - ages, _HOURS, usual_day, period=1)
        return np.where(ages > end, later, np.interp(ages, self.ages, self.temperature))

    def daily_mean(self, ages: Floats) -> Floats:
        """The mean of the 24 hours up to each of `ages`."""
        return np.asarray(sum(self.at(ages - hour) for hour in _HOURS) / len(_HOURS))

    def then(self, weather: Self) -> "Air":
        """This air and then the `weather`. Time between the two repeats the last days."""
        between = np.arange(self.ages[-1], weather.ages[0], 1 / 24)[1:]
        later = weather.ages > self.ages[-1]
        return Air(
            ages=np.r_[self.ages, between, weather.ages[later]],
            temperature=np.r_[self.temperature, self.at(between), weather.temperature[later]],
        )
