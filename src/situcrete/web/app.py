"""The page's addresses."""

import io
import mimetypes
import re
from pathlib import Path
from typing import Literal, cast

from flask import (
    Blueprint,
    Flask,
    Response,
    abort,
    current_app,
    redirect,
    render_template,
    request,
    send_file,
    send_from_directory,
)
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from situcrete.commands import all_jobs
from situcrete.core.errors import InputError
from situcrete.core.units import units_like
from situcrete.core.version import __version__
from situcrete.files.disk import LARGEST_FILE
from situcrete.jobs.job import Job
from situcrete.report.formats import output_bytes
from situcrete.report.style import PRINT_DPI
from situcrete.report.template import template_bytes
from situcrete.tables.headers import column_letters
from situcrete.web import (
    actions,
    exchange,
    fields,
    following,
    guard,
    kinds,
    letterhead,
    placing,
    site,
    starting,
    tables,
    words,
)
from situcrete.web.actions.files import uploads
from situcrete.web.calls import Workspace
from situcrete.web.issuing import issue
from situcrete.web.project import WHOLE, ConflictError, Project
from situcrete.web.store import Revision, safe_name
from situcrete.web.view import View
from situcrete.web.visit import Outcome, Visit

MANUAL = Path(__file__).with_name("manual")
"""The manual as a site. Only the Windows download has it."""
_MOST_FILES = 5000
_MOST_FIELDS = _MOST_FILES + 200  # the files, and the other fields of their form
_PROBLEMS = {
    404: "There is no such page.",
    413: f"That is more than the limit of {LARGEST_FILE / 1e6:g} MB or {_MOST_FILES:,} files"
    " at a time. Go back and add fewer, or use the command line.",
    500: "situcrete could not finish. The window that it was started from has the details to report.",
}
_SCREEN = "/p/<key>/<part>/<screen>"

pages = Blueprint("pages", __name__)


def create_app(workspace: Workspace) -> Flask:
    # Windows' registry may say otherwise, and a browser would then refuse the file.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    mimetypes.add_type("image/svg+xml", ".svg")
    app = Flask(__name__)
    app.extensions["workspace"] = workspace
    app.config.update(
        MAX_CONTENT_LENGTH=LARGEST_FILE, MAX_FORM_MEMORY_SIZE=LARGEST_FILE, MAX_FORM_PARTS=_MOST_FIELDS
    )
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(
        fields=fields,
        has_manual=MANUAL.is_dir(),
        kinds=kinds,
        letterhead=letterhead,
        placing=placing,
        letters=column_letters,
        units_like=units_like,
        words=words,
        jobs=all_jobs(),
        version=__version__,
        workspace=workspace,
    )
    app.before_request(guard.refuse_foreign)
    app.after_request(guard.add_headers)
    app.register_blueprint(pages)
    return app


@pages.get("/")
def home() -> str:
    problems = list(starting.take_over_jobs(_workspace()))
    projects = []
    for revision in _workspace().store.latest():
        try:
            projects.append((revision, revision.project()))
        except InputError as error:
            problems.append(str(error))
    return render_template("home.html", projects=projects, problems=problems)


@pages.post("/")
def start_project() -> ResponseReturnValue:
    store, form = _workspace().store, request.form
    for file in request.files.getlist("exported"):
        return redirect(f"/p/{exchange.imported(store, file.filename or '', file.read())}", 303)
    if "copy" in form:
        project = _revision(form["copy"]).project()
        words = f"Copied {project.name}"
        project.name, project.folder, project.withdrawn = f"Copy of {project.name}", "", []
    else:
        kind = kinds.KINDS.get(form["kind"]) or abort(404)
        name = form.get("name", "").strip()
        project = starting.new_project(store, form["kind"], name or f"New {kind.title.lower()}")
        project.options["project"] = name  # for the heading of its reports
        words = "Started the project"
    return redirect(f"/p/{store.create(project, words)}", 303)


@pages.get("/p/<key>")
def open_project(key: str) -> ResponseReturnValue:
    project = _revision(key).project()
    screen = kinds.role_of(project.parts[project.first].role).screens[0]
    return redirect(f"/p/{key}/{project.first}/{screen.name}")


