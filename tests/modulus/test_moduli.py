import json

import numpy as np
import pandas as pd
import pytest

from situcrete import InputError, measure_modulus
from situcrete.core.specimen_names import ESTIMATE_MARK, ESTIMATES, REMARKS
from situcrete.jobs.job import EXAMPLES
from situcrete.modulus.job import MODULUS
from situcrete.report.blocks import Steps
from situcrete.standards import astm_c215

CYLINDER = {"length": 300, "diameter": 150, "mass": 12.72}
PRISM = {"length": 400, "width": 100, "thickness": 100, "density": 2400}


def measure(*rows, **options):
    return measure_modulus(pd.DataFrame(rows), **options)


def one(row, **options):
    return measure(row, **options).specimens.iloc[0]


def test_the_correction_gives_astm_c215_s_table():
    gyration = np.array([0.01, 0.03, 0.05, 0.08, 0.10, 0.14, 0.20, 0.30])
    table = [1.01, 1.07, 1.20, 1.48, 1.73, 2.36, 3.58, 6.07]
    assert astm_c215.CYLINDER_CORRECTION(x=4 * gyration, u=1 / 6) == pytest.approx(table, abs=0.006)
    assert astm_c215.PRISM_CORRECTION(x=3.464 * gyration, u=1 / 6) == pytest.approx(table, abs=0.006)
    assert astm_c215.PRISM_SHAPE_FACTOR(a=1) == pytest.approx(1.183, abs=5e-4)


def test_a_cylinder_s_resonances():
    found = one(CYLINDER | {"transverse frequency": 3800, "longitudinal frequency": 6200})
    assert (found["ed_transverse"], found["ed_longitudinal"]) == pytest.approx((33.35, 33.20), abs=0.005)


def test_a_prism_s_three_modes_return_the_constants_that_made_them():
    young, shear = 36e9, 15e9
    found = one(
        PRISM
        | {
            "longitudinal frequency": (young / 2400) ** 0.5 / 0.8,
            "torsional frequency": (shear / 2400 / 1.183) ** 0.5 / 0.8,
        }
    )
    assert found[["ed_longitudinal", "shear_modulus", "poisson"]].tolist() == pytest.approx(
        [36, 15, 0.2], abs=0.01
    )
    # A slender bar, by Euler and Bernoulli.
    flexural = 4.730**2 / (2 * np.pi) * 0.004 / 12**0.5 * (young / 2400) ** 0.5 / 0.4**2
    slender = one(PRISM | {"thickness": 4, "transverse frequency": flexural})
    assert slender["ed_transverse"] == pytest.approx(36, rel=2e-3)


def test_waves_by_hand():
    found = one({"length": 300, "density": 2400, "p time": 77, "p zero time": 2, "s velocity (km/s)": 2.3})
    assert found["ed_p"] == pytest.approx(0.9 * 2400 * 4000**2 / 1e9)
    assert found["ed_s"] == pytest.approx(2.4 * 2400 * 2300**2 / 1e9)
    ratio = (16 - 2 * 5.29) / (2 * (16 - 5.29))
    assert found["poisson"] == pytest.approx(ratio)
    from_p = (1 + ratio) * (1 - 2 * ratio) / (1 - ratio) * 38.4
    assert (found["ed_measured"], found["shear_modulus"]) == pytest.approx((from_p, 12.696))


def test_uncertainty_follows_the_powers_in_the_formula():
    # Ed is proportional to m L / (d² t²).
    found = one(CYLINDER | {"p time": 75}, size_uncertainty=1, mass_uncertainty=2, typed_uncertainty=3)
    assert found["ed_p_sd"] / found["ed_p"] == pytest.approx(np.sqrt(1 + 4 + 4 + 36) / 100, rel=1e-3)


def test_each_method_has_its_own_static_equation():
    waves = {"density": 2400, "p velocity": 4000, "s velocity": 2400}
    found = measure(
        PRISM | waves | {"longitudinal frequency": 4500},
        waves,
        waves | {"p velocity": None},
        waves | {"density": 1700},
    ).specimens
    expected = [446.09 * 31.104**1.4 / 2400, 1.25 * 34.56 - 19, 0.83 * 33.1776, 0.83 * 23.5008]
    assert found["static_modulus"].tolist() == pytest.approx(expected)
    assert [source.split(", ")[1] for source in found["static_source"]] == [
        "Popovics",
        "BS 8110-2",
        *["Lydon-Balendran"] * 2,
    ]
    widths = found["static_upper"] / found["static_modulus"]
    assert 1.15 < widths[0] < widths[2] < widths[1]
    assert found["indicative_strength"].isna().all()


