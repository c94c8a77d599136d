"""The `flags` of each row, and the notices about rows. They mark a number, and never withhold it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np
import pandas as pd

from situcrete.core.notices import Notice
from situcrete.core.wording import listed
from situcrete.modulus.columns import DYNAMIC, FREQUENCIES, SERIES, WAVES
from situcrete.modulus.picks.chord import Chord
from situcrete.modulus.picks.specimen import MOVED, TYPED, Specimen
from situcrete.modulus.record import Flag
from situcrete.standards import astm_c215, bs1881_203
from situcrete.tables.table import Table

MOST_FLAGS_NAMED = 8
_READINGS = [
    "p_velocity",
    "s_velocity",
    *FREQUENCIES,
    *DYNAMIC,
    "chord_modulus",
    "strength",
    "measured_static_modulus",
    "mass_loss",
    "length_change",
]


def _outside(values: "pd.Series[float]", low: float, high: float) -> "pd.Series[bool]":
    return (values < low) | (values > high)


def _unusual_rows(rows: pd.DataFrame) -> Iterator[Flag]:
    """The limits are this project's own, for ordinary concrete."""
    timed = rows["p_arrival"].notna() | rows["s_arrival"].notna()
    short = rows["path_length"].fillna(rows["length"]) < bs1881_203.LEAST_PATH
    yield timed & short, f"the path is under {bs1881_203.LEAST_PATH:g} mm, which is short for concrete"
    yield (
        _outside(rows["p_velocity"], 2000, 5500),
        "the P velocity is unusual for concrete; check the path and time",
    )
    yield (
        _outside(rows["s_velocity"], 1100, 3300),
        "the S velocity is unusual for concrete; check the path and time",
    )
    yield _outside(rows["rho"], 1200, 2900), "the density is unusual for concrete; check the units"
    typed_over_weighed = rows["rho"] * rows["volume"] / rows["m"]
    yield (
        _outside(typed_over_weighed, 0.97, 1.03),
        "the density is over 3 % from mass over volume; check both",
    )
    impossible = rows["p_velocity"] <= 2**0.5 * rows["s_velocity"]
    yield impossible, "the P and S velocities give no possible Poisson's ratio, so one is wrong"
    yield _outside(rows["poisson"], 0.1, 0.35), "the measured Poisson's ratio is unusual; check the picks"

    # Over the resonant modulus, the study's means were 0.95 to 0.99, 1.2 to 1.4 and 0.8 to 1.05.
    resonant = rows["ed_longitudinal"].fillna(rows["ed_transverse"])
    yield (
        _outside(rows["ed_transverse"] / resonant, 0.88, 1.12),
        "the moduli from the two modes disagree; check the frequencies and sizes",
    )
    yield _outside(rows["ed_p"] / resonant, 0.85, 1.6), "the moduli from the P wave and resonance disagree"
    yield _outside(rows["ed_s"] / resonant, 0.65, 1.3), "the moduli from the S wave and resonance disagree"
    bar_velocity = (resonant * 1e9 / rows["rho"]) ** 0.5
    yield _outside(bar_velocity, 1800, 5200), "the frequency is unusual for concrete of this size"
    chord = rows["chord_modulus"]
    yield _outside(chord, 5, 70), "the chord modulus is unusual for concrete; check its file's units"
    yield _outside(chord / resonant, 0.45, 1.1), "the chord modulus and resonance disagree"
    odd_ratio = _outside(rows["static_poisson"], 0.1, 0.35)
    yield odd_ratio, "the static Poisson's ratio is unusual; check what the lateral gauge spans"
    twisted = (resonant + rows["shear_torsional"]).notna()
    yield (
        twisted & rows["poisson_modes"].isna(),
        "the torsional mode gives no possible Poisson's ratio; check its frequency",
    )
    stout = rows[["d", "b", "t"]].max(axis=1) / rows["L"] * astm_c215.LEAST_SLENDERNESS > 1.05
    tapped = rows["longitudinal_frequency"].notna() | rows["transverse_frequency"].notna()
    yield stout & tapped, "the specimen is too stout: resonance needs a length of twice the width"
    yield rows["mass_loss"] < -3, "the mass has risen more than water explains; check it"
    yield rows["segregation_index"] < 0.8, "the segment is over 20 % slower than its specimen's mean"


