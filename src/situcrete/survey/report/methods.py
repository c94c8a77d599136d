"""What was tested, by which methods, and the limits of those methods."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from situcrete.core.notices import name_settings
from situcrete.core.wording import counted, listed
from situcrete.report.blocks import Block, Note, Table
from situcrete.standards import ntc2018
from situcrete.survey.assessment import Assessment
from situcrete.survey.model.conversion import FEWEST_CORES
from situcrete.survey.read.rebound import RULES
from situcrete.survey.report.adopted import shows_eurocode
from situcrete.survey.report.prior import credit_note
from situcrete.survey.report.readings import correction_used
from situcrete.survey.routes import names, testing
from situcrete.survey.routes.regions import TITLES

METHOD_NOTES = (
    *("rebound-rule", "direction", "velocity-mean", "velocity-from-time", "velocity-by-slope"),
    *("core-load", "core-correction"),
)
"""The reader's notes that describe a method."""
_WITH_EDITION = {
    "EN 13791": "EN 13791:2019",
    "ASTM C805": "ASTM C805/C805M-18",
    "ASTM C42": "ASTM C42/C42M-20",
    "ACI 214.4R": names.ACI214.example,
    "IS 516-5-4": "IS 516-5-4:2020",
    "IS 516-4": "IS 516-4:2018",
    "JGJ/T 23": "JGJ/T 23-2011",
}
_DIRECTION = (
    "For direction, a rebound number R gains (0.08 R − 7.1) sin(angle) upward, and (0.043 R − 4.3) sin(angle)"
    " downward."
)
_COUNTED = {
    "location": "locations",
    "rebound": "rebound",
    "velocity": "pulse velocity",
    "carbonation": "carbonation",
    "cover": "cover",
    "core_raw": "cores",
}


def extent_of_testing(result: Assessment) -> Iterator[Block]:
    locations = result.survey.locations
    counts = locations.groupby("region", sort=False)[list(_COUNTED)].count().rename(columns=_COUNTED)
    in_regions = f" in {len(counts)} regions" * (len(counts) > 1)
    cores = counted(counts["cores"].sum(), "core")
    yield Note(f"The survey has {counted(len(locations), 'location')}{in_regions}, with {cores}.")
    yield Table("Number of tests", counts.loc[:, counts.any()].reset_index())


def knowledge_level(result: Assessment) -> Iterator[Block]:
    """The tests that were made, against those that the knowledge level needs."""
    settings = result.settings
    if not settings.knowledge_level:
        return
    rows = result.routes.counted
    rules, shown = rows["rules"].iloc[0], rows[["region", "readings", "cores_needed", "cores", "verdict"]]
    caption = "Each region is taken as one type of element on one floor."
    if rules == "circolare":
        area, level = result.routes.regions.stated("floor_area"), int(settings.knowledge_level)
        shown.insert(1, "floor_area", area)
        shown.insert(2, "in_full", ntc2018.cores_needed(level, area, np.zeros(len(area), dtype=np.intp)))
        unit_area = settings.show(ntc2018.FLOOR_AREA, "m²")
        caption += (
            f" The level asks {counted(level, 'core')} for each started {unit_area}."
            " Three readings that cores calibrate replace a core, for up to half the cores."
        )
    elif checked := settings.checked(names.EN1998_3):
        caption += f" {checked}."
    yield Table(
        f"Testing for knowledge level {settings.knowledge_level}, by {testing.TITLES[rules]}",
        shown,
        {"floor_area": "m²"},
        dict.fromkeys(("floor_area", "in_full", "cores_needed"), 0),
        {
            "in_full": "Cores by area",
            "readings": "Uncored readings",
            "cores": "Cores taken",
            "verdict": "Number of cores",
        },
        caption=f"{caption} A level also rests on geometry and details, which this survey does not cover.",
        brief=True,
    )


