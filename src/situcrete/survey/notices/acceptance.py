"""What must be settled before a rule accepts new concrete."""

from collections.abc import Iterator

import numpy as np

from situcrete.core.arrays import Bools, Floats
from situcrete.core.notices import Answer, Notice
from situcrete.core.settings import confirmation
from situcrete.core.wording import listed
from situcrete.standards import aci318, astm_c42, en13791_2019
from situcrete.standards.grouped import divide
from situcrete.survey.notices.estimate import high_core_answers
from situcrete.survey.read.survey import Survey
from situcrete.survey.read.unread import GROUPS_DIFFER
from situcrete.survey.routes import names
from situcrete.survey.routes.outcome import RouteOutcome
from situcrete.survey.routes.standards import Routes
from situcrete.survey.settings import (
    CLAUSE_9_CHECKED,
    NARROW_CORES,
    ONE_PLACEMENT,
    core_subject,
)

# When an acceptance is questioned. These are set by judgement.
_LEAST_DIAMETER = 67.5  # mm: bits of 75 mm or 3 in cut cores of 68 to 70 mm, which are everyday practice
# Cores fall into two sets when the gap between them is this share of their mean, and wider than either.
_LEAST_GAP = 0.1
_HIGH_RATIO = 1.3  # to the others' mean: the cores of one placement lie closer together


def acceptance_notices(survey: Survey, routes: Routes) -> Iterator[Notice]:
    """Questions about the cores of each region that a rule would accept."""
    settings = routes.settings
    yield from _odd_sizes(survey, routes)
    yield from _clause_9_waits(routes)
    # A column that parts the cores has its own question, and the user's word on it holds.
    ignored = any(statement.casefold().rstrip().endswith("ignore") for statement in settings.stated("column"))
    parted = ignored or any(notice.code == GROUPS_DIFFER for notice in survey.unread)
    for outcome in [outcome for outcome in routes.outcomes if outcome.met.any()]:
        if not settings.confirms(NARROW_CORES):
            yield from _narrow_cores(survey, outcome)
        yield from _deciding_cores(survey, outcome)
        if not parted and not settings.confirms(ONE_PLACEMENT):
            yield from _pooled_placements(survey, outcome)


def _lost(outcome: RouteOutcome, strengths: Floats) -> Bools:
    """By location, whether these strengths would end its region's acceptance."""
    return (outcome.met & ~outcome.accepts(outcome.regions.samples(strengths)))[outcome.regions.of]


def _clause_9_waits(routes: Routes) -> Iterator[Notice]:
    """It accepts only on figures that the user has checked, and for a volume, which the cores cannot show."""
    regions, outcome = routes.regions, routes.outcome(names.DISPUTE)
    if outcome.met.any() and routes.unconfirmed(names.DISPUTE):
        text = (
            "The cores reach the limits of EN 13791:2019 clause 9, but those limits are taken from secondary"
            " sources. The concrete is accepted only once they have been checked against the standard itself."
        )
        answer = Answer("I have checked the figures against my copy", "confirm", CLAUSE_9_CHECKED)
        yield Notice("clause-9-check", "warning", text, answers=(answer,))
    unstated = outcome.applies & np.isnan(routes.volumes)
    if unstated.any():
        which = "" if unstated.all() else f" for {listed(regions.names[unstated])}"
        text = (
            f"No volume is stated{which}. It sets the number of cores and the limit on their mean in"
            " clause 9, so no concrete is accepted without it."
        )
        answer = Answer(
            "Each placement has this volume, or its own in a column", "volume", "60 m³", example=True
        )
        yield Notice("volume", "warning", text, answers=(answer,))


def _narrow_cores(survey: Survey, outcome: RouteOutcome) -> Iterator[Notice]:
    regions = outcome.regions
    narrow = outcome.met[regions.of] & regions.cores.present & (regions.cores.diameter < _LEAST_DIAMETER)
    american = outcome.route is names.ACCEPTANCE
    usual = regions.show(astm_c42.LEAST_DIAMETER if american else en13791_2019.PREFERRED_DIAMETER, "mm")
    if narrow.any():
        yield survey.notice(
            "narrow-cores",
            "question",
            f"The diameter of the cores at {listed(survey.locations['location'][narrow])} is well under the"
            f" {usual} that {'ASTM C42 asks' if american else 'is usual'}, and narrow cores scatter more."
            " Check the diameter, or drill wider ones, before the concrete is accepted.",
            Answer("The engineer accepts cores of this diameter", "confirm", NARROW_CORES),
        )


