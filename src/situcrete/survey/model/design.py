"""How much one more core would teach a conversion, for every candidate at once.

Besides the conversion's own terms, the plan allows for a smooth misfit, so that cores spread over
the readings instead of crowding at their ends. The misfit is carried on a small grid, which keeps
time and memory linear in the number of locations.
"""

from collections.abc import Iterator

import numpy as np

from situcrete.core.arrays import Floats, Ints
from situcrete.standards.grouped import members_of

# The share of the scatter's variance that the plan treats as smooth misfit.
MISFIT_SHARE = 0.65
# Its correlation length, in standard deviations of one reading.
MISFIT_LENGTH = 0.8
# The posterior's scatter is a root mean square; a typical site's is this share of it.
TYPICAL_SCATTER = 0.75
_KNOTS = {1: np.linspace(-3.5, 3.5, 13), 2: np.linspace(-3.0, 3.0, 7)}


class Design:
    """The covariance of one regression, as cores are added to it, whatever their strengths.

    Each location has terms `common` to the survey, and terms for its `own` concrete. Their coefficients start
    independent, with unit variance. Given the common ones, the concretes stay independent of one another.
    """

    def __init__(self, common: list[Floats], own: Floats, concrete_of: Ints, noise: Floats) -> None:
        self._concrete_of, self._noise, self._rows = concrete_of, noise, members_of(concrete_of)
        terms = np.column_stack([*common, own])
        self._parts = [terms[rows] for rows in self._rows] if len(self._rows) > 1 else [terms]
        size, whole = terms.shape[1] - own.shape[1], terms.shape[1]
        self._covariance = np.eye(size)
        # Per concrete: all its coefficients' regression on the common ones, and their covariance about it.
        self._lift = np.tile(np.eye(whole, size), (len(self._rows), 1, 1))
        self._own = np.tile(np.diag(np.arange(whole) >= size).astype(np.float64), (len(self._rows), 1, 1))

    def variances(self) -> Floats:
        """Of the estimate at each location."""
        return self._quadratic(self._lift @ self._covariance @ self._lift.swapaxes(1, 2) + self._own)

    def moments(self, stakes: Floats) -> Floats:
        """For `gains`. `stakes` weighs each location's variance in the sum to be lowered."""
        return np.array([(part.T * stakes[rows]) @ part for rows, part in self._by_concrete()])

    def gains(self, moments: Floats) -> Floats:
        """The fall in the weighted sum of variances that a core at each location would bring."""
        lift, across = self._lift, self._lift.swapaxes(1, 2)
        reach, at_stake = lift @ self._covariance, across @ moments @ lift
        joint = reach @ across + self._own
        elsewhere = reach @ (at_stake.sum(axis=0) - at_stake) @ reach.swapaxes(1, 2)
        return self._quadratic(elsewhere + joint @ moments @ joint) / (self._quadratic(joint) + self._noise)

    def drill(self, row: int) -> None:
        concrete = self._concrete_of[row]
        terms = self._parts[concrete][np.searchsorted(self._rows[concrete], row)]
        common, own = terms @ self._lift[concrete], self._own[concrete] @ terms
        noise, reach = own @ terms + self._noise[row], self._covariance @ common
        self._covariance -= np.outer(reach, reach) / (reach @ common + noise)
        self._lift[concrete] -= np.outer(own, common) / noise
        self._own[concrete] -= np.outer(own, own) / noise

    def _by_concrete(self) -> Iterator[tuple[Ints, Floats]]:
        return zip(self._rows, self._parts, strict=True)

    def _quadratic(self, matrices: Floats) -> Floats:
        found = np.empty(len(self._noise))
        for (rows, part), matrix in zip(self._by_concrete(), matrices, strict=True):
            found[rows] = np.einsum("ij,ij->i", part @ matrix, part)
        return found


def with_misfit(common: Floats, own: Floats, concrete_of: Ints, scores: Floats, scatter: float) -> Design:
    """The design by which cores are chosen.

    Parameters
    ----------
    common, own, concrete_of : as for `Design`, in cube-root MPa.
    scores : each location's readings, in standard deviations from their mean.
    scatter : about the conversion, in cube-root MPa.

    Returns
    -------
    A design that has the smooth misfit among its common terms.
    """
    misfit, scatter = _misfit_terms(scores), TYPICAL_SCATTER * scatter
    # What the grid misses of the misfit, far from the mean reading, counts as noise.
    noise = scatter**2 * (1 - MISFIT_SHARE * (misfit**2).sum(axis=1))
    misfit *= np.sqrt(MISFIT_SHARE) * scatter
    return Design([common, misfit], own, concrete_of, noise)


def _misfit_terms(scores: Floats) -> Floats:
    """Nyström features of a squared-exponential kernel, as a product over the instruments."""
    count = scores.shape[1]
    terms = np.ones((len(scores), 1))
    for column in scores.T:
        knots, length = _KNOTS[count], MISFIT_LENGTH * np.sqrt(count)
        whitening = np.linalg.inv(np.linalg.cholesky(_kernel(knots, knots, length)))
        along = _kernel(column, knots, length) @ whitening.T
        terms = (terms[:, :, None] * along[:, None, :]).reshape(len(scores), -1)
    return terms


def _kernel(first: Floats, second: Floats, length: float) -> Floats:
    return np.exp(-0.5 * ((first[:, None] - second) / length) ** 2)
