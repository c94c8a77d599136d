"""How far a region's mean and characteristic strength may be from those of all its concrete."""

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.survey.model.calibration import SurveyFit
from situcrete.survey.model.forecast import NORMAL_95, cubed

# Real lower tails are not the model's. This deviation of the 5 % point, in multiples of the scatter, was
# chosen on the studies of several concretes (docs/benchmarks/survey.md).
_TAIL_SHAPE = 0.7


def mean_interval(fit: SurveyFit, mean: Floats) -> tuple[Floats, Floats]:
    """The 5 % and 95 % points of each region's mean strength, about its estimate `mean` in MPa."""
    error = _conversion_error(fit, _shares(fit))
    return _interval(fit, np.cbrt(mean), np.sqrt(error**2 + _sampling_variance(fit)))


def characteristic_interval(fit: SurveyFit, characteristic: Floats) -> tuple[Floats, Floats]:
    """The 90 % interval of the strength that 5 % of a region's tests fall under, by the delta method.

    Its variance has four parts: the conversion's error, the scatter's error, the sampling of few locations,
    and the unknown shape of the tail.

    Parameters
    ----------
    fit : the survey's conversions.
    characteristic : each region's estimate in MPa. It already allows for the conversion's error, so it lies
        in the lower half of the interval.

    Returns
    -------
    The 5 % and 95 % points, in MPa.
    """
    forecast, root = fit.forecast, np.cbrt(characteristic)
    scores = (root[fit.readings.region_of] - forecast.root) / forecast.spread
    # A location moves the fractile in proportion to its density there.
    weights = _shares(fit, np.exp(-0.5 * np.minimum(scores**2, 100)) / forecast.spread)
    scatter_errors = np.zeros(len(weights))
    for regression in fit.regressions:
        scatter_errors[regression.members] = regression.posterior.scatter_error
    allowance = _totals(fit, weights * scores * (forecast.scatter - forecast.spread))
    shares = _shares(fit)
    sampling = _sampling_variance(fit) + _totals(fit, (shares * forecast.scatter) ** 2)
    variance = (
        _conversion_error(fit, weights) ** 2
        + _totals(fit, weights * scores * scatter_errors) ** 2
        + (1 + NORMAL_95**2 / 2) * sampling
        + _totals(fit, _TAIL_SHAPE * shares * forecast.scatter) ** 2
    )
    lower, upper = _interval(fit, root + allowance, np.sqrt(variance))
    return np.minimum(lower, characteristic), np.maximum(upper, characteristic)


def _totals(fit: SurveyFit, values: Floats) -> Floats:
    return np.bincount(fit.readings.region_of, np.nan_to_num(values)).astype(np.float64)


def _shares(fit: SurveyFit, values: Floats | float = 1.0) -> Floats:
    """Weights that sum to 1 over each region's estimated locations; by default, equal ones."""
    weights = np.where(fit.conversion_of >= 0, np.nan_to_num(values), 0)
    totals = _totals(fit, weights)
    return weights / np.where(totals > 0, totals, 1)[fit.readings.region_of]


def _conversion_error(fit: SurveyFit, weights: Floats) -> Floats:
    """The deviation of a weighted mean of u. A region's conversions share cores, so their errors add."""
    errors = np.zeros(len(fit.readings.regions))
    for conversion in fit.conversions:
        terms = weights[conversion.members] @ conversion.terms
        errors[fit.readings.region_of[conversion.members[0]]] += np.sqrt(
            abs(terms @ conversion.covariance @ terms)
        )
    return errors


def _sampling_variance(fit: SurveyFit) -> Floats:
    """Of the mean of u, because the locations are only a sample of their region."""
    root = fit.forecast.root
    weights = _shares(fit)
    centred = root - _totals(fit, weights * root)[fit.readings.region_of]
    counts = _totals(fit, np.sign(weights))
    return _totals(fit, weights * centred**2) / np.maximum(counts - 1, 1)


def _interval(fit: SurveyFit, root: Floats, error: Floats) -> tuple[Floats, Floats]:
    weights = _shares(fit)
    below, above = (_totals(fit, weights * k) for k in (fit.forecast.k_lower, fit.forecast.k_upper))
    return cubed(root - below * error), cubed(root + above * error)
