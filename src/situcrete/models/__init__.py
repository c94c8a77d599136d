"""Which model and which inputs predict a table of specimens."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from situcrete.jobs.api import with_options
from situcrete.models.job import COMPARE, EXPLAIN, FIT
from situcrete.models.prediction_job import PREDICT

if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping

    from situcrete.files.disk import FilePath
    from situcrete.models.comparison import Comparison
    from situcrete.models.entrant import Regressor
    from situcrete.models.explanation import Explanation
    from situcrete.models.fitting import Fit
    from situcrete.models.prediction import Prediction
    from situcrete.models.regressor import ConcreteRegressor
    from situcrete.result import Result
    from situcrete.tables.table import TableInput

__all__ = ["compare_models", "estimator", "explain_model", "fit_model", "predict"]


@with_options(COMPARE)
def compare_models(
    table: TableInput,
    *,
    target: str,
    models: Iterable[str | Regressor] | Mapping[str, str | Regressor] | str | None = None,
    **options: Any,
) -> Comparison:
    """Rank models by their error on studies or mixes that they have not seen.

    Parameters
    ----------
    table
        A file or a DataFrame, with a row for each specimen.
    target
        The column to predict.
    models
        Our names and scikit-learn regressors, in a list or in a mapping from label to either. Each
        regressor is cloned for each split. By default, all that suit the table.

    Returns
    -------
    Comparison
        `ranking` holds the scores, best first; `intervals` and `tests` say how sure they are;
        `predictions` holds each row as predicted while its group was held out.

    Examples
    --------
    >>> table = {"rebound": [20, 25, 30, 35, 40, 45], "strength": [12, 18, 27, 37, 48, 61]}
    >>> import pandas as pd
    >>> compare_models(pd.DataFrame(table), target="strength", models=["mean", "power_law"]).best
    'power_law'
    """
    if models is not None:  # otherwise a reopened workbook keeps its own
        options["models"] = models
    return COMPARE.call(table, target=target, **options)


def estimator(name: str = "ensemble") -> ConcreteRegressor:
    """One of our models as a scikit-learn regressor, for pipelines, searches and cross-validation.

    Parameters
    ----------
    name
        Any model but a published equation.

    Returns
    -------
    ConcreteRegressor
        Its `set_params` takes `model`, `grids`, `hidden_layers`, `activation` and `random_state`.

    Examples
    --------
    >>> estimator("linear").fit([[20], [30], [40]], [15, 30, 45]).predict([[36]]).round(1).tolist()
    [39.0]
    """
    from situcrete.models.lineup import installed_model
    from situcrete.models.regressor import ConcreteRegressor

    return ConcreteRegressor(installed_model(name))


@with_options(EXPLAIN)
def explain_model(table: TableInput, *, target: str, **options: Any) -> Explanation:
    """Which inputs a model relies on, and how.

    Parameters
    ----------
    table, target
        As in `compare_models`. The option `model` takes one model or several, in any form that its
        `models` does.

    Returns
    -------
    Explanation
        `importance` holds the rise in held-out RMSE when each input is shuffled; `shapley` each input's
        contribution to each prediction; `dependence` and `joint_dependence` the mean prediction as inputs
        are moved; `interactions` Friedman's H.

    Examples
    --------
    >>> import pandas as pd
    >>> table = pd.DataFrame({"rebound": [20, 25, 30, 35, 40, 45], "strength": [10, 20, 30, 40, 50, 60]})
    >>> shapley = explain_model(table, target="strength", model="linear").shapley
    >>> shapley.contribution.round().tolist()
    [-25.0, -15.0, -5.0, 5.0, 15.0, 25.0]
    """
    return EXPLAIN.call(table, target=target, **options)


@with_options(FIT)
def fit_model(table: TableInput, *, target: str, **options: Any) -> Fit:
    """Fit a model, which the result can `save` and `predict` with.

    Parameters
    ----------
    table, target
        As in `compare_models`.

    Returns
    -------
    Fit
        `scores` and `predictions` are for held-out groups. `ranges` holds what training covered.

    Examples
    --------
    >>> import pandas as pd
    >>> table = pd.DataFrame({"rebound": [20, 25, 30, 35, 40, 45], "strength": [10, 20, 30, 40, 50, 60]})
    >>> fit_model(table, target="strength", model="linear").ranges.high.tolist()
    [45.0, 60.0]
    """
    return FIT.call(table, target=target, **options)


@with_options(PREDICT)
def predict(table: TableInput, model: FilePath | Result, **options: Any) -> Prediction:
    """Predict each row of a table.

    Parameters
    ----------
    table
        A file or a DataFrame that has the model's inputs.
    model
        The result of `fit_model` or `fit_equation`, or its saved file.

    Returns
    -------
    Prediction
        `predictions` holds the table's own columns, the estimate and its 90 % interval, and whether the row
        lies outside the fitted `ranges`.

    Examples
    --------
    >>> import pandas as pd
    >>> table = pd.DataFrame({"rebound": [20, 25, 30, 35, 40, 45], "strength": [10, 20, 30, 40, 50, 60]})
    >>> fit = fit_model(table, target="strength", model="linear")
    >>> rows = predict(pd.DataFrame({"rebound": [32, 50]}), fit).predictions
    >>> rows.predicted.round().tolist(), rows.outside.tolist()
    ([34.0, 70.0], ['', 'rebound is high'])
    """
    return PREDICT.call(table, model, **options)
