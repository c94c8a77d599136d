"""The temperature-time factor as an output, a target and a column of breaks; and beams."""

import numpy as np
import pandas as pd
import pytest

from situcrete import InputError, calibrate_maturity, estimate_maturity, follow_pours, use_equations

# Over a datum of -10 °C the means of the intervals are 22, 26, 27, 24, 21 and 19, for 6 hours each.
SLAB = pd.DataFrame({"age (h)": np.arange(0, 37, 6), "slab (C)": [10, 14, 18, 16, 12, 10, 8]})


def test_the_temperature_time_factor_needs_no_curve():
    result = estimate_maturity(SLAB, datum=-10)
    assert list(result.history["maturity"]) == pytest.approx([0, 132, 288, 450, 594, 720, 834])
    assert (result.decision.status, result.exit_code) == ("no target", 0)
    assert "strength" not in result.history and "lower" not in result.sensors
    assert estimate_maturity(SLAB).sensors["maturity"][0] == pytest.approx(834 - 10 * 36)


@pytest.mark.parametrize("target", ["522 C-h", "522 °C·h", "522 deg C-hours", "939.6 F-h"])
def test_a_target_in_maturity_is_timed_within_its_interval(target):
    result = estimate_maturity(SLAB, datum=-10, target=target)
    assert result.released
    assert 24 * result.decision.age == pytest.approx(18 + (522 - 450) / 24)


def test_the_coldest_sensor_governs_a_target_in_maturity():
    log = SLAB.assign(**{"edge (C)": SLAB["slab (C)"] - 3})
    result = estimate_maturity(log, datum=-10, target="800 C-h", forecast=[10])
    assert (result.decision.status, result.facts()["weakest_sensor"]) == ("not yet", "edge")
    assert 24 * result.facts()["forecast_age"] == pytest.approx(36 + (800 - 726) / 20, abs=1)


def test_frost_counts_as_a_meter_counts_it_and_withholds_the_release():
    log = pd.DataFrame({"age (h)": [0, 4, 8, 12, 16, 20], "slab (C)": [8, 3, -2, 3, 8, 12]})
    result = estimate_maturity(log, datum=-10, target="250 C-h")
    assert result.sensors["maturity"][0] == pytest.approx(4 * (15.5 + 10.5 + 10.5 + 15.5 + 20))
    assert result.decision.status == "withheld"


def test_strength_needs_a_curve(breaks):
    with pytest.raises(InputError, match="needs a strength curve"):
        estimate_maturity(SLAB, target=15)
    with pytest.raises(InputError, match='write "1600 C-h"'):
        estimate_maturity(SLAB, target=1600)
    with pytest.raises(InputError, match="strength curve, and there is none"):
        estimate_maturity(SLAB, verification=breaks[["age (days)", "strength"]][:1])


def test_a_curve_adds_strength_to_a_target_in_maturity(pour, curve, breaks):
    alone, beside = (estimate_maturity(pour, given, target="1600 C-h") for given in (None, curve))
    assert beside.decision.age == pytest.approx(alone.decision.age)
    assert beside.sensors["lower"].equals(estimate_maturity(pour, curve).sensors["lower"])
    own = calibrate_maturity(breaks, function="nurse-saul", datum=-10)
    assert estimate_maturity(pour, own, target="1600 C-h").decision.age < alone.decision.age
    with pytest.raises(InputError, match=r"datum is -10\.0 °C, not 0\.0"):
        estimate_maturity(pour, own, datum=0)


def test_a_register_needs_no_curve(tmp_path):
    SLAB.to_csv(tmp_path / "slab.csv", index=False)
    SLAB.to_csv(tmp_path / "raft.csv", index=False)
    rows = "pour,log,target,datum\nLane 1,slab.csv,522 C-h,-10\nRaft,raft.csv,,\n"
    (tmp_path / "register.csv").write_text(rows, encoding="utf-8")
    result = follow_pours(tmp_path / "register.csv")
    assert list(result.pours["status"]) == ["reached", "no target"]
    assert list(result.pours["maturity"]) == pytest.approx([834, 474])
    assert result.exit_code == 0
    result.report(tmp_path / "morning.html")
    assert len(result.save_notes(tmp_path / "notes", ".html")) == 2


# 1000 psi more for each doubling of maturity, so 2500 psi lies at 1000 * sqrt(2) °C·h.
METERED = pd.DataFrame({"TTF (C-hr)": [500, 1000, 2000, 4000], "Strength (psi)": [1000, 2000, 3000, 4000]})
# At 20 °C over a datum of -10 °C, and 100 psi more for each doubling.
BEAMS = pd.DataFrame(
    {
        "Age (h)": [18, 36, 72, 144],
        "Temperature (C)": 20,
        "TTF (C-hr)": [540, 1080, 2160, 4320],
        "Flexural strength (psi)": [300, 400, 500, 600],
    }
)


