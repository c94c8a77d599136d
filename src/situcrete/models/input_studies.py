"""A comparison tried again with something changed: the inputs, the network's size, or the splits.

Each function takes the comparison's own validation, whose models stand in order, the best first.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd

from situcrete.core.errors import InputError
from situcrete.models.model.learners import BLENDS, NETWORK_ROWS, fit_network
from situcrete.models.model.validation import Validation, versus
from situcrete.models.settings import CompareSettings
from situcrete.models.workers import validate
from situcrete.standards.published.catalogue import CATALOGUE

_ENOUGH_RANDOM_ROWS = 1000  # held out in all; more would hardly move an RMSE


def subsets(full: Validation, varied: Sequence[str], settings: CompareSettings) -> pd.DataFrame:
    """Every combination of the `varied` inputs, always beside the other inputs."""
    others = " + ".join(full.trial.sample.inputs.columns.drop(varied))
    parts = []
    for size in range(1, len(varied) + 1):
        for subset in combinations(varied, size):
            scores = _dropping(full, [name for name in varied if name not in subset], settings).summary()
            parts.append(pd.DataFrame({"inputs": " + ".join(subset), "count": size, **dict(scores)}))
    return pd.concat(parts).assign(other_inputs=others).sort_values("rmse", kind="stable", ignore_index=True)


def without(full: Validation, name: str, settings: CompareSettings) -> pd.DataFrame:
    """Each model with and without one input. The verdict is on the model without it."""
    reduced = _dropping(full, [name], settings)
    both = full.scores().merge(reduced.scores(), on="model", suffixes=("", "_without")).assign(input=name)
    tests = [versus(reduced.split_rmse(model), full.split_rmse(model), full.splits) for model in both.model]
    columns = ["model", "input", "rmse", "rmse_without", "mae", "mae_without", "r2", "r2_without"]
    return both[columns].join(pd.DataFrame(tests))


def _dropping(full: Validation, names: list[str], settings: CompareSettings) -> Validation:
    """The same splits, without these inputs."""
    trial = full.trial
    models = {
        label: name for label in full.predicted.columns if (name := trial.models[label]) not in CATALOGUE
    }
    if not models:
        raise InputError("A published equation has fixed inputs", "Add a model to `models`")
    if not settings.models:  # every model on every subset would take many times as long
        best = next(name for name in models if name not in BLENDS)
        models = {best: best, "linear": "linear"}
    sample = replace(trial.sample, inputs=trial.sample.inputs.drop(columns=names))
    label = f"Trying without {', '.join(names)}" if names else "Trying every input"
    return validate(replace(trial, sample=sample, models=models), full.splits, label, settings)


def hidden_units(full: Validation, settings: CompareSettings) -> pd.DataFrame:
    """A network of each size, with no penalty: its training error beside its held-out error."""
    parts, name = [], "large_network"
    for size in sorted(set(settings.hidden_units)):
        grids = {name: {**full.trial.grids[name], "hidden_layers": [[size]]}}
        trial = replace(full.trial, models={name: name}, grids=grids)
        parts.append(
            validate(trial, full.splits, f"Trying {size} units", settings).summary().assign(model=size)
        )
    return pd.concat(parts, ignore_index=True).rename(columns={"model": "units"})


def training_curve(full: Validation) -> pd.DataFrame:
    """The first split's network, step by step. Errors are in standard deviations of the encoded target."""
    trial, (train, test) = full.trial, full.splits[0]
    tuned = full.by_split.parts[full.by_split.model.map(trial.models) == "network"]
    if tuned.empty:
        return pd.DataFrame()
    encoder, training = trial.trainer(train).encoding("shaped")
    network = fit_network(training, tuned.iloc[0][0].parameters, trial.seed)
    curves = {}
    for side, rows in {"training": training, "held_out": encoder.rows(trial.sample.take(test))}.items():
        rows = rows.at_most(NETWORK_ROWS, trial.seed)
        curves[side] = network.learning_curve(rows.x, rows.y)
    return pd.DataFrame(curves).reset_index(names="step")


def over_random_rows(full: Validation, settings: CompareSettings) -> float | None:
    """The best model's RMSE on splits of the same sizes, with the rows dealt at random."""
    trial, count = full.trial, len(full.trial.sample)
    best = trial.models[full.predicted.columns[0]]
    if best in CATALOGUE or len(np.unique(trial.sample.groups)) > 0.95 * count:
        return None
    dealt = np.random.default_rng(trial.seed).permutation(count)
    needed = math.ceil(len(full.splits) * _ENOUGH_RANDOM_ROWS / len(full.predicted))
    splits = [(np.sort(dealt[train]), np.sort(dealt[test])) for train, test in full.splits[:needed]]
    ungrouped = replace(trial, sample=replace(trial.sample, groups=np.arange(count)), models={best: best})
    return float(validate(ungrouped, splits, "Trying random rows", settings).scores().rmse[0])
