"""Putting a file in the place that the user chooses, and suggesting one."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import PurePath

from situcrete.core.cells import cell_text
from situcrete.core.errors import InputError
from situcrete.core.glossary import words
from situcrete.core.notices import Answer
from situcrete.core.settings import Settings
from situcrete.files.letterhead import open_letterhead
from situcrete.files.resume import SECOND_INPUT_SHEET, StoredJob
from situcrete.files.saved import saved_kind
from situcrete.files.word_template import open_word_template
from situcrete.files.workbook import OpenFile
from situcrete.jobs.job import Input
from situcrete.web import site
from situcrete.web.calls import Workspace
from situcrete.web.fields import fill_in, set_units
from situcrete.web.following import add_log
from situcrete.web.kinds import KINDS, PHOTO, RECORDS, places_of, role_of, takes
from situcrete.web.letterhead import keep_firm
from situcrete.web.project import File, Part, Project
from situcrete.web.sheets import Sheet
from situcrete.web.tables import forget_answers
from situcrete.web.words import place_label

_US_UNITS = {"psi", "ksi", "°F", "ft/s"}
_PLAN_SHEET = "Drilling plan"  # in the workbooks that version 0.2's page wrote
_PICTURES = (".jpg", ".jpeg", ".png")


def place(workspace: Workspace, project: Project, part: Part, name: str, file: File) -> None:
    """Put it beside the files of a place that takes several, or else instead of its one."""
    taken, held, file = places_of(part.role)[name], part.held(name), deepcopy(file)
    file.is_new = taken.kind == "table"
    if taken is PHOTO:
        # Kept as the report prints it, so that no later result waits for a camera's full picture.
        reduced = open_letterhead(None, [workspace.on_disk(file)]).photographs[0]
        file = workspace.store.keep(file.name, reduced.data)
    # These two pass to every later project, so a bad one is refused now.
    if name == "word_template":
        open_word_template(workspace.on_disk(file))
    if name == "firm":
        open_letterhead(workspace.on_disk(file), ())
    if taken is RECORDS:  # a table finds a record by its name alone
        held[:] = [record for record in held if record.name.casefold() != file.name.casefold()]
    if part.role == "pour" and taken.many:
        add_log(workspace.store, part, file)
    elif taken.many:
        held.append(file)
    else:
        if held and file.is_new:
            forget_answers(part, name)
        held[:] = [file]
    if file.is_new:
        with suppress(InputError):  # the job tells what is wrong with it
            _restore_workbook(workspace, project, part, file)
            units = {column.unit for column in Sheet(workspace, file, taken, Settings()).layout.columns}
            if units & _US_UNITS and "MPa" not in units and "units" not in project.options:
                set_units(project, "us")


def _restore_workbook(workspace: Workspace, project: Project, part: Part, file: File) -> None:
    """One of our own workbooks brings its second table, settings, firm and photographs."""
    opened = OpenFile(workspace.on_disk(file))
    stored = StoredJob(opened)
    if not (opened.book and stored.rows):
        return
    file.is_new = False
    if second := stored.take_second_table(
        name for name, taken in places_of(part.role).items() if taken.kind == "table"
    ):
        part.files[second] = [deepcopy(file)]
        part.answers.append(Answer("The workbook holds the second table", "second_sheet", SECOND_INPUT_SHEET))
    if _PLAN_SHEET in opened.book.sheets:
        part.planned = [cell_text(row[1]) for row in opened.book.cells(_PLAN_SHEET)[0][1:]]
    part.options.clear()
    set_units(project, stored.rows.get("units", ""))
    for screen in role_of(part.role).screens:
        fill_in(project, part, screen, stored.options(screen.job.settings))
    letterhead = open_letterhead(None, (), stored.letterhead)
    if letterhead.name:
        keep_firm(workspace.store, project, letterhead)
    captions = iter(stored.rows.get("caption", "").splitlines())
    part.files[PHOTO.name] = [
        replace(workspace.store.keep(photo.name, photo.data), caption=next(captions, ""))
        for photo in letterhead.photographs
    ]


@dataclass(frozen=True)
class Destination:
    """keys: of the parts that get the file. With none, a new part of this role does."""

    role: str
    keys: tuple[str, ...]
    place: Input
    words: str
    replaces: bool = False

    @property
    def value(self) -> str:
        return " ".join((self.role, self.place.name, *self.keys))


def destinations(project: Project) -> Iterator[Destination]:
    for key, part in project.parts.items():
        for name, taken in places_of(part.role).items():
            replaced = "" if taken.many else "".join(f", replacing {old.name}" for old in part.held(name))
            said = f"{part.name}: {place_label(part.role, name)}{replaced}"
            yield Destination(part.role, (key,), taken, said, bool(replaced))
    # A pour or a mix is named by the user, never after a file.
    for role in KINDS[project.kind].roles if project.kind in KINDS.keys() - {"site"} else ():
        yield Destination(role, (), places_of(role)["table"], f"A new {role_of(role).title.lower()}")


def suggested(
    workspace: Workspace, project: Project, file: File, offered: list[Destination]
) -> Destination | None:
    """The likeliest place, where one stands out. It is never one that would lose a file."""
    # What comes in day by day is tried first: a log's time is a register's column too, and a core's
    # strength a survey's. A log is no register, even while there is no pour to give it to.
    daily = {"site": places_of("pour").values(), "structure": [places_of("survey")["core_results"]]}
    places = [*daily.get(project.kind, ()), *(destination.place for destination in offered)]
    wanted = _likely_place(workspace, file, list(dict.fromkeys(places)))
    if wanted == places_of("pour")["log"] and (pours := site.pours_logged_in(project, file.name)):
        names = ", ".join(project.parts[key].name for key in pours)
        return Destination("pour", tuple(pours), wanted, f"{names}: Logs")
    fitting = [destination for destination in offered if destination.place == wanted]
    existing = [destination for destination in fitting if destination.keys]
    named = [
        destination
        for destination in existing
        if _mentions(file.name, project.parts[destination.keys[0]].name)
    ]
    likely = named or existing or fitting
    return likely[0] if len(likely) == 1 and not likely[0].replaces else None


def _mentions(file_name: str, name: str) -> bool:
    return f" {' '.join(words(name))} " in f" {' '.join(words(file_name))} "


def _likely_place(workspace: Workspace, file: File, places: list[Input]) -> Input | None:
    """Of those whose columns fit a table equally well, the first."""
    suffix = PurePath(file.name).suffix.lower()
    if suffix in _PICTURES:
        return PHOTO
    if suffix == ".pdf":
        return places_of("survey")["drawing"]
    if suffix == ".json":
        kind = saved_kind(workspace.on_disk(file))
        return next((taken for taken in places if kind and takes(taken, kind.split()[-1])), None)
    if (any_table := places_of("specimens")["table"]) in places:  # a study's columns are its own
        return any_table
    known = Counter[Input]()
    for taken in places:
        with suppress(InputError):
            if taken.schema:
                columns = Sheet(workspace, file, taken, Settings()).layout.columns
                known[taken] = len({column.meaning for column in columns if column.basis == "header"})
    if places_of("batch")["table"] in places and max(known.values(), default=0) < 2:
        return RECORDS
    return max(+known, key=known.__getitem__, default=None)
