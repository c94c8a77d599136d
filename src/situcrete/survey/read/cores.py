"""Core strengths corrected for size, by each standard's own factors."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from situcrete.core.arrays import Bools, Floats, Ints
from situcrete.core.units import Values
from situcrete.standards import aci214_4r, astm_c42, dolce_masi_2006, en13791_2019

# No correction changes a core of this size, so it stands in where a size is not known.
REFERENCE_RATIO, REFERENCE_DIAMETER = 2.0, 100.0
# A laboratory records a core from this ratio up to 1 as 1:1.
LEAST_SQUARE_RATIO = 0.95
_ODD_DIAMETER, _ODD_RATIO = 0.05, 0.25  # shares from the others' size; set by judgement
CORRECTION_TITLES = {
    "en13791": "EN 13791",
    "astm-c42": "ASTM C42",
    "aci214.4r": "ACI 214.4R",
    "aci562": "ACI 214.4R without the damage factor",
    "dolce-masi": "Dolce-Masi",
}


def load_over_area(load: Values, diameter: Values) -> Values:
    """A core's strength in MPa, from kN and mm."""
    strength: Values = 4000 * load / (np.pi * diameter**2)
    return strength


@dataclass(frozen=True)
class Cores:
    """Aligned with the locations. Every correction starts from the strength as tested."""

    tested: Floats
    """NaN where there is no core, or it is excluded or rejected."""
    given_ratio: Floats
    given_diameter: Floats
    moisture: Ints
    bar_factor: Floats

    @classmethod
    def of(cls, locations: pd.DataFrame, *, with_rejected: bool = False) -> "Cores":
        counted = locations["core_valid"].to_numpy()
        if with_rejected:
            counted = counted | locations["core_cautious"].notna().to_numpy()
        return cls(
            np.where(counted, locations["core_raw"].to_numpy(), np.nan),
            locations["core_ratio"].to_numpy(),
            locations["core_diameter"].to_numpy(),
            locations["core_moisture"].to_numpy(),
            locations["bar_factor"].to_numpy(),
        )

    @cached_property
    def present(self) -> Bools:
        return ~np.isnan(self.tested)

    @cached_property
    def ratio(self) -> Floats:
        # Rounded, so that a size given in inches falls on the same side of a limit.
        given = np.round(self.given_ratio, 9)
        square = (given >= LEAST_SQUARE_RATIO) & (given < 1)
        return np.select([np.isnan(given), square], [REFERENCE_RATIO, 1.0], given)

    @property
    def unsized(self) -> bool:
        """Whether there are cores and none has a size, so that strengths are those of the cores as tested."""
        return bool(self.present.any() and np.isnan(self.given_ratio[self.present]).all())

    @cached_property
    def diameter(self) -> Floats:
        given = np.round(self.given_diameter, 9)
        return np.where(np.isnan(given), REFERENCE_DIAMETER, given)

    def made_usable(self) -> "Cores":
        """Each core at the nearest size that every correction covers: to see if leaving it out matters."""
        short = self.ratio < en13791_2019.SQUARE_RATIOS[0]
        narrow = self.diameter < en13791_2019.LEAST_DIAMETER
        return replace(
            self,
            tested=self.tested * np.where(short, self.ratio**en13791_2019.LENGTH_EXPONENT, 1),
            given_ratio=np.maximum(self.given_ratio, 1),
            given_diameter=np.where(narrow, REFERENCE_DIAMETER, self.given_diameter),
        )

    def at_usual_size(self, loaded: Bools) -> tuple["Cores", Bools]:
        """With a size unlike all the others' taken as theirs, and where that lowers the strength."""
        if self.present.sum() < en13791_2019.FEW_CORES:
            return self, np.zeros_like(loaded)
        diameter = self._without_slip(self.diameter, _ODD_DIAMETER)
        ratio = self._without_slip(self.ratio * self.diameter / diameter, _ODD_RATIO)
        tested = self.tested * np.where(loaded, (self.diameter / diameter) ** 2, 1)
        usual = replace(self, tested=tested, given_ratio=ratio, given_diameter=diameter)
        return usual, usual.corrected("astm-c42") < 0.98 * self.corrected("astm-c42")

    def _without_slip(self, sizes: Floats, share: float) -> Floats:
        usual = np.median(sizes[self.present])
        apart = np.where(self.present, np.abs(sizes / usual - 1), 0)
        return np.where(((apart > share / 2).sum() == 1) & (apart > share), usual, sizes)

    @cached_property
    def aci(self) -> aci214_4r.Factors:
        return aci214_4r.factors(self.tested, self.ratio, self.diameter, self.moisture)

    def factor(self, correction: str) -> Floats:
        """NaN for a core whose size the correction does not cover."""
        match correction:
            case "en13791":
                wide = self.diameter >= en13791_2019.LEAST_DIAMETER
                return np.where(wide, en13791_2019.length_factor(self.ratio), np.nan)
            case "astm-c42":
                return astm_c42.length_factor(self.ratio)
            case "aci214.4r":
                return self.aci.product
            case "aci562":
                return self.aci.without_damage
            case "dolce-masi":
                return dolce_masi_2006.factor(self.tested, self.ratio, self.diameter, self.bar_factor)
        raise ValueError(f"Unknown core correction {correction!r}")

    def explain(self, shares: Floats, tolerance: float) -> Bools:
        """Whether each of these shares of the strength as tested is what some correction gives."""
        factors = np.array([self.factor(correction) for correction in CORRECTION_TITLES])
        return np.asarray((np.abs(shares / factors - 1) <= tolerance).any(axis=0))

    def corrected(self, correction: str) -> Floats:
        return self.tested * self.factor(correction)
