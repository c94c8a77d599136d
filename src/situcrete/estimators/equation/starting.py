"""Finding starting values, so that a typed formula needs none from the user.

Coefficients that enter linearly are solved for exactly (Golub and Pereyra's variable projection). The search
then covers only exponents, rates and offsets, whose likely sizes follow from the inputs' own.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from scipy.optimize import least_squares

from situcrete.core.arrays import Floats
from situcrete.estimators.equation.problem import Problem

_ROWS_SEARCHED = 400
_TRIALS = 300
_REFINED = 5


@dataclass(frozen=True, eq=False)
class Projection:
    """A problem seen as a function of its nonlinear coefficients alone."""

    problem: Problem
    linear: list[int]

    @property
    def nonlinear(self) -> list[int]:
        """The places of the other coefficients."""
        return [index for index in range(len(self.problem.coefficients)) if index not in self.linear]

    def basis(self, point: Floats) -> tuple[Floats, Floats]:
        """The formula with its linear coefficients at zero, and what one unit of each adds."""
        zeroed = point.copy()
        zeroed[self.linear] = 0
        offset = self.problem.fitted(zeroed)
        units = np.eye(len(point))[self.linear]
        terms = [self.problem.fitted(zeroed + unit) - offset for unit in units]
        return offset, np.reshape(terms, (len(terms), len(offset))).T

    def complete(self, nonlinear: Floats) -> Floats:
        """Every coefficient, with the best linear ones for these."""
        point = np.zeros(len(self.problem.coefficients))
        point[self.nonlinear] = nonlinear
        offset, terms = self.basis(point)
        weights = 1 / self.problem.measured if self.problem.relative else np.ones(len(offset))
        terms, wanted = terms * weights[:, None], (self.problem.measured - offset) * weights
        if self.linear and np.isfinite(terms).all() and np.isfinite(wanted).all():
            sizes = np.abs(terms).max(axis=0).clip(min=1e-300)
            point[self.linear] = np.linalg.lstsq(terms / sizes, wanted)[0] / sizes
        return point

    def refine(self, nonlinear: Floats) -> Floats:
        """Every coefficient, at the minimum downhill of these."""
        if not len(nonlinear):
            return self.complete(nonlinear)
        scale = np.where(nonlinear == 0, 1.0, np.abs(nonlinear))

        def residuals(scaled: Floats) -> Floats:
            return self.problem.bounded_residuals(self.complete(scaled * scale))

        found = least_squares(residuals, nonlinear / scale, x_scale="jac", max_nfev=60)
        return self.complete(found.x * scale)


def search(problem: Problem, given: Mapping[str, float]) -> Floats:
    """The best point found from many seeded trials, each of which starts from any `given` values."""
    rng = np.random.default_rng(0)
    sample = problem.take(np.unique(np.linspace(0, len(problem) - 1, _ROWS_SEARCHED).astype(int)))
    with np.errstate(all="ignore"):
        projection = Projection(sample, _linear_coefficients(sample, rng))
        names = [problem.coefficients[index] for index in projection.nonlinear]
        choices = [[given[name]] if name in given else _likely_values(sample) for name in names]
        trials = _trials(choices, rng)
        costs = np.array([sample.cost(projection.complete(trial)) for trial in trials])
        points = [projection.refine(trials[index]) for index in costs.argsort(kind="stable")[:_REFINED]]
        best = _first_best(points, problem)
        return replace(projection, problem=problem).refine(best[projection.nonlinear])


def _first_best(points: list[Floats], problem: Problem) -> Floats:
    """Minima can tie, as when two terms swap places. Rounding must not choose between them."""
    costs = np.array([problem.cost(point) for point in points])
    return points[int(np.argmax(costs <= costs.min() * (1 + 1e-6)))]


def _likely_values(problem: Problem) -> list[float]:
    """As an exponent, and as a rate or an offset for each input."""
    sizes = [float(np.abs(values).mean()) or 1.0 for values in problem.inputs.values()]
    by_input = [value for size in sizes for value in (1 / size, size, size / 4)]
    magnitudes = [1.0, 0.5, 3.0, 0.1, float(np.abs(problem.measured).mean()), *by_input]
    return [sign * magnitude for magnitude in magnitudes for sign in (1, -1)]


def _trials(choices: list[list[float]], rng: np.random.Generator) -> Floats:
    """Every combination of the choices, or a seeded sample of them."""
    if np.prod([float(len(values)) for values in choices]) <= _TRIALS:
        return np.array(list(product(*choices)), dtype=float)
    drawn = np.column_stack([rng.choice(values, _TRIALS) for values in choices])
    # With many coefficients few random draws are sane, but small values all round always are.
    smallest = [min(values, key=abs) for values in choices]
    return np.vstack([[values[0] for values in choices], smallest, drawn])


def _linear_coefficients(problem: Problem, rng: np.random.Generator) -> list[int]:
    """A set of coefficients in which the formula is linear, found by trying it."""
    count = len(problem.coefficients)
    smallest = min(map(abs, _likely_values(problem)))
    probes = [size * rng.uniform(0.5, 1.5, count) for size in (1.0, smallest)]
    probes = [probe for probe in probes if np.isfinite(problem.fitted(probe)).all()]
    linear: list[int] = []
    for index in range(count):
        if probes and all(_is_linear(Projection(problem, [*linear, index]), probe) for probe in probes):
            linear.append(index)
    return linear


def _is_linear(projection: Projection, probe: Floats) -> bool:
    """Whether the terms add up to the formula's value, at two multiples of the probe."""
    offset, terms = projection.basis(probe)
    for factor in (1.0, -2.5):
        point = probe.copy()
        point[projection.linear] *= factor
        parts = terms * point[projection.linear]
        gap = np.abs(projection.problem.fitted(point) - offset - parts.sum(axis=1))
        if not (np.isfinite(gap) & (gap <= 1e-11 * (np.abs(offset) + np.abs(parts).sum(axis=1)))).all():
            return False
    return True
