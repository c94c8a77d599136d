"""Hold each arrival against what else the table knows: the specimen's taps, and its batch."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from statistics import median

from situcrete.modulus.columns import MODES, WAVES
from situcrete.modulus.model.arrivals import MAY_BE_SHEAR, RIVAL
from situcrete.modulus.picks.evidence import MOVED, TYPED, Row
from situcrete.modulus.picks.waves import Passage
from situcrete.modulus.record import PickedValue

_FEWEST_OTHERS = 3
_SCATTER = 0.025  # the median miss of a batch that can speak for a specimen
_AGREEMENT = 0.03
_LATER_WAVE = 1.45  # times the batch's travel time: an S wave comes at 1.5 to 1.9
_LEAST_P = 0.85  # of the bar velocity, which no P wave is slower than
_FASTEST_BAR = 5200.0  # m/s; above it, the resonance is the more likely to be wrong


def second_opinions(
    rows: Sequence[Row],
    passages: Mapping[int, Mapping[str, Passage]],
    frequencies: Mapping[int, Mapping[str, PickedValue]],
) -> Iterator[tuple[int, str, PickedValue]]:
    """The row, the wave and the new pick, of each arrival that is withheld or released."""
    batches = defaultdict[str, list[Row]](list)
    for row in rows:
        batches[f"{row['mix']}|{row['age']}|{row['cycles']}"].append(row)
    for batch in batches.values():
        for wave in WAVES:
            own = [(row, passages[row["row"]][wave]) for row in batch]
            line = _travel_line([(row["path"], passage.travel) for row, passage in own if passage.travel > 0])
            for row, passage in own:
                bar = _bar_velocity(row, frequencies[row["row"]]) if wave == "p" else math.nan
                noisy = any(other.arrival.withheld > 0 for other in passages[row["row"]].values())
                if pick := _opinion(row, passage, line[0] + line[1] * row["path"], bar, noisy):
                    yield row["row"], wave, pick


def _opinion(
    row: Row, passage: Passage, expected: float, bar_velocity: float, noisy: bool
) -> PickedValue | None:
    """A batch only confirms a record's own best guess: to choose another could hide a poor specimen."""
    pick = passage.arrival
    travel = (pick.value if pick.found else pick.withheld) - passage.zero.value
    if pick.method in (TYPED, MOVED) or not travel > 0:
        return None
    too_slow = row["path"] / travel < _LEAST_P * bar_velocity
    as_batch = abs(travel / expected - 1) < _AGREEMENT
    if not pick.found:
        rung = pick.flag.startswith(MAY_BE_SHEAR) and bar_velocity > 0
        if too_slow or not (rung or as_batch):
            return None
        method = f"agreement with its {'resonance' if rung else 'batch'}"
        return PickedValue(pick.withheld, pick.withheld_deviation, method, "", pick.candidates, pick.window)
    if too_slow:
        return pick.withhold("the wave is slower than the specimen's resonance allows")
    if noisy and pick.flag == RIVAL and not as_batch:
        return pick.withhold(f"{RIVAL}, and the specimen's other wave is no clearer")
    # Segments and frozen specimens are tested because some may be far slower than the rest.
    alike = not row["segment"] and math.isnan(row["cycles"]) and math.isnan(bar_velocity)
    if alike and travel > _LATER_WAVE * expected:
        return pick.withhold(
            "the wave is far slower than in its batch, so it is a later one or the specimen is unsound"
        )
    return None


def _bar_velocity(row: Row, frequencies: Mapping[str, PickedValue]) -> float:
    """The lowest that the specimen's modes imply."""
    sure = [mode for mode in MODES if not frequencies[mode].flag]
    velocities = [frequencies[mode].value / row[f"{mode}_scale"] for mode in sure]
    return min((velocity for velocity in velocities if velocity < _FASTEST_BAR), default=math.nan)


def _travel_line(points: list[tuple[float, float]]) -> tuple[float, float]:
    """Travel time against path, as a delay and a slope; NaN unless the batch keeps to one line.

    Paths of unlike length also show a delay that no zero time took off.
    """
    if len(points) < _FEWEST_OTHERS:
        return math.nan, math.nan
    points.sort()
    half = len(points) // 2
    (short, soon), (long, late) = (
        map(median, zip(*part, strict=True)) for part in (points[:half], points[-half:])
    )
    if long > 1.3 * short and len(points) > _FEWEST_OTHERS:
        slope = (late - soon) / (long - short)
        delay = median(travel - slope * path for path, travel in points)
    else:
        delay, slope = 0.0, median(travel / path for path, travel in points)
    misses = sorted(abs((delay + slope * path) / travel - 1) for path, travel in points)
    agreed = misses[max(half, _FEWEST_OTHERS - 1)] < _SCATTER and slope > 0
    return (delay, slope) if agreed else (math.nan, math.nan)
