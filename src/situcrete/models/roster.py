"""Which models run, and over which grids."""

import math
import re
from collections.abc import Sequence
from importlib.util import find_spec
from typing import Any

from situcrete.core.errors import InputError
from situcrete.core.extras import require
from situcrete.core.glossary import key
from situcrete.core.notices import Notice
from situcrete.core.settings import refuse_given
from situcrete.models.model.learners import BLENDS, LEARNERS, Grid
from situcrete.models.sample import Sample
from situcrete.models.settings import LearningSettings
from situcrete.models.titles import in_words
from situcrete.standards.published.catalogue import CATALOGUE

MODELS = (*LEARNERS, *BLENDS)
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
_BY_KEY = {key(spelling): name for name in (*MODELS, *CATALOGUE) for spelling in (name, in_words(name))} | {
    key(other): name for other, name in _OTHER_NAMES.items()
}
_OPTIONAL = ("xgboost", "lightgbm")  # each is also the name of the library that it needs
_LARGE_NETWORK_ROWS = 100
_MOST_CANDIDATES = 1000
_ASSIGNMENT = re.compile(r"(\w+)\s*=\s*([^=\s,]+(?:\s*,\s*[^=\s,]+)*)")
_WORDS = {
    "learn": ("within", "between"),
    "weights": ("uniform", "distance"),
    "activation": ("tanh", "sigmoid"),
}
_RANGES = {"input_share": (1e-3, 1), "rate": (1e-6, 1), "penalty": (0, 1e9), "leaves": (2, 10_000)}


def model_named(name: str) -> str:
    """The model or published equation that a user means."""
    if key(name) not in _BY_KEY:
        raise InputError(
            f'There is no model "{name}"', f"Name a published equation, or one of: {', '.join(MODELS)}"
        )
    return _BY_KEY[key(name)]


def rejoined(names: Sequence[str]) -> Sequence[str]:
    """A title such as "Support vectors, radial" is one model, though its comma has parted it."""
    whole = ", ".join(names)
    return [whole] if names[1:] and key(whole) in _BY_KEY else names


def installed_model(name: str) -> str:
    """The same, once its libraries are known to be installed."""
    model = model_named(name)
    for module in _modules(model):
        require(module, "boost")
    return model


def checked_model(name: str, sample: Sample) -> str:
    """The model that a user means, if it can run here and on these rows."""
    model = installed_model(name)
    if model == "power_law" and not _allows_power_law(sample):
        raise InputError("A power law needs a positive target and a positive input", "Choose another model")
    return model


def default_models(sample: Sample) -> tuple[list[str], list[Notice]]:
    """Every model that suits the rows and is installed, and a note on those that are not installed."""
    absent = [model for model in MODELS if not all(map(find_spec, _modules(model)))]
    unsuited = {
        "power_law": not _allows_power_law(sample),
        "large_network": len(sample) > _LARGE_NETWORK_ROWS,
    }
    text = (
        f'Not compared: {", ".join(absent)}. In the situcrete folder, run: python -m pip install ".[boost]"'
    )
    models = [model for model in MODELS if model not in absent and not unsuited.get(model)]
    return models, [Notice("not-installed", "note", text)] if absent else []


def refuse_idle_tuning(settings: LearningSettings, models: Sequence[str]) -> None:
    """Options for a learner that none of these models trains are refused."""
    learners = {learner for model in models for learner in BLENDS.get(model, (model,))}
    if "network" not in learners:
        swept = bool(getattr(settings, "hidden_units", ()))
        refuse_given(settings, ["hidden_layers", *["activation"] * (not swept)], "no network is trained")
    for name in (model_named(text.partition(":")[0]) for text in settings.grids):
        if name not in learners:
            raise InputError(f"`grids` tunes {name}, which is not trained", "Add that model, or leave it out")


def grids_of(settings: LearningSettings) -> dict[str, Grid]:
    """Each learner's grid, with the user's values in place of the defaults."""
    grids = {name: dict(learner.grid) for name, learner in LEARNERS.items()}
    grids["network"] |= {"hidden_layers": [list(settings.hidden_layers)], "activation": [settings.activation]}
    for text in settings.grids:
        name, _, rest = text.partition(":")
        if not rest.strip() or _ASSIGNMENT.sub("", rest).strip():
            raise InputError(f'`grids` cannot be "{text}"', 'Write it as "svr: C=1,10 gamma=0.1,1"')
        grid = grids.get(model_named(name), {})
        tunable = {key(parameter): parameter for parameter in grid if parameter != "hidden_layers"}
        for typed, values in _ASSIGNMENT.findall(rest):
            if key(typed) not in tunable:
                mend = f"It has: {', '.join(tunable.values()) or 'none'}"
                raise InputError(f'{name.strip()} has no parameter "{typed}" to tune', mend)
            parameter = tunable[key(typed)]
            grid[parameter] = [
                _value(parameter, value.strip(), grid[parameter]) for value in values.split(",")
            ]
        if math.prod(map(len, grid.values())) > _MOST_CANDIDATES:
            raise InputError(
                f"The grid of {name.strip()} is too large", f"Keep to {_MOST_CANDIDATES} candidates"
            )
    return dict(grids)


def _value(parameter: str, text: str, defaults: Sequence[Any]) -> Any:
    if parameter in _WORDS:
        if text not in _WORDS[parameter]:
            raise InputError(
                f'{parameter} cannot be "{text}"', f"Choose from: {', '.join(_WORDS[parameter])}"
            )
        return text
    kind = type(defaults[0])
    low, high = _RANGES.get(parameter, (1, 10_000) if kind is int else (1e-9, 1e9))
    try:
        value = kind(text)
    except ValueError:
        value = math.nan
    if not low <= value <= high:
        wanted = "a whole number" if kind is int else "a number"
        raise InputError(f'{parameter} cannot be "{text}"', f"Give {wanted} from {low:g} to {high:g}")
    return value


def _modules(model: str) -> list[str]:
    return [name for name in BLENDS.get(model, (model,)) if name in _OPTIONAL]


def _allows_power_law(sample: Sample) -> bool:
    return bool(sample.target.min() > 0 and (sample.inputs.select_dtypes("number").min() > 0).any())
