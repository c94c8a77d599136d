import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from benchmarks.maturity_prior import priors_without_each_study, published_mixes
from situcrete import InputError, calibrate_maturity, estimate_maturity
from situcrete.maturity.calibration import run_calibration
from situcrete.maturity.model.prior import PUBLISHED
from situcrete.maturity.report.calibration import calibration_report
from situcrete.maturity.saved_curve import curve_document, load_curve
from situcrete.maturity.settings import CalibrateSettings
from situcrete.report.blocks import Steps

FIXTURE = Path(__file__).parents[1] / "fixtures" / "maturity-curve-1.json"


def baths(rate, temperatures=(5, 20, 35)):
    rows = [
        (t, age, 40 * rate(t) * age / (1 + rate(t) * age))
        for t in temperatures
        for age in (1, 2, 4, 8, 16, 32)
    ]
    return pd.DataFrame(rows, columns=["temperature (C)", "age", "strength"])


def test_rate_constants_give_the_activation_temperature():
    table = baths(lambda t: 0.3 * np.exp(3500 * (1 / 293.15 - 1 / (t + 273.15))))
    result = calibrate_maturity(table)
    assert result.curve.plain.function.constant == pytest.approx(3500, rel=0.01)
    surface = result.curve.posterior.surface
    assert [surface.cold_activation, surface.hot_activation] == pytest.approx([3500, 3500], rel=0.15)


def test_rate_constants_give_the_datum():
    result = calibrate_maturity(baths(lambda t: 0.012 * (t + 6)), function="nurse-saul")
    assert result.curve.plain.function.constant == pytest.approx(-6, abs=0.1)


def test_breaks_at_another_temperature_narrow_the_bound_there():
    table = baths(lambda t: 0.3 * np.exp(0.055 * (t - 20)))
    log = pd.DataFrame({"age (days)": [0, 3], "slab (C)": 5})
    one, three = (estimate_maturity(log, calibrate_maturity(rows)).sensors for rows in (table[6:12], table))
    assert (three["lower"] / three["strength"])[0] > (one["lower"] / one["strength"])[0] + 0.05


@pytest.mark.parametrize(
    ("shape", "strength", "expected"),
    [
        ("logarithmic", lambda m: 8 + 20 * np.log10(m), {"a": 8, "b": 20}),
        ("exponential", lambda m: 45 * np.exp(-((2 / m) ** 0.6)), {"Su": 45, "tau": 2, "alpha": 0.6}),
        ("hyperbolic", lambda m: 40 * (m - 0.3) / (2.2 + m), {"Su": 40, "k": 0.4, "M0": 0.3}),
    ],
)
def test_each_shape_is_recovered(breaks, shape, strength, expected):
    result = calibrate_maturity(
        breaks.assign(strength=strength(breaks["age (days)"])), shape=shape, method="c1074"
    )
    assert result.curve.plain.coefficients == pytest.approx(expected, rel=1e-3)
    history = estimate_maturity(pd.DataFrame({"age (days)": [0, 5], "slab (C)": 20}), result).history
    assert list(history["strength"]) == pytest.approx([0, strength(5)], rel=1e-3)
    assert 0 < history["lower"][1] < history["strength"][1]


@pytest.mark.parametrize(
    ("ages", "strengths"),
    [
        ([3, 7, 14, 28], [24.8, 28.8, 31.3, 27.2]),
        ([3, 7, 14, 28], [30, 29, 28, 27]),
        ([0.1, 0.2, 0.3, 1], [9, 20, 26, 38]),
        ([0.25, 0.5, 1, 3, 7], [0, 2, 9, 20, 27]),
    ],
)
def test_awkward_breaks_calibrate(ages, strengths):
    result = calibrate_maturity(pd.DataFrame({"age": ages, "temperature": 20, "strength": strengths}))
    assert list(result.breaks["surface"]) == pytest.approx(strengths, abs=3.5)
    assert result.breaks["surface"].is_monotonic_increasing


