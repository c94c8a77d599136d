"""From a survey's file to one row per location."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from situcrete.core.arrays import Bools, Texts
from situcrete.core.errors import InputError
from situcrete.files.sheet import TableInput, open_table
from situcrete.files.source import Source
from situcrete.files.table import TidyTable
from situcrete.standards import aci318, is516_5_1_2018, is13311_1_1992
from situcrete.survey.columns import EXAMPLE_LOCATION, ONE_GROUP, TESTS
from situcrete.survey.read.columns import ESTIMATES, FOR_FINDING_THE_HEADER, survey_columns
from situcrete.survey.read.conditions import read_conditions
from situcrete.survey.read.core_columns import read_cores
from situcrete.survey.read.core_results import JoinedTable, join_cores
from situcrete.survey.read.extra_columns import with_parts
from situcrete.survey.read.false_cores import false_cores
from situcrete.survey.read.group_names import read_groups
from situcrete.survey.read.high_readings import note_high_reading
from situcrete.survey.read.log import Exclusion, ReadingLog, Rejection
from situcrete.survey.read.lost_readings import failed_readings
from situcrete.survey.read.matching import UNPLACED
from situcrete.survey.read.misplaced_cores import displaced_cores, repeated_cores
from situcrete.survey.read.options import (
    refuse_idle_reading_options,
    refuse_idle_route_options,
    refuse_unknown_subjects,
)
from situcrete.survey.read.placements import ABOVE_ANY_HEADING, blocks, name_stems, without_headings
from situcrete.survey.read.rebound import impacts_in_rows, read_rebound
from situcrete.survey.read.region_facts import read_region_facts
from situcrete.survey.read.rows import Rows
from situcrete.survey.read.survey import Survey
from situcrete.survey.read.table_end import to_its_end
from situcrete.survey.read.unread import unnamed_placements, unread_columns, unread_results
from situcrete.survey.read.velocity import Pulses, read_velocity
from situcrete.survey.settings import BY_BLOCKS, BY_HEADINGS, BY_NAMES, ONE_MIX, ONE_PLACEMENT, SurveySettings

_GRADES = {"is516": is516_5_1_2018.grade, "is13311": is13311_1_1992.grade}
_MEASURED = (
    *("rebound", "velocity", "core_strength"),
    *("rebound_q", "impact", "indirect_velocity", "transit_time", "core_load"),
)


def read_survey(
    given: TableInput | Source, settings: SurveySettings, core_results: TableInput | None = None
) -> Survey:
    """Read a survey and reduce its raw readings. Whatever is left out is listed in the result."""
    table, headings = _open(given, settings)
    joined, survey = _reduce(table, core_results, settings)
    if unplaced := [each for each in survey.file_notices if each.code == UNPLACED]:
        raise InputError.asking(unplaced)
    refuse_unknown_subjects(survey, settings)
    refuse_idle_route_options(survey.locations, settings)
    rows = Rows(table)
    at = survey.locations.iloc[: rows.size]
    unread = [*unread_columns(rows, at), *unnamed_placements(rows, at, headings, settings)]
    unread += [*displaced_cores(table), *repeated_cores(table, settings)]
    if isinstance(joined, JoinedTable):
        unread += unread_results(joined, survey.locations)
        unread += repeated_cores(joined.results, settings.for_other_table())
    return replace(survey, unread=tuple(unread))


def read_another_way(survey: Survey, settings: SurveySettings) -> Survey:
    """For a trial of a verdict, from the cells that are already open."""
    return _reduce(_open(survey.source, settings)[0], survey.core_results, settings)[1]


def _open(given: TableInput | Source, settings: SurveySettings) -> tuple[TidyTable, Texts | None]:
    source, headings = without_headings(to_its_end(_table_of(given, settings)))
    if headings is not None and _headings_are_regions(headings, settings):
        source, headings = _divided(source, "headings", headings), None
    elif settings.confirms(BY_BLOCKS) and (parts := blocks(source)) is not None:
        source = _divided(source, "blocks", parts)
    table = survey_columns(source, settings.region)
    if settings.confirms(BY_NAMES) and "location" in table.frame:
        table = with_parts(table, name_stems(table.frame["location"].to_numpy()))
    return table, headings


def _table_of(given: TableInput | Source, settings: SurveySettings) -> Source:
    try:
        return open_table(given, settings, FOR_FINDING_THE_HEADER)
    except InputError as error:
        answers = error.notices[0].answers
        if settings.sheet or len(answers) < 2 or answers[0].setting != "sheet":
            raise
        mend = (
            f"{error.mend}. If one has the cores' results, name it in `second_sheet` and the survey's in"
            " `sheet`, and give this workbook as `core_results` too"
        )
        raise InputError(error.cause, mend.lstrip(". "), file=error.file, answers=answers) from None


def _divided(source: Source, kind: str, parts: Texts) -> Source:
    """The parts become a column, so that the report's workbook holds them."""
    source = replace(source, cells={**source.cells, f"subregion ({kind})": parts})
    return source.with_notices(source.notice("regions", "note", f"The {kind} are judged as regions."))


