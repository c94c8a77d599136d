import subprocess

import numpy as np
import pandas as pd
import pytest
from matplotlib import colormaps
from matplotlib.image import imread

from situcrete import InputError, compare_models, explain_model, fit_equation, fit_model, predict
from situcrete.models.model.validation import versus
from situcrete.models.report.comparison import comparison_report
from situcrete.models.report.explanation import explanation_report
from situcrete.models.titles import TITLES, model_named
from situcrete.report.style import COLOUR_MAP


def compare(table, models="linear", **options):
    return compare_models(table, target="strength", models=models, workers=1, **options)


def titled(report, title):
    return next(block for block in report.blocks if getattr(block, "title", "").startswith(title))


@pytest.mark.parametrize(
    ("errors", "verdict"),
    [([2.01, 1.99, 2.0], "tie"), ([2.0, 2.1, 40], "undecided"), ([3.0, 3.1, 3.2], "worse")],
)
def test_a_tie_needs_a_narrow_interval(errors, verdict):
    rows = np.arange(120).reshape(3, 40)
    found = versus(np.array(errors), np.full(3, 2.0), [(np.setdiff1d(rows, test), test) for test in rows])
    reach = 4.3027 * np.std(errors, ddof=1) * np.sqrt(1 / 3 + 1 / 2)  # Student's t on two degrees
    assert found["verdict"] == verdict
    assert found["difference_upper"] == pytest.approx(np.mean(errors) - 2 + reach, rel=1e-4)


@pytest.mark.parametrize("offset", [0, 8])
def test_random_rows_are_called_flattering_only_when_they_are(offset):
    random = np.random.default_rng(0)
    study = np.arange(200) // 10
    table = pd.DataFrame({"study": study, "x": random.normal(size=20)[study] + random.normal(0, 0.001, 200)})
    table["strength"] = 40 + offset * random.normal(size=20)[study] + random.normal(size=200)
    result = compare(table, "knn")
    said = any("flatter" in getattr(block, "text", "") for block in comparison_report(result).blocks)
    assert said == result.random_rows_flatter == bool(offset)


def test_subsets_name_the_other_inputs_and_us_reports_convert_squares(specimens):
    result = compare(specimens, subsets="velocity,rebound", splits=2, units="us")
    report = comparison_report(result)
    assert set(result.subsets.other_inputs) == {"age + density"}
    assert titled(report, "Subsets").title.endswith("with age, density")
    others = titled(report, "Other measures")
    assert (others.units["mse"], others.frame.model[0]) == ("psi²", "Linear regression")
    assert others.frame.mse[0] == pytest.approx((145.038 * result.ranking.rmse[0]) ** 2, rel=1e-4)
    axes = result.figures()["held_out_predictions"].axes[0]
    assert axes.get_xlim() == axes.get_ylim()


def test_a_model_may_be_asked_for_as_reports_name_it():
    assert tuple(map(model_named, TITLES.values())) == tuple(TITLES)


def test_explain_names_the_inputs_that_it_did_not_draw():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(40, 10)), columns=list("abcdefghij"))
    table["y"] = table.iloc[:, :8].sum(axis=1)
    report = explanation_report(explain_model(table, target="y", model="linear", folds=2))
    (note,) = (block.text for block in report.blocks if "Not drawn" in getattr(block, "text", ""))
    assert note[-5:] in ("i, j.", "j, i.")


def test_the_map_shows_its_values_in_a_browser(specimens, chromium, tmp_path):
    result = explain_model(specimens, target="strength", model="linear", folds=2, pair="velocity,rebound")
    figure = result.figures()["two_inputs_together"]
    figure.savefig(tmp_path / "map.svg")
    figure.draw_without_rendering()
    options = ["--headless", "--no-sandbox", "--window-size=1000,700", f"--user-data-dir={tmp_path / 'own'}"]
    command = [chromium, *options, f"--screenshot={tmp_path / 'map.png'}", (tmp_path / "map.svg").as_uri()]
    subprocess.run(command, check=True, capture_output=True)
    rows = result.joint_dependence
    inches = figure.axes[0].transData.transform(rows[["first_value", "second_value"]]) / figure.dpi
    across, down = (96 * inches[:, 0]).astype(int), (96 * (figure.get_figheight() - inches[:, 1])).astype(int)
    expected = colormaps[COLOUR_MAP]((rows.predicted - rows.predicted.min()) / np.ptp(rows.predicted))
    assert imread(tmp_path / "map.png")[down, across, :3] == pytest.approx(expected[:, :3], abs=0.02)


def test_a_new_combination_of_usual_values_is_marked(specimens):
    new = specimens.head(2).copy()
    new.loc[1, ["velocity (m/s)", "rebound"]] = specimens["velocity (m/s)"].max(), specimens.rebound.min()
    rows = predict(new, fit_model(specimens, target="strength", model="linear")).predictions
    assert list(rows.outside) == ["", "velocity with rebound is a new combination"]


def test_the_input_out_of_range_is_shown(specimens):
    new = specimens.head(3).assign(rebound=[30, 30, 70])
    inputs = {"target": "strength", "inputs": ["rebound"]}
    for fitted in (fit_model(specimens, model="linear", **inputs), fit_equation(specimens, **inputs)):
        result = predict(new, fitted)
        assert list(result.predictions.outside) == ["", "", "rebound is high"]
        shown = result.out_of_range[["row", "column", "value", "high"]].to_numpy().tolist()
        assert shown == [[4, "rebound", 70, specimens.rebound.max()]]


@pytest.mark.parametrize("header", ["age (days)", "ikä"])
def test_a_negative_age_is_refused(specimens, header):
    table = specimens.rename(columns={"age (days)": header})
    fitted = fit_model(table, target="strength", model="linear")
    with pytest.raises(InputError, match=r"row 3.*cannot be negative"):
        predict(table.head(2).assign(**{header: [7, -7]}), fitted)
