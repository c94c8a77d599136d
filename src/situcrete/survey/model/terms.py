"""The terms of a conversion: how readings and strengths enter the linear model.

The cube root of strength is linear in r = ln(R / R0) and v = (V - V0) / 1000, each with a small
bend. R0 and V0 are the survey's own mean readings.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from situcrete.core.arrays import Floats

REBOUND = "rebound"
VELOCITY = "velocity"
INSTRUMENTS = (REBOUND, VELOCITY)

# Standard deviation of ln(R), and of V in km/s, within a typical study.
TYPICAL_SPREAD = {REBOUND: 0.15, VELOCITY: 0.35}
# The bend stops growing this many standard deviations from the mean reading, so that a stray
# reading cannot turn the curve round.
BEND_REACH = 2.0


def readings_name(instruments: tuple[str, ...]) -> str:
    return " and ".join(instruments) or "strength alone"


def linearised(instrument: str, readings: Floats) -> Floats:
    """Readings on the model's scale: ln(R), or V in km/s."""
    return np.log(readings) if instrument == REBOUND else readings / 1000.0


def as_reading(instrument: str, value: Floats) -> Floats:
    """The inverse of `linearised`."""
    return np.exp(value) if instrument == REBOUND else value * 1000.0


def typical_spreads(instruments: tuple[str, ...]) -> Floats:
    """Each instrument's standard deviation within a typical study, on the model's scale."""
    return np.array([TYPICAL_SPREAD[instrument] for instrument in instruments])


@dataclass(frozen=True)
class Scale:
    """Where a survey's linearised readings lie: all that is known before drilling."""

    instruments: tuple[str, ...]
    centre: Floats
    spread: Floats

    @classmethod
    def of(cls, instruments: tuple[str, ...], values: Floats) -> Self:
        """Describe `values`, which has a row per location and a column per instrument."""
        centre = values.mean(axis=0)
        # Half a typical location keeps the spread sensible for one reading, or identical ones.
        squares = ((values - centre) ** 2).sum(axis=0) + 0.5 * typical_spreads(instruments) ** 2
        return cls(instruments, centre, np.sqrt(squares / (len(values) - 0.5)))

    @property
    def bend_caps(self) -> Floats:
        return (BEND_REACH * self.spread) ** 2

    def terms(self, values: Floats) -> Floats:
        """The design matrix: a column of ones, each centred reading, then each bend."""
        centred = values - self.centre
        bends = np.minimum(centred**2, self.bend_caps)
        return np.column_stack([np.ones(len(values)), centred, bends])

    def scores(self, values: Floats) -> Floats:
        """Readings in standard deviations from the mean."""
        return (values - self.centre) / self.spread
