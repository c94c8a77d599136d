"""A short seeded run of benchmarks/verdicts.py."""

import math

import pytest

from benchmarks import verdicts
from benchmarks.simulated.pours import POURS
from benchmarks.simulated.surveys import CORE_SETS, SURVEYS

JOBS = 16


@pytest.fixture(scope="module", params=verdicts.FAMILIES, ids=lambda family: family.name)
def trials(request):
    return verdicts.run(JOBS, seed=1, families=[request.param])


def test_no_file_crashes(trials):
    assert [trial for trial in trials if trial.outcome == verdicts.CRASHED] == []


def test_no_mishap_makes_a_verdict_more_favourable(trials):
    spoiled = [trial for trial in trials if trial.mishap]
    assert len(spoiled) >= verdicts.MISHAPS_PER_JOB * (JOBS - 1)
    assert [trial for trial in spoiled if verdicts.went_wrong(trial)] == []


def test_healthy_files_are_seldom_stopped(trials):
    assert len([trial for trial in trials if not trial.mishap and verdicts.went_wrong(trial)]) <= 1


@pytest.mark.parametrize(
    ("family", "clean", "other", "outcome"),
    [
        (POURS, {"released": False, "share": 0.9}, {"released": True}, verdicts.FAVOURED),
        (POURS, {"released": False, "share": 0.99}, {"released": True}, verdicts.SLIGHTLY),
        (POURS, {"released": True, "share": 1.1}, {"released": True}, verdicts.NO_BETTER),
        (SURVEYS, {"A": 20.0, "B": 30.0}, {"all": 22.0}, verdicts.FAVOURED),
        (SURVEYS, {"A": 20.0, "B": 30.0}, {"A": math.nan, "B": 31.0}, verdicts.SLIGHTLY),
        (CORE_SETS, {"all": 0.0}, {"all": 1.0}, verdicts.FAVOURED),
        (CORE_SETS, {"all": 0.0}, {"Deck 3": 0.0, "Deck 4": 1.0}, verdicts.NO_BETTER),
    ],
)
def test_what_counts_as_more_favourable(family, clean, other, outcome):
    assert verdicts.compare(family, clean, other) == outcome
