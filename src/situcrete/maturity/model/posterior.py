"""The surface that one mix's breaks support, and the lower bound that goes with it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.maturity.model.allowance import Allowance
from situcrete.maturity.model.surface import Exposure, StrengthSurface

# The constants here were chosen on the published mixes.
# Breaks scatter evenly on the scale of strength to this power.
POWER = 0.75
# How two batches of one mix differ: standard deviations of ln(strength) and of ln(age).
BATCH_LEVEL = 0.04
BATCH_PACE = 0.10
# Added deviation of ln(strength) for each factor of e in age outside the breaks.
_EXTRAPOLATION = 0.05
_TINY = 1e-9


class Clocks(NamedTuple):
    """A temperature history as the estimate counts it, and as the bound does."""

    full: Exposure
    counted: Exposure
    """At the nearest temperatures that the breaks cover, with the bound's equivalent age."""
    warm_share: Floats
    """Of the equivalent age that the bound does not count, the share that was gained in the warm."""
    least_loss: Floats
    """Of ln(strength), for an early temperature beyond those that the breaks cover."""
    unresolved: Floats | float = 1.0
    """The share of the curve's and the batch's variance that the pour's own breaks leave."""

    @property
    def lag(self) -> Floats:
        """How far the bound's equivalent age is behind, in ln(age)."""
        return np.log((self.full.equivalent_age + _TINY) / (self.counted.equivalent_age + _TINY))


class Bound(NamedTuple):
    """The terms of lower = strength * allowance / exp(z * deviation)."""

    estimate_age: Floats
    """Days at 20 °C, as is the next."""
    bound_age: Floats
    allowance: Floats
    deviation: Floats


@dataclass(frozen=True)
class SurfacePosterior:
    """A fitted surface with its uncertainty."""

    surface: StrengthSurface
    covariance: Floats
    """Of `surface.as_vector()`."""
    allowance: Allowance
    scatter: float
    """Relative standard deviation of one break, at the strength `scale`."""
    scale: float
    """The highest break, MPa."""
    youngest: float
    """The least equivalent age among the breaks, days."""
    oldest: float
    margin: float
    """Standard deviations between the estimate and its lower bound."""

    def clocks(self, temperature: Floats, days: Floats) -> Clocks:
        """Both clocks at the end of each interval of one sensor's log.

        Parameters
        ----------
        temperature
            In °C, in each interval.
        days
            The time for which each interval counts.
        """
        surface, nearest = self.surface, self.allowance.nearest(temperature)
        rate, counted = surface.rate(temperature), self._counted_rate(temperature)
        lost = (rate - counted) * days
        warm_share = (lost * (temperature > nearest)).cumsum() / (lost.cumsum() + _TINY)
        slowed = surface.exposure(nearest, days * counted / surface.rate(nearest))
        full = surface.exposure(temperature, days)
        return Clocks(full, slowed, warm_share, self.allowance.least_loss(full.early_temperature))

    def steady_clocks(self, temperature: Floats, age: Floats, early: Floats) -> Clocks:
        """Both clocks after `age` days at a constant temperature, having first hardened at `early` °C."""
        surface, nearest = self.surface, self.allowance.nearest(temperature)
        days = age * self._counted_rate(temperature) / surface.rate(nearest)
        slowed = surface.steady_exposure(nearest, days, self.allowance.nearest(early))
        full = surface.steady_exposure(temperature, age, early)
        warm_share = np.where(temperature > nearest, 1.0, 0.0)
        return Clocks(full, slowed, warm_share, self.allowance.least_loss(early))

    def _counted_rate(self, temperature: Floats) -> Floats:
        rate = self.surface.rate
        return np.minimum(rate(temperature), rate(self.allowance.counted(temperature)))

    def test_variance(self, strength: Floats) -> Floats:
        """The variance of ln(strength) among one batch's breaks, at `strength` in MPa."""
        return self.scatter**2 * (self.scale / np.maximum(strength, _TINY)) ** (2 - 2 * POWER)

    def deviation(self, exposure: Exposure, unresolved: Floats | float = 1.0) -> Floats:
        """Standard deviation of ln(strength) for one new test on another batch.

        It sums the variances of the fitted curve, the batch, one test, and ages outside the breaks.

        Parameters
        ----------
        unresolved
            The share of the first two that the pour's own breaks leave.
        """
        by_parameter, by_age = self.surface.sensitivity(exposure)
        variance: Floats = ((self.covariance @ by_parameter) * by_parameter).sum(axis=0)
        variance = unresolved * (variance + BATCH_LEVEL**2 + (BATCH_PACE * by_age) ** 2)
        age = np.maximum(exposure.equivalent_age, _TINY)
        variance += self.test_variance(self.surface.strength_after(exposure))
        variance += (_EXTRAPOLATION * np.log(age / np.clip(age, self.youngest, self.oldest))) ** 2
        return np.sqrt(variance)

    def bound(self, clocks: Clocks) -> Bound:
        """The terms of the lower bound.

        Temperatures that the breaks do not cover get a margin in time, since the error there is mostly
        one of pace. Everything else gets a margin in strength.
        """
        full, counted, _, least_loss, unresolved = clocks
        grown = self.surface.share_of_limit(full.equivalent_age)
        slowed = self.surface.share_of_limit(counted.equivalent_age)
        allowance = np.minimum(slowed / np.maximum(grown, _TINY), np.exp(-least_loss))
        # A limit that rises beyond the temperatures shown is an extrapolation, and is not counted.
        early, limit = full.early_temperature, self.surface.limit_after
        allowance *= np.minimum(limit(self.allowance.nearest(early)) / limit(early), 1.0)
        deviation = self.deviation(counted, unresolved)
        return Bound(full.equivalent_age, counted.equivalent_age, allowance, deviation)

    def lower_share(self, bound: Bound) -> Floats:
        """The 5 % point for one new test, as a share of the estimate."""
        return bound.allowance * np.exp(-self.margin * bound.deviation)

    def at_constant(self, temperature: Floats, age: Floats, early: Floats) -> tuple[Floats, Floats]:
        """Strength and its lower bound in MPa, after `age` days at one temperature in °C."""
        clocks = self.steady_clocks(temperature, age, early)
        strength = self.surface.strength_after(clocks.full)
        return strength, strength * self.lower_share(self.bound(clocks))
