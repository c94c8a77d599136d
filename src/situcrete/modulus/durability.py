"""Freeze-thaw durability: each specimen's factor, unless it would rest on a surprising reading."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats
from situcrete.core.errors import InputError
from situcrete.core.notices import Answer, Notice
from situcrete.core.wording import listed
from situcrete.files.table import TidyTable
from situcrete.modulus.columns import MODES_BY_PREFERENCE, SERIES
from situcrete.modulus.model.frost import falls_off_a_cliff, frost_outliers
from situcrete.modulus.read.wide import rows_written
from situcrete.modulus.settings import ModulusSettings
from situcrete.standards import astm_c666

_COLUMNS = [*SERIES, "mode", "cycles", "relative_modulus", "durability_factor", "reason"]
CHANGES = ["mass_loss", "length_change"]
FELL_APART = "it fell apart"
SURPRISING = "surprising-reading"


class _EndOfTest(NamedTuple):
    cycles: float
    relative_modulus: float
    factor: float
    reason: str


@dataclass(frozen=True)
class Durability:
    """relative: each row's relative modulus; changes: its mass loss and length change.

    flags: why a row's reading is surprising, by row number.
    subjects: what the user may confirm.
    """

    relative: "pd.Series[float]"
    changes: pd.DataFrame
    table: pd.DataFrame
    flags: dict[int, str]
    notices: list[Notice]
    subjects: set[str]

    @property
    def factors(self) -> dict[str, float]:
        labels = map(_label, self.table[SERIES].to_numpy().tolist())
        return dict(zip(labels, self.table["durability_factor"], strict=True))

    @property
    def by_mix(self) -> pd.DataFrame:
        """A mean needs every specimen: the one that is missing may be the worst."""
        mixes = self.table[self.table["mix"] != ""].groupby("mix", sort=False)
        whole = (
            mixes[["durability_factor", *CHANGES]].count().eq(mixes.size(), axis=0)
            & (self.table["mix"] != "").all()
        )
        means = mixes[["durability_factor", *CHANGES]].mean().where(whole)
        span = mixes["durability_factor"].agg(least="min", greatest="max")
        table = means.join(span.where(whole["durability_factor"], axis=0)).assign(specimens=mixes.size())
        return table.reset_index()[["mix", "specimens", "durability_factor", "least", "greatest", *CHANGES]]


def durability(rows: pd.DataFrame, table: TidyTable, settings: ModulusSettings) -> Durability:
    """Each specimen follows one mode throughout. `rows` holds the frequencies, by row number."""
    relative, records = pd.Series(np.nan, rows.index), []
    flags, notices, subjects = {}, [], set[str]()
    changes = _changes(table.frame)
    cycled = rows[rows["cycles"].notna()].assign(failed=table.frame["failed"]).sort_values("cycles")
    last_changes = changes.loc[cycled.index].groupby([cycled[name] for name in SERIES]).last()
    for name, series in cycled.groupby(SERIES):
        label = _label(name)
        started = [mode for mode in MODES_BY_PREFERENCE if series[f"{mode}_frequency"].notna().iloc[0]]
        if series["cycles"].iloc[0] > 0 or not started:
            records.append((*name, "", np.nan, np.nan, np.nan, "there is no frequency at 0 cycles"))
            continue
        mode = max(started, key=lambda mode: series[f"{mode}_frequency"].count())
        frequency = series[f"{mode}_frequency"].dropna()
        percent = astm_c666.RELATIVE_MODULUS(n=frequency.to_numpy(), n0=frequency.iloc[0])
        relative[frequency.index] = percent
        cycles = series.loc[frequency.index, "cycles"].to_numpy()
        trusted = np.ones(len(cycles), bool)
        for place, partner in frost_outliers(
            cycles, percent, settings.planned_cycles, settings.least_relative_modulus
        ):
            row, subject = int(frequency.index[place]), f"{label} at {cycles[place]:g} cycles"
            subjects.add(subject.casefold())
            if not settings.confirms(subject):
                trusted[[place, partner]] = False
                flags[row] = _why_surprising(cycles, percent, place, partner)
                outcome = "No durability factor rests on it until it is corrected or confirmed"
                notices.append(_surprise(table, row, subject, f"{flags[row]}. {outcome}"))
        failed = bool((series["failed"] & (series["cycles"] >= cycles[-1])).any())
        subject = f"{label} fell apart"
        end = _end_of_test(cycles, percent, settings, failed or settings.confirms(subject))
        ended, apart = not math.isnan(end.factor), end.reason.startswith(FELL_APART)
        if not failed and (apart or not ended):
            subjects.add(subject.casefold())
        if not ended and cycles[-1] < cycled["cycles"].max():
            text = f"Specimen {label} has no frequency after {cycles[-1]:g} cycles, and no factor."
            answers = [Answer("It fell apart", "confirm", subject)]
            notices.append(table.source.notice("series-stops", "warning", text, answers=answers))
        if not failed and series["failed"].any():
            text = f"Specimen {label} is marked as broken, but has later readings. Those are used."
            notices.append(table.source.notice("read-after-failure", "warning", text))
        if ended and not trusted.all():
            without = _end_of_test(cycles[trusted], percent[trusted], settings, apart) if trusted[0] else None
            if without is None or not math.isclose(end.factor, without.factor):
                named = [row for row in frequency.index if row in flags]
                reason = f"it depends on {rows_written(table.source, named)}, not confirmed"
                end = _EndOfTest(np.nan, np.nan, np.nan, reason)
        if trusted[-1] and falls_off_a_cliff(cycles, percent):
            # A surprising reading may lower a factor at once, so the factor stands.
            row, subject = int(frequency.index[-1]), f"{label} at {cycles[-1]:g} cycles"
            subjects.add(subject.casefold())
            if not settings.confirms(subject):
                flags[row] = f"the modulus drops from {percent[-2]:.0f} to {percent[-1]:.0f} % in one step"
                notices.append(_surprise(table, row, subject, f"{flags[row]}. Check the reading"))
                end = end._replace(reason=f"{end.reason}; check {rows_written(table.source, [row])}")
        records.append((*name, mode, *end))
    found = pd.DataFrame(records, columns=_COLUMNS).astype({"durability_factor": float})
    found[CHANGES] = last_changes.to_numpy(float)
    return Durability(relative, changes, found, flags, notices, subjects)


def _surprise(table: TidyTable, row: int, subject: str, why: str) -> Notice:
    text = f"Specimen {subject} ({rows_written(table.source, [row])}): {why}."
    answers = [Answer("The reading is right", "confirm", subject)]
    return table.source.notice(SURPRISING, "warning", text, row=row, answers=answers)


def _changes(frame: pd.DataFrame) -> pd.DataFrame:
    """As typed, or else from the readings at 0 cycles. A value that never changes was only copied down."""
    series = [frame[name] for name in SERIES]

    def start(name: str) -> "pd.Series[float]":
        changing = frame[name].groupby(series).transform("nunique") > 1
        return frame[name].where((frame["cycles"] == 0) & changing).groupby(series).transform("first")

    gauge = frame["gauge_length"]
    loss = astm_c666.MASS_LOSS(m0=start("mass").to_numpy(), m=frame["mass"].to_numpy())
    by_comparator, by_length = (
        astm_c666.LENGTH_CHANGE(l=frame[name].to_numpy(), l0=start(name).to_numpy(), Lg=over.to_numpy())
        for name, over in (("comparator", gauge), ("length", gauge.fillna(start("length"))))
    )
    worked = {
        "mass_loss": loss,
        "length_change": np.where(frame["comparator"].notna(), by_comparator, by_length),
    }
    return frame[CHANGES].fillna(pd.DataFrame(worked, frame.index)).where(frame["cycles"].notna(), axis=0)


def _label(name: Sequence[object]) -> str:
    specimen, mix, segment = name
    parts = (specimen, segment, mix and mix != specimen and f"of {mix}")
    return " ".join(" ".join(str(part) for part in parts if part).split())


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


def _why_surprising(cycles: Floats, percent: Floats, place: int, partner: int) -> str:
    if place == partner:
        return (
            f"it comes {cycles[-1] - cycles[-2]:g} cycles after the reading before, far more than any other"
        )
    rise = f"{100 * (percent[max(place, partner)] / percent[min(place, partner)] - 1):.0f} %"
    if place > partner:
        return f"the modulus is {rise} above the reading before, though frost lowers it"
    return f"the modulus rises by {rise} after this reading, though frost lowers it"


def refuse_stray_confirmations(settings: ModulusSettings, subjects: set[str]) -> None:
    for typed in settings.confirm:
        if " ".join(typed.casefold().split()) not in subjects:
            mend = f"Choose from: {listed(sorted(subjects))}" if subjects else "Leave it out"
            raise InputError(f'`confirm` names "{typed}", which is not questioned', mend)
