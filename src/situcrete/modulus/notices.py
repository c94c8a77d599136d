"""The `flags` of each row, and the notices about rows. They mark a number, and never withhold it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from situcrete.core.arrays import Bools, Floats
from situcrete.core.notices import Notice
from situcrete.core.wording import listed, rows_named
from situcrete.files.source import Source
from situcrete.modulus.columns import DYNAMIC, ECHO, SERIES, WAVES
from situcrete.modulus.model.batches import SUMMARISED
from situcrete.modulus.model.moduli import Figures
from situcrete.modulus.picks.evidence import MOVED
from situcrete.modulus.picks.specimens import Picked
from situcrete.modulus.read.wide import rows_written
from situcrete.standards import astm_c215, bs1881_203

MOST_FLAGS_NAMED = 8
Span = tuple[float, float]


@dataclass(frozen=True)
class UsualRanges:
    """This project's own, for ordinary concrete. The ratios are to the resonant modulus."""

    p_velocity: Span = (2000, 5500)  # m/s
    s_velocity: Span = (1100, 3300)
    bar_velocity: Span = (1800, 5200)  # sqrt(E / density): the usual P velocities, less 5 to 10 %
    poisson: Span = (0.1, 0.35)
    density: Span = (1200, 2900)  # kg/m³
    chord_modulus: Span = (5, 70)  # GPa
    chord_ratio: Span = (0.45, 1.1)
    transverse_ratio: Span = (0.88, 1.12)  # the study's group means gave 0.95 to 0.99
    p_ratio: Span = (0.85, 1.6)  # 1.2 to 1.4
    s_ratio: Span = (0.65, 1.3)  # 0.8 to 1.05
    least_segregation_index: float = 0.8
    most_mass_gain: float = 3.0  # %, of a specimen that was soaked before the test


USUAL = UsualRanges()


def _outside(values: Floats, span: Span) -> Bools:
    return (values < span[0]) | (values > span[1])


def _unusual_rows(figures: Figures, table: pd.DataFrame, slab: Bools) -> Iterator[tuple[Bools, str]]:
    """The rows to which each flag applies. `table` holds the results so far."""
    vp, vs, length = figures["p_velocity"], figures["s_velocity"], figures["L"]
    timed = ~np.isnan(figures["p_arrival"]) | ~np.isnan(figures["s_arrival"])
    path = np.where(np.isnan(figures["path"]), length, figures["path"])
    yield timed & (path * 1e3 < bs1881_203.LEAST_PATH), "the path is short for concrete"
    yield _outside(vp, USUAL.p_velocity), "the P velocity is unusual for concrete"
    yield _outside(vs, USUAL.s_velocity), "the S velocity is unusual for concrete"
    yield _outside(figures["rho"], USUAL.density), "the density is unusual for concrete; check the units"
    mismatch = figures["rho"] * figures["volume"] / figures["m"]
    yield _outside(mismatch, (0.97, 1.03)), "the density disagrees with the mass and sizes"
    yield vp <= 2**0.5 * vs, "the P and S velocities give no possible Poisson's ratio, so one is wrong"
    yield _outside(figures["poisson"], USUAL.poisson), "the measured Poisson's ratio is unusual"

    longitudinal, transverse = figures["ed_longitudinal"], figures["ed_transverse"]
    resonant = np.where(np.isnan(longitudinal), transverse, longitudinal)
    yield _outside(transverse / resonant, USUAL.transverse_ratio), "the moduli from the two modes disagree"
    for wave, span in (("p", USUAL.p_ratio), ("s", USUAL.s_ratio)):
        apart = _outside(figures[f"ed_{wave}"] / resonant, span)
        yield apart, f"the moduli from the {wave.upper()} wave and resonance disagree"
    bar_velocity = np.sqrt(resonant * 1e9 / figures["rho"])
    yield _outside(bar_velocity, USUAL.bar_velocity), "the frequency is unusual for concrete of this size"
    chord = table["chord_modulus"].to_numpy()
    odd_chord = _outside(chord, USUAL.chord_modulus)
    yield odd_chord, "the chord modulus is unusual for concrete; check its file's units"
    yield _outside(chord / resonant, USUAL.chord_ratio), "the chord modulus and resonance disagree"
    odd_ratio = _outside(table["static_poisson"].to_numpy(), USUAL.poisson)
    yield odd_ratio, "the static Poisson's ratio is unusual; check what the lateral gauge spans"
    twisted = ~np.isnan(resonant + figures["shear_torsional"])
    yield twisted & np.isnan(figures["poisson_modes"]), "the torsional mode gives no possible Poisson's ratio"
    stoutness = np.fmax(figures["d"], np.fmax(figures["b"], figures["t"])) / length
    stout = stoutness * astm_c215.LEAST_SLENDERNESS > 1.05
    tapped = ~np.isnan(np.fmax(figures["longitudinal_frequency"], figures["transverse_frequency"]))
    yield stout & tapped, "the specimen is too stout for the resonance formulas"

    yield table["mass_loss"].to_numpy() < -USUAL.most_mass_gain, "the mass has risen more than water explains"

    waves, surface = ~np.isnan(vp) | ~np.isnan(vs), figures["surface"] > 0
    yield waves & surface & ~slab, "an indirect path crosses only the surface, so it gives no modulus"
    # A segregation index or a relative modulus is an answer in itself.
    segment, cycled = (table[name].notna().to_numpy() for name in ("segregation_index", "cycles"))
    no_density, no_mass = np.isnan(figures["rho"]), np.isnan(figures["m"] * figures["volume"])
    yield (
        waves & ~surface & ~slab & ~segment & no_density,
        "a modulus needs the density, or the mass and sizes",
    )
    rung = tapped | ~np.isnan(figures["torsional_frequency"])
    yield rung & ~cycled & no_mass, "resonance needs the mass or density, and all sizes"
    yield ~np.isnan(figures["echo_frequency"]) & np.isnan(vp), "a thickness needs the P velocity"
    dynamic = table[list(DYNAMIC)].notna().any(axis=1)
    no_static = (dynamic & table["static_modulus"].isna()).to_numpy()
    yield no_static & no_density, "a static modulus needs the density, or a calibration"
    yield no_static & ~no_density, "no static equation holds for this density and modulus"


