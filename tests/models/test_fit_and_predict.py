import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from benchmarks.learning_examples import simulate
from situcrete import InputError, fit_equation, fit_model, predict
from situcrete.files.saved import save_document
from situcrete.models.saved import load_model

FIXTURE = Path(__file__).parents[1] / "fixtures" / "model-1.json"
ENDS = ["predicted", "lower", "upper"]


def fit(table, model="power_law", **options):
    return fit_model(table, target="strength", model=model, workers=1, **options)


def test_a_saved_ensemble_predicts_as_the_fitted_one(specimens, tmp_path):
    table = specimens.assign(curing=np.tile(["wet", "dry", None], 40))
    table.loc[::7, "rebound"] = np.nan
    fitted = fit(table, "ensemble", folds=2)
    fitted.save(tmp_path / "model.json")
    again = predict(table, tmp_path / "model.json")
    pd.testing.assert_frame_equal(again.predictions, predict(table, fitted).predictions)
    assert not any("libraries" in note for note in again.all_notes())


def test_intervals_hold_on_new_mixes():
    new = simulate(400, 9)
    rows = predict(new, fit(simulate(150, 8))).predictions
    assert 0.87 < new["strength (MPa)"].between(rows.lower, rows.upper).mean() < 0.94


def test_units_follow_the_header_or_else_the_training_file(specimens):
    kilometres = specimens.assign(**{"velocity (km/s)": specimens["velocity (m/s)"] / 1000}).drop(
        columns="velocity (m/s)"
    )
    fitted = fit(kilometres)
    expected = predict(specimens, fitted).predictions[ENDS]
    bare = kilometres.rename(columns={"velocity (km/s)": "Velocity"})
    pd.testing.assert_frame_equal(predict(bare, fitted).predictions[ENDS], expected)
    with pytest.raises(InputError, match="takes this in m/s"):
        predict(bare.rename(columns={"Velocity": "velocity (MPa)"}), fitted)


def test_rows_outside_training_are_marked(specimens):
    table = specimens.assign(curing=np.tile(["wet", "dry"], 60))
    new = table.head(4).copy()
    new.loc[1, "age (days)"], new.loc[2, "curing"], new.loc[3, "rebound"] = 365, "steam", np.nan
    rows = predict(new, fit(table)).predictions
    assert list(rows.outside) == ["", "age is high", "curing is new", "no rebound"]
    assert list(rows.extrapolates) == [False, True, True, True]
    assert list(rows.predicted.isna()) == [False, False, False, True]


def test_few_groups_give_no_interval(specimens):
    result = predict(specimens.head(2), fit(specimens.head(12), group="mix"))
    assert result.predictions.lower.isna().all()
    assert "none is given" in result.notices[0].text


def test_predictions_are_never_learned_from(specimens):
    output = predict(specimens, fit(specimens)).predictions
    assert list(fit(output).model.sample.inputs) == ["age", "density", "velocity", "rebound"]


def test_an_equation_predicts_too(specimens, tmp_path):
    equation = fit_equation(specimens, target="strength", inputs=["rebound", "velocity"])
    save_document(tmp_path / "equation.json", equation.document())
    for saved in (equation, tmp_path / "equation.json"):
        found = predict(specimens, saved).predictions.predicted
        assert found.to_numpy() == pytest.approx(equation.predictions.fitted)


def test_format_1_opens_whole(specimens):
    result = predict(specimens, FIXTURE)
    rows = result.predictions
    assert (
        result.target,
        result.unit,
        [notice for notice in result.notices if notice.severity != "note"],
    ) == (
        "strength",
        "MPa",
        [],
    )
    assert specimens["strength (MPa)"].between(rows.lower, rows.upper).mean() > 0.85


def test_format_1_predicts_as_it_did_when_saved():
    model = load_model(FIXTURE)
    assert model.document()["check"] == pytest.approx(model.check, rel=1e-4)


def changed(tmp_path, change):
    content = json.loads(FIXTURE.read_text(encoding="utf-8"))
    change(content)
    (tmp_path / "model.json").write_text(json.dumps(content), encoding="utf-8")
    return tmp_path / "model.json"


def test_a_library_that_changes_the_model_is_noticed(specimens, tmp_path):
    path = changed(tmp_path, lambda content: content.update(check=[value + 2 for value in content["check"]]))
    assert "by 2 MPa" in predict(specimens, path).notices[0].text


@pytest.mark.parametrize(
    "change",
    [
        lambda content: content["parts"][0].update(learner="unknown"),
        lambda content: content["parts"][0].update(parameters={}),
        lambda content: content["training"]["target"].pop(),
        lambda content: content["target"].update(unit=5),
        lambda content: content["target"].update(name=[]),
        lambda content: content["target"].update(numeric=False),
        lambda content: content.update(margins=[-1, 1e300]),
        lambda content: content["inputs"][0].update(unit="furlongs"),
    ],
)
def test_a_damaged_model_is_refused(specimens, tmp_path, change):
    with pytest.raises(InputError, match="damaged"):
        predict(specimens, changed(tmp_path, change))


def test_the_summary_prints_every_input_that_differs_and_counts_a_row_once(specimens, cli, tmp_path):
    random = np.random.default_rng(0)
    table = specimens.assign(**{f"x{number}": random.uniform(1, 2, 120).round(2) for number in range(6)})
    fit(table, "linear").save(tmp_path / "model.json")
    new = table.iloc[[0, 0]].assign(x4=[1.5, 2.71], x5=[1.5, 3.14])
    new.to_csv(tmp_path / "new.csv", index=False)
    shown = cli("predict", "new.csv", "--model", "model.json").stdout
    assert all(text in shown.partition("Inputs outside")[0] for text in ("x4", "2.71", "x5", "3.14"))
    assert re.search(r"outside the fitted range\W+1\b", shown)
