"""The report of `compare`."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from situcrete.core.wording import counted
from situcrete.models.comparison import Comparison
from situcrete.models.model.validation import TIE_MARGIN
from situcrete.models.report.common import (
    MEASURES,
    agreement_figures,
    amount,
    bars_height,
    draw_bars,
    preamble,
    shortened,
    table,
    with_shown_units,
)
from situcrete.models.titles import in_words
from situcrete.report.blocks import Block, Figure, Heading, Headline, Note, Report, Signature
from situcrete.report.style import BLUE, ORANGE

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_IN_MAP = 16


def comparison_report(result: Comparison) -> Report:
    """The ranking, the studies that were asked for, the best model's errors, and the data."""
    show, target, best = result.settings.show, result.specimens.target, result.best
    ranking = result.ranking[["model", "rmse", "mae", "mape", "r2", "training_rmse"]]
    ranking = ranking.assign(verdict=["best", *result.tests.verdict])
    caption = f"Over {result.scheme}."
    if len(result.tests):
        caption += (
            f" Tie: its RMSE is within {100 * TIE_MARGIN:g} % of the best, with 95 % "
            "confidence. Undecided: these rows are too few to tell whether it is worse or tied."
        )
    breakdown = result.breakdown[result.breakdown.model == best].drop(columns=["model", "mse", "r"])
    statistics = with_shown_units(result.statistics, ("min", "max", "mean", "median"), show, ("std", "iqr"))
    others = result.ranking[["model", "r", "mse", "seconds"]]
    draw = partial(_draw_ranking, result)
    blocks = [
        *_answers(result),
        preamble(result.specimens),
        table(result, "Ranking", ranking, caption, brief=True),
        Figure("Held-out RMSE", draw, "With 95 % intervals.", True, bars_height(len(ranking))),
        *_studies(result),
        Heading(f"The best model: {in_words(best)}"),
        table(result, "Errors by range", breakdown, brief=bool(result.settings.as_text()["by"])),
        *agreement_figures(result.predictions.measured, result.predictions[best], target.unit, show),
        Heading("Basis"),
        Note(MEASURES),
        Signature(),
        *_certainty(result),
        table(result, "Other measures", others, "Seconds are processor time per split."),
        Heading("The data", appendix=True),
        table(result, "Descriptive statistics", statistics),
        Figure("Spearman's correlation", partial(_draw_spearman, result.spearman), wide=True, height=3.8),
    ]
    return Report(f"Which model best predicts {target.name}", blocks)


def _answers(result: Comparison) -> list[Block]:
    top, interval = result.ranking.iloc[0], result.intervals.iloc[0]
    shown = partial(amount, unit=result.specimens.target.unit, show=result.settings.show)
    rivals = result.tests.verdict.isin(["tie", "undecided"]).sum()
    lead = f"{counted(rivals, 'other')} may be as good" if rivals else ""
    blocks: list[Block] = [
        Headline("Best model", in_words(result.best), lead),
        Headline(
            "Held-out RMSE",
            shown(top.rmse),
            f"95 % interval {shown(interval.rmse_lower)} to {shown(interval.rmse_upper)}; R² {top.r2:.2f}",
        ),
    ]
    if result.random_rows_rmse is not None:
        text = f"With the rows split at random, the best model's RMSE is {shown(result.random_rows_rmse)}."
        text += " That would flatter it." * result.random_rows_flatter + " Quote the held-out RMSE instead."
        blocks.append(Note(text, brief=result.random_rows_flatter))
    return blocks


