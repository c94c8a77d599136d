"""A log's faults: found for each sensor, tabled, and worded with what to do next."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from situcrete.core.notices import Answer, Notice
from situcrete.core.progress import track
from situcrete.core.settings import confirmation
from situcrete.core.wording import listed
from situcrete.maturity.model.faults import LogFault, SensorHistory, find_holes, sensor_history
from situcrete.maturity.model.probes import HOUR, is_measured
from situcrete.maturity.plausible import POSSIBLE, WARMEST_FRESH, is_possible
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
_CONFIRMABLE = {
    **dict.fromkeys(FLAT_KINDS, ("The concrete really kept that temperature", FLAT_LOG)),
    **dict.fromkeys(
        ("long gap", "far apart"), ("The concrete was never colder than the readings on either side", "gap")
    ),
}
_PROBE_KINDS = ("dead", "long gap", "late start", "jump", *FLAT_KINDS)
_MOST_NAMED = 4


def flat_subjects(log: Log) -> list[str]:
    """What a user may confirm, to state that the whole log's flat readings are real, or one sensor's."""
    return [f"flat {name}" for name in ("log", *log.sensors)]


def _stretch(log: Log, sensor: str, start: float, end: float) -> str:
    return f"{sensor} from {log.when(start)} to {log.when(end)}"


def stretches(log: Log, faults: Iterable[LogFault], *kinds: str) -> str:
    """The sensor and the times of each fault of these kinds. An answer that names them covers no other."""
    return ", ".join(
        _stretch(log, fault.sensor, fault.start, fault.end) for fault in faults if fault.kind in kinds
    )


def sensor_histories(
    log: Log, settings: LogSettings, as_read: bool = False, as_meter: bool = False
) -> list[SensorHistory]:
    """Judge each sensor of a log.

    Parameters
    ----------
    as_read
        Count flat stretches and unseen nights in full, as for specimens in a curing room.
    as_meter
        Count as a maturity meter does.
    """
    holes, longest_gap = find_holes(log.ages), settings.longest_gap * HOUR
    filled = zip(log.readings, np.isfinite(log.readings), strict=True)
    measured = not as_read and any(is_measured(log.ages[good], row[good]) for row, good in filled)

    def is_real(sensor: str, kind: str, start: float, end: float) -> bool:
        if kind == "flat" and (as_read or settings.confirms(FLAT_LOG) or settings.confirms(f"flat {sensor}")):
            return True
        stated = (given.partition(": ")[2] for given in settings.confirm if given.startswith(kind))
        return any(f", {_stretch(log, sensor, start, end)}, " in f", {shown}, " for shown in stated)

    sensors = track(zip(log.sensors, log.readings, strict=True), "Checking sensors", len(log.sensors))
    return [
        sensor_history(
            name,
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


def without_blanket(settings: EstimateSettings, log: Log, faults: list[LogFault]) -> EstimateSettings:
    """The settings as a workbook stores them: "flat log" gives way to the stretches that it covered."""
    confirmed = [given for given in settings.confirm if not given.casefold().startswith("flat ")]
    if flats := stretches(log, faults, "flat"):
        confirmed.append(f"{FLAT_LOG}: {flats}")
    return replace(settings, confirm=tuple(confirmed))


def fault_table(faults: list[LogFault]) -> pd.DataFrame:
    table = pd.DataFrame(faults, columns=LogFault._fields).rename(columns={"kind": "fault"})
    return table[["sensor", "fault", "start", "end", "treatment"]]


def sensor_reasons(log: Log, faults: list[LogFault]) -> list[Notice]:
    """A notice for each kind of fault, with the time of its earliest."""
    kinds = dict.fromkeys(fault.kind for fault in faults)
    return [_reason(log, [fault for fault in faults if fault.kind == kind]) for kind in kinds]


def _told_as(log: Log, fault: LogFault) -> str:
    """Readings are also lacking where a probe was never plugged in, or is rejected from a sudden rise on."""
    if fault.kind not in ("dead", "long gap"):
        return fault.kind
    readings = log.readings[log.sensors.index(fault.sensor)]
    if fault.kind == "dead" and not is_possible(readings).any():
        return "unused"
    at = int(np.searchsorted(log.ages, fault.start))
    if not (readings[at] < readings[at + 1] <= POSSIBLE[1] and log.ages[at + 1] < fault.end):
        return fault.kind
    return "covered" if fault.kind == "dead" and readings[at + 1] <= WARMEST_FRESH else "rejected"


def _reason(log: Log, faults: list[LogFault]) -> Notice:
    """The faults are all of one kind."""
    first = min(faults, key=lambda fault: fault.start)
    kind, told = first.kind, _told_as(log, first)
    names = list(dict.fromkeys(fault.sensor for fault in (first, *faults)))
    event, action = _WORDING[told]
    text = f"Sensor {first.sensor} {event.format(start=log.when(first.start), end=log.when(first.end))}."
    if names[1:]:
        text += f" The same holds for {listed(names[1:], _MOST_NAMED)}."
    answers = []
    if kind in _CONFIRMABLE:
        answers.append(confirmation(*_CONFIRMABLE[kind], stretches(log, faults, kind)))
    if told in ("step", "covered") and log.times is not None:
        covered = log.ages[log.ages > first.start][0] if told == "covered" else first.start
        answers.append(Answer("It was cast then", "cast", log.when(covered)))
    if others := ",".join(name for name in log.sensors if name not in names):
        if kind in _PROBE_KINDS:
            answers.append(Answer("The other sensors cover the coldest concrete", "sensors", others))
        elif kind == "frost" and len(names) == 1 and log.air is None:
            answers.append(
                Answer(f"{first.sensor} hangs in the air, outside the concrete", "sensors", others)
            )
    return log.source.notice(kind.replace(" ", "-"), "warning", f"{text} {action}.", answers=answers)
