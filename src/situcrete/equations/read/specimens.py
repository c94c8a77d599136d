"""A table's rows and the equation asked for become a problem of least squares."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from situcrete.core.arrays import Ints
from situcrete.core.errors import InputError
from situcrete.core.formula import Formula
from situcrete.core.glossary import split_header
from situcrete.core.notices import Notice
from situcrete.core.wording import rows_named
from situcrete.equations.read.binding import bind_formula, named_inputs, symbol_for
from situcrete.equations.read.left_side import LeftSide, read_left_side
from situcrete.equations.settings import EquationFitSettings
from situcrete.estimators.equation.fitted import FittedVariable
from situcrete.estimators.equation.problem import Problem
from situcrete.files.questions import settled
from situcrete.files.sheet import TableInput, open_table
from situcrete.files.source import ColumnReading, Source
from situcrete.models.read.grouping import Grouping, column_groupings, unlabelled_grouping
from situcrete.models.read.leakage import derived_headers
from situcrete.standards.published.forms import FORMS


@dataclass(frozen=True, eq=False)
class EquationSpecimens:
    """The rows that have the target and every input, in the units of the table's own columns.

    as_written: the problem before it was solved for its target, where `left_side` is more than the target.
    """

    source: Source
    rows: Ints
    problem: Problem
    as_written: Problem | None
    left_side: Formula | None
    target: FittedVariable
    variables: Sequence[FittedVariable]
    grouping: Grouping
    notices: Sequence[Notice]


def read_specimens(table: TableInput, settings: EquationFitSettings) -> EquationSpecimens:
    source = settled(open_table(table, settings), settings)
    left, right, formula, named = _bind(source, settings)
    headers = {symbol_for(left.target, formula.names): left.target, **named}
    columns = {symbol: source.numbers(header) for symbol, header in headers.items()}
    numbers = pd.DataFrame(columns).dropna()
    if numbers.empty:
        raise source.error("No row has the target and every input", "Fill them in, or use fewer inputs")
    rows = source.rows[numbers.index]
    target, *inputs = (_variable(source, symbol, header, numbers) for symbol, header in headers.items())
    used = pd.DataFrame({each.name: numbers[each.symbol] for each in inputs})
    grouping = _grouping(source, settings.group, used, numbers[target.symbol], headers.values())
    values = {symbol: numbers[symbol].to_numpy() for symbol in named}
    relative = (settings.errors == "relative" or left.is_logarithm) and target.low > 0
    problem = Problem(formula, values, numbers[target.symbol].to_numpy(), relative)
    as_written = _as_written(problem, left, right, source, rows)
    if settings.errors == "relative":
        _check_positive(source, left.target, "Relative errors need", "Set `errors` to absolute")
    readings = [ColumnReading(header, symbol, values=columns[symbol]) for symbol, header in headers.items()]
    readings += [
        ColumnReading(header, "group") for header in grouping.headers if header not in named.values()
    ]
    left_out = np.delete(source.rows, numbers.index)
    text = f"Left out for an empty target or input: {rows_named(left_out)}."
    notices = [Notice("rows-left-out", "warning", text)] if len(left_out) else []
    source = replace(source, readings=tuple(readings))
    return EquationSpecimens(
        source, rows, problem, as_written, left.formula, target, inputs, grouping, notices
    )


def _grouping(
    source: Source, group: Sequence[str], inputs: pd.DataFrame, target: pd.Series, in_use: Collection[str]
) -> Grouping:
    if labelled := column_groupings(source, group, target, in_use):
        return labelled[0]
    others = (each for each in source.headers if each not in in_use)
    return unlabelled_grouping(source, inputs, others, target)


def _bind(source: Source, settings: EquationFitSettings) -> tuple[LeftSide, Formula, Formula, dict[str, str]]:
    """The two sides, the formula for the target itself, and the header for each of its inputs."""
    left_text, _, right_text = (settings.formula or "").rpartition("=")
    named = named_inputs(source, settings.inputs)
    left = read_left_side(left_text.strip(), source, settings.target, named)
    target = left.target
    if settings.formula:
        right = Formula(right_text)
        formula = _solved(left, right, settings)
        named = bind_formula(formula, source, named, settings.starting_values)
    elif named:
        positive = not any((source.numbers(header) <= 0).any() for header in named.values())
        form = settings.form or ("power" if positive else "linear")
        for header in named.values() if FORMS[form].positive_inputs else ():
            _check_positive(source, header, f"The {form} form needs", "Choose another `form`")
        formula = right = Formula(FORMS[form].write(list(named)))
    else:
        others = ", ".join(header for header in source.headers if header != target)
        raise source.error("The inputs are not named", f"Give `formula`, or `inputs` from: {others}")
    if target in named.values():
        raise source.error("The target is also an input", "Leave it out of the inputs", column=target)
    if estimates := sorted(derived_headers(source) & {target, *named.values()}):
        cause = "This column is one of situcrete's estimates, not a measurement"
        raise source.error(cause, "Choose a measured column", column=estimates[0])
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
    problem: Problem, left: LeftSide, right: Formula, source: Source, rows: Ints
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
        raise source.error(f"{left.formula.text()} has no value", mend, row=rows[bad][0], column=left.target)
    return replace(problem, formula=right, measured=values, relative=False)


def _check_positive(source: Source, header: str, who: str, mend: str) -> None:
    if (bad := source.numbers(header) <= 0).any():
        mend += ", or empty the cell if it was not measured"
        raise source.error(f"{who} values above 0", mend, row=source.rows[bad][0], column=header)


def _variable(source: Source, symbol: str, header: str, numbers: pd.DataFrame) -> FittedVariable:
    name, unit = split_header(header)[0].strip(), source.stated_unit(header)
    if sum(split_header(other)[0].strip() == name for other in source.headers) > 1:
        name = header  # only the unit tells it from another column
    variable = FittedVariable.of(symbol, name, unit, numbers[symbol])
    if symbol == numbers.columns[0] and variable.low == variable.high and len(numbers) > 1:
        raise source.error(
            "The target is the same on every row", "Choose a column that varies", column=header
        )
    return variable
