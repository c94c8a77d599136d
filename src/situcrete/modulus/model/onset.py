"""Find the half cycle with which a wave arrives, and read a first onset from its flank.

Every time is a travel time: the instrument's zero time has been taken from the record's.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.modulus.model.pulses import PER_PERIOD
from situcrete.modulus.model.trace import HALF, Trace
from situcrete.modulus.record import NoNumberError

# Tuned on the 24 rock records, and on other seeds of the simulator, of benchmarks/modulus_picks.py.
# Of peak-to-peak amplitudes.
_DETECTABLE_P = 5  # the tallest, in standard deviations of the noise
_DETECTABLE_S = 6
_OVER_MEDIAN = 4  # the tallest, over the median before the wave
_TRIGGER = 3.7  # the level at which a wave starts, in standard deviations of the noise
_LOWEST_TRIGGER = 0.015  # as a share of the wave found so far
_HIGHEST_TRIGGER = 0.6  # as a share of the tallest
_OVER_QUIETEST = 2.5  # a wave, over the least before it
_OVER_PRECURSOR = 1.15
# Of half cycles, as shares of the tallest.
_SMALL = 0.35
_LARGE = 0.6
_LATE_PRECURSOR = 0.85  # the least true P travel time, as a share of a weak precursor's

_ONLY_NOISE = "no wave stands out from the noise; check the coupling, and record it again with more gain"

# S over P travel time. The limits are Poisson's ratios of 0 and 0.42; the usual value is 0.23.
_LOWEST_RATIO, _USUAL_RATIO, _HIGHEST_RATIO = 2**0.5, 1.69, 2.7
_RATIO_SPREAD = 0.1  # of its logarithm: two thirds of specimens lie between 0.12 and 0.30
_FASTEST_P, FASTEST_SHEAR = 6500.0, 3400.0  # m/s, above concrete's and steel's
_SOUND_P = (3500.0, 5500.0)  # m/s, in hardened concrete


@dataclass(frozen=True)
class ShearWindow:
    """When an S wave may arrive, given the P wave's travel time. All in seconds."""

    p_travel: float
    slack: float = 1.0  # the true P travel time may be as little as this share of `p_travel`

    @property
    def limits(self) -> tuple[float, float]:
        """The earliest and latest arrival."""
        return _LOWEST_RATIO * self.slack * self.p_travel, _HIGHEST_RATIO * self.p_travel

    def cost(self, time: float) -> float:
        """Minus twice the log of an arrival's prior probability, with long tails."""
        ratio = max(time / self.p_travel, 1.0) / math.sqrt(self.slack)
        spread = _RATIO_SPREAD - math.log(self.slack) / 2
        return 6 * math.log1p((math.log(ratio / _USUAL_RATIO) / spread) ** 2 / 5)


@dataclass(frozen=True)
class Onset:
    """A first estimate of an arrival. Positions are samples of the trace."""

    trace: Trace
    crest: int  # of the half cycle about which a pulse is fitted
    position: float
    deviation: float
    pre_onset_noise: float  # the standard deviation of what precedes the record's first wave
    rivals: tuple[float, ...] = ()
    rival_probability: float = 0.0  # that a rival is right
    shear: ShearWindow | None = None
    later: tuple[float, ...] = ()  # the times of stronger waves that were passed over, in seconds
    may_be_shear: bool = False  # it is slow enough, and the record could hide a P wave before it

    @property
    def time(self) -> float:
        """The travel time [s]."""
        return self.trace.time(self.position)


def first_onset(trace: Trace) -> Onset:
    """Find the first wave to rise out of the quiet after any crosstalk.

    Parameters
    ----------
    trace
        A P record, or an S record whose P time is not known.

    Returns
    -------
    Where its first half cycle reaches 10 % of its height, in samples of the trace.

    Raises
    ------
    NoNumberError
        If no wave stands out from the noise.
    """
    rise, values = _first_rise(trace), trace.values
    before = values[max(0, rise - 3 * HALF) : max(1, rise - HALF)]
    wave = values - before.sum() / before.size
    crest = rise - 2 + int(np.abs(wave[rise - 2 : rise + 2]).argmax())
    ahead = (wave[crest : crest + 3 * PER_PERIOD] * math.copysign(1, wave[crest])).tolist()
    crest += next((step for step, height in enumerate(ahead) if height >= max(ahead[step : step + 3])), 0)
    toe, shoulder = _flank_crossing(wave, crest, 0.1), _flank_crossing(wave, crest, 0.4)
    noise = _pre_onset_noise(trace, rise - HALF)
    deviation = (shoulder - toe) * math.hypot(0.4, noise / abs(wave[crest]) / 0.3)
    spike = crest - toe < 1.5  # no wave of this period rises so fast
    return Onset(trace, crest, toe, deviation, noise, rival_probability=0.5 * spike)


