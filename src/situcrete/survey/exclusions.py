"""What is taken out before a survey is calibrated: excluded cores, and its own study in the prior."""

from dataclasses import replace

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats
from situcrete.core.errors import InputError
from situcrete.core.notices import Notice
from situcrete.core.wording import listed
from situcrete.standards.grouped import Samples
from situcrete.survey.model.pooling import STORED_ROUNDING, Site
from situcrete.survey.model.terms import INSTRUMENTS, linearised
from situcrete.survey.prior import Prior
from situcrete.survey.read.survey import Survey
from situcrete.survey.settings import SurveySettings, core_subject


def without_excluded_cores(survey: Survey, settings: SurveySettings) -> Survey:
    """Leave out each core that `exclude_core` names, and record the reason, as for a column of reasons."""
    if not settings.exclude_core:
        return survey
    at = survey.locations.copy()
    cored = at["location"][at["core_raw"].notna()]
    rows = {core_subject(cored[row]).casefold(): int(row) for row in cored.index}
    exclusions, notices = survey.exclusions.to_numpy().tolist(), list(survey.notices)
    for statement in settings.exclude_core:
        name, _, reason = map(str.strip, statement.partition("="))
        row = rows.get(core_subject(name).casefold())
        if row is None or not reason:
            mend = (
                f'Name a core and your reason, as in "C3=cracked". The cores are: {listed(cored) or "none"}'
            )
            raise InputError(f'`exclude_core` cannot be "{statement}"', mend)
        at.loc[at.index == row, ["core", "core_cautious", "core_valid"]] = np.nan, np.nan, False
        exclusions.append([cored[row], at["row"][row], "core", reason])
        notices.append(Notice("excluded", "warning", f"The core at {cored[row]} is excluded: {reason}."))
    recorded = pd.DataFrame(exclusions, columns=survey.exclusions.columns)
    return replace(survey, locations=at, exclusions=recorded, notices=tuple(notices))


def without_own_cores(survey: Survey, prior: Prior, settings: SurveySettings) -> tuple[Survey, Prior]:
    """Take this job out of the prior. Its cores would count twice, and narrow the intervals falsely."""
    cores = survey.locations.dropna(subset="core")
    columns = {name: cores[name].to_numpy() for name in ("core", *INSTRUMENTS)}
    job = " ".join(filter(None, (settings.job_number, settings.project)))
    own = {site.study for site in prior.sites if site.study == job or _rests_on(site, columns)}
    if not own:
        return survey, prior
    text = f"The prior holds this job's own cores, as {listed(sorted(own))}."
    notice = Notice("prior-holds-job", "note", f"{text} That part is left out, so that they count only once.")
    others = tuple(site for site in prior.sites if site.study not in own)
    return replace(survey, notices=(*survey.notices, notice)), replace(prior, sites=others)


def _rests_on(site: Site, cores: dict[str, Floats]) -> bool:
    """A site keeps no single core. It is known by its extreme readings, and by its line through the cores."""
    if not site.scale.instruments or len(cores["core"]) < site.rows:
        return False
    values = np.column_stack([linearised(name, cores[name]) for name in site.scale.instruments])
    ends_are_cored = all(
        np.isclose(values, end, rtol=0, atol=STORED_ROUNDING).any(axis=0).all()
        for end in (site.lowest, site.highest)
    )
    level, *slopes, log_scatter = site.parameters
    residuals = np.cbrt(cores["core"]) - level - (values - site.scale.centre) @ slopes
    return ends_are_cored and bool(abs(Samples.single(residuals).mean[0]) < np.exp(log_scatter))
