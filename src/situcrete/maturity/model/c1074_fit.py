"""Fit the plain curve, and its constants by the rate-constant method."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy.optimize import least_squares

from situcrete.core.arrays import Floats
from situcrete.maturity.model.c1074_curve import FORMULAS
from situcrete.maturity.model.functions import MaturityFunction
from situcrete.maturity.settings import CalibrateSettings, Shape
from situcrete.standards import astm_c1074

_LEAST_AGES = 3
_LEAST_SPAN = 5.0  # K between the coldest bath and the warmest
_SCATTER = 0.03  # of one break, as a share of the highest
_MOST_ERROR = 0.5  # in ln k
# Each function's usual constant, how to fit it, and the range outside which a fit comes from scatter.
_CONSTANTS = {
    "nurse-saul": (astm_c1074.DATUM_TEMPERATURE, astm_c1074.datum_temperature, -30.0, 15.0),
    "arrhenius": (astm_c1074.ACTIVATION_TEMPERATURE, astm_c1074.activation_temperature, 1000.0, 12_000.0),
}


def fit_plain(shape: Shape, maturity: Floats, strength: Floats) -> dict[str, float]:
    """The curve's coefficients, by least squares on `strength` in MPa."""
    if shape == "logarithmic":
        slope, intercept = np.polyfit(np.log10(maturity), strength, 1)
        return {"a": float(intercept), "b": float(slope)} if slope > 0 else {"a": strength.mean(), "b": 0.0}
    top, first, middle = strength.max(), maturity.min(), float(np.median(maturity))
    # name: (start, highest)
    if shape == "hyperbolic":
        ranges = {"Su": (top, 20 * top), "k": (2 / middle, 1e4 / middle), "M0": (first / 2, first)}
    else:
        ranges = {"Su": (top, 20 * top), "tau": (middle / 3, 1e4 * middle), "alpha": (0.7, 10.0)}
    start, highest = np.array(list(ranges.values())).T

    def errors(values: Floats) -> Floats:
        return FORMULAS[shape](M=maturity, **dict(zip(ranges, values, strict=True))) - strength

    found = least_squares(errors, start, bounds=(0 * start, highest), x_scale=start).x
    return dict(zip(ranges, found.tolist(), strict=True))


def fixes_rate(hyperbola: Mapping[str, float], maturity: Floats, strength: Floats) -> bool:
    """Whether the breaks, at their usual scatter, give ln k a standard error under `_MOST_ERROR`."""
    limit, rate = hyperbola["Su"], hyperbola["k"]
    grown = rate * (maturity - hyperbola["M0"])
    by_parameter = (
        limit * np.stack([grown * (1 + grown), grown, np.full_like(grown, -rate)]) / (1 + grown) ** 2
    )
    scatter = _SCATTER * strength.max()
    # The start lies somewhere before the first break, and the fit holds the limit to a wide range.
    information = by_parameter @ by_parameter.T / scatter**2 + np.diag([0.01, 0.01, 12 / maturity.min() ** 2])
    return bool(np.linalg.inv(information)[1, 1] < _MOST_ERROR**2)


def rate_constants(breaks: pd.DataFrame, only_fixed: bool = False) -> pd.DataFrame:
    """The hyperbola in each bath with enough ages: limit in MPa, rate constant in 1/day, start in days.

    Parameters
    ----------
    breaks
        Age in days, temperature in °C and strength in MPa.
    only_fixed
        A rate constant that the bath's breaks cannot fix is NaN, and so is its start.
    """
    rows = []
    for temperature, bath in breaks.groupby("temperature"):
        if bath["age"].nunique() >= _LEAST_AGES and bath["strength"].max() > 0:
            tests = bath["age"].to_numpy(), bath["strength"].to_numpy()
            fitted = fit_plain("hyperbolic", *tests)
            if only_fixed and not fixes_rate(fitted, *tests):
                fitted |= {"k": np.nan, "M0": np.nan}
            rows.append((temperature, *fitted.values()))
    return pd.DataFrame(rows, columns=["temperature", "limit", "rate_constant", "start"], dtype=float)


def choose_function(settings: CalibrateSettings, baths: pd.DataFrame) -> MaturityFunction:
    """The maturity function with its constant: as given, or else fitted, or else the standard's.

    Parameters
    ----------
    baths
        As `rate_constants` gives them.

    References
    ----------
    ASTM C1074, for the datum and the activation energy from rate constants.
    """
    name, energy = settings.named_function or "arrhenius", settings.activation_energy
    # The settings allow only the constant of their own function.
    given = energy * 1000 / astm_c1074.GAS_CONSTANT if energy else settings.c_value or settings.datum
    if given is not None:
        return MaturityFunction(name, given, "given")
    if name not in _CONSTANTS:
        return MaturityFunction(name)
    usual, fit, lowest, highest = _CONSTANTS[name]
    origin = "ASTM C1074's value for Type I cement, unconfirmed"
    temperatures, rates = baths.dropna()[["temperature", "rate_constant"]].to_numpy().T
    if len(rates) > 1 and np.ptp(temperatures) >= _LEAST_SPAN:
        if lowest <= (fitted := fit(temperatures, rates)) <= highest:
            return MaturityFunction(name, fitted, f"fitted to the rate constants of {len(rates)} baths")
        origin += f"; the baths give {fitted:.0f}, which is not credible"
    return MaturityFunction(name, usual, origin)
