import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from situcrete import InputError, assess
from situcrete.jobs.job import EXAMPLES
from situcrete.survey.model.equation import worked_steps
from tests.survey.helpers import warnings_of

BOUNDS = ["lower", "strength", "upper"]


def noted(result, words):
    return any(words in note for note in warnings_of(result))


def relative_width(result):
    return ((result.locations["upper"] - result.locations["lower"]) / result.locations["strength"]).mean()


def test_intervals_hold_about_ninety_per_cent_of_simulated_strengths(simulate):
    held, under = [], []
    for seed in range(40):
        table, true = simulate(seed=seed, mean=15 + seed)
        result = assess(table, laboratory=True)
        held.append(result.locations["lower"].le(true) & result.locations["upper"].ge(true))
        under.append(true < result.regions["characteristic"][0])
    assert 0.87 < np.mean(held) < 0.97
    assert 0.02 < np.mean(under) < 0.065


def test_each_location_uses_the_readings_that_it_has(survey):
    survey.loc[[3, *range(10, 20)], "rebound"] = np.nan
    survey.loc[[4, *range(20, 30)], "velocity"] = np.nan
    result = assess(survey)
    readings = result.conversions.set_index("conversion")["readings"]
    used = result.locations["conversion"].map(readings)
    assert list(used[[0, 10, 20]]) == ["rebound and velocity", "velocity", "rebound"]
    assert list(result.conversions["cores"]) == [5, 5, 5]
    assert result.locations[BOUNDS].notna().all(axis=None)


def test_the_printed_equation_gives_the_result(survey):
    survey.loc[10:20, "rebound"] = np.nan
    survey.loc[30, ["rebound", "velocity"]] = 55, 3000  # where the bends are capped
    result = assess(survey)
    for _, location in result.locations.iloc[[7, 12, 30]].iterrows():
        conversion = result.calibration.conversions[location["conversion"] - 1]
        steps = {step.symbol: step.value for step in worked_steps(conversion, location, location["s"])}
        assert [steps["lower"], steps["f"], steps["upper"]] == pytest.approx(list(location[BOUNDS]))


def test_each_core_is_predicted_without_itself(survey):
    left_out = assess(survey).cores.iloc[2]
    survey.loc[2, "core strength"] = np.nan
    refit = assess(survey).locations.iloc[2]
    assert list(left_out[["lower", "upper"]]) == pytest.approx(list(refit[["lower", "upper"]]))
    assert left_out["predicted"] == pytest.approx(refit["strength"], rel=0.005)


def test_row_order_and_units_change_nothing(survey):
    survey["region"] = np.where(survey.index % 2, "A", "B")
    other = survey.sample(frac=1, random_state=1)
    other["velocity (km/s)"] = other.pop("velocity") / 1000
    first, second = assess(survey), assess(other)
    pd.testing.assert_frame_equal(
        first.locations, second.locations.sort_values("location", ignore_index=True)
    )
    pd.testing.assert_frame_equal(first.regions, second.regions)


def test_no_cores_give_wide_indicative_ranges(survey):
    result = assess(survey.drop(columns="core strength"))
    assert relative_width(result) > 2 * relative_width(assess(survey))
    assert result.regions["characteristic"].isna().all()
    assert noted(result, "indicative")


@pytest.mark.parametrize("mean", [6.0, 90.0])
def test_cores_that_contradict_the_prior_win(simulate, mean):
    table, true = simulate(cores=4, mean=mean)
    result = assess(table.rename(columns={"core strength": "core strength (MPa)"}))
    assert result.cores["measured"].mean() == pytest.approx(result.locations["strength"][:4].mean(), rel=0.08)
    assert result.locations["strength"].mean() == pytest.approx(true.mean(), rel=0.2)
    usual = assess(simulate(cores=4)[0])
    if mean < 25:
        assert relative_width(result) > 1.2 * relative_width(usual)
    else:
        assert result.locations["s"].mean() > 1.2 * usual.locations["s"].mean()
    assert noted(result, "contradict")


