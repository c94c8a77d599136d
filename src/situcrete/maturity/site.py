"""Follow every pour of a site. Each is judged as an estimate of its own, and stops no other."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

import pandas as pd

from situcrete.core.errors import InputError
from situcrete.core.notices import Answer, Notice, Place, name_settings
from situcrete.core.progress import track
from situcrete.core.wording import listed
from situcrete.files.disk import FilePath, make_folder
from situcrete.files.questions import settled
from situcrete.files.sheet import TableInput
from situcrete.files.source import Source
from situcrete.maturity.estimate_job import ESTIMATE
from situcrete.maturity.estimation import NOT_REACHED, Estimate
from situcrete.maturity.read.casting import typed_datetime
from situcrete.maturity.read.register import Registered, read_register
from situcrete.maturity.read.weather import read_weather
from situcrete.maturity.settings import SiteSettings
from situcrete.maturity.shared_sensors import part_sensors
from situcrete.maturity.site_pours import Followed, SiteFiles
from situcrete.maturity.site_tables import STOPPED, last_readings, silent_sensors, target_table
from situcrete.result import Result

QUESTIONED = 2
_STALE = timedelta(hours=12)  # so that yesterday's download is caught, and a logger on UTC is not


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Morning(Result):
    """pours: each at its highest target. targets: a row for each pour and target."""

    settings: SiteSettings
    pours: pd.DataFrame
    targets: pd.DataFrame
    estimates: Mapping[str, Mapping[str, Estimate]]
    """By pour and target, from the lowest target to the highest. A stopped pour has none."""
    now: datetime | None

    @property
    def exit_code(self) -> int:
        statuses = set(self.pours["status"])
        return (
            QUESTIONED if STOPPED in statuses else 0 if statuses <= {"reached", "no target"} else NOT_REACHED
        )

    def units(self) -> Mapping[str, str]:
        return {
            **dict.fromkeys(("target", "lower", "strength"), "MPa"),
            **dict.fromkeys(
                ("age", "reached_age", "forecast_age", "forecast_late_age", "cover_off_age"), "days"
            ),
            **dict.fromkeys(("maturity", "target_maturity"), "°C·h"),
            "peak": "°C",
            "difference": "Δ°C",
        }

    def facts(self) -> Mapping[str, Any]:
        return {"now": self.now and self.now.isoformat()}

    def note(self, pour: str, stage: str = "") -> Estimate:
        """One target's estimate, with its report: by default the highest reached, or else the lowest."""
        if not (own := self.estimates.get(pour)) or (stage and stage not in own):
            cause = f'There is no note for "{f"{pour} {stage}".strip()}"'
            raise InputError(cause, f"Choose from: {listed(own or self.estimates, 20)}")
        reached = [name for name, each in own.items() if each.released]
        estimate = own[stage or (reached or list(own)[:1])[-1]]
        return replace(estimate, job=ESTIMATE, letterhead=replace(self.letterhead, photographs=()))

    def parts(self) -> dict[str, Estimate]:
        """Each pour's note."""
        return {pour: self.note(pour) for pour in self.estimates}

    def save_notes(self, folder: FilePath, suffix: str = ".pdf") -> list[Path]:
        """Write a note for each pour and target. Its name ends in its log's last day."""
        make_folder(Path(folder))
        paths: list[Path] = []
        notes = [(pour, stage) for pour, own in self.estimates.items() for stage in own]
        for pour, stage in track(notes, "Writing notes", len(notes)):
            note = self.note(pour, stage)
            day = note.log.when(float(note.log.ages[-1])).split(":")[0].removesuffix(" days")[:10]
            name = re.sub(r"[^\w.-]+", "-", f"{pour[:60]} {stage[:40]} {day}").strip(".-")
            while f"{name}{suffix}".casefold() in (each.name.casefold() for each in paths):
                name += "+"
            paths.append(Path(folder, name + suffix))
            replace(note, input_paths=tuple(self.files_read())).report(paths[-1])
        return paths


