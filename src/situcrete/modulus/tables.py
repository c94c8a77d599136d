"""The layout of `modulus`'s result tables."""

from collections.abc import Sequence
from itertools import product
from pathlib import Path

import pandas as pd

from situcrete.core.glossary import key, split_header
from situcrete.core.specimen_names import ESTIMATES
from situcrete.modulus.columns import DYNAMIC, FREQUENCIES, MODES, SIZES, TAPS, WAVES
from situcrete.modulus.picks.specimen import Evidence, Specimen
from situcrete.modulus.record import Link, has_value
from situcrete.tables.schema import IGNORE, REMARKS
from situcrete.tables.table import Table

UNCERTAIN = ("p_velocity", "s_velocity", *DYNAMIC, "poisson", "shear_modulus", "ed_measured")
_LABELS = ("mix", "age", "segment", "cycles", *SIZES)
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
_COLUMNS = (
    "specimen",
    *_LABELS,
    "density",
    "p_velocity",
    "s_velocity",
    *FREQUENCIES,
    *DYNAMIC,
    "poisson",
    "shear_modulus",
    "ed_measured",
    *ESTIMATES,
    *_OTHER_RESULTS,
    *(f"{name}_sd" for name in UNCERTAIN),
    "flags",
)
_ONLY_IF_FILLED = (*_LABELS, "torsional_frequency", "echo_frequency", "strength_source", *_OTHER_RESULTS)
_ASKED_BY = {
    "torsional_frequency": "torsional_record",
    "echo_frequency": "echo_record",
    "chord_modulus": "stress_strain_record",
    "segregation_index": "segment",
    "relative_modulus": "cycles",
}
_NAMES_BY_UNIT = {
    "days": "age reference_age",
    "kg": "mass",
    "kg/m³": "density",
    "mm": "length diameter width thickness path_length echo_thickness",
    "m/s": "p_velocity s_velocity",
    "Hz": "frequency longitudinal_frequency transverse_frequency torsional_frequency echo_frequency "
    "resonances.automatic",
    "µs": "arrival zero_time arrivals.automatic",
    "GPa": "ed_p ed_s ed_longitudinal ed_transverse ed_measured shear_modulus dynamic_modulus chord_modulus "
    "measured_static_modulus static_modulus static_lower static_upper static_resonance static_p_wave "
    "static_s_wave",
    "MPa": "strength indicative_strength indicative_strength_lower indicative_strength_upper",
    "%": "damping longitudinal_damping transverse_damping torsional_damping relative_modulus mass_loss "
    "length_change cov cov_without published_error left_out_error",
}
UNITS = {
    column: unit
    for unit, names in _NAMES_BY_UNIT.items()
    for name in names.split()
    for column in (name, f"{name}_sd")
}
_READ_AND_CARRIED = (REMARKS, "cast_date", "test_date")
_NO_RECORD = Link("", Path())
_PICK_COLUMNS = "row specimen measure record channel value sd other method automatic candidates flag"


def specimens(rows: pd.DataFrame, table: Table) -> pd.DataFrame:
    """The main table. Columns of the user's own are carried along, for `compare` and `fit`."""
    filled = has_value(rows).any()
    for name, source in _ASKED_BY.items():
        filled[name] |= table.header(source) is not None
    ours = rows[[name for name in _COLUMNS if name not in _ONLY_IF_FILLED or filled[name]]]
    taken = set(map(key, _COLUMNS))
    for column in table.layout.columns:
        if column.meaning in _READ_AND_CARRIED:
            table = table.with_meaning(column.header, IGNORE)
    carried = table.carried().reset_index(drop=True)
    return ours.join(carried[[name for name in carried.columns if key(split_header(name)[0]) not in taken]])


def arrivals(picked: Sequence[Specimen]) -> pd.DataFrame:
    names = {"measure": "wave", "value": "arrival", "sd": "arrival_sd", "other": "zero_time"}
    return _picks(picked, WAVES, scale=1e6, decimals=1).rename(columns=names)


def resonances(picked: Sequence[Specimen]) -> pd.DataFrame:
    names = {"measure": "mode", "value": "frequency", "sd": "frequency_sd", "other": "damping"}
    return _picks(picked, TAPS, scale=1, decimals=0).rename(columns=names)


def _picks(picked: Sequence[Specimen], measures: Sequence[str], scale: float, decimals: int) -> pd.DataFrame:
    """A row for each record or typed value, with the pick that counts and the automatic one."""
    rows = []
    for specimen, measure in product(picked, measures):
        records = [*specimen.records(f"{measure} reference"), *specimen.records(measure)]
        if specimen.picks[measure].found and not specimen.records(measure):
            records.append(Evidence(measure, _NO_RECORD))
        for record in records:
            automatic, zero = record.pick, specimen.zeros.get(record.measure)
            pick = specimen.by_hand(record.measure) or automatic
            weighed = sorted(value for value in (*automatic.candidates, automatic.withheld) if value > 0)
            rows.append(
                (
                    specimen["row"],
                    specimen["specimen"],
                    record.measure,
                    record.link.written,
                    record.channel,
                    pick.value * scale,
                    pick.deviation * scale,
                    zero.value * scale if zero else pick.damping * 100,
                    pick.method,
                    automatic.value * scale,
                    "; ".join(dict.fromkeys(f"{value * scale:.{decimals}f}" for value in weighed)),
                    pick.flag,
                )
            )
    return pd.DataFrame(rows, columns=_PICK_COLUMNS.split())
