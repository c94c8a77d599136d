"""Training on one side of each split and predicting the other."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from situcrete.core.arrays import Floats, Ints
from situcrete.models.model.learners import BLENDS, Grid
from situcrete.models.model.own import OwnModel
from situcrete.models.model.splits import Split
from situcrete.models.model.training import Part, Trainer
from situcrete.models.sample import Sample
from situcrete.standards.published.catalogue import CATALOGUE

_QUICK_MODELS = frozenset({"mean", "linear", "power_law", "ridge", "knn", "svr_linear"})
_TRAINING_ROWS_SCORED = 2000


@dataclass(frozen=True)
class Trial:
    """Some models on one sample. own: those of them that are the user's estimators."""

    sample: Sample
    models: Sequence[str]
    grids: Mapping[str, Grid]
    own: Mapping[str, OwnModel] = field(default_factory=dict)

    def trainer(self, seed: int, rows: Ints | None = None) -> Trainer:
        """A trainer on these rows of the sample, or on all of them."""
        return Trainer(self.sample if rows is None else self.sample.take(rows), self.grids, seed, self.own)

    @property
    def is_quick(self) -> bool:
        """Whether starting more processes would take longer than the work."""
        return all(model in _QUICK_MODELS or model in CATALOGUE for model in self.models)


@dataclass(frozen=True)
class Outcome:
    """One model on one split. elapsed: seconds after each candidate of its grid."""

    predicted: Floats
    training_mse: float
    seconds: float = 0.0
    parts: Sequence[Part] = ()
    elapsed: Sequence[float] = ()


Outcomes = dict[str, list[Outcome]]
"""By model, an outcome for each split."""


def pooled(outcomes: Sequence[Outcome]) -> Floats:
    """The predictions, split after split."""
    return np.concatenate([outcome.predicted for outcome in outcomes])


def run_split(trial: Trial, split: Split, seed: int) -> dict[str, Outcome]:
    """Each model's outcome, once tuned and fitted on the first side of the split."""
    train, test = split
    trainer = trial.trainer(seed, train)
    seen = train[:: len(train) // _TRAINING_ROWS_SCORED + 1]
    inputs = trial.sample.inputs.iloc[np.concatenate([test, seen])]
    chosen = {model: trainer.choose(model) for model in trial.models}
    # Blends share their members with the other models, so each learner predicts once.
    learners = {part.learner: part for parts in chosen.values() for part in parts}
    by_learner = {name: trainer.predict_part(part, inputs) for name, part in learners.items()}
    outcomes = {}
    for model, parts in chosen.items():
        predicted = np.sum([part.weight * by_learner[part.learner] for part in parts], axis=0)
        outcomes[model] = Outcome(
            predicted=predicted[: len(test)],
            training_mse=float(np.mean((predicted[len(test) :] - trial.sample.target[seen]) ** 2)),
            seconds=sum(trainer.seconds[name] for name in BLENDS.get(model, (model,))),
            parts=parts,
            elapsed=trainer.searches[model].elapsed if model in trainer.searches else (),
        )
    return outcomes
