"""Actions that add, place and remove files."""

from dataclasses import replace
from pathlib import PurePath

from flask import request

from situcrete.core.errors import InputError
from situcrete.core.wording import listed
from situcrete.files.letterhead import open_logo
from situcrete.files.saved import document_bytes
from situcrete.web import tables
from situcrete.web.actions.parts import new_name
from situcrete.web.kinds import PHOTO, places_of
from situcrete.web.letterhead import firm_of, keep_firm
from situcrete.web.placing import place
from situcrete.web.project import WHOLE, File
from situcrete.web.store import Store
from situcrete.web.visit import Visit


def uploads(store: Store, field: str) -> list[File]:
    return [store.keep(file.filename, file.read()) for file in request.files.getlist(field) if file.filename]


def add_files(visit: Visit) -> str:
    """To the place that the form names. Dropped files name none, and wait to be placed."""
    store, name = visit.workspace.store, request.form.get("place")
    files = uploads(store, "files")
    if kept := request.form.get("kept"):
        sha256, _, file_name = kept.partition(" ")
        files.append(store.keep(file_name, store.read(sha256)))
    if name:
        for file in files:
            place(visit.workspace, visit.project, visit.part, name, file)
        _show_new_layout(visit)
    else:
        visit.project.tray.extend(files)
        visit.turn_to(WHOLE, "files")
    return f"Added {listed(file.name for file in files)}"


def place_files(visit: Visit) -> str:
    project, placed, chosen_before = visit.project, [], set()
    for at, file in enumerate(list(project.tray)):
        if not (chosen := request.form.get(f"to-{at}")):
            continue
        project.tray.remove(file)
        placed.append(file.name)
        if chosen == "discard":
            continue
        role, name, *keys = chosen.split()
        if keys and chosen in chosen_before and not places_of(role)[name].many:
            raise InputError("Two files are given a place that holds one", "Choose which of them goes there")
        chosen_before.add(chosen)
        for key in keys or [project.add(role, new_name(project, role, PurePath(file.name).stem))]:
            place(visit.workspace, project, project.parts[key], name, file)
    visit.turn_to(project.first)
    _show_new_layout(visit)
    return f"Placed {listed(placed)}"


def confirm_layout(visit: Visit) -> str:
    tables.remember_layout(visit.workspace, visit.part, request.form["place"], int(request.form["at"]))
    visit.turn_to(visit.key, visit.screen.name)
    _show_new_layout(visit)
    return "Confirmed how a table is read"


def _show_new_layout(visit: Visit) -> None:
    """Turn to the first table that has come in with headers which the user has never confirmed."""
    for key, part in visit.project.parts.items():
        for name, files in part.files.items():
            for at, file in enumerate(files):
                if file.is_new and not tables.follow_known_layout(visit.workspace, part, name, file):
                    visit.turn_to(key, visit.screen.name, f"?sheet={name}&at={at}")
                    return


def remove_file(visit: Visit) -> str:
    part, name = visit.part, request.form["place"]
    removed = part.held(name).pop(int(request.form["at"]))
    if places_of(part.role)[name].kind == "table":
        tables.forget_answers(part, name, only="row" if part.held(name) else "")
    return f"Removed {removed.name}"


def caption(visit: Visit) -> str:
    photo = visit.part.held(PHOTO.name)[int(request.form["at"])]
    photo.caption = request.form["caption"].strip()
    return f"Wrote the caption of {photo.name}"


def keep_result(visit: Visit) -> str:
    """A model or a calibration stays with the project, and is offered wherever one is taken."""
    saves = visit.screen.job.saves
    name = f"{saves} from {visit.part.name} (revision {visit.revision.number}).json".replace("/", "-")
    file = visit.workspace.store.keep(name, document_bytes(visit.result().document()))
    visit.project.whole.held(f"kept {saves}").append(file)
    return f"Kept the {saves}"


def set_firm(visit: Visit) -> str:
    workspace, form = visit.workspace, request.form
    firm = replace(
        firm_of(workspace, visit.project),
        name=form["name"].strip(),
        address=form["address"].strip(),
        instruments=tuple(filter(None, map(str.strip, form["instruments"].splitlines()))),
    )
    for logo in uploads(workspace.store, "logo"):
        firm = replace(firm, logo=open_logo(workspace.on_disk(logo)))
    if "no_logo" in form:
        firm = replace(firm, logo=None)
    keep_firm(workspace.store, visit.project, firm)
    return "Changed the firm's details"


ACTIONS = (add_files, place_files, confirm_layout, remove_file, caption, keep_result, set_firm)