def row_flags(rows: pd.DataFrame, picked: Picked, solved: Figures, stray: pd.DataFrame) -> list[str]:
    """For each row, why a number is missing or should be looked at."""
    flags: list[list[str]] = []
    for row, of_calibration in zip(rows.index, rows["calibration_flags"], strict=True):
        causes = {
            f"{wave.upper()} wave": passage.arrival.flag for wave, passage in picked.passages[row].items()
        }
        causes |= {mode: pick.flag for mode, pick in picked.frequencies[row].items()}
        causes["chord"] = picked.chords[row].flag if row in picked.chords else ""
        of_picks = [f"{subject}: {cause}" for subject, cause in causes.items() if cause]
        flags.append([*of_calibration.splitlines(), *of_picks])
    segregated = rows["segregation_index"].to_numpy() < USUAL.least_segregation_index
    readings = [name for name in rows.columns if name.endswith(("_velocity", "_frequency"))]
    readings += [
        *DYNAMIC,
        "chord_modulus",
        "strength",
        "measured_static_modulus",
        "mass_loss",
        "length_change",
    ]
    failed = rows.groupby(SERIES)["failed"].cummax().to_numpy(bool)
    nothing = rows[readings].isna().all(axis=1).to_numpy() & ~failed
    echoes = [picked.frequencies[row][ECHO] for row in rows.index]
    tests = [
        *_unusual_rows(solved, rows, np.array([each.found or bool(each.flag) for each in echoes])),
        (nothing & ~np.array([any(own) for own in flags]), "the row has no record and no reading"),
        (segregated, "the segment is much slower than its specimen"),
        *((stray[name].to_numpy(), f"outlier in its batch: {label}") for name, label in SUMMARISED.items()),
    ]
    for applies, flag in tests:
        for place in np.flatnonzero(applies):
            flags[place].append(flag)
    return [". ".join(text[0].upper() + text[1:] for text in dict.fromkeys(own)) for own in flags]


def zero_time_notices(frame: pd.DataFrame, picked: Picked) -> Iterator[Notice]:
    """A typed time is taken to come from a zeroed instrument, unless other rows have a zero time."""
    zeroed = frame[["p_zero_time", "s_zero_time"]].notna().any(axis=None)
    for wave in WAVES:
        passages = {row: picked.passages[row][wave] for row in frame.index}
        expected = frame.index if zeroed else frame.index[frame[f"{wave}_record"] != ""]
        if rows := [row for row in expected if passages[row].arrival.found and not passages[row].zero.method]:
            yield Notice(
                "no-zero-time",
                "warning",
                f"No zero time is given for the {wave.upper()} wave in {rows_named(rows)}, so any delay "
                "in the instrument counts as travel and lowers the velocity.",
            )


def moved_pick_notices(arrivals: pd.DataFrame, resonances: pd.DataFrame) -> Iterator[Notice]:
    moved = [
        f"{each.specimen} ({each.mode})"
        for table in (arrivals.rename(columns={"wave": "mode"}), resonances)
        for each in table[table["method"] == MOVED].itertuples()
    ]
    if moved:
        yield Notice("moved-picks", "warning", f"Picks moved by hand: {', '.join(dict.fromkeys(moved))}.")


def flag_notices(source: Source, rows: pd.DataFrame) -> Iterator[Notice]:
    flagged = rows[rows["flags"] != ""]
    if len(flagged) > MOST_FLAGS_NAMED:
        text = (
            f"The table of flags says why {rows_written(source, flagged.index)} lack a number or need a look."
        )
        yield Notice("flagged", "warning", text)
        return
    for flags, own in flagged.groupby("flags", sort=False):
        text = f"{listed(own['specimen'].unique())} ({rows_written(source, own.index)}): {flags}."
        yield source.notice("flagged", "warning", text, row=own.index[0])
