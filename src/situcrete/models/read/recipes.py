"""Which columns make up a mix's recipe, and which vary within a mix, from their values alone.

A column's "codes" number its different values from 0. Rows with the same codes are siblings.
"""

import math
from functools import reduce

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from situcrete.core.arrays import Ints
from situcrete.models import columns as names

FEWEST_RECIPES = 5
_TEST_DAYS = np.array([1, 2, 3, 7, 14, 21, 28, 56, 60, 90, 91, 120, 180, 270, 360, 365])
# The project's own choices, not fitted to a data set.
_SHARE_AT_TEST_AGES = 0.7
_SHARE_CROSSED = 0.6
_TIMES_CHANCE = 2
_FEWEST_UNCONFIRMED = 15
_MOST_COLUMNS = 20


def holds_ages(name: str, values: pd.Series) -> bool:
    """By its name, or because most of its values are the usual test ages, in days or hours."""
    if names.is_age(name):
        return True
    if not is_numeric_dtype(values) or values.nunique() < 2:
        return False
    both = (values.dropna(), values.dropna() / 24)
    return any(
        days.isin(_TEST_DAYS).mean() >= _SHARE_AT_TEST_AGES and days.isin([7, 28]).any() and days.min() > 0
        for days in both
    )


def without_ages(columns: pd.DataFrame) -> list[str]:
    """The names of the columns that are not the age at testing."""
    return [str(name) for name in columns if not holds_ages(str(name), columns[name])]


def recipe_columns(columns: pd.DataFrame) -> list[str]:
    """The columns that the specimens of one mix share; none if the values show no such thing."""
    timeless = without_ages(columns)
    has_age = len(timeless) < columns.shape[1]
    every = {name: pd.factorize(columns[name], use_na_sentinel=False)[0] for name in timeless}
    siblings_share = _shared_by_siblings({name: column for name, column in every.items() if column.any()})
    codes = {name: column for name, column in every.items() if name in siblings_share}
    if not codes:
        return []
    if not has_age and (age := _unnamed_age(codes)) is not None:
        return [name for name in codes if name != age]
    # Readings rounded to few values also repeat, but each on its own.
    together = _combined(*codes.values())
    chance = math.prod(map(_agreement, codes.values()))
    many_mixes = has_age and len(codes) > 1 and together.max() + 1 >= _FEWEST_UNCONFIRMED
    confirmed = _agreement(together) > _TIMES_CHANCE * chance or _is_balanced(together)
    return list(codes) if confirmed or many_mixes else []


def _shared_by_siblings(codes: dict[str, Ints]) -> list[str]:
    """Take columns one by one, until the next would leave most rows with no row like them."""
    left = {name: column for name, column in codes.items() if _share_with_sibling(column) >= 0.5}
    if not left:
        return []
    # The work grows as the square of the columns, and those with most values tell mixes apart.
    left = {name: left[name] for name in sorted(left, key=lambda name: -left[name].max())[:_MOST_COLUMNS]}
    # Start from the column that comes nearest to fixing the others, and so is no reading.
    first = max(left, key=lambda name: (sum(_determines(left[name], other) for other in left.values()), name))
    chosen, groups = [first], left.pop(first)
    while left:
        trials = {name: _combined(groups, column) for name, column in left.items()}
        best = max(trials, key=lambda name: _agreement(trials[name]))
        if _share_with_sibling(trials[best]) < 0.6 * _share_with_sibling(groups):
            break
        chosen, groups = [*chosen, best], trials[best]
        del left[best]
    return chosen


def _unnamed_age(codes: dict[str, Ints]) -> str | None:
    """The one column, such as an unusual age, at most of whose values every recipe was tested."""
    if len(codes) < 2:
        return None
    cells, recipes = _combined(*codes.values()).max() + 1, {}
    for name, own in codes.items():
        count = _combined(*(column for other, column in codes.items() if other != name)).max() + 1
        levels = own.max() + 1
        if count >= FEWEST_RECIPES and cells >= max(1.5, _SHARE_CROSSED * levels) * count and count > levels:
            recipes[name] = count
    most = [name for name, count in recipes.items() if count == max(recipes.values())]
    return most[0] if len(most) == 1 else None


def _combined(*codes: Ints) -> Ints:
    """Codes that are the same where all of these are."""
    return reduce(lambda first, second: pd.factorize(first * (second.max() + 1) + second)[0], codes)


def _agreement(codes: Ints) -> float:
    """The share of all pairs of rows that have the same value."""
    sizes = np.bincount(codes).astype(float)
    return float(sizes @ (sizes - 1)) / (len(codes) * (len(codes) - 1))


def _determines(first: Ints, second: Ints) -> float:
    """Of the pairs of rows that agree in `first`, the share that agree in `second`."""
    return _agreement(_combined(first, second)) / _agreement(first)


def _share_with_sibling(codes: Ints) -> float:
    """The share of the rows whose code comes more than once."""
    return float((np.bincount(codes)[codes] > 1).mean())


def _is_balanced(codes: Ints) -> bool:
    """Whether most groups have one size, as a test programme gives and chance does not."""
    sizes = np.bincount(codes)
    return bool(np.bincount(sizes)[2:].max(initial=0) >= 0.7 * len(sizes))
