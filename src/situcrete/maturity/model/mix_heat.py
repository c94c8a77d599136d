"""A mix's heat, from the logs of its earlier pours or from a calorimeter."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from situcrete.core.arrays import Floats, root_mean_square
from situcrete.maturity.model.air import Air
from situcrete.maturity.model.hydration import EQUIVALENT_AGES, share_released
from situcrete.maturity.model.probes import HOUR
from situcrete.maturity.model.section import Section

_FITTED_DAYS = 4.0  # later, the forms may have been struck
# Loose priors, as mean and standard deviation: ln of the ultimate rise in K, of tau in days and of beta.
_MEAN, _SPREAD = np.log([50.0, 0.6, 1.2]), np.array([0.5, 0.7, 0.5])
_LOGGED_AIR_SD, _UNLOGGED_AIR_SD = 2.0, 6.0  # K, of the surroundings about the air or the first reading
# A probe may lie in the air for some hours before the concrete covers it.
_SETTLING_HOURS, _PLACED_SD = 3, 4.0
_NOISE = 3.0  # K; far above a probe's own, because the errors of successive hours are alike


@dataclass(frozen=True)
class EarlierPour:
    """The readings in °C of its core, with none missing, at `ages` in days."""

    ages: Floats
    core: Floats
    air: Air | None


def rise_from_pours(pours: Sequence[EarlierPour], section: Section) -> tuple[Floats, float]:
    """Fit an exponential hydration curve to pours of this section, by least squares.

    Each pour's surroundings may be warmer than its air by a steady amount, as from the sun.

    Returns
    -------
    The adiabatic rise at each of `EQUIVALENT_AGES`, and the fit's root mean square error, both in K.
    """
    from scipy.optimize import least_squares

    def rise_of(scores: Floats) -> Floats:
        ultimate, tau, beta = np.exp(_MEAN + _SPREAD * scores[:3])
        return np.asarray(ultimate * share_released(EQUIVALENT_AGES, tau, beta))

    def errors(scores: Floats) -> Floats:
        found = []
        for pour, (warmer, placed_warmer) in zip(pours, scores[3:].reshape(-1, 2), strict=True):
            ages = np.arange(HOUR, min(pour.ages[-1], _FITTED_DAYS), HOUR)
            air = np.full_like(ages, pour.core[0] + _UNLOGGED_AIR_SD * warmer)
            if pour.air:
                air = pour.air.at(ages - HOUR / 2) + _LOGGED_AIR_SD * warmer
            placed = pour.core[0] + _PLACED_SD * placed_warmer
            modelled = section.temperatures(rise_of(scores), placed, ages, air).core
            found.append((modelled - np.interp(ages, pour.ages, pour.core))[_SETTLING_HOURS:])
        return np.concatenate(found)

    def residuals(scores: Floats) -> Floats:
        return np.concatenate([errors(scores) / _NOISE, scores])

    fit = least_squares(residuals, np.zeros(3 + 2 * len(pours)), ftol=1e-4)
    return rise_of(fit.x), root_mean_square(errors(fit.x))


def rise_from_calorimeter(equivalent_ages: Floats, rise: Floats, usual: Floats) -> Floats:
    """The measured `rise` in K. After the run's end it gains what the binder's `usual` curve gains."""
    later = usual - np.interp(equivalent_ages[-1], EQUIVALENT_AGES, usual)
    return np.asarray(
        np.interp(EQUIVALENT_AGES, equivalent_ages, np.maximum.accumulate(rise)) + later.clip(min=0)
    )
