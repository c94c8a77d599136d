"""Freeze-thaw durability: each specimen's factor, unless it would rest on a surprising reading."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import starmap
from typing import NamedTuple

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats
from situcrete.core.errors import InputError
from situcrete.core.notices import Answer, Notice
from situcrete.core.settings import confirmation
from situcrete.core.wording import folded, listed
from situcrete.modulus.columns import MODES_BY_PREFERENCE, SERIES
from situcrete.modulus.model.frost import falls_off_a_cliff, frost_outliers
from situcrete.modulus.read.frost import telling_apart
from situcrete.modulus.settings import ModulusSettings
from situcrete.standards import astm_c666
from situcrete.tables.guards import contradiction, quoted_remarks, repeated_rows
from situcrete.tables.table import Table

CHANGES = ["mass_loss", "length_change"]
FELL_APART = "it fell apart"
_COLUMNS = [*SERIES, "mode", "cycles", "relative_modulus", "durability_factor", "reason", *CHANGES]


class _EndOfTest(NamedTuple):
    cycles: float = math.nan
    relative_modulus: float = math.nan
    factor: float = math.nan
    reason: str = ""


@dataclass
class Durability:
    """The outcome of a freeze-thaw test.

    readings: each row's relative modulus, mass loss and length change [%].
    table: a row for each specimen.
    flags: why a reading is surprising, by its row's position.
    """

    readings: pd.DataFrame
    table: pd.DataFrame = field(default_factory=pd.DataFrame)
    flags: dict[int, str] = field(default_factory=dict)
    notices: list[Notice] = field(default_factory=list)

    @property
    def factors(self) -> dict[str, float]:
        return dict(
            zip(
                starmap(series_name, self.table[SERIES].to_numpy()),
                self.table["durability_factor"],
                strict=True,
            )
        )

    @property
    def by_mix(self) -> pd.DataFrame:
        """A mean needs every specimen: the one that is missing may be the worst."""
        named = self.table["mix"] != ""
        mixes = self.table[named].groupby("mix", sort=False)
        figures = mixes[["durability_factor", *CHANGES]]
        means = figures.mean().where(figures.count().eq(mixes.size(), axis=0) & named.all())
        span = mixes["durability_factor"].agg(least="min", greatest="max")
        table = means.join(span[means["durability_factor"].notna()]).assign(specimens=mixes.size())
        return table.reset_index()[["mix", "specimens", "durability_factor", "least", "greatest", *CHANGES]]


def series_name(specimen: object, mix: object, segment: object) -> str:
    """For example, "B2 of Plain"."""
    return f"{specimen} {segment}".strip() + (f" of {mix}" if mix not in ("", specimen) else "")


def durability(rows: pd.DataFrame, table: Table, settings: ModulusSettings) -> Durability:
    """Each specimen follows one mode throughout. `rows` holds the table's frame, with the frequencies."""
    cycled = rows[rows["cycles"].notna()].sort_values("cycles")
    found = Durability(pd.DataFrame(np.nan, rows.index, ["relative_modulus", *CHANGES]))
    checker, specimens = _SeriesChecker(found, table, settings, last_cycles=cycled["cycles"].max()), []
    for names, series in cycled.groupby(SERIES):
        started = [mode for mode in MODES_BY_PREFERENCE if series[f"{mode}_frequency"].iloc[0] > 0]
        mode, end = "", _EndOfTest(reason="there is no frequency at 0 cycles")
        if started and series["cycles"].iloc[0] == 0:
            mode = max(started, key=lambda mode: series[f"{mode}_frequency"].count())
            end = checker.end_of_test(series_name(*names), series, series[f"{mode}_frequency"].dropna())
        found.readings.loc[series.index, CHANGES] = changes = _changes(series)
        specimens.append((*names, mode, *end, *changes.ffill().iloc[-1]))
    found.table = pd.DataFrame(specimens, columns=_COLUMNS).astype({"durability_factor": float})
    # An answer to a question names what it showed after a colon, and simply lapses.
    for typed in settings.confirm:
        if ":" not in typed and folded(typed) not in checker.subjects:
            mend = f"Choose from: {listed(sorted(checker.subjects))}" if checker.subjects else "Leave it out"
            raise InputError(f'`confirm` names "{typed}", but no reading of that name is in question', mend)
    return found


def doubts(table: Table, settings: ModulusSettings) -> Iterator[Notice]:
    """What a freeze-thaw sheet may mean otherwise, and what it says in words."""
    cycled = table.frame["cycles"].notna().to_numpy()
    if not cycled.any():
        return
    if table.header("mix"):  # a copy under another name would count twice in the mix's mean
        yield from repeated_rows(table)
    yield from quoted_remarks(table, cycled)
    most = max(settings.planned_cycles, table.frame["cycles"].max())

    def longer_test(text: str) -> list[Answer]:
        counts = re.findall(r"(?i)(\d+)[ -]*(?:cycl|cicl|zykl)", text)
        return [
            Answer(f"The test ends at {count} cycles", "planned_cycles", count)
            for count in counts
            if int(count) > most
        ]

    used = f"{settings.planned_cycles} cycles"
    yield from contradiction(
        table, settings, "length of the test", used, longer_test, longer_test, cells=False
    )
    for header in table.unread:
        if answers := telling_apart(table, header):
            text = f'Column "{header}" is not read, though it changes where a specimen\'s cycles start again.'
            answers.append(Answer("Ignore this column", "column", f"{header}=ignore"))
            yield table.notice("unread-column", "warning", text, column=header, answers=answers)


