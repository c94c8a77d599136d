"""What single cells say: nothing, a number as people write them, text, or yes and no."""

import math
import re
import unicodedata
from typing import Any, Literal

Mark = Literal[".", ","]

EMPTY = frozenset(
    ("", "-", "/", "--", "---", "–", "—", "n/a", "na", "n.a.", "n.a", "nan", "null", "n.d.", "n/d")
)
UNWORKED = "#FORMULA!"
"""Stands for a workbook's formula that has no stored value."""
ERROR_VALUE = re.compile(r"#(N/[AD]|NV|[^\W\d_][\w/¡¿]*[!?])")
FLAGS = {
    **dict.fromkeys(
        ("yes", "y", "true", "x", "1", "✓", "ja", "oui", "si", "sí", "sì", "sim", "evet", "是"), 1.0
    ),
    **dict.fromkeys(("no", "n", "false", "0", "none", "nein", "non", "não", "hayır", "否"), 0.0),
    # A spreadsheet saves TRUE and FALSE in its own language.
    **dict.fromkeys(("wahr", "vrai", "vero", "verdadero", "verdadeiro"), 1.0),
    **dict.fromkeys(("falsch", "faux", "falso"), 0.0),
}

NUMBER = r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?"
"""A pattern for a plain number, with either decimal mark."""

_WITH_UNIT = re.compile(r"([-+]?[.,]?\d[\d.,' ]{0,40}(?:[eE][-+]?\d{1,3})?)\s*(\D.{0,12})?")
_PLAIN = re.compile(NUMBER)
_GROUPED = re.compile(r"([-+]?[1-9]\d{0,2}([.,' ])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
_EITHER = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}")
_SIGNS = str.maketrans("−’", "-'")


def cell_text(cell: Any) -> str:
    """A cell as its user sees it: 12.0 in a workbook is "12"."""
    if isinstance(cell, str):
        return cell.strip() if cell.isascii() else unicodedata.normalize("NFC", cell).strip()
    if isinstance(cell, float):
        return "" if math.isnan(cell) else f"{cell:.15g}"
    return "" if cell is None else str(cell)


def split_number(text: str) -> tuple[str, str] | None:
    """The digits and whatever follows them, as in "25,3 MPa"."""
    found = _WITH_UNIT.fullmatch(unicodedata.normalize("NFKC", text).translate(_SIGNS).strip())
    return (found[1].strip(), found[2] or "") if found else None


def parse_number(digits: str, decimal: Mark) -> float | None:
    """The value of `digits`. `decimal` matters only where they could be read two ways, as 4,200 can."""
    either = _EITHER.fullmatch(digits)
    if _PLAIN.fullmatch(digits) and not (either and either[1] != decimal):
        return float(digits.replace(",", "."))
    if grouped := _GROUPED.fullmatch(digits):
        return float(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}")
    return None


def doubtful_mark(digits: str) -> Mark | None:
    """The mark in a number such as 4,200, which could set off decimals or thousands."""
    either = _EITHER.fullmatch(digits)
    return None if not either else "," if either[1] == "," else "."


def sure_decimal_mark(digits: str) -> Mark | None:
    """The decimal mark, where these digits alone prove it."""
    last = max(digits.rfind("."), digits.rfind(","))
    if last < 0 or digits.count(digits[last]) > 1 or doubtful_mark(digits):
        return None
    return None if parse_number(digits, ".") is None else "," if digits[last] == "," else "."


def says_nothing(cell: Any) -> bool:
    """Whether a cell is blank, or holds a mark for no value, such as a dash."""
    return cell_text(cell).lower() in EMPTY
