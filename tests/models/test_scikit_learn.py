import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import GridSearchCV, GroupKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import situcrete
from situcrete import InputError, compare_models, estimator, fit_model
from situcrete.models.titles import TITLES


@pytest.fixture
def table():
    random = np.random.default_rng(0)
    velocity, kind = random.uniform(3.5, 4.8, 48), random.choice(["granite", "limestone"], 48)
    strength = 0.5 * velocity**3 + 6 * (kind == "granite") + random.normal(size=48)
    return pd.DataFrame({"mix": np.arange(48) // 4, "velocity": velocity, "kind": kind, "strength": strength})


def compare(table, models, **options):
    return compare_models(table, target="strength", models=models, **{"splits": 2, "workers": 1, **options})


@pytest.mark.parametrize("name", ["power_law", "ridge"])
def test_scikit_learns_own_checks(name):
    check_estimator(estimator(name), on_skip=None)


@pytest.mark.parametrize("name", [name for name in TITLES if name != "mean"])
def test_every_model_learns_from_text_and_gaps(table, name):
    table.loc[0, "velocity"] = table.loc[1, "kind"] = np.nan
    inputs = table[["velocity", "kind"]].convert_dtypes()
    assert clone(estimator(name)).fit(inputs, table.strength).score(inputs, table.strength) > 0.7


@pytest.mark.filterwarnings("error")
def test_a_regressor_predicts_what_the_fit_does(table):
    inputs, fit = table[["velocity", "kind"]], fit_model(table, target="strength", model="ridge", folds=2)
    found = fit.predict(inputs).predictions
    pd.testing.assert_frame_equal(found, situcrete.predict(inputs, fit).predictions)
    ours = estimator("ridge").fit(inputs, table.strength, groups=table.mix)
    assert ours.predict(inputs) == pytest.approx(found.predicted.to_numpy())


def test_pipelines_searches_and_cross_validation(table):
    x, y, folds = table[["velocity"]].to_numpy(), table.strength.to_numpy(), GroupKFold(3)
    ours, theirs = (
        cross_val_score(make_pipeline(StandardScaler(), model), x, y, groups=table.mix, cv=folds)
        for model in (estimator("linear"), LinearRegression())
    )
    assert ours == pytest.approx(theirs, abs=1e-5)
    search = GridSearchCV(estimator("ridge"), {"grids": ["ridge: penalty=1000", "ridge: penalty=0.1"]}, cv=3)
    assert search.fit(x, y).best_estimator_.parts_[0].parameters == {"penalty": 0.1}


@pytest.mark.parametrize("inputs", ["velocity", "velocity,kind"])
def test_the_users_least_squares_scores_as_ours_does(table, inputs):
    theirs = LinearRegression()
    result = compare(table, ["linear", theirs, LinearRegression(fit_intercept=False)], inputs=inputs)
    rmse = result.ranking.set_index("model").rmse
    assert rmse["LinearRegression"] == pytest.approx(rmse["linear"], rel=1e-5)
    assert "LinearRegression 2" in rmse
    assert any("cannot take text" in note for note in result.all_notes()) == ("kind" in inputs)
    assert not hasattr(theirs, "coef_")


def test_labels_reach_every_table_even_if_they_are_our_names(table, tmp_path):
    by_name = make_pipeline(make_column_transformer(("passthrough", ["velocity"])), Ridge())
    result = compare(table, {"network": by_name, "ridge": "linear", "linear": "ridge"}, workers=2)
    labels = {"network", "ridge", "linear"}
    assert set(result.ranking.model) == set(result.by_split.model) == set(result.breakdown.model) == labels
    assert labels < set(result.predictions)
    assert result.ranking.model.iloc[-1] == "network"
    assert set(map(type, result.settings.models)) == {str}
    result.report(tmp_path / "result.xlsx")
    with pytest.raises(InputError, match="your own estimator"):
        compare_models(tmp_path / "result.xlsx", target="strength")


@pytest.mark.parametrize(
    ("models", "cause"),
    [
        ([Ridge], "brackets"),
        ([3], "cannot hold 3"),
        ({"measured": Ridge()}, "is taken"),
        ({"mine": Ridge(alpha=-1)}, '"mine" failed'),
    ],
)
def test_slips_are_named(table, models, cause):
    with pytest.raises(InputError, match=cause):
        compare(table, models)
