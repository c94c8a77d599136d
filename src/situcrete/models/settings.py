"""Options of `compare`, `explain` and `fit`."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Literal, Self

from situcrete.core.settings import Settings, option
from situcrete.models.entrant import as_entrants

MODEL_NAMES = (
    "mean, linear, power_law, ridge, knn, svr_linear, svr, network, large_network, random_forest, "
    "extra_trees, trend_trees, boosting, xgboost, lightgbm, gaussian_process, hybrid, ensemble"
)
_TUNING, _HOLDING_OUT, _STUDIES, _RUNNING = "Tuning", "Holding rows out", "Further studies", "Parallel work"


@dataclass(frozen=True, kw_only=True)
class LearningSettings(Settings):
    target: str | None = option(None, "The column to predict.")
    group: tuple[str, ...] = option(
        (), 'The columns that name what is held out together: "study", or "mix,age". Found if not given.'
    )
    inputs: tuple[str, ...] = option(
        (), "The input columns. By default all but identifiers, remarks and copies of the target."
    )
    hidden_layers: tuple[int, ...] = option(
        (10,), 'Units in each hidden layer of the network: "5,4".', within=(1, 200), group=_TUNING
    )
    activation: Literal["tanh", "sigmoid"] = option("tanh", "The network's activation.", group=_TUNING)
    grids: tuple[str, ...] = option(
        (),
        'Values to tune over: "svr: C=1,10 gamma=0.1,1; knn: neighbours=3,5".',
        separator=";",
        group=_TUNING,
    )
    seed: int = option(0, "Seed of the splits and the models.", within=(0, 2**31), group=_HOLDING_OUT)
    workers: int | None = option(
        None, "Processes to use. By default one per core.", within=(1, 256), local=True, group=_RUNNING
    )
    scheduler: str | None = option(
        None, "Address of a Dask scheduler to do the work.", local=True, group=_RUNNING
    )
    models_option: ClassVar[str] = ""
    """The option that Python may fill with labels and estimators, if there is one."""

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> Self:
        name = cls.models_option
        if isinstance(given.get(name), str | None):
            return super().of(given)
        entrants: dict[str, Any] = {name: tuple(as_entrants(given[name]))}
        return replace(super().of({**given, name: None}), **entrants)


@dataclass(frozen=True, kw_only=True)
class CompareSettings(LearningSettings):
    models: tuple[str, ...] = option((), f"By default all of: {MODEL_NAMES}, equations.")
    splits: int = option(10, "How many times to hold some groups out, as splits or folds.", within=(1, 200))
    scheme: Literal["auto", "splits", "folds", "leave-one-out"] = option(
        "auto", "Repeated 75/25 splits, k folds, or each group left out in turn.", group=_HOLDING_OUT
    )
    by: str | None = option(None, "A column, such as age, to break the errors down by.")
    edges: tuple[float, ...] = option(
        (), "Where to cut the target into ranges, in its column's unit. By default in thirds.", group=_STUDIES
    )
    subsets: tuple[str, ...] = option(
        (), "Up to six inputs, to be tried in every combination.", group=_STUDIES
    )
    without: str | None = option(None, "An input to try the models with and without.", group=_STUDIES)
    hidden_units: tuple[int, ...] = option(
        (), 'Sizes to try of a network with no penalty: "2,5,15,50".', within=(1, 200), group=_STUDIES
    )

    models_option = "models"


@dataclass(frozen=True, kw_only=True)
class FitSettings(LearningSettings):
    model: str = option("ensemble", f"One of: {MODEL_NAMES}. Or a published equation's name.")
    folds: int = option(10, "How many folds measure its error.", within=(2, 200), group=_HOLDING_OUT)


@dataclass(frozen=True, kw_only=True)
class ExplainSettings(LearningSettings):
    model: tuple[str, ...] = option(
        ("ensemble",), f"One or several of: {MODEL_NAMES}. Or a published equation's name."
    )
    folds: int = option(5, "How many folds measure importance.", within=(2, 200), group=_HOLDING_OUT)
    pair: tuple[str, ...] = option((), "Two inputs to map together. By default those that interact most.")
    for_row: int | None = option(
        None,
        "The row whose contributions are shown. By default, that of the highest target.",
        within=(1, 1e7),
    )
    shapley_rows: int | None = option(
        None,
        "How many rows get Shapley values. By default, 1,000 over the number of inputs.",
        within=(1, 10_000),
        advanced=True,
    )

    models_option = "model"
