import pandas as pd
import pytest

from situcrete import InputError, design_rubber, estimate_rubber

MIXES = pd.DataFrame({"mix": ["A", "B"], "control strength": 45, "required strength": [30, 25]})


def test_a_typed_strength_that_the_table_overrules_is_refused_with_a_way_to_apply_it():
    with pytest.raises(InputError, match="would not be used") as error:
        design_rubber(MIXES, required_strength=35)
    (answer,) = error.value.notices[0].answers
    applied = design_rubber(MIXES, required_strength=35, column=answer.value)
    assert applied.mixes.required_strength.tolist() == [35, 35]


def test_a_typed_strength_that_fills_a_gap_names_the_other_rows():
    result = design_rubber(MIXES.replace(25, None), required_strength=35)
    assert result.mixes.required_strength.tolist() == [30, 35]
    assert "own is used for row 2" in result.notices[0].text


@pytest.mark.parametrize(
    "option",
    [
        {"control_sand": 700},
        {"specimen_type": "cube"},
        {"rubber_density": 900},
        {"sheet": "A"},
        {"confirm": "x"},
    ],
)
def test_an_option_that_would_change_nothing_is_refused(option):
    with pytest.raises(InputError, match=next(iter(option))):
        estimate_rubber(control_strength=40, rubber=[20], **option)


@pytest.mark.parametrize(
    "header",
    [
        ("Miscela", "Gomma (kg/m3)", "Resistenza di riferimento (MPa)"),
        ("Mezcla", "Caucho (kg/m3)", "Resistencia de control (MPa)"),
        ("Traço", "Borracha (kg/m3)", "Resistência à compressão de referência (MPa)"),
        ("Mélange", "Caoutchouc (kg/m3)", "Résistance témoin (MPa)"),
        ("Mischung", "Gummi (kg/m3)", "Referenzdruckfestigkeit (MPa)"),
        ("Karışım", "Kauçuk (kg/m3)", "Kontrol dayanımı (MPa)"),
        ("配合比", "橡胶掺量 (kg/m3)", "基准抗压强度 (MPa)"),
    ],
)
def test_usual_names_in_other_languages(header):
    found = estimate_rubber(pd.DataFrame([("M", 40, 42)], columns=header)).mixes
    expected = estimate_rubber(control_strength=42, rubber=[40]).mixes
    assert (found["mix"][0], found.strength[0]) == ("M", expected.strength[0])


@pytest.mark.parametrize(
    "words",
    [
        ("rubber estimate", "--control-strength 40 --rubber 20,40"),
        ("rubber design", "--control-strength 6000 --required-strength 4000 --units us"),
        ("equations", "--value fc=30"),
    ],
)
def test_a_workbook_of_typed_values_reopens(cli, words):
    command, typed = (text.split() for text in words)
    first = cli(*command, *typed, "--report", "typed.xlsx").stdout
    assert cli(*command, "typed.xlsx").stdout.strip() == first.partition("Wrote")[0].strip()