def test_strength_never_falls_as_the_reading_rises():
    rebound = np.arange(25.0, 46)
    table = pd.DataFrame(
        {"rebound": rebound, "core strength": np.where(rebound % 4 == 1, 65 - rebound, np.nan)}
    )
    result = assess(table)
    assert result.locations["strength"].is_monotonic_increasing
    assert result.locations["lower"].max() < 21  # the cores run from 40 down to 20 MPa
    assert list(result.locations["strength"]) == pytest.approx([30] * 21, rel=0.12)
    assert noted(result, "the readings tell little")


def test_a_region_with_weak_cores_does_not_borrow_strength(simulate):
    sound, weak = simulate(cores=12, mean=35)[0], simulate(20, 3, mean=14, seed=1, prefix="W")[0]
    result = assess(pd.concat([sound.assign(region="sound"), weak.assign(region="weak")]))
    region = result.regions.set_index("region").loc["weak"]
    assert region["mean"] == pytest.approx(14, rel=0.2)
    assert region["characteristic"] < weak["core strength"].min()
    assert noted(result, "For region weak")


def test_a_very_weak_core_outranks_its_readings(simulate):
    table = simulate(cores=30)[0]
    table.loc[0, "core strength"] = 7.0
    location = assess(table, required=15, core_size="2:1").locations.iloc[0]
    assert location["weak_core"]
    assert location["lower"] < location["strength"] == 7.0
    assert location["chance_short"] > 90


def test_a_file_of_cores_alone_is_judged_region_by_region():
    strengths = [14.0, 15.5, 16.5, *np.linspace(36, 44, 10)]
    result = assess(pd.DataFrame({"region": ["weak"] * 3 + ["sound"] * 10, "core strength": strengths}))
    regions = result.regions.set_index("region")
    assert list(result.locations["strength"]) == strengths
    assert list(regions["mean"]) == pytest.approx([40, 46 / 3])
    assert regions.loc["weak", "characteristic"] < 14 < 30 < regions.loc["sound", "characteristic"] < 36


def test_cores_without_readings_still_set_the_level(survey):
    cores = pd.DataFrame({"location": list("abcd"), "core strength": [11.0, 12.0, 13.0, 12.5]})
    result = assess(pd.concat([survey.drop(columns="core strength"), cores]))
    assert result.locations["strength"][:60].mean() < 15


def test_a_location_with_nothing_gets_no_number(survey):
    survey.loc[9, ["rebound", "velocity"]] = np.nan
    result = assess(survey)
    assert result.locations.loc[9, BOUNDS].isna().all()
    assert result.regions.loc[0, "estimated"] == 59
    assert noted(result, "L009")


OUTSIDE_THE_PRIOR = {
    "rebound Q": lambda table: table.drop(columns="velocity").rename(columns={"rebound": "rebound Q"}),
    "indirect": lambda table: table.drop(columns="rebound").assign(transmission="indirect"),
    "lightweight": lambda table: table.assign(lightweight="yes"),
    "carbonation": lambda table: table.drop(columns="velocity").assign(**{"carbonation (mm)": 12}),
    "fire": lambda table: table.drop(columns="velocity").assign(damage="fire"),
}


@pytest.mark.parametrize("condition", OUTSIDE_THE_PRIOR)
def test_readings_outside_the_prior_need_cores(simulate, condition):
    change = OUTSIDE_THE_PRIOR[condition]
    few, enough = (assess(change(simulate(cores=count, mean=12)[0])) for count in (2, 5))
    assert few.locations["strength"][2:].isna().all()
    assert few.regions["characteristic"].isna().all()
    assert condition in few.locations["reason"][5]
    assert enough.regions["mean"][0] == pytest.approx(12, rel=0.15)
    assert condition in enough.conversions["weak_prior"][0]


def test_a_carbonated_rebound_is_set_aside_where_there_is_a_velocity(survey):
    survey["carbonation (mm)"] = np.where(survey.index >= 50, 20, 2)
    harder = survey.assign(rebound=survey["rebound"] + 10 * (survey.index >= 50))
    result = assess(harder)
    assert list(result.locations["strength"]) == list(assess(survey).locations["strength"])
    assert noted(result, "uses the other alone")


