"""The report of `modulus`."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from situcrete.core.display import Display
from situcrete.core.specimen_names import ESTIMATES
from situcrete.core.wording import counted
from situcrete.modulus.calibration import CALIBRATED, STATIC
from situcrete.modulus.columns import DYNAMIC, METHODS, MODES, SIZES
from situcrete.modulus.measurement import Moduli
from situcrete.modulus.model.moduli import worked_steps
from situcrete.modulus.notices import MOST_FLAGS_NAMED
from situcrete.modulus.report import figures
from situcrete.modulus.report.estimates import (
    calibration_blocks,
    estimate_basis,
    estimate_steps,
    shown_rows,
    static_table,
    strength_table,
)
from situcrete.modulus.report.frost import frost_appendix, frost_blocks
from situcrete.modulus.report.tables import (
    MOST_BRIEF_ROWS,
    MOST_HEADLINES,
    batch_blocks,
    other_test_blocks,
    table_of,
)
from situcrete.report.blocks import Block, Details, Heading, Headline, Note, Report, Signature, Steps
from situcrete.standards import astm_c215, astm_c469

_BATCH = ["mix", "age"]
_MEASURED = [*DYNAMIC, "measured_static_modulus", "strength"]
_MAIN_COLUMNS = (
    "specimen",
    "p_velocity",
    "s_velocity",
    *DYNAMIC,
    "poisson",
    "measured_static_modulus",
    "static_poisson",
    "static_modulus",
)


def modulus_report(result: Moduli) -> Report:
    rows = shown_rows(result.specimens.assign(specimen=figures.specimen_labels(result)))
    many_flags = (rows["flags"] != "").sum() > MOST_FLAGS_NAMED  # fewer stand under the headline
    frost = not result.durability.empty
    # A freeze-thaw test asks for no estimate, unless the table brings tests to calibrate on.
    estimated = not frost or not result.calibration.empty
    if not estimated:
        rows = rows.assign(**dict.fromkeys(ESTIMATES, np.nan) | {"static_source": "", "strength_source": ""})

    def appendices() -> Iterator[Block]:
        if frost:
            yield from frost_appendix(result, rows)
        if estimated or _has(rows, *DYNAMIC):
            yield from _moduli(result, rows, estimated)
        yield from _working(result, rows)
        yield from _records(result, rows["specimen"])

    blocks = [
        *(frost_blocks(result) if frost else _answer(result, rows)),
        *other_test_blocks(result, rows),
        *(table_of(result, "Flags", rows, ("specimen", "flags"), brief=True) if many_flags else ()),
        *strength_table(result, rows),
        *calibration_blocks(result),
        *(_basis(result, rows) if estimated else ()),
        Signature(),
        Details(appendices),
    ]
    return Report("Resistance to freezing and thawing" if frost else _title(rows), blocks)


def _has(rows: pd.DataFrame, *columns: str) -> bool:
    return bool(rows.filter(columns).notna().any(axis=None))


def _title(rows: pd.DataFrame) -> str:
    if not _has(rows, *DYNAMIC):
        if "chord_modulus" in rows:
            return "Static modulus of elasticity"
        if "echo_frequency" in rows:
            return "Thickness by impact-echo"
        if _has(rows, "p_velocity", "s_velocity"):
            return "Pulse velocity"
    return "Dynamic and static modulus"


def _batch_means(result: Moduli, rows: pd.DataFrame) -> pd.DataFrame:
    """A specimen counts once. Static moduli are measured, else calibrated, else published: never mixed."""
    table = rows.assign(
        specimen=result.specimens["specimen"],
        mix=rows.get("mix", ""),
        calibrated=rows["static_source"].str.endswith(CALIBRATED),
    )
    table = table.reindex(columns=[*_BATCH, "specimen", *_MEASURED, *STATIC, "calibrated"])
    table = table.dropna(subset=_MEASURED, how="all")
    best = table.groupby(_BATCH, dropna=False)[["measured_static_modulus", "calibrated"]].transform("max")
    superseded = best["measured_static_modulus"].notna() | (table["calibrated"] < best["calibrated"])
    table.loc[superseded, STATIC] = np.nan
    specimens = table.groupby([*_BATCH, "specimen"], dropna=False, sort=False).mean()
    batches = specimens.groupby(_BATCH, dropna=False, sort=False)
    counts = {"specimens": batches.size(), "estimates": batches["static_modulus"].count()}
    return batches.mean().assign(**counts).reset_index()


def _answer(result: Moduli, rows: pd.DataFrame) -> Iterator[Block]:
    show, means = result.settings.show, _batch_means(result, rows)
    if _has(means, *DYNAMIC, "measured_static_modulus"):
        yield Note("How stiff is the concrete of each batch?")
        # One method for all, where there is one: moduli by different methods cannot be compared.
        methods = sorted(METHODS, key=lambda name: -means[name].count())
        for name, batches in means.groupby(_batch_names(means), sort=False):
            yield from _stiffness(str(name), batches, methods, show)
    elif _has(rows, "echo_thickness"):
        yield Headline("Thickness", _span(rows["echo_thickness"], "mm", show))
    elif _has(rows, "p_velocity") and "echo_frequency" not in rows:
        yield Headline("Pulse velocity", _span(rows["p_velocity"], "m/s", show))
    else:
        label = "Thickness" if "echo_frequency" in rows else "Modulus"
        yield Headline(label, "none", "the warnings say what is missing", "bad")
    if (means["specimens"] > 1).any():
        shown = [*rows.filter(_BATCH), "specimens", *_MEASURED[:-1], "static_modulus", "strength"]
        yield from table_of(result, "Batch means", means, shown, brief=True)
    if "echo_frequency" not in rows or _has(rows, *DYNAMIC):
        brief = len(rows) <= MOST_BRIEF_ROWS or len(means) == len(rows)
        yield from table_of(result, "Specimens", rows, _MAIN_COLUMNS, brief=brief)


def _batch_names(means: pd.DataFrame) -> "pd.Series[str]":
    """What follows the label of each batch's headline. Many batches share one headline."""
    if len(means) > MOST_HEADLINES:
        return pd.Series(f", means of {len(means)} batches", means.index)
    mixes = (", mix " + means["mix"]).where(means["mix"] != "", "")
    return mixes + means["age"].map(", {:.3g} days".format).where(means["age"].notna(), "")


