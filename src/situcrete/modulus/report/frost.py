"""The report of a freeze-thaw test."""

from collections.abc import Iterator
from functools import partial
from itertools import starmap
from typing import TYPE_CHECKING

import pandas as pd

from situcrete.core.wording import counted
from situcrete.modulus.columns import MODES_BY_PREFERENCE, SERIES
from situcrete.modulus.durability import CHANGES, FELL_APART, series_name
from situcrete.modulus.measurement import Moduli
from situcrete.modulus.report.tables import MOST_HEADLINES, table_of
from situcrete.report import style
from situcrete.report.blocks import Block, Figure, Heading, Headline, Note, Steps, Typeset
from situcrete.standards import astm_c666

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_AXES = {
    "relative_modulus": "Relative dynamic modulus",
    "mass_loss": "Mass loss",
    "length_change": "Length change",
}


def frost_blocks(result: Moduli) -> Iterator[Block]:
    settings, specimens, mixes = result.settings, result.durability, result.mix_durability
    yield Note(
        f"How well do these specimens withstand {settings.planned_cycles} cycles of freezing and thawing?"
    )
    yield from _headlines(specimens, mixes)
    changed = specimens[CHANGES].notna().any(axis=None)
    at_end = "Mass loss and length change are those of the last reading." if changed else ""
    if (mixes["specimens"] > 1).any():
        caption = "A mix has a mean only when each of its specimens has a value."
        yield from table_of(result, "Mean of each mix", mixes, list(mixes.columns), caption, brief=True)
    columns = (*SERIES, "cycles", "relative_modulus", "durability_factor", *CHANGES, "reason")
    yield from table_of(result, "Each specimen", specimens, columns, at_end, brief=True)
    drawn = [name for name in _AXES if name in result.specimens and result.specimens[name].notna().any()]
    yield from (_figure(result, name, wide=len(drawn) != 2 and name == drawn[0]) for name in drawn)
    yield Heading("Basis")
    modes = " and ".join(sorted(set(specimens["mode"]) - {""}))
    yield Note(
        f"Follows ASTM C666, from the {modes or 'resonant'} frequency: n0 before the first cycle and n "
        f"later. The test ends at M = {settings.planned_cycles} cycles, or at the N cycles where the "
        f"relative dynamic modulus P falls to {settings.least_relative_modulus:g} %, read on a "
        f"straight line between readings. Not confirmed against the standard's text: {astm_c666.UNCONFIRMED}."
    )
    yield Typeset("P", astm_c666.RELATIVE_MODULUS)
    yield Typeset("DF", astm_c666.DURABILITY_FACTOR)
    if specimens["reason"].str.startswith(FELL_APART).any():
        yield Note(
            "A specimen that fell apart is taken to have reached the limit at its last reading. That is this "
            "program's own rule, and gives the lowest factor that the readings allow."
        )
    if at_end:
        yield Note(
            "Mass loss is in per cent of the mass before the first cycle, and length change in per "
            "cent of the gauge length. Neither ends the test or enters the factor."
        )


def frost_appendix(result: Moduli, rows: pd.DataFrame) -> Iterator[Block]:
    yield Heading("Readings", appendix=True)
    frequencies = [f"{mode}_frequency" for mode in MODES_BY_PREFERENCE]
    yield from table_of(
        result,
        "Freezing and thawing",
        rows,
        ("specimen", *frequencies, *(f"ed_{mode}" for mode in MODES_BY_PREFERENCE), *_AXES),
    )
    steps = [
        astm_c666.DURABILITY_FACTOR.step(
            f"Specimen {test['specimen']}",
            "DF",
            "",
            P=test["relative_modulus"],
            N=test["cycles"],
            M=result.settings.planned_cycles,
        )
        for test in result.durability.dropna(subset="durability_factor").head(50).to_dict("records")
    ]
    yield Steps("Durability factors", steps)


def _headlines(specimens: pd.DataFrame, mixes: pd.DataFrame) -> Iterator[Headline]:
    """One for each mix, where every specimen has one and there are means; or else for each specimen."""
    shown = specimens.assign(name=list(starmap(series_name, specimens[SERIES].to_numpy())))
    if (mixes["specimens"] > 1).any() and (specimens["mix"] != "").all():
        means = "mean of " + mixes["specimens"].map(partial(counted, noun="specimen"))
        reasons = means.where(mixes["durability_factor"].notna(), "not every specimen has one")
        shown = mixes.assign(name="mix " + mixes["mix"], reason=reasons)
    if len(shown) > MOST_HEADLINES:
        factors = specimens["durability_factor"].dropna()
        span = f"{factors.min():.0f} to {factors.max():.0f}" if len(factors) else "none"
        yield Headline("Durability factors", span, f"{len(factors)} of {len(specimens)} specimens have one")
        return
    for name, factor, reason in shown[["name", "durability_factor", "reason"]].to_numpy():
        yield Headline(f"Durability factor, {name}", "none" if pd.isna(factor) else f"{factor:.0f}", reason)


def _figure(result: Moduli, column: str, wide: bool) -> Figure:
    """A colour for each mix, or for each specimen where that tells more."""
    rows, ends = result.specimens.dropna(subset=column).sort_values("cycles"), column == "relative_modulus"

    def draw(axes: "Axes") -> None:
        groups = rows.groupby([name for name in SERIES if name in rows])
        by = "mix" if "mix" in rows and 1 < rows["mix"].nunique() < groups.ngroups else "specimen"
        names = list(dict.fromkeys(result.specimens[by]))
        lines = {}
        for _, own in groups:
            colour = style.SERIES[names.index(name := own[by].iloc[0]) % len(style.SERIES)]
            (lines[f" {name}"],) = axes.plot(own["cycles"], own[column], "o-", color=colour, markersize=3)
        if ends:
            axes.axhline(result.settings.least_relative_modulus, color=style.GREY, linestyle="--")
        axes.set(xlabel="Freeze-thaw cycles", ylabel=f"{_AXES[column]} (%)")
        if 0 < len(lines) <= len(style.SERIES):
            axes.legend(lines.values(), lines)

    return Figure(
        "Relative modulus" if ends else _AXES[column],
        draw,
        "The dashed line ends the test." if ends else "",
        wide=wide,
    )
