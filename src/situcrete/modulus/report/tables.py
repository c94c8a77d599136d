"""The tables of `modulus`'s report that look across rows, and the form that all its tables share."""

from collections.abc import Iterator, Sequence

import pandas as pd

from situcrete.modulus.columns import DYNAMIC, SIZES
from situcrete.modulus.measurement import Moduli
from situcrete.modulus.record import has_value
from situcrete.modulus.report import figures
from situcrete.report.blocks import Block, Table, Typeset

MOST_HEADLINES = 4
MOST_BRIEF_ROWS = 12  # of a table of specimens in the summary
_LABELS = {
    "reason": "End of test",
    "p_velocity": "Vp",
    "s_velocity": "Vs",
    "ed_p": "Ed, P",
    "ed_s": "Ed, S",
    "ed_longitudinal": "Ed, long.",
    "ed_transverse": "Ed, trans.",
    "poisson": "Poisson's ratio",
    "static_poisson": "Poisson's ratio, static",
    "shear_modulus": "G",
    "ed_measured": "Ed",
    "static_modulus": "Static, estimated",
    "static_lower": "5 %",
    "static_upper": "95 %",
    "static_source": "From",
    "static_resonance": "By resonance",
    "static_p_wave": "By P",
    "static_s_wave": "By S",
    "chord_modulus": "Chord modulus",
    "measured_static_modulus": "Static, measured",
    "strength": "Strength, measured",
    "indicative_strength": "Strength, estimated",
    "indicative_strength_lower": "5 %",
    "indicative_strength_upper": "95 %",
    "cov": "COV",
    "cov_without": "COV without",
    "longitudinal_frequency": "Long.",
    "transverse_frequency": "Trans.",
    "torsional_frequency": "Tors.",
    "echo_frequency": "Peak",
    "echo_thickness": "Thickness",
}
_DECIMALS = {
    **dict.fromkeys(("poisson", "static_poisson", "poisson_sd", "segregation_index", "ratio"), 3),
    **dict.fromkeys(("damping", *(f"{name}_sd" for name in (*DYNAMIC, "shear_modulus", "ed_measured"))), 2),
    **dict.fromkeys(("frequency", "frequency_sd", "mean", "mean_without", "expected"), 1),
    **dict.fromkeys(("durability_factor", "least", "greatest"), 1),
    "mass_loss": 2,
    "length_change": 3,
    "cycles": 0,
    "mass": 4,
    **dict.fromkeys(SIZES, 2),
}


def table_of(
    result: Moduli,
    title: str,
    frame: pd.DataFrame,
    columns: Sequence[str],
    caption: str = "",
    brief: bool = False,
) -> Iterator[Table]:
    """The rows and columns that hold anything beside the first column; no table if there are none."""
    frame = frame.filter([*columns])
    filled = has_value(frame)
    frame = frame.loc[filled.iloc[:, 1:].any(axis=1), filled.any()]
    if len(frame):
        labels = _LABELS | {name: "±" for name in columns if name.endswith("_sd")}
        whole_days = "age" in frame and not (frame["age"] % 1).any()
        yield Table(
            title, frame, result.units(), _DECIMALS | {"age": 0 if whole_days else 1}, labels, caption, brief
        )


def _in_shown_units(result: Moduli, table: pd.DataFrame, *columns: str) -> pd.DataFrame:
    """A table whose rows differ in unit, converted here because the writers convert by column."""
    show = result.settings.show
    factors = table["unit"].map(lambda unit: show.values(1.0, unit))
    pairs = zip(table["quantity"], table["unit"], strict=True)
    quantity = [show.label(_LABELS[name], unit) for name, unit in pairs]
    return table.assign(quantity=quantity, **{name: table[name] * factors for name in columns})


def batch_blocks(result: Moduli) -> Iterator[Block]:
    if not (result.batches["count"] > 1).any() and result.growth.empty:
        return
    table = _in_shown_units(result, result.batches, "mean", "mean_without")
    without = ("outliers", "mean_without", "cov_without") if (table["outliers"] != "").any() else ()
    columns = ("mix", "age", "cycles", "quantity", "count", "mean", "cov", *without)
    caption = (
        "In a batch of five or more, an outlier has a modified Z-score above 3.5 and lies over 1 % from "
        "the median. In any batch, so is one that lies 15 % from others that agree. It stays in the mean."
    )
    yield from table_of(result, "Scatter within each batch", table, columns, caption)
    if len(result.growth):
        equation = result.growth_equation
        yield from table_of(
            result,
            "Growth with age",
            _in_shown_units(result, result.growth, "mean", "expected"),
            ("mix", "quantity", "age", "mean", "expected", "ratio"),
            f"Expected by {equation.title}, through the batch nearest 28 days. "
            "A modulus is expected to follow its square root, as in ACI 318's equation for the modulus "
            "(not confirmed against the text of ACI 209R). Some papers expect a faster early gain.",
        )
        yield Typeset(equation.result.symbol, equation.formula)
        for mix, own in result.growth[result.growth["unit"] == "GPa"].groupby("mix"):
            yield figures.growth_figure(str(mix), own, _LABELS, result.settings.show)


def other_test_blocks(result: Moduli, rows: pd.DataFrame) -> Iterator[Block]:
    if "segregation_index" in rows:
        segments, columns = (
            rows.dropna(subset="segregation_index"),
            ["specimen", "segregation_index", "p_velocity"],
        )
        caption = "A segment's P velocity over the mean of its specimen's."
        yield from table_of(result, "Segregation", segments, columns, caption, brief=True)
    if "echo_frequency" in rows:
        columns = ["specimen", "echo_frequency", "p_velocity", "echo_thickness"]
        caption = (
            "Follows ASTM C1383. Over a shallow delamination the peak comes from the flexing of the cover, "
            "and does not show the thickness."
        )
        slabs = rows.dropna(subset="echo_frequency")
        yield from table_of(result, "Impact-echo", slabs, columns, caption, brief=True)
