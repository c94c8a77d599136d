import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from situcrete import InputError, assess, fit_prior
from situcrete.jobs.job import EXAMPLES
from situcrete.survey.prior import load_prior

FIXTURE = Path(__file__).parents[1] / "fixtures" / "survey-prior-1.json"


@pytest.fixture
def jobs(simulate):
    """Thirty simulated jobs in concrete that is much weaker than it reads."""
    tables = [
        simulate(8, 8, mean=11 + seed % 3, seed=seed)[0].assign(study=f"Job {seed}") for seed in range(30)
    ]
    return pd.concat(tables).assign(in_situ="yes")


def test_the_shipped_prior_is_the_fit_to_the_public_studies(shared_data):
    files = [shared_data / "surveys" / name for name in ("sonreb.csv", "upv.csv")]
    assert fit_prior(files, fresh=True).document()["sites"] == load_prior().document()["sites"]
    assert "Matthews" in load_prior().credit[0]


def test_a_laboratorys_jobs_move_the_prior(jobs, survey):
    readings = survey.drop(columns="core strength")
    priors = (None, fit_prior(jobs).prior, fit_prior(jobs, fresh=True).prior)
    published, added, own = (assess(readings, prior=prior).regions["mean"][0] for prior in priors)
    assert own < added < published
    assert own == pytest.approx(12, rel=0.2)


def test_the_command_saves_a_prior_that_assess_uses(cli, jobs, survey):
    jobs.to_csv("jobs.csv", index=False)
    survey.to_csv("survey.csv", index=False)
    assert cli("prior", "jobs.csv", "--credit", "Our own jobs.").exit_code == 0
    used = json.loads(cli("assess", "survey.csv", "--prior", "prior.json", "--json").stdout)
    expected = assess(survey, prior=fit_prior(jobs).prior).regions["mean"][0]
    assert used["regions"][0]["mean"] == pytest.approx(expected, rel=1e-4)
    assert load_prior("prior.json").credit[1] == "Our own jobs."


def test_row_order_does_not_change_the_prior(jobs):
    assert fit_prior(jobs).document() == fit_prior(jobs.sample(frac=1, random_state=0)).document()


def test_a_study_is_one_however_it_is_typed(jobs):
    typed = jobs.reset_index(drop=True)
    typed.loc[0, "study"] = "job\xa00"
    assert fit_prior(typed).document() == fit_prior(jobs).document()


def test_rows_left_out_are_accounted_for(jobs):
    table = pd.concat([jobs, jobs[:1], jobs[:2].assign(study="Tiny")], ignore_index=True)
    table.loc[3, "core strength"] = np.nan
    notes = " ".join(fit_prior(table).all_notes())
    assert all(words in notes for words in ("no strength: row 5.", "duplicates: row 242.", "rows 243, 244."))


def test_too_few_jobs_cannot_stand_alone():
    with pytest.raises(InputError, match="10 sites"):
        fit_prior(EXAMPLES / "past-jobs-simulated.csv", fresh=True)


def test_a_prior_of_format_1_opens_whole(survey):
    stored, prior = json.loads(FIXTURE.read_text(encoding="utf-8")), load_prior(FIXTURE)
    assert prior.document()["sites"] == stored["sites"]
    assert assess(survey.drop(columns="rebound"), prior=FIXTURE).locations["strength"].notna().all()
    with pytest.raises(InputError, match="fewer than 10 sites with rebound"):
        assess(survey, prior=FIXTURE)


@pytest.mark.parametrize(("field", "value"), [("spread", [-1]), ("parameters", [1]), ("errors", None)])
def test_a_damaged_prior_is_refused(tmp_path, field, value):
    stored = json.loads(FIXTURE.read_text(encoding="utf-8"))
    next(site for site in stored["sites"] if site["instruments"])[field] = value
    (tmp_path / "prior.json").write_text(json.dumps(stored), encoding="utf-8")
    with pytest.raises(InputError, match="damaged"):
        load_prior(tmp_path / "prior.json")


@pytest.mark.parametrize("apart", [False, True], ids=["one table", "laboratory's sheet"])
def test_an_assessments_workbook_is_a_past_job(tmp_path, apart):
    readings = pd.DataFrame({"location": list("ABCDEFG"), "rebound": [30, 32, 35, 37, 40, 42, 36]})
    cores = pd.DataFrame({"location": list("ABCDEF"), "core strength (MPa)": [20, 24, 25, 30, 33, 38]})
    given = {"table": readings, "core_results": cores} if apart else {"table": readings.merge(cores, "left")}
    assess(**given, core_size="100x100", project="Quay").report(tmp_path / "job.xlsx")
    # EN 13791 takes a 1:1 core to 2:1 by 0.82.
    typed = readings[:6].assign(study="Quay", in_situ="yes", strength=0.82 * cores["core strength (MPa)"])
    pd.testing.assert_frame_equal(fit_prior([tmp_path / "job.xlsx"]).sites, fit_prior([typed]).sites)


def test_a_past_jobs_sizes_and_exclusions_are_read(simulate):
    job = simulate(size=8, cores=8)[0].assign(study="Ours", in_situ="yes")
    square = job.assign(diameter=100, height=100, exclude=["cracked", *[""] * 7])
    clean = job[1:].assign(**{"core strength": 0.82 * job["core strength"]})
    pd.testing.assert_frame_equal(fit_prior(square).sites, fit_prior(clean).sites)
    with pytest.raises(InputError, match="as indirect paths"):
        fit_prior(job.assign(transmission="Indirect (surface)"))


def test_a_prior_is_not_applied_to_its_own_cores(simulate):
    table = simulate(cores=8)[0]
    past = table[:7].rename(columns={"core strength": "strength"}).assign(study="Job 7", in_situ="yes")
    prior = fit_prior(past.drop(columns="location")).prior
    result = assess(table, prior=prior)
    assert result.locations.equals(assess(table).locations)
    assert "prior-holds-job" in {notice.code for notice in result.notices}
    for seed in range(1, 6):
        assert "Job 7" in assess(simulate(cores=30, seed=seed)[0], prior=prior).prior.studies
