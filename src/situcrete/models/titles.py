"""What the models are called: in a report, and as users type them."""

from situcrete.core.errors import InputError
from situcrete.core.glossary import key
from situcrete.standards.published.catalogue import CATALOGUE

TITLES = {
    "mean": "Constant (the mean)",
    "linear": "Linear regression",
    "power_law": "Power law",
    "ridge": "Ridge regression",
    "knn": "Nearest neighbours",
    "svr_linear": "Support vectors, linear",
    "svr": "Support vectors, radial",
    "network": "Neural network",
    "large_network": "Neural network, no penalty",
    "random_forest": "Random forest",
    "extra_trees": "Extra trees",
    "trend_trees": "Extra trees on a linear trend",
    "boosting": "Gradient boosting",
    "xgboost": "XGBoost",
    "lightgbm": "LightGBM",
    "gaussian_process": "Gaussian process",
    "hybrid": "Hybrid of three models",
    "ensemble": "Weighted ensemble",
}
_OTHER_NAMES = {
    "ann": "network",
    "mlp": "network",
    "svm": "svr",
    "svr rbf": "svr",
    "rf": "random_forest",
    "forest": "random_forest",
    "gbr": "boosting",
    "gp": "gaussian_process",
    "gpr": "gaussian_process",
    "power": "power_law",
    "lr": "linear",
    "mlr": "linear",
    "ols": "linear",
    "nn": "network",
    "k nearest neighbours": "knn",
    "k nearest neighbors": "knn",
    "linear svr": "svr_linear",
    "et": "extra_trees",
    "gbm": "boosting",
    "lsboost": "boosting",
    "xgb": "xgboost",
    "lgbm": "lightgbm",
}


def in_words(model: str) -> str:
    """A model's title. A label of the user's own stays as it is."""
    return CATALOGUE[model].title if model in CATALOGUE else TITLES.get(model, model)


BY_SPELLING = {key(spelling): name for name in (*TITLES, *CATALOGUE) for spelling in (name, in_words(name))}
BY_SPELLING |= {key(other): name for other, name in _OTHER_NAMES.items()}


def model_named(name: str) -> str:
    """The model or published equation that a user means."""
    if key(name) not in BY_SPELLING:
        mend = f"Name a published equation, or one of: {', '.join(TITLES)}"
        raise InputError(f'There is no model "{name}"', mend)
    return BY_SPELLING[key(name)]
