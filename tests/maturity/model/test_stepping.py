import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from situcrete import calibrate_maturity, estimate_maturity
from situcrete.maturity.log_faults import sensor_histories
from situcrete.maturity.model.growth import grow
from situcrete.maturity.model.intervals import intervals_of
from situcrete.maturity.model.stepping import STEP_DAYS, advance


def run(curve, ages, temperature):
    return estimate_maturity(pd.DataFrame({"age (days)": ages, "slab (C)": temperature}), curve).history


@pytest.mark.parametrize("temperature", [0, 5, 20, 60, 85])
@pytest.mark.parametrize(
    "ages",
    [
        np.array([0, 28.0]),
        np.arange(29.0),
        np.arange(673) / 24,
        np.array([0, 0.75, 1, 2, 3, 28]),
        np.array([0, 1, 2, 3, 4, 5, 6, 7, 14, 28, 91.0]),
        np.append(0, np.geomspace(0.01, 28, 20)),
    ],
)
def test_constant_temperature_returns_the_surface(curve, temperature, ages):
    history = run(curve, ages, temperature)
    expected = curve.curve.posterior.surface.strength(np.array(float(temperature)), ages)
    assert list(history["strength"]) == pytest.approx(expected, abs=1e-6)
    assert history["lower"].between(0, history["strength"]).all()


def test_no_gain_where_no_age_gives_todays_strength(curve):
    assert advance(curve.curve.posterior.surface, np.array([35.0]), np.array([36.0]), np.array([5.0])) == 36


def test_two_temperatures_add_up_by_equivalent_age(curve):
    surface = curve.curve.posterior.surface
    end = run(curve, [0, 2, 2.000001, 6], [20, 20, 10, 10]).iloc[-1]
    age = 2 + 4 * np.exp(surface.cold_activation * (1 / 293.15 - 1 / 283.15))
    assert end["strength"] == pytest.approx(surface.strength(np.array(20.0), np.array(age)), rel=1e-5)


@pytest.mark.parametrize("days", [28, 90])
def test_cooling_never_restores_the_limit(curve, days):
    ages = np.arange(24 * days + 1) / 24
    hot, steady = run(curve, ages, np.where(ages <= 2, 50, 20)), run(curve, ages, 20)
    assert hot["strength"][48] > steady["strength"][48]
    assert hot["strength"].iloc[-1] < steady["strength"].iloc[-1]


@pytest.mark.parametrize("half_age", [0.3, 2, 8, 30])
@pytest.mark.parametrize("strength", [12, 40, 90])
@pytest.mark.parametrize("baths", [(20,), (5, 20, 40)])
def test_a_hot_start_ends_lower_for_any_mix(half_age, strength, baths):
    def broken(temperature, age):
        grown = age * np.exp(0.05 * (temperature - 20))
        return strength * grown / (grown + half_age) * (28 + half_age) / 28

    rows = [(t, age, broken(t, age)) for t in baths for age in (1, 3, 7, 28)]
    curve = calibrate_maturity(pd.DataFrame(rows, columns=["temperature", "age", "strength (MPa)"]))
    ages = np.append(np.arange(12) / 6, np.arange(2, 90.1, 0.5))
    hot, steady = run(curve, ages, np.where(ages <= 2, 50, 20)), run(curve, ages, 20)
    assert (hot[["strength", "lower"]] < steady[["strength", "lower"]])[ages >= 28].all(axis=None)
    held = curve.curve.posterior.surface.strength(np.array(50.0), ages)
    assert list(run(curve, ages, 50)["strength"]) == pytest.approx(held, abs=1e-6)


@pytest.mark.parametrize("order", [1, -1])
def test_a_typed_schedule_may_give_one_age_twice(curve, order):
    twice, parted = (
        run(curve, ages[::order], [50, 50, 20, 20][::order]) for ages in ([0, 2, 2, 28], [0, 2, 2.00001, 28])
    )
    assert list(twice["strength"]) == pytest.approx(list(parted["strength"]), rel=1e-4)


def test_halving_the_step_or_the_logs_interval(curve, pour):
    result = estimate_maturity(pour, curve)
    intervals = intervals_of(result.log.ages, sensor_histories(result.log, result.settings))
    whole, half = (grow(curve.curve, intervals, step).strength[:, 48:] for step in (STEP_DAYS, STEP_DAYS / 2))
    assert half == pytest.approx(whole, rel=0.005)
    assert grow_hourly(curve, pour) == pytest.approx(whole[:, ::2], rel=0.005)


def grow_hourly(curve, pour):
    return estimate_maturity(pour[::2], curve).history["strength"].to_numpy().reshape(2, -1)[:, 24:]


def test_later_rows_do_not_alter_earlier_ones(curve, pour):
    whole, part = (estimate_maturity(log, curve, sensors="top").history for log in (pour, pour[:100.0]))
    pd.testing.assert_frame_equal(whole[: len(part)], part)


def test_the_bound_widens_and_is_marked_outside_the_calibration(curve):
    ends = [run(curve, [0, age], temperature).iloc[-1] for age, temperature in ((14, 20), (180, 20), (5, 40))]
    assert [end["mark"] for end in ends] == ["", "beyond the last break", "other temperature than the breaks"]
    inside, *outside = (end["lower"] / end["strength"] for end in ends)
    assert max(outside) < inside


@given(st.lists(st.tuples(st.floats(0.001, 2), st.floats(-20, 99) | st.none()), min_size=1, max_size=30))
def test_strength_is_finite_and_never_falls(curve, rows):
    steps, readings = np.array([(0, 20), *rows], dtype=float).T
    history = run(curve, steps.cumsum(), readings)
    for column in ("strength", "lower", "c1074", "maturity"):
        assert np.isfinite(history[column]).all()
        assert (np.diff(history[column], prepend=0) >= -1e-12).all()
    assert (history["lower"] <= history["strength"]).all()