def _deciding_cores(survey: Survey, outcome: RouteOutcome) -> Iterator[Notice]:
    """A high core that lifts its region to acceptance. With no reading to go by, it may be as weak as any."""
    at, regions, strengths, cores = survey.locations, outcome.regions, outcome.corrected, outcome.cores
    count, mean = cores.count[regions.of], cores.mean[regions.of]
    others = divide(count * mean - strengths, count - 1)
    high = (strengths > _HIGH_RATIO * others) & ~at["core_confirmed"].to_numpy()
    instead = np.where(regions.read, others, cores.lowest[regions.of])
    deciding = high & _lost(outcome, np.where(high, instead, strengths))
    for name, row, shown in at.loc[deciding, ["location", "row", "core_shown"]].to_numpy():
        yield survey.notice(
            "high-core",
            "question",
            f"The core at {name} is far above the others, and the acceptance rests on it. Check it against"
            " the laboratory's sheet.",
            *high_core_answers(name, shown),
            row=row,
        )


def _odd_sizes(survey: Survey, routes: Routes) -> Iterator[Notice]:
    """One core's size is unlike that of all the others, and raises its strength."""
    regions, at = routes.regions, survey.locations
    usual, odd = regions.cores.at_usual_size(at["core_load"].notna().to_numpy())
    odd = odd & ~at["core_confirmed"].to_numpy()
    if not odd.any():
        return
    lead, deciding = routes.leading, np.zeros(len(odd), dtype=bool)
    for outcome in routes.outcomes:
        deciding |= _lost(outcome, regions.correct(usual, outcome.route.correction))
    if lead and lead.route.fractile != "mean":
        deciding |= (lead.applies & ~lead.judged)[regions.of]
    for index in np.flatnonzero(odd).tolist():
        name = at["location"].iloc[index]
        yield survey.notice(
            "odd-size",
            "question" if deciding[index] else "warning",
            f"Check the size of the core at {name}: it differs from all the others, and raises its strength.",
            confirmation("The size is right", core_subject(name), at["core_shown"].iloc[index]),
            row=at["row"].iloc[index],
        )


def _pooled_placements(survey: Survey, outcome: RouteOutcome) -> Iterator[Notice]:
    regions, strengths, usable = outcome.regions, outcome.corrected, outcome.used
    weaker = np.zeros(len(usable), dtype=bool)
    for region in np.flatnonzero(outcome.met & (outcome.cores.count >= 2 * aci318.CORES)).tolist():
        rows = np.flatnonzero(usable & (regions.of == region))
        weaker[rows] = _weaker_set(strengths[rows])
    failing = weaker & _lost(outcome, np.where(weaker, strengths, np.nan))
    for region in np.unique(regions.of[failing]).tolist():
        yield survey.notice(
            "pooled-placements",
            "question",
            f"The cores at {listed(survey.locations['location'][failing & (regions.of == region)])} are"
            " clearly weaker than the rest, and fail on their own. If they are another placement, name each"
            ' core\'s in a column "region".',
            Answer("The cores are of one placement", "confirm", ONE_PLACEMENT),
        )


def _weaker_set(strengths: Floats) -> Bools:
    """The cores under the widest gap, if it parts them into two sets that could each be judged."""
    ranked = np.sort(strengths)
    cut = aci318.CORES + int(np.diff(ranked[aci318.CORES - 1 : 1 - aci318.CORES]).argmax())
    low, high = ranked[:cut], ranked[cut:]
    apart = high[0] - low[-1] > max(np.ptp(low), np.ptp(high), _LEAST_GAP * ranked.mean())
    return np.asarray(apart & (strengths < high[0]))
