"""Which sheets hold the table, which way up it stands, and where its header is."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from situcrete.core.errors import InputError
from situcrete.core.glossary import split_header
from situcrete.core.notices import Answer
from situcrete.core.units import find_unit
from situcrete.core.wording import folded
from situcrete.tables.cells import DATE, EMPTY, NUMBER, WORD, Cells
from situcrete.tables.grid import Grid, Sheet
from situcrete.tables.headers import Header, column_letters, name_columns
from situcrete.tables.layout import Part

ROWS_SEARCHED = 60
DEEPEST_HEADER = 3
_LONGEST_STEP = 300  # between the counts that head columns, as freeze-thaw cycles do

Recogniser = Callable[[Header], str]
"""What a header is known to mean, or ""."""


@dataclass(frozen=True)
class Candidate:
    """The table that one sheet holds. `tabular`: a column has only readings, as a cover sheet's has not."""

    parts: list[Part]
    meanings: frozenset[str]
    names: frozenset[str]
    tabular: bool


class _Top:
    """A sheet's first rows, in which the header is looked for. Rows count from 0."""

    def __init__(self, sheet: Sheet, recognise: Recogniser) -> None:
        self.sheet, self.recognise = sheet, recognise
        corner = sheet.cells[: 2 * ROWS_SEARCHED]
        cells = Cells.of(corner.flat)
        self.kinds, self.numbers, self.units = (
            values.reshape(corner.shape) for values in (cells.kinds, cells.numbers(), cells.units)
        )
        self.readings = (self.kinds == NUMBER) | (self.kinds == DATE)
        # An amount such as "7 days" may head a column, and a bare number may not.
        self.worded = (self.kinds == WORD) | ((self.kinds == NUMBER) & (self.units != ""))
        self.bare = self.readings & ~self.worded

    def counts(self, row: int) -> bool:
        """Whether a row's numbers count up from the start, as 1, 2, 3 or 0, 36, 72 do over columns."""
        numbers = self.numbers[row][self.bare[row]]
        steps = np.diff(numbers)
        rising = ((steps > 0) & (steps <= _LONGEST_STEP)) | (numbers[1:] == numbers[:1])
        return bool(
            len(numbers) > 2 and numbers[0] <= 3 and steps.all() and rising.all() and not (numbers % 1).any()
        )

    def could_be_header(self, row: int) -> bool:
        return not self.bare[row].any() or self.counts(row)

    def over_readings(self, row: int) -> int:
        """How many of a row's words have a reading as the next filled cell under them."""
        below = (self.kinds[row + 1 :] != EMPTY) & ~self.sheet.merged[row + 1 : len(self.kinds)]
        if not len(below):
            return 0
        following = (below.argmax(axis=0) + row + 1, np.arange(below.shape[1]))
        heads = (self.kinds[row] != EMPTY) if self.counts(row) else self.worded[row]
        return int(
            (heads & np.where(self.kinds[row] == WORD, self.readings[following], self.bare[following])).sum()
        )

    def score(self, row: int) -> float:
        """How like a header a row is: known names and words over readings count for it, numbers against."""
        if not self.worded[row].any() and not self.counts(row):
            return 0
        texts = [text for text, worded in zip(self.sheet.text(row), self.worded[row], strict=True) if worded]
        # "Location:" with a value beside it is a caption.
        if 0 < sum(text.endswith(":") for text in texts) < (self.kinds[row] != EMPTY).sum():
            return 0
        known = set(filter(None, (self.recognise(Header(0, text)) for text in texts)))
        # Beside "time" over its readings, numbers such as 50 and 150 name probes by their depth.
        heads_probes = len(known) == len(texts) == 1 and self.over_readings(row)
        heads_probes = heads_probes and not self.worded[row + 1].any()
        stray = 0 if self.counts(row) or heads_probes else int(self.bare[row].sum())
        if stray > len(texts):
            return 0
        # The count of words only decides between rows that nothing else does.
        return len(known) + self.over_readings(row) - stray + min(len(texts), 999) / 1000

    def starts_table(self, row: int) -> bool:
        known = {self.recognise(Header(0, text)) for text in self.sheet.text(row)} - {""}
        filled_with_numbers = (self.kinds[row + 1 : row + 3] == NUMBER).any(axis=1).sum() == 2
        return (
            len(known) > 1
            and filled_with_numbers
            and self.could_be_header(row)
            and not self.counts(row + 1)
            and self.score(row) > len(known)
        )

    def headers(self, rows: tuple[int, int], columns: tuple[int, int]) -> list[Header]:
        span = slice(columns[0] - 1, columns[1])
        return name_columns([self.sheet.text(row, span) for row in range(rows[0] - 1, rows[1])])

    def header_rows(self, main: int, columns: tuple[int, int]) -> tuple[int, int]:
        """The rows around `main` that name the most columns, and give the most units."""

        def merit(rows: tuple[int, int]) -> tuple[int, ...]:
            headers = self.headers(rows, columns)
            names = {header.name.strip() for header in headers} - {""}
            worded = sum(any(map(str.isalpha, name)) for name in names)
            known = sum(map(bool, map(self.recognise, headers)))
            units = sum(bool(split_header(own.name)[1]) + bool(find_unit(own.unit)) for own in headers)
            merged = int(self.sheet.merged[rows[0] : rows[1]].any())
            return known, len(names), worded, units, merged, rows[0] - rows[1]

        def may_join(row: int) -> bool:
            over_units = only_units and row == main - 1
            return row == main or ((self.could_be_header(row) or over_units) and self._is_no_title(row, main))

        # Whatever stands over a row of units names its columns, even if it is a gauge's serial number.
        only_units = all(map(find_unit, filter(None, self.sheet.text(main))))
        windows = [
            (first + 1, last + 1)
            for first in range(max(0, main - DEEPEST_HEADER + 1), main + 1)
            for last in range(main, min(first + DEEPEST_HEADER, len(self.kinds)))
            if all(map(may_join, range(first, last + 1)))
        ]
        return max(windows, key=merit)

    def _is_no_title(self, row: int, main: int) -> bool:
        """A title or a heading fills the first cell alone. So may a unit, or a header over a corner."""
        filled = np.flatnonzero(self.kinds[row] != EMPTY)
        first = np.flatnonzero(self.kinds[main] != EMPTY)[0]
        amounts = (self.kinds[row : row + 2] == NUMBER) & self.worded[row : row + 2]
        if row > main and amounts.all(axis=0).any():
            return False  # "24 h" over "48 h" is data
        # A caption and its value, as "High alarm" and "70 °C" are.
        captioned = filled.tolist() == [first, first + 1] and amounts[0, first + 1] and not amounts[0, first]
        if row < main and len(filled) and (captioned or self.sheet.text(row)[filled[0]].endswith(":")):
            return False
        if len(filled) == 1 and filled[0] <= first:
            text = self.sheet.text(row)[filled[0]]
            if row > main:
                return len(text) > 1 and bool(find_unit(text))
            return bool(self.recognise(Header(0, text))) and not any(map(str.isdecimal, text.split()))
        return len(filled) > 0


