import csv
import io
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
import xlwt
from hypothesis import given
from hypothesis import strategies as st

from situcrete import InputError
from situcrete.core.settings import Settings
from situcrete.files import disk, workbook
from situcrete.survey.columns import SURVEY
from situcrete.tables.reading import read_table, settled
from situcrete.tables.schema import Schema

HEADER = ["location", "rebound", "velocity (m/s)", "core strength (MPa)"]
ROWS = [["Pilé 1", 31.5, 4210, 25.3], ["007", 28, 3950, ""], ["C", 35, 4400, 31]]
BODY = "Pilé 1,31.5,4210,25.3\n007,28,3950,\nC,35,4400,31\n"
CLEAN = ",".join(HEADER) + "\n" + BODY
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
ANY = Schema("any", open=True)


@pytest.fixture
def read(tmp_path):
    def read_text(text, encoding="utf-8", **options):
        path = tmp_path / "site.csv"
        path.write_bytes(text.encode(encoding))
        return read_table(path, SURVEY, Settings.of(options))

    return read_text


def assert_is_the_survey(table):
    assert list(table.frame["location"]) == ["Pilé 1", "007", "C"]
    numbers = table.frame[["rebound", "velocity", "core_strength"]].to_numpy()
    np.testing.assert_allclose(numbers, [[31.5, 4210, 25.3], [28, 3950, np.nan], [35, 4400, 31]])


SPELLINGS = {
    "clean": CLEAN,
    "semicolons and decimal commas": EUROPEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "title above semicolons": "Bridge 4, north pier\n\n" + EUROPEAN,
    "captions": "Location:,Block A\nDate:,2026-03-01\n" + CLEAN,
    "Excel's separator line": "sep=;\n" + EUROPEAN,
    "offset": ",,\n" + "".join(f",,{line}\n" for line in CLEAN.splitlines()),
    "empty rows": CLEAN.replace("\n", "\n,,,\n\n"),
    "a row of dashes": CLEAN.replace("\n", "\n,-,-,-\n", 1),
    "usual spellings": "ID,RN,UPV,fc core\n" + BODY,
    "case and brackets": "LOCATION,Rebound Number,Vp [M/S],Core Strength (N/mm²)\n" + BODY,
    "units as suffixes": "location,rebound,velocity_m_s,strength_mpa\n" + BODY,
    "headers with colons": "Location:,Rebound:,Velocity:,Core strength:\n" + BODY,
    "row of units": "location,rebound,velocity,core strength\n,-,m/s,MPa\n" + BODY,
    "units given twice": ",".join(HEADER) + "\n,,m/s,MPa\n" + BODY,
    "groups above": "Location,Readings,,Core\n,rebound,velocity (m/s),strength (MPa)\n" + BODY,
    "dash for empty": CLEAN.replace("3950,", "3950,-"),
    "n/a for empty": CLEAN.replace("3950,", "3950,N/A"),
    "notes and a mean below": CLEAN + "Mean,31.5,4187,28.2\n\nNote: dry surface\n",
    "thousands commas": CLEAN.replace("4210", '"4,210"').replace("3950", '"3,950"'),
    "thousands points": EUROPEAN.replace("4210", "4.210").replace("3950", "3.950").replace("4400", "4.400"),
    "thousands spaces": EUROPEAN.replace("4210", "4\u202f210"),
    "units in cells": CLEAN.replace("25.3", "25.3 MPa"),
    "km/s with three decimals": EUROPEAN.replace("m/s", "km/s")
    .replace("4210", "4,210")
    .replace("3950", "3,950")
    .replace("4400", "4,400"),
}


@pytest.mark.parametrize("text", SPELLINGS.values(), ids=SPELLINGS)
def test_a_file_as_people_type_it_reads_like_a_clean_one(read, text):
    assert_is_the_survey(read(text))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_encodings(read, encoding):
    assert_is_the_survey(read(CLEAN.replace("MPa", "N/mm²"), encoding))


