"""The measured static modulus, from a compression test's stress-strain file."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import numpy as np
import pandas as pd

from situcrete.core.progress import track
from situcrete.modulus.read.stress_strain import Loading, read_curve
from situcrete.modulus.record import NoNumberError, reading
from situcrete.standards import astm_c469

_CRUSHING_STRAIN = 1400.0  # microstrain; 40 % of the strength is reached well before it
_LEAST_SHARE = 0.3  # of the strength: European laboratories load to a third


@dataclass(frozen=True)
class Chord:
    """A chord modulus [GPa] and Poisson's ratio. ends: the values at the ends of each loading's chord."""

    file: str
    curve: Loading | None
    flag: str
    modulus: float = math.nan
    poisson: float = math.nan
    ends: Sequence[dict[str, float]] = ()


def measure_chords(rows: pd.DataFrame, encoding: str | None) -> dict[int, Chord]:
    """By row, for those that name a loading record."""
    loaded = rows.index[rows["stress_strain_record"] != ""]
    return {
        row: _chord(rows.iloc[row], encoding) for row in track(loaded, "Reading loading records", len(loaded))
    }


def _chord(specimen: "pd.Series[Any]", encoding: str | None) -> Chord:
    """Of several loadings the first only seats the gauges, and the others are averaged."""
    path, curve = specimen["stress_strain_record"], None
    try:
        with reading(path):
            curve = read_curve(
                path,
                encoding,
                area=specimen["volume"] / specimen["L"],
                gauge_length=specimen["gauge_length"],
                width=np.fmin(specimen["diameter"], specimen["width"]),
            )
        ultimate = _ultimate(curve, specimen["strength"])
        ends = astm_c469.chord_points(curve.stress, curve.strain, curve.lateral, ultimate)
        ends = ends[1:] or ends
        if not ends or any(end["e2"] <= end["e1"] or end["S2"] <= end["S1"] for end in ends):
            raise NoNumberError(
                "no loading rises from 50 microstrain to 40 % of the strength; check the units"
            )
    except NoNumberError as error:
        return Chord(path.name, curve, error.flag)
    moduli = [astm_c469.CHORD(**end) for end in ends]
    flag = "the loadings differ by more than 5 %" if np.ptp(moduli) > 0.05 * np.min(moduli) else curve.flag
    poisson = fmean(astm_c469.POISSON(**end) for end in ends)
    return Chord(path.name, curve, flag, fmean(moduli), poisson, ends)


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