def _headings_are_regions(headings: Texts, settings: SurveySettings) -> bool:
    """They plainly are if each row stands under one, and each has rows enough to be judged."""
    names, counts = np.unique(headings, return_counts=True)
    plain = len(names) > 1 and ABOVE_ANY_HEADING not in names and counts.min() >= aci318.CORES
    return settings.confirms(BY_HEADINGS) or (plain and not settings.confirms(ONE_PLACEMENT))


def _reduce(
    table: TidyTable, results: TableInput | Source | None, settings: SurveySettings
) -> tuple[TidyTable, Survey]:
    if results is not None:
        sheet = open_table(results, settings.for_other_table(), FOR_FINDING_THE_HEADER)
        table = join_cores(table, sheet, settings)
    survey = reduce_survey(table, settings)
    refuse_idle_reading_options(table, survey, settings)
    if isinstance(table, JoinedTable):
        subjects = (*survey.subjects, *table.matches.subjects)
        survey = replace(survey, core_results=table.results.source, subjects=subjects)
    return table, survey


def reduce_survey(table: TidyTable, settings: SurveySettings) -> Survey:
    rows = Rows(table)
    log = ReadingLog(rows)
    if not any(name in rows or rows.series(name) for name in _MEASURED):
        if any(each.code == ESTIMATES for each in table.source.notices):
            cause = "This file holds estimates, not measurements"
            raise table.error(cause, "Give the survey that they came from")
        table.require(*_MEASURED[:3])
    if "location" not in rows:
        text = "There is no location column, so the locations are numbered in the file's order."
        log.note("numbered-locations", text)
    example = (rows.locations == EXAMPLE_LOCATION) & (rows.size > 1)
    cause = "The template's made-up row is still in the table"
    rows.refuse_at(example, cause, "Delete the row, or type over it")
    pulses = Pulses.of(rows)
    _refuse_repeats(rows, pulses)
    region, mix = (read_groups(rows, name, settings, log) for name in ("region", "mix"))
    if (mix == ONE_GROUP).all():
        log.subjects.append(ONE_MIX)
        mix = np.full(rows.size, ONE_MIX, dtype=object) if settings.confirms(ONE_MIX) else mix
    columns: dict[str, Any] = {
        "location": rows.locations,
        "region": region,
        "mix": mix,
        "x": rows.single("x"),
        "y": rows.single("y"),
        "drillable": ~rows.any(rows.number("drillable") == 0),
        "row": rows.numbers[rows.first],
        "remarks": rows.joined("remarks"),
        "excluded": _log_exclusions(rows, log),
        **read_rebound(rows, settings, log),
        **read_velocity(rows, pulses, log),
        **read_cores(rows, settings, log),
        **read_conditions(rows, region, mix, log),
        **read_region_facts(rows, region, settings),
    }
    for test in TESTS:
        note_high_reading(rows, test, columns[test], settings, log)
    columns["drillable"] = _drillable(rows, columns["drillable"], log)
    columns["lightweight"] |= settings.lightweight
    grade = _GRADES[settings.grading or "is516"]
    columns["velocity_grade"] = grade(np.where(columns["indirect"], np.nan, columns["velocity"]))
    _refuse_two_hammers(rows, columns)
    tested = np.asarray(~np.isnan([columns[name] for name in (*TESTS, "core_raw")]).all(axis=0))
    columns["reading_failed"] = failed_readings(log, tested)
    if not tested.any():
        why = [each.text for each in log.notices if each.severity == "warning"]
        cause = " ".join(["No reading or core can be used.", *why])
        raise table.error(cause, "" if why else "Fill in the readings")
    locations = pd.DataFrame(columns)
    return Survey(
        locations=locations,
        rejected=pd.DataFrame(log.rejections, columns=list(Rejection._fields)),
        exclusions=pd.DataFrame(log.exclusions, columns=list(Exclusion._fields)),
        notices=(*log.notices, *false_cores(table, locations, settings)),
        subjects=tuple(log.subjects),
        source=table.source,
    )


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
        log.warn("excluded", f"The file excludes a {what} at {{}}.", rows.any(reasons != ""))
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
