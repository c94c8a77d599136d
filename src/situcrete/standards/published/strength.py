"""Published equations for strength: from rebound and pulse velocity, and from age."""

from dataclasses import replace

from situcrete.core.formula import Formula
from situcrete.standards.published.equation import Equation, Limit, Variable

STRENGTH = Variable("strength", "fc", "MPa")
R = Variable("rebound", "R")
Q = Variable("rebound_q", "Q")
V = Variable("velocity", "V", "m/s")
V_KM = Variable("velocity", "V", "km/s", scale=1e-3)
AGE = Variable("age", "t", "days")
STRENGTH_28 = Variable("strength_28", "f28", "MPa")

_PRINTED = "as printed by Bonagura and Nobile (2021)"
_CUBE = "that its strength is a cube's"
_COEFFICIENTS = "its coefficients"
_GIACCHETTI = "7.695e-11*R^1.4*V^2.6"
_DI_LEO = "1.2e-9*R^1.058*V^2.446"

SONREB = (
    Equation(
        "giacchetti", "Giacchetti and Lacquaniti", STRENGTH, _GIACCHETTI, (R, V),
        source=f"Giacchetti and Lacquaniti (1980), {_PRINTED}", basis="cube", unconfirmed=_CUBE,
    ),
    Equation(
        "di-leo", "Di Leo and Pascale", STRENGTH, _DI_LEO, (R, V),
        source=f"Di Leo and Pascale (1994), {_PRINTED}", basis="cube", unconfirmed=_CUBE,
    ),
    Equation(
        "gasparik", "Gasparik", STRENGTH, "0.0286*R^1.246*V^1.85", (R, V_KM),
        source=f"Gasparik (1992), {_PRINTED}", basis="cube", unconfirmed=_CUBE,
    ),
    Equation(
        "tuscany", "Tuscany Region", STRENGTH,
        f"({_GIACCHETTI} + {_DI_LEO} + 0.0286*R^1.246*(V/1000)^1.85)/3", (R, V),
        source=f"Regione Toscana (2004), {_PRINTED}", basis="cube", unconfirmed=_CUBE,
        note="The mean of Giacchetti, Di Leo and Gasparik.",
    ),
    Equation(
        "rilem-ndt4", "RILEM NDT 4", STRENGTH, "9.27e-11*R^1.4*V^2.6", (R, V),
        source="A fit to the chart of RILEM NDT 4", basis="cube",
        unconfirmed=f"{_COEFFICIENTS}, and {_CUBE}",
    ),
    Equation(
        "tanigawa", "Tanigawa", STRENGTH, "0.9*R + 0.022*V - 94", (R, V),
        source="Tanigawa (1984)", basis="not stated", unconfirmed=_COEFFICIENTS,
    ),
    Equation(
        "meynink-samarin", "Meynink and Samarin", STRENGTH, "1.427*R + 0.0294*V^4 - 24.668",
        (R, V_KM),
        source="Meynink and Samarin (1979)", basis="not stated", unconfirmed=_COEFFICIENTS,
    ),
)  # fmt: skip

REBOUND = (
    Equation(
        "proceq-a", "Proceq curve A", STRENGTH, "1.05*(0.012516*R^2 + 0.706*R - 7.49)", (R,),
        source="Proceq, type N hammer", basis="cube", note="For concrete 7 days old.",
    ),
    Equation(
        "proceq-b", "Proceq curve B", STRENGTH, "1.05*(0.01078*R^2 + 0.904*R - 12.91)", (R,),
        source="Proceq, type N hammer", basis="cube", limits=(Limit(R, 15, 55),),
        note="For concrete 14 to 56 days old.",
    ),
    Equation(
        "proceq-q-lower", "Proceq lower 10 % curve", STRENGTH, "2.77*exp(0.048*Q)", (Q,),
        source="Proceq, Q hammer", basis="cube", limits=(Limit(Q, 22, 75),),
    ),
    Equation(
        "proceq-q-eu", "Proceq EU curve", STRENGTH, "1.8943*exp(0.064*Q)", (Q,),
        source="Proceq, Q hammer", basis="cube", limits=(Limit(Q, 21, 62),),
    ),
    Equation(
        "proceq-q-mean", "Proceq mean curve", STRENGTH, "3.6473*exp(0.0475*Q)", (Q,),
        source="Proceq, Q hammer", basis="cube",
    ),
    Equation(
        "jsms", "JSMS", STRENGTH, "1.27*R - 18.0", (R,),
        source="Society of Materials Science, Japan", basis="not stated",
    ),
    Equation(
        "aij", "AIJ", STRENGTH, "0.098*(7.3*R + 100)", (R,),
        source="Architectural Institute of Japan", basis="not stated",
    ),
    Equation(
        "tokyo", "Tokyo", STRENGTH, "0.098*(10*R - 110)", (R,),
        source="The Tokyo formula", basis="not stated",
    ),
    Equation(
        "en13791-2007-rebound", "EN 13791:2007 basic curve for rebound", STRENGTH,
        "max(1.25*R - 23, 1.73*R - 34.5)", (R,),
        source="EN 13791:2007, withdrawn", basis="not stated", limits=(Limit(R, 20, 50),),
        note="A basic curve, meant to be shifted to cores. Its two pieces meet at R = 24.",
    ),
)  # fmt: skip

VELOCITY = (
    Equation(
        "en13791-2007-velocity", "EN 13791:2007 basic curve for velocity", STRENGTH,
        "62.5*V^2 - 497.5*V + 990", (V_KM,),
        source="EN 13791:2007, withdrawn", basis="not stated", limits=(Limit(V_KM, 4.0, 4.8),),
        note="A basic curve, meant to be shifted to cores.", unconfirmed=_COEFFICIENTS,
    ),
)  # fmt: skip

_ACI_209 = {
    "type1-moist": ("Type I cement, moist cured", "f28*t/(4.0 + 0.85*t)"),
    "type1-steam": ("Type I cement, steam cured", "f28*t/(1.0 + 0.95*t)"),
    "type3-moist": ("Type III cement, moist cured", "f28*t/(2.3 + 0.92*t)"),
    "type3-steam": ("Type III cement, steam cured", "f28*t/(0.7 + 0.98*t)"),
}
_EN_1992_S = {"r": 0.20, "n": 0.25, "s": 0.38}

GROWTH = (
    *(
        Equation(
            f"aci209r-{name}", f"ACI 209R, {title}", STRENGTH, text,
            (STRENGTH_28, AGE), source="ACI 209R", basis="cylinder",
        )
        for name, (title, text) in _ACI_209.items()
    ),
    *(
        Equation(
            f"en1992-growth-{cement}", f"EN 1992, cement class {cement.upper()}", STRENGTH,
            f"f28*exp({s}*(1 - sqrt(28/t)))",
            (STRENGTH_28, AGE), source="EN 1992-1-1:2004", basis="cylinder",
        )
        for cement, s in _EN_1992_S.items()
    ),
)  # fmt: skip


def projection(growth: Equation) -> Equation:
    """One of `GROWTH`, solved for the strength at 28 days that an earlier break points to."""
    return replace(
        growth,
        title=f"{growth.title}: projection to 28 days",
        result=STRENGTH_28,
        text=growth.formula.solved_for(STRENGTH_28.symbol, Formula(STRENGTH.symbol)).source,
        variables=(STRENGTH, AGE),
        limits=(Limit(AGE, high=28),),
    )
