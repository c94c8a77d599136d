"""One pour of a site's register, as the settings and the files of its estimate."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from fnmatch import fnmatchcase
from pathlib import Path

from situcrete.core.errors import InputError
from situcrete.core.glossary import key
from situcrete.core.notices import Notice
from situcrete.core.settings import Settings
from situcrete.files.disk import linked_names, linked_path
from situcrete.maturity.read.casting import typed_datetime, typed_option
from situcrete.maturity.settings import STRENGTH_CLASS, EstimateSettings, SiteSettings
from situcrete.tables.table import Table

MOST_TARGETS, MOST_DOWNLOADS = 12, 1000
NO_FILE = "no-file"
_FILES = ("curve", "log", "verification")
_BETWEEN_SENSORS = re.compile(r"[,;\n，；、]| [&+] ")
_FROM_THE_SITE = (
    *("units", "specified_strength", "forecast", "peak_limit", "difference_limit", "datum", "air"),
    *("time_zone", "project", "client", "job_number", "revision", "issue_date", "instrument"),
    *("author", "checker"),
)


@dataclass
class Registered:
    """One pour as typed. `problem` is what keeps it from being judged."""

    name: str
    row: int
    cells: dict[str, str] = field(default_factory=dict)
    targets: list[tuple[str, str]] = field(default_factory=list)
    """The name, which may be empty, and the amount of each."""
    problem: InputError | None = None
    questions: list[Notice] = field(default_factory=list)
    rows: list[int] = field(default_factory=list)
    """The positions of its rows in the register."""

    def add_sensors(self, cells: Iterable[str]) -> None:
        if names := sensor_names([self.cells.get("sensors", ""), *cells]):
            self.cells["sensors"] = ",".join(names)

    def confirms(self, subject: str, shown: str) -> bool:
        return Settings.of({"confirm": self.cells.get("confirm")}).confirms(subject, shown)

    def is_coming(self, site: SiteSettings) -> bool:
        with suppress(InputError):
            now = typed_option(site, "now") or datetime.now()
            return typed_datetime("cast", self.cells.get("cast", ""), site.date_order) >= now
        return False

    @property
    def is_flexural(self) -> bool:
        """By its basis, or by a target that is named so, as in "flexural: 500 psi"."""
        return any("flex" in key(name) for name in (self.cells.get("basis", ""), *dict(self.targets)))

    @property
    def title(self) -> str:
        return f"Pour {self.name}" if self.name.isdigit() else self.name

    def settings(self, site: SiteSettings, basis: str) -> dict[str, EstimateSettings]:
        """For each target, by name, from the lowest to the highest. `basis` is that of the curve.

        A pour with no curve needs no target: its temperatures are followed, under the name "".
        """
        if len(self.targets) > MOST_TARGETS or ("curve" in self.cells and not self.targets):
            raise InputError(f"The pour has {len(self.targets) or 'no'} targets", f"Give 1 to {MOST_TARGETS}")
        options = {name: getattr(site, name) for name in _FROM_THE_SITE}
        options |= {"element": self.name, "reference": self.name}
        options |= {
            name.replace("log_pour", "pour"): text for name, text in self.cells.items() if name not in _FILES
        }
        if STRENGTH_CLASS.fullmatch(self.cells.get("specified_strength", "")):
            options = {"basis": basis, **options}
            if not any("%" in amount for _, amount in self.targets):
                del options["specified_strength"]
        if not self.targets:
            options |= {"specified_strength": None, "forecast": None}
        if self.is_flexural:
            options = {"basis": "flexural", **options}
        found: dict[str, EstimateSettings] = {}
        for name, amount in self.targets or [("", "")]:
            settings = EstimateSettings.of({**options, "target": amount})
            label = name or settings.target_amount
            if found.setdefault(label, settings).any_target != settings.any_target:
                raise InputError(f'Two targets are called "{label}"', "Give each its own name")
        if len({settings.target_unit for settings in found.values()}) > 1:
            raise InputError("The pour's targets mix strengths and maturities", "Give them all as one kind")
        return dict(sorted(found.items(), key=lambda pair: pair[1].any_target or 0.0))

    def paths(self, register: Table, column: str) -> list[Path]:
        """The files that a cell names, one by one or by a pattern."""
        paths = []
        for written, _, _ in linked_names(re.sub(r"(\.\w{2,4}),", r"\1;", self.cells.get(column, ""))):
            path = linked_path(register.grid.file and register.grid.file.path, written)
            if re.search(r"[*?]", path.name):
                beside = sorted(file.name for file in path.parent.glob("*"))
                pattern = path.name.casefold().replace("[", "[[]")
                # It may well fit the register itself, or a spreadsheet program's lock file.
                names = [
                    name
                    for name in beside
                    if fnmatchcase(name.casefold(), pattern) and name != register.name and name[0] not in "~."
                ]
                if not names:
                    raise InputError(f'No file fits "{written}"', "Check its name and folder", code=NO_FILE)
                paths += [register.linked(written.removesuffix(path.name) + name) for name in names]
            else:
                paths.append(register.linked(written))
        paths, most = list(dict.fromkeys(paths)), MOST_DOWNLOADS if column == "log" else 1
        if len(paths) > most:
            raise InputError(f"The {column} is {len(paths)} files", f"Give at most {most}")
        if not paths and column == "log":
            raise InputError("The pour has no log", "Give its file's name")
        return paths


def sensor_names(cells: Iterable[str]) -> list[str]:
    names = (name.strip() for cell in cells for name in _BETWEEN_SENSORS.split(cell))
    return list(dict.fromkeys(filter(None, names)))
