"""Every job, as each package lists them under `JOBS` in its job.py."""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib import import_module
from types import ModuleType

from situcrete.jobs.job import Job

FAMILIES = {
    "maturity": "Strength of a fresh pour from its temperature log, and when the forms may come off.",
    "rubber": "Strength and density of concrete with tyre rubber, and how much a mix can take.",
}
"""The summary of each first word that several commands share."""

_PACKAGES = ("survey", "modulus", "maturity", "models", "equations", "rubber")


def packages() -> Iterator[ModuleType]:
    """Each is imported only when it is reached, so that one job starts without loading the rest."""
    return (import_module(f"situcrete.{name}") for name in _PACKAGES)


def jobs_for(word: str) -> Sequence[Job]:
    """The jobs of the package that has a command beginning with `word`; or else all."""
    own = (package.job.JOBS for package in packages())
    found = (jobs for jobs in own if any(job.command.split()[0] == word for job in jobs))
    return next(found, None) or list(all_jobs().values())


@cache
def all_jobs() -> dict[str, Job]:
    return {job.command: job for package in packages() for job in package.job.JOBS}
