"""A site's pours, by name, as calls of the job that makes the morning table.

The page writes the register itself, so that no pour can meet another's logs, breaks or answers.
"""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from fnmatch import fnmatch
from functools import cache
from itertools import chain
from pathlib import PureWindowsPath
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from situcrete.core.errors import InputError
from situcrete.core.notices import Answer, Notice, Place
from situcrete.core.progress import track
from situcrete.core.wording import listed
from situcrete.files.disk import linked_names
from situcrete.files.saved import document_bytes
from situcrete.result import Result
from situcrete.web.calls import Call, Workspace, call_of, may_answer
from situcrete.web.fields import typed_options
from situcrete.web.kinds import RECORDS, role_of
from situcrete.web.project import File, Part, Project
from situcrete.web.sheets import text_table
from situcrete.web.store import safe_name
from situcrete.web.tables import forget_answers

if TYPE_CHECKING:
    from situcrete.maturity.estimation import Estimate
    from situcrete.maturity.registered import Registered
    from situcrete.maturity.site import Morning

MORNING, NOTE, CURVE = (role_of(role).screens[0] for role in ("site", "pour", "mix"))
_COLUMNS = ("pour", "curve", "log", "verification", "target")
_FIRST_ROW = 2
_CHART_POINTS = 30


def site_of(project: Project) -> Part:
    return next(iter(project.having("site").values()))


def curve_of(workspace: Workspace, project: Project, key: str) -> File:
    """A mix's curve, as its breaks now give it."""
    mix = project.parts[key]
    call = call_of(project, mix, CURVE)
    try:
        if call.lacks_files:
            sha256 = mix.held("curve")[0].sha256
        elif not (sha256 := workspace.store.recall(call.key)):
            sha256 = workspace.store.keep("", document_bytes(workspace.execute(call).document())).sha256
            workspace.store.remember(call.key, sha256)
    except (InputError, IndexError) as error:
        cause = f'The mix "{mix.name}" has no curve yet'
        raise InputError(cause, "Open the mix to see what it needs") from error
    return File(safe_name(f"{mix.name.replace('/', '-')}.json"), sha256)


def groups(project: Project) -> list[list[str]]:
    """The pours' keys. Those that share a file are judged together, so that no sensor serves two unasked."""
    files, found = {}, list[list[str]]()
    for key, pour in project.having("pour").items():
        files[key] = {file.sha256 for file in pour.held("log") + pour.held("verification")}
        sharing = [group for group in found if any(files[key] & files[other] for other in group)]
        found = [group for group in found if group not in sharing] + [[*chain(*sharing), key]]
    return found


def site_call(workspace: Workspace, project: Project, keys: Iterable[str]) -> Call:
    """The call for these pours. One whose mix has no curve is named with a file that is not there."""
    site, records, statements = site_of(project), dict[str, File](), list[str]()
    rows = [list(_COLUMNS)]

    @cache
    def curve_cell(mix: str) -> str:
        try:
            return _cell([curve_of(workspace, project, mix)], records) if mix else ""
        except InputError:
            return "no curve yet.json"

    for key in keys:
        pour = project.parts[key]
        typed = pour.typed(NOTE.settings)
        # Breaks that a register named are waited for: the pour is not judged without them.
        breaks = _cell(pour.held("verification"), records) or typed.get("verification", "")
        rows.append(
            [
                pour.name,
                curve_cell(pour.mix),
                _cell(pour.held("log"), records),
                breaks,
                typed.get("target", ""),
            ]
        )
        statements += [f"{pour.name}: {statement}" for statement in _statements(pour)]
    # A register of the user's own, and what is said of it, wait until they are taken in.
    site = replace(site, files=site.files | {"register": [], RECORDS.name: list(records.values())})
    forget_answers(site, "register")
    call = call_of(project, site, MORNING)
    # No row of it is left to be guessed as a header, a heading or a total.
    options = call.options | {
        "for_pour": statements,
        "row": f"1=header\n2-{len(rows)}=data\n{call.options.get('row', '')}",
    }
    return replace(call, options=options, register=text_table(rows, ",").decode())


