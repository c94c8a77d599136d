"""The measured static modulus, from a compression test's stress-strain file."""

import math
from dataclasses import dataclass, field
from statistics import fmean

import numpy as np
import pandas as pd

from situcrete.core.errors import InputError
from situcrete.core.progress import track
from situcrete.modulus.picks.specimen import cause_of
from situcrete.modulus.read.stress_strain import Loading, LoadingRecord, read_curve
from situcrete.modulus.record import NoNumberError
from situcrete.standards import astm_c469

_CRUSHING_STRAIN = 1400.0  # microstrain; 40 % of the strength is reached well before it
_LEAST_SHARE = 0.3  # of the strength: European laboratories load to a third


@dataclass(frozen=True)
class Chord:
    """A chord modulus [GPa] and Poisson's ratio. gauges: the columns whose mean is the strain."""

    record: LoadingRecord
    modulus: float = math.nan
    poisson: float = math.nan
    ends: list[dict[str, float]] = field(default_factory=list)
    gauges: list[str] = field(default_factory=list)
    flag: str = ""


def measure_chords(rows: pd.DataFrame, encoding: str | None) -> dict[int, Chord]:
    """By row, for those that name a loading record."""
    loaded, chords = rows.index[rows["stress_strain_record"] != ""], {}
    for row in track(loaded, "Reading loading records", len(loaded)):
        cells = rows.iloc[row]
        record = LoadingRecord(
            path=cells["stress_strain_record"],
            area=cells["volume"] / cells["L"],
            gauge_length=cells["gauge_length"],
            width=np.fmin(cells["diameter"], cells["width"]),
            encoding=encoding,
        )
        chords[row] = _chord(record, cells["strength"])
    return chords


def _chord(record: LoadingRecord, strength: float) -> Chord:
    """Of several loadings the first only seats the gauges, and the others are averaged."""
    try:
        curve = read_curve(record)
        ends = astm_c469.chord_points(curve.stress, curve.strain, curve.lateral, _ultimate(curve, strength))
        ends = ends[1:] or ends
        if not ends or any(end["e2"] <= end["e1"] or end["S2"] <= end["S1"] for end in ends):
            raise NoNumberError(
                "no loading rises from 50 microstrain to 40 % of the strength; check the units"
            )
    except (NoNumberError, InputError) as error:
        return Chord(record, flag=cause_of(error).flag)
    moduli = [float(astm_c469.CHORD(**end)) for end in ends]
    flag = "the loadings differ by more than 5 %" if max(moduli) > 1.05 * min(moduli) else curve.flag
    poisson = fmean(float(astm_c469.POISSON(**end)) for end in ends)
    return Chord(record, fmean(moduli), poisson, ends, curve.gauges, flag)


def _ultimate(curve: Loading, strength: float) -> float:
    """The stress to 40 % of which the chord runs. Loadings repeated to a lower stress end at their top."""
    top = float(curve.stress.max())
    if math.isnan(strength):
        if np.ptp(curve.strain) < _CRUSHING_STRAIN:
            raise NoNumberError("the test stops short of failure, so the table must give the strength")
        return top
    implied = top / astm_c469.UPPER_SHARE
    repeated = len(astm_c469.chord_points(curve.stress, curve.strain, curve.lateral, implied)) > 1
    return min(implied, strength) if repeated and top >= _LEAST_SHARE * strength else strength
