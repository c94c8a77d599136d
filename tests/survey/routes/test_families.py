import pandas as pd
import pytest

from situcrete import assess
from situcrete.report.blocks import Note
from situcrete.survey.report.assessment import assessment_report

CORES = pd.DataFrame({"core strength (MPa)": [27.0, 29.5, 31.0]})


@pytest.mark.parametrize(
    ("options", "route"),
    [
        ({"standard": "en13791", "volume": 5, "elements": 1}, "en13791-8.1-small"),
        ({"standard": "en13791", "specified_strength": 30}, "en13791-9"),
        ({"standard": "aci"}, "aci214.4r-tolerance"),
        ({"standard": "aci", "specified_strength": "C30/37"}, "aci318"),
        ({"standard": "is", "specified_strength": 30}, "is456"),
        ({"standard": "ntc"}, "ntc2018"),
    ],
)
def test_a_family_leads_with_the_clause_that_applies(options, route):
    routes = assess(CORES, core_size="100x200", **options).routes
    assert routes.leading.route.name == route
    assert routes.leading.applies.all()
    assert routes.why_leading


def test_readings_are_used_where_clause_8_2_applies(cored):
    assert assess(cored(range(1, 30, 4)), standard="en13791").design["source"][0] == "en13791-8.2"
    few = assess(cored([3, 15, 27]), standard="en13791")
    assert few.design["fck"].isna().all()
    assert "None applies yet" in few.routes.why_leading


def test_a_family_sets_the_defaults(tmp_path):
    impacts = [30, 30, 30, 30, 30, 31, 31, 34, 34, 40]  # ASTM C805 drops the last, and takes the mean
    table = pd.DataFrame([impacts], columns=[f"R{number}" for number in range(1, 11)])
    american = assess(table, standard="aci").locations["rebound"][0]
    assert american == pytest.approx(280 / 9, abs=0.12)
    assert assess(table, standard="aci", rebound_rule="median").locations["rebound"][0] != american
    assess(table).report(tmp_path / "saved.xlsx")
    assert assess(tmp_path / "saved.xlsx", standard="aci").locations["rebound"][0] == american

    design = assess(CORES, standard="ntc", core_size="100x200").design.iloc[0]
    assert design["fcd"] == pytest.approx(0.85 * design["fck"] / 1.5)


def test_clause_9s_check_is_an_answer():
    options = {"specified_strength": "C25/30", "volume": 20, "core_size": "100x200"}
    waiting = assess(CORES, **options)
    [answer] = next(notice.answers for notice in waiting.notices if notice.code == "clause-9-check")
    assert set(waiting.locations["verdict"]) == {"unconfirmed"}
    assert set(assess(CORES, **options, **{answer.setting: answer.value}).locations["verdict"]) == {"met"}


@pytest.mark.parametrize(("specified", "factor"), [(30, 0.87), ("M30", 1.25 * 0.89)])
def test_the_tables_give_the_leading_standards_cores(specified, factor):
    result = assess(CORES, specified_strength=specified, core_size="100x100")
    corrected = (factor * CORES["core strength (MPa)"]).tolist()
    for column in (result.locations["measured"], result.locations["corrected"], result.cores["measured"]):
        assert column.tolist() == pytest.approx(corrected)


def test_a_region_of_two_locations_is_said_to_have_a_cautious_value():
    rebound = [*range(28, 44, 2), 34, 37]
    cores = [20, 22, 25, 26, 29, 30, 33, 35, None, None]
    table = pd.DataFrame({"rebound": rebound, "core strength (MPa)": cores, "mix": "A"})
    result = assess(
        table.assign(region=["Columns"] * 8 + ["Slab"] * 2), standard="en13791", core_size="100x200"
    )
    notes = [block.text for block in assessment_report(result).blocks if isinstance(block, Note)]
    assert [text[:24] for text in notes if "kn lies beyond" in text] == ["Slab: The tests are few,"]
    assert sum("strength from x, the rebound number" in text for text in notes) == 1
