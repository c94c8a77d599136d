"""Forests and boosting, grown one scikit-learn tree at a time.

On a table of concrete mixes, scikit-learn's own ensembles spend about half their time cloning and checking
each tree. These grow the same trees from the same seed, without that work.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import numpy as np
from sklearn.tree import DecisionTreeRegressor

from situcrete.core.arrays import Floats


@dataclass(frozen=True)
class Trees:
    """A prediction is `start` plus `weight` times the sum over the trees."""

    trees: list[Any]
    weight: float
    start: float = 0.0

    def predict(self, x: Floats) -> Floats:
        """The prediction for each row."""
        return np.asarray(self.start + sum(self._terms(x)))

    def staged_predict(self, x: Floats) -> Iterator[Floats]:
        """The predictions after each tree."""
        return (self.start + total for total in accumulate(self._terms(x)))

    def _terms(self, x: Floats) -> Iterator[Floats]:
        rows = np.ascontiguousarray(x, dtype=np.float32)
        return (self.weight * tree.predict(rows)[:, 0] for tree in self.trees)


def grow_forest(x: Floats, y: Floats, *, count: int, drawn: int, seed: int, **options: Any) -> Trees:
    """A random forest (Breiman, 2001), or with `splitter="random"`, extra trees (Geurts and others, 2006).

    Parameters
    ----------
    count
        How many trees to grow.
    drawn
        How many rows each tree draws, with replacement. With 0, each tree has every row once.
    options
        Those of scikit-learn's `DecisionTreeRegressor`.
    """
    rows, random, trees = x.astype(np.float32), np.random.RandomState(seed), []
    for tree_seed in random.randint(np.iinfo(np.int32).max, size=count):
        random.seed(tree_seed)  # far quicker than making a generator for each tree
        times_drawn = np.bincount(random.randint(len(y), size=drawn), minlength=len(y)) if drawn else None
        random.seed(tree_seed)
        tree = DecisionTreeRegressor(random_state=random, **options)
        trees.append(tree.fit(rows, y, times_drawn, check_input=False).tree_)
    return Trees(trees, weight=1 / count)


def boost(x: Floats, y: Floats, *, count: int, learning_rate: float, seed: int, **options: Any) -> Trees:
    """Least-squares boosting (Friedman, 2001): each tree is fitted to what the earlier ones leave.

    `count` and `options` are as in `grow_forest`.
    """
    rows, random, trees = np.ascontiguousarray(x, dtype=np.float32), np.random.RandomState(seed), []
    fitted = np.full(len(y), y.mean())
    for _ in range(count):
        tree = DecisionTreeRegressor(random_state=random, **options).fit(rows, y - fitted, check_input=False)
        trees.append(tree.tree_)
        fitted += learning_rate * tree.tree_.predict(rows)[:, 0]
    return Trees(trees, weight=learning_rate, start=y.mean())