def test_unusual_readings_keep_their_numbers_and_impossible_ratios_do_not():
    short, swapped, weightless = measure(
        {"length": 40, "density": 2400, "p time": 6.4},
        {"density": 2400, "p velocity": 3000, "s velocity": 2900},
        {"p velocity": 4000},
    ).specimens.to_dict("records")
    assert (
        short["p_velocity"] == pytest.approx(6250)
        and "short" in short["flags"]
        and "unusual" in short["flags"]
    )
    assert np.isnan(swapped["poisson"]) and "no possible Poisson" in swapped["flags"]
    assert np.isnan(weightless["ed_p"]) and "needs the density" in weightless["flags"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"length": 300}, "no record, transit time"),
        ({"p time": 70}, "needs its path"),
        (CYLINDER | {"width": 100, "p time": 70}, "diameter and also"),
        (CYLINDER | {"mass": -1, "p time": 70}, "mass"),
        (CYLINDER | {"p time": 70, "p reference": "bar.csv"}, "no reference time"),
    ],
)
def test_bad_tables(row, cause):
    with pytest.raises(InputError, match=cause):
        measure(row)


def test_a_cylinder_s_height_is_its_length():
    assert one({"height": 300, "diameter": 150, "p time": 75})["p_velocity"] == pytest.approx(4000)


def test_a_disc_has_no_transverse_modulus():
    found = one(CYLINDER | {"length": 30, "transverse frequency": 9000})
    assert np.isnan(found["ed_transverse"]) and "too stout" in found["flags"]


def test_batches_flag_an_outlier_and_keep_it():
    velocities = np.array([4000, 4010, 4020, 3990, 3980, 3300])
    result = measure(
        *({"specimen": f"A{n}", "mix": "A", "density": 2400, "vp": v} for n, v in enumerate(velocities))
    )
    moduli = 0.9 * 2400 * velocities**2.0 / 1e9
    (batch,) = result.batches.to_dict("records")
    assert (batch["count"], batch["outliers"]) == (6, "A5")
    assert (batch["mean"], batch["mean_without"]) == pytest.approx((moduli.mean(), moduli[:5].mean()))
    assert batch["cov"] == pytest.approx(100 * moduli.std(ddof=1) / moduli.mean())
    assert ["outlier" in flags.lower() for flags in result.specimens["flags"]] == [False] * 5 + [True]


def test_growth_against_aci_209r():
    rows = (
        {"age": age, "density": 2400, "vp": v, "strength": f} for age, v, f in ((28, 4200, 40), (7, 3900, 26))
    )
    growth = measure(*rows).growth.set_index(["quantity", "age"])
    share = (7 / (4 + 0.85 * 7)) / (28 / (4 + 0.85 * 28))
    assert growth["expected"]["strength", 7] == pytest.approx(40 * share)
    assert growth["ratio"]["ed_p", 7] == pytest.approx((3900 / 4200) ** 2 / share**0.5)
    assert growth["ratio"]["ed_p", 28] == pytest.approx(1)


def test_segregation_index():
    segments = [("A", 3000), ("A", 4000), ("A", 4400), ("A", 4600), ("B", 4000), ("B", None)]
    found = measure(
        *({"specimen": name, "segment": n, "vp": v} for n, (name, v) in enumerate(segments))
    ).specimens
    assert found["segregation_index"].tolist() == pytest.approx(
        [0.75, 1, 1.1, 1.15, np.nan, np.nan], nan_ok=True
    )
    assert "20 % slower" in found["flags"][0]


def test_durability_factor():
    series = {
        "sound": {0: 100, 300: 90},
        "failed": {0: 100, 100: 70, 200: 50},
        "young": {0: 100, 36: 99},
        "late": {36: 99},
    }
    rows = [
        PRISM | {"specimen": name, "cycles": cycles, "transverse frequency": 200 * percent**0.5}
        for name, readings in series.items()
        for cycles, percent in readings.items()
    ]
    result = measure(*rows)
    assert result.specimens["relative_modulus"][:5].tolist() == pytest.approx([100, 90, 100, 70, 50])
    factors = result.durability.set_index("specimen")["durability_factor"][list(series)]
    assert factors.tolist() == pytest.approx([90, 60 * 150 / 300, np.nan, np.nan], nan_ok=True)


