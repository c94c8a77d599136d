"""A firm describes its form once."""

import json
from pathlib import Path

import pytest

from situcrete.core.errors import InputError
from situcrete.files.saved import save_document
from situcrete.tables.layout import layouts_document

FORM = "Próbka;Wynik;Stary\nA1;210;3\nA2;brak;4\nWzorzec;300;5\n"
ANSWERS = {"column": {"Wynik": "strength (kgf/cm2)", "Stary": "ignore"}, "empty": "brak", "row": "4=ignore"}
VERSION_1 = Path(__file__).parents[1] / "fixtures" / "layout-1.json"


@pytest.fixture
def saved(read, tmp_path):
    save_document(path := tmp_path / "form.json", layouts_document([read(FORM, **ANSWERS).layout]))
    return path


def test_a_saved_layout_reads_the_next_sheet_under_a_longer_title(read, saved):
    table = read("Week 2\n\nPróbka;Wynik;Stary\nWzorzec;300;5\nB1;brak;1\nB2;250;2\n", layout=saved)
    assert table.frame["strength"].dropna().tolist() == pytest.approx([250 * 0.0980665])
    assert not table.unread


def test_what_was_said_of_a_row_lapses_when_the_row_changes(read, saved):
    assert len(read(FORM.replace("Wzorzec;300", "A3;120"), layout=saved)) == 3


def test_a_sheet_that_does_not_fit_is_refused_with_the_difference(read, saved):
    with pytest.raises(InputError, match='no column "Stary", and the layout has no column "Nowy"'):
        read(FORM.replace("Stary", "Nowy"), layout=saved)


def test_format_version_1_opens(read):
    assert read(FORM, layout=VERSION_1).frame["strength"].iloc[0] == pytest.approx(210 * 0.0980665)


@pytest.mark.parametrize("damage", [{"parts": []}, {"columns": [{"colour": 1}]}, {"cells": 3}])
def test_a_damaged_layout_is_refused(read, saved, damage):
    content = json.loads(saved.read_text(encoding="utf-8"))
    content["layouts"][0] |= damage
    saved.write_text(json.dumps(content), encoding="utf-8")
    with pytest.raises(InputError, match="damaged"):
        read(FORM, layout=saved)
