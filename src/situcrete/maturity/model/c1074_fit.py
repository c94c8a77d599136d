"""Fit the plain curve, and its constants by the rate-constant method."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy.optimize import least_squares

from situcrete.core.arrays import Floats
from situcrete.maturity.model.c1074_curve import FORMULAS, PlainCurve
from situcrete.maturity.model.functions import MaturityFunction
from situcrete.maturity.settings import CalibrateSettings, Shape
from situcrete.standards import astm_c1074

_LEAST_AGES = 3
_LEAST_SPAN = 5.0  # K between the coldest bath and the warmest
_SCATTER, _MOST_ERROR = 0.03, 0.5
# Fitted constants outside these ranges come from scatter, not from the cement.
_CREDIBLE = {"nurse-saul": (-30.0, 15.0), "arrhenius": (1000.0, 12_000.0)}


def fit_plain(function: MaturityFunction, shape: Shape, maturity: Floats, strength: Floats) -> PlainCurve:
    """Least squares on `strength` in MPa, against `maturity` in the unit of `function`."""
    return PlainCurve(function, shape, _fit(shape, maturity, strength))


def _fit(shape: Shape, maturity: Floats, strength: Floats) -> dict[str, float]:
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

    `only_fixed`: a rate constant that the bath's breaks cannot fix is NaN, and so is its start.
    """
    rows = []
    for temperature, bath in breaks.groupby("temperature"):
        if bath["age"].nunique() >= _LEAST_AGES and bath["strength"].max() > 0:
            tests = bath["age"].to_numpy(), bath["strength"].to_numpy()
            fitted = _fit("hyperbolic", *tests)
            loose = only_fixed and not fixes_rate(fitted, *tests)
            rows.append(
                (temperature, fitted["Su"], *(np.nan if loose else fitted[name] for name in ("k", "M0")))
            )
    return pd.DataFrame(rows, columns=["temperature", "limit", "rate_constant", "start"], dtype=float)


def choose_function(settings: CalibrateSettings, baths: pd.DataFrame) -> MaturityFunction:
    """The function with its constant: as given, else fitted, else the standard's."""
    name, energy = settings.named_function or "arrhenius", settings.activation_energy
    given = {
        "nurse-saul": settings.datum,
        "arrhenius": energy and energy * 1000 / astm_c1074.GAS_CONSTANT,
        "nen5970": settings.c_value,
    }.get(name)
    if given is not None:
        return MaturityFunction(name, given, "given")
    if name not in _CREDIBLE:
        return MaturityFunction(name)
    usual, fit = {
        "nurse-saul": (astm_c1074.DATUM_TEMPERATURE, astm_c1074.datum_temperature),
        "arrhenius": (astm_c1074.ACTIVATION_TEMPERATURE, astm_c1074.activation_temperature),
    }[name]
    origin = "ASTM C1074's value for Type I cement, unconfirmed"
    baths = baths.dropna()
    temperatures = baths["temperature"].to_numpy()
    if len(baths) > 1 and np.ptp(temperatures) >= _LEAST_SPAN:
        fitted = fit(temperatures, baths["rate_constant"].to_numpy())
        if _CREDIBLE[name][0] <= fitted <= _CREDIBLE[name][1]:
            return MaturityFunction(name, fitted, f"fitted to the rate constants of {len(baths)} baths")
        origin += f"; the baths give {fitted:.0f}, which is not credible"
    return MaturityFunction(name, usual, origin)
