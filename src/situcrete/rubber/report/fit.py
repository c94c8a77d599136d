"""The report of `rubber fit`."""

from functools import partial
from typing import TYPE_CHECKING

import pandas as pd

from situcrete.core.display import Display
from situcrete.equations.report.fit import coefficient_table
from situcrete.report.blocks import Block, Figure, Heading, Note, Report, Signature, Table
from situcrete.report.style import equal_axes
from situcrete.rubber.fitting import RubberFit
from situcrete.rubber.report.relations import in_words, relation_table, symbols_text

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def fit_report(result: RubberFit) -> Report:
    """The fitted equations, and their estimates for held-out mixes."""
    show = result.settings.show
    frame = relation_table(result.relations).join(result.equations[["r2", "mape"]])
    caption = f"R² and MAPE are on rows that the fit had not seen, holding out each {result.held_out_by}."
    blocks: list[Block] = [
        Table("Equations", frame, {"mape": "%"}, {"r2": 2}, caption=caption, brief=True),
        Note(symbols_text(result.relations), "small", brief=True),
        Table("Not fitted", _worded(result.not_fitted), brief=True),
        Heading("Held-out estimates"),
    ]
    judged = result.predictions.dropna(subset="held_out")
    for name, rows in judged.groupby("relation", sort=False):
        typed = rows[rows.specimen_type != ""]
        blocks.append(
            Figure(in_words(str(name)), partial(_draw, typed if len(typed) else rows, show), height=2.3)
        )
    blocks += [
        Signature(),
        Heading("Coefficients", appendix=True),
        coefficient_table(_worded(result.coefficients), brief=False),
    ]
    return Report("Equations of rubberized concrete", blocks)


def _worded(table: pd.DataFrame) -> pd.DataFrame:
    return table.assign(relation=table.relation.map(in_words))


def _draw(rows: pd.DataFrame, show: Display, axes: "Axes") -> None:
    unit = rows.unit.iloc[0]
    for name, part in rows.groupby("specimen_type"):
        points = show.values(part.measured, unit), show.values(part.held_out, unit)
        axes.plot(*points, "o", markersize=3, label=str(name))
    equal_axes(axes)
    axes.set(xlabel=show.label("Measured", unit), ylabel=show.label("Held out", unit))
    if rows.specimen_type.nunique() > 1:
        axes.legend()
