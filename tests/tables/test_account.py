"""Every sheet, row and cell is used, set aside by the user, or set aside by us with its other reading."""

import openpyxl
import pandas as pd
import pytest
import xlsxwriter
import xlwt
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow

from situcrete import InputError
from situcrete.core.glossary import Quantity, words
from situcrete.core.settings import Settings
from situcrete.core.verdicts import lowered, try_other_readings
from situcrete.tables.reading import read_table
from situcrete.tables.schema import Schema

QUANTITIES = (
    Quantity("location", ("测区",), "text"),
    Quantity("floor", kind="text", fills_down=True),
    Quantity("rebound", ("回弹值",)),
    Quantity("core", unit="MPa"),
    Quantity("rubber", unit="%"),
    Quantity("ratio"),
    Quantity("carbonation", unit="mm", upper_limits=True),
)
COLUMNS = Schema("cores", QUANTITIES)
CORES = "location,rebound,core (MPa)\nC1,30,21.0\nC2,34,26.5\nC3,38,30.2\n"


def read(path, **options):
    return read_table(path, COLUMNS, Settings.of(options))


ANY = Schema("any", open=True)


@pytest.fixture
def typed(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "site.csv").write_text(text, encoding=encoding)
        return tmp_path / "site.csv"

    return save


@pytest.fixture
def book(tmp_path):
    def save(rows, change=lambda sheet: None):
        made = openpyxl.Workbook()
        for row in rows:
            made.active.append(row)
        change(made.active)
        made.save(tmp_path / "site.xlsx")
        return tmp_path / "site.xlsx"

    return save


def lowest_core(path, **options):
    """A job whose verdict is the lowest core."""
    settings, table = Settings.of(options), read(path, **options)
    lowest = table.frame["core"].min()

    def compare(other):
        found = read_table(table, COLUMNS, other).frame["core"].min()
        return f"the lowest core is {found}" if lowered({"core": lowest}, {"core": found}) else ""

    try_other_readings(table.notices, settings, compare)
    return lowest


@pytest.mark.parametrize("label", ["Mittelwert", "平均值", "Gemiddelde", "Keskiarvo", "Floor 1 average"])
def test_a_mean_is_found_from_its_numbers_in_any_language(typed, label):
    assert list(read(typed(f"{CORES}{label},34,25.9\n")).frame["location"]) == ["C1", "C2", "C3"]


@pytest.mark.parametrize("row", ["North median,22,7.5", "Total station wall,22,7.5", "Roof,22,7.5"])
def test_a_location_is_not_dropped_for_its_name(typed, row):
    assert lowest_core(typed(f"{CORES}{row}\n")) == 7.5


def test_a_numbered_location_that_equals_the_mean_is_data(typed):
    assert len(read(typed(f"{CORES}C4,34,25.9\n")).frame) == 4


def test_a_doubtful_row_is_asked_about_only_if_it_would_lower_the_verdict(typed):
    assert lowest_core(typed(f"{CORES}Median,36,29.0\n")) == 21
    path = typed(f"{CORES}Median,22,7.5\n")
    with pytest.raises(InputError, match=r"If this row is data, the lowest core is 7\.5") as asked:
        lowest_core(path)
    answers = asked.value.notices[0].answers
    assert [lowest_core(path, **{each.setting: each.value}) for each in answers] == [7.5, 21]


def test_rows_that_the_user_leaves_out_are_named_beside_the_verdict(typed):
    table = read(typed(CORES), row="2-3=ignore")
    assert list(table.frame["location"]) == ["C3"]
    assert [(each.severity, "rows 2, 3" in each.text) for each in table.notices] == [("warning", True)]


@pytest.mark.parametrize("options", [{"row": "9=data"}, {"row": "3"}, {"sheet": "A"}, {"encoding": "none"}])
def test_an_option_that_cannot_apply_is_refused(typed, options):
    with pytest.raises(InputError, match=next(iter(options))):
        read(typed(CORES), **options)


@pytest.mark.parametrize("error", ["#VALUE!", "#DIV/0!", "#N/A"])
@pytest.mark.parametrize("place", [0, 1])
def test_an_error_cell_is_refused_only_where_it_is_needed(book, error, place):
    rows = [["location", "core", "check"], ["C1", 21, error], ["C2", 26, 1]]
    assert len(read(book(rows)).frame) == 2
    rows[2][place] = error
    with pytest.raises(InputError, match="row 3"):
        read(book(rows))
    assert read(book(rows), empty=error).frame["core"].count() == 2 - place


def test_a_formula_with_no_stored_value_is_refused(book, tmp_path):
    with pytest.raises(InputError, match=r"row 3.*no stored value"):
        read(book([["location", "core"], ["C1", 21], ["C2", "=B2-9"]]))
    with xlsxwriter.Workbook(tmp_path / "zero.xlsx") as made:
        sheet = made.add_worksheet()
        sheet.write_row(0, 0, ["location", "core"])
        sheet.write_row(1, 0, ["C1"])
        sheet.write_formula(1, 1, "=3*7", value=21)
        sheet.write_row(2, 0, ["C2", "=B2-9"])
    with pytest.raises(InputError, match=r"row 3.*no stored value"):
        read(tmp_path / "zero.xlsx")


