"""Issuing a report or a release note, and finding the releases that no longer hold."""

from typing import TYPE_CHECKING, cast

from situcrete.core.errors import InputError
from situcrete.web.morning import Lines
from situcrete.web.project import Project
from situcrete.web.store import Issued, now
from situcrete.web.visit import Visit

if TYPE_CHECKING:
    from situcrete.maturity.estimation import Estimate


def issue(visit: Visit, person: str) -> None:
    """Keep the screen's document as it now is, with who issued it and when."""
    store, key, seen = visit.workspace.store, visit.revision.key, visit.revision.number
    if not person:
        raise InputError("Nobody is named as issuing it", "Type your name")
    if visit.project.kind == "site" and visit.project.tray:
        cause = "Some files are not placed yet, and one may be a failed break"
        raise InputError(cause, "Place or discard them first")
    typed, title, released, by_maturity = visit.typed, visit.part.name, None, False
    result = visit.result(author=typed.get("author") or person, issue_date=typed.get("issue_date") or now())
    if visit.part.role == "pour":
        note = cast("Estimate", result)
        title, released = note.settings.element, note.settings.any_target if note.released else None
        by_maturity = bool(note.settings.target_maturity)
    document = store.keep("", result.report_bytes(".pdf"))
    number = len(store.issued(key)) + 1
    issued = Issued(
        key, number, now(), person, title, seen, document.sha256, visit.key, released, by_maturity
    )
    if store.revision(key) != visit.revision or not store.add([], [issued]):
        cause = "The project has changed since you looked, so nothing was issued"
        raise InputError(cause, "Check it, and issue it again")
    store.remember("person", person)


def undone_releases(issued: list[Issued], project: Project, lines: Lines) -> list[Issued]:
    """The notes which released a pour that has since been deleted, or no longer reaches their target."""

    def highest_reached(note: Issued) -> float:
        kind = "target_maturity" if note.by_maturity else "target"
        targets = lines.get(note.part, {}).get("targets", ())
        return max((target[kind] or 0.0 for target in targets if target["status"] == "reached"), default=0.0)

    standing = (note for note in issued if note.number not in project.withdrawn)
    # The margin is for rounding alone.
    return [note for note in standing if (note.released or 0) > highest_reached(note) + 1e-6]
