import json
import math

import pandas as pd
import pytest

from situcrete import InputError, estimate_rubber
from situcrete.rubber.saved import shipped_relations

SHIPPED = {relation.name: relation.equation for relation in shipped_relations()}


def test_strength_and_its_bounds_by_hand():
    mix = estimate_rubber(control_strength=40, rubber=[50]).mixes.iloc[0]
    equation = SHIPPED["strength"]
    expected = 40 * math.exp(-equation.coefficients["k"] * 0.5)
    bounds = [expected * math.exp(margin * math.sqrt(0.6)) for margin in equation.margins]
    assert [mix.strength, mix.lower, mix.upper] == pytest.approx([expected, *bounds])
    assert mix.lower < mix.strength < mix.upper


def test_density_by_hand():
    # 110 kg of rubber fills 0.1 m³. By volume it ousts 265 kg; by mass, 110 kg, and the batch swells.
    table = pd.DataFrame({"rubber": 110, "aggregate removed": [None, 110], "control density": 2400})
    densities = estimate_rubber(table).mixes.density
    assert list(densities) == pytest.approx([2245, 2400 / (1.1 - 110 / 2650)])


def test_replacement_is_by_volume_of_the_sand():
    mix = estimate_rubber(control_strength=40, control_sand=795, replacement=[10]).mixes.iloc[0]
    assert (mix.rubber, mix.relation) == (pytest.approx(33), "strength-by-volume")


def test_each_mix_takes_the_best_relation_that_it_has_inputs_for():
    table = pd.DataFrame(
        {
            "rubber": 40,
            "control strength": 40,
            "strength": [None, 30, 30],
            "control flexural": [None, None, 5],
        }
    )
    mixes = estimate_rubber(table).mixes
    expected = ["flexural-from-control-strength", "flexural", "flexural-from-control"]
    assert list(mixes.flexural_strength_relation) == expected
    assert mixes.static_modulus.isna().all()


def test_controls_are_matched_within_series_and_age():
    table = pd.DataFrame(
        {
            "series": ["A", "a ", "B", "A", "A", "B", "C"],
            "age": [28, 28, 28, 7, 28, 28, 28],
            "rubber": [0, 0, 0, 0, 30, 30, 30],
            "strength": [39, 41, 60, 25, None, None, None],
        }
    )
    mixes = estimate_rubber(table).mixes
    assert mixes.strength[5] / mixes.strength[4] == pytest.approx(60 / 40)
    assert math.isnan(mixes.strength[6])
    assert "control strength is not known" in mixes.remark[6]


def test_no_number_past_the_most_rubber_tested_and_a_mark_past_the_strengths():
    table = pd.DataFrame({"rubber": [600, 50], "control strength": [40, 90]})
    mixes = estimate_rubber(table).mixes
    assert mixes.loc[0, ["strength", "lower", "flexural_strength"]].isna().all()
    assert "more rubber than was tested" in mixes.remark[0]
    assert mixes.strength[1] > 0
    assert "extrapolates in control strength" in mixes.remark[1]


def test_units_change_nothing():
    si = estimate_rubber(pd.DataFrame({"rubber (kg/m3)": [59.3276], "control strength (MPa)": [41.3685]}))
    us = estimate_rubber(pd.DataFrame({"Rubber (lb/yd3)": [100], "Control strength (psi)": [6000]}))
    assert us.mixes.lower[0] == pytest.approx(si.mixes.lower[0], rel=1e-5)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rubber,control strength\n5,40\n10,40\n", "a mass or a percentage"),
        ("rubber (%),control strength\n5,40\n", "not as a percentage.*replacement"),
        ("rubber,control strength\n5%,40\n", "not as a percentage.*replacement"),
        ("replacement (%),control strength\n5,40\n", "row 2.*control sand"),
        ("mix,rubber (kg/m3),control strength\nA,5,40\nB,,40\n", "row 3.*not known"),
        ("mix,rubber (kg/m3)\nA,5\n", "no control strength"),
        ("rubber (kg/m3),control strength\n-5,40\n", "not a possible rubber"),
    ],
)
def test_doubtful_tables_are_refused(tmp_path, text, message):
    (tmp_path / "mixes.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        estimate_rubber(tmp_path / "mixes.csv")


def test_a_percentage_beside_the_mass_is_passed_over():
    table = pd.DataFrame({"Rubber (%)": [10], "Rubber (kg/m3)": [30], "control strength": [40]})
    assert estimate_rubber(table).mixes.rubber[0] == 30


def test_headings_are_series_and_unread_columns_are_carried(tmp_path):
    rows = "A0,0,40,80\nA1,30,,70\nA2,60,,65\nSeries B\nB0,0,60,90\nB1,30,,75\nB2,60,,60\n"
    (tmp_path / "mixes.csv").write_text(f"Mix,Rubber (kg/m3),Strength (MPa),Slump (mm)\nSeries A\n{rows}")
    mixes = estimate_rubber(tmp_path / "mixes.csv").mixes
    assert mixes.strength[4] / mixes.strength[1] == pytest.approx(60 / 40)
    assert mixes["Slump (mm)"].tolist() == [80, 70, 65, 90, 75, 60]


def test_estimates_are_not_read_back_as_measurements(cli):
    assert cli("rubber", "estimate", "--example", "-o", "out.csv").exit_code == 0
    again = cli("rubber", "fit", "out.csv")
    assert (again.exit_code, "holds estimates" in again.stderr) == (2, True)


def test_command_with_options_alone(cli):
    found = cli("rubber", "estimate", "--control-strength", "40", "--rubber", "0,20", "--json")
    assert json.loads(found.stdout)["mixes"][0]["strength"] == 40
    assert cli("rubber", "estimate").exit_code == 2


def test_a_row_of_dashes_is_no_mix(tmp_path):
    (tmp_path / "mixes.csv").write_text("mix,rubber (kg/m3),control strength\n,-,-\nA,30,40\n")
    assert list(estimate_rubber(tmp_path / "mixes.csv").mixes["mix"]) == ["A"]
