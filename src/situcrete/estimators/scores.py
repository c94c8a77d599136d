"""Errors, how sure they are, and whether two models really differ."""

import numpy as np
import pandas as pd
from scipy.special import stdtr, stdtrit

from situcrete.core.arrays import Floats, Ints
from situcrete.core.notices import Notice

METRICS = ("rmse", "mae", "mape", "r2", "mse", "r")
_RESAMPLES = 1000
_MOST_RESAMPLED_GROUPS = 2000


def score(measured: Floats, predicted: Floats) -> dict[str, float]:
    """Every metric. MAPE is in per cent, over the rows whose measurement is not zero."""
    found = _metrics(_terms(measured, predicted).sum(axis=0))
    return {name: float(value) for name, value in found.items()}


def metric_units(unit: str) -> dict[str, str]:
    """The unit of each column of scores, for a target in `unit`."""
    units = {"rmse": unit, "mae": unit, "mape": "%", "mse": f"{unit}²" if unit else ""}
    ends = ("", "_lower", "_upper", "_without")
    others = dict.fromkeys(("training_rmse", "difference_lower", "difference_upper"), unit)
    return {name + end: own for name, own in units.items() for end in ends} | others


def bootstrap(measured: Floats, predictions: pd.DataFrame, groups: Ints, seed: int) -> pd.DataFrame:
    """Each metric's 95 % interval. Whole groups are resampled, since their rows err together.

    Parameters
    ----------
    predictions
        A column of each model's predictions of `measured`. All models meet the same resamples.

    Returns
    -------
    A row for each model, with `rmse_lower`, `rmse_upper` and so on.
    """
    random = np.random.default_rng(seed)
    codes = np.unique(groups, return_inverse=True)[1]
    # Groups bundled at random have the same sampling error, and cost far less.
    codes = random.permutation(codes.max() + 1)[codes] % _MOST_RESAMPLED_GROUPS
    count = codes.max() + 1
    drawn = random.multinomial(count, np.full(count, 1 / count), _RESAMPLES).astype(float)
    rows = []
    for model, predicted in predictions.items():
        sums = np.column_stack(
            [np.bincount(codes, term) for term in _terms(measured, predicted.to_numpy()).T]
        )
        resampled = pd.DataFrame(_metrics((drawn @ sums).T))
        lower, upper = resampled.quantile(0.025), resampled.quantile(0.975)
        rows.append({"model": model, **lower.add_suffix("_lower"), **upper.add_suffix("_upper")})
    return pd.DataFrame(rows)


def corrected_test(differences: Floats, test_share: float) -> tuple[float, float, float]:
    """Nadeau and Bengio's (2003) t test, which allows for the splits' training rows overlapping.

    Parameters
    ----------
    differences
        One model's loss less the other's, for each split.
    test_share
        Test rows over training rows.

    Returns
    -------
    The two-sided p value, and the ends of the mean difference's 95 % interval; NaN for a single split.
    """
    if not (freedom := len(differences) - 1):
        return np.nan, np.nan, np.nan
    mean, error = differences.mean(), np.sqrt((1 / len(differences) + test_share) * differences.var(ddof=1))
    p = 2 * stdtr(freedom, -abs(mean) / error) if error else not mean
    reach = stdtrit(freedom, 0.975) * error
    return float(p), mean - reach, mean + reach


def wilcoxon_p(differences: Floats) -> float:
    """The signed-rank test, which takes splits as independent. Equal scores count for neither model."""
    from scipy.stats import wilcoxon

    unequal = differences[differences != 0]
    return float(wilcoxon(unequal).pvalue) if len(unequal) else 1.0


def _terms(measured: Floats, predicted: Floats) -> Floats:
    error = np.abs(predicted - measured)
    nonzero = measured != 0
    relative = np.divide(error, np.abs(measured), out=np.zeros(len(error)), where=nonzero)
    actual, fitted = measured - measured[0], predicted - predicted[0]
    terms = [np.ones(len(error)), error**2, error, relative, nonzero, actual, actual**2, fitted, fitted**2]
    return np.column_stack([*terms, actual * fitted])


def _metrics(sums: Floats) -> dict[str, Floats]:
    _, mse, mae, relative, nonzero, actual, actual_squared, fitted, fitted_squared, both = sums / sums[0]
    with np.errstate(all="ignore"):
        variance = actual_squared - actual**2
        correlation = (both - actual * fitted) / np.sqrt(variance * (fitted_squared - fitted**2))
        values = (np.sqrt(mse), mae, 100 * relative / nonzero, 1 - mse / variance, mse, correlation)
    return {
        name: np.where(np.isfinite(metric), metric, np.nan)
        for name, metric in zip(METRICS, values, strict=True)
    }


def no_better_than_constant(r2: float) -> list[Notice]:
    """A warning, where the held-out R² calls for one."""
    text = "On new mixes or studies, this model predicts no better than the mean does. Do not rely on it."
    return [Notice("no-skill", "warning", text)] if r2 <= 0 else []
