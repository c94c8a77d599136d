"""What `predict` needs of a fitted model or a fitted equation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from situcrete.core.notices import Notice
from situcrete.models.prediction_job import PREDICT
from situcrete.models.read.columns import Column
from situcrete.result import Result
from situcrete.tables.table import TableInput

NO_INTERVAL = Notice(
    "no-interval",
    "warning",
    "Too few results were fitted for a 90 % interval, so none is given. It needs nine, from three groups.",
)


@dataclass(frozen=True, kw_only=True, eq=False)
class Predictor:
    """A fitted model or equation.

    Attributes
    ----------
    margins
        The 5 % and 95 % points of held-out errors, or None if there were too few.
    same_mixes
        Batches were held out and not mixes, so the interval holds only for the mixes that were fitted.
    """

    name: str
    target: Column
    inputs: Sequence[Column]
    margins: tuple[float, float] | None
    same_mixes: bool = False

    def predict(self, inputs: pd.DataFrame) -> pd.DataFrame:
        """predicted, lower, upper, extrapolates, and `outside`: each reason, followed by "; "."""
        raise NotImplementedError

    def ranges(self) -> pd.DataFrame:
        """column, unit, low, high and categories: what was fitted, for each input and then the target."""
        raise NotImplementedError

    def document(self) -> Mapping[str, Any]:
        """Its file, as plain data."""
        raise NotImplementedError

    def ages(self) -> list[str]:
        """The inputs whose fitted values show them to be ages."""
        return []

    def notices(self, inputs: pd.DataFrame) -> list[Notice]:
        """What the user should know about its predictions for these rows."""
        return []


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Fitted(Result):
    """The result of `fit` or of `fit-equation`."""

    def predictor(self) -> Predictor:
        """What was fitted."""
        raise NotImplementedError

    def document(self) -> Mapping[str, Any]:
        return self.predictor().document()

    def predict(self, table: TableInput, **options: Any) -> Any:
        """The `Prediction` that `situcrete.predict(table, self)` gives, with the same options."""
        return PREDICT.call(table, self, **options)
