"""Actions on a project and its parts."""

from flask import request

from situcrete.core.errors import InputError
from situcrete.core.wording import listed
from situcrete.web import following, site
from situcrete.web.kinds import KINDS, role_of
from situcrete.web.project import WHOLE, Project
from situcrete.web.visit import Visit

_LONGEST_NAME = 100


def new_name(project: Project, role: str, name: str, own_key: str = "") -> str:
    """The name as typed, if no other part of this role has it."""
    if not (name := " ".join(name.split())[:_LONGEST_NAME]):
        raise InputError("The name is empty", "Type one")
    if project.named(role, name) not in ("", own_key):
        cause = f'There is a {role_of(role).title.lower()} called "{name}" already'
        raise InputError(cause, "Choose another name")
    return name


def rename(visit: Visit) -> str:
    named = visit.project if visit.key == WHOLE else visit.part
    before = named.name
    named.name = new_name(visit.project, visit.part.role, request.form["name"], visit.key)
    return f"Renamed {before} as {named.name}"


def add_part(visit: Visit) -> str:
    project = visit.project
    role = KINDS[project.kind].roles[int(request.form["role"])]
    visit.turn_to(project.add(role, new_name(project, role, request.form["name"])))
    return f"Added {visit.part.name}"


def delete(visit: Visit) -> str:
    """A part, or the project. A project that is deleted already is restored."""
    project, part = visit.project, visit.part
    if visit.key == WHOLE:
        project.deleted = not project.deleted
        return "Deleted the project" if project.deleted else "Restored the project"
    if pours := [other.name for other in project.parts.values() if other.mix == visit.key]:
        raise InputError(f"{part.name} is the mix of {listed(pours)}", "Give them another mix first")
    del project.parts[visit.key]
    visit.turn_to(WHOLE, "history")
    return f"Deleted {part.name}"


def choose_mix(visit: Visit) -> str:
    visit.part.mix = key = request.form["mix"]
    return f"Chose {visit.project.parts[key].name if key else 'no mix'}"


def drill(visit: Visit) -> str:
    visit.part.planned = request.form.getlist("location")
    visit.turn_to(visit.key, "results")
    return f"Listed {listed(visit.part.planned)} for drilling"


def take_register(visit: Visit) -> str:
    site.take_register(visit.workspace, visit.project)
    visit.turn_to(visit.key)
    return "Imported the pours from the register"


def follow(visit: Visit) -> str:
    visit.project.folder = folder = request.form["folder"].strip(' "')
    if not folder:
        return "Stopped following the folder"
    following.tables_in(folder)  # one that cannot be opened is refused now
    return "Began to follow a folder"


def withdraw_note(visit: Visit) -> str:
    visit.project.withdrawn.append(number := int(request.form["number"]))
    return f"Withdrew issued document {number}"


ACTIONS = (rename, add_part, delete, choose_mix, drill, take_register, follow, withdraw_note)
