"""The left side of a typed equation: the target, or arithmetic on it such as ln(strength)."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from situcrete.core.errors import InputError
from situcrete.core.formula import Formula
from situcrete.core.glossary import split_header
from situcrete.equations.read.binding import column_named
from situcrete.models.read.columns import Sheet

_ARITHMETIC = re.compile(r"[=<>!#~:+*/^×·]|^[-−]|\s[-−]\s")


@dataclass(frozen=True)
class LeftSide:
    """target: its header. symbol: its name in `formula`, which is None where it stands alone."""

    target: str
    symbol: str = ""
    formula: Formula | None = None

    @property
    def is_logarithm(self) -> bool:
        """Whether differences on this side are ratios of the target."""
        return self.formula is not None and self.formula.text().startswith(("ln(", "log10("))


def read_left_side(text: str, sheet: Sheet, target: str | None, named: Mapping[str, str]) -> LeftSide:
    """`named` holds the inputs' headers by symbol. With a `target`, a new symbol may stand for it."""
    asked = sheet.find(target) if target else None
    if not text:
        if asked is None:
            mend = f"Give `target`, from: {', '.join(sheet.cells)}"
            raise sheet.error("The column to estimate is not named", mend)
        return LeftSide(asked)
    if header := _whole_header(text, sheet):
        side = LeftSide(header)
    else:
        side = _arithmetic(Formula(text), sheet, asked, named)
    if asked not in (None, side.target):
        raise InputError(
            f'The formula estimates "{side.target}", but `target` is "{asked}"', "Give one of them"
        )
    return side


def _whole_header(text: str, sheet: Sheet) -> str | None:
    """A header is found without its punctuation, so signs count unless the header has them too."""
    with suppress(InputError):
        header = sheet.find(text)
        spellings = ("".join(spelling.casefold().split()) for spelling in (header, split_header(header)[0]))
        if not _ARITHMETIC.search(text) or "".join(text.casefold().split()) in spellings:
            return header
    return None


def _arithmetic(formula: Formula, sheet: Sheet, asked: str | None, named: Mapping[str, str]) -> LeftSide:
    headers = {name: named.get(name) or column_named(name, sheet) for name in formula.names}
    unknown = [name for name, header in headers.items() if header is None]
    if asked and unknown and asked not in headers.values():
        headers[unknown.pop(0)] = asked
    if unknown or not headers:
        raise sheet.error(
            f'"{(unknown or [formula.source])[0]}" on the left of the formula is not a column',
            f"Put coefficients on the right, and choose the target from: {', '.join(sheet.cells)}",
        )
    symbol = next((name for name, header in headers.items() if header == asked), formula.names[0])
    return LeftSide(str(headers[symbol]), symbol, None if formula.text() == symbol else formula)
