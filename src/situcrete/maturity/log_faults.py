"""A log's faults: found for each sensor, tabled, and worded with what to do next."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats
from situcrete.core.notices import Answer, Notice
from situcrete.core.progress import track
from situcrete.core.settings import confirmation
from situcrete.core.wording import listed
from situcrete.maturity.model.faults import LogFault, SensorHistory, find_holes, sensor_history
from situcrete.maturity.model.probes import HOUR, is_measured
from situcrete.maturity.plausible import POSSIBLE, WARMEST_FRESH
from situcrete.maturity.read.temperatures import Log
from situcrete.maturity.settings import EstimateSettings, LogSettings

FLAT_KINDS = ("stuck", "constant")
FLAT_LOG = "flat log"
BY_TEST = "release by a test of the concrete in place"
_FLAT_WORDING = (
    "hardly changes from {start} to {end}, as a stuck probe would",
    f"Confirm that it is real, or {BY_TEST}",
)
_WORDING = {
    "frost": ("froze at {start}, before it reached the target", f"Protect the concrete, and {BY_TEST}"),
    "dead": (
        "has given no good reading since {start}, before it reached the target",
        f"Download or mend the logger, or {BY_TEST}",
    ),
    "unused": (
        "has no reading at all",
        f"If it is not in this pour, choose the other sensors. If it is, {BY_TEST}",
    ),
    "covered": (
        "rose at {start} faster than concrete can, and is not counted from then",
        f"If the concrete reached it only then, give that casting time. If not, {BY_TEST}",
    ),
    "rejected": (
        "rose at {start} faster than concrete can, so its readings until {end} are not counted",
        f"Check the probe and the log's unit, or {BY_TEST}",
    ),
    "long gap": (
        "has no good reading from {start} to {end}, too long a gap to bridge",
        f"Add the missing readings, or {BY_TEST}",
    ),
    "far apart": (
        "was read at {start} and next at {end}, too far apart to show the night",
        f"Add the night's readings, or {BY_TEST}",
    ),
    "late start": (
        "has no good reading until {end}, so the first hours are unknown",
        f"Check the casting time, join it in one column with a probe that it replaced, or {BY_TEST}",
    ),
    "jump": (
        "rose at {start} faster than concrete can, and stayed up",
        f"Correct the readings, or {BY_TEST}",
    ),
    "too hot": (
        "passed the peak limit at {start}, beyond the temperatures at which maturity is known to hold",
        f"Calibrate with breaks cured as hot, or {BY_TEST}",
    ),
    "step": (
        "changed at once at {start}, as if the concrete reached it only then",
        "Give the date and time of the pour",
    ),
    **dict.fromkeys(FLAT_KINDS, _FLAT_WORDING),
}
_PROBE_KINDS = ("dead", "long gap", "late start", "jump", *FLAT_KINDS)
_MOST_NAMED = 4


def flat_subject(sensor: str) -> str:
    """What a user confirms to state that a sensor's flat readings, or the whole "log"'s, are real."""
    return f"flat {sensor}"


def _stretch(log: Log, sensor: str, start: float, end: float) -> str:
    return f"{sensor} from {log.when(start)} to {log.when(end)}"


def _stretches(log: Log, found: Iterable[tuple[LogFault, str]]) -> str:
    return ", ".join(_stretch(log, sensor, fault.start, fault.end) for fault, sensor in found)


def confirm_stretches(label: str, subject: str, log: Log, found: Iterable[tuple[LogFault, str]]) -> Answer:
    """The answer that covers these faults, each of its sensor, and none with other times."""
    return confirmation(label, subject, _stretches(log, found))


def sensor_histories(
    log: Log, settings: LogSettings, as_read: bool = False, as_meter: bool = False
) -> list[SensorHistory]:
    """`as_read`: flat stretches and unseen nights are counted in full."""
    holes, longest_gap = find_holes(log.ages), settings.longest_gap * HOUR
    filled = zip(log.readings, np.isfinite(log.readings), strict=True)
    measured = not as_read and any(is_measured(log.ages[good], row[good]) for row, good in filled)

    def is_real(sensor: str, kind: str, start: float, end: float) -> bool:
        if kind == "flat" and (
            as_read or settings.confirms(FLAT_LOG) or settings.confirms(flat_subject(sensor))
        ):
            return True
        stated = (given.partition(": ")[2] for given in settings.confirm if given.startswith(kind))
        return any(f", {_stretch(log, sensor, start, end)}, " in f", {shown}, " for shown in stated)

    sensors = track(zip(log.sensors, log.readings, strict=True), "Checking sensors", len(log.sensors))
    return [
        sensor_history(
            log.ages,
            readings,
            holes,
            longest_gap,
            measured=measured,
            is_real=partial(is_real, name),
            as_meter=as_meter,
        )
        for name, readings in sensors
    ]


def confirmed_flats(log: Log, faults: Sequence[Sequence[LogFault]]) -> str:
    """Each flat stretch that is counted on the user's word, in words."""
    pairs = zip(log.sensors, faults, strict=True)
    return _stretches(log, [(fault, name) for name, own in pairs for fault in own if fault.kind == "flat"])


