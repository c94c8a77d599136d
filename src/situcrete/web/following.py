"""A site follows a folder that a logger's software or a shared drive fills, and writes its table there."""

import logging
import threading
import time
from copy import deepcopy
from pathlib import Path

from situcrete.core.errors import InputError
from situcrete.core.wording import listed
from situcrete.files.disk import read_bytes, write_whole
from situcrete.web import site
from situcrete.web.calls import Workspace
from situcrete.web.project import File, Part, Project
from situcrete.web.store import Revision, Store
from situcrete.web.tables import forget_answers

TABLE_NAME = "situcrete morning table.html"
SECONDS_BETWEEN_LOOKS = 30
_SECONDS_TO_SETTLE = 2  # a file that is younger may be half written
_TABLES = (".csv", ".txt", ".tsv", ".dat", ".xlsx", ".xls", ".ods")
_LOOKING = threading.Lock()


def tables_in(folder: str) -> list[Path]:
    """The tables that lie directly in the folder. A link, which could lead out of it, is passed over."""
    try:
        if not Path(folder).is_absolute():
            raise FileNotFoundError(folder)
        files = [path for path in sorted(Path(folder).iterdir()) if path.is_file() and not path.is_symlink()]
    except (OSError, ValueError) as error:
        mend = "Give its whole path, and check that its drive is connected"
        raise InputError(f"The folder {folder} cannot be opened", mend) from error
    return [path for path in files if path.suffix.lower() in _TABLES and path.name[0] not in "~."]


def take_in(store: Store, revision: Revision) -> list[str]:
    """Give each new or changed file to the pours that name it. Any other waits for the user to place it.

    Returns why any could not be read. One that is open in Excel must not hold up the other pours.
    """
    project, topic, names, problems = revision.project(), f"{revision.key} followed", [], []
    delivered = set(store.recall(topic, ()))
    for path in tables_in(project.folder):
        try:
            found = path.stat()
            version = f"{path.name}/{found.st_size}/{found.st_mtime_ns}"
            pours = site.pours_naming(project, path.name) or [""]
            due = [key for key in pours if f"{key}/{version}" not in delivered]
            if due and abs(time.time() - found.st_mtime) > _SECONDS_TO_SETTLE:
                file = store.keep(path.name, read_bytes(path))
                for key in due:
                    _add(store, project, key, file)
                    delivered.add(f"{key}/{version}")
                names.append(path.name)
        except (InputError, OSError) as error:
            problems.append(str(error))
    if names:
        store.change(revision, project, f"Added {listed(names)} from the followed folder")
        store.remember(topic, sorted(delivered))
    return problems


def _add(store: Store, project: Project, key: str, file: File) -> None:
    waiting = [other for other in project.tray if other.name != file.name]
    if key:
        add_log(store, project.parts[key], file)
    elif all(other.sha256 != file.sha256 for part in project.parts.values() for other in part.held("log")):
        waiting.append(file)
    project.tray[:] = waiting


def add_log(store: Store, pour: Part, file: File) -> None:
    """A download stands beside the earlier ones. It takes the place only of one that it repeats whole."""
    data, logs = store.read(file.sha256), pour.held("log")
    logs[:] = [log for log in logs if log.name != file.name or not data.startswith(store.read(log.sha256))]
    if logs:  # joined downloads number their rows afresh
        forget_answers(pour, "log", only="row")
    logs.append(deepcopy(file))


def write_table(workspace: Workspace, key: str, project: Project) -> None:
    """Write the morning table into the folder, if it has changed."""
    call = site.site_call(workspace, project, project.having("pour"))
    # The date counts, because the table says how old its readings are.
    path, stamp = Path(project.folder, TABLE_NAME), f"{call.key} {len(project.tray)} {time.strftime('%x %p')}"
    if project.having("pour") and (workspace.store.recall(f"{key} written") != stamp or not path.exists()):
        write_whole(path, site.whole_morning(workspace, project).report_bytes(".html"))
        workspace.store.remember(f"{key} written", stamp)


def look(workspace: Workspace, revision: Revision, write: bool) -> None:
    """Look once at a site's folder. What goes wrong is kept for its page to show."""
    store, problems = workspace.store, []
    try:
        with _LOOKING:
            problems = take_in(store, revision)
        if write:
            write_table(workspace, revision.key, (store.revision(revision.key) or revision).project())
    except (InputError, OSError) as error:
        problems.append(str(error))
    if write or problems:
        store.remember(f"{revision.key} folder problem", " ".join(problems))


def keep_following(workspace: Workspace, stopped: threading.Event) -> None:
    while not stopped.wait(SECONDS_BETWEEN_LOOKS):
        for revision in workspace.store.latest():
            try:
                if (project := revision.project()).folder and not project.deleted:
                    look(workspace, revision, write=True)
            except Exception:  # one bad look must not end the following
                logging.getLogger(__name__).exception("A folder could not be followed")
