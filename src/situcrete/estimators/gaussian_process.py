"""A Gaussian process that knows which rows share a study or mix."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.linalg import cho_factor, cho_solve, lapack, solve_triangular
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.spatial.distance import cdist
from sklearn.utils import gen_batches

from situcrete.core.arrays import Floats, Ints

# Logarithms of the variances of the smooth part, the trend, a group's offset and the noise,
# for a standardised target. They are both the start of the search and the centre of a weak prior.
_LOG_VARIANCES = np.log([0.5, 0.3, 0.05, 0.05])
_PRIOR_SPREAD = 1.5
_SEARCH_STEPS = 25
_JITTER = 1e-6
_BATCH = 64  # rows whose covariances fit in the processor's cache
_SOLVED_ROWS = 1000
_BLOCK_ROWS = 300


@dataclass
class GaussianProcess:
    """Matérn 5/2 with a length per input, plus a linear trend, an offset per group, and noise.

    The offset takes up what one study or mix has in common, so the smooth part learns only what
    carries over to a new one. Inputs and target should be standardised.

    Parameters
    ----------
    lengths
        A length for each column. `most_likely` finds these and the variances.
    variances
        Of the smooth part, the trend, a group's offset and the noise.
    exact_rows
        With more rows than this, the process is approximated on `inducing_rows` of them
        (subset of regressors), and time grows in proportion to the rows.

    References
    ----------
    Rasmussen and Williams (2006), Gaussian Processes for Machine Learning, chapters 4, 5 and 8.
    """

    lengths: list[float]
    variances: list[float]
    exact_rows: int = 1500
    inducing_rows: int = 800
    random_state: int | None = 0

    def fit(self, x: Floats, target: Floats, groups: Ints | None = None) -> Self:
        """Condition on the rows. Without `groups`, each row is its own group."""
        codes = np.arange(len(x)) if groups is None else np.unique(groups, return_inverse=True)[1]
        if len(x) <= self.exact_rows:
            self._solve_exactly(x, target, codes)
        else:
            order = np.random.RandomState(self.random_state).permutation(len(x))
            self.basis_ = np.unique(x[order[: self.inducing_rows]], axis=0)
            self._solve_on_basis(x, target, codes)
        return self

    def predict(self, x: Floats) -> Floats:
        """The mean for rows of a group that training did not see."""
        return np.concatenate([covariance @ self.weights_ for covariance in self._covariances(x)])

    def _covariance(self, x: Floats) -> Floats:
        return np.vstack(list(self._covariances(x)))

    def _covariances(self, x: Floats) -> Iterator[Floats]:
        """With the basis, a few rows at a time."""
        smooth, trend = self.variances[:2]
        ours, theirs = x / self.lengths, self.basis_ / self.lengths
        for start in range(0, len(x), _BATCH):
            rows = ours[start : start + _BATCH]
            covariance = _matern(rows, theirs)[0]
            covariance *= smooth
            covariance += (trend * rows) @ theirs.T
            yield covariance

    def _solve_exactly(self, x: Floats, target: Floats, codes: Ints) -> None:
        offset, noise = self.variances[2:]
        self.basis_ = x
        covariance = self._covariance(x) + offset * (codes[:, None] == codes)
        covariance.flat[:: len(x) + 1] += noise + _JITTER
        self.weights_ = cho_solve(cho_factor(covariance.T, overwrite_a=True, check_finite=False), target)

    def _solve_on_basis(self, x: Floats, target: Floats, codes: Ints) -> None:
        offset, noise = self.variances[2:]
        # Taking this share of its group's mean from each row makes the errors independent.
        sizes = np.bincount(codes)
        share = (1 - np.sqrt(noise / (noise + sizes * offset))) / sizes
        summing = csr_array((share[codes], (codes, np.arange(len(x)))))
        identity = np.eye(len(self.basis_))
        root = np.linalg.cholesky(self._covariance(self.basis_) + _JITTER * identity)
        features = np.empty((len(x), len(root)))
        for batch in gen_batches(len(x), _SOLVED_ROWS):
            features[batch] = solve_triangular(root, self._covariance(x[batch]).T, lower=True).T
        common = summing @ features
        for batch in gen_batches(len(x), _SOLVED_ROWS):
            features[batch] -= common[codes[batch]]
        whitened = target - (summing @ target)[codes]
        ridge = cho_factor(features.T @ features + noise * identity)
        self.weights_ = solve_triangular(root.T, cho_solve(ridge, features.T @ whitened))


def _matern(ours: Floats, theirs: Floats) -> tuple[Floats, Floats]:
    """The correlation, and -6/5 times its derivative by the squared distance. In place, for speed."""
    distance = cdist(np.sqrt(5) * ours, np.sqrt(5) * theirs)
    decay = np.exp(-distance)
    slope = distance * decay
    distance *= slope
    distance /= 3
    slope += decay
    distance += slope
    return distance, slope


def _blocks(x: Floats, groups: Ints) -> list[Ints]:
    """Sets of neighbouring rows, by halving along the first principal axis of the groups' means."""
    codes = np.unique(groups, return_inverse=True)[1]
    means = np.column_stack([np.bincount(codes, column) / np.bincount(codes) for column in x.T])[codes]

    def halved(rows: Ints) -> list[Ints]:
        if len(rows) <= _BLOCK_ROWS:
            return [rows]
        centred = means[rows] - means[rows].mean(axis=0)
        along = centred @ np.linalg.eigh(centred.T @ centred)[1][:, -1]
        first, second = np.array_split(rows[np.argsort(along.round(6), kind="stable")], 2)
        return halved(first) + halved(second)

    return halved(np.arange(len(x)))


