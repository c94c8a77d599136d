"""The default picker: a first onset, refined by a fitted pulse where the record follows one."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from situcrete.core.arrays import Ints
from situcrete.modulus.model.onset import Onset
from situcrete.modulus.model.pulses import PER_PERIOD, Singles, Windows, fit_pulses
from situcrete.modulus.model.trace import HALF
from situcrete.modulus.model.trust import is_sure_fit, is_sure_flank
from situcrete.modulus.record import PickedValue

RIVAL = "another half cycle may be the arrival"
MAY_BE_SHEAR = "this may be the S wave, since the record could hide a faint P wave before it"
_FREQUENCIES = np.geomspace(0.6, 2.2, 16, dtype=np.float32)
_P_SAMPLES, _S_SAMPLES = 4 * PER_PERIOD, 5 * PER_PERIOD

# Tuned on the same records as those of `onset`.
# Samples fitted after the crest. Later arrivals spoil a long tail, and noise spoils a short one.
_SHORT_TAIL = 10
_LONG_TAIL = 15
_CLEAR = 80  # a wave of this many times the noise, peak to peak, needs only the short tail
_P_MISFIT = 0.03  # what a fit may leave unexplained beyond the noise, as a share of the height
_S_MISFIT = 0.06
_SILENT = 0.015  # under this share of the height, peak to peak, is no half cycle of an S wave
_RIVAL_DISTANCE = 0.04  # an onset this share of the travel time away is another answer
_FLAGGED_PROBABILITY = 0.07  # that a rival is right
_TEMPERING = 4  # 2 would take the likelihood at its word, and no real pulse follows the model


def refine_onsets(onsets: Sequence[Onset]) -> list[PickedValue]:
    """Pick each arrival by a fitted pulse, or from its flank where no pulse fits.

    Parameters
    ----------
    onsets
        First estimates, all of P waves or all of S waves.

    Returns
    -------
    Each travel time and its standard deviation [s], or why there is none.
    """
    if not onsets:
        return []
    shear = onsets[0].shear is not None
    values = np.zeros((len(onsets), _S_SAMPLES if shear else _P_SAMPLES), np.float32)
    used = np.zeros(values.shape, bool)
    stretches = [_stretch_to_fit(first, values.shape[1]) for first in onsets]
    for row, (first, stretch) in enumerate(zip(onsets, stretches, strict=True)):
        part = first.trace.values[stretch]
        values[row, : part.size], used[row, : part.size] = part - part[0], True
    heights = np.ptp(values, axis=1) / 2
    values /= heights[:, None]
    origins = np.array([stretch.start for stretch in stretches])
    crests = np.array([first.crest for first in onsets]) - origins
    precursor = _precursors(onsets, origins, values, crests) if shear else None
    fits = fit_pulses(Windows(values, used, crests / PER_PERIOD, precursor))
    positions, deviations = origins[:, None] + PER_PERIOD * fits.onsets, PER_PERIOD * fits.deviations
    trials = np.stack((fits.costs, positions, deviations), axis=-1).tolist()
    return [
        _most_probable_trial(first, own)
        if _follows_pulse(first, min(own)[1], scatter, height)
        else _checked_pick(first, "flank")
        for first, own, scatter, height in zip(onsets, trials, fits.scatter, heights, strict=True)
    ]


def _stretch_to_fit(first: Onset, size: int) -> slice:
    trace, crest = first.trace, first.crest
    peak_to_peak = trace.peak_to_peak.take(crest + HALF, mode="clip")
    clear = first.shear is not None or peak_to_peak > _CLEAR * first.pre_onset_noise
    stop = min(crest + (_SHORT_TAIL if clear else _LONG_TAIL) + 1, trace.values.size)
    return slice(max(stop - size, min(trace.gate, crest - PER_PERIOD), 0), stop)


def _precursors(
    onsets: Sequence[Onset], origins: Ints, values: Singles, crests: Ints
) -> tuple[Singles, Singles]:
    """Where each precursor starts, and the frequency at which it rings before the S wave."""
    starts = np.array([first.trace.index(first.shear.p_travel) for first in onsets if first.shear]) - origins
    sample = np.arange(values.shape[1])
    alone = (sample >= starts[:, None]) & (sample < crests[:, None] - 1.25 * PER_PERIOD)
    level = (values * alone).sum(axis=1) / np.maximum(alone.sum(axis=1), 1)
    tones = np.exp(2j * np.pi * np.outer(sample / PER_PERIOD, _FREQUENCIES))
    frequency = _FREQUENCIES[np.abs(((values - level[:, None]) * alone) @ tones).argmax(axis=1)]
    frequency[alone.sum(axis=1) < PER_PERIOD] = 1
    return (starts / PER_PERIOD).astype(np.float32), frequency


def _follows_pulse(first: Onset, fitted_onset: float, scatter: float, height: float) -> bool:
    """Whether the fit explains the record. A pulse spread by its path, or echoes, it does not."""
    if first.shear is None:
        return scatter**2 - (1.5 * first.pre_onset_noise / height) ** 2 < _P_MISFIT**2
    noise = min(first.pre_onset_noise, 2 * first.trace.noise_floor) / height
    # The fit's first half cycle may be missing from a record that is quiet enough to show it.
    first_half_cycle = first.trace.peak_to_peak.take(round(fitted_onset) + HALF, mode="clip")
    return scatter**2 - 2 * noise**2 < _S_MISFIT**2 and float(first_half_cycle) >= _SILENT * height


def _most_probable_trial(first: Onset, trials: list[list[float]]) -> PickedValue:
    """The most probable trial (cost, onset, deviation), with the probability that another is right."""
    trace, shear = first.trace, first.shear
    ranked = sorted(
        (cost + (shear.cost(trace.time(onset)) if shear else 0), onset, deviation)
        for cost, onset, deviation in trials
    )
    least, best, deviation = ranked[0]
    reach = _RIVAL_DISTANCE * trace.time(best) / trace.step
    weights = {onset: math.exp((least - cost) / _TEMPERING) for cost, onset, _ in reversed(ranked)}
    total = sum(weights.values())
    rivals = tuple(onset for onset in weights if abs(onset - best) > reach)
    spread = sum(weight * (onset - best) ** 2 for onset, weight in weights.items() if onset not in rivals)
    deviation = math.sqrt(deviation**2 + spread / total + 0.15**2)
    probability = sum(weights[onset] for onset in rivals) / total
    fitted = replace(first, position=best, deviation=deviation, rivals=rivals, rival_probability=probability)
    return _checked_pick(fitted, "fitted pulse")


def _checked_pick(onset: Onset, method: str) -> PickedValue:
    """Turn samples into seconds, and flag or withhold a pick that has a likely rival."""
    trace = onset.trace
    time, deviation = onset.time, onset.deviation * trace.step
    candidates = (*map(trace.time, onset.rivals), *onset.later)
    window = onset.shear.limits if onset.shear else None
    if window and time < window[0] - 2 * trace.step:
        return PickedValue(
            flag="the only wave is too fast for an S wave; check the transducers",
            candidates=(time,),
            window=window,
        )
    pick = PickedValue(time, deviation, method, "", candidates, window)
    if not (is_sure_flank(onset) if method == "flank" else is_sure_fit(onset)):
        return pick.withhold(RIVAL)
    if deviation > _RIVAL_DISTANCE * time:
        return pick.withhold("the onset is indistinct")
    if onset.may_be_shear:
        return pick.withhold(MAY_BE_SHEAR)
    if onset.later:
        return replace(pick, flag="the arrival is weak, and a stronger wave follows")
    if onset.rival_probability > _FLAGGED_PROBABILITY:
        return replace(pick, flag=RIVAL)
    if deviation > _RIVAL_DISTANCE / 2 * time:
        return replace(pick, flag="the onset is indistinct")
    return pick
