"""What a column is, and how a header is recognised as one."""

import math
import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from situcrete.core.units import find_unit
from situcrete.core.units import words as words

_BRACKETED = re.compile(r"(.*\S)\s*[(\[]([^()\[\]]*)[)\]]\s*", re.DOTALL)
_LONGEST_HEADER = 200
_LONGEST_TEXT = 2000
_FIRST_CHINESE = "\u2e80"


@dataclass(frozen=True)
class Quantity:
    """One column of a user's table.

    Attributes
    ----------
    name
        The column's name in the table's frame, such as "core_strength". It matches "Core strength".
    spellings
        Other headers. Case, accents, spaces and punctuation do not count.
    kind
        "number"; "text"; "flag" (yes or no, as 1, 0 or NaN); "moment" (a date and time, as seconds since
        1970 by the clock); or "size" ("100 x 200", as the numbers `name_1` to `name_3`).
    unit
        The house unit's symbol, or "" for a pure number.
    possible
        Values outside this range, in the house unit, are refused.
    guesses
        The units that a header with none may be in. By default only the house unit.
    usual
        Where a column's median normally lies. It chooses among `guesses`, and bounds every other guess.
    rival
        Units that are never guessed, and the medians, as written, for which they are likely enough to ask.
    fills_down
        A value may be written once for its group, over empty cells or ditto marks.
    upper_limits
        "<1" is read as 1, where a higher value is the cautious one.
    read
        For text with allowed values: gives a cell's value in its standard wording, or None if it is unknown.
        For a number: gives the text that a word such as "initial" stands for, or None to leave the cell.
    choices
        The allowed values, which are offered for a cell that `read` does not know.
    optional
        No result needs it, so a column that cannot be read is named and left unread.
    loose
        Headers such as "L" that name it only if the cells fit and no other column names it.
    cues
        Words that name it inside a longer header, on the same terms.
    not_cues
        Words that keep a header from being taken for it by a cue, or by its values.
    by_values
        On the same terms, the one column in a unit like its own is it, whatever its header. So is a column of
        dates for a moment, of sizes for a size, and a numbered run of five or more for a pure number.
    pattern
        On the same terms, the one column whose cells all have this form, as names of files do.
    beside
        Those guesses need one of these quantities, filled on the same rows.
    repeats
        How numbered columns such as "R1" and "R2" are read: "apart", as `name_1`, `name_2`; "mean", the
        same with their mean as `name`; or "rows", a row for each.
    stems
        Further names that such columns may have before their number.
    """

    name: str
    spellings: tuple[str, ...] = ()
    kind: Literal["number", "text", "flag", "moment", "size"] = "number"
    unit: str = ""
    possible: tuple[float, float] = (-math.inf, math.inf)
    guesses: tuple[str, ...] = ()
    usual: tuple[float, float] = (-math.inf, math.inf)
    rival: tuple[tuple[str, ...], float, float] | None = None
    help: str = ""
    fills_down: bool = False
    upper_limits: bool = False
    read: Callable[[str], str | None] | None = None
    choices: tuple[str, ...] = ()
    optional: bool = False
    loose: tuple[str, ...] = ()
    cues: tuple[str, ...] = ()
    not_cues: tuple[str, ...] = ()
    by_values: bool = False
    pattern: re.Pattern[str] | None = None
    beside: tuple[str, ...] = ()
    repeats: Literal["", "apart", "mean", "rows"] = ""
    stems: tuple[str, ...] = ()

    def __hash__(self) -> int:
        return hash(self.name)  # a glossary is hashed for each header, and its spellings are many

    @property
    def label(self) -> str:
        return self.name.replace("_", " ")


def as_strength(quantity: Quantity) -> Quantity:
    """With the one rule for a compressive strength that has no unit.

    A column near 100 may be MPa or kgf/cm², and one near 500 kgf/cm² or psi. A wrong guess is tenfold.
    """
    return replace(quantity, guesses=("MPa", "psi"), usual=(1.5, 200), rival=(("kgf/cm²",), 80, 800))


@dataclass(frozen=True)
class Match:
    """A header's quantity, the unit as the header spells it, and the spelling's rank (0 is the name)."""

    quantity: Quantity
    unit_text: str
    rank: int


def key(text: str) -> str:
    """What is left of a name when case, accents, spaces and punctuation do not count."""
    return "".join(words(text))


