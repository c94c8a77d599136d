import numpy as np
import pandas as pd
import pytest

from situcrete import InputError, measure_modulus
from situcrete.modulus.job import MODULUS
from situcrete.report.blocks import Headline

LONG = "specimen,cycles,transverse frequency (Hz)"


@pytest.fixture
def measure(tmp_path):
    def measured(*lines, **options):
        (tmp_path / "t.csv").write_text("\n".join(lines), encoding="utf-8")
        result = measure_modulus(tmp_path / "t.csv", **options)
        MODULUS.describe(result)
        return result

    return measured


def factors(result):
    return result.durability["durability_factor"].tolist()


def test_two_diameters_a_load_and_two_dates(measure):
    header = "specimen,cast,tested,D1 (mm),D2 (mm),height (mm),mass (kg),failure load (kN),UPV (m/s)"
    rows = (
        "A,03/02/2026,17/02/2026,99.6,100.4,200,3.77,314.16,4400",
        "B,03/02/2026,03/03/2026,100,104,102,2,300,4400",
    )
    result = measure(header, *rows)
    table = result.specimens
    assert table["age"].tolist() == [14, 28] and table["diameter"].tolist() == [100, 102]
    assert table["strength"].tolist() == pytest.approx([40, np.nan], nan_ok=True, rel=1e-4)
    assert {"sizes-differ", "no-strength"} <= {notice.code for notice in result.all_notices()}
    with pytest.raises(InputError, match="is -7 days, which is not possible"):
        measure(header, "A,2026-03-20,2026-03-13,100,100,200,3.77,314,4400")


def machine_file(path, names, scales):
    """Three loadings from 5 MPa to a third of 54 MPa, of a 30 GPa cylinder, zeroed just after the start."""
    stress = np.interp(np.arange(310), [10, 60, 110, 160, 210, 260, 309], [5, 18, 5, 18, 5, 18, 5])
    movement = -(stress - 5) / 30_000 * 100 + 0.3 * (np.arange(310) < 4)
    noise = np.random.default_rng(0).normal(0, 2e-5, (len(names), 310))
    columns = {name: movement * scale + own for name, scale, own in zip(names, scales, noise, strict=True)}
    pd.DataFrame({"Force (kN)": -stress * np.pi * 2.5, **columns}).to_csv(path, index=False)


@pytest.mark.parametrize(
    ("names", "scales", "modulus", "flag"),
    [
        (["Stroke (mm)", "LVDT 1 (mm)", "LVDT 2 (mm)"], [5, 0.9, 1.1], 30, ""),
        (["c1 (mm)", "c2 (mm)", "c3 (mm)", "c4 (mm)", "c5 (mm)"], [5, 0.9, -1, 1.1, 0], 30, ""),
        (["Ext 1 (µm)", "Ext 2 (µm)", "Lateral (µm)"], [900, 1100, 200], 30, ""),
        (["Ext 1 (mm)", "Ext 2 (mm)"], [1, 0], 30, "does not follow"),
        (["c1 (mm)", "c2 (mm)"], [5, 1], np.nan, "may be the crosshead"),
        (["A (mm)", "B (mm)", "C (mm)"], [0.6, 1.1, 1.3], 30, "check the centring"),
        (["A (mm)", "B (mm)", "C (mm)"], [1, 1, 3], 30, "as far as a crosshead"),
        (["Compressometer (mm)", "Extensometer (mm)"], [1, 0.2], 30, "lateral gauge"),
        (["SG1 (mm)", "SG2 (mm)", "SG3 (mm)", "SG4 (mm)"], [1, 1, -0.2, -0.2], 30, "lateral gauge"),
        (["位移 (mm)"], [5], np.nan, "machine's own"),
        (["Crosshead (mm)"], [5], np.nan, "machine's own"),
        (["Displacement (mm)"], [5], np.nan, "machine's own"),
    ],
)
def test_a_testing_machines_export(measure, tmp_path, names, scales, modulus, flag):
    machine_file(tmp_path / "run.csv", names, scales)
    header = "diameter (mm),length (mm),gauge length (mm),strength (MPa),stress strain record"
    row = measure(header, "100,200,100,54,run.csv").specimens.iloc[0]
    assert row["chord_modulus"] == pytest.approx(modulus, rel=0.005, nan_ok=True)
    assert flag in row["flags"] if flag else not row["flags"]


