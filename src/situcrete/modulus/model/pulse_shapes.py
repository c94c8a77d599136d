"""The ways in which a pulse may start, as normal priors on the parameters of one model.

With u the periods since the onset, v = u - 0.8 and x = 2 pi f u, a pulse is

    u^n exp(-a v - b v^2) (A sin x + B (cos x - w sin x / x)).
"""

from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

SINE, COSINE, ONSET, FREQUENCY, POWER, DECAY, CURVE = range(7)  # A, B, the onset, f, n, a, b
PER_PULSE = 7
BASELINE = 3  # an offset, a slope and the tail of any crosstalk
_BOUNDS = {
    SINE: (-50, 50),
    COSINE: (-50, 50),
    ONSET: (-np.inf, np.inf),
    FREQUENCY: (0.4, 3),
    POWER: (0, 4),
    DECAY: (-0.5, 6),
    CURVE: (0, 1),
}
LOW, HIGH = zip(*_BOUNDS.values(), strict=True)
_FREE, _HELD = 5.0, 1e-3  # spreads of a height
_ONSET_SPREAD, _PRECURSOR_SPREAD, _FREQUENCY_SPREAD = 0.3, 0.2, 0.2
# A precursor rings through the same transducers as the shear pulse; n, a and b differ by this much.
_PRECURSOR_DIFFERENCE = {POWER: 0.3, DECAY: 0.3, CURVE: 0.08}


@dataclass(frozen=True, kw_only=True)
class PulseShape:
    """A family of pulses. Pairs are a mean and a standard deviation, tuned as those of `onset` were."""

    power: tuple[float, float]
    decay: tuple[float, float]
    curve: tuple[float, float] = (0, 0.02)
    trials: tuple[float, ...]  # onsets to try, in periods from the first clear crest
    shear_trials: tuple[float, ...]  # the same, from the first large crest of an S wave
    heights: tuple[float, float] = (_FREE, _HELD)
    coupled: float = 0.0  # w
    cost: float = 0.0  # -2 ln(prior odds)

    def mean(self) -> list[float]:
        """The prior mean of a pulse's parameters."""
        return [0, 0, 0, 1, self.power[0], self.decay[0], self.curve[0]]

    def precision(self, pulses: int) -> NDArray[np.float64]:
        """The inverse prior covariance of the pulse, of any precursor, and of the baseline."""
        envelope = [self.power[1], self.decay[1], self.curve[1]]
        precursor = [_FREE, _FREE, _PRECURSOR_SPREAD, _FREQUENCY_SPREAD, *envelope] * (pulses - 1)
        pulse = [*self.heights, _ONSET_SPREAD, _FREQUENCY_SPREAD, *envelope]
        covariance = np.diag([*pulse, *precursor, *[_FREE] * BASELINE]) ** 2
        for own in (POWER, DECAY, CURVE) * (pulses - 1):
            twin = own + PER_PULSE
            covariance[own, twin] = covariance[twin, own] = covariance[own, own]
            covariance[twin, twin] += _PRECURSOR_DIFFERENCE[own] ** 2
        return np.linalg.inv(covariance)


_two_resonators = partial(PulseShape, power=(1, 0.3), heights=(_HELD, _FREE), cost=2)
SHAPES = (
    PulseShape(  # one struck resonator, at once or after a short swell
        power=(0.3, 0.5),
        decay=(0.6, 0.6),
        curve=(0, 0.01),
        trials=(0.25, -0.25, -0.75),
        shear_trials=(-0.25, -0.75, -1.25),
    ),
    PulseShape(  # a long, straight swell, whose start a precursor would hide
        power=(1, 0.12), decay=(0.1, 0.15), curve=(0.02, 0.03), trials=(), shear_trials=(-1.25, -1.75)
    ),
    # A smooth start: Berlage's wavelet, or a windowed burst.
    PulseShape(
        power=(2, 0.4), decay=(1.3, 0.8), trials=(-0.25, -0.75, -1.25), shear_trials=(-0.75, -1.25, -1.75)
    ),
    PulseShape(
        power=(2, 0.15),
        decay=(0.25, 0.25),
        curve=(0.17, 0.14),
        trials=(-0.75, -1.25, -1.75),
        shear_trials=(-1.25, -1.75, -2.25, -2.75),
    ),
    # A resonant sender and a resonant receiver, one after the other.
    _two_resonators(decay=(1, 0.7), coupled=1, trials=(-0.5, -1), shear_trials=(-0.5, -1)),
    _two_resonators(decay=(1.5, 0.8), coupled=-1, trials=(-0.15,), shear_trials=(-0.55,)),
    PulseShape(  # anything else
        power=(1, 0.8),
        decay=(0.8, 1),
        curve=(0, 0.05),
        trials=(-0.25, -0.75),
        shear_trials=(-0.75,),
        heights=(_FREE, _FREE),
        cost=2,
    ),
)
