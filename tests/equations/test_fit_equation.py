import json
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest

from situcrete import InputError, fit_equation, predict
from situcrete.core.formula import Formula
from situcrete.jobs.job import EXAMPLES
from situcrete.models.saved_equation import equation_content, load_equation
from situcrete.standards.published.forms import FORMS

STORED = Path(__file__).parents[1] / "fixtures" / "equation-1.json"
SONREB = {"target": "strength", "inputs": "R=rebound,V=velocity"}


@pytest.fixture(scope="module")
def table():
    return pd.read_csv(EXAMPLES / "equation-specimens-simulated.csv")


@pytest.mark.parametrize(
    ("form", "truth", "expected"),
    [
        ("linear", lambda x: 2 + 3 * x, [2, 3]),
        ("proportional", lambda x: 3 * x, [3]),
        ("quadratic", lambda x: 1 + 2 * x - 0.1 * x**2, [1, 2, -0.1]),
        ("power", lambda x: 2 * x**1.7, [2, 1.7]),
        ("root", lambda x: 4.7 * np.sqrt(x), [4.7]),
        ("exponential", lambda x: 5 * np.exp(-0.3 * x), [5, -0.3]),
        ("logarithmic", lambda x: 4 + 6 * np.log(x), [4, 6]),
        ("hyperbolic", lambda x: 40 * x / (4 + x), [40, 4]),
    ],
)
def test_named_forms_recover_their_coefficients(form, truth, expected):
    x = np.arange(1.0, 11)
    fit = fit_equation(pd.DataFrame({"x": x, "y": truth(x)}), target="y", inputs=["x"], form=form)
    assert list(fit.coefficients.value) == pytest.approx(expected, rel=1e-6)


def test_coefficients_avoid_the_inputs_names():
    assert FORMS["power"].write(["a", "c"]) == "b * a^d * c^f"


def test_held_out_estimates_come_from_fits_without_the_group(table):
    fit = fit_equation(table, target="strength", inputs=["rebound"], form="linear")
    assert '"mix"' in fit.grouping
    for mix, rows in table.groupby("mix"):
        rest = table[table["mix"] != mix]
        line = np.polyfit(rest.rebound, rest["strength (MPa)"], 1)
        expected = np.polyval(line, rows.rebound)
        assert list(fit.predictions.held_out[rows.index]) == pytest.approx(expected)
        bias = fit.groups.set_index("group").bias[mix]
        assert bias == pytest.approx((expected - rows["strength (MPa)"]).mean(), abs=1e-6)


def test_a_typed_formula_equals_the_named_form(table):
    typed = fit_equation(table, formula="strength = a * Rebound^b * velocity^c")
    assert typed.equation.coefficients == pytest.approx(
        fit_equation(table, **SONREB).equation.coefficients, rel=1e-4
    )


def test_row_order_and_units_change_no_estimate(table):
    first = fit_equation(table, **SONREB)
    assert fit_equation(table.sample(frac=1, random_state=1), **SONREB).equation == first.equation
    other = table.assign(**{"velocity (km/s)": table["velocity (m/s)"] / 1000}).drop(columns="velocity (m/s)")
    held_out = fit_equation(other, **SONREB).predictions.held_out
    assert list(held_out) == pytest.approx(list(first.predictions.held_out), rel=1e-5)


def test_printed_and_spreadsheet_formulas_give_the_fitted_values(cli, table):
    found = json.loads(cli("fit-equation", "--example", "--json", "--report", "fit.xlsx").stdout)
    sheet = openpyxl.load_workbook("fit.xlsx")["Equation"]
    assert sheet["C2"].value == found["spreadsheet_formula"]
    rebound, velocity, fitted = sheet["A2"].value, sheet["B2"].value, found["predictions"][0]["fitted"]
    assert Formula(sheet["C2"].value[1:])(A2=rebound, B2=velocity) == pytest.approx(fitted)
    assert Formula(found["equation"].split("=")[1])(R=rebound, V=velocity) == pytest.approx(fitted, rel=1e-3)


def test_a_saved_equation_converts_units_and_marks_extrapolation(cli, table):
    assert cli("fit-equation", "--example", "-o", "saved.json").exit_code == 0
    equation = load_equation("saved.json").equation
    new = pd.DataFrame({"Rebound": [35, 35, None], "Velocity (km/s)": [4.2, 5.2, 4.2]})
    found = predict(new, "saved.json").predictions
    a, b, c = equation.coefficients.values()
    assert found.predicted[0] == pytest.approx(a * 35**b * 4200**c)
    assert found.lower[0] < found.predicted[0] < found.upper[0]
    assert list(found.extrapolates[:2]) == [False, True]
    assert np.isnan(found.predicted[2])


