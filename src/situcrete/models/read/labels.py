"""Which columns name a study or a mix, from their values alone."""

import re

import numpy as np
import pandas as pd
from scipy.special import fdtrc

CITED, NUMBERED, WORDED = range(3)
"""The forms of name, the surest first: "Rossi (2004)"; "M12" or 12; any other."""

# The project's own choices, not fitted to a data set. Fewer names than these are kinds, such as of curing.
_FEWEST_NAMES = (3, 5, 10)
_CHANCE = 0.001
_TREND = 0.5
_FEWEST_CLASSES, _ROWS_PER_CLASS = 4, 3
_CLASS_GAP = 4  # in spacings of neighbouring values; a limit that cuts a continuous range leaves about 2
_CITATION = re.compile(r"^[^\W\d_].*(?<![\d:/.-])(?:19|20)\d\d[a-z]?\W*$")  # a word, and then a year
_SERIES = re.compile(r"^([^\W\d_]+[\W_]?\d+|[^\W\d_]+)[\W_]")
_SERIAL = re.compile(r"\d+|(?<![^\W\d])[a-z]$")


def form_of_names(labels: pd.Series, numbers: pd.DataFrame, target: pd.Series) -> int | None:
    """`CITED`, `NUMBERED` or `WORDED`; or None if these cells name no groups.

    Parameters
    ----------
    labels
        Text, or numbers that `is_numbering` has passed.
    numbers
        The table's other columns of numbers.
    """
    names = pd.Series(labels.unique()).str.casefold()
    if names.str.contains(_CITATION).mean() > 0.7:
        form = CITED
    else:
        are_numbers = pd.to_numeric(names, errors="coerce").notna().mean() > 0.5
        few_stems = names.str.replace(_SERIAL, "", regex=True).nunique() <= len(names) / 3
        form = NUMBERED if are_numbers or few_stems else WORDED
    enough = len(names) >= _FEWEST_NAMES[form]
    return (
        form
        if enough and not grades_target(labels, target) and _rows_are_alike(labels, numbers, target)
        else None
    )


def grades_target(labels: pd.Series, target: pd.Series) -> bool:
    """Whether the labels cut the target's range into classes. Mixes overlap, or have space between them."""
    if not _FEWEST_CLASSES <= labels.nunique() <= target.nunique() / _ROWS_PER_CLASS:
        return False
    ends = target.groupby(labels).agg(["min", "max"]).sort_values("min").to_numpy()
    gaps = ends[1:, 0] - ends[:-1, 1]
    spacing = np.ptp(ends, axis=1).sum() / (target.nunique() - len(ends))
    return bool(gaps.min() >= 0 and np.median(gaps) < _CLASS_GAP * spacing)


def series_of(names: pd.Series) -> pd.Series:
    """The "K3" of "K3-28-1": a specimen's name often begins with its mix's."""
    return names.str.extract(_SERIES)[0].fillna(names)


def is_numbering(cells: pd.Series, target: pd.Series) -> bool:
    """Whole numbers that start low, run in blocks or count from 1, and say nothing by their size."""
    values = cells.dropna()
    count = values.nunique()
    if (values % 1 != 0).any() or count < _FEWEST_NAMES[NUMBERED]:
        return False
    many = count >= _FEWEST_NAMES[WORDED]
    # A selection from a longer list skips many numbers, but not in even steps as a dosage does.
    selected = values.min() > 0 and np.diff(np.unique(values)).min() == 1
    in_blocks = (values.diff() != 0).sum() == count and values.min() <= count
    in_blocks &= (many and selected) or np.ptp(values) < 1.5 * count
    from_one = many and (values.min(), values.max()) == (1, count)
    return bool((in_blocks or from_one) and abs(values.rank().corr(target.rank())) < _TREND)


def _rows_are_alike(labels: pd.Series, numbers: pd.DataFrame, target: pd.Series) -> bool:
    """By analysis of variance: in an input, or in what a plane through the inputs leaves of the target."""
    ranks = numbers.rank(pct=True).fillna(0.5)
    design = np.column_stack([np.ones(len(target)), ranks])
    residuals = target - design @ np.linalg.lstsq(design, target, rcond=None)[0]
    values = pd.concat([ranks, target, residuals], axis=1, ignore_index=True)
    total = ((values - values.mean()) ** 2).sum()
    within = ((values - values.groupby(labels).transform("mean")) ** 2).sum()
    between_df, within_df = labels.nunique() - 1, len(labels) - labels.nunique()
    ratios = ((total - within) / between_df / (within / within_df + 1e-12))[total > 1e-9]
    return bool(fdtrc(between_df, within_df, ratios.max()) < _CHANCE)