def methods(result: Assessment, *, estimated: bool, mapped: bool) -> Iterator[Block]:
    """estimated, mapped: whether the report shows the statistical estimate in its tables, and on its maps."""
    notes = [name_settings(notice.text) for notice in result.notices if notice.code in METHOD_NOTES]
    if result.survey.locations["direction"].any():
        notes.append(_DIRECTION)
    if result.survey.locations[["rebound_variation", "velocity_variation"]].notna().any(axis=None):
        notes.append("CoV is the coefficient of variation of a location's readings.")
    yield Note(" ".join(notes))
    yield Note(result.routes.why_leading)
    if mapped:
        yield Note(
            "Strength is estimated from the readings by a conversion that starts from published studies and"
            " is adjusted to these cores."
        )
        yield credit_note(result.prior)
    if estimated:
        yield Note(
            "Lower and upper are the 5 % and 95 % points of one new test at a location. A region's"
            " characteristic strength is that under which 5 % of its tests would fall. It needs"
            f" {counted(FEWEST_CORES, 'core')} in the survey, and one in each concrete of the region."
        )
        if result.calibration.other_fits:
            yield Note(
                "The conversion is also fitted with and without each doubtful core or reading. Every"
                " characteristic strength and value for design is the lowest that these fits give."
            )
    yield Table("Standards used", pd.DataFrame(_standards(result), columns=["for", "standard"]))


def _standards(result: Assessment) -> Iterator[tuple[str, str]]:
    settings, routes = result.settings, result.routes
    if result.survey.locations["rebound_variation"].notna().any():
        title = RULES[settings.rebound_rule].title
        yield "Rebound number from the impacts", _WITH_EDITION.get(title, title)
    if routes.regions.cores.present.any() and not result.as_tested:
        title = TITLES[correction_used(routes)]
        yield "Correction of the cores", _WITH_EDITION.get(title, title)
    used = [outcome for outcome, _ in routes.followed] or routes.preferred[:1]
    for outcome in used:
        route = outcome.route
        method = route.title.partition(", ")[2]
        edition = ", ".join(dict.fromkeys([*route.document.example.split(", "), method]))
        yield "Acceptance" if outcome.accepts_concrete else "In-situ strength", edition
    if settings.knowledge_level:
        yield "Number of tests", testing.TITLES[routes.counted["rules"].iloc[0]]
    if shows_eurocode(result) and result.adopted["fck"].notna().any():
        yield "Values for design", f"EN 1992-1-1:{settings.eurocode}"


def limitations(result: Assessment, *, estimated: bool) -> Iterator[Block]:
    yield from _unconfirmed(result)
    yield Note("Each region is taken as one concrete, and its tests as a fair sample of it.", "item")
    if estimated and result.routes.regions.read.any():
        tested = "The strengths are of cast specimens. " * result.settings.laboratory
        yield Note(
            f"{tested}The published studies cover normal-weight concrete, type N hammers and direct"
            " transmission. Unless the record shows otherwise, the hammer is taken to have struck no deep"
            " carbonation and no fire or frost damage.",
            "item",
        )


def _unconfirmed(result: Assessment) -> Iterator[Note]:
    """All that nobody has checked against a standard's own text. Clause 9 has its own notice."""
    routes, settings = result.routes, result.settings
    records = {outcome.route: settings.checked(outcome.route.document) for outcome, _ in routes.followed}
    unchecked = [route for route, record in records.items() if not record]
    for record in dict.fromkeys(filter(None, records.values())):
        yield Note(f"{record}.", "item", brief=True)
    points = [route.unconfirmed for route in unchecked if route.unconfirmed and route is not names.DISPUTE]
    bears_on_the_answer = bool(points)
    if names.CALIBRATED in unchecked:
        points.append("the formula for a location's lower bound")
    if len(routes.outliers) and any(route.european for route in unchecked):
        points.append("that outliers are tested at the 1 % level")
    if not routes.leading and settings.core_correction == "aci214.4r" and routes.unconfirmed(names.TOLERANCE):
        points.append("the core factors of ACI 214.4R")
    by_eurocode_8 = settings.knowledge_level and routes.counted["rules"].iloc[0] == "en1998-3"
    if by_eurocode_8 and not settings.checked(names.EN1998_3):
        points.append("the numbers of tests of EN 1998-3")
    documents = listed(dict.fromkeys(route.document.example for route in unchecked))
    text = f"This report follows {documents} as secondary sources give it. " * bool(unchecked)
    text += f"Unconfirmed against the standard's own text: {'; '.join(points)}." * bool(points)
    yield Note(text.strip(), "warning" if bears_on_the_answer else "item")
