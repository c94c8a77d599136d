import numpy as np
import pandas as pd
import pytest
from scipy import stats
from scipy.optimize import approx_fprime
from sklearn import metrics
from sklearn.ensemble import ExtraTreesRegressor, GradientBoostingRegressor, RandomForestRegressor
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import DotProduct, Matern

from situcrete.estimators.gaussian_process import GaussianProcess, most_likely, negative_log_likelihood
from situcrete.estimators.scores import bootstrap, corrected_test, score, wilcoxon_p
from situcrete.models.model.dependence import interactions, partial_dependence
from situcrete.models.model.encoding import EncodedRows, Encoder
from situcrete.models.model.learners import LEARNERS
from situcrete.models.model.training import blend_weights
from situcrete.models.model.trees import boost, grow_forest

X = np.random.default_rng(0).normal(size=(60, 3))
Y = np.sin(X[:, 0]) + X[:, 1] / 2
GROUPS = np.arange(60) // 4


def test_gaussian_process_agrees_with_scikit_learn():
    ours = GaussianProcess([2.0] * 3, [0.7, 0.4, 0.0, 0.1]).fit(X, Y)
    kernel = 0.7 * Matern(2.0, nu=2.5) + 0.1 * DotProduct(0.0, "fixed")
    theirs = GaussianProcessRegressor(kernel, alpha=0.1, optimizer=None).fit(X, Y)
    assert ours.predict(X + 0.3) == pytest.approx(theirs.predict(X + 0.3), abs=1e-4)


def test_the_approximation_is_exact_when_every_row_induces():
    exact, approximate = (
        GaussianProcess([2.0] * 3, [0.7, 0.4, 0.3, 0.1], exact_rows=rows).fit(X, Y, GROUPS)
        for rows in (60, 0)
    )
    assert approximate.predict(X + 0.3) == pytest.approx(exact.predict(X + 0.3), abs=1e-3)


def test_likelihood_gradient():
    def at(logs):
        same = (GROUPS[:, None] == GROUPS).astype(float)
        return negative_log_likelihood(X / np.exp(logs[4:]), Y, same, np.exp(logs[:4]))

    logs = np.linspace(-1, 0.5, 7)
    numerical = approx_fprime(logs, lambda point: at(point)[0], 1e-6)
    assert np.concatenate(at(logs)[1:]) == pytest.approx(numerical, abs=1e-3)


@pytest.mark.parametrize("name", [name for name, learner in LEARNERS.items() if learner.sweep])
def test_shared_work_equals_separate_fits(name):
    learner, rows = LEARNERS[name], EncodedRows(X, Y, GROUPS, np.arange(3))
    chosen = {parameter: values[0] for parameter, values in learner.grid.items()}
    values = learner.grid[learner.shared][:2]
    for value, swept in zip(values, learner.sweep(learner.fit, rows, X, chosen, values, 0), strict=True):
        # A booster is tuned on half the trees at twice the rate.
        own = {"C": value} if name == "svr" else {"trees": round(value / 2), "rate": 2 * chosen["rate"]}
        alone = learner.fit(rows, chosen | own, 0).predict(X)
        assert swept == pytest.approx(alone, abs=0.03 if name == "svr" else 1e-6)


def test_encoded_rows_keep_the_order_in_memory_that_saved_networks_were_fitted_in():
    numbers = pd.DataFrame(X).add_prefix("x")
    assert Encoder(numbers, Y, "plain").encode(numbers).flags.f_contiguous
    with_text = numbers.assign(curing=["wet", "dry"] * 30)
    assert Encoder(with_text, Y, "plain").encode(with_text).flags.c_contiguous