def test_intervals_hold_on_new_groups():
    rng = np.random.default_rng(3)

    def draw(groups, size):
        x = rng.uniform(20, 50, groups * size)
        error = np.repeat(rng.normal(0, 3, groups), size) + rng.normal(0, 1.5, len(x))
        return pd.DataFrame({"study": np.repeat(np.arange(groups), size), "x": x, "y": 20 + x + error})

    new, inside = draw(2000, 1), []
    for _ in range(40):
        found = fit_equation(draw(10, 6), target="y", inputs="x", form="linear").equation.predict(new)
        inside.append(new.y.between(found.lower, found.upper).mean())
    assert 0.87 <= np.mean(inside) <= 0.95


def test_gaps_are_reported_and_few_rows_give_no_interval():
    fit = fit_equation(
        pd.DataFrame({"x": [1, 2, 3, 4, 5], "y": [2, 4.1, None, 7.9, 10]}), formula="y = a * x"
    )
    assert "row 4" in fit.notices[0].text and "Too few" in fit.notices[1].text
    assert fit.equation.margins is None


def test_a_coefficient_is_not_taken_for_a_column_in_another_case():
    table = pd.DataFrame({"C": [5, 3, 9, 1], "x": [1, 2, 3, 4], "y": [3, 6, 9, 12]})
    assert fit_equation(table, formula="y = c * x").equation.coefficients == pytest.approx({"c": 3})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"inputs": "rebound"}, "Give target"),
        ({"target": "strength"}, "inputs from"),
        ({"formula": "strength = a * rebond^b"}, '"rebond" in the formula'),
        ({"formula": "strength = a * R^b"}, "names no column"),
        ({"formula": "strength = 2 * rebound"}, "0 coefficients"),
        ({"formula": "strength = a * strength"}, "also an input"),
        ({"formula": "strength = open(rebound)"}, "cannot be read as a formula"),
        ({"formula": "strength = a * rebound", "inputs": "age"}, "does not use"),
        ({"formula": "strength = a * rebound", "start": "z=1"}, "not a coefficient"),
        ({"formula": "strength = a * rebound", "start": "a"}, "start cannot be"),
        ({"formula": "strength = a * rebound", "form": "power"}, "one of them"),
        ({"target": "strength", "inputs": "mix"}, "not a number"),
        ({"target": "strength", "inputs": "exp=rebound"}, "cannot name an input"),
    ],
)
def test_mistakes_are_named(table, options, message):
    with pytest.raises(InputError, match=message):
        fit_equation(table, **options)


def test_format_1_opens_whole():
    stored = json.loads(STORED.read_text(encoding="utf-8"))
    content = equation_content(load_equation(STORED).equation)
    assert content == {name: value for name, value in stored.items() if name in content}
    assert set(stored) - set(content) == {"format", "format_version", "written_by"}


def test_group_names_that_differ_in_case_or_spaces_are_one(table):
    table = table.copy()
    table.loc[0, "mix"] = "SIMULATED 1 "
    assert len(fit_equation(table, **SONREB).groups) == 14


def test_the_report_of_one_input_draws_its_curve(cli):
    found = cli(
        "fit-equation", "--example", "--inputs", "velocity", "--errors", "relative", "--report", "r.html"
    )
    assert found.exit_code == 0
    assert "The equation" in Path("r.html").read_text(encoding="utf-8")


def test_a_fit_predicts_a_table_in_other_units():
    velocity = np.linspace(3500, 4600, 12)
    rows = pd.DataFrame({"velocity (m/s)": velocity, "strength (MPa)": 0.02 * velocity - 50})
    fit = fit_equation(rows, target="strength", inputs="velocity", form="linear")
    new = pd.DataFrame({"velocity (km/s)": [4.0, 5.0]})
    found = fit.predict(new).predictions
    assert found.predicted.tolist() == pytest.approx([30, 50])
    assert found.extrapolates.tolist() == [False, True]
    pd.testing.assert_frame_equal(found, predict(new, fit).predictions)


@pytest.mark.parametrize("beside", ["seos", "sementti"])
def test_mixes_are_held_out_together_in_any_language(beside):
    random, mix = np.random.default_rng(0), np.repeat(np.arange(12), 4)
    velocity = 3600 + 80 * mix + random.normal(0, 60, len(mix))
    columns = {"seos": [f"S{number}" for number in mix], "sementti": 280 + 15 * mix}
    strength = velocity / 120 + random.normal(0, 3, 12)[mix]
    table = pd.DataFrame({beside: columns[beside], "nopeus": velocity, "lujuus": strength})
    assert len(fit_equation(table, target="lujuus", inputs=["nopeus"]).groups) == 12
