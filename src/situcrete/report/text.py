"""Tables and steps as the text that the terminal and every document print."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from heapq import nlargest
from itertools import groupby
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats
from situcrete.core.display import Display
from situcrete.files.letterhead import Photograph
from situcrete.report.blocks import Block, Figure, Headline, Picture, Steps, Table, Typeset
from situcrete.report.mathml import equation
from situcrete.report.working import Worked, worked

MOST_PRINTED_ROWS = 2500

_MEASURED = 30  # of a column's longest texts
_LONGEST_SET_RIGHT = 14  # characters
_NARROWEST_PROSE = 0.12  # of a table's width
_ABBREVIATIONS = {"rmse": "RMSE", "mae": "MAE", "mape": "MAPE", "mse": "MSE", "r2": "R²", "iqr": "IQR"}
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]+")


class _Equation(str):
    """A cell's equation as plain text. A document sets its `mathml` in its place."""

    mathml: Callable[[], Element]


def _equation_cell(text: str, mathml: Callable[[], Element]) -> _Equation:
    cell = _Equation(text)
    cell.mathml = mathml
    return cell


@dataclass(frozen=True)
class Printed:
    """A table as text. The columns that are `numeric` are set to the right."""

    title: str
    headers: list[str]
    numeric: list[bool]
    rows: Sequence[Sequence[str]]
    caption: str

    def typeset_rows(self) -> list[list[str | Element]]:
        """The rows, with their equations as MathML."""
        return [[cell.mathml() if isinstance(cell, _Equation) else cell for cell in row] for row in self.rows]

    def only(self, columns: list[int], *, first: bool, last: bool) -> "Printed":
        """These columns, as one part of the table. A later part leaves out the rows that are empty in it."""
        rows = [tuple(row[column] for column in columns) for row in self.rows]
        return Printed(
            title=self.title if first else f"{self.title}, continued",
            headers=[self.headers[column] for column in columns],
            numeric=[self.numeric[column] for column in columns],
            rows=[row for row in rows if first or any(row[1:])],
            caption=self.caption if last else "",
        )


def fitted_parts(
    table: Printed, measure: Callable[[str, bool], float], *, width: float, padding: float
) -> Iterator[tuple[Printed, list[float]]]:
    """The table with its columns' widths, which fill `width`, so that no word or number is broken.

    A table that is too wide comes in parts, each of which repeats the first column.
    measure: a text's width, given whether it is bold.
    padding: the room between two columns, in the same unit.
    """
    least, full = [], []
    for header, numeric, *cells in zip(table.headers, table.numeric, *table.rows, strict=True):
        texts = set(cells)
        longest, words = (nlargest(_MEASURED, found, key=len) for found in (texts, " ".join(texts).split()))
        widest = max(measure(text, False) for text in ["", *longest])
        widest_word = max(measure(word, word in header) for word in ["", *header.split(), *words])
        unwrapped = widest if numeric else min(widest, _NARROWEST_PROSE * width)
        least.append(min(width / 2, max(widest_word, unwrapped) + padding))
        full.append(max(widest + padding, least[-1]))
    parts = [[0]]
    for column in range(1, len(least)):
        if sum(least[kept] for kept in parts[-1]) + least[column] > width:
            parts.append([0])
        parts[-1].append(column)
    for part in parts:
        widths = _shared(np.take(least, part), np.take(full, part), width)
        yield table.only(part, first=part is parts[0], last=part is parts[-1]), widths.tolist()


def _shared(least: Floats, full: Floats, width: float) -> Floats:
    """Spare width goes first to the narrowest of the columns that would wrap, then to all alike."""
    levels = np.unique([least, full])
    level = np.interp(width, np.clip(levels[:, None], least, full).sum(axis=1), levels)
    widths: Floats = np.clip(level, least, full)
    return widths + (width - float(widths.sum())) / len(widths)


def clean(text: object) -> str:
    """Text without control characters, which a terminal would obey."""
    return _CONTROL.sub(" ", str(text))


