"""The allowance for other temperatures, and breaks cured with a pour."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from situcrete import InputError, calibrate_maturity, estimate_maturity
from situcrete.maturity.model.stepping import advance, in_turn
from situcrete.maturity.report.bound import sensor_working

AGES = np.arange(14 * 8 + 1) / 8


def follow(curve, temperature, breaks=(), **options):
    log = pd.DataFrame({"age (days)": AGES, "slab (C)": temperature})
    table = pd.DataFrame(breaks, columns=["age (days)", "strength (MPa)"]) if breaks else None
    return estimate_maturity(log, curve, verification=table, **options)


def by_age(result):
    return result.history.set_index("age")


def bath(breaks, temperature, pace):
    return breaks.assign(**{"temperature (C)": temperature, "age (days)": breaks["age (days)"] / pace})


@pytest.mark.parametrize("method", ["surface", "c1074"])
def test_a_mix_that_gains_a_tenth_from_warmth_stays_over_the_bound(breaks, method):
    history = by_age(follow(calibrate_maturity(breaks, method=method), 35)).loc[1:]
    ages = 1.1 * history.index
    assert (history["lower"] < 38 * ages / (4 + 0.85 * ages)).all()


def test_warmth_earns_credit_only_where_early_breaks_show_it(breaks, curve):
    warm = bath(breaks, 35, 2.0)
    shown, late = (calibrate_maturity(pd.concat([breaks, rows])) for rows in (warm, warm[-2:]))
    ends = [follow(calibration, 35).sensors.iloc[0] for calibration in (curve, late, shown)]
    # By hand: 42 % of 15 K is 26.3 °C, and exp(4253 (1/293.15 - 1/299.45)) is 1.357.
    assert ends[0]["bound_age"] == pytest.approx(14 * 1.357, rel=0.001)
    assert ends[1]["bound_age"] < 0.7 * ends[1]["equivalent_age"]
    assert ends[2]["bound_age"] == pytest.approx(ends[2]["equivalent_age"])


def test_one_early_break_does_not_show_the_cold(breaks):
    cold = bath(breaks, 5, 0.4)
    found = [calibrate_maturity(pd.concat([breaks, rows])).curve for rows in (cold[:1], cold)]
    assert [case.posterior.allowance.coldest for case in found] == [20, 5]


@pytest.mark.parametrize(("temperature", "counted"), [(18, 17), (15, 12.5), (5, 2.5)])
def test_the_first_degrees_of_cold_count_for_most(curve, temperature, counted):
    pace = np.exp(4858 * (1 / 293.15 - 1 / (counted + 273.15)))
    assert follow(curve, temperature).sensors["bound_age"][0] == pytest.approx(14 * pace, rel=0.001)


@pytest.mark.parametrize(("temperature", "loss"), [(25, 0.05), (30, 0.1), (40, 0.1)])
def test_warmth_keeps_a_margin_where_the_curve_is_flat(curve, temperature, loss):
    log = pd.DataFrame({"age (days)": [0, 90], "slab (C)": temperature})
    assert estimate_maturity(log, curve).sensors["allowance"][0] == pytest.approx(np.exp(-loss))


def test_a_final_strength_that_rises_beyond_the_baths_earns_nothing(breaks):
    cool = bath(breaks, 10, 0.56).assign(strength=1.15 * breaks["strength"])
    curve = calibrate_maturity(pd.concat([breaks, cool]))
    shown, colder = (follow(curve, amount).sensors.iloc[0] for amount in (10, 5))
    surface = curve.curve.posterior.surface
    limit, beyond = surface.limit_after(np.array([10.0, 5.0]))
    assert beyond > 1.02 * limit
    assert shown["allowance"] == pytest.approx(1)
    at_that_limit = limit * surface.share_of_limit(colder["bound_age"])
    assert colder["strength"] * colder["allowance"] == pytest.approx(at_that_limit)


def test_a_warm_spell_cannot_make_up_for_a_cold_one(curve):
    steady, swinging = (
        follow(curve, 20 + size * np.sin(2 * np.pi * AGES)).sensors.iloc[0] for size in (0, 12)
    )
    assert swinging["strength"] > steady["strength"] - 0.2
    assert swinging["lower"] < steady["lower"]


@pytest.mark.parametrize("share", [0.85, 1.15])
def test_a_break_moves_the_pour_both_ways_from_its_own_age(curve, share):
    alone = by_age(follow(curve, 20))
    found = by_age(follow(curve, 20, [(2, share * alone["strength"][2])]))
    assert found["strength"][:1.9].equals(alone["strength"][:1.9])
    assert found["lower"][:1.5].equals(alone["lower"][:1.5])
    for name in ("strength", "lower"):
        assert (found[name] / alone[name])[2.0:].between(*sorted((1, share)), inclusive="neither").all()
    assert found["lower"].is_monotonic_increasing


def test_the_update_is_the_conditional_mean_of_a_normal(curve):
    posterior, estimate = curve.curve.posterior, by_age(follow(curve, 20))["strength"][2]
    near = posterior.surface.strength(np.array(20.0), np.array([1.999, 2.001]))
    slope = np.log(near[1] / near[0]) / np.log(2.001 / 1.999)
    signal = 2 * 0.04**2 + 2 * (0.1 * slope) ** 2
    noise = posterior.scatter**2 * (posterior.scale / estimate) ** 0.5 + (0.15 * slope) ** 2
    found = by_age(follow(curve, 20, [(2, 1.02 * estimate)]))["strength"][2]
    assert np.log(found / estimate) == pytest.approx(np.log(1.02) * signal / (signal + noise), rel=0.01)


def test_a_break_earns_credit_only_for_the_warmth_that_it_saw(curve):
    def gain(temperature):
        alone = follow(curve, temperature)
        found = follow(curve, temperature, [(1, by_age(alone)["strength"][1])])
        return found.sensors["bound_age"][0] / alone.sensors["bound_age"][0]

    assert gain(35) > 1.3
    assert gain(np.where(AGES <= 1, 20, 35)) < 1.03


def test_a_surprisingly_high_break_raises_nothing_until_confirmed(curve):
    alone, held, confirmed = (
        follow(curve, 35, breaks, confirm=confirm)
        for breaks, confirm in (((), ()), ([(1, 25)], ()), ([(1, 25)], "verification row 2"))
    )
    assert held.history["lower"].equals(alone.history["lower"])
    assert "not used until you confirm it" in " ".join(held.all_notes())
    assert by_age(confirmed)["lower"][2] > 1.2 * by_age(alone)["lower"][2]


def test_a_low_break_takes_back_a_release_and_a_very_low_one_withholds(curve):
    lower = by_age(follow(curve, 20))["lower"]
    options = {"target": 0.99 * lower[14], "confirm": "flat log"}
    found = [follow(curve, 20, [(14, share * lower[14])], **options) for share in (1.2, 0.95, 0.85)]
    assert [result.decision.status for result in found] == ["reached", "not yet", "withheld"]


def test_in_the_cold_a_lead_passes_and_a_lag_lasts(curve):
    alone = by_age(follow(curve, 5))["strength"]
    lag, lead = (
        np.log(by_age(follow(curve, 5, [(4, share * alone[4])]))["strength"][14] / alone[14])
        for share in (1 / 1.15, 1.15)
    )
    assert 0 < 5 * lead < -lag


def test_breaks_on_the_curve_narrow_the_deviation_but_never_to_half(curve):
    alone = follow(curve, 20)
    tests = [(age, by_age(alone)["strength"][age]) for age in range(2, 15)]
    one, many = (follow(curve, 20, given).sensors["deviation"][0] for given in (tests[:1], tests))
    assert alone.sensors["deviation"][0] > one > many > alone.sensors["deviation"][0] / 2


@pytest.mark.parametrize(
    ("temperature", "share", "status"), [(35, 0.85, "reached"), (35, 0.5, "withheld"), (20, 0.6, "withheld")]
)
def test_a_very_low_break_only_delays_where_a_slow_pour_explains_it(curve, temperature, share, status):
    options = {"target": 15, "confirm": "flat log"}
    alone = follow(curve, temperature, **options)
    found = follow(curve, temperature, [(1, share * by_age(alone)["lower"][1])], **options)
    assert found.decision.status == status
    assert found.sensors["reached_age"][0] > 1.1 * alone.decision.age
    assert "Check the delivery" in " ".join([*found.all_notes(), *found.decision.reasons])


def test_a_break_after_the_log_updates_nothing(curve):
    result = follow(curve, 20, [(15, 36)])
    assert result.history.equals(follow(curve, 20).history)
    assert "the log ends before it" in " ".join(result.all_notes())


def test_a_break_with_no_sensor_is_high_only_above_the_strongest(curve, pour):
    def top(**columns):
        breaks = pd.DataFrame({"age (days)": [2], "strength (MPa)": core, **columns})
        return estimate_maturity(pour, curve, verification=breaks).sensors["strength"][1]

    alone = estimate_maturity(pour, curve)
    core = by_age(alone).query("sensor == 'core'")["strength"][2]
    assert top() == pytest.approx(alone.sensors["strength"][1])
    assert top(sensor="top") > 1.01 * top()


@given(
    st.lists(st.floats(1, 65), min_size=4, max_size=4),
    st.lists(st.tuples(st.floats(0.1, 15), st.floats(0, 60)), min_size=1, max_size=4),
)
def test_the_bound_never_falls_whatever_the_breaks(curve, temperatures, breaks):
    history = follow(curve, np.interp(AGES, [0, 2, 5, 14], temperatures), breaks).history
    assert history["lower"].is_monotonic_increasing
    assert history["lower"].between(0, history["strength"]).all()


@pytest.mark.parametrize("field", [(), [(2, 21)]])
def test_a_checker_can_redo_the_bound_from_the_note(curve, field):
    result = follow(curve, 32, field)
    step = sensor_working(curve.curve, result.sensors.iloc[0]).steps[-1]
    strength, allowance, z, deviation = (step.values[symbol] for symbol in ("S", "r", "z", "s"))
    assert strength * allowance / np.exp(z * deviation) == pytest.approx(result.sensors["lower"][0], rel=1e-3)


def test_stepping_on_floats_is_the_rule_on_arrays(curve):
    limits, gains = np.array([44, 42, 38, 44, 30, 44.0]), np.array([0.1, 0.8, 0, 20, 9, 2])
    surface = curve.curve.posterior.surface
    levels = in_turn(surface, limits, gains)
    assert advance(surface, limits, levels[:-1], gains) == pytest.approx(levels[1:])


def test_the_hours_that_more_breaks_would_save(breaks, curve):
    def safe(calibration, field=()):
        history = follow(calibration, 35, field).history
        return np.interp(row["target"], history["lower"], history["age"])

    row, surface = curve.gains.query("temperature == 35").iloc[0], curve.curve.posterior.surface
    warm = bath(breaks, 35, float(surface.rate(np.array(35.0))))
    warm["strength"] = surface.strength(np.array(35.0), warm["age (days)"].to_numpy())
    assert row["safe"] == pytest.approx(safe(curve), rel=0.01)
    assert row["bath"] == pytest.approx(
        24 * (safe(curve) - safe(calibrate_maturity(pd.concat([breaks, warm])))), abs=2
    )
    field = [(0.75, float(surface.strength(np.array(35.0), np.array(0.75))))]
    assert row["field_break"] == pytest.approx(24 * (safe(curve) - safe(curve, field)), abs=2)


@pytest.fixture
def finished(curve, pour, tmp_path):
    """A table of one pour's breaks, at the given shares of their estimates."""
    pour.to_csv(tmp_path / "slab.csv", index=False)
    estimates = by_age(estimate_maturity(pour, curve, sensors="core"))["strength"]

    def written(*shares, sensor="core"):
        rows = [
            ("S1", "slab.csv", sensor, age, share * estimates[age]) for age, share in enumerate(shares, 1)
        ]
        table = pd.DataFrame(rows, columns=["pour", "log", "sensor", "age", "strength (MPa)"])
        table.to_csv(tmp_path / "pours.csv", index=False)
        return tmp_path / "pours.csv"

    return written


