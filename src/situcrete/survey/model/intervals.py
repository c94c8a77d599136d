"""How far a region's mean and characteristic strength may be from those of all its concrete."""

from typing import NamedTuple

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.survey.model.calibration import SurveyFit
from situcrete.survey.model.forecast import NORMAL_95, cubed

# Real lower tails are not the model's. This deviation of the 5 % point, in multiples of the scatter, was
# chosen on the studies of several concretes (docs/benchmarks/survey.md).
_TAIL_SHAPE = 0.7


class Interval(NamedTuple):
    """By region, an estimate with its 5 % and 95 % points, in MPa."""

    value: Floats
    lower: Floats
    upper: Floats

    def widened(self, other: "Interval") -> "Interval":
        """The same estimate, with bounds that also hold the other's."""
        return Interval(self.value, np.fmin(self.lower, other.lower), np.fmax(self.upper, other.upper))


def region_values(fit: SurveyFit, mean: Floats) -> tuple[Interval, Interval]:
    """Each region's mean and characteristic strength, with 90 % intervals by the delta method.

    The mean's variance holds the conversion's error and the sampling of few locations. That of the 5 %
    fractile also holds the scatter's error and the unknown shape of the tail. The fractile already allows for
    the conversion's error, so it lies in the lower half of its interval.

    Parameters
    ----------
    fit : the survey's conversions.
    mean : each region's estimated mean, in MPa.

    Returns
    -------
    The mean, and the strength under which 5 % of tests would fall.
    """
    forecast, region_of, shares = fit.forecast, fit.readings.region_of, _shares(fit, 1.0)
    below, above = (_totals(fit, shares * k) for k in (forecast.k_lower, forecast.k_upper))

    def bounds(root: Floats, variance: Floats) -> tuple[Floats, Floats]:
        return cubed(root - below * np.sqrt(variance)), cubed(root + above * np.sqrt(variance))

    centred = forecast.root - _totals(fit, shares * forecast.root)[region_of]
    sampling = _totals(fit, shares * centred**2) / np.maximum(_totals(fit, np.sign(shares)) - 1, 1)
    of_mean = Interval(mean, *bounds(np.cbrt(mean), _conversion_error(fit, shares) ** 2 + sampling))

    fractile = forecast.characteristic(region_of, len(mean))
    root = np.cbrt(fractile)
    scores = (root[region_of] - forecast.root) / forecast.spread
    # A location moves the fractile in proportion to its density there.
    weights = _shares(fit, np.exp(-0.5 * np.minimum(scores**2, 100)) / forecast.spread)
    scatter_errors = np.zeros(len(weights))
    for regression in fit.regressions:
        scatter_errors[regression.members] = regression.posterior.scatter_error
    allowance = _totals(fit, weights * scores * (forecast.scatter - forecast.spread))
    sampling += _totals(fit, (shares * forecast.scatter) ** 2)
    variance = (
        _conversion_error(fit, weights) ** 2
        + _totals(fit, weights * scores * scatter_errors) ** 2
        + (1 + NORMAL_95**2 / 2) * sampling
        + _totals(fit, _TAIL_SHAPE * shares * forecast.scatter) ** 2
    )
    lower, upper = bounds(root + allowance, variance)
    return of_mean, Interval(fractile, np.minimum(lower, fractile), np.maximum(upper, fractile))


def _totals(fit: SurveyFit, values: Floats) -> Floats:
    return np.bincount(fit.readings.region_of, np.nan_to_num(values)).astype(np.float64)


def _shares(fit: SurveyFit, values: Floats | float) -> Floats:
    """Weights in proportion to `values`, which sum to 1 over each region's estimated locations."""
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
