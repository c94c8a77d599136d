"""Published equations for the static modulus: from the dynamic one, and from strength and back."""

from dataclasses import replace

from situcrete.standards.published.equation import Equation, Limit, Variable
from situcrete.standards.published.strength import STRENGTH

STATIC_GPA = Variable("static_modulus", "Ec", "GPa")
STATIC_MPA = Variable("static_modulus", "Ec", "MPa", scale=1000.0)
DYNAMIC = Variable("dynamic_modulus", "Ed", "GPa")
DENSITY = Variable("density", "rho", "kg/m³")
K1 = Variable("k1", "k1", default=1.0)
K2 = Variable("k2", "k2", default=1.0)
ALPHA = Variable("alpha", "alpha", default=1.0)

STATIC_FROM_DYNAMIC = (
    Equation(
        "lydon-balendran", "Lydon and Balendran", STATIC_GPA, "0.83*Ed", (DYNAMIC,),
        source="Lydon and Balendran (1986)",
    ),
    Equation(
        "bs8110", "BS 8110-2", STATIC_GPA, "1.25*Ed - 19", (DYNAMIC,), source="BS 8110-2",
        note="Not for lightweight aggregate, or for more than 500 kg of cement per m³.",
    ),
    Equation(
        "popovics", "Popovics", STATIC_GPA, "446.09*Ed^1.4/rho", (DYNAMIC, DENSITY),
        source="Popovics",
        note="For normal and lightweight concrete. It holds in GPa, though printed with MPa.",
    ),
)  # fmt: skip

_FROM_STRENGTH = (
    Equation(
        "ceb-fip", "CEB-FIP", STATIC_MPA, "22000*(fc/10)^(1/3)", (STRENGTH,),
        source="CEB-FIP", basis="cylinder",
        note="Sometimes attributed to Eurocode 2, whose exponent is 0.3: see en1992.",
    ),
    Equation(
        "en1992", "EN 1992", STATIC_MPA, "22000*(fc/10)^0.3", (STRENGTH,),
        source="EN 1992-1-1:2004", basis="cylinder", note="fc is the mean strength.",
    ),
    Equation(
        "model-code-2010", "Model Code 2010", STATIC_MPA, "21500*alpha*(fc/10)^(1/3)",
        (STRENGTH, ALPHA), source="fib Model Code 2010", basis="cylinder",
        note="alpha is 1.2 for basalt, 1 for quartzite (the default), 0.9 for limestone and "
        "0.7 for sandstone.",
        unconfirmed="the constant 21500",
    ),
    Equation(
        "aci318", "ACI 318", STATIC_MPA, "4700*sqrt(fc)", (STRENGTH,),
        source="ACI 318", basis="cylinder", note="For normal-weight concrete.",
    ),
    Equation(
        "aci318-density", "ACI 318 with density", STATIC_MPA, "0.043*rho^1.5*sqrt(fc)",
        (STRENGTH, DENSITY), source="ACI 318", basis="cylinder",
        limits=(Limit(STRENGTH, high=38), Limit(DENSITY, 1440, 2560)),
        note="The coefficient is 0.043, though it has been printed as 0.43.",
    ),
    Equation(
        "aci363", "ACI 363", STATIC_MPA, "(3320*sqrt(fc) + 6900)*(rho/2300)^1.5",
        (STRENGTH, DENSITY), source="ACI 363", basis="cylinder",
        limits=(Limit(STRENGTH, 21, 83),),
    ),
    Equation(
        "noguchi", "Noguchi", STATIC_MPA, "k1*k2*33500*(fc/60)^(1/3)*(rho/2400)^2",
        (STRENGTH, DENSITY, K1, K2), source="Noguchi and others", basis="cylinder",
        note="k1 is for the aggregate and k2 for additions to the cement; both default to 1.",
    ),
)  # fmt: skip
_INVERSES = {
    "ceb-fip": "10*(Ec/22000)^3",
    "en1992": "10*(Ec/22000)^(1/0.3)",
    "model-code-2010": "10*(Ec/(21500*alpha))^3",
    "aci318": "(Ec/4700)^2",
    "aci318-density": "(Ec/(0.043*rho^1.5))^2",
    "aci363": "(max(Ec/(rho/2300)^1.5 - 6900, 0)/3320)^2",
    "noguchi": "60*(Ec/(k1*k2*33500*(rho/2400)^2))^3",
}


def _inverse(forward: Equation) -> Equation:
    """An equation for the modulus, solved for strength within the same limits."""
    return replace(
        forward,
        name=f"{forward.name}-inverse",
        title=f"{forward.title}, solved for strength",
        result=STRENGTH,
        text=_INVERSES[forward.name],
        variables=(forward.result, *forward.variables[1:]),
    )


STRENGTH_AND_MODULUS = tuple(
    equation for forward in _FROM_STRENGTH for equation in (forward, _inverse(forward))
)