def _span(values: Any, unit: str, show: Display) -> str:
    """From the least to the greatest of a column or a table, or one number where those are alike."""
    ends = dict.fromkeys(show.number(end, unit) for end in (np.nanmin(values), np.nanmax(values)))
    return f"{' to '.join(ends)} {show.unit(unit)}"


def _stiffness(name: str, batches: pd.DataFrame, methods: list[str], show: Display) -> Iterator[Headline]:
    for method in [method for method in methods if _has(batches, method)][:1]:
        detail = f"{METHODS[method]}, {counted(batches['specimens'].sum(), 'specimen')}"
        yield Headline(f"Dynamic modulus{name}", _span(batches[method], "GPa", show), detail)
    label = f"Static modulus{name}"
    if _has(batches, "measured_static_modulus"):
        yield Headline(label, _span(batches["measured_static_modulus"], "GPa", show), "measured")
    estimated = batches.dropna(subset="static_modulus")
    for calibrated, alike in estimated.groupby(estimated["calibrated"] > 0):
        basis = "calibrated estimate" if calibrated else "estimated by a published equation"
        if alike["estimates"].sum() < alike["specimens"].sum():
            basis += f", for {alike['estimates'].sum()} of {alike['specimens'].sum()} specimens"
        interval = f"; 90 % interval {_span(alike[STATIC], 'GPa', show)}" if len(alike) == 1 else ""
        yield Headline(label, _span(alike["static_modulus"], "GPa", show), basis + interval)


def _basis(result: Moduli, rows: pd.DataFrame) -> Iterator[Block]:
    yield Heading("Basis of the moduli")
    if _has(rows, *DYNAMIC):
        yield Note(
            "The dynamic moduli, Ed, follow ASTM C597 for the P and S waves and ASTM C215 for "
            f"resonance. They assume a Poisson's ratio of {result.settings.poisson:g}; a ratio in a "
            "table is measured. Compare them only within one method, size and shape."
        )
    if _has(rows, "chord_modulus"):
        yield Note(
            "A static modulus from a loading record is the chord of ASTM C469, up to 40 % of the "
            "strength or, where repeated loadings stop lower, to their top. The first of several "
            f"loadings is not counted. Not confirmed against the standard's text: {astm_c469.UNCONFIRMED}."
        )
    yield from estimate_basis(result, rows)


