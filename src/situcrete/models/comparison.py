"""`compare`: every model on the same splits, judged on groups that it has not seen."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from situcrete.core.errors import InputError
from situcrete.core.notices import Notice
from situcrete.core.settings import refuse_given
from situcrete.estimators.scores import metric_units
from situcrete.models import comparison_tables as tables
from situcrete.models import input_studies as studies
from situcrete.models.lineup import line_up
from situcrete.models.model.validation import Trial, choose_splits
from situcrete.models.read.specimens import Specimens, read_specimens
from situcrete.models.settings import CompareSettings
from situcrete.models.workers import validate
from situcrete.result import Result
from situcrete.tables.table import TableInput

_MOST_SPLITS, _MOST_IN_SUBSETS = 1000, 6


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Comparison(Result):
    """Models' errors on held-out groups, in the target's unit.

    Attributes
    ----------
    ranking
        RMSE, MAE, MAPE, R², R, MSE, training RMSE and seconds, best first.
    intervals, tests
        95 % intervals, and each model against the best: "worse", "tie" or "undecided".
    breakdown
        Errors by range of the target, and by the column `by`.
    predictions, by_split
        Each row as predicted while held out; each split's scores and chosen parameters.
    timing
        Time against the number of candidates in a grid.
    statistics, spearman
        Descriptive statistics and rank correlations of the columns.
    training_curve
        The network's errors after each step; empty if none ran.
    subsets, without
        If asked for: the named models, or else the best single one and `linear`, on other sets of inputs.
    hidden_units
        If asked for: training error beside held-out error, for each size of network.
    random_rows_rmse
        The best model's error when a group's rows may sit on both sides of a split.
    """

    ranking: pd.DataFrame
    intervals: pd.DataFrame
    tests: pd.DataFrame
    breakdown: pd.DataFrame
    predictions: pd.DataFrame
    by_split: pd.DataFrame
    timing: pd.DataFrame
    statistics: pd.DataFrame
    spearman: pd.DataFrame
    training_curve: pd.DataFrame
    subsets: pd.DataFrame
    without: pd.DataFrame
    hidden_units: pd.DataFrame
    specimens: Specimens
    scheme: str
    random_rows_rmse: float | None

    @property
    def best(self) -> str:
        """The model with the lowest held-out RMSE."""
        return str(self.ranking.model.iloc[0])

    @property
    def random_rows_flatter(self) -> bool:
        """Whether random rows give less than the 95 % interval of the error on new groups."""
        return bool((self.random_rows_rmse or math.inf) < self.intervals.rmse_lower[0])

    def tables(self) -> dict[str, pd.DataFrame]:
        return {name: table for name, table in super().tables().items() if not table.empty}

    def units(self) -> Mapping[str, str]:
        unit = self.specimens.target.unit
        predicted = [f"predictions.{name}" for name in ("measured", *self.ranking.model)]
        return metric_units(unit) | dict.fromkeys(("random_rows_rmse", *predicted), unit)

    def facts(self) -> Mapping[str, Any]:
        return {
            "best": self.best,
            "target": self.specimens.target.name,
            "inputs": list(self.specimens.sample.inputs),
            "grouping": self.specimens.grouping.sentence,
            "scheme": self.scheme,
            "random_rows_rmse": self.random_rows_rmse,
            "random_rows_flatter": self.random_rows_flatter,
        }


def run_comparison(table: TableInput, settings: CompareSettings) -> Comparison:
    """Score each model on the same splits, and run any studies of inputs that are asked for."""
    specimens = read_specimens(table, settings)
    varied = list(dict.fromkeys(map(specimens.input_named, settings.subsets)))
    dropped = settings.without and specimens.input_named(settings.without)
    if settings.by:
        specimens.sheet.find(settings.by)  # a slip is refused before the long work
    if len(varied) > _MOST_IN_SUBSETS:
        raise InputError(f"`subsets` names {len(varied)} inputs", f"Name up to {_MOST_IN_SUBSETS}")
    if dropped and len(specimens.columns) == 1:
        raise InputError("`without` would leave no input", "Add another input")
    trial, caveats = line_up(
        specimens, settings.models, settings, ["network"] if settings.hidden_units else []
    )
    if settings.scheme == "leave-one-out":
        refuse_given(settings, ["splits"], "each group is left out in turn")
    splits, scheme = choose_splits(trial.sample.groups, settings.scheme, settings.splits, settings.seed)
    if len(splits) > _MOST_SPLITS:
        cause = f"Leaving out each of {len(splits)} groups would take too long"
        raise InputError(cause, "Set `scheme` to folds")
    found = validate(trial, splits, "Comparing models", settings)
    ranking = found.summary().sort_values("rmse", kind="stable", ignore_index=True)
    ranking["seconds"] = ranking.model.map(found.by_split.groupby("model").seconds.mean())
    found = replace(found, predicted=found.predicted[ranking.model.tolist()])
    tests = tables.tests(found)
    return Comparison(
        settings=replace(settings, models=tuple(map(str, settings.models))),  # without the user's estimators
        sources=(specimens.sheet.table,),
        notices=(*_against_a_constant(ranking, tests, trial), *specimens.notices, *caveats),
        ranking=ranking,
        intervals=tables.intervals(found),
        tests=tests,
        breakdown=tables.breakdown(found, specimens, settings),
        predictions=tables.predictions(found, specimens),
        by_split=tables.by_split(found),
        timing=tables.timing(found),
        statistics=tables.statistics(specimens),
        spearman=specimens.numbers().corr("spearman").reset_index(names="correlation of"),
        training_curve=studies.training_curve(found),
        subsets=studies.subsets(found, varied, settings) if varied else pd.DataFrame(),
        without=studies.without(found, dropped, settings) if dropped else pd.DataFrame(),
        hidden_units=studies.hidden_units(found, settings) if settings.hidden_units else pd.DataFrame(),
        specimens=specimens,
        scheme=scheme,
        random_rows_rmse=studies.over_random_rows(found, settings),
    )


def _against_a_constant(ranking: pd.DataFrame, tests: pd.DataFrame, trial: Trial) -> Iterator[Notice]:
    if ranking.r2[0] <= 0 or trial.models[ranking.model[0]] == "mean":
        text = "On new mixes or studies, no model predicts better than the mean. Do not rely on any of them."
        yield Notice("no-skill", "warning", text)
    elif tests.verdict[tests.model.map(trial.models) == "mean"].isin(["tie", "undecided"]).any():
        text = "The best model's lead over the mean may be chance. Test more mixes before relying on it."
        yield Notice("no-skill", "warning", text)
