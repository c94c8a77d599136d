import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict

from situcrete import InputError, compare_models, explain_model
from situcrete.models.model.learners import BLENDS, LEARNERS
from situcrete.models.settings import MODEL_NAMES
from situcrete.models.titles import TITLES

SCORES = ["model", "rmse", "mae", "mape", "r2"]


def compare(table, models=("linear", "svr"), **options):
    return compare_models(
        table, **{"target": "strength", "splits": 3, "workers": 1, **options}, models=models
    )


def test_linear_agrees_with_scikit_learn(specimens):
    result = compare(specimens, ["linear"], scheme="leave-one-out", splits=None)
    x, y = specimens.iloc[:, 2:6], specimens.iloc[:, 6]
    expected = cross_val_predict(LinearRegression(), x, y, groups=specimens.mix, cv=LeaveOneGroupOut())
    assert result.predictions.linear.to_numpy() == pytest.approx(expected, abs=1e-4)
    assert result.ranking.rmse[0] == pytest.approx(np.sqrt(np.mean((expected - y) ** 2)), abs=1e-4)


def test_every_model_runs_with_text_and_gaps(specimens):
    table = specimens.assign(curing=np.tile(["wet", "Dry", "dry", None], 30))
    table.loc[::7, "rebound"] = np.nan
    result = compare(table, None, splits=2, by="curing", edges=[20])
    assert set(TITLES) - set(result.ranking.model) == {"large_network"}
    rmse = result.ranking.set_index("model").rmse
    assert (rmse[list(set(TITLES) - {"mean", "large_network"})] < 0.8 * rmse["mean"]).all()
    assert rmse.is_monotonic_increasing
    assert set(result.breakdown.range) == {"under 20 MPa", "from 20 MPa", "wet", "dry"}
    assert result.training_curve.training.iloc[-1] < result.training_curve.training.iloc[0]


def test_row_order_and_units_change_nothing(specimens):
    other = specimens.sample(frac=1, random_state=0)
    other["velocity (km/s)"] = other.pop("velocity (m/s)") / 1000
    other["strength (kPa)"] = other.pop("strength (MPa)") * 1000
    other = other.iloc[:, [0, 1, 2, 3, 5, 4, 6]]
    models = ["extra_trees", "network", "di-leo"]
    pd.testing.assert_frame_equal(*(compare(table, models).ranking[SCORES] for table in (specimens, other)))


def test_held_out_targets_steer_nothing(specimens):
    before = compare(specimens, ["ensemble"], splits=1).predictions
    specimens.loc[before.row - 2, "strength (MPa)"] *= 1.1
    assert compare(specimens, ["ensemble"], splits=1).predictions.ensemble.equals(before.ensemble)


def test_a_leak_between_siblings_is_exposed():
    random = np.random.default_rng(0)
    study = np.arange(200) // 10
    table = pd.DataFrame({"study": study, "x": random.normal(size=20)[study] + random.normal(0, 0.001, 200)})
    table["strength"] = random.normal(40, 8, 20)[study] + random.normal(size=200)
    result = compare(table, ["knn"])
    assert result.ranking.rmse[0] > 3 * result.random_rows_rmse


def test_input_studies(specimens):
    specimens["idle"] = np.random.default_rng(0).uniform(1, 2, 120)
    varied = ["velocity", "rebound", "density", "idle"]
    result = compare(specimens, ["power_law"], subsets=varied, without="idle", hidden_units=[1, 20])
    assert len(result.subsets) == 15
    assert result.subsets.inputs.iloc[-1] == "idle"
    assert result.without.verdict[0] != "worse"
    small, large = result.hidden_units.itertuples()
    assert large.training_rmse < small.training_rmse < small.rmse < large.rmse


def test_own_grids_are_searched_and_timed(specimens):
    result = compare(specimens, ["knn"], grids="knn: neighbours=2, 4 weights=uniform")
    assert set(result.by_split.chosen) <= {f"weights=uniform neighbours={count}" for count in (2, 4)}
    assert list(result.timing.candidates) == [1, 2]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"models": ["magic"]}, "no model"),
        ({"models": ["popovics"]}, "does not estimate this target"),
        ({"grids": "svr: depth=3"}, "no parameter"),
        ({"grids": "svr: C=-1"}, "cannot be"),
        ({"grids": "svr C"}, "cannot be"),
        ({"inputs": ["strength"]}, "cannot be an input"),
        ({"without": "specimen"}, "not an input"),
        ({"target": "mix"}, "not a number"),
    ],
)
def test_bad_options(specimens, options, cause):
    with pytest.raises(InputError, match=cause):
        compare(specimens, **options)


def test_the_help_names_every_model():
    assert tuple(MODEL_NAMES.split(", ")) == tuple(TITLES) == (*LEARNERS, *BLENDS)


def test_without_the_boost_extra(specimens, monkeypatch):
    for module in ("xgboost", "lightgbm"):
        monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(InputError, match=r"\[boost\]"):
        compare(specimens, ["hybrid"])
    result = compare(specimens, None, splits=1)
    assert "ensemble" in set(result.ranking.model)
    assert any("xgboost, lightgbm, hybrid" in note for note in result.all_notes())


def test_processes_and_dask_give_the_same_result(specimens):
    expected = compare(specimens).ranking[SCORES]
    pd.testing.assert_frame_equal(compare(specimens, workers=2).ranking[SCORES], expected)
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        found = compare(specimens, scheduler=cluster.scheduler_address, workers=None).ranking[SCORES]
        assert cluster.scheduler.transition_counter > 0
    pd.testing.assert_frame_equal(found, expected)


def test_nobile_matches_the_reference_figures(shared_data):
    rows = pd.read_csv(shared_data / "surveys" / "sonreb.csv").query("study == 'Nobile (2015)'")
    ranking = compare(rows, ["power_law", "large_network", "equations"]).ranking.set_index("model")
    names = ["power_law", "giacchetti", "di-leo", "gasparik", "tuscany"]
    assert list(ranking.rmse[names]) == pytest.approx([3.62, 8.54, 4.57, 4.37, 5.49], abs=0.01)
    assert ranking.training_rmse.idxmin() == "large_network" == ranking.rmse.idxmax()


def test_explain_finds_the_inputs_that_matter():
    table = pd.DataFrame(np.random.default_rng(0).uniform(-1, 1, (150, 4)), columns=["a", "b", "c", "idle"])
    table["y"] = 3 * table.a * table.b - 2 * table.c
    table["kind"] = np.tile(["p", "q"], 75)
    result = explain_model(table, target="y", model="network", folds=3, workers=1)
    assert set(result.importance.input[:3]) == {"a", "b", "c"}
    assert result.importance.share[3:].sum() < 3
    # The true function gives 0.92 on the same 50 rows.
    top = result.interactions.iloc[0]
    assert ({top["first"], top["second"]}, top.h > 0.8) == ({"a", "b"}, True)
    curve = result.dependence.query("input == 'c'")
    assert np.polyfit(curve.value, curve.predicted, 1)[0] == pytest.approx(-2, abs=0.1)
    assert result.connection_weights.set_index("input").weight["c"] < 0
