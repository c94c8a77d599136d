"""A mix's calibration: everything that an estimate needs, and nothing left to convention."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from situcrete.maturity.model.c1074_curve import PlainCurve
from situcrete.maturity.model.posterior import SurfacePosterior
from situcrete.maturity.model.prior import HOTTEST_PUBLISHED
from situcrete.maturity.settings import Method

# A calibration speaks for temperatures this far beyond those that were tested.
TEMPERATURE_REACH = 5.0


@dataclass(frozen=True)
class Curve:
    """Both of a mix's curves, with their breaks. `method` chooses one for estimates."""

    method: Method
    mix: str
    basis: str
    """The specimens that were broken; "" if not stated."""
    date: str
    posterior: SurfacePosterior
    plain: PlainCurve
    temperatures: tuple[float, float]
    """The coldest and warmest at which breaks were cured."""
    breaks: Sequence[Mapping[str, Any]]
    example: bool = False
    """Whether the breaks are the simulated example's."""

    @property
    def lowest_break(self) -> float:
        """In MPa, of those that had set and are not far under the others."""
        trusted = (row["strength"] for row in self.breaks if row["strength"] > 0 and not row.get("doubted"))
        return float(min(trusted, default=self.posterior.scale))

    def needed_for(self, target: float | None) -> float:
        """What the lower bound must reach, MPa. No break supports the curve below the lowest."""
        return np.inf if target is None else max(target, self.lowest_break)

    @property
    def hottest_supported(self) -> float:
        """In °C: just above the published mixes or the breaks. The cold end is the freezing point."""
        return max(self.temperatures[1], HOTTEST_PUBLISHED) + TEMPERATURE_REACH
