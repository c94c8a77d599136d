"""Follow every pour of a site. Each is judged as an estimate of its own, and stops no other."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from situcrete.core.errors import InputError
from situcrete.core.notices import Answer, Notice, Place, name_settings
from situcrete.core.progress import track
from situcrete.core.wording import listed
from situcrete.files.disk import FilePath, make_folder
from situcrete.maturity.estimate_job import ESTIMATE
from situcrete.maturity.estimation import NOT_REACHED, Estimate
from situcrete.maturity.pour_tables import UNITS
from situcrete.maturity.read.casting import typed_option, typed_time
from situcrete.maturity.read.register import read_register
from situcrete.maturity.read.temperatures import LEFT_OUT
from situcrete.maturity.read.weather import read_weather
from situcrete.maturity.registered import Registered
from situcrete.maturity.settings import SiteSettings
from situcrete.maturity.shared_sensors import part_sensors
from situcrete.maturity.site_pours import Followed, SiteFiles
from situcrete.maturity.site_tables import STOPPED, last_readings, silent_sensors, target_table
from situcrete.result import Result
from situcrete.tables.guards import quoted_remarks
from situcrete.tables.reading import settled
from situcrete.tables.table import Table, TableInput

QUESTIONED = 2
_TABLES = (".csv", ".tsv", ".txt", ".dat", ".xlsx", ".xlsm", ".xls", ".ods")
_STALE = timedelta(hours=12)  # so that yesterday's download is caught, and a logger on UTC is not


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Morning(Result):
    """A site's morning table.

    Attributes
    ----------
    pours
        A row for each pour, at its highest target.
    targets
        A row for each pour and target. With `since`, its column `new` marks those reached after then.
        `status` is "reached", "not yet", "withheld", "stopped" (a bad file or an open question) or "no log",
        and `reason` says why. `stage` is the target's name. `lower`, `strength` and `sensor` are those of the
        lowest bound at the log's end, and `target_maturity` and `maturity` are in °C·h. `reached`,
        `forecast`, `forecast_late` and `cover_off` are times; with `_age`, days. `peak`, `difference`,
        `over_limit` and `frost` are of this pour's sensors alone. `silent` marks a sensor with no good
        reading since `last_reading`, for longer than the longest gap and the log's own step.
    now
        The time of the table: as given, or else the site's latest reading.
    """

    settings: SiteSettings
    pours: pd.DataFrame
    targets: pd.DataFrame
    estimates: Mapping[str, Mapping[str, Estimate]]
    """By pour and target, from the lowest target to the highest. A stopped pour has none."""
    now: datetime | None

    @property
    def exit_code(self) -> int:
        statuses = set(self.pours["status"])
        if STOPPED in statuses:
            return QUESTIONED
        return 0 if statuses <= {"reached", "no target"} else NOT_REACHED

    def units(self) -> Mapping[str, str]:
        return UNITS

    def facts(self) -> Mapping[str, Any]:
        return {"now": self.now and self.now.isoformat()}

    def note(self, pour: str, stage: str = "") -> Estimate:
        """One target's estimate, whose report is its note.

        Parameters
        ----------
        pour
            Its name in the register.
        stage
            The target's name. By default, the highest that is reached, or else the lowest.
        """
        stages = self.estimates.get(pour, {})
        if not stages or (stage and stage not in stages):
            cause = f'There is no note for "{f"{pour} {stage}".strip()}"'
            raise InputError(cause, f"Choose from: {listed(stages or self.estimates, 20)}")
        reached = [name for name, estimate in stages.items() if estimate.released]
        estimate = stages[stage or (reached[-1] if reached else next(iter(stages)))]
        log, *others = estimate.sources
        # If the site has no sensor to spare, those that this pour leaves out are in other pours.
        if all(notice.code != LEFT_OUT for notice in self.notices):
            log = replace(log, notices=tuple(notice for notice in log.notices if notice.code != LEFT_OUT))
        letterhead = replace(self.letterhead, photographs=())
        return replace(estimate, job=ESTIMATE, sources=(log, *others), letterhead=letterhead)

    def parts(self) -> dict[str, Estimate]:
        """Each pour's note."""
        return {pour: self.note(pour) for pour in self.estimates}

    def save_notes(self, folder: FilePath, suffix: str = ".pdf") -> list[Path]:
        """Write a note for each pour and target, named with its log's last day. Returns their paths."""
        make_folder(Path(folder))
        paths: dict[str, Path] = {}  # by their names in lower case, which Windows takes as the same
        notes = [(pour, stage) for pour, stages in self.estimates.items() for stage in stages]
        for pour, stage in track(notes, "Writing notes", len(notes)):
            note = self.note(pour, stage)
            day = note.log.when(note.log.ages[-1]).split()[0]
            name = re.sub(r"[^\w.-]+", "-", f"{pour[:60]} {stage[:40]} {day}").strip(".-")
            while name.casefold() in paths:
                name += "+"
            paths[name.casefold()] = path = Path(folder, name + suffix)
            replace(note, input_paths=tuple(self.files_read())).report(path)
        return list(paths.values())