def find_parts(
    grid: Grid, chosen: Sequence[str], recognise: Recogniser, setting: str, joins: bool
) -> list[Part]:
    """The parts of the `chosen` sheets, or else of those that hold the table.

    `setting` is the option that chooses a sheet. With `joins`, sheets of one form are read as one table.
    """

    def choices(sheets: Sequence[str]) -> list[Answer]:
        return [Answer(f'Read the sheet "{name}"', setting, name) for name in sheets]

    names = {folded(sheet.name): sheet.name for sheet in grid.sheets}
    for name in chosen:
        if folded(name) not in names:
            if "" in names:
                raise InputError(f"This is not a workbook, so `{setting}` does not apply", file=grid.name)
            raise InputError(
                f'There is no sheet "{name}"', file=grid.name, answers=choices([*names.values()])
            )
    visible = [sheet for sheet in grid.sheets[: 1 if grid.own else None] if not sheet.hidden]
    sheets = [grid.sheet(names[name]) for name in dict.fromkeys(map(folded, chosen))] or visible
    found = list(filter(None, (_candidate(sheet, recognise) for sheet in sheets)))
    best = max(found, key=lambda table: (table.tabular, len(table.meanings)), default=None)
    hidden = [sheet.name for sheet in grid.sheets if sheet.hidden and not chosen]
    if hidden and not (best and best.tabular):
        raise InputError("No visible sheet holds a table", file=grid.name, answers=choices(hidden))
    if best is None:
        has_cells = any(sheet.cells.any() for sheet in sheets)
        cause = "No header row was found" if has_cells else "The file is empty"
        raise InputError(cause, "Put the name of each column above its readings", file=grid.name)
    # Another sheet of numbers may hold more cores or a colder probe, under headers that we do not know.
    tables = [
        table for table in found if chosen or table.tabular or table is best or table.names == best.names
    ]
    alike = all(
        table.meanings == best.meanings if best.meanings else table.names == best.names for table in tables
    )
    if len(tables) > 1 and not chosen and not (alike and joins):
        mend = f"Name each one to read in `{setting}`"
        answers = choices([table.parts[0].sheet for table in tables])
        raise InputError("More than one sheet holds a table", mend, file=grid.name, answers=answers)
    return [part for table in tables for part in table.parts]


