"""A mix's heat, from the logs of its earlier pours or from a calorimeter."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from situcrete.core.arrays import Floats, root_mean_square
from situcrete.maturity.model.air import Air
from situcrete.maturity.model.hydration import EQUIVALENT_AGES, share_released
from situcrete.maturity.model.probes import HOUR
from situcrete.maturity.model.section import Section

_FITTED_DAYS = 4.0  # later, the forms may have been struck
# Loose priors, as mean and standard deviation: ln of the ultimate rise in K, of tau in days and of beta.
_MEAN, _SPREAD = np.log([50.0, 0.6, 1.2]), np.array([0.5, 0.7, 0.5])
_THICKNESS_SD = 0.7  # of its logarithm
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


@dataclass(frozen=True)
class HeatFit:
    """The heat that best explains the earlier pours."""

    rise: Floats
    """The adiabatic rise at each of `EQUIVALENT_AGES`, K."""
    thickness: float
    """Of the earlier pours, m."""
    misfit: float
    """The root mean square error, K."""


def fit_heat(pours: Sequence[EarlierPour], section: Section, *, thickness_known: bool) -> HeatFit:
    """Fit an exponential hydration curve to pours of this section, by least squares under loose priors.

    Each pour's surroundings may be warmer than its air by a steady amount, as from the sun. Unless the
    thickness is known it is fitted too: a thin pour taken for a thick one would hide most of its heat.
    """
    from scipy.optimize import least_squares

    def rise_of(scores: Floats) -> Floats:
        ultimate, tau, beta = np.exp(_MEAN + _SPREAD * scores[:3])
        return np.asarray(ultimate * share_released(EQUIVALENT_AGES, tau, beta))

    def section_of(scores: Floats) -> Section:
        thickness = section.thickness * np.exp(_THICKNESS_SD * scores[3])
        return section if thickness_known else replace(section, thickness=thickness)

    def errors(scores: Floats) -> Floats:
        found = []
        for pour, (warmer, placed_warmer) in zip(pours, scores[4:].reshape(-1, 2), strict=True):
            ages = np.arange(HOUR, min(pour.ages[-1], _FITTED_DAYS), HOUR)
            air = np.full_like(ages, pour.core[0] + _UNLOGGED_AIR_SD * warmer)
            if pour.air:
                air = pour.air.at(ages - HOUR / 2) + _LOGGED_AIR_SD * warmer
            placed = pour.core[0] + _PLACED_SD * placed_warmer
            modelled = section_of(scores).temperatures(rise_of(scores), placed, ages, air).core
            found.append((modelled - np.interp(ages, pour.ages, pour.core))[_SETTLING_HOURS:])
        return np.concatenate(found)

    def residuals(scores: Floats) -> Floats:
        return np.concatenate([errors(scores) / _NOISE, scores])

    best = least_squares(residuals, np.zeros(4 + 2 * len(pours)), ftol=1e-4).x
    return HeatFit(rise_of(best), section_of(best).thickness, root_mean_square(errors(best)))


def rise_from_calorimeter(equivalent_ages: Floats, rise: Floats, usual: Floats) -> Floats:
    """The measured `rise` in K. After the run's end it gains what the binder's `usual` curve gains."""
    later = usual - np.interp(equivalent_ages[-1], EQUIVALENT_AGES, usual)
    measured = np.interp(EQUIVALENT_AGES, equivalent_ages, np.maximum.accumulate(rise))
    return np.asarray(measured + later.clip(min=0))