def codes(result):
    return {notice.code for notice in result.all_notices()}


def test_breaks_from_a_meter_give_the_logarithmic_curve(tmp_path):
    result = calibrate_maturity(METERED, target="2500 psi", datum=-10)
    assert result.target_maturity == pytest.approx(1000 * np.sqrt(2), rel=1e-4)
    assert list(result.breaks["maturity"]) == [500, 1000, 2000, 4000]
    result.save(tmp_path / "curve.json")
    result.report(tmp_path / "curve.html")
    last = estimate_maturity(SLAB, tmp_path / "curve.json").sensors.iloc[0]
    assert last["strength"] / 0.00689476 == pytest.approx(1000 + 1000 * np.log2(last["maturity"] / 500))
    assert 0 < last["lower"] < last["strength"]


def test_a_meters_datum_that_nothing_shows_is_the_cautious_one():
    result = calibrate_maturity(METERED)
    assert result.curve.plain.function.constant == 0
    assert {"datum", "curing-room"} <= codes(result)


def test_ages_and_temperatures_show_the_meters_datum():
    assert calibrate_maturity(BEAMS).curve.plain.function.constant == -10
    with pytest.raises(InputError, match="give a datum of -10 °C, not 0 °C"):
        calibrate_maturity(BEAMS, datum=0)


def test_a_column_of_equivalent_ages_is_no_meter_reading(breaks, curve):
    for header in ("maturity (days)", "maturity"):
        result = calibrate_maturity(breaks.assign(**{header: breaks["age (days)"]}))
        assert result.curve.plain == curve.curve.plain


def test_a_target_beyond_the_breaks_has_no_maturity():
    with pytest.raises(InputError, match="outside the breaks"):
        calibrate_maturity(METERED, target="5000 psi")


def test_beams_give_a_flexural_curve_for_flexural_targets_alone(pour, curve):
    beams = calibrate_maturity(BEAMS, target="450 psi")
    assert beams.curve.basis == "flexural"
    assert beams.target_maturity == pytest.approx(1080 * np.sqrt(2), rel=1e-4)
    assert estimate_maturity(pour, beams, target="450 psi", basis="flexural").released
    for given, options in (
        (beams, {"target": "450 psi", "basis": "cylinder"}),
        (beams, {"target": "3000 psi"}),
        (curve, {"target": "450 psi", "basis": "flexural"}),
    ):
        with pytest.raises(InputError, match="flexural"):
            estimate_maturity(pour, given, **options)


def test_breaks_of_the_other_kind_are_refused(pour, curve):
    cylinders = BEAMS.rename(columns={"Flexural strength (psi)": "Compressive strength (psi)"})
    loads = BEAMS.rename(columns={"Flexural strength (psi)": "Load (kN)"}).assign(**{"side (mm)": 150})
    for table, basis in (
        (BEAMS, "cube"),
        (cylinders, "flexural"),
        (METERED, "flexural"),
        (loads, "flexural"),
    ):
        with pytest.raises(InputError, match="flexural"):
            calibrate_maturity(table, basis=basis)
    for given, table in ((curve, BEAMS), (calibrate_maturity(BEAMS), cylinders)):
        with pytest.raises(InputError, match="flexural"):
            estimate_maturity(pour, given, verification=table.iloc[1:2, [0, 3]])


def test_the_basis_chooses_between_beams_and_cylinders_in_one_table():
    both = BEAMS.assign(**{"Compressive strength (psi)": [1500, 2400, 3300, 4200]})
    highest = [calibrate_maturity(both, basis=basis).breaks["strength"].max() for basis in (None, "flexural")]
    assert highest == pytest.approx([28.96, 4.14], abs=0.01)


@pytest.mark.parametrize(
    ("name", "expected"),
    [("aci209r-type1-moist", 14 * (4 + 0.85 * 7) / 7), ("en1992-growth-n", 14 * np.exp(0.25))],
)
def test_an_early_break_is_projected_to_28_days_and_marked_so(name, expected):
    result = use_equations(pd.DataFrame({"age (days)": [7, 56], "strength (MPa)": [14, 25]}), name=name)
    assert list(result.values[name]) == pytest.approx([expected, np.nan], nan_ok=True)
    assert codes(result) == {"projection"}
    assert "projection to 28 days" in result.report_bytes(".html").decode()


def test_a_datum_of_minus_ten_is_not_taken_as_fahrenheit():
    for job, table in ((calibrate_maturity, METERED), (estimate_maturity, SLAB)):
        with pytest.raises(InputError, match="datum"):
            job(table, datum="-10", units="us")
        assert job(table, datum="-10 °C", units="us").settings.datum == -10
