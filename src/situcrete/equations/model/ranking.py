"""Published equations set against cores and against measured moduli."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats, Ints, root_mean_square
from situcrete.estimators.scores import score
from situcrete.standards.grouped import divide
from situcrete.standards.published.equation import Equation
from situcrete.survey.routes.published import EquationErrors, core_factor, mean_error

REGRESSION, POOLED = "regression", "all methods"
_FEWEST_FOR_A_LINE = 4


def rank_against_cores(
    equations: Sequence[Equation], inputs: Mapping[str, Floats], cores: Floats, mix_of: Ints | None
) -> pd.DataFrame:
    """Rank equations by RMSE. One that misses some cores ranks after those that cover them all.

    Parameters
    ----------
    inputs
        The readings at each location, by the catalogue's names, in house units.
    cores
        Strength of a 2:1 core at each location, in MPa; NaN where there is none.
    mix_of
        Each location's mix, as a number from 0; None for one mix.

    Returns
    -------
    A row for each equation, best first. Errors are equation less core, in MPa.
    """
    mix_of = np.zeros(len(cores), dtype=np.intp) if mix_of is None else mix_of
    rows = []
    for equation in equations:
        found = EquationErrors.of(equation, inputs, cores, mix_of)
        rows.append(
            {
                "equation": equation.name,
                "basis": equation.basis,
                "cores": np.count_nonzero(~np.isnan(found.errors)),
                "outside": np.count_nonzero(equation.outside(**inputs) & ~np.isnan(cores)),
                "bias": mean_error(found.errors),
                "rmse": root_mean_square(found.errors),
                "rmse_as_published": root_mean_square(found.strength / core_factor(equation) - cores),
                "shifted_rmse": root_mean_square(found.shifted_errors),
            }
        )
    return _best_first(pd.DataFrame(rows), "rmse")


def rank_against_moduli(
    equations: Sequence[Equation], inputs: Mapping[str, Floats], dynamic: Mapping[str, Floats]
) -> pd.DataFrame:
    """Rank equations for the static modulus by MAPE. One that misses some specimens ranks last.

    An equation of the dynamic modulus is scored on each method, and on all of them pooled. So is a straight
    line fitted to these specimens, each of which is left out in turn.

    Parameters
    ----------
    inputs
        Each specimen's values by the catalogue's names, in house units. `static_modulus` is as measured.
    dynamic
        The dynamic modulus in GPa, by method.

    Returns
    -------
    A row for each equation and method, best first. Errors are equation less measurement, in GPa.

    References
    ----------
    Tables 4 and 5 of the dynamic-modulus paper, which docs/methods/README.md names.
    """
    measured = inputs["static_modulus"]
    methods = {method: [method] for method in dynamic} | ({POOLED: list(dynamic)} if len(dynamic) > 1 else {})
    of_dynamic = [equation for equation in equations if "dynamic_modulus" in equation.inputs]
    of_strength = [equation for equation in equations if equation not in of_dynamic]
    rows = [_modulus_errors(equation, "strength", inputs, measured) for equation in of_strength]
    for method, pooled in methods.items() if of_dynamic else ():
        # A row of this array for each method. The other inputs broadcast along it.
        moduli = np.array([dynamic[name] for name in pooled])
        rows += [
            _modulus_errors(equation, method, {**inputs, "dynamic_modulus": moduli}, measured)
            for equation in of_dynamic
        ]
        rows.append(_errors(REGRESSION, method, _held_out_line(moduli, measured), measured))
    return _best_first(pd.DataFrame(rows).query("specimens > 0 or outside > 0"), "mape")


def _best_first(ranking: pd.DataFrame, error: str) -> pd.DataFrame:
    return ranking.iloc[np.lexsort((ranking[error], ranking.outside > 0))].reset_index(drop=True)


def _modulus_errors(
    equation: Equation, method: str, inputs: Mapping[str, Floats], measured: Floats
) -> dict[str, Any]:
    outside = np.atleast_2d(equation.outside(**inputs)).any(axis=0) & ~np.isnan(measured)
    return _errors(equation.name, method, equation.evaluate(**inputs), measured) | {"outside": outside.sum()}


def _errors(name: str, method: str, estimates: Floats, measured: Floats) -> dict[str, Any]:
    estimates, measured = np.broadcast_arrays(np.atleast_2d(estimates), measured)
    both = np.isfinite(estimates + measured)
    row = {"equation": name, "from": method, "specimens": both.any(axis=0).sum(), "outside": 0}
    found = score(measured[both], estimates[both]) if both.any() else {}
    scores = {metric: found.get(metric, np.nan) for metric in ("mape", "rmse", "mse", "r")}
    return row | scores | {"bias": mean_error((estimates - measured).ravel())}


def _held_out_line(moduli: Floats, measured: Floats) -> Floats:
    """Each specimen's estimates, from the least-squares line through the other specimens."""
    known = np.isfinite(moduli + measured)
    if known.any(axis=0).sum() < _FEWEST_FOR_A_LINE:
        return np.full(moduli.shape, np.nan)
    x, y = np.where(known, moduli, 0), np.where(known, measured, 0)
    count, sum_x, sum_y, sum_xx, sum_xy = (
        term.sum() - term.sum(axis=0) for term in (known, x, y, x * x, x * y)
    )
    slope = divide(count * sum_xy - sum_x * sum_y, count * sum_xx - sum_x**2)
    return np.asarray(sum_y / count + slope * (moduli - sum_x / count))
