"""No route rests on a guess about its cores."""

import numpy as np
import pandas as pd
import pytest

from situcrete import InputError, assess, use_equations
from tests.survey.helpers import warnings_of

EIGHT = [28, 30, 31, 27, 29, 33, 26, 30]


def cores(strengths, **columns):
    names = [f"C{number}" for number in range(1, len(strengths) + 1)]
    return pd.DataFrame({"location": names, "core strength": strengths, **columns})


def route(table, name="aci318", **options):
    return assess(table, **options).standards.set_index("route").loc[name]


def question(table, **options):
    with pytest.raises(InputError) as raised:
        assess(table, **options)
    [notice] = raised.value.notices
    return notice


def test_cores_with_no_size_are_taken_as_tested_and_serve_no_route():
    result = assess(cores(EIGHT))
    assert result.as_tested and result.regions["mean"][0] == pytest.approx(29.25)
    assert "strengths are as tested" in warnings_of(result)[0]
    assert result.standards["reason"].str.contains("core size").all()
    assert not result.standards["applies"].any()


@pytest.mark.parametrize(
    "options",
    [
        {"standard": "aci562"},
        {"basis": "cube"},
        {"required": 25},
        {"specified_strength": 25},
        {"core_correction": "aci214.4r"},
        {"laboratory": True, "required": 25},
    ],
)
def test_what_depends_on_the_basis_asks_for_the_size(options):
    assert {answer.setting for answer in question(cores(EIGHT), **options).answers} == {"core_size"}
    assert not assess(cores(EIGHT), core_size="2:1", **options).as_tested


@pytest.mark.parametrize(
    ("size", "units", "factor"),
    [
        *((size, "si", 0.82) for size in ("100x100", "1:1", "10 × 10 cm", "Ø100 X 99", "100mm by 100mm")),
        *((size, "si", 1) for size in ("2:1", "4x8 in", '4" x 8"', "94,5x189")),
        ("4x4", "us", 0.82),
    ],
)
def test_a_size_as_people_type_it(size, units, factor):
    value = route(cores(EIGHT), "en13791-8.1", core_size=size, units=units)["value"]
    assert value == pytest.approx(24.57 * factor)


@pytest.mark.parametrize("size", ["4x8", "200x100", "1:2", "100", "0x0", "100x200 kg", "big"])
def test_an_impossible_size_is_refused(size):
    assert "diameter and then the length" in question(cores(EIGHT), core_size=size).text


def test_the_setting_fills_in_for_the_file_and_never_overrules_it():
    table = cores([30, 30, 30], **{"core length": [200, 200, np.nan], "core diameter": 100})
    assert "none at C3" in question(table).text
    assert assess(table, core_size="1:1").locations["measured"].tolist() == pytest.approx([30, 30, 24.6])
    assert "is not the" in question(table[:2], core_size="1:1").text
    assert "is not the" in question(table, core_size="75x150").text
    loads = pd.DataFrame({"core load (kN)": [235.62]})
    assert assess(loads, core_size="100x200").locations["measured"][0] == pytest.approx(30, abs=0.01)


def test_a_core_that_has_lost_its_strength_is_asked_for(cored):
    alone = cores([30, 31, 29, np.nan])
    assert "C4" in question(alone).text
    assert len(assess(alone, confirm="untested cores").cores) == 3
    assert len(assess(alone.assign(**{"exclude core": ["", "", "", "Broke"]})).cores) == 3
    survey = cored([0, 9, 18, 27])
    assert len(assess(survey).cores) == 4
    assert "P05" in question(survey.assign(**{"L/D": survey["L/D"][[0, 5, 9, 18, 27]]})).text


def test_a_ranking_of_equations_takes_the_size(cored):
    table = cored(range(0, 30, 4)).drop(columns="L/D")
    assert "as tested" in " ".join(use_equations(table).all_notes())
    square, long = (
        use_equations(table, core_size=size).ranking.set_index("equation") for size in ("1:1", "2:1")
    )
    assert ((square["bias"] - long["bias"]).dropna() > 0).all()


