"""The layout of `modulus`'s result tables."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import pandas as pd

from situcrete.core.glossary import key, split_header
from situcrete.core.specimen_names import ESTIMATES
from situcrete.modulus.columns import DYNAMIC, MODES, SIZES, TAPS, WAVES
from situcrete.modulus.model.moduli import Figures
from situcrete.modulus.picks.evidence import MOVED, TYPED
from situcrete.modulus.picks.specimens import Picked
from situcrete.modulus.read.specimens import SpecimenTable
from situcrete.modulus.record import PickedValue

UNCERTAIN = ("p_velocity", "s_velocity", *DYNAMIC, "poisson", "shear_modulus", "ed_measured")
_FREQUENCIES = tuple(f"{mode}_frequency" for mode in TAPS)
_CARRIED = ("specimen", "mix", "age", "segment", "cycles", *SIZES)
_MODULI = (*DYNAMIC, "shear_modulus", "ed_measured")
_DEVIATIONS = tuple(f"{name}_sd" for name in UNCERTAIN)
_RESULTS = (*DYNAMIC, "poisson", "shear_modulus", "ed_measured", *ESTIMATES)
_OTHER_RESULTS = (
    "chord_modulus",
    "static_poisson",
    "measured_static_modulus",
    "strength",
    *(f"{mode}_damping" for mode in MODES),
    "echo_thickness",
    "segregation_index",
    "relative_modulus",
    "mass_loss",
    "length_change",
)
_READINGS = ("density", "p_velocity", "s_velocity", *_FREQUENCIES)
_COLUMNS = (*_CARRIED, *_READINGS, *_RESULTS, *_OTHER_RESULTS, *_DEVIATIONS, "flags")
_ONLY_IF_FILLED = (*_CARRIED[1:], "torsional_frequency", "echo_frequency", "strength_source", *_OTHER_RESULTS)
_ASKED_BY = {
    "torsional_frequency": "torsional_record",
    "echo_frequency": "echo_record",
    "chord_modulus": "stress_strain_record",
    "segregation_index": "segment",
    "relative_modulus": "cycles",
}
UNITS = {
    "age": "days",
    "reference_age": "days",
    "mass": "kg",
    "density": "kg/m³",
    **dict.fromkeys((*SIZES, "echo_thickness"), "mm"),
    **dict.fromkeys((f"{wave}_velocity{tail}" for wave in WAVES for tail in ("", "_sd")), "m/s"),
    **dict.fromkeys((*_FREQUENCIES, "frequency", "frequency_sd", "resonances.automatic"), "Hz"),
    **dict.fromkeys((f"{name}{tail}" for name in _MODULI for tail in ("", "_sd")), "GPa"),
    **dict.fromkeys((name for name in ESTIMATES if "static" in name and "source" not in name), "GPa"),
    **dict.fromkeys(("chord_modulus", "measured_static_modulus"), "GPa"),
    **dict.fromkeys(("strength", *(name for name in ESTIMATES if "indicative" in name)), "MPa"),
    **dict.fromkeys(("mass_loss", "length_change", "published_error", "left_out_error"), "%"),
    "dynamic_modulus": "GPa",
    **dict.fromkeys(
        (*(f"{mode}_damping" for mode in MODES), "damping", "relative_modulus", "cov", "cov_without"), "%"
    ),
    **dict.fromkeys(("arrival", "arrival_sd", "zero_time", "arrivals.automatic"), "µs"),
}


def measured(frame: pd.DataFrame, picked: Picked, solved: Figures, deviations: Figures) -> pd.DataFrame:
    """What the table gave and what was measured, by row number."""
    columns: dict[str, Any] = {name: frame[name] for name in _CARRIED}
    columns |= {name: frame[name] for name in ("strength", "measured_static_modulus", "failed")}
    columns |= {name: solved[name] for name in (*UNCERTAIN, *_FREQUENCIES, "echo_thickness")}
    columns |= {f"{name}_sd": deviations[name] for name in UNCERTAIN}
    for mode in MODES:
        columns[f"{mode}_damping"] = [100 * picked.frequencies[row][mode].damping for row in frame.index]
    columns["chord_modulus"] = pd.Series(
        {row: chord.modulus for row, chord in picked.chords.items()}, dtype=float
    )
    columns["static_poisson"] = pd.Series(
        {row: chord.poisson for row, chord in picked.chords.items()}, dtype=float
    )
    return pd.DataFrame({**columns, "density": solved["rho"]}, index=frame.index)


def specimens(rows: pd.DataFrame, table: SpecimenTable) -> pd.DataFrame:
    """The main table. Columns of the user's own are carried along, for `compare` and `fit`."""
    filled = (rows.notna() & (rows != "")).any()
    for name, source in _ASKED_BY.items():
        filled[name] |= table.header(source) is not None
    ours = rows[[name for name in _COLUMNS if name not in _ONLY_IF_FILLED or filled[name]]]
    taken = set(map(key, _COLUMNS))
    others = {
        name: cells for name, cells in table.unread_cells.items() if key(split_header(name)[0]) not in taken
    }
    return ours.assign(**others).reset_index(drop=True)


