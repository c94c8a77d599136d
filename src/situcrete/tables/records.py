"""Where the samples of a signal's record begin, and what its columns are called."""

import re
from dataclasses import dataclass

import numpy as np

from situcrete.core.units import find_unit
from situcrete.tables.cells import EMPTY, NUMBER
from situcrete.tables.grid import text_sheet
from situcrete.tables.headers import Header, name_columns

_OVER_TIMES = ("second", "sequence")  # what oscilloscopes write in their row of units


@dataclass(frozen=True)
class RecordLayout:
    """Enough for a quick parser to read the samples, which are too many to become cells."""

    rows_above: int
    separator: str
    decimal: str
    headers: list[Header]


def record_layout(start: str) -> RecordLayout | None:
    """From the first lines of a text file; None if they hold no row of numbers. A header is not needed."""
    # The lines above the samples may be written in any way, so the last line alone shows the separator.
    last = start.rstrip("\r\n").rpartition("\n")[2]
    marks = "\t;|" if re.search(r"\d +[-+]?\d", last) else "\t;|,"
    separator = next((mark for mark in marks if mark in last), " ")
    if separator == " ":  # a unit in brackets belongs to the name before it
        start = re.sub(r" +(?=[(\[])", "", start)
    sheet = text_sheet(re.sub(r"(?m)^# *", "", start), separator, "")
    kinds = np.array([column.kinds for column in sheet.columns]).T
    filled = [row for row, own in enumerate(kinds) if (own != EMPTY).any()]
    samples = [row for row in filled if (kinds[row][kinds[row] != EMPTY][:2] == NUMBER).all()]
    if not samples:
        return None
    above = [sheet.text(row) for row in filled if row < samples[0]][-2:] or [[""] * kinds.shape[1]]
    has_units = any(cell.lower() in _OVER_TIMES or find_unit(cell.strip("()[]"), "s") for cell in above[-1])
    # A channel's first cells may be empty.
    width = max(
        np.flatnonzero((kinds[samples] == NUMBER).any(axis=0))[-1] + 1, min(sheet.widths[samples[0]], 2)
    )
    return RecordLayout(
        rows_above=samples[0],
        separator=separator,
        decimal="," if "," in "".join(sheet.cells[samples, :width].flat) else ".",
        headers=name_columns(above if has_units else above[-1:])[:width],
    )
