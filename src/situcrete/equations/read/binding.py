"""The equation that is asked for: its target, and which of its names are columns and which coefficients."""

import keyword
import re
import unicodedata
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from situcrete.core.errors import InputError
from situcrete.core.formula import Formula
from situcrete.core.glossary import split_header
from situcrete.core.units import words
from situcrete.equations.settings import EquationFitSettings
from situcrete.models.read.columns import Sheet
from situcrete.models.read.grouping import spelling_key
from situcrete.standards.published.forms import FORMS

MOST_COEFFICIENTS = 25

# Any other unknown name is more likely a misspelt column.
_COEFFICIENT = re.compile(r"[^\W\d_]_?\d*|alpha|beta|gamma|delta|tau|theta")
_POWER_OF_E = re.compile(r"\be\^")
_ARITHMETIC = re.compile(r"[=<>!#~:+*/^×·]|^[-−]|\s[-−]\s")
_LONGEST_SYMBOL = 24


@dataclass(frozen=True)
class Binding:
    """An equation whose names are tied to a table's columns.

    Attributes
    ----------
    target, inputs
        The target's header, and each input's header by its symbol.
    right
        The right side, as typed.
    left, symbol
        The left side, where it is arithmetic such as ln(strength), and the target's name in it.
    """

    target: str
    inputs: dict[str, str]
    right: Formula
    left: Formula | None = None
    symbol: str = ""

    @property
    def solved(self) -> Formula:
        """The formula that gives the target itself."""
        return self.left.solved_for(self.symbol, self.right) if self.left else self.right


def bind(sheet: Sheet, settings: EquationFitSettings) -> Binding:
    """The typed formula, or else the named form. Nothing that was typed is ignored."""
    named, start = _named_inputs(sheet, settings.inputs), settings.starting_values
    asked = sheet.find(settings.target) if settings.target else ""
    left_text, _, right_text = map(str.strip, (settings.formula or "").rpartition("="))
    if not left_text and not asked:
        raise sheet.error(
            "The column to estimate is not named", f"Give `target`, from: {', '.join(sheet.cells)}"
        )
    right = Formula(right_text if settings.formula else _form(sheet, named, settings))
    binding = Binding(_whole_header(left_text, sheet) if left_text else asked, named, right)
    if not binding.target:
        binding = _with_left_side(binding, Formula(left_text), sheet, asked)
    if asked not in ("", binding.target):
        cause = f'The formula estimates "{binding.target}", but `target` is "{asked}"'
        raise InputError(cause, "Give one of them")
    if settings.formula:
        binding = replace(binding, inputs=_columns_in(binding.solved, sheet, named, start))
    if binding.target in binding.inputs.values():
        raise sheet.error("The target is also an input", "Leave it out of the inputs", column=binding.target)
    coefficients = [name for name in right.names if name not in binding.inputs]
    if strays := sorted(start.keys() - coefficients):
        mend = f"Choose from: {', '.join(coefficients)}"
        raise InputError(f'`start` names "{strays[0]}", which is not a coefficient', mend)
    return binding


def refuse_zero_or_less(sheet: Sheet, header: str, needed_by: str, mend: str) -> None:
    """Refuse a column's first value that is not above 0."""
    mend += ", or empty the cell if it was not measured"
    sheet.table.refuse(sheet.table.unread_numbers(header) <= 0, f"{needed_by} values above 0", mend, header)


def _form(sheet: Sheet, named: dict[str, str], settings: EquationFitSettings) -> str:
    """The named form, written for these inputs."""
    if not named:
        raise sheet.error(
            "The inputs are not named", f"Give `formula`, or `inputs` from: {', '.join(sheet.cells)}"
        )
    positive = not any((sheet.table.unread_numbers(header) <= 0).any() for header in named.values())
    form = settings.form or ("power" if positive else "linear")
    for header in named.values() if FORMS[form].positive_inputs else ():
        refuse_zero_or_less(sheet, header, f"The {form} form needs", "Choose another `form`")
    return FORMS[form].write(list(named))


