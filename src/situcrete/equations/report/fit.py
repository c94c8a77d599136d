"""The report of `fit-equation`. Everything is in the units of the user's own columns."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from situcrete.core.display import Display, format_number
from situcrete.equations.fitting import EquationFit
from situcrete.estimators.equation.fitted import FIGURES, FittedVariable
from situcrete.models.report.common import MOST_POINTS, agreement_figures
from situcrete.report.blocks import (
    Block,
    Facts,
    Figure,
    Heading,
    Headline,
    LiveCell,
    Note,
    Report,
    Signature,
    Steps,
    Table,
    Typeset,
    Worksheet,
)
from situcrete.report.style import BAND, BLUE, INK

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_GROUPS = 60
_MOST_LIVE_ROWS = 1000
_AS_IS = Display()


def equation_report(result: EquationFit) -> Report:
    """The equation, its coefficients and its errors, with one row worked."""
    equation, target = result.equation, result.equation.target
    cells = ", ".join(f"{name} in {cell}" for name, cell in result.cells(2).items())
    # The unit goes in the label, since a column with a unit would be converted for the reader.
    errors = {"rmse": "RMSE", "mae": "MAE", "bias": "Bias"}
    labels = {name: _AS_IS.label(label, target.unit) for name, label in errors.items()} | {"mape": "MAPE (%)"}
    minimised = "logarithms of ratios" if equation.relative else "differences"
    if result.left_side:
        minimised = f"differences in {result.left_side.text()}, as written"
    first = {variable.name: result.problem.inputs[variable.symbol][0] for variable in equation.variables}
    blocks: list[Block] = [
        Typeset(target.symbol, equation.formula, equation.coefficients, brief=True, figures=FIGURES),
        *_answers(result),
        Facts(
            [(variable.symbol, _meaning(variable)) for variable in (target, *equation.variables)], brief=True
        ),
        Note(f"Spreadsheet formula, with {cells}: {result.spreadsheet_formula}", brief=True),
        coefficient_table(result.coefficients, brief=True),
        Heading("Error"),
        Note(f"Least squares on {minimised}, {len(result.predictions)} rows. {result.grouping}", brief=True),
        Table(
            "Fitted and held-out rows", result.scores[["rows", "r2", "rmse", "mae", "mape"]], labels=labels
        ),
        *_figures(result),
        Signature(),
        Heading("Workings", appendix=True),
    ]
    if len(result.groups) < len(result.predictions):
        caption = "Worst first. Bias is the estimate less the measurement."
        if len(result.groups) > _MOST_GROUPS:
            caption += f" These are {_MOST_GROUPS} of {len(result.groups)} groups."
        groups = result.groups.head(_MOST_GROUPS)
        blocks.append(
            Table("Each group, held out", groups, labels=labels, decimals={"mape": 1}, caption=caption)
        )
    steps = equation.steps(f"Row {result.predictions.row.iloc[0]}", first)
    return Report(
        f"An equation for {target.name}",
        [*blocks, Steps("One row, worked", steps), _live_sheet(result)],
    )


def coefficient_table(coefficients: pd.DataFrame, *, brief: bool) -> Table:
    """With their standard errors."""
    grouped = coefficients.grouped_standard_error.notna().any()
    frame = coefficients if grouped else coefficients.drop(columns="grouped_standard_error")
    caption = "The grouped standard error allows for rows of one group erring together." if grouped else ""
    return Table("Coefficients", frame, caption=caption, brief=brief)


def _meaning(variable: FittedVariable) -> str:
    span = f"{format_number(variable.low)} to {format_number(variable.high)} {variable.unit}"
    return span.strip() if variable.name == variable.symbol else f"{variable.name}, {span.strip()}"


def _answers(result: EquationFit) -> list[Headline]:
    fitted, held_out = (row for _, row in result.scores.iterrows())
    equation = result.equation

    def amount(value: float) -> str:
        return f"{_three_figures(value)} {equation.target.unit}".strip()

    if np.isnan(held_out.rmse):
        return [
            Headline(
                "RMSE on the fitted rows",
                amount(fitted.rmse),
                "the error on new concrete will be larger",
                "bad",
            )
        ]
    answers = [
        Headline("Held-out RMSE", amount(held_out.rmse), f"{amount(fitted.rmse)} on the fitted rows"),
        Headline("Held-out R²", f"{held_out.r2:.2f}", f"{fitted.r2:.2f} on the fitted rows"),
    ]
    if equation.margins:
        ends = 100 * np.expm1(equation.margins) if equation.relative else equation.margins
        span = " to ".join("+" * bool(end > 0) + _three_figures(end) for end in ends)
        unit = "%" if equation.relative else equation.target.unit
        answers.append(Headline("90 % interval", span, f"{unit} about the estimate".strip()))
    return answers


def _three_figures(value: float) -> str:
    return f"{value:.3g}" if abs(value) < 100 else f"{value:.0f}"


def _figures(result: EquationFit) -> Iterator[Figure]:
    rows, equation = result.predictions, result.equation
    if len(equation.variables) == 1:
        yield Figure("The equation", partial(_draw_curve, result), wide=True)
    if rows.held_out.notna().all():
        yield from agreement_figures(rows.measured, rows.held_out, equation.target.unit, _AS_IS)


def _draw_curve(result: EquationFit, axes: "Axes") -> None:
    (variable,), target = result.equation.variables, result.equation.target
    step = len(result.problem) // MOST_POINTS + 1
    along = np.linspace(variable.low, variable.high, 200)
    curve = result.equation.predict({variable.name: along})
    if result.equation.margins:
        axes.fill_between(along, curve.lower, curve.upper, label="90 % interval", **BAND)
    measured = result.problem.inputs[variable.symbol][::step], result.problem.measured[::step]
    axes.plot(*measured, "o", markersize=3, color=INK, alpha=0.6, label="Measured")
    axes.plot(along, curve.value, color=BLUE, label="Equation")
    axes.set(xlabel=_AS_IS.label(variable.name, variable.unit), ylabel=_AS_IS.label(target.name, target.unit))
    axes.legend()


def _live_sheet(result: EquationFit) -> Worksheet:
    equation = result.equation
    *header, target = [
        _AS_IS.label(variable.name, variable.unit) for variable in (*equation.variables, equation.target)
    ]
    inputs = np.column_stack([result.problem.inputs[variable.symbol] for variable in equation.variables])
    rows = [
        [*values, LiveCell(equation.spreadsheet(result.cells(number)), fitted)]
        for number, (values, fitted) in enumerate(
            zip(inputs[:_MOST_LIVE_ROWS].tolist(), result.predictions.fitted, strict=False), start=2
        )
    ]
    return Worksheet("Equation", [[*header, f"Estimated {target}"], *rows])
