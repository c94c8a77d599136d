"""Update the published mixes' surface with one mix's breaks."""

from typing import NamedTuple, Self

import numpy as np
import pandas as pd
from scipy.optimize import least_squares

from situcrete.core.arrays import Bools, Floats, Ints
from situcrete.maturity.model.allowance import batches
from situcrete.maturity.model.posterior import BATCH_LEVEL, BATCH_PACE, POWER, SurfacePosterior
from situcrete.maturity.model.prior import SPREAD, SurfacePrior
from situcrete.maturity.model.surface import Exposure, StrengthSurface

# The published scatter counts for this many breaks beside the user's own.
_PRIOR_BREAKS = 4
_PASSES = 3
# Each parameter stays within this many standard deviations of the published mean.
_REACH = 6.0


class Breaks(NamedTuple):
    """Tests of one mix. A logged break has the constant temperature that matures it equally."""

    age: Floats
    temperature: Floats
    early_temperature: Floats
    strength: Floats
    batch: Ints
    """Breaks that were cured together share a number."""

    @classmethod
    def of(cls, frame: pd.DataFrame) -> Self:
        """From columns of these names."""
        return cls._make([*(frame[name].to_numpy() for name in cls._fields[:-1]), batches(frame)])

    def among(self, rows: Bools) -> Self:
        """Only these rows."""
        return type(self)._make(column[rows] for column in self)

    def exposure(self, surface: StrengthSurface) -> Exposure:
        """Each break's equivalent age and early temperature on this surface."""
        return surface.steady_exposure(self.temperature, self.age, self.early_temperature)

    def deviations(self, posterior: SurfacePosterior) -> Floats:
        """Standard deviations of ln(strength), for a new test cured as each break was."""
        return posterior.deviation(self.exposure(posterior.surface))

    def predicted_by(self, posterior: SurfacePosterior) -> tuple[Floats, Floats]:
        """Each break's strength and lower bound."""
        return posterior.at_constant(self.temperature, self.age, self.early_temperature)


def fit_surface(breaks: Breaks, prior: SurfacePrior) -> SurfacePosterior:
    """The most probable surface, with a normal approximation to its uncertainty.

    Each pass renews what depends on the fit: the crossover, the scatter, and the share of the
    errors that breaks of one batch have in common.

    Parameters
    ----------
    breaks
        Ages in days, temperatures in °C and strengths in MPa.
    prior
        The population of mixes.

    Returns
    -------
    SurfacePosterior
        The posterior mode, with the covariance of Laplace's approximation.
    """
    scale = float(breaks.strength.max())
    mean = prior.surface(scale).as_vector()
    root_precision = np.linalg.inv(np.linalg.cholesky(prior.covariance()))
    reach = _REACH * np.minimum(SPREAD, 1.5)
    count = len(breaks.age)
    together = breaks.batch[:, None] == breaks.batch
    crossover, scatter, whitening = prior.crossover, prior.scatter, np.eye(count) / prior.scatter

    def evaluate(vector: Floats) -> tuple[Floats, Floats, Floats]:
        """Errors on the even scale, and their derivatives by parameter and by ln(age)."""
        surface = StrengthSurface.from_vector(vector, crossover)
        exposure = breaks.exposure(surface)
        fitted = (surface.strength_after(exposure) / scale) ** POWER
        by_parameter, by_age = surface.sensitivity(exposure)
        errors = (fitted - (breaks.strength / scale) ** POWER) / POWER
        return errors, (by_parameter * fitted).T, by_age * fitted

    def residuals(vector: Floats) -> Floats:
        return np.concatenate([whitening @ evaluate(vector)[0], root_precision @ (vector - mean)])

    def jacobian(vector: Floats) -> Floats:
        return np.vstack([whitening @ evaluate(vector)[1], root_precision])

    # Start with every break past setting, since a break before it gives the fit no slope.
    youngest = float(breaks.exposure(prior.surface(scale)).equivalent_age.min())
    vector, setting = mean.copy(), SPREAD._fields.index("log_setting_age")
    vector[setting] = np.clip(np.log(youngest / 2), mean[setting] - 0.9 * reach[setting], mean[setting])
    for _ in range(_PASSES):
        vector = least_squares(residuals, vector, jacobian, bounds=(mean - reach, mean + reach)).x
        slopes = jacobian(vector)
        covariance = np.linalg.inv(slopes.T @ slopes).astype(np.float64)
        surface = StrengthSurface.from_vector(vector, crossover)
        errors, by_parameter, by_age = evaluate(vector)

        # Only what neither the surface nor a batch can account for is scatter.
        own_errors = scatter**2 * whitening.T @ (whitening @ errors)
        used = np.trace(covariance @ slopes[:count].T @ slopes[:count])
        squares = _PRIOR_BREAKS * prior.scatter**2 + own_errors @ own_errors
        scatter = float(np.sqrt(squares / (_PRIOR_BREAKS + count - used)))
        level, pace = BATCH_LEVEL * by_parameter[:, 0], BATCH_PACE * by_age
        shared = together * (np.outer(level, level) + np.outer(pace, pace))
        whitening = np.linalg.inv(np.linalg.cholesky(shared + scatter**2 * np.eye(count)))
        crossover = prior.crossover_of(surface)

    ages = breaks.exposure(surface).equivalent_age
    allowance = prior.allowance(surface, breaks.temperature, breaks.age, breaks.batch)
    return SurfacePosterior(
        surface, covariance, allowance, scatter, scale, float(ages.min()), float(ages.max()), prior.margin
    )
