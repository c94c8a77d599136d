"""Each specimen's P and S arrivals and zero times, from records or as typed."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from situcrete.core.errors import InputError
from situcrete.modulus.model.arrivals import refine_onsets
from situcrete.modulus.model.classic import aic_pick, threshold_pick
from situcrete.modulus.model.earlier import earliest_onset
from situcrete.modulus.model.onset import (
    FASTEST_SHEAR,
    Onset,
    ShearWindow,
    first_onset,
    shear_onset,
    window_without_p,
)
from situcrete.modulus.model.trace import prepare
from situcrete.modulus.picks.evidence import Evidence, Row, cause_of, combine, is_moved, typed
from situcrete.modulus.read.channels import open_record
from situcrete.modulus.record import Link, NoNumberError, PickedValue, Record
from situcrete.modulus.settings import ModulusSettings

_FASTEST = 8000.0  # m/s; whatever comes sooner is crosstalk
_LONGEST_PERIOD = 8  # of the shortest travel time; whatever is slower is drift
_AGREEMENT = 0.03
_ALIKE = 0.7  # the correlation of repeats that may be averaged
_CLASSIC: dict[str, Callable[[Record, float], PickedValue]] = {"threshold": threshold_pick, "aic": aic_pick}


@dataclass(frozen=True)
class Passage:
    """A wave's arrival and the instrument's zero time, in seconds."""

    arrival: PickedValue
    zero: PickedValue

    @property
    def travel(self) -> float:
        return self.arrival.value - self.zero.value


@dataclass(frozen=True)
class _Request:
    """A record to pick. Times are in seconds and the length in metres."""

    row: int
    links: tuple[Link, ...]  # more than one are averaged
    zero: float
    soonest: float  # the shortest travel time that is possible
    longest_period: float
    length: float = 0.0
    p_travel: float = math.nan


def _mean(records: Sequence[Record]) -> Record:
    """On the first one's times."""
    first, *others = records
    if not others:
        return first
    values = np.array([np.interp(first.time, each.time, each.values) for each in records])
    # Covariances one sample apart, from which white noise drops out.
    centred = values - values.mean(axis=1, keepdims=True)
    shared = centred[:, 1:] @ centred[:, :-1].T
    if not (shared > _ALIKE * np.sqrt(np.abs(np.outer(shared.diagonal(), shared.diagonal())))).all():
        raise NoNumberError("the repeated records disagree")
    return replace(first, values=values.mean(axis=0))


