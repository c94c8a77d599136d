"""What is taken out before a survey is calibrated: excluded cores, and its own study in the prior."""

from dataclasses import replace
from itertools import combinations, islice

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats
from situcrete.core.errors import InputError
from situcrete.core.notices import Notice
from situcrete.core.wording import listed
from situcrete.survey.model.pooling import STORED_ROUNDING, Site, outside_range
from situcrete.survey.model.terms import INSTRUMENTS, Scale, linearised
from situcrete.survey.prior import Prior
from situcrete.survey.read.survey import Survey
from situcrete.survey.settings import SurveySettings, core_subject

_MOST_SUBSETS = 300
_CORRECTIONS = 0.1  # the most that a correction for size changes the cube root of a strength


def without_excluded_cores(survey: Survey, settings: SurveySettings) -> Survey:
    """Leave out each core that `exclude_core` names, and record the reason, as for a column of reasons."""
    if not settings.exclude_core:
        return survey
    at = survey.locations.copy()
    cored = at["location"][at["core_raw"].notna()]
    # A core is named by the laboratory's number or by its location.
    names = pd.concat([at["core_name"][cored.index], cored])
    rows = dict(zip((core_subject(name).casefold() for name in names), names.index, strict=True))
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
    cores = survey.locations.dropna(subset="core_raw")
    columns = {name: cores[name].to_numpy() for name in ("core_raw", *INSTRUMENTS)}
    job = " ".join(filter(None, (settings.job_number, settings.project)))
    own = {site.study for site in prior.sites if site.study == job or _rests_on(site, columns)}
    if not own:
        return survey, prior
    text = f"The prior holds this job's own cores, as {listed(sorted(own))}."
    notice = Notice("prior-holds-job", "note", f"{text} That part is left out, so that they count only once.")
    others = tuple(site for site in prior.sites if site.study not in own)
    return replace(survey, notices=(*survey.notices, notice)), replace(prior, sites=others)


def _rests_on(site: Site, cores: dict[str, Floats]) -> bool:
    """Whether some of these cores, with their readings, give the summary that the site has stored."""
    instruments = site.scale.instruments
    if not instruments or len(cores["core_raw"]) < site.rows:
        return False
    values = np.column_stack([linearised(name, cores[name]) for name in instruments])
    inside = ~outside_range(values, site.lowest, site.highest) & np.isfinite(values).all(axis=1)
    # Cores may have been drilled since the prior was made.
    subsets = np.array(
        list(islice(combinations(np.flatnonzero(inside).tolist(), site.rows), _MOST_SUBSETS)), np.intp
    )
    subsets = subsets.reshape(-1, site.rows)
    centred = np.abs(values[subsets].mean(axis=1) - site.scale.centre).max(axis=1) < STORED_ROUNDING
    for rows in subsets[centred]:
        spread = Scale.of(instruments, values[rows]).spread
        level = np.cbrt(cores["core_raw"][rows]).mean() / site.parameters[0]
        if np.allclose(spread, site.scale.spread, rtol=1e-3) and abs(level - 1) < _CORRECTIONS:
            return True
    return False
