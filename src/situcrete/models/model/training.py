"""Tuning and fitting on the training rows alone. Models of one split share their work."""

import math
import time
import warnings
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import nnls
from sklearn import config_context
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import GroupKFold

from situcrete.core.arrays import Floats, Ints
from situcrete.models.model.encoding import EncodedRows, Encoder, Scale
from situcrete.models.model.learners import BLENDS, LEARNERS, Grid, Learner, Parameters
from situcrete.models.model.own import OwnModel, PublishedModel
from situcrete.models.sample import Sample
from situcrete.standards.published.catalogue import CATALOGUE

Split = tuple[Ints, Ints]
"""The rows to train on, and the rows held out."""

INNER_FOLDS = 3
# Once the inner folds have held out this many rows or groups, they tell candidates apart well enough.
_ENOUGH_ROWS, _ENOUGH_GROUPS = 1700, 200
_LEAST_WEIGHT = 0.01


def folds(groups: Ints, count: int, seed: int) -> list[Split]:
    """Up to `count` folds, in which each group is held out once."""
    splitter = GroupKFold(min(count, len(np.unique(groups))), shuffle=True, random_state=seed)
    return list(splitter.split(groups, groups=groups))


@dataclass(frozen=True)
class Part:
    """A learner with its chosen parameters, and its weight in a model. A model is a sequence of parts."""

    learner: str
    parameters: Parameters
    weight: float = 1.0

    def describe(self) -> str:
        """The parameters that came from a grid."""
        tuned = LEARNERS[self.learner].grid if self.learner in LEARNERS else ()
        return " ".join(f"{name}={self.parameters[name]}" for name in tuned)


def describe_parts(parts: Sequence[Part]) -> str:
    """A blend's weights, or one learner's tuned parameters."""
    blend = " + ".join(f"{part.weight:.2f} {part.learner}" for part in parts)
    return blend if parts[1:] else parts[0].describe()


@dataclass(frozen=True)
class Search:
    """The best parameters, their errors in the inner folds, and the seconds after each candidate."""

    parameters: Parameters
    errors: Floats
    elapsed: Sequence[float]


@dataclass(frozen=True)
class _FittedLearner:
    encoder: Encoder
    estimator: Any

    def predict(self, inputs: pd.DataFrame) -> Floats:
        with _quietly():
            return self.encoder.decode(self.estimator.predict(self.encoder.encode(inputs)))


