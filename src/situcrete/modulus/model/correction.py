"""A published relation, corrected by a laboratory's own tests.

ln(measured / published) = intercept + slope * ln(published / centre) + mix + batch + specimen's error.
Every term is normal about 0, so with no tests the published relation stands. The three random terms'
variances are unknown, and are averaged over a grid.
"""

from dataclasses import dataclass
from itertools import product

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats, Ints

Z_90 = 1.645  # the 5 % and 95 % points of a normal distribution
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
        x = np.log(tests["published"].to_numpy())
        self.centre = float(x.mean()) if len(x) else 0.0
        terms = np.column_stack([np.ones_like(x), x - self.centre, np.log(tests["measured"].to_numpy()) - x])
        usual = np.array([[spreads.specimen], [spreads.batch], [spreads.mix]])
        self.noise, of_batch, of_mix = (usual * np.exp(_UNCERTAINTY_OF_SPREADS * _STEPS)) ** 2
        batch, self.batches = pd.factorize(_batches(tests))
        mix, self.mixes = pd.factorize(tests["mix"])
        batches = _summed(terms[:, :, None] * terms[:, None, :], batch)[:, None] / self.noise[:, None, None]
        reduced, in_batches = _integrate(batches, of_batch)
        mixes = _summed(reduced[:-1], mix[np.unique(batch, return_index=True)[1]])
        reduced, in_mixes = _integrate(mixes, of_mix)
        whole = reduced.sum(axis=0)
        level, in_intercept = _integrate(whole, spreads.intercept**2)
        rest, in_slope = _integrate(level, spreads.slope**2, term=1)
        deviance = len(x) * np.log(self.noise) + in_batches.sum(axis=0) + in_mixes.sum(axis=0)
        deviance += in_intercept + in_slope + rest[:, 2, 2] + (_STEPS**2).sum(axis=0)
        weights = np.exp((deviance.min() - deviance) / 2)
        self.weights = weights / weights.sum()
        self.by_batch, self.by_mix = (batches, of_batch), (mixes, of_mix)
        self.shared = [(whole, spreads.intercept**2, 0), (level, spreads.slope**2, 1)]

    @property
    def deviation_for_new_batch(self) -> float:
        """The mean standard deviation of estimates like the tests, in a batch that has none."""
        return float(self(self.tests[:50].assign(batch="untested"))[1].mean())

    def __call__(self, rows: pd.DataFrame) -> tuple[Floats, Floats]:
        """The estimate for each of these specimens, and the standard deviation of its logarithm."""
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
                (self.by_batch[0][batch[some]], self.by_batch[1], 0),
                (self.by_mix[0][mix[some]], self.by_mix[1], 0),
                *self.shared,
            ):
                gain = loading[..., term] / (1 / own + gram[..., term, term])
                variance += gain * loading[..., term]
                loading -= gain[..., None] * gram[..., term]
            shift[some] = -loading[..., 2] @ self.weights
            deviation[some] = np.sqrt((variance + (loading[..., 2] + shift[some, None]) ** 2) @ self.weights)
        return np.exp(x + shift), deviation


def left_out(tests: pd.DataFrame, spreads: Spreads) -> tuple[Floats, Floats]:
    """Each test as estimated without its batch or, where there is only one batch, without itself."""
    batch = pd.factorize(_batches(tests))[0]
    folds = (batch if batch.any() else np.arange(len(tests))) % _MOST_FOLDS
    estimate, deviation = np.empty(len(tests)), np.empty(len(tests))
    for fold in np.unique(folds):
        held = folds == fold
        estimate[held], deviation[held] = Correction(tests[~held], spreads)(tests[held])
    return estimate, deviation
