"""The morning view of a site: what is new, what needs the engineer, and which issued notes no longer hold."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any

from situcrete.web.project import Project
from situcrete.web.store import Issued, Store

Lines = dict[str, dict[str, Any]]
"""By pour, as `site.morning_lines` gives them."""
_STALE = timedelta(hours=12)  # so that yesterday's download is caught, and a logger on UTC is not
today = date.today
_NEED_ATTENTION, _NEW, _WAITING, _DONE = "Needs you", "Reached since yesterday", "Waiting", "Reached earlier"


@dataclass(frozen=True)
class Morning:
    """sections: the pours' lines under each heading. days: those whose table is kept, the latest first."""

    sections: dict[str, Lines]
    days: list[str]


def morning_of(store: Store, key: str, project: Project, lines: Lines) -> Morning:
    """Sort today's lines, and keep them for tomorrow to be compared with."""
    day, days = today().isoformat(), store.recall(f"{key} mornings", [])
    earlier = [kept for kept in days if kept < day]
    yesterday = store.recall(f"{key} {earlier[0]}") if earlier else None
    reached = {
        (pour, target["stage"])
        for section in (yesterday or {}).values()
        for pour, line in section.items()
        for target in line["targets"]
        if target["status"] == "reached"
    }
    readings = [target["last_reading"] for line in lines.values() for target in line["targets"]]
    # The example stands on the morning of its last reading.
    now = (
        datetime.fromisoformat(max(filter(None, readings)))
        if project.example and any(readings)
        else datetime.now()
    )
    sections: dict[str, Lines] = {heading: {} for heading in (_NEED_ATTENTION, _NEW, _WAITING, _DONE)}
    for pour, line in lines.items():
        targets = [dict(target) for target in line["targets"]]
        for target in targets:
            # With no earlier morning to compare with, the time of reaching tells.
            unseen = (
                (pour, target["stage"]) not in reached
                if yesterday
                else not _before(target["reached"], now - 2 * _STALE)
            )
            target["new"] = target["status"] == "reached" and unseen
            target["stale"] = target["status"] == "not yet" and _before(target["last_reading"], now - _STALE)
        sections[_heading(targets)][pour] = line | {"name": project.parts[pour].name, "targets": targets}
    if sections != store.recall(f"{key} {day}"):
        store.remember(f"{key} {day}", sections)
        store.remember(f"{key} mornings", [day, *earlier])
    return Morning(sections, earlier)


def _before(time: str | None, moment: datetime) -> bool:
    return time is not None and datetime.fromisoformat(time) < moment


def _heading(targets: list[dict[str, Any]]) -> str:
    statuses = {target["status"] for target in targets}
    if any(target["new"] for target in targets):
        return _NEW
    if statuses - {"reached", "not yet", "no log", "no target"} or any(target["stale"] for target in targets):
        return _NEED_ATTENTION
    return _DONE if statuses == {"reached"} else _WAITING


def undone_releases(issued: list[Issued], project: Project, lines: Lines) -> list[Issued]:
    """The notes which released a pour that has since been removed, or no longer reaches their target."""
    releases = (note for note in issued if note.released is not None and note.number not in project.withdrawn)
    return [note for note in releases if not _holds(note, lines.get(note.part, {}).get("targets", ()))]


def _holds(note: Issued, targets: list[dict[str, Any]]) -> bool:
    reached = (
        target["target"] or target["target_maturity"] for target in targets if target["status"] == "reached"
    )
    return any(round(amount, 6) >= round(note.released or 0, 6) for amount in reached)
