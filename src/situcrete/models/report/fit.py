"""The reports of `fit` and `predict`."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from situcrete.core.cells import cell_text
from situcrete.core.display import Display
from situcrete.models.prediction import Prediction
from situcrete.models.report.common import (
    MEASURES,
    agreement_figures,
    amount,
    preamble,
    table,
    with_shown_units,
)
from situcrete.models.titles import in_words
from situcrete.report.blocks import Block, Heading, Headline, Note, Report, Signature, Table

if TYPE_CHECKING:  # `predict` with an equation loads no scikit-learn
    from situcrete.models.fitting import Fit

_OTHER_COLUMNS_PRINTED = 3
_RANGE_LABELS = {"low": "Lowest fitted", "high": "Highest fitted"}
_RESULTS = ["predicted", "lower", "upper", "outside"]


def fit_report(result: "Fit") -> Report:
    """The model's held-out errors, its interval and its range."""
    model, show, scores = result.model, result.settings.show, result.scores.iloc[0]
    unit, rows = model.target.unit, result.predictions
    parts = [(in_words(part.learner), part.weight, part.describe().replace("_", " ")) for part in model.parts]
    training = amount(scores.training_rmse, unit, show)
    blocks: list[Block] = [
        Headline("Held-out RMSE", amount(scores.rmse, unit, show), f"{training} on the training rows"),
        Headline("Held-out R²", f"{scores.r2:.2f}", in_words(model.name)),
    ]
    if model.margins:
        middle = rows.measured.median()
        low, high = (amount(end, unit, show) for end in model.bounds(np.array([middle]))[:, 0])
        blocks.append(
            Headline(
                "90 % interval",
                f"{low.split()[0]} to {high}",
                f"for a prediction of {amount(middle, unit, show)}",
            )
        )
    blocks += [
        preamble(result.specimens),
        table(result, "Held-out scores", result.scores),
        *agreement_figures(rows.measured, rows.held_out, unit, show),
        Heading("Basis"),
        Note(f"{MEASURES} {_interval_meaning(model.same_mixes)}"),
        _ranges(result.ranges, show),
        Note("The saved model holds the training rows.", "small", brief=True),
        Signature(),
        Heading("The model's settings", appendix=True),
        Table(
            "Parts of the model",
            pd.DataFrame(parts, columns=["model", "weight", "settings"]),
            decimals={"weight": 2},
        ),
    ]
    return Report(f"A model of {model.target.name}", blocks)


def prediction_report(result: Prediction) -> Report:
    """Each row's prediction, beside every input that differs between the rows."""
    rows = result.predictions
    own = [name for name in rows.columns if name not in (*_RESULTS, "extrapolates")]
    inputs = [name for name in own if name in result.input_headers]
    others = [name for name in own if name not in inputs][:_OTHER_COLUMNS_PRINTED]
    shared = [name for name in inputs if len(rows) > 1 and rows[name].nunique(dropna=False) == 1]
    printed = [name for name in own if name in (*others, *inputs) and name not in shared]
    same = "; ".join(f"{name}: {cell_text(rows[name].iloc[0])}" for name in shared)
    outside = int((rows.extrapolates & rows.predicted.notna()).sum())
    beyond = with_shown_units(result.out_of_range, ("value", "low", "high"), result.settings.show)
    caption = _interval_meaning(result.same_mixes) + f" The same in every row: {same}." * bool(shared)
    blocks: list[Block] = [
        Headline("Rows predicted", f"{rows.predicted.count()} of {len(rows)}", in_words(result.method)),
        Headline("Of those, outside the fitted range", str(outside), tone="bad" if outside else "good"),
        Table("Predictions", rows[[*printed, *_RESULTS]], result.units(), caption=caption, brief=True),
        Table("Inputs outside the fitted range", beyond, labels=_RANGE_LABELS, brief=True),
        _ranges(result.ranges, result.settings.show),
        Signature(),
    ]
    return Report(f"Predicted {result.target}", blocks)


def _interval_meaning(same_mixes: bool) -> str:
    scope = "a new batch of the mixes that were fitted" if same_mixes else "a new mix or study"
    return f"Nine tests in ten, on {scope}, are expected within the interval."


def _ranges(ranges: pd.DataFrame, show: Display) -> Table:
    ranges = with_shown_units(ranges, ("low", "high"), show)
    frame = ranges if (ranges.categories != "").any() else ranges.drop(columns="categories")
    return Table("Fitted range", frame, labels=_RANGE_LABELS)
