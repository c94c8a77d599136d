"""The routes of ACI 214.4R and ACI 562."""

import numpy as np

from situcrete.standards import aci214_4r, aci562
from situcrete.survey.routes import names
from situcrete.survey.routes.outcome import RouteOutcome
from situcrete.survey.routes.regions import Regions
from situcrete.survey.settings import AssessSettings

LEAST_CORES = {
    names.TOLERANCE: aci214_4r.LEAST_CORES,
    names.ALTERNATE: aci214_4r.LEAST_CORES,
    names.REPAIR_CODE: aci562.LEAST_CORES,
}
_EXISTING_ONLY = "It is for an existing structure, and may not be used to accept new concrete."


def existing_structure(regions: Regions, settings: AssessSettings) -> list[RouteOutcome]:
    """The equivalent specified strength by both methods of ACI 214.4R, and by ACI 562."""
    tolerance, alternate, repair_code = (_open(route, regions, settings) for route in LEAST_CORES)
    factors = regions.cores.aci
    # Of cores that differ in size, the largest variation counts.
    length, diameter = (
        regions.samples(variation, tolerance.used).highest
        for variation in (factors.length_variation, factors.diameter_variation)
    )

    def confidence(outcome: RouteOutcome, usual: int) -> int:
        per_cent = int(settings.aci_confidence or usual)
        outcome.caveat(True, f"The confidence is {per_cent} %. {_EXISTING_ONLY}")
        return per_cent

    statistics = tolerance.cores, length, diameter
    return [
        tolerance.conclude(aci214_4r.tolerance_method(*statistics, confidence(tolerance, 75))),
        alternate.conclude(
            aci214_4r.alternate_method(*statistics, confidence(alternate, 90), settings.aci_construction)
        ),
        repair_code.conclude(aci562.equivalent_strength(repair_code.cores)),
    ]


def _open(route: names.Route, regions: Regions, settings: AssessSettings) -> RouteOutcome:
    outcome = RouteOutcome(route, regions)
    outcome.need_drilled(settings.laboratory)
    outcome.need_cores(LEAST_CORES[route])
    unsized = regions.any(outcome.used & np.isnan(regions.cores.given_diameter))
    outcome.caveat(unsized, f"A core with no diameter is taken as {regions.show(100, 'mm', 0)}.")
    unstated = regions.any(outcome.used & ~regions.locations["moisture_stated"].to_numpy())
    outcome.caveat(unstated, "A core with no moisture is taken as tested as received.")
    return outcome