def test_units_and_row_order_change_nothing(breaks, curve):
    other = pd.DataFrame(
        {
            "age (h)": breaks["age (days)"] * 24,
            "temperature (F)": 68,
            "strength (psi)": breaks["strength"] * 145.0377,
        }
    )
    assert list(calibrate_maturity(other[::-1]).breaks["lower"]) == pytest.approx(
        list(curve.breaks["lower"]), rel=1e-4
    )


@pytest.mark.parametrize(("factor", "per_mpa"), [(0.15, 1), (3.5, 1), (0.3, 145.0377), (1, 145.0377)])
def test_strengths_with_no_unit(breaks, factor, per_mpa):
    expected = breaks["strength"] * factor
    found = calibrate_maturity(breaks.assign(strength=expected * per_mpa)).breaks["strength"]
    assert list(found) == pytest.approx(list(expected), rel=1e-5)


def test_a_laboratory_sheet_with_a_column_for_each_cube():
    sheet = pd.DataFrame(
        {
            "Age": [0, 1, 3, 7, 28],
            "Cube 1 (N/mm2)": [0, 10, 21, 30, 40],
            "Cube 2 (N/mm2)": [0, 11, 20, None, 41],
            "Mass 1 (kg)": 8.1,
        }
    )
    found = calibrate_maturity(sheet, curing_temperature="68 F").breaks
    assert list(found["age"]) == [1, 1, 3, 3, 7, 28, 28]
    assert list(found["strength"]) == [10, 11, 20, 21, 30, 40, 41]
    assert list(found["temperature"]) == pytest.approx([20] * 7)


def release_age(curve, target):
    log = pd.DataFrame({"age (days)": [0, 28], "slab (C)": 20})
    return estimate_maturity(log, curve, target=target, confirm="flat log").decision.age


@pytest.mark.parametrize(("index", "typed"), [(0, 17.8), (1, 31.3), (3, 62.7), (5, 83.3), (0, 0.8), (2, 7.4)])
def test_a_mistyped_break_is_named_and_hastens_nothing(breaks, curve, index, typed):
    slipped = breaks.copy()
    slipped.loc[index, "strength"] = typed
    result = calibrate_maturity(slipped)
    assert f"Check row {index + 2}: a break is far" in " ".join(result.all_notes())
    for target in (3, 10, 20):
        assert not release_age(result, target) < 0.98 * release_age(curve, target)


def test_a_confirmed_break_counts(breaks):
    slipped = breaks.assign(strength=[17.8, *breaks["strength"][1:]])
    assert [len(calibrate_maturity(slipped, confirm=confirm).breaks) for confirm in ((), "row 2")] == [5, 6]
    with pytest.raises(InputError, match='no "row 20" to confirm'):
        calibrate_maturity(slipped, confirm="row 20")


@pytest.mark.parametrize("shares", [[1.15] * 6, [1.5, 1.35, 1.25, 1.1, 1.03, 1]])
def test_an_unread_column_that_parts_two_mixes(breaks, shares):
    both = pd.concat([breaks.assign(Ofen="k"), breaks.assign(Ofen="m", strength=breaks["strength"] * shares)])
    with pytest.raises(InputError, match=r'"Ofen" may name different mixes.*overstate "k"'):
        calibrate_maturity(both)
    assert list(calibrate_maturity(both, mix="K").breaks["strength"]) == list(breaks["strength"])
    assert len(calibrate_maturity(both, column="Ofen=ignore").breaks) == 12


def test_columns_of_specimens_and_baths_are_no_mixes():
    table = pd.concat([baths(lambda t: 0.3 * np.exp(0.03 * (t - 20))).assign(mould=label) for label in "ABC"])
    table["strength"] *= np.random.default_rng(1).normal(1, 0.035, len(table))
    table = table.assign(tank=table["temperature (C)"].map("tank {}".format), tag=range(len(table)))
    assert len(calibrate_maturity(table).breaks) == 54


@pytest.mark.parametrize("options", [{"curing_temperature": 10}, {"cast": "first-row"}, {"sensors": "core"}])
def test_an_option_that_does_not_apply_is_refused(breaks, options):
    with pytest.raises(InputError, match=next(iter(options))):
        calibrate_maturity(breaks, **options)


