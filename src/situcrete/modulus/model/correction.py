"""A published relation, corrected by a laboratory's own tests.

ln(measured / published) = intercept + slope * ln(published / centre) + mix + batch + specimen's error.
Every term is normal about 0, so with no tests the published relation stands. The three random terms'
variances are unknown, and are averaged over a grid.
"""

from dataclasses import dataclass
from itertools import product

import numpy as np
import pandas as pd
from scipy.special import softmax

from situcrete.core.arrays import Floats, Ints

Z_90 = 1.645  # the 5 % and 95 % points of a normal distribution
# The grid: each point moves the three variances by these many of their own standard deviations.
_STEPS = np.array(list(product(np.linspace(-2, 3, 11), *[np.linspace(-2, 2, 5)] * 2))).T
_UNCERTAINTY_OF_SPREADS = 0.6  # the standard deviation of their logarithms
_ROWS_AT_ONCE = 2000
_MOST_FOLDS = 10


@dataclass(frozen=True)
class Spreads:
    """Standard deviations of each term before any test, in logarithms."""

    intercept: float
    slope: float
    mix: float
    batch: float
    specimen: float

    @property
    def total(self) -> float:
        return float(np.linalg.norm([self.intercept, self.mix, self.batch, self.specimen]))


def _integrate(gram: Floats, variance: Floats | float, term: int = 0) -> tuple[Floats, Floats]:
    """Cross products of (1, x, y) with one normal term integrated out, and the log determinant gained."""
    own, column = gram[..., term, term], gram[..., term]
    gain = 1 / (1 / variance + own)
    reduced = gram - gain[..., None, None] * column[..., :, None] * column[..., None, :]
    return reduced, np.log1p(variance * own)


def _summed(grams: Floats, groups: Ints) -> Floats:
    """By group, along the first axis. An empty group comes last, for those that have no test."""
    sums = np.zeros((groups.max(initial=-1) + 2, *grams.shape[1:]))
    np.add.at(sums, groups, grams)
    return sums


def _batches(rows: pd.DataFrame) -> "pd.Index[str]":
    return pd.Index(rows["mix"].astype(str) + "\n" + rows["batch"].astype(str))


class Correction:
    """The model above, fitted as a Bayesian linear mixed model.

    Parameters
    ----------
    tests
        The columns mix, batch, published and measured. The last two are in one unit, GPa or MPa.
    spreads
        The prior standard deviations.
    """

    def __init__(self, tests: pd.DataFrame, spreads: Spreads) -> None:
        self.tests, self.spreads = tests, spreads
        log_published = np.log(tests["published"].to_numpy())
        self.centre = float(log_published.mean()) if len(tests) else 0.0
        log_ratio = np.log(tests["measured"].to_numpy()) - log_published
        terms = np.column_stack([np.ones_like(log_ratio), log_published - self.centre, log_ratio])
        # Each variance has a value for each point of the grid.
        usual = np.array([[spreads.specimen], [spreads.batch], [spreads.mix]])
        self.noise, self.of_batch, self.of_mix = (usual * np.exp(_UNCERTAINTY_OF_SPREADS * _STEPS)) ** 2
        batch, self.batches = pd.factorize(_batches(tests))
        mix, self.mixes = pd.factorize(tests["mix"])
        # The terms are integrated out from the innermost: batch, mix, intercept, slope.
        products = terms[:, :, None] * terms[:, None, :]
        self.by_batch = _summed(products, batch)[:, None] / self.noise[:, None, None]
        reduced, in_batches = _integrate(self.by_batch, self.of_batch)
        self.by_mix = _summed(reduced[:-1], mix[np.unique(batch, return_index=True)[1]])
        reduced, in_mixes = _integrate(self.by_mix, self.of_mix)
        self.whole = reduced.sum(axis=0)
        self.levelled, in_intercept = _integrate(self.whole, spreads.intercept**2)
        rest, in_slope = _integrate(self.levelled, spreads.slope**2, term=1)
        deviance = len(tests) * np.log(self.noise) + in_batches.sum(axis=0) + in_mixes.sum(axis=0)
        deviance += in_intercept + in_slope + rest[:, 2, 2] + (_STEPS**2).sum(axis=0)
        self.weights = softmax(-deviance / 2)

    @property
    def deviation_for_new_batch(self) -> float:
        """The mean standard deviation of estimates like the tests, in a batch that has none."""
        return float(self(self.tests[:50].assign(batch="untested"))[1].mean())

    def __call__(self, rows: pd.DataFrame) -> tuple[Floats, Floats]:
        """Estimate specimens that may or may not belong to a tested batch.

        Parameters
        ----------
        rows
            The columns mix, batch and published, the last in the unit of the tests.

        Returns
        -------
        Each estimate, in that unit, and the standard deviation of its logarithm.
        """
        x = np.log(rows["published"].to_numpy())
        batch, mix = self.batches.get_indexer(_batches(rows)), self.mixes.get_indexer(pd.Index(rows["mix"]))
        shift, deviation = np.empty_like(x), np.empty_like(x)
        for first in range(0, len(x), _ROWS_AT_ONCE):
            some = slice(first, first + _ROWS_AT_ONCE)
            # What the estimate owes to the intercept, to the slope and (negated) to the tests.
            loading = np.zeros((len(x[some]), len(self.weights), 3))
            loading[..., 0], loading[..., 1] = 1, x[some, None] - self.centre
            variance = self.noise + 0 * loading[..., 0]
            for gram, own, term in (
                (self.by_batch[batch[some]], self.of_batch, 0),
                (self.by_mix[mix[some]], self.of_mix, 0),
                (self.whole, self.spreads.intercept**2, 0),
                (self.levelled, self.spreads.slope**2, 1),
            ):
                gain = loading[..., term] / (1 / own + gram[..., term, term])
                variance += gain * loading[..., term]
                loading -= gain[..., None] * gram[..., term]
            shift[some] = -loading[..., 2] @ self.weights
            deviation[some] = np.sqrt((variance + (loading[..., 2] + shift[some, None]) ** 2) @ self.weights)
        return np.exp(x + shift), deviation


def left_out(tests: pd.DataFrame, spreads: Spreads) -> tuple[Floats, Floats]:
    """Estimate each test without its batch or, where there is only one batch, without itself.

    Parameters
    ----------
    tests, spreads
        As for `Correction`. More than ten batches are left out in ten folds.

    Returns
    -------
    Each estimate, in the unit of the tests, and the standard deviation of its logarithm.
    """
    batch = pd.factorize(_batches(tests))[0]
    folds = (batch if batch.any() else np.arange(len(tests))) % _MOST_FOLDS
    estimate, deviation = np.empty(len(tests)), np.empty(len(tests))
    for fold in np.unique(folds):
        held = folds == fold
        estimate[held], deviation[held] = Correction(tests[~held], spreads)(tests[held])
    return estimate, deviation
