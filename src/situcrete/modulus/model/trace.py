"""An ultrasonic record made ready for picking: checked, and averaged to 12 samples a period."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from situcrete.core.arrays import Floats, Ints
from situcrete.modulus.model.pulses import PER_PERIOD
from situcrete.modulus.record import NoNumberError, Record

HALF = PER_PERIOD // 2
_FEWEST_SAMPLES = 32
_SPECTRUM_SAMPLES = 2048


@dataclass(frozen=True)
class Trace:
    """Samples from `start`, `step` apart, in seconds of travel."""

    values: Floats
    start: float
    step: float
    gate: int  # no wave can have crossed the specimen before this sample
    peak_to_peak: Floats  # over the last half period: blind to offset and drift
    noise_floor: float  # standard deviation, judged from well above the pulse's frequency

    @property
    def period(self) -> float:
        """The dominant period."""
        return self.step * PER_PERIOD

    def time(self, index: float) -> float:
        """The time of a sample, whole or not."""
        return self.start + index * self.step

    def index(self, time: float) -> int:
        """The nearest sample, within the trace."""
        return min(max(round((time - self.start) / self.step), 0), self.values.size - 1)


def prepare(record: Record, earliest: float, longest_period: float) -> Trace:
    """Check a record, find its dominant period, and average it down to `PER_PERIOD` samples a period.

    Parameters
    ----------
    record
        The receiver's channel.
    earliest
        The soonest that a wave could arrive [s]. What comes before is crosstalk, whatever its size.
    longest_period
        Anything slower is drift [s].

    Raises
    ------
    NoNumberError
        If the record is empty, clipped, too short or too coarsely sampled.
    """
    if record.interval > longest_period / 8:
        raise NoNumberError(
            f"samples {record.interval:g} s apart cannot show a pulse; "
            "name the unit of time in the record's header, or give `time_unit` or `sample_rate`"
        )
    gate = record.position(earliest)
    live = record.values[gate:]
    if live.size < _FEWEST_SAMPLES:
        raise NoNumberError(
            "the record ends before a wave could cross the specimen; check the length, "
            "the zero time and the record's unit of time"
        )
    if clipped_samples(live).size:
        raise NoNumberError("the record is clipped; lower the gain and record it again")
    period, noise = _period_and_noise(live, longest_period / record.interval)
    width = period / PER_PERIOD
    # The running sum, read at the edges of the new samples, averages over any width.
    total = np.concatenate(([0.0], np.cumsum(record.values)))
    edges = np.arange(0, record.values.size - 1e-6, width)
    whole = edges.astype(int)
    values = np.diff(total[whole] + (edges - whole) * record.values[whole]) / width
    return Trace(
        values=values,
        start=record.start + (width - 1) / 2 * record.interval,
        step=width * record.interval,
        gate=int(gate / width),
        peak_to_peak=_peak_to_peak(values),
        noise_floor=noise / max(width, 1) ** 0.5,
    )


def clipped_samples(values: Floats) -> Ints:
    """Find the samples at an extreme that holds far more of them than lie just inside it, as no crest does.

    Parameters
    ----------
    values
        A signal, in any unit.

    Returns
    -------
    Their places, in order.
    """
    top, bottom = values.max(), values.min()
    if top == bottom:
        raise NoNumberError("the record is empty: every sample is the same")
    clipped = np.empty(0, np.intp)
    for extreme in (top, bottom):
        places = np.flatnonzero(values == extreme)
        if places.size >= 4:
            depth = np.abs(values[values != extreme] - extreme)
            if places.size > 3 * np.count_nonzero(depth <= max(0.02 * (top - bottom), 2.5 * depth.min())):
                clipped = np.union1d(clipped, places)
    return clipped


def _period_and_noise(values: Floats, longest: float) -> tuple[float, float]:
    """The period, in samples, that carries most energy, drift aside; and the noise of a sample."""
    # Blocks far shorter than any pulse shorten the transform and lose nothing.
    block = max(1, min(values.size // 1024, int(longest / 400)))
    blocks = values[: values.size // block * block].reshape(-1, block) @ np.ones(block)
    blocks -= np.arange(blocks.size) * ((blocks[-8:] - blocks[:8]).sum() / 8 / blocks.size)
    blocks -= blocks.sum() / blocks.size
    size = max(_SPECTRUM_SAMPLES, 1 << (blocks.size - 1).bit_length())
    spectrum = np.fft.rfft(blocks, size)
    power = np.concatenate(([0], np.cumsum(spectrum.real**2 + spectrum.imag**2)))
    lowest = max(2, int(size * block / min(longest, values.size / 2)))
    centres, low, high = _bands(size, lowest)
    density = (power[high] - power[low]) / (high - low)
    dominant = int(np.argmax((density - density.min()) * centres))
    # Noise is what lies 8 to 16 times higher, or as near to that as the sampling reaches.
    floor = density[min(dominant + 70, density.size - 1) : dominant + 94].mean()
    return size * block / float(centres[dominant]), float(floor / values.size) ** 0.5


@lru_cache(maxsize=64)
def _bands(size: int, lowest: int) -> tuple[Floats, Ints, Ints]:
    """The centres and ends, in bins, of bands a third of an octave wide and 3 % apart."""
    centres = lowest * 1.03 ** np.arange(max(1, np.log(0.4 * size / lowest) / np.log(1.03)))
    low, high = (centres / 1.12).round().astype(int), (centres * 1.12).round().astype(int) + 1
    return centres, np.minimum(low, size // 2), np.minimum(high, size // 2 + 1)


def _peak_to_peak(values: Floats) -> Floats:
    """The range of the lightly smoothed signal over the half period up to each sample."""
    padded = np.concatenate((np.full(HALF + 1, values[0]), values, values[-1:]))
    smooth = np.convolve(padded, np.ones(3) / 3, "valid")
    return np.asarray(np.ptp(sliding_window_view(smooth, values.size), axis=0))
