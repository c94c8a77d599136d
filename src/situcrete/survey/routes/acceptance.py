"""The rules that accept new concrete in doubt: ACI 318, EN 13791:2019 clause 9, Italy's and IS 456."""

from collections.abc import Callable

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.standards import aci318, astm_c42, en13791_2019, is456, ntc2018
from situcrete.standards.grouped import Samples
from situcrete.standards.working import MEAN_AND_LOWEST, Criterion, Working
from situcrete.survey.routes import european, names
from situcrete.survey.routes.regions import Reasons, Regions, RouteOutcome, open_route
from situcrete.survey.routes.rounding import kept_apart
from situcrete.survey.routes.specified import Specified
from situcrete.survey.settings import AssessSettings


def by_every_rule(regions: Regions, specified: Specified, settings: AssessSettings) -> list[RouteOutcome]:
    outcomes = [rule(regions, specified) for rule in (_american, _european, _italian, _indian)]
    for outcome in outcomes:
        outcome.reasons.need_drilled(settings.laboratory)
        outcome.reasons.obstacles[~specified.assessed] = ""
        outcome.reasons.refuse(~specified.assessed, "This is the reference concrete, which is not judged.")
    return outcomes


def _american(regions: Regions, specified: Specified) -> RouteOutcome:
    route, show = names.ACCEPTANCE, regions.show
    corrected, reasons = open_route(route, regions)
    cores = regions.samples(corrected)
    reasons.need_cores(cores.count, aci318.CORES)
    strength = specified.strength(route, specified.cylinder, reasons, "the specified strength f'c")
    outcome = _judged(route, lambda trial: aci318.acceptance(trial, strength), cores, reasons)
    mean = kept_apart(100 * cores.mean / strength, 85, 1)[0]
    lowest = kept_apart(100 * cores.lowest / strength, 75, 1)[0]
    reasons.find(
        lambda i: (
            f"{'Met' if outcome.accepted[i] else 'Not met'}: the mean is {mean[i]:.1f} % of "
            f"f'c (at least 85) and the lowest core {lowest[i]:.1f} % (at least 75)."
        )
    )
    reasons.caveat(
        cores.count > aci318.CORES, "The rule is written for three cores, and is applied here to all of them."
    )
    narrow = regions.cores.present & (regions.cores.diameter < astm_c42.LEAST_DIAMETER - 0.5)
    asked = f"the {show(astm_c42.LEAST_DIAMETER, 'mm', 0)} that ASTM C42 asks where there is room"
    reasons.caveat(regions.any(narrow), f"A core is narrower than {asked}.")
    strong = (regions.cores.tested > astm_c42.STRONGEST) & (regions.cores.factor("astm-c42") < 1)
    text = f"The length factors are stated up to {show(astm_c42.STRONGEST, 'MPa', 0)}, and used above it."
    reasons.caveat(regions.any(strong), text)
    return outcome


def _european(regions: Regions, specified: Specified) -> RouteOutcome:
    """With no volume stated, the limits are those for as much concrete as the cores can stand for."""
    route, show, en = names.DISPUTE, regions.show, en13791_2019
    corrected, reasons = open_route(route, regions)
    cores, stated = regions.samples(corrected), en.volumes_in(regions.stated("volume"))
    volumes = np.where(np.isnan(stated), np.clip(cores.count // 2, 1, en.MOST_VOLUMES), stated)
    strength = specified.strength(route, specified.cylinder, reasons, "the specified class, such as C30/37")
    largest = show(en.MOST_VOLUMES * en.DISPUTED_VOLUME, "m³")
    reasons.refuse(volumes > en.MOST_VOLUMES, f"The region is larger than {largest}: split it.")
    reasons.need_cores(cores.count, en.cores_for(np.minimum(volumes, en.MOST_VOLUMES)).astype(np.intp))
    outcome = _judged(route, lambda trial: en.acceptance(trial, strength, volumes), cores, reasons)
    one = show(en.DISPUTED_VOLUME, "m³")
    reasons.caveat(volumes > 1, f"Each volume of about {one} is taken to have two of the cores.")
    european.size_caveats(route, reasons, regions)
    return outcome


def _italian(regions: Regions, specified: Specified) -> RouteOutcome:
    """With nothing specified, it gives the characteristic strength alone."""
    route = names.ITALIAN
    cores, reasons = european.open_earlier(route, regions)
    cube = np.where(np.isnan(specified.cube), specified.cylinder / ntc2018.CYLINDER_OVER_CUBE, specified.cube)
    cylinder = np.where(np.isnan(specified.cylinder), ntc2018.CYLINDER_OVER_CUBE * cube, specified.cylinder)
    strength = specified.strength(route, np.where(regions.square, cube, cylinder), reasons)
    converted = np.isnan(np.where(regions.square, specified.cube, specified.cylinder)) & ~np.isnan(strength)
    reasons.caveat(converted, f"The design's fck is taken as {ntc2018.CYLINDER_OVER_CUBE} Rck.")
    usual = (np.abs(regions.cores.diameter - 100) <= 10) & regions.square[regions.of]
    text = "Fd is stated for 100 mm cores at 1:1, and is used for other sizes too."
    reasons.caveat(regions.any(regions.cores.present & ~usual), text)
    outcome = _judged(
        route, lambda trial: ntc2018.acceptance(trial, strength), cores, reasons, ntc2018.CRITERIA
    )
    reasons.need_positive(outcome.judged | (outcome.value > 0))
    return outcome


def _indian(regions: Regions, specified: Specified) -> RouteOutcome:
    route = names.INDIAN
    corrected, reasons = open_route(route, regions)
    cubes = regions.samples(corrected)
    reasons.need_cores(cubes.count, is456.CORES)
    grade = specified.strength(route, specified.cube, reasons, "the specified grade, such as M25")
    return _judged(route, lambda trial: is456.acceptance(trial, grade), cubes, reasons)


def _judged(
    route: names.Route,
    rule: Callable[[Samples], Working],
    cores: Samples,
    reasons: Reasons,
    criteria: tuple[Criterion, ...] = MEAN_AND_LOWEST,
) -> RouteOutcome:
    working = rule(cores)
    value: Floats = working.values[criteria[0].symbol]
    return RouteOutcome(route, working, value, reasons, criteria, rule)
