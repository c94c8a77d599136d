"""NEN 5970, weighted maturity."""

import numpy as np

from situcrete.core.arrays import Floats


def weighted_maturity_rate(temperature: Floats, c_value: float) -> Floats:
    """The rate at which weighted maturity is gained.

    Parameters
    ----------
    temperature : of the concrete, in °C.
    c_value : the binder's sensitivity to temperature, from its maker.

    Returns
    -------
    The gain in one hour, in °C·h.
    """
    rate = 10 * (c_value ** (0.1 * temperature - 1.245) - c_value**-2.245) / np.log(c_value)
    return np.asarray(np.maximum(rate, 0.0))
