"""Which peak is the fundamental. Every mode of one specimen must imply the same stiffness.

Peaks are compared by the bar velocity, sqrt(E / density), that each would imply.
"""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from operator import attrgetter
from typing import NamedTuple

from situcrete.modulus.model.spectrum import Band, Peak
from situcrete.modulus.record import PickedValue

_BAR_VELOCITIES = (900.0, 6500.0)  # m/s: from ruined concrete to beyond steel
_ANY_BAND = (150.0, 50e3)  # where the size is not known

# Tuned on simulated taps as in benchmarks/modulus_taps.py. Spreads are of logarithms.
_USUAL_VELOCITY = 3700  # m/s
_USUAL_SPREAD = 0.25
_MODE_SPREAD = 0.04  # between two modes' bar velocities
_WAVE_SPREAD = 0.1  # between a mode's and a wave's
_RISE_SPREAD = 0.04  # from the last freeze-thaw reading: frost hardly ever raises a frequency
_FALL_SPREAD = 0.15
_WORST_COST = 6  # so that one bad record cannot drag another to its overtone
_FLAGGED_MARGIN = 2  # of cost, between the best peak and the next


@dataclass(frozen=True)
class Tap:
    """A record's peaks. `scale` is its mode's frequency per m/s of bar velocity, NaN if unknown."""

    mode: str
    peaks: Sequence[Peak]
    scale: float
    band: Band
    earlier: float = math.nan  # the same mode's frequency at the last freeze-thaw reading


class _Option(NamedTuple):
    """A peak taken as the fundamental: minus twice its log probability, and its bar velocity."""

    cost: float
    velocity: float
    peak: Peak


def default_band(scale: float) -> Band:
    """Where a mode's fundamental can lie.

    Parameters
    ----------
    scale
        The mode's frequency per bar velocity [Hz per m/s]; NaN if the specimen's size is not known.

    Returns
    -------
    The lowest and highest frequency [Hz].
    """
    return _ANY_BAND if math.isnan(scale) else (scale * _BAR_VELOCITIES[0], scale * _BAR_VELOCITIES[1])


def _misfit(value: float, expected: float, spread: float) -> float:
    """Minus twice a log probability with long tails; nothing where either value is unknown."""
    distance = math.log(value / expected) / spread
    return 0.0 if math.isnan(distance) else min(4 * math.log1p(distance**2 / 3), _WORST_COST)


def _own_cost(tap: Tap, peak: Peak, scales: Mapping[str, float]) -> float:
    """Minus twice the log probability that a peak is the fundamental, by its record and earlier ones."""
    velocity = peak.frequency / tap.scale
    cost = -2 * math.log(min(1.0, peak.height / 0.2))
    if math.isnan(tap.earlier):
        cost += _misfit(velocity, _USUAL_VELOCITY, _USUAL_SPREAD)
    else:
        spread = _RISE_SPREAD if peak.frequency > tap.earlier else _FALL_SPREAD
        cost += _misfit(peak.frequency, tap.earlier, spread)
    # Nothing rings below a fundamental, except another mode that the same tap set off.
    others = [velocity * scale for mode, scale in scales.items() if mode != tap.mode]
    for lower in tap.peaks:
        if lower.frequency < peak.frequency:
            foreseen = any(abs(lower.frequency / other - 1) < 0.05 for other in others)
            twin = lower.frequency > 0.8 * peak.frequency  # too close to have `peak` as its overtone
            share = lower.height / peak.height
            cost += 2 * min(share, 1) if foreseen or twin else 7 * min(1.0, lower.height / 0.06)
    return cost


def choose_peak(
    own: Tap,
    others: Sequence[Tap],
    scales: Mapping[str, float],
    typed: Sequence[float],
    waves: Sequence[float],
) -> PickedValue:
    """Choose the peak of a tap that is its fundamental.

    Parameters
    ----------
    own, others
        The tap, and one tap in each of the specimen's other modes.
    scales
        Each mode's frequency per bar velocity [Hz per m/s].
    typed, waves
        The bar velocities [m/s] that typed frequencies and ultrasonic waves imply; NaN where unknown.

    Returns
    -------
    The frequency and its standard deviation [Hz], flagged if another peak is nearly as likely.
    """
    options = []
    for tap in (own, *others):
        costs = []
        for peak in tap.peaks:
            velocity = peak.frequency / tap.scale
            cost = _own_cost(tap, peak, scales)
            cost += sum(_misfit(velocity, known, _MODE_SPREAD) for known in typed)
            cost += sum(_misfit(velocity, known, _WAVE_SPREAD) for known in waves)
            costs.append(_Option(cost, velocity, peak))
        options.append(sorted(costs, key=attrgetter("cost"))[:4])
    costs_by_peak = defaultdict[Peak, list[float]](list)
    for choice in product(*options):
        pairs = combinations([option.velocity for option in choice], 2)
        apart = sum(_misfit(first, second, _MODE_SPREAD) for first, second in pairs)
        costs_by_peak[choice[0].peak].append(sum(option.cost for option in choice) + apart)
    best = min(costs_by_peak, key=lambda peak: min(costs_by_peak[peak]))
    least, rival, *_ = *sorted(map(min, costs_by_peak.values())), math.inf
    flag = "another peak may be the fundamental" if rival - least < _FLAGGED_MARGIN else ""
    if best.steady:
        flag = "the tone does not die away, so it may be interference"
    candidates = tuple(peak.frequency for peak in own.peaks if peak is not best)
    return PickedValue(
        best.frequency, best.deviation, "fitted peak", flag, candidates, own.band, best.damping
    )
