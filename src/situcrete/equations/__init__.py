"""Published equations put to use, and equations fitted to a table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from situcrete.equations.job import EQUATIONS, FIT_EQUATION
from situcrete.jobs.api import with_options

if TYPE_CHECKING:
    from situcrete.equations.fitting import EquationFit
    from situcrete.equations.use import EquationUse
    from situcrete.files.sheet import TableInput

__all__ = ["fit_equation", "use_equations"]


@with_options(EQUATIONS)
def use_equations(
    table: TableInput | None = None, *, core_results: TableInput | None = None, **options: object
) -> EquationUse:
    """List the published equations, evaluate them on `table` or on `value`, and rank them against cores.

    `catalogue` describes each equation, `values` holds its results, and `ranking` its errors on the cores.
    For example, `use_equations(name="aci318", value={"fc": 30})`.
    """
    return EQUATIONS.call(table, core_results, **options)


@with_options(FIT_EQUATION)
def fit_equation(table: TableInput, **options: object) -> EquationFit:
    """Fit a named form or a formula, such as "strength = a * exp(b * velocity)", by least squares.

    `coefficients` holds values and standard errors; `scores`, `groups` and `predictions` hold the errors,
    fitted and held out. The result's `predict(table)` applies the equation to new rows.
    """
    return FIT_EQUATION.call(table, **options)
