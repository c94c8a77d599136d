"""The figures of Shapley values: the summary plot, and one row's contributions."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from situcrete.core.display import format_number
from situcrete.models.explanation import BACKGROUND_ROWS, Explanation
from situcrete.models.model.shapley import MOST_INPUTS_EXACTLY
from situcrete.models.report.common import amount, bars_height, draw_bars, shortened, table, unit_of
from situcrete.models.titles import in_words
from situcrete.report.blocks import Block, Figure, Heading, Note
from situcrete.report.style import GREY

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_INPUTS = 20
_SWARM_BINS = 80


def shapley_blocks(result: Explanation) -> list[Block]:
    """For each model a summary plot, and a chart of the one row."""
    show, unit, several = result.settings.show, result.specimens.target.unit, len(result.scores) > 1
    count = len(result.specimens.columns)
    blocks: list[Block] = [
        Heading("Shapley values"),
        Note(
            "A Shapley value is an input's part in the difference between one row's prediction and the mean "
            f"prediction for up to {BACKGROUND_ROWS} of the table's rows. "
            + ("They are exact." if count <= MOST_INPUTS_EXACTLY else "They are estimated by sampling.")
        ),
    ]
    height, label = bars_height(1.5 * min(count, _MOST_INPUTS)), show.label("Shapley value", unit)
    for model, rows in result.shapley.groupby("model", sort=False):
        of_model = f": {in_words(str(model))}" * several
        one = rows[rows.row == result.for_row].sort_values("contribution", key=abs, ascending=False)
        values = [_value_shown(result, cell) for _, cell in one.iterrows()]
        baseline, predicted = (amount(one[name].iloc[0], unit, show) for name in ("baseline", "predicted"))
        total = f"They take the mean prediction, {baseline}, to this row's, {predicted}."
        names = [f"{name} = {value}" for name, value in zip(one.input, values, strict=True)]
        title = f"Contributions to row {result.for_row}{of_model}"
        swarm = rows.assign(contribution=show.values(rows.contribution, unit) - show.values(0.0, unit))
        sizes = swarm.contribution.loc[one.index]
        caption = f"A dot for each of {rows.row.nunique()} rows. Categories and gaps are hollow."
        draw_row = partial(draw_bars, names[:_MOST_INPUTS], sizes[:_MOST_INPUTS], None, label)
        blocks += [
            Figure(f"Shapley summary{of_model}", partial(_draw_summary, swarm, label), caption, True, height),
            table(
                result, title, one.assign(value=values)[["input", "value", "contribution"]], total, brief=True
            ),
            Figure(title, draw_row, total, wide=True, height=height),
        ]
    return blocks


def _value_shown(result: Explanation, cell: pd.Series) -> str:
    if pd.isna(cell.value):
        return str(cell.category or "empty")
    show, unit = result.settings.show, unit_of(cell.input, result.specimens.unit_of(cell.input))
    return f"{format_number(show.values(cell.value, unit))} {show.unit(unit)}".strip()


def _draw_summary(rows: pd.DataFrame, label: str, axes: "Axes") -> None:
    names = rows.contribution.abs().groupby(rows.input).mean().nlargest(_MOST_INPUTS).index
    rows = rows[rows.input.isin(names)]
    # Dots of nearly the same value stack up and down in turn, so that the swarm's depth shows their number.
    turn = rows.groupby([rows.input, pd.cut(rows.contribution, _SWARM_BINS, labels=False)]).cumcount()
    offset = (turn + 1) // 2 * (-1) ** turn
    level = names.get_indexer(pd.Index(rows.input)) + offset * np.minimum(
        0.06, 0.38 / offset.abs().groupby(rows.input).transform("max")
    )
    rank = rows.value.groupby(rows.input).rank(pct=True)
    axes.axvline(0, color=GREY, linewidth=0.8)
    dots = axes.scatter(rows.contribution, level, s=9, c=rank, vmin=0, vmax=1, linewidths=0)
    axes.plot(rows.contribution[rank.isna()], level[rank.isna()], "o", color=GREY, ms=2.5, fillstyle="none")
    axes.set_yticks(range(len(names)), list(map(shortened, names)))
    axes.set(xlabel=label, ylim=(len(names) - 0.5, -0.5))
    axes.figure.colorbar(dots, ax=axes, label="The input's value").set_ticks([0, 1], labels=["Low", "High"])
