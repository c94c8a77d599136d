"""How much a model relies on each input."""

from collections.abc import Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats
from situcrete.models.model.learners import fit_network
from situcrete.models.model.training import Split, Trainer
from situcrete.models.model.validation import Trial

_SHUFFLES = 5
_SHUFFLED_ROWS = 500
_NETWORK_STARTS = 5


class Shuffled(NamedTuple):
    """One fold: its held-out predictions, and the MSE as it is and then with each input shuffled."""

    predicted: Floats
    errors: Floats


def shuffle_fold(trial: Trial, split: Split) -> Shuffled:
    """Fit the trial's one model, and predict the held-out rows with each input shuffled in turn."""
    (train, test), (model,) = split, trial.models.values()
    sample, trainer, random = trial.sample, trial.trainer(train), np.random.default_rng(trial.seed)
    predict = partial(trainer.predict, trainer.choose(model))
    rows = sample.take(np.tile(random.permutation(test)[:_SHUFFLED_ROWS], _SHUFFLES))
    # Values come from the whole table: within one held-out study, its own settings never vary.
    donors = sample.inputs.iloc[random.integers(len(sample), size=len(rows))].set_axis(rows.inputs.index)
    shuffled = (rows.inputs.assign(**{name: donors[name]}) for name in donors.columns)
    errors = [np.mean((predict(inputs) - rows.target) ** 2) for inputs in chain([rows.inputs], shuffled)]
    return Shuffled(predict(sample.inputs.iloc[test]), np.array(errors))


def permutation_importance(folds: Sequence[Shuffled], names: pd.Index) -> pd.DataFrame:
    """The rise in held-out RMSE when each input is shuffled (Breiman, 2001), in the target's unit.

    Returns
    -------
    A row for each input, the largest rise first, with its standard error over the folds and its share in %.
    """
    errors = np.array([fold.errors for fold in folds])
    overall = np.sqrt(np.average(errors, axis=0, weights=[len(fold.predicted) for fold in folds]))
    rise, rise_by_fold = overall[1:] - overall[0], np.sqrt(errors[:, 1:]) - np.sqrt(errors[:, :1])
    table = {
        "input": names,
        "rmse_rise": rise,
        "standard_error": rise_by_fold.std(axis=0, ddof=1) / np.sqrt(len(folds)),
        "share": _shares(rise.clip(min=0)),
    }
    return pd.DataFrame(table).sort_values("rmse_rise", ascending=False, kind="stable", ignore_index=True)


def connection_weights(trainer: Trainer) -> pd.DataFrame:
    """Olden's sums for the numeric inputs, averaged over several starts, since one start is unsteady."""
    parameters, rows = trainer.choose("network")[0].parameters, trainer.encoding("plain")[1]
    seeds = range(trainer.seed, trainer.seed + _NETWORK_STARTS)
    sums = [fit_network(rows, parameters, seed).connection_weights() for seed in seeds]
    names = trainer.sample.inputs.select_dtypes("number").columns
    weight = np.mean(sums, axis=0)[: len(names)]
    table = pd.DataFrame({"input": names, "weight": weight, "share": _shares(np.abs(weight))})
    return table.sort_values("share", ascending=False, kind="stable", ignore_index=True)


def _shares(sizes: Floats) -> Floats:
    return 100 * sizes / (float(sizes.sum()) or 1.0)
