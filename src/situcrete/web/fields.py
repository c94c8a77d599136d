"""A job's settings as the fields of a form."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from inspect import get_annotations

from werkzeug.datastructures import MultiDict

from situcrete.core.display import Display
from situcrete.core.errors import InputError
from situcrete.core.settings import Option, Settings, options_of
from situcrete.jobs.job import Job
from situcrete.web.kinds import Screen, role_of
from situcrete.web.project import Part, Project

PROJECT_FIELDS = {
    name: options_of(Settings)[name]
    for name in ("units", "project", "client", "job_number", "author", "checker")
}

_ASKED_FIRST = ("cast", "target", "sensors", "group", "standard", "core_size")
_SET_BY_THE_PAGE = ("caption", "for_pour", "now", "since")
# One amount of a list such as "forms: 10; soffit: 70 %", or a size such as "100x200", that names no unit.
_BARE_AMOUNT = re.compile(r"(?:^|(?<=[:;]))\s*-?\d[\d.,]*(?:\s*[x×]\s*[\d.,]+)?(?=\s*(?:;|$))")


def typed_options(job: Job) -> dict[str, Option]:
    """The only options that a request can set. None names a path or concerns this machine."""
    options = options_of(job.settings)
    # What a job adds to the settings that it inherits is what its user came to set.
    declared = (name for kind in job.settings.__mro__ for name in get_annotations(kind))
    names = [name for name in (*_ASKED_FIRST, *declared) if name in options and name not in _SET_BY_THE_PAGE]
    return {name: options[name] for name in names if not options[name].local}


def fill_in(project: Project, part: Part, screen: Screen, texts: Mapping[str, str]) -> None:
    """Each field belongs to the screen, unless the whole project shares it."""
    for name, text in texts.items():
        (project.options if name in PROJECT_FIELDS else part.typed(screen.settings))[name] = text


def shown_value(option: Option, typed: Mapping[str, str]) -> str:
    """What a field holds. Only a tick box holds its default; the others show it as a hint."""
    return typed.get(option.name) or (option.text(option.default) if option.kind is bool else "")


def is_ticked(option: Option, text: str) -> bool:
    with suppress(InputError):
        return bool(option.parse(text, Display()))
    return False


def changed(
    options: Iterable[Option], form: MultiDict[str, str], before: Mapping[str, str]
) -> dict[str, str]:
    """The fields that differ from what the form showed."""
    found = {}
    for option in options:
        if values := [value.replace("\r\n", "\n").strip() for value in form.getlist(option.name)]:
            # A hidden field goes before each tick box, since a clear box sends nothing.
            text = option.separator.join(filter(None, values)) if option.many else values[-1]
            if text != shown_value(option, before):
                found[option.name] = text
    return found


def set_units(project: Project, system: str) -> None:
    """Bare numbers first get the unit that they were typed in, so that 25 MPa never becomes 25 psi."""
    show = display(project.options)
    for part in project.parts.values():
        for screen in role_of(part.role).screens:
            typed = part.typed(screen.settings)
            for name, option in options_of(screen.job.settings).items() if screen.command else ():
                is_size = name == "core_size" and ":" not in typed.get(name, "")
                if name in typed and (unit := "mm" if is_size else option.unit):
                    typed[name] = _BARE_AMOUNT.sub(rf"\g<0> {show.unit(unit)}", typed[name])
    project.options["units"] = system


def display(options: Mapping[str, str]) -> Display:
    return Display("us" if options.get("units", "").lower() == "us" else "si")
