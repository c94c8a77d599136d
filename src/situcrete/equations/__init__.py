"""Published equations put to use, and equations fitted to a table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from situcrete.equations.job import EQUATIONS, FIT_EQUATION
from situcrete.jobs.api import with_options

if TYPE_CHECKING:
    from situcrete.equations.fitting import EquationFit
    from situcrete.equations.use import EquationUse
    from situcrete.tables.table import TableInput

__all__ = ["fit_equation", "use_equations"]


@with_options(EQUATIONS)
def use_equations(
    table: TableInput | None = None, *, core_results: TableInput | None = None, **options: object
) -> EquationUse:
    """List the published equations, evaluate them, and rank them against cores or measured moduli.

    Parameters
    ----------
    table
        A survey, or specimens with strengths, moduli and densities. Without it, the option `value` is used.
    core_results
        The laboratory's sheet, where a survey's cores are in a file of their own.

    Returns
    -------
    EquationUse
        `catalogue` describes each equation and `values` holds its results, in MPa or GPa. `ranking` holds
        its errors on the cores, and `modulus_ranking` those on the measured static moduli.

    Examples
    --------
    >>> use_equations(name="aci318", value={"fc": 25}).values["aci318"].tolist()
    [23.5]
    """
    return EQUATIONS.call(table, core_results, **options)


@with_options(FIT_EQUATION)
def fit_equation(table: TableInput, **options: object) -> EquationFit:
    """Fit a named form or a formula, such as "strength = a * exp(b * velocity)", by least squares.

    Parameters
    ----------
    table
        A file or a DataFrame, with a row for each specimen. The equation is in the units of its columns.

    Returns
    -------
    EquationFit
        `coefficients` holds values and standard errors; `scores`, `groups` and `predictions` hold the
        errors, fitted and held out. Its `predict(table)` applies the equation to new rows.

    Examples
    --------
    >>> import pandas as pd
    >>> table = pd.DataFrame({"fc": [16, 25, 36, 49], "Ec": [18.8, 23.5, 28.2, 32.9]})
    >>> fit_equation(table, formula="Ec = a * sqrt(fc)").equation.text()
    'Ec = 4.7 × sqrt(fc)'
    """
    return FIT_EQUATION.call(table, **options)
