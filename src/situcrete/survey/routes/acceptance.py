"""The rules that accept new concrete in doubt: ACI 318, EN 13791:2019 clause 9, Italy's and IS 456."""

import numpy as np

from situcrete.standards import aci318, astm_c42, en13791_2019, is456, ntc2018
from situcrete.survey.routes import european, names
from situcrete.survey.routes.outcome import RouteOutcome
from situcrete.survey.routes.regions import Regions
from situcrete.survey.routes.rounding import kept_apart
from situcrete.survey.routes.specified import Specified
from situcrete.survey.settings import AssessSettings


def by_every_rule(regions: Regions, specified: Specified, settings: AssessSettings) -> list[RouteOutcome]:
    """Each of the four rules, worked for every region but the reference."""
    outcomes = [rule(regions, specified) for rule in (_american, _european, _italian, _indian)]
    for outcome in outcomes:
        outcome.need_drilled(settings.laboratory)
        outcome.obstacles[~specified.assessed] = ""
        outcome.refuse(~specified.assessed, "This is the reference concrete, which is not judged.")
    return outcomes


def _american(regions: Regions, specified: Specified) -> RouteOutcome:
    outcome, show = RouteOutcome(names.ACCEPTANCE, regions), regions.show
    cores = outcome.cores
    outcome.need_cores(aci318.CORES)
    strength = specified.strength(outcome, specified.cylinder, "the specified strength f'c")
    outcome.judge(lambda trial: aci318.acceptance(trial, strength))
    mean = kept_apart(100 * cores.mean / strength, 85, 1)[0]
    lowest = kept_apart(100 * cores.lowest / strength, 75, 1)[0]
    outcome.find(
        lambda i: (
            f"{'Met' if outcome.accepted[i] else 'Not met'}: the mean is {mean[i]:.1f} % of "
            f"f'c (at least 85) and the lowest core {lowest[i]:.1f} % (at least 75)."
        )
    )
    outcome.caveat(
        cores.count > aci318.CORES, "The rule is written for three cores, and is applied here to all of them."
    )
    narrow = regions.cores.present & (regions.cores.diameter < astm_c42.LEAST_DIAMETER - 0.5)
    asked = f"the {show(astm_c42.LEAST_DIAMETER, 'mm', 0)} that ASTM C42 asks where there is room"
    outcome.caveat(regions.any(narrow), f"A core is narrower than {asked}.")
    strong = (regions.cores.tested > astm_c42.STRONGEST) & (regions.cores.factor("astm-c42") < 1)
    text = f"The length factors are stated up to {show(astm_c42.STRONGEST, 'MPa', 0)}, and used above it."
    outcome.caveat(regions.any(strong), text)
    return outcome


def _european(regions: Regions, specified: Specified) -> RouteOutcome:
    """With no volume stated, the limits are those for as much concrete as the cores can stand for."""
    outcome, show, en = RouteOutcome(names.DISPUTE, regions), regions.show, en13791_2019
    stated = en.volumes_in(regions.stated("volume"))
    volumes = np.where(np.isnan(stated), np.clip(outcome.cores.count // 2, 1, en.MOST_VOLUMES), stated)
    strength = specified.strength(outcome, specified.cylinder, "the specified class, such as C30/37")
    largest = show(en.MOST_VOLUMES * en.DISPUTED_VOLUME, "m³")
    outcome.refuse(volumes > en.MOST_VOLUMES, f"The region is larger than {largest}: split it.")
    outcome.need_cores(en.cores_for(np.minimum(volumes, en.MOST_VOLUMES)).astype(np.intp))
    one = show(en.DISPUTED_VOLUME, "m³")
    outcome.caveat(volumes > 1, f"Each volume of about {one} is taken to have two of the cores.")
    european.size_caveats(outcome)
    return outcome.judge(lambda trial: en.acceptance(trial, strength, volumes))


def _italian(regions: Regions, specified: Specified) -> RouteOutcome:
    """With nothing specified, it gives the characteristic strength alone."""
    outcome = european.open_earlier(names.ITALIAN, regions)
    cube = np.where(np.isnan(specified.cube), specified.cylinder / ntc2018.CYLINDER_OVER_CUBE, specified.cube)
    cylinder = np.where(np.isnan(specified.cylinder), ntc2018.CYLINDER_OVER_CUBE * cube, specified.cylinder)
    strength = specified.strength(outcome, np.where(regions.square, cube, cylinder))
    converted = np.isnan(np.where(regions.square, specified.cube, specified.cylinder)) & ~np.isnan(strength)
    outcome.caveat(converted, f"The design's fck is taken as {ntc2018.CYLINDER_OVER_CUBE} Rck.")
    usual = (np.abs(regions.cores.diameter - 100) <= 10) & regions.square[regions.of]
    text = "Fd is stated for 100 mm cores at 1:1, and is used for other sizes too."
    outcome.caveat(regions.any(regions.cores.present & ~usual), text)
    outcome.judge(lambda trial: ntc2018.acceptance(trial, strength), ntc2018.CRITERIA)
    outcome.need_positive()
    return outcome


def _indian(regions: Regions, specified: Specified) -> RouteOutcome:
    outcome = RouteOutcome(names.INDIAN, regions)
    outcome.need_cores(is456.CORES)
    grade = specified.strength(outcome, specified.cube, "the specified grade, such as M25")
    return outcome.judge(lambda trial: is456.acceptance(trial, grade))