def test_blocks_of_rows_find_the_noise_and_the_idle_input():
    random = np.random.default_rng(0)
    x = random.normal(size=(640, 2))
    y = np.sin(2 * x[:, 0]) + random.normal(0, 0.2, 640)
    lengths, variances = most_likely(x, y, np.arange(640) // 2, np.arange(2))
    assert variances[2] + variances[3] == pytest.approx(0.2**2, rel=0.2)
    assert lengths[1] > 5 * lengths[0]


def test_trees_on_a_trend_follow_a_slope_past_their_rows():
    rows, learner = EncodedRows(X, 2 * X[:, 0], GROUPS, np.arange(3)), LEARNERS["trend_trees"]
    fitted = learner.fit(rows, {name: values[0] for name, values in learner.grid.items()}, 0)
    assert fitted.predict(np.array([[6.0, 0, 0]])) == pytest.approx([12], rel=0.05)


def test_blend_weights_are_inverse_variances_for_unrelated_errors():
    errors = np.array([[1.0, 2], [1, -2], [-1, 2], [-1, -2]])
    assert blend_weights(errors, 10**6) == pytest.approx([0.8, 0.2], abs=0.01)
    assert 0.5 < blend_weights(errors, 3)[0] < 0.75


def test_scores_agree_with_scikit_learn():
    measured, predicted = 30 + 5 * Y, 31 + 4 * Y + X[:, 2]
    assert score(measured, predicted) == pytest.approx(
        {
            "rmse": metrics.root_mean_squared_error(measured, predicted),
            "mae": metrics.mean_absolute_error(measured, predicted),
            "mape": 100 * metrics.mean_absolute_percentage_error(measured, predicted),
            "r2": metrics.r2_score(measured, predicted),
            "mse": metrics.mean_squared_error(measured, predicted),
            "r": stats.pearsonr(measured, predicted)[0],
        }
    )


def test_copies_of_rows_do_not_narrow_the_interval():
    once = bootstrap(Y, pd.DataFrame({"a": Y + X[:, 2]}), np.arange(60), 0)
    copied = bootstrap(
        np.tile(Y, 5), pd.DataFrame({"a": np.tile(Y + X[:, 2], 5)}), np.tile(np.arange(60), 5), 0
    )
    pd.testing.assert_frame_equal(copied, once)


def test_corrected_test_by_hand_and_ties():
    # Mean 2, variance 1: t = 2 / sqrt(1/3 + 1/3).
    assert corrected_test(np.array([1.0, 2, 3]), 1 / 3)[0] == pytest.approx(2 * stats.t.sf(6**0.5, 2))
    assert wilcoxon_p(np.array([0.0, 1, 2, 3, 4, 5])) == pytest.approx(2 / 32)
    assert corrected_test(np.zeros(5), 1 / 3)[0] == wilcoxon_p(np.zeros(5)) == 1


def test_h_is_zero_for_a_sum_and_one_for_a_product():
    table = pd.DataFrame(
        [(a, b, c) for a in (-1, 0, 1) for b in (-2, 2) for c in (1, 3)], columns=list("abc")
    )
    found = interactions(lambda rows: (rows.a * rows.b + rows.c**2).to_numpy(), table, list("abc"))
    h = found.set_index(["first", "second"]).h
    assert [h["a", "b"], h["a", "c"], h["b", "c"]] == pytest.approx([1, 0, 0])
    curve = partial_dependence(lambda rows: (rows.a * rows.c).to_numpy(), table, pd.DataFrame({"a": [1, 5]}))
    assert curve == pytest.approx([2, 10])


@pytest.mark.parametrize(
    ("theirs", "options"),
    [(RandomForestRegressor, {"drawn": 60}), (ExtraTreesRegressor, {"drawn": 0, "splitter": "random"})],
)
def test_forests_are_scikit_learns(theirs, options):
    ours = grow_forest(X, Y, count=5, seed=3, max_features=0.7, **options)
    assert ours.predict(X + 0.1) == pytest.approx(
        theirs(5, max_features=0.7, random_state=3).fit(X, Y).predict(X + 0.1)
    )


def test_boosting_is_scikit_learns():
    options = {"learning_rate": 0.1, "max_depth": 2, "max_features": 0.7, "min_samples_leaf": 5}
    theirs = GradientBoostingRegressor(n_estimators=10, random_state=3, **options).fit(X, Y)
    assert boost(X, Y, count=10, seed=3, **options).predict(X + 0.1) == pytest.approx(theirs.predict(X + 0.1))
