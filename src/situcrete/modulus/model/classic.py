"""The two usual pickers, for those whose method names one. They search where the default does."""

import math

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.modulus.record import NoNumberError, PickedValue, Record

_THRESHOLD = 0.1  # of the tallest crest
_NOISE_MARGIN = 4  # standard deviations


def _up_to_tallest_crest(record: Record, earliest: float) -> tuple[Floats, float]:
    """The samples from `earliest` to the tallest crest, about their quiet level, and the first's time."""
    first = max(0, math.ceil((earliest - record.start) / record.interval))
    values = record.values[first:]
    crest = int(np.abs(values - np.median(values)).argmax())
    if crest < 8:
        raise NoNumberError("the tallest crest comes too early to pick; try the default picker")
    values = values[: crest + 1]
    return values - np.median(values[: crest // 4]), record.start + first * record.interval


def threshold_pick(record: Record, earliest: float) -> PickedValue:
    """Where a line through the flank that first passes a threshold meets the quiet level.

    Parameters
    ----------
    record, earliest
        The receiver's channel, and the time from which to search [s].

    References
    ----------
    The method of the study that `static` cites. The two thresholds are this project's own.
    """
    wave, start = _up_to_tallest_crest(record, earliest)
    noise = float(wave[: wave.size // 4].std())
    threshold = min(max(_THRESHOLD * abs(wave[-1]), _NOISE_MARGIN * noise), abs(wave[-1]))
    passed = int((np.abs(wave) >= threshold).argmax())
    wave = wave * np.sign(wave[passed])
    lobe = wave[passed:][: int(np.append(wave[passed:] < 0, True).argmax())]
    foot = passed - int(np.append(wave[passed::-1] < 0.2 * lobe.max(), True).argmax())
    foot = max(min(foot, passed - 1), 0)
    flank = np.arange(foot, min(passed + int((lobe >= 0.8 * lobe.max()).argmax()) + 2, wave.size))
    slope, intercept = np.polyfit(flank, wave[flank], 1)
    if slope <= 0:
        raise NoNumberError("the signal has no flank at the threshold")
    onset = -intercept / slope
    deviation = math.hypot(noise / slope, (passed - onset) / 2, 0.3)
    return PickedValue(start + onset * record.interval, deviation * record.interval, "threshold")


def aic_pick(record: Record, earliest: float) -> PickedValue:
    """The split into two stretches of unlike variance that Akaike's information criterion prefers.

    Parameters
    ----------
    record, earliest
        The receiver's channel, and the time from which to search [s].

    References
    ----------
    Maeda's form of the criterion: k ln(variance before k) + (n - k) ln(variance after k).
    """
    wave, start = _up_to_tallest_crest(record, earliest)
    count = np.arange(1, wave.size + 1)

    def spread(values: Floats) -> Floats:
        variance = np.cumsum(values**2) / count - (np.cumsum(values) / count) ** 2
        return np.asarray(count * np.log(np.maximum(variance, 1e-8 * wave[-1] ** 2)))

    criterion = (spread(wave)[:-1] + spread(wave[::-1])[-2::-1])[2:-2]
    best = int(criterion.argmin())
    # The samples whose criterion is within a hundredth of its whole range.
    near = np.count_nonzero(criterion <= criterion[best] + 0.01 * np.ptp(criterion))
    return PickedValue(start + (best + 2.5) * record.interval, near / 2 * record.interval, "AIC")


CLASSIC_PICKERS = {"threshold": threshold_pick, "aic": aic_pick}
