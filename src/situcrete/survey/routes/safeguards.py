"""What keeps every route from resting on a guess about its cores."""

import numpy as np

from situcrete.core.arrays import Bools
from situcrete.survey.routes.regions import Regions, RouteOutcome

UNCONFIRMED_CORE = "The high core at {} must first be confirmed, corrected or excluded."


def need_size(outcome: RouteOutcome, regions: Regions) -> None:
    outcome.reasons.refuse(np.full(regions.size, regions.cores.unsized), "Needs the core size.")


def refuse_if_lowered(
    outcome: RouteOutcome, with_every_core: RouteOutcome, regions: Regions, left_out: Bools
) -> None:
    """No value or acceptance may come of leaving a core out."""
    stands = with_every_core.reasons.applies & (with_every_core.accepted == outcome.accepted)
    if outcome.route.fractile != "mean":
        stands &= with_every_core.value >= outcome.value
    stands |= _failed(outcome)
    affected, cores = regions.resting_on(outcome.route, left_out)
    outcome.reasons.refuse(
        affected & outcome.reasons.applies & ~stands,
        lambda i: (
            f"The result would be worse with the core at {cores(i)}, which this standard cannot use: drill "
            'another there, or give your reason in "exclude core".'
        ),
    )


def refuse_unconfirmed(outcome: RouteOutcome, regions: Regions, unconfirmed: Bools) -> None:
    """A mistyped core may be the weakest, so the route cannot leave it out either. A failure stands."""
    affected, cores = regions.resting_on(outcome.route, unconfirmed)
    affected &= ~_failed(outcome)
    outcome.reasons.refuse(affected, lambda i: UNCONFIRMED_CORE.format(cores(i)))


def name_excluded(outcome: RouteOutcome, regions: Regions, offered: Bools) -> None:
    affected, cores = regions.resting_on(outcome.route, ~np.isnan(regions.column("core_raw")) & ~offered)
    outcome.reasons.caveat(affected, lambda i: f"The core at {cores(i)} is excluded.")


def _failed(outcome: RouteOutcome) -> Bools:
    return outcome.reasons.applies & outcome.judged & ~outcome.accepted