def test_real_exports_agree_with_the_machine(shared_data):
    folder = shared_data / "moduli"
    table = pd.read_csv(folder / "cylinders.csv").rename(columns={"entered_strength_mpa": "strength"})
    table["stress strain record"] = [str(folder / "records" / name) for name in table.pop("record")]
    found = measure_modulus(table).specimens["chord_modulus"]
    assert found.tolist() == pytest.approx((table["modulus_mpa"] / 1000).tolist(), rel=0.02)


@pytest.mark.parametrize(
    "lines",
    [
        ("beam,0,150,300", "A,2000,1900,1800", "B,2000,1950,1900"),
        ("beam,0 cycles (kHz),150 cycles (kHz),300 cycles (kHz)", "A,2,1.9,1.8", "B,2,1.95,1.9"),
        ("beam,f0 (Hz),f150 (Hz),f300 (Hz)", "A,2000,1900,1800", "B,2000,1950,1900"),
        ("Prisma,Initial (Hz),150 cycles (Hz),300 cycles (Hz)", "A,2000,1900,1800", "B,2000,1950,1900"),
        ("beam,Frequency (kHz) 0,150,300", "A,2,1.9,1.8", "B,2,1.95,1.9"),
        ("beam,Initial transverse frequency (Hz),150,300", "A,6000,5700,5400", "B,6000,5850,5700"),
        ("beam,cycles run,total cycles,f", "A,0,0,2000", "A,300,300,1800", "B,0,0,2000", "B,9,300,1900"),
        ("beam,N=0,N=150,N=300", "A,2000,1900,1800", "B,2000,1950,1900"),
        (",Cycles,,", "beam,0,150,300", "A,2000,1900,1800", "B,2000,1950,1900"),
        ("beam,Frequency (Hz),,", ",0,150,300", "A,2000,1900,1800", "B,2000,1950,1900"),
        ("beam,,0,150,300", "A,frequency (Hz),2000,1900,1800", ",mass (g),7000,6990,6930",
         "B,frequency (Hz),2000,1950,1900", ",mass (g),7000,7000,7000"),
        ("cycles,A (Hz),B (Hz)", "0,2000,2000", "150,1900,1950", "300,1800,1900"),
        ("cycles,A,B,Mean", "0,2000,2000,2000", "150,1900,1950,1925", "300,1800,1900,1850"),
        ("Balk,cycles,frequency (Hz)", "A,0,2000", "A,300,1800", "B,0,2000", "B,300,1900"),
        ("Travetto,dopo 0 cicli,dopo 150 cicli,dopo 300 cicli", "A,2000,1900,1800", "B,2000,1950,1900"),
        ("beam,Number of cycles,,", ",0,150,300", "A,2000,1900,1800", "B,2000,1950,1900"),
        ("Cycles,0,150,300", "A,2000,1900,1800", "B,2000,1950,1900"),
        (",0,150,300", "A,2000,1900,1800", "B,2000,1950,1900"),
        ("Provino,Frequenza iniziale (Hz),Frequenza 300 cicli (Hz)", "A,2000,1800", "B,2000,1900"),
        (LONG, "A,Initial,2000", "A,300 cycles,1800", "B,0 cycles,2000", "B,300,1900"),
        ("beam,Anzahl FTW,Frequenz (Hz)", "A,0,2000", "A,300,1800", "B,0,2000", "B,300,1900"),
    ],
)  # fmt: skip
def test_each_layout_gives_the_same_factors(measure, tmp_path, lines):
    result = measure(*lines)
    assert factors(result) == pytest.approx([81, 90.25])
    result.report(tmp_path / "r.xlsx")
    assert factors(measure_modulus(tmp_path / "r.xlsx")) == pytest.approx([81, 90.25])


def test_messages_point_into_the_users_own_table(measure):
    with pytest.raises(InputError, match='row 3, column "150"'):
        measure("beam,0,150,300", "A,2000,1900,1800", "B,2000,19x0,1900")
    result = measure("beam,0,150,300", "A,2000,1900,1800", "B,2000,1950,2900")
    assert np.isnan(factors(result)[1]) and result.notices[0].where.row == 3


@pytest.mark.parametrize(
    "lines",
    [
        ("beam,0,150,300", "A,7000,6650,6300"),
        (",Cycles,,", "beam,0,150,300", "A,7000,6650,6300"),
        ("beam,cycles so far,cycles added,f (Hz)", "A,0,0,2000", "A,150,150,1900", "A,300,150,1800"),
        ("beam,Wechsel,frequency (Hz)", "A,0,2000", "A,150,1900", "A,300,1800"),
    ],
)
def test_what_the_sheet_does_not_say_is_asked(measure, lines):
    with pytest.raises(InputError) as error:
        measure(*lines)
    answer = error.value.notices[0].answers[0]
    assert factors(measure(*lines, **{answer.setting: answer.value})) == pytest.approx([81])


