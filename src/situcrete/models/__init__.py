"""Which model and which inputs predict a table of specimens."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from situcrete.jobs.api import with_options
from situcrete.models.job import COMPARE, EXPLAIN, FIT
from situcrete.models.prediction_job import PREDICT

if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping

    from situcrete.files.disk import FilePath
    from situcrete.files.sheet import TableInput
    from situcrete.models.comparison import Comparison
    from situcrete.models.entrant import Regressor
    from situcrete.models.explanation import Explanation
    from situcrete.models.fitting import Fit
    from situcrete.models.prediction import Prediction
    from situcrete.models.regressor import ConcreteRegressor
    from situcrete.result import Result

__all__ = ["compare_models", "estimator", "explain_model", "fit_model", "predict"]


@with_options(COMPARE)
def compare_models(
    table: TableInput,
    *,
    target: str,
    models: Iterable[str | Regressor] | Mapping[str, str | Regressor] | str | None = None,
    **options: Any,
) -> Comparison:
    """Rank models by their error on held-out groups.

    `models` may mix our names with scikit-learn regressors, in a list or in a mapping from label to either.
    Each regressor is cloned for each split. `ranking` holds the scores, best first; `intervals` and `tests`
    say how sure they are; `predictions` holds each row as predicted while its group was held out.
    """
    if models is not None:
        options["models"] = models
    return COMPARE.call(table, target=target, **options)


def estimator(name: str = "ensemble") -> ConcreteRegressor:
    """One of our models as a scikit-learn regressor, for pipelines, searches and cross-validation.

    `name` is any of them but a published equation. `set_params` takes `model`, `grids`, `hidden_layers`,
    `activation` and `random_state`.
    """
    from situcrete.models.regressor import ConcreteRegressor
    from situcrete.models.roster import installed_model

    return ConcreteRegressor(installed_model(name))


@with_options(EXPLAIN)
def explain_model(table: TableInput, *, target: str, **options: Any) -> Explanation:
    """Which inputs a model relies on, and how.

    `model` takes one model or several, in any form that `compare_models` takes. `importance` holds the rise
    in held-out RMSE when each input is shuffled; `shapley` each input's contribution to each prediction;
    `dependence` and `joint_dependence` the mean prediction as inputs are moved; `interactions` Friedman's H.
    """
    return EXPLAIN.call(table, target=target, **options)


@with_options(FIT)
def fit_model(table: TableInput, *, target: str, **options: Any) -> Fit:
    """Fit a model, which the result can `save` and `predict` with.

    `scores` and `predictions` are for held-out groups. `ranges` holds what training covered.
    """
    return FIT.call(table, target=target, **options)


@with_options(PREDICT)
def predict(table: TableInput, model: FilePath | Result, **options: Any) -> Prediction:
    """Predict each row, from the result of `fit_model` or `fit_equation`, or from its saved file.

    `predictions` holds the table's own columns, the estimate and its 90 % interval, and whether the row lies
    outside the fitted `ranges`.
    """
    return PREDICT.call(table, model, **options)