def column_label(table: Table, name: str, show: Display) -> str:
    """The table's own label, or else the column's name in words; with its unit."""
    words = " ".join(_ABBREVIATIONS.get(word, word) for word in str(name).split("_"))
    return show.label(table.labels.get(name, words[:1].upper() + words[1:]), table.units.get(name, ""))


def shortened_caption(table: Table, most: int) -> str:
    if len(table.frame) <= most:
        return table.caption
    return (
        f"The first {most} of {len(table.frame)} rows; the workbook holds them all. {table.caption}".strip()
    )


def print_table(block: Table | Steps, show: Display, most: int = MOST_PRINTED_ROWS) -> Printed:
    """Up to `most` rows, converted to the reader's units and rounded."""
    if isinstance(block, Steps):
        steps = list(map(_step_cells, worked(block, show)))
        return Printed(
            clean(block.title), ["Step", "Working", "Result"], [False, False, True], steps, block.caption
        )
    frame = block.frame.head(most)
    columns, numeric = [], list[bool]()
    for name, column in frame.items():
        unit, decimals = block.units.get(str(name), ""), block.decimals.get(str(name))
        columns.append([_cell(cell, unit, decimals, show) for cell in column.tolist()])
        # Short words after a column of numbers are set right too, or they would run into it.
        follows_numbers = any(numeric[-1:]) and max(map(len, columns[-1]), default=0) <= _LONGEST_SET_RIGHT
        numeric.append(column.dtype.kind in "fiu" or follows_numbers)
    headers = [clean(column_label(block, name, show)) for name in frame.columns]
    rows = list(zip(*columns, strict=True))
    return Printed(clean(block.title), headers, numeric, rows, shortened_caption(block, most))


def _cell(cell: Any, unit: str, decimals: int | None, show: Display) -> str:
    if isinstance(cell, bool | np.bool_):
        return "yes" if cell else "no"
    if isinstance(cell, float) or (isinstance(cell, int) and unit):
        return show.number(cell, unit, decimals)
    if cell is None or cell is pd.NA or cell is pd.NaT:
        return "–"
    if isinstance(cell, Typeset):
        return _equation_cell(clean(cell), partial(typeset, cell))
    return cell.strftime("%Y-%m-%d %H:%M") if isinstance(cell, pd.Timestamp) else clean(cell)


def _step_cells(line: Worked) -> tuple[str, str, str]:
    step = line.step
    working = " = ".join(filter(None, (step.symbol, step.working)))
    mathml = partial(equation, step.symbol, step.formula, None, step.values)
    return clean(step.label), working and _equation_cell(working, mathml), line.result


def typeset(block: Typeset) -> Element:
    return equation(clean(block.symbol), block.formula, block.values, figures=block.figures)


def across(headlines: Sequence[Headline]) -> list[Sequence[Headline]]:
    """In rows of three, or one of four."""
    count = 4 if len(headlines) == 4 else 3
    return [headlines[start : start + count] for start in range(0, len(headlines), count)]


def in_pairs(figures: Sequence[Figure | Picture]) -> Iterator[Sequence[Figure | Picture]]:
    """Two to a row, and a wide one alone."""
    for wide, run in groupby(figures, lambda block: isinstance(block, Figure) and block.wide):
        alike, count = list(run), 1 if wide else 2
        yield from (alike[start : start + count] for start in range(0, len(alike), count))


def fitted(photograph: Photograph, *most: float) -> tuple[float, float]:
    """Its width and height within these."""
    scale = min(most[0] / photograph.width, most[1] / photograph.height)
    return photograph.width * scale, photograph.height * scale


def in_rows(blocks: Iterable[Block]) -> Iterator[Block | list[Headline] | list[Figure | Picture]]:
    """The blocks, with neighbouring answers and neighbouring figures gathered into lists."""
    for kind, run in groupby(blocks, key=type):
        gathered: list[Any] = list(run)
        yield from [gathered] if kind in (Headline, Figure, Picture) else gathered
