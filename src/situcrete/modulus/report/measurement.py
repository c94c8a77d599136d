"""The report of `modulus`."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from situcrete.core.display import Display
from situcrete.core.specimen_names import ESTIMATES
from situcrete.core.wording import counted
from situcrete.modulus.calibration import CALIBRATED
from situcrete.modulus.columns import DYNAMIC, MODES, SIZES
from situcrete.modulus.measurement import Moduli
from situcrete.modulus.model.moduli import worked_steps
from situcrete.modulus.notices import MOST_FLAGS_NAMED
from situcrete.modulus.report import figures
from situcrete.modulus.report.estimates import (
    calibration_blocks,
    estimate_basis,
    estimate_steps,
    estimate_tables,
    shown_rows,
)
from situcrete.modulus.report.frost import frost_appendix, frost_blocks
from situcrete.modulus.report.tables import MOST_HEADLINES, batch_blocks, other_test_blocks, table_of
from situcrete.report.blocks import Block, Details, Heading, Headline, Note, Report, Signature, Steps
from situcrete.standards import astm_c215, astm_c469

_METHODS = {
    "ed_longitudinal": "longitudinal resonance",
    "ed_transverse": "transverse resonance",
    "ed_p": "P wave",
    "ed_s": "S wave",
}
_BASES = {True: "calibrated", False: "by a published equation"}
_NO_NUMBER = "the flags say what is missing"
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
    flagged = rows[rows["flags"] != ""]
    # Fewer flags stand under the headline.
    many = flagged if len(flagged) > MOST_FLAGS_NAMED else flagged[:0]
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
        *table_of(result, "Flags", many, ("specimen", "flags"), brief=True),
        *calibration_blocks(result),
        *(_basis(result, rows) if estimated else ()),
        Signature(),
        Details(appendices),
    ]
    return Report("Resistance to freezing and thawing" if frost else _title(rows), blocks)


def _has(rows: pd.DataFrame, *columns: str) -> bool:
    return bool(rows.reindex(columns=columns).notna().any(axis=None))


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
    batch, estimated = ["mix", "age"], ["static_modulus", "static_lower", "static_upper"]
    table = rows.assign(
        specimen=result.specimens["specimen"],
        mix=rows.get("mix", ""),
        calibrated=rows["static_source"].str.endswith(CALIBRATED),
    ).reindex(
        columns=[
            *batch,
            "specimen",
            *DYNAMIC,
            *estimated,
            "measured_static_modulus",
            "strength",
            "calibrated",
        ]
    )
    table = table.dropna(subset=[*DYNAMIC, "measured_static_modulus", "strength"], how="all")
    best = table.groupby(batch, dropna=False)[["measured_static_modulus", "calibrated"]].transform("max")
    table.loc[
        best["measured_static_modulus"].notna() | (table["calibrated"] < best["calibrated"]), estimated
    ] = np.nan
    batches = table.groupby([*batch, "specimen"], dropna=False).mean().groupby(batch, dropna=False)
    return (
        batches.mean()
        .assign(specimens=batches.size(), estimates=batches["static_modulus"].count())
        .reset_index()
    )


def _answer(result: Moduli, rows: pd.DataFrame) -> Iterator[Block]:
    show, means = result.settings.show, _batch_means(result, rows)

    def span(label: str, values: "pd.Series[float]", unit: str, detail: str = "") -> list[Headline]:
        ends = dict.fromkeys(show.number(end, unit) for end in (values.min(), values.max()))
        return [Headline(label, f"{' to '.join(ends)} {show.unit(unit)}", detail)] if values.count() else []

    if _has(means, *DYNAMIC, "measured_static_modulus"):
        yield Note("How stiff is the concrete of each batch?")
        # One method for all, where there is one: moduli by different methods cannot be compared.
        methods = sorted(_METHODS, key=lambda name: -means[name].count())
        if len(means) > MOST_HEADLINES:
            detail = f"{_METHODS[methods[0]]}, means of {len(means)} batches"
            yield from span("Dynamic modulus", means[methods[0]], "GPa", detail)
            yield from span(
                "Static modulus, measured", means["measured_static_modulus"], "GPa", "batch means"
            )
            for calibrated, alike in means["static_modulus"].groupby(means["calibrated"] > 0):
                yield from span("Static modulus, estimated", alike, "GPa", _BASES[bool(calibrated)])
        else:
            for batch in means.to_dict("records"):
                yield from _headline(batch, methods, show)
    elif "echo_frequency" in rows:
        thickness = rows.get("echo_thickness", pd.Series())
        yield from span("Thickness", thickness, "mm") or [Headline("Thickness", "none", _NO_NUMBER, "bad")]
    else:
        yield from span("Pulse velocity", rows["p_velocity"], "m/s") or [
            Headline("Modulus", "none", _NO_NUMBER, "bad")
        ]
    if (means["specimens"] > 1).any():
        names = [name for name in ("mix", "age") if name in rows]
        shown = [*names, "specimens", *DYNAMIC, "measured_static_modulus", "static_modulus", "strength"]
        yield from table_of(result, "Batch means", means, shown, brief=True)
    if "echo_frequency" not in rows or _has(rows, *DYNAMIC):
        brief = len(rows) <= 12 or len(means) == len(rows)
        yield from table_of(result, "Specimens", rows, _MAIN_COLUMNS, brief=brief)


def _headline(batch: Mapping[Any, Any], methods: list[str], show: Display) -> Iterator[Headline]:
    age = "" if pd.isna(batch["age"]) else f"{batch['age']:.3g} days"
    name = ", ".join(filter(None, (batch["mix"] and f"Mix {batch['mix']}", age))) or "Mean"
    method = next((name for name in methods if pd.notna(batch[name])), None)
    measured, details = batch["measured_static_modulus"], [counted(batch["specimens"], "specimen")]
    if method is None:
        if pd.notna(measured):
            yield Headline(f"{name}: static modulus", show(measured, "GPa"), f"measured, {details[0]}")
        return
    if pd.notna(measured):
        details.append(f"static {show(measured, 'GPa')}, measured")
    elif pd.notna(batch["static_modulus"]):
        ends = " to ".join(show.number(batch[f"static_{end}"], "GPa") for end in ("lower", "upper"))
        basis = _BASES[batch["calibrated"] > 0]
        if batch["estimates"] < batch["specimens"]:
            basis += f", for {batch['estimates']} of them"
        details.append(f"static {show(batch['static_modulus'], 'GPa')} ({ends}), {basis}")
    yield Headline(
        f"{name}: dynamic modulus", show(batch[method], "GPa"), f"{_METHODS[method]}, {'; '.join(details)}"
    )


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
    yield from estimate_tables(result, rows)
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
        yield figures.chord_figure(chord, names[row], result.settings.show)
