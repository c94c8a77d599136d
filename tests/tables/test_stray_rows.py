"""Rows and DataFrames that look like a plain table and are not."""

import re

import numpy as np
import pandas as pd
import pytest

from situcrete import InputError
from situcrete.core.settings import Settings
from situcrete.survey.columns import SURVEY
from situcrete.tables.reading import read_table
from situcrete.tables.schema import Schema

HEADER = "location,rebound,velocity (m/s)\n"
FIRST, SECOND = "A,31,4200\nB,33,4300\n", "D,30,4100\nE,32,4100\n"
FRAME = pd.DataFrame({"location": ["A", "B"], "rebound": [31, 33], "velocity (km/s)": [4.2, 4.3]})
ANY = Schema("any", open=True)


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "site.csv").write_text(text, encoding="utf-8")
        return tmp_path / "site.csv"

    return save


def read(table):
    return read_table(table, SURVEY, Settings())


@pytest.mark.parametrize("label", ["Mean", "Subtotal", "Floor 1 average", "Average (floor)", "TOTAL:"])
def test_each_groups_summary_is_set_aside_and_named(saved, label):
    path = saved(f"{HEADER}{FIRST}{label},32,4250\nSD,1.4,71\n{SECOND}{label},31,4100\n")
    for table in (read(path), read(pd.read_csv(path))):
        assert list(table.frame["location"]) == ["A", "B", "D", "E"]
        assert set(re.findall(r"\b\d\b", " ".join(n.text for n in table.notices))) >= set("458")


def test_a_summary_beside_its_groups_name(saved):
    text = "mix,cube,strength\nM1,a,30\nM1,b,32\nM1,mean,31\nM2,a,40\nM2,b,42\n,mean,41\n"
    assert list(read_table(saved(text), ANY, Settings()).unread_numbers("strength")) == [30, 32, 40, 42]


@pytest.mark.parametrize(
    "text",
    [
        "location,finish,rebound\nA,good,30\nB,average,31\nC,poor,32\n",
        "finish,rebound\naverage,30\ngood,31\naverage,32\n",
        "finish,rebound\ngood,30\naverage,31\naverage,32\n",
        "location,rebound\nA,30\nSD,31\nMean tide wall,32\n",
    ],
)
def test_a_category_or_a_name_is_no_summary(saved, text):
    assert list(read(saved(text)).frame["rebound"]) == [30, 31, 32]


def test_a_repeated_header_is_set_aside_unless_its_unit_differs(saved):
    assert list(read(saved(HEADER + FIRST + HEADER + SECOND)).frame.index) == [2, 3, 5, 6]
    with pytest.raises(InputError, match="row 4"):
        read(saved(HEADER + FIRST + HEADER.replace("m/s", "ft/s") + SECOND))


def test_readings_above_the_header_are_refused(saved):
    with pytest.raises(InputError, match=r"row 1: .* above the header"):
        read(saved(FIRST + HEADER + SECOND))


@pytest.mark.parametrize(
    "title", ["Job,1234", "Job:,12,2026", "Date,2026-05-14,10:00", "1,2,3", "Max,33,4300"]
)
def test_a_title_with_numbers_is_still_a_title(saved, title):
    assert len(read(saved(f"{title}\n{HEADER}{FIRST}")).frame) == 2


def test_a_first_header_that_stands_a_row_higher(saved):
    assert list(read(saved(f"location,,\n,rebound,velocity (m/s)\n{FIRST}")).frame["location"]) == ["A", "B"]


def test_a_file_that_was_cut_off_is_refused(saved):
    with pytest.raises(InputError, match=r"row 4: .*NUL"):
        read(saved(f"{HEADER}{FIRST}D,3\0\0\0"))


def test_an_end_of_file_mark_is_no_location(saved):
    assert len(read(saved(f"{HEADER}{FIRST}\x1a")).frame) == 2


LEVELS = [("location", "Unnamed: 0_level_1"), ("NDT", "rebound"), ("velocity", "km/s")]
FRAMES = {
    "two levels": FRAME.set_axis(pd.MultiIndex.from_tuples(LEVELS), axis="columns"),
    "categories": FRAME.astype("category"),
    "nullable": FRAME.convert_dtypes(),
    "index": FRAME.set_index("location"),
    "index and column": FRAME.set_index(["location", "rebound"], drop=False).drop(columns="rebound"),
    "index in another case": FRAME.rename_axis("Location"),
    "arrays in cells": FRAME.assign(trace=[np.zeros(3), np.ones(2)]),
}


@pytest.mark.parametrize("name", FRAMES)
def test_every_shape_of_dataframe_reads_alike(name):
    pd.testing.assert_frame_equal(
        *(read(frame).frame.reset_index(drop=True) for frame in (FRAMES[name], FRAME)), check_like=True
    )


@pytest.mark.parametrize(
    "cells", [[[30, 31], [32]], pd.to_datetime(["2026-05-14", None])], ids=["lists", "dates"]
)
def test_cells_that_are_no_readings_are_refused(cells):
    with pytest.raises(InputError, match=r"row 2.* is not a number"):
        read(FRAME.assign(rebound=cells))


@pytest.mark.parametrize("typed", ["C5 12 2900 3", "C5: 12", "5 C5 12 2900"])
def test_a_last_row_typed_into_one_cell_is_no_footnote(saved, typed):
    with pytest.raises(InputError, match=r"row 4.*typed into one cell"):
        read(saved(f"{HEADER}{FIRST}{typed}\n"))


@pytest.mark.parametrize(
    ("note", "severity"),
    [("Note: C was read later at 2900 m/s", "warning"), ("Signed on site", "note")],
)
def test_a_footnote_with_a_reading_is_quoted_beside_the_answer(saved, note, severity):
    last = read(saved(f"{HEADER}{FIRST}\n{note}\n")).notices[-1]
    assert (last.severity, note in last.text) == (severity, severity == "warning")


def test_a_name_like_a_columns_does_not_make_a_row_the_header(saved):
    text = "Meetpunt,Verdieping,Terugslag,Snelheid\nP1,V0,37,4170\nP2,V0,38,4170\nP3,V1,35,4000\n"
    assert "Meetpunt" in read_table(saved(text), SURVEY, Settings()).headers


@pytest.mark.parametrize(
    ("upper", "lower", "joined"),
    [
        ("Mix;Diameter, in.;", ";D1;D2", ["Mix", "Diameter D1 (in)", "Diameter D2 (in)"]),
        (
            "Mix;0 cycles;;36 cycles;",
            ";Mass, g;n, Hz;Mass, g;n, Hz",
            ["Mix", "0 cycles Mass, g", "0 cycles n, Hz", "36 cycles Mass, g", "36 cycles n, Hz"],
        ),
    ],
)
def test_a_spanning_header_gives_its_unit_or_count_to_each_column(saved, upper, lower, joined):
    text = f"{upper}\n{lower}\nA{';4' * lower.count(';')}\n"
    assert list(read_table(saved(text), ANY, Settings()).headers) == joined
