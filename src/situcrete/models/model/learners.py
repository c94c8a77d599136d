"""Each kind of model: how it is fitted, what is tuned, and what work its candidates share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np
from sklearn.dummy import DummyRegressor
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.linear_model import Ridge
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.neighbors import KNeighborsRegressor
from sklearn.svm import SVR, LinearSVR

from situcrete.core.arrays import Floats
from situcrete.core.extras import require
from situcrete.estimators.gaussian_process import GaussianProcess, most_likely
from situcrete.estimators.network import NetworkRegressor
from situcrete.models.model.encoding import EncodedRows, Scale
from situcrete.models.model.trees import boost, grow_forest

Parameters = dict[str, Any]
Grid = Mapping[str, Sequence[Any]]

# The most rows that each costly step takes. Past them it works on a seeded sample.
SVR_ROWS = 4000
_SVR_TUNING_ROWS = 1500
_LIKELIHOOD_ROWS = 800
_BETWEEN_ROWS = 200
NETWORK_ROWS = 10_000
_ROWS_PER_TREE = 8000
_EXACT_BOOSTING_ROWS = 1500
_SVR_TUBE = 0.1
_STRIDE = 2


@dataclass(frozen=True)
class Learner:
    """One kind of model. Its parameters are plain data, so that they can be saved.

    Attributes
    ----------
    fit
        Gives a fitted estimator from rows, parameters and a seed.
    grid
        The values of each parameter to tune over.
    scale
        How its inputs and target are encoded.
    settle
        Finds further parameters from the rows, for one candidate of the grid.
    shared, sweep
        A parameter whose values share their work, and the function that predicts for all of them at once.
    tuning
        Parameters that replace the chosen ones inside the inner folds, to save time.
    """

    fit: Callable[[EncodedRows, Parameters, int], Any]
    grid: Grid = field(default_factory=dict)
    scale: Scale = "shaped"
    settle: Callable[[EncodedRows, Parameters, int], Parameters] | None = None
    shared: str = ""
    sweep: Callable[[Any, EncodedRows, Floats, Parameters, Sequence[Any], int], list[Floats]] | None = None
    tuning: Parameters = field(default_factory=dict)


def _mean(rows: EncodedRows, chosen: Parameters, seed: int) -> Any:
    return DummyRegressor().fit(rows.x, rows.y)


def _linear(rows: EncodedRows, chosen: Parameters, seed: int) -> Any:
    return Ridge(alpha=chosen["penalty"], solver="svd").fit(rows.x, rows.y)


def _knn(rows: EncodedRows, chosen: Parameters, seed: int) -> Any:
    count = min(chosen["neighbours"], len(rows))
    return KNeighborsRegressor(count, weights=chosen["weights"], algorithm="brute").fit(rows.x, rows.y)


def _linear_svr(rows: EncodedRows, chosen: Parameters, seed: int) -> Any:
    rows = rows.at_most(SVR_ROWS, seed)
    return LinearSVR(C=chosen["C"], epsilon=_SVR_TUBE, random_state=seed).fit(rows.x, rows.y)


def _svr(rows: EncodedRows, chosen: Parameters, seed: int) -> Any:
    rows = rows.at_most(SVR_ROWS, seed)
    gamma = chosen["gamma"] / rows.x.shape[1]
    return SVR(C=chosen["C"], gamma=gamma, epsilon=_SVR_TUBE).fit(rows.x, rows.y)


def _sweep_costs(
    fit: Any, rows: EncodedRows, x: Floats, chosen: Parameters, costs: Sequence[float], seed: int
) -> list[Floats]:
    """One kernel matrix serves every C."""
    rows = rows.at_most(_SVR_TUNING_ROWS, seed)
    inner, outer = (rbf_kernel(side, rows.x, chosen["gamma"] / x.shape[1]) for side in (rows.x, x))
    machines = (SVR(kernel="precomputed", C=cost, epsilon=_SVR_TUBE, tol=0.01) for cost in costs)
    return [machine.fit(inner, rows.y).predict(outer) for machine in machines]


def fit_network(rows: EncodedRows, chosen: Parameters, seed: int) -> NetworkRegressor:
    """A network with these parameters, trained on the rows."""
    rows = rows.at_most(NETWORK_ROWS, seed)
    network = NetworkRegressor(
        chosen["hidden_layers"],
        activation=chosen["activation"],
        penalty=chosen["penalty"],
        max_iter=chosen["steps"],
        tol=chosen.get("tolerance", 1e-4),
        random_state=seed,
    )
    return network.fit(rows.x, rows.y)


def _forest(rows: EncodedRows, chosen: Parameters, seed: int, splitter: str = "best") -> Any:
    large = len(rows) > _ROWS_PER_TREE
    return grow_forest(
        rows.x,
        rows.y,
        count=chosen["trees"],
        drawn=min(len(rows), _ROWS_PER_TREE) if large or splitter == "best" else 0,
        seed=seed,
        splitter=splitter,
        max_features=float(chosen["input_share"]),
        min_samples_leaf=chosen["leaf"] + 2 * large,
    )


_extra_trees = partial(_forest, splitter="random")


@dataclass(frozen=True)
class _TrendTrees:
    """Trees cannot follow a slope between or past their rows, so a plane takes that part."""

    plane: Any
    trees: Any

    def predict(self, x: Floats) -> Floats:
        trend = self.plane.predict(x)
        return np.asarray(trend + self.trees.predict(np.column_stack([x, trend])))


def _trend_trees(rows: EncodedRows, chosen: Parameters, seed: int) -> Any:
    plane = _linear(rows, chosen, seed)
    trend = plane.predict(rows.x)
    left = replace(rows, x=np.column_stack([rows.x, trend]), y=(rows.y - trend).round(9))
    return _TrendTrees(plane, _extra_trees(left, chosen, seed))


def _leaf(rows: EncodedRows) -> int:
    return int(np.clip(len(rows) // 20, 1, 5))


def _boosting(rows: EncodedRows, chosen: Parameters, seed: int) -> Any:
    common = {
        "learning_rate": chosen["rate"],
        "max_depth": chosen["depth"],
        "max_features": 0.35,
        "min_samples_leaf": _leaf(rows),
    }
    if len(rows) <= _EXACT_BOOSTING_ROWS:
        return boost(rows.x, rows.y, count=chosen["trees"], seed=seed, **common)
    binned = HistGradientBoostingRegressor(
        max_iter=chosen["trees"], early_stopping=False, random_state=seed, **common
    )
    return binned.fit(rows.x, rows.y)


def _xgboost(rows: EncodedRows, chosen: Parameters, seed: int) -> Any:
    booster = require("xgboost", "boost").XGBRegressor(
        n_estimators=chosen["trees"],
        learning_rate=chosen["rate"],
        max_depth=chosen["depth"],
        colsample_bynode=0.35,
        subsample=0.8,
        random_state=seed,
        n_jobs=1,
    )
    return booster.fit(rows.x, rows.y)


def _lightgbm(rows: EncodedRows, chosen: Parameters, seed: int) -> Any:
    booster = require("lightgbm", "boost").LGBMRegressor(
        n_estimators=chosen["trees"],
        learning_rate=chosen["rate"],
        num_leaves=chosen["leaves"],
        colsample_bytree=0.5,
        min_child_samples=_leaf(rows),
        min_data_in_bin=1,
        deterministic=True,
        force_col_wise=True,
        random_state=seed,
        n_jobs=1,
        verbose=-1,
    )
    return booster.fit(rows.x, rows.y).booster_


def _staged(read: Callable[[Any, Floats, Sequence[int]], list[Floats]]) -> Any:
    """Grow the most trees once, and `read` the predictions of each smaller number from them.

    Half the trees at twice the rate follow nearly the same path, which is enough to tune by.
    """

    def sweep(
        fit: Any, rows: EncodedRows, x: Floats, chosen: Parameters, counts: Sequence[int], seed: int
    ) -> Any:
        stride = _STRIDE if chosen["rate"] <= 0.1 and min(counts) >= 20 else 1
        fewer = [round(count / stride) for count in counts]
        return read(
            fit(rows, {**chosen, "rate": stride * chosen["rate"], "trees": max(fewer)}, seed), x, fewer
        )

    return sweep


def _boosting_stages(booster: Any, x: Floats, counts: Sequence[int]) -> list[Floats]:
    stages = {count: stage for count, stage in enumerate(booster.staged_predict(x), 1) if count in counts}
    return [stages[count] for count in counts]


def _xgboost_stages(booster: Any, x: Floats, counts: Sequence[int]) -> list[Floats]:
    return [booster.predict(x, iteration_range=(0, count)) for count in counts]


def _lightgbm_stages(booster: Any, x: Floats, counts: Sequence[int]) -> list[Floats]:
    return [booster.predict(x, num_iteration=count, num_threads=1) for count in counts]


def _kernel(rows: EncodedRows, chosen: Parameters, seed: int) -> Parameters:
    """With an offset for each group, the kernel learns mostly from differences within groups.

    Those can mislead about a new group, as when scatter in a reading hides its worth. So the other
    candidate learns from the differences between groups, on a few rows of each.
    """
    if chosen["learn"] == "between":
        rows = rows.thinned(_BETWEEN_ROWS, seed)
    rows = rows.at_most(_LIKELIHOOD_ROWS, seed)
    lengths, variances = most_likely(rows.x, rows.y, rows.groups, rows.sources)
    return {"lengths": lengths, "variances": variances}


def _gaussian_process(rows: EncodedRows, chosen: Parameters, seed: int) -> Any:
    process = GaussianProcess(chosen["lengths"], chosen["variances"], random_state=seed)
    return process.fit(rows.x, rows.y, rows.groups if chosen["learn"] == "within" else None)


_STAGES: Grid = {"rate": [0.08], "trees": [25, 50, 100, 200, 300]}
_FOREST: Grid = {"input_share": [0.6], "leaf": [1], "trees": [100]}
_NETWORK: Grid = {"hidden_layers": [[10]], "activation": ["tanh"], "penalty": [0.3, 3.0, 30.0], "steps": [40]}
# The SonReb paper's network: far more weights than rows, and nothing to restrain them.
_UNRESTRAINED: Grid = {"hidden_layers": [[50]], "activation": ["sigmoid"], "penalty": [0.0], "steps": [150]}

LEARNERS: Mapping[str, Learner] = {
    "mean": Learner(_mean, scale="plain"),
    "linear": Learner(_linear, {"penalty": [1e-6]}, "plain"),
    "power_law": Learner(_linear, {"penalty": [1e-6]}, "logarithmic"),
    "ridge": Learner(_linear, {"penalty": [0.1, 1.0, 10.0, 100.0, 1000.0]}),
    "knn": Learner(_knn, {"weights": ["uniform", "distance"], "neighbours": [3, 9, 27]}),
    "svr_linear": Learner(_linear_svr, {"C": [0.01, 0.3]}),
    "svr": Learner(_svr, {"gamma": [0.03, 0.15, 0.6], "C": [0.5, 3.0, 20.0]}, shared="C", sweep=_sweep_costs),
    "network": Learner(fit_network, _NETWORK, tuning={"tolerance": 3e-3}),
    "large_network": Learner(fit_network, _UNRESTRAINED, "plain"),
    "random_forest": Learner(_forest, _FOREST, tuning={"trees": 25}),
    "extra_trees": Learner(_extra_trees, _FOREST, tuning={"trees": 25}),
    "trend_trees": Learner(_trend_trees, {"penalty": [3.0], **_FOREST, "trees": [60]}, tuning={"trees": 20}),
    "boosting": Learner(
        _boosting, {"depth": [4], **_STAGES}, shared="trees", sweep=_staged(_boosting_stages)
    ),
    "xgboost": Learner(
        _xgboost, {"depth": [2, 4], **_STAGES}, shared="trees", sweep=_staged(_xgboost_stages)
    ),
    "lightgbm": Learner(
        _lightgbm, {"leaves": [4, 12], **_STAGES}, shared="trees", sweep=_staged(_lightgbm_stages)
    ),
    "gaussian_process": Learner(_gaussian_process, {"learn": ["within", "between"]}, settle=_kernel),
}

BLENDS: Mapping[str, tuple[str, ...]] = {
    "hybrid": ("svr", "xgboost", "random_forest"),
    "ensemble": ("gaussian_process", "trend_trees", "boosting", "network", "ridge"),
}
