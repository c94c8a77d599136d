"""One screen of one part of a project, as it stood at one revision, and the result that it shows."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING, cast

import numpy as np

from situcrete.core.errors import InputError
from situcrete.core.notices import Notice, name_settings
from situcrete.core.settings import options_of
from situcrete.report.blocks import Figure, Note
from situcrete.report.output import csv_bytes
from situcrete.result import Result
from situcrete.web import site
from situcrete.web.calls import Call, Workspace, call_of, typed_for, with_edits_told
from situcrete.web.kinds import Screen, role_of
from situcrete.web.project import Part, Project
from situcrete.web.store import Revision
from situcrete.web.tables import refuse_shared_names, sheet_of
from situcrete.web.tasks import Task

if TYPE_CHECKING:
    from situcrete.report.drawing import Drawing
    from situcrete.survey.assessment import Assessment

PROSE_MARK = "\N{OBJECT REPLACEMENT CHARACTER}"
"""With a setting's name, it stands in a report where the engineer's own text goes."""


class Outcome:
    """A result with its report. Each figure is drawn when the browser asks, so the numbers never wait."""

    def __init__(
        self, result: Result, screen: Screen, notices: Sequence[Notice], stages: Sequence[str] = ()
    ) -> None:
        self.result, self.notices, self.stages = result, notices, stages
        marks = {name: PROSE_MARK + name for name in _prose_of(screen)}
        report = screen.job.describe(_with_settings(result, marks), screen.view)
        blocks = [part for block in report.blocks for part in getattr(block, "parts", ()) or [block]]
        # A warning that can be answered stands above the report, with its buttons.
        above = name_settings(" ".join(notice.text for notice in notices if notice.answers))
        blocks = [
            block
            for block in blocks
            if not (isinstance(block, Note) and block.answers and block.text in above)
        ]
        self.report = replace(report, blocks=blocks)
        self.figures = [block for block in blocks if isinstance(block, Figure)]
        self.drawing = lru_cache(maxsize=16)(self._draw)

    def under_click(self, number: int, across: float, up: float) -> dict[str, str]:
        """The x and y at these shares of a figure's width and height, and on a map the nearest location."""
        drawing, site_map = self.drawing(number), self.figures[number].site_map
        x = np.interp(across, drawing.frame, drawing.limits, np.nan, np.nan)
        y = np.interp(up, drawing.vertical_frame, drawing.vertical_limits)
        if site_map and site_map.to_survey:
            x, y = site_map.to_survey(x, y)
        # With three decimals, 6.125 could be taken for thousands in a table with decimal commas.
        found = {} if np.isnan(x) else {"x": f"{x:.2f}" if abs(x) >= 10 else f"{x:.4f}", "y": f"{y:.2f}"}
        if found and site_map and site_map.locations:
            locations = cast("Assessment", self.result).survey.locations.set_index("location")
            shown = locations.loc[list(site_map.locations)]
            found["nearest"] = str(((shown["x"] - x) ** 2 + (shown["y"] - y) ** 2).idxmin())
        return found

    def _draw(self, number: int) -> "Drawing":
        from situcrete.report.drawing import draw

        return draw(self.figures[number], "svg")


@dataclass
class Visit:
    """key: of the part. stage: the target whose note a pour shows. next_address: where an action leads."""

    workspace: Workspace
    revision: Revision
    project: Project
    key: str
    screen: Screen
    stage: str = ""
    next_address: str = ""

    @property
    def part(self) -> Part:
        return self.project.parts[self.key]

    @property
    def address(self) -> str:
        return f"/p/{self.revision.key}/{self.key}/{self.screen.name}"

    def turn_to(self, key: str, screen: str = "", query: str = "") -> None:
        """After this action, show the part's screen of that name, or else its first."""
        part = self.project.parts[key]
        screens = {known.name: known for known in role_of(part.role).screens}
        # A register that waits to be taken in comes before the morning's table.
        wanted = "register" if part.files.get("register") else screen
        self.key, self.screen = key, screens.get(wanted) or next(iter(screens.values()))
        self.next_address = self.address + query

    @property
    def typed(self) -> dict[str, str]:
        return typed_for(self.project, self.part, self.screen)

    @property
    def takes_long(self) -> bool:
        """Such a job starts only when the user says so."""
        return "workers" in options_of(self.screen.job.settings)

    @cached_property
    def call(self) -> Call:
        return call_of(self.project, self.part, self.screen)

    @cached_property
    def task_key(self) -> str:
        """A screen that depends on no other keeps its result while the rest of the project changes."""
        depends = self.project.kind == "site" or self.screen.reads
        basis = (self.revision.key, self.revision.number) if depends else self.call.key
        return hashlib.sha256(repr((basis, self.key, self.screen.name, self.stage)).encode()).hexdigest()

    def task(self) -> Task:
        """Its value is the screen's `Outcome`."""
        return self.workspace.tasks.start(self.task_key, self._outcome, self.address, self.takes_long)

    def morning_task(self) -> Task:
        """Its value is the lines of a site's morning table."""
        work = partial(site.morning_lines, self.workspace, self.project)
        return self.workspace.tasks.start(
            f"{self.revision.key}-{self.revision.number}", work, self.revision.key
        )

    def result(self, **stated: str) -> Result:
        """To be handed over, with the engineer's own text and whatever else is `stated`."""
        task = self.task()
        task.ended.wait()
        if not task.value:
            raise task.error or InputError("The calculation was cancelled")
        prose = {name: self.typed.get(name, "") for name in _prose_of(self.screen)}
        return _with_settings(task.value.result, prose | stated)

    def _outcome(self) -> Outcome:
        workspace, project, part, call = self.workspace, self.project, self.part, self.call
        if part.role == "pour":
            morning, notices = site.judged(workspace, project, self.key)
            if part.name not in morning.estimates:
                raise InputError.asking(notices)
            stages = list(morning.estimates[part.name])
            note = morning.note(part.name, self.stage if self.stage in stages else "")
            if note.curve and not note.curve.mix:
                note = replace(note, settings=replace(note.settings, mix=project.parts[part.mix].name))
            told = site.with_unplaced_told(with_edits_told(note, part.files), project)
            return Outcome(told, self.screen, notices, stages)
        if part.role == "site":
            return Outcome(site.whole_morning(workspace, project), self.screen, ())
        if part.mix:
            call = replace(call, files=call.files | {"curve": [site.curve_of(workspace, project, part.mix)]})
        if earlier := self.screen.reads:
            made = csv_bytes(workspace.execute(call_of(project, part, earlier)))
            # What the user has said of the part's own table is not said of this one.
            call = call_of(project, replace(part, answers=[]), self.screen)
            call.files["table"] = [workspace.store.keep(f"{earlier.name}.csv", made)]
        result = workspace.execute(call)
        for place in call.job.inputs:
            if place.links and place.name in call.files:
                refuse_shared_names(sheet_of(workspace, part, place.name))
        return Outcome(result, self.screen, result.all_notices())


def _prose_of(screen: Screen) -> list[str]:
    return [name for name, option in options_of(screen.job.settings).items() if option.prose]


def _with_settings(result: Result, changes: dict[str, str]) -> Result:
    return replace(result, settings=replace(result.settings, **changes))  # type: ignore[arg-type]
