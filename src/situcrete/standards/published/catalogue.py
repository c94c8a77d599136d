"""Every published equation, by name."""

from collections.abc import Collection, Mapping
from difflib import get_close_matches
from types import MappingProxyType

from situcrete.core.errors import InputError
from situcrete.standards.published.elasticity import STATIC_FROM_DYNAMIC, STRENGTH_AND_MODULUS
from situcrete.standards.published.equation import Equation
from situcrete.standards.published.strength import GROWTH, REBOUND, SONREB, VELOCITY

CONVERSIONS = (*SONREB, *REBOUND, *VELOCITY)
"""The equations that give strength from a survey's readings."""

CATALOGUE: Mapping[str, Equation] = MappingProxyType(
    {
        equation.name: equation
        for equation in (*CONVERSIONS, *STATIC_FROM_DYNAMIC, *STRENGTH_AND_MODULUS, *GROWTH)
    }
)


def hyphenated(name: str) -> str:
    """A typed name as the catalogue spells it."""
    return "-".join(name.lower().replace("_", " ").split())


def find(name: str) -> Equation:
    """The equation of this name, however it is spaced or capitalised. An unknown one is refused."""
    key = hyphenated(name)
    if key not in CATALOGUE:
        close = get_close_matches(key, CATALOGUE, n=3)
        guess = f"Did you mean {' or '.join(close)}? " if close else ""
        mend = f"{guess}`situcrete equations` lists them all."
        raise InputError(f'No equation is named "{name}"', mend)
    return CATALOGUE[key]


def giving(output: str, known: Collection[str] | None = None) -> tuple[Equation, ...]:
    """The equations for an output, and of those only the ones that `known` inputs satisfy."""
    return tuple(
        equation
        for equation in CATALOGUE.values()
        if equation.output == output and (known is None or set(equation.inputs) <= set(known))
    )
