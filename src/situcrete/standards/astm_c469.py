"""ASTM C469: the chord modulus, from 50 microstrain to 40 % of the ultimate stress."""

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.core.formula import Formula

UNCONFIRMED = "that the chord starts from the stress at 50 microstrain, and the formula of Poisson's ratio"
FIRST_STRAIN = 50.0
UPPER_SHARE = 0.4
_NEAR_ENOUGH = 0.95  # a loading that turns back this close to the upper stress still counts

CHORD = Formula("(S2 - S1)/(e2 - e1)*1000")
"""In GPa, from stresses in MPa and strains in microstrain."""
POISSON = Formula("(et2 - et1)/(e2 - e1)")
"""The static Poisson's ratio, from the lateral strains at the chord's ends."""


def chord_points(stress: Floats, strain: Floats, lateral: Floats, ultimate: float) -> list[dict[str, float]]:
    """The ends of the chord, for each loading that reaches the upper stress.

    Parameters
    ----------
    stress, strain, lateral
        The record: compressive stress [MPa], shortening and widening [µε]. `lateral` may be all NaN.
    ultimate
        The compressive strength [MPa].

    Returns
    -------
    The values that `CHORD` and `POISSON` take, by name.
    """
    upper, chords, start = UPPER_SHARE * ultimate, [], 0
    while (high := np.flatnonzero(stress[start:] >= _NEAR_ENOUGH * upper)).size:
        near = start + int(high[0])
        unloaded = np.flatnonzero(stress[near:] < upper / 2)
        stop = near + int(unloaded[0]) if unloaded.size else stress.size
        foot = near - int(stress[start : near + 1][::-1].argmin())
        top = near + int(stress[near:stop].argmax())
        if stress[foot] < upper / 2:
            loading = slice(foot, top + 1)
            chords.append(_chord(stress[loading], strain[loading], lateral[loading], upper))
        start = stop
    return chords


def _chord(stress: Floats, strain: Floats, lateral: Floats, upper: float) -> dict[str, float]:
    rising_stress, rising_strain = np.maximum.accumulate(stress), np.maximum.accumulate(strain)
    # A loading that starts from a preload or a set may never pass 50 microstrain.
    first, upper = max(FIRST_STRAIN, float(strain[0])), min(upper, float(stress[-1]))
    return {
        "S1": float(np.interp(first, rising_strain, stress)),
        "e1": first,
        "S2": upper,
        "e2": float(np.interp(upper, rising_stress, strain)),
        "et1": float(np.interp(first, rising_strain, lateral)),
        "et2": float(np.interp(upper, rising_stress, lateral)),
    }
