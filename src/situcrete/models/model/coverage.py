"""Whether new rows lie among the rows that a model was fitted to."""

import numpy as np
import pandas as pd

from situcrete.models.model.encoding import Encoder
from situcrete.models.sample import Sample

# How far past the farthest training row a new one may lie. A fair sample's next row sometimes just passes it.
_SLACK = 1.25
_RIDGE = 1e-3  # inputs that were tied exactly may part by their rounding


def out_of_range(inputs: pd.DataFrame, ranges: pd.DataFrame) -> pd.DataFrame:
    """Each number that lies outside its column's `low` to `high`, with the `place` of its row."""
    numbers = inputs.select_dtypes("number")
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


def new_combinations(known: Sample, new: pd.DataFrame) -> np.ndarray:
    """For each new row, the two inputs that most set it apart, in words; "" if it lies among the known.

    This is hidden extrapolation: a Mahalanobis distance greater than that of every known row.
    """
    numbers = known.inputs.loc[:, known.inputs.nunique() > 1].select_dtypes("number")
    names, count = numbers.columns.to_numpy(object), numbers.shape[1]
    if not 2 <= count < len(known) - 1:
        return np.full(len(new), "")
    encoder = Encoder(numbers, known.target, "shaped")
    seen, rows = encoder.encode(numbers)[:, :count], encoder.encode(new)[:, :count]
    precision = np.linalg.inv(np.cov(seen.T) + _RIDGE * np.eye(count))
    # A row's terms add up to its squared distance.
    terms, farthest = rows * (rows @ precision), (seen * (seen @ precision)).sum(axis=1).max()
    first, second = names[np.sort(np.argsort(-terms)[:, :2])].T
    far = terms.sum(axis=1) > _SLACK**2 * farthest
    return np.where(far, first + " with " + second + " is a new combination; ", "")
