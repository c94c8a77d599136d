"""Conduction through hardening concrete: a slab, a wall or a rectangular section."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.maturity.model.hydration import EQUIVALENT_AGES, HEAT_CAPACITY, hydration_rate

CONDUCTIVITY = 2.2  # W/mK; values in use run from 1.7 to 2.7
PROBE_DEPTH = 0.05  # m, of a probe that stands for the surface
_SECONDS_A_DAY = 86400


@dataclass(frozen=True)
class Span:
    """The concrete between two opposite faces, cut into equal cells.

    Attributes
    ----------
    length
        In m.
    near, far
        The resistance from each face to the air, m²K/W.
    """

    length: float
    near: float
    far: float
    cells: int = 21

    @property
    def half_cell(self) -> float:
        """The resistance from a cell's middle to its edge, m²K/W."""
        return self.length / self.cells / 2 / CONDUCTIVITY

    @cached_property
    def modes(self) -> tuple[Floats, Floats]:
        """The rates, per day, at which patterns of temperature die away, and those patterns as columns."""
        steps = np.diff(np.eye(self.cells), axis=0)
        conductance = steps.T @ steps / (2 * self.half_cell)
        conductance[0, 0] += 1 / (self.near + self.half_cell)
        conductance[-1, -1] += 1 / (self.far + self.half_cell)
        return np.linalg.eigh(conductance * _SECONDS_A_DAY * self.cells / (HEAT_CAPACITY * self.length))

    def cooling(self, days: Floats) -> Floats:
        """For each of `days`, the matrix that carries the cells' excess over the air through that time."""
        rates, patterns = self.modes
        return np.asarray(patterns * np.exp(-days[:, None, None] * rates) @ patterns.T)

    def probe(self, depth: float) -> Floats:
        """The weights of the cells' excess over the air in the excess at `depth`, in m from the near face."""
        places = np.r_[0, np.arange(0.5, self.cells), self.cells] * self.length / self.cells
        near, far = (1 / (1 + self.half_cell / resistance) for resistance in (self.near, self.far))
        cells = np.eye(self.cells)
        at_places = np.column_stack([near * cells[0], cells, far * cells[-1]])
        return np.array([np.interp(depth, places, weights) for weights in at_places])

    def response(self, depth: float, days: Floats) -> Floats:
        """The share of a uniform excess over the air that is left at `depth` after each of `days`."""
        rates, patterns = self.modes
        return np.asarray(
            np.exp(-np.outer(days, rates)) @ (self.probe(depth) @ patterns * patterns.sum(axis=0))
        )


ENDLESS = Span(length=1.0, near=np.inf, far=np.inf, cells=1)
"""The width of a slab or a wall, along which no heat flows."""


def harden(thickness: Span, width: Span, rise: Floats, placed: float, ages: Floats, air: Floats) -> Floats:
    """The temperature of every cell of a section, from placing on.

    Each step conducts for half its time, releases the heat of each cell's own gain in equivalent age,
    and conducts again. Conduction is exact in time, so any step is stable.

    Parameters
    ----------
    rise
        The mix's adiabatic rise at each of `EQUIVALENT_AGES`, K.
    placed
        The fresh concrete's temperature, °C.
    ages
        The end of each step, days.
    air
        Its temperature during each step, °C.

    Returns
    -------
    numpy.ndarray
        In °C, by step, by cell across the thickness and by cell across the width.

    References
    ----------
    Strang (1968), for the splitting of a step.
    """
    steps = np.diff(ages, prepend=0.0)
    temperature = np.full((thickness.cells, width.cells), float(placed))
    equivalent_age, released, gain = np.zeros((3, *temperature.shape))
    history = []
    halves = thickness.cooling(steps / 2), width.cooling(steps / 2)
    for days, outside, across, along in zip(steps, air, *halves, strict=True):
        excess = across @ (temperature - outside) @ along
        # The last step's gain stands in for this one's, to give the temperature at the middle of the step.
        equivalent_age = equivalent_age + days * hydration_rate(outside + excess + gain / 2)
        gain = np.interp(equivalent_age, EQUIVALENT_AGES, rise) - released
        released = released + gain
        temperature = outside + across @ (excess + gain) @ along
        history.append(temperature)
    return np.array(history)
