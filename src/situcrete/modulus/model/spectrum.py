"""The resonances in the record of a tap."""

import math
from dataclasses import dataclass, replace
from itertools import takewhile

import numpy as np
from numpy.typing import NDArray

from situcrete.core.arrays import Floats
from situcrete.modulus.model.trace import clipped_samples
from situcrete.modulus.record import NoNumberError, Record

Band = tuple[float, float]

_FEWEST_SAMPLES = 64
_MOST_PEAKS = 8
_MOST_CLIPPED_CRESTS = 12
_MAINS = (50.0, 60.0)

# Tuned on simulated taps as in benchmarks/modulus_taps.py.
_PROMINENCE = 5  # times the noise's median; noise alone passes it once in 30 million bins
_FAINTEST = 0.02  # of the tallest peak in the band
_CLEAN_MISFIT = 0.04
_STEADY_LOSS = 0.05  # the share of its height that a steady tone may lose


@dataclass(frozen=True)
class Peak:
    """A resonance. Its height is a share of the tallest in the band."""

    frequency: float
    deviation: float
    damping: float
    height: float
    misfit: float  # what one tone leaves unexplained near it, as a share of its height
    steady: bool  # beyond doubt, it does not die away


def ring_down(record: Record, band: Band) -> Record:
    """The strongest tap, from its blow until it dies away or the next one comes.

    Parameters
    ----------
    record
        One or more taps.
    band
        The lowest and highest frequency that will be searched [Hz].

    Returns
    -------
    An even number of samples, which transforms quickly.
    """
    if (clipped := clipped_samples(record.values)).size:
        # The blow itself may overload the sensor. The ring after it is sound.
        if np.count_nonzero(np.diff(clipped) > 1) >= _MOST_CLIPPED_CRESTS:
            raise NoNumberError("the record is clipped; tap more gently or lower the gain")
        record = record.part(int(clipped[-1]) + 1)
    if record.values.size < _FEWEST_SAMPLES:
        raise NoNumberError("the record is too short to hold a ring")
    if band[0] >= 0.5 / record.interval:
        raise NoNumberError("the record is sampled too slowly for the band; check its unit of time")
    values = record.values
    # A difference over half the shortest period passes the band, and little hum or drift.
    lag = min(max(1, int(0.5 / band[1] / record.interval)), values.size // 8)
    power = (values[lag:] - values[:-lag]) ** 2
    block = min(max(8, int(1 / max(band[0], band[1] / 20) / record.interval)), power.size // 8)
    level = power[: power.size // block * block].reshape(-1, block).mean(axis=1)
    loudest = int(level.argmax())
    first = loudest - int(np.append(level[loudest::-1] < level[loudest] / 10, True).argmax())
    near = power[max(first, 0) * block : (loudest + 1) * block]
    start = max(first, 0) * block + int((near > near.max() / 10).argmax()) + lag
    after, floor = level[loudest:], float(np.sort(level)[level.size // 10])
    faded = np.minimum.accumulate(np.maximum(after, np.roll(after, 1)))
    next_tap = int(np.append((after > 100 * faded) & (after > after[0] / 100), True).argmax())
    audible = int(np.count_nonzero(after[:next_tap] > max(4 * floor, 1e-6 * after[0])))
    # Twice the audible time, for a faint fundamental that outlasts its overtones.
    lasts = 2 * (audible + 2) if floor < after[0] / 8 else after.size
    stop = values.size if min(lasts, next_tap) >= after.size else (loudest + min(lasts, next_tap - 1)) * block
    if stop - start < _FEWEST_SAMPLES:
        raise NoNumberError("the tap does not ring; check the supports and the sensor")
    round_size = 1 << max((stop - start).bit_length() - 5, 1)  # at most 6 % is left off
    return record.part(start, stop - (stop - start) % round_size)


def amplitudes(ring: Record, padding: int = 1) -> tuple[Floats, Floats]:
    """The spectrum of a ring. Its end is faded out, so that cutting it adds no false peaks.

    Parameters
    ----------
    ring
        From `ring_down`.
    padding
        How many times as closely as the ring's length allows the frequencies are spaced.

    Returns
    -------
    The frequencies [Hz], and the height at each, in the signal's own unit.
    """
    size = ring.values.size
    fade = np.cos(np.arange(size, dtype=np.float32) * np.float32(np.pi / 2 / size)) ** 2
    heights = np.abs(np.fft.rfft((ring.values - ring.values.mean()) * fade, size * padding))
    return np.arange(heights.size) / (2 * (heights.size - 1) * ring.interval), heights


def find_peaks(record: Record, band: Band) -> list[Peak]:
    """The clear resonances of a tap. Mains hum is left out.

    Parameters
    ----------
    record
        One or more taps, of which the strongest is taken.
    band
        The lowest and highest frequency to search [Hz].

    Returns
    -------
    Lowest first: each frequency and its standard deviation [Hz], and its damping ratio [-].
    """
    ring = ring_down(record, band)
    frequency, height = amplitudes(ring)
    low, high = np.searchsorted(frequency, band)
    low, high = max(int(low), 3), min(int(high), height.size - 1)
    inside = height[low:high]
    is_crest = (inside > height[low - 1 : high - 1]) & (inside >= height[low + 1 : high + 1])
    noise = quick_median(np.abs(np.diff(height[low : 2 * high], 2)))
    crests = low + np.flatnonzero(is_crest & (inside > _PROMINENCE * noise))
    peaks: list[Peak] = []
    # The plain transform of a cut-off ring has an exact form, which the fit needs.
    transform = np.fft.rfft(ring.values)
    for index in crests[np.argsort(-height[crests])[: 4 * _MOST_PEAKS]].tolist():
        if len(peaks) == _MOST_PEAKS or (peaks and height[index] < _FAINTEST * peaks[0].height):
            break
        reach = max(12, index // 4)
        width = _half_width(height, index, reach) * frequency[1]
        peak = _fit_tone(transform, ring, float(frequency[index]), width, height[index]) if width else None
        known = peak and any(abs(peak.frequency / other.frequency - 1) < other.damping for other in peaks)
        if peak and not known and not _is_hum(peak, ring):
            # On the skirt of a taller peak a tone hardly stands out, but it still fits cleanly.
            around = quick_median(height[max(index - reach, 0) : index + reach])
            if height[index] > _PROMINENCE * around or peak.misfit < _CLEAN_MISFIT:
                peaks.append(peak)
    if not peaks:
        raise NoNumberError(f"no resonance stands out between {band[0]:.0f} and {band[1]:.0f} Hz")
    scaled = [replace(peak, height=peak.height / peaks[0].height) for peak in peaks]
    return sorted(scaled, key=lambda peak: peak.frequency)


def quick_median(values: Floats) -> float:
    """The median, quickly; infinite if there are no values."""
    return float(np.partition(values, values.size // 2)[values.size // 2]) if values.size else math.inf


def _half_width(height: Floats, index: int, reach: int) -> int:
    """The bins in which a crest falls by 3 dB on its steeper side, or 0 for a ripple on another's flank."""
    crest, widths = float(height[index]), []
    for side in (height[index::-1][1:reach].tolist(), height[index + 1 : index + reach].tolist()):
        under = list(takewhile(crest.__ge__, side))
        if min(under, default=crest) > 0.9 * crest:
            return 0
        widths += [bins for bins, level in enumerate(under, start=1) if level < 0.7 * crest][:1]
    return min(widths, default=0)


def _fit_tone(
    transform: NDArray[np.complex128], ring: Record, frequency: float, width: float, height: float
) -> Peak | None:
    """Fit one decaying tone over a smooth background to the bins around a crest.

    A tone r^n has the transform a / (1 - r z), with z = exp(-2 pi i k / N). Multiplied out, that is
    linear in r; weighting by the last denominator undoes the multiplication (Sanathanan and Koerner).
    """
    size = ring.values.size
    duration = size * ring.interval
    centre, reach = frequency * duration, max(5.0, 3 * width * duration)
    bins = np.arange(max(1, round(centre - reach)), min(transform.size, round(centre + reach) + 1))
    z, offset = np.exp(-2j * np.pi * bins / size), (bins - centre) / reach
    values = transform[bins] / height
    if bins.size < 6:
        return None
    terms = np.stack((values * z, offset**0, offset, offset**2), axis=1)
    root = np.exp((2j * np.pi * centre - 2 * np.pi * width * duration) / size)
    for _ in range(3):
        weights = 1 / np.maximum(np.abs(1 - root * z), 2 / size)
        weighted = terms * weights[:, None]
        inverse = np.linalg.inv(weighted.conj().T @ weighted + 1e-12 * np.eye(4))
        solution = inverse @ (weighted.conj().T @ (values * weights))
        root = solution[0]
    turn, decay = float(np.angle(root)), -math.log(abs(root))
    fitted = turn / (2 * np.pi * ring.interval)
    if abs(fitted - frequency) > max(width, 1 / duration):
        return None
    misfit = float(np.linalg.norm(weighted @ solution - values * weights)) / bins.size**0.5
    deviation = float(misfit * abs(inverse[0, 0]) ** 0.5) / (2 * np.pi * ring.interval)
    steady = decay * size + 6 * np.pi * deviation * duration < _STEADY_LOSS
    return Peak(fitted, deviation, max(decay, 0) / math.hypot(turn, decay), float(height), misfit, steady)


def _is_hum(peak: Peak, ring: Record) -> bool:
    """Whether a tone lies on a harmonic of the mains and does not die away."""
    duration, slack = ring.values.size * ring.interval, 3 * peak.deviation
    steady = (peak.damping * peak.frequency - slack) * 2 * np.pi * duration < _STEADY_LOSS
    apart = min(abs(math.remainder(peak.frequency, mains)) for mains in _MAINS)
    return steady and apart <= 0.004 * peak.frequency + slack and peak.frequency < 2500
