"""The report of `rubber estimate`."""

from functools import partial
from typing import TYPE_CHECKING

import pandas as pd

from situcrete.core.display import CONTENT
from situcrete.core.formula import Step
from situcrete.report.blocks import Block, Figure, Heading, Headline, Note, Report, Signature, Steps, Table
from situcrete.report.style import BLUE, ORANGE
from situcrete.rubber.estimation import PROPERTIES, RubberEstimate, column_of
from situcrete.rubber.model.relations import UNITS
from situcrete.rubber.model.volumes import BALANCE, SPACE, VOLUME_BALANCE, balance_inputs, densities
from situcrete.rubber.report.relations import SYMBOL_UNITS, in_words, relation_blocks

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_TITLES = {name: name.replace("_", " ").capitalize() for name in PROPERTIES} | {
    "strength": "Compressive strength"
}
_DECIMALS = {"flexural_strength": 2, "splitting_strength": 2}
_SYMBOLS = "R: rubber; A: aggregate removed; ρ: their particle densities. These are in kg/m³."
_BOUNDS = "Lower and upper are the 5 % and 95 % points for one new test. Confirm them with a trial mix."


def estimate_report(result: RubberEstimate) -> Report:
    """A table for each property, and the relations that gave them."""
    mixes, show = result.mixes, result.settings.show
    given = [name for name in PROPERTIES if mixes[name].notna().any()]
    blocks: list[Block] = [
        *(_answers(result, given) if len(mixes) == 1 else []),
        *(_property_table(mixes, name) for name in given),
        Note(_BOUNDS, brief=True),
        Table("Remarks", mixes.loc[mixes.remark != "", ["mix", "remark"]]),
    ]
    if "static_modulus" not in given:
        text = "No static modulus is given: no equation for it is shipped. Fit one to your own results."
        blocks.append(Note(text, "small", brief=True))
    if mixes.strength.count() > 1:
        blocks.append(Figure("Strength against rubber", partial(_draw, result), wide=True))
    blocks += relation_blocks([relation for relation, _ in result.used], show)
    working = Steps("One mix for each relation", _steps(result), _SYMBOLS, SYMBOL_UNITS)
    return Report(
        "Properties of rubberized concrete",
        [*blocks, Signature(), Heading("Workings", appendix=True), working],
    )


def _answers(result: RubberEstimate, given: list[str]) -> list[Headline]:
    mix, show = result.mixes.iloc[0], result.settings.show
    answers = []
    for name in given:
        unit, places = UNITS[name], _DECIMALS.get(name)
        lower, upper = mix[column_of(name, "lower")], mix[column_of(name, "upper")]
        span = show.span(lower, upper, unit, places) if pd.notna(lower) else ""
        answers.append(Headline(_TITLES[name], show(mix[name], unit, places), span))
    return answers


def _property_table(mixes: pd.DataFrame, name: str) -> Table:
    parts = {column_of(name, part): part for part in ("value", "lower", "upper", "relation")}
    frame = mixes[["mix", "rubber", *parts]].rename(columns=parts).dropna(axis=1, how="all")
    numbers = ("value", "lower", "upper")
    balanced = (frame.relation == VOLUME_BALANCE).any()
    return Table(
        _TITLES[name],
        frame.assign(relation=frame.relation.map(in_words)),
        {"rubber": UNITS["rubber"], **dict.fromkeys(numbers, UNITS[name])},
        {"rubber": 1} | (dict.fromkeys(numbers, _DECIMALS[name]) if name in _DECIMALS else {}),
        {"value": "Estimate"},
        "The volume balance assumes no change in air content, and has no interval." if balanced else "",
        brief=len(mixes) > 1,
    )


def _steps(result: RubberEstimate) -> list[Step]:
    steps = []
    for relation, rows in result.used:
        mix = rows.nlargest(1, "rubber").iloc[0]
        if "V" in relation.equation.formula.names:
            given = {"R": mix.rubber, "A": mix.aggregate_removed, **densities(result.settings)}
            steps.append(SPACE.step(f"{mix['mix']}: volume", "V", "%", **given))
        steps += relation.equation.steps(f"{mix['mix']}: {in_words(relation.label).lower()}", dict(mix))
    richest = result.read.frame[result.mixes.density_relation == VOLUME_BALANCE].nlargest(1, "rubber")
    for name, inputs in balance_inputs(richest, result.settings).set_index(richest["mix"]).iterrows():
        steps.append(BALANCE.step(f"{name}: volume balance", "D", "kg/m³", **dict(inputs)))
    return steps


def _draw(result: RubberEstimate, axes: "Axes") -> None:
    show, mixes = result.settings.show, result.mixes
    rubber = show.values(mixes.rubber, CONTENT)
    value, lower, upper = (show.values(mixes[name], "MPa") for name in ("strength", "lower", "upper"))
    axes.vlines(rubber, lower, upper, color=BLUE, alpha=0.4, label="90 % of tests")
    axes.plot(rubber, value, "o", color=BLUE, label="Estimate")
    if (measured := result.read.frame.strength).notna().any():
        axes.plot(rubber, show.values(measured.to_numpy(), "MPa"), "x", color=ORANGE, label="Measured")
    axes.set(xlabel=show.label("Rubber", CONTENT), ylabel=show.label("Compressive strength", "MPa"), ylim=0)
    axes.legend()
