"""What the user must know before trusting the numbers, as notices."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from situcrete.core.arrays import Texts
from situcrete.core.display import Display
from situcrete.core.notices import Answer, Notice
from situcrete.core.wording import counted, listed
from situcrete.survey.model.calibration import SurveyFit
from situcrete.survey.model.conversion import FEWEST_CORES, Regression
from situcrete.survey.model.high_cores import stray_readings
from situcrete.survey.model.readings import ABSENT, COVERED
from situcrete.survey.read.survey import Survey
from situcrete.survey.settings import ONE_MIX, core_subject
from situcrete.survey.tables import waiting_reason

ONE_MIX_ANSWER = Answer("All the regions are of one mix", "confirm", ONE_MIX)
_AT_LOCATIONS = {
    "weak_core": "The core is much weaker than expected at {}, so the estimate there is the core's.",
    "instruments_disagree": "Rebound and velocity disagree at {}. Look for a hard skin, voids or bars.",
    "beyond_prior": "Readings lie outside those of the published studies at {}.",
    "no_reading": "There is no usable reading, and so no estimate, at {}.",
}


def estimate_notices(
    survey: Survey, calibration: SurveyFit, locations: pd.DataFrame, show: Display
) -> Iterator[Notice]:
    yield from high_core_notices(survey, calibration, show)
    names = locations["location"].to_numpy()
    for name in names[calibration.high]:
        text = (
            f"The core at {name} is high beside the other results. Check it against the"
            f" laboratory's sheet. Until"
            " it is confirmed or excluded it raises no design value, and no standard's value rests on it."
        )
        yield Notice("rather-high-core", "warning", text, answers=high_core_answers(name))
    if len(stray := names[stray_readings(survey.locations, calibration.readings).any(axis=1)]):
        text = f"The reading at the core {listed(stray)} is far above every other: check it."
        yield Notice("stray-reading", "warning", f"{text} No lower bound is raised by it.")
    yield from (Notice("conversion", "warning", text) for text in _on_regressions(calibration))
    yield from _on_concretes(calibration, names)
    marks = locations.assign(no_reading=locations["reason"] == "no usable reading")
    for column, text in _AT_LOCATIONS.items():
        if len(found := names[marks[column].to_numpy()]):
            yield Notice(column.replace("_", "-"), "warning", text.format(listed(sorted(found))))


def high_core_answers(location: str) -> tuple[Answer, ...]:
    return (
        Answer("The strength is right", "confirm", core_subject(location)),
        Answer("Leave this core out", "exclude_core", f"{location}=your reason", example=True),
    )


def high_core_notices(survey: Survey, calibration: SurveyFit, show: Display) -> list[Notice]:
    cores = survey.locations[calibration.unconfirmed]
    return [
        survey.notice(
            "high-core",
            "warning",
            f"The core at {name}, {show(strength, 'MPa')} in row {abs(row)}, is far above what the"
            " readings and the other cores suggest. Check it against the laboratory's sheet. Until it is"
            " confirmed or excluded it raises no estimate, and no standard's value rests on it.",
            *high_core_answers(name),
            row=row,
        )
        for name, strength, row in zip(cores["location"], cores["core_raw"], cores["row"], strict=True)
    ]


def _on_concretes(calibration: SurveyFit, locations: Texts) -> Iterator[Notice]:
    readings = calibration.readings
    uncored = calibration.uncored & (calibration.cores_behind > 0)
    has_core = np.isin(readings.concrete_of, readings.concrete_of[~np.isnan(readings.cores)])
    kind, answers = ("mix", ()) if readings.mixes_named else ("region", (ONE_MIX_ANSWER,))
    if len(names := readings.concretes[np.unique(readings.concrete_of[uncored & ~has_core])]):
        text = (
            f"There is no core in {kind} {listed(names)}, which may be a different concrete. Its ranges are"
            " therefore wider, and it needs a core before it can have a characteristic strength."
        )
        yield Notice("uncored-concrete", "warning", text, answers=answers)
    for regression in calibration.regressions:
        rows = regression.members[(uncored & has_core)[regression.members]]
        if len(names := readings.concretes[np.unique(readings.concrete_of[rows])]):
            text = (
                f"In {kind} {listed(names)}, none of the cores is at a location with"
                f" {listed(regression.conditions) or regression.readings}, and such"
                f" readings need their own. Core"
                f" one of {listed(locations[rows])}, or exclude those readings, to get a"
                f" characteristic strength."
            )
            yield Notice("uncored-concrete", "warning", text, answers=answers)
    flat = [conversion.region for conversion in calibration.conversions if conversion.is_flat]
    if flat:
        where = f" in {listed(dict.fromkeys(flat))}" * (len(readings.regions) > 1)
        text = (
            f"The cores{where} do not get stronger as the readings rise, so the readings tell little about"
            " strength there. The estimates are nearly the same at every location, and rest on the cores."
        )
        yield Notice("flat-conversion", "warning", text)
    weak_rows = [row for regression in calibration.regressions for row in regression.cores_in_weak_groups]
    if len(weak := readings.regions[np.unique(readings.region_of[weak_rows])]):
        text = (
            f"For region {listed(weak)}: the cores are weaker than those elsewhere at the same readings, and"
            " the estimates follow them. It may be another concrete."
        )
        yield Notice("conversion", "warning", text)


def _on_regressions(calibration: SurveyFit) -> Iterator[str]:
    """Each weakness once, naming the mixes that it concerns unless that is all of them."""
    readings = calibration.readings
    subjects: dict[str, set[int]] = {}
    for regression in (*calibration.regressions, *calibration.waiting):
        for text in _weaknesses(regression) if regression.instruments else ():
            subjects.setdefault(text, set()).update(np.unique(readings.mix_of[regression.members]).tolist())
    for text, mixes in subjects.items():
        named = listed(readings.mixes[sorted(mixes)])
        yield f"For mix {named}: {text[0].lower()}{text[1:]}" if len(mixes) < len(readings.mixes) else text
    if count := _set_aside(calibration):
        yield (
            f"At {counted(count, 'location')} one reading is of a kind that earlier studies do not cover,"
            f" so the estimate uses the other alone. It takes {counted(FEWEST_CORES, 'core')} at such"
            " locations to use both."
        )


def _weaknesses(regression: Regression) -> Iterator[str]:
    if regression.cores_lacking:
        yield f"No estimate from readings that earlier studies do not cover ({waiting_reason(regression)})."
        return
    if not len(regression.core_rows):
        yield "With no cores, the ranges are indicative only: they come from studies of other concretes."
    elif not len(regression.paired):
        yield f"No core has {regression.readings} readings, so the estimates from those readings are rough."
    if regression.conditions:
        yield f"Published studies do not cover {listed(regression.conditions)}, so only the cores guide it."
    if regression.contradicts_prior:
        yield (
            "The cores contradict the published studies. The conversion follows the cores, with wider"
            " intervals. Check the units and the core sizes."
        )


def _set_aside(calibration: SurveyFit) -> int:
    """How many locations have a reading that their conversion does not use."""
    kinds = calibration.readings.kinds
    return sum(
        int(((kinds[each.members] != ABSENT).all(axis=1) & (kinds[each.members] > COVERED).any(axis=1)).sum())
        for each in calibration.regressions
        if len(each.instruments) == 1
    )