def _cell(files: list[File], records: dict[str, File]) -> str:
    """The files' names in the register. Each is added to `records`, by its hash, under a name of its own."""
    for file in files:
        if file.sha256 not in records:
            taken = {"register.csv", *(record.name.casefold() for record in records.values())}
            name = f"{file.sha256[:6]} {file.name}" if file.name.casefold() in taken else file.name
            records[file.sha256] = replace(file, name=name)
    return "; ".join(records[file.sha256].name for file in files)


def _statements(pour: Part) -> Iterator[str]:
    for name, text in pour.typed(NOTE.settings).items():
        if (option := typed_options(NOTE.job).get(name)) and not option.prose:
            yield from (f"{name}={line}" for line in text.splitlines())
    yield from (f"{answer.setting}={answer.value}" for answer in pour.answers if may_answer(NOTE.job, answer))


def judged(workspace: Workspace, project: Project, key: str) -> "tuple[Morning, list[Notice]]":
    """The morning table of a pour's group, and the pour's own questions and warnings."""
    keys = next(keys for keys in groups(project) if key in keys)
    morning = cast("Morning", workspace.execute(site_call(workspace, project, keys)))
    return morning, _notices(workspace, project, morning, keys, key)


def whole_morning(workspace: Workspace, project: Project) -> Result:
    """The table of every pour, as it is handed over."""
    return with_unplaced_told(
        workspace.execute(site_call(workspace, project, project.having("pour"))), project
    )


def with_unplaced_told(result: Result, project: Project) -> Result:
    """A file that waits to be placed may be a failed break."""
    text = f"Not yet given to any pour, and so not used: {listed(file.name for file in project.tray)}."
    unplaced = [Notice("unplaced-files", "warning", text)] if project.tray else []
    return replace(result, notices=(*unplaced, *result.notices))


def _notices(
    workspace: Workspace, project: Project, morning: "Morning", keys: list[str], key: str
) -> list[Notice]:
    """With answers that are the pour's own."""
    pour, place = project.parts[key], keys.index(key)
    try:
        if pour.mix:
            curve_of(workspace, project, pour.mix)
    except InputError as error:
        return list(error.notices)
    own = [notice for notice in morning.notices if notice.where.row == _FIRST_ROW + place]
    # A question that several pours share is told under the first of them.
    if not own and pour.name not in morning.estimates:
        own = [
            Notice("stopped", "question", morning.pours["reason"].iloc[place] or "This pour has no log yet.")
        ]
    return [
        replace(notice, where=Place(), answers=tuple(_own_answer(answer, pour) for answer in notice.answers))
        for notice in own
    ]


def _own_answer(answer: Answer, pour: Part) -> Answer:
    if answer.setting != "for_pour":
        return answer
    setting, _, value = answer.value.removeprefix(f"{pour.name}: ").partition("=")
    return replace(answer, setting=setting, value=value)


def morning_lines(workspace: Workspace, project: Project) -> dict[str, dict[str, Any]]:
    """By pour, its targets as the morning table has them, its warnings and its chart.

    They are remembered, so that only the pours which have changed are judged again.
    """
    lines: dict[str, dict[str, Any]] = {}
    together = groups(project)
    for keys in track(together, "Judging the pours", len(together)):
        call = site_call(workspace, project, keys)
        if not (known := workspace.store.recall(call.key)):
            morning = cast("Morning", workspace.execute(call))
            known = [
                _line(morning, project.parts[key], place, _notices(workspace, project, morning, keys, key))
                for place, key in enumerate(keys)
            ]
            workspace.store.remember(call.key, known)
        lines |= dict(zip(keys, known, strict=True))
    return lines


def _line(morning: "Morning", pour: Part, place: int, notices: list[Notice]) -> dict[str, Any]:
    targets = morning.targets[morning.targets["pour"] == morning.pours["pour"].iloc[place]]
    estimates = list(morning.estimates.get(pour.name, {}).values())
    return {
        "targets": json.loads(targets.to_json(orient="records", date_format="iso", date_unit="s")),
        "warnings": [notice.text for notice in notices],
        "chart": _chart(estimates) if estimates else None,
    }


