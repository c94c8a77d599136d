import json
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest

from situcrete import InputError, follow_maturity_network, read_heat, train_maturity_network
from situcrete.core.formula import Formula
from situcrete.jobs.job import EXAMPLES
from situcrete.maturity.read.cements import read_cements
from situcrete.maturity.saved_network import load_network, network_document
from situcrete.maturity.settings import TrainSettings

FIXTURE = Path(__file__).parents[1] / "fixtures" / "maturity-network-1.json"
CEMENT = {"heat": 250, "activation_temperature": 3800}


@pytest.fixture(scope="module")
def cements():
    return pd.read_csv(EXAMPLES / "cements-simulated.csv", skiprows=1)


@pytest.fixture(scope="module")
def trained(cements):
    return train_maturity_network(cements)


def test_the_network_has_the_papers_form(trained):
    data = trained.document()["network"]
    assert [np.shape(layer) for layer in data["weights"]] == [(4, 5), (5, 4), (4, 1)]
    ends = np.array(list(trained.network.ranges.values())).T * data["input_scale"] + data["input_offset"]
    assert ends == pytest.approx(np.repeat([[0.15], [0.85]], 4, axis=1))
    assert list(trained.tests.query("age == 90 and temperature == 20")["measured"]) == pytest.approx(
        [100] * 6
    )
    assert trained.ranking["input"][0] == "age"
    assert trained.training_error < trained.network.error < 10


def test_a_cement_left_out_is_not_seen(cements, trained):
    changed = cements.copy()
    changed.loc[(changed["cement"] == "D") & (changed["age (days)"] < 90), "strength (MPa)"] *= 0.5
    before, after = (
        training.tests.query("cement == 'D'")["left_out"]
        for training in (trained, train_maturity_network(changed))
    )
    assert list(after) == pytest.approx(list(before))


def test_heat_from_an_export_and_activation_from_the_strengths(cements):
    table = (
        cements.query("cement in ['B', 'D', 'F']")
        .drop(columns="activation temperature (K)")
        .astype({"heat (J/g)": float})
    )
    table.loc[table["cement"] == "D", ["heat (J/g)", "calorimetry"]] = (
        np.nan,
        str(EXAMPLES / "calorimetry-simulated.csv"),
    )
    result = train_maturity_network(table, absolute=True)
    assert result.cements["heat"][1] == pytest.approx(340 * np.exp(-((14 / 48) ** 0.95)), abs=0.01)
    assert list(result.cements["activation_temperature"]) == pytest.approx([4100, 3700, 4750], rel=0.15)
    assert result.network.unit == "MPa"


def test_relative_strength_needs_its_reference(cements):
    with pytest.raises(InputError, match="give absolute"):
        train_maturity_network(cements[cements["age (days)"] < 90])


@pytest.mark.parametrize(("name", "heat"), [("calorimetry_data_1.csv", 245.9), ("gen3_calofile.csv", 958.46)])
def test_tam_air_layouts(shared_data, name, heat):
    assert read_heat(shared_data / "maturity" / "calorimetry" / name).heat == pytest.approx(heat, abs=0.05)


def test_a_short_run_gives_no_heat():
    with pytest.raises(InputError, match=r"ends at 24\.0 h"):
        read_heat(pd.DataFrame({"Time": [0, 86_400], "Normalized heat": [0, 180]}))


def test_stepping_at_constant_temperature_returns_the_network(trained):
    ages = np.array([0, 1, 3, 7, 28.0])
    history = follow_maturity_network(
        pd.DataFrame({"age (days)": ages, "bath (C)": 27}), trained, **CEMENT
    ).history
    assert list(history["strength"][1:]) == pytest.approx(
        trained.network.predict(250, 3800, 27, ages[1:]), rel=0.002
    )


def test_stepping_through_a_log(pour):
    for _, history in follow_maturity_network(pour, FIXTURE, **CEMENT).history.groupby("sensor"):
        assert history["strength"].is_monotonic_increasing
        assert 60 < history["strength"].iloc[-1] < 90
    with pytest.raises(InputError, match="175 to 302"):
        follow_maturity_network(pour, FIXTURE, heat=400, activation_temperature=3800)


def test_the_workbook_computes_the_network(cli, tmp_path):
    assert cli("maturity", "network", "--example", "--report", "n.xlsx", "-o", "n.json").exit_code == 0
    sheet = openpyxl.load_workbook(tmp_path / "n.xlsx")["Network"]
    values = {cell.coordinate: cell.value for row in sheet for cell in row if cell.data_type == "n"}
    values |= {"B3": 280, "B4": 3100, "B5": 9, "B6": 5}
    for cell in sheet["B"]:
        if cell.data_type == "f":
            values[cell.coordinate] = answer = Formula(cell.value[1:].replace("EXP", "exp"))(**values)
    assert answer == pytest.approx(load_network(tmp_path / "n.json").predict(280, 3100, 9, 5))


def test_format_version_1_opens_whole():
    saved = json.loads(FIXTURE.read_text(encoding="utf-8"))
    again = json.loads(json.dumps(network_document(load_network(FIXTURE))))
    assert again | {"written_by": ""} == saved | {"written_by": ""}


@pytest.mark.parametrize("ages", [[1, 0], [1, -90], [0, 90], [1, "1e999"]])
def test_a_network_with_damaged_ranges_is_refused(tmp_path, ages):
    saved = json.loads(FIXTURE.read_text(encoding="utf-8"))
    saved["ranges"]["age"] = ages
    (tmp_path / "network.json").write_text(json.dumps(saved), encoding="utf-8")
    with pytest.raises(InputError, match="damaged"):
        load_network(tmp_path / "network.json")


def test_the_papers_own_headers_and_units_are_taken(cements, trained, pour):
    typed = cements.rename(columns={"temperature (C)": "T (°C)", "age (days)": "t (days)"})
    typed["activation temperature (K)"] = typed["activation temperature (K)"].map("{} K".format)
    assert read_cements(typed, TrainSettings())[0].frame.equals(
        read_cements(cements, TrainSettings())[0].frame
    )
    with_unit, bare = (
        follow_maturity_network(pour, trained, heat=250, activation_temperature=given)
        for given in ("3500 K", 3500)
    )
    assert with_unit.history.equals(bare.history)
