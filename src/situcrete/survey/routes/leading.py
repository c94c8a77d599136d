"""Which clause or method a report follows, and why."""

from typing import NamedTuple

from situcrete.core.errors import InputError
from situcrete.survey.routes import names
from situcrete.survey.routes.regions import Regions
from situcrete.survey.routes.specified import Specified
from situcrete.survey.settings import SurveySettings


class Candidates(NamedTuple):
    """In order of preference. With none, the statistical estimate leads. `why` is for the report."""

    routes: tuple[names.Route, ...] = ()
    why: str = ""


_EUROPEAN_WITH_READINGS = Candidates(
    (names.CALIBRATED, names.CORES_ONLY, names.SCREENED, names.SMALL_REGION),
    "The structure is an existing one, with readings beside its cores, so clause 8 of EN 13791:2019 governs."
    " Clause 8.2 is preferred where it applies, since it uses every reading.",
)
_EUROPEAN_CORES_ALONE = Candidates(
    (names.CORES_ONLY, names.SMALL_REGION),
    "The structure is an existing one, tested by cores alone, so clause 8.1 of EN 13791:2019 governs.",
)
_AMERICAN = Candidates(
    (names.TOLERANCE, names.REPAIR_CODE),
    "The structure is an existing one, so its cores give an equivalent specified strength. The tolerance"
    " factor method of ACI 214.4R is preferred, from three cores. ACI 562 needs two.",
)
_INDIAN = Candidates(
    why="IS 456 judges cores against a specified grade. None is given, so the strengths are"
    " statistical estimates."
)
_ITALIAN = Candidates(
    (names.ITALIAN,), "No class is to be judged, so C11.2.6 gives the characteristic strength alone."
)
_ITALIAN_EXISTING = Candidates(
    why="For an existing building the Circolare, C8.5.4.2, takes the mean strength over"
    " the confidence factor."
)


def candidate_routes(regions: Regions, specified: Specified, settings: SurveySettings) -> Candidates:
    """The code that the user named; else the rule that accepts the specified strength; else the family's."""
    if settings.standard in names.ROUTES:
        return Candidates((names.ROUTES[settings.standard],))
    rules = sorted(set(specified.rule) - {""})
    if rules and _is_in_doubt(regions, settings):
        if len(rules) > 1:
            raise InputError(
                "The specified strengths belong to different standards",
                f"Choose one as the `standard`: {', '.join(rules)}",
            )
        why = "A strength is specified, so the cores are judged by the rule for new concrete in doubt."
        return Candidates((names.ROUTES[rules[0]],), why)
    for_existing_structure = {
        "en13791": _EUROPEAN_WITH_READINGS if regions.read.any() else _EUROPEAN_CORES_ALONE,
        "aci": _AMERICAN,
        "is": _INDIAN,
        "ntc": _ITALIAN_EXISTING if settings.knowledge_level else _ITALIAN,
    }
    return for_existing_structure.get(settings.family, Candidates())


def _is_in_doubt(regions: Regions, settings: SurveySettings) -> bool:
    """Whether the specified strength is there to be judged.

    Beside readings, one that only the file gives may be from an old building's drawings. A knowledge level
    says that the building is an existing one.
    """
    asked = settings.specified_strength or settings.specified_class or settings.reference
    if settings.knowledge_level or settings.laboratory:
        return False
    return bool(asked) or settings.family == "is" or not regions.read.any()
