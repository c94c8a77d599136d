"""Fit the survey prior from tables of studies, or add a laboratory's own jobs to it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from situcrete.core.errors import InputError
from situcrete.core.notices import Notice
from situcrete.core.verdicts import try_other_readings
from situcrete.core.wording import listed
from situcrete.result import Result
from situcrete.survey.model.pooling import FEWEST_ROWS, FEWEST_SITES, Site, summarise
from situcrete.survey.model.terms import linearised, readings_name
from situcrete.survey.prior import INSTRUMENT_SETS, Prior, PriorInput, load_prior
from situcrete.survey.read.studies import read_studies, usable_rows
from situcrete.survey.settings import PriorSettings
from situcrete.tables.table import TableInput

_SiteKey = tuple[str, bool, tuple[str, ...]]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class PriorFit(Result):
    """pools: what the prior holds for each set of readings. sites: those read from the tables."""

    pools: pd.DataFrame
    sites: pd.DataFrame
    prior: Prior

    def units(self) -> Mapping[str, str]:
        return {"strength": "MPa", "scatter": "%"}

    def document(self) -> Mapping[str, Any]:
        return self.prior.document()


def run_prior_fit(tables: Sequence[TableInput], given_prior: PriorInput, settings: PriorSettings) -> PriorFit:
    """Summarise each site in the tables, and add it to the prior."""
    if settings.fresh and given_prior is not None:
        raise InputError("`fresh` starts from no prior, but `prior` names one", "Leave out one of them")
    read = [read_studies(table, settings) for table in tables]
    # A prior is no verdict, so only outright questions stop it.
    try_other_readings((notice for table in read for notice in table.notices), settings, lambda other: "")
    usable = [usable_rows(table, FEWEST_ROWS) for table in read]
    notices = [notice for _, left_out in usable for notice in left_out]
    added = _by_key([site for frame, _ in usable for site in _sites(frame)])
    if not added:
        raise InputError(
            " ".join(
                [
                    f"No study has {FEWEST_ROWS} different rows with a strength.",
                    *(notice.text for notice in notices),
                ]
            ),
            "Give a row for each core, with its job's name in the study column",
        )
    start = Prior((), ()) if settings.fresh else load_prior(given_prior)
    kept = _by_key(start.sites)
    if replaced := sorted({study for study, *_ in kept.keys() & added.keys()}):
        text = f"These studies replace those of the same name in the prior: {listed(replaced)}."
        notices.append(Notice("prior-rows", "warning", text))
    merged = kept | added
    credit = settings.credit or f"Fitted to {', '.join(table.name for table in read)}."
    prior = Prior(tuple(merged[name] for name in sorted(merged)), (*start.credit, credit))
    if not any(prior.pools):
        raise InputError(
            f"A prior needs {FEWEST_SITES} sites with the same readings",
            "Add more jobs, or leave out `fresh` to add these to the published studies",
        )
    return PriorFit(
        settings=settings,
        sources=tuple(read),
        notices=tuple(notices),
        pools=_pool_table(prior),
        sites=_site_table([added[name] for name in sorted(added)]),
        prior=prior,
    )


def _by_key(sites: Sequence[Site]) -> dict[_SiteKey, Site]:
    return {(site.study, site.in_situ, site.scale.instruments): site for site in sites}


def _sites(frame: pd.DataFrame) -> Iterator[Site]:
    for (study, in_situ), site in frame.groupby(["study", "in_situ"]):
        for instruments in INSTRUMENT_SETS:
            if not set(instruments) <= set(frame.columns):
                continue
            rows = site[["strength", *instruments]].dropna().to_numpy()
            rows = np.unique(rows, axis=0) if instruments else np.sort(rows, axis=0)
            if len(rows) >= FEWEST_ROWS:
                for column, instrument in enumerate(instruments, start=1):
                    rows[:, column] = linearised(instrument, rows[:, column])
                yield summarise(str(study), bool(in_situ), instruments, rows[:, 1:], rows[:, 0])


def _site_table(sites: Sequence[Site]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "study": site.study,
            "in_situ": site.in_situ,
            "readings": readings_name(site.scale.instruments),
            "rows": site.rows,
            "strength": site.parameters[0] ** 3,
            "scatter": 300 * np.exp(site.parameters[-1]) / site.parameters[0],
        }
        for site in sites
    )


def _pool_table(prior: Prior) -> pd.DataFrame:
    records = []
    for instruments, pool in prior.pools.items():
        sites = _site_table(prior.sites_with(instruments))
        records.append(
            {
                "readings": readings_name(instruments),
                "studies": pool.studies,
                "sites": len(sites),
                "structures": int(sites["in_situ"].sum()),
                "rows": int(sites["rows"].sum()),
                "scatter": sites["scatter"].median(),
            }
        )
    return pd.DataFrame(records)
