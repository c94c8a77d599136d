"""Fitting a named form or a typed formula to the columns of a table."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any

import numpy as np
import pandas as pd

from situcrete.core.formula import Formula
from situcrete.core.notices import Notice
from situcrete.core.wording import listed
from situcrete.equations.read.specimens import read_specimens
from situcrete.equations.settings import EquationFitSettings
from situcrete.estimators.equation.fitted import FittedEquation
from situcrete.estimators.equation.problem import Problem
from situcrete.estimators.equation.training import train
from situcrete.estimators.scores import score
from situcrete.models.predictor import NO_INTERVAL, Fitted
from situcrete.models.saved_equation import EquationModel
from situcrete.tables.table import TableInput


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class EquationFit(Fitted):
    """A fitted equation. It is in the units of the table's own columns, so that it can be pasted beside them.

    Attributes
    ----------
    coefficients
        Each one's `value`, `standard_error` and `grouped_standard_error`.
    scores
        RMSE, MAE, MAPE, R², MSE and R, on the "fitted" rows and "held out".
    groups
        Each group's bias, RMSE and MAPE when it is held out, worst first.
    predictions
        Each row's `measured`, `fitted` and `held_out` value.
    equation
        It has `text()`, and `predict(values)` in its own units.
    """

    settings: EquationFitSettings
    coefficients: pd.DataFrame
    scores: pd.DataFrame
    groups: pd.DataFrame
    predictions: pd.DataFrame
    equation: FittedEquation
    problem: Problem
    grouping: str
    same_mixes: bool
    left_side: Formula | None
    """What was typed on the left, where that is more than the target."""

    def predictor(self) -> EquationModel:
        return EquationModel.of(self.equation, same_mixes=self.same_mixes)

    @property
    def spreadsheet_formula(self) -> str:
        """With the inputs in A2, B2 and so on."""
        return self.equation.spreadsheet(self.cells(2))

    def cells(self, row: int) -> dict[str, str]:
        """The spreadsheet's cell for each input in this row."""
        lettered = zip(self.equation.variables, ascii_uppercase, strict=False)
        return {variable.name: f"{letter}{row}" for variable, letter in lettered}

    def facts(self) -> Mapping[str, Any]:
        return {
            "equation": self.equation.text(),
            "spreadsheet_formula": self.spreadsheet_formula,
            "cells": self.cells(2),
            "equation_units": {
                variable.symbol: variable.unit
                for variable in (self.equation.target, *self.equation.variables)
            },
            "grouping": self.grouping,
        }


def run_fit_equation(table: TableInput, settings: EquationFitSettings) -> EquationFit:
    """Fit the equation, and hold out each group for its error."""
    read = read_specimens(table, settings)
    problem, labels = read.problem, read.grouping.labels.to_numpy()
    fit = train(
        problem,
        read.target,
        read.variables,
        labels,
        start=settings.starting_values,
        as_written=read.as_written,
    )
    if (undefined := ~np.isfinite(fit.fitted)).any():
        cause = f"The best fit, {fit.equation.text()}, has no value here"
        raise read.sheet.error(cause, "Choose another formula", at=read.positions[undefined][0])
    predictions = pd.DataFrame({"row": read.sheet.table.rows[read.positions], "group": labels}).assign(
        measured=problem.measured, fitted=fit.fitted, held_out=fit.held_out
    )
    scores = {"fitted": score(problem.measured, fit.fitted), "held out": fit.scores}
    return EquationFit(
        settings=settings,
        sources=(read.sheet.table,),
        notices=(*read.notices, *_notices(predictions, fit.equation, settings)),
        coefficients=fit.coefficients,
        scores=pd.DataFrame([{"rows": name, **found} for name, found in scores.items()]),
        groups=_by_group(predictions),
        predictions=predictions,
        equation=fit.equation,
        problem=problem,
        grouping=read.grouping.sentence,
        same_mixes=read.grouping.same_mixes,
        left_side=read.left_side,
    )


def _by_group(predictions: pd.DataFrame) -> pd.DataFrame:
    error = predictions.held_out - predictions.measured
    share = 100 * (error / predictions.measured.replace(0, np.nan)).abs()
    groups = pd.DataFrame({"bias": error, "rmse": error**2, "mape": share}).groupby(predictions.group)
    table = groups.mean().assign(rmse=lambda means: np.sqrt(means.rmse))
    table.insert(0, "rows", groups.size())
    return table.sort_values("rmse", ascending=False, kind="stable").reset_index()


def _notices(
    predictions: pd.DataFrame, equation: FittedEquation, settings: EquationFitSettings
) -> Iterator[Notice]:
    if predictions.held_out.isna().any():
        groups = listed(predictions.group[predictions.held_out.isna()].unique())
        text = (
            f"There is no held-out error and no interval, because the other rows cannot estimate {groups}. "
            "Add more mixes, or simplify the formula."
        )
        yield Notice("no-interval", "warning", text)
    elif equation.margins is None:
        yield NO_INTERVAL
    if settings.units != "si":
        text = "The equation stays in the units of the table's columns, so that it can be pasted beside them."
        yield Notice("own-units", "warning", text)
