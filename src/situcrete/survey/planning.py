"""`plan`: where to drill, in order."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, starmap
from typing import Any

import numpy as np
import pandas as pd

from situcrete.core.arrays import Bools
from situcrete.core.notices import Answer, Notice
from situcrete.core.progress import track
from situcrete.core.verdicts import try_other_readings
from situcrete.core.wording import counted, listed
from situcrete.files.disk import FilePath
from situcrete.result import Result
from situcrete.survey.drawings import PlacedDrawing, place_drawings
from situcrete.survey.exclusions import without_excluded_cores, without_own_cores
from situcrete.survey.model.calibration import calibrate
from situcrete.survey.model.choice import Chooser
from situcrete.survey.model.conversion import FEWEST_CORES
from situcrete.survey.model.readings import Readings
from situcrete.survey.model.terms import INSTRUMENTS
from situcrete.survey.notices.estimate import ONE_MIX_ANSWER, high_core_notices
from situcrete.survey.prior import Prior, PriorInput, load_prior
from situcrete.survey.read.reading import read_survey
from situcrete.survey.read.survey import Survey
from situcrete.survey.read.unread import is_counted_apart
from situcrete.survey.region_names import require_reference
from situcrete.survey.routes.placing import Placing, required_cores
from situcrete.survey.settings import PlanSettings
from situcrete.tables.table import TableInput

_SHOWN = ["location", "region", "mix", "x", "y", "rebound", "velocity"]
_COUNTED_APART = "A knowledge level counts cores for each type of element on each floor."


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Plan(Result):
    """locations: in drilling order, with the mean width in MPa of the 90 % intervals to expect after each.

    width_now: that width before any of them.
    in_doubt: the cores are to judge doubted concrete, so they go to its lowest readings whatever the widths.
    """

    settings: PlanSettings
    locations: pd.DataFrame
    width_now: float
    in_doubt: bool
    survey: Survey
    prior: Prior
    drawings: tuple[PlacedDrawing, ...]

    def units(self) -> Mapping[str, str]:
        return {"velocity": "m/s", "interval_width": "MPa", "narrowing": "%", "width_now": "MPa"}

    def facts(self) -> Mapping[str, Any]:
        return {
            "basis": self.settings.basis,
            "width_now": None if np.isnan(self.width_now) else self.width_now,
        }


def run_plan(
    table: TableInput,
    given_prior: PriorInput,
    core_results: TableInput | None,
    drawing_files: Sequence[FilePath] | None,
    settings: PlanSettings,
) -> Plan:
    """Place the cores that a standard needs, and then those that teach most."""
    survey = without_excluded_cores(read_survey(table, settings, core_results), settings)
    survey, prior = without_own_cores(survey, load_prior(given_prior), settings)
    drawings, on_drawings = place_drawings(drawing_files, survey.locations, settings)
    notices = (*survey.notices, *survey.unread, *on_drawings)
    # A plan holds no verdict, so only outright questions stop it, and groups that each need their count.
    asked = (
        replace(notice, severity="question", text=f"{notice.text} {_COUNTED_APART}")
        if settings.knowledge_level and is_counted_apart(notice)
        else notice
        for notice in (*survey.file_notices, *notices)
    )
    try_other_readings(asked, settings, lambda other: "")
    require_reference(survey, settings.reference)
    placing = required_cores(survey.locations, settings)
    cores, free = placing.cores, _free_locations(survey, placing)
    calibration = calibrate(survey.locations, prior.pool, laboratory=settings.laboratory)
    notices += tuple(high_core_notices(survey, calibration, settings.show))
    ranks = pd.factorize(survey.locations["location"], sort=True)[0]
    chooser = Chooser(calibration, free, ranks)

    rows, rules, widths = [], [], [chooser.width]
    # Doubted concrete is cored from its lowest reading up. Otherwise the core that tells most comes first.
    steps = [(1, [row]) for row in placing.rows] if placing.in_doubt else [(cores, list(placing.rows))]
    for row, rule in track(chain.from_iterable(starmap(chooser.choose, steps)), "Choosing cores", cores):
        rows.append(row)
        rules.append(rule)
        widths.append(chooser.width)
    width = settings.basis_factor * np.array(widths)
    locations = survey.locations.iloc[rows][_SHOWN].reset_index(drop=True)
    locations.insert(0, "order", np.arange(1, len(rows) + 1))
    locations["interval_width"], locations["narrowing"] = width[1:], 100 * (1 - width[1:] / width[:-1])
    locations["needed_for"] = rules

    explanations = (Notice("plan-for-standard", "warning", text) for text in placing.explanations)
    shortfalls = () if placing.in_doubt else _shortfalls(chooser, calibration.readings)
    return Plan(
        settings=settings,
        sources=survey.sources,
        notices=(*explanations, *shortfalls, *notices),
        locations=survey.with_carried(locations, ["width_now"]),
        width_now=float(width[0]),
        in_doubt=placing.in_doubt,
        survey=survey,
        prior=prior,
        drawings=drawings,
    )


def _free_locations(survey: Survey, placing: Placing) -> Bools:
    """Those that are drillable, have a reading and have not been drilled."""
    locations = survey.locations
    has_reading = locations[list(INSTRUMENTS)].notna().to_numpy().any(axis=1)
    free: Bools = has_reading & locations["drillable"].to_numpy() & locations["core_raw"].isna().to_numpy()
    free &= not placing.in_doubt
    free[list(placing.rows)] = True
    if not has_reading.any() and not free.any():
        raise survey.source.error("There are no readings to plan from", "Add rebound numbers or velocities")
    if (count := int(free.sum())) < placing.cores:
        fewer = [Answer(f"Plan {counted(count, 'core')}", "cores", str(count))] if count else []
        raise survey.source.error(
            f"The plan asks for {counted(placing.cores, 'core')}, and can choose from"
            f" {counted(count, 'location')}: each must be drillable, have a reading and have no core yet",
            "Mark more locations as drillable",
            answers=fewer,
        )
    return free


def _shortfalls(chooser: Chooser, readings: Readings) -> Iterator[Notice]:
    """What the planned cores will still leave unanswered."""
    if lacking := chooser.cores_lacking:
        text = f"A characteristic value needs {counted(FEWEST_CORES, 'core')} in the survey"
        uncored, kind = readings.concretes[chooser.uncored], "mix" if readings.mixes_named else "region"
        if len(readings.concretes) > 1:
            text += f", and one in each {kind}"
        text += f": that takes {counted(lacking, 'more core')} than this plan has."
        if len(uncored):
            text += f" There is none in {listed(uncored)}."
        answers = (ONE_MIX_ANSWER,) if len(uncored) and not readings.mixes_named else ()
        yield Notice("plan-falls-short", "warning", text, answers=answers)
    if waiting := chooser.conditions_waiting:
        text = (
            f"Locations with {listed(waiting)} will still have no estimate: each such group needs"
            f" {counted(FEWEST_CORES, 'core')} of its own."
        )
        yield Notice("plan-falls-short", "warning", text)
