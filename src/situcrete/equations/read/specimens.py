"""A table's rows and the equation asked for become a problem of least squares."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from situcrete.core.arrays import Ints
from situcrete.core.errors import InputError
from situcrete.core.formula import Formula
from situcrete.core.notices import Notice
from situcrete.equations.read.binding import bind, refuse_zero_or_less, symbol_for
from situcrete.equations.settings import EquationFitSettings
from situcrete.estimators.equation.fitted import FittedVariable
from situcrete.estimators.equation.problem import Problem
from situcrete.models.read.columns import Sheet, unused_columns
from situcrete.models.read.grouping import Grouping, column_groupings, unlabelled_grouping
from situcrete.tables.table import TableInput


@dataclass(frozen=True, eq=False)
class EquationSpecimens:
    """The rows that have the target and every input, in the units of the table's own columns.

    Attributes
    ----------
    positions
        Where each of those rows is in `sheet`.
    as_written
        The problem before it was solved for its target, where `left_side` is more than the target.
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
    binding = bind(sheet, settings)
    formula, left = binding.solved, binding.left
    headers = {symbol_for(binding.target, formula.names): binding.target, **binding.inputs}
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
        cause = "The target is the same on every row"
        raise sheet.error(cause, "Choose a column that varies", column=binding.target)
    # Differences of logarithms are ratios too.
    relative = left.text().startswith(("ln(", "log10(")) if left else settings.errors == "relative"
    if settings.errors == "relative":
        refuse_zero_or_less(sheet, binding.target, "Relative errors need", "Set `errors` to absolute")
        if not relative:
            cause = "The errors are those of the left side as written, so `errors` cannot be relative"
            raise InputError(cause, "Leave it out, or write the target alone on the left")
    measured, in_use = numbers[target.symbol], list(headers.values())
    values = {symbol: numbers[symbol].to_numpy() for symbol in binding.inputs}
    problem, as_written = Problem(formula, values, measured.to_numpy(), relative and target.low > 0), None
    if left:
        as_written = Problem(binding.right, values, left(**values, **{binding.symbol: measured}))
        if len(undefined := numbers.index[~np.isfinite(as_written.measured)]):
            mend = "Correct the cell, or empty it if it was not measured"
            raise sheet.error(f"{left.text()} has no value", mend, at=undefined[0], column=binding.target)
    used = pd.DataFrame({variable.name: numbers[variable.symbol] for variable in inputs})
    labelled = column_groupings(sheet, settings.group, measured, in_use)
    grouping = labelled[0] if labelled else unlabelled_grouping(sheet, used, in_use, measured)
    notices = sheet.rows_left_out(numbers, "an empty target or input", "warning")
    notices += unused_columns(header for header in sheet.cells if header not in (*in_use, *grouping.headers))
    return EquationSpecimens(
        sheet, numbers.index.to_numpy(), problem, as_written, left, target, inputs, grouping, notices
    )
