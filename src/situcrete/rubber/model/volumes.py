"""The volumes that rubber takes and aggregate leaves, and the density that follows.

R is the rubber and A the aggregate removed; rho_r and rho_a are their particle densities. All are in kg/m³.
"""

import numpy as np
import pandas as pd

from situcrete.core.formula import Formula
from situcrete.rubber.settings import RubberSettings

RUBBER_VOLUME = Formula("100 * R / rho_r")
EQUAL_VOLUME = Formula("R * rho_a / rho_r")
"""The mass of aggregate that takes the same room as the rubber."""
SPACE = Formula("100 * max(R / rho_r, A / rho_a)")
"""The % of the volume that no longer bears load: the rubber's, or the removed aggregate's if more."""
BALANCE = Formula("(D0 + R - A) / (1 + R / rho_r - A / rho_a)")
"""A cubic metre of the control gains R of rubber and loses A of aggregate. Its air content is unchanged."""
VOLUME_BALANCE = "volume balance"

_MOST_AGGREGATE = 0.85  # of a concrete, by mass or by volume


def densities(settings: RubberSettings) -> dict[str, float]:
    """The particle densities in kg/m³, by their symbols in the formulas."""
    return {"rho_r": settings.rubber_density, "rho_a": settings.aggregate_density}


def with_rubber_space(mixes: pd.DataFrame, settings: RubberSettings) -> pd.DataFrame:
    """`rubber_space` is NaN where the aggregate removed is not known."""
    return mixes.assign(rubber_space=SPACE(R=mixes.rubber, A=mixes.aggregate_removed, **densities(settings)))


def balance_inputs(mixes: pd.DataFrame, settings: RubberSettings) -> pd.DataFrame:
    """A column for each symbol of `BALANCE`. Where A is not known, it has the rubber's volume."""
    equal = EQUAL_VOLUME(R=mixes.rubber, **densities(settings))
    removed = mixes.aggregate_removed.where(mixes.aggregate_removed.notna(), equal)
    return pd.DataFrame({"D0": mixes.control_density, "R": mixes.rubber, "A": removed, **densities(settings)})


def balanced_density(mixes: pd.DataFrame, settings: RubberSettings) -> "pd.Series[float]":
    """In kg/m³; NaN where more aggregate would come out than a control can hold."""
    inputs = balance_inputs(mixes, settings)
    possible = _MOST_AGGREGATE * np.minimum(inputs.D0, inputs.rho_a) > inputs.A
    return pd.Series(BALANCE(**dict(inputs)), index=mixes.index).where(possible)
