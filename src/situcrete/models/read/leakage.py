"""Which columns would fool a model: identifiers, estimates, and the target under another name."""

from dataclasses import dataclass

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


@dataclass(frozen=True)
class CopyThresholds:
    """What makes a copy of the target. The project's own choices, not fitted to data."""

    # Correlations, each for a column that has more to say for itself than the last.
    same_quantity: float = 0.9
    in_proportion: float = 0.98
    any_shape: float = 0.995
    fair_input: float = 0.9999
    alike: float = 1.5  # the ratio within which two sizes, or two coefficients of variation, are alike
    quotient_scatter: float = 0.005  # what rounding leaves of an exact relation, in logarithms
    # A deviation is at most this share of the target, and follows it less closely than a tensile strength.
    deviation_size: float = 0.25
    deviation_correlation: float = 0.7
    under_any_strength: float = 0.06


_COPY = CopyThresholds()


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
    if len(filled) < _FEWEST_TO_JUDGE:
        return ""
    if column.numeric and _is_reading(column, filled, goal):
        return ""
    if not names.is_chosen(column.name) and grades_target(filled, target[filled.index]):
        return "a class of the target"
    if not column.numeric:
        return "text that seldom repeats" if distinct > len(filled) / 2 else ""
    if _is_copy(column, filled, goal, target[filled.index]):
        return "a copy of the target"
    if _is_deviation(column, filled, goal, target[filled.index]):
        return "the target's own scatter"
    return "an identifier" if _counts_rows(column, filled) else ""


def worked_from_target(inputs: pd.DataFrame, target: pd.Series) -> list[str]:
    """Inputs that are the target times or over another input or its square, as a failure load is."""
    numbers = inputs.select_dtypes("number")
    numbers = numbers.loc[:, (numbers > 0).all() & ~numbers.columns.map(names.is_chosen).to_numpy(bool)]
    factors = inputs.select_dtypes("number").loc[:, lambda table: (table > 0).all()]
    if target.min() <= 0 or len(target) < _FEWEST_TO_JUDGE or numbers.empty:
        return []
    logs, goal = factors.apply(np.log), target.apply(np.log)
    found = []
    for name in numbers:
        # Of the two, the one that was worked out has the more values.
        others = logs.loc[:, logs.nunique() <= logs[name].nunique()].drop(columns=name)
        left = (others.mul(power).add(logs[name] - goal, axis=0).std() for power in (-2, -1, 1, 2))
        if any((scatter < _COPY.quotient_scatter).any() for scatter in left):
            found.append(str(name))
    return sorted(found, key=lambda name: -_correlation(logs.loc[:, name], goal))[: max(1, len(found) - 1)]


def is_suspiciously_close(column: Column, values: pd.Series, goal: Column, target: pd.Series) -> bool:
    """Whether an input that passed follows the target as closely as a copy would."""
    filled = values.dropna()
    if not column.numeric or filled.nunique() < _FEWEST_TO_JUDGE:
        return False
    if _is_reading(column, filled, goal):
        return bool(abs(filled.corr(target)) >= _COPY.fair_input)
    return _correlation(filled, target[filled.index]) >= _COPY.in_proportion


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
    if target.nunique() < 2:
        return 0.0
    return float(max(abs(values.corr(target)), abs(values.rank().corr(target.rank()))))


def _is_copy(column: Column, values: pd.Series, goal: Column, target: pd.Series) -> bool:
    correlation = _correlation(values, target)
    if correlation < _COPY.same_quantity:
        return False
    kind, target_kind = names.measured_property(column.name), names.measured_property(goal.name)
    same_kind = kind is not None and kind == target_kind
    related = same_kind or _is_related(column, goal)
    # An earlier strength is a fair input, though it follows the later one closely.
    earlier = related and names.is_earlier(column.name, goal.name)
    if earlier or (kind and target_kind and not same_kind) or names.is_chosen(column.name):
        return bool(abs(values.corr(target)) >= _COPY.fair_input)
    if same_kind:
        return True
    if values.nunique() < min(_FEWEST_TO_JUDGE, target.nunique()):  # levels that were set, as a class is
        return False
    if related and _alike(values.median(), target.median()):
        return True
    proportional = values.corr(target) > 0 and _alike(
        values.std() * target.mean(), target.std() * values.mean()
    )
    return correlation >= (_COPY.in_proportion if proportional else _COPY.any_shape)


def _is_deviation(column: Column, values: pd.Series, goal: Column, target: pd.Series) -> bool:
    """Small, scattered values of the target's own quantity, which only its test can give."""
    if values.min() < 0 or values.median() > _COPY.deviation_size * abs(target.median()):
        return False
    kind = names.measured_property(column.name)
    if kind not in (None, names.measured_property(goal.name)):
        return False
    if names.is_bare_deviation(column.name):
        return True
    unlike_a_strength = (
        names.is_deviation(column.name)
        or _correlation(values, target) < _COPY.deviation_correlation
        or values.median() < _COPY.under_any_strength * target.median()
    )
    return _is_related(column, goal) and unlike_a_strength and values.nunique() >= _FEWEST_TO_JUDGE


def _is_related(column: Column, goal: Column) -> bool:
    """Whether two columns seem to hold one quantity: a stress in one unit, or under much the same name."""
    if column.unit and goal.unit and column.unit != goal.unit:
        return False
    stress = bool(column.unit) and UNITS[column.unit].dimension == "stress"
    return stress or names.share_a_stem(column.name, goal.name)


def _alike(first: float, second: float) -> bool:
    return bool(second / _COPY.alike <= first <= second * _COPY.alike)
