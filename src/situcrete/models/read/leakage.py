"""Which columns would fool a model: identifiers, estimates, and the target under another name."""

from itertools import filterfalse

import numpy as np
import pandas as pd

from situcrete.core.units import UNITS
from situcrete.models import columns as names
from situcrete.models.read.columns import Column
from situcrete.models.read.labels import grades_target
from situcrete.models.read.recipes import holds_ages

_READ_DIMENSIONS = ("velocity", "time", "frequency", "density")
_FEWEST_TO_JUDGE = 8
_FEWEST_IN_A_SERIES = 20

# The thresholds are the project's own choices, and are not fitted to data.
# A column is a copy at these correlations with the target:
_SAME_QUANTITY = 0.9  # if it names the same property
_IN_PROPORTION = 0.98  # if it is a multiple of the target
_ANY_SHAPE = 0.995  # if nothing else is known of it
_FAIR_INPUT = 0.9999  # if it is an earlier strength, another property or an ingredient
_ALIKE = 1.5  # the ratio within which two sizes, or two coefficients of variation, are alike
_QUOTIENT_SCATTER = 0.005  # what rounding leaves of an exact relation, in logarithms
# A deviation is at most this share of the target, and follows it less closely than a tensile strength.
_DEVIATION_SIZE = 0.25
_DEVIATION_CORRELATION = 0.7
_UNDER_ANY_STRENGTH = 0.06


def excluded_by_name(name: str) -> str:
    """Why a column of this name is no input unless asked for; "" if it may be one."""
    if names.is_identifier(name):
        return "an identifier"
    return "remarks" if names.is_remark(name) else ""


def excluded_by_values(column: Column, values: pd.Series, goal: Column, target: pd.Series) -> str:
    """Why these values are no input unless asked for; "" if they may be one."""
    filled = values.dropna()
    distinct = filled.nunique()
    if distinct < 2:
        return "empty" if filled.empty else "constant"
    if not column.numeric and len(filled) < len(values) / 4:
        return "text in few rows"
    if len(filled) < _FEWEST_TO_JUDGE or (column.numeric and _is_reading(column, filled, goal)):
        return ""
    target = target[filled.index]
    if not names.is_chosen(column.name) and grades_target(filled, target):
        return "a class of the target"
    if not column.numeric:
        return "text that seldom repeats" if distinct > len(filled) / 2 else ""
    if _is_copy(column, filled, goal, target):
        return "a copy of the target"
    if _is_deviation(column, filled, goal, target):
        return "the target's own scatter"
    return "an identifier" if _counts_rows(column, filled) else ""


def worked_from_target(inputs: pd.DataFrame, target: pd.Series) -> list[str]:
    """Inputs that are the target times or over another input or its square, as a failure load is."""
    if target.min() <= 0 or len(target) < _FEWEST_TO_JUDGE:
        return []
    numbers = inputs.select_dtypes("number")
    logs, goal = numbers.loc[:, (numbers > 0).all()].apply(np.log), target.apply(np.log)
    found = []
    for name in filterfalse(names.is_chosen, logs.columns):
        # Of the two, the one that was worked out has the more values.
        others = logs.loc[:, logs.nunique() <= logs[name].nunique()].drop(columns=name)
        left = (others.mul(power).add(logs[name] - goal, axis=0).std() for power in (-2, -1, 1, 2))
        if any((scatter < _QUOTIENT_SCATTER).any() for scatter in left):
            found.append(name)
    # Where several are found, the one that follows the target least is the true input.
    return sorted(found, key=lambda name: -_correlation(logs.loc[:, name], goal))[: max(1, len(found) - 1)]


def is_suspiciously_close(column: Column, values: pd.Series, goal: Column, target: pd.Series) -> bool:
    """Whether an input that passed follows the target as closely as a copy would."""
    filled = values.dropna()
    if not column.numeric or filled.nunique() < _FEWEST_TO_JUDGE:
        return False
    if _is_reading(column, filled, goal):
        return bool(abs(filled.corr(target)) >= _FAIR_INPUT)
    return _correlation(filled, target[filled.index]) >= _IN_PROPORTION


