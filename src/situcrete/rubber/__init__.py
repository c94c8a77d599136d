"""Concrete with tyre rubber."""

from __future__ import annotations

from typing import TYPE_CHECKING

from situcrete.jobs.api import with_options
from situcrete.rubber.job import DESIGN, ESTIMATE, FIT

if TYPE_CHECKING:
    from situcrete.rubber.design import RubberDesign
    from situcrete.rubber.estimation import RubberEstimate
    from situcrete.rubber.fitting import RubberFit
    from situcrete.rubber.saved import EquationsInput
    from situcrete.tables.table import TableInput

__all__ = ["design_rubber", "estimate_rubber", "fit_rubber"]


@with_options(ESTIMATE)
def estimate_rubber(
    table: TableInput | None = None, *, equations: EquationsInput = None, **options: object
) -> RubberEstimate:
    """Estimate the strengths and the density of rubberized mixes from their controls.

    Parameters
    ----------
    table
        A row for each mix. Without it, the options describe the mixes.
    equations
        The `relations` of `fit_rubber`'s result, or its saved file. They go before the shipped ones.

    Returns
    -------
    RubberEstimate
        `mixes` holds each property (MPa, GPa, kg/m³), its 90 % interval, and the relation that gave it.

    Examples
    --------
    >>> estimate_rubber(control_strength=40, rubber=[0, 40]).mixes.strength.round().tolist()
    [40.0, 32.0]
    """
    return ESTIMATE.call(table, equations, **options)


@with_options(DESIGN)
def design_rubber(
    table: TableInput | None = None, *, equations: EquationsInput = None, **options: object
) -> RubberDesign:
    """Find the most rubber that keeps a required strength.

    Parameters
    ----------
    table, equations
        As in `estimate_rubber`.

    Returns
    -------
    RubberDesign
        `mixes` holds the most rubber, in kg/m³, at which 95 % of tests should reach the required strength.

    Examples
    --------
    >>> design_rubber(control_strength=45, required_strength=30).mixes.lower.round().tolist()
    [30.0]
    """
    return DESIGN.call(table, equations, **options)


@with_options(FIT)
def fit_rubber(table: TableInput, **options: object) -> RubberFit:
    """Fit the relations of rubberized concrete to your own mixes.

    Parameters
    ----------
    table
        A row for each result, controls included, with its rubber content in kg/m³.

    Returns
    -------
    RubberFit
        `equations` holds each with its held-out error, beside `coefficients`, `predictions` and `not_fitted`.

    Examples
    --------
    >>> import pandas as pd
    >>> mixes = {"rubber (kg/m3)": [0, 20, 40, 60, 80], "density (kg/m3)": [2400, 2370, 2340, 2310, 2280]}
    >>> fit_rubber(pd.DataFrame(mixes)).equations.equation[0]
    'D = D0 - 1.5 × R'
    """
    return FIT.call(table, **options)
