"""Whether an arrival is sure enough to be given as a number."""

import math

import numpy as np

from situcrete.modulus.model.onset import Onset
from situcrete.modulus.model.pulses import PER_PERIOD
from situcrete.modulus.model.spectrum import middle
from situcrete.modulus.model.trace import HALF, Trace

# Chosen on the ordinary, hard and `TUNING` simulations and the rock of benchmarks/modulus_picks.py.
# Of the odds that another half cycle is the arrival.
_P_ODDS = 0.47
_S_ODDS = 0.26
_WHITE = 0.2  # the odds grow with `_colour` over this, which white noise seldom passes
_MOST_COLOUR = 2.5
_UNUSUAL_POWER = 0.7  # and with the rarity of an S wave's Poisson's ratio
# Where no pulse fits, and the flank is read.
_FLANK_ODDS = 0.55
_ODDS_WITHOUT_P = 1.5  # the window is then so wide that every half cycle has a share
_OVER_LAST = 3.5  # a P wave's first half cycle over the half period before, peak to peak
_OVER_NOISE = 8
_UNUSUAL = 1.0  # `ShearWindow.cost`


def is_sure_fit(onset: Onset) -> bool:
    """The fit's own odds take the noise for white. Noise in the pulse's band imitates half cycles."""
    odds = _odds(onset) + 1e-3
    if onset.shear:
        odds *= math.exp(_UNUSUAL_POWER * onset.shear.cost(onset.time))
    spare = (_S_ODDS if onset.shear else _P_ODDS) / odds
    if spare < 1 or spare > _MOST_COLOUR:
        return spare > 1
    return spare > _colour(onset.trace, round(onset.position)) / _WHITE


def is_sure_flank(onset: Onset) -> bool:
    """A P wave must start from quiet. An S wave starts from its precursor, so it must come when expected."""
    without_p = onset.shear and onset.shear.slack < 1
    if _odds(onset) > (_ODDS_WITHOUT_P if without_p else _FLANK_ODDS):
        return False
    if onset.shear:
        return onset.shear.cost(onset.time) < _UNUSUAL
    start = max(round(onset.position), 0)
    amplitudes = onset.trace.peak_to_peak[start : start + HALF + 1]
    noise = max(onset.pre_onset_noise, onset.trace.noise_floor)
    return bool(amplitudes[-1] > max(_OVER_LAST * amplitudes[0], _OVER_NOISE * noise))


def _odds(onset: Onset) -> float:
    return onset.rival_probability / max(1 - onset.rival_probability, 1e-9)


def _colour(trace: Trace, onset: int) -> float:
    """The noise in the pulse's band over that above it, before the onset or wherever it is quietest."""
    total = np.cumsum(trace.values)
    passed = (total[3 * HALF :] - total[: -3 * HALF]) / 3 - (
        total[2 * HALF : -HALF] - total[HALF : -2 * HALF]
    )
    envelope = np.hypot(passed[HALF // 2 :], passed[: -HALF // 2]) / HALF
    if not envelope.size:
        return math.inf
    before = middle(envelope[: max(onset - PER_PERIOD * 7 // 4, 3)])
    quiet = 2 * float(np.sort(envelope)[envelope.size // 5])
    return min(before, quiet) / (middle(np.abs(np.diff(trace.values, 3))) or math.inf)