def test_chord_modulus(tmp_path):
    def chord(curve, **row):
        pd.DataFrame(curve).to_csv(tmp_path / "curve.csv", index=False)
        return one(CYLINDER | row | {"stress strain record": str(tmp_path / "curve.csv")})

    # Hognestad's parabola to 40 MPa at 2000 microstrain reaches 16 MPa at 2000 (1 - sqrt(0.6)).
    strain = np.linspace(0, 2400, 481)
    stress = 40 * (2 * strain / 2000 - (strain / 2000) ** 2)
    expected = (16 - 1.975) / (2000 * (1 - 0.6**0.5) - 50) * 1000
    assert chord({"stress": stress, "strain": strain / 1e6})["chord_modulus"] == pytest.approx(
        expected, rel=1e-4
    )
    loads = {"load (kN)": -stress * np.pi * 75**2 / 1e3, "strain (%)": -strain / 1e4}
    assert chord(loads)["chord_modulus"] == pytest.approx(expected, rel=1e-4)

    loop = np.r_[np.linspace(0, 16, 20), np.linspace(16, 0, 20)]
    cycled = {
        "stress": np.tile(loop, 3),
        "strain (microstrain)": np.r_[loop / 0.025, np.tile(loop / 0.03, 2)],
    }
    assert chord(cycled, strength=40)["chord_modulus"] == pytest.approx(30)
    assert "must give the strength" in chord(cycled)["flags"]


def test_the_output_reads_back_without_taking_estimates_for_measurements(cli):
    row = CYLINDER | {"p time": 75, "static modulus (GPa)": 27.0, "w/c": 0.45}
    pd.DataFrame([row, row | {"static modulus (GPa)": None, "strength": 40}]).to_csv("in.csv", index=False)
    assert cli("modulus", "in.csv", "--output", "out.csv").exit_code == 0
    first, again = (measure_modulus(name).specimens for name in ("in.csv", "out.csv"))
    assert {ESTIMATE_MARK, *ESTIMATES, *REMARKS} <= set(first)
    for column in ("ed_p", "measured_static_modulus", "w/c"):
        assert again[column].tolist() == pytest.approx(first[column].tolist(), nan_ok=True)
    assert (
        "measured_static_modulus"
        not in measure_modulus(first.drop(columns="measured_static_modulus")).specimens
    )


def test_the_worked_steps_end_in_the_table_s_numbers():
    result = measure_modulus(EXAMPLES / "modulus-simulated.csv")
    steps = next(block for block in MODULUS.describe(result).blocks if isinstance(block, Steps)).steps
    for column in (
        "p_velocity",
        "ed_p",
        "ed_s",
        "ed_transverse",
        "poisson",
        "static_modulus",
    ):
        assert any(step.value == pytest.approx(result.specimens[column][0]) for step in steps)


@pytest.mark.parametrize("example", ["modulus-simulated.csv", "freeze-thaw-simulated.csv"])
def test_the_command_writes_every_format(cli, tmp_path, example):
    done = cli(
        "modulus", EXAMPLES / example, "--json", "--figures", 4, "--report", "r.html", "--report", "r.xlsx"
    )
    assert done.exit_code == 0 and len(json.loads(done.stdout)["specimens"]) >= 5
    assert "<svg" in (tmp_path / "r.html").read_text("utf-8") or "image/svg" in (
        tmp_path / "r.html"
    ).read_text("utf-8")


@pytest.mark.parametrize("header", ["p zero", "t0", "Zero time P (us)", "time offset"])
def test_a_zero_time_is_read_as_people_name_it(header):
    assert one({"length": 300, "p time": 78, header: 3})["p_velocity"] == pytest.approx(4000)


def test_an_unread_column_that_may_be_a_reading_is_named():
    notices = measure(CYLINDER | {"p time": 75, "cable correction": 3, "operator": "AB"}).all_notices()
    (note,) = [notice.text for notice in notices if notice.severity == "warning"]
    assert '"cable correction"' in note
    assert "operator" not in note


