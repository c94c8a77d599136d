"""Splits that keep each group on one side, and each model's errors on the other side."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import mean
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import GroupShuffleSplit

from situcrete.core.arrays import Floats, Ints
from situcrete.estimators.scores import corrected_test, score, wilcoxon_p
from situcrete.models.model.learners import BLENDS, Grid
from situcrete.models.model.own import OwnModel
from situcrete.models.model.training import Split, Trainer, folds
from situcrete.models.sample import Sample

TIE_MARGIN = 0.05
"""Two models tie when their RMSEs are shown to differ by less than this share."""
_HELD_OUT_SHARE = 0.25
_TINY_TABLE = 30
_TRAINING_ROWS_SCORED = 2000


def choose_splits(groups: Ints, scheme: str, count: int, seed: int) -> tuple[list[Split], str]:
    """The splits, and their description. `auto` leaves out each group of a tiny table in turn."""
    distinct = len(np.unique(groups))
    few = len(groups) <= _TINY_TABLE or distinct <= max(count, math.ceil(1 / _HELD_OUT_SHARE))
    if scheme == "leave-one-out" or (scheme == "auto" and few):
        return folds(groups, distinct, seed), f"each of {distinct} groups left out in turn"
    if scheme == "folds":
        made = folds(groups, max(count, 2), seed)
        return made, f"{len(made)} folds"
    splitter = GroupShuffleSplit(count, test_size=_HELD_OUT_SHARE, random_state=seed)
    return list(splitter.split(groups, groups=groups)), f"{count} random 75/25 split{'s' * (count > 1)}"


@dataclass(frozen=True)
class Trial:
    """Some models to try on one sample.

    Attributes
    ----------
    models
        Each model's name, by the label under which its results are shown.
    grids
        The values to tune over, by learner.
    own
        The user's estimators, by name.
    """

    sample: Sample
    models: Mapping[str, str]
    grids: Mapping[str, Grid]
    seed: int
    own: Mapping[str, OwnModel] = field(default_factory=dict)

    def trainer(self, rows: Ints | slice = slice(None)) -> Trainer:
        """A trainer on these rows of the sample."""
        return Trainer(self.sample.take(rows), self.grids, self.seed, self.own)


def run_split(trial: Trial, split: Split) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Tune and fit each model on the first side. Gives this split's part of a `Validation`'s two tables."""
    (train, test), target = split, trial.sample.target
    trainer = trial.trainer(train)
    seen = train[:: len(train) // _TRAINING_ROWS_SCORED + 1]
    inputs = trial.sample.inputs.iloc[np.concatenate([test, seen])]
    chosen = {name: trainer.choose(name) for name in trial.models.values()}
    # Blends share their members with the other models, so each learner predicts once.
    learners = {part.learner: part for parts in chosen.values() for part in parts}
    by_learner = {name: trainer.predict_part(part, inputs) for name, part in learners.items()}
    held_out, records = {}, []
    for label, name in trial.models.items():
        predicted = np.sum([part.weight * by_learner[part.learner] for part in chosen[name]], axis=0)
        held_out[label], fitted = np.split(predicted, [len(test)])
        records.append(
            {
                "model": label,
                "rows": len(test),
                **score(target[test], held_out[label]),
                "training_mse": np.mean((fitted - target[seen]) ** 2),
                "seconds": sum(trainer.seconds[learner] for learner in BLENDS.get(name, [name])),
                "parts": chosen[name],
                "elapsed": trainer.searches[name].elapsed if name in trainer.searches else (),
            }
        )
    return pd.DataFrame(held_out, test), pd.DataFrame(records)


@dataclass(frozen=True, eq=False)
class Validation:
    """A trial's results on the rows that its splits held out.

    Attributes
    ----------
    predicted
        A column for each model, indexed by place in the sample. A row comes once for each split that held
        it out.
    by_split
        For each split and model: its scores, its `parts` as tuned, its `seconds` of processor time, and the
        seconds that had `elapsed` after each candidate of its grid.
    """

    trial: Trial
    splits: Sequence[Split]
    predicted: pd.DataFrame
    by_split: pd.DataFrame

    def scores(self, predicted: pd.DataFrame | None = None) -> pd.DataFrame:
        """Each model's errors, pooled over the splits: on all of `predicted`, or on some rows of it."""
        rows = self.predicted if predicted is None else predicted
        measured = self.trial.sample.target[rows.index]
        return pd.DataFrame({"model": model, **score(measured, rows[model].to_numpy())} for model in rows)

    def summary(self) -> pd.DataFrame:
        """The `scores`, beside the RMSE on the training rows."""
        training = self.by_split.groupby("model", sort=False).training_mse.mean()
        return self.scores().assign(training_rmse=np.sqrt(training.to_numpy()))

    def split_rmse(self, model: str) -> Floats:
        """The model's RMSE on each split."""
        return self.by_split.rmse[self.by_split.model == model].to_numpy()


def versus(ours: Floats, theirs: Floats, splits: Sequence[Split]) -> dict[str, Any]:
    """Whether one model is better than another, worse, tied or undecided, from their RMSEs on each split."""
    differences = np.where(np.isclose(ours, theirs, rtol=1e-9, atol=0), 0, ours - theirs)
    p, lower, upper = corrected_test(differences, mean(len(test) / len(train) for train, test in splits))
    verdicts = {
        "untested": np.isnan(lower),
        "worse": lower > 0,
        "better": upper < 0,
        "tie": max(-lower, upper) <= TIE_MARGIN * theirs.mean(),
        "undecided": True,
    }
    return {
        "wilcoxon_p": wilcoxon_p(differences),
        "corrected_p": p,
        "verdict": next(verdict for verdict, holds in verdicts.items() if holds),
        "difference_lower": lower,
        "difference_upper": upper,
    }
