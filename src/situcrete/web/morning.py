"""The morning view of a site: what is new, and what needs the engineer."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any

from situcrete.web.project import Project
from situcrete.web.store import Store

Lines = dict[str, dict[str, Any]]
"""By pour, as `site.morning_lines` gives them."""
_STALE = timedelta(hours=12)  # so that yesterday's download is caught, and a logger on UTC is not
_ROUTINE = {"reached", "not yet", "no log", "no target"}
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
    now = datetime.now()
    if project.example:  # it stands on the morning of its last reading
        readings = (target["last_reading"] for line in lines.values() for target in line["targets"])
        now = datetime.fromisoformat(max(filter(None, readings), default=day))
    sections: dict[str, Lines] = {heading: {} for heading in (_NEED_ATTENTION, _NEW, _WAITING, _DONE)}
    for pour, line in lines.items():
        targets = [dict(target) for target in line["targets"]]
        for target in targets:
            # With no earlier morning to compare with, the time of reaching tells.
            is_old = (
                (pour, target["stage"]) in reached
                if yesterday
                else _before(target["reached"], now - timedelta(days=1))
            )
            target["new"] = target["status"] == "reached" and not is_old
            is_waiting = target["status"] == "not yet" or target["keep_covered"]
            target["stale"] = is_waiting and _before(target["last_reading"], now - _STALE)
        sections[_heading(targets)][pour] = line | {"name": project.parts[pour].name, "targets": targets}
    store.remember(f"{key} {day}", sections)
    store.remember(f"{key} mornings", [day, *earlier])
    return Morning(sections, earlier)


def _before(time: str | None, moment: datetime) -> bool:
    return time is not None and datetime.fromisoformat(time) < moment


def _heading(targets: list[dict[str, Any]]) -> str:
    statuses = {target["status"] for target in targets}
    # A limit that was passed days ago matters for as long as the pour is kept covered.
    if statuses - _ROUTINE or any(
        target["stale"] or (target["over_limit"] and target["keep_covered"]) for target in targets
    ):
        return _NEED_ATTENTION
    if any(target["new"] for target in targets):
        return _NEW
    return _DONE if statuses == {"reached"} else _WAITING
