"""What a pour is judged by: a strength on its mix's curve, a temperature-time factor, or neither."""

from dataclasses import dataclass, replace

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.maturity.model.curve import Curve
from situcrete.maturity.model.functions import MaturityFunction
from situcrete.maturity.model.growth import Growth, grow
from situcrete.maturity.model.intervals import Intervals
from situcrete.maturity.model.posterior import Bound
from situcrete.standards.astm_c1074 import ACTIVATION_TEMPERATURE, arrhenius_rate


@dataclass(frozen=True)
class Criterion:
    """A target, with the curve and the maturity function that measure progress towards it."""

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
        """Whether progress is measured by the lower bound on strength, and not by maturity."""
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

    def first_at(self, growth: Growth, ages: Floats, *, by_estimate: bool = False) -> Floats:
        """The age in days at which each sensor reaches the target; NaN if it does not.

        Parameters
        ----------
        by_estimate
            Compare the estimate with the target, in place of its lower bound.
        """
        if not self.by_strength:
            # Maturity grows evenly within an interval, so the moment can be read off exactly.
            return np.array([np.interp(self.needed, row, ages, right=np.nan) for row in growth.maturity])
        reached = growth.strength >= (self.strength or np.inf) if by_estimate else growth.lower >= self.needed
        return np.where(reached[:, -1], ages[reached.argmax(axis=1)], np.nan)
