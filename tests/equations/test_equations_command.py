import json

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_predict

from situcrete import InputError, use_equations
from situcrete.jobs.job import EXAMPLES
from situcrete.standards.published.catalogue import CATALOGUE


def test_the_sonreb_formulas_on_the_nobile_rows(shared_data):
    rows = pd.read_csv(shared_data / "surveys" / "sonreb.csv").query("study == 'Nobile (2015)'")
    errors = use_equations(rows).ranking.set_index("equation")["rmse_as_published"]
    expected = {"giacchetti": 8.54, "di-leo": 4.57, "gasparik": 4.37, "tuscany": 5.49}
    assert errors[list(expected)].to_dict() == pytest.approx(expected, abs=0.005)


def test_ranking_by_hand():
    # JSMS gives 20.1, 26.45 and 32.8, so its errors are -1, -2 and -3.
    table = pd.DataFrame({"rebound": [30, 35, 40, 60], "core strength": [21.1, 28.45, 35.8, None]})
    result = use_equations(table)
    row = result.ranking.set_index("equation").loc["jsms"]
    assert (row["cores"], row["bias"], row["rmse"]) == pytest.approx((3, -2, np.sqrt(14 / 3)))
    assert row["shifted_rmse"] == pytest.approx(np.sqrt(2 * 1.5**2 / 3))
    assert result.ranking["rmse"].is_monotonic_increasing
    assert result.values["outside_range"].tolist() == ["", "", "", "proceq-b, en13791-2007-rebound"]


def test_a_cube_equation_meets_the_cores_as_a_core():
    table = pd.DataFrame({"rebound": [35], "velocity": [4000], "core strength": [0.82 * 31.197]})
    result = use_equations(table, name="gasparik")
    assert result.ranking["rmse"][0] == pytest.approx(0, abs=0.01)
    assert result.values["gasparik"][0] == pytest.approx(31.2, abs=0.01)


def test_a_table_of_strengths_with_one_density():
    table = pd.DataFrame({"fc (psi)": [4351.13]})
    result = use_equations(table, name=["aci318", "noguchi"], value={"density": "2400 kg/m3", "k1": 0.95})
    assert result.values.loc[0, ["aci318", "noguchi"]].tolist() == pytest.approx([25.74, 25.26], abs=0.01)
    assert result.ranking is None


def test_the_list_names_every_equation(cli):
    shown = cli("equations").stdout.split()
    assert set(CATALOGUE) <= set(shown)
    assert len(json.loads(cli("equations", "--json").stdout)["catalogue"]) == len(CATALOGUE)


def test_values_on_the_command_line(cli):
    assert (
        "31.2 MPa" in cli("equations", "--name", "gasparik", "--value", "R=35", "--value", "V=4 km/s").stdout
    )
    outside = cli("equations", "--name", "proceq-b", "--value", "rebound=60").stdout
    assert "outside its range" in outside
    assert "84" not in outside


def test_report_of_the_example(cli, tmp_path):
    assert cli("equations", EXAMPLES / "site-readings-simulated.csv", "--report", "e.html").exit_code == 0
    page = (tmp_path / "e.html").read_text(encoding="utf-8")
    assert "Closest to the cores" in page
    assert "Cracked during drilling" in page


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"value": "colour=3"}, "NAME=NUMBER"),
        ({"value": "rebound=hard"}, "hard"),
        ({"value": "rebound=300"}, "not a possible rebound"),
        ({"value": "density=2400"}, "No equation works from density alone"),
        ({"value": "rebound=30", "name": "gasparik"}, "needs velocity"),
    ],
)
def test_bad_values(options, message):
    with pytest.raises(InputError, match=message):
        use_equations(**options)


MODULI = {
    "Ec (GPa)": [16, 20, 25, 30],
    "Ed.LT (GPa)": [20, 25, 30, 35],
    "Ed.Vp (MPa)": [25e3, 30e3, 35e3, None],
}


def test_equations_for_static_modulus_are_ranked_against_measured_ones():
    table = pd.DataFrame(MODULI)
    ranking = use_equations(table).modulus_ranking.set_index(["equation", "from"])
    assert ranking.mape.is_monotonic_increasing
    # 0.83 Ed gives 16.6, 20.75, 24.9 and 29.05; and from the P wave 20.75, 24.9 and 29.05.
    resonance, wave = [0.6 / 16, 0.75 / 20, 0.1 / 25, 0.95 / 30], [4.75 / 16, 4.9 / 20, 4.05 / 25]
    lydon = ranking.loc["lydon-balendran"]
    assert lydon.mape["longitudinal resonance"] == pytest.approx(100 * np.mean(resonance))
    assert lydon.mape["all methods"] == pytest.approx(100 * np.mean(resonance + wave))
    assert (lydon.specimens["P wave"], lydon.bias["P wave"]) == pytest.approx((3, 13.7 / 3))
    line = cross_val_predict(LinearRegression(), table[["Ed.LT (GPa)"]], table["Ec (GPa)"], cv=4)
    assert ranking.mse["regression", "longitudinal resonance"] == pytest.approx(
        np.mean((line - table["Ec (GPa)"]) ** 2)
    )


def test_the_output_of_modulus_is_ranked_on_its_measured_moduli(cli):
    sizes = {
        "length (mm)": 300,
        "diameter (mm)": 150,
        "mass (kg)": 12.3,
        "p velocity (m/s)": [4100, 4250, 4400],
    }
    tests = {"static modulus (GPa)": [25, 28, 31], "longitudinal frequency (Hz)": [6200, 6500, 6800]}
    pd.DataFrame(sizes | tests).to_csv("batch.csv", index=False)
    cli("modulus", "batch.csv", "-o", "moduli.csv")
    result = use_equations("moduli.csv")
    dynamic = pd.read_csv("moduli.csv")["ed_longitudinal (GPa)"]
    bias = result.modulus_ranking.set_index(["equation", "from"]).bias
    assert bias["lydon-balendran", "longitudinal resonance"] == pytest.approx(0.83 * dynamic.mean() - 28)
    assert list(result.values.static_modulus) == [25, 28, 31]


def test_estimated_moduli_are_no_measurements():
    output = pd.DataFrame({"static_modulus (GPa)": [20], "ed_p (GPa)": [28], "static_source": ["popovics"]})
    assert use_equations(output).modulus_ranking is None
