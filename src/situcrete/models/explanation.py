"""`explain`: which inputs a model relies on, and how."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype
from threadpoolctl import threadpool_limits

from situcrete.core.arrays import Ints
from situcrete.core.errors import InputError
from situcrete.core.glossary import key
from situcrete.core.progress import track
from situcrete.estimators.scores import metric_units, no_better_than_constant, score
from situcrete.models.lineup import line_up
from situcrete.models.model import dependence
from situcrete.models.model.importance import connection_weights, permutation_importance, shuffle_fold
from situcrete.models.model.shapley import shapley_values
from situcrete.models.model.training import Trainer, folds
from situcrete.models.model.validation import Trial
from situcrete.models.read.specimens import Specimens, read_specimens
from situcrete.models.settings import ExplainSettings
from situcrete.models.titles import BY_SPELLING
from situcrete.models.workers import run_splits
from situcrete.result import Result
from situcrete.tables.table import TableInput

BACKGROUND_ROWS = 50
_INTERACTING_INPUTS = 5
_SHAPLEY_VALUES = 1000  # by default as many rows are explained as give this many values


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Explanation(Result):
    """What some models rely on. Every table but `connection_weights` has a `model` column.

    Attributes
    ----------
    importance
        The rise in held-out RMSE when an input is shuffled, largest first, and its mean Shapley value.
    shapley
        Each input's contribution to each explained row. With `baseline`, a row's add up to `predicted`.
    connection_weights
        Each numeric input's summed weight through a network; empty where `dependence` contradicts its sign.
    dependence, joint_dependence
        The mean prediction as one input is moved, and as two are.
    interactions
        Friedman's H for pairs of the five most important inputs.
    scores
        Errors on held-out groups.
    for_row
        The row whose contributions the report shows.
    """

    importance: pd.DataFrame
    shapley: pd.DataFrame
    connection_weights: pd.DataFrame
    dependence: pd.DataFrame
    joint_dependence: pd.DataFrame
    interactions: pd.DataFrame
    scores: pd.DataFrame
    specimens: Specimens
    for_row: int

    def units(self) -> Mapping[str, str]:
        unit = self.specimens.target.unit
        in_unit = [
            "rmse_rise",
            "standard_error",
            "predicted",
            "strength",
            "contribution",
            "baseline",
            "mean_shapley",
        ]
        return metric_units(unit) | dict.fromkeys(in_unit, unit) | {"share": "%"}


def run_explanation(table: TableInput, settings: ExplainSettings) -> Explanation:
    """Explain each model asked for, on the same folds and the same rows."""
    specimens = read_specimens(table, settings)
    inputs = specimens.sample.inputs
    pair = list(dict.fromkeys(map(specimens.input_named, settings.pair)))
    if settings.pair and (len(pair) != 2 or not all(is_numeric_dtype(inputs[name]) for name in pair)):
        raise InputError("`pair` takes two different numeric inputs", 'Write it as "density,velocity"')
    explained = _rows_to_explain(specimens, settings)
    # A title such as "Support vectors, radial" is one model, though its comma has parted it.
    title = ", ".join(settings.model)
    asked = [title] if settings.model[1:] and key(title) in BY_SPELLING else settings.model or ["ensemble"]
    trial, caveats = line_up(specimens, asked, settings, also_trained=["network"])
    trainer = trial.trainer()
    with threadpool_limits(1):
        by_model = {
            label: _explain(specimens, trial, trainer, name, explained, pair, settings)
            for label, name in trial.models.items()
        }
        weights = connection_weights(trainer)
    tables: dict[str, Any] = {
        name: pd.concat(
            [found[name].assign(model=label) for label, found in by_model.items()], ignore_index=True
        )
        for name in next(iter(by_model.values()))
    }
    curves = tables["dependence"]
    for place, name in enumerate(weights.input):
        own = curves[curves.input == name].groupby("model").predicted
        if any(dependence.contradicts(curve.to_numpy(), weights.weight[place]) for _, curve in own):
            weights.loc[place, "weight"] = np.nan
    return Explanation(
        settings=replace(settings, model=tuple(map(str, settings.model))),  # without the user's estimators
        sources=(specimens.sheet.table,),
        notices=(*no_better_than_constant(tables["scores"].r2[0]), *specimens.notices, *caveats),
        connection_weights=weights,
        specimens=specimens,
        for_row=int(specimens.rows[explained[0]]),
        **tables,
    )


def _rows_to_explain(specimens: Specimens, settings: ExplainSettings) -> Ints:
    """Places in the sample: first the row that the report shows, and then a seeded sample of the others."""
    sample = specimens.sample
    if settings.for_row and settings.for_row not in specimens.rows:
        mend = f"Give a row that has a target, from {specimens.rows.min()} to {specimens.rows.max()}"
        raise InputError(f"`for_row` cannot be {settings.for_row}", mend)
    shown = np.argmax(specimens.rows == settings.for_row) if settings.for_row else sample.target.argmax()
    shuffled = np.random.default_rng(settings.seed).permutation(len(sample))
    count = settings.shapley_rows or _SHAPLEY_VALUES // sample.inputs.shape[1]
    return np.append(shown, shuffled[shuffled != shown])[:count]


def _explain(
    specimens: Specimens,
    trial: Trial,
    trainer: Trainer,
    model: str,
    explained: Ints,
    pair: list[str],
    settings: ExplainSettings,
) -> dict[str, pd.DataFrame]:
    """One model's tables. `trainer` has all the rows."""
    sample, inputs, seed = trial.sample, trial.sample.inputs, trial.seed
    splits, alone = folds(sample.groups, settings.folds, seed), replace(trial, models={model: model})
    shuffled = run_splits(shuffle_fold, alone, splits, "Shuffling each input", settings)
    importance = permutation_importance(shuffled, inputs.columns)
    measured = np.concatenate([sample.target[test] for _, test in splits])
    scores = score(measured, np.concatenate([fold.predicted for fold in shuffled]))
    predict = partial(trainer.predict, trainer.choose(model))
    background = inputs.sample(min(len(inputs), BACKGROUND_ROWS), random_state=seed)
    rows = inputs.iloc[explained]
    contributions = pd.DataFrame(shapley_values(predict, rows, background, seed), columns=inputs.columns)
    totals = {"baseline": predict(background).mean(), "predicted": predict(rows)}
    shapley, curves = [], []
    for name in track(importance.input, "Tracing each input", len(importance)):
        curves.append(dependence.dependence_curve(predict, background, inputs[name]))
        cells = {"row": specimens.rows[explained], **dependence.input_columns(rows[name])}
        shapley.append(pd.DataFrame({**cells, "contribution": contributions[name], **totals}))
    pairs = dependence.interactions(predict, background, list(importance.input[:_INTERACTING_INPUTS]))
    mapped = pair or dependence.strongest_pair(pairs, inputs)
    return {
        "importance": importance.assign(mean_shapley=importance.input.map(contributions.abs().mean())),
        "shapley": pd.concat(shapley).sort_values("row", kind="stable"),
        "dependence": pd.concat(curves),
        "joint_dependence": dependence.joint_dependence(predict, background, inputs, mapped),
        "interactions": pairs,
        "scores": pd.DataFrame([{"model": model, **scores}]),
    }
