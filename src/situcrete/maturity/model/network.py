"""A network that gives a mortar's strength from two properties of its cement, temperature and age."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.estimators.network import NetworkRegressor

INPUTS = {"heat": "J/g", "activation_temperature": "K", "temperature": "°C", "age": "days"}
_GRID = 97


@dataclass(frozen=True)
class CementNetwork:
    """A trained network, with what it was trained on."""

    regressor: NetworkRegressor
    unit: str
    """Of the output: "MPa", or "%" of the strength at 90 days and 20 °C."""
    ranges: Mapping[str, tuple[float, float]]
    """Of each input in training."""
    error: float
    """RMSE on cements left out."""

    def predict(self, *inputs: Floats | float) -> Floats:
        """The output for `INPUTS`, in their order, broadcast together."""
        columns = np.broadcast_arrays(*inputs)
        rows = np.column_stack([column.ravel() for column in columns])
        return self.regressor.predict(rows).reshape(columns[0].shape)

    def follow(self, heat: float, activation: float, temperature: Floats, days: Floats) -> Floats:
        """Step one cement through one sensor's log.

        In each interval, find the age that gives today's strength at that temperature, and add what the
        curve gains from there. A curve rises straight to the youngest trained age, and holds after the last.

        Parameters
        ----------
        heat, activation
            The cement's heat at 48 hours in J/g, and its activation temperature in K.
        temperature
            In °C, in each interval. Outside the trained range, the nearest counts.
        days
            The time for which each interval counts.

        Returns
        -------
        numpy.ndarray
            The network's output at the end of each interval.
        """
        grid, ages = np.linspace(*self.ranges["temperature"], _GRID), np.geomspace(*self.ranges["age"], _GRID)
        table = np.pad(self.predict(heat, activation, grid[:, None], ages), ((0, 0), (1, 0)))
        curves = [np.interp(temperature, grid, at_age) for at_age in np.maximum.accumulate(table.T)]
        ages, strengths = np.append(0.0, ages), [0.0]
        for curve, elapsed in zip(np.column_stack(curves), days, strict=True):
            age = np.interp(strengths[-1], curve, ages) + elapsed
            strengths.append(max(strengths[-1], np.interp(age, ages, curve)))
        return np.array(strengths[1:])
