"""`predict`: a saved model or equation, applied to new rows."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import pandas as pd

from situcrete.core.notices import Notice
from situcrete.core.settings import Settings
from situcrete.files.disk import FilePath
from situcrete.files.saved import saved_kind
from situcrete.models.model.coverage import out_of_range
from situcrete.models.predictor import NO_INTERVAL, Fitted, Predictor
from situcrete.models.read.columns import Sheet
from situcrete.models.read.new_rows import read_new_rows
from situcrete.models.saved_equation import load_equation
from situcrete.result import Result
from situcrete.tables.table import TableInput


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Prediction(Result):
    """predictions: the table's own columns, predicted, lower, upper, extrapolates, outside.

    extrapolates: an input is outside the fitted range or a new category, or usual ones are newly combined.
    out_of_range: each number that lies outside the fitted range, with its row.
    input_headers: the columns of `predictions` that the model takes.
    """

    predictions: pd.DataFrame
    ranges: pd.DataFrame
    out_of_range: pd.DataFrame
    target: str
    unit: str
    method: str
    input_headers: list[str]
    same_mixes: bool

    def units(self) -> Mapping[str, str]:
        return dict.fromkeys(("predicted", "lower", "upper"), self.unit)


def run_prediction(table: TableInput, saved: FilePath | Fitted, settings: Settings) -> Prediction:
    """Apply a result of fitting, or its saved file, to each row."""
    model = saved.predictor() if isinstance(saved, Fitted) else _load(saved)
    ranges = model.ranges()
    sheet = Sheet(table, settings)
    rows = read_new_rows(sheet, model.inputs, ranges, model.ages())
    found = model.predict(rows.inputs)
    beyond = out_of_range(rows.inputs, ranges)
    beyond.insert(0, "row", sheet.table.rows[beyond.pop("place")])
    return Prediction(
        settings=settings,
        sources=(sheet.table,),
        notices=(*model.notices(rows.inputs), *_notices(found, model, sheet), *rows.notices),
        predictions=pd.DataFrame(rows.cells | dict(found)),
        ranges=ranges,
        out_of_range=beyond,
        target=model.target.name,
        unit=model.target.unit,
        method=model.name,
        input_headers=rows.headers,
        same_mixes=model.same_mixes,
    )


def _load(path: FilePath) -> Predictor:
    if saved_kind(path) == "equation":
        return load_equation(path)
    from situcrete.models.saved import load_model  # an equation needs no scikit-learn

    return load_model(path)


def _notices(found: pd.DataFrame, model: Predictor, sheet: Sheet) -> Iterator[Notice]:
    if not model.margins:
        yield NO_INTERVAL
    blank = found.predicted.isna().to_numpy()
    if (outside := found.extrapolates.to_numpy() & ~blank).any():
        text = f"The interval may not hold outside the fitted range: {sheet.table.rows_named(outside)}."
        yield Notice("extrapolates", "warning", text)
    if blank.any():
        text = f'There is no prediction for {sheet.table.rows_named(blank)}. The column "outside" says why.'
        yield Notice("no-prediction", "warning", text)
