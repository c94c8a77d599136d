"""How the lower bound counts time at temperatures that a mix's early breaks do not cover.

Every constant here was chosen on the published mixes, with benchmarks/maturity_release.py.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats, Ints
from situcrete.maturity.model.surface import StrengthSurface

# A break shows the pace of hardening while the curve is steep: up to this many half ages, or days at 20 °C.
_STEEP_HALF_AGES, _STEEP_DAYS = 2.0, 4.0
# A bath with fewer ages may show only an early lead, which often does not last.
_LEAST_AGES = 3
# Late on, the curve is flat and a margin in time is no margin. So ln(strength) loses this for each kelvin.
LEAST_LOSS = 0.003
# The first degrees outside the breaks bring most of the error. Above the warmest bath, ln(strength)
# loses 0.01 for each kelvin, and at most 0.1.
WARM_LOSS, MOST_WARM_LOSS = 0.01, 0.1
# Below the coldest bath, the bound assumes concrete 50 % further below it, by at most 2.5 K.
FIRST_COLD, FIRST_COLD_KELVIN = 0.5, 2.5


@dataclass(frozen=True)
class Allowance:
    """The temperatures that the breaks cover, and what a degree outside them counts for.

    Attributes
    ----------
    coldest, warmest
        The range that the early breaks cover, °C.
    cold
        What a degree below `coldest` counts for: more than one.
    warm
        What a degree above `warmest` counts for: less than one.
    """

    coldest: float
    warmest: float
    cold: float
    warm: float

    def nearest(self, temperature: Floats) -> Floats:
        """The nearest temperature that the breaks cover, °C."""
        return np.clip(temperature, self.coldest, self.warmest)

    def counted(self, temperature: Floats) -> Floats:
        """The temperature at which the bound takes the concrete to harden, °C."""
        above, below = self._outside(temperature)
        colder = np.maximum((self.cold - 1) * below, np.minimum(FIRST_COLD * below, FIRST_COLD_KELVIN))
        return temperature - (1 - self.warm) * above - colder

    def least_loss(self, early_temperature: Floats) -> Floats:
        """What the bound takes off ln(strength), however flat the curve."""
        above, below = self._outside(early_temperature)
        return np.maximum(LEAST_LOSS * (above + below), np.minimum(WARM_LOSS * above, MOST_WARM_LOSS))

    def _outside(self, temperature: Floats) -> tuple[Floats, Floats]:
        return np.maximum(temperature - self.warmest, 0.0), np.maximum(self.coldest - temperature, 0.0)


def batches(breaks: pd.DataFrame) -> Ints:
    """A number for each set of breaks cured together: those of one `log`, or else of one temperature."""
    curings = breaks["log"].where(breaks["log"] != "", breaks["temperature"].round().astype(str))
    return pd.factorize(curings)[0]


def covered_temperatures(
    surface: StrengthSurface, temperature: Floats, age: Floats, batch: Ints, warm_bath_days: float
) -> tuple[float, float]:
    """The range of temperatures at which the breaks show how fast the mix hardens.

    Parameters
    ----------
    temperature, age, batch
        Of each break, in °C and days.
    warm_bath_days
        A bath of three ages extends the range upwards if it starts by this age at 20 °C. A warm bath is past
        the steep part within a day or two, before most laboratories first test it.

    Returns
    -------
    coldest, warmest
        The coldest and the warmest, °C.
    """
    equivalent_age = surface.rate(temperature) * age
    steep = max(_STEEP_HALF_AGES * surface.half_age, _STEEP_DAYS)
    ages_in_bath = pd.Series(age).groupby(batch).transform("nunique").to_numpy()
    in_full_bath = ages_in_bath >= min(_LEAST_AGES, ages_in_bath.max())
    # Where no break is on the steep part, the youngest stands for it.
    early = equivalent_age <= max(steep, equivalent_age.min())
    warmest = temperature[early | (in_full_bath & (equivalent_age <= warm_bath_days))].max()
    early_in_full_bath = in_full_bath & (equivalent_age <= max(steep, equivalent_age[in_full_bath].min()))
    return float(min(temperature[early_in_full_bath].min(), temperature[early].max())), float(warmest)
