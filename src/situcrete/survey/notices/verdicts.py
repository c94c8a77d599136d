"""What an assessment's verdicts need the user to state."""

from collections.abc import Iterator

import numpy as np

from situcrete.core.arrays import Bools
from situcrete.core.notices import Answer, Notice
from situcrete.core.wording import listed
from situcrete.survey.columns import TESTS
from situcrete.survey.core_size import SIZE_ANSWERS
from situcrete.survey.notices.acceptance import acceptance_notices
from situcrete.survey.read.survey import Survey
from situcrete.survey.routes import names, testing
from situcrete.survey.routes.standards import Routes
from situcrete.survey.settings import SKIPPED, UNTESTED_CORES, AssessSettings

_FEW_SKIPPED, _USUAL_SKIPPED = 2, 0.15  # locations, and their share of a region; set by judgement


def route_notices(survey: Survey, routes: Routes, doubted: Bools) -> Iterator[Notice]:
    """doubted: by location, the high cores that have their own notice."""
    regions, settings = routes.regions, routes.settings
    if regions.cores.unsized:
        yield _size_notice(survey, settings)
    if not settings.confirms(UNTESTED_CORES):
        yield from _lost_strengths(survey)
    if not settings.confirms(SKIPPED):
        yield from _failed_readings(survey, routes)
    flagged = routes.outliers["location"]
    if len(flagged := flagged[~flagged.isin(survey.locations["location"][doubted])].unique()):
        text = f"Statistical outliers among the cores: {listed(flagged)}. Each counts unless you exclude it."
        yield Notice("outlier", "warning", text)
    yield from acceptance_notices(survey, routes)
    yield from _short_testing(routes, settings)


def _short_testing(routes: Routes, settings: AssessSettings) -> Iterator[Notice]:
    if not settings.knowledge_level:
        return
    rows = routes.counted
    if rows["cores_needed"].isna().any():
        answer = Answer("Each floor has this area", "floor_area", "300 m²", example=True)
        yield Notice("floor-area", "question", "The Circolare counts cores by floor area.", answers=(answer,))
    if len(short := rows.loc[rows["verdict"] == "not met", "region"]):
        where = f" in {listed(short)}" if len(rows) > 1 else ""
        text = f"There are too few cores{where} for knowledge level {settings.knowledge_level}"
        yield Notice("testing-falls-short", "warning", f"{text}, by {testing.TITLES[rows['rules'].iloc[0]]}.")


def _size_notice(survey: Survey, settings: AssessSettings) -> Notice:
    asked = {
        "A standard": settings.standard or settings.specified_strength or settings.specified_class,
        "A design value": settings.knowledge_level,
        "A required strength": settings.required,
        "A cube strength": settings.basis == "cube",
    }
    if needing := next((name for name, given in asked.items() if given), ""):
        text = (
            f"{needing} needs the cores' size, since a 1:1 core tests a fifth stronger than a 2:1 core. Add"
            " columns for core length and core diameter, or state it."
        )
        return survey.notice("core-size", "question", text, *SIZE_ANSWERS)
    text = "The cores have no size, so strengths are as tested and no standard can be applied."
    return Notice("core-size", "warning", text, answers=SIZE_ANSWERS)


def _failed_readings(survey: Survey, routes: Routes) -> Iterator[Notice]:
    """Concrete that is too weak to give a reading would drop out, and so raise its region's values."""
    at, regions, lead = survey.locations, routes.regions, routes.leading
    failed, read = regions.count(at["reading_failed"].to_numpy()), regions.count(regions.read)
    many = (failed > np.maximum(_FEW_SKIPPED, _USUAL_SKIPPED * (failed + read))) & (read > 0)
    by_readings = lead is None or lead.route in (names.CALIBRATED, names.SCREENED)
    if by_readings and regions.cores.present.any() and many.any():
        yield survey.notice(
            "failed-readings",
            "question",
            f"There is no reading at {listed(at['location'][at['reading_failed'] & many[regions.of]])}, too"
            " large a share of the region to pass over. If the concrete there was too weak to give one, the"
            " region's values would be too high: core those locations, or make them a region of their own.",
            Answer("They were skipped for another reason, such as access", "confirm", SKIPPED),
        )


def _lost_strengths(survey: Survey) -> Iterator[Notice]:
    """A core that is listed with no strength may be the weakest."""
    at = survey.locations
    tested = at["core_raw"].notna()
    listed_core = at[["core_length", "core_diameter", "core_ratio"]].notna().any(axis=1)
    if at[list(TESTS)].isna().all(axis=None):
        pattern = at["location"].str.casefold().str.replace(r"\d+", "0", regex=True)
        listed_core |= pattern.isin(pattern[tested]) | (tested.cummax() & tested[::-1].cummax())
        listed_core |= at["core_name"] != ""
    elif listed_core.all():
        listed_core[:] = False
    lost = (listed_core | at["core_listed"]) & ~tested & ~at["location"].isin(survey.exclusions["location"])
    # Where most have none, the sizes were filled in before anyone knew where the cores would go.
    if 0 < lost.sum() <= tested.sum() or (lost & at["core_listed"]).any():
        yield survey.notice(
            "lost-strength",
            "question",
            f"The core at {listed(at['location'][lost])} is listed with no strength. Enter it, or give your"
            ' reason in a column "exclude core".',
            Answer("There is no test result", "confirm", UNTESTED_CORES),
            row=at["row"][lost].iloc[0],
        )
