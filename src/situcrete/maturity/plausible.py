"""What real readings of concrete look like. Both the reader and the search for faults need it."""

import numpy as np

from situcrete.core.arrays import Bools, Floats

POSSIBLE = (-60.0, 100.0)
"""In °C. Loggers write codes such as -127 or 999 for an open probe."""
VARIED_VALUES = 5
"""A series with fewer different values than this was set or typed, not measured."""
WARMEST_FRESH = 38.0
"""Fresh concrete is rarely warmer than this in °C, or colder in °F."""


def is_possible(readings: Floats) -> Bools:
    """False for a logger's fault codes, and where there is no reading."""
    return (readings >= POSSIBLE[0]) & (readings <= POSSIBLE[1])


def is_varied(readings: Floats) -> bool:
    """Whether any sensor, a row each, was measured."""
    return any(len(np.unique(row[np.isfinite(row)])) >= VARIED_VALUES for row in readings)
