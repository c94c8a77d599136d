"""Every option that is given must find something in the file to apply to."""

import numpy as np

from situcrete.core.errors import InputError
from situcrete.core.wording import folded
from situcrete.survey.read.survey import Survey
from situcrete.survey.settings import REGION_FACTS, STATEMENTS, SurveySettings, core_subject
from situcrete.survey.strength_class import parse_class

_OF_ONE_VALUE = ("rebound ", "velocity ", "region ", "mix ")  # each is followed by a name


def refuse_idle_options(survey: Survey, settings: SurveySettings) -> None:
    table, at = survey.source, survey.locations
    mend = "Leave it out"
    struck = any(notice.code in ("rebound-rule", "void-impacts") for notice in survey.notices)
    if settings.departs_from_default("rebound_rule") and not struck:
        raise table.error("`rebound_rule` reduces a location's impacts, and the file has none", mend)
    if settings.anvil and at["rebound"].isna().all():
        raise table.error("`anvil` corrects rebound numbers, and the file has none", mend)
    if settings.grading and at["velocity"].isna().all():
        raise table.error("`velocity_grades` grades velocities, and the file has none", mend)
    for name in REGION_FACTS:
        given = getattr(settings, name)
        if given is not None and not np.isclose(at[name], given, rtol=0.01).any():
            raise InputError(f"The file gives every region another value than `{name}`", "Give it once")
    stated = parse_class(settings.specified_class or "")
    if stated and not (at["specified_class"] == stated.name).any():
        raise InputError("The file gives every region another value than `specified_class`", "Give it once")
    if settings.indirect_test and at[settings.indirect_test].isna().all():
        raise InputError(f"`indirect_test` is {settings.indirect_test}, and the file has no such reading")
    if settings.laboratory and settings.knowledge_level:
        raise InputError("`knowledge_level` counts drilled cores", "Leave it out, or `laboratory`")


def refuse_unknown_subjects(survey: Survey, settings: SurveySettings) -> None:
    """An answer that says what it covers, after a colon, may have lapsed. Any other must find its subject."""
    at = survey.locations
    cores = [core_subject(name) for name in at.loc[at["core_raw"].notna(), "location"] if settings.confirm]
    known = set(map(folded, (*cores, *STATEMENTS)))
    for subject in settings.confirm:
        said = folded(subject)
        places_a_core = (
            survey.core_results and said.startswith("core ") and (" at " in said or " in " in said)
        )
        if not (said in known or ":" in said or places_a_core or said.startswith(_OF_ONE_VALUE)):
            mend = f'Name a core, as in "{cores[0]}"' if cores else "The file has no cores"
            raise InputError(f'`confirm` cannot be "{subject}"', mend)
