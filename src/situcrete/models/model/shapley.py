"""Shapley values, for any function of a table."""

from itertools import permutations

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats, Ints
from situcrete.models.model.dependence import Predict

MOST_INPUTS_EXACTLY = 5


def shapley_values(predict: Predict, rows: pd.DataFrame, background: pd.DataFrame, seed: int) -> Floats:
    """Each input's contribution to each row's prediction.

    A background row is turned into the row one input at a time, and each input is given the change in the
    prediction at its turn. The mean over every order is its Shapley value. With more than five inputs, each
    background row takes one random order and its reverse. That is still exact where inputs act singly or in
    pairs, and the contributions still add up exactly.

    Parameters
    ----------
    predict
        Gives a prediction for each row of a table.
    rows, background
        The rows to explain, and those that they are compared with.

    Returns
    -------
    A row for each of `rows` and a column for each input, in the target's unit. Each row adds up to its
    prediction less the mean prediction over `background`.

    References
    ----------
    Štrumbelj and Kononenko (2014), Knowledge and Information Systems 41, 647-665.
    """
    random, count = np.random.default_rng(seed), rows.shape[1]
    values = np.zeros(rows.shape)
    for place in range(len(background)):
        # An order is given as the turn at which each input changes.
        turn = random.permutation(count)
        exact = count <= MOST_INPUTS_EXACTLY
        orders = np.array(list(permutations(turn)) if exact else [turn, count - 1 - turn])
        values += _mean_changes(predict, rows, background.iloc[place], orders)
    return values / len(background)


def _mean_changes(predict: Predict, rows: pd.DataFrame, start: pd.Series, orders: Ints) -> Floats:
    count = rows.shape[1]
    changed = orders[:, None, :] < np.arange(count + 1)[:, None]  # by order, step and input
    coalitions, coalition_at = np.unique(changed.reshape(-1, count), axis=0, return_inverse=True)
    table = pd.concat([rows] * len(coalitions), ignore_index=True)
    mixed = {
        name: table[name].where(kept.repeat(len(rows)), start[name])
        for name, kept in zip(rows.columns, coalitions.T, strict=True)
    }
    predicted = predict(pd.DataFrame(mixed)).reshape(len(coalitions), -1)
    changes = np.diff(predicted[coalition_at.reshape(len(orders), -1)], axis=1)  # by order, turn and row
    return np.asarray(np.take_along_axis(changes, orders[:, :, None], axis=1).mean(axis=0).T)
