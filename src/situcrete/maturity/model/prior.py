"""What published mixes show, before any of the user's breaks."""

from dataclasses import dataclass

import numpy as np

from situcrete.core.arrays import Floats, Ints
from situcrete.maturity.model.allowance import Allowance, covered_temperatures
from situcrete.maturity.model.surface import StrengthSurface, SurfaceVector
from situcrete.standards.astm_c1074 import REFERENCE_TEMPERATURE

HOTTEST_PUBLISHED = 50.0
_TYPICAL_STRENGTH = 38.0
# Beyond the published mixes' strengths the trend in crossover is held, not extended.
_STRENGTH_RANGE = (17.0, 85.0)
# Standard deviations between mixes, chosen on the published ones. The limit is all but free.
SPREAD = SurfaceVector(
    log_limit=10.0,
    log_half_age=1.0,
    log_shape=0.14,
    log_setting_age=0.5,
    cold_activation=1.3,
    hot_activation=1.3,
    cold_shift=0.09,
    hot_shift=0.09,
)
_ACTIVATION_CORRELATION = 0.5


@dataclass(frozen=True)
class SurfacePrior:
    """The population of mixes. The defaults were chosen on the published ones, and the rest fitted to them.

    References
    ----------
    Rhee, doi 10.5281/zenodo.24533898.
    """

    cold_activation: float
    """Mean activation temperature below 20 °C, K."""
    hot_activation: float
    crossover: float
    """Loss of ln(limit) at an early 40 °C for a mix of 38 MPa at 28 days."""
    crossover_trend: float
    """The power of 28-day strength with which that loss grows."""
    cold_allowance: float
    """What the bound counts for each degree below a mix's early breaks."""
    warm_allowance: float
    """And for each degree above them."""
    margin: float = 1.645
    """Standard deviations from an estimate down to its 5 % point."""
    warm_bath_days: float = 10.0
    """The latest equivalent age at which a warm bath's breaks may start, for its warmth to count in full."""
    half_age: float = 3.0
    shape: float = 0.85
    setting_age: float = 0.27
    scatter: float = 0.035

    def surface(self, limit: float) -> StrengthSurface:
        """The mean mix's surface, at a limiting strength."""
        return StrengthSurface(
            limit,
            self.half_age,
            self.shape,
            self.setting_age,
            cold_activation=self.cold_activation,
            hot_activation=self.hot_activation,
            cold_shift=0.0,
            hot_shift=0.0,
            crossover=self.crossover,
        )

    def covariance(self) -> Floats:
        """Of `StrengthSurface.as_vector()`."""
        correlation = np.eye(len(SPREAD))
        cold, hot = map(SPREAD._fields.index, ("cold_activation", "hot_activation"))
        correlation[cold, hot] = correlation[hot, cold] = _ACTIVATION_CORRELATION
        return correlation * np.outer(SPREAD, SPREAD)

    def allowance(self, surface: StrengthSurface, temperature: Floats, age: Floats, batch: Ints) -> Allowance:
        """For a mix with breaks at these temperatures and ages."""
        covered = covered_temperatures(surface, temperature, age, batch, self.warm_bath_days)
        return Allowance(*covered, self.cold_allowance, self.warm_allowance)

    def crossover_of(self, surface: StrengthSurface) -> float:
        """Strong mixes lose more of their limit to heat than weak ones."""
        at_28_days = surface.strength(np.array(REFERENCE_TEMPERATURE), 28.0)
        relative = np.clip(at_28_days, *_STRENGTH_RANGE) / _TYPICAL_STRENGTH
        return float(self.crossover * relative**self.crossover_trend)


# From 53 mixes of 11 studies gathered by Rhee (doi 10.5281/zenodo.24533898, CC BY 4.0).
# `python -m benchmarks.maturity_release` fits them again and prints them.
PUBLISHED = SurfacePrior(
    cold_activation=4858.0,
    hot_activation=4253.0,
    crossover=0.0411,
    crossover_trend=0.646,
    cold_allowance=1.12,
    warm_allowance=0.42,
)
