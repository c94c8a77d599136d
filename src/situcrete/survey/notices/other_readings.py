"""Whether a survey's verdicts stand when its file is read another way."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import pandas as pd

from situcrete.core.notices import Notice
from situcrete.core.verdicts import try_other_readings
from situcrete.survey.evaluation import Evaluation, evaluate
from situcrete.survey.prior import Prior
from situcrete.survey.read.reading import read_another_way
from situcrete.survey.read.unread import GROUPS_ALIKE, GROUPS_DIFFER, is_counted_apart
from situcrete.survey.routes.names import ROUTES
from situcrete.survey.settings import AssessSettings

TOLERANCE = 0.02
"""The share by which a strength may fall, and its verdict still stand."""
SHORT_TOLERANCE = 5.0
"""The percentage points by which the share of tests under a required strength may rise."""
MOST_TRIALS = 24
_MET = ("met", "unconfirmed")
_DESIGN_VALUES = {
    "fck": "the design's characteristic strength",
    "mean_over_cf": "the mean over the confidence factor",
}


@dataclass(frozen=True, eq=False)
class Verdicts:
    """`regions` also holds the design values, and the verdict on the counts. region_at: by part and row."""

    regions: pd.DataFrame
    standards: pd.DataFrame
    region_at: dict[tuple[int, int], str]

    @classmethod
    def of(cls, found: Evaluation) -> "Verdicts":
        at, design = found.survey.locations, found.design[["region", "strength_class", *_DESIGN_VALUES]]
        regions = found.regions.merge(design).merge(found.routes.counted[["region", "verdict"]])
        parts = found.survey.source.parts.take(at["entry"], mode="clip").tolist()
        rows = zip(parts, at["row"].tolist(), strict=True)
        return cls(regions, found.routes.table, dict(zip(rows, at["region"].tolist(), strict=True)))


def ask_what_matters(
    notices: Sequence[Notice], found: Evaluation, prior: Prior, settings: AssessSettings
) -> None:
    """Raise the questions among `notices`, and each guess whose other reading lowers a verdict."""
    if any(notice.code == GROUPS_ALIKE for notice in notices):
        # Groups that test alike matter only to an acceptance, or to a count of cores that is met.
        accepted = found.routes.table["verdict"].isin(_MET).any()
        counted = found.routes.counted["verdict"].eq("met").any()
        notices = [
            notice
            for notice in notices
            if notice.code != GROUPS_ALIKE or accepted or (counted and is_counted_apart(notice))
        ]
    notices = list(_within_the_limit(notices))
    guesses = {
        settings.answered(answer): notice
        for notice in notices
        for answer in notice.answers
        if answer.cautious
    }
    taken = cache(lambda: Verdicts.of(found))

    def compare(other: AssessSettings) -> str:
        otherwise = Verdicts.of(evaluate(read_another_way(found.survey, other), prior, other))
        return next(_falls(taken(), otherwise, guesses[other], settings), "")

    try_other_readings(notices, settings, compare)


def _within_the_limit(notices: Sequence[Notice]) -> Iterator[Notice]:
    """A guess that there is no time to try is asked about, unless it is of groups that are alike."""
    trials = 0
    for notice in sorted(notices, key=lambda notice: notice.code == GROUPS_ALIKE):
        own = sum(answer.cautious for answer in notice.answers)
        trials += own
        if not own or trials <= MOST_TRIALS:
            yield notice
        elif notice.code != GROUPS_ALIKE:
            yield replace(notice, severity="question")


def _falls(taken: Verdicts, other: Verdicts, guess: Notice, settings: AssessSettings) -> Iterator[str]:
    """How verdicts fall, the gravest first. A region is set against each that shares a location with it."""
    pairs = pd.DataFrame(
        dict.fromkeys(
            (name, other.region_at[row]) for row, name in taken.region_at.items() if row in other.region_at
        ).keys(),
        columns=["region", "part"],
    )
    routes = _paired(pairs, taken.standards, other.standards, "route")
    routes["route"] = routes["route"].map({name: route.title for name, route in ROUTES.items()})
    regions = _paired(pairs, taken.regions, other.regions)

    def where(row: "pd.Series[str]") -> str:
        return f' in "{row["part"]}"' if len(other.regions) > 1 else ""

    def lowered(table: pd.DataFrame, column: str, name: str) -> Iterator[str]:
        before, after = table[column], table[f"{column}_other"]
        fallen = table[before.notna() & ~(after >= before - TOLERANCE * before.abs())]
        for _, row in fallen.sort_values(f"{column}_other").head(1).iterrows():
            old, new = settings.show(row[column], "MPa"), row[f"{column}_other"]
            to = "none" if np.isnan(new) else settings.show(new, "MPa")
            yield f"{name.format(**row)}{where(row)} falls from {old} to {to}"

    for _, row in routes[routes["verdict"].isin(_MET) & (routes["verdict_other"] == "not met")].iterrows():
        yield f"{row['route']} is not met{where(row)}"
    if guess.code not in (GROUPS_ALIKE, GROUPS_DIFFER) or is_counted_apart(guess):
        for _, row in regions[(regions["verdict"] == "met") & (regions["verdict_other"] != "met")].iterrows():
            yield f"there are too few cores{where(row)} for knowledge level {settings.knowledge_level}"
    if guess.code == GROUPS_ALIKE:
        return  # any split lowers some value, by chance and for having fewer cores
    yield from lowered(regions, "characteristic", "the characteristic strength")
    yield from lowered(routes, "value", "the value by {route}")
    for column, name in _DESIGN_VALUES.items():
        yield from lowered(regions, column, name)
    changed = regions["strength_class"] != regions["strength_class_other"]
    for _, row in regions[changed & (regions["fck_other"] < regions["fck"])].iterrows():
        lower = row["strength_class_other"] or "none"
        yield f"the class{where(row)} falls from {row['strength_class']} to {lower}"
    if "chance_short" in regions:
        risen = regions["chance_short_other"] > regions["chance_short"] + SHORT_TOLERANCE
        for _, row in regions[risen].iterrows():
            shares = f"from {row['chance_short']:.0f} to {row['chance_short_other']:.0f} %"
            yield f"the share under the required strength{where(row)} rises {shares}"
    if guess.code != GROUPS_DIFFER:
        # With no characteristic value, the mean is what people act on.
        yield from lowered(regions[regions["characteristic"].isna()], "mean", "the mean strength")


def _paired(pairs: pd.DataFrame, taken: pd.DataFrame, other: pd.DataFrame, *keys: str) -> pd.DataFrame:
    parts = other.rename(columns={"region": "part"})
    return pairs.merge(taken, on="region").merge(parts, on=["part", *keys], suffixes=("", "_other"))
