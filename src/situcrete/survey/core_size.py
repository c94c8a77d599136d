"""The size that a user states for the cores. This module imports nothing heavy."""

import math
import re
from typing import NamedTuple

from situcrete.core.cells import NUMBER
from situcrete.core.display import Display
from situcrete.core.errors import InputError
from situcrete.core.notices import Answer
from situcrete.core.units import convert, find_unit

SIZE_ANSWERS = (
    Answer("They are twice as long as wide, or are corrected to that", "core_size", "2:1"),
    Answer("They are as long as wide", "core_size", "1:1"),
    Answer("They have this diameter and length", "core_size", "100x150 mm", example=True),
)
_RATIO = re.compile(rf"({NUMBER})\s*:\s*1(?:[.,]0+)?")
_SIDES = re.compile(rf"[øØ⌀]?\s*({NUMBER})\s*(\D*?)\s*(?:[xX×*]|by)\s*({NUMBER})\s*(\D*)")
_DIAMETERS, _RATIOS = (15.0, 400.0), (0.75, 4.0)


class CoreSize(NamedTuple):
    """Length over diameter, and the diameter in mm; NaN where it is not stated."""

    ratio: float = math.nan
    diameter: float = math.nan


def parse_core_size(text: str | None, show: Display) -> CoreSize:
    """Read "2:1", or diameter by length such as "100x200" or "4x8 in". With no unit, it is that of `show`."""
    size = CoreSize()
    if text is None:
        return size
    if found := _RATIO.fullmatch(text):
        size = CoreSize(_number(found[1]))
    elif found := _SIDES.fullmatch(text):
        diameter = _length(found[1], found[2] or found[4], show)
        length = _length(found[3], found[4] or found[2], show)
        size = CoreSize(length / diameter if _DIAMETERS[0] <= diameter <= _DIAMETERS[1] else 0, diameter)
    if not _RATIOS[0] <= size.ratio <= _RATIOS[1]:
        raise InputError(
            f'`core_size` cannot be "{text}"',
            'Give the diameter and then the length, as in "100x200 mm" or "4x8 in", or their ratio, "2:1"',
        )
    return size


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def _length(number: str, typed_unit: str, show: Display) -> float:
    typed_unit = "in" if typed_unit in ('"', "”", "″") else typed_unit
    unit = find_unit(typed_unit, "mm") if typed_unit else show.unit("mm")
    return math.nan if unit is None else convert(_number(number), unit, "mm")
