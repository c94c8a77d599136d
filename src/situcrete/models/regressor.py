"""Any of our models as a scikit-learn regressor."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from pandas.api.types import infer_dtype
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import (
    check_array,
    check_consistent_length,
    check_is_fitted,
    column_or_1d,
    validate_data,
)
from threadpoolctl import threadpool_limits

from situcrete.core.arrays import Floats
from situcrete.core.errors import InputError
from situcrete.models.grids import grids_of
from situcrete.models.lineup import installed_model
from situcrete.models.model.training import Trainer
from situcrete.models.read.grouping import replicate_grouping
from situcrete.models.sample import sorted_sample
from situcrete.models.settings import LearningSettings
from situcrete.models.titles import TITLES

_TEXT_KINDS = ("string", "categorical", "mixed", "mixed-integer")


@dataclass(eq=False, repr=False)
class ConcreteRegressor(RegressorMixin, BaseEstimator):  # type: ignore[misc]
    """Encodes its inputs, tunes itself by grouped folds and fits, as `fit_model` does.

    Every column is an input, and no unit is converted. Any may have gaps, and a DataFrame's may hold text.

    Parameters
    ----------
    model, grids, hidden_layers, activation
        As in `fit_model`.
    random_state
        `fit_model`'s seed.

    Attributes
    ----------
    parts_
        Each learner, with its chosen parameters and its weight.
    """

    model: str = "ensemble"
    _: KW_ONLY
    grids: str | Sequence[str] = ()
    hidden_layers: Sequence[int] = (10,)
    activation: str = "tanh"
    random_state: int | None = 0

    def fit(self, X: ArrayLike, y: ArrayLike, groups: ArrayLike | None = None) -> Self:
        """Tuning holds out each of `groups` whole. Without them, it does so for each recipe that it finds."""
        name = installed_model(self.model)
        if name not in TITLES:
            raise InputError(f"{name} is a published equation, which learns nothing", "Use `fit_model`")
        options = {option: getattr(self, option) for option in ("grids", "hidden_layers", "activation")}
        settings = LearningSettings.of(options | {"seed": self.random_state})
        target = pd.Series(validate_data(self, y=y, y_numeric=True), dtype=float)
        columns = X.items() if isinstance(X, pd.DataFrame) else ()
        self._text = [place for place, (_, cells) in enumerate(columns) if infer_dtype(cells) in _TEXT_KINDS]
        inputs = self._inputs(X, reset=True)
        check_consistent_length(inputs, target, groups)
        if name == "power_law" and target.min() <= 0:
            raise InputError("A power law needs a positive target", "Choose another model")
        labels = (
            replicate_grouping(inputs, target).labels if groups is None else pd.Series(column_or_1d(groups))
        )
        sample, _ = sorted_sample(inputs, target, labels)
        self._trainer = Trainer(sample, grids_of(settings, [name]), settings.seed)
        with threadpool_limits(1):
            self.parts_ = self._trainer.choose(name)
            self._trainer.predict(self.parts_, inputs[:1])  # fits each part now
        return self

    def predict(self, X: ArrayLike) -> Floats:
        """The estimate for each row, in the target's unit."""
        check_is_fitted(self, "parts_")
        return self._trainer.predict(self.parts_, self._inputs(X, reset=False))

    def _inputs(self, X: Any, *, reset: bool) -> pd.DataFrame:
        """The rows, checked, under the names that they had in `fit`."""
        checks = {"ensure_all_finite": "allow-nan", "ensure_min_samples": 2 if reset else 1}
        if self._text:
            X = pd.DataFrame(X).astype(object).where(pd.notna, np.nan)
        kind = object if self._text else float
        inputs = pd.DataFrame(validate_data(self, X, reset=reset, dtype=kind, **checks))
        for place, column in inputs.items():
            if place in self._text:
                inputs[place] = column.map(str, na_action="ignore").astype(object)
            else:
                inputs[place] = check_array(column, ensure_2d=False, dtype=float, **checks)
        names = getattr(self, "feature_names_in_", [f"x{place}" for place in inputs])
        return inputs.set_axis(list(names), axis=1)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.target_tags.positive_only = self.model == "power_law"
        tags.regressor_tags.poor_score = self.model == "mean"
        return tags
