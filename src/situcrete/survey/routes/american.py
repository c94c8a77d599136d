"""The routes of ACI 214.4R and ACI 562."""

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.standards import aci214_4r, aci562
from situcrete.standards.grouped import Samples
from situcrete.survey.routes import names
from situcrete.survey.routes.regions import Reasons, Regions, RouteOutcome, close_route, open_route
from situcrete.survey.settings import AssessSettings

LEAST_CORES = {
    names.TOLERANCE: aci214_4r.LEAST_CORES,
    names.ALTERNATE: aci214_4r.LEAST_CORES,
    names.REPAIR_CODE: aci562.LEAST_CORES,
}
_EXISTING_ONLY = "It is for an existing structure, and may not be used to accept new concrete."


def tolerance(regions: Regions, settings: AssessSettings) -> RouteOutcome:
    cores, reasons = _open(names.TOLERANCE, regions, settings)
    confidence = int(settings.aci_confidence or 75)
    working = aci214_4r.tolerance_method(cores, *_variations(regions), confidence)
    reasons.caveat(reasons.applies, f"The confidence is {confidence} %. {_EXISTING_ONLY}")
    return close_route(names.TOLERANCE, working, reasons)


def alternate(regions: Regions, settings: AssessSettings) -> RouteOutcome:
    cores, reasons = _open(names.ALTERNATE, regions, settings)
    confidence = int(settings.aci_confidence or 90)
    working = aci214_4r.alternate_method(cores, *_variations(regions), confidence, settings.aci_construction)
    reasons.caveat(reasons.applies, f"The confidence is {confidence} %. {_EXISTING_ONLY}")
    return close_route(names.ALTERNATE, working, reasons)


def repair_code(regions: Regions, settings: AssessSettings) -> RouteOutcome:
    cores, reasons = _open(names.REPAIR_CODE, regions, settings)
    return close_route(names.REPAIR_CODE, aci562.equivalent_strength(cores), reasons)


def _open(route: names.Route, regions: Regions, settings: AssessSettings) -> tuple[Samples, Reasons]:
    corrected, reasons = open_route(route, regions)
    cores, used = regions.samples(corrected), ~np.isnan(corrected)
    reasons.need_drilled(settings.laboratory)
    reasons.need_cores(cores.count, LEAST_CORES[route])
    unsized = regions.any(used & np.isnan(regions.cores.given_diameter))
    reasons.caveat(unsized, f"A core with no diameter is taken as {regions.show(100, 'mm', 0)}.")
    unstated = regions.any(used & ~regions.locations["moisture_stated"].to_numpy())
    reasons.caveat(unstated, "A core with no moisture is taken as tested as received.")
    return cores, reasons


def _variations(regions: Regions) -> tuple[Floats, Floats]:
    factors = regions.cores.aci
    unused = np.isnan(regions.corrected("aci214.4r"))
    length = regions.samples(np.where(unused, np.nan, factors.length_variation))
    diameter = regions.samples(np.where(unused, np.nan, factors.diameter_variation))
    return length.highest, diameter.highest
