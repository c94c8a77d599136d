"""ASTM C1074, the maturity method. Temperatures are in °C."""

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.core.units import KELVIN

GAS_CONSTANT = 8.314
REFERENCE_TEMPERATURE = 20.0
# For Type I cement without admixtures. Unconfirmed: the standard's text was not at hand.
DATUM_TEMPERATURE = 0.0
ACTIVATION_TEMPERATURE = 5000.0


def nurse_saul_rate(temperature: Floats, datum: float) -> Floats:
    """Temperature-time factor gained in a unit of time, °C. None is gained below the datum."""
    return np.maximum(temperature - datum, 0.0)


def warmth(temperature: Floats) -> Floats:
    """1/T at 20 °C less 1/T, in 1/K: the log of the Arrhenius rate for each kelvin of activation."""
    return 1 / (REFERENCE_TEMPERATURE + KELVIN) - 1 / (temperature + KELVIN)


def arrhenius_rate(temperature: Floats, activation: float | Floats) -> Floats:
    """The rate at which equivalent age is gained.

    Parameters
    ----------
    temperature : of the concrete, in °C.
    activation : the activation energy over the gas constant, in kelvin.

    Returns
    -------
    Time at 20 °C for each unit of time.
    """
    return np.exp(activation * warmth(temperature))


def freiesleben_hansen_pedersen_rate(temperature: Floats) -> Floats:
    """The Arrhenius rate with E = 33.5 kJ/mol, plus 1.47 for each degree below 20 °C."""
    energy = 33_500 + 1_470 * np.maximum(REFERENCE_TEMPERATURE - temperature, 0.0)
    return arrhenius_rate(temperature, energy / GAS_CONSTANT)


def datum_temperature(temperatures: Floats, rate_constants: Floats) -> float:
    """Where the line of rate constant on temperature meets zero."""
    slope, intercept = np.polyfit(temperatures, rate_constants, 1)
    return float(-intercept / slope)


def activation_temperature(temperatures: Floats, rate_constants: Floats) -> float:
    """Minus the slope of ln(rate constant) on 1/T: the activation energy over R, in kelvin."""
    return float(-np.polyfit(1 / (temperatures + KELVIN), np.log(rate_constants), 1)[0])
