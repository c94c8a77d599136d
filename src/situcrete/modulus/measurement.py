"""The `modulus` job: from a table of specimens and their records to checked moduli."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from situcrete.core.errors import InputError
from situcrete.core.verdicts import lowered, try_other_readings
from situcrete.core.wording import listed
from situcrete.modulus import tables
from situcrete.modulus.calibration import calibrate
from situcrete.modulus.columns import DYNAMIC, FREQUENCIES, MODES, TAPS, TYPED_READINGS, WAVES
from situcrete.modulus.durability import Durability, doubts, durability
from situcrete.modulus.model import batches
from situcrete.modulus.model.moduli import Figures, propagate, sizes, solve
from situcrete.modulus.model.static import estimates
from situcrete.modulus.notices import flag_notices, pick_notices, row_flags
from situcrete.modulus.picks.chord import Chord, measure_chords
from situcrete.modulus.picks.picking import pick_all
from situcrete.modulus.picks.specimen import Specimen
from situcrete.modulus.read.specimens import read_specimens
from situcrete.modulus.saved import CalibrationInput, TestedSpecimens, open_calibration
from situcrete.modulus.settings import ModulusSettings
from situcrete.result import Result
from situcrete.standards.published.catalogue import find, giving
from situcrete.standards.published.equation import Equation
from situcrete.tables.table import Table, TableInput

_SAME_FACTOR = 0.005  # of a durability factor, which is reported as a whole number
_REPEATED_FACTOR = 0.05  # the scatter between two sets of readings


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Moduli(Result):
    """The result of `measure_modulus`. Moduli are in GPa, strengths in MPa and velocities in m/s.

    Attributes
    ----------
    specimens
        A row for each reading of the input, with the user's other columns carried along.

        - `p_velocity`, `s_velocity`, each mode's `_frequency` [Hz] and `_damping` [% of critical].
        - `ed_p`, `ed_s`, `ed_longitudinal`, `ed_transverse`: dynamic moduli at the assumed Poisson's ratio.
        - `poisson`, from P and S or else from torsion; `shear_modulus`; `ed_measured`, at that ratio.
        - `static_modulus`, its 5 % and 95 % points `static_lower` and `static_upper`, and `static_source`:
          an estimate from resonance, else P, else S. If calibrated, from the method with the narrowest
          interval. `static_resonance`, `static_p_wave` and `static_s_wave` are the published estimates.
        - `indicative_strength`, with `_lower` and `_upper`: only where measured strengths calibrate it.
        - Where the table asks for them: `measured_static_modulus`, `chord_modulus`, `static_poisson`,
          `echo_thickness` [mm], `segregation_index`, `relative_modulus`, `mass_loss`, `length_change` [%].
        - A name that ends in `_sd`: one standard deviation. `flags`: why a number is missing or doubtful.
    arrivals, resonances
        Each record's channel, pick [µs or Hz], uncertainty, method, other candidates and flag.
    batches
        Count, mean and coefficient of variation by mix, age and cycles, with and without outliers.
    growth
        Each batch's mean beside the one that ACI 209R expects.
    durability, mix_durability
        Each specimen's durability factor, the mode that it follows, and its last mass loss and length
        change; each mix's means, and its least and greatest factor.
    calibration, left_out
        By quantity and method, the tests' count, their ratio to the published equation, and its error and
        the calibration's [%]; each test, with its published estimate and that from the other batches.
    """

    specimens: pd.DataFrame
    arrivals: pd.DataFrame
    resonances: pd.DataFrame
    batches: pd.DataFrame
    growth: pd.DataFrame
    durability: pd.DataFrame
    mix_durability: pd.DataFrame
    calibration: pd.DataFrame
    left_out: pd.DataFrame
    tested: TestedSpecimens
    settings: ModulusSettings
    strength_equation: Equation
    growth_equation: Equation
    table: Table
    picked: list[Specimen]
    chords: dict[int, Chord]
    given: Figures
    solved: Figures

    def units(self) -> Mapping[str, str]:
        return tables.UNITS

    @property
    def can_save(self) -> bool:
        return not self.tested.frame.empty

    def document(self) -> Mapping[str, Any]:
        return self.tested.document()


def run_modulus(given_table: TableInput, calibration: CalibrationInput, settings: ModulusSettings) -> Moduli:
    strength = _equation(
        settings.strength_equation, ("static_modulus", "density"), "gives no strength from a modulus"
    )
    growth = _equation(settings.growth_equation, ("strength_28", "age"), "is no equation of growth with age")
    earlier = open_calibration(calibration, settings.poisson)
    table = read_specimens(given_table, settings)
    picked = pick_all(table, settings)
    _require_a_record(table, picked)
    given, uncertain = _inputs(table.frame, picked, settings)
    solved = solve(given)
    deviations = propagate(given, uncertain, tables.UNCERTAIN)
    figures: dict[Any, Any] = {
        **table.frame.to_dict("series"),
        **solved,
        **{f"{name}_sd": deviation for name, deviation in deviations.items()},
        **{f"{mode}_damping": [100 * specimen.picks[mode].damping for specimen in picked] for mode in MODES},
        **estimates(solved, deviations),
        "density": solved["rho"],
    }
    rows = pd.DataFrame(figures)
    chords = measure_chords(rows, settings.encoding)
    rows["chord_modulus"] = pd.Series({row: chord.modulus for row, chord in chords.items()}, dtype=float)
    rows["static_poisson"] = pd.Series({row: chord.poisson for row, chord in chords.items()}, dtype=float)
    rows["segregation_index"] = batches.segregation_index(rows)
    frost = durability(rows, table, settings)
    # A durability factor is a verdict, so every other reading of the sheet is tried against it.
    table = table.with_notices(*doubts(table, settings))
    try_other_readings(table.notices, settings, partial(_fall_in_factors, table, frost))
    calibrated = calibrate(rows.assign(**frost.readings), earlier, strength)
    rows = calibrated.rows
    summary, outliers = batches.summarise(rows)
    rows["flags"] = row_flags(rows, picked, chords, [*calibrated.flags, *outliers])
    notices = (*frost.notices, *calibrated.notices, *pick_notices(table, picked), *flag_notices(table, rows))
    for place, flag in frost.flags.items():
        rows.loc[place, "flags"] = f"{flag.capitalize()}. {rows['flags'][place]}".strip(". ")
    return Moduli(
        specimens=tables.specimens(rows, table),
        arrivals=tables.arrivals(picked),
        resonances=tables.resonances(picked),
        batches=summary,
        growth=batches.growth(summary, growth),
        durability=frost.table,
        mix_durability=frost.by_mix,
        calibration=calibrated.summary,
        left_out=calibrated.tests,
        tested=TestedSpecimens(calibrated.tested, settings.poisson),
        settings=settings,
        sources=(table,),
        table=table,
        notices=notices,
        strength_equation=strength,
        growth_equation=growth,
        picked=picked,
        chords=chords,
        given=given,
        solved=solved,
    )


def _equation(name: str, inputs: tuple[str, ...], refusal: str) -> Equation:
    equation, suitable = find(name), giving("strength", inputs)
    if equation not in suitable:
        names = ", ".join(other.name for other in suitable)
        raise InputError(f"{equation.name} {refusal}", f"Choose from: {names}")
    return equation


def _fall_in_factors(table: Table, taken: Durability, other: ModulusSettings) -> str:
    """Which durability factors the other reading of the table lowers or ends."""
    if taken.table["durability_factor"].isna().all():
        return ""
    read = read_specimens(table, other)
    picked = pick_all(read, other)
    # A second column of frequencies is followed alone, or the first would hide what it says.
    added = [
        mode for mode in MODES if read.header(f"{mode}_frequency") and not table.header(f"{mode}_frequency")
    ]
    rows = read.frame.assign(**dict.fromkeys(FREQUENCIES, np.nan))
    for mode in added or MODES:
        rows[f"{mode}_frequency"] = [specimen.picks[mode].value for specimen in picked]
    found = durability(rows, read, other).factors
    fallen = lowered(taken.factors, found, _REPEATED_FACTOR if added else _SAME_FACTOR)
    fallen = [name for name in fallen if not added or found.get(name, np.nan) >= 0]
    return f"the durability factor of {listed(fallen)} is lower or unknown" if fallen else ""


def _require_a_record(table: Table, picked: list[Specimen]) -> None:
    """If no record can be found and nothing is typed, the paths are wrong, not the records."""
    named = [(specimen.place, evidence) for specimen in picked for evidence in specimen.evidence]
    typed = table.frame[TYPED_READINGS].notna().any(axis=None) or table.header("stress_strain_record")
    if named and not typed and not any(evidence.link.path.is_file() for _, evidence in named):
        place, first = named[0]
        cause = f'No record that the table names can be found; the first is "{first.link.written}"'
        mend = "Write each path from the table's own folder"
        raise table.error(cause, mend, at=place, column=f"{first.measure.split()[0]}_record")


def _inputs(
    frame: pd.DataFrame, picked: list[Specimen], settings: ModulusSettings
) -> tuple[Figures, Figures]:
    """What was measured, and the standard deviation of each."""
    given = sizes(frame, settings.poisson)
    per_cent = dict.fromkeys(("L", "d", "b", "t", "path"), settings.size_uncertainty)
    per_cent |= dict.fromkeys(("m", "rho"), settings.mass_uncertainty)
    picks = {f"{mode}_frequency": [specimen.picks[mode] for specimen in picked] for mode in TAPS}
    for wave in WAVES:
        picks[f"{wave}_arrival"] = [specimen.picks[wave] for specimen in picked]
        picks[f"{wave}_zero"] = [specimen.zeros[wave] for specimen in picked]
        given[f"{wave}_velocity"] = frame[f"{wave}_velocity"].where(frame[f"{wave}_pick"].isna()).to_numpy()
        per_cent[f"{wave}_velocity"] = settings.typed_uncertainty
    for name in DYNAMIC:
        # A reading comes first, so that our own output is worked out afresh when it is read again.
        given[f"typed_{name}"] = frame[name].to_numpy()
        per_cent[f"typed_{name}"] = 2 * settings.typed_uncertainty
    uncertain = {name: given[name] * share / 100 for name, share in per_cent.items()}
    for name, own in picks.items():
        scale = 1 if name in FREQUENCIES else 1e6
        given[name], uncertain[name] = scale * np.array([(pick.value, pick.deviation) for pick in own]).T
    return given, uncertain
