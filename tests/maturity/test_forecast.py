import numpy as np
import pandas as pd
import pytest

from benchmarks.simulated.heat import simulated_log
from situcrete import InputError, estimate_maturity, follow_pours

CAST = "2026-11-16 08:00"


@pytest.fixture(scope="module")
def wall():
    """Five days of a simulated wall in air at 10 °C, indexed by the hour."""
    log = simulated_log(thickness=400, days=5, air=10)
    return log.assign(time=pd.Timestamp(CAST) + pd.to_timedelta(log.index, "h")).drop(columns="age (h)")


def forecast(log, curve, **options):
    return estimate_maturity(log, curve, target=18, cast=CAST, **options)


def days(low, high, start="2026-11-17"):
    return pd.DataFrame({"Date": pd.date_range(start, periods=7), "Min (°C)": low, "Max (°C)": high})


@pytest.mark.parametrize(("unlogged", "share"), [([], 0.1), (["air (C)"], 0.2)])
def test_the_forecast_is_near_what_then_happens(curve, wall, unlogged, share):
    ahead = forecast(wall.loc[:36].drop(columns=unlogged), curve).forecast
    happened = forecast(wall, curve).decision.age
    assert happened > 2.5
    assert ahead.reached - 1.5 == pytest.approx(happened - 1.5, rel=share)
    assert ahead.late > ahead.reached


def test_the_coming_weather_moves_the_forecast_and_no_release(curve, wall):
    cold, usual, warm = (
        forecast(wall.loc[:24], curve, weather=weather) for weather in (days(1, 5), None, days(15, 25))
    )
    assert cold.forecast.reached > usual.forecast.reached > warm.forecast.reached
    assert cold.sensors.equals(warm.sensors)


def test_weather_by_the_hour_and_in_fahrenheit(curve, wall):
    hourly = pd.DataFrame({"Time": pd.date_range("2026-11-17 06:00", periods=99, freq="h"), "Temp (°F)": 41})
    by_hour, by_day = (forecast(wall.loc[:24], curve, weather=table) for table in (hourly, days(5, 5)))
    assert by_hour.forecast.reached == pytest.approx(by_day.forecast.reached, abs=1 / 24)


def test_doubtful_dates_are_read_as_the_days_after_the_log(curve, wall):
    log = wall.loc[:24].assign(time=wall["time"] - pd.Timedelta(days=11))
    typed = pd.DataFrame({"Day": ["06/11/2026", "07/11/2026"], "Low": 1, "High": 5})
    result = estimate_maturity(log, curve, target=18, cast="first-row", weather=typed)
    assert result.outlook.assumption == "in the weather given"


def test_last_month_s_weather_is_not_used(curve, wall):
    result = forecast(wall.loc[:24], curve, weather=days(15, 25, "2026-10-17"))
    assert [notice.code for notice in result.notices] == ["weather-unused"]
    assert result.forecast.reached == forecast(wall.loc[:24], curve).forecast.reached


@pytest.mark.parametrize("dropped", ["Date", "Max (°C)"])
def test_weather_needs_times_and_temperatures(curve, wall, dropped):
    with pytest.raises(InputError, match="There is no"):
        forecast(wall.loc[:24], curve, weather=days(1, 5).drop(columns=dropped))


def test_a_frost_ahead(curve, wall):
    night, hard = (forecast(wall.loc[:24], curve, weather=table) for table in (days(-2, 9), days(-25, -15)))
    assert "air may fall to -2.0 °C" in night.notices[0].text
    assert np.isfinite(night.forecast.reached)
    assert "may freeze" in hard.notices[0].text
    assert hard.facts()["forecast_age"] is None


def test_a_site_has_the_likely_time_and_the_late_one(curve, wall, tmp_path):
    curve.save(tmp_path / "curve.json")
    wall.loc[:24].to_csv(tmp_path / "wall.csv", index=False)
    (tmp_path / "site.csv").write_text(f"pour,cast,curve,log,target\nW1,{CAST},curve.json,wall.csv,18\n")
    row = follow_pours(tmp_path / "site.csv", weather=days(1, 5)).pours.iloc[0]
    alone = forecast(wall.loc[:24], curve, weather=days(1, 5)).forecast
    assert (row.forecast_age, row.forecast_late_age) == pytest.approx((alone.reached, alone.late))
    assert row.forecast < row.forecast_late


def test_the_weather_and_the_field_breaks_each_take_their_own_answers(curve, pour):
    weather = pd.DataFrame({"date": ["2026-06-03", "2026-06-04"], "Outside": [12.0, 14.5]})
    breaks = pd.DataFrame({"age (days)": [1.5, 1.5], "Result A": [9.0, 9.5]}).add_prefix("x ")
    given = {"target": 25, "weather": weather, "verification": breaks}
    columns = ["second table: x age (days)=age", "second table: x Result A=strength"]
    with pytest.raises(InputError) as asked:
        estimate_maturity(pour.loc[:48], curve, column=columns, **given)
    columns.append(asked.value.notices[0].answers[0].value)
    result = estimate_maturity(pour.loc[:48], curve, column=columns, **given)
    assert (len(result.verification), result.outlook.assumption) == (2, "in the weather given")


def test_highs_with_no_lows_are_not_taken_for_the_whole_day(curve, pour):
    weather = pd.DataFrame({"date": ["2026-06-03", "2026-06-04"], "low (C)": None, "high (C)": [12, 14.5]})
    with pytest.raises(InputError, match="No day has a low"):
        estimate_maturity(pour.loc[:48], curve, target=25, weather=weather)
