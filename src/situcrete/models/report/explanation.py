"""The report of `explain`."""

from functools import partial
from typing import TYPE_CHECKING

import pandas as pd

from situcrete.models.explanation import Explanation
from situcrete.models.report.common import (
    HELD_OUT,
    amount,
    bars_height,
    draw_bars,
    preamble,
    shortened,
    table,
    unit_of,
)
from situcrete.models.report.shapley import shapley_blocks
from situcrete.models.titles import in_words
from situcrete.report.blocks import Block, Figure, Heading, Headline, Note, Report, Signature, Table

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_CURVES, _MOST_BARS = 8, 20
_SHUFFLED = "Each input is shuffled in held-out rows. Correlated inputs share their importance."
_INTERACTIONS = (
    "H is 0 where two effects add, and 1 where they act only jointly. "
    "The joint effect is the size of what does not add."
)
_WEIGHTS = (
    "From a network fitted to all rows, as the mean of five starts. The sign gives the direction. "
    "A weight is left out where the partial dependence does not keep to that direction."
)


def explanation_report(result: Explanation) -> Report:
    """Importance, Shapley values, dependence and interactions. The first model leads."""
    show, target = result.settings.show, result.specimens.target
    scores = result.scores.iloc[0]
    importance = _of_first_model(result, result.importance)
    top, bars = importance.iloc[0], importance.head(_MOST_BARS)
    rise, error = (show.values(bars[name], target.unit) for name in ("rmse_rise", "standard_error"))
    draw = partial(draw_bars, list(bars.input), rise, error, show.label("Rise in RMSE", target.unit))
    bars_caption = f"With standard errors. {_not_drawn(importance, _MOST_BARS)}".strip()
    of_model = f": {in_words(scores.model)}" * (len(result.scores) > 1)
    title = f"Permutation importance{of_model}"
    blocks: list[Block] = [
        Headline(
            "Input relied on most",
            top.input if top.rmse_rise > 0 else "none",
            f"{top.share:.0f} % of the total",
        ),
        Headline(
            "Held-out RMSE",
            amount(scores.rmse, target.unit, show),
            f"{in_words(scores.model)}; R² {scores.r2:.2f}",
        ),
        preamble(result.specimens),
        *_side_by_side(result),
        table(result, title, importance, _SHUFFLED, brief=True),
        Figure(title, draw, bars_caption, True, bars_height(len(bars))),
        *shapley_blocks(result),
        Heading("Partial dependence"),
        Note(
            "The mean prediction as one input is moved. It shows what the model does, not cause and effect."
        ),
        Note(_not_drawn(importance, _MOST_CURVES), brief=True),
        *(Figure(name, partial(_draw_curve, result, name)) for name in bars.input[:_MOST_CURVES]),
        Heading(f"Interactions{of_model}"),
        table(result, "Friedman's H", _of_first_model(result, result.interactions), _INTERACTIONS),
    ]
    if len(joint := _of_first_model(result, result.joint_dependence)):
        blocks.append(Figure("Two inputs together", partial(_draw_map, result, joint), wide=True, height=3.2))
    blocks += [
        Heading("Basis"),
        Note(HELD_OUT),
        Signature(),
        Heading("Weights in a neural network", appendix=True),
        table(result, "Connection weights", result.connection_weights, _WEIGHTS),
    ]
    return Report(f"What predicts {target.name}", blocks)


def _of_first_model(result: Explanation, rows: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(rows[rows.model == result.scores.model[0]]).drop(columns="model")


def _side_by_side(result: Explanation) -> list[Block]:
    if len(result.scores) == 1:
        return []
    sizes = result.importance.pivot(index="input", columns="model", values="mean_shapley")
    sizes = sizes[result.scores.model].sort_values(result.scores.model[0], ascending=False)
    units = dict.fromkeys(sizes.columns, result.specimens.target.unit)
    labels = {model: in_words(model) for model in sizes.columns}
    return [
        table(result, "Held-out errors", result.scores[["model", "rmse", "mae", "mape", "r2"]], brief=True),
        Table(
            "Mean size of Shapley values",
            sizes.reset_index(),
            units,
            dict.fromkeys(units, 2),
            labels,
            brief=True,
        ),
    ]


def _not_drawn(importance: pd.DataFrame, most: int) -> str:
    rest = importance.input[most:]
    return f"Not drawn, as the least important: {', '.join(rest)}." if len(rest) else ""


def _along(result: Explanation, name: str, values: pd.Series) -> tuple[pd.Series, str]:
    """The values of an input or of the target as shown, and their label."""
    unit = unit_of(name, result.specimens.unit_of(name))
    return result.settings.show.values(values, unit), result.settings.show.label(name, unit)


def _draw_curve(result: Explanation, name: str, axes: "Axes") -> None:
    rows = result.dependence[result.dependence.input == name]
    everything, label = _along(result, result.specimens.target.name, result.dependence.predicted)
    numeric = rows.value.notna().any()
    values, along = _along(result, name, rows.value) if numeric else (rows.category.map(shortened), name)
    for model, curve in rows.groupby("model", sort=False):
        style = ".-" if numeric else "o"
        axes.plot(values[curve.index], everything[curve.index], style, label=in_words(str(model)))
    # One scale for every input, so that a weak effect looks weak.
    axes.update_datalim([(0, everything.min()), (0, everything.max())], updatex=False)
    axes.set(xlabel=along, ylabel=label)
    axes.tick_params("x", rotation=0 if numeric else 35)
    if len(result.scores) > 1:
        axes.legend(fontsize=6)


def _draw_map(result: Explanation, rows: pd.DataFrame, axes: "Axes") -> None:
    (x, across), (y, up) = (
        _along(result, rows[side].iloc[0], rows[f"{side}_value"].drop_duplicates())
        for side in ("first", "second")
    )
    predicted, label = _along(result, result.specimens.target.name, rows.predicted)
    mesh = axes.pcolormesh(x, y, predicted.to_numpy().reshape(len(x), len(y)).T)
    mesh.set(edgecolor="face", linewidth=0.2)  # or viewers show seams between the cells
    axes.figure.colorbar(mesh, ax=axes, label=label)
    axes.set(xlabel=across, ylabel=up)
    axes.grid(False)
