"""A job's columns, as data. This module imports nothing heavy."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from situcrete.core.glossary import Match, Quantity, header_matcher, key, split_brackets, split_header
from situcrete.core.notices import Answer
from situcrete.core.units import find_unit

IGNORE = "ignore"
REMARKS = "remarks"
"""The name of the quantity that holds people's own words, in any schema."""

_ORDINAL = re.compile(r"^(\d{1,3})(?:[.º°ª]|st|nd|rd|th) (.+)")
_NUMBERED = re.compile(
    r"(.*?)(?:[\s._#-]*(?:n[or°º]\.? ?)?(\d{1,3}|\d[A-F])(?:\.0)?|[\s_-]+([A-F]|(?i:top|middle|bottom)))",
    re.DOTALL,
)


@dataclass(frozen=True)
class Across:
    """A quantity whose values may head the columns, as the ages do in "7 days", "28 days".

    Attributes
    ----------
    key
        The name of that quantity. If it is text, it is what is left of a header beside the value's name.
    values
        The names of what the cells may hold. The first is taken where no header or unit says.
    zero
        Words that stand for a key of 0, such as "initial". With these, bare numbers are keys only if they
        run from 0 into the key's usual range.
    beside
        A quantity that the sheet must have in a column of its own.
    """

    key: str
    values: tuple[str, ...]
    zero: tuple[str, ...] = ()
    beside: str = ""


@dataclass(frozen=True)
class Derived:
    """A column that can be worked out from others, such as a strength from a load and an area.

    It fills the rows where `name` is empty. Where both are given and differ, the user is asked.

    Attributes
    ----------
    inputs
        The quantities that `work` takes, as arrays. One may be the result of an earlier `Derived`.
    wording
        How it is found, for the record: "the load over the area".
    share, margin
        Two values agree within this share, plus this much of the house unit.
    fills
        Without it, the column is only checked.
    """

    name: str
    inputs: tuple[str, ...]
    work: Callable[..., Any]
    wording: str
    share: float = 0.02
    margin: float = 0.0
    fills: bool = True


@dataclass(frozen=True, eq=False)
class Schema:
    """What one kind of table may hold.

    Attributes
    ----------
    name
        The kind, such as "survey". A saved layout is for one kind.
    quantities
        Its columns. Where two could take a header by a guess, the earlier does.
    main
        The readings. An unread column in the unit of one that is missing is always asked about.
    results
        What must not count twice: a merged cell is one result, and a run of rows that repeats is questioned.
    tried
        What an unread column is tried as.
    several
        Those of them that it is tried as even where another column is one already.
    harmless
        Words that keep a header from being guessed or tried as a number, such as "density".
    label
        The quantity that names each row. With no such column, one whose words tell the rows apart does.
    grouping
        The quantity that sheets, headings among the rows, and blocks side by side are read as.
    rest
        The quantity that every other column is if its cells fit, as a log's sensors are.
    others
        The exact names of columns that are never `rest`, such as "battery". A header in a unit like that
        of `rest` must be listed with the house unit, as "dew point (°C)".
    worded
        Its rows may hold nothing but words, as those of a register of files do.
    open
        Any column is welcome, and `--column "A=B"` may give one another name.
    until
        A row that begins with this text ends the table.
    """

    name: str
    quantities: tuple[Quantity, ...] = ()
    main: tuple[str, ...] = ()
    results: tuple[str, ...] = ()
    tried: tuple[str, ...] = ()
    several: tuple[str, ...] = ()
    harmless: tuple[str, ...] = ()
    label: str = ""
    grouping: str = ""
    rest: str = ""
    across: tuple[Across, ...] = ()
    derived: tuple[Derived, ...] = ()
    others: tuple[str, ...] = ()
    worded: bool = False
    open: bool = False
    until: str = ""

    def __getitem__(self, name: str) -> Quantity:
        return self._by_name[name]

    def __contains__(self, name: str) -> bool:
        return name in self._by_name

    @property
    def moments(self) -> list[str]:
        """The names of the dates and times, in the order in which they happen."""
        return [quantity.name for quantity in self.quantities if quantity.kind == "moment"]

    def kind_of(self, meaning: str) -> str:
        """The kind of the quantity with this name; "" for a column that is unread or ignored."""
        return self[meaning].kind if meaning in self else ""

    @cached_property
    def match(self) -> Callable[[str], Match | None]:
        """Gives the quantity that has a header among its spellings."""
        return header_matcher(self.quantities)

    def match_any(self, header: str) -> Match | None:
        """The same, or else by a loose spelling or a repeat's stem."""
        return self.match(header) or self._match_other_names(header)

    def sets_aside(self, header: str) -> bool:
        """Whether a header is among `others`."""
        name, unit = split_header(header)
        like_rest = self.rest and find_unit(unit, self[self.rest].unit)
        return key(f"{name} {self[self.rest].unit}" if like_rest else name) in self._others

    @cached_property
    def _others(self) -> set[str]:
        return set(map(key, self.others))

    @cached_property
    def _by_name(self) -> dict[str, Quantity]:
        return {quantity.name: quantity for quantity in self.quantities}

    @cached_property
    def _match_other_names(self) -> Callable[[str], Match | None]:
        respelled = [
            replace(quantity, spellings=quantity.loose + quantity.stems) for quantity in self.quantities
        ]
        return header_matcher(tuple(reversed(respelled)))  # so that the earlier quantity wins


def ignoring(header: str, label: str = "Ignore this column", *, cautious: bool = False) -> Answer:
    """The answer that leaves a column out."""
    return Answer(label, "column", f"{header}={IGNORE}", cautious=cautious)


class Numbered(NamedTuple):
    """A repeat's header, split: "Length 2 (mm)" has the stem "Length (mm)" and the number "2"."""

    stem: str
    number: str


def split_numbered(header: str) -> Numbered | None:
    """None if the header does not end in a number, a letter from A to F, "top", "middle" or "bottom"."""
    name, unit = split_brackets(header)
    if not unit:
        name, unit = split_header(header)
    found = _NUMBERED.fullmatch(_ORDINAL.sub(r"\2 \1", name))
    if not found:
        return None
    return Numbered(f"{found[1]} ({unit})" if unit else found[1], found[2] or found[3])