def arrivals(frame: pd.DataFrame, picked: Picked) -> pd.DataFrame:
    def figures(row: int, wave: str, pick: PickedValue) -> tuple[float, float, float]:
        zero = picked.passages[row][wave].zero.value if wave in WAVES else math.nan
        return pick.value * 1e6, pick.deviation * 1e6, zero * 1e6

    used = {(row, wave): picked.passages[row][wave].arrival for row in frame.index for wave in WAVES}
    rows = list(_pick_rows(frame, picked, used, figures, scale=1e6, decimals=1))
    names = "row specimen wave record channel arrival arrival_sd zero_time method automatic candidates flag"
    return pd.DataFrame(rows, columns=names.split())


def resonances(frame: pd.DataFrame, picked: Picked) -> pd.DataFrame:
    def figures(row: int, mode: str, pick: PickedValue) -> tuple[float, float, float]:
        return pick.value, pick.deviation, pick.damping * 100

    used = {(row, mode): pick for row in frame.index for mode, pick in picked.frequencies[row].items()}
    rows = list(_pick_rows(frame, picked, used, figures, scale=1, decimals=0))
    names = "row specimen mode record channel frequency frequency_sd damping method automatic candidates flag"
    return pd.DataFrame(rows, columns=names.split())


def _pick_rows(
    frame: pd.DataFrame,
    picked: Picked,
    used: dict[tuple[int, str], PickedValue],
    figures: Callable[[int, str, PickedValue], tuple[float, float, float]],
    scale: float,
    decimals: int,
) -> Iterator[tuple[Any, ...]]:
    """A row for each record or typed value, with the pick that counts and the automatic one."""
    records: dict[tuple[int, str], list[tuple[str, str, str, PickedValue]]] = {}
    for each in picked.evidence:
        entry = each.measure, each.link.written, each.channel, each.pick
        records.setdefault((each.row, each.measure.split()[0]), []).append(entry)
    names = frame["specimen"].to_dict()
    for (row, measured), final in used.items():
        overrides, own = final.method in (TYPED, MOVED), records.get((row, measured), [])
        if overrides and final.found and all(entry[0] != measured for entry in own):
            own.append((measured, "", "", PickedValue()))
        for measure, record, channel, automatic in own:
            pick = final if overrides and measure == measured else automatic
            weighed = (*automatic.candidates, *[automatic.withheld] * (automatic.withheld > 0))
            rivals = dict.fromkeys(f"{value * scale:.{decimals}f}" for value in sorted(weighed))
            how = pick.method, automatic.value * scale, "; ".join(rivals), pick.flag
            yield row, names[row], measure, record, channel, *figures(row, measure, pick), *how
