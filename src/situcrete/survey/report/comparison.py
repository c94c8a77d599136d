"""The report's section on doubted concrete against accepted concrete."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats
from situcrete.report import style
from situcrete.report.blocks import Block, Figure, Note, Table
from situcrete.survey.assessment import Assessment
from situcrete.survey.comparison import FIGURES, readings_by_kind
from situcrete.survey.report.figures import READING_AXES

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_SENTENCES, _MOST_DRAWN = 6, 24
_LABELS = {
    "deviation": "Standard deviation",
    "difference_lower": "90 % from",
    "difference_upper": "to",
    "core_at": "Where to core",
}


def comparison_summary(result: Assessment) -> list[Block]:
    """A sentence for each region and kind of reading, the lowest first, and where to core."""
    if result.comparison is None:
        return []
    rows = result.comparison.dropna(subset="difference")
    rows = rows.loc[(rows["difference"] / rows["mean"]).nsmallest(_MOST_SENTENCES).index]
    texts = [_sentence(result, row) for _, row in rows.iterrows()]
    texts += [
        f"To find the strength of {row['region']}, core it at {row['core_at']}, where it reads lowest."
        for _, row in rows[rows["core_at"] != ""].drop_duplicates("region").iterrows()
    ]
    texts.append("Readings show where two concretes differ. Only cores give a strength or an acceptance.")
    return [Note(text, brief=True) for text in texts]


def _sentence(result: Assessment, row: "pd.Series[float]") -> str:
    show, (name, unit) = result.settings.show, READING_AXES[str(row["reading"])]
    lower, upper, decimals = row["difference_lower"], row["difference_upper"], 0 if unit else 1
    finding = "does not differ clearly from"
    if np.isnan(lower):
        finding = "has too few readings for a firm comparison with"
    elif upper < 0 or lower > 0:
        finding = f"reads clearly {'lower' if upper < 0 else 'higher'} than"
    interval = f" (90 % interval {show.span(lower, upper, unit, decimals)})"
    return (
        f"{row['region']} {finding} the reference, {result.routes.reference},"
        f" in {_kind(name.lower(), str(row['condition']))}: a mean of {show(row['mean'], unit, decimals)}"
        f" against {show(row['mean'] - row['difference'], unit, decimals)}, a difference of"
        f" {show(row['difference'], unit, decimals)}{'' if np.isnan(lower) else interval}."
    )


def _kind(reading: str, condition: str) -> str:
    return f"{reading} ({condition})" if condition else reading


def comparison_blocks(result: Assessment) -> list[Block]:
    """A figure and a table for each kind of reading that the reference shares with another region."""
    if result.comparison is None:
        return []
    blocks: list[Block] = []
    for test, condition, values in readings_by_kind(result.calibration.readings, result.survey.locations):
        rows = result.comparison.query("reading == @test and condition == @condition")
        if rows["difference"].isna().all():
            continue
        name, unit = READING_AXES[test]
        title = f"{_kind(name, condition)} against the reference, {result.routes.reference}"
        drawn = rows.sort_values(["is_reference", "mean"], ascending=[False, True]).head(_MOST_DRAWN)
        caption = "A bar that does not cross the dashed line marks a clear difference."
        blocks += [
            Figure(title, partial(_draw, result, drawn, values), caption, True, 1.3 + 0.25 * len(drawn)),
            Table(
                f"{_kind(name, condition)} by region",
                rows[["region", "locations", *FIGURES, *["core_at"] * bool(rows["core_at"].any())]],
                dict.fromkeys(FIGURES, unit),
                dict.fromkeys(FIGURES, 0 if unit else 1),
                _LABELS,
                "The difference is the region's mean less the reference's. Its interval is by Welch's t.",
            ),
        ]
    return blocks


def _draw(result: Assessment, rows: pd.DataFrame, readings: Floats, axes: "Axes") -> None:
    """The first of `rows` is the reference's."""
    name, unit = READING_AXES[rows["reading"].iloc[0]]
    shown = partial(result.settings.show.values, unit=unit)
    places, means = np.arange(len(rows)), rows["mean"].to_numpy()
    place_of = result.survey.locations["region"].map(dict(zip(rows["region"], places, strict=True)))
    jitter = np.random.default_rng(0).uniform(-0.25, 0.25, len(readings))  # equal readings stay visible
    axes.plot(shown(readings), place_of + jitter, ".", color=style.GREY, alpha=0.6, label="Location")
    axes.axvline(shown(means[0]), color=style.GREEN, linestyle="--", label="Reference's mean")
    margins = shown((rows["difference_upper"] - rows["difference"]).to_numpy())
    label = "Mean, with the 90 % interval of its difference"
    axes.errorbar(shown(means), places, xerr=margins, fmt="D", color=style.BLUE, capsize=4, label=label)
    axes.set_yticks(places, rows["region"].str[:30])
    axes.set(xlabel=result.settings.show.label(name, unit), ylim=(len(rows) - 0.5, -0.5))
    axes.legend(**style.ABOVE)