def without_blanket(
    settings: EstimateSettings, log: Log, faults: Sequence[Sequence[LogFault]]
) -> EstimateSettings:
    """As a workbook stores them: "flat log" gives way to the stretches that it covered in this run."""
    others = [given for given in settings.confirm if not given.casefold().startswith("flat ")]
    flats = confirmed_flats(log, faults)
    return replace(settings, confirm=(*others, f"{FLAT_LOG}: {flats}") if flats else tuple(others))


def fault_table(log: Log, faults: Sequence[Sequence[LogFault]]) -> pd.DataFrame:
    pairs = zip(log.sensors, faults, strict=True)
    rows = [(name, *fault[:4]) for name, own in pairs for fault in own]
    return pd.DataFrame(rows, columns=["sensor", "fault", "start", "end", "treatment"])


def sensor_reasons(log: Log, faults: list[list[LogFault]], settings: EstimateSettings) -> list[Notice]:
    """A notice for each kind among each sensor's `faults`, timed by the earliest."""
    kinds: dict[str, list[tuple[LogFault, str]]] = {}
    for name, own in zip(log.sensors, faults, strict=True):
        for fault in own:
            kinds.setdefault(fault.kind, []).append((fault, name))
    return [_reason(log, found, settings) for found in kinds.values()]


def _told_as(log: Log, fault: LogFault, readings: Floats) -> str:
    """Readings are also lacking where a probe was never plugged in, or is rejected from a sudden rise on."""
    if fault.kind not in ("dead", "long gap"):
        return fault.kind
    if fault.kind == "dead" and not ((POSSIBLE[0] <= readings) & (readings <= POSSIBLE[1])).any():
        return "unused"
    at = int(np.searchsorted(log.ages, fault.start))
    if not (readings[at] < readings[at + 1] <= POSSIBLE[1] and log.ages[at + 1] < fault.end):
        return fault.kind
    return "covered" if fault.kind == "dead" and readings[at + 1] <= WARMEST_FRESH else "rejected"


def _reason(log: Log, found: list[tuple[LogFault, str]], settings: EstimateSettings) -> Notice:
    first, sensor = min(found, key=lambda pair: pair[0].start)
    names = list(dict.fromkeys([sensor, *(name for _, name in found)]))
    told = _told_as(log, first, log.readings[log.sensors.index(sensor)])
    fault, action = _WORDING[told]
    text = f"Sensor {sensor} {fault.format(start=log.when(first.start), end=log.when(first.end))}."
    if names[1:]:
        text += f" So too {listed(names[1:], _MOST_NAMED)}."
    answers = []
    if first.kind in FLAT_KINDS:
        answers.append(confirm_stretches("The concrete really kept that temperature", FLAT_LOG, log, found))
    if told in ("step", "covered") and log.times is not None:
        covered = log.ages[log.ages > first.start][0] if told == "covered" else first.start
        answers.append(Answer("It was cast then", "cast", log.when(covered)))
    if first.kind in ("long gap", "far apart"):
        label = "The concrete was never colder than the readings on either side"
        answers.append(confirm_stretches(label, "gap", log, found))
    if others := ",".join(name for name in log.sensors if name not in names):
        if first.kind in _PROBE_KINDS:
            answers.append(Answer("The other sensors cover the coldest concrete", "sensors", others))
        elif first.kind == "frost" and len(names) == 1 and log.air is None:
            answers.append(Answer(f"{sensor} hangs in the air, and is in no concrete", "sensors", others))
    return log.source.notice(first.kind.replace(" ", "-"), "warning", f"{text} {action}.", answers=answers)
