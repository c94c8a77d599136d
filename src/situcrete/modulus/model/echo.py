"""The thickness frequency in an impact-echo record. A slab's bending modes are often taller."""

import math

import numpy as np

from situcrete.core.arrays import Floats, Ints
from situcrete.modulus.model.spectrum import Band, quick_median, ring_down
from situcrete.modulus.record import NoNumberError, PickedValue, Record

ECHO_BAND = (2e3, 20e3)
_PADDING = 4

# Chosen on the two slabs of benchmarks/modulus_taps.py. Heights are of the smoothed spectrum.
_SMOOTHING = 0.025  # of the frequency: a thickness mode is damped, and often split
_REACH = 1.35  # the factor by which a slab may differ from its nominal thickness
_SPREAD = 0.18  # of the logarithm of that factor
_CLEAR = 1.35  # a peak, over the median of the two octaves around it
_MARGIN = 1.15  # the chosen peak over the next, each weighed by its nearness
_OUTSIDE = 1.5  # a peak out of reach but within an octave, over the chosen one
_RIVAL_CLEAR = 1.5  # with no nominal thickness, as `_CLEAR`
_RIVAL_HEIGHT = 0.5  # of the tallest, for what lies below it or may be its overtone
_APART = 0.08  # in logarithms: nearer crests are one split peak
_LOWEST = 4e3  # Hz; under this lie the bending modes of most slabs
_OVERTONE = 0.02  # from a whole multiple of the tallest peak's frequency


def echo_spectrum(record: Record, padding: int = 1) -> tuple[Floats, Floats]:
    """The plain spectrum of a whole impact-echo record.

    Parameters
    ----------
    record
        The impact-echo record.
    padding
        How many times as closely as the record's length allows the frequencies are spaced.

    Returns
    -------
    The frequencies [Hz], and the height at each, in the signal's own unit.
    """
    size = record.values.size * padding
    heights = np.abs(np.fft.rfft(record.values - record.values.mean(), size))
    return np.fft.rfftfreq(size, record.interval).astype(np.float64), heights


def _tallest_in_band(record: Record, band: Band) -> tuple[Floats, Floats, Ints, int]:
    """The spectrum, its bins in the band, and the tallest of them."""
    ring_down(record, band)  # refuses an empty or clipped record
    frequency, height = echo_spectrum(record)
    inside = np.flatnonzero((frequency >= band[0]) & (frequency <= band[1]))
    if inside.size < 3:
        raise NoNumberError("the record is too short for the band; check its unit of time")
    best = int(inside[height[inside].argmax()])
    if not _echo_stands_out(record, height, inside, best):
        raise NoNumberError(f"no echo stands out between {band[0]:.0f} and {band[1]:.0f} Hz")
    return frequency, height, inside, best


def _smoothed_crests(record: Record, band: Band) -> tuple[Floats, Floats, Floats]:
    """The smoothed spectrum's crests: frequency, height, and height over the two octaves around."""
    frequency, height = echo_spectrum(record, _PADDING)
    energy = np.cumsum(height**2)
    grid = band[0] / 2 * 2 ** (np.arange(math.log2(4 * band[1] / band[0]) * 140) / 140)
    grid = grid[grid * (1 + _SMOOTHING) < frequency[-1]]
    low, high = (np.interp(grid * (1 + side * _SMOOTHING), frequency, energy) for side in (-1, 1))
    level = np.sqrt(np.convolve((high - low) / grid, np.hanning(11), "same"))
    crests = 1 + np.flatnonzero((level[1:-1] > level[:-2]) & (level[1:-1] >= level[2:]))
    crests = crests[(grid[crests] >= band[0]) & (grid[crests] <= band[1])]
    around = np.array([quick_median(level[max(at - 140, 0) : at + 140]) for at in crests])
    return grid[crests], level[crests], level[crests] / around


