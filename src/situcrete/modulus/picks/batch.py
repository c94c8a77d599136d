"""Hold each arrival against what else the table knows: the specimen's taps, and its batch."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from statistics import median

import numpy as np

from situcrete.modulus.columns import MODES, WAVES
from situcrete.modulus.model.arrivals import MAY_BE_SHEAR, RIVAL
from situcrete.modulus.picks.specimen import Specimen
from situcrete.modulus.record import PickedValue

_FEWEST_OTHERS = 3
_SCATTER = 0.025  # the median miss of a batch that can speak for a specimen
_AGREEMENT = 0.03
_LATER_WAVE = 1.45  # times the batch's travel time: an S wave comes at 1.5 to 1.9
_LEAST_P = 0.85  # of the bar velocity, which no P wave is slower than
_FASTEST_BAR = 5200.0  # m/s; above it, the resonance is the more likely to be wrong


def check_against_batches(specimens: Sequence[Specimen]) -> None:
    """Withhold the arrivals that the rest of the table contradicts, and give those that it confirms."""
    batches = defaultdict[str, list[Specimen]](list)
    for specimen in specimens:
        batches[f"{specimen['mix']}|{specimen['age']}|{specimen['cycles']}"].append(specimen)
    revised = []
    for batch, wave in product(batches.values(), WAVES):
        timed = [specimen for specimen in batch if specimen.travel(wave) > 0]
        delay, slope = _travel_line([(specimen["path"], specimen.travel(wave)) for specimen in timed])
        for specimen in batch:
            if pick := _confirmed_or_withheld(specimen, wave, expected=delay + slope * specimen["path"]):
                revised.append((specimen, wave, pick))
    for specimen, wave, pick in revised:
        specimen.picks[wave] = pick
        for evidence in specimen.records(wave):
            if not math.isnan(evidence.pick.guess):
                evidence.pick = pick


def _confirmed_or_withheld(specimen: Specimen, wave: str, expected: float) -> PickedValue | None:
    """A batch only confirms a record's own best guess: to choose another could hide a poor specimen."""
    pick = specimen.picks[wave]
    travel = pick.guess - specimen.zeros[wave].value
    if specimen.by_hand(wave) or not travel > 0:
        return None
    bar_velocity = _bar_velocity(specimen) if wave == "p" else math.nan
    too_slow = specimen["path"] / travel < _LEAST_P * bar_velocity
    as_batch = abs(travel / expected - 1) < _AGREEMENT
    if not pick.found:
        as_resonance = pick.flag.startswith(MAY_BE_SHEAR) and bar_velocity > 0
        if too_slow or not (as_resonance or as_batch):
            return None
        method = f"agreement with its {'resonance' if as_resonance else 'batch'}"
        return PickedValue(pick.withheld, pick.withheld_deviation, method, "", pick.candidates, pick.window)
    if too_slow:
        return pick.withhold("the wave is slower than the specimen's resonance allows")
    if pick.flag == RIVAL and not as_batch and any(specimen.picks[other].is_withheld for other in WAVES):
        return pick.withhold(f"{RIVAL}, and the specimen's other wave is no clearer")
    # Segments and frozen specimens are tested because some may be far slower than the rest.
    alike = not specimen["segment"] and math.isnan(specimen["cycles"]) and math.isnan(bar_velocity)
    if alike and travel > _LATER_WAVE * expected:
        return pick.withhold(
            "the wave is far slower than in its batch, so it is a later one or the specimen is unsound"
        )
    return None


def _bar_velocity(specimen: Specimen) -> float:
    """The lowest that the specimen's modes imply."""
    sure = [mode for mode in MODES if not specimen.picks[mode].flag]
    velocities = [specimen.picks[mode].value / specimen[f"{mode}_scale"] for mode in sure]
    return min((velocity for velocity in velocities if velocity < _FASTEST_BAR), default=math.nan)


def _travel_line(points: list[tuple[float, float]]) -> tuple[float, float]:
    """Travel time against path, as a delay and a slope; NaN unless the batch keeps to one line.

    Paths of unlike length also show a delay that no zero time took off.
    """
    if len(points) < _FEWEST_OTHERS:
        return math.nan, math.nan
    paths, travels = np.array(sorted(points)).T
    half = len(points) // 2
    short, long = median(paths[:half]), median(paths[-half:])
    delay, slope = 0.0, median(travels / paths)
    if long > 1.3 * short and len(points) > _FEWEST_OTHERS:
        slope = (median(travels[-half:]) - median(travels[:half])) / (long - short)
        delay = median(travels - slope * paths)
    misses = np.abs((delay + slope * paths) / travels - 1)
    agreed = np.count_nonzero(misses < _SCATTER) > max(half, _FEWEST_OTHERS - 1) and slope > 0
    return (delay, slope) if agreed else (math.nan, math.nan)
