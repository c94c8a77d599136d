"""What a checker needs to confirm each region's characteristic strength."""

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats
from situcrete.core.formula import Formula
from situcrete.core.wording import listed
from situcrete.report.blocks import Block, Note, Table, Typeset
from situcrete.survey.assessment import Assessment
from situcrete.survey.model.calibration import SurveyFit
from situcrete.survey.model.forecast import NORMAL_95

_SCORE = Formula(f"{NORMAL_95} * (w - u) / (k * s)")
_LEAST_CHANCE = 0.05  # per cent
_MOST_ROWS = 300


def characteristic_blocks(result: Assessment) -> list[Block]:
    regions = result.regions[["region", "characteristic"]]
    if regions["characteristic"].isna().all():
        return []
    roots = np.cbrt(regions["characteristic"].to_numpy() / result.settings.basis_factor)
    chances = _chances(result, roots)
    grouped = chances.groupby("region")["p"].agg(["count", "sum", "mean"])
    regions = regions.assign(w=roots).join(grouped, on="region").dropna()
    text = (
        "A region's characteristic strength is found by trial, as that under which 5 % of its tests would"
        " fall. With w for its cube root, a location's chance p of such a test is the standard normal"
        " probability under z. The mean of p over the region must be 5 %."
    )
    cubes = ", before it is divided by 0.82 for a cube" * (result.settings.basis == "cube")
    return [
        Note(text),
        Typeset("z", _SCORE),
        Table(
            "Check of the characteristic strength",
            regions,
            {"characteristic": "MPa", "sum": "%", "mean": "%"},
            {"characteristic": 2, "w": 4, "count": 0, "sum": 1, "mean": 1},
            {"w": "w", "count": "Locations", "sum": "Sum of p", "mean": "Mean of p"},
            f"w is that of the strength in MPa{cubes}.",
        ),
        _chance_table(result, chances, regions),
    ]


def _chances(result: Assessment, roots: Floats) -> pd.DataFrame:
    """By location, from whichever fit gives its region the lower characteristic strength."""
    own = result.calibration
    root = roots[own.readings.region_of]

    def chances_by(fit: SurveyFit) -> pd.DataFrame:
        forecast = fit.forecast
        return result.locations[["location", "region"]].assign(
            u=forecast.root,
            s=forecast.spread,
            k=forecast.k_towards(root),
            z=forecast.score(root),
            p=100 * forecast.probability_below(root),
            second=fit is not own,
        )

    frame = chances_by(own)
    for second in map(chances_by, own.other_fits):
        first_mean, second_mean = (fit.groupby("region")["p"].transform("mean") for fit in (frame, second))
        frame = frame.mask(second_mean > first_mean, second, axis="index")
    return frame.dropna(subset="p")


def _chance_table(result: Assessment, chances: pd.DataFrame, regions: pd.DataFrame) -> Block:
    chances = chances[chances["p"] >= _LEAST_CHANCE]
    counts = chances["region"].value_counts().reindex(regions.sort_values("characteristic")["region"])
    counts = counts[counts <= _MOST_ROWS]
    printed = counts.index[counts.cumsum() <= _MOST_ROWS]
    shown = chances[chances["region"].isin(printed)]
    caption = "k is that of the lower bound, or of the upper where z is positive."
    if len(printed) < len(regions):
        caption += " The workbook gives u and s at every location, and not all are printed."
    if shown.empty:
        return Note(caption)
    caption += f" Locations where p is under {_LEAST_CHANCE} % are not listed."
    if len(second := shown["region"][shown["second"]].unique()):
        where = f" in {listed(second)}" * (len(result.regions) > 1)
        caption += f" The u and s{where} are those of another, more cautious fit: see the methods."
    frame = shown.drop(columns="second")
    decimals = {"u": 4, "s": 4, "k": 2, "z": 2, "p": 2}
    labels = {name: name for name in decimals}
    return Table(
        "Chance of a test under the characteristic strength", frame, {"p": "%"}, decimals, labels, caption
    )
