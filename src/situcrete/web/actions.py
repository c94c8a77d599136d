"""What the page's forms do. Each action changes the project, and says how for the history."""

import json
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from pathlib import PurePath

from flask import request

from situcrete.core.errors import InputError
from situcrete.core.notices import Answer
from situcrete.core.settings import STATEMENTS, about_second_table
from situcrete.core.wording import listed
from situcrete.files.letterhead import open_logo
from situcrete.files.saved import document_bytes
from situcrete.tables.body import state_rows
from situcrete.web import fields, following, site, tables
from situcrete.web.calls import ABOUT_A_TABLE
from situcrete.web.kinds import KINDS, PHOTO, is_second, places_of, role_of
from situcrete.web.letterhead import USUAL_FIRM, firm_of, keep_firm
from situcrete.web.placing import place
from situcrete.web.project import WHOLE, File, Project
from situcrete.web.sheets import Sheet
from situcrete.web.store import Store
from situcrete.web.visit import Visit
from situcrete.web.words import label

MOST_FILES = 5000
_ROW_ROLES = {"header": "the header", "data": "read as data", "ignore": "left out"}

ACTIONS: dict[str, Callable[[Visit], str]] = {}
"""By the name that a form gives as `do`. An action may turn the visit to the screen that comes next."""


def action(function: Callable[[Visit], str]) -> Callable[[Visit], str]:
    ACTIONS[function.__name__] = function
    return function


def uploads(store: Store, field: str) -> list[File]:
    posted = [file for file in request.files.getlist(field) if file.filename]
    if len(posted) > MOST_FILES:
        raise InputError(f"There are more than the limit of {MOST_FILES:,} files", "Add fewer at a time")
    return [store.keep(file.filename or "", file.read()) for file in posted]


def _new_name(project: Project, role: str, name: str, own: str = "") -> str:
    if not (name := " ".join(name.split())[:100]):
        raise InputError("The name is empty", "Type one")
    if project.named(role, name) not in ("", own):
        raise InputError(
            f'There is a {role_of(role).title.lower()} called "{name}" already', "Choose another name"
        )
    return name


def _go_to(visit: Visit, key: str, screen: int = 0) -> None:
    visit.key, visit.screen = key, role_of(visit.project.parts[key].role).screens[screen]


@action
def rename(visit: Visit) -> str:
    named = visit.project if visit.key == WHOLE else visit.part
    before, named.name = (
        named.name,
        _new_name(visit.project, visit.part.role, request.form["name"], visit.key),
    )
    return f"Renamed {before} as {named.name}"


@action
def add_part(visit: Visit) -> str:
    project = visit.project
    role = KINDS[project.kind].roles[int(request.form["role"])]
    _go_to(visit, project.add(role, _new_name(project, role, request.form["name"])))
    return f"Added {visit.part.name}"


@action
def delete(visit: Visit) -> str:
    project, part = visit.project, visit.part
    if visit.key == WHOLE:
        project.deleted = not project.deleted
        return "Deleted the project" if project.deleted else "Restored the project"
    if users := [other.name for other in project.parts.values() if other.mix == visit.key]:
        raise InputError(f"{part.name} is the mix of {listed(users)}", "Give them another mix first")
    del project.parts[visit.key]
    _go_to(visit, WHOLE, screen=-1)
    return f"Deleted {part.name}"


@action
def type_in(visit: Visit) -> str:
    """The fields of the screen's job, and those of the whole project."""
    project, part, screen, form = visit.project, visit.part, visit.screen, request.form
    options = (
        fields.typed_options(screen.job).values() if screen.command else fields.common(fields.OF_THE_PROJECT)
    )
    changes = fields.changed(options, form, visit.typed)
    if "units" in changes:
        fields.set_units(project, changes["units"])
    for name in ("log", "verification") if part.role == "pour" else ():  # the names that its files go by
        if form.get(name, visit.typed.get(name, "")).strip() != visit.typed.get(name, ""):
            changes[name] = form[name].strip()
    for name, text in changes.items():
        (project.options if name in fields.OF_THE_PROJECT else part.typed(screen.settings))[name] = text
    said = (f'{label(name)} to "{text[:60]}"' for name, text in changes.items())
    return f"{part.name}: set {listed(said)}"


@action
def choose_mix(visit: Visit) -> str:
    key, part = request.form["mix"], visit.part
    part.mix, mix = key, visit.project.having("mix")[key].name if key else "none"
    return f"{part.name}: chose the mix {mix}"