def listing(text: str) -> tuple[str, ...]:
    """Spellings, from one text with commas between them."""
    return tuple(spelling.strip() for spelling in text.split(","))


def mentions(text: str, spellings: tuple[str, ...]) -> bool:
    """Whether one of `spellings` is among the words of `text`.

    A spelling of five letters or more may also begin a longer word, and a Chinese one may stand anywhere.
    """
    spaced = f" {' '.join(words(text[:_LONGEST_TEXT]))} "
    return any(pattern in spaced for pattern in _patterns(spellings))


@lru_cache(maxsize=512)
def _patterns(spellings: tuple[str, ...]) -> list[str]:
    spaced = filter(None, (" ".join(words(spelling)) for spelling in spellings))
    return [
        text if text[0] >= _FIRST_CHINESE else f" {text}" if len(text) >= 5 else f" {text} "
        for text in spaced
    ]


def one_of(choices: Mapping[str, tuple[str, ...]]) -> Callable[[str], str | None]:
    """A `Quantity.read` that gives the first choice whose name or spellings a cell mentions."""
    return lambda text: next(
        (choice for choice, spellings in choices.items() if mentions(text, (choice, *spellings))), None
    )


def split_header(header: str) -> tuple[str, str]:
    """The name and the unit's symbol ("" if none) of "age (h)", "age_days" or "slab, °C"."""
    name, bracketed = split_brackets(header)
    if bracketed:
        unit = find_unit(bracketed)
        return (name, unit) if unit else (header, "")
    for gap in re.finditer(r"[_, ]+|(?=[°℃℉]|%RH)", header):
        name, tail = header[: gap.start()], header[gap.end() :]
        # "Sensor F", "strength min" and subscripts such as "ed_s" and "w_c" name no unit.
        subscript = gap[0] == "_" and tail.islower() and len(name) <= 2 and name.lower() != "t"
        lone_letter = len(tail) == 1 and tail.isalpha() and (gap[0] == " " or subscript)
        mistakable = lone_letter or tail.lower() in ("in", "min")
        if name and not mistakable and (unit := find_unit(tail)):
            return name, unit
    return header, ""


def match_header(header: str, quantities: Sequence[Quantity]) -> Match | None:
    """The quantity that `header` names, if any."""
    return header_matcher(tuple(quantities))(header)


@lru_cache(maxsize=256)
def header_matcher(quantities: tuple[Quantity, ...]) -> Callable[[str], Match | None]:
    """`match_header` for these quantities. It remembers the headers that it has seen."""
    index = {
        key(spelling): (quantity, rank)
        for quantity in quantities
        for rank, spelling in reversed(list(enumerate((quantity.name, *quantity.spellings))))
    }
    return lru_cache(maxsize=4096)(
        lambda header: _match(header, index) if len(header) <= _LONGEST_HEADER else None
    )


def split_brackets(header: str) -> tuple[str, str]:
    """The name, and whatever stands in brackets after it."""
    found = _BRACKETED.fullmatch(unicodedata.normalize("NFKC", header[:_LONGEST_HEADER]))
    return (found[1], found[2].strip()) if found else (header, "")


def _match(header: str, index: Mapping[str, tuple[Quantity, int]]) -> Match | None:
    name, bracketed = split_brackets(header)
    # "Rebound (Q)" is a name as a whole; "Time (s)" is not the name "times".
    whole, named = index.get(key(header)), index.get(key(name))
    if named and named[0].unit and find_unit(bracketed, named[0].unit):
        return Match(named[0], bracketed, named[1])
    if whole:
        if whole[0].unit and len(key(header)) > 1 and find_unit(header, whole[0].unit):
            return Match(whole[0], header, whole[1])  # "Hours" is both the name and the unit
        has_unit = whole[0].unit and find_unit(bracketed, whole[0].unit)
        return Match(whole[0], bracketed if has_unit else "", whole[1])
    if named:
        return Match(named[0], bracketed if words(bracketed) else "", named[1])
    parts = words(header)
    for cut in range(max(1, len(parts) - 3), len(parts)):
        head = parts[: cut - 1] if parts[cut - 1] == "in" else parts[:cut]  # "velocity in km/s"
        found, tail = index.get("".join(head)), " ".join(parts[cut:])
        if found and found[0].unit and find_unit(tail, found[0].unit):
            return Match(found[0], tail, found[1])
    return None