def _studies(result: Comparison) -> Iterator[Block]:
    scores = ["rmse", "mae", "mape", "r2"]
    if len(subsets := result.subsets):
        title = "Subsets of inputs"
        if others := subsets.other_inputs[0]:
            title += f", each together with {others.replace(' + ', ', ')}"
            subsets = subsets.assign(inputs=subsets.inputs + " + the rest")
        yield table(result, title, subsets[["inputs", "model", *scores]], brief=True)
    if len(without := result.without):
        frame = without[["model", "rmse", "rmse_without", "r2", "r2_without", "corrected_p", "verdict"]]
        caption = "The verdict is on the model without it."
        yield table(result, f"With and without {without.input[0]}", frame, caption, brief=True)
    if len(sweep := result.hidden_units):
        show, unit = result.settings.show, result.specimens.target.unit
        frame = sweep[["units", "training_rmse", *scores]]
        yield table(result, "Hidden units", frame, "One sigmoid layer, with no weight decay.", brief=True)
        errors = show.values(sweep.training_rmse, unit), show.values(sweep.rmse, unit)
        labels = "Hidden units", show.label("RMSE", unit)
        yield Figure("Hidden units", partial(_draw_both, sweep.units, *errors, labels), wide=True)


def _certainty(result: Comparison) -> list[Block]:
    tests = result.intervals[["model", "rmse_lower", "rmse_upper"]].merge(
        result.tests, how="left", on="model"
    )
    caption = (
        "95 % intervals of each RMSE, by resampling whole groups, and of its difference from the best, by "
        "Nadeau and Bengio's corrected t test. Wilcoxon's test takes the splits as independent."
    )
    blocks: list[Block] = [
        Heading("Intervals, tests and tuning", appendix=True),
        table(result, "Intervals and tests", tests.drop(columns="verdict"), caption),
    ]
    if not (curve := result.training_curve).empty:
        draw = partial(_draw_both, curve.step, curve.training, curve.held_out, ("Step", "RMSE, standardised"))
        blocks.append(Figure("The network's training", draw, "On the first split."))
    if not result.timing.empty:
        blocks.append(Figure("Time against grid size", partial(_draw_timing, result.timing)))
    return blocks


def _draw_ranking(result: Comparison, axes: "Axes") -> None:
    show, unit = result.settings.show, result.specimens.target.unit
    rmse, intervals = result.ranking.rmse, result.intervals
    reach = np.array([rmse - intervals.rmse_lower, intervals.rmse_upper - rmse]).clip(min=0)
    label = show.label("RMSE", unit)
    draw_bars(
        list(map(in_words, result.ranking.model)),
        show.values(rmse, unit),
        show.values(reach, unit),
        label,
        axes,
    )
    if rmse.max() > 6 * rmse.median():  # one wild model must not flatten the rest
        axes.set_xlim(0, show.values(6 * rmse.median(), unit))


def _draw_both(
    x: pd.Series, training: pd.Series, held_out: pd.Series, labels: tuple[str, str], axes: "Axes"
) -> None:
    axes.plot(x, training, ".-", color=ORANGE, label="Training")
    axes.plot(x, held_out, ".-", color=BLUE, label="Held out")
    axes.set(xlabel=labels[0], ylabel=labels[1], ylim=0)
    axes.legend()


def _draw_timing(timing: pd.DataFrame, axes: "Axes") -> None:
    for model, rows in timing.groupby("model"):
        axes.plot(rows.candidates, rows.seconds, ".-", label=in_words(str(model)))
    axes.set(xlabel="Candidates tried", ylabel="Seconds per split")
    axes.legend(fontsize=6, ncols=2)


def _draw_spearman(spearman: pd.DataFrame, axes: "Axes") -> None:
    values = spearman.iloc[:, 1:].to_numpy(float)
    # The target is last; a wide table shows the columns that follow it most closely.
    kept = np.sort(np.argsort(-np.abs(np.nan_to_num(values[-1])))[:_MOST_IN_MAP])
    values, names = values[np.ix_(kept, kept)], [shortened(name) for name in spearman.iloc[kept, 0]]
    axes.imshow(values, vmin=-1, vmax=1, cmap="RdBu", aspect="auto")
    axes.set_xticks(range(len(names)), names, rotation=35, ha="right")
    axes.set_yticks(range(len(names)), names)
    axes.grid(False)
    for (row, column), value in np.ndenumerate(values):
        text = f"{value:z.2f}" if np.isfinite(value) else "–"
        colour = "white" if abs(value) > 0.6 else "black"
        axes.text(column, row, text, ha="center", va="center", fontsize=6, color=colour)