def most_likely(x: Floats, target: Floats, groups: Ints, sources: Ints) -> tuple[list[float], list[float]]:
    """The lengths and variances of greatest posterior density.

    Columns with the same number in `sources`, such as the indicators of one text column,
    share a length. Blocks of neighbouring rows are taken as independent (a composite likelihood),
    so time grows in proportion to the rows.
    """
    inputs = int(sources.max()) + 1
    prior = np.concatenate([_LOG_VARIANCES, np.full(inputs, np.log(2 * np.sqrt(inputs)))])
    blocks = [
        (x[rows], target[rows], np.equal.outer(groups[rows], groups[rows]) * 1.0)
        for rows in _blocks(x, groups)
    ]

    def cost(logs: Floats) -> tuple[float, Floats]:
        lengths, variances = np.exp(logs[4:][sources]), np.exp(logs[:4])
        found = [negative_log_likelihood(rows / lengths, y, same, variances) for rows, y, same in blocks]
        value, by_variance, by_column = (np.sum(by_block, axis=0) for by_block in zip(*found, strict=True))
        gradient = np.concatenate([by_variance, np.bincount(sources, by_column, inputs)])
        standardised = (logs - prior) / _PRIOR_SPREAD
        return value + standardised @ standardised / 2, gradient + standardised / _PRIOR_SPREAD

    found = minimize(
        cost,
        prior,
        jac=True,
        method="L-BFGS-B",
        bounds=[(centre - 7, centre + 5) for centre in prior],
        options={"maxiter": _SEARCH_STEPS, "ftol": 1e-4},
    )
    values = np.exp(found.x)
    return values[4:][sources].tolist(), values[:4].tolist()


def negative_log_likelihood(
    scaled: Floats, target: Floats, same_group: Floats, variances: Floats
) -> tuple[float, Floats, Floats]:
    """Up to a constant, with its gradients by the log variances and by each column's log length."""
    smooth, trend, offset, noise = variances
    correlation, slope = _matern(scaled, scaled)
    products = scaled @ scaled.T
    covariance = smooth * correlation + trend * products + offset * same_group
    covariance.flat[:: len(target) + 1] += noise + _JITTER
    root, _ = cho_factor(covariance, lower=True, check_finite=False)
    weights = cho_solve((root, True), target, check_finite=False)
    value = target @ weights / 2 + np.log(root.diagonal()).sum()
    inverse = np.tril(lapack.dpotri(root, lower=True)[0])
    # Twice the derivative of the value by the covariance matrix.
    by_covariance = inverse + np.tril(inverse, -1).T - np.outer(weights, weights)
    traces = [np.vdot(by_covariance, part) for part in (correlation, products, same_group)]
    by_variance = variances * np.array([*traces, np.trace(by_covariance)]) / 2
    weighted = 5 / 3 * smooth * by_covariance * slope
    by_column = weighted.sum(axis=1) @ scaled**2
    by_column -= np.sum(scaled * ((weighted + trend * by_covariance) @ scaled), axis=0)
    return float(value), by_variance, by_column