@dataclass
class Trainer:
    """Chooses and fits models on one sample, keeping each encoding, search and fit for the next model.

    `own` holds the user's estimators, by name.
    """

    sample: Sample
    grids: Mapping[str, Grid]
    seed: int
    own: Mapping[str, OwnModel] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.searches: dict[str, Search] = {}
        self.seconds: dict[str, float] = defaultdict(float)
        self._encodings: dict[Scale, tuple[Encoder, EncodedRows]] = {}
        self._fitted: dict[str, Any] = {}

    def choose(self, model: str) -> list[Part]:
        """Tune a model by grouped folds inside the sample."""
        if model in BLENDS:
            return self._blend(BLENDS[model])
        first, *others = _combinations(self.grids.get(model, {}))
        searched = others or (model in LEARNERS and LEARNERS[model].settle)
        return [Part(model, self._search(model).parameters if searched else first)]

    def predict(self, parts: Sequence[Part], inputs: pd.DataFrame) -> Floats:
        """A model's predictions. Each part is fitted to the sample on first use."""
        return np.asarray(sum(part.weight * self.predict_part(part, inputs) for part in parts))

    def predict_part(self, part: Part, inputs: pd.DataFrame) -> Floats:
        """One learner's own predictions."""
        start = time.thread_time()
        if part.learner not in self._fitted:
            self._fitted[part.learner] = self._fit(part)
        predicted: Floats = self._fitted[part.learner].predict(inputs)
        self.seconds[part.learner] += time.thread_time() - start
        return predicted

    def encoding(self, scale: Scale) -> tuple[Encoder, EncodedRows]:
        """The encoder that the sample gives, and the sample encoded."""
        if scale not in self._encodings:
            encoder = Encoder(self.sample.inputs, self.sample.target, scale)
            self._encodings[scale] = encoder, encoder.rows(self.sample)
        return self._encodings[scale]

    def _fit(self, part: Part) -> Any:
        if part.learner in self.own:
            return self.own[part.learner].fit(self.sample)
        if part.learner in CATALOGUE:
            return PublishedModel(part.learner, part.parameters)
        learner = LEARNERS[part.learner]
        encoder, rows = self.encoding(learner.scale)
        with _quietly():
            return _FittedLearner(encoder, learner.fit(rows, part.parameters, self.seed))

    @cached_property
    def _folds(self) -> list[Split]:
        groups, every_row = self.sample.groups, np.arange(len(self.sample))
        if len(groups) < 2 * INNER_FOLDS - 2:  # too few to part: judge on the rows themselves
            return [(every_row, every_row)]
        made = folds(groups if np.ptp(groups) else every_row, INNER_FOLDS, self.seed)
        share_needed = min(_ENOUGH_ROWS / len(groups), _ENOUGH_GROUPS / len(np.unique(groups)))
        usable = [(train, test) for train, test in made if len(train) > 1]
        return usable[: math.ceil(INNER_FOLDS * share_needed)]

    @cached_property
    def _tested_target(self) -> Floats:
        return np.concatenate([self.sample.target[test] for _, test in self._folds])

    def _search(self, name: str) -> Search:
        if name not in self.searches:
            learner, start = LEARNERS[name], time.thread_time()
            encoder, rows = self.encoding(learner.scale)
            with _quietly():
                tried = [
                    (candidate, encoder.decode(inner), time.thread_time() - start)
                    for candidate, inner in self._trials(learner, self.grids[name], rows)
                ]
            candidates, predictions, elapsed = zip(*tried, strict=True)
            errors = np.array(predictions) - self._tested_target
            best = np.square(errors).mean(axis=1).argmin()
            self.searches[name] = Search(candidates[best], errors[best], elapsed)
            self.seconds[name] += elapsed[-1]
        return self.searches[name]

    def _trials(self, learner: Learner, grid: Grid, rows: EncodedRows) -> Iterator[tuple[Parameters, Floats]]:
        """Each candidate with its encoded predictions over the inner folds."""
        parted = [(rows.take(train), rows.x[test]) for train, test in self._folds]
        for others in _combinations(
            {name: values for name, values in grid.items() if name != learner.shared}
        ):
            chosen = others | (learner.settle(rows, others, self.seed) if learner.settle else {})
            if learner.sweep is None:
                fits = (
                    learner.fit(train, chosen | learner.tuning, self.seed).predict(x) for train, x in parted
                )
                yield chosen, np.concatenate(list(fits))
                continue
            values = grid[learner.shared]
            swept = [learner.sweep(learner.fit, train, x, chosen, values, self.seed) for train, x in parted]
            for value, by_fold in zip(values, zip(*swept, strict=True), strict=True):
                yield chosen | {learner.shared: value}, np.concatenate(by_fold)

    def _blend(self, members: Sequence[str]) -> list[Part]:
        searches = [self._search(name) for name in members]
        errors = np.column_stack([search.errors for search in searches])
        weights = blend_weights(errors, len(np.unique(self.sample.groups)))
        parts = zip(members, searches, weights.tolist(), strict=True)
        return [Part(name, search.parameters, weight) for name, search, weight in parts if weight]


def blend_weights(errors: Floats, groups: int) -> Floats:
    """Weights of least squared error that are positive and sum to 1, drawn toward equal if groups are few.

    Parameters
    ----------
    errors
        Held-out errors in the target's unit, with a column for each member.
    groups
        How many groups the rows come from.
    """
    squares = errors.T @ errors
    ridge = (0.02 + 3 / groups) * squares.diagonal().min() + 1e-9 * squares.trace() + 1e-30
    root = np.linalg.cholesky(squares / ridge + np.eye(len(squares)))
    # Minimising w'Sw/2 - sum(w) over w >= 0 gives the constrained optimum, up to its scale.
    weights = nnls(root.T, np.linalg.solve(root, np.ones(len(root))))[0]
    weights[weights < _LEAST_WEIGHT * weights.sum()] = 0
    return np.asarray(weights / weights.sum())


def _combinations(grid: Grid) -> list[Parameters]:
    return [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]


@contextmanager
def _quietly() -> Iterator[None]:
    """Encoded rows are finite and grids are checked already. A loose fit shows in its held-out error."""
    with warnings.catch_warnings(), config_context(assume_finite=True, skip_parameter_validation=True):
        warnings.simplefilter("ignore", ConvergenceWarning)
        yield
