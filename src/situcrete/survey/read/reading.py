"""From a survey's file to one row per location."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from situcrete.core.arrays import Bools, Texts
from situcrete.core.errors import InputError
from situcrete.core.wording import listed
from situcrete.files.resume import is_own_output
from situcrete.standards import is516_5_1_2018, is13311_1_1992
from situcrete.survey.columns import CRUSHING, EXAMPLE_LOCATION, LABORATORY_SHEET, ONE_GROUP, TESTS
from situcrete.survey.read import doubts
from situcrete.survey.read.conditions import read_conditions
from situcrete.survey.read.core_columns import read_cores
from situcrete.survey.read.core_results import join_cores
from situcrete.survey.read.group_names import read_groups
from situcrete.survey.read.log import Exclusion, ReadingLog, Rejection
from situcrete.survey.read.naming import has_readings, open_cores, open_survey
from situcrete.survey.read.options import refuse_idle_options, refuse_unknown_subjects
from situcrete.survey.read.rebound import impacts_in_rows, read_rebound
from situcrete.survey.read.region_facts import read_region_facts
from situcrete.survey.read.rows import Rows
from situcrete.survey.read.survey import Survey
from situcrete.survey.read.unread import GROUPS_DIFFER, unread_columns, unread_groups
from situcrete.survey.read.velocity import Pulses, read_velocity
from situcrete.survey.settings import ONE_MIX, SurveySettings
from situcrete.tables.schema import REMARKS
from situcrete.tables.table import Table, TableInput

_GRADES = {"is516": is516_5_1_2018.grade, "is13311": is13311_1_1992.grade}


def read_survey(
    given: TableInput | Table, settings: SurveySettings, core_results: TableInput | None = None
) -> Survey:
    """Read a survey and reduce its raw readings. Whatever is left out or in doubt is listed in the result."""
    rows = _rows(given, core_results, settings)
    survey, table = _reduced(rows, settings), rows.table
    refuse_unknown_subjects(survey, settings)
    at = survey.locations.iloc[rows.of[: len(table)]]
    found = [
        *unread_columns(table, at),
        *unread_groups(table, at, settings),
        *doubts.doubts(table, at, settings),
        *doubts.displaced_cores(table, at),
        *doubts.high_readings(table, at, settings),
        *doubts.false_cores(table, survey.locations, settings),
    ]
    if rows.sheet:
        joined = np.flatnonzero(rows.on_sheet >= 0)
        joined = joined[np.argsort(rows.on_sheet[joined])]
        sheet, at = rows.sheet.with_rows(rows.on_sheet[joined]), survey.locations.iloc[rows.of[joined]]
        found += [*unread_columns(sheet, at), *doubts.doubts(sheet, at, settings)]
        # The sheet says nothing of the locations with no core, so its groups cannot be tried.
        found += [
            replace(
                notice,
                severity="question",
                text=f"{notice.text} To assess them separately, name them in the survey.",
                answers=notice.answers[-1:],
            )
            for notice in unread_groups(sheet, at, settings)
            if notice.code == GROUPS_DIFFER
        ]
    return replace(survey, unread=tuple(found))


def read_another_way(survey: Survey, settings: SurveySettings) -> Survey:
    """For a trial of a verdict, from the cells that are already open."""
    return _reduced(_rows(survey.source, survey.core_results, settings), settings)


def _rows(
    given: TableInput | Table, core_results: TableInput | Table | None, settings: SurveySettings
) -> Rows:
    try:
        table = open_survey(given, settings)
    except InputError as error:
        answers = error.notices[0].answers
        if settings.sheet or len(answers) < 2 or answers[0].setting != "sheet":
            raise
        mend = (
            "If one has the cores' results, name it in `second_sheet` and the survey's in `sheet`, and give"
            " this workbook as `core_results` too"
        )
        raise InputError(error.cause, mend, file=error.file, answers=answers) from None
    if core_results is not None:
        sheet = open_cores(core_results, LABORATORY_SHEET, settings.for_other_table())
        return join_cores(Rows(table), sheet, settings)
    if not has_readings(table) and is_own_output(table.headers):
        raise table.error("This file holds estimates, not measurements", "Give the survey itself")
    if not has_readings(table):
        table.require(*TESTS, *CRUSHING)
    return Rows(table)


def _reduced(rows: Rows, settings: SurveySettings) -> Survey:
    log = ReadingLog(rows)
    if "location" not in rows:
        text = "There is no location column, so the locations are numbered in the file's order."
        log.note("numbered-locations", text)
    example = (rows.locations == EXAMPLE_LOCATION) & (rows.size > 1)
    cause = "The template's made-up row is still in the table"
    rows.refuse_at(example, cause, "Delete the row, or type over it")
    pulses = Pulses.of(rows)
    _refuse_repeats(rows, pulses)
    region, mix = (read_groups(rows, name, settings, log) for name in ("region", "mix"))
    if settings.confirms(ONE_MIX):
        if (mix != ONE_GROUP).any():
            raise rows.table.error(
                f'`confirm` cannot be "{ONE_MIX}": the file names its mixes', "Leave it out"
            )
        mix = np.full(rows.size, ONE_MIX, dtype=object)
    columns: dict[str, Any] = {
        "location": rows.locations,
        "region": region,
        "mix": mix,
        "x": rows.single("x"),
        "y": rows.single("y"),
        "drillable": ~rows.any(rows.number("drillable") == 0),
        "row": rows.numbers[rows.first],
        "entry": rows.first,
        "remarks": rows.joined(REMARKS),
        "excluded": _log_exclusions(rows, log),
        **read_rebound(rows, settings, log),
        **read_velocity(rows, pulses, log),
        **read_cores(rows, settings, log),
        **read_conditions(rows, region, mix, log),
        **read_region_facts(rows, region, settings),
    }
    columns["drillable"] = _drillable(rows, columns["drillable"], log)
    columns["lightweight"] |= settings.lightweight
    grade = _GRADES[settings.grading or "is516"]
    columns["velocity_grade"] = grade(np.where(columns["indirect"], np.nan, columns["velocity"]))
    _refuse_two_hammers(rows, columns)
    tested = np.asarray(~np.isnan([columns[name] for name in (*TESTS, "core_raw")]).all(axis=0))
    columns["reading_failed"] = ~tested & _shows_an_attempt(rows, tested, log)
    if not tested.any():
        why = [notice.text for notice in log.notices if notice.severity == "warning"]
        cause = " ".join(["No reading or core can be used.", *why])
        raise rows.table.error(cause, "" if why else "Fill in the readings")
    survey = Survey(
        locations=pd.DataFrame(columns),
        rejected=pd.DataFrame(log.rejections, columns=list(Rejection._fields)),
        exclusions=pd.DataFrame(log.exclusions, columns=list(Exclusion._fields)),
        notices=tuple(log.notices),
        source=rows.table,
        core_results=rows.sheet,
    )
    refuse_idle_options(survey, settings)
    return survey


def _shows_an_attempt(rows: Rows, tested: Bools, log: ReadingLog) -> Bools:
    """By location: it has void impacts, a dash for a reading, or words where few tested ones have."""
    table, marked = rows.table, rows.text(REMARKS) != ""
    usual = tested[rows.of[: len(table)]]
    marks = [table.cells[header].raw != "" for header in filter(None, map(table.header, TESTS))]
    marks += [cells.filled for cells in table.unread.values() if 2 * cells.filled[usual].sum() < usual.sum()]
    marked[: len(table)] |= np.any([np.zeros_like(usual), *marks], axis=0)
    return rows.any(marked & rows.kept) | np.isin(rows.locations, [void.location for void in log.rejections])


def _refuse_repeats(rows: Rows, pulses: Pulses) -> None:
    """A location may take several rows only for its impacts, or for its transit times."""
    if not rows.repeated or impacts_in_rows(rows):
        return
    timed = rows.samples(rows.number("transit_time")).count == rows.counts
    habit = timed.any() and np.median(rows.counts[timed]) >= 2
    slips = (rows.counts > 1) & ~(timed & (pulses.stepped | habit))
    if slips.any():
        raise rows.repeat_error(slips)


def _drillable(rows: Rows, not_refused: Bools, log: ReadingLog) -> Bools:
    """A column of ticks and blanks means that only the ticked locations may be drilled."""
    ticked = rows.any(rows.ticked("drillable"))
    if ticked.any() and not ticked.all() and not_refused.all():
        log.note("drillable", "Only the locations that are marked drillable are taken to be so.")
        return ticked
    return not_refused


def _log_exclusions(rows: Rows, log: ReadingLog) -> Texts:
    """By location, the reason for which all its rows are excluded."""
    for name, what in (("exclude", "row"), ("exclude_core", "core")):
        reasons = rows.reasons(name)
        for index in np.flatnonzero(reasons != "").tolist():
            location = rows.locations[rows.of[index]]
            log.exclusions.append(Exclusion(location, int(rows.numbers[index]), what, reasons[index]))
        if excluded := [f'{one.location} ("{one.reason}")' for one in log.exclusions if one.what == what]:
            log.note("excluded", f"The file excludes a {what} at {listed(excluded)}.", severity="warning")
    return np.where(rows.any(rows.kept), "", rows.reasons("exclude")[rows.first])


def _refuse_two_hammers(rows: Rows, columns: dict[str, Any]) -> None:
    is_q = columns["rebound_q"]
    if is_q.any():
        with_numbers = pd.Series(columns["mix"]).isin(columns["mix"][~is_q & ~np.isnan(columns["rebound"])])
        rows.refuse_at(
            is_q & with_numbers.to_numpy(),
            "Q values and rebound numbers are on different scales, and this mix has both",
            "Give each hammer's locations a mix of their own",
        )
