from datetime import date

import numpy as np
import pandas as pd
import pytest

from situcrete import InputError, estimate_maturity, plan_pour


def steady(temperature):
    return pd.DataFrame({"age (days)": [0, 60], "slab (C)": temperature})


def test_the_likely_day_is_that_of_the_curve_s_own_law(curve):
    """38 t / (4 + 0.85 t) is 15 MPa at 60 / 25.25 days."""
    plan = plan_pour(curve, target=15, temperature=20)
    assert plan.likely_days == pytest.approx(60 / 25.25, rel=0.05)
    assert plan.safe_days > plan.likely_days


@pytest.mark.parametrize("temperature", [5, 20, 32])
def test_the_safe_day_is_when_such_a_log_would_release(curve, temperature):
    plan = plan_pour(curve, target=15, temperature=temperature)
    release = estimate_maturity(steady(temperature), curve, target=15, confirm="flat log")
    assert plan.safe_days == pytest.approx(release.decision.age, rel=0.01)
    assert plan.temperatures.set_index("temperature")["safe_days"][temperature] == plan.safe_days


def test_a_forecast_and_dates(curve):
    cold, mixed, warm = (
        plan_pour(curve, target=15, forecast=daily, cast="2026-11-06 08:00")
        for daily in ("5", "15;15;5", "15")
    )
    assert warm.safe_days < mixed.safe_days < cold.safe_days
    late = pd.Timestamp(mixed.facts()["safe_time"]) - pd.Timestamp("2026-11-06 08:00")
    assert 0 <= late / pd.Timedelta(days=1) - mixed.safe_days < 1 / 24


def test_an_earlier_pour(curve, pour):
    release = estimate_maturity(pour, curve, target=15)
    assert plan_pour(curve, log=pour, target=15).safe_days == pytest.approx(release.decision.age)
    ahead = estimate_maturity(pour[:24.0], curve, target=15).forecast
    assert plan_pour(curve, log=pour[:24.0], target=15).safe_days == pytest.approx(ahead.late)


def test_a_frost_before_the_target_leaves_no_day(curve):
    plan = plan_pour(curve, target=15, forecast="10;-2;10")
    assert np.isnan(plan.safe_days)
    assert [notice.code for notice in plan.notices] == ["frost"]
    assert plan_pour(curve, target=10, forecast=[20] * 6 + [-2]).safe_days < 6


def test_it_is_no_release_note(curve):
    report = plan_pour(curve, target=15, temperature=5)._blocks()
    assert "not a release" in report.title
    assert "Released by" not in str(report.blocks)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"temperature": 5}, "needs a target"),
        ({"target": 15}, "How warm"),
        ({"target": 15, "temperature": 5, "forecast": "5;4"}, "only one"),
        ({"target": 60, "temperature": 5}, "highest calibration break"),
        ({"target": 15, "temperature": 5, "sensors": "core"}, "does not apply"),
        ({"target": "70 %", "temperature": 5}, "no stated strength"),
        ({"target": "70 %", "specified_strength": "C30/37", "temperature": 5}, "two strengths"),
    ],
)
def test_refusals(curve, options, message):
    with pytest.raises(InputError, match=message):
        plan_pour(curve, **options)


def test_a_target_as_a_share(curve, pour):
    plan = plan_pour(curve, target="70 %", specified_strength="4000", units="us", temperature="41")
    assert plan.settings.target_text == "2800 psi (70 % of the specified 4000 psi)"
    share, plain = (estimate_maturity(pour, curve, target=target) for target in ("62,5% of 24 MPa", 15))
    assert share.decision == plain.decision


def test_a_pour_on_friday(curve):
    def cast(text):
        return plan_pour(curve, target=12, temperature=5, cast=text).cast

    friday = cast("Friday")
    assert (friday.weekday(), friday.hour, 0 <= (friday.date() - date.today()).days < 7) == (4, 16, True)
    assert cast("fri 07:30") == friday.replace(hour=7, minute=30)
    assert cast("20/11/2026").isoformat() == "2026-11-20T16:00:00"