@dataclass
class _SeriesChecker:
    """Ends each specimen's test, and adds its readings, flags and notices to `found`."""

    found: Durability
    table: Table
    settings: ModulusSettings
    last_cycles: float
    subjects: set[str] = field(default_factory=set)  # what the user may confirm

    def end_of_test(self, label: str, series: pd.DataFrame, frequency: "pd.Series[float]") -> _EndOfTest:
        settings, places = self.settings, frequency.index.to_numpy()
        cycles = series["cycles"][places].to_numpy()
        percent = astm_c666.RELATIVE_MODULUS(n=frequency.to_numpy(), n0=frequency.iloc[0])
        self.found.readings.loc[places, "relative_modulus"] = percent

        def unconfirmed(at: int, why: str, outcome: str) -> bool:
            subject, shown = f"{label} at {cycles[at]:g} cycles", f"{frequency.iloc[at]:g} Hz"
            if self._confirms(subject, shown):
                return False
            self.found.flags[places[at]] = why
            text = f"Specimen {subject} ({self.table.rows_named(places[[at]])}): {why}. {outcome}."
            self._warn(
                "surprising-reading", text, places[at], confirmation("The reading is right", subject, shown)
            )
            return True

        trusted = np.ones(len(cycles), bool)
        for at, partner in frost_outliers(
            cycles, percent, settings.planned_cycles, settings.least_relative_modulus
        ):
            outcome = "No durability factor rests on it until it is corrected or confirmed"
            if unconfirmed(at, _why_surprising(cycles, percent, at, partner), outcome):
                trusted[[at, partner]] = False
        subject, shown = f"{label} fell apart", f"after {cycles[-1]:g} cycles"
        marked = series["failed"] & (series["cycles"] >= cycles[-1])
        failed = self._confirms(subject, shown) or bool(marked.any())
        end = _end_of_test(cycles, percent, settings, failed)
        if math.isnan(end.factor) and cycles[-1] < self.last_cycles:
            text = f"Specimen {label} has no frequency {shown}, and so no factor. Add its later readings."
            self._warn("series-stops", text, places[-1], confirmation("It fell apart", subject, shown))
        if series["failed"].any() and not marked.any():
            text = f"Specimen {label} is marked as broken, but has later readings. Those are used."
            self._warn("read-after-failure", text, places[-1])
        if end.factor >= 0 and not trusted.all():
            same_without = trusted[0] and math.isclose(
                end.factor, _end_of_test(cycles[trusted], percent[trusted], settings, failed).factor
            )
            if not same_without:
                named = self.table.rows_named(np.intersect1d(places, list(self.found.flags)))
                end = _EndOfTest(reason=f"it depends on {named}, not confirmed")
        # A surprising reading may lower a factor at once, so the factor stands.
        if trusted[-2:].all() and falls_off_a_cliff(cycles, percent):
            why = f"the modulus drops from {percent[-2]:.0f} to {percent[-1]:.0f} % in one step"
            if unconfirmed(-1, why, "Check it for a typing slip, since it lowers the factor"):
                end = end._replace(reason=f"{end.reason}; check {self.table.rows_named(places[-1:])}")
        return end

    def _confirms(self, subject: str, shown: str) -> bool:
        self.subjects.add(folded(subject))
        return self.settings.confirms(subject, shown)

    def _warn(self, code: str, text: str, place: int, *answers: Answer) -> None:
        self.found.notices.append(self.table.notice(code, "warning", text, at=place, answers=answers))


def _changes(series: pd.DataFrame) -> pd.DataFrame:
    """As typed, or else from the readings at 0 cycles. A value that never changes was only copied down."""
    readings = series[["mass", "comparator", "length"]]
    start = readings.iloc[0].where((readings.nunique() > 1) & (series["cycles"].iloc[0] == 0))
    gauge = series["gauge_length"].fillna(start["length"])
    name = "comparator" if series["comparator"].count() else "length"
    worked = {
        "mass_loss": astm_c666.MASS_LOSS(m0=start["mass"], m=series["mass"]),
        "length_change": astm_c666.LENGTH_CHANGE(l=series[name], l0=start[name], Lg=gauge),
    }
    return series[CHANGES].fillna(pd.DataFrame(worked, series.index))


def _end_of_test(cycles: Floats, percent: Floats, settings: ModulusSettings, failed: bool) -> _EndOfTest:
    planned = settings.planned_cycles
    end, left = astm_c666.end_of_test(cycles, percent, planned, settings.least_relative_modulus)
    if not np.isnan(end):
        reason = "the cycles were completed" if end == planned else "the modulus fell to its limit"
    elif failed:  # it passed the limit some time after its last reading, which is the earliest
        end, left = cycles[-1], settings.least_relative_modulus
        reason = f"{FELL_APART} after {end:g} cycles"
    else:
        return _EndOfTest(cycles[-1], percent[-1], np.nan, "the test has not ended")
    return _EndOfTest(end, left, float(astm_c666.DURABILITY_FACTOR(P=left, N=end, M=planned)), reason)


def _why_surprising(cycles: Floats, percent: Floats, at: int, partner: int) -> str:
    if at == partner:
        return f"it comes {cycles[-1] - cycles[-2]:g} cycles after the last reading, far more than any other"
    before, after = percent[sorted([at, partner])]
    when = "at" if at > partner else "after"
    return f"the modulus rises from {before:.0f} to {after:.0f} % {when} this reading, though frost lowers it"
