"""A table's rows and the equation asked for become a problem of least squares."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from situcrete.core.arrays import Ints
from situcrete.core.errors import InputError
from situcrete.core.formula import Formula
from situcrete.core.notices import Notice
from situcrete.equations.read.binding import bind_formula, named_inputs, symbol_for
from situcrete.equations.read.left_side import LeftSide, read_left_side
from situcrete.equations.settings import EquationFitSettings
from situcrete.estimators.equation.fitted import FittedVariable
from situcrete.estimators.equation.problem import Problem
from situcrete.models.read.columns import Sheet, unused_columns
from situcrete.models.read.grouping import Grouping, column_groupings, unlabelled_grouping
from situcrete.standards.published.forms import FORMS
from situcrete.tables.table import TableInput


@dataclass(frozen=True, eq=False)
class EquationSpecimens:
    """The rows that have the target and every input, in the units of the table's own columns.

    as_written: the problem before it was solved for its target, where `left_side` is more than the target.
    """

    sheet: Sheet
    positions: Ints
    problem: Problem
    as_written: Problem | None
    left_side: Formula | None
    target: FittedVariable
    variables: Sequence[FittedVariable]
    grouping: Grouping
    notices: Sequence[Notice]


def read_specimens(table: TableInput, settings: EquationFitSettings) -> EquationSpecimens:
    """The problem that the table and the settings describe."""
    sheet = Sheet(table, settings)
    left, right, formula, named = _bind(sheet, settings)
    headers = {symbol_for(left.target, formula.names): left.target, **named}
    numbers = pd.DataFrame(
        {
            symbol: sheet.table.unread_numbers(sheet.find_measured(header))
            for symbol, header in headers.items()
        }
    ).dropna()
    if numbers.empty:
        raise sheet.error("No row has the target and every input", "Fill them in, or use fewer inputs")
    target, *inputs = (
        FittedVariable.of(symbol, sheet.describe(header).name, sheet.unit(header), numbers[symbol])
        for symbol, header in headers.items()
    )
    if target.low == target.high and len(numbers) > 1:
        raise sheet.error(
            "The target is the same on every row", "Choose a column that varies", column=left.target
        )
    measured, in_use = numbers[target.symbol], list(headers.values())
    used = pd.DataFrame({variable.name: numbers[variable.symbol] for variable in inputs})
    labelled = column_groupings(sheet, settings.group, measured, in_use)
    grouping = labelled[0] if labelled else unlabelled_grouping(sheet, used, in_use, measured)
    relative = (settings.errors == "relative" or left.is_logarithm) and target.low > 0
    problem = Problem(
        formula, {symbol: numbers[symbol].to_numpy() for symbol in named}, measured.to_numpy(), relative
    )
    positions = numbers.index.to_numpy()
    as_written = _as_written(problem, left, right, sheet, positions)
    if settings.errors == "relative":
        _check_positive(sheet, left.target, "Relative errors need", "Set `errors` to absolute")
    notices = sheet.rows_left_out(numbers, "an empty target or input", "warning")
    notices += unused_columns(header for header in sheet.cells if header not in (*in_use, *grouping.headers))
    return EquationSpecimens(
        sheet, positions, problem, as_written, left.formula, target, inputs, grouping, notices
    )


def _bind(sheet: Sheet, settings: EquationFitSettings) -> tuple[LeftSide, Formula, Formula, dict[str, str]]:
    """The two sides, the formula for the target itself, and the header for each of its inputs."""
    left_text, _, right_text = (settings.formula or "").rpartition("=")
    named = named_inputs(sheet, settings.inputs)
    left = read_left_side(left_text.strip(), sheet, settings.target, named)
    target = left.target
    if settings.formula:
        right = Formula(right_text)
        formula = _solved(left, right, settings)
        named = bind_formula(formula, sheet, named, settings.starting_values)
    elif named:
        positive = not any((sheet.table.unread_numbers(header) <= 0).any() for header in named.values())
        form = settings.form or ("power" if positive else "linear")
        for header in named.values() if FORMS[form].positive_inputs else ():
            _check_positive(sheet, header, f"The {form} form needs", "Choose another `form`")
        formula = right = Formula(FORMS[form].write(list(named)))
    else:
        others = ", ".join(header for header in sheet.cells if header != target)
        raise sheet.error("The inputs are not named", f"Give `formula`, or `inputs` from: {others}")
    if target in named.values():
        raise sheet.error("The target is also an input", "Leave it out of the inputs", column=target)
    coefficients = [name for name in formula.names if name not in named]
    if strays := sorted(set(settings.starting_values) - set(coefficients)):
        mend = f"Choose from: {', '.join(coefficients)}"
        raise InputError(f'`start` names "{strays[0]}", which is not a coefficient', mend)
    return left, right, formula, named


def _solved(left: LeftSide, right: Formula, settings: EquationFitSettings) -> Formula:
    """The formula that gives the target itself."""
    if left.symbol in right.names:
        raise InputError(f"{left.symbol} stands on both sides of the formula", "Solve the formula for it")
    if left.formula is None:
        return right
    if settings.errors == "relative" and not left.is_logarithm:
        cause = f"Errors are those of {left.formula.text()}, as written, so `errors` cannot be relative"
        raise InputError(cause, "Leave it out, or write the target alone on the left")
    return left.formula.solved_for(left.symbol, right)


def _as_written(
    problem: Problem, left: LeftSide, right: Formula, sheet: Sheet, positions: Ints
) -> Problem | None:
    """The right side against the left side's values."""
    if left.formula is None:
        return None
    if strays := [name for name in left.formula.names if name in problem.coefficients]:
        raise InputError(
            f'`start` names "{strays[0]}", which is on the left', "Put coefficients on the right"
        )
    values = left.formula(**problem.inputs, **{left.symbol: problem.measured})
    if (bad := ~np.isfinite(values)).any():
        mend = "Correct the cell, or empty it if it was not measured"
        raise sheet.error(
            f"{left.formula.text()} has no value", mend, at=positions[bad][0], column=left.target
        )
    return replace(problem, formula=right, measured=values, relative=False)


def _check_positive(sheet: Sheet, header: str, who: str, mend: str) -> None:
    mend += ", or empty the cell if it was not measured"
    sheet.table.refuse(sheet.table.unread_numbers(header) <= 0, f"{who} values above 0", mend, header)