def test_mass_loss_length_change_and_each_mixs_mean(measure):
    header = (
        "mix,beam,gauge length (mm),f 0 (Hz),f 300 (Hz),mass 0 (g),mass 300 (g),comparator 0,comparator 300"
    )
    rows = "X,A,250,2000,1800,7000,6930,1.0,1.1", "X,B,250,2000,1900,7000,6790,2.0,2.2"
    result = measure(header, *rows, "Y,C,250,2000,1900,7000,6930,1,1.1", "Y,D,250,2000,,7000,,1,")
    mixes = result.mix_durability.set_index("mix")[["durability_factor", "mass_loss", "length_change"]]
    assert mixes.loc["X"].tolist() == pytest.approx([85.625, 2, 0.06]) and mixes.loc["Y"].isna().all()
    report = MODULUS.describe(result)
    assert report.title == "Resistance to freezing and thawing"
    assert [block.value for block in report.blocks if isinstance(block, Headline)] == ["86", "none"]


def test_a_beam_that_fell_apart_has_the_lowest_factor_that_its_readings_allow(measure):
    rows = LONG, "B,0,2000", "B,300,1800", "A,0,2000", "A,150,1900"
    assert factors(measure(*rows, "A,200,Broken")) == pytest.approx([30, 81])
    assert factors(measure(*rows, confirm="A fell apart")) == pytest.approx([30, 81])
    assert factors(measure(*rows, "A,200,kaputt", fell_apart="kaputt")) == pytest.approx([30, 81])
    assert np.isnan(factors(measure(*rows))[0])
    with pytest.raises(InputError, match='"kaputt" is not a number'):
        measure(*rows, "A,200,kaputt")


def test_a_row_with_a_word_is_not_taken_for_the_header(measure):
    result = measure(
        "Cabinet 2", "Travetto,0,150,300", "A,2000,1900,1800", "B,2000,1900,rotto", column="Travetto=specimen"
    )
    assert factors(result) == pytest.approx([81, 30])


def test_a_long_last_step_does_not_raise_a_failed_beams_factor(measure):
    assert np.isnan(factors(measure(LONG, "A,0,2000", "A,50,1900", "A,100,1750", "A,250,1540")))


def test_a_mix_written_once_holds_where_cycles_run_across(measure):
    rows = "X,A,2000,1900,1800", ",B,2000,1950,1900", "Y,C,2000,1900,1600", ",D,2100,1995,1890"
    mixes = measure("mix,beam,0,150,300", *rows).mix_durability
    assert mixes["durability_factor"].tolist() == pytest.approx([85.625, 72.5])


def test_each_beam_may_have_a_column_for_each_reading(measure):
    header = "cycles,Beam 1 mass (g),Beam 1 freq (Hz),Mass Beam 2 (g),Freq Beam 2 (Hz)"
    table = measure(header, "0,7000,2000,7000,2000", "300,6930,1800,6860,1900").durability
    assert table["specimen"].tolist() == ["Beam 1", "Beam 2"]
    assert table[["durability_factor", "mass_loss"]].to_numpy() == pytest.approx(
        np.array([[81, 1], [90.25, 2]])
    )


@pytest.mark.parametrize(
    "lines",
    [
        ("Numune No,Ø (mm),Ht (mm),mass (g),Tempo 1 (µs),Tempo 2 (µs)", "A,100,200,3770,49.8,50.2"),
        ("specimen,d (mm),height 1,height 2,mass (g),UPV1,UPV2,UPV3", "A,100,199,201,3770,3990,,4010"),
        ("specimen,Abmessungen (mm),mass (g),time (us)", "A,Ø100 x 200,3770,50"),
        ("specimen,size (cm),mass (kg),time (us)", "A,10×10×40,9.6,100"),
        ("specimen,cube size (mm),mass (kg),time (us)", "A,150,8.1,37.5"),
    ],
)
def test_sizes_and_repeats_as_laboratories_write_them(measure, tmp_path, lines):
    result = measure(*lines)
    result.report(tmp_path / "r.xlsx")
    for table in (result.specimens, measure_modulus(tmp_path / "r.xlsx").specimens):
        assert table["specimen"][0] == "A"
        assert table["ed_p"][0] == pytest.approx(0.9 * 2400 * 4000**2 / 1e9, rel=1e-4)