def _candidate(sheet: Sheet, recognise: Recogniser) -> Candidate | None:
    upright = _table_in(sheet, recognise, transposed=False)
    known = len(upright.meanings) if upright else 0
    texts = map(str, sheet.cells[:ROWS_SEARCHED, :3].flat)
    first_column = {recognise(Header(0, text)) for text in texts if text.strip("0123456789.,:/- ")} - {""}
    # Counts such as 0, 36, 72 over the columns show that the sheet is upright, whatever names its rows.
    counted = recognise(Header(0, "0"))
    counts_from_zero = upright and counted in upright.meanings and any(map(str.isdecimal, upright.names))
    if len(first_column) <= max(known, 1) or sheet.header_rows or counts_from_zero:
        return upright
    turned = _table_in(sheet.transposed, recognise, transposed=True)
    return turned if turned and turned.tabular and len(turned.meanings) > max(known, 1) else upright


def _table_in(sheet: Sheet, recognise: Recogniser, transposed: bool) -> Candidate | None:
    if not sheet.cells.size:
        return None
    top, whole = _Top(sheet, recognise), (1, sheet.cells.shape[1])
    scores = [top.score(row) for row in range(min(ROWS_SEARCHED, len(top.kinds)))]
    main = int(np.argmax(scores))
    main = next((row for row in range(main) if top.starts_table(row)), main)  # the first of two tables
    if sheet.header_rows:
        parts = [Part(sheet.name, sheet.name, (1, sheet.header_rows), whole)]
    elif scores[main] > 0:
        parts = [
            Part(name or sheet.name, sheet.name, top.header_rows(main, columns), columns, transposed)
            for name, columns in list(_blocks(sheet, main)) or [("", whole)]
        ]
    elif sheet.name and (top.kinds == NUMBER).sum(axis=1).min() > 1:
        # Readings with no header, as on a second page, are a table all the same.
        return Candidate([Part(sheet.name, sheet.name, (1, 1), whole)], frozenset("?"), frozenset(), True)
    else:
        return None
    headers = top.headers(parts[0].header, parts[0].columns)
    body = top.kinds[parts[0].header[1] :]
    tabular = ((body == NUMBER).sum(axis=0) > 2 * (body == WORD).sum(axis=0)).any()
    names = frozenset(header.name for header in headers)
    return Candidate(parts, frozenset(map(recognise, headers)) - {""}, names, bool(tabular))


def _blocks(sheet: Sheet, main: int) -> Iterator[tuple[str, tuple[int, int]]]:
    """The name and the columns of each block, where a row holds the same headers several times over."""
    texts = sheet.text(main)
    first = next(filter(None, texts))
    edges = list(pairwise([*(at for at, text in enumerate(texts) if text == first), len(texts)]))
    forms = {tuple(filter(None, texts[left:right])) for left, right in edges}
    shared = sheet.cells[main + 1 :, : edges[0][0]].any()  # as a column of names to their left is
    if len(edges) < 2 or len(forms) > 1 or len(forms.pop()) < 2 or shared:
        return
    titles = [" ".join(sheet.text(main - 1, slice(*edge))).strip() if main else "" for edge in edges]
    titled = all(titles) and len(set(titles)) == len(titles)
    for title, (left, right) in zip(titles, edges, strict=True):
        name = title if titled else f"Columns {column_letters(left + 1)} to {column_letters(right)}"
        yield name, (left + 1, right)
