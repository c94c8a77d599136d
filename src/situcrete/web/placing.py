"""Putting a file in the place that the user chooses, and suggesting one."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from pathlib import PurePath

from situcrete.core.cells import cell_text
from situcrete.core.errors import InputError
from situcrete.core.glossary import words
from situcrete.core.notices import Answer
from situcrete.core.settings import Settings
from situcrete.files.grid import OpenFile
from situcrete.files.letterhead import MOST_PHOTOGRAPHS, open_letterhead
from situcrete.files.resume import SECOND_INPUT_SHEET, StoredJob
from situcrete.files.saved import saved_kind
from situcrete.jobs.job import Input
from situcrete.web import site
from situcrete.web.calls import Workspace
from situcrete.web.fields import OF_THE_PROJECT, set_units
from situcrete.web.following import add_log
from situcrete.web.kinds import KINDS, PHOTO, RECORDS, places_of, role_of, takes
from situcrete.web.letterhead import keep_firm
from situcrete.web.project import File, Part, Project
from situcrete.web.sheets import Sheet
from situcrete.web.tables import is_confirmed
from situcrete.web.words import place_label

_US_UNITS = {"psi", "ksi", "°F", "ft/s"}
_PLAN_SHEET = "Drilling plan"  # in the workbooks that version 0.2's page wrote
_USUALLY_DROPPED = ("log", "verification", "core_results")
_PICTURES = (".jpg", ".jpeg", ".png")


def place(workspace: Workspace, project: Project, part: Part, name: str, file: File) -> bool:
    """Put it beside the files of a place that takes several, or else instead of its one.

    Returns whether it is known how the file is read, or else the user should be shown.
    """
    taken, held, file = places_of(part.role)[name], part.held(name), deepcopy(file)
    if taken is PHOTO:
        if len(held) >= MOST_PHOTOGRAPHS:
            raise InputError(f"There are more than the limit of {MOST_PHOTOGRAPHS} photographs")
        # Kept as the report prints it, so that no later result waits for a camera's full picture.
        reduced = open_letterhead(None, [workspace.on_disk(file)]).photographs[0]
        file = workspace.store.keep(file.name, reduced.data)
    if taken is RECORDS:  # a table finds a record by its name alone
        held[:] = [record for record in held if record.name.casefold() != file.name.casefold()]
    if part.role == "pour" and taken.many and taken.kind == "table":
        add_log(workspace.store, held, file)
    elif taken.many:
        held.append(file)
    else:
        if held and taken.kind == "table":
            part.answers.clear()  # they were about the table that goes
        held[:] = [file]
    if taken.kind != "table":
        return True
    with suppress(InputError):  # the job tells what is wrong with it
        _restore_workbook(workspace, project, part, file)
        units = {column.unit for column in Sheet(workspace, file, taken, Settings()).layout.columns}
        if units & _US_UNITS and "MPa" not in units and "units" not in project.options:
            set_units(project, "us")
    return is_confirmed(workspace, part, name, file)


def _restore_workbook(workspace: Workspace, project: Project, part: Part, file: File) -> None:
    """One of our own workbooks brings its settings, its firm and its photographs."""
    opened = OpenFile(workspace.on_disk(file))
    stored = StoredJob(opened)
    if not (opened.book and stored.rows):
        return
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
        for name, text in stored.options(screen.job.settings).items():
            (project.options if name in OF_THE_PROJECT else part.typed(screen.settings))[name] = text
    if stored.letterhead:
        letterhead = open_letterhead(None, (), stored.letterhead)
        if letterhead.name:
            keep_firm(workspace.store, project, letterhead)
        part.files[PHOTO.name] = [
            workspace.store.keep(photo.name, photo.data) for photo in letterhead.photographs
        ]
        for photo, caption in zip(
            part.held(PHOTO.name), stored.rows.get("caption", "").splitlines(), strict=False
        ):
            photo.caption = caption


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
        for taken in places_of(part.role).values():
            held = [] if taken.many else part.held(taken.name)
            said = f"{part.name}: {place_label(part.role, taken)}" + "".join(
                f", replacing {old.name}" for old in held
            )
            yield Destination(part.role, (key,), taken, said, replaces=bool(held))
    # A pour or a mix is named by the user, never after a file.
    for role in KINDS[project.kind].roles if project.kind in KINDS.keys() - {"site"} else ():
        first = next(iter(places_of(role).values()))
        yield Destination(role, (), first, f"A new {role_of(role).title.lower()}: {place_label(role, first)}")


def suggested(
    workspace: Workspace, project: Project, file: File, offered: list[Destination]
) -> Destination | None:
    """The likeliest place, where one stands out. It is never one that would lose a file."""
    places = {destination.place for destination in offered}
    # A log is no register, even while the site has no pour to give it to.
    wanted = _likely_place(
        workspace, file, places.union(places_of("pour").values() if project.kind == "site" else ())
    )
    fitting = [destination for destination in offered if destination.place == wanted]
    existing = [destination for destination in fitting if destination.keys]
    if wanted == places_of("pour")["log"] and (pours := site.pours_logged_in(project, file.name)):
        names = ", ".join(project.parts[key].name for key in pours)
        return Destination("pour", tuple(pours), wanted, f"{names}: {place_label('pour', wanted)}")
    spelt = f" {' '.join(words(file.name))} "
    named = [
        found for found in existing if f" {' '.join(words(project.parts[found.keys[0]].name))} " in spelt
    ]
    likely = named or existing or fitting
    return likely[0] if len(likely) == 1 and not likely[0].replaces else None


def _likely_place(workspace: Workspace, file: File, places: set[Input]) -> Input | None:
    suffix = PurePath(file.name).suffix.lower()
    if suffix in _PICTURES:
        return PHOTO
    if suffix == ".json":
        kind = saved_kind(workspace.on_disk(file))
        return next((taken for taken in places if kind and takes(taken, kind.split()[-1])), None)
    known = Counter[Input]()
    for taken in places:
        with suppress(InputError):
            if taken.quantities or taken.schema:
                columns = Sheet(workspace, file, taken, Settings()).layout.columns
                known[taken] = len({column.meaning for column in columns if column.basis == "header"})
    if places_of("batch")["table"] in places and max(known.values(), default=0) < 2:
        return RECORDS
    # A log's time is a register's column too, and a core's strength a survey's.
    ranks = {name: -rank for rank, name in enumerate(_USUALLY_DROPPED)}
    return max(+known, key=lambda taken: (known[taken], ranks.get(taken.name, -len(ranks))), default=None)