class WavePicker:
    """Picks many specimens at a time, and keeps the evidence but not the samples."""

    def __init__(self, settings: ModulusSettings) -> None:
        self.settings = settings
        self.evidence: list[Evidence] = []
        self._references: dict[tuple[str | float, ...], PickedValue] = {}

    def passages(self, rows: Sequence[Row], wave: str, p_travels: Sequence[float]) -> list[Passage]:
        """Threads may call this at once, after `zero` has seen every row."""
        zeros = [self.zero(row, wave) for row in rows]
        requests = []
        for row, zero, p_travel in zip(rows, zeros, p_travels, strict=True):
            length = row["path"]
            links = row[f"{wave}_record"] if zero.found else []
            limits = length / _FASTEST, _LONGEST_PERIOD * length / _FASTEST
            requests.append(
                [_Request(row["row"], (link,), zero.value, *limits, length, p_travel) for link in links]
            )
        return [
            self._override(row, wave, combine(picks, _AGREEMENT, zero.value), zero)
            for row, zero, picks in zip(rows, zeros, self._repeats(requests, wave), strict=True)
        ]

    def _repeats(
        self, requests: list[list[_Request]], wave: str, suffix: str = ""
    ) -> list[list[PickedValue]]:
        """Each record's pick, also kept as evidence. Repeats that are all withheld are averaged."""
        each = iter(self._pick([request for own in requests for request in own], wave))
        found = []
        for own in requests:
            read = [next(each) for _ in own]
            picks = [pick for _, pick in read]
            if len(own) > 1 and all(pick.withheld > 0 for pick in picks):
                links = tuple(request.links[0] for request in own)
                ((_, mean),) = self._pick([replace(own[0], links=links)], wave)
                if mean.found:
                    picks = [replace(mean, method=f"{mean.method} of the repeats' mean")] * len(own)
            for request, (channel, _), pick in zip(own, read, picks, strict=True):
                self.evidence.append(Evidence(request.row, wave + suffix, request.links[0], channel, pick))
            found.append(picks)
        return found

    def _override(self, row: Row, wave: str, automatic: PickedValue, zero: PickedValue) -> Passage:
        """A typed pick comes first, then a typed velocity, which needs no time, then a typed time."""
        arrival = automatic
        if not math.isnan(row[f"{wave}_pick"]):
            time = row[f"{wave}_pick"] * 1e-6
        elif not math.isnan(row[f"{wave}_velocity"]):
            return Passage(typed(math.nan, math.nan, automatic.found), PickedValue(0.0, 0.0))
        else:
            time = row[f"{wave}_time"] * 1e-6
        if not math.isnan(time):
            deviation = abs(time - zero.value) * self.settings.typed_uncertainty / 100
            arrival = typed(time, deviation, automatic.found or is_moved(row, wave))
        if not zero.found:
            arrival = PickedValue(flag=f"no zero time, because the reference record fails: {zero.flag}")
        elif arrival.value <= zero.value:
            arrival = PickedValue(flag="the arrival is not after the zero time")
        elif zero.flag and arrival.found and not arrival.flag:
            arrival = replace(arrival, flag=f"in the reference record, {zero.flag}")
        return Passage(arrival, zero)

    def zero(self, row: Row, wave: str) -> PickedValue:
        """As typed, or the arrival through a reference bar less the time stamped on it, or 0."""
        given, links = row[f"{wave}_zero_time"], row[f"{wave}_reference"]
        if not math.isnan(given):
            return PickedValue(given * 1e-6, 0.0, "typed")
        if not links:
            return PickedValue(0.0, 0.0)
        stamped = row[f"{wave}_reference_time"] * 1e-6
        bar = (wave, stamped, *(link.written for link in links))
        if bar not in self._references:
            requests = [
                _Request(row["row"], (link,), 0.0, 0.6 * stamped, max(5 * stamped, 1e-4)) for link in links
            ]
            pick = combine(self._repeats([requests], wave, " reference")[0], _AGREEMENT)
            zero = pick.value - stamped
            self._references[bar] = PickedValue(zero, pick.deviation, "reference bar", pick.flag)
        return self._references[bar]

    def _pick(self, requests: Sequence[_Request], wave: str) -> list[tuple[str, PickedValue]]:
        """Each record's channel and pick."""
        channels, picks, onsets = [""] * len(requests), dict[int, PickedValue](), dict[int, Onset]()
        for place, request in enumerate(requests):
            try:
                record = _mean([open_record(link, self.settings) for link in request.links])
                channels[place] = record.channel
                begun = self._begin(record, request, wave)
            except (NoNumberError, InputError) as error:
                begun = cause_of(error)
            if isinstance(begun, Onset):
                onsets[place] = begun
            else:
                picks[place] = begun

        def refined(places: list[int]) -> dict[int, PickedValue]:
            found = refine_onsets([onsets[at] for at in places], [requests[at].zero for at in places])
            return dict(zip(places, found, strict=True))

        # With no P time, an S record's own first wave is picked first, and sets the window.
        for place, first in refined([at for at in onsets if wave == "s" and not onsets[at].shear]).items():
            request, trace = requests[place], onsets[place].trace
            time = first.value if first.found else first.withheld
            try:
                onsets[place] = shear_onset(
                    trace, window_without_p(trace, request.zero, time, request.length)
                )
            except NoNumberError as error:
                picks[place] = cause_of(error)
        picks |= refined([place for place in onsets if place not in picks])
        return [(channel, picks[place]) for place, channel in enumerate(channels)]

    def _begin(self, record: Record, request: _Request, wave: str) -> Onset | PickedValue:
        earliest = request.zero + request.soonest
        trace = prepare(record, earliest, request.longest_period)
        after_p = wave == "s" and not math.isnan(request.p_travel)
        window = ShearWindow(request.zero, request.p_travel) if after_p else None
        first = shear_onset(trace, window) if window else first_onset(trace)
        if classic := _CLASSIC.get(self.settings.picker):
            pick = classic(record, window.limits[0] if window else earliest)
            if wave == "s" and not window:
                return replace(pick, flag="with no P time, this picker may take the precursor")
            return pick
        slow_after = request.zero + request.length / FASTEST_SHEAR if request.length else math.inf
        return earliest_onset(record, first, request.zero, earliest, slow_after) if wave == "p" else first
