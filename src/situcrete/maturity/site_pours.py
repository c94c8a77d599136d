"""Judge one pour of a register as an estimate of its own, from files that are opened once for the site."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from situcrete.core.errors import InputError
from situcrete.core.glossary import key
from situcrete.core.notices import Answer, Notice, Place
from situcrete.core.parsers import names_in
from situcrete.core.settings import OF_READING, Settings, confirmation, options_of
from situcrete.core.wording import folded, listed
from situcrete.files.disk import identify, linked_path
from situcrete.maturity.beams import shape_contradiction
from situcrete.maturity.columns import verification_schema
from situcrete.maturity.estimation import Estimate, estimate_pour, open_curve
from situcrete.maturity.model.curve import Curve
from situcrete.maturity.read.casting import AFTER_THE_LOG
from situcrete.maturity.read.mixes import grades_of, is_another_mix, names_of
from situcrete.maturity.read.strengths import read_verification, rows_of_pours
from situcrete.maturity.read.temperatures import APART, Log, open_log, pour_log
from situcrete.maturity.read.weather import Weather
from situcrete.maturity.registered import NO_FILE, Registered
from situcrete.maturity.release import grow_pour, mix_of
from situcrete.maturity.saved_curve import load_curve
from situcrete.maturity.settings import EstimateSettings, SiteSettings
from situcrete.tables.body import Note
from situcrete.tables.guards import contradiction
from situcrete.tables.reading import read_table
from situcrete.tables.stamps import EXAMPLE
from situcrete.tables.table import Table

SHARED = "shared sensors"
OWN_SENSORS = Answer("Its own sensors are these", "sensors", "core,top", example=True)
OWN_CURVE, OWN_LOG = "curve", "log"
_HOW_FILES_OPEN = (
    "log_unit",
    *(name for name, option in options_of(Settings).items() if option.group == OF_READING),
)


@dataclass(eq=False)
class Followed:
    """One pour's estimates by target, or the questions that stop it, or neither if it has no log yet."""

    entry: Registered
    logs: Sequence[Path] = ()
    estimates: dict[str, Estimate] = field(default_factory=dict)
    questions: list[Notice] = field(default_factory=list)
    warnings: list[Notice] = field(default_factory=list)

    @property
    def highest(self) -> Estimate:
        return list(self.estimates.values())[-1]

    @property
    def judged(self) -> bool:
        return bool(self.estimates) and not self.questions


