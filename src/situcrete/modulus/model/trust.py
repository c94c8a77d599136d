"""Whether an arrival is sure enough to be given as a number."""

import math

import numpy as np

from situcrete.modulus.model.onset import Onset
from situcrete.modulus.model.pulses import PER_PERIOD
from situcrete.modulus.model.spectrum import quick_median
from situcrete.modulus.model.trace import HALF, Trace

# Chosen on the ordinary, hard and `TUNING` simulations and the rock of benchmarks/modulus_picks.py.
# The highest odds, for a fitted pulse, that another half cycle is the arrival.
_P_ODDS = 0.47
_S_ODDS = 0.26
# Noise in the pulse's own band multiplies those odds by `_band_noise_ratio` over this, by 1 to 2.5 times.
_WHITE_NOISE_RATIO = 0.2
_MOST_WEIGHT = 2.5
_UNUSUAL_POWER = 0.7  # an unusual Poisson's ratio multiplies them by exp(this * `ShearWindow.cost`)
# The highest odds where no pulse fits, and the flank is read.
_FLANK_ODDS = 0.55
_ODDS_WITHOUT_P = 1.5  # the window is then so wide that every half cycle has a share
_OVER_LAST = 3.5  # a P wave's first half cycle over the half period before, peak to peak
_OVER_NOISE = 8  # the same, over the noise's standard deviation
_UNUSUAL = 1.0  # the highest `ShearWindow.cost` of an S wave


def is_sure_fit(onset: Onset) -> bool:
    """Whether a fitted pulse's onset is sure enough to be given.

    The fit's own odds take the noise for white. Noise in the pulse's band imitates half cycles, so it
    raises the odds that a rival is right.

    Parameters
    ----------
    onset
        The best trial of the fit, with the probability of its rivals.
    """
    odds = _rival_odds(onset) + 1e-3
    if onset.shear:
        odds *= math.exp(_UNUSUAL_POWER * onset.shear.cost(onset.time))
    spare = (_S_ODDS if onset.shear else _P_ODDS) / odds
    if spare < 1 or spare > _MOST_WEIGHT:
        return spare > 1
    return spare > _band_noise_ratio(onset.trace, round(onset.position)) / _WHITE_NOISE_RATIO


def is_sure_flank(onset: Onset) -> bool:
    """Whether an onset that was read from a flank is sure enough to be given.

    A P wave must start from quiet. An S wave starts from its precursor, so it must come when expected.

    Parameters
    ----------
    onset
        From `first_onset` or `shear_onset`.
    """
    without_p = onset.shear and onset.shear.slack < 1
    if _rival_odds(onset) > (_ODDS_WITHOUT_P if without_p else _FLANK_ODDS):
        return False
    if onset.shear:
        return onset.shear.cost(onset.time) < _UNUSUAL
    start = max(round(onset.position), 0)
    amplitudes = onset.trace.peak_to_peak[start : start + HALF + 1]
    noise = max(onset.pre_onset_noise, onset.trace.noise_floor)
    return bool(amplitudes[-1] > max(_OVER_LAST * amplitudes[0], _OVER_NOISE * noise))


def _rival_odds(onset: Onset) -> float:
    return onset.rival_probability / max(1 - onset.rival_probability, 1e-9)


def _band_noise_ratio(trace: Trace, onset: int) -> float:
    """The noise in the pulse's band over that above it, before the onset or wherever it is quietest."""
    total = np.cumsum(trace.values)
    passed = (total[3 * HALF :] - total[: -3 * HALF]) / 3 - (
        total[2 * HALF : -HALF] - total[HALF : -2 * HALF]
    )
    envelope = np.hypot(passed[HALF // 2 :], passed[: -HALF // 2]) / HALF
    if not envelope.size:
        return math.inf
    before = quick_median(envelope[: max(onset - PER_PERIOD * 7 // 4, 3)])
    quiet = 2 * float(np.sort(envelope)[envelope.size // 5])
    return min(before, quiet) / (quick_median(np.abs(np.diff(trace.values, 3))) or math.inf)
