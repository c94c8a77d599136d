"""`compare`: every model on the same splits, judged on groups that it has not seen."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from situcrete.core.errors import InputError
from situcrete.core.notices import Notice
from situcrete.core.settings import refuse_given
from situcrete.estimators.scores import metric_units
from situcrete.models import input_studies, roster
from situcrete.models.comparison_tables import Scorer, statistics, timing
from situcrete.models.lineup import line_up
from situcrete.models.model.learners import BLENDS
from situcrete.models.model.splits import choose_splits
from situcrete.models.model.validation import Outcomes, Trial
from situcrete.models.read.specimens import Specimens, read_specimens
from situcrete.models.settings import CompareSettings
from situcrete.models.workers import validate
from situcrete.result import Result
from situcrete.standards.published.catalogue import CATALOGUE
from situcrete.tables.table import TableInput

_MOST_SPLITS, _MOST_IN_SUBSETS = 1000, 6
_ENOUGH_RANDOM_ROWS = 1000  # held out in all; more would hardly move an RMSE


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Comparison(Result):
    """Models' errors on held-out groups. The last four tables are empty unless asked for, or a network ran.

    ranking: RMSE, MAE, MAPE, R², R, MSE, training RMSE and seconds, best first.
    intervals, tests: 95 % intervals, and each model against the best: "worse", "tie" or "undecided".
    predictions, by_split: out-of-fold predictions, and each split's scores and chosen parameters.
    breakdown: errors by the column `by`, and by range of the target.
    timing: time against the number of candidates in a grid.
    statistics, spearman, training_curve: descriptive statistics, rank correlations and the network's curve.
    subsets, without: the named models, or else the best single one and `linear`, on other sets of inputs.
    hidden_units: training error beside held-out error, for each size of network.
    random_rows_rmse: the best model's error when siblings may sit on both sides of a split.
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
    training_curve: pd.DataFrame = field(default_factory=pd.DataFrame)
    subsets: pd.DataFrame = field(default_factory=pd.DataFrame)
    without: pd.DataFrame = field(default_factory=pd.DataFrame)
    hidden_units: pd.DataFrame = field(default_factory=pd.DataFrame)
    specimens: Specimens
    scheme: str
    random_rows_rmse: float | None

    @property
    def best(self) -> str:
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
    sample = specimens.sample
    varied = list(dict.fromkeys(map(specimens.input_named, settings.subsets)))
    dropped = settings.without and specimens.input_named(settings.without)
    by = settings.by and specimens.sheet.find(settings.by)
    if len(varied) > _MOST_IN_SUBSETS:
        raise InputError(f"`subsets` names {len(varied)} inputs", f"Name up to {_MOST_IN_SUBSETS}")
    if dropped and len(specimens.columns) == 1:
        raise InputError("`without` would leave no input", "Add another input")
    lineup = line_up(specimens, settings.models, settings)
    trial = lineup.trial
    roster.refuse_idle_tuning(settings, trial.models)
    if settings.scheme == "leave-one-out":
        refuse_given(settings, ["splits"], "each group is left out in turn")
    splits, scheme = choose_splits(sample.groups, settings.scheme, settings.splits, settings.seed)
    if len(splits) > _MOST_SPLITS:
        raise InputError(
            f"Leaving out each of {len(splits)} groups would take too long", "Set `scheme` to folds"
        )
    scorer = Scorer(specimens, splits)
    (outcomes,) = validate([trial], splits, "Comparing models", settings)
    ranking = scorer.ranking(outcomes)
    outcomes = {model: outcomes[model] for model in ranking.model}
    tests = scorer.tests(outcomes)
    described, spearman = statistics(specimens)
    tables = {
        "ranking": ranking,
        "intervals": scorer.intervals(outcomes, settings.seed),
        "tests": tests,
        "breakdown": scorer.breakdown(outcomes, by, settings.edges, settings.show),
        "by_split": scorer.by_split(outcomes),
        "timing": timing(outcomes),
        **_studies(scorer, trial, outcomes, varied, dropped, settings),
    }
    labelled: dict[str, Any] = {name: lineup.labelled(table) for name, table in tables.items()}
    return Comparison(
        settings=replace(settings, models=tuple(map(str, settings.models))),  # without the user's estimators
        sources=(specimens.sheet.table,),
        notices=(
            *_against_a_constant(ranking, tests),
            *specimens.notices,
            *lineup.notices,
        ),
        predictions=scorer.predictions(outcomes).rename(columns=lineup.labels),
        statistics=described,
        spearman=spearman,
        specimens=specimens,
        scheme=scheme,
        random_rows_rmse=_over_random_rows(scorer, trial, outcomes, settings),
        **labelled,
    )


def _against_a_constant(ranking: pd.DataFrame, tests: pd.DataFrame) -> Iterator[Notice]:
    if ranking.r2[0] <= 0 or ranking.model[0] == "mean":
        yield Notice("no-skill", "warning", "No model predicts new groups better than a constant does.")
    elif tests.verdict[tests.model == "mean"].isin(["tie", "undecided"]).any():
        yield Notice("no-skill", "warning", "The best model's lead over a constant may be chance.")


def _over_random_rows(
    scorer: Scorer, trial: Trial, outcomes: Outcomes, settings: CompareSettings
) -> float | None:
    """The best model on splits of the same sizes, with the rows dealt at random."""
    best, sample = next(iter(outcomes)), trial.sample
    if best in CATALOGUE or len(np.unique(sample.groups)) > 0.95 * len(sample):
        return None
    dealt = np.random.default_rng(settings.seed).permutation(len(sample))
    needed = math.ceil(len(scorer.splits) * _ENOUGH_RANDOM_ROWS / len(scorer.rows))
    splits = [(np.sort(dealt[train]), np.sort(dealt[test])) for train, test in scorer.splits[:needed]]
    ungrouped = replace(trial, sample=replace(sample, groups=np.arange(len(sample))), models=[best])
    (found,) = validate([ungrouped], splits, "Trying random rows", settings)
    return Scorer(scorer.specimens, splits).scores(found[best])["rmse"]


def _studies(
    scorer: Scorer,
    trial: Trial,
    outcomes: Outcomes,
    varied: list[str],
    dropped: str | None,
    settings: CompareSettings,
) -> dict[str, Any]:
    trained = [model for model in outcomes if model not in CATALOGUE]
    if not settings.models:  # every model on every subset would take many times as long
        trained = [next(model for model in trained if model not in BLENDS), "linear"]
    trial = replace(trial, models=list(dict.fromkeys(trained)))
    if (varied or dropped) and not trial.models:
        raise InputError("A published equation has fixed inputs", "Add a model to `models`")
    tables = {}
    if "network" in outcomes:
        network = outcomes["network"][0].parts[0]
        tables["training_curve"] = input_studies.training_curve(scorer, network, settings.seed)
    if varied:
        tables["subsets"] = input_studies.subsets(scorer, trial, varied, settings)
    if dropped:
        tables["without"] = input_studies.without(scorer, trial, dropped, outcomes, settings)
    if settings.hidden_units:
        tables["hidden_units"] = input_studies.hidden_units(scorer, trial.grids, settings)
    return tables
