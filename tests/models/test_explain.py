from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression

from situcrete import InputError, explain_model, fit_model, predict
from situcrete.models.model.dependence import contradicts
from situcrete.models.model.shapley import shapley_values


def explain(table, model, **options):
    return explain_model(table, target="strength", model=model, folds=2, workers=1, **options)


def tables(inputs):
    values = pd.DataFrame(np.random.default_rng(0).normal(size=(9, inputs))).add_prefix("x")
    return values[:3], values[3:]


def test_shapley_values_follow_their_definition():
    rows, background = tables(3)

    def model(table):
        return (table.x0 * table.x1 * table.x2 + np.exp(table.x0)).to_numpy()

    def worth(names):
        return model(background.assign(**rows.iloc[0][list(names)])).mean()

    orders = list(permutations(rows))
    expected = [
        np.mean(
            [worth(order[: order.index(name) + 1]) - worth(order[: order.index(name)]) for order in orders]
        )
        for name in rows
    ]
    assert shapley_values(model, rows, background, 0)[0] == pytest.approx(expected)


def test_sampled_values_are_exact_for_pairs_and_add_up():
    rows, background = tables(8)
    values = shapley_values(
        lambda table: (3 * table.x0 + table.x1 * table.x2).to_numpy(), rows, background, 0
    )
    assert values[:, 0] == pytest.approx(3 * (rows.x0 - background.x0.mean()))
    halves = [((row.x1 - background.x1) * (row.x2 + background.x2)).mean() / 2 for row in rows.itertuples()]
    assert values[:, 1] == pytest.approx(halves)
    assert values[:, 3:] == pytest.approx(0)


def test_models_of_every_kind_stand_side_by_side(specimens, tmp_path):
    table = specimens.assign(curing=np.tile(["wet", "dry", None], 40))
    models = {"law": "power_law", "published": "meynink-samarin", "mine": LinearRegression()}
    result = explain(table, models, for_row=7, shapley_rows=10)
    assert list(result.scores.model) == list(models)
    rows = result.shapley.groupby(["model", "row"])
    assert (rows.contribution.sum() + rows.baseline.first()).to_numpy() == pytest.approx(
        rows.predicted.first()
    )
    published = result.shapley.query("model == 'published' and row == 7").set_index("input")
    rebound, velocity = specimens.rebound[5], specimens["velocity (m/s)"][5] / 1000
    assert published.predicted.iloc[0] == pytest.approx(1.427 * rebound + 0.0294 * velocity**4 - 24.668)
    assert published.contribution[["age", "density", "curing"]].to_numpy() == pytest.approx(0)
    result.report(tmp_path / "explained.html")
    assert "Contributions to row 7: mine" in (tmp_path / "explained.html").read_text(encoding="utf-8")


def test_a_row_that_is_not_there_is_refused(specimens):
    with pytest.raises(InputError, match="from 2 to 121"):
        explain(specimens, "linear", for_row=500)


def test_a_weight_has_no_sign_where_the_curve_turns():
    assert contradicts(np.array([1.0, 3, 4, 2]), 1) and contradicts(np.array([1.0, 2]), -1)
    assert not contradicts(np.array([1.0, 3, 2.9, 5]), 1)
    x1, x2 = np.random.default_rng(0).uniform(-1, 1, (2, 60))
    table = pd.DataFrame({"x1": x1, "x2": x2, "strength": 30 - 20 * x1**2 + 4 * x2})
    weights = explain(table, "network").connection_weights.set_index("input").weight
    assert np.isnan(weights.x1) and weights.x2 > 0


def test_a_published_equation_is_saved_with_its_interval(specimens, tmp_path):
    fit_model(specimens, target="strength", model="meynink-samarin").save(tmp_path / "model.json")
    row = predict(
        pd.DataFrame({"rebound": [30], "velocity (km/s)": [4]}), tmp_path / "model.json"
    ).predictions
    assert row.predicted[0] == pytest.approx(1.427 * 30 + 0.0294 * 4**4 - 24.668)
    assert row.lower[0] < row.upper[0]
