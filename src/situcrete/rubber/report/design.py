"""The report of `rubber design`."""

from functools import partial
from typing import TYPE_CHECKING, Any

import pandas as pd

from situcrete.core.display import CONTENT
from situcrete.core.formula import Step
from situcrete.report.blocks import Block, Figure, Heading, Headline, Note, Report, Signature, Steps, Table
from situcrete.report.style import BAND, BLUE, INK, RED
from situcrete.rubber.design import RubberDesign
from situcrete.rubber.model.strength import strength_inputs, strength_kept
from situcrete.rubber.model.volumes import EQUAL_VOLUME, RUBBER_VOLUME, densities
from situcrete.rubber.report.relations import SYMBOL_UNITS, relation_blocks
from situcrete.rubber.saved import FittedRelation

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_WORKED = 4
_MEANING = (
    "The rubber replaces its own volume of aggregate. At the most rubber, 95 % of tests should reach "
    "the required strength; at the content that keeps it on average, half. Confirm with a trial mix."
)
_DECIMALS = {"rubber": 1, "rubber_on_average": 1}
_LABELS = {
    "control_strength": "Control",
    "required_strength": "Required",
    "rubber": "Most rubber",
    "replacement": "Sand replaced",
    "strength": "Estimate",
    "rubber_on_average": "On average",
}


def design_report(result: RubberDesign) -> Report:
    """The most rubber for each mix, with a figure and a check for the first few."""
    mixes, show = result.mixes, result.settings.show
    several = len(mixes) > 1
    unknown = [name for name in ("replacement", "density") if mixes[name].isna().all()]
    shown = mixes.drop(columns=["relation", "remark", "upper", *unknown])
    worked = [
        (relation, mix)
        for relation, rows in result.used
        for _, mix in mixes.loc[rows[:_MOST_WORKED]].dropna(subset="rubber").iterrows()
    ][:_MOST_WORKED]
    steps = [step for relation, mix in worked for step in _steps(result, relation, mix)]
    blocks: list[Block] = [
        *([] if several else _answers(result)),
        Table("The most rubber for each mix", shown, result.units(), _DECIMALS, _LABELS, brief=several),
        *([Table("Remarks", mixes.loc[mixes.remark != "", ["mix", "remark"]])] if several else []),
        Note(_MEANING, brief=True),
        *(
            Figure(
                mix["mix"] if several else "Strength against rubber",
                partial(_draw, result, relation, mix),
                wide=not several,
            )
            for relation, mix in worked
        ),
        *relation_blocks([relation for relation, _ in result.used], show),
        Signature(),
        Heading("Workings", appendix=True),
        Steps("Check at the most rubber", steps, units=SYMBOL_UNITS),
    ]
    return Report("The most rubber that keeps a strength", blocks)


def _answers(result: RubberDesign) -> list[Block]:
    mix, show = result.mixes.iloc[0], result.settings.show
    if not mix.rubber > 0:
        blocks: list[Block] = [Headline("Most rubber", "None" if mix.rubber == 0 else "No answer", "", "bad")]
    else:
        share = f", {show(mix.replacement, '%')} of the sand" if pd.notna(mix.replacement) else ""
        removed = f"in place of {show(mix.aggregate_removed, CONTENT)} of aggregate{share}"
        span = show.span(mix.lower, mix.upper, "MPa")
        blocks = [
            Headline("Most rubber", show(mix.rubber, CONTENT, 1), removed, "good"),
            Headline("Strength with it", show(mix.strength, "MPa"), span),
        ]
    if mix.rubber_on_average > 0:
        blocks.append(
            Headline("On average only", show(mix.rubber_on_average, CONTENT, 1), "half of tests fail")
        )
    return blocks


def _steps(result: RubberDesign, relation: FittedRelation, mix: "pd.Series[Any]") -> list[Step]:
    given = {"R": mix.rubber, **densities(result.settings)}
    inputs = strength_inputs(mix.control_strength, mix.rubber, result.settings)
    return [
        RUBBER_VOLUME.step(f"{mix['mix']}: volume of rubber", "V", "%", **given),
        EQUAL_VOLUME.step("Aggregate removed", "A", CONTENT, **given),
        *relation.equation.steps("Strength", inputs)[:2],
        Step("Required", "", "MPa", mix.required_strength),
    ]


def _draw(result: RubberDesign, relation: FittedRelation, mix: "pd.Series[Any]", axes: "Axes") -> None:
    show = result.settings.show
    kept = strength_kept(relation.equation, result.settings)
    kept = kept[kept.rubber <= max(100, 2 * mix.rubber_on_average)]
    rubber = show.values(kept.rubber, CONTENT)
    value, lower, upper = (
        show.values(mix.control_strength * kept[name], "MPa") for name in ("value", "lower", "upper")
    )
    if lower.notna().any():
        axes.fill_between(rubber, lower, upper, label="90 % of tests", **BAND)
    axes.plot(rubber, value, color=BLUE, label="Estimate")
    axes.set(xlim=0, ylim=0)
    axes.axhline(show.values(mix.required_strength, "MPa"), color=RED, linewidth=1, label="Required")
    axes.axvline(show.values(mix.rubber, CONTENT), color=INK, linewidth=1, linestyle=":", label="Most rubber")
    axes.set(xlabel=show.label("Rubber", CONTENT), ylabel=show.label("Compressive strength", "MPa"))
    axes.legend()
