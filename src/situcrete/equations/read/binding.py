"""Which names in a formula are columns, and which are coefficients."""

import keyword
import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress

from situcrete.core.errors import InputError
from situcrete.core.formula import Formula
from situcrete.core.glossary import split_header
from situcrete.core.units import words
from situcrete.models.read.columns import Sheet

MOST_COEFFICIENTS = 25

# Any other unknown name is more likely a misspelt column.
_COEFFICIENT = re.compile(r"[^\W\d_]_?\d*|alpha|beta|gamma|delta|tau|theta")
_POWER_OF_E = re.compile(r"\be\^")
_LONGEST_SYMBOL = 24


def named_inputs(sheet: Sheet, inputs: Sequence[str]) -> dict[str, str]:
    """The header for each symbol, from items such as "velocity" or "V=Pulse velocity (m/s)"."""
    columns: dict[str, str] = {}
    for item in inputs:
        symbol, equals, name = (part.strip() for part in item.partition("="))
        if not equals or item in sheet.cells:
            symbol, name = symbol_for(sheet.find(item), columns), item
        if not _is_symbol(symbol) or symbol in columns:
            raise InputError(
                f'"{symbol}" cannot name an input', "Give each a different word, as in V=velocity"
            )
        columns[symbol] = sheet.find(name)
    return columns


def symbol_for(header: str, taken: Collection[str]) -> str:
    """A name that a formula can hold: "Pulse velocity (m/s)" gives pulse_velocity."""
    name = split_header(header)[0].strip()
    for symbol in (name, "_".join(words(name))):
        if _is_symbol(symbol) and symbol not in taken and len(symbol) <= _LONGEST_SYMBOL:
            return symbol
    return next(symbol for number in range(1, len(taken) + 2) if (symbol := f"x{number}") not in taken)


def bind_formula(
    formula: Formula, sheet: Sheet, named: Mapping[str, str], start: Mapping[str, float]
) -> dict[str, str]:
    """The header for each name that is a column. The other names are the coefficients."""
    found = {
        name: named.get(name) or column_named(name, sheet) for name in formula.names if name not in start
    }
    columns = {name: header for name, header in found.items() if header}
    coefficients = tuple(name for name in formula.names if name not in columns)
    for name in coefficients:
        if name not in start and not _COEFFICIENT.fullmatch(name):
            raise sheet.error(
                f'"{name}" in the formula is not one of the columns: {", ".join(sheet.cells)}',
                f'Give its column in `inputs` as "{name}=HEADER", or for a coefficient "{name}=1" in `start`',
            )
    if "e" in coefficients and "e" not in start and _POWER_OF_E.search(formula.text()):
        mend = 'Write exp(x) for Euler\'s number to a power, or for a coefficient give "e=1" in `start`'
        raise InputError("The e of e^x would be fitted as a coefficient", mend)
    if idle := [header for header in named.values() if header not in columns.values()]:
        mend = f'Give it the formula\'s name for it in `inputs`, as "x={idle[0]}", or leave it out'
        raise InputError(f'The formula does not use the input "{idle[0]}"', mend)
    if not columns:
        raise InputError(
            "The formula names no column", 'Say which each symbol is in `inputs`, as "V=velocity"'
        )
    if not 0 < len(coefficients) <= MOST_COEFFICIENTS:
        cause = f"The formula has {len(coefficients)} coefficients to fit, and needs 1 to {MOST_COEFFICIENTS}"
        raise InputError(cause, "Write them as single letters, as in a * velocity^b")
    return columns


def column_named(name: str, sheet: Sheet) -> str | None:
    """The header that a name in a formula stands for, if any."""
    with suppress(InputError):
        header = sheet.find(name)
        # The coefficient c is not the column C.
        if not _COEFFICIENT.fullmatch(name) or split_header(header)[0].strip() == name:
            return header
    return None


def _is_symbol(text: str) -> bool:
    if not text.isidentifier() or keyword.iskeyword(text) or unicodedata.normalize("NFKC", text) != text:
        return False
    with suppress(InputError):
        return Formula(text).names == (text,)  # not pi, nor a function
    return False
