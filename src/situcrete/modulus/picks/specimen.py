"""A specimen's records and picks, and how repeated records become one pick."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from statistics import median, stdev
from typing import Any

from situcrete.modulus.record import Link, PickedValue

TYPED, MOVED = "typed", "moved by hand"


@dataclass
class Evidence:
    """What one record gave. `measure` is a wave or a mode, or "p reference" or "s reference"."""

    measure: str
    link: Link
    channel: str = ""
    pick: PickedValue = PickedValue()


@dataclass
class Specimen:
    """A row of the table, and what is picked from its records.

    place: the row's position in the table. Its number in the file is among the cells, as `row`.
    cells: by quantity. Those that name records hold `Link`s, and `path` is the pulse's, in m.
    picks: the arrival [s] of each wave and the frequency [Hz] of each mode.
    zeros: the instrument's zero time [s] for each wave.
    """

    place: int
    cells: dict[str, Any]
    picks: dict[str, PickedValue] = field(default_factory=dict)
    zeros: dict[str, PickedValue] = field(default_factory=dict)
    evidence: list[Evidence] = field(default_factory=list)

    def __getitem__(self, quantity: str) -> Any:
        return self.cells[quantity]

    def records(self, measure: str) -> list[Evidence]:
        return [evidence for evidence in self.evidence if evidence.measure == measure]

    def by_hand(self, measure: str) -> PickedValue | None:
        """The typed value that stands in place of the records' own, if there is one."""
        pick = self.picks.get(measure)
        return pick if pick and pick.method in (TYPED, MOVED) else None

    def travel(self, wave: str) -> float:
        return self.picks[wave].value - self.zeros[wave].value

    def velocity(self, wave: str) -> float:
        """Near enough to guide the other picks."""
        return float(self["path"] / self.travel(wave) if self.picks[wave].found else self[f"{wave}_velocity"])

    def override(self, measure: str, value: float, deviation: float) -> None:
        """Put a typed value in place of what the records gave."""
        # A reopened workbook names the record on which a pick was set, but may lack the file.
        set_on_record = self[f"{measure}_record"] and not math.isnan(self[f"{measure}_pick"])
        moved = self.picks[measure].found or set_on_record
        self.picks[measure] = PickedValue(value, deviation, MOVED if moved else TYPED)


def combine(repeats: Sequence[Evidence], agreement: float, zero: float = 0.0) -> PickedValue:
    """The median of repeated records. Their range should be under `agreement` of their value less `zero`."""
    picks = [evidence.pick for evidence in repeats] or [PickedValue()]
    if len(picks) == 1:
        return picks[0]
    found = [pick for pick in picks if pick.found]
    guesses = [pick for pick in picks if pick.is_withheld]
    flags = dict.fromkeys(pick.flag for pick in picks if pick.flag and not (found and pick.is_withheld))
    if not found:
        return replace((guesses or picks)[0], flag="; ".join(flags))
    values = [pick.value for pick in found]
    middle = median(values)
    allowed = agreement * (middle - zero)
    # A withheld pick has no say in the value, but it counts against a lone one that it contradicts.
    doubts = [pick.withheld for pick in guesses if len(found) == 1]
    agreeing = [abs(value - middle) <= 1.5 * allowed for value in values + doubts]
    if 2 * sum(agreeing) <= len(agreeing) - bool(doubts):
        return PickedValue(flag="the repeated records disagree too much to choose; set the pick by hand")
    if max(values) - min(values) > allowed:
        flags["the repeated records disagree, and their median is used"] = None
    # Repeats share their picker's bias, so they never narrow the uncertainty of one pick.
    scatter = stdev(values) / math.sqrt(len(values)) if len(values) > 1 else 0.0
    return PickedValue(
        value=middle,
        deviation=max(median(pick.deviation for pick in found), scatter),
        method=f"median of {len(found)} of {len(picks)} records",
        flag="; ".join(flags),
        damping=median(pick.damping for pick in found),
    )
