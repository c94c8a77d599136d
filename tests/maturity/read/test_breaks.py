"""Breaks as sites and laboratories write them."""

import numpy as np
import openpyxl
import pandas as pd
import pytest

from situcrete import InputError, calibrate_maturity
from situcrete.maturity.read.breaks import read_breaks
from situcrete.maturity.read.strengths import read_verification
from situcrete.maturity.settings import CalibrateSettings, EstimateSettings

AGES = [1, 2, 3, 7, 14, 28]
STRENGTHS = np.array([8.0, 13.0, 17.0, 27.0, 33.0, 38.0])
CAST = pd.Timestamp("2026-05-04")
TESTED = CAST + pd.to_timedelta(AGES, "D")
BATH = {"age (days)": AGES, "temperature (C)": 20}


def read(table, **options):
    return read_breaks(pd.DataFrame(table), None, CalibrateSettings.of(options)).frame


def verify(table, **options):
    return read_verification(pd.DataFrame(table), EstimateSettings.of(options), "", None)


@pytest.mark.parametrize("form", ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%y", "%d-%b-%Y"])
@pytest.mark.parametrize(
    "headers", [("Date cast", "Date tested"), ("成型日期", "试验日期"), ("Gjuten", "Provad")]
)
def test_ages_come_from_two_dates(headers, form):
    dates = dict(zip(headers, (CAST.strftime(form), TESTED.strftime(form)), strict=True))
    assert list(read(dates | {"strength": STRENGTHS}, curing_temperature=20)["age"]) == AGES


def test_times_of_day_count_where_both_are_given():
    table = {"Cast": "2026-05-14", "At": "14:00", "Tested": ["2026-05-15"], "Hour": "08:00", "strength": 9}
    assert list(verify(table).frame["age"]) == pytest.approx([0.75])
    alone = verify({"Tested": ["2026-05-16 20:00"], "strength": 9}, cast="2026-05-14 08:00")
    assert list(alone.frame["age"]) == pytest.approx([2.5])


def test_dates_that_read_two_ways_are_asked_about():
    table = {"Cast": "03/04/2026", "Tested": ["04/05/2026"], "strength": 9}
    with pytest.raises(InputError, match="date_order"):
        verify(table)
    assert list(verify(table, cast="2026-04-03 08:00").frame["age"]) == [31]


def test_breaks_of_another_days_pour_are_left_out():
    table = {"Cast": ["2026-05-12", "2026-05-14"], "Tested": "2026-05-16", "strength": [25, 14]}
    assert list(verify(table, cast="2026-05-14 08:00").frame["strength"]) == [14]


@pytest.mark.parametrize(
    ("size", "area"),
    [
        ({"Diameter (mm)": 150, "Height (mm)": 300}, 17671.46),
        ({"Dia (in)": 4}, 8107.32),
        ({"Kantenlänge (mm)": 150}, 22500),
        ({"Length": 151, "Width": 149, "Height": 150}, 22499),
        ({"Area (cm²)": 100}, 10000),
        ({"Size": "150x150x150"}, 22500),
        ({"Size": ["100 x 200 mm", *[""] * 5]}, 7853.98),
        ({"Size": "6x12"}, 18241.47),
        ({"Dimensiones (cm)": "Ø15"}, 17671.46),
    ],
)
def test_strength_is_the_load_over_the_area(size, area):
    frame = read(BATH | size | {"Max load (kN)": STRENGTHS * area / 1000})
    assert list(frame["strength"]) == pytest.approx(list(STRENGTHS), rel=1e-5)


@pytest.mark.parametrize(
    ("size", "message"),
    [
        ({}, "no specimen size"),
        ({"Size": 150}, "Size=diameter"),
        ({"Size": "Ø100x100"}, "diameters long"),
    ],
)
def test_a_load_needs_a_plain_size(size, message):
    with pytest.raises(InputError, match=message):
        read(BATH | size | {"Load (kN)": STRENGTHS * 10})


@pytest.mark.parametrize(
    "headers",
    [
        ("Provino 1 (MPa)", "Provino 2 (MPa)"),
        ("CP1", "CP2"),
        ("Kub A (MPa)", "Kub B (MPa)"),
        ("Cube 1C", "Cube 2C"),
        ("cube_1_mpa", "cube_2_mpa"),
    ],
)
def test_specimens_side_by_side(headers):
    frame = read(BATH | dict(zip(headers, (STRENGTHS, STRENGTHS - 2), strict=True)))
    assert list(frame["strength"]) == list(np.c_[STRENGTHS, STRENGTHS - 2].ravel())


def test_loads_side_by_side():
    frame = read(BATH | {"side (mm)": 100, "Load 1 (kN)": STRENGTHS * 10, "Load 2 (kN)": STRENGTHS * 9})
    assert list(frame["strength"][:2]) == pytest.approx([8, 7.2])


def test_a_mean_is_not_counted_beside_its_specimens():
    frame = read(BATH | {"Cube 1": STRENGTHS + 1, "Cube 2": STRENGTHS - 1, "Mean strength": STRENGTHS})
    assert list(frame["strength"]) == list(STRENGTHS)


def test_numbered_columns_that_do_not_follow_the_strengths_are_no_specimens():
    frame = read(BATH | {"strength (MPa)": STRENGTHS, "Probe 1": [20, 21] * 3, "Probe 2": [21, 20] * 3})
    assert list(frame["strength"]) == list(STRENGTHS)


def test_values_written_once_for_their_group():
    table = {
        "mix": ["A", *[""] * 11],
        "age": np.c_[AGES, [np.nan] * 6].ravel(),
        "temperature (C)": [20, *[np.nan] * 11],
        "strength": STRENGTHS.repeat(2),
    }
    frame = read(table, mix="A")
    assert (list(frame["age"]), set(frame["temperature"])) == (list(np.repeat(AGES, 2)), {20})


@pytest.mark.parametrize(
    ("columns", "options"),
    [
        ({"Tweede kubus (MPa)": STRENGTHS * 0.8}, {}),
        ({"Bagno (°C)": 35}, {"curing_temperature": 20}),
        ({"temperature (C)": [20, 20, 20, 20, 2, 20]}, {}),
    ],
)
def test_what_could_lower_the_curve_is_asked_about(columns, options):
    table = {"age (days)": AGES} if "curing_temperature" in options else BATH
    table = pd.DataFrame(table | {"strength (MPa)": STRENGTHS} | columns)
    with pytest.raises(InputError) as asked:
        calibrate_maturity(table, **options)
    answer = next(offered for offered in asked.value.notices[0].answers if "ignore" in offered.value)
    assert len(calibrate_maturity(table, **options, **{answer.setting: answer.value}).breaks) >= 5


def test_other_figures_in_mpa_raise_no_question():
    extras = {"Specified (MPa)": 30, "SD (MPa)": STRENGTHS / 25, "Same (psi)": STRENGTHS * 145.04}
    assert len(calibrate_maturity(pd.DataFrame(BATH | {"strength (MPa)": STRENGTHS} | extras)).breaks) == 6


def test_a_missing_break_is_asked_about_unless_it_is_still_to_come():
    for age, severity in ((2, "question"), (28, "warning")):
        notices = verify({"age (days)": [2, age], "strength (MPa)": [22, np.nan]}).notices
        assert [notice.severity for notice in notices if notice.code == "no-strength"] == [
            *dict.fromkeys(["warning", severity])
        ]


def test_loads_in_pounds_with_thousands(tmp_path):
    rows = [
        f'{age},4x8,"{load}"' for age, load in ((1, "21,667"), (3, "42,000"), (7, "53,100"), (28, "62,832"))
    ]
    (tmp_path / "breaks.csv").write_text("\n".join(["age,size (in),load (lbf)", *rows]), encoding="utf-8")
    result = calibrate_maturity(tmp_path / "breaks.csv", curing_temperature=23)
    assert result.breaks["strength"].iloc[-1] == pytest.approx(34.47, abs=0.01)  # 5000 psi


@pytest.mark.parametrize("form", ["{} days", "fc {} d (MPa)", "Strength ({} days)", "{}天强度"])
def test_ages_across_the_columns(form):
    table = pd.DataFrame([STRENGTHS], columns=[form.format(age) for age in AGES])
    result = calibrate_maturity(table, curing_temperature=20)
    assert (list(result.breaks["age"]), list(result.breaks["strength"])) == (AGES, list(STRENGTHS))
    assert all(notice.severity == "note" for notice in result.all_notices())
    with pytest.raises(InputError):
        read(table.set_axis([f"{age} days (kN)" for age in AGES], axis=1), curing_temperature=20)


def test_baths_across_the_columns():
    table = {"age": AGES, "Strength at 20 °C (MPa)": STRENGTHS, "Strength at 95 °F (MPa)": STRENGTHS + 4}
    assert list(read(table)["temperature"]) == pytest.approx([20, 35] * 6)
    with pytest.raises(InputError, match="its own temperature"):
        read(table, curing_temperature=20)
    marked = {"age": AGES, "Cube 1C (MPa)": STRENGTHS, "Cube 2C (MPa)": STRENGTHS}
    assert list(read(marked, curing_temperature=20)["temperature"]) == [20] * 12


def test_each_age_may_have_its_own_unit():
    table = {"temperature (C)": 20, "strength": STRENGTHS}
    ages = [0.75, *AGES[1:]]
    assert list(read(table | {"age": ["18 h", *(f"{age} d" for age in AGES[1:])]})["age"]) == ages
    assert list(read(table | {"age": ["18 h", *AGES[1:]]})["age"]) == ages


def test_mixes_side_by_side_are_not_pooled():
    table = BATH | {"C30 (MPa)": STRENGTHS, "C25 (MPa)": 0.85 * STRENGTHS}
    with pytest.raises(InputError, match="another mix") as asked:
        calibrate_maturity(pd.DataFrame(table))
    for answer, count in zip(asked.value.notices[0].answers, (12, 6, 6), strict=True):
        assert len(read(table, **{answer.setting: answer.value})) == count


def test_columns_that_only_share_a_name_with_the_age_or_the_strength():
    dates = {"Date molded": CAST, "Date broken": TESTED, "Dia. (in)": 4, "Load (kN)": STRENGTHS * 8.10732}
    specified = {"Edad": AGES, "f'c (MPa)": 30, "Resistencia (MPa)": STRENGTHS}
    for table in (dates, specified):
        frame = read(table, curing_temperature=20)
        assert (list(frame["age"]), list(frame["strength"])) == (AGES, pytest.approx(STRENGTHS))


def test_a_zero_for_a_break_to_come_is_named():
    with pytest.raises(InputError, match="row 7"):
        read(BATH | {"strength": [*STRENGTHS[:5], 0]})


@pytest.mark.parametrize(
    ("title", "remark"), [("Wasserbad 35°C", "ok"), ("Trial mix", "bath at 95 °F"), ("Bath:,35 °C", "ok")]
)
def test_a_warmer_bath_named_in_words_is_asked_about(tmp_path, title, remark):
    table = pd.DataFrame({"age (days)": AGES, "strength (MPa)": STRENGTHS, "remarks": remark})
    (path := tmp_path / "breaks.csv").write_text(f"{title}\n{table.to_csv(index=False)}", encoding="utf-8")
    with pytest.raises(InputError, match="curing_temperature='35 °C'"):
        calibrate_maturity(path, curing_temperature=20)
    assert set(calibrate_maturity(path, curing_temperature=35).breaks["temperature"]) == {35}
    assert len(calibrate_maturity(path, curing_temperature=20, confirm="curing temperature").breaks) == 6


def answers(table, **options):
    with pytest.raises(InputError) as asked:
        calibrate_maturity(pd.DataFrame(table) if isinstance(table, dict) else table, **options)
    return [{answer.setting: answer.value} for answer in asked.value.notices[0].answers]


@pytest.mark.parametrize(("unit", "factor"), [("MPa", 1), ("psi", 145)])
def test_a_second_specimen_under_an_unknown_header_joins_the_first(unit, factor):
    table = BATH | {f"strength ({unit})": STRENGTHS * factor, "Companion": STRENGTHS * 0.9 * factor}
    assert [len(read(table, **answer)) for answer in answers(table)] == [12, 6]


def test_another_mix_under_an_unknown_header_is_asked_about():
    table = pd.DataFrame(BATH | {"strength": STRENGTHS, "Receptuur": "M2"})
    (confirm,) = answers(table, mix="M1")
    assert calibrate_maturity(table, mix="M1", **confirm).curve.mix == "M1"


def test_ages_that_disagree_with_the_dates_are_asked_about():
    table = BATH | {"Date cast": CAST, "Date tested": TESTED + pd.Timedelta(days=2), "strength": STRENGTHS}
    assert [read(table, **answer)["age"][0] for answer in answers(table)] == [1, 3]


def test_cubes_never_pass_for_cylinders(tmp_path):
    table = pd.DataFrame(BATH | {"Cube strength (MPa)": STRENGTHS})
    assert answers(table, basis="cylinder") == [{"basis": "cube"}]
    assert calibrate_maturity(table).curve.basis == "cube"
    rows = pd.DataFrame(BATH | {"strength": STRENGTHS}).to_csv(index=False)
    (path := tmp_path / "breaks.csv").write_text(f"150 mm cubes\n{rows},,\nTested by,J. Smith,\n")
    assert list(answers(path, basis="cylinder")[0]) == ["confirm"]


def test_an_option_fills_no_gaps_of_a_column_that_disagrees_with_it():
    baths = [20, 20, 20, 20, 20, 20, 30, 30, np.nan, 30, 30, 30]
    table = {"age": AGES * 2, "temperature (C)": baths, "strength": [*STRENGTHS, *STRENGTHS + 2]}
    assert answers(table, curing_temperature=20) == [{"confirm": "curing temperature: 20.0 °C in row 10"}]


def test_a_cube_register_with_merged_baths_and_ages_in_weeks(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Cube ref", "Age (weeks)", "Curing temp (°C)", "Strength (MPa)"])
    for bath, first in ((20, 2), (30, 6)):
        for weeks, strength in zip((1, 2, 4, 8), STRENGTHS[2:], strict=True):
            book.active.append([f"T{7 * weeks}C", weeks, bath, strength + bath / 10])
        book.active.merge_cells(f"C{first}:C{first + 3}")
    book.save(path := tmp_path / "cubes.xlsx")
    breaks = calibrate_maturity(path).breaks
    assert (list(breaks["temperature"]), list(breaks["age"][:4])) == ([20] * 4 + [30] * 4, [7, 14, 28, 56])


def test_a_specimen_s_name_is_no_curing_temperature():
    table = {"Ref": [f"T{age}C" for age in AGES], "age (days)": AGES, "strength (MPa)": STRENGTHS}
    assert len(calibrate_maturity(pd.DataFrame(table), curing_temperature=20).breaks) == 6


def test_a_set_of_cubes_under_each_age():
    table = {
        f"{age} days {cube}": [strength + cube]
        for age, strength in zip(AGES, STRENGTHS, strict=True)
        for cube in (1, 2)
    }
    assert list(read(table, curing_temperature=20)["age"]) == list(np.repeat(AGES, 2))


def test_how_field_breaks_were_cured_is_quoted():
    notices = verify({"age": [3], "strength": [24], "Curing": ["Lab cured"]}).notices
    assert ['"Lab cured"' in notice.text for notice in notices if notice.severity == "warning"] == [True]


def test_a_first_row_of_amounts_is_no_header(tmp_path):
    (path := tmp_path / "breaks.csv").write_text(
        "Age,Strength\n24 h,9 MPa\n3 d,21 MPa\n7 d,30 MPa\n28 d,38 MPa"
    )
    assert list(calibrate_maturity(path, curing_temperature=20).breaks["age"]) == [1, 3, 7, 28]


def test_each_specimen_is_read_where_a_column_beside_it_gives_its_set_s_mean():
    means = np.c_[STRENGTHS + 0.5, [np.nan] * 6].ravel()
    table = {
        "age": np.repeat(AGES, 2),
        "Cube strength": np.c_[STRENGTHS, STRENGTHS + 1].ravel(),
        "Mean strength": means,
    }
    assert len(calibrate_maturity(pd.DataFrame(table), curing_temperature=20).breaks) == 12


def test_a_column_headed_curing_is_offered_as_the_temperature():
    table = {"Curing": ["20 °C", "35 °C"], "1 day": [8, 15], "3 days": [18, 26], "28 days": [38, 37]}
    with pytest.raises(InputError) as asked:
        read(table)
    frame = read(table, column=asked.value.notices[0].answers[0].value)
    assert sorted(frame["temperature"]) == [20, 20, 20, 35, 35, 35]


def test_days_under_a_header_of_hours_are_asked_about(breaks):
    hourly = breaks.rename(columns={"age (days)": "age (h)"})
    with pytest.raises(InputError, match="days are more likely") as asked:
        calibrate_maturity(hourly)
    oldest = [
        calibrate_maturity(hourly, column=answer.value).breaks["age"].max()
        for answer in asked.value.notices[0].answers
    ]
    assert oldest == pytest.approx([28, 28 / 24])


def test_a_title_s_specimen_size_must_agree_with_the_diameter(breaks, tmp_path):
    loads = breaks.drop(columns="strength").assign(
        **{"load (kN)": 7.854 * breaks["strength"], "diameter (mm)": 100}
    )
    path = tmp_path / "breaks.csv"
    path.write_text("Cylinders 4 x 8 in\n" + loads.to_csv(index=False))
    assert calibrate_maturity(path).breaks["strength"].max() == pytest.approx(
        breaks["strength"].max(), abs=0.01
    )
    path.write_text("Cylinders 150 x 300 mm\n" + loads.to_csv(index=False))
    with pytest.raises(InputError, match="specimen size that is used is 100 mm") as asked:
        calibrate_maturity(path)
    assert len(calibrate_maturity(path, confirm=asked.value.notices[0].answers[0].value).breaks) == 6
