import hashlib
import io
import json
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from pypdf import PdfReader

from situcrete import InputError, calibrate_maturity, estimate_maturity
from situcrete.jobs.job import EXAMPLES

TARGET = 18


def top(result):
    return result.history.query("sensor == 'top'").set_index("age")


def spoil(pour, start, end, value):
    pour = pour.copy()
    pour.loc[start:end, "top (C)"] = value
    return pour


def test_release_waits_for_the_weakest_lower_bound(curve, pour):
    result = estimate_maturity(pour, curve, target=TARGET)
    assert (result.released, result.exit_code, result.facts()["weakest_sensor"]) == (True, 0, "top")
    assert result.decision.age == (top(result)["lower"] >= TARGET).idxmax()
    assert result.findings.empty


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        (lambda log: spoil(log, 30, 33, -2), "froze"),
        (lambda log: spoil(log, 30, None, np.nan), "no good reading since"),
        (lambda log: spoil(log, 30, None, -127), "no good reading since"),
        (lambda log: spoil(log.astype(object), 30, None, "OPEN"), "no good reading since"),
        (lambda log: log.assign(**{"edge (C)": "OPEN"}), "no reading at all"),
        (lambda log: spoil(log, 0, None, np.nan), "no reading at all"),
        (lambda log: spoil(log, 30, 40, np.nan), "too long a gap"),
        (lambda log: log.drop(log.loc[30:40].index), "too long a gap"),
        (lambda log: log.assign(**{"core (C)": 20, "top (C)": 20}).drop(log.loc[30:60].index), "too long"),
        (lambda log: log.assign(**{"core (C)": 20, "top (C)": 20})[::48].drop([96, 120, 144]), "too long"),
        (lambda log: log.loc[[0, 20, 240]], "too long a gap"),
        (lambda log: log.loc[12:], "first hours are unknown"),
        (lambda log: spoil(log, 30, None, log.loc[30:, "top (C)"] + 25), "so its readings until"),
        (lambda log: spoil(log[["age (h)"]].assign(**{"top (C)": 15}), 30, None, 45), "faster than concrete"),
        (lambda log: log.assign(**{"core (C)": log["core (C)"] + 45}), "beyond the temperatures"),
        (lambda log: spoil(log, 0, None, 0), "hardly changes"),
        (lambda log: spoil(log, 14, None, log.loc[14:, "top (C)"] + 9)[::2], "reached it only then"),
        (lambda log: spoil(log, 3, None, 50), "so its readings until"),
        (
            lambda log: spoil(log.loc[[0, 4, 8, 16, 24, 32, 96, 104]], 32, 96, 19).iloc[:, ::2],
            "too long a gap",
        ),
    ],
)
def test_faults_withhold_the_release(curve, pour, fault, reason):
    result = estimate_maturity(fault(pour), curve, target=TARGET)
    assert (result.decision.status, result.exit_code, result.facts()["reached_age"]) == ("withheld", 3, None)
    assert reason in " ".join(result.decision.reasons)
    assert np.isfinite(result.history[["strength", "lower"]]).all(axis=None)


@pytest.mark.parametrize("value", [np.nan, -3])
def test_a_fault_after_the_target_does_not_withhold(curve, pour, value):
    assert estimate_maturity(spoil(pour, 200, None, value), curve, target=TARGET).released


@pytest.mark.parametrize(
    ("start", "end", "value"),
    [
        (30, 30, 85),
        (30, 30, 33),
        (30, 32, 60),
        (30, 31, 34),
        (30, 31, [50, 85, 50]),
        (30, 32, np.nan),
        (0, 0, 85),
        (0, 1, 50),
    ],
)
def test_spikes_and_short_gaps_earn_nothing(curve, pour, start, end, value):
    clean, spoiled = (
        estimate_maturity(log, curve, target=TARGET) for log in (pour, spoil(pour, start, end, value))
    )
    assert spoiled.released
    assert len(spoiled.findings)
    assert (top(spoiled)["maturity"] <= top(clean)["maturity"] + 1e-12).all()
    assert top(spoiled)["strength"].iloc[-1] == pytest.approx(top(clean)["strength"].iloc[-1], rel=0.005)