@pytest.mark.parametrize("suffix", [".xlsx", ".ods"])
def test_workbook_with_an_offset_table_on_a_later_sheet(tmp_path, suffix):
    path = tmp_path / f"site{suffix}"
    with pd.ExcelWriter(path) as book:
        pd.DataFrame({"Read me": ["Survey of block A"]}).to_excel(book, sheet_name="Cover", index=False)
        pd.DataFrame(ROWS, columns=HEADER).to_excel(
            book, sheet_name="Data", index=False, startrow=3, startcol=2
        )
    table = read_table(path, SURVEY, Settings())
    assert_is_the_survey(table)
    assert list(table.frame.index) == [5, 6, 7]


def test_merged_names_belong_to_each_of_their_rows(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["region", "location", "rebound", "velocity", "core strength"])
    book.active.append([None, None, None, "m/s", "MPa"])
    for region, row in zip(["East", None, "West"], ROWS, strict=True):
        book.active.append([region, *row])
    for cells in ("A1:A2", "B1:B2", "C1:C2", "A3:A4"):
        book.active.merge_cells(cells)
    book.save(tmp_path / "site.xlsx")
    table = read_table(tmp_path / "site.xlsx", SURVEY, Settings())
    assert_is_the_survey(table)
    assert list(table.frame["region"]) == ["East", "East", "West"]


def test_spaces_inside_a_tabbed_table_do_not_part_it(tmp_path):
    (tmp_path / "log.txt").write_text(
        "Date Time\tedge (C)\n06/13/2026 09:00 AM\t21.5\n06/13/2026 10:00 AM\t22\n"
    )
    assert list(read_table(tmp_path / "log.txt", ANY, Settings()).headers) == ["Date Time", "edge (C)"]