def echo_near(record: Record, expected: float, slack: float = 1.0) -> PickedValue:
    """Find the thickness frequency of a slab whose nominal thickness is known.

    Parameters
    ----------
    record
        The impact-echo record.
    expected, slack
        The frequency of the nominal thickness by ASTM C1383 [Hz], and the factor to within which the
        P velocity in it is known.

    Returns
    -------
    The frequency [Hz]; none if no peak stands out near the expected one, or several do.
    """
    reach = _REACH * slack
    window, wide = (expected / reach, expected * reach), (expected / 2 / slack, expected * 2 * slack)
    resolution = _tallest_in_band(record, (expected / 4, wide[1]))[0][1]
    frequency, height, clearness = _smoothed_crests(record, wide)
    distance = np.abs(np.log(frequency / expected))
    score = height * np.exp(-((distance / (_SPREAD + math.log(slack))) ** 2) / 2)
    score[distance > math.log(reach)] = 0
    if not score.any() or clearness[best := int(score.argmax())] < _CLEAR:
        flag = "no peak stands out near the nominal thickness; suspect a delamination or a void"
        return PickedValue(flag=flag, window=window)
    apart = np.abs(np.log(frequency / frequency[best])) > _APART
    rivals = apart & (score * _MARGIN > score[best])
    taller = apart & (height > _OUTSIDE * height[best])
    others = tuple(frequency[rivals | taller | (apart & (score > 0) & (height > height[best]))].tolist())
    if rivals.any() or taller.any():
        cause = "a much taller peak lies far from" if taller.any() else "several peaks compete near"
        guess = PickedValue(float(frequency[best]), candidates=others, window=window)
        return guess.withhold(f"{cause} the nominal thickness")
    value = _crest_between(record, *(frequency[best] * (1 + side * _SMOOTHING) for side in (-1, 1)))
    flag = "a taller peak lies further from the nominal thickness" if others else ""
    return PickedValue(value, resolution / 12**0.5, "peak near the nominal thickness", flag, others, window)


def _crest_between(record: Record, low: float, high: float) -> float:
    frequency, height = echo_spectrum(record, 16)
    first, last = (round(end / frequency[1]) for end in (low, high))
    return float(frequency[first + int(height[first : last + 1].argmax())])


def echo_peak(record: Record, given: Band | None, for_thickness: bool) -> PickedValue:
    """Find the tallest peak of a slab whose thickness is not known.

    Parameters
    ----------
    record
        The impact-echo record.
    given
        The band that the user chose [Hz], if any.
    for_thickness
        A thickness will follow, so competing peaks leave no number unless a band is given.
    """
    band = given or ECHO_BAND
    frequency, height, inside, best = _tallest_in_band(record, band)
    value = _crest_between(record, max(best - 0.5, 0) * frequency[1], (best + 0.5) * frequency[1])
    if for_thickness and not given:
        crests, level, clearness = _smoothed_crests(record, band)
        distinct = (np.abs(np.log(crests / value)) > _APART) & (clearness > _RIVAL_CLEAR)
        tall = level > _RIVAL_HEIGHT * level.max(initial=0)
        overtone = np.abs(np.round(crests / value) * value / crests - 1) < _OVERTONE
        # The echo may lie above a bending mode of many times its height.
        rivals = distinct & (tall | ((crests > value) & ~overtone))
        if rivals.any() or value < _LOWEST:
            cause = "several peaks compete" if rivals.any() else "the tallest peak may be a bending mode"
            flag, candidates = f"{cause}; give the slab's nominal thickness", tuple(crests[rivals].tolist())
            return PickedValue(flag=flag, candidates=candidates, window=band, withheld=value)
    apart = inside[np.abs(inside - best) > max(1, 0.05 * best)]
    rival = apart[np.argsort(-height[apart])[:1]]
    flag = "another peak is nearly as tall" if (height[rival] > 0.9 * height[best]).any() else ""
    if best in (inside[0], inside[-1]):
        flag = "the peak lies at the edge of the band"
    return PickedValue(
        value, frequency[1] / 12**0.5, "tallest peak", flag, tuple(frequency[rival].tolist()), band
    )


def _echo_stands_out(record: Record, height: Floats, inside: Ints, best: int) -> bool:
    """The less the record looks like a blow, the clearer its peak must be: filtered noise has peaks too."""
    size, floor = np.abs(record.values - record.values.mean()), quick_median(height[inside])
    if size.max() > 10 * quick_median(size):
        return bool(height[best] > 1.5 * floor)
    levels = np.array([part.std() for part in np.array_split(record.values, 16)])
    fades = levels.max() > 2.5 * quick_median(levels)
    reach = max(12, best // 10)
    sharp = height[best] > 8 * quick_median(height[max(best - reach, 0) : best + reach])
    return bool(height[best] > 10 * floor and (fades or sharp))