@action
def answer(visit: Visit) -> str:
    """An answer is kept exactly as its question offered it, so that it covers only what that showed."""
    form = request.form
    typed = form.get("typed", "").strip()
    if "typed" in form and not typed:
        raise InputError("The answer is empty", "Type it beside the button")
    return _give(visit, Answer(form["label"], form["setting"], form["value"] + typed + form.get("after", "")))


def _give(visit: Visit, given: Answer) -> str:
    part, field = visit.part, fields.typed_options(visit.screen.job).get(given.setting)
    if field and not field.many and given.setting not in ABOUT_A_TABLE:
        part.typed(visit.screen.settings)[given.setting] = given.value
    else:
        part.answers = [*(earlier for earlier in part.answers if not _displaces(given, earlier)), given]
    return f"{part.name}: answered “{given.label}” ({given.value})"


def _displaces(new: Answer, old: Answer) -> bool:
    """As "14=data" does "14=ignore"."""
    subjects = {
        given.value.rsplit("=", 1)[0] if given.setting in STATEMENTS else given.value for given in (new, old)
    }
    return new.setting == old.setting and len(subjects) == 1


@action
def withdraw_answer(visit: Visit) -> str:
    return f"{visit.part.name}: withdrew “{visit.part.answers.pop(int(request.form['at'])).label}”"


@action
def add_files(visit: Visit) -> str:
    """To the place that the form names. Dropped files name none, and wait to be placed."""
    workspace, project, name = visit.workspace, visit.project, request.form.get("place")
    files = uploads(workspace.store, "files")
    if kept := request.form.get("kept"):
        sha256, _, file_name = kept.partition(" ")
        files.append(workspace.store.keep(file_name, workspace.store.read(sha256)))
    if not files:
        raise InputError("No file was chosen")
    if not name or (len(files) > 1 and not places_of(visit.part.role)[name].many):
        project.tray.extend(files)
        _go_to(visit, WHOLE, screen=1)
        return f"Added {listed(file.name for file in files)}"
    for file in files:
        _place(visit, visit.key, name, file)
    return f"{visit.part.name}: added {listed(file.name for file in files)}"


def _place(visit: Visit, key: str, name: str, file: File) -> None:
    """The first table whose headers are new is shown next, with how it is read."""
    part = visit.project.parts[key]
    if not place(visit.workspace, visit.project, part, name, file) and not visit.query:
        if key != visit.key:
            _go_to(visit, key, screen=part.role == "site")
        visit.query = f"?sheet={name}&at={len(part.held(name)) - 1}"


@action
def confirm_layout(visit: Visit) -> str:
    """It then holds for every table of the project that has those headers."""
    workspace, name = visit.workspace, request.form["place"]
    tables.confirm(workspace, visit.part, name, int(request.form["at"]))
    visit.query = "?"
    for part in visit.project.having(visit.part.role).values():
        for file in part.held(name):
            tables.is_confirmed(workspace, part, name, file)
    return "Confirmed how a table is read"


@action
def place_files(visit: Visit) -> str:
    project, placed = visit.project, []
    for chosen, count in Counter(request.form.values()).items():
        if count > 1 and len(named := chosen.split()) > 2 and not places_of(named[0])[named[1]].many:
            raise InputError("Two files are given a place that holds one", "Choose which of them goes there")
    for at, file in enumerate(list(project.tray)):
        if chosen := request.form.get(f"to-{at}"):
            project.tray.remove(file)
            placed.append(file.name)
        if chosen and chosen != "discard":
            role, name, *keys = chosen.split()
            for key in keys or [project.add(role, _new_name(project, role, PurePath(file.name).stem))]:
                _place(visit, key, name, file)
    if placed and not visit.query:
        first = next(key for key in project.parts if key != WHOLE)
        _go_to(visit, first, screen=bool(project.parts[first].held("register")))
    return f"Placed {listed(placed)}"


@action
def remove_file(visit: Visit) -> str:
    held = visit.part.held(request.form["place"])
    return f"{visit.part.name}: removed {held.pop(int(request.form['at'])).name}"


@action
def caption(visit: Visit) -> str:
    photo = visit.part.held(PHOTO.name)[int(request.form["at"])]
    photo.caption = request.form["caption"].strip()
    return f"{visit.part.name}: wrote the caption of {photo.name}"


