"""The one parser each for amounts, units, sizes, classes and names, in a cell or in running text."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from situcrete.core.cells import parse_number
from situcrete.core.glossary import listing, mentions
from situcrete.core.units import convert, find_unit, words

_DIGITS = r"\d{1,9}(?:[.,]\d{1,9})?"
_AMOUNT = re.compile(
    rf"(?<![\d.,])({_DIGITS})[ -]?[(\[]?([°º] ?[CF]|天|小时|[^\s\d.,;()\[\]][^\s.,;()\[\]]{{0,12}})?"
)
_SIDE = rf"[øØ⌀Φφ]? ?({_DIGITS}) ?([a-z\"”″]{{0,6}}?)\.?"
_SIZE = re.compile(rf"{_SIDE} ?(?:[x×*]|by) ?{_SIDE}(?: ?(?:[x×*]|by) ?{_SIDE})?(?!\w)", re.IGNORECASE)
_CLASS = re.compile(
    r"(?<!ASTM )\b(?:(L?C) ?(\d{1,3}) ?/ ?(\d{1,3})|(Rck|fck|HA|[CM](?=[ -]?\d[05]))[ -]?(\d\d))(?!/?\d)",
    re.IGNORECASE,
)
_SHAPES = {
    "cube": listing("cube, cubes, cubo, cubos, cubi, cubic, cubetto, cubique, Würfel, küp, 立方"),
    "cylinder": listing("cyl, cylind, cilind, Zylinder, silindir, 圆柱"),
}
# These spell units too, but are seldom meant so with no number before them: words, letters and initials.
_EVERYDAY = re.compile(r"[\"'-]?((?i:in|min|day|ore)|[Oo]f|[A-Z]{2}|[A-Za-z%])\W*")


class Amount(NamedTuple):
    """A number in running text, its unit's symbol or "", and the text that they take up."""

    value: float
    unit: str
    written: str


class Grade(NamedTuple):
    """A strength class or grade. C30/37 has the strengths (30, 37), and M25 has (25,), in MPa."""

    prefix: str
    strengths: tuple[int, ...]

    def __str__(self) -> str:
        return self.prefix + "/".join(map(str, self.strengths))


def amounts_in(text: str) -> Iterator[Amount]:
    """Each number in `text`, with its unit where a known one follows it."""
    for found in _AMOUNT.finditer(text):
        typed = found[2] or ""
        unit = "" if typed in ("of", "OF") else find_unit(typed) or ""  # "1 of 2" is not in oF
        # "4,000 psi" is four thousand, and "4,000 km/s" is four.
        value = parse_number(found[1], "." if unit == "psi" else ",")
        if "." in found[1] or value is None:
            value = float(found[1].replace(",", "."))
        yield Amount(value, unit, found[0] if unit else found[1])


def amounts_like(text: str, unit: str) -> list[Amount]:
    """The amounts in `text` that measure what `unit` does, converted to it."""
    return [
        Amount(convert(amount.value, own, unit), unit, amount.written)
        for amount in amounts_in(text)
        if (own := find_unit(amount.unit, unit))
    ]


def units_in(text: str) -> list[str]:
    """The units that `text` names with no number before them, as "Strengths in kg/cm2" does."""
    for amount in amounts_in(text):
        text = text.replace(amount.written, " ", 1) if amount.unit else text
    tokens = re.split(r"[\s()\[\],;:=]+", text)
    return [unit for token in tokens if not _EVERYDAY.fullmatch(token) and (unit := find_unit(token))]


def sides_in(text: str) -> list[Amount]:
    """The two or three sides of the first size in `text`, such as "100 x 200 mm". Empty if it has none."""
    found = _SIZE.search(text)
    if not found:
        return []
    sides = [
        (digits, typed)
        for digits, typed in zip(found.groups()[::2], found.groups()[1::2], strict=True)
        if digits
    ]
    units = ["in" if typed in ('"', "”", "″") else find_unit(typed, "mm") or "" for _, typed in sides]
    return [
        Amount(float(digits.replace(",", ".")), unit or max(units), found[0])
        for (digits, _), unit in zip(sides, units, strict=True)
    ]


def grades_in(text: str) -> list[Grade]:
    """Each class or grade in `text`: C30/37, C30, M25, Rck 30, HA-25. A core may be called C30 too."""
    return [
        Grade((found[1] or found[4]).upper(), tuple(int(digits) for digits in found.group(2, 3, 5) if digits))
        for found in _CLASS.finditer(text)
    ]


def shapes_in(text: str) -> list[str]:
    """Which of "cube" and "cylinder" the text speaks of."""
    return [shape for shape, spellings in _SHAPES.items() if mentions(text, spellings)]


def names_in(text: str, names: Iterable[str]) -> list[str]:
    """Those of `names` whose words stand together in `text`, however they are `spelled`."""
    spaced = f" {spelled(text)} "
    return [name for name in names if spelled(name) and f" {spelled(name)} " in spaced]


def spelled(name: str) -> str:
    """The same for "p 01" and "P-1", but not for "1-11" and "11-1"."""
    return " ".join(word.lstrip("0") or "0" for word in words(name))
