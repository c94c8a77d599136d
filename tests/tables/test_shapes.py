"""Each shape of sheet gives the values of the plain one."""

import datetime as dt

import numpy as np
import pandas as pd
import pytest

from situcrete.core.errors import InputError
from situcrete.core.glossary import Quantity
from situcrete.tables.schema import Across, Schema

PLAIN = [["Specimen", "Mix", "Strength (MPa)"]] + [
    [f"S{number}", "AB"[number > 3], strength]
    for number, strength in enumerate([21.5, 24.0, 22.7, 31.0, 33.2, 30.1], start=1)
]
STRENGTHS = [row[2] for row in PLAIN[1:]]


def text(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def assert_plain(table):
    assert table.frame["strength"].tolist() == STRENGTHS
    assert table.frame["mix"].tolist() == list("AAABBB")


@pytest.mark.parametrize(
    "rows",
    [
        [["Cube results"], ["Job:", "26-114"], [], *PLAIN, [], ["Tested by", "the technician"]],
        [*PLAIN[:4], ["Mean", "", 22.73], *PLAIN[4:], ["Średnia", "", 31.43]],
        [*PLAIN[:4], PLAIN[0], *PLAIN[4:]],
        [["Specimen", "Mix", "Strength"], ["", "", "MPa"], *PLAIN[1:]],
        [["Specimen", "Mix", "Compressive"], ["", "", "strength (MPa)"], *PLAIN[1:]],
        [["", *row] for row in PLAIN],
        [[name, mix if name in ("Specimen", "S1", "S4") else "", value] for name, mix, value in PLAIN],
        [[name, mix if name in ("Specimen", "S1", "S4") else "ditto", value] for name, mix, value in PLAIN],
        [PLAIN[0][::2], ["A"], *(row[::2] for row in PLAIN[1:4]), ["B"], *(row[::2] for row in PLAIN[4:])],
        [["Certificate"], [], *map(list, zip(*PLAIN, strict=True))],
        [["A", "", "", "B"], [*PLAIN[0][::2], "", *PLAIN[0][::2]]]
        + [[*left[::2], "", *right[::2]] for left, right in zip(PLAIN[1:4], PLAIN[4:], strict=True)],
    ],
    ids=str.split("title summaries header-again units wrapped indented once ditto headings turned blocks"),
)
def test_a_shape_is_read_as_text_and_as_a_workbook(read, rows):
    assert_plain(read(text(rows)))
    assert_plain(read({"Sheet1": rows}))


@pytest.mark.parametrize("separator", [";", "\t", "|", " "])
def test_separators_and_decimal_commas(read, separator):
    rows = [["Specimen", "Mix", "Strength"], *PLAIN[1:]]
    assert_plain(read(text(rows, separator).replace(".", ",")))


def test_a_sheet_for_each_group(read):
    header = PLAIN[0][::2]
    sheets = {"Cover": [["Client", "Council"]]} | {
        mix: [header, *(row[::2] for row in PLAIN[1:] if row[1] == mix)] for mix in "AB"
    }
    table = read(sheets)
    assert_plain(table)
    assert str(table.place(4, "strength")) == 'table.xlsx, sheet "B", row 3, column "Strength (MPa)"'
    assert read(sheets, row="B!3=ignore").frame["strength"].tolist() == [21.5, 24.0, 22.7, 31.0, 30.1]
    assert len(read(sheets, sheet="b")) == 3


def test_sheets_of_different_forms_are_asked_about(read):
    with pytest.raises(InputError, match="More than one sheet") as error:
        read({"Cubes": PLAIN, "Other": [["Nr", "Wynik"], [1, 20.5], [2, 19.0]]})
    assert [answer.value for answer in error.value.notices[0].answers] == ["Cubes", "Other"]


def test_repeats_under_a_spanning_header(read):
    rows = [["Nr", "Impacts", "", "", "Diameter (mm)", ""], ["", 1, 2, 3, "top 1", "top 2"]]
    table = read({"S": [*rows, [1, 30, 32, 31, 99, 101], [2, 35, 36, 34, 100, 102]]})
    assert table.frame[table.series("rebound")].to_numpy().tolist() == [[30, 32, 31], [35, 36, 34]]
    assert table.frame["diameter"].tolist() == [100, 101]


def test_naming_a_spanning_header_names_all_under_it(read):
    content = text([["Nr", "Odbicie", "", ""], ["", 1, 2, 3], [1, 30, 32, 31], [2, 35, 36, 34]])
    assert read(content, column="Odbicie=rebound").series("rebound") == [f"rebound_{n}" for n in "123"]


def test_results_side_by_side_become_rows(read):
    table = read("Mix,Cube 1 (MPa),Cube 2 (MPa),Average (MPa)\nA,30,32,31\nB,40,,40\n")
    assert table.frame[["mix", "strength"]].to_numpy().tolist() == [["A", 30], ["A", 32], ["B", 40]]


def test_ages_across_the_columns(read):
    table = read("Mix,18 h,7 days,fc 28 d (psi)\nA,8,30,5000\n")
    assert table.frame["age"].tolist() == [0.75, 7, 28]
    assert table.frame["strength"].tolist() == pytest.approx([8, 30, 34.474], abs=1e-3)


def test_a_merged_name_fills_its_rows_and_a_merged_age_too(read):
    def merge(book):
        book["S"].merge_cells("A2:A3")

    rows = [["Age (days)", "Strength (MPa)"], [3, 20], [None, 21], [7, 30], [7, 31]]
    assert read({"S": rows}, edit=merge).frame["age"].tolist() == [3, 3, 7, 7]


@pytest.mark.parametrize(
    "rows",
    [
        [["Date cast", "Strength"], ["2026-05-14 14:30", 20]],
        [["Date cast", "Time", "Strength"], ["14/05/2026", "2:30 PM", 20]],
        [["Date cast", "Strength"], [46156 + 14.5 / 24, 20]],
        [["Date cast", "Strength"], [1778769000, 20]],
        [["Year", "Month", "Day", "Hour", "Minute", "Strength"], [2026, 5, 14, 14, 30, 20]],
        [["Date cast", "", "Strength"], [dt.date(2026, 5, 14), dt.time(14, 30), 20]],
    ],
)
def test_a_moment_however_it_is_written(read, rows):
    expected = dt.datetime(2026, 5, 14, 14, 30, tzinfo=dt.UTC).timestamp()
    assert read({"S": rows}).frame["cast"].tolist() == [expected]


def test_a_zone_moves_unix_stamps_to_the_site_s_clock(read):
    table = read("Date cast,Strength\n1778769000,20\n", time_zone="America/Los_Angeles")
    assert table.frame[["cast", "cast_offset"]].to_numpy().tolist() == [[1778769000 - 7 * 3600, -7 * 3600]]


def test_the_order_of_a_date_is_found_or_asked(read):
    assert read("Date cast,Date tested\n04/09/2026,07/09/2026\n").frame["age"].tolist() == [3]
    with pytest.raises(InputError, match="could be"):
        read("Date cast,Strength\n04/09/2026,20\n")


def test_sizes_and_units_in_cells(read):
    table = read("Specimen,Wymiar,Age\nA,4x8 in,18 h\nB,100 x 200 mm,2 weeks\nC,150x150x150 mm,3\n")
    assert table.frame["size_2"].tolist() == pytest.approx([203.2, 200, 150])
    assert table.frame["age"].tolist() == [0.75, 14, 3]


def test_a_data_frame_keeps_its_index_and_its_levels(read):
    columns = pd.MultiIndex.from_tuples([("Strength", "MPa"), ("Diameter", "mm")])
    frame = pd.DataFrame([[20.5, 100], [np.nan, 99]], columns=columns, index=pd.Index([7, 8], name="id"))
    table = read(frame)
    assert table.frame["specimen"].tolist() == ["7", "8"]
    assert table.numbered_names() == ["specimen"]
    assert table.frame["diameter"].tolist() == [100, 99]


def test_a_row_named_like_the_others_is_data_even_with_no_reading(read):
    assert read(text([*PLAIN, ["S7", "", ""]])).frame["specimen"].tolist()[-1] == "S7"


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([*PLAIN, [], ["Id", "Age", "Load (kN)"], ["K1", 7, 200]], "Another table starts here"),
        ([*PLAIN, ["S7 B 31.5 100 200"]], "typed into one cell"),
        ([["S0", 100, 20.5], ["Specimen", "D", "Strength"], ["S1", 100, 21.5]], "above the header"),
    ],
)
def test_misplaced_rows_are_asked_about_and_the_answer_reads_on(read, rows, cause):
    with pytest.raises(InputError, match=cause) as error:
        read(text(rows))
    (answer,) = error.value.notices[0].answers
    assert read(text(rows), row=answer.value).frame["strength"].iloc[0] == 21.5