def _moduli(result: Moduli, rows: pd.DataFrame, estimated: bool) -> Iterator[Block]:
    def with_deviations(*names: str) -> list[str]:
        return ["specimen", *(column for name in names for column in (name, f"{name}_sd"))]

    yield Heading("Each specimen", appendix=True)
    inputs = rows.assign(mass=result.given["m"])
    if not estimated:  # the freeze-thaw readings have their own table
        rows = inputs = inputs[
            ~(inputs["cycles"] > 0) | inputs[["p_velocity", "s_velocity"]].notna().any(axis=1)
        ]
    yield from table_of(
        result, "Sizes and masses", inputs, ("specimen", "mix", "age", *SIZES, "mass", "density")
    )
    readings = (*with_deviations("p_velocity", "s_velocity"), *(f"{mode}_frequency" for mode in MODES))
    yield from table_of(result, "Velocities and frequencies", rows, readings)
    yield from table_of(
        result,
        "Dynamic moduli",
        rows,
        with_deviations(*DYNAMIC),
        "± is one standard deviation, from the picks, the sizes and the mass. It leaves out the "
        "assumed ratio.",
    )
    yield from table_of(
        result,
        "At the measured Poisson's ratio",
        rows,
        with_deviations("poisson", "shear_modulus", "ed_measured"),
        "From the two waves, else the torsional mode. The static equations do not hold for this modulus.",
    )
    if "chord_modulus" in rows and (rows["chord_modulus"] != rows["measured_static_modulus"]).any():
        yield from table_of(result, "Chord modulus", rows, ("specimen", "chord_modulus"))
    yield from static_table(result, rows)
    if result.durability.empty:
        yield from batch_blocks(result)


def _working(result: Moduli, table: pd.DataFrame) -> Iterator[Block]:
    """The first specimen of each pattern of measurements, so that every formula in use is shown."""
    pattern = result.specimens.filter(regex="^(ed_|diameter|echo_th|shear_m|chord)").notna()
    pattern["source"] = table["static_source"] + table.get("strength_source", "")
    shown = set[str]()
    yield Heading("Calculation", appendix=True)
    for place in pattern.drop_duplicates().index[:50]:
        steps = [
            *worked_steps(result.given, result.solved, place),
            *estimate_steps(result, table.iloc[place]),
        ]
        steps = list({(step.label, step.value): step for step in steps}.values())
        if chord := result.chords.get(place):
            steps += [astm_c469.CHORD.step("Chord modulus", "E", "GPa", **end) for end in chord.ends]
            if chord.poisson > 0:
                steps += [
                    astm_c469.POISSON.step("Static Poisson's ratio", "nu", "", **end) for end in chord.ends
                ]
        if formulas := {step.formula.source for step in steps if step.formula} - shown:
            shown |= formulas
            yield Steps(
                f"Specimen {table['specimen'][place]}",
                steps,
                units={"S1": "MPa", "S2": "MPa", "rho": "kg/m³"},
            )
    if not _has(table, *DYNAMIC, "p_velocity", "s_velocity"):
        return
    prisms = f" Not confirmed: {astm_c215.UNCONFIRMED}." if "width" in result.specimens else ""
    yield Note(
        "L, d, b and t are length, diameter, width and thickness in m; in a "
        "velocity, L is the path, and t and t0 are the arrival and the zero time in µs. "
        "n is a frequency in Hz and u the "
        f"assumed Poisson's ratio. The other specimens follow the same lines.{prisms}",
        "small",
    )


def _records(result: Moduli, names: "pd.Series[str]") -> Iterator[Block]:
    yield Heading("Records", appendix=True)
    tapped = result.resonances[result.resonances["record"] != ""]
    for title, picks in (("Arrivals", result.arrivals), ("Resonances", tapped)):
        columns = picks.columns.drop(["row", "channel", "automatic", "candidates", "flag"]).tolist()
        yield from table_of(result, title, picks, columns)
    yield from figures.record_figures(result, names)
    for row, chord in list(result.chords.items())[: result.settings.figures]:
        yield from figures.chord_figures(chord, names[row], result.settings.show)