def test_finished_pours_are_checked_and_added(breaks, curve, finished, pour):
    result = calibrate_maturity(breaks, pours=finished(0.95, 0.85, 0.93))
    # A logged break enters at one equivalent temperature, which is within 1 % of stepping through its log.
    assert list(result.pours["difference"]) == pytest.approx([-5, -15, -7], abs=1)
    assert list(result.pours["within"]) == [True, False, True]
    assert "Over 10 % weaker" in " ".join(result.all_notes())
    assert len(result.curve.breaks) == 9
    before, after = (
        by_age(estimate_maturity(pour, calibration, sensors="core"))["strength"][2]
        for calibration in (curve, result)
    )
    assert 0.85 * before < after < 0.97 * before


def test_a_high_break_of_a_finished_pour_waits_to_be_confirmed(breaks, finished):
    table = finished(1.0, 1.8)
    counts = [
        len(calibrate_maturity(breaks, pours=table, confirm=confirm).breaks) for confirm in ((), "pour S1")
    ]
    assert counts == [7, 8]
    with pytest.raises(InputError, match="several sensors"):
        calibrate_maturity(breaks, pours=finished(1.0, sensor=""))


def test_a_rate_constant_that_the_breaks_cannot_fix_is_not_given(breaks):
    flat = pd.DataFrame({"age (days)": [7, 14, 28], "temperature (C)": 35, "strength": [36, 36.5, 36.2]})
    result = calibrate_maturity(pd.concat([breaks, flat]))
    assert list(result.baths["rate_constant"].isna()) == [False, True]
    assert "fitted" not in result.curve.plain.function.origin


def test_a_note_says_when_its_release_depends_on_a_field_break(curve):
    alone = follow(curve, 20).sensors.iloc[0]
    tested = [(14, 1.1 * alone["strength"])]
    needed, spare = (
        follow(curve, 20, tested, target=alone["lower"] + more, confirm="flat log") for more in (1, -1)
    )
    assert (needed.released, needed.depends_on_breaks, spare.depends_on_breaks) == (True, True, False)
    moved = f"raised the lower bound by {needed.sensors['lower'][0] - alone['lower']:.1f} MPa"
    pages = [result.report_bytes(".html").decode() for result in (needed, spare)]
    assert [(moved in page, "depends on the field break" in page) for page in pages] == [
        (True, True),
        (True, False),
    ]


def test_the_note_of_astm_c1074_has_one_equivalent_age_by_the_users_constant(breaks):
    result = follow(calibrate_maturity(breaks, method="c1074", activation_energy=33.5), 35)
    page = result.report_bytes(".html").decode()
    by_hand = 14 * np.exp(33_500 / 8.314 * (1 / 293.15 - 1 / 308.15))
    assert page.lower().count("equivalent age") == 1
    assert f">{by_hand:.2f}<" in page
