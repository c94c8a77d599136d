"""Cores, and readings at cores, so far above the rest that a slipped digit would explain them."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from scipy.special import ndtri

from situcrete.core.arrays import Bools, Floats
from situcrete.standards.grouped import Samples
from situcrete.survey.model.conversion import Regression
from situcrete.survey.model.readings import Readings
from situcrete.survey.model.terms import INSTRUMENTS

# Set on random cores from the published studies (docs/methods/survey.md).
_SIGNIFICANCE_TO_HOLD = 0.002
_SIGNIFICANCE_TO_NAME = 0.05
_SIGNIFICANCE_ALONE = 0.001
_LEAST_RATIO = 1.35
# Real cores do test up to twice what their readings suggest, and leaving those out spoils the estimates.
# Short of that ratio, a core is held back only when its residual is so many times the limit.
_PLAUSIBLE_RATIO = 2.0
_PLAUSIBLE_EXCESS = 2.0
# A set of cores with no readings starts from this deviation of ln(strength), worth so many cores.
_USUAL_SCATTER = 0.16
_USUAL_FREEDOM = 4
_STRAY_RATIO = 1.3
_FEWEST_READINGS = 8


def excess(readings: Readings, regressions: Iterable[Regression], *, to_hold: bool = True) -> Floats:
    """How far each core is above what the other cores and its readings predict.

    Parameters
    ----------
    readings, regressions : the survey, and its fit with every core.
    to_hold : use the limit for leaving a core out of the estimates, not the lower one for warning of it.

    Returns
    -------
    By location, the standardised leave-one-out residual over its limit. Above 1, the core is too high.
    """
    found = np.zeros(len(readings.cores))
    unread = readings.unread
    for regression in regressions:
        rows = regression.core_rows
        if len(rows) < (1 if regression.instruments else 2):
            continue
        cores, judged = readings.cores[rows], np.isin(rows, regression.members)
        if regression.instruments:
            expected = np.maximum(regression.posterior.left_out, 0) ** 3
            residual = (np.cbrt(cores) - regression.posterior.left_out) / regression.posterior.left_out_spread
            if to_hold:
                residual /= np.where(cores > _PLAUSIBLE_RATIO * expected, 1, _PLAUSIBLE_EXCESS)
            level = _SIGNIFICANCE_TO_HOLD
            judged |= unread[rows]
        else:
            (expected, residual), level = _among_others(cores), _SIGNIFICANCE_ALONE
        level = level if to_hold else _SIGNIFICANCE_TO_NAME
        far = judged & (cores > _LEAST_RATIO * expected)
        np.maximum.at(found, rows[far], residual[far] / -ndtri(level / len(rows)))
    return found


def stray_readings(locations: pd.DataFrame, readings: Readings) -> Bools:
    """By location and instrument, a cored reading far above every other of its mix."""
    stray = np.zeros(readings.values.shape, dtype=bool)
    for column, instrument in enumerate(INSTRUMENTS):
        values = locations[instrument].to_numpy()
        mixes = Samples.of(values, readings.mix_of, len(readings.mixes))
        highest = mixes.highest[readings.mix_of]
        others = Samples.of(np.where(values < highest, values, np.nan), readings.mix_of, mixes.size)
        far = values > _STRAY_RATIO * others.highest[readings.mix_of]
        enough = mixes.count[readings.mix_of] >= _FEWEST_READINGS
        stray[:, column] = far & enough & ~np.isnan(readings.cores)
    return stray


def _among_others(cores: Floats) -> tuple[Floats, Floats]:
    """For each core, the geometric mean of the others, and its standardised residual about that."""
    logs, count = np.log(cores), len(cores)
    centred = logs - logs.mean()
    apart = centred * count / (count - 1)
    squares = (centred**2).sum() - centred * apart
    variance = (squares + _USUAL_FREEDOM * _USUAL_SCATTER**2) / (count - 2 + _USUAL_FREEDOM)
    return np.exp(logs - apart), apart / np.sqrt(variance * count / (count - 1))
