"""The rows of a table of studies or past jobs that a prior can be fitted to."""

import os
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats
from situcrete.core.glossary import key
from situcrete.core.notices import Notice
from situcrete.core.settings import Settings
from situcrete.core.wording import listed, rows_named
from situcrete.files.resume import SECOND_INPUT_SHEET, StoredJob
from situcrete.files.workbook import OpenFile
from situcrete.standards import en13791_2019
from situcrete.survey.cell_words import is_reason
from situcrete.survey.columns import STUDIES, TESTS
from situcrete.survey.read.reading import read_survey
from situcrete.survey.settings import SurveySettings
from situcrete.tables.reading import read_table
from situcrete.tables.table import Table, TableInput

_UNUSUAL = ("rebound_q", "other_hammer", "indirect", "lightweight", "carbonated", "damaged")


def read_studies(given: TableInput, settings: Settings) -> Table:
    """A table of studies, or the cores in the workbook of one of our assessments."""
    file = OpenFile(given) if isinstance(given, str | os.PathLike) else given
    workbook = StoredJob(file)
    if "core_correction" not in workbook.rows:
        return read_table(file, STUDIES, settings)
    stored = SurveySettings.of(workbook.options(SurveySettings))
    joined = workbook.take_second_table(["core_results"])
    stored = replace(stored, second_sheet=SECOND_INPUT_SHEET if joined else None)
    survey = read_survey(file, stored, file if joined else None)
    cores = survey.locations.dropna(subset="core")
    unusual = cores[list(_UNUSUAL)].any(axis="columns")
    frame = pd.DataFrame(
        {
            "study": " ".join(filter(None, (stored.job_number, stored.project))) or Path(workbook.name).stem,
            "in_situ": float(not stored.laboratory),
            "strength": cores["core"],
            **{name: cores[name] for name in TESTS},
        }
    ).set_axis(cores["row"].abs().tolist())[~unusual.to_numpy()]
    # Its questions were answered when it was assessed.
    source = replace(survey.source, notices=())
    if unusual.any():
        names = listed(cores["location"][unusual])
        text = f"{source.name}: left out, for an unusual instrument, path or concrete: {names}."
        source = source.with_notices(Notice("prior-rows", "warning", text))
    return replace(source, frame=frame)


def usable_rows(table: Table, fewest: int) -> tuple[pd.DataFrame, list[Notice]]:
    """The rows within the prior's scope. Each one left out is named in a notice."""
    table.require("study")
    table.require("strength")
    table.require(*TESTS)
    table.require("in_situ", "specimen_type")
    frame, notices = table.frame.copy(), []
    # One study, however its name is spaced or capitalised.
    names = frame["study"].map(lambda name: " ".join(name.split()))
    frame["study"] = names.groupby(names.str.casefold()).transform("min")
    flag = "in_situ" if "in_situ" in frame else "specimen_type"
    for column in ("study", flag):
        empty = frame["strength"].notna() & (frame[column].isna() | (frame[column] == ""))
        table.refuse(empty.to_numpy(), "The cell is empty", "Fill it in", column)
    if flag == "specimen_type":
        frame["in_situ"] = [float("insitu" in key(text)) for text in frame[flag]]

    def leave_out(rows: "pd.Series[bool]", why: str) -> pd.DataFrame:
        if rows.any():
            text = f"{table.name}: left out, {why}: {rows_named(frame.index[rows])}."
            notices.append(Notice("prior-rows", "warning", text))
        return frame[~rows]

    frame = leave_out(frame["strength"].isna(), "with no strength")
    if "test_type" in frame and "velocity" in frame:
        frame = leave_out(frame["test_type"].map(key).str.contains("indirect"), "as indirect paths")
    if "exclude" in frame:
        frame = leave_out(frame["exclude"].map(is_reason).astype(bool), "as excluded")
    if "lightweight" in frame:
        frame = leave_out(frame["lightweight"] == 1, "as lightweight concrete")
    if (factors := _length_factors(table, frame)) is not None:
        frame = frame.assign(strength=frame["strength"] * factors)
        frame = leave_out(frame["strength"].isna(), "as cores that are too short")
        text = (
            f"{table.name}: cores under 2:1 are corrected by EN 13791. If these strengths are"
            " corrected already, take the size out of the table."
        )
        notices.append(Notice("prior-rows", "warning", text))
    measured = ["study", "in_situ", "strength", *(name for name in TESTS if name in frame)]
    frame = leave_out(frame.duplicated(measured), "as exact duplicates")
    sizes = frame.groupby(["study", "in_situ"])["strength"].transform("size")
    return leave_out(sizes < fewest, f"in sites of under {fewest} rows")[measured], notices


def _length_factors(table: Table, frame: pd.DataFrame) -> Floats | None:
    """If some cores are short, and the strengths' header does not call them a cylinder's."""
    sizes = frame.reindex(columns=["core_length", "core_diameter", "core_ratio"])
    length, diameter, ratio = sizes.to_numpy().T
    ratio = np.where(np.isnan(length / diameter), ratio, length / diameter)
    factors = np.where(np.isnan(ratio), 1, en13791_2019.length_factor(ratio))
    return None if (factors == 1).all() or "cyl" in key(table.header("strength") or "") else factors