def run_site(table: TableInput, weather: TableInput | None, settings: SiteSettings) -> Morning:
    register, entries = read_register(table, settings)
    coming = None if weather is None else read_weather(weather, settings, settings.date_order)
    files = SiteFiles(settled(register, settings), entries, coming, settings)
    now = typed_datetime("now", settings.now, settings.date_order) if settings.now else None
    since = typed_datetime("since", settings.since, settings.date_order) if settings.since else None
    pours = [files.follow(each) for each in track(entries, "Following pours", len(entries))]
    shared = list(part_sensors(pours, files))
    judged = [each for each in pours if each.judged]
    estimates = {each.entry.name: each.estimates for each in judged}
    latest = max((time for each in judged for time in last_readings(each.highest) if time), default=None)
    stale = _stale(judged, latest, now)
    now = now or latest
    for each in judged:
        each.warnings = _warnings(each, latest if stale else now)
    asked = [(notice, each.entry) for each in pours for notice in each.questions]
    warned = [(notice, each.entry) for each in pours for notice in each.warnings]
    reasons = {each.entry.name: " ".join(_told(own, register) for own in each.questions) for each in pours}
    targets = target_table(reasons, estimates, now)
    if since:
        targets["new"] = targets["reached"] > since
    return Morning(
        settings=settings,
        sources=(register, coming.source) if coming else (register,),
        notices=(*stale, *_of_pours([*asked, *warned], register), *shared),
        pours=targets.drop_duplicates("pour", keep="last").reset_index(drop=True),
        targets=targets,
        estimates=estimates,
        now=now,
    )


def _stale(pours: Sequence[Followed], latest: datetime | None, now: datetime | None) -> list[Notice]:
    """Where every logger is behind, none stands out. Unless `now` is given, the computer's clock tells."""
    waiting = [each.highest for each in pours if not each.highest.released]
    if latest is None or all(
        (note.curve and note.curve.example) or note.settings.log_end for note in waiting
    ):
        return []
    if (late := (now or datetime.now()) - latest) <= _STALE:
        return []
    ago = f"{late.days} days" if late.days > 1 else f"{late / timedelta(hours=1):.0f} hours"
    text = (
        f"No logger on the site has a reading since {latest:%Y-%m-%d %H:%M}, {ago} ago. "
        "Every status below is of that time. Download the loggers."
    )
    return [Notice("stale-site", "warning", text)]


def _told(notice: Notice, register: Source) -> str:
    elsewhere = notice.where.file not in (None, "", register.name)
    return name_settings(f"{notice.where}: {notice.text}" if elsewhere else notice.text)


def _of_pours(found: Sequence[tuple[Notice, Registered]], register: Source) -> Iterator[Notice]:
    """The pours' notices as the site's. Those that are alike are told once."""
    alike: dict[Notice, list[Registered]] = defaultdict(list)
    for notice, entry in found:
        answers = tuple(_for_pour(each, entry, notice.where.file == register.name) for each in notice.answers)
        alike[replace(notice, answers=answers)].append(entry)
    for notice, entries in alike.items():
        names = listed((each.title for each in entries), len(entries))
        stopped = f"{names} {'is' if len(entries) == 1 else 'are'} stopped. {_told(notice, register)}"
        text = stopped if notice.severity == "question" else f"{names}: {notice.text}"
        yield replace(notice, text=text, where=Place(register.name, entries[0].row))


def _for_pour(answer: Answer, entry: Registered, of_register: bool) -> Answer:
    if answer.setting == "for_pour" or (of_register and answer.setting == "column"):
        return answer
    return Answer(answer.label, "for_pour", f"{entry.name}: {answer.setting}={answer.value}", answer.example)


def _warnings(pour: Followed, now: datetime | None) -> list[Notice]:
    """Of each kind, those of the highest target that has any: a lower target's faults are among them."""
    found: dict[str, list[Notice]] = {}
    for estimate in pour.estimates.values():
        own = [each for each in estimate.all_notices() if _bears_on_the_morning(each, estimate)]
        found |= {each.code: [other for other in own if other.code == each.code] for each in own}
    if not pour.highest.released and "dead" not in found and (silent := silent_sensors(pour.highest, now)):
        text = f"No reading from {listed(silent)} since {min(silent.values()):%Y-%m-%d %H:%M}."
        found["silent"] = [Notice("silent", "warning", f"{text} Download or mend the logger.")]
    return [each for own in found.values() for each in own]


def _bears_on_the_morning(notice: Notice, estimate: Estimate) -> bool:
    """Other pours' rows and sensors are not left out, and a target that is reached waits for nothing."""
    if notice.code == "sensor-left-out" and notice.where.column is None and estimate.settings.sensors:
        return False
    if notice.code == "target-under-breaks" and estimate.released:
        return False
    return notice.severity != "note" and notice.code != "rows-left-out"
