import gc
import subprocess
import sys
import warnings

import numpy as np
import pandas as pd
import pytest

from situcrete import InputError, compare_models, fit_equation, fit_model, predict
from situcrete.core.progress import watching
from situcrete.models.report.comparison import comparison_report
from situcrete.models.titles import model_named

UNGUARDED_SCRIPT = """
import multiprocessing, sys
multiprocessing.set_start_method("spawn")
sys.modules["xgboost"] = sys.modules["lightgbm"] = None
import situcrete
from situcrete.models.lineup import line_up
found = situcrete.compare_models(sys.argv[1], target="strength", models="linear", splits=2, workers=2)
trial, notes = line_up(found.specimens, (), found.settings)
print(found.best, "ensemble" in trial.models, notes[0].text)
"""


def velocities(header, factor=1.0):
    velocity = np.linspace(3.5, 4.8, 20)
    return pd.DataFrame({header: velocity * factor, "fc": velocity**2.5 + np.tile([0.5, -0.5], 10)})


def fitted(kind, table):
    if kind == "equation":
        return fit_equation(table, target="fc", inputs=["UPV"])
    return fit_model(table, target="fc", model="linear")


@pytest.mark.parametrize("kind", ["model", "equation"])
def test_a_unit_on_one_side_only_is_noted_or_refused(kind):
    with_unit, without = fitted(kind, velocities("UPV (km/s)")), fitted(kind, velocities("UPV", 1000))
    assert "is read in km/s" in predict(velocities("UPV"), with_unit).notices[0].text
    assert "is not converted" in predict(velocities("UPV (m/s)", 1000), without).notices[0].text
    for table, model in ((velocities("UPV", 1000), with_unit), (velocities("UPV (km/s)"), without)):
        with pytest.raises(InputError, match="unit must differ"):
            predict(table, model)


def test_a_gap_that_predict_fills_is_reported(specimens):
    specimens.loc[3, "rebound"] = np.nan
    model = fit_model(specimens, target="strength", model="linear")
    assert "rebound (1)" in " ".join(predict(specimens.head(5), model).all_notes())


@pytest.mark.parametrize(
    ("typed", "model"),
    [("XGB", "xgboost"), ("LGBM", "lightgbm"), ("LSBoost", "boosting"), ("Linear regression", "linear")],
)
def test_usual_spellings_of_models(typed, model):
    assert model_named(typed) == model


def test_ranges_are_in_the_units_asked_for():
    table = pd.DataFrame({"age": np.arange(12), "fc (psi)": np.repeat([2500, 3000, 4000], 4)})
    found = compare_models(table, target="fc", models="linear", edges=[3000, 4000], units="us").breakdown
    assert list(found["range"]) == ["under 3000 psi", "3000 to 4000 psi", "from 4000 psi"]
    assert list(found.rows) == [4, 4, 4]


def test_statistics_are_reported_in_the_units_asked_for():
    table = pd.DataFrame({"curing (°F)": [50, 60, 70] * 2, "fc (psi)": [2500, 3000, 4000] * 2})
    report = comparison_report(compare_models(table, target="fc", models="linear", units="us"))
    (shown,) = (
        block.frame for block in report.blocks if getattr(block, "title", "") == "Descriptive statistics"
    )
    assert list(shown.unit) == ["°F", "psi"]
    assert list(shown["max"]) == pytest.approx([70, 4000])
    assert list(shown["std"]) == pytest.approx(list(table.std()))


def test_a_lead_over_the_mean_that_may_be_chance_is_called_so():
    random = np.random.default_rng(0)
    x = random.normal(size=40)
    table = pd.DataFrame({"x": x, "y": 0.9 * x + random.normal(size=40)})
    found = compare_models(table, target="y", models="mean,linear", scheme="folds", splits=4)
    assert (found.best, found.tests.verdict[0]) == ("linear", "undecided")
    assert "may be chance" in found.notices[0].text and found.notices[0].severity == "warning"


def test_cancelling_is_quiet(specimens):
    def cancel(label, done, total):
        if done:
            raise KeyboardInterrupt

    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        with pytest.raises(KeyboardInterrupt), watching(cancel):
            compare_models(specimens, target="strength", models="mean", scheme="splits", splits=50, workers=2)
        gc.collect()
    assert not [warning for warning in caught if "tasks" in str(warning.message)]


def test_a_script_needs_no_main_guard_and_no_boost_extra(specimens, tmp_path):
    specimens.to_csv(tmp_path / "table.csv", index=False)
    (tmp_path / "script.py").write_text(UNGUARDED_SCRIPT)
    command = [sys.executable, "script.py", "table.csv"]
    output = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    assert output.startswith("linear True Not compared: xgboost, lightgbm, hybrid.")
    assert output.count("Not compared") == 1