def _named_inputs(sheet: Sheet, inputs: Sequence[str]) -> dict[str, str]:
    """The header for each symbol, from items such as "velocity" or "V=Pulse velocity (m/s)"."""
    columns: dict[str, str] = {}
    for item in inputs:
        symbol, equals, name = map(str.strip, item.partition("="))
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


def _whole_header(text: str, sheet: Sheet) -> str:
    """The header that a left side is, if any. Finding it ignores punctuation, so signs are checked here."""
    with suppress(InputError):
        header = sheet.find(text)
        spellings = map(spelling_key, (header, split_header(header)[0]))
        if not _ARITHMETIC.search(text) or spelling_key(text) in spellings:
            return header
    return ""


def _with_left_side(binding: Binding, left: Formula, sheet: Sheet, asked: str) -> Binding:
    """Find the target in a side such as strength / cement. A new symbol may stand for the one `asked`."""
    headers = {name: binding.inputs.get(name) or _column_named(name, sheet) for name in left.names}
    unknown = [name for name, header in headers.items() if not header]
    if asked and unknown and asked not in headers.values():
        headers[unknown.pop(0)] = asked
    if unknown or not headers:
        raise sheet.error(
            f'"{(unknown or [left.source])[0]}" on the left of the formula is not a column',
            f"Put coefficients on the right, and choose the target from: {', '.join(sheet.cells)}",
        )
    symbol = next((name for name, header in headers.items() if header == asked), left.names[0])
    if symbol in binding.right.names:
        raise InputError(f"{symbol} stands on both sides of the formula", "Solve the formula for it")
    return replace(
        binding, target=headers[symbol], left=None if left.text() == symbol else left, symbol=symbol
    )


def _columns_in(
    formula: Formula, sheet: Sheet, named: dict[str, str], start: Collection[str]
) -> dict[str, str]:
    """The header for each name that is a column. The other names are the coefficients."""
    columns, unstarted = {}, [name for name in formula.names if name not in start]
    for name in unstarted:
        if header := named.get(name) or _column_named(name, sheet):
            columns[name] = header
        elif name == "e" and _POWER_OF_E.search(formula.text()):
            mend = 'Write exp(x) for Euler\'s number to a power, or for a coefficient give "e=1" in `start`'
            raise InputError("The e of e^x would be fitted as a coefficient", mend)
        elif not _COEFFICIENT.fullmatch(name):
            raise sheet.error(
                f'"{name}" in the formula is not one of the columns: {", ".join(sheet.cells)}',
                f'Give its column in `inputs` as "{name}=HEADER", or for a coefficient "{name}=1" in `start`',
            )
    if idle := [header for header in named.values() if header not in columns.values()]:
        mend = f'Give it the formula\'s name for it in `inputs`, as "x={idle[0]}", or leave it out'
        raise InputError(f'The formula does not use the input "{idle[0]}"', mend)
    if not columns:
        raise InputError(
            "The formula names no column", 'Say which each symbol is in `inputs`, as "V=velocity"'
        )
    if not 0 < (count := len(formula.names) - len(columns)) <= MOST_COEFFICIENTS:
        cause = f"The formula has {count} coefficients to fit, and needs 1 to {MOST_COEFFICIENTS}"
        raise InputError(cause, "Write them as single letters, as in a * velocity^b")
    return columns


def _column_named(name: str, sheet: Sheet) -> str:
    """The header that a name in a formula stands for, if any."""
    with suppress(InputError):
        header = sheet.find(name)
        # The coefficient c is not the column C.
        if not _COEFFICIENT.fullmatch(name) or split_header(header)[0].strip() == name:
            return header
    return ""


def _is_symbol(text: str) -> bool:
    if not text.isidentifier() or keyword.iskeyword(text) or unicodedata.normalize("NFKC", text) != text:
        return False
    with suppress(InputError):
        return Formula(text).names == (text,)  # not pi, nor a function
    return False
