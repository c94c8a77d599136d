"""Every option that is given must find something in the file to apply to."""

import numpy as np
import pandas as pd

from situcrete.core.errors import InputError
from situcrete.files.table import TidyTable
from situcrete.survey.columns import MORE_CORES, QUANTITIES, SUBREGION
from situcrete.survey.read.extra_columns import unread_headers
from situcrete.survey.read.group_names import folded
from situcrete.survey.read.survey import Survey
from situcrete.survey.settings import REGION_FACTS, STATEMENTS, ReadingSettings, SurveySettings, core_subject
from situcrete.survey.strength_class import parse_class


def refuse_idle_reading_options(table: TidyTable, survey: Survey, settings: SurveySettings) -> None:
    found = (table.source.as_found or table.source).headers
    for header in unread_headers(table) if settings.stated("column") else ():
        if header not in found:
            known = ", ".join(each.label for each in (*QUANTITIES, MORE_CORES, SUBREGION))
            cause = f'`column` names "{header}", which this survey cannot use'
            raise table.error(cause, f"Choose from: {known}")
    mend = "Leave it out"
    struck = any(each.code in ("rebound-rule", "void-impacts") for each in survey.notices)
    if settings.departs_from_default("rebound_rule") and not struck:
        raise table.error("`rebound_rule` reduces a location's impacts, and the file has none", mend)
    if settings.anvil and survey.locations["rebound"].isna().all():
        raise table.error("`anvil` corrects rebound numbers, and the file has none", mend)
    if settings.grading and survey.locations["velocity"].isna().all():
        raise table.error("`velocity_grades` grades velocities, and the file has none", mend)


def refuse_unknown_subjects(survey: Survey, settings: ReadingSettings) -> None:
    if not settings.confirm:
        return
    at = survey.locations
    cores = [core_subject(name) for name in at.loc[at["core_raw"].notna(), "location"]]
    known = set(map(folded, (*cores, *survey.subjects, *STATEMENTS)))
    for subject in settings.confirm:
        if folded(subject) not in known:
            mend = f'Name a core, as in "{cores[0]}"' if cores else "The file has no cores"
            raise InputError(f'`confirm` cannot be "{subject}"', mend)


def refuse_idle_route_options(at: pd.DataFrame, settings: SurveySettings) -> None:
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
