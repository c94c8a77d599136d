import numpy as np
import pytest

from situcrete.core.errors import InputError
from situcrete.core.parsers import amounts_like
from situcrete.core.settings import Settings
from situcrete.tables import guards


def questions(read, content, **options):
    with pytest.raises(InputError) as error:
        read(content, **options)
    return error.value.notices


def test_every_cell_that_is_not_understood_is_asked_about_in_one_round(read):
    content = "Specimen,Curing,Strength (MPa)\nA,water tank,20\nB,nass,lost\n"
    strength, curing = questions(read, content)
    assert (strength.where.row, curing.where.column) == (3, "Curing")
    table = read(content, empty=strength.answers[0].value, cell=curing.answers[0].value)
    assert table.frame["curing"].tolist() == ["wet", "wet"]


def test_a_cell_with_a_number_in_it_is_never_offered_as_empty(read):
    (question,) = questions(read, "Specimen,Strength (MPa)\nA,20\nB,21.2*\n")
    assert [answer.setting for answer in question.answers] == ["cell"]


def test_an_unknown_unit_offers_those_that_fit(read):
    (question,) = questions(read, "Specimen,D (mm),Load (ton)\nA,100,20\n")
    assert "Load (ton)=load (tf)" in [answer.value for answer in question.answers]


def test_a_unit_that_only_the_title_gives_is_used(read):
    table = read("Strengths in kg/cm2\n\nSpecimen,Strength\nA,72\n")
    assert table.frame["strength"].tolist() == pytest.approx([72 * 0.0980665])


def test_a_comma_in_doubt_is_asked_about(read):
    content = 'Specimen,Load (kN)\nA,"1,200"\n'
    assert "decimals or thousands" in questions(read, content)[0].text
    assert read(content, decimal="point").frame["load"].tolist() == [1200]


def test_an_unread_column_is_tried_as_what_its_cells_allow(read):
    table = read("Specimen,Strength (MPa),Nr,Density,Średnica\nA,20,1,99,100\nB,22,2,98,101\n")
    (notice,) = guards.unread_columns(table)
    assert [answer.value for answer in notice.answers if answer.cautious] == ["Średnica=diameter (mm)"]


def test_a_column_in_the_unit_of_a_missing_reading_is_asked_about(read):
    (notice,) = guards.unread_columns(read("Specimen,Wynik (MPa)\nA,20\nB,22\n"))
    assert notice.severity == "question"


def test_a_column_that_could_be_derived_must_agree(read):
    content = "Date cast,Date tested,Age,Strength\n2026-09-04,2026-09-07,{},20\n"
    assert not [notice for notice in read(content.format(3)).notices if notice.severity == "question"]
    (question,) = [notice for notice in read(content.format(1)).notices if notice.severity == "question"]
    ages = [read(content.format(1), column=answer.value).frame["age"].item() for answer in question.answers]
    assert ages == [1, 3]


def test_a_confirmed_contradiction_lapses_when_the_title_changes(read):
    def ask(title, **options):
        table = read(f"f'c = {title} MPa\n\nSpecimen,Strength\nA,20\n")
        return guards.contradiction(
            table,
            Settings.of(options),
            "specified strength",
            "28 MPa",
            lambda text: [amount for amount in amounts_like(text, "MPa") if amount.value != 28],
        )

    assert not ask(28)
    confirm = ask(35)[0].answers[0].value
    assert not ask(35, confirm=confirm)
    assert ask(40, confirm=confirm)


def test_results_pasted_twice_are_tried_without_the_copies(read):
    content = "Specimen,Strength\n" + "".join(f"C{at},{20 + at % 4}\n" for at in range(8))
    (notice,) = guards.repeated_rows(read(content))
    assert notice.answers[0].value == "6-9=ignore"
    assert not list(guards.repeated_rows(read(content, row=notice.answers[1].value)))


def test_notes_and_remarks_are_quoted(read):
    table = read("Specimen,Strength,Remarks\nA1,20,chipped\nA2,21,\n\nNote: A3 broke up\nChecked by,QA\n")
    warnings = [notice.text for notice in table.notices if notice.severity == "warning"]
    assert warnings == ['A note in the table says: "Note: A3 broke up"']
    assert '"chipped" (row 2)' in next(guards.quoted_remarks(table, np.array([True, True]))).text
    assert not list(guards.quoted_remarks(table, np.array([False, True])))


def test_hidden_rows_and_columns_are_named(read):
    def hide(book):
        book["S"].row_dimensions[3].hidden = True
        book["S"].column_dimensions["B"].hidden = True

    table = read({"S": [["Specimen", "Strength (MPa)"], ["A1", 20], ["A2", 21]]}, edit=hide)
    assert {"hidden-rows", "hidden-columns"} <= {notice.code for notice in table.notices}
    assert len(table) == 2