@pytest.mark.parametrize("value", [-0.5, np.nan])
def test_no_gain_while_frozen_or_unknown(curve, pour, value):
    history = top(estimate_maturity(spoil(pour, 48, 96, value), curve))
    for column in ("strength", "lower", "maturity"):
        assert history.loc[2:4, column].nunique() == 1


def test_gain_resumes_after_a_sudden_frost(curve, pour):
    result = estimate_maturity(spoil(pour, 48, 60, -5), curve)
    assert list(result.findings["fault"]) == ["frost"]


def asked(*inputs, **options):
    with pytest.raises(InputError) as error:
        estimate_maturity(*inputs, **options)
    return {notice.code: notice for notice in error.value.notices}


def noise(log, start, size):
    return np.random.default_rng(0).normal(0, size, len(log.loc[start:]))


@pytest.mark.parametrize(
    "fault",
    [
        lambda log: spoil(log, 20, None, log.loc[20, "top (C)"]),
        lambda log: spoil(log, 0, None, 35),
        lambda log: spoil(log.round(), 30, None, 23),
        lambda log: spoil(log.round(), 44, None, round(log.loc[44, "top (C)"])),
        lambda log: log.assign(**{"top (C)": np.minimum(20 + log.index // 4, 22)}),
        lambda log: spoil(log, 20, None, 22 + noise(log, 20, 0.05)).round(1),
        lambda log: spoil(log, 20, None, 22 + noise(log, 20, 0.1)).round(2),
        lambda log: spoil(log, 20, None, 22 + noise(log, 20, 0.2)).mul(2).round().div(2),
        lambda log: spoil(log, 0, None, 20 + noise(log, 0, 0.08)).round(2).drop(columns="core (C)"),
    ],
)
def test_a_release_on_a_flat_stretch_is_asked_about(curve, pour, fault):
    answer = asked(fault(pour), curve, target=TARGET)["stuck"].answers[0]
    assert (answer.setting, answer.value[:19]) == ("confirm", "flat log: top from ")
    assert estimate_maturity(fault(pour), curve, target=TARGET, confirm=answer.value).released


def test_a_release_that_stands_without_a_flat_stretch_needs_no_question(curve, pour):
    clean, stuck = (estimate_maturity(log, curve, target=TARGET) for log in (pour, spoil(pour, 20, 44, 23)))
    assert (stuck.released, list(stuck.findings["fault"])) == (True, ["stuck"])
    assert stuck.decision.age > clean.decision.age + 1


@pytest.mark.parametrize(
    "temperature",
    [
        lambda hours: (12 + 14 * np.exp(-hours / 15) + hours / 60).round(),
        lambda hours: (50 - 20 * np.exp(-hours / 10) - hours / 80).round(1),
        lambda hours: (21 + 0.2 * np.sin(hours / 4)).round(2),
    ],
)
def test_steady_concrete_is_no_stuck_probe(curve, pour, temperature):
    log = pour[["age (h)"]].assign(**{"slab (C)": temperature(pour["age (h)"])})
    result = estimate_maturity(log, curve, target=TARGET)
    assert (result.released, (result.findings["start"] < result.decision.age).any()) == (True, False)


def test_a_typed_constant_log_gives_strengths_and_needs_confirming_for_a_release(curve, tmp_path):
    log = pd.DataFrame({"age (days)": [0, 10], "slab (C)": 20})
    plain, confirmed = (
        estimate_maturity(log, curve, target=TARGET, confirm=confirm) for confirm in ((), "flat slab")
    )
    assert (plain.decision.status, confirmed.released) == ("withheld", True)
    pd.testing.assert_frame_equal(plain.history, confirmed.history)
    log.to_csv(tmp_path / "log.csv", index=False)
    assert list(asked(tmp_path / "log.csv", curve, target=TARGET)) == ["constant"]


@pytest.mark.parametrize(
    ("hours", "colder", "released"), [(6, 0, True), (12, 0, True), (12, 9, False), (24, 0, False)]
)
def test_readings_too_far_apart_to_show_the_night(curve, pour, hours, colder, released):
    pour[["core (C)", "top (C)"]] -= colder
    sparse, dense = (estimate_maturity(log, curve, target=12) for log in (pour[:: 2 * hours], pour))
    assert (sparse.released, "show the night" in str(sparse.decision.reasons)) == (released, not released)
    assert not sparse.decision.age < dense.decision.age


def test_a_log_kept_by_hand(curve):
    def kept(hours, **options):
        log = pd.DataFrame({"age (h)": hours, "slab (C)": [18, 24, 29, 22, 19, 18]})
        return estimate_maturity(log, curve, target=12, **options)

    weekend = [0, 8, 23, 96, 104, 120]
    (answer,) = kept(weekend).decision.bars[0].answers
    assert (answer.setting, answer.value) == (
        "confirm",
        "gap: slab from 0.96 days to 4.00 days",
    )
    # Each interval at its colder end, by Arrhenius with Q = 5000 K.
    rates = np.exp(5000 * (1 / 293.15 - 1 / (np.array([18, 24, 22, 19, 18]) + 273.15)))
    bridged = kept(weekend, longest_gap=80)
    assert (bridged.released, bridged.sensors["maturity"][0]) == (
        True,
        pytest.approx(rates @ np.diff(weekend) / 24),
    )


def test_an_answer_about_one_gap_does_not_bridge_the_next(curve, pour):
    holed = spoil(pour, 30, 40, np.nan)
    stated = estimate_maturity(holed, curve, target=TARGET).decision.bars[0].answers[0].value
    assert estimate_maturity(holed, curve, target=TARGET, confirm=stated).released
    assert not estimate_maturity(spoil(holed, 60, 68, np.nan), curve, target=TARGET, confirm=stated).released


def test_a_logger_started_before_the_pour(curve, pour):
    air = 9 + 3 * np.sin(np.arange(96) / 48 * 2 * np.pi)
    log = pd.DataFrame({"slab (C)": np.append(air, pour["top (C)"])})
    log["time"] = pd.date_range("2026-06-13 08:00", periods=len(log), freq="30min")
    assert "cast" in [
        answer.setting for notice in asked(log, curve, target=TARGET).values() for answer in notice.answers
    ]
    assert not estimate_maturity(log, curve).history.empty
    stepped = estimate_maturity(log[:130], curve, target=TARGET, cast="first-row")
    assert "changed at once at 2026-06-15 08:00" in stepped.decision.reasons[0]
    given = estimate_maturity(log, curve, target=TARGET, cast="2026-06-15 08:00")
    later = estimate_maturity(log, curve, target=TARGET, cast="first-row")
    assert later.decision.age == pytest.approx(given.decision.age + 2, abs=0.05)
    assert (
        given.decision.age == estimate_maturity(log[96:], curve, target=TARGET, cast="first-row").decision.age
    )


def test_a_target_under_the_lowest_break_waits_for_that_break(breaks, curve, pour):
    low, lowest = (estimate_maturity(pour, curve, target=target) for target in (3, breaks["strength"].min()))
    assert low.decision.age == lowest.decision.age > (top(low)["lower"] >= 3).idxmax()
    assert [notice.code for notice in low.notices] == ["target-under-breaks"]


def test_a_hot_core_under_its_limit_is_credited_cautiously(curve, pour):
    hot = pour.assign(**{"core (C)": pour["core (C)"] + 30})
    result = estimate_maturity(hot, curve, target=TARGET, difference_limit=50)
    assert (result.released, result.facts()["weakest_sensor"]) == (True, "top")
    typed = pd.DataFrame({"age (h)": [0, 6], "hot (C)": 68, "supported (C)": 55})
    bounds = estimate_maturity(typed, curve).sensors["lower"]
    assert 0 < bounds[0] <= bounds[1]
    assert not estimate_maturity(hot, curve, target=TARGET, peak_limit=58, difference_limit=50).released


def test_all_questions_come_in_one_go(curve, pour):
    log = spoil(pour, 0, None, 20).assign(time=pd.date_range("2026-06-13", periods=len(pour), freq="30min"))
    questions = asked(log.drop(columns="age (h)"), curve, target="20", units="us")
    assert (len(questions), questions["low-target"].answers[0].value) == (3, "20 MPa")


def test_the_examples_curve_releases_only_the_examples_log(pour):
    log = pd.read_csv(EXAMPLES / "slab-log-simulated.csv", skiprows=1)
    for curve in (EXAMPLES / "curve-simulated.json", calibrate_maturity(EXAMPLES / "breaks-simulated.csv")):
        assert estimate_maturity(log, curve, target=15, cast="first-row").released
        assert "example" in estimate_maturity(pour, curve, target=15).decision.reasons[0]


def test_a_mix_is_never_only_a_label(breaks, curve, pour):
    with pytest.raises(InputError, match='file names "M2"'):
        estimate_maturity(pour.assign(mix="M2"), curve)
    unnamed = calibrate_maturity(breaks)
    assert list(asked(pour, unnamed, target=TARGET, mix="M2")) == ["unnamed-curve"]
    assert estimate_maturity(pour, unnamed, target=TARGET, mix="M2", confirm="mix M2").released


@pytest.mark.parametrize("options", [{"confirm": "flat edge"}, {"forecast": [5]}])
def test_an_option_that_does_not_apply_is_refused(curve, pour, options):
    with pytest.raises(InputError, match=next(iter(options))):
        estimate_maturity(pour, curve, **options)


def test_loggers_that_take_turns(curve, pour):
    late = pour.assign(**{"age (h)": pour["age (h)"] + 0.02})
    log = pd.concat([pour[["age (h)", "core (C)"]], late[["age (h)", "top (C)"]]])
    apart, together = (estimate_maturity(table, curve, target=TARGET) for table in (log, pour))
    assert len(apart.findings) == 2  # the minute at each end
    assert list(apart.sensors["lower"]) == pytest.approx(list(together.sensors["lower"]), rel=1e-3)
    assert apart.extremes[1].value == pytest.approx(together.extremes[1].value, abs=0.2)
    holed = log[log["top (C)"].isna() | ~log["age (h)"].between(30, 40)]
    assert "too long a gap" in estimate_maturity(holed, curve, target=TARGET).decision.reasons[0]


def test_two_constant_rows_release_when_an_hourly_log_does(curve):
    logs = (pd.DataFrame({"age (days)": ages, "slab (C)": 12}) for ages in ([0, 28], np.arange(673) / 24))
    sparse, hourly = (
        estimate_maturity(log, curve, target=TARGET, confirm="flat log").decision.age for log in logs
    )
    assert sparse == pytest.approx(hourly, abs=1 / 24)


def test_the_forecast_is_what_then_happens(curve, pour):
    early = estimate_maturity(pour.loc[:48], curve, target=TARGET, forecast=[12, 8])
    assert (early.decision.status, early.exit_code) == ("not yet", 3)
    hours = np.arange(48.001, 1000, 0.5)
    later = pd.DataFrame({"age (h)": hours} | dict.fromkeys(pour.columns[1:], np.where(hours < 72, 12, 8.0)))
    later.iloc[:, 1:] += 0.01 * (np.arange(len(later)) % 2)[:, None]
    happened = estimate_maturity(pd.concat([pour.loc[:48], later]), curve, target=TARGET, confirm="flat log")
    assert early.forecast.reached == pytest.approx(happened.decision.age, abs=0.05)


@pytest.mark.parametrize(("strength", "released"), [(20, True), (9, False)])
def test_a_verification_break_under_the_bound_withholds(curve, pour, strength, released):
    breaks = pd.DataFrame({"age (days)": [3], "strength (MPa)": [strength]})
    assert estimate_maturity(pour, curve, target=TARGET, verification=breaks).released is released


@pytest.mark.parametrize("strength", [6, 1200])
def test_a_weak_verification_break_with_no_unit(curve, pour, strength):
    breaks = pd.DataFrame({"age": [3], "strength": [strength]})
    assert (
        "under the lower"
        in estimate_maturity(pour, curve, target=TARGET, verification=breaks).decision.reasons[0]
    )


def test_json_and_the_note_give_the_reasons_and_the_curves_hash(cli, curve, pour, tmp_path):
    curve.save(tmp_path / "m1.json")
    spoil(pour, 30, 33, -2).to_csv(tmp_path / "log.csv", index=False)
    words = ("log.csv", "--curve", "m1.json", "--target", 60, "--json", "--report", "note.pdf")
    facts = json.loads(cli("maturity", "estimate", *words).stdout)
    assert ["froze" in facts["reasons"][1], "highest calibration" in facts["reasons"][0]] == [True, True]
    digest = hashlib.sha256((tmp_path / "m1.json").read_bytes()).hexdigest()
    (page,) = PdfReader(io.BytesIO((tmp_path / "note.pdf").read_bytes())).pages
    assert digest in page.extract_text()


def test_no_release_above_the_highest_break(curve):
    result = estimate_maturity(pd.DataFrame({"age (days)": [0, 300], "slab (C)": 20}), curve, target=39)
    assert "highest calibration break" in result.decision.reasons[0]


def test_limits(curve, pour):
    facts = estimate_maturity(spoil(pour, 30, 30, 95), curve, difference_limit=10).facts()
    assert facts["peak_temperature"] == pytest.approx(pour["core (C)"].max())
    assert facts["core_to_surface_difference"] == pytest.approx((pour["core (C)"] - pour["top (C)"]).max())
    assert facts["limits_exceeded"] == ["core-to-surface difference"]


@pytest.mark.parametrize("options", [{"basis": "cube"}, {"mix": "M2"}])
def test_another_basis_or_mix_is_refused(curve, pour, options):
    with pytest.raises(InputError, match="The curve's"):
        estimate_maturity(pour, curve, **options)


@pytest.mark.parametrize(
    ("target", "code", "verdict"), [(15, 0, "Reached"), (25, 3, "Not yet"), (60, 3, "withheld")]
)
def test_the_release_note_is_one_page(cli, tmp_path, target, code, verdict):
    words = ("--target", target, "--position", "edge=north <edge>", "--report", "note.pdf", "--json")
    run = cli("maturity", "estimate", "--example", *words)
    assert (run.exit_code, json.loads(run.stdout)["released"]) == (code, code == 0)
    (page,) = PdfReader(io.BytesIO((tmp_path / "note.pdf").read_bytes())).pages
    for expected in (
        verdict,
        "Simulated slab",
        "C30/37",
        "2026-10-13",
        "north <edge>",
        "cylinder",
        "signature",
    ):
        assert expected in page.extract_text()


def test_a_note_with_many_reasons_is_one_page_and_times_them_by_the_clock(cli, curve, pour, tmp_path):
    curve.save(tmp_path / "m1.json")
    faults = {"frozen": (9, 20, -2), "dead": (15, None, np.nan), "holed": (5, 15, np.nan)}
    faults |= {"late": (0, 7, np.nan), "stuck": (10, None, 22)}
    log = pd.DataFrame(
        {f"{name} probe (C)": spoil(pour, *fault)["top (C)"] for name, fault in faults.items()}
    )
    log["time"] = pd.date_range("2026-01-05 08:00", periods=len(log), freq="30min")
    log.assign(**{"core (C)": pour["core (C)"] + 55}).to_csv(tmp_path / "log.csv", index=False)
    words = ("--target", 18, "--cast", "2026-01-05 08:00", "--report", "note.pdf")
    run = cli("maturity", "estimate", "log.csv", "--curve", "m1.json", *words)
    (page,) = PdfReader(io.BytesIO((tmp_path / "note.pdf").read_bytes())).pages
    assert (run.exit_code, "froze at 2026-01-05 16:30" in page.extract_text()) == (3, True)


def stamped(pour):
    times = pd.Timestamp("2026-05-04 08:00") + pd.to_timedelta(pour["age (h)"], "h")
    return pour.assign(time=times).drop(columns="age (h)").loc[:96]


@pytest.mark.parametrize(
    "title",
    [
        "Slab 3 - Poured: 07/05/2026 08:00",
        "Cast 2026-05-07T08:00:00",
        "Poured 07/05/2026 at 8:00 AM",
        "Betonierdatum:,07.05.2026,08:00",
        "",
    ],
)
def test_a_later_casting_time_in_the_log_itself_is_tried(tmp_path, curve, pour, title):
    log, path = stamped(pour), tmp_path / "log.csv"
    if not title:
        log["age (h)"] = np.maximum(log.index - 72, 0)
    path.write_text(f"{title}\n{log.to_csv(index=False)}")
    options = {"target": 12, "cast": "2026-05-04 08:00"}
    with pytest.raises(InputError, match="gives the casting time as 2026-05-07 08:00"):
        estimate_maturity(path, curve, **options)
    assert estimate_maturity(path, curve, **options, confirm="cast").released
    if not title:
        assert estimate_maturity(path, curve, target=12).log.when(0) == "2026-05-07 08:00"


def test_a_probe_that_was_covered_late_offers_that_casting_time(curve, pour):
    log = stamped(spoil(pour, 0, 9.5, pour.loc[:9.5, "top (C)"] - 10))
    (bar,) = estimate_maturity(log, curve, target=12, cast="2026-05-04 08:00").decision.bars
    assert bar.answers[0].value == "2026-05-04 18:00"
    assert estimate_maturity(log, curve, target=12, cast=bar.answers[0].value).released


def started_early(pour, before):
    """Cast at 08:00 on 4 May, after `before` hours with the probes in air of about 8 °C."""
    air = np.arange(-before, 0, 0.5)
    early = pd.DataFrame({"age (h)": air, **dict.fromkeys(pour.columns[1:], 8 + np.sin(air / 4))})
    log = pd.concat([early, pour], ignore_index=True)
    return log.assign(time=pd.Timestamp("2026-05-04 08:00") + pd.to_timedelta(log.pop("age (h)"), "h"))


def test_a_casting_time_from_before_the_probes_were_covered_is_tried(curve, pour):
    pour = pour.loc[:72, ["age (h)", "top (C)"]]
    pour.loc[:3, "top (C)"] = 14 + pour.loc[:3, "age (h)"] / 2
    log = started_early(pour, 24)
    right = estimate_maturity(log, curve, cast="2026-05-04 08:00")
    slipped = {"cast": "2026-05-03 08:00", "target": right.sensors["lower"].min() + 0.2}
    with pytest.raises(InputError, match="casting time as 2026-05-04 08:00, not 2026-05-03 08:00"):
        estimate_maturity(log, curve, **slipped)
    assert estimate_maturity(log, curve, **slipped, confirm="cast").released


def test_a_lone_frozen_column_may_be_the_air(curve, pour):
    log = pour.assign(**{"Shade (C)": 2 + 4 * np.sin(pour.index / 4)})
    (frost,) = estimate_maturity(log, curve, target=TARGET).decision.bars
    assert [(answer.setting, answer.value) for answer in frost.answers] == [("sensors", "core,top")]
    assert estimate_maturity(
        log.rename(columns={"Shade (C)": "Außentemperatur"}), curve, target=TARGET
    ).released


@pytest.mark.parametrize(
    ("names", "blank", "released"),
    [
        ("CH1 CH2 CH3 CH4", "CH3 CH4", True),
        ("CH1 CH2 CH3 CH4", "CH1 CH4", False),
        ("TC1 TC2 TC3", "TC3", False),
    ],
)
def test_only_a_loggers_last_channels_may_be_unused(curve, pour, names, blank, released):
    columns = {f"{name} (C)": np.nan if name in blank else pour["top (C)"] for name in names.split()}
    log = pour[["age (h)"]].assign(**columns)
    result = estimate_maturity(log, curve, target=TARGET)
    assert result.released == released
    assert any(blank[-3:] in notice.text for notice in result.all_notices() if notice.severity == "warning")
    assert not estimate_maturity(log, curve, target=TARGET, sensors=names.split()).released


def test_a_column_of_one_number_is_no_probe(curve, pour):
    bare = pour.round(1).rename(columns={"core (C)": "core", "top (C)": "top"})
    for log in (pour.assign(Lat=51.5, Tiefe=5), bare.assign(Lat=51.5074, Lon=-0.1278)):
        result = estimate_maturity(log, curve, target=TARGET)
        assert (result.released, result.log.sensors) == (True, ("core", "top"))
    for log in (pour.assign(edge=5.0), bare.assign(Wand=5.0), pour.assign(Wand=-127)):
        with suppress(InputError):
            assert not estimate_maturity(log, curve, target=TARGET).released


def test_a_low_break_after_the_logs_end_lowers_the_bound(curve, pour):
    log = pour.loc[:96]
    bound = estimate_maturity(log, curve).sensors["lower"].min()
    tested = pd.DataFrame({"age (h)": [99], "strength (MPa)": [0.92 * bound]})
    assert estimate_maturity(log, curve, target=0.99 * bound).released
    assert not estimate_maturity(log, curve, target=0.99 * bound, verification=tested).released


def test_another_pours_breaks_hasten_nothing(curve, pour):
    log = pour.loc[:72, ["age (h)", "top (C)"]]
    estimate = estimate_maturity(log, curve).history.set_index("age").loc[2.0, "strength"]
    strengths = estimate * np.array([1.1, 1.1, 0.85])
    tested = pd.DataFrame({"Bauabschnitt": ["Decke 1", "", "Decke 2"], "age": 2, "strength (MPa)": strengths})
    own = estimate_maturity(log, curve, verification=tested[2:]).sensors["lower"].min()
    named = estimate_maturity(log, curve, verification=tested, element="Decke 2")
    assert named.sensors["lower"].min() == own
    parts = tested.assign(Bauabschnitt=["Decke 21", "Decke 2", "Decke 2 Nord"])
    assert len(estimate_maturity(log, curve, verification=parts, element="Decke 2").verification) == 2
    with pytest.raises(InputError, match='only "Decke 2" was cured with this pour, the target is not yet'):
        estimate_maturity(log, curve, verification=tested, target=own + 0.1)


def test_hours_in_a_heated_cabin_before_the_pour_are_asked_about(curve):
    hours = np.arange(0, 60.5, 0.5)
    concrete = 12 + 4 * np.sin((hours - 12) / 16)
    readings = np.where(hours < 12, 22 + np.sin(hours) / 2, concrete).round(1)
    log = pd.DataFrame(
        {"time": pd.Timestamp("2026-01-14 08:00") + pd.to_timedelta(hours, "h"), "slab (C)": readings}
    )
    lower = estimate_maturity(log, curve, cast="2026-01-14 08:00").sensors["lower"].min()
    with pytest.raises(InputError, match="casting time as 2026-01-14 20:00"):
        estimate_maturity(log, curve, cast="2026-01-14 08:00", target=lower - 0.2)
