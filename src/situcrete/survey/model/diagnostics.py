"""Locations that deserve a second look."""

import numpy as np

from situcrete.core.arrays import Bools, Floats
from situcrete.survey.model.calibration import SurveyFit
from situcrete.survey.model.pooling import outside_range
from situcrete.survey.model.readings import ABSENT, Readings, split
from situcrete.survey.model.terms import INSTRUMENTS, typical_spreads

# When two tests disagree. These are set by judgement, and tested on simulated surveys.
_FEWEST_PAIRS = 8
# The standard scores differ by this much, and by this many deviations of that difference over the mix.
_LEAST_GAP, _GAP_DEVIATIONS = 2.0, 3.0
_LEAST_SPREAD = 0.4  # of a typical study's: readings closer together than this count as alike
_MAD_TO_DEVIATION = 1.4826


def diagnose(calibration: SurveyFit) -> dict[str, Bools]:
    """By name, each flag of the table of locations."""
    readings = calibration.readings
    beyond_cores, beyond_prior = np.zeros((2, len(readings.cores)), dtype=bool)
    for regression in calibration.regressions:
        members, pool = regression.members, regression.pool
        values = regression.values(members)
        if not regression.conditions:
            beyond_prior[members] = outside_range(values, pool.lowest, pool.highest)
        if len(regression.paired):
            cored = regression.values(regression.paired)
            beyond_cores[members] = outside_range(values, cored.min(axis=0), cored.max(axis=0))
    return {
        "beyond_cores": beyond_cores,
        "beyond_prior": beyond_prior,
        "instruments_disagree": _disagreeing(readings),
        "weak_core": calibration.weak_core,
        "unconfirmed_core": calibration.unconfirmed,
    }


def _disagreeing(readings: Readings) -> Bools:
    """Where one instrument ranks a location far higher within its mix than the other does."""
    disagree = np.zeros(len(readings.cores), dtype=bool)
    both = np.flatnonzero((readings.kinds != ABSENT).all(axis=1))
    for rows in split(both, readings.mix_of[both], *readings.kinds[both].T):
        if len(rows) >= _FEWEST_PAIRS:
            offsets, spreads = _about_median(readings.values[rows])
            scores = offsets / np.maximum(spreads, _LEAST_SPREAD * typical_spreads(INSTRUMENTS))
            gaps, gap_spread = _about_median(scores[:, 0] - scores[:, 1])
            disagree[rows] = np.abs(gaps) > max(_LEAST_GAP, _GAP_DEVIATIONS * float(gap_spread))
    return disagree


def _about_median(values: Floats) -> tuple[Floats, Floats]:
    """Offsets from the median, and a standard deviation that stray values cannot inflate."""
    offsets = values - np.median(values, axis=0)
    return offsets, _MAD_TO_DEVIATION * np.median(np.abs(offsets), axis=0)
