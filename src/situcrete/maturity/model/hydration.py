"""The heat of a mix, as its adiabatic temperature rise at each of `EQUIVALENT_AGES`."""

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.standards.astm_c1074 import ACTIVATION_TEMPERATURE, REFERENCE_TEMPERATURE, arrhenius_rate

HEAT_CAPACITY = 2.4e6  # J/m³K, the usual value for normal-weight concrete
EQUIVALENT_AGES = np.geomspace(0.01, 1000.0, 300)  # days at 20 °C
_WATER = 170.0  # kg/m³, assumed of every mix
_USUAL_BINDER = 340.0  # kg/m³, at which CIRIA's curve is taken as it stands


def hydration_rate(temperature: Floats) -> Floats:
    """Days at 20 °C that one day at `temperature` (°C) is worth."""
    return arrhenius_rate(temperature, ACTIVATION_TEMPERATURE)


def share_released(equivalent_age: Floats, tau: Floats | float, beta: Floats | float) -> Floats:
    """The share of the ultimate heat, exp(-(tau / age)^beta), with both times in days.

    References
    ----------
    Freiesleben Hansen and Pedersen's exponential curve, as Schindler and Folliard (2005) use it.
    """
    return np.asarray(np.exp(-((tau / np.maximum(equivalent_age, 1e-6)) ** beta)))


def adiabatic_rise(heat: Floats, binder: float) -> Floats:
    """In K, from `heat` in J per gram of binder, and `binder` in kg/m³."""
    return heat * 1000 * binder / HEAT_CAPACITY


def ciria_heat(hours: Floats, fly_ash: float, slag: float) -> Floats:
    """Heat in J/g of insulated concrete that was placed at 20 °C, against the clock.

    `fly_ash` and `slag` are in % of the binder. The source gives each alone. For both, their shifts in
    time are added and their factors on the heat multiplied.

    References
    ----------
    CIRIA C766, the adiabatic temperature model, as transcribed in public code.
    """
    exponent = 1.6 - 0.001 * fly_ash - 0.0072 * slag - 0.00003 * slag**2
    half_time = 6.2 + 0.2131 * fly_ash + 0.0848 * slag - 0.0004 * slag**2
    delay = 3.5 + 0.0236 * fly_ash + 0.0125 * slag
    with_ash = (338.4 - 2.99 * fly_ash) * (1.0402 - 0.00027 * fly_ash)
    with_slag = (338.4 - 60 * (slag / (100 - slag)) ** 0.6) * (1.0402 - 0.000402 * slag)
    share_at_41_hours = 0.925 - 0.0034 * fly_ash + 0.00002 * fly_ash**2 - 0.0047 * slag + 0.00003 * slag**2
    ultimate = (1 - 0.002 * slag) * with_ash * with_slag / 352 / share_at_41_hours
    started = np.maximum(hours - delay, 0)
    return np.asarray(
        ultimate / 2 * (1 - np.exp(-0.011724 * hours**exponent) + started / (started + half_time))
    )


def binder_rise(binder: float, fly_ash: float = 0.0, slag: float = 0.0) -> Floats:
    """The rise in K of a mix that is known only by its binder, in kg/m³, and additions, in % of it.

    CIRIA's curve is moved from the clock to equivalent age, so that it answers to the temperature.
    A rich mix lacks the water to hydrate as far: the ultimate degree of hydration is in proportion to
    w / (0.194 + w), for a water-binder ratio w (Mills, as Schindler and Folliard use it).
    """
    hydrating = binder * (0.194 * _USUAL_BINDER + _WATER) / (0.194 * binder + _WATER)
    days = np.append(0.0, EQUIVALENT_AGES)
    rise = adiabatic_rise(ciria_heat(24 * days, fly_ash, slag), hydrating)
    rates = hydration_rate(REFERENCE_TEMPERATURE + (rise[1:] + rise[:-1]) / 2)
    return np.interp(EQUIVALENT_AGES, np.cumsum(rates * np.diff(days)), rise[1:])
