"""Sheets as laboratories and firms lay them out give what a clean one gives, or a question."""

import numpy as np
import pandas as pd
import pytest

from situcrete import InputError, assess
from tests.survey.read.test_core_results import SITE, WHOLE, given, questions, same, sheet
from tests.survey.read.test_other_readings import CORED

SIZES = ["diameter (mm)", "length (mm)"]
SQUARE = WHOLE.assign(**{"length (mm)": WHOLE["diameter (mm)"]})
HEADER = "Core no.,Location,Strength (MPa)\n"


@pytest.fixture
def judge(tmp_path):
    def verdicts(text, **options):
        path = tmp_path / "cores.csv"
        path.write_text(text, encoding="utf-8")
        result = assess(path, core_size="100x200", specified_strength=30, **options)
        result.report(tmp_path / "job.xlsx")
        return [
            each.standards.query("route == 'aci318'")["verdict"].tolist()
            for each in (result, assess(tmp_path / "job.xlsx"))
        ]

    return verdicts


def asked(judge, text):
    with pytest.raises(InputError) as raised:
        judge(text)
    (notice,) = raised.value.notices
    return notice


@pytest.mark.parametrize(
    "columns",
    [
        {"Rozměr": "Ø100 x 100"},
        {"Maße (cm)": "10 × 10"},
        {"D1 (mm)": 99.5, "D2 (mm)": 100.5, "H (mm)": 100},
    ],
)
def test_sizes_in_one_cell_or_with_two_diameters(columns):
    same(assess(SITE, core_results=sheet().drop(columns=SIZES).assign(**columns)), SQUARE)


@pytest.mark.parametrize("cell", ["2 x 10", "40x60", "300 x 600"])
def test_bars_and_sections_are_no_size(cell):
    assert assess(SITE, core_results=sheet().drop(columns=SIZES).assign(Detail=cell)).as_tested


@pytest.mark.parametrize("diameter", ["diameter (mm)", "Średnica (mm)"])
def test_unread_sizes_on_the_sheet_are_set_against_the_stated_one(diameter):
    results = sheet(SQUARE).rename(columns={"diameter (mm)": diameter, "length (mm)": "Wysokość (mm)"})
    answers = [each.value for each in questions(SITE, results, core_size="2:1")[-1].answers]
    answer = "second table: Wysokość (mm)=core length"
    assert answer in answers
    column = [answer, f"second table: {diameter}=core diameter"]
    same(assess(SITE, core_results=results, column=column), SQUARE)


def test_a_serial_number_and_a_factor_of_one_are_no_ratios(judge):
    text = "Sr. No.,Location,Core strength (MPa),Correction factor\n1,N,26,1.0\n2,E,27,1.0\n3,S,26.5,1.0\n"
    assert judge(text) == [["met"]] * 2
    assert "core ratio" in asked(judge, text.replace("1.0", "0.87")).text


@pytest.mark.parametrize("between", ["", "Average,,25.5"])
def test_sets_of_cores_between_empty_rows_or_averages_are_not_pooled(judge, between):
    # 25.5 MPa is the limit. The first set is under it, and all six are over.
    text = f"{HEADER}1,A,24.6\n2,B,26.0\n3,C,25.8\n{between}\n4,D,26.5\n5,E,25.9\n6,F,27.0\n"
    apart, _, together = asked(judge, text).answers
    assert judge(text, **given(apart)) == [["not met", "met"]] * 2
    assert judge(text, **given(together)) == [["met"]] * 2


def test_a_core_that_is_listed_twice_does_not_make_up_the_three(judge):
    text = f"{HEADER}C1,Slab N,24.1\nC2,Slab S,27.9\nC2,Slab south,27.9\n"
    again, another = asked(judge, text).answers
    assert judge(text, **given(again)) == [[""]] * 2
    assert judge(text, **given(another)) == [["met"]] * 2


def test_signatures_are_no_cores_but_a_lost_core_is(judge):
    text = f"{HEADER}C1,N,26\nC2,E,27\nC3,S,28\n\n"
    assert judge(f"{text}Tested to EN 12504-1,,\nSigned,J M,Checked\n") == [["met"]] * 2
    assert "no strength" in asked(judge, f"{text}C4,W,\n").text


def test_a_second_table_under_the_first_is_refused(judge):
    text = f"{HEADER}C1,N,26\nC2,E,27\nC3,S,28\n\nLater cores\nLocation,Core strength,\nW,12,\n"
    notice = asked(judge, text)
    assert (notice.where.row, notice.text[:13]) == (7, "Another table")


def test_a_list_of_cores_beside_the_survey_is_not_paired_with_its_first_rows():
    beside = sheet().rename(columns={"location": "Taken at"})
    (notice,) = questions(pd.concat([SITE, beside], axis="columns"), None)
    assert notice.code == "said-twice"


