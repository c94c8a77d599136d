"""Headers in other words are read; a column, name or heading that would fail the cores is asked about."""

import pandas as pd
import pytest

from situcrete import InputError, assess
from tests.survey.read.test_other_readings import CORED, survey

ACI = {"standard": "aci318", "specified_strength": 30}
STRENGTH = "core strength (MPa)"
TWO_POURS = [23, 26, 24.9, 27, 29, 25.6]  # the first three average 24.6, under 0.85 × 30


def cores(**columns):
    usual = {"core": [f"C{number}" for number in range(6)], "diameter (mm)": 100, "length (mm)": 200}
    return pd.DataFrame(usual | {STRENGTH: [27, 28.5, 26.2, 29, 27.7, 25.9]} | columns)


def verdicts(table, **options):
    routes = assess(table, **ACI, **options).standards
    return routes.loc[routes["route"] == "aci318", "verdict"].tolist()


def only_question(table, **options):
    with pytest.raises(InputError) as raised:
        assess(table, **options)
    (asked,) = raised.value.notices
    return asked


@pytest.mark.parametrize(
    "columns",
    [
        {"Uncorrected (MPa)": (cores()[STRENGTH] / 1.2).round(1)},
        {"Po przycięciu (mm)": 105},
        {"Pomiar (MPa)": (cores()[STRENGTH] / 1.2).round(1)},
        {"load (kN)": cores()[STRENGTH] * 7.854, STRENGTH: [27, 28.5, 20, 29, 27.7, 25.9]},
        {STRENGTH: TWO_POURS, "core": [f"Deck {deck}-{number}" for deck in (3, 4) for number in range(3)]},
        {STRENGTH: TWO_POURS, "remarks": ["Pour 3"] * 3 + ["Pour 4"] * 3},
        {STRENGTH: TWO_POURS, "Location": ["Deck 3"] * 3 + ["Deck 4"] * 3},
    ],
)
def test_another_reading_that_fails_is_asked_about(columns):
    table = cores(**columns)
    cautious, *_, taken = only_question(table, **ACI).answers
    assert "not met" in verdicts(table, **{cautious.setting: cautious.value})
    assert verdicts(table, **{taken.setting: taken.value}) == ["met"]


def test_headings_between_the_rows(tmp_path):
    lines = cores(**{STRENGTH: TWO_POURS}).to_csv(index=False).splitlines()
    file = tmp_path / "cores.csv"
    file.write_text("\n".join([lines[0], "Losa 3,,,", *lines[1:4], "Losa 4,,,", *lines[4:]]))
    assert verdicts(file) == ["not met", "met"]
    assert verdicts(file, confirm="one placement") == ["met"]
    file.write_text("\n".join([*lines[:4], "Losa 4,,,", *lines[4:]]))
    stated = only_question(file, **ACI).answers[0].value
    assess(file, **ACI, column=stated).report(tmp_path / "report.xlsx")
    assert verdicts(file, column=stated) == verdicts(tmp_path / "report.xlsx") == ["not met", "met"]


@pytest.mark.parametrize(("header", "cell"), [("Projekt (MPa)", 40), ("Klasa", "C40/50")])
def test_an_unread_specification_is_offered(read, header, cell):
    (notice,) = read(cores(**{header: cell}), specified_strength=30).unread
    assert notice.answers[0].value.startswith(f"{header}=specified")


def test_a_class_is_read_for_its_region(read):
    table = cores(region=list("AAABBB"), **{"specified strength": ["c30 / 37"] + [""] * 5})
    at = read(table, specified_class="M25").locations
    assert at["specified_class"].tolist() == ["C30/37"] * 3 + ["M25"] * 3


def test_a_laboratorys_own_correction_is_no_other_reading():
    tested = pd.Series([31.0, 32.5, 30.2, 33, 31.7, 29.9])
    square = {STRENGTH: tested, "length (mm)": 100}
    assert verdicts(cores(**square, **{"Wynik (MPa)": (0.82 * tested).round(1)})) == ["met"]
    assert verdicts(cores(**square | {"load (kN)": 7.854 * tested, STRENGTH: 0.87 * tested})) == ["met"]


def test_a_slipped_diameter_that_passes_a_core():
    table = cores(**{"diameter (mm)": [100, 100, 90, 100, 100, 100]}).drop(columns=STRENGTH)
    assert only_question(table.assign(load=[212, 224, 165, 228, 218, 203]), **ACI).code == "odd-size"


@pytest.mark.parametrize(
    ("header", "cell"),
    [("Core no.", "K9"), ("remarks", "core gave 17,2 MPa"), (STRENGTH, "-")],
)
def test_signs_of_a_lost_core(header, cell):
    table = survey().assign(**{"Core no.": [f"K{n}" if core else "" for n, core in enumerate(CORED)]})
    table = table.assign(remarks="").astype({header: object})
    table.loc[1, header] = cell
    assert only_question(table).code == "lost-strength"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("rebound", "Indice sclerometrico medio"),
        ("rebound", "Schmidt çekici okuması"),
        ("velocity (m/s)", "Velocidad ultrasonidos (m/s)"),
        (STRENGTH, "Wynik carota (MPa)"),
        (STRENGTH, "Tensión de rotura (MPa)"),
    ],
)
def test_a_known_name_among_other_words(read, old, new):
    guessed = read(survey().rename(columns={old: new}))
    pd.testing.assert_frame_equal(guessed.locations, read(survey()).locations)
    assert [each.where.column for each in guessed.file_notices if each.code == "column-guessed"] == [new]


@pytest.mark.parametrize("header", ["Core cube equivalent (MPa)", "Resistenza stimata carota (MPa)"])
def test_a_converted_strength_is_never_guessed(read, header):
    assert read(survey().rename(columns={STRENGTH: header})).locations["core_raw"].isna().all()


@pytest.mark.parametrize("header", ["Battuta {}", "测点{}", "{}. odczyt"])
def test_numbered_columns_of_rebounds_are_impacts(read, header):
    impacts = {header.format(number): [30 + number, 40] for number in range(1, 10)}
    assert read(impacts).locations["rebound"].tolist() == [35, 40]


def test_directions_in_other_languages(read):
    cells = ["verso l'alto", "nach oben", "hacia abajo", "aşağı", "waagerecht", "向上"]
    at = read({"rebound": [35] * 6, "direction": cells}).locations
    assert at["direction"].tolist() == [90, 90, -90, -90, 0, 90]


def test_a_reading_far_above_the_rest_is_tried_without(read):
    table = survey()
    table.loc[1, "rebound"] += 40
    (notice,) = [each for each in read(table).unread if each.code == "high-reading"]
    assert [(each.value, each.cautious) for each in notice.answers] == [
        ("3=ignore", True),
        (f"rebound P1: {table.loc[1, 'rebound']:g}", False),
    ]
    assert "high-reading" not in [each.code for each in read(table, confirm="rebound P1").unread]
