"""Partial dependence and Friedman's H, for any function of a table."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from situcrete.core.arrays import Floats, root_mean_square

Predict = Callable[[pd.DataFrame], Floats]

_CURVE_POINTS, _MAP_POINTS = 15, 10


def partial_dependence(predict: Predict, background: pd.DataFrame, points: pd.DataFrame) -> Floats:
    """For each point, the mean prediction over `background` with the point's columns set to its values."""
    every = points.merge(background.drop(columns=points.columns), how="cross")[background.columns]
    return np.asarray(predict(every).reshape(len(points), -1).mean(axis=1))


def grid(values: pd.Series, count: int) -> pd.Series:
    """Up to `count` values that cover a column: quantiles of numbers, or the commonest categories."""
    if not is_numeric_dtype(values):
        return pd.Series(sorted(values.value_counts().index[:count]), name=values.name, dtype=object)
    distinct = values.dropna().drop_duplicates()
    chosen = distinct if len(distinct) <= count else values.quantile(np.linspace(0.02, 0.98, count))
    return chosen.drop_duplicates().sort_values(ignore_index=True)


def interactions(predict: Predict, sample: pd.DataFrame, names: Sequence[str]) -> pd.DataFrame:
    """Friedman and Popescu's (2008) H for each pair: 0 if their effects add, 1 if they act only jointly.

    `strength` is the joint part's RMS in the target's unit. H alone can be large for two idle inputs.
    """

    def centred(*chosen: str) -> Floats:
        effect = partial_dependence(predict, sample, sample[list(chosen)])
        return np.asarray(effect - effect.mean())

    alone = {name: centred(name) for name in names}
    records = []
    for first, second in combinations(names, 2):
        together = centred(first, second)
        joint, whole = root_mean_square(together - alone[first] - alone[second]), root_mean_square(together)
        records.append((first, second, joint / whole if whole > 1e-12 else 0.0, joint))
    table = pd.DataFrame(records, columns=["first", "second", "h", "strength"])
    return table.sort_values("strength", ascending=False, kind="stable", ignore_index=True)


def dependence_curve(predict: Predict, background: pd.DataFrame, values: pd.Series) -> pd.DataFrame:
    """The partial dependence on one input, at up to 15 of its `values` (Friedman, 2001)."""
    points = grid(values, _CURVE_POINTS)
    predicted = partial_dependence(predict, background, points.to_frame()) if len(points) else np.array([])
    return pd.DataFrame({**input_columns(points), "predicted": predicted})


def input_columns(values: pd.Series) -> dict[str, Any]:
    """An input as the columns of a long table, in which numbers and categories stand apart."""
    if is_numeric_dtype(values):
        return {"input": values.name, "value": values.to_numpy(), "category": ""}
    return {"input": values.name, "value": np.nan, "category": values.fillna("").to_numpy()}


def contradicts(curve: Floats, sign: float) -> bool:
    """Whether the curve moves against `sign` by more than a quarter of its own range."""
    rising = np.sign(sign) * curve
    return bool(len(curve) and (np.maximum.accumulate(rising) - rising).max() > np.ptp(curve) / 4)


def strongest_pair(pairs: pd.DataFrame, inputs: pd.DataFrame) -> list[str]:
    """The first pair in the table of `interactions` whose inputs are both numbers; empty if none is."""
    candidates = pairs[["first", "second"]].to_numpy().tolist()
    return next((pair for pair in candidates if all(is_numeric_dtype(inputs[name]) for name in pair)), [])


def joint_dependence(
    predict: Predict, background: pd.DataFrame, inputs: pd.DataFrame, pair: list[str]
) -> pd.DataFrame:
    """The partial dependence on two inputs together, on a grid of up to 10 by 10."""
    columns = ["first", "second", "first_value", "second_value", "predicted"]
    if not pair or inputs[pair].isna().all().any():
        return pd.DataFrame(columns=columns)
    first, second = (grid(inputs[name], _MAP_POINTS).to_frame() for name in pair)
    points = first.merge(second, how="cross")
    values = (*pair, points[pair[0]], points[pair[1]], partial_dependence(predict, background, points))
    return pd.DataFrame(dict(zip(columns, values, strict=True)))
