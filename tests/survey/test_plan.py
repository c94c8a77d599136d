import numpy as np
import pandas as pd
import pytest

from situcrete import InputError, assess, plan_cores
from situcrete.jobs.job import EXAMPLES
from tests.survey.helpers import warnings_of


def planned(table, cores, **options):
    return list(plan_cores(table, cores, **options).locations["location"])


def drilled(table, true, names):
    return table.assign(**{"core strength": np.where(table["location"].isin(names), true, np.nan)})


def test_only_free_drillable_locations_are_chosen(survey):
    survey["drillable"] = survey.index < 12
    survey.loc[5, ["rebound", "velocity"]] = np.nan
    assert sorted(planned(survey, 6)) == list(survey["location"][6:12])
    with pytest.raises(InputError, match="cores='6'"):
        plan_cores(survey, 7)


def test_a_longer_plan_begins_with_the_shorter(survey):
    assert planned(survey, 8)[:3] == planned(survey, 3)


def test_row_order_breaks_no_tie(simulate):
    table = simulate(200, cores=0)[0].drop(columns="velocity")
    assert planned(table, 8) == planned(table.sample(frac=1, random_state=3), 8)


def test_cores_already_taken_count():
    rebound = np.arange(25.0, 46)
    low, high = (np.where(cored, rebound - 8, np.nan) for cored in (rebound < 29, rebound > 41))
    after_low, after_high = (
        plan_cores(pd.DataFrame({"rebound": rebound, "core strength": cores}), 1).locations["rebound"][0]
        for cores in (low, high)
    )
    assert after_high < 35 < after_low


def test_planned_cores_beat_arbitrary_ones(simulate):
    errors = []
    for seed in range(30):
        table, true = simulate(cores=4, seed=seed)
        chosen = drilled(table, true, planned(table.drop(columns="core strength"), 4))
        errors.append(
            [np.mean((assess(variant).locations["strength"] - true) ** 2) for variant in (chosen, table)]
        )
    by_plan, arbitrary = np.mean(errors, axis=0)
    assert by_plan < arbitrary


def test_widths_start_from_the_assessment_and_foretell_the_next(simulate):
    table, true = simulate(cores=3)
    plan, now = plan_cores(table, 5), assess(table).locations
    widths = [plan.width_now, *plan.locations["interval_width"]]
    after = assess(drilled(table, true, [*table["location"][:3], *plan.locations["location"]])).locations
    assert widths[0] == pytest.approx((now["upper"] - now["lower"]).mean())
    assert (np.diff(widths) < 0).all()
    assert widths[-1] == pytest.approx((after["upper"] - after["lower"]).mean(), rel=0.3)


@pytest.mark.parametrize("named", ["mix", "region"])
def test_every_concrete_gets_a_core_first(simulate, named):
    sizes = {"large": 200, "small": 6, "tiny": 3}
    table = pd.concat(
        simulate(size, 0, prefix=name)[0].assign(**{named: name}) for name, size in sizes.items()
    )
    plan = plan_cores(table, 5).locations
    assert set(plan[named][:3]) == set(sizes)
    assert list(plan[named][3:]) == ["large", "large"]
    assert "one more core than this plan has. There is none in" in warnings_of(plan_cores(table, 2))[0]


def test_regions_of_one_mix_need_no_core_each(simulate):
    table = simulate(cores=0)[0].assign(region=np.arange(60) % 6)
    assert "plan-falls-short" in {notice.code for notice in plan_cores(table, 3).notices}
    assert not warnings_of(plan_cores(table, 3, confirm="one mix"))


def test_readings_outside_the_prior_get_their_cores(survey):
    survey["damage"] = np.where(survey.index >= 50, "fire", "none")
    table = survey.drop(columns="velocity")
    assert set(planned(table, 3)) <= set(survey["location"][50:])
    assert "fire" in warnings_of(plan_cores(table, 2))[0]


def test_identical_readings_spread_over_the_regions():
    table = pd.DataFrame({"rebound": 35, "region": list("AAABBBCCC")})
    assert sorted(plan_cores(table, 3).locations["region"]) == ["A", "B", "C"]


def test_a_plan_satisfies_the_chosen_standard(simulate):
    table, true = simulate(cores=0)
    routes = assess(
        drilled(table, true, planned(table, 9, standard="en13791-8.2")), core_size="2:1"
    ).standards
    assert routes.set_index("route").loc["en13791-8.2", "applies"]


@pytest.mark.parametrize("cores", [0, -1, 2.5, 10_000])
def test_an_impossible_count_is_refused(survey, cores):
    with pytest.raises(InputError, match="cores"):
        plan_cores(survey, cores)


def test_cores_alone_leave_nothing_to_plan():
    with pytest.raises(InputError, match="no readings"):
        plan_cores(pd.DataFrame({"core strength": [20, 22, 25]}), 1)


def test_the_example_shows_the_cores_that_a_plan_chooses():
    example = pd.read_csv(EXAMPLES / "survey.csv", skiprows=1)
    assert len(example) == 205
    assert sorted(planned(example.iloc[:, :3], 5)) == list(example.dropna()["location"])


@pytest.mark.parametrize("given", [{"method": "line"}, {"aci_confidence": 90}, {"velocity_grades": "is516"}])
def test_an_assessments_option_is_refused_but_its_workbook_opens(survey, tmp_path, given):
    with pytest.raises(InputError, match="There is no option"):
        plan_cores(survey, **given)
    assess(survey, core_size="2:1", **given).report(tmp_path / "job.xlsx")
    assert len(plan_cores(tmp_path / "job.xlsx", 2).locations) == 2