@action
def keep_result(visit: Visit) -> str:
    """A model or a calibration stays with the project, and is offered wherever one is taken."""
    saves = visit.screen.job.saves
    name = f"{saves} from {visit.part.name} (revision {visit.revision.number}).json".replace("/", "-")
    visit.project.whole.held(f"kept {saves}").append(
        visit.workspace.store.keep(name, document_bytes(visit.result().document()))
    )
    return f"Kept the {saves} of {visit.part.name}"


@action
def set_firm(visit: Visit) -> str:
    workspace, form = visit.workspace, request.form
    instruments = tuple(filter(None, map(str.strip, form["instruments"].splitlines())))
    firm = replace(
        firm_of(workspace, visit.project),
        name=form["name"].strip(),
        address=form["address"].strip(),
        instruments=instruments,
    )
    for logo in uploads(workspace.store, "logo"):
        firm = replace(firm, logo=open_logo(workspace.on_disk(logo)))
    firm = replace(firm, logo=None) if "no_logo" in form else firm
    workspace.store.remember(USUAL_FIRM, keep_firm(workspace.store, visit.project, firm).sha256)
    return "Changed the firm's details"


@action
def edit_table(visit: Visit) -> str:
    """`cells` has the row, the column and the text of each that was typed or pasted."""
    form, part = request.form, visit.part
    sheet = _sheet(visit)
    cells = json.loads(form.get("cells", "[]"))
    for row, column, text in cells:
        sheet.put(row, column, text)
    words = f"typed {listed(text or 'an empty cell' for _, _, text in cells)}"
    if change := form.get("change"):
        row, column = form.get("row", type=int), form.get("column", type=int)
        if row is None or column is None:
            raise InputError("No cell is chosen", "Click a cell of that row or column first")
        if change in _ROW_ROLES:
            entry = 1 + (column if sheet.runs_across else row)
            statement = (
                state_rows(sheet.layout, sheet.part, [entry], change) if sheet.part else f"{entry}={change}"
            )
            said = Answer(f"Row {entry} is {_ROW_ROLES[change]}", "row", statement)
            return _give(visit, about_second_table(said) if is_second(part.role, form["place"]) else said)
        # Rows may have other numbers now.
        part.answers = [given for given in part.answers if given.setting != "row"]
        words = sheet.reshape(change, row, column)
    sheet.save()
    return f"{sheet.file.name}: {words}"


@action
def put_cells(visit: Visit) -> str:
    """Under the headers that the form names: a pick or a position in its `row`, or a break in a new one."""
    form, sheet = request.form, _sheet(visit)
    entry, cells = (
        form.get("row", sheet.entries, type=int),
        dict(zip(form.getlist("header"), form.getlist("cell"), strict=True)),
    )
    for header, text in cells.items():
        sheet.put_under(entry, header, text)
    sheet.save()
    said = (f"{header} {text or 'emptied'}" for header, text in cells.items())
    return f"{sheet.file.name}, row {entry + 1}: {listed(said)}"


def _sheet(visit: Visit) -> Sheet:
    place, at, name = request.form["place"], request.form.get("at", 0, type=int), request.form.get("tab", "")
    return tables.started_sheet(visit.workspace, visit.project, visit.part, place, at, name)


@action
def exclude_core(visit: Visit) -> str:
    location, reason = request.form["location"], request.form["reason"].strip()
    return _give(visit, Answer(f"The core at {location} is excluded", "exclude_core", f"{location}={reason}"))


@action
def drill(visit: Visit) -> str:
    visit.part.planned = locations = request.form.getlist("location")
    _go_to(visit, visit.key, screen=2)
    return f"{visit.part.name}: listed {listed(locations)} for drilling"


@action
def take_register(visit: Visit) -> str:
    site.take_register(visit.workspace, visit.project)
    _go_to(visit, visit.key)
    return "Took the pours from the register"


@action
def follow(visit: Visit) -> str:
    visit.project.folder = folder = request.form["folder"].strip(' "')
    if folder:
        list(following.tables_in(folder))  # a folder that cannot be opened is refused now
    return f"Began to follow {folder}" if folder else "Stopped following the folder"


@action
def withdraw_note(visit: Visit) -> str:
    visit.project.withdrawn.append(number := int(request.form["number"]))
    return f"Withdrew issued document {number}"