def _first_rise(trace: Trace) -> int:
    """The first sample whose peak-to-peak amplitude stands out from all before it, and lasts for a period."""
    amplitude, gate = trace.peak_to_peak, max(trace.gate, HALF)
    lasting = np.minimum(amplitude[:-PER_PERIOD], amplitude[HALF:-HALF])
    lasting = np.minimum(lasting, amplitude[PER_PERIOD:])
    if lasting.size <= gate + 1:
        raise NoNumberError("the record ends within two cycles of the earliest arrival; record for longer")
    quietest = np.minimum.accumulate(amplitude[gate - HALF // 2 : lasting.size - HALF // 2])
    rising = lasting[gate:] * (lasting[gate:] > _OVER_QUIETEST * quietest)
    tallest = float(rising.max())
    highest = _HIGHEST_TRIGGER * tallest
    rise = int((rising >= highest).argmax())
    # The noise is measured before the rise, so each earlier rise that is found gives a purer one.
    for _ in range(3):
        lowest = _LOWEST_TRIGGER * rising[rise : rise + PER_PERIOD].max()
        noise = max(_pre_onset_noise(trace, gate + rise), trace.noise_floor)
        if tallest <= _DETECTABLE_P * noise:
            raise NoNumberError(_ONLY_NOISE)
        rise = int((rising > min(max(_TRIGGER * noise, lowest), highest)).argmax())
    # Noise in the pulse's own band has lulls that pass for quiet, but it is loud for much of the time.
    before = np.sort(amplitude[HALF : max(gate + rise, PER_PERIOD)])
    if tallest <= _OVER_MEDIAN * before[before.size // 2]:
        raise NoNumberError(_ONLY_NOISE)
    return gate + rise


def _pre_onset_noise(trace: Trace, stop: int) -> float:
    """A standard deviation from the smaller amplitudes before a sample, so crosstalk is left out."""
    amplitudes = np.sort(trace.peak_to_peak[HALF : max(stop, PER_PERIOD)])
    return float(amplitudes[amplitudes.size // 4]) / 1.1  # that quartile of white noise's amplitudes


def _flank_crossing(wave: Floats, crest: int, share: float) -> float:
    """Where the wave last passed this share of a crest's height on its way there."""
    index, height = crest, float(wave[crest])
    while index > 0 and wave[index] * height > share * height**2:
        index -= 1
    low, high = wave[index : index + 2].tolist() if index < crest else (0.0, 0.0)
    return index + (max((share * height - low) / (high - low), 0) if high != low else 0)


def shear_onset(trace: Trace, window: ShearWindow) -> Onset:
    """Find the half cycle that outgrows the precursor: the P wave that every S transducer also sends.

    Parameters
    ----------
    trace
        The S record.
    window
        The times [s] at which Poisson's ratio allows the S wave to arrive.

    Returns
    -------
    Where that half cycle reaches 30 % of its height, in samples of the trace, and its likeliest rivals.
    """
    precursor = trace.index(window.p_travel * window.slack)
    first, last = map(trace.index, window.limits)
    end = min(last + 2 * PER_PERIOD, trace.values.size)
    if end - first < PER_PERIOD:
        raise NoNumberError("the record ends before an S wave could arrive; record for longer")
    noise = _pre_onset_noise(trace, precursor)
    tallest = trace.peak_to_peak[first:end].max()
    if tallest <= _DETECTABLE_S * noise:
        raise NoNumberError(_ONLY_NOISE)
    wave = trace.values[:end] - trace.values[precursor:end].mean()
    scored = sorted(_growing_half_cycles(wave, precursor, trace, window))
    if not scored or tallest < _OVER_PRECURSOR * trace.peak_to_peak[precursor : first + 1].max():
        raise NoNumberError("no S wave stands out from the P wave ahead of it; check the shear coupling")
    cost, onset, crest = scored[0]
    odds = sum(math.exp((cost - other.cost) / 2) for other in scored)
    # A pulse is fitted about the first large half cycle, which no precursor can be taken for.
    stop = max(trace.index(2 * window.p_travel), crest) + PER_PERIOD
    while stop < end and trace.peak_to_peak[stop] > 1.1 * trace.peak_to_peak[stop - HALF]:
        stop += HALF  # a long burst is still swelling
    size = np.abs(wave[crest:stop])
    large = int((size >= _LARGE * size.max()).argmax())
    large += crest + int(size[large : large + HALF // 2 + 1].argmax())
    rivals = tuple(other.onset for other in scored[1:4])
    return Onset(
        trace,
        crest=large,
        position=onset,
        deviation=(crest - onset) / 2,
        pre_onset_noise=noise,
        rivals=rivals,
        rival_probability=1 - 1 / odds,
        shear=window,
    )


class _HalfCycle(NamedTuple):
    cost: float
    onset: float
    crest: int


def _growing_half_cycles(wave: Floats, precursor: int, trace: Trace, window: ShearWindow) -> list[_HalfCycle]:
    """Each half cycle in the window that is taller than all before it."""
    positive, size = wave[precursor:] > 0, np.abs(wave)
    starts = [precursor, *(precursor + 1 + np.flatnonzero(positive[1:] != positive[:-1])).tolist()]
    heights = np.maximum.reduceat(size, starts).tolist()
    tallest, (earliest, latest) = max(heights), window.limits
    # With no precursor to cross the baseline, the first half cycle runs on into the S wave's own.
    first_stop = min([*starts[1:2], trace.index(earliest) + 1])
    earlier, passed, scored = max(0.05 * tallest, size[precursor:first_stop].max()), 0.0, []
    for start, stop, height, later in zip(
        starts, [*starts[1:], wave.size], heights, [*heights[1:], 0.0], strict=True
    ):
        if height <= earlier:
            continue
        crest = start + int(size[start:stop].argmax())
        onset = _flank_crossing(wave, crest, 0.3)
        if earliest - trace.step <= trace.time(onset) <= latest:
            cost = window.cost(trace.time(onset)) - 3 * math.log(min(height / earlier, 1.5))
            # A small half cycle is more likely the precursor's, unless a large one follows.
            cost -= 8 * math.log(min(1.0, max(height, later / 2) / (_SMALL * tallest)))
            scored.append(_HalfCycle(cost + passed, onset, crest))
            # The S wave is the first to outgrow the precursor; what follows it is often larger.
            usual = trace.time(onset) > 1.5 * window.p_travel
            if usual and height > _SMALL * tallest:
                passed += 1.5
        earlier = height
    return scored


def window_without_p(trace: Trace, travel: float, length: float) -> ShearWindow:
    """The window of an S record alone, whose first wave is the precursor or the S wave itself.

    Parameters
    ----------
    trace
        The S record.
    travel, length
        That first wave's travel time [s], and its path [m].
    """
    if travel <= 0:
        raise NoNumberError("the wave arrives before the zero time; check the zero time")
    if length / travel > _FASTEST_P:  # the tail of the crosstalk, which says nothing of the specimen
        slowest, fastest = _SOUND_P
        return ShearWindow(length / slowest, slowest / fastest)
    arrival, middle, last = (trace.index(ratio * travel) for ratio in (1, 1.4, _HIGHEST_RATIO))
    own = trace.peak_to_peak[arrival : middle + 1].max()
    outgrown = trace.peak_to_peak[middle : last + PER_PERIOD].max() > 1.5 * own
    if outgrown or length / travel > FASTEST_SHEAR:
        # A weak precursor is seen late, never early.
        return ShearWindow(travel, _LATE_PRECURSOR)
    return ShearWindow(travel / _USUAL_RATIO)
