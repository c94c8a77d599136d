"""The firm's details. Each project holds its own, and a new one takes those last entered."""

from contextlib import suppress
from dataclasses import replace

from situcrete.core.errors import InputError
from situcrete.files.letterhead import Letterhead, open_letterhead
from situcrete.files.saved import document_bytes
from situcrete.web.calls import Workspace
from situcrete.web.kinds import places_of
from situcrete.web.project import WHOLE, Project
from situcrete.web.store import Store

USUAL_FIRM, FIRM_FILE = "usual firm", "firm.json"


def firm_of(workspace: Workspace, project: Project) -> Letterhead:
    """Blank if the project's file cannot be read, so that it can be entered again."""
    with suppress(InputError):
        return open_letterhead(next(map(workspace.on_disk, project.whole.held("firm")), None), ())
    return Letterhead()


def keep_firm(store: Store, project: Project, firm: Letterhead) -> None:
    project.whole.files["firm"] = [
        store.keep(FIRM_FILE, document_bytes(replace(firm, photographs=()).document()))
    ]


def remember_firm(store: Store, project: Project) -> None:
    """Its details and its Word template, for the projects that are started from now on."""
    store.remember(
        USUAL_FIRM, [(name, vars(file)) for name in places_of(WHOLE) for file in project.whole.held(name)]
    )
