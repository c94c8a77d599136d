"""Fitting an equation, then judging it on groups that the fit has not seen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from situcrete.core.arrays import Floats, Ints
from situcrete.core.errors import InputError
from situcrete.core.formula import Formula
from situcrete.core.progress import track
from situcrete.estimators.conformal import margins
from situcrete.estimators.equation.fitted import EVEN, FittedEquation, FittedVariable
from situcrete.estimators.equation.problem import Problem
from situcrete.estimators.equation.solver import descend, solve, standard_errors, undetermined
from situcrete.estimators.scores import score

_MOST_GROUPS_SINGLY = 50
_FOLDS = 10
_SPARE_ROWS = 2
_FEWEST_CLUSTERS = 5


@dataclass(frozen=True, eq=False)
class ValidatedFit:
    """An equation, and how well it estimates groups that it has not seen.

    Attributes
    ----------
    coefficients
        Each one's `value`, `standard_error` and `grouped_standard_error`.
    held_out
        Each row's estimate from a fit without its group; NaN where the other groups cannot give one.
    scores
        Of those estimates; NaN unless every row has one.
    """

    equation: FittedEquation
    coefficients: pd.DataFrame
    fitted: Floats
    held_out: Floats
    scores: Mapping[str, float]


def train(
    problem: Problem,
    target: FittedVariable,
    variables: Sequence[FittedVariable],
    labels: NDArray[Any],
    *,
    start: Mapping[str, float] | None = None,
    spread: Formula = EVEN,
    as_written: Problem | None = None,
) -> ValidatedFit:
    """Fit by least squares, then hold out each group in turn for the error and a 90 % interval.

    Parameters
    ----------
    target, variables
        The units and ranges of the problem's measured values and inputs.
    labels
        Each row's group.
    spread
        A formula of the inputs to which errors are proportional.
    as_written
        The problem before it was solved for its target. If given, its squares are minimised.
    """
    if len(problem) < (needed := len(problem.coefficients) + _SPARE_ROWS):
        cause = (
            f"{problem.formula.text()} needs at least {needed} complete rows, and there are {len(problem)}"
        )
        raise InputError(cause, "Add rows, or use a formula with fewer coefficients")
    # Sorted, so that the order of the user's rows changes nothing.
    groups = np.unique(labels, return_inverse=True)[1]
    order = np.lexsort([problem.measured, *problem.inputs.values(), groups])
    problem, groups, restore = problem.take(order), groups[order], order.argsort()

    minimised = problem if as_written is None else as_written.take(order)
    point = solve(minimised, start)
    held_out = _held_out(problem, minimised, point, groups)
    errors = problem.errors(held_out) / spread(**problem.inputs)
    judged = bool(np.isfinite(errors).all())
    equation = FittedEquation(
        problem.formula,
        dict(zip(problem.coefficients, point.tolist(), strict=True)),
        target,
        tuple(variables),
        problem.relative,
        margins(errors, groups) if judged else None,
        spread,
    )
    coefficients = _coefficients(minimised, point, groups)
    scores = score(problem.measured, held_out)
    return ValidatedFit(equation, coefficients, problem.fitted(point)[restore], held_out[restore], scores)


def _held_out(problem: Problem, minimised: Problem, point: Floats, groups: Ints) -> Floats:
    fold = groups if groups.max() < _MOST_GROUPS_SINGLY else groups % _FOLDS
    folds = np.unique(fold)
    estimates = np.full(len(problem), np.nan)
    for number in track(folds, "Holding out groups", len(folds)):
        rows, rest = fold == number, minimised.take(fold != number)
        if len(rest) >= len(point) and not undetermined(rest, point):
            estimates[rows] = problem.take(rows).fitted(descend(rest, point))
    return np.where(np.isfinite(estimates), estimates, np.nan)


def _coefficients(problem: Problem, point: Floats, groups: Ints) -> pd.DataFrame:
    clustered = _FEWEST_CLUSTERS <= groups.max() + 1 < len(problem)
    return pd.DataFrame(
        {
            "coefficient": problem.coefficients,
            "value": point,
            "standard_error": standard_errors(problem, point),
            "grouped_standard_error": standard_errors(problem, point, groups) if clustered else np.nan,
        }
    )