def test_a_typed_time_that_lacks_the_other_rows_zero_time_is_named():
    (note,) = [
        notice.text
        for notice in measure(CYLINDER | {"p time": 75, "p zero time": 3}, CYLINDER | {"p time": 75}).notices
    ]
    assert "No zero time is given for the P wave in row " in note
    assert not measure(CYLINDER | {"p time": 75}).notices


def test_a_reference_time_is_not_dropped_from_a_typed_time():
    with pytest.raises(InputError, match="no reference record"):
        measure(CYLINDER | {"p time": 75, "p reference time": 25.4})


def test_a_path_across_the_specimen_sets_the_velocity_and_not_the_density():
    found = one(CYLINDER | {"path length": 150, "p time": 37.5})
    assert found[["p_velocity", "density"]].tolist() == pytest.approx([4000, 2399.35], abs=0.01)
    assert found["p_velocity_sd"] == pytest.approx(4000 * np.hypot(0.002, 0.005), rel=1e-3)
    assert one({"path length": 150, "p time": 37.5})["p_velocity"] == pytest.approx(4000)


def test_a_freeze_thaw_specimen_is_measured_once_and_weighed_each_time():
    first = CYLINDER | {"specimen": "A", "cycles": 0, "transverse frequency": 3800}
    later = {"specimen": "A", "cycles": 36, "mass": 12.72, "transverse frequency": 3420}
    bare = {"specimen": "B", "cycles": 0, "transverse frequency": 3800}
    found = measure(later, first, bare).specimens
    assert found["ed_transverse"][0] == pytest.approx(0.81 * 33.35, abs=0.005)
    assert (found["flags"] == "").all()


def test_a_reading_beside_equal_ones_is_an_outlier_only_if_it_matters():
    rows = [
        CYLINDER | {"longitudinal frequency": hertz} for hertz in (6200, 6201, 6199, 6201, 6200, 6215, 5600)
    ]
    assert measure(*rows).specimens["flags"].str.contains("outlier").tolist() == [False] * 6 + [True]


def test_sizes_in_centimetres_flag_a_resonance():
    found = one({"length": 30, "diameter": 15, "density": 2400, "longitudinal frequency": 6200})
    assert "frequency is unusual" in found["flags"]


def test_a_chord_in_ksi_with_no_unit_is_flagged(tmp_path):
    strain = np.linspace(0, 2000, 100)
    pd.DataFrame({"strain": strain, "stress": strain * 0.004 * (1 - strain / 4000)}).to_csv(
        tmp_path / "curve.csv", index=False
    )
    found = one(CYLINDER | {"stress strain record": str(tmp_path / "curve.csv")})
    assert "check its file's units" in found["flags"]


def test_a_surface_path_gives_a_velocity_and_no_modulus():
    row = CYLINDER | {"p time": 75, "s time": 125}
    found = measure(row | {"transmission": "indirect"}, row | {"transmission": "direct"}).specimens
    assert found["p_velocity"].tolist() == pytest.approx([4000, 4000])
    assert found[["ed_p", "ed_s", "poisson", "static_modulus"]].isna().sum(axis=1).tolist() == [4, 0]
    assert "indirect path" in found["flags"][0]


@pytest.mark.parametrize(
    ("header", "per_microstrain"),
    [("lateral strain (µε)", -1), ("Lateral (mm)", 150e-6), ("Hoop (µm)", np.pi * 150e-3)],
)
def test_a_lateral_gauge_gives_the_static_poisson_s_ratio(tmp_path, header, per_microstrain):
    strain = np.linspace(0, 800, 50)
    curve = {"stress": 0.03 * strain, "strain (µε)": strain, header: 0.18 * strain * per_microstrain}
    pd.DataFrame(curve).to_csv(tmp_path / "curve.csv", index=False)
    result = measure(CYLINDER | {"strength": 40, "stress strain record": str(tmp_path / "curve.csv")})
    assert result.specimens.loc[0, ["chord_modulus", "static_poisson"]].tolist() == pytest.approx([30, 0.18])
    steps = next(block for block in MODULUS.describe(result).blocks if isinstance(block, Steps)).steps
    assert steps[-1].value == pytest.approx(0.18)
