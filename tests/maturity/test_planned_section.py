import numpy as np
import pandas as pd
import pytest

from benchmarks.simulated.heat import simulated_log
from situcrete import InputError, estimate_maturity, plan_pour
from situcrete.jobs.job import EXAMPLES

WALL = {"thickness": 1000, "binder": 340, "placing_temperature": 20, "air": 15}
SLAB = {"thickness": 250, "member": "slab", "binder": 340, "placing_temperature": 12, "target": 15}


def codes(plan):
    return [notice.code for notice in plan.notices]


@pytest.mark.parametrize(("formwork", "fall"), [("plywood", 47), ("steel", 43)])
def test_the_peak_of_ciria_s_wall(formwork, fall):
    plan = plan_pour(**WALL, formwork=formwork)
    assert plan.peak == pytest.approx(15 + fall, abs=4.5)
    assert plan.peak_upper > 15 + fall


def test_additions_lower_the_peak_and_a_narrow_section_does():
    peak = plan_pour(**WALL).peak
    for change in ({"fly_ash": 30}, {"slag": 60}, {"width": 1000}):
        assert plan_pour(**WALL, **change).peak < peak - 3


def test_covers_side_by_side(curve):
    bare, covered = (plan_pour(curve, **SLAB, air=4, cover=cover) for cover in ("none", "blankets"))
    assert covered.likely_days < covered.safe_days < bare.safe_days
    assert bare.covers.set_index("cover")["safe_days"]["blankets"] == covered.safe_days


def test_the_safe_day_of_an_unstated_member_holds_for_a_slab(curve):
    unstated, slab = (plan_pour(curve, **SLAB | {"member": member}, air=8) for member in (None, "slab"))
    assert unstated.safe_days == slab.safe_days
    assert unstated.peak > slab.peak


def test_us_units():
    plan = plan_pour(units="us", thickness="39.37", binder="573", placing_temperature="68", air="59")
    assert plan.peak == pytest.approx(plan_pour(**WALL).peak, abs=0.05)


def test_a_thick_pour_s_days_wait_for_it_to_cool(curve):
    plan = plan_pour(curve, **WALL, target=10)
    assert np.interp(plan.likely_days, plan.history["age"], plan.history["core"]) == pytest.approx(
        35, abs=0.3
    )
    assert plan.safe_days > plan.likely_days > 4


def test_frost_under_a_weather_table(curve):
    weather = pd.DataFrame({"date": pd.date_range("2026-12-14", periods=5), "low (C)": -9, "high (C)": 1})
    plan = plan_pour(curve, **SLAB, weather=weather, cast="2026-12-14 10:00")
    assert (codes(plan), plan.facts()["safe_days"]) == (["frost"], None)
    assert plan.covers["frost_risk"][0]
    with pytest.raises(InputError, match="day of casting"):
        plan_pour(curve, **SLAB, weather=weather, cast="2026-11-14 10:00")


def test_warm_weather_with_no_unit_is_asked_about(tmp_path):
    (tmp_path / "week.csv").write_text("Date,Low,High\n2026-11-06,50,68\n2026-11-07,50,68\n")
    options = WALL | {"air": None, "weather": tmp_path / "week.csv"}
    with pytest.raises(InputError) as asked:
        plan_pour(**options)
    in_fahrenheit = [question.answers[-1].value for question in asked.value.notices]
    assert plan_pour(**options, column=in_fahrenheit).peak == pytest.approx(plan_pour(**WALL).peak, abs=0.5)


@pytest.mark.parametrize(("stated", "error"), [(600, 2), (None, 4)])
def test_an_earlier_wall_gives_the_heat_of_a_thicker_one_in_other_weather(stated, error):
    earlier = simulated_log(thickness=600, days=4, air=20, rise=42)
    later = simulated_log(thickness=1400, days=4, air=8, rise=42, placed=13)
    plan = plan_pour(log=earlier, log_thickness=stated, thickness=1400, placing_temperature=13, air=8)
    assert plan.peak == pytest.approx(later["core (C)"].max(), abs=error)


def test_calorimetry_gives_the_heat():
    """A section of 10 m loses none in two days, and 300 J/g of 400 kg/m³ warms it by 50 K."""
    hours = np.arange(0, 73.0)
    export = pd.DataFrame({"time (h)": hours, "normalized heat (J/g)": np.minimum(20 * hours, 300)})
    export.loc[len(export)] = [24000, 300]
    plan = plan_pour(**WALL | {"thickness": 10_000, "binder": 400}, calorimetry=export)
    assert plan.peak == pytest.approx(70, abs=0.2)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"thickness": 500}, "fresh concrete"),
        (WALL | {"temperature": 5}, "does not apply"),
        (WALL | {"thickness": None}, "no `?thickness"),
        (WALL | {"target": 15}, "needs a strength curve"),
        (WALL | {"fly_ash": 50, "slag": 50}, "over 85"),
        (WALL | {"log": EXAMPLES / "raft-log-simulated.csv"}, "given twice"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(InputError, match=message):
        plan_pour(**options)


def test_a_member_that_is_not_stated_has_the_worst_difference():
    given = {"thickness": 1500, "binder": 340, "placing_temperature": 16, "air": 8}
    unstated, wall, slab, raft = (
        plan_pour(member=member, **given) for member in (None, "wall", "slab", "on-ground")
    )
    assert wall.difference < 20 < slab.difference
    assert (
        unstated.difference == max(slab.difference, raft.difference) == unstated.history["difference"].max()
    )
    assert "difference-ahead" in set(codes(unstated)) - set(codes(wall))


@pytest.mark.parametrize("hours", [25, 96])
def test_a_quick_mix_of_little_heat_gets_no_early_safe_day(curve, hours):
    log = simulated_log(thickness=400, days=12, air=3, placed=16, rise=30, tau=8, beta=1.8)
    plan = plan_pour(
        curve, log=log.loc[:hours], thickness=400, member="wall", placing_temperature=16, air=3, target=18
    )
    assert 0 < plan.safe_days - estimate_maturity(log, curve, target=18).decision.age < 2.5
