"""`predict`: a saved model or equation, applied to new rows."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import pandas as pd

from situcrete.core.notices import Notice
from situcrete.core.settings import Settings
from situcrete.files.disk import FilePath
from situcrete.files.resume import estimated_headers
from situcrete.files.saved import saved_kind
from situcrete.models.model.coverage import out_of_range
from situcrete.models.predictor import NO_INTERVAL, Fitted, Predictor
from situcrete.models.read.columns import PREDICTIONS, Sheet, unused_columns
from situcrete.models.read.new_rows import read_new_rows
from situcrete.models.saved_equation import load_equation
from situcrete.result import Result
from situcrete.tables.table import TableInput


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Prediction(Result):
    """A model's estimates for new rows, in the target's `unit`.

    Attributes
    ----------
    predictions
        The table's own columns, then `predicted` and its 90 % interval, `lower` to `upper`. A row
        `extrapolates` if an input is out of range or a new category, or if usual values are newly combined;
        `outside` says which.
    ranges, out_of_range
        What training covered, and each number that lies outside that.
    input_headers
        The columns of `predictions` that the model takes.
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
    inputs, notices = read_new_rows(sheet, model.inputs, ranges, model.ages())
    headers = list(map(sheet.find, inputs.columns))
    found, beyond = model.predict(inputs), out_of_range(inputs, ranges)
    found["outside"] = found.outside.str.removesuffix("; ")
    beyond.insert(0, "row", sheet.table.rows[beyond.pop("place")])
    own = sheet.table.carried().drop(columns=sheet.estimates).reset_index(drop=True).infer_objects()
    clashing = {header: f"{header} (yours)" for header in estimated_headers(own.columns, [], PREDICTIONS)}
    unused = unused_columns(header for header in sheet.cells if header not in headers)
    return Prediction(
        settings=settings,
        sources=(sheet.table,),
        notices=(*model.notices(inputs), *_notices(found, model, sheet), *notices, *unused),
        predictions=own.rename(columns=clashing).join(found),
        ranges=ranges,
        out_of_range=beyond,
        target=model.target.name,
        unit=model.target.unit,
        method=model.name,
        input_headers=headers,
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
        rows = sheet.table.rows_named(outside)
        text = f"The model was fitted to nothing like {rows}, so the interval may not hold there."
        yield Notice("extrapolates", "warning", text)
    if blank.any():
        text = f'There is no prediction for {sheet.table.rows_named(blank)}. The column "outside" says why.'
        yield Notice("no-prediction", "warning", text)
