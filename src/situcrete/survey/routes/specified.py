"""What each region's concrete was specified as, and so the rule that accepts it."""

from dataclasses import dataclass

import numpy as np

from situcrete.core.arrays import Bools, Floats, Texts
from situcrete.core.parsers import amounts_like, grades_in
from situcrete.core.wording import folded
from situcrete.standards.en206 import CLASSES
from situcrete.survey.routes import names
from situcrete.survey.routes.outcome import RouteOutcome
from situcrete.survey.routes.regions import Regions
from situcrete.survey.settings import AssessSettings, SurveySettings
from situcrete.survey.strength_class import SAME_STRENGTH, StrengthClass, parse_class


@dataclass(frozen=True)
class Specified:
    """By region. `name` is the class, or a strength as the user's units show it."""

    name: Texts
    cylinder: Floats
    cube: Floats
    rule: Texts
    """The name of the rule that judges the region; empty where nothing is specified."""
    rival_mix: Texts
    """The name of the region's mix, if that contradicts what is specified."""
    assessed: Bools
    """False for the reference concrete, which no rule judges."""

    @classmethod
    def of(cls, regions: Regions, settings: SurveySettings) -> "Specified":
        classes = np.empty(regions.size, dtype=object)
        classes[regions.of] = regions.locations["specified_class"].to_numpy(dtype=object)
        strengths = np.nan_to_num(regions.stated("specified_strength"), nan=_required_fc(settings))
        given = list(zip(classes, strengths.tolist(), strict=True))
        read = {pair: _read(*pair, settings) for pair in set(given)}
        name, cylinder, cube, rule = zip(*(read[pair] for pair in given), strict=True)
        mixes = list(zip(regions.mix.tolist(), given, strict=True))
        rivals = {
            (mix, pair): _rival(regions.mix_names[mix], read[pair], is_class=bool(pair[0]))
            for mix, pair in set(mixes)
        }
        assessed = np.array([folded(region) != folded(settings.reference or "") for region in regions.names])
        rules = np.where(assessed, np.array(rule, dtype=object), "")
        return cls(
            np.array(name, dtype=object),
            np.array(cylinder),
            np.array(cube),
            rules,
            np.array([rivals[mix] for mix in mixes], dtype=object),
            assessed,
        )

    def strength(self, outcome: RouteOutcome, strengths: Floats, needs: str = "") -> Floats:
        """`strengths` where this rule judges the region, and NaN elsewhere, where it `needs` them."""
        is_judge = self.rule == outcome.route.name
        own, other = np.where(is_judge, strengths, np.nan), ~is_judge & (self.rule != "")
        if needs:
            outcome.refuse(np.isnan(own) & ~other, f"Needs {needs}.")
            outcome.refuse(other, "This specified strength belongs to another standard.")
        outcome.refuse(
            ~np.isnan(own) & (self.rival_mix != ""),
            lambda i: f"The mix is named {self.rival_mix[i]}, but {self.name[i]} is specified.",
        )
        return own


def _rival(mix: str, specified: StrengthClass, *, is_class: bool) -> str:
    """The mix's name, if it is another class than the one specified, or states a higher strength."""
    if is_class and (found := parse_class(mix)):
        return found.name if found.name != specified.name else ""
    # "M30" alone may be a mix's number, and states nothing.
    stated: list[float] = [min(grade.strengths) for grade in grades_in(mix) if len(grade.strengths) > 1]
    stated += [amount.value for amount in amounts_like(mix, "MPa")]
    highest = np.fmax(specified.cylinder, specified.cube) * (1 + SAME_STRENGTH)
    return mix if min(stated, default=0) > highest else ""


def _required_fc(settings: SurveySettings) -> float:
    """Under ACI 318, a required cylinder strength can only be f'c. Otherwise 0."""
    if isinstance(settings, AssessSettings) and settings.standard == names.ACCEPTANCE.name:
        return (settings.required or 0) * ((settings.required_basis or settings.basis) == "cylinder")
    return 0


def _read(class_name: str, strength: float, settings: SurveySettings) -> StrengthClass:
    chosen = names.FAMILY_RULES.get(settings.standard or "")
    if settings.standard in names.ACCEPTANCE_RULES:
        chosen = settings.standard
    if found := parse_class(class_name):
        return found._replace(rule=chosen or found.rule)
    if not strength:
        return StrengthClass("", np.nan, np.nan, "")
    rule, shown = chosen or names.ACCEPTANCE.name, settings.show(strength, "MPa")
    if rule == names.ACCEPTANCE.name:
        return StrengthClass(f"f'c = {shown}", strength, np.nan, rule)
    if rule == names.INDIAN.name or settings.basis == "cube":
        cylinder = next((float(low) for low, cube in CLASSES if cube == strength), np.nan)
        return StrengthClass(f"{shown} on cubes", np.nan if rule == "ntc2018" else cylinder, strength, rule)
    return StrengthClass(f"{shown} on cylinders", strength, np.nan, rule)
