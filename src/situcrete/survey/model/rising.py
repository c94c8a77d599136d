"""A conversion never falls as a reading rises."""

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.survey.model.terms import Scale

LEAST_SLOPE = 0.01
"""As a share of the prior's. It is just above flat, so that a lower reading still ranks as the weaker."""
_SWEEPS = 30


def rising(coefficients: Floats, covariances: Floats, scale: Scale, least: Floats) -> Floats:
    """The most probable coefficients whose curve has at least the `least` slope, at every reading.

    The slope is lowest at one end of the bend, so each instrument has two linear limits. The coefficients are
    projected onto them in the metric of their covariance, which keeps the curve through the cores.

    Parameters
    ----------
    coefficients, covariances : of `Scale.terms`, by group, in cube-root MPa.
    scale : where the survey's readings lie.
    least : for each instrument, in cube-root MPa for a unit of its linearised reading.

    Returns
    -------
    The coefficients by group, unchanged where the curve already rises.

    References
    ----------
    Hildreth (1957), A quadratic programming procedure, Naval Research Logistics Quarterly 4.
    """
    count, reach = len(scale.instruments), 2 * np.sqrt(scale.bend_caps)
    limits = np.vstack(
        [np.column_stack([np.zeros(count), np.eye(count), np.diag(end)]) for end in (reach, -reach)]
    )
    floors, found = np.tile(least, 2), coefficients.copy()
    if (found @ limits.T >= floors).all():
        return found
    directions, pushes = limits @ covariances, np.zeros((len(limits), len(found)))
    for place in [*range(len(limits))] * _SWEEPS:
        limit, direction = limits[place], directions[:, place]
        push = np.maximum((floors[place] - found @ limit) / (direction @ limit), -pushes[place])
        pushes[place] += push
        found += push[:, None] * direction
    # The sweeps only approach the limits.
    slopes, bends = found[:, 1 : 1 + count], found[:, 1 + count :]
    slopes[:] = np.maximum(slopes, least + reach * np.abs(bends))
    return found.round(12)  # a bend that was held at nothing is not printed as 1e-20