def test_unlike_repeats_and_a_doubtful_shape_are_not_guessed_at(measure):
    with pytest.raises(InputError, match="row 2: The row's readings of the p time differ"):
        measure("length,time 1,time 2,time 3", "200,50,50.2,80")
    with pytest.raises(InputError, match="not numbered as repeats"):
        measure("length,UPV 3 (m/s),UPV 7 (m/s)", "200,4000,4070")
    for size in ("150x150", "75x100x400"):
        with pytest.raises(InputError, match="needs its path"):
            measure("size (mm),time (us)", f"{size},50")


def test_a_slip_shows_in_a_batch_of_three_and_in_a_frozen_mass(measure):
    rows = (f"200,100,{mass},9800" for mass in (3770, 3077, 3760))
    flags = measure("length,diameter,mass (g),long freq", *rows).specimens["flags"]
    assert flags.tolist() == [
        "",
        "The longitudinal modulus is an outlier in its batch, and still counts in the mean",
        "",
    ]
    flags = measure(f"{LONG},mass (g)", "A,0,2000,7370", "A,300,1800,7730").specimens["flags"]
    assert "mass has risen" in flags[1]


@pytest.mark.parametrize("header", ["Peso dopo {} cicli", "Vikt efter {} cycles (g)"])
def test_a_cubes_masses_are_not_taken_for_frequencies(measure, header):
    with pytest.raises(InputError):
        measure(f"specimen,{header.format(0)},{header.format(300)}", "A,2400,2350")


def test_a_standing_prism_is_loaded_and_rung_along_its_height(measure):
    header = "length,width,height,mass (g),load (kN),long freq,time (us)"
    row = measure(header, "100,100,300,7200,400,6500,25").specimens.iloc[0]
    assert row[["strength", "p_velocity"]].tolist() == pytest.approx([40, 4000])
    assert row["ed_longitudinal"] == pytest.approx(2400 * (2 * 0.3 * 6500) ** 2 / 1e9)


def test_a_beam_pasted_under_another_name_does_not_raise_its_mix(measure):
    rows = "X,A,2000,1950,1900", "X,B,2000,1900,1600", "X,C,2000,1950,1900"
    with pytest.raises(InputError, match="repeat earlier ones"):
        measure("mix,beam,0,150,300", *rows)


def test_headings_are_no_specimens_and_a_remark_stands_beside_the_factor(measure):
    rows = (
        "Cabinet one,,,",
        "A,0,2000,",
        "A,300,1800,corner chipped",
        "Cabinet two,,,",
        "B,0,2000,",
        "B,300,1900,",
    )
    result = measure(f"{LONG},remarks", *rows)
    assert factors(result) == pytest.approx([81, 90.25]) and len(result.specimens) == 4
    assert any("corner chipped" in notice.text for notice in result.all_notices())


@pytest.mark.parametrize("readings", ["7000,6990", "0.24,0.23"])
def test_bare_columns_that_are_unlike_frequencies_give_no_factor(measure, readings):
    with pytest.raises(InputError, match="no frequency column"):
        measure("cycles,A,B", f"0,{readings}", f"300,{readings}")


def test_a_title_that_plans_a_longer_test_is_asked_about(measure):
    lines = LONG, "A,0,2000", "A,300,1800"
    assert factors(measure("Read every 36 cycles, to 300 cycles", *lines)) == pytest.approx([81])
    with pytest.raises(InputError, match="planned_cycles"):
        measure("Procedure A, 500 cycles", *lines)
    assert np.isnan(factors(measure("Procedure A, 500 cycles", *lines, planned_cycles=500)))


def test_a_dynamic_modulus_that_names_no_method_is_asked_about(measure):
    with pytest.raises(InputError, match="By transverse resonance"):
        measure("specimen,Ed (GPa),density", "A,35,2400")


def test_a_title_may_give_the_unit_of_bare_readings(measure):
    assert factors(measure("Frequencies in kHz", "beam,0,36,300", "A,2,1.98,1.8")) == pytest.approx([81])


def test_remarks_and_dates_are_carried_to_the_output(measure):
    result = measure("beam,Date,cycles,f (Hz),Notes", "A,2026-01-05,0,2000,", "A,2026-03-02,300,1800,scaled")
    assert result.specimens[["Date", "Notes"]].iloc[1].tolist() == ["2026-03-02", "scaled"]


def test_a_mode_s_name_alone_is_a_frequency_only_in_a_unit_of_frequency(measure):
    header = "length (mm),diameter (mm),density (kg/m3),Longitudinal (kHz),Transverse"
    found = measure(header, "300,150,2400,6.2,33.1").specimens
    assert found["longitudinal_frequency"][0] == 6200 and np.isnan(found["transverse_frequency"][0])
