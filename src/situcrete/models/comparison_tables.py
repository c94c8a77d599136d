"""The tables of a comparison, from each model's outcomes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats, Ints
from situcrete.core.display import Display
from situcrete.core.units import convert
from situcrete.estimators.scores import bootstrap, corrected_test, score, wilcoxon_p
from situcrete.models.model.splits import Split
from situcrete.models.model.training import describe_parts
from situcrete.models.model.validation import Outcome, Outcomes, pooled
from situcrete.models.read.specimens import Specimens

_MOST_CATEGORIES = 12
TIE_MARGIN = 0.05
"""Two models tie when their RMSEs are shown to differ by less than this share."""


@dataclass(frozen=True, eq=False)
class Scorer:
    """Scores predictions against the held-out rows of these splits."""

    specimens: Specimens
    splits: Sequence[Split]

    @cached_property
    def rows(self) -> Ints:
        """The rows that were predicted, split after split. A row may come more than once."""
        return np.concatenate([test for _, test in self.splits])

    @cached_property
    def measured(self) -> Floats:
        return self.specimens.sample.target[self.rows]

    def scores(self, outcomes: Sequence[Outcome]) -> dict[str, float]:
        training = float(np.sqrt(np.mean([outcome.training_mse for outcome in outcomes])))
        return score(self.measured, pooled(outcomes)) | {"training_rmse": training}

    def split_rmse(self, outcomes: Sequence[Outcome]) -> Floats:
        target, pairs = self.specimens.sample.target, zip(outcomes, self.splits, strict=True)
        return np.sqrt([np.mean((outcome.predicted - target[test]) ** 2) for outcome, (_, test) in pairs])

    def versus(self, first: Sequence[Outcome], second: Sequence[Outcome]) -> dict[str, Any]:
        """Both tests of the RMSE by split, and whether `first` is better, worse, tied or undecided."""
        ours, theirs = self.split_rmse(first), self.split_rmse(second)
        differences = np.where(np.isclose(ours, theirs, rtol=1e-9, atol=0), 0, ours - theirs)
        share = float(np.mean([len(test) / len(train) for train, test in self.splits]))
        p, lower, upper = corrected_test(differences, share)
        verdicts = {
            "untested": np.isnan(lower),
            "worse": lower > 0,
            "better": upper < 0,
            "tie": max(-lower, upper) <= TIE_MARGIN * theirs.mean(),
            "undecided": True,
        }
        return {
            "wilcoxon_p": wilcoxon_p(differences),
            "corrected_p": p,
            "verdict": next(verdict for verdict, holds in verdicts.items() if holds),
            "difference_lower": lower,
            "difference_upper": upper,
        }

    def ranking(self, outcomes: Outcomes) -> pd.DataFrame:
        records = [
            {
                "model": model,
                **self.scores(by_split),
                "seconds": np.mean([outcome.seconds for outcome in by_split]),
            }
            for model, by_split in outcomes.items()
        ]
        return pd.DataFrame(records).sort_values("rmse", kind="stable", ignore_index=True)

    def tests(self, outcomes: Outcomes) -> pd.DataFrame:
        """Each model against the first."""
        best, *others = outcomes
        records = [{"model": model, **self.versus(outcomes[model], outcomes[best])} for model in others]
        columns = ["model", "wilcoxon_p", "corrected_p", "verdict", "difference_lower", "difference_upper"]
        return pd.DataFrame(records, columns=columns)

    def intervals(self, outcomes: Outcomes, seed: int) -> pd.DataFrame:
        groups = self.specimens.sample.groups[self.rows]
        table = bootstrap(self.measured, map(pooled, outcomes.values()), groups, seed)
        table.insert(0, "model", list(outcomes))
        return table

    def by_split(self, outcomes: Outcomes) -> pd.DataFrame:
        target = self.specimens.sample.target
        return pd.DataFrame(
            {"model": model, "split": number, "rows": len(test)}
            | score(target[test], outcome.predicted)
            | {"chosen": describe_parts(outcome.parts)}
            for model, by_split in outcomes.items()
            for number, (outcome, (_, test)) in enumerate(zip(by_split, self.splits, strict=True), start=1)
        )

    def predictions(self, outcomes: Outcomes) -> pd.DataFrame:
        """For each row that was held out, each model's mean prediction over the splits that held it out."""
        count = len(self.specimens.sample)
        times = np.bincount(self.rows, minlength=count)
        means = {
            model: np.bincount(self.rows, pooled(by_split), count) / times.clip(min=1)
            for model, by_split in outcomes.items()
        }
        table = self.specimens.row_table(times_held_out=times, **means)
        return table[table.times_held_out > 0].reset_index(drop=True)

    def breakdown(
        self, outcomes: Outcomes, by: str | None, edges: Sequence[float], show: Display
    ) -> pd.DataFrame:
        """Scores by range of the target, and by the values or ranges of the column `by`."""
        specimens, target = self.specimens, self.specimens.target
        cuts = convert(np.array(edges), target.written, target.unit)
        parts = {target.name: _ranges(pd.Series(specimens.sample.target), cuts, target.unit, show)}
        if by:
            column = specimens.sheet.describe(by)
            values = specimens.sheet.read(by, column)[specimens.positions]
            many = column.numeric and values.nunique() > _MOST_CATEGORIES
            parts[column.name] = (
                _ranges(values, np.array([]), column.unit, show)
                if many
                else _values(values, column.unit, show)
            )
        predicted = {model: pooled(by_split) for model, by_split in outcomes.items()}
        records = [
            {"model": model, "by": name, "range": label, "rows": len(np.unique(self.rows[inside]))}
            | score(self.measured[inside], predicted[model][inside])
            for model in outcomes
            for name, categories in parts.items()
            for code, label in enumerate(categories.categories)
            if (inside := categories.codes[self.rows] == code).any()
        ]
        return pd.DataFrame(records)


