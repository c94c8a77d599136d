"""The figures of an assessment and of a plan."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats
from situcrete.report import style
from situcrete.report.blocks import Figure
from situcrete.survey.assessment import Assessment
from situcrete.survey.model.conversion import Conversion
from situcrete.survey.model.terms import REBOUND, VELOCITY, Scale, as_reading
from situcrete.survey.report.record import varying

if TYPE_CHECKING:
    from matplotlib.axes import Axes

READING_AXES = {REBOUND: ("Rebound number", ""), VELOCITY: ("Pulse velocity", "m/s")}
_CURVE_POINTS = 80
_CURVE_COLOURS = style.SERIES[:6]
_LONGEST_LABEL = 18
_MOST_BANDED = 2000
_MOST_NAMED = 30


def calibration_figures(result: Assessment, conversions: list[Conversion]) -> list[Figure]:
    """One for each reading of a regression's conversions, with a curve for each of the largest."""
    instruments = conversions[0].regression.instruments
    largest = sorted(conversions, key=lambda conversion: -len(conversion.members))[: len(_CURVE_COLOURS)]
    curves = [conversion for conversion in conversions if conversion in largest]
    figures = []
    for place, instrument in enumerate(instruments):
        others = [name for name in instruments if name != instrument]
        captions = [f"Drawn at the {name} that usually goes with each {instrument}." for name in others]
        if len(curves) < len(conversions):
            captions.append(f"The curves are those of the {len(curves)} largest regions.")
        draw = partial(_draw_calibration, result, curves, place)
        figures.append(Figure(f"Strength against {instrument}", draw, " ".join(captions), wide=not others))
    return figures


def _draw_calibration(result: Assessment, curves: list[Conversion], place: int, axes: "Axes") -> None:
    show, regression = result.settings.show, curves[0].regression
    instrument, alone = regression.instruments[place], len(curves) == 1
    name, unit = READING_AXES[instrument]
    located = result.locations.iloc[regression.members]
    estimates = show.values(located[instrument], unit), show.values(located["strength"], "MPa")
    axes.plot(*estimates, ".", color=style.GREY, markersize=2, alpha=0.6, label="Estimates")
    colours = pd.Series("white", regression.paired)  # a core takes the colour of its curve, if that is drawn
    for conversion, colour in zip(curves, _CURVE_COLOURS, strict=False):
        path = _usual_path(regression.values(conversion.members), regression.scale, place)
        curve = conversion.forecast(regression.scale.terms(path))
        along = show.values(as_reading(instrument, path[:, place]), unit)
        strengths = result.settings.basis_factor * np.array([curve.lower, curve.strength, curve.upper])
        lower, middle, upper = show.values(strengths, "MPa")
        if alone:
            axes.fill_between(along, lower, upper, label="90 % of tests", **style.BAND)
        label = ", ".join(getattr(conversion, name)[:_LONGEST_LABEL] for name in varying(located))
        axes.plot(along, middle, color=colour, label=f" {label}" if label else "Conversion")
        colours[colours.index.isin(conversion.members)] = style.ORANGE if alone else colour
    cored = result.locations.iloc[regression.paired]
    if len(cored):
        points = show.values(cored[instrument], unit), show.values(cored["measured"], "MPa")
        axes.scatter(
            *points, s=16, c=colours.tolist(), marker="D", edgecolors=style.INK, zorder=2, label="Cores"
        )
    axes.set(xlabel=show.label(name, unit), ylabel=show.label("Strength", "MPa"), ylim=0)
    axes.legend(loc="upper left" if alone else "lower right", ncols=1 if alone else 2, fontsize="small")


def _usual_path(values: Floats, scale: Scale, place: int) -> Floats:
    """One reading over its range, with the other on its regression line."""
    own = Scale.of(scale.instruments, values)
    scores = own.scores(values)
    along = np.linspace(scores[:, place].min() - 0.1, scores[:, place].max() + 0.1, _CURVE_POINTS)
    follows = scores.T @ scores[:, place] / len(scores)
    follows[place] = 1.0
    path: Floats = own.centre + np.outer(along, follows * own.spread)
    return path


def ranking_figure(result: Assessment) -> Figure:
    return Figure("Locations, weakest first", partial(_draw_ranking, result), wide=True, height=2.3)


def _draw_ranking(result: Assessment, axes: "Axes") -> None:
    show = result.settings.show
    ranked = result.locations.dropna(subset="strength").sort_values(["strength", "location"])
    ranks = np.arange(1, len(ranked) + 1)
    strength, lower, upper, core = show.values(
        ranked[["strength", "lower", "upper", "measured"]].to_numpy().T, "MPa"
    )
    some = slice(None, None, 1 + len(ranked) // _MOST_BANDED)
    width = float(np.clip(300 / len(ranks[some]), 0.4, 8))
    axes.vlines(ranks[some], lower[some], upper[some], style.SKY, alpha=0.5, lw=width, label="90 % interval")
    axes.plot(ranks[some], strength[some], ".", color=style.BLUE, markersize=2 + width / 2, label="Estimate")
    if (cored := ~np.isnan(core)).any():
        axes.plot(ranks[cored], core[cored], label="Core", **style.CORE)
    if (required := result.facts()["required"]) is not None:
        axes.axhline(show.values(required, "MPa"), color=style.RED, linestyle="--", label="Required")
    if len(ranked) <= _MOST_NAMED:
        axes.set_xticks(ranks, [name[:14] for name in ranked["location"]], rotation=45, ha="right")
    else:
        axes.set_xlabel("Rank")
    axes.set(ylabel=show.label("Strength", "MPa"), ylim=0)
    axes.legend(**style.ABOVE)
