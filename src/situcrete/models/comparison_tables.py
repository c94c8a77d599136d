"""The tables of a comparison. Each takes a validation whose models stand in order, the best first."""

from itertools import pairwise

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats
from situcrete.core.display import Display
from situcrete.core.units import convert
from situcrete.estimators.scores import METRICS, bootstrap
from situcrete.models.model.training import describe_parts
from situcrete.models.model.validation import Validation, versus
from situcrete.models.read.specimens import Specimens
from situcrete.models.settings import CompareSettings

_MOST_CATEGORIES = 12


def tests(validation: Validation) -> pd.DataFrame:
    """Each model against the best."""
    rmse = {model: validation.split_rmse(model) for model in validation.predicted.columns}
    best, *_ = rmse.values()
    return pd.DataFrame(
        {"model": model, **versus(own, best, validation.splits)} for model, own in rmse.items()
    )[1:].reset_index(drop=True)


def intervals(validation: Validation) -> pd.DataFrame:
    """The 95 % interval of each model's scores."""
    rows = validation.trial.sample.take(validation.predicted.index.to_numpy())
    return bootstrap(rows.target, validation.predicted, rows.groups, validation.trial.seed)


def by_split(validation: Validation) -> pd.DataFrame:
    """Each model's scores on each split, with the parameters that were chosen there."""
    table = validation.by_split.set_index("model").loc[validation.predicted.columns]
    chosen = table.parts.map(describe_parts)
    return table[["split", "rows", *METRICS]].assign(chosen=chosen).reset_index(names="model")


def timing(validation: Validation) -> pd.DataFrame:
    """The mean seconds of search, per split, after each number of candidates."""
    records = [
        (model, count, seconds)
        for model, elapsed in validation.by_split.groupby("model").elapsed
        if len(elapsed.iloc[0]) > 1
        for count, seconds in enumerate(np.mean(elapsed.tolist(), axis=0), start=1)
    ]
    return pd.DataFrame(records, columns=["model", "candidates", "seconds"])


def predictions(validation: Validation, specimens: Specimens) -> pd.DataFrame:
    """For each row that was held out, each model's mean prediction over the splits that held it out."""
    by_row = validation.predicted.groupby(level=0)
    return specimens.row_table(by_row.size().to_frame("times_held_out").join(by_row.mean()))


def breakdown(validation: Validation, specimens: Specimens, settings: CompareSettings) -> pd.DataFrame:
    """Scores by range of the target, and by the values or ranges of the column `by`."""
    sheet, target, show = specimens.sheet, specimens.target, settings.show
    edges = convert(np.array(settings.edges), target.written, target.unit)
    classes = {target.name: _ranges(pd.Series(specimens.sample.target), target.unit, show, edges)}
    if settings.by:
        column = sheet.describe(header := sheet.find(settings.by))
        values = sheet.read(header, column)[specimens.positions]
        many = column.numeric and values.nunique() > _MOST_CATEGORIES
        classes[column.name] = (_ranges if many else _values)(values, column.unit, show)
    predicted = validation.predicted
    table = pd.concat(
        validation.scores(rows).assign(by=name, range=label, rows=rows.index.nunique())
        for name, labels in classes.items()
        for label, rows in predicted.groupby(pd.Series(labels), observed=True)
    )
    # Each part is indexed by the models' rank.
    return table.sort_index(kind="stable", ignore_index=True)[["model", "by", "range", "rows", *METRICS]]


def statistics(specimens: Specimens) -> pd.DataFrame:
    """Descriptive statistics of the numeric columns."""
    numbers = specimens.numbers()
    described = numbers.agg(["count", "min", "max", "mean", "std", "median"]).T.astype({"count": int})
    described["iqr"] = numbers.quantile(0.75) - numbers.quantile(0.25)
    described.insert(0, "unit", numbers.columns.map(specimens.unit_of))
    return described.reset_index(names="column")


def _ranges(values: pd.Series, unit: str, show: Display, edges: Floats | tuple[()] = ()) -> pd.Categorical:
    """Each value's range, between these edges or else in thirds."""
    thirds = [float(f"{cut:.3g}") for cut in show.values(values, unit).quantile([1 / 3, 2 / 3])]
    edges = np.unique(edges if len(edges) else convert(np.array(thirds), show.unit(unit), unit))
    shown = show.values(edges, unit)
    names = [f"under {shown[0]:g}", *(f"{low:g} to {high:g}" for low, high in pairwise(shown))]
    labels = [f"{name} {show.unit(unit)}".strip() for name in (*names, f"from {shown[-1]:g}")]
    # A converted value that lies on an edge must not fall short of it by its last digit.
    bins = [-np.inf, *(edges - 1e-10 * np.abs(edges)), np.inf]
    return pd.Categorical(pd.cut(values, bins, right=False, labels=labels))


def _values(values: pd.Series, unit: str, show: Display) -> pd.Categorical:
    """Each value as a class of its own."""
    return pd.Categorical(values).rename_categories(
        lambda value: (
            value if isinstance(value, str) else f"{show.values(value, unit):.10g} {show.unit(unit)}".strip()
        )
    )
