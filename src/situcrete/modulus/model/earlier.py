"""Look for a weak wave ahead of the one that was found, at its frequency or any higher one."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from scipy.ndimage import median_filter

from situcrete.core.arrays import Floats
from situcrete.modulus.model.onset import Onset, first_onset
from situcrete.modulus.model.pulses import PER_PERIOD
from situcrete.modulus.model.trace import HALF, prepare
from situcrete.modulus.record import NoNumberError, PickedValue, Record

_WINDOW = 4  # quarter periods over which power is averaged
_MOST_WAVES = 3
_DWARFED = 6
_P_OVER_S_TIME = np.array([0.5, 0.75])  # with room for the pulse's first cycle
_QUIET = 7  # peak to peak, in standard deviations of the noise
_FEWEST_LEVELS = 5  # of the digitiser: with fewer, a faint wave is rounded away


@dataclass(frozen=True)
class EarlierThresholds:
    """Tuned on the same records as those of `onset`, and on the `TUNING` families."""

    over_noise: float  # of power
    few_windows: float  # added to that, over the number of windows from which the noise is known
    octaves: int  # above these, a burst must be strong, and gives no number: it may be interference
    over_last: float  # over the window before: crosstalk only dies away


# A wave slow enough to be an S wave is likely to have a P wave ahead, so less evidence will do.
AHEAD_OF_FAST = EarlierThresholds(over_noise=20, few_windows=80, octaves=4, over_last=4)
AHEAD_OF_SLOW = EarlierThresholds(over_noise=12, few_windows=0, octaves=6, over_last=2.5)
_FAINTEST = 1e-4  # the noise is taken as no less than this share of the record's range
_OCTAVES, _STRONG = 6, 20


def earliest_onset(record: Record, found: Onset, earliest: float, slow_after: float) -> Onset | PickedValue:
    """Go back from a wave to any weaker one that comes before it.

    Parameters
    ----------
    record, found
        The P record, and the first wave that stood out in it.
    earliest, slow_after
        The shortest possible travel time, and the one beyond which a wave could be an S wave [s].

    Returns
    -------
    The earliest wave's onset, or a withheld pick if a wave is seen that cannot be timed.
    """
    faintest, period = _FAINTEST * float(np.ptp(found.trace.values)), found.trace.period
    found = _without_later_wave(record, found, earliest)
    for _ in range(_MOST_WAVES):
        later, later_period = found.time, found.trace.period
        ahead = record.part(0, record.position(later - later_period / 3))
        needs = AHEAD_OF_SLOW if later > slow_after else AHEAD_OF_FAST
        search = partial(
            _clearest_burst,
            gate=record.position(earliest),
            period=later_period / record.interval,
            faintest=faintest,
        )
        # A running median removes spikes. It is slow, so it waits until something is seen.
        burst = search(ahead.values, needs) and search(median_filter(ahead.values, 3), needs)
        if not burst:
            break
        start, samples = burst
        time, weak_period = record.start + start * record.interval, samples * record.interval
        if later - time < later_period and weak_period > later_period / 3:
            break  # its own first half cycle, which the fitted pulse weighs
        # This part leaves out the crosstalk, which would pass for noise.
        part = ahead.part(max(int(start - 4.5 * samples), 0), start + 10 * samples)
        weak = _onset_in(part, max(earliest, time - 3 * weak_period), 3 * weak_period)
        may_be_interference = period > 0.7 * 2**needs.octaves * weak_period
        if not weak or abs(weak.time - time) > 2 * weak_period or may_be_interference:
            guess = PickedValue(time, weak_period / 2, candidates=(later,))
            return guess.withhold("a weaker wave seems to come first")
        found = replace(weak, later=(later, *found.later))
    return replace(found, may_be_shear=found.time > slow_after and _could_hide_p_wave(record, found))


def _onset_in(part: Record, earliest: float, longest_period: float) -> Onset | None:
    try:
        return first_onset(prepare(part, earliest, max(longest_period, 8 * part.interval)))
    except NoNumberError:
        return None


def _could_hide_p_wave(record: Record, found: Onset) -> bool:
    """Were `found` the S wave, whether crosstalk or coarse digitising covers the time of its P wave."""
    trace = found.trace
    start, stop = found.time * _P_OVER_S_TIME
    loudest = trace.peak_to_peak[trace.index(start) : trace.index(stop) + 1].max()
    samples = record.values[record.position(start) + 1 : record.position(stop) + 1]
    return bool(loudest > _QUIET * trace.noise_floor or np.unique(samples).size < _FEWEST_LEVELS)


def _without_later_wave(record: Record, found: Onset, earliest: float) -> Onset:
    """A wave that is dwarfed by a later one is timed again without it, at its own period."""
    trace = found.trace
    amplitude = trace.peak_to_peak[found.crest :]
    dwarfed = amplitude > _DWARFED * amplitude[:PER_PERIOD].max()
    if not dwarfed.any():
        return found
    part = record.part(0, record.position(trace.time(found.crest + int(dwarfed.argmax()) - HALF)))
    again = _onset_in(part, max(earliest, found.time - trace.period), 1.5 * trace.period)
    return again if again and again.trace.period < 0.7 * trace.period else found


def _clearest_burst(
    values: Floats, needs: EarlierThresholds, gate: int, period: float, faintest: float
) -> tuple[int, int] | None:
    """The start and period of the clearest burst after `gate`, octave by octave. All are in samples."""
    total, quarter = np.cumsum(values), period / 4
    clearest, burst = 1.0, None
    for octave in range(_OCTAVES):
        step, quarter = round(quarter), quarter / 2
        if step < 1:
            break
        # A half period's mean less its neighbours' passes one octave, and no offset or drift.
        sums = total[::step]
        first = max(gate // step - 3, _WINDOW // 2)
        if sums.size - 6 - _WINDOW < first:
            continue
        passed = sums[6:] - sums[:-6] - 3 * (sums[4:-2] - sums[2:-4])
        power = np.convolve(passed * passed, np.ones(_WINDOW) / _WINDOW / (6 * step) ** 2, "valid")
        tallest = float(power[first:].max())
        rise = first + int((power[first:] > tallest / 4).argmax())
        quiet = np.sort(power[: max(rise - _WINDOW // 2, 1)])
        if needs is AHEAD_OF_SLOW:  # whatever is louder is taken for crosstalk, not for noise
            quiet = quiet[: max(int(quiet.searchsorted(tallest)), 1)]
        needed = needs.over_noise + needs.few_windows * _WINDOW / quiet.size
        level = needed * max(
            float(quiet[quiet.size // 2 if quiet.size > 10 * _WINDOW else quiet.size // 4]),
            (faintest * (1 if octave < needs.octaves else _STRONG)) ** 2,
        )
        if tallest <= clearest * level:
            continue
        steps = np.abs(np.diff(values))
        level = max(level, float(steps[steps > 0].min(initial=np.inf) / 2) ** 2)  # the last digit flickers
        last = power[np.maximum(np.arange(first, power.size) - _WINDOW - 2, 0)]
        rising = power[first:] * (power[first:] > np.maximum(level, needs.over_last * last))
        if rising.max() > clearest * level:
            start = first + int((rising > 0).argmax()) + _WINDOW + 2
            clearest, burst = rising.max() / level, (start * step, 4 * step)
    return burst
