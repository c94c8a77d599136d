"""The static modulus and the strength: measured where they were, and otherwise estimated."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from situcrete.core.formula import Formula, Step
from situcrete.modulus.calibration import CALIBRATED, STATIC, STRENGTHS, measured_modulus
from situcrete.modulus.columns import METHODS
from situcrete.modulus.measurement import Moduli
from situcrete.modulus.model.static import CONVERSIONS, USUAL_DENSITY
from situcrete.modulus.report.tables import MOST_BRIEF_ROWS, table_of
from situcrete.report import style
from situcrete.report.blocks import Block, Figure, Note, Table

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_BY_METHOD = ["static_resonance", "static_p_wave", "static_s_wave"]
_STATIC = [*STATIC, *_BY_METHOD]
_NAMES = {"static_modulus": "Static modulus", "strength": "Strength"}


def shown_rows(rows: pd.DataFrame) -> pd.DataFrame:
    """No estimate stands beside a measurement of the same thing, nor a published one beside a calibrated."""
    rows = rows.assign(measured_static_modulus=measured_modulus(rows))
    measured = rows["measured_static_modulus"].notna()
    rows.loc[measured, _STATIC] = np.nan
    rows.loc[rows["static_source"].str.endswith(CALIBRATED), _BY_METHOD] = np.nan
    return rows.assign(static_source=rows["static_source"].mask(measured, ""))


def calibration_blocks(result: Moduli) -> Iterator[Block]:
    summary = result.calibration
    if summary.empty:
        return
    yield Table(
        "Calibration on the tested specimens",
        summary.replace("", None)
        .dropna(axis=1, how="all")
        .assign(quantity=summary["quantity"].map(_NAMES), method=("ed_" + summary["method"]).map(METHODS)),
        result.units(),
        {"ratio": 2},
        {
            "ratio": "Measured / published",
            "published_error": "Error, published",
            "left_out_error": "Error, calibrated",
        },
        "Mean absolute errors. The calibrated error is that of each batch, estimated from the other batches. "
        "With only one batch, each specimen is estimated from the others, which says nothing of other "
        "mixes or ages.",
        brief=True,
    )
    for quantity, tests in result.left_out.groupby("quantity", sort=False):
        if len(tests) > 2:
            yield _figure(result, _NAMES[str(quantity)], tests)


def _figure(result: Moduli, name: str, tests: pd.DataFrame) -> Figure:
    show, unit = result.settings.show, tests["unit"].iloc[0]

    def draw(axes: "Axes") -> None:
        measured = show.values(tests["measured"], unit)
        axes.plot(measured, show.values(tests["published"], unit), "x", color=style.GREY, label="published")
        axes.plot(
            measured,
            show.values(tests["left_out"], unit),
            "o",
            color=style.BLUE,
            label="calibrated on the others",
        )
        axes.set(xlabel=show.label("Measured", unit), ylabel=show.label("Estimated", unit))
        axes.legend()
        style.equal_axes(axes)

    return Figure(f"{name}, estimated against measured", draw)


def estimate_basis(result: Moduli, rows: pd.DataFrame) -> Iterator[Block]:
    show, sources = result.settings.show, set(rows["static_source"])
    if published := [conversion for conversion in CONVERSIONS.values() if conversion.source in sources]:
        spreads = "; ".join(f"{used.source}: {100 * used.spread:.0f} %" for used in published)
        yield Note(
            "The static modulus is estimated by a published equation. Its errors in one study of two "
            f"mixes, with static moduli of {show.number(10, 'GPa', 0)} to {show(23, 'GPa', 0)}, set "
            f"the 5 % and 95 % points (standard deviation for {spreads}). Other concretes may lie "
            "further out."
        )
    if len(result.calibration):
        yield Note(
            "A calibrated estimate is the published one times a factor k, fitted to the tested "
            "specimens. The factor may change with the modulus, the mix and the age, and the 5 % and "
            "95 % points allow for that and for the scatter of single specimens. It holds for "
            "specimens of the tested shape and size."
        )
    if rows["indicative_strength"].notna().any():
        yield Note("Do not accept or assess concrete on a strength that is estimated from a modulus.")
    elif published and "strength" not in rows:
        yield Note(
            "No strength is estimated: the published equations can be several times out. To calibrate "
            "one, give the measured strength of some specimens."
        )


def static_table(result: Moduli, rows: pd.DataFrame) -> Iterator[Table]:
    yield from table_of(
        result, "Static modulus", rows, ("specimen", "measured_static_modulus", *_STATIC, "static_source")
    )


def strength_table(result: Moduli, rows: pd.DataFrame) -> Iterator[Table]:
    """The summary shows a few estimates, always with their intervals."""
    brief = len(rows) <= MOST_BRIEF_ROWS and rows["indicative_strength"].count() > 0
    yield from table_of(result, "Strength", rows, ("specimen", "strength", *STRENGTHS), brief=brief)


def estimate_steps(result: Moduli, row: "pd.Series[float]") -> Iterator[Step]:
    """Each published equation, and then any factor of the calibration."""
    density = USUAL_DENSITY if pd.isna(row["density"]) else row["density"]
    for label, column, source, then in (
        ("Static modulus", "static_modulus", str(row["static_source"]), []),
        ("Strength", "indicative_strength", str(row.get("strength_source", "")), [result.strength_equation]),
    ):
        if not source:
            continue
        method = next(
            name for name, conversion in CONVERSIONS.items() if source.startswith(conversion.source)
        )
        known = {"density": density, "dynamic_modulus": row[f"ed_{method}"]}
        for equation in (CONVERSIONS[method].equation, *then):
            values = {symbol: float(value) for symbol, value in equation.arguments(**known).items()}
            name = f"{equation.output.replace('_', ' ').capitalize()}, {equation.title}"
            yield equation.formula.step(name, equation.result.symbol, equation.result.unit, **values)
            known[equation.output] = published = float(equation.raw(**known))
        if source.endswith(CALIBRATED):
            symbol, unit = equation.result.symbol, equation.result.unit
            values = {"k": row[column] / published, symbol: published}
            yield Formula(f"k*{symbol}").step(f"{label}{CALIBRATED}", symbol, unit, **values)
