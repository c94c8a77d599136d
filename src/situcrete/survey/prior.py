"""The prior: a short summary of each site in past studies, and what they have in common."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.core.errors import InputError
from situcrete.files.disk import FilePath
from situcrete.files.saved import document, finite, load_document
from situcrete.survey.model.pooling import FEWEST_SITES, Pool, Site, pool_sites
from situcrete.survey.model.terms import INSTRUMENTS, REBOUND, VELOCITY, Scale, readings_name

KIND, VERSION = "survey prior", 1
SHIPPED = Path(__file__).with_name("prior.json")
INSTRUMENT_SETS: tuple[tuple[str, ...], ...] = (INSTRUMENTS, (REBOUND,), (VELOCITY,), ())


@dataclass(frozen=True, eq=False)
class Prior:
    """Keeping the sites, and not only their pool, lets a laboratory add jobs without the old data."""

    sites: tuple[Site, ...]
    credit: tuple[str, ...]
    _pooled: dict[tuple[str, ...], Pool] = field(default_factory=dict, init=False, repr=False)

    @property
    def pools(self) -> dict[tuple[str, ...], Pool]:
        """A pool for each set of instruments that enough sites have."""
        return {
            used: self.pool(used) for used in INSTRUMENT_SETS if len(self.sites_with(used)) >= FEWEST_SITES
        }

    @property
    def studies(self) -> set[str]:
        return {site.study for site in self.sites}

    @property
    def fingerprint(self) -> str:
        """Tells one prior from another in a report."""
        return hashlib.sha256(json.dumps(self.document()["sites"]).encode()).hexdigest()[:12]

    def sites_with(self, instruments: tuple[str, ...]) -> list[Site]:
        return [site for site in self.sites if site.scale.instruments == instruments]

    def pool(self, instruments: tuple[str, ...]) -> Pool:
        """Worked out when first asked for, since a survey seldom needs more than one."""
        if len(sites := self.sites_with(instruments)) < FEWEST_SITES:
            raise InputError(
                f"The prior has fewer than {FEWEST_SITES} sites with {readings_name(instruments)}",
                "Fit it again without `fresh`, or leave out `prior`",
            )
        if instruments not in self._pooled:
            self._pooled[instruments] = pool_sites(sites)
        return self._pooled[instruments]

    def document(self) -> dict[str, Any]:
        sites = [_site_record(site) for site in self.sites]
        return document(KIND, VERSION, {"credit": list(self.credit), "sites": sites})


PriorInput = Prior | FilePath | None


def load_prior(given: PriorInput = None) -> Prior:
    """The prior in a file, or with none given, the one that ships."""
    if isinstance(given, Prior):
        return given
    return _shipped() if given is None else load_document(given, KIND, VERSION, _checked)


@cache
def _shipped() -> Prior:
    return load_document(SHIPPED, KIND, VERSION, _build)


def _build(content: Mapping[str, Any]) -> Prior:
    return Prior(tuple(map(_site, content["sites"])), tuple(map(str, content["credit"])))


def _checked(content: Mapping[str, Any]) -> Prior:
    """A user's file is refused on loading if its numbers cannot be pooled."""
    prior = _build(content)
    with np.errstate(all="raise", under="ignore"):
        for pool in prior.pools.values():
            np.linalg.cholesky(pool.covariance)
    return prior


def _site_record(site: Site) -> dict[str, Any]:
    arrays = {
        "centre": site.scale.centre,
        "spread": site.scale.spread,
        "lowest": site.lowest,
        "highest": site.highest,
        "parameters": site.parameters,
        "errors": site.errors,
    }
    return {
        "study": site.study,
        "in_situ": site.in_situ,
        "rows": site.rows,
        "instruments": list(site.scale.instruments),
        **{name: [float(f"{value:.5g}") for value in values] for name, values in arrays.items()},
        "slope_correlation": round(site.slope_correlation, 5),
    }


def _site(record: Mapping[str, Any]) -> Site:
    instruments = tuple(record["instruments"])
    if instruments not in INSTRUMENT_SETS:
        raise ValueError(f"unknown instruments {instruments}")

    def numbers(name: str, extra: int = 0) -> Floats:
        return np.array([finite(value) for value in record[name]]).reshape(len(instruments) + extra)

    return Site(
        study=str(record["study"]),
        in_situ=bool(record["in_situ"]),
        rows=int(record["rows"]),
        scale=Scale(instruments, numbers("centre"), numbers("spread")),
        lowest=numbers("lowest"),
        highest=numbers("highest"),
        parameters=numbers("parameters", 2),
        errors=numbers("errors", 2),
        slope_correlation=finite(record["slope_correlation"]),
    )
