"""A visit as a page. The templates ask for what they show, so that a screen pays for nothing else."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

from flask import get_template_attribute, request
from markupsafe import Markup

from situcrete.core.errors import InputError
from situcrete.core.notices import Notice, settings_named
from situcrete.jobs.job import Input
from situcrete.report.blocks import Figure, Report
from situcrete.web import site, tables
from situcrete.web.issuing import undone_releases
from situcrete.web.kinds import takes
from situcrete.web.morning import morning_of
from situcrete.web.project import File
from situcrete.web.sheets import Sheet
from situcrete.web.tasks import Task
from situcrete.web.visit import PROSE_MARK, Outcome, Visit

PATIENCE = 1.0  # seconds that a page waits for its result before it shows progress
_PIXELS_PER_INCH = 120
_PROSE = re.compile(rf'<p class="plain">{PROSE_MARK}(\w+)</p>')


@dataclass(frozen=True, kw_only=True)
class _PageReport(Report):
    """The shared markup calls `picture` in place of embedding a figure."""

    picture: Callable[[Figure], Markup]


class View:
    """waiting: the key of a task that was not done in time. questions: what keeps the result back."""

    def __init__(self, visit: Visit) -> None:
        self.visit, self.workspace, self.store = visit, visit.workspace, visit.workspace.store
        self.waiting = ""
        self.questions: list[Notice] = []
        self.issued = self.store.issued(visit.revision.key)
        self.sheet = cache(self._sheet)
        self.morning, self.undone = None, []
        # Once a pour is released, every screen of its site checks that the release still holds.
        if visit.screen.name == "morning" or any(note.released for note in self.issued):
            lines = self._awaited(visit.morning_task())
            if lines is not None:
                self.morning = morning_of(self.store, visit.revision.key, visit.project, lines)
                self.undone = undone_releases(self.issued, visit.project, lines)
        self.outcome: Outcome | None = self._awaited(visit.task()) if self._is_to_calculate() else None
        if visit.screen.name == "register" and visit.part.held("register"):
            try:
                self.registered = site.registered(self.workspace, visit.project)
            except InputError as error:
                self.questions += error.notices

    def _awaited(self, task: Task) -> Any:
        if not task.ended.wait(0 if self.waiting else PATIENCE):
            self.waiting = task.key
        elif task.error:
            self.questions += task.error.notices
        return None if self.waiting == task.key else task.value

    def _is_to_calculate(self) -> bool:
        visit, part = self.visit, self.visit.part
        if not visit.screen.command or part.role == "site" or "stopped" in request.args:
            return False
        if visit.call.lacks_files and not part.mix and part.role != "pour":
            return False
        return (
            not visit.takes_long or "run" in request.args or bool(self.workspace.tasks.find(visit.task_key))
        )

    def report(self) -> Markup:
        """With a link in place of each figure, and a box in place of each text of the engineer's own."""
        from situcrete.report.drawing import PAGE_WIDTH
        from situcrete.report.html import html_body

        assert self.outcome
        numbers = {id(figure): number for number, figure in enumerate(self.outcome.figures)}

        link, box = (get_template_attribute("in_report.html", macro) for macro in ("picture", "prose"))

        def picture(figure: Figure) -> Any:
            inches = (PAGE_WIDTH if figure.wide else PAGE_WIDTH / 2, figure.height)
            return link(
                self, numbers[id(figure)], figure, [round(length * _PIXELS_PER_INCH) for length in inches]
            )

        html = html_body(_PageReport(**vars(self.outcome.report), picture=picture))
        return Markup(_PROSE.sub(lambda found: box(self, found[1]), html))

    def _sheet(self, place: str, at: int = 0, name: str = "") -> Sheet | None:
        """None if the place has no such file, or it cannot be opened."""
        with suppress(InputError, IndexError):
            return tables.sheet_of(self.workspace, self.visit.part, place, at, name)
        return None

    def headers_to_type(self, place: str) -> list[str]:
        """The usual ones, or the table's own for the same things."""
        usual, sheet = tables.usual_headers(self.visit.project, self.visit.part, place), self.sheet(place)
        return list(map(sheet.header_of, usual)) if sheet else usual

    @property
    def faulty(self) -> list[str]:
        """The settings that the questions are about."""
        return [name for question in self.questions for name in settings_named(question.text)]

    def offered(self, place: Input) -> dict[str, File]:
        """By their words, the files that the user has already which suit a place."""
        project, found = self.visit.project, dict[str, File]()
        if self.visit.part.role in ("pour", "forecast") and place.name in ("log", "weather"):
            others = (part for part in project.parts.values() if part is not self.visit.part)
            return {f"{part.name}: {file.name}": file for part in others for file in part.held(place.name)}
        for revision in self.store.latest() if place.kind == "saved" else ():
            other = revision.project()
            if revision.key == self.visit.revision.key or not (other.deleted or other.example):
                for name, files in other.whole.files.items():
                    if name.startswith("kept ") and takes(place, name.split()[-1]):
                        found |= {f"{other.name}: {file.name}": file for file in reversed(files)}
        return found
