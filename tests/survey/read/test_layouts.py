"""Surveys as people lay them out and head them."""

import pandas as pd
import pytest

from situcrete import InputError, assess
from situcrete.core.glossary import key
from situcrete.survey.columns import SURVEY


def test_a_floor_and_a_mix_written_once(read):
    at = read("floor,mix,location,rebound\nL1,A,C1,30\n,,C2,31\nL2,,C3,32\n,,C4,33\n").locations
    assert at["region"].tolist() == ["L1", "L1", "L2", "L2"]
    assert set(at["mix"]) == {"A"}


@pytest.mark.parametrize("header", ["floor", "Level", "Kondygnacja"])
def test_the_same_names_on_two_floors(read, header):
    at = read(f"{header},location,rebound\nL1,C1,30\nL1,C2,31\nL2,C1,32\nL2,C2,33\nL2,C3,34\n").locations
    assert at["location"].tolist() == ["L1 / C1", "L1 / C2", "L2 / C1", "L2 / C2", "C3"]
    assert at["rebound"].tolist() == [30, 31, 32, 33, 34]


def test_the_same_names_on_many_floors_are_not_impacts(read):
    rows = "".join(f"{floor},{name},30\n" for floor in range(9) for name in "AB")
    assert len(read(f"floor,location,rebound\n{rows}").locations) == 18


def test_a_location_written_once_over_its_impacts(read):
    rows = "".join(f"{name if not n else ''},{n + 1},{r}\n" for name, r in ("A3", "B4") for n in range(9))
    assert read(f"location,impact,rebound\n{rows.replace(chr(10), '0' + chr(10))}").locations[
        "rebound"
    ].tolist() == [30, 40]


def test_carbonation_under_a_limit(read):
    at = read("rebound,carbonation (mm)\n30,<1\n31,12\n32,< 5\n").locations
    assert at["carbonated"].tolist() == [False, True, False]


def test_a_laboratorys_headers(read):
    text = "Path (mm),UPV time (us),Length after preparation (mm),Diameter (mm),Core strength\n"
    text += "400,100,100,100,25\n"
    assert read(text).locations.loc[0, ["velocity", "core"]].tolist() == [4000, 0.82 * 25]


@pytest.mark.parametrize("header", ["Location", "Position", "Member"])
def test_a_core_number_beside_the_locations_name(read, header):
    at = read(f"Core no.,{header},rebound,core strength\n1,B1,30,25\n,B2,31,\n2,B3,35,29\n").locations
    assert at["location"].tolist() == ["B1", "B2", "B3"]


def test_names_under_an_unknown_header(read):
    at = read("Kat,Eleman,rebound\n1,P1,30\n1,P2,31\n2,P1,32\n2,P3,33\n").locations
    assert at["location"].tolist() == ["1 / P1", "P2", "2 / P1", "P3"]


def test_remarks_are_kept(read):
    at = read("location,rebound,Comments\nA,30,Honeycombed\nB,31,\n").locations
    assert at["remarks"].tolist() == ["Honeycombed", ""]


@pytest.mark.parametrize(
    "headers",
    [
        "Punto;Piano;Indice di rimbalzo;Velocità (m/s);Resistenza carota (MPa);Diametro (mm);Altezza (mm)",
        "Ubicación;Planta;Rebote;Velocidad (m/s);Rotura;Diámetro (mm);Longitud (mm)",
        "Ponto;Pavimento;Índice esclerométrico;Velocidade (m/s);Resistência (MPa);Diâmetro (mm);Altura (mm)",
        "Repère;Étage;Indice de rebondissement;Vitesse (m/s);Résistance (MPa);Diamètre (mm);Hauteur (mm)",
        "Messstelle;Geschoss;Rückprallwert;Schallgeschwindigkeit;Druckfestigkeit (N/mm²);Durchmesser;Höhe",
        "NOKTA;KAT;GERİ TEPME;ULTRASES HIZI (m/s);KAROT DAYANIMI (MPa);ÇAP (mm);BOY (mm)",
        "测区;楼层;回弹值;声速(m/s);芯样强度(MPa);直径(mm);高度(mm)",
    ],
)
def test_other_languages(read, headers):
    at = read(f"{headers}\nA;1;30;4000;25;100;100\nB;1;32;4100;;;\n").locations
    shown = ["location", "region", "rebound", "velocity", "core"]
    assert at.loc[0, shown].tolist() == ["A", "1", 30, 4000, 0.82 * 25]


def test_no_spelling_names_two_columns():
    owners = {}
    for quantity in SURVEY.quantities:
        for spelling in (quantity.name, *quantity.spellings):
            assert owners.setdefault(key(spelling), quantity.name) == quantity.name, spelling


@pytest.mark.parametrize("typed", ["Flor 1", "Floor1", "Floro 1"])
def test_a_slip_in_a_regions_name_is_asked_about(typed):
    table = pd.DataFrame({"region": ["Floor 1"] * 4 + [typed], "rebound": [30, 31, 32, 33, 24]})
    with pytest.raises(InputError, match=r"row 6.*slip"):
        assess(table)
    assert len(assess(table, confirm=[f"region {typed}"]).regions) == 2


@pytest.mark.parametrize("names", [("Floor 1", "Floor 2"), ("Block A", "Block B"), ("East", "West")])
def test_a_small_region_is_no_slip(read, names):
    survey = read({"region": [names[0]] * 4 + [names[1]], "rebound": [30] * 5})
    assert all(each.severity != "question" for each in survey.notices)


@pytest.mark.parametrize(
    "options", [{"column": ["Pour=placement"]}, {"rebound_rule": "astm-c805"}, {"velocity_grades": "is13311"}]
)
def test_an_option_with_nothing_to_act_on_is_refused(read, options):
    with pytest.raises(InputError, match=next(iter(options))):
        read({"rebound": [30, 31], "Pour": ["a", "b"]}, **options)


def test_a_length_that_no_test_takes_is_refused(read):
    with pytest.raises(InputError, match=r"row 3.*(as long as wide|not possible)"):
        read("core strength,diameter,length\n25,100,100\n20,100,700\n")