@pages.get(_SCREEN)
def show(key: str, part: str, screen: str) -> ResponseReturnValue:
    revision = _revision(key)
    project = revision.project()
    if part not in project.parts:  # it has been deleted, or its adding undone
        return redirect(f"/p/{key}")
    if screen == "morning" and project.folder:
        following.look(_workspace(), revision, write=False)
    return _page(_visit(_revision(key), part, screen))


@pages.post(_SCREEN)
def change(key: str, part: str, screen: str) -> ResponseReturnValue:
    """A change is made to the revision that the user saw, and then joined with any made since."""
    store, form = _workspace().store, request.form
    seen = _revision(key, form.get("seen", type=int))
    visit, do = _visit(seen, part, screen), form["do"]
    try:
        if do == "undo":
            store.go_back(seen, seen.undo_to, f"Undid the change after revision {seen.undo_to}", is_undo=True)
        elif do == "go_back":
            store.go_back(seen, int(form["number"]), f"Went back to revision {form['number']}", is_undo=False)
        elif do == "issue":
            issue(visit, form["person"].strip())
        else:
            words = (actions.ACTIONS.get(do) or abort(404))(visit)
            if visit.key == part != WHOLE:
                words = f"{visit.part.name}: {words}"
            store.change(seen, visit.project, words, seen.undo_to if "continues" in form else None)
            if do == "set_firm" or form.get("place") in kinds.places_of(WHOLE):
                letterhead.remember_firm(store, visit.project)
    except InputError as error:
        latest = _revision(key)
        shown = (
            _visit(latest, part, screen)
            if part in latest.project().parts
            else _visit(latest, WHOLE, "history")
        )
        return _page(shown, error), 409 if isinstance(error, ConflictError) else 422
    return redirect(visit.next_address or request.full_path.rstrip("?"), 303)


@pages.get(f"{_SCREEN}/download.<any(pdf, docx, xlsx, html, csv, json, zip):kind>")
def download(key: str, part: str, screen: str, kind: str) -> Response:
    from situcrete.report.drawing import figure_files

    visit = _visit(_revision(key), part, screen)
    result, job = visit.result(), visit.screen.job
    if kind == "zip":
        data = exchange.zipped(figure_files(job.describe(result)))
    elif kind == "csv" or (kind == "json" and result.can_save):
        data = output_bytes(f".{kind}", result)
    else:
        data = result.report_bytes(f".{kind}")
    what = {"json": job.saves, "zip": "figures"}.get(kind, visit.screen.name)
    return _attachment(data, f"{visit.project.name} {visit.part.name} {what}.{kind}")


@pages.get("/p/<key>/export")
def export(key: str) -> Response:
    name = _revision(key).project().name
    return _attachment(exchange.exported(_workspace().store, key), name + exchange.SUFFIX)


@pages.get("/files/<sha256>")
def stored_file(sha256: str) -> Response:
    return _attachment(_workspace().store.read(sha256), request.args["name"])


@pages.get("/tasks/<key>")
def progress(key: str) -> ResponseReturnValue:
    task = _workspace().tasks.find(key)
    if task is None or task.ended.wait(0.25):
        return {"ended": True}
    return dict(zip(("doing", "done", "total"), task.progress, strict=True))


@pages.post(f"{_SCREEN}/cancel")
def cancel(key: str, part: str, screen: str) -> ResponseReturnValue:
    _workspace().tasks.cancel(request.form["task"])
    return redirect(f"/p/{key}/{part}/{screen}?stopped", 303)


@pages.get("/tasks/<key>/<int:number>.<any(svg, png):kind>")
def figure(key: str, number: int, kind: Literal["svg", "png"]) -> ResponseReturnValue:
    from situcrete.report.drawing import draw

    outcome = (_workspace().tasks.find(key) or abort(404)).value
    if not isinstance(outcome, Outcome) or number >= len(outcome.figures):
        abort(404)
    if "across" in request.args:
        return outcome.under_click(number, float(request.args["across"]), float(request.args["up"]))
    if "download" in request.args:
        chosen = outcome.figures[number]
        return _attachment(draw(chosen, kind, PRINT_DPI).data, f"{chosen.title}.{kind}")
    headers = {"Content-Security-Policy": guard.FIGURE_POLICY}
    return Response(outcome.drawing(number).data, mimetype="image/svg+xml", headers=headers)


