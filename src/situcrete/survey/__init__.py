"""Strength of a structure from rebound, pulse velocity and cores."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from situcrete.jobs.api import with_options
from situcrete.survey.job import ASSESS, PLAN, PRIOR

if TYPE_CHECKING:
    from collections.abc import Sequence

    from situcrete.files.disk import FilePath
    from situcrete.survey.assessment import Assessment
    from situcrete.survey.planning import Plan
    from situcrete.survey.prior import PriorInput
    from situcrete.survey.prior_fit import PriorFit
    from situcrete.tables.table import TableInput

__all__ = ["assess", "fit_prior", "plan_cores"]


@with_options(ASSESS)
def assess(
    table: TableInput,
    *,
    prior: PriorInput = None,
    core_results: TableInput | None = None,
    drawing: Sequence[FilePath] | FilePath | None = None,
    **options: Any,
) -> Assessment:
    """Estimate strength from rebound numbers, pulse velocities and any cores.

    Returns
    -------
    Assessment
        `locations` and `regions` hold the estimates with their bounds, `standards` each standard's value or
        why it has none, `design` the values for a recalculation, and `cores` each core against the estimate
        made without it. Strengths are in MPa.

    Examples
    --------
    >>> import pandas as pd
    >>> cores = [21.5, None, 27.0, None, 33.5]
    >>> survey = pd.DataFrame({"rebound": [30, 32, 35, 37, 40], "core strength (MPa)": cores})
    >>> assess(survey, core_size="100x200").locations["strength"].round().tolist()
    [22.0, 24.0, 27.0, 29.0, 33.0]
    """
    return ASSESS.call(table, prior, core_results, drawing, **options).with_given_names()


@with_options(PLAN)
def plan_cores(
    table: TableInput,
    cores: int | None = None,
    *,
    prior: PriorInput = None,
    core_results: TableInput | None = None,
    drawing: Sequence[FilePath] | FilePath | None = None,
    **options: Any,
) -> Plan:
    """Choose the `cores` further locations whose cores would most narrow the survey's intervals.

    A `drillable` column limits the choice, and cores already in the table count. For concrete in doubt, the
    cores go to its lowest readings.

    Returns
    -------
    Plan
        `locations` are in drilling order, with the width in MPa of the 90 % interval to expect after each.

    Examples
    --------
    >>> import pandas as pd
    >>> wall = pd.DataFrame({"location": list("ABCDE"), "rebound": [35, 27, 33, 29, 30]})
    >>> sorted(plan_cores(wall, specified_strength="4000 psi").locations["location"])
    ['B', 'D', 'E']
    """
    return PLAN.call(table, prior, core_results, drawing, cores=cores, **options).with_given_names()


@with_options(PRIOR)
def fit_prior(
    tables: TableInput | Sequence[TableInput], *, prior: PriorInput = None, **options: Any
) -> PriorFit:
    """Add studies or past jobs to `prior`, by default the shipped one; with `fresh=True`, fit on them alone.

    Each table has the columns study, in situ, strength (as a 2:1 core), and rebound, velocity or both.
    Where a site is in several tables, the last one that has a set of readings counts for that set.

    Returns
    -------
    PriorFit
        Give its `prior` to `assess` and `plan_cores`, or keep it with `save(path)`.

    Examples
    --------
    >>> import pandas as pd
    >>> job = {"rebound": [28, 31, 33, 36, 40], "strength (MPa)": [18.0, 23.5, 24.0, 29.5, 35.0]}
    >>> past = pd.DataFrame({"study": "Job 1042", "in situ": "yes", **job})
    >>> "Job 1042" in fit_prior(past).prior.studies
    True
    """
    return PRIOR.call(tables, prior, **options)
