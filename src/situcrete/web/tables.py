"""A part's tables: opening one as its job will, starting one to type in, and remembering its layout."""

from contextlib import suppress
from dataclasses import astuple
from pathlib import PureWindowsPath

from situcrete.core.display import Display
from situcrete.core.errors import InputError
from situcrete.core.glossary import split_header
from situcrete.core.notices import Answer
from situcrete.core.settings import SECOND_TABLE, Settings
from situcrete.files.disk import linked_names
from situcrete.web.calls import ABOUT_A_TABLE, Workspace
from situcrete.web.fields import display
from situcrete.web.kinds import is_second, places_of
from situcrete.web.project import File, Part, Project
from situcrete.web.sheets import Sheet, text_table
from situcrete.web.words import place_label

_HEADERS = {
    "core_results": ("location", "core strength (MPa)", "core diameter (mm)", "core length (mm)"),
    "verification": ("age (days)", "strength (MPa)"),
}
"""For the places whose job has no template."""


def sheet_of(workspace: Workspace, part: Part, place: str, at: int = 0, name: str = "") -> Sheet:
    settings = Settings(second=is_second(part.role, place))
    for answer in part.answers:
        if answer.setting in ABOUT_A_TABLE:
            settings = settings.answered(answer)
    return Sheet(workspace, part.held(place)[at], places_of(part.role)[place], settings, name)


def form_of(workspace: Workspace, part: Part, place: str, file: File) -> str:
    """What tables with the same headers have in common, as a topic of the store's memory."""
    sheet = Sheet(workspace, file, places_of(part.role)[place], Settings())
    return f"layout of {sheet.schema.name}: {[column.header for column in sheet.layout.columns]}"


def is_confirmed(workspace: Workspace, part: Part, place: str, file: File) -> bool:
    """Whether the user has confirmed how tables with these headers are read. If so, the part follows that."""
    with suppress(InputError):  # a file that cannot be opened has no layout to confirm
        said = workspace.store.recall(form_of(workspace, part, place, file))
        part.answers += [
            answer for answer in (Answer(*given) for given in said or ()) if answer not in part.answers
        ]
        return said is not None
    return True


def confirm(workspace: Workspace, part: Part, place: str, at: int) -> None:
    """Remember what was said of the table's columns and header. Its other rows are its own."""
    second = is_second(part.role, place)
    said = [
        astuple(answer)
        for answer in part.answers
        if answer.setting == "column" or answer.value.endswith("=header")
        if answer.value.startswith(SECOND_TABLE) == second
    ]
    workspace.store.remember(form_of(workspace, part, place, part.held(place)[at]), said)


def example_in_units(header: str, cell: str | float | None, show: Display) -> tuple[str, str | float | None]:
    """A column of a template, such as "strength (MPa)" over 25, in the user's unit."""
    name, unit = split_header(header)
    if show.unit(unit) == unit:
        return header, cell
    return show.label(name, unit), float(show.number(cell, unit)) if isinstance(cell, int | float) else cell


def usual_headers(project: Project, part: Part, place: str) -> list[str]:
    template = places_of(part.role)[place].template
    headers = _HEADERS.get(place) or [header for header, example in template if example is not None]
    return [example_in_units(header, None, display(project.options))[0] for header in headers]


def started_sheet(
    workspace: Workspace, project: Project, part: Part, place: str, at: int = 0, name: str = ""
) -> Sheet:
    """The place's table. If it has none, it gets one with the usual headers."""
    if not part.held(place):
        file_name = f"{part.name} {place_label(part.role, places_of(part.role)[place]).lower()}.csv"
        # With tabs, a decimal comma can be typed.
        data = text_table([usual_headers(project, part, place)], "\t")
        part.held(place).append(workspace.store.keep(file_name.replace("/", "-"), data))
    return sheet_of(workspace, part, place, at, name)


def refuse_shared_names(sheet: Sheet) -> None:
    """Records lose their folders here, so day1/a.csv and day7/a.csv would both read the same one."""
    seen: dict[str, PureWindowsPath] = {}
    for cell in (cell for row in sheet.rows for cell in row if isinstance(cell, str)):
        for path in (PureWindowsPath(file.casefold()) for _, file, _ in linked_names(cell)):
            if path.suffix[1:].isalpha() and seen.setdefault(path.name, path) != path:
                cause = f'Records in two folders are called "{path.name}", and a project keeps no folders'
                raise InputError(cause, "Give each its own name, or use the command line")