class SiteFiles:
    """A register's curves, logs and breaks. Each file is opened once, however many pours read it."""

    def __init__(
        self, register: Table, entries: Sequence[Registered], weather: Weather | None, settings: SiteSettings
    ) -> None:
        self.weather = weather
        self.register, self.settings, self.names = register, settings, {key(entry.name) for entry in entries}
        self.entries, self.curve, self.identify = entries, cache(load_curve), cache(identify)
        self.opened: dict[tuple[Any, ...], Table] = {}
        self.found: dict[tuple[str, str], list[Path]] = {}
        self.pours_in: dict[Path, list[Registered]] = defaultdict(list)
        self.rows_of_curve: dict[Path, list[int]] = defaultdict(list)
        for entry in entries:
            with suppress(InputError):  # it is told when the pour is followed
                for path in self.paths(entry, "log"):
                    self.pours_in[path].append(entry)
                for path in self._curve_files(entry):
                    self.rows_of_curve[path] += entry.rows

    def paths(self, entry: Registered, column: str) -> list[Path]:
        if (cell := (column, entry.cells.get(column, ""))) not in self.found:
            self.found[cell] = entry.paths(self.register, column)
        return self.found[cell]

    @cached_property
    def curves_in_folder(self) -> dict[Path, Curve]:
        """Other JSON files may lie among them, and are passed over."""
        beside = linked_path(self.register.grid.file and self.register.grid.file.path, "*").parent
        folders = [Path(self.settings.curves)] if self.settings.curves else [beside, beside / "curves"]
        curves = {}
        for path in sorted(path for folder in folders for path in folder.glob("*.json")):
            with suppress(InputError):
                curves[path] = self.curve(path)
        return curves

    def _curve_files(self, entry: Registered) -> list[Path]:
        """The curve that the row names, or else that of its mix. Empty if it has neither."""
        if "curve" in entry.cells or not (mix := entry.cells.get("mix")):
            return self.paths(entry, "curve")
        of_mix = {path: curve for path, curve in self.curves_in_folder.items() if key(curve.mix) == key(mix)}
        # A mix may have a curve for its beams beside that for its cylinders.
        same_kind = [
            path for path, curve in of_mix.items() if (curve.basis == "flexural") == entry.is_flexural
        ]
        found = same_kind or list(of_mix)
        if len(found) > 1:
            cause = f'Mix "{mix}" has several curves: {listed(path.name for path in found)}'
            raise InputError(cause, "Keep one in the folder, or name one in a curve column")
        if not found and any(settings.target for settings in entry.settings(self.settings, "cube").values()):
            known = [
                f"{path.name} ({curve.mix or 'no mix named'})"
                for path, curve in self.curves_in_folder.items()
            ]
            mend = (
                "Calibrate one under that mix's name and save it beside the register, or name its file in a "
                f"curve column. The curves found are: {listed(known) or 'none'}"
            )
            raise InputError(f'There is no curve of mix "{mix}"', mend)
        self.register.linked_files.extend(found)
        return found

    def follow(self, pour: Followed) -> None:
        """Judge the pour afresh, or give it the questions that stand in the way."""
        entry, pour.estimates = pour.entry, {}
        try:
            if entry.problem:
                raise entry.problem
            if entry.cells.get("log"):
                self._judge(pour)
        except InputError as error:
            code, order = error.notices[0].code, self.settings.date_order
            wanted = {answer.setting for notice in error.notices for answer in notice.answers}
            if code == AFTER_THE_LOG:
                text = f"It has no readings yet. {error.cause}.".replace("`cast`", "Its casting time")
                pour.warnings = [Notice(AFTER_THE_LOG, "warning", text)]
            elif order and "date_order" in wanted and "date_order" not in entry.cells:
                entry.cells["date_order"] = order
                self.follow(pour)
            elif code != NO_FILE or not entry.is_coming(self.settings):
                pour.questions = list(error.notices)

    def _judge(self, followed: Followed) -> None:
        entry = followed.entry
        logs, tested = self.paths(entry, "log"), self.paths(entry, "verification")
        saved = self._curve_files(entry)
        curve = self.curve(saved[0]) if saved else None
        targets = entry.settings(self.settings, curve.basis if curve else "")
        for settings in targets.values():
            open_curve(curve, settings)
        first = next(iter(targets.values()))
        table = self._open(logs, first)
        changes: dict[str, Any] = {
            "confirm": tuple(
                given for given in first.confirm if folded(given) not in (SHARED, OWN_CURVE, OWN_LOG)
            )
        }
        if not first.pour and self.names & set(map(key, names_of(table, "pour"))):
            changes["pour"] = entry.name
        questions = [*entry.questions, *self._of_another_pour(entry, logs, table, first)]
        if curve:
            questions += self._against_curve(entry, saved[0], first)
        first, mix = replace(first, **changes), mix_of(curve, first)
        log = pour_log(table, first, mix)
        if not first.sensors and not first.pour:
            questions += self._whose_sensors(entry, logs, log)
        if questions:
            raise InputError.asking(questions)
        tested = [path for path in tested if not self._of_others(path, entry, first)]
        breaks = read_verification(tested[0], first, mix, log.cast) if tested else None
        files = {"curve": saved, "verification": tested}
        record: dict[str, Any] = {
            "other_files": {
                name: "; ".join(map(self.identify, paths)) for name, paths in files.items() if paths
            },
            "input_names": {
                name: tuple(path.name for path in paths)
                for name, paths in {"log": logs[:1], "download": logs[1:], **files}.items()
            },
        }
        estimates, pour = {}, grow_pour(log, curve, breaks, first)
        for stage, settings in targets.items():
            settings = replace(settings, **changes)
            if stage != settings.target_amount:
                settings = replace(settings, element=f"{settings.element}, {stage}")
            estimates[stage] = replace(estimate_pour(pour, settings, self.weather), **record)
        followed.logs, followed.estimates = logs, estimates

    def _of_others(self, breaks: Path, entry: Registered, settings: EstimateSettings) -> bool:
        """Whether the site keeps one file of breaks, which has none yet of this pour."""
        source = read_table(breaks, verification_schema(entry.is_flexural), settings.for_other_table())
        others = [pour.name for pour in self.entries if pour is not entry]
        if rows_of_pours(source, [entry.name]).any() or not rows_of_pours(source, others).all():
            return False
        if sum(pour.cells.get("verification") == entry.cells["verification"] for pour in self.entries) == 1:
            raise source.error("Every break names another pour", "Give this pour's own breaks")
        return True

    def _whose_sensors(self, entry: Registered, logs: Sequence[Path], log: Log) -> list[Notice]:
        """A pour that names none takes all in its log only if they cannot be another pour's."""
        sharing = {pour.name: pour for path in logs for pour in self.pours_in[path]} | {entry.name: entry}
        one_logger = not any("sensors" in pour.cells for pour in sharing.values())
        handed_on = one_logger and sum("log_end" not in pour.cells for pour in sharing.values()) <= 1
        if (
            len(sharing) == 1
            or len(log.sensors) == 1
            or handed_on
            or entry.confirms(SHARED, listed(log.sensors))
        ):
            return []
        others = listed((pour.title for name, pour in sharing.items() if name != entry.name), 3)
        text = f"It names no sensors, and shares its log with {others}. It has {listed(log.sensors)}."
        answers = [OWN_SENSORS, confirmation("All of them are in this pour", SHARED, listed(log.sensors))]
        if one_logger:
            answers.append(
                Answer(
                    "One logger moved from pour to pour, and left this one at this time",
                    "log_end",
                    EXAMPLE,
                    example=True,
                )
            )
        return [Notice("shared-sensors", "question", text, answers=tuple(answers))]

    def _open(self, paths: Sequence[Path], settings: EstimateSettings) -> Table:
        how = (*paths, settings.confirms(APART), *(getattr(settings, name) for name in _HOW_FILES_OPEN))
        if how not in self.opened:
            self.opened[how] = open_log(paths, settings)
        return self.opened[how]

    def _of_another_pour(
        self, entry: Registered, logs: Sequence[Path], table: Table, settings: EstimateSettings
    ) -> list[Notice]:
        """The question about a log whose title or file name is that of a pour which does not read it."""
        readers = {pour.name for pour in self.pours_in[logs[0]]}
        others = [
            pour.name
            for pour in self.entries
            if pour.name not in readers and len(key(pour.name)) > 1 and not pour.name.isdecimal()
        ]

        def names_another(text: str) -> bool:
            return text not in table.headers and bool(names_in(text, others)) and not names_in(text, readers)

        titled = replace(table, notes=(*table.notes, *(Note(log.stem, Place(), True) for log in logs)))
        return contradiction(titled, settings, OWN_LOG, f"that of {entry.title}", names_another)

    def _against_curve(self, entry: Registered, path: Path, settings: EstimateSettings) -> list[Notice]:
        """The questions about a row that may name another mix, or other specimens, than its curve's."""
        curve = self.curve(path)
        # A class under "specified strength" names the mix as much as one under an unknown header does.
        # But a row that names its mix may have a richer one than was specified.
        register = self.register
        for column in register.layout.columns_of("specified_strength"):
            if "mix" not in entry.cells or column.basis == "guess":
                register = register.with_meaning(column.header, "")
        rivals = {
            text
            for cells in register.unread.values()
            for text in _other_mixes(
                cells.distinct, cells[np.array(self.rows_of_curve[path])].distinct, curve.mix
            )
        }

        def names_another(text: str) -> bool:
            if "mix" in entry.cells and not grades_of(text):  # only a class gainsays it
                return False
            return text in rivals or (bool(curve.mix) and is_another_mix(text, curve.mix))

        own = register.with_rows(np.array(entry.rows))
        which = f'of mix "{curve.mix}"' if curve.mix else "which serves other classes too"
        return shape_contradiction(own, settings, curve.basis) + contradiction(
            own, settings, OWN_CURVE, f"{path.name}, {which}", names_another
        )


def _other_mixes(column: list[str], with_curve: list[str], mix: str) -> list[str]:
    """The texts of a register's column that name other mixes. `with_curve`: those of this curve's pours."""
    if not mix:
        classes = [text for text in with_curve if grades_of(text)]
        return classes if len({frozenset(grades_of(text)) for text in classes}) > 1 else []
    # A column that holds this mix's name is that of the mixes. Classes are compared by their strengths.
    others = [text for text in column if key(text) != key(mix)]
    return [text for text in others if not grades_of(text)] if len(others) < len(column) else []
