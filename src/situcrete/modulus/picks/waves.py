"""Each specimen's P and S arrivals and zero times, from records or as typed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import cast

import numpy as np

from situcrete.modulus.columns import WAVES
from situcrete.modulus.model.arrivals import refine_onsets
from situcrete.modulus.model.classic import CLASSIC_PICKERS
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
from situcrete.modulus.picks.specimen import TYPED, Evidence, Specimen, combine
from situcrete.modulus.read.channels import open_record
from situcrete.modulus.record import NoNumberError, PickedValue, Record
from situcrete.modulus.settings import ModulusSettings

_FASTEST = 8000.0  # m/s; whatever comes sooner is crosstalk
_LONGEST_PERIOD = 8  # of the shortest travel time; whatever is slower is drift
_AGREEMENT = 0.03
_ALIKE = 0.7  # the correlation of repeats that may be averaged


@dataclass(frozen=True, kw_only=True)
class _Search:
    """Records of one wave, and where in them it can lie. Times are in seconds and the path in metres.

    `earliest` is the shortest possible travel time.
    """

    repeats: list[Evidence]
    zero: float
    earliest: float
    longest_period: float
    path: float = 0.0
    p_travel: float = math.nan


def pick_zero_times(specimens: Sequence[Specimen], settings: ModulusSettings) -> None:
    """As typed, or the arrival through a reference bar less the time stamped on it, or 0."""
    bars: dict[str, PickedValue] = {}
    for specimen, wave in product(specimens, WAVES):
        typed, links = specimen[f"{wave}_zero_time"], specimen[f"{wave}_reference"]
        zero = PickedValue(0.0, 0.0)
        if not math.isnan(typed):
            zero = PickedValue(typed * 1e-6, 0.0, TYPED)
        elif links:
            stamped = specimen[f"{wave}_reference_time"] * 1e-6
            if (bar := f"{wave} {stamped} {links}") not in bars:
                repeats = [Evidence(f"{wave} reference", link) for link in links]
                specimen.evidence += repeats
                search = _Search(
                    repeats=repeats, zero=0.0, earliest=0.6 * stamped, longest_period=max(5 * stamped, 1e-4)
                )
                (pick,) = _pick_repeats([search], wave, settings)
                bars[bar] = replace(pick, value=pick.value - stamped, method="reference bar")
            zero = bars[bar]
        specimen.zeros[wave] = zero


def pick_arrivals(specimens: Sequence[Specimen], wave: str, settings: ModulusSettings) -> None:
    """Many specimens are picked at once, since their pulses are fitted together. P comes before S."""
    searches = []
    for specimen in specimens:
        zero, path = specimen.zeros[wave], specimen["path"]
        repeats = [Evidence(wave, link) for link in specimen[f"{wave}_record"] if zero.found]
        specimen.evidence += repeats
        search = _Search(
            repeats=repeats,
            zero=zero.value,
            earliest=path / _FASTEST,
            longest_period=_LONGEST_PERIOD * path / _FASTEST,
            path=path,
            p_travel=path / specimen.velocity("p") if wave == "s" else math.nan,
        )
        searches.append(search)
    for specimen, pick in zip(specimens, _pick_repeats(searches, wave, settings), strict=True):
        specimen.picks[wave] = pick
        _apply_typed(specimen, wave, settings)


def _apply_typed(specimen: Specimen, wave: str, settings: ModulusSettings) -> None:
    """A typed pick comes first, then a typed velocity, which needs no time, then a typed time."""
    time, zero = specimen[f"{wave}_pick"] * 1e-6, specimen.zeros[wave]
    if math.isnan(time):
        if not math.isnan(specimen[f"{wave}_velocity"]):
            specimen.override(wave, math.nan, math.nan)
            specimen.zeros[wave] = PickedValue(0.0, 0.0)
            return
        time = specimen[f"{wave}_time"] * 1e-6
    if not math.isnan(time):
        specimen.override(wave, time, abs(time - zero.value) * settings.typed_uncertainty / 100)
    arrival = specimen.picks[wave]
    if not zero.found:
        arrival = PickedValue(flag=f"the reference record gives no zero time: {zero.flag}")
    elif arrival.value <= zero.value:
        arrival = PickedValue(flag="the arrival is not after the zero time; check both")
    elif zero.flag and arrival.found and not arrival.flag:
        arrival = replace(arrival, flag=f"in the reference record, {zero.flag}")
    specimen.picks[wave] = arrival


def _pick_repeats(searches: Sequence[_Search], wave: str, settings: ModulusSettings) -> list[PickedValue]:
    """Pick each record, and combine each search's. Repeats that are all withheld are averaged."""
    alone = [replace(search, repeats=[evidence]) for search in searches for evidence in search.repeats]
    for search, pick in zip(alone, _pick(alone, wave, settings), strict=True):
        search.repeats[0].pick = pick
    for search in searches:
        if len(search.repeats) > 1 and all(evidence.pick.is_withheld for evidence in search.repeats):
            (mean,) = _pick([search], wave, settings)
            for evidence in search.repeats if mean.found else ():
                evidence.pick = replace(mean, method=f"{mean.method} of the repeats' mean")
    return [combine(search.repeats, _AGREEMENT, search.zero) for search in searches]


