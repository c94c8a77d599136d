"""The values that each learner is tuned over: the defaults, and what the user types in `grids`."""

import math
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from situcrete.core.errors import InputError
from situcrete.core.glossary import key
from situcrete.core.settings import refuse_given
from situcrete.models.model.learners import BLENDS, LEARNERS, Grid
from situcrete.models.settings import LearningSettings
from situcrete.models.titles import model_named

_MOST_CANDIDATES = 1000
_ASSIGNMENT = re.compile(r"(\w+)\s*=\s*([^=\s,]+(?:\s*,\s*[^=\s,]+)*)")
_WORDS = {
    "learn": ("within", "between"),
    "weights": ("uniform", "distance"),
    "activation": ("tanh", "sigmoid"),
}
_RANGES = {"input_share": (1e-3, 1), "rate": (1e-6, 1), "penalty": (0, 1e9), "leaves": (2, 10_000)}


def grids_of(settings: LearningSettings, models: Iterable[str]) -> dict[str, Grid]:
    """Each learner's grid, with the user's values. Options that none of `models` would use are refused."""
    trained = {learner for model in models for learner in BLENDS.get(model, [model])} & LEARNERS.keys()
    if "network" not in trained:
        refuse_given(settings, ["hidden_layers", "activation"], "the model named network is not trained")
    grids = {name: dict(learner.grid) for name, learner in LEARNERS.items()}
    grids["network"] |= {"hidden_layers": [list(settings.hidden_layers)], "activation": [settings.activation]}
    for text in settings.grids:
        spelling, _, assignments = text.partition(":")
        if not assignments.strip() or _ASSIGNMENT.sub("", assignments).strip():
            raise InputError(f'`grids` cannot be "{text}"', 'Write it as "svr: C=1,10 gamma=0.1,1"')
        if (name := model_named(spelling)) not in trained:
            raise InputError(f"`grids` tunes {name}, which is not trained", "Add that model, or leave it out")
        grid = grids[name]
        tunable = {key(parameter): parameter for parameter in grid if parameter != "hidden_layers"}
        for typed, values in _ASSIGNMENT.findall(assignments):
            if not (parameter := tunable.get(key(typed))):
                mend = f"It has: {', '.join(tunable.values()) or 'none'}"
                raise InputError(f'{name} has no parameter "{typed}" to tune', mend)
            kind = type(grid[parameter][0])
            grid[parameter] = [_value(parameter, kind, value.strip()) for value in values.split(",")]
        if math.prod(map(len, grid.values())) > _MOST_CANDIDATES:
            raise InputError(f"The grid of {name} is too large", f"Keep to {_MOST_CANDIDATES} candidates")
    return dict(grids)


def _value(parameter: str, kind: type, text: str) -> Any:
    if parameter in _WORDS:
        if text in _WORDS[parameter]:
            return text
        mend = f"Choose from: {', '.join(_WORDS[parameter])}"
    else:
        low, high = _RANGES.get(parameter, (1, 10_000) if kind is int else (1e-9, 1e9))
        with suppress(ValueError):
            if low <= kind(text) <= high:
                return kind(text)
        mend = f"Give {'a whole number' if kind is int else 'a number'} from {low:g} to {high:g}"
    raise InputError(f'{parameter} cannot be "{text}"', mend)
