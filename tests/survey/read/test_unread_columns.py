"""Columns whose loss, or whose misreading, would overstate strength."""

import numpy as np
import openpyxl
import pandas as pd
import pytest

from situcrete import InputError, assess
from situcrete.survey.columns import EXAMPLE_LOCATION

REBOUND = [30, 32, 34, 35, 36, 38, 40, 41, 43]
SURVEY = {"rebound": REBOUND, "core strength": [25, 30] + [None] * 7}


def at_cores(value):
    return [value] * 2 + [None] * 7


@pytest.mark.parametrize(
    "headers",
    [
        ("H (mm)", "D (mm)"),
        ("L (mm)", "Ø (mm)"),
        ("Height", "Dia."),
        ("Capped length (mm)", "Avg. diameter (mm)"),
    ],
)
def test_a_square_core_is_corrected_however_its_size_is_headed(read, headers):
    assert read(SURVEY | dict.fromkeys(headers, at_cores(100))).locations["core"][0] == 0.82 * 25


@pytest.mark.parametrize("header", ["Aspect ratio", "Slenderness", "Length/diameter", "λ"])
def test_headers_of_the_ratio(read, header):
    assert read(SURVEY | {header: at_cores(1)}).locations["core"][0] == 0.82 * 25


def test_a_length_is_the_path_beside_a_time(read):
    at = read({"L (mm)": [400], "Transit time": [100]}).locations
    assert at["velocity"][0] == 4000


def test_the_height_of_a_location_is_no_size(read):
    survey = read(SURVEY | {"Height (m)": [1.5] * 9, "Cover (mm)": at_cores(50), "diameter": at_cores(None)})
    assert survey.locations["core"][0] == 25


def test_an_estimate_is_neither_read_nor_asked_about(read):
    assert read({"rebound": REBOUND, "Estimated strength (MPa)": REBOUND}).locations["core"].isna().all()


@pytest.mark.parametrize(
    ("header", "values", "cause"),
    [
        ("Compressive strength (MPa)", np.round(0.02 * np.square(REBOUND), 1), "look converted"),
        ("f'c (psi)", [4000] * 9, "looks specified"),
    ],
)
def test_strengths_that_no_one_tested_are_not_cores(read, header, values, cause):
    table = {"rebound": REBOUND, header: values}
    with pytest.raises(InputError, match=cause):
        assess(pd.DataFrame(table))
    assert read(table, column=[f"{header}=core strength"]).locations["core"].notna().all()


def test_strengths_with_no_sign_of_a_core_are_asked_about():
    table = pd.DataFrame({"point": ["W1", "W2", "W3"], "Resistencia (MPa)": [21, 24, 26]})
    with pytest.raises(InputError, match="hammer's dial"):
        assess(table)
    assert len(assess(table.rename(columns={"point": "Core no."})).cores) == 3
    assert len(assess(table.assign(diameter=100, length=200)).cores) == 3


def test_scattered_strengths_are_cores(read):
    strengths = [20, 24, 23, 27, 25, 30, 29, 34, 33]
    assert read({"rebound": REBOUND, "strength": strengths}).locations["core"].tolist() == strengths


def test_floors_and_grades_are_groups(read):
    parts = list("AAAAABBBB")
    at = read(SURVEY | {"Floor": parts, "Concrete grade": parts}).locations
    assert at["region"].tolist() == at["mix"].tolist() == parts


def test_a_header_may_say_that_the_path_is_indirect(read):
    at = read({"Direct UPV": [4000, None], "UPV (indirect)": [3500, 3600]}).locations
    assert at["velocity"].tolist() == [4000, 3600]
    assert at["indirect"].tolist() == [False, True]


def test_carbonation_on_the_cores_speaks_for_their_region(read):
    table = {"rebound": [30] * 6, "region": list("AAABBB"), "carbonation": [20, None, 0, 2, None, None]}
    assert read(table).locations["carbonated"].tolist() == [True, True, False, False, False, False]


def test_an_underside_is_struck_upward(read):
    at = read({"rebound": [30] * 4, "direction": ["underside", "U", "side", "H"]}).locations
    assert at["direction"].tolist() == [90, 90, 0, 0]


def test_columns_that_are_only_numbered_are_impacts(read):
    assert read("Point,1,2,3,4,5,6,7,8,9\nA,30,30,30,34,34,34,34,34,34\n").locations["rebound"][0] == 34


def test_the_row_of_the_template_is_no_core(read):
    with pytest.raises(InputError, match=r"row 2.*made-up"):
        read({"location": [EXAMPLE_LOCATION, "C1"], "core strength": [22.5, 12]})


@pytest.mark.parametrize("group", ["Rebound readings", "R"])
def test_impacts_numbered_under_a_merged_header(tmp_path, group):
    book = openpyxl.Workbook()
    book.active.append(["Test no.", group, *[None] * 9, "Core"])
    book.active.append([None, *range(1, 11), "Strength (MPa)"])
    book.active.append(["A", 30, 30, 30, *[34] * 7, 25])
    book.active.merge_cells("B1:K1")
    book.save(tmp_path / "site.xlsx")
    assert assess(tmp_path / "site.xlsx").locations["rebound"].tolist() == [34]


def test_whole_numbers_that_repeat_in_a_large_survey_may_be_its_readings():
    rebound = np.random.default_rng(0).integers(24, 36, 60)
    cores = np.where(np.arange(60) % 10 == 0, 0.9 * rebound + np.arange(60) % 7, np.nan)
    survey = pd.DataFrame({"location": range(60), "Tryb": rebound, "core strength (MPa)": cores})
    with pytest.raises(InputError, match="Tryb"):
        assess(survey, core_size="100x200")