def test_old_excel(tmp_path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data")
    for row, cells in enumerate([HEADER, *ROWS]):
        for column, cell in enumerate(cells):
            sheet.write(row, column, cell)
    book.save(str(tmp_path / "site.xls"))
    assert_is_the_survey(read_table(tmp_path / "site.xls", SURVEY, Settings()))


def test_a_dataframe_is_read_and_left_as_it_was():
    frame = pd.DataFrame(ROWS, columns=HEADER).set_index("location")
    before = frame.copy()
    assert_is_the_survey(read_table(frame, SURVEY, Settings()))
    pd.testing.assert_frame_equal(frame, before)


def test_strong_cores_in_a_dataframe_are_in_the_house_unit():
    table = read_table(pd.DataFrame({"core strength": [95.0]}), SURVEY, Settings())
    assert table.frame["core_strength"].item() == 95


def test_sheets_of_one_form_are_joined_unless_one_is_chosen(tmp_path):
    path = tmp_path / "site.xlsx"
    with pd.ExcelWriter(path) as book:
        pd.DataFrame(ROWS[:1], columns=HEADER).to_excel(book, sheet_name="East", index=False)
        pd.DataFrame(ROWS, columns=HEADER).to_excel(book, sheet_name="West", index=False)
    assert len(read_table(path, SURVEY, Settings())) == 4
    assert_is_the_survey(read_table(path, SURVEY, Settings(sheet=("west",))))


@pytest.mark.parametrize(
    ("header", "cell", "name", "expected"),
    [
        ("velocity (km/s)", 4.2, "velocity", 4200),
        ("velocity (ft/s)", 10000, "velocity", 3048),
        ("velocity", 4.2, "velocity", 4200),
        ("velocity", 13000, "velocity", 3962.4),
        ("core strength [psi]", 4000, "core_strength", 27.579),
        ("core strength", 4000, "core_strength", 27.579),
        ("core strength (kgf/cm2)", 300, "core_strength", 29.420),
        ("core strength", 1000, "core_strength", 6.895),
        ("core strength (psi)", '"3,046"', "core_strength", 21.001),
        ("core diameter (in)", 4, "core_diameter", 101.6),
    ],
)
def test_units(read, header, cell, name, expected):
    table = read(f"location,{header}\nA,{cell}\n")
    assert table.frame[name].item() == pytest.approx(expected, abs=1e-3)
    assert any(each.code == "unit-guessed" for each in table.notices) == (header[-1] not in ")]")


@pytest.mark.parametrize("mapping", ["Speed=velocity", "velocity=speed", {"Speed": "velocity (m/s)"}])
def test_mapping_a_column(read, mapping):
    assert_is_the_survey(read(CLEAN.replace("velocity", "Speed"), column=mapping))


def test_rows_set_aside_are_named(read):
    notes = str(read("Block A\n" + CLEAN + "Average,31.5,4187,28.2\n").notices)
    assert "summaries in row 6" in notes


@pytest.mark.parametrize(
    ("text", "cause", "row"),
    [
        (CLEAN.replace("3950", "39x0"), "not a number", 3),
        (CLEAN.replace("3950", "3_950"), "not a number", 3),
        (CLEAN.replace("3950", "1e99"), "infinite", 3),
        (CLEAN.replace("3950", "39500"), "not a possible velocity", 3),
        (CLEAN.replace("25.3", "36 kN"), "not in a unit of core strength", 2),
        (CLEAN.replace("31.5", "31,5"), "has 5 cells", 2),
        (CLEAN.replace("007", '"007'), "quotation mark", 3),
        (CLEAN + "Column C4 north face,void,,\n", "not a number", 5),
        (CLEAN.replace("m/s", "furlongs"), "not a known unit", None),
        ("location,core strength\nA,100\n", "could be MPa or kgf", None),
        ("location,core strength\nA,300\n", "could be psi or kgf", None),
        ("location,UPV,Vp\nA,4000,4100\n", "could be the velocity", None),
        ("location,carbonation,carbonation\nA,30,31\n", "could be the carbonation", None),
        (",".join(HEADER), "no rows", None),
        ("30,4000\n31,4100\n", "No header", None),
        ("", "empty", None),
    ],
)
def test_refusals_name_the_cause_and_the_row(read, text, cause, row):
    with pytest.raises(InputError, match=cause) as refusal:
        settled(read(text), Settings())
    assert (refusal.value.file, refusal.value.row) == ("site.csv", row)


def test_a_comma_that_nothing_settles_is_refused(tmp_path):
    (tmp_path / "mixes.txt").write_text("mix\tsand\nA\t1,250\n", encoding="utf-8")
    with pytest.raises(InputError, match="decimals or thousands"):
        read_table(tmp_path / "mixes.txt", ANY, Settings()).unread_numbers("sand")


@pytest.mark.parametrize(
    ("text", "limit"),
    [("a,b\n" + "1,2\n" * (workbook.MOST_ROWS + 1), "rows"), ("a," * 3000 + "\n" + "1," * 3000, "columns")],
    ids=["rows", "columns"],
)
def test_size_limits(read, text, limit):
    with pytest.raises(InputError, match=f"limit of .* {limit}"):
        read(text)


def test_file_size_limit(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as stream:
        stream.truncate(disk.LARGEST_FILE + 1)
    with pytest.raises(InputError, match="larger than the limit"):
        read_table(tmp_path / "huge.csv", ANY, Settings())


def test_unpacked_size_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(workbook, "LARGEST_UNPACKED_WORKBOOK", 1000)
    with zipfile.ZipFile(tmp_path / "packed.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 2000)
    with pytest.raises(InputError, match="unpacks to more"):
        read_table(tmp_path / "packed.xlsx", ANY, Settings())


def test_a_stray_far_cell_is_refused_before_the_sheet_is_allocated(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(HEADER)
    book.active["ZZ900000"] = "stray"
    book.save(tmp_path / "stray.xlsx")
    with pytest.raises(InputError, match="stray cells"):
        read_table(tmp_path / "stray.xlsx", ANY, Settings())


def test_an_uploaded_table_reaches_only_its_own_folder(tmp_path):
    upload = disk.Upload(tmp_path / "table.csv")
    for written in ("../secret.csv", "/srv/secret.csv", "C:\\data\\secret.csv", ".."):
        reached = disk.linked_path(upload, written)
        assert reached.resolve().parent == tmp_path.resolve()


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    target = tmp_path / "report.pdf"
    target.write_bytes(b"old")
    for failure, seen in (
        (OSError(28, "No space left on device"), InputError),
        (KeyboardInterrupt(), KeyboardInterrupt),
    ):

        def fail(_, failure=failure):
            raise failure

        monkeypatch.setattr(disk.os, "fsync", fail)
        with pytest.raises(seen):
            disk.write_whole(target, b"new")
        assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


@given(
    values=st.lists(st.integers(1_000, 60_000), min_size=1, max_size=8),
    decimals=st.integers(0, 3),
    style=st.sampled_from([(",", "."), (";", ","), (";", "."), ("\t", ","), ("\t", ".")]),
)
def test_separator_and_decimal_mark_never_change_a_number(tmp_path_factory, values, decimals, style):
    separator, mark = style
    texts = [f"{value / 1000:.{decimals}f}" for value in values]
    stream = io.StringIO()
    rows = [[f"L{at}", text.replace(".", mark)] for at, text in enumerate(texts)]
    csv.writer(stream, delimiter=separator).writerows([["location", "core strength (MPa)"], *rows])
    path = tmp_path_factory.mktemp("marks") / "site.csv"
    path.write_text(stream.getvalue(), newline="", encoding="utf-8")
    assert list(read_table(path, SURVEY, Settings()).frame["core_strength"]) == list(map(float, texts))


def test_utf_8_with_many_symbols_is_not_taken_for_windows_text(read):
    rows = "".join(f"W1.{at}\tAK\t17\t✓\t{4000 + at}\t-\t-\t-\tH\n" for at in range(12))
    table = read(f"Punto\tOperator\tTemp (°C)\tChecked\tUPV\tØ (mm)\tLength (mm)\tCore (psi)\tFace\n{rows}")
    assert {"Temp (°C)", "Ø (mm)"} <= set(table.headers)


def test_a_title_over_impacts_that_are_only_numbered(read):
    table = read("Table 3. In-situ test results\nPoint,1,2,3,4,5\nA,34,35,36,33,32\nB,36,31,34,36,38\n")
    assert table.frame["rebound_5"].tolist() == [32, 38]


@pytest.mark.parametrize(
    "footer", ["Date,15/03/2026", "Signed: ____,Date: 15/03/2026", "Tested by,,JM,Checked by"]
)
def test_a_signature_under_columns_of_dates_and_initials(read, footer):
    rows = "".join(f"P{at},12/03/2026,JM,{30 + at}\n" for at in range(4))
    table = read(f"Location,Tested,Operator,Rebound\n{rows}\n{footer}\n")
    assert table.frame["rebound"].tolist() == [30, 31, 32, 33] and len(table.notes) == 1


def test_of_two_lengths_the_cores_is_on_the_cored_rows(read):
    rows = "A,300,75,yes,94,100,25\nB,300,74,no,,,\nC,300,73,yes,94,98,27\nD,300,76,no,,,\n"
    table = read(f"ID,L (mm),Time (µs),Cored?,Dia. mm,Length (mm),Core strength\n{rows}")
    assert (table.header("path_length"), table.header("core_length")) == ("L (mm)", "Length (mm)")
    assert list(table.unread) == ["Cored?"]


def test_a_height_at_every_location_is_no_length_of_a_core(read):
    table = read("Point,Height (m),Rebound,Core strength\nP1,1.2,30,25\nP2,1.4,31,\nP3,0.9,33,27\n")
    assert list(table.unread) == ["Height (m)"]


def test_a_row_of_units_may_fill_only_the_first_cell(read):
    assert read("UPV,Rebound\nkm/s,\n4.1,30\n4.2,31\n").frame["velocity"].tolist() == pytest.approx(
        [4100, 4200]
    )