def test_a_core_a_millimetre_short_is_square():
    row = route(cores([29, 31, 32, 24], **{"L/D": [1, 1, 1, 0.99]}), specified_strength=30)
    assert (row["verdict"], row["value"]) == ("not met", pytest.approx(0.87 * 29))


@pytest.mark.parametrize(
    "odd", [{"L/D": [1, 1, 1, 0.92]}, {"L/D": [1, 1, 1, 0.7]}, {"L/D": 1, "core bar": ["", "", "", "along"]}]
)
@pytest.mark.parametrize(("last", "verdict"), [(33, "met"), (25.5, "")])
def test_no_acceptance_by_leaving_out_a_core_that_would_fail_it(odd, last, verdict):
    row = route(cores([29, 31, 32, last], **odd), specified_strength=30)
    assert (row["verdict"], "worse with the core at C4" in row["reason"]) == (verdict, not verdict)


def test_no_value_is_raised_by_leaving_out_a_narrow_core():
    table = cores([*EIGHT, 17], **{"L/D": 2, "core diameter": [100] * 8 + [45]})
    result, without = assess(table), assess(table[:8])
    assert not result.standards["applies"].any()
    assert result.regions["characteristic"][0] < without.regions["characteristic"][0] - 1


def test_a_core_that_the_user_excludes_is_named_beside_the_verdict():
    table = cores([29, 31, 32, 15], **{"L/D": 2, "exclude core": ["", "", "", "Cracked"]})
    result = assess(table, standard="aci318", specified_strength=30)
    assert result.standards["verdict"][0] == "met"
    assert "C4" in result.standards["reason"][0] and "C4" in " ".join(warnings_of(result))


def test_narrow_cores_are_questioned_before_they_pass_aci318():
    table, options = cores([27, 28, 29]), {"specified_strength": 30, "core_size": "2x4 in"}
    assert question(table, **options).code == "narrow-cores"
    assert route(table, confirm="narrow cores", **options)["verdict"] == "met"
    assert route(cores([20, 21, 22]), **options)["verdict"] == "not met"
    assert "94 mm" in route(table, specified_strength=30, core_size="3x6 in")["reason"]


def test_two_sets_of_cores_do_not_pass_together():
    table, options = cores([23, 23.5, 24, 31, 30, 32]), {"specified_strength": 30, "core_size": "2:1"}
    assert "C1, C2, C3" in question(table, **options).text
    assert route(table, confirm="one placement", **options)["verdict"] == "met"
    assert route(cores([23, 25, 26, 28, 30, 32]), **options)["verdict"] == "met"


def test_one_high_core_does_not_carry_an_acceptance():
    table, options = cores([24, 25, 34]), {"specified_strength": 30, "core_size": "2:1"}
    assert "C3" in question(table, **options).text
    assert route(table, confirm="core C3", **options)["verdict"] == "met"


@pytest.mark.parametrize("strengths", [[27, 28, 71], [27, 28, 26, 29, 30, 75, 78]])
def test_no_route_rests_on_a_high_core_among_cores_alone(strengths):
    table, options = cores(strengths), {"specified_strength": 30, "core_size": "2:1"}
    result, high = assess(table, **options), table["location"][table["core strength"] > 70]
    assert result.locations.query("unconfirmed_core")["location"].tolist() == high.tolist()
    assert result.regions["mean"][0] < 29 and not result.standards["applies"].any()
    assert assess(table, confirm=[f"core {name}" for name in high], **options).regions["mean"][0] > 40


@pytest.mark.parametrize(
    "options",
    [
        {"confirm": "core C9"},
        {"required_basis": "cube"},
        {"indirect_test": "rebound"},
        {"specified_strength": 25},
        {"laboratory": True, "aci_confidence": 90},
    ],
)
def test_an_option_that_cannot_be_applied_is_refused(options):
    table = cores(EIGHT, **{"L/D": 2, "specified strength": 30})
    assert f"`{next(iter(options))}`" in question(table, **options).text