def timing(outcomes: Outcomes) -> pd.DataFrame:
    """The mean seconds of search, per split, after each number of candidates."""
    records = []
    for model, by_split in outcomes.items():
        if elapsed := [outcome.elapsed for outcome in by_split if len(outcome.elapsed) > 1]:
            records += [(model, count, seconds) for count, seconds in enumerate(np.mean(elapsed, axis=0), 1)]
    return pd.DataFrame(records, columns=["model", "candidates", "seconds"])


def statistics(specimens: Specimens) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Descriptive statistics of the numeric columns, and Spearman's correlation between them."""
    sample, target = specimens.sample, specimens.target
    numbers = sample.inputs.select_dtypes("number").assign(**{target.name: sample.target})
    units = {column.name: column.unit for column in (*specimens.columns.values(), target)}
    described = numbers.agg(["count", "min", "max", "mean", "std", "median"]).T.astype({"count": int})
    described["iqr"] = numbers.quantile(0.75) - numbers.quantile(0.25)
    described.insert(0, "unit", [units[str(name)] for name in numbers])
    spearman = numbers.corr("spearman").rename_axis("correlation of").reset_index()
    return described.rename_axis("column").reset_index(), spearman


def _ranges(values: pd.Series, cuts: Floats, unit: str, show: Display) -> pd.Categorical:
    thirds = [float(f"{cut:.3g}") for cut in show.values(values, unit).quantile([1 / 3, 2 / 3])]
    edges = np.unique(cuts if len(cuts) else convert(np.array(thirds), show.unit(unit), unit))
    shown = show.values(edges, unit)
    names = [f"under {shown[0]:g}", *(f"{low:g} to {high:g}" for low, high in pairwise(shown))]
    labels = [f"{name} {show.unit(unit)}".strip() for name in (*names, f"from {shown[-1]:g}")]
    # A converted value that lies on an edge must not fall short of it by its last digit.
    bins = [-np.inf, *(edges - 1e-10 * np.abs(edges)), np.inf]
    return pd.Categorical(pd.cut(values, bins, right=False, labels=labels))


def _values(values: pd.Series, unit: str, show: Display) -> pd.Categorical:
    def label(value: Any) -> str:
        return (
            value if isinstance(value, str) else f"{show.values(value, unit):.10g} {show.unit(unit)}".strip()
        )

    return pd.Categorical(values).rename_categories(label)
