"""New projects: empty ones, the examples, and those made from the jobs that version 0.2 kept."""

import hashlib
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from situcrete.commands import all_jobs
from situcrete.core.errors import InputError
from situcrete.core.glossary import split_header
from situcrete.core.notices import Answer
from situcrete.files.disk import read_bytes
from situcrete.files.saved import load_document
from situcrete.jobs.job import EXAMPLES, Job
from situcrete.web import site
from situcrete.web.calls import Workspace
from situcrete.web.fields import fill_in
from situcrete.web.kinds import KINDS, PHOTO, RECORDS, Screen, home_of, role_of
from situcrete.web.letterhead import FIRM_FILE, USUAL_FIRM
from situcrete.web.project import File, Project
from situcrete.web.store import Store
from situcrete.web.tables import sheet_of

_JOB_FILE, _JOB_VERSION = "job.json", 1


def new_project(store: Store, kind: str, name: str) -> Project:
    project = Project(kind, name)
    if kind in KINDS:
        project.add(KINDS[kind].first, role_of(KINDS[kind].first).title)
    project.whole.files = {place: [File(**file)] for place, file in store.recall(USUAL_FIRM, ())}
    return project


def project_for(store: Store, job: Job, name: str) -> tuple[Project, str, Screen]:
    """A new project in which this job is done, with the key of its part and its screen."""
    kind, role, screen = home_of(job.command)
    project = new_project(store, kind, name)
    return project, next(iter(project.having(role)), "") or project.add(role, role_of(role).title), screen


def example(workspace: Workspace, job: Job) -> tuple[Project, str, Screen]:
    project, key, screen = project_for(workspace.store, job, f"Example: {job.question}")
    project.example, part = True, project.parts[key]
    part.typed(screen.settings).update(job.example_options)
    for taken in job.inputs:
        if taken.example:
            paths = [EXAMPLES / taken.example]
            if taken.links:
                named = re.findall(r"[\w/-]+\.(?:csv|wav|json)", paths[0].read_text("utf-8"))
                paths += [EXAMPLES / name for name in dict.fromkeys(named)]
            first, *records = (workspace.store.keep(path.name, path.read_bytes()) for path in paths)
            part.held(taken.name).append(first)
            part.held(RECORDS.name).extend(records)
    site.unpack_register(workspace, project)
    return project, key, screen


def take_over_jobs(workspace: Workspace) -> Iterator[str]:
    """Make a project of each job in the store's folder, once. Yields why any cannot be opened.

    The jobs' own folders stay as they are.
    """
    store = workspace.store
    if (firm := store.folder / FIRM_FILE).is_file() and store.recall(USUAL_FIRM) is None:
        store.remember(USUAL_FIRM, [("firm", vars(store.keep(FIRM_FILE, read_bytes(firm))))])
    for path in sorted(store.folder.glob(f"*/{_JOB_FILE}")):
        key = hashlib.sha256(path.parent.name.encode(errors="replace")).hexdigest()[:32]
        try:
            if not store.revision(key):
                project = load_document(path, "job", _JOB_VERSION, partial(_from_job, workspace, path.parent))
                store.create(project, f"Took over the job in the folder {path.parent.name}", key)
        except InputError as error:
            yield f"The job in {path.parent.name} cannot be opened. {error}"


def _from_job(workspace: Workspace, folder: Path, kept: dict[str, Any]) -> Project:
    def read(place: str, name: str) -> File:
        path = folder / place / name
        if folder.resolve() not in path.resolve().parents:  # the job may have come from a colleague
            raise InputError(f'"{name}" is not the name of a file in the job\'s folder')
        return workspace.store.keep(name, read_bytes(path))

    job, options = all_jobs()[kept["command"]], kept["options"]
    project, key, screen = project_for(workspace.store, job, "")
    part, first = project.parts[key], job.inputs[0]
    for place, names in kept["files"].items():
        (project.whole if place == "firm" else part).files[place] = [read(place, name) for name in names]
    part.files[RECORDS.name] = [read(first.name, name) for name in kept["records"]]
    for photo in part.held(PHOTO.name):
        photo.caption = kept["captions"].get(photo.name, "")
    fill_in(project, part, screen, {name: str(text) for name, text in options.items()})
    # An answer that has a field was kept in that field too.
    part.answers = [Answer(**answer) for answer in kept["answers"] if answer["setting"] not in options]
    if kept["sheet"]:
        part.answers.append(Answer(f'Read the sheet "{kept["sheet"]}"', "sheet", kept["sheet"]))
    for header, (meaning, unit) in kept["columns"].items():
        said = f"{meaning.replace('_', ' ') or split_header(header)[0]}{f' ({unit})' if unit else ''}"
        part.answers.append(Answer(f'"{header}" is read as {said}', "column", f"{header}={said}"))
    if kept["cells"]:
        sheet = sheet_of(workspace, part, first.name)
        for row, header, text in kept["cells"]:
            sheet.put_under(row - 1, header, text)
        sheet.save()
    part.planned = list(map(str, kept["plan"]))
    site.unpack_register(workspace, project)
    named = [options.get(name) for name in ("job_number", "project", "element")]
    project.name = ", ".join(filter(None, named)) or folder.name.rpartition("-")[0] or folder.name
    return project
