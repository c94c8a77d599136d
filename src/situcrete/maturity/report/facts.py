"""What a note and a plan both say of a pour."""

from situcrete.maturity.model.curve import Curve
from situcrete.maturity.release import mix_of
from situcrete.maturity.settings import TargetSettings
from situcrete.report.blocks import Facts


def pour_facts(settings: TargetSettings, curve: Curve | None, cast: str, more: dict[str, str]) -> Facts:
    """The pour, its target and its curve, and then `more`. Whatever is empty is left out."""
    facts = {
        "Pour": settings.reference or settings.pour,
        "Element": settings.element if settings.element != settings.reference else "",
        "Mix": mix_of(curve, settings) or "not stated",
        "Cast": cast,
        "Target": settings.target_text,
    }
    if curve:
        method = "" if curve.method == "surface" else ", plain ASTM C1074"
        facts["Curve"] = f"{curve.date}, from {len(curve.breaks)} breaks{method}"
        if settings.target:
            facts["Target"] += f", {curve.basis} strength" if curve.basis else ", as calibrated"
    return Facts([(label, value) for label, value in (facts | more).items() if value], brief=True)