@pages.get("/report.css")
def report_style() -> Response:
    from situcrete.report.html import stylesheet

    return Response(stylesheet(), mimetype="text/css")


@pages.get("/manual/<path:name>")
def manual(name: str) -> Response:
    response = send_from_directory(MANUAL, name)
    response.headers["Content-Security-Policy"] = guard.MANUAL_POLICY
    return response


@pages.get("/templates/<path:command>")
def template(command: str) -> Response:
    job, show = _job(command), fields.display(request.args)
    table = job.inputs[0]
    columns = [tables.example_in_units(header, cell, show) for header, cell in table.template or abort(404)]
    return _attachment(
        template_bytes(columns, table.schema.quantities if table.schema else table.quantities),
        f"{job.command} template.xlsx",
    )


@pages.get("/<path:command>")
def command_form(command: str) -> ResponseReturnValue:
    job = _job(command)
    if "example" in request.args:
        return _begun(*starting.example(_workspace(), job), "Opened the example")
    return render_template("command.html", job=job)


@pages.post("/<path:command>")
def run_command(command: str) -> ResponseReturnValue:
    """A command's plain form starts a project."""
    job, workspace = _job(command), _workspace()
    project, key, screen = starting.project_for(workspace.store, job, job.question)
    part = project.parts[key]
    for name in (taken.name for taken in (*job.inputs, kinds.RECORDS, kinds.PHOTO)):
        for file in uploads(workspace.store, name):
            if name == job.inputs[0].name:
                project.name = Path(file.name).stem
            if name in kinds.places_of(part.role):
                placing.place(workspace, project, part, name, file)
            else:
                project.tray.append(file)
    typed = fields.changed(fields.typed_options(job).values(), request.form, {})
    fields.fill_in(project, part, screen, typed)
    site.unpack_register(workspace, project)
    return _begun(project, key, screen, "Started the project")


def _begun(project: Project, part: str, screen: kinds.Screen, words: str) -> ResponseReturnValue:
    return redirect(f"/p/{_workspace().store.create(project, words)}/{part}/{screen.name}?run", 303)


@pages.app_errorhandler(HTTPException)
def refused(error: HTTPException) -> ResponseReturnValue:
    code = error.code or 500
    return render_template("problem.html", message=_PROBLEMS.get(code, error.description)), code


@pages.app_errorhandler(InputError)
def bad_input(error: InputError) -> ResponseReturnValue:
    message = words.in_page_words(": ".join(filter(None, (error.file, error.notices[0].text))))
    return render_template("problem.html", message=message), 422


def _workspace() -> Workspace:
    return cast(Workspace, current_app.extensions["workspace"])


def _job(command: str) -> Job:
    return kinds.job_at(command) or abort(404)


def _revision(key: str, number: int | None = None) -> Revision:
    return _workspace().store.revision(key, number) or abort(404)


def _visit(revision: Revision, part: str, screen: str) -> Visit:
    project = revision.project()
    screens = kinds.role_of((project.parts.get(part) or abort(404)).role).screens
    found = next((known for known in screens if known.name == screen), None) or abort(404)
    return Visit(_workspace(), revision, project, part, found, request.args.get("stage", ""))


def _page(visit: Visit, refusal: InputError | None = None) -> str:
    name = "sheet" if "sheet" in request.args else visit.screen.name
    show = fields.display(visit.project.options)
    context = {"visit": visit, "project": visit.project, "part": visit.part, "show": show, "refusal": refusal}
    return render_template([f"screens/{name}.html", "screens/job.html"], view=View(visit), **context)


def _attachment(data: bytes, name: str) -> Response:
    response = send_file(
        io.BytesIO(data), as_attachment=True, download_name=safe_name(re.sub(r"[/\\]", "-", name))
    )
    response.cache_control.no_store = True
    return response