def test_a_percentage_is_not_taken_for_the_amount(read):
    assert read("Strength (%),Strength (MPa)\n80,24\n100,30\n").numbers("strength").tolist() == [24, 30]
    with pytest.raises(InputError, match="not as a percentage"):
        read("Specimen,Strength (%)\nA,80\nB,100\n")


FROST = Schema(
    "frost",
    (
        Quantity("beam", kind="text"),
        Quantity("cycles", usual=(10, 1e4), read=lambda text: "0" if text == "initial" else None),
        Quantity("frequency", unit="Hz", usual=(1000, 3000)),
        Quantity("mass", unit="kg", repeats="mean"),
    ),
    label="beam",
    across=(
        Across("cycles", ("frequency", "mass"), zero=("initial",)),
        Across("beam", ("frequency", "mass"), beside="cycles"),
    ),
)


@pytest.mark.parametrize(
    "text",
    [
        "Cabinet 2\nBalk,0,50,90\nA,2000,1900,1800\nB,2100,2000,1900\n",
        "cycles,A,B,Mean\ninitial,2000,2100,2050\n50,1900,2000,1950\n90,1800,1900,1850\n",
        "Balk,cycles,frequency\nA,0,2000\nA,50,1900\nA,90,1800\nB,0,2100\nB,50,2000\nB,90,1900\n",
    ],
)
def test_counts_from_zero_and_names_may_each_head_the_columns(read, text):
    frame = read(text, FROST).frame.sort_values(["beam", "cycles"])
    assert frame["beam"].tolist() == list("AAABBB") and frame["cycles"].tolist() == [0, 50, 90] * 2
    assert frame["frequency"].tolist() == [2000, 1900, 1800, 2100, 2000, 1900]


@pytest.mark.parametrize("header", ["mass 1,mass 2", "mass top,mass bottom"])
def test_repeats_are_no_counts(read, header):
    table = read(f"beam,{header}\nA,7.0,7.2\n", FROST)
    assert "cycles" not in table and table.numbers("mass") == pytest.approx([7.1])


def test_serial_numbers_over_a_row_of_units_are_names(read):
    table = read("Test 3\n\nForce;1470533;1470534\nkN;mm;mm\n1;2;3\n4;5;6\n", Schema("any", open=True))
    assert list(table.unread) == ["Force (kN)", "1470533 (mm)", "1470534 (mm)"]
