"""The default strength surface: a hyperbola whose speed and limit depend on temperature."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.core.units import KELVIN
from situcrete.standards.astm_c1074 import REFERENCE_TEMPERATURE, warmth

_TEMPERATURE_SCALE = 20.0
CROSSOVER_POWER = 1.5
# The limit is set over these equivalent ages: from the first on, cooling no longer undoes heat.
_EARLY_DAYS = (1.0, 7.0)
_LEAST_DAYS = 1e-12


class Exposure(NamedTuple):
    """All that the surface remembers of a temperature history."""

    equivalent_age: Floats
    cold: Floats
    """Mean of `warmth` below 20 °C, weighted by equivalent age."""
    hot: Floats
    """The same above 20 °C."""
    early_temperature: Floats


class SurfaceVector(NamedTuple):
    """The fitted parameters of `StrengthSurface`, on the scale on which they are taken as normal."""

    log_limit: float
    log_half_age: float
    log_shape: float
    log_setting_age: float
    cold_activation: float  # in 1000 K, as is the next
    hot_activation: float
    cold_shift: float
    hot_shift: float


def excess(temperature: Floats) -> tuple[Floats, Floats]:
    """How far below and above 20 °C, in units of 20 K."""
    scaled = (temperature - REFERENCE_TEMPERATURE) / _TEMPERATURE_SCALE
    return np.maximum(-scaled, 0.0), np.maximum(scaled, 0.0)


@dataclass(frozen=True)
class StrengthSurface:
    """Strength in MPa over temperature in °C and age in days.

    At a constant temperature, strength is limit / (1 + (half_age / (rate * age - setting_age)) ** shape).
    The rate is Arrhenius's, as in ASTM C1074. docs/methods/maturity.md gives the reasons for this form.
    """

    limit: float
    """Limiting strength at 20 °C, MPa."""
    half_age: float
    """Days from setting to half the limit, at 20 °C."""
    shape: float
    setting_age: float
    """Days at 20 °C before strength begins."""
    cold_activation: float
    """Activation temperature below 20 °C, K."""
    hot_activation: float
    cold_shift: float
    """Change in ln(limit) for each 20 K of early temperature below 20 °C."""
    hot_shift: float
    crossover: float
    """Loss of ln(limit) at an early 40 °C, as published mixes of this strength show it."""

    def rate(self, temperature: Floats) -> Floats:
        """Days at 20 °C that one day at `temperature` is worth."""
        warm = warmth(temperature)
        return np.exp(warm * np.where(warm < 0, self.cold_activation, self.hot_activation))

    def temperature_of(self, rate: Floats) -> Floats:
        """The constant temperature that has this rate."""
        warm = np.log(rate) / np.where(rate < 1, self.cold_activation, self.hot_activation)
        return 1 / (1 / (REFERENCE_TEMPERATURE + KELVIN) - warm) - KELVIN

    def limit_after(self, early_temperature: Floats) -> Floats:
        """The limiting strength that an early temperature sets."""
        below, above = excess(early_temperature)
        shift = self.cold_shift * below + self.hot_shift * above
        return self.limit * np.exp(shift - self.crossover * above**CROSSOVER_POWER)

    def strength(self, temperature: Floats, age: Floats | float) -> Floats:
        """Strength in MPa after `age` days at a constant temperature in °C."""
        return self.limit_after(temperature) * self.share_of_limit(self.rate(temperature) * age)

    def strength_after(self, exposure: Exposure) -> Floats:
        """Strength in MPa. Under changing temperature, `stepping.follow` gives it more exactly."""
        return self.limit_after(exposure.early_temperature) * self.share_of_limit(exposure.equivalent_age)

    def share_of_limit(self, equivalent_age: Floats) -> Floats:
        """How far hardening has gone, from 0 to 1."""
        grown = (np.maximum(equivalent_age - self.setting_age, 0.0) / self.half_age) ** self.shape
        return grown / (1 + grown)

    def steady_exposure(self, temperature: Floats, age: Floats, early: Floats) -> Exposure:
        """The exposure after `age` days at a constant temperature, having first hardened at `early` °C."""
        warm = warmth(temperature)
        return Exposure(self.rate(temperature) * age, np.minimum(warm, 0.0), np.maximum(warm, 0.0), early)

    def exposure(self, temperature: Floats, days: Floats) -> Exposure:
        """The exposure at the end of each interval of one sensor's log.

        Parameters
        ----------
        temperature
            In °C, in each interval.
        days
            The time for which each interval counts.
        """
        gained = self.rate(temperature) * days
        age = gained.cumsum()
        warm, total = warmth(temperature), np.maximum(age, _LEAST_DAYS)
        cold = (np.minimum(warm, 0.0) * gained).cumsum() / total
        hot = (np.maximum(warm, 0.0) * gained).cumsum() / total

        early_age = np.minimum(age, _EARLY_DAYS[1])
        weights = np.diff(early_age, prepend=0.0)
        offset = ((temperature - REFERENCE_TEMPERATURE) * weights).cumsum()
        mean = REFERENCE_TEMPERATURE + offset / np.maximum(early_age, _LEAST_DAYS)
        highest = np.maximum.accumulate(np.where(age >= _EARLY_DAYS[0], mean, -np.inf))
        return Exposure(age, cold, hot, np.maximum(mean, highest))

    def as_vector(self) -> Floats:
        """In the order of `SurfaceVector`."""
        logs = np.log([self.limit, self.half_age, self.shape, self.setting_age])
        cold, hot = self.cold_activation / 1000, self.hot_activation / 1000
        return np.array([*logs, cold, hot, self.cold_shift, self.hot_shift])

    @classmethod
    def from_vector(cls, vector: Floats, crossover: float) -> Self:
        """The reverse of `as_vector`."""
        *logs, cold, hot, cold_shift, hot_shift = vector.tolist()
        limit, half_age, shape, setting = np.exp(logs).tolist()
        return cls(limit, half_age, shape, setting, cold * 1000, hot * 1000, cold_shift, hot_shift, crossover)

    def sensitivity(self, exposure: Exposure) -> tuple[Floats, Floats]:
        """Derivatives of ln(strength): by `as_vector`, a row each, and by ln(age)."""
        hardening = np.maximum(exposure.equivalent_age - self.setting_age, _LEAST_DAYS)
        log_ratio = np.log(hardening / self.half_age)
        slope = self.shape / (1 + np.exp(self.shape * log_ratio))
        by_age = slope * exposure.equivalent_age / hardening
        by_parameter = [
            np.ones_like(slope),
            -slope,
            slope * log_ratio,
            -slope * self.setting_age / hardening,
            by_age * exposure.cold * 1000,
            by_age * exposure.hot * 1000,
            *excess(exposure.early_temperature),
        ]
        return np.stack(by_parameter), by_age