def _chart(estimates: "list[Estimate]") -> dict[str, Any]:
    """The lower bound, or else the maturity, at even steps of age, and what each target needs."""
    trace, by_strength = estimates[-1].trace, estimates[-1].criterion.by_strength
    ages = np.linspace(0, trace["age"][-1], _CHART_POINTS)
    values = np.nan_to_num(np.interp(ages, trace["age"], trace["lower" if by_strength else "maturity"]))
    needed = [estimate.criterion.needed for estimate in estimates if estimate.settings.any_target]
    return {"line": values.round(1).tolist(), "targets": needed}


def fits(name: str, patterns: str) -> bool:
    """Whether a file's name is among those of a cell such as "a.csv; site-*.csv"."""
    names = (PureWindowsPath(written).name for written, _, _ in linked_names(patterns))
    return any(fnmatch(name.casefold(), pattern.casefold().replace("[", "[[]")) for pattern in names)


def pours_naming(project: Project, name: str) -> list[str]:
    """The keys of the pours for which the user has said that logs have this name."""
    pours = project.having("pour").items()
    return [key for key, pour in pours if fits(name, pour.typed(NOTE.settings).get("log", ""))]


def pours_logged_in(project: Project, name: str) -> list[str]:
    """The pours that a log of this name is likely to belong to."""
    pours = project.having("pour").items()
    return pours_naming(project, name) or [
        key for key, pour in pours if name in (log.name for log in pour.held("log"))
    ]


def unpack_register(workspace: Workspace, project: Project) -> None:
    """For a site that is given as the command takes it: a register, with the files that it names."""
    for site in project.having("site").values():
        project.tray.extend(site.files.pop(RECORDS.name, ()))
        with suppress(InputError):  # the register's own screen asks
            take_register(workspace, project)


def registered(workspace: Workspace, project: Project) -> "list[Registered]":
    call = call_of(project, site_of(project), MORNING)
    settings = cast("Morning", workspace.execute(call)).settings  # the job asks whatever it must of the table
    from situcrete.maturity.read.register import read_register

    _, pours = read_register(workspace.on_disk(call.files["register"][0]), settings)
    problems = (notice for pour in pours if pour.problem for notice in pour.problem.notices)
    if questions := [*problems, *(question for pour in pours for question in pour.questions)]:
        raise InputError.asking(list(dict.fromkeys(questions)))
    return pours


def take_register(workspace: Workspace, project: Project) -> None:
    """Add the register's pours, and correct those that are there. None loses a log, break or answer."""
    site = site_of(project)
    if not site.held("register"):
        return
    at_hand = {file.name: file for file in (*project.all_files(), *project.tray)}
    for entry in registered(workspace, project):
        pour = project.parts[project.named("pour", entry.name) or project.add("pour", entry.name)]
        typed = pour.typed(NOTE.settings)
        typed |= {setting.replace("log_pour", "pour"): text for setting, text in entry.cells.items()}
        if entry.targets:
            typed["target"] = "; ".join(
                f"{name}: {amount}" if name else amount for name, amount in entry.targets
            )
        curve, mix = typed.pop("curve", ""), typed.pop("mix", "")
        if mix := mix or PureWindowsPath(curve).stem:
            pour.mix = project.named("mix", mix) or project.add("mix", mix)
            _give(project, project.parts[pour.mix].held("curve"), at_hand, curve or f"{mix}.json")
        for place in ("log", "verification"):
            _give(project, pour.held(place), at_hand, typed.get(place, ""))
    site.files["register"] = []
    forget_answers(site, "register")


def _give(project: Project, place: list[File], at_hand: dict[str, File], patterns: str) -> None:
    """Fill an empty place with the files that the register names for it."""
    if not place:
        place += [deepcopy(file) for name, file in sorted(at_hand.items()) if fits(name, patterns)]
        project.tray[:] = [file for file in project.tray if file not in place]
