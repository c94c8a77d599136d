"""A failure is never printed as a figure that rounds to its limit."""

import numpy as np
from numpy.typing import ArrayLike

from situcrete.core.arrays import Floats
from situcrete.core.display import Display
from situcrete.core.units import convert
from situcrete.standards.en206 import CLASSES
from situcrete.standards.grouped import floats


def kept_apart(values: ArrayLike, limits: ArrayLike, decimals: int) -> tuple[Floats, Floats]:
    """Both as they are, but for a value just short of its limit: that goes down, and the limit up."""
    value, limit, scale = floats(values), floats(limits), 10.0**decimals
    close = (value < limit - 1e-9) & (limit - value < 1 / scale)
    raised = np.ceil(np.round(limit * scale, 6))
    lowered = np.minimum(np.floor(value * scale), raised - 1)
    return np.where(close, lowered / scale, value), np.where(close, raised / scale, limit)


def short_of(values: ArrayLike, limits: ArrayLike, show: Display, decimals: int = 2) -> tuple[Floats, Floats]:
    """Strengths and their limits in MPa, kept apart as they will be printed."""
    shown = (show.values(floats(figures), "MPa") for figures in (values, limits))
    value, limit = kept_apart(next(shown), next(shown), show.decimals("MPa", decimals) or 0)
    return convert(value, show.unit("MPa"), "MPa"), convert(limit, show.unit("MPa"), "MPa")


def within_class(cylinder: ArrayLike, show: Display) -> Floats:
    """Characteristic strengths that will not be printed as that of a class which they do not reach."""
    steps = np.array([*(low for low, _ in CLASSES), np.nan])
    return short_of(cylinder, steps[np.searchsorted(steps[:-1], floats(cylinder) + 1e-9)], show, 1)[0]
