"""Groups within groups, each with its parent's coefficients plus a normal departure.

The departures are integrated out from the bottom up, and put back from the top down, so the work is
linear in the number of groups. Variances are in units of the scatter's. The first axis of every array
runs over the sizes of departure that are tried.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from situcrete.core.arrays import Floats, Ints


@dataclass(frozen=True)
class Level:
    """Each group's place in the level above, and the covariance of its departure from that parent.

    That covariance may be of the first few coefficients alone.
    """

    parent: Ints
    covariance: Floats


@dataclass(frozen=True)
class Nested:
    """What the cores say of the survey's coefficients, and how each lowest group's follow from those.

    Given the survey's coefficients x, a group's have mean `gain` x + `shift`, and covariance `own`.
    With scatter σ, -2 ln(likelihood) is (x' precision x - 2 score x + squares) / σ² + log_determinant,
    beside the terms in σ alone.
    """

    precision: Floats
    score: Floats
    squares: Floats
    log_determinant: Floats
    gain: Floats
    shift: Floats
    own: Floats

    @classmethod
    def of(cls, levels: Sequence[Level], design: Floats, response: Floats, group_of: Ints) -> Self:
        """`levels` run from the lowest up. Each row of `design` is a core of unit variance."""
        # The response rides along as a last term, so one matrix holds all the sums of products.
        rows = np.column_stack([design, response])
        size = design.shape[1]
        count = len(levels[0].parent) if levels else 1
        sums = _by_group((rows[:, :, None] * rows[:, None, :])[None], group_of, count)
        place, log_determinant = np.arange(count), np.zeros(1)
        lift, own = np.eye(size + 1)[None, None], np.zeros((1, 1, size + 1, size + 1))
        for level in levels:
            # Only the first few coefficients depart, so by Woodbury's identity only their block is inverted.
            few = level.covariance.shape[2]
            widened = np.eye(few) + level.covariance @ sums[..., :few, :few]
            log_determinant = log_determinant + np.linalg.slogdet(widened)[1].sum(axis=1)
            remaining = np.linalg.solve(widened, level.covariance)
            pull, reach = remaining @ sums[..., :few, :], lift[..., :few]
            own = own + reach @ remaining[:, place] @ reach.swapaxes(2, 3)
            lift, place = lift - reach @ pull[:, place], level.parent[place]
            sums = _by_group(sums - sums[..., :few] @ pull, level.parent, level.parent.max() + 1)
        total = sums[:, 0]
        return cls(
            precision=total[:, :size, :size],
            score=total[:, :size, size],
            squares=total[:, size, size],
            log_determinant=log_determinant,
            gain=lift[..., :size, :size],
            shift=-lift[..., :size, size],
            own=own[..., :size, :size],
        )


def _by_group(values: Floats, group_of: Ints, count: int) -> Floats:
    totals = np.zeros((len(values), count, *values.shape[2:]))
    np.add.at(totals.swapaxes(0, 1), group_of, values.swapaxes(0, 1))
    return totals
