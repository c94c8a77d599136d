"""How much a model relies on each input."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats
from situcrete.estimators.scores import score
from situcrete.models.model.learners import LEARNERS
from situcrete.models.model.splits import Split
from situcrete.models.model.training import Trainer
from situcrete.models.model.validation import Trial

Shuffled = tuple[Floats, Floats, list[float]]

_SHUFFLES = 5
_SHUFFLED_ROWS = 500
_NETWORK_STARTS = 5


def permutation_importance(
    found: Sequence[Shuffled], names: list[str]
) -> tuple[pd.DataFrame, dict[str, float]]:
    """From `shuffle_fold` on each fold: the rise in RMSE by input, and the scores that it starts from."""
    measured, predicted, by_fold = zip(*found, strict=True)
    errors = np.array(by_fold)
    overall = np.sqrt(np.average(errors, axis=0, weights=list(map(len, measured))))
    rise, rise_by_fold = overall[1:] - overall[0], np.sqrt(errors[:, 1:]) - np.sqrt(errors[:, :1])
    table = {
        "input": names,
        "rmse_rise": rise,
        "standard_error": rise_by_fold.std(axis=0, ddof=1) / np.sqrt(len(found)),
        "share": _shares(rise.clip(min=0)),
    }
    scores = score(np.concatenate(measured), np.concatenate(predicted))
    ordered = pd.DataFrame(table).sort_values("rmse_rise", ascending=False, kind="stable", ignore_index=True)
    return ordered, scores


def shuffle_fold(trial: Trial, split: Split, seed: int) -> Shuffled:
    """Held-out measurements and predictions; then the MSE as it is, and with each input shuffled."""
    sample, random = trial.sample, np.random.default_rng(seed)
    trainer = trial.trainer(seed, split[0])
    predict = partial(trainer.predict, trainer.choose(trial.models[0]))
    chosen = random.permutation(len(split[1]))[:_SHUFFLED_ROWS]
    test = sample.take(np.tile(split[1][chosen], _SHUFFLES))
    # Values come from the whole table: within one held-out study, its own settings never vary.
    donors = sample.inputs.iloc[random.integers(len(sample), size=len(test))].set_axis(test.inputs.index)
    held_out = sample.inputs.iloc[split[1]]
    predicted = predict(held_out)
    errors = [float(np.mean((predicted[np.tile(chosen, _SHUFFLES)] - test.target) ** 2))]
    for name in donors.columns:
        errors.append(
            float(np.mean((predict(test.inputs.assign(**{name: donors[name]})) - test.target) ** 2))
        )
    return sample.target[split[1]], predicted, errors


def connection_weights(trainer: Trainer) -> pd.DataFrame:
    """Olden's sums for the numeric inputs, averaged over several starts, since one start is unsteady."""
    parameters, rows = trainer.choose("network")[0].parameters, trainer.encoding("plain")[1]
    seeds = range(trainer.seed, trainer.seed + _NETWORK_STARTS)
    sums = [LEARNERS["network"].fit(rows, parameters, seed).connection_weights() for seed in seeds]
    names = trainer.sample.inputs.select_dtypes("number").columns
    weight = np.mean(sums, axis=0)[: len(names)]
    table = pd.DataFrame({"input": names, "weight": weight, "share": _shares(np.abs(weight))})
    return table.sort_values("share", ascending=False, kind="stable", ignore_index=True)


def _shares(sizes: Floats) -> Floats:
    return 100 * sizes / (float(sizes.sum()) or 1.0)
