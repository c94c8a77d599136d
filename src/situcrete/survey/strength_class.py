"""The class that a concrete was specified as: C30/37, M25 or Rck 30. This module imports nothing heavy."""

import math
import re
from typing import NamedTuple

from situcrete.standards.en206 import CLASSES

_EUROPEAN = re.compile(r"c?(\d+)/(\d+)(?:[,;(-]?x[0cdsfam].*)?")  # exposure classes may follow
_BY_CUBE = re.compile(r"(m|rck)-?(\d+)")
_CUBE_RULES = {"m": ("M", "is456"), "rck": ("Rck ", "ntc2018")}
_CUBE_STRENGTHS = (5, 120)
SAME_STRENGTH = 0.03
"""The share by which two statements of one strength may differ: 4000 psi is also called 28 MPa."""
CLASS_FORMS = "Give a class of EN 206 such as C30/37, a grade such as M25 or Rck 30, or a strength"


class StrengthClass(NamedTuple):
    """Characteristic strengths in MPa, NaN where the name gives none. rule: its own rule of acceptance."""

    name: str
    cylinder: float
    cube: float
    rule: str


def parse_class(text: str) -> StrengthClass | None:
    """None if the text names no class."""
    word = "".join(text.casefold().split())
    if found := _EUROPEAN.fullmatch(word):
        cylinder, cube = int(found[1]), int(found[2])
        # Italy's C28/35 and C32/40 lie between EN 206's classes.
        if (cylinder, cube) in (*CLASSES, (28, 35), (32, 40)):
            return StrengthClass(f"C{cylinder}/{cube}", cylinder, cube, "en13791-9")
    elif (found := _BY_CUBE.fullmatch(word)) and _CUBE_STRENGTHS[0] <= int(found[2]) <= _CUBE_STRENGTHS[1]:
        prefix, rule = _CUBE_RULES[found[1]]
        return StrengthClass(f"{prefix}{int(found[2])}", math.nan, int(found[2]), rule)
    return None


def is_class_name(text: str) -> bool:
    """Whether it is meant as a class, and not as a number."""
    return text.strip()[:1].isalpha() or _EUROPEAN.fullmatch("".join(text.split())) is not None