def _pick(searches: Sequence[_Search], wave: str, settings: ModulusSettings) -> list[PickedValue]:
    """The arrival in the mean of each search's records."""
    found = [_first_estimate(search, wave, settings) for search in searches]

    def fitted(in_shear_window: bool) -> dict[int, PickedValue]:
        onsets = {
            place: onset
            for place, onset in enumerate(found)
            if isinstance(onset, Onset) and bool(onset.shear) == in_shear_window
        }
        return dict(zip(onsets, refine_onsets(list(onsets.values())), strict=True))

    picks = fitted(in_shear_window=False)
    # With no P time, an S record's own first wave is picked first, and sets the window.
    for place, first in picks.items() if wave == "s" else ():
        trace = cast(Onset, found[place]).trace
        try:
            found[place] = shear_onset(trace, window_without_p(trace, first.guess, searches[place].path))
        except NoNumberError as error:
            found[place] = PickedValue(flag=error.flag)
    picks |= fitted(in_shear_window=True)
    travel_times = (picks[place] if isinstance(begun, Onset) else begun for place, begun in enumerate(found))
    return [pick.delayed(search.zero) for pick, search in zip(travel_times, searches, strict=True)]


def _first_estimate(search: _Search, wave: str, settings: ModulusSettings) -> Onset | PickedValue:
    """A first onset for a pulse to be fitted to, or else the final pick. Its time is of travel."""
    window = None if math.isnan(search.p_travel) else ShearWindow(search.p_travel)
    try:
        record = _averaged([open_record(evidence.link, settings) for evidence in search.repeats])
        record = replace(record, start=record.start - search.zero)
        search.repeats[0].channel = record.channel
        trace = prepare(record, search.earliest, search.longest_period)
        first = shear_onset(trace, window) if window else first_onset(trace)
        if classic := CLASSIC_PICKERS.get(settings.picker):
            pick = classic(record, window.limits[0] if window else search.earliest)
            if wave == "s" and not window:
                return replace(pick, flag="with no P time, this picker may take the P wave for the S wave")
            return pick
    except NoNumberError as error:
        return PickedValue(flag=error.flag)
    slow_after = search.path / FASTEST_SHEAR or math.inf  # a reference bar has no path
    return earliest_onset(record, first, search.earliest, slow_after) if wave == "p" else first


def _averaged(records: Sequence[Record]) -> Record:
    """On the first one's times."""
    first, *others = records
    if not others:
        return first
    values = np.array([np.interp(first.time, record.time, record.values) for record in records])
    # Covariances one sample apart, from which white noise drops out.
    centred = values - values.mean(axis=1, keepdims=True)
    shared = centred[:, 1:] @ centred[:, :-1].T
    if not (shared > _ALIKE * np.sqrt(np.abs(np.outer(shared.diagonal(), shared.diagonal())))).all():
        raise NoNumberError("the repeated records disagree")
    return replace(first, values=values.mean(axis=0))