def run_site(table: TableInput, weather: TableInput | None, settings: SiteSettings) -> Morning:
    """Judge each pour of the register, part the sensors that they share, and table the targets."""
    register, entries = read_register(table, settings)
    now, since = (typed_option(settings, name) for name in ("now", "since"))
    coming = None if weather is None else read_weather(weather, settings.for_other_table(), now)
    files = SiteFiles(settled(register, settings), entries, coming, settings)
    pours = list(map(Followed, entries))
    for pour in track(pours, "Following pours", len(pours)):
        files.follow(pour)
    shared = list(part_sensors(pours, files))
    judged = [pour for pour in pours if pour.judged]
    latest = max((time for pour in judged for time in last_readings(pour.highest) if time), default=None)
    real = [pour.highest for pour in judged if not (pour.highest.curve and pour.highest.curve.example)]
    stale = list(_stale(real, latest, now))
    now = now or latest
    for pour in judged:
        own_rows = np.isin(np.arange(len(register)), pour.entry.rows)
        pour.warnings = [*_warnings(pour, latest if stale else now), *quoted_remarks(register, own_rows)]
    estimates = {pour.entry.name: pour.estimates for pour in judged}
    reasons = {
        pour.entry.name: " ".join(_told(asked, register) for asked in pour.questions) for pour in pours
    }
    targets = target_table(reasons, estimates, now)
    if since:
        targets["new"] = targets["reached"] > since
    sources = (register, coming.source) if coming else (register,)
    inputs = [register.grid.file and register.grid.file.path, *register.linked_files, weather]
    unused = _unused_files(files.pours_in, inputs) if real or not judged else ()
    return Morning(
        settings=settings,
        sources=sources,
        notices=(*stale, *_of_pours(pours, register), *shared, *unused),
        pours=targets.drop_duplicates("pour", keep="last").reset_index(drop=True),
        targets=targets,
        estimates=estimates,
        now=now,
    )


def _stale(estimates: Sequence[Estimate], latest: datetime | None, now: datetime | None) -> Iterator[Notice]:
    """Where every logger is behind, none stands out. Unless `now` is given, the computer's clock tells."""
    waiting = any(not (estimate.released or estimate.settings.log_end) for estimate in estimates)
    if waiting and latest and (late := (now or datetime.now()) - latest) > _STALE:
        ago = f"{late.days} days" if late.days > 1 else f"{late / timedelta(hours=1):.0f} hours"
        text = (
            f"No logger on the site has a reading since {typed_time(latest)}, {ago} ago. "
            "Every status below is of that time. Download the loggers."
        )
        yield Notice("stale-site", "warning", text)


def _unused_files(logs: Iterable[Path], inputs: Iterable[object]) -> Iterator[Notice]:
    """A table that lies among the logs may be a new download, or that of a pour which is not registered."""
    used = {Path(path).resolve() for path in inputs if isinstance(path, str | os.PathLike)}
    beside = (path for folder in {log.parent for log in logs} for path in folder.glob("[!~.]*"))
    if names := sorted(
        path.name for path in beside if path.suffix.lower() in _TABLES and path.resolve() not in used
    ):
        text = f"No pour uses these files: {listed(names, 20)}. If one is a log, add it to the register."
        yield Notice("unused-files", "note", text)


def _told(notice: Notice, register: Table) -> str:
    elsewhere = notice.where.file not in (None, "", register.name)
    return name_settings(f"{notice.where}: {notice.text}" if elsewhere else notice.text)


def _of_pours(pours: Sequence[Followed], register: Table) -> Iterator[Notice]:
    """The pours' questions and then their warnings, as the site's. Those that are alike are told once."""
    alike: dict[Notice, list[Registered]] = defaultdict(list)
    for pour in pours:
        for notice in (*pour.questions, *pour.warnings):
            of_register = notice.where.file == register.name
            answers = tuple(_for_pour(answer, pour.entry, of_register) for answer in notice.answers)
            alike[replace(notice, answers=answers)].append(pour.entry)
    for notice in sorted(alike, key=lambda notice: notice.severity != "question"):
        entries = alike[notice]
        names = ", ".join(entry.title for entry in entries)
        stopped = f"{names} {'has' if len(entries) == 1 else 'have'} no result. {_told(notice, register)}"
        text = stopped if notice.severity == "question" else f"{names}: {notice.text}"
        yield replace(notice, text=text, where=Place(register.name, entries[0].row))


def _for_pour(answer: Answer, entry: Registered, of_register: bool) -> Answer:
    if answer.setting == "for_pour" or (of_register and answer.setting == "column"):
        return answer
    return Answer(answer.label, "for_pour", f"{entry.name}: {answer.setting}={answer.value}", answer.example)


def _warnings(pour: Followed, now: datetime | None) -> list[Notice]:
    """Of each kind, those of the highest target that has any: a lower target's faults are among them."""
    warnings: list[Notice] = []
    for estimate in pour.estimates.values():
        higher = [notice for notice in estimate.all_notices() if _bears_on_the_morning(notice, estimate)]
        codes = {notice.code for notice in higher}
        warnings = [notice for notice in warnings if notice.code not in codes] + higher
    told = pour.highest.released or any(notice.code == "dead" for notice in warnings)
    if not told and (silent := silent_sensors(pour.highest, now)):
        text = f"No reading from {listed(silent)} since {typed_time(min(silent.values()))}."
        warnings.append(Notice("silent", "warning", f"{text} Download or mend the logger."))
    return warnings


def _bears_on_the_morning(notice: Notice, estimate: Estimate) -> bool:
    """Other pours' rows and sensors are not left out, and a target that is reached waits for nothing."""
    if notice.code == LEFT_OUT and estimate.settings.sensors:
        return False
    if notice.code == "target-under-breaks" and estimate.released:
        return False
    return notice.severity != "note" and notice.code != "rows-left-out"
