"""A probe is in one pour at a time, and every probe is in some pour."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import combinations
from pathlib import Path

from situcrete.core.glossary import key
from situcrete.core.notices import Answer, Notice
from situcrete.core.settings import confirmation
from situcrete.core.wording import listed
from situcrete.maturity.read.casting import typed_time
from situcrete.maturity.read.sensors import called
from situcrete.maturity.read.temperatures import LEFT_OUT
from situcrete.maturity.registered import sensor_names
from situcrete.maturity.site_pours import OWN_SENSORS, SHARED, Followed, SiteFiles

_Probe = tuple[Path, str, str]
"""Its file, the pour that the file names if any, and its name."""


def part_sensors(pours: Sequence[Followed], files: SiteFiles) -> Iterator[Notice]:
    """Stop or shorten the pours that read one probe, and yield the site's warnings."""
    yield from _count_mentioned(pours, files)
    judged = sorted(
        (pour for pour in pours if pour.judged), key=lambda pour: pour.highest.log.cast or datetime.min
    )
    readers: dict[_Probe, list[int]] = defaultdict(list)
    for at, pour in enumerate(judged):
        for probe in _probes(pour, pour.highest.log.sensors):
            readers[probe].append(at)
    spare = _unclaimed(pours)
    for one, other in sorted({pair for own in readers.values() for pair in combinations(own, 2)}):
        if judged[one].judged and judged[other].judged:
            has_spare = bool({path for path, *_ in spare} & set(judged[other].logs))
            yield from _part(judged[one], judged[other], has_spare, files)
    if spare:
        text = f"Sensors in the logs that no pour names: {listed(sorted({name for *_, name in spare}))}."
        yield Notice(LEFT_OUT, "warning", text)


def _probes(pour: Followed, names: Sequence[str]) -> set[_Probe]:
    return {(path, key(pour.highest.settings.pour), name) for path in pour.logs for name in names}


def _count_mentioned(pours: Sequence[Followed], files: SiteFiles) -> Iterator[Notice]:
    """A sensor that no pour claims is that pour's whose row names it, in whatever column."""
    unread = files.register.unread.values()
    spare = _unclaimed(pours)
    for pour in (pour for pour in pours if pour.judged and spare and unread):
        names = [name for name in pour.highest.log.left_out if _probes(pour, [name]) <= spare]
        wanted = sensor_names(cells.texts[at] for cells in unread for at in pour.entry.rows)
        if own := sorted({names[at] for want in wanted for at in called(names, want)}):
            pour.entry.add_sensors(own)
            files.follow(pour)
            text = f"{pour.entry.title} counts {listed(own)} too, since its row names them."
            yield Notice("sensor-counted", "note", text)


def _unclaimed(pours: Sequence[Followed]) -> set[_Probe]:
    """One of them may be in the coldest concrete."""
    claimed = {probe for pour in pours if pour.judged for probe in _probes(pour, pour.highest.log.sensors)}
    logs = {(*pour.logs, pour.highest.settings.pour): pour for pour in pours if pour.judged}.values()
    spare = {
        probe
        for pour in logs
        for name in pour.highest.log.left_out
        if not (own := _probes(pour, [name])) & claimed
        for probe in own
    }
    names = list({name for *_, name in spare})
    for cells in (pour.entry.cells for pour in pours if not pour.judged):
        for want in cells.get("sensors", "*" if "log" in cells else "").split(","):
            named = set(called(names, want.strip()))
            names = [name for at, name in enumerate(names) if at not in named]
    left = set(names)
    return {probe for probe in spare if probe[2] in left}


def _part(earlier: Followed, later: Followed, has_spare: bool, files: SiteFiles) -> Iterator[Notice]:
    """A channel may move on once its pour is released, unless the later pour may have probes of its own."""
    log, other, cast = earlier.highest.log, later.highest.log, later.highest.log.cast
    if cast and (ended := log.time_at(log.ages[-1])) and ended <= cast:
        return
    names = listed(sorted(set(log.sensors) & set(other.sensors)))
    text = f"{earlier.entry.title} and {later.entry.title} both read {names}."
    # "T1*" takes in T10's probes by accident.
    patterns = any("*" in want for pour in (earlier, later) for want in pour.highest.settings.sensors)
    meant = not has_spare and (log.sensors == other.sensors or not patterns)
    released = log.time_at(earlier.highest.decision.age)
    if (
        earlier.entry.confirms(SHARED, names)
        or later.entry.confirms(SHARED, names)
        or (meant and log.cast == cast)
    ):
        yield Notice("shared-sensors", "warning", text)
    elif meant and cast and released and released <= cast:
        earlier.entry.cells["log_end"] = typed_time(cast)
        files.follow(earlier)
        moved = f"{text} From {typed_time(cast)} they count for {later.entry.title} alone."
        yield Notice("shared-sensors", "warning", moved)
    else:
        answers = [confirmation("Those probes measure both pours", SHARED, names), OWN_SENSORS]
        if cast and cast != log.cast:
            left = f"{earlier.entry.name}: log_end={typed_time(cast)}"
            answers.insert(0, Answer("The logger moved to the later pour", "for_pour", left))
        for pour in (earlier, later):
            pour.questions.append(Notice("shared-sensors", "question", text, answers=tuple(answers)))
