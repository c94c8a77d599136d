"""What the user must know before trusting the numbers, as notices."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from situcrete.core.arrays import Bools, Texts
from situcrete.core.display import Display
from situcrete.core.notices import Answer, Notice
from situcrete.core.settings import confirmation
from situcrete.core.wording import counted, listed
from situcrete.survey.model.calibration import SurveyFit
from situcrete.survey.model.conversion import FEWEST_CORES, Regression
from situcrete.survey.model.high_cores import stray_readings
from situcrete.survey.model.readings import ABSENT, COVERED
from situcrete.survey.read.survey import Survey
from situcrete.survey.routes.standards import Routes
from situcrete.survey.settings import ONE_MIX, core_subject
from situcrete.survey.tables import waiting_reason

ONE_MIX_ANSWER = Answer("All the regions are of one mix", "confirm", ONE_MIX)
_AT_LOCATIONS = {
    "weak_core": "Where a core is much weaker than expected, it is taken as its location's strength: {}.",
    "instruments_disagree": "Rebound and velocity disagree at {}. Look for a hard skin, voids or bars.",
    "beyond_prior": "The readings at {} are outside the range of the published studies, so the estimates"
    " there are less sure. Check the readings, or core there.",
    "no_reading": "There is no usable reading, and so no estimate, at {}.",
}


def estimate_notices(
    survey: Survey, calibration: SurveyFit, locations: pd.DataFrame, routes: Routes
) -> Iterator[Notice]:
    yield from high_core_notices(survey, calibration, routes.settings.show)
    names = locations["location"].to_numpy()
    if len(stray := names[stray_readings(survey.locations, calibration.readings).any(axis=1)]):
        text = f"The reading at the core {listed(stray)} is far above every other: check it."
        yield Notice("stray-reading", "warning", f"{text} Meanwhile it raises no lower bound.")
    if routes.regions.cores.present.any() or not routes.reference:  # a comparison alone converts nothing
        yield from (Notice("conversion", "warning", text) for text in _on_regressions(calibration))
    yield from _uncored(calibration, names, routes.assessed)
    yield from _on_regions(calibration)
    # An excluded location has its own notice.
    marks = locations.assign(no_reading=routes.regions.kept & (locations["reason"] == "no usable reading"))
    for column, text in _AT_LOCATIONS.items():
        if len(found := names[marks[column].to_numpy()]):
            yield Notice(column.replace("_", "-"), "warning", text.format(listed(sorted(found))))


def high_core_answers(location: str, shown: str) -> tuple[Answer, ...]:
    return (
        confirmation("The strength is right", core_subject(location), shown),
        Answer("Leave this core out", "exclude_core", f"{location}=your reason", example=True),
    )


def high_core_notices(survey: Survey, calibration: SurveyFit, show: Display) -> Iterator[Notice]:
    for place in np.flatnonzero(calibration.doubted).tolist():
        core, far = survey.locations.iloc[place], calibration.unconfirmed[place]
        yield survey.notice(
            "high-core" if far else "rather-high-core",
            "warning",
            f"The core at {core['location']}, {show(core['core_raw'], 'MPa')}, is {'far' if far else 'well'}"
            " above what the other results suggest. Check it against the laboratory's sheet. Until it is"
            " confirmed or excluded it raises no design value, and no standard's value rests on it.",
            *high_core_answers(core["location"], core["core_shown"]),
            row=core["row"],
        )


def _uncored(calibration: SurveyFit, locations: Texts, assessed: Bools) -> Iterator[Notice]:
    """assessed: by region, whether its strength is wanted."""
    readings = calibration.readings
    uncored = calibration.uncored & (calibration.cores_behind > 0) & assessed[readings.region_of]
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
                f"In {kind} {listed(names)}, no core is at a location with"
                f" {listed(regression.conditions) or regression.readings}, and such readings need their own."
                f" For a characteristic strength, take a core at {listed(locations[rows])} (one is enough),"
                " or exclude those readings."
            )
            yield Notice("uncored-concrete", "warning", text, answers=answers)


def _on_regions(calibration: SurveyFit) -> Iterator[Notice]:
    readings = calibration.readings
    flat = {part.region for part in calibration.conversions if part.regression.flat[part.group]}
    if flat:
        where = f" in {listed(sorted(flat))}" * (len(readings.regions) > 1)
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
            f"At {counted(count, 'location')} one reading is of a kind that published studies do not cover,"
            f" so the estimate uses the other alone. It takes {counted(FEWEST_CORES, 'core')} at such"
            " locations to use both."
        )


def _weaknesses(regression: Regression) -> Iterator[str]:
    if regression.cores_lacking:
        yield f"No estimate from readings that published studies do not cover ({waiting_reason(regression)})."
        return
    if not len(regression.core_rows):
        yield "With no cores, the ranges are indicative only: they come from studies of other concretes."
    elif not len(regression.paired):
        yield f"No core has {regression.readings} readings, so the estimates from those readings are rough."
    for condition in regression.conditions:
        yield f"Published studies do not cover {condition}, so those estimates rest on the cores."
    if regression.contradicts_prior:
        yield (
            "The cores contradict the published studies. The conversion follows the cores, with wider"
            " intervals. Check the units and the core sizes."
        )


def _set_aside(calibration: SurveyFit) -> int:
    """How many locations have a reading that their conversion does not use."""
    kinds = calibration.readings.kinds
    unusual_pair = (kinds != ABSENT).all(axis=1) & (kinds > COVERED).any(axis=1)
    return sum(
        int(unusual_pair[regression.members].sum())
        for regression in calibration.regressions
        if len(regression.instruments) == 1
    )
