"""What the reading of a survey has to tell the user."""

from dataclasses import dataclass, field
from typing import NamedTuple

from situcrete.core.arrays import Bools
from situcrete.core.notices import Notice, Severity
from situcrete.survey.read.rows import Rows


class Rejection(NamedTuple):
    """Readings that a rule leaves out."""

    location: str
    row: int
    reading: str
    values: str
    rule: str


class Exclusion(NamedTuple):
    """What the user leaves out, and why."""

    location: str
    row: int
    what: str
    reason: str


@dataclass
class ReadingLog:
    """With `at`, a notice is given only if some location is chosen, and "{}" in its text lists them."""

    rows: Rows
    rejections: list[Rejection] = field(default_factory=list)
    exclusions: list[Exclusion] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)

    def note(self, code: str, text: str, at: Bools | None = None, severity: Severity = "note") -> None:
        if at is None or at.any():
            self.notices.append(
                Notice(code, severity, text if at is None else text.format(self.rows.listed(at)))
            )

    def warn(self, code: str, text: str, at: Bools) -> None:
        self.note(code, text, at, "warning")

    def reject(self, location: int, reading: str, values: str, rule: str) -> None:
        name, row = self.rows.locations[location], abs(int(self.rows.numbers[self.rows.first[location]]))
        self.rejections.append(Rejection(name, row, reading, values, rule))
