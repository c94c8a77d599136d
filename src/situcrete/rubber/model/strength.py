"""Strength against rubber content, where the rubber replaces its own volume of aggregate."""

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats
from situcrete.estimators.equation.fitted import FittedEquation
from situcrete.rubber.columns import RUBBER
from situcrete.rubber.model.relations import DOSES
from situcrete.rubber.model.volumes import RUBBER_VOLUME, densities
from situcrete.rubber.settings import RubberSettings

_STEPS_PER_KG = 10


def strength_inputs(control: Floats, rubber: Floats, settings: RubberSettings) -> dict[str, Floats]:
    """A strength relation's inputs, from the control's strength in MPa and the rubber in kg/m³."""
    space = RUBBER_VOLUME(R=rubber, **densities(settings))
    return {"control_strength": control, "rubber": rubber, "rubber_space": space}


def strength_kept(equation: FittedEquation, settings: RubberSettings) -> pd.DataFrame:
    """The share of the control's strength that is kept, with its bounds, at each tested rubber content."""
    rubber = np.arange(RUBBER.possible[1] * _STEPS_PER_KG + 1) / _STEPS_PER_KG
    inputs = strength_inputs(np.ones(len(rubber)), rubber, settings)
    dose = next(variable for variable in equation.variables if variable.name in DOSES)
    return equation.predict(inputs).assign(rubber=rubber)[inputs[dose.name] <= dose.high]


def most_rubber(kept: pd.DataFrame, column: str, needed: Floats) -> Floats:
    """The last rubber content before the strength first falls below what is needed.

    Parameters
    ----------
    kept, column
        The table of `strength_kept`, and "lower" for its 5 % point or "value" for its estimate.
    needed
        Each mix's required strength over its control's.

    Returns
    -------
    Rubber in kg/m³; NaN where the control itself is too weak, or the equation has no such bound.
    """
    falling = np.minimum.accumulate(kept[column].to_numpy())
    enough = np.searchsorted(-falling, -needed, side="right")
    rubber = kept.rubber.to_numpy()[(enough - 1).clip(min=0)]
    return np.where((needed > 1) | np.isnan(falling[0]), np.nan, rubber)