def test_breaks_with_their_own_log(curve, pour):
    log = pour[["age (h)", "core (C)"]]
    history = estimate_maturity(log, curve).history.set_index("age").loc[[1, 2, 4, 10]]
    logged = calibrate_maturity(history["strength"].reset_index(), log=log)
    assert list(logged.breaks["maturity"]) != pytest.approx([1, 2, 4, 10], rel=0.05)
    assert sorted(logged.breaks["maturity"]) == pytest.approx(list(history["maturity"]))
    again = estimate_maturity(log, logged).history.set_index("age").loc[[1, 2, 4, 10]]
    assert list(again["strength"]) == pytest.approx(list(history["strength"]), rel=0.02)
    with pytest.raises(InputError, match="long gap"):
        calibrate_maturity(history["strength"].reset_index(), log=log.drop(log.loc[30:50].index))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda table: table[:3], "4 ages"),
        (lambda table: table.assign(mix=list("AAABBB")), "one mix"),
        (lambda table: table.assign(**{"age (days)": range(6)}), "row 2.*above 0"),
        (lambda table: table.rename(columns={"temperature (C)": "temperature"}).assign(temperature=73), "°F"),
        (lambda table: table.drop(columns="temperature (C)"), "curing_temperature"),
        (
            lambda table: table.drop(columns="age (days)").assign(age=[12, 24, 48, 72, 168, 672]),
            "could be hours",
        ),
        (lambda table: table.assign(strength=table["strength"] * 15), "kgf"),
    ],
)
def test_refusals(breaks, change, message):
    with pytest.raises(InputError, match=message):
        calibrate_maturity(change(breaks))


def test_a_saved_curve_gives_the_same_estimate(curve, pour, tmp_path):
    curve.save(tmp_path / "curve.json")
    saved, direct = (estimate_maturity(pour, given).history for given in (tmp_path / "curve.json", curve))
    pd.testing.assert_frame_equal(saved, direct)


@pytest.mark.parametrize(
    "damage",
    [
        lambda saved: saved["plain"]["function"].update(name="nurse-saul"),
        lambda saved: saved["units"].update(strength="psi"),
        lambda saved: saved["posterior"].update(margin=-2),
        lambda saved: saved["plain"]["coefficients"].pop("k"),
    ],
)
def test_a_curve_cannot_be_read_with_another_convention(tmp_path, damage):
    saved = json.loads(FIXTURE.read_text(encoding="utf-8"))
    damage(saved)
    (tmp_path / "curve.json").write_text(json.dumps(saved), encoding="utf-8")
    with pytest.raises(InputError, match="damaged"):
        load_curve(tmp_path / "curve.json")


def test_format_version_1_opens_whole():
    saved = json.loads(FIXTURE.read_text(encoding="utf-8"))
    again = json.loads(json.dumps(curve_document(load_curve(FIXTURE))))
    allowance, margin = (again["posterior"].pop(name) for name in ("allowance", "margin"))
    assert (allowance["coldest"], allowance["warmest"]) == tuple(saved["temperatures"])
    assert (saved["posterior"].pop("margin"), margin) == (2, 1.645)
    assert again | {"written_by": "", "format_version": 1} == saved | {"written_by": ""}


@pytest.mark.parametrize(("temperature", "within"), [(5, 1e-6), (20, 1e-6), (35, 0.025)])
def test_format_version_1_gets_the_bound_of_a_new_calibration(temperature, within):
    log = pd.DataFrame({"age (days)": [0, 2, 5, 14], "slab (C)": temperature})
    breaks = pd.DataFrame(load_curve(FIXTURE).breaks)[["age", "temperature", "strength"]]
    # It keeps its own pace in the cold, which is within 1 % of today's.
    again = run_calibration(
        breaks, None, None, CalibrateSettings(), replace(PUBLISHED, cold_activation=4813.0)
    )
    old, new = (estimate_maturity(log, given).history for given in (FIXTURE, again))
    assert list(old["lower"]) == pytest.approx(list(new["lower"]), rel=within)


