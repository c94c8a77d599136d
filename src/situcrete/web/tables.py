"""A part's tables: opening one as its job will, and keeping what the user has said of it."""

from contextlib import suppress
from dataclasses import astuple
from itertools import starmap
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
from situcrete.web.sheets import Sheet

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


def forget_answers(part: Part, place: str, only: str = "") -> None:
    """Drop what was said of a table that has gone or changed: all of it, or `only` one setting's answers."""
    kept = (
        answer
        for answer in part.answers
        if not _is_about(answer, part, place) or only not in ("", answer.setting)
    )
    part.answers = list(kept)


def _is_about(answer: Answer, part: Part, place: str) -> bool:
    of_second = answer.setting == "second_sheet" or answer.value.startswith(SECOND_TABLE)
    return of_second == is_second(part.role, place)


def remember_layout(workspace: Workspace, part: Part, place: str, at: int) -> None:
    """Keep what was said of the table's columns and header, for every table with those headers."""
    said = (
        answer for answer in part.answers if answer.setting == "column" or answer.value.endswith("=header")
    )
    own = [astuple(answer) for answer in said if _is_about(answer, part, place)]
    workspace.store.remember(_layout_topic(workspace, part, place, part.held(place)[at]), own)


def follow_known_layout(workspace: Workspace, part: Part, place: str, file: File) -> bool:
    """Read the table as the last with its headers was. False if the user has confirmed none such."""
    with suppress(InputError):  # a file that cannot be opened has no layout to confirm
        if (said := workspace.store.recall(_layout_topic(workspace, part, place, file))) is None:
            return False
        part.answers += [answer for answer in starmap(Answer, said) if answer not in part.answers]
    file.is_new = False
    return True


def _layout_topic(workspace: Workspace, part: Part, place: str, file: File) -> str:
    sheet = Sheet(workspace, file, places_of(part.role)[place], Settings())
    return f"layout of {sheet.schema.name}: {[column.header for column in sheet.columns.values()]}"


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


def refuse_shared_names(sheet: Sheet) -> None:
    """Records lose their folders here, so day1/a.csv and day7/a.csv would both read the same one."""
    seen: dict[str, PureWindowsPath] = {}
    for cell in map(str, sheet.rows.flat):
        for path in (PureWindowsPath(file.casefold()) for _, file, _ in linked_names(cell)):
            if path.suffix[1:].isalpha() and seen.setdefault(path.name, path) != path:
                cause = f'Records in two folders are called "{path.name}", and a project keeps no folders'
                raise InputError(cause, "Give each its own name, or use the command line")
