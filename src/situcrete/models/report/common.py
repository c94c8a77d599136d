"""What the reports of compare, explain, fit and predict share."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from situcrete.core.display import CONTENT, Display, format_number
from situcrete.models.columns import ingredient
from situcrete.models.titles import in_words
from situcrete.report.blocks import Facts, Figure, Table
from situcrete.report.style import BLUE, GREY, equal_axes
from situcrete.result import Result

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from situcrete.models.read.specimens import Specimens

MOST_POINTS = 3000
HELD_OUT = (
    "Errors are measured on held-out rows: those of groups that the model was not fitted to. "
    "RMSE is the root mean square error."
)
MEASURES = f"{HELD_OUT} MAE is the mean absolute error, and MAPE the mean absolute percentage error."
_LABELS = {
    "rmse_lower": "RMSE from",
    "rmse_upper": "RMSE to",
    "rmse_rise": "Rise in RMSE",
    "difference_lower": "Difference from",
    "difference_upper": "Difference to",
    "mean_shapley": "Mean size of Shapley value",
    "strength": "Joint effect",
    "std": "SD",
}
_DECIMALS = dict.fromkeys(("r2", "r", "r2_without", "wilcoxon_p", "corrected_p"), 3) | {"seconds": 2, "h": 2}


def table(
    result: Result, title: str, frame: pd.DataFrame, caption: str = "", *, brief: bool = False
) -> Table:
    """A table of scores, with the result's units and the models' titles."""
    units = {name: unit for name, unit in result.units().items() if name in frame}
    places = {name: 2 for name, unit in units.items() if unit in ("MPa", "GPa")}
    show = result.settings.show
    if "mse" in units:  # no writer converts a squared unit
        unit = result.units()["rmse"]
        scale = show.values(1.0, unit) - show.values(0.0, unit)
        frame, units["mse"] = frame.assign(mse=frame.mse * scale**2), unit and f"{show.unit(unit)}²"
    if "training_rmse" in frame:  # trees fit their rows exactly, but for rounding
        frame = frame.round({"training_rmse": 10})
    if "model" in frame:
        frame = frame.assign(model=frame.model.map(in_words))
    return Table(title, frame, units, places | _DECIMALS, _LABELS, caption, brief)


def with_shown_units(
    frame: pd.DataFrame, numbers: Sequence[str], show: Display, spreads: Sequence[str] = ()
) -> pd.DataFrame:
    """Convert a table in which each row has its own `unit`. `spreads` are differences, with no offset."""
    units = list(map(unit_of, frame["column"], frame.unit))
    zero = np.array([show.values(0.0, unit) for unit in units])
    changed = {
        name: np.array(list(map(show.values, frame[name], units))) - zero * (name in spreads)
        for name in (*numbers, *spreads)
    }
    return frame.assign(unit=list(map(show.unit, units)), **changed)


def unit_of(name: str, unit: str) -> str:
    """An ingredient's amount is shown by the cubic yard, and a density by the cubic foot."""
    return CONTENT if unit == CONTENT and ingredient(name) else unit


def amount(value: float, unit: str, show: Display) -> str:
    """A value of the target. Only strengths and moduli are converted."""
    return show(value, unit, 2) if unit in ("MPa", "GPa") else f"{format_number(value)} {unit}".strip()


def preamble(specimens: "Specimens") -> Facts:
    """What was learned from."""
    inputs = ", ".join(specimens.sample.inputs.columns)
    return Facts(
        [("Target", f"{specimens.target.name}, {len(specimens.sample)} rows"), ("Inputs", inputs)], brief=True
    )


def agreement_figures(measured: pd.Series, predicted: pd.Series, unit: str, show: Display) -> list[Figure]:
    """Predicted against measured, their ratio, and the residuals."""
    step = len(measured) // MOST_POINTS + 1
    actual, fitted = (show.values(values.iloc[::step], unit) for values in (measured, predicted))
    x, y = show.label("Measured", unit), show.label("Predicted", unit)
    residual = show.label("Measured less predicted", unit)
    return [
        Figure("Held-out predictions", partial(_draw_points, actual, fitted, (x, y), None)),
        Figure("Ratio", partial(_draw_points, actual, fitted / actual, (x, "Predicted ÷ measured"), 1)),
        Figure("Residuals", partial(_draw_points, fitted, actual - fitted, (y, residual), 0)),
    ]


def _draw_points(x: Any, y: Any, labels: tuple[str, str], level: float | None, axes: "Axes") -> None:
    axes.plot(x, y, "o", markersize=2.5, color=BLUE, alpha=0.6, markeredgewidth=0)
    if level is None:
        equal_axes(axes)
    else:
        axes.axhline(level, color=GREY, linewidth=0.8)
    axes.set(xlabel=labels[0], ylabel=labels[1])


def draw_bars(names: Sequence[str], values: Any, errors: Any, label: str, axes: "Axes") -> None:
    """Horizontal bars, the first on top."""
    axes.barh(range(len(names)), values, xerr=errors, color=BLUE, error_kw={"linewidth": 0.8})
    axes.set_yticks(range(len(names)), [shortened(name) for name in names])
    axes.invert_yaxis()
    axes.set_xlabel(label)


def bars_height(count: float) -> float:
    """In inches."""
    return max(2.7, 0.7 + 0.16 * count)


def shortened(name: str) -> str:
    return name if len(name) <= 32 else f"{name[:31]}…"
