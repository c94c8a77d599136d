"""Whether new rows lie among the rows that a model was fitted to."""

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats

# How far past the farthest training row a new one may lie. A fair sample's next row sometimes just passes it.
_SLACK = 1.25
_RIDGE = 1e-3  # inputs that were tied exactly may part by their rounding
_WIDE_SPAN = 10.0


def out_of_range(inputs: pd.DataFrame, ranges: pd.DataFrame) -> pd.DataFrame:
    """Each number that lies outside its column's `low` to `high`, with the `place` of its row."""
    numbers = inputs.select_dtypes("number").reset_index(drop=True)
    fitted = (
        ranges.drop_duplicates("column").set_index("column").loc[numbers.columns, ["unit", "low", "high"]]
    )
    values, low, high = (part.to_numpy(float) for part in (numbers, fitted.low, fitted.high))
    slack = 1e-6 * np.maximum(np.abs(low), np.abs(high))
    rows, columns = np.nonzero((values < low - slack) | (values > high + slack))
    cells = {"place": rows, "column": numbers.columns[columns], "value": values[rows, columns]}
    return pd.DataFrame(cells).join(fitted, on="column")


def range_reasons(inputs: pd.DataFrame, ranges: pd.DataFrame) -> np.ndarray:
    """For each row, text such as "age is high; "."""
    reasons = np.full(len(inputs), "", dtype=object)
    for cell in out_of_range(inputs, ranges).to_dict("records"):
        reasons[cell["place"]] += f"{cell['column']} is {'low' if cell['value'] < cell['low'] else 'high'}; "
    return reasons


def new_combinations(known: pd.DataFrame, new: pd.DataFrame) -> list[tuple[str, ...]]:
    """For each new row, the two inputs that most set it apart; none if it lies among the known rows.

    This is hidden extrapolation: a Mahalanobis distance greater than that of every known row.
    """
    names = [name for name in known.select_dtypes("number") if known[name].nunique() > 1]
    if len(names) < 2 or len(known) <= len(names) + 1:
        return [()] * len(new)
    both = pd.concat([known[names], new[names]], ignore_index=True).astype(float)
    low, high = known[names].min(), known[names].max()
    wide = low.index[(low > 0) & (high >= _WIDE_SPAN * low)]
    both[wide] = np.log(both[wide].clip(lower=low[wide], axis=1))
    seen = both[: len(known)]
    standard = ((both.fillna(seen.median()) - seen.mean()) / seen.std()).to_numpy()
    precision = np.linalg.inv(np.cov(standard[: len(known)].T) + _RIDGE * np.eye(len(names)))
    terms: Floats = standard * (standard @ precision)
    distances = np.sqrt(terms.sum(axis=1).clip(min=0))
    far = distances[len(known) :] > _SLACK * distances[: len(known)].max()
    largest = np.sort(np.argsort(-terms[len(known) :], axis=1)[:, :2], axis=1)
    return [
        tuple(str(names[place]) for place in pair) if is_far else ()
        for pair, is_far in zip(largest, far, strict=True)
    ]