def test_locations_that_are_named_among_other_words():
    described = sheet().assign(location=lambda cores: "Column " + cores["location"] + ", north face")
    same(assess(SITE, core_results=described))
    one = sheet().replace({"location": {"P4": "Stair, 2 m from P4"}})
    assert "at P4" in " ".join(each.value for each in questions(SITE, one)[0].answers)


def test_a_time_and_a_path_are_known_by_their_units():
    times = {"Messweg (cm)": 30, "Zeit (µs)": 3e5 / WHOLE["velocity (m/s)"], "Kote (m)": 3.2}
    same(assess(WHOLE.drop(columns="velocity (m/s)").assign(**times)))


@pytest.mark.parametrize(("levels", "regions"), [(np.repeat([1, 2, 3], 12), 3), (np.tile([1, 2, 3], 12), 1)])
def test_levels_are_floors_if_their_rows_stand_together(levels, regions):
    assert len(assess(WHOLE.assign(Level=levels)).regions) == regions


def test_a_class_may_have_its_exposure_after_it():
    result = assess(WHOLE[CORED].assign(**{"specified class": "C 25/30 XC4, XF1"}))
    assert set(result.survey.locations["specified_class"]) == {"C25/30"}


def test_one_workbook_may_hold_the_survey_and_the_results(tmp_path):
    with pd.ExcelWriter(path := tmp_path / "job.xlsx") as book:
        SITE.to_excel(book, sheet_name="Site", index=False)
        sheet().to_excel(book, sheet_name="Lab", index=False)
    assert "`second_sheet`" in questions(path, None)[0].text
    same(assess(path, core_results=path, sheet="Site", second_sheet="Lab"))


def test_a_number_before_a_headers_unit_is_no_specified_strength(judge):
    text = "Slab,Core 1 (MPa),Core 2 (MPa),Core 3 (MPa)\nDeck,26,27,28\n"
    assert judge(text) == [["met"]] * 2


def test_a_title_with_a_higher_grade_is_asked_about(judge):
    assert asked(judge, f"Deck 3 Rck 37\n{HEADER}C1,N,26\nC2,E,27\nC3,S,28\n").code == "said-twice"


def test_a_strength_typed_in_the_next_cell_is_asked_about(judge):
    text = "Location,Rebound,Core strength (MPa),By\nC1,31,26,A\nC2,33,27,B\nC3,34,28,A\nC4,25,,11.4\n"
    assert "no strength" in asked(judge, text).text


THREE = "C1,N,26\nC2,E,27\nC3,S,28\n"


@pytest.mark.parametrize(
    "title",
    [
        "f'c:,35",
        "Specified strength (MPa),35",
        "f'c = 5 ksi",
        "Grade 40 concrete",
        "Equivalent cube strengths",
    ],
)
def test_a_caption_that_contradicts_the_options_is_asked_about(judge, title):
    assert asked(judge, f"{title}\n{HEADER}{THREE}").code == "said-twice"


def test_a_caption_that_agrees_is_not(judge):
    assert judge(f"Specified strength (MPa),30\nJob no.,45\n{HEADER}{THREE}") == [["met"]] * 2


def test_a_column_of_units_is_used(judge):
    text = "Core no.,Strength,Unit\nC1,40,kg/cm2\nC2,41,kg/cm2\nC3,42,kg/cm2\n"  # about 4 MPa
    assert judge(text) == [["not met"]] * 2


def test_a_core_whose_name_ends_in_a_colon_counts(judge):
    text = "Core no.,Length (mm),Strength (MPa)\nC1,200,26\nC2,200,27\nC3,200,28\nC4:,200,18\n"
    assert judge(text, confirm="one placement") == [["not met"]] * 2


def test_lower_corrected_strengths_beside_ours_are_asked_about(judge):
    text = "Core no.,Core strength (MPa),Corrected (MPa)\nC1,26,22\nC2,27,21.5\nC3,28,22.1\n"
    assert asked(judge, text).where.column == "Corrected (MPa)"


@pytest.mark.parametrize("title", ["Cores with L/D = 1.25", "Cores of 100 mm diameter and 100 mm long"])
def test_a_title_with_shorter_cores_is_asked_about(tmp_path, title):
    (path := tmp_path / "cores.csv").write_text(f"{title}\n{HEADER}{THREE}", encoding="utf-8")
    with pytest.raises(InputError, match="core size that is used") as raised:
        assess(path, core_size="2:1")
    assert assess(path, core_size=raised.value.notices[0].answers[0].value).regions["mean"][0] < 24


def test_a_column_that_gives_way_to_the_cores_numbers_is_not_said_to_name_the_locations():
    cores = {"Core": ["C1", "C2", "C3"], "Core strength (MPa)": [26, 27, 28], "Photo": ["a1", "a2", "a3"]}
    result = assess(pd.DataFrame(cores), core_size="100x200")
    assert result.locations["location"].tolist() == cores["Core"]
    assert "column-guessed" not in [notice.code for notice in result.all_notices()]