def _rows_without_numbers(rows: pd.DataFrame, slab: "pd.Series[bool]") -> Iterator[Flag]:
    """A thickness, a segregation index or a relative modulus is an answer in itself, and needs no modulus."""
    waves = (rows["p_velocity"].notna() | rows["s_velocity"].notna()) & ~slab
    surface, no_density = rows["surface"] > 0, rows["rho"].isna()
    yield waves & surface, "an indirect path crosses only the surface, so it gives no modulus"
    unweighed = waves & ~surface & rows["segregation_index"].isna() & no_density
    yield unweighed, "a modulus needs the density, or the mass and sizes"
    rung = rows[FREQUENCIES].drop(columns="echo_frequency").notna().any(axis=1) & rows["cycles"].isna()
    yield rung & (rows["m"] * rows["volume"]).isna(), "resonance needs the mass or density, and all sizes"
    yield rows["echo_frequency"].notna() & rows["p_velocity"].isna(), "a thickness needs the P velocity"
    no_static = rows[DYNAMIC].notna().any(axis=1) & rows["static_modulus"].isna()
    yield no_static & no_density, "a static modulus needs the density, or a calibration"
    yield no_static & ~no_density, "no equation for the static modulus holds at this density and modulus"


def row_flags(
    rows: pd.DataFrame, picked: Sequence[Specimen], chords: Mapping[int, Chord], others: Iterable[Flag]
) -> list[str]:
    """For each row, why a number is missing or should be looked at. `others` were raised elsewhere."""
    flags = defaultdict[int, list[str]](list)
    for specimen in picked:
        for measure, pick in specimen.picks.items():
            if pick.flag:
                subject = f"{measure} wave" if measure in WAVES else measure
                flags[specimen.place].append(f"{subject}: {pick.flag}")
    for row, chord in chords.items():
        if chord.flag:
            flags[row].append(f"loading record: {chord.flag}")
    slab = rows["echo_frequency"].notna() | rows["echo_record"].astype(bool)
    explained = rows.groupby(SERIES)["failed"].cummax() | rows.index.isin(list(flags))
    empty = rows[_READINGS].isna().all(axis=1) & ~explained, "the row has no record and no reading"
    for applies, flag in (*_unusual_rows(rows), *_rows_without_numbers(rows, slab), empty, *others):
        for row in applies.index[applies.to_numpy(bool)]:
            flags[row].append(flag)
    return [". ".join(text[0].upper() + text[1:] for text in dict.fromkeys(flags[row])) for row in rows.index]


def pick_notices(table: Table, picked: Sequence[Specimen]) -> Iterator[Notice]:
    # A typed time is taken to come from a zeroed instrument, unless other rows have a zero time.
    zeroed = any(zero.method == TYPED for specimen in picked for zero in specimen.zeros.values())
    for wave in WAVES:
        if rows := [
            specimen.place
            for specimen in picked
            if specimen.picks[wave].found
            and not specimen.zeros[wave].method
            and (zeroed or specimen.records(wave))
        ]:
            named = table.rows_named(np.array(rows))
            text = (
                f"No zero time is given for the {wave.upper()} wave in {named}, so any delay in "
                f'the instrument counts as travel and lowers the velocity. Give "{wave} zero time (us)".'
            )
            yield Notice("no-zero-time", "warning", text)
    if moved := [
        f"{specimen['specimen']} ({measure})"
        for specimen in picked
        for measure, pick in specimen.picks.items()
        if pick.method == MOVED
    ]:
        yield Notice("moved-picks", "warning", f"Picks moved by hand: {', '.join(dict.fromkeys(moved))}.")


def flag_notices(table: Table, rows: pd.DataFrame) -> Iterator[Notice]:
    flagged = rows[rows["flags"] != ""]
    if len(flagged) > MOST_FLAGS_NAMED:
        text = f"Check {table.rows_named(flagged.index.to_numpy())}. The table of flags says why."
        yield Notice("flagged", "warning", text)
        return
    for flags, own in flagged.groupby("flags", sort=False):
        names, place = listed(own["specimen"].unique()), table.rows_named(own.index.to_numpy())
        subject = (
            f"{names} ({place})"
            if table.header("specimen") or table.layout.across
            else place[0].upper() + place[1:]
        )
        yield table.notice("flagged", "warning", f"{subject}: {flags}.", at=own.index[0])