def _is_reading(column: Column, values: pd.Series, goal: Column) -> bool:
    """Whether it is a non-destructive reading or an age, which may rightly track the target."""
    by_unit = bool(column.unit) and UNITS[column.unit].dimension in _READ_DIMENSIONS
    kind = names.measured_property(column.name)
    by_name = names.is_reading(column.name) and (kind is None or kind != names.measured_property(goal.name))
    by_unit &= column.unit != goal.unit and not names.share_a_stem(column.name, goal.name)
    return by_unit or by_name or holds_ages(column.name, values)


def _counts_rows(column: Column, values: pd.Series) -> bool:
    """Whole numbers that never repeat and seldom skip. Rows that were left out leave some skips."""
    if column.unit or names.is_chosen(column.name) or names.measured_property(column.name):
        return False
    running = values.is_unique and (values % 1 == 0).all() and np.ptp(values) < 1.5 * len(values)
    return bool(running and (values.min() <= 2 or len(values) >= _FEWEST_IN_A_SERIES))


def _correlation(values: pd.Series, target: pd.Series) -> float:
    """The larger in size of Pearson's and Spearman's."""
    if target.nunique() < 2:
        return 0.0
    return float(max(abs(values.corr(target)), abs(values.rank().corr(target.rank()))))


def _is_copy(column: Column, values: pd.Series, goal: Column, target: pd.Series) -> bool:
    """Whether it follows the target more closely than a column of its kind could by right."""
    correlation = _correlation(values, target)
    if correlation < _SAME_QUANTITY:
        return False
    kind, target_kind = names.measured_property(column.name), names.measured_property(goal.name)
    same_kind = kind is not None and kind == target_kind
    related = same_kind or _is_related(column, goal)
    # An earlier strength is a fair input, though it follows the later one closely.
    earlier = related and names.is_earlier(column.name, goal.name)
    if earlier or (kind and target_kind and not same_kind) or names.is_chosen(column.name):
        return bool(abs(values.corr(target)) >= _FAIR_INPUT)
    if same_kind:
        return True
    if values.nunique() < min(_FEWEST_TO_JUDGE, target.nunique()):  # levels that were set, as a class is
        return False
    if related and _alike(values.median(), target.median()):
        return True
    same_variation = _alike(values.std() * target.mean(), target.std() * values.mean())
    proportional = same_variation and values.corr(target) > 0
    return correlation >= (_IN_PROPORTION if proportional else _ANY_SHAPE)


def _is_deviation(column: Column, values: pd.Series, goal: Column, target: pd.Series) -> bool:
    """Small, scattered values of the target's own quantity, which only its test can give."""
    if values.min() < 0 or values.median() > _DEVIATION_SIZE * abs(target.median()):
        return False
    kind = names.measured_property(column.name)
    if kind not in (None, names.measured_property(goal.name)):
        return False
    if names.is_bare_deviation(column.name):
        return True
    unlike_a_strength = (
        names.is_deviation(column.name)
        or _correlation(values, target) < _DEVIATION_CORRELATION
        or values.median() < _UNDER_ANY_STRENGTH * target.median()
    )
    return _is_related(column, goal) and unlike_a_strength and values.nunique() >= _FEWEST_TO_JUDGE


def _is_related(column: Column, goal: Column) -> bool:
    """Whether two columns seem to hold one quantity: a stress in one unit, or under much the same name."""
    if column.unit and goal.unit and column.unit != goal.unit:
        return False
    stress = bool(column.unit) and UNITS[column.unit].dimension == "stress"
    return stress or names.share_a_stem(column.name, goal.name)


def _alike(first: float, second: float) -> bool:
    return bool(second / _ALIKE <= first <= second * _ALIKE)
