"""What keeps every route from resting on a guess about its cores."""

from situcrete.core.arrays import Bools
from situcrete.survey.routes.outcome import RouteOutcome

UNCONFIRMED_CORE = "The high core at {} must first be confirmed, corrected or excluded."


def refuse_if_lowered(outcome: RouteOutcome, with_every_core: RouteOutcome) -> None:
    """No value or acceptance may come of leaving a core out. A failure stands."""
    stands = with_every_core.applies & (with_every_core.accepted == outcome.accepted)
    if outcome.route.fractile != "mean":
        stands &= with_every_core.value >= outcome.value
    left_out = with_every_core.regions.cores.present & ~outcome.used
    affected, cores = outcome.regions.resting_on(outcome.route, left_out)
    outcome.refuse(
        affected & outcome.applies & ~stands & ~outcome.failed,
        lambda i: (
            f"The result would be worse with the core at {cores(i)}, which this standard cannot use: drill "
            'another there, or give your reason in "exclude core".'
        ),
    )


def refuse_unconfirmed(outcome: RouteOutcome, unconfirmed: Bools) -> None:
    """A mistyped core may be the weakest, so the route cannot leave it out either. A failure stands."""
    affected, cores = outcome.regions.resting_on(outcome.route, unconfirmed)
    outcome.refuse(affected & ~outcome.failed, lambda i: UNCONFIRMED_CORE.format(cores(i)))


def name_excluded(outcome: RouteOutcome, excluded: Bools) -> None:
    affected, cores = outcome.regions.resting_on(outcome.route, excluded)
    outcome.caveat(affected, lambda i: f"The core at {cores(i)} is excluded.")
