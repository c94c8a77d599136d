"""Whether a column's cells could be a quantity's. Guesses, trials and offered answers use this."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import chain

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.core.cells import FLAGS
from situcrete.core.glossary import Quantity, split_header
from situcrete.core.parsers import sides_in
from situcrete.core.units import convert, find_unit
from situcrete.tables.cells import CLOCK, DATED, WORD, Cells
from situcrete.tables.moments import counts_time

_SAMPLE = 200  # different texts


def read_flag(text: str) -> float | None:
    return FLAGS.get(text.lower().rstrip("."))


def sides(cells: Cells) -> list[Cells]:
    """A column of sizes as three columns of numbers. A cell that is no size stays whole in the first."""

    def side(text: str, at: int) -> str:
        found = [f"{amount.value} {amount.unit}" for amount in sides_in(text)] or [text and f"{text}?"]
        return "".join(found[at : at + 1])

    return [Cells.of(cells.map(partial(side, at=at))) for at in range(3)]


def share_readable(cells: Cells, quantity: Quantity) -> float:
    """The share of the filled cells that are of the quantity's kind; NaN if none is filled."""
    if not cells.filled.any():
        return math.nan
    if quantity.kind == "number":
        return float(np.mean(~np.isnan(without_limits(cells, quantity).numbers()[cells.filled])))
    if quantity.kind == "moment" and counts_time(cells.numbers()):
        return 1.0
    read = {
        "flag": read_flag,
        "moment": lambda text: DATED.match(text) or CLOCK.fullmatch(text),
        "size": lambda text: sides_in(text) or None,
    }.get(quantity.kind, quantity.read or str)
    return float(np.mean([read(text) is not None for text in cells.distinct[:_SAMPLE]]))


def without_limits(cells: Cells, quantity: Quantity) -> Cells:
    """With the plain number in place of a limit such as "<1", or of words that the quantity can `read`."""
    if quantity.kind == "number" and quantity.read and cells.share(WORD) > 0:
        cells = cells.translated(quantity.read)
    return Cells.of(cells.map(lambda text: text.lstrip("<≤= "))) if quantity.upper_limits else cells


def units_within(written: Floats, quantity: Quantity, units: Sequence[str], *, usual: bool) -> list[str]:
    """The units in which the median is possible, or is usual too."""
    known = written[~np.isnan(written)]
    spans = (quantity.possible, quantity.usual) if usual else (quantity.possible,)
    return [
        unit
        for unit in (units if len(known) else ())
        if all(low <= convert(np.median(known), unit, quantity.unit) <= high for low, high in spans)
    ]


def likeliest_units(written: Floats, quantity: Quantity, units: Sequence[str]) -> list[str]:
    """The units in which the median is usual, or failing that, possible."""
    usual = units_within(written, quantity, units, usual=True)
    return usual or units_within(written, quantity, units, usual=False)


def stated_unit(header: str, cells: Cells) -> str:
    """The unit that a column's header or cells give; "" if none."""
    return split_header(header)[1] or cells.unit


def fitting_units(header: str, cells: Cells, quantity: Quantity, *, usual: bool = True) -> list[str]:
    """The units in which most of the column could be `quantity`. One that needs no unit gives [""]."""
    stated = stated_unit(header, cells)
    if not share_readable(cells, quantity) > 0.5:
        return []
    if quantity.kind not in ("number", "size"):
        return [] if stated else [""]
    own = find_unit(stated, quantity.unit) if quantity.unit else None
    units = ([own] if own else []) if stated else quantity.guesses or [quantity.unit]
    cells = sides(cells)[0] if quantity.kind == "size" else without_limits(cells, quantity)
    marks = ".," if cells.doubtful.any() else "."
    fitting = (units_within(cells.numbers(mark), quantity, units, usual=usual) for mark in marks)
    return list(dict.fromkeys(chain(*fitting)))


def counts_rows(cells: Cells) -> bool:
    """Whether a column only numbers its rows, as 1, 2, 3 do. It may start again for each group."""
    numbers = cells.numbers()[cells.filled]
    steps = np.diff(numbers)
    counts = len(numbers) > 1 and (numbers[0] <= 1 or len(numbers) > 4)
    return bool(counts and (steps == 1).any() and ((steps == 1) | (numbers[1:] == 1)).all())
