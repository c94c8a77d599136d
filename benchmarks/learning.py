"""The default comparison against a scripted grid search, on the same splits of mixes-yeh.csv.

python -m benchmarks.learning [--splits 10] [--scripted-splits 10]

With fewer scripted splits, the script's time is scaled up, and the errors are not compared.
"""

import argparse
import os
import time
import warnings

import numpy as np
import pandas as pd
from joblib.externals.loky import get_reusable_executor
from lightgbm import LGBMRegressor
from sklearn.ensemble import GradientBoostingRegressor, RandomForestRegressor
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import ConstantKernel, Matern, WhiteKernel
from sklearn.model_selection import GridSearchCV, GroupKFold, GroupShuffleSplit
from sklearn.neighbors import KNeighborsRegressor
from sklearn.neural_network import MLPRegressor
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import SVR
from xgboost import XGBRegressor

import situcrete
from benchmarks.data import DATA

BOOSTING = {"n_estimators": [100, 300, 600], "learning_rate": [0.05, 0.1], "max_depth": [3, 5]}
SEARCHES = {
    "knn": (KNeighborsRegressor(), {"n_neighbors": [3, 5, 9], "weights": ["uniform", "distance"]}),
    "svr": (SVR(), {"C": [10, 100, 1000], "gamma": [0.3, 1, 3]}),
    "network": (
        MLPRegressor(solver="lbfgs", max_iter=500, random_state=0),
        {"hidden_layer_sizes": [(10,), (30,)], "alpha": [0.01, 1]},
    ),
    "random_forest": (
        RandomForestRegressor(random_state=0),
        {"n_estimators": [100, 300], "max_features": [0.5, 1.0]},
    ),
    "boosting": (GradientBoostingRegressor(random_state=0), BOOSTING),
    "xgboost": (XGBRegressor(n_jobs=1), BOOSTING),
    "lightgbm": (LGBMRegressor(n_jobs=1, verbose=-1), BOOSTING),
}


def scripted(table: pd.DataFrame, splits: int) -> pd.Series:
    """Each model's RMSE, pooled over the splits as ours is."""
    x, y, groups = table.iloc[:, :8].to_numpy(), table.strength_mpa.to_numpy(), table.recipe.to_numpy()
    squares = []
    for train, test in GroupShuffleSplit(splits, test_size=0.25, random_state=0).split(x, y, groups):
        scaled = MinMaxScaler().fit(x[train]).transform(x)
        fitted = {
            name: GridSearchCV(
                *search, cv=GroupKFold(5), scoring="neg_root_mean_squared_error", n_jobs=2
            ).fit(scaled[train], y[train], groups=groups[train])
            for name, search in SEARCHES.items()
        }
        kernel = ConstantKernel() * Matern(np.ones(8), nu=2.5) + WhiteKernel()
        fitted["gaussian_process"] = GaussianProcessRegressor(kernel, normalize_y=True).fit(
            scaled[train], y[train]
        )
        squares.append(
            pd.DataFrame({name: model.predict(scaled[test]) - y[test] for name, model in fitted.items()}) ** 2
        )
    return np.sqrt(pd.concat(squares).mean()).sort_values()


def timed(run):
    """The result, wall seconds and processor seconds. Each side pays for starting its own workers."""
    start, before = time.perf_counter(), sum(os.times()[:4])
    result = run()
    seconds = time.perf_counter() - start
    get_reusable_executor(reuse=True).shutdown()
    return result, seconds, sum(os.times()[:4]) - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--splits", type=int, default=10)
    parser.add_argument("--scripted-splits", type=int)
    arguments = parser.parse_args()
    splits, scripted_splits = arguments.splits, arguments.scripted_splits or arguments.splits
    table = pd.read_csv(DATA / "models" / "mixes-yeh.csv")
    table["recipe"] = table.groupby(list(table.columns[:7])).ngroup()

    ours, our_seconds, our_work = timed(
        lambda: situcrete.compare_models(table, target="strength_mpa", group="recipe", splits=splits)
    )
    with warnings.catch_warnings(action="ignore"):
        theirs, their_seconds, their_work = timed(lambda: scripted(table, scripted_splits))
    their_seconds, their_work = (spent * splits / scripted_splits for spent in (their_seconds, their_work))

    print(f"{splits} splits: {our_seconds:.1f} s against {their_seconds:.1f} s")
    print(f"{their_seconds / our_seconds:.1f} times faster (target 25)")
    print(
        f"processor time: {our_work:.0f} s against {their_work:.0f} s, {their_work / our_work:.1f} times less"
    )
    if scripted_splits == splits:
        rmse = ours.ranking.set_index("model").rmse
        print(pd.DataFrame({"ours": rmse, "scripted": theirs}).sort_values("ours").round(2))
        print(f"best RMSE {1 - rmse.min() / theirs.min():.1%} lower (target 10 %)")


if __name__ == "__main__":
    main()