def test_percent_cells_are_percentages(book, tmp_path):
    def as_percent(sheet):
        sheet["A2"].number_format, sheet["B2"].number_format = "0.0%", "0%"
        sheet["A3"].number_format = '0"%"'

    frame = read(book([["rubber (%)", "ratio"], [0.3, 0.45], [15, 0.5]], as_percent)).frame
    assert frame.to_dict("list") == {"rubber": [30, 15], "ratio": [0.45, 0.5]}

    old = xlwt.Workbook()
    sheet = old.add_sheet("Mixes")
    sheet.write(0, 0, "rubber")
    sheet.write(1, 0, 0.3, xlwt.easyxf(num_format_str="0%"))
    old.save(str(tmp_path / "old.xls"))
    assert read(tmp_path / "old.xls").frame["rubber"].item() == 30

    document, table = OpenDocumentSpreadsheet(), Table(name="Mixes")
    for cell in (
        TableCell(valuetype="string", stringvalue="rubber"),
        TableCell(valuetype="percentage", value=0.3),
    ):
        table.addElement(row := TableRow())
        row.addElement(cell)
    document.spreadsheet.addElement(table)
    document.save(tmp_path / "open.ods")
    assert read(tmp_path / "open.ods").frame["rubber"].item() == 30


def test_a_hidden_sheet_never_wins(book):
    def add_hidden(sheet):
        old = sheet.parent.create_sheet("Old")
        for row in (["location", "rebound", "core"], ["C1", 40, 50]):
            old.append(row)
        old.sheet_state = "hidden"

    table = read(book([["core"], [21]], add_hidden))
    assert table.frame["core"].item() == 21
    assert '"Old" (hidden)' in table.notices[0].text


def test_another_sheet_of_numbers_is_asked_about_whatever_its_headers(book):
    def add(sheet):
        other = sheet.parent.create_sheet("Laboratory")
        for row in (["Probe", "Druck"], ["K1", 12]):
            other.append(row)

    with pytest.raises(InputError, match="sheet='Laboratory'"):
        lowest_core(book([["location", "core"], ["C1", 21]], add))


def test_a_second_page_with_no_header_is_asked_about(book):
    with pytest.raises(InputError, match="sheet='Page 2'"):
        lowest_core(
            book(
                [["location", "rebound", "core"], ["C1", 30, 21]],
                lambda sheet: sheet.parent.create_sheet("Page 2").append(["C2", 24, 9.5]),
            )
        )


def test_a_cover_sheet_is_not_asked_about(book):
    def add(sheet):
        cover = sheet.parent.create_sheet("Cover", 0)
        for row in (["Project", "Quay Street"], ["Job", 1042], ["Client", "Harbour board"]):
            cover.append(row)

    assert lowest_core(book([["location", "core"], ["C1", 21]], add)) == 21


def test_a_second_tables_answer_reaches_it_and_not_the_main_one(typed):
    path = typed(f"{CORES}C4,31,void\n")
    with pytest.raises(InputError) as asked:
        read_table(path, COLUMNS, Settings().for_other_table())
    settings = Settings().answered(asked.value.notices[0].answers[0])
    assert read_table(path, COLUMNS, settings.for_other_table()).frame["core"].count() == 3
    with pytest.raises(InputError, match="void"):
        read_table(path, COLUMNS, settings)


def test_to_discard_a_cell_with_a_number_is_not_offered(typed):
    with pytest.raises(InputError) as refused:
        read(typed(f"{CORES}C4,31,17.2*\n"))
    assert [answer.setting for answer in refused.value.notices[0].answers] == ["cell"]


def test_hidden_rows_are_read_and_named(book):
    def hide(sheet):
        sheet.row_dimensions[3].hidden = True

    table = read(book([["location", "core (MPa)"], ["C1", 21], ["C2", 9]], hide))
    assert table.frame["core"].min() == 9
    assert "row 3" in table.notices[0].text


@pytest.mark.parametrize(
    ("floors", "expected"),
    [
        (["G", "", "1", ""], ["G", "G", "1", "1"]),
        (["G", "G", "", "1"], ["G", "G", "", "1"]),
        (["", "G", "", ""], ["", "G", "", ""]),
    ],
)
def test_a_name_written_once_holds_for_its_group_but_a_lost_one_stays_lost(floors, expected):
    assert list(read(pd.DataFrame({"floor": floors, "rebound": 30})).frame["floor"]) == expected


def test_an_upper_limit(typed):
    assert list(read(typed("location,carbonation\nA,<1\nB,12\n")).frame["carbonation"]) == [1, 12]


def test_another_code_page(typed):
    path = typed("测区,回弹值\n一层,30\n", "gbk")
    assert read(path, encoding="gbk").frame.to_dict("list") == {"location": ["一层"], "rebound": [30]}


def test_decimal_commas_after_a_unit(typed):
    path = typed("Date/Time,Unit,Value\n30/01/15 9:58:01,C,34,622\n30/01/15 10:08:01,C,35\n")
    assert list(read_table(path, ANY, Settings()).unread_numbers("Value")) == [34.622, 35]


@pytest.mark.parametrize(
    ("header", "expected"),
    [("airTemp2", "air temp 2"), ("TAir", "t air"), ("Basınç (MPa)", "basinc mpa"), ("强度kN", "强度 kn")],
)
def test_words(header, expected):
    assert " ".join(words(header)) == expected