@pytest.mark.parametrize(
    ("version", "strength", "lower"),
    [(1, [12.5473, 30.0376], [8.268, 21.5493]), (2, [16.6666, 33.787], [11.6781, 26.1022])],
)
def test_a_saved_curve_gives_what_it_gave_in_release_0_2(version, strength, lower):
    log = pd.DataFrame({"age (days)": [0, 3], "cold (C)": 6, "warm (C)": 36})
    sensors = estimate_maturity(log, FIXTURE.with_name(f"maturity-curve-{version}.json")).sensors
    assert pytest.approx(np.array([strength, lower]), abs=1e-4) == sensors[["strength", "lower"]].to_numpy().T


def test_the_printed_working_is_what_an_estimate_computes(curve):
    (worked,) = (block for block in calibration_report(curve).blocks if isinstance(block, Steps))
    values = {step.symbol: step.value for step in worked.steps}
    end = estimate_maturity(pd.DataFrame({"age (days)": [0, 7], "slab (C)": 35}), curve).sensors.iloc[0]
    assert [values["S"], values["L"]] == pytest.approx([end["strength"], end["lower"]])


def test_the_shipped_prior_is_what_the_published_mixes_give(shared_data):
    fitted = priors_without_each_study(published_mixes(), [""])[""]
    for name in vars(PUBLISHED):
        assert getattr(PUBLISHED, name) == pytest.approx(getattr(fitted, name), rel=0.005)


def bath(temperature, ages, strengths):
    return pd.DataFrame({"age (days)": ages, "temperature (C)": temperature, "strength (MPa)": strengths})


def test_a_cold_bath_that_hardens_like_a_warm_one_is_asked_about():
    slipped = bath(3, [1, 3, 7, 14, 28], [12, 25, 33, 38, 41])
    with pytest.raises(InputError, match="so fast at 3"):
        calibrate_maturity(slipped)
    assert calibrate_maturity(slipped, confirm="cold bath").curve.temperatures == (3, 3)
    assert not calibrate_maturity(bath(3, [2, 3, 7, 14, 28], [4, 8, 18, 27, 34])).notices


def test_a_doubled_first_break_raises_nothing_until_it_is_confirmed():
    clean, doubled = (bath(20, [1, 3, 7, 14, 28], [first, 18, 29, 36, 42]) for first in (5.5, 11))
    assert not calibrate_maturity(clean).notices
    result = calibrate_maturity(doubled)
    assert [(notice.code, notice.where.row) for notice in result.notices] == [("high-break", 2)]
    assert result.curve.lowest_break == 18
    assert calibrate_maturity(doubled, confirm="row 2").curve.lowest_break == 11


def test_a_rapid_mix_keeps_its_first_break():
    assert not calibrate_maturity(bath(20, [1, 3, 7, 14, 28], [21, 33, 40, 44, 47])).notices


@pytest.mark.parametrize(("first_age", "warmest"), [(2, 40), (7, 20)])
def test_a_warm_bath_counts_in_full_unless_its_breaks_start_late(first_age, warmest):
    room = bath(20, [1, 3, 7, 28], [14, 27, 35, 43])
    warm = bath(40, [2, 7, 14, 28], [32, 39, 41, 42]).query("`age (days)` >= @first_age")
    assert calibrate_maturity(pd.concat([room, warm])).curve.posterior.allowance.warmest == warmest


def test_finished_pours_take_their_answers_beside_the_specimens_log(breaks, pour, tmp_path):
    pour.to_csv(tmp_path / "pour.csv", index=False)
    rows = {"log": "pour.csv", "sensor": "top", "Dagen": [2, 5], "strength (MPa)": [13.5, 22.5]}
    pd.DataFrame(rows).rename(columns={"log": "Bestand"}).to_csv(tmp_path / "pours.csv", index=False)
    log = pd.DataFrame({"age (days)": [0, 28], "tank (C)": 20})
    given = {"table": breaks.drop(columns="temperature (C)"), "log": log, "pours": tmp_path / "pours.csv"}
    with pytest.raises(InputError, match="no log column") as asked:
        calibrate_maturity(**given)
    typed = asked.value.notices[0].answers[-1].value
    columns = [typed.replace("YOUR HEADER", "Bestand"), typed.replace("YOUR HEADER=log", "Dagen=age (days)")]
    assert calibrate_maturity(**given, column=columns).pours["used"].tolist() == [True, True]