def test_uncored_damage_withholds_the_regions_characteristic_value(survey):
    survey["damage"] = np.where(survey.index >= 50, "fire", "none")
    regions = assess(survey.drop(columns="velocity")).regions
    assert regions["characteristic"].isna().all()
    assert "cores are needed" in regions["remark"][0]


def test_damaged_locations_that_are_all_cored_count_by_their_cores(simulate):
    table = simulate(20, cores=8)[0].drop(columns="velocity").assign(damage=["fire"] + ["none"] * 19)
    sound = assess(table[1:]).regions["characteristic"][0]
    table.loc[0, "core strength"] = 6.0
    assert assess(table).regions["characteristic"][0] < sound - 1


def test_odd_readings_are_flagged(survey):
    survey.loc[20, ["rebound", "velocity"]] = 42, 3300
    survey.loc[21, ["rebound", "velocity"]] = 75, 5900
    locations = assess(survey).locations
    assert locations.loc[20, "instruments_disagree"]
    assert locations["instruments_disagree"].sum() <= 2
    assert list(locations.index[locations["beyond_prior"]]) == [21]
    assert list(locations["beyond_cores"][[0, 1, 2, 3, 4, 20, 21]]) == [False] * 5 + [True] * 2


def test_short_cores_and_cubes_use_the_length_factor(survey):
    plain = assess(survey)
    assert noted(plain, "as tested")
    square = survey.assign(**{"core length (mm)": 100, "core diameter (mm)": 100})
    square["core strength"] /= 0.82
    assert list(assess(square).locations["lower"]) == pytest.approx(list(plain.locations["lower"]))
    cube = assess(survey, basis="cube", core_size="2:1")
    assert cube.regions["characteristic"][0] == pytest.approx(plain.regions["characteristic"][0] / 0.82)


def test_the_chance_of_falling_short_follows_the_required_basis(survey):
    value = assess(survey).regions["characteristic"][0]
    for options in ({"required": value}, {"required": value / 0.82, "required_basis": "cube"}):
        assert assess(survey, core_size="2:1", **options).regions["chance_short"][0] == pytest.approx(5)


def test_too_many_mixes_are_refused():
    with pytest.raises(InputError, match="2,001 mixes"):
        assess(pd.DataFrame({"rebound": 30, "mix": np.arange(2001)}))


ROWS = st.fixed_dictionaries(
    {
        "rebound": st.sampled_from([np.nan, 5, 30, 30, 42, 100]),
        "velocity (m/s)": st.sampled_from([np.nan, 500, 4000, 4000, 4400, 7000]),
        "core strength (MPa)": st.sampled_from([np.nan, np.nan, 1, 25, 25, 250]),
        "region": st.sampled_from("AB"),
        "mix": st.sampled_from("aab"),
        "carbonation (mm)": st.sampled_from([0, 0, 20]),
    }
)


@pytest.mark.filterwarnings("error")
@given(st.lists(ROWS, max_size=12))
def test_any_small_survey_gives_ordered_bounds_or_a_reason(rows):
    first = {"rebound": 30, "region": "A", "mix": "a"}
    result = assess(pd.DataFrame([first, *rows]))
    known = result.locations["strength"].notna()
    assert (np.diff(result.locations.loc[known, BOUNDS], axis=1) >= 0).all()
    assert (result.locations.loc[known, "lower"] >= 0).all()
    assert (result.locations.loc[~known, "reason"] != "").all()
    assert not (result.regions["characteristic"] > result.regions["mean"]).any()


def test_assess_loads_no_slow_library():
    script = (
        "import sys, situcrete; situcrete.assess(sys.argv[1]);"
        "print(*{'scipy.stats', 'sklearn', 'matplotlib'} & set(sys.modules))"
    )
    assert not subprocess.check_output([sys.executable, "-c", script, EXAMPLES / "survey.csv"]).strip()
