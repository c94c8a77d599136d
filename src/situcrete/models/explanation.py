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
from situcrete.core.progress import track
from situcrete.estimators.scores import metric_units, no_better_than_constant
from situcrete.models import roster
from situcrete.models.lineup import line_up
from situcrete.models.model import dependence
from situcrete.models.model.importance import connection_weights, permutation_importance, shuffle_fold
from situcrete.models.model.shapley import shapley_values
from situcrete.models.model.splits import folds
from situcrete.models.model.training import Trainer
from situcrete.models.model.validation import Trial
from situcrete.models.read.specimens import Specimens, read_specimens
from situcrete.models.settings import ExplainSettings
from situcrete.models.workers import run_all
from situcrete.result import Result
from situcrete.tables.table import TableInput

BACKGROUND_ROWS = 50
_INTERACTING_INPUTS = 5
_SHAPLEY_VALUES = 1000  # by default as many rows are explained as give this many values


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Explanation(Result):
    """Every table but `connection_weights` has a `model` column, in the order asked for.

    importance: the rise in held-out RMSE when an input is shuffled, largest first, and its mean_shapley.
    shapley: row, input, its value or category, and its contribution. With `baseline`, a row's contributions
    add up to `predicted`.
    for_row: the row whose contributions the report shows.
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
    lineup = line_up(specimens, roster.rejoined(settings.model) or ["ensemble"], settings)
    trial = lineup.trial
    roster.refuse_idle_tuning(settings, [*trial.models, "network"])  # for the connection weights
    trainer = trial.trainer(settings.seed)
    with threadpool_limits(1):
        by_model = [
            _explain(specimens, replace(trial, models=[model]), trainer, explained, pair, settings)
            for model in trial.models
        ]
        weights = connection_weights(trainer)
    tables: dict[str, Any] = {
        name: lineup.labelled(pd.concat([found[name] for found in by_model], ignore_index=True))
        for name in by_model[0]
    }
    curves = tables["dependence"]
    for place, name in enumerate(weights.input):
        own = curves[curves.input == name].groupby("model").predicted
        if any(dependence.contradicts(curve.to_numpy(), weights.weight[place]) for _, curve in own):
            weights.loc[place, "weight"] = np.nan
    return Explanation(
        settings=replace(settings, model=tuple(map(str, settings.model))),  # without the user's estimators
        sources=(specimens.sheet.table,),
        notices=(*no_better_than_constant(tables["scores"].r2[0]), *specimens.notices, *lineup.notices),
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
    explained: Ints,
    pair: list[str],
    settings: ExplainSettings,
) -> dict[str, pd.DataFrame]:
    """The tables of the trial's one model. `trainer` has all the rows."""
    (model,), inputs, seed = trial.models, trial.sample.inputs, settings.seed
    tasks = [(trial, split, seed) for split in folds(trial.sample.groups, settings.folds, seed)]
    found = run_all(shuffle_fold, tasks, "Shuffling each input", settings, light=trial.is_quick)
    importance, scores = permutation_importance(found, list(inputs.columns))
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
    tables = {
        "importance": importance.assign(mean_shapley=importance.input.map(contributions.abs().mean())),
        "shapley": pd.concat(shapley).sort_values("row", kind="stable"),
        "dependence": pd.concat(curves),
        "joint_dependence": dependence.joint_dependence(predict, background, inputs, mapped),
        "interactions": pairs,
        "scores": pd.DataFrame([{"model": model, **scores}]),
    }
    return {name: table.assign(model=model) for name, table in tables.items()}
