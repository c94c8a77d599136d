"""The data rows that a layout cuts out of a grid, and where each of them stands in the file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from situcrete.core.arrays import Bools, Ints
from situcrete.core.errors import InputError
from situcrete.core.glossary import key, split_header
from situcrete.core.notices import Answer, Notice, Place, Severity
from situcrete.core.settings import about_second_table
from situcrete.core.wording import listed, rows_named
from situcrete.tables.cells import Cells
from situcrete.tables.grid import Grid
from situcrete.tables.headers import Header, column_letters, name_columns
from situcrete.tables.layout import Layout, Part

SHEETS, BLOCKS, HEADINGS, GAPS = IMPLIED = ("(sheets)", "(blocks)", "(headings)", "(gaps)")
"""Columns that no header names: each row's sheet or block, the heading above it, its run between gaps."""
ABOVE_ANY_HEADING = "First rows"


class Note(NamedTuple):
    """A title above the header, or a note among or under the rows."""

    text: str
    where: Place
    is_title: bool


@dataclass(frozen=True, eq=False, repr=False)
class Body:
    """`rows` holds each entry's row number, and `parts` its place among the layout's parts.

    A row number may come more than once, so entries are chosen by their position or by a mask.
    With `second`, this is a job's second table, and its answers say so.
    """

    grid: Grid
    layout: Layout
    headers: Mapping[str, Header]
    cells: Mapping[str, Cells]
    merged: Mapping[str, Bools]
    rows: Ints
    parts: Ints
    notes: tuple[Note, ...]
    second: bool

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def name(self) -> str:
        return self.grid.name

    def with_rows(self, kept: Bools | Ints) -> Self:
        return replace(
            self,
            cells={header: cells[kept] for header, cells in self.cells.items()},
            merged={header: merged[kept] for header, merged in self.merged.items()},
            rows=self.rows[kept],
            parts=self.parts[kept],
        )

    def filled(self, headers: Sequence[str]) -> Bools:
        """The entries that have a value under any of these headers."""
        return np.asarray(np.any([self.cells[header].filled for header in headers], axis=0))

    def find(self, name: str) -> str:
        """The header that a user means by `name`, whatever its case, with or without its unit."""
        for spell in (str, key, lambda text: key(split_header(text)[0])):
            found = [header for header in self.cells if spell(header) in (name, key(name) or name)]
            found = found or [text for text, header in self.headers.items() if spell(header.own) == name]
            if len(found) == 1:
                return found[0]
        raise self.error(f'No single column is called "{name}"', f"Choose from: {', '.join(self.headers)}")

    def header(self, name: str) -> str | None:
        """The user's own header for a quantity, or for one of its repeats such as "rebound_3"."""
        for column in self.layout.columns:
            if name in (column.meaning, f"{column.meaning}_{column.repeat}"):
                return column.header
        return None

    def place(self, at: int | None = None, column: str | None = None) -> Place:
        """The address of the entry at this position, under a header or a quantity's name."""
        header = column if column is None or column in self.cells else self.header(column) or column
        if at is None:
            return Place(self.name, None, header)
        part, row = self.layout.parts[self.parts[at]], int(self.rows[at])
        file = f'{self.name}, sheet "{part.sheet}"' if SHEETS in self.cells else self.name
        file = part.sheet if self.grid.files else file
        if part.transposed:
            header_row = self.headers[header].at + 1 if header and header in self.headers else None
            return Place(file, header_row, column_letters(row))
        return Place(file, row, header)

    def notice(
        self,
        code: str,
        severity: Severity,
        text: str,
        *,
        at: int | None = None,
        column: str | None = None,
        answers: Sequence[Answer] = (),
    ) -> Notice:
        addressed = map(about_second_table, answers) if self.second else answers
        return Notice(code, severity, text, self.place(at, column), tuple(addressed))

    def error(
        self,
        cause: str,
        mend: str = "",
        *,
        at: int | None = None,
        column: str | None = None,
        answers: Sequence[Answer] = (),
    ) -> InputError:
        notice = self.notice("bad-input", "question", cause, at=at, column=column, answers=answers)
        where = notice.where
        return InputError(
            cause, mend, file=where.file, row=where.row, column=where.column, answers=notice.answers
        )

    def refuse(
        self,
        where: Bools,
        cause: str,
        mend: str = "",
        column: str | None = None,
        answers: Sequence[Answer] = (),
    ) -> None:
        """Raise an error at the first of these entries, if there is one."""
        if where.any():
            raise self.error(cause, mend, at=int(where.argmax()), column=column, answers=answers)

    def rows_named(self, chosen: Bools | Ints) -> str:
        """For example, "rows 3, 8"."""
        return "; ".join(name_rows(self.layout, part, rows) for part, rows in self._by_part(chosen))

    def row_answer(self, label: str, chosen: Bools | Ints, role: str, *, cautious: bool = False) -> Answer:
        """The answer that gives these entries' rows a role: "data" or "ignore"."""
        statements = (state_rows(self.layout, part, rows, role) for part, rows in self._by_part(chosen))
        return Answer(label, "row", "; ".join(statements), cautious=cautious)

    def stated_as_data(self) -> Bools:
        """The entries that the user has called data, as all those of a report's workbook are."""
        stated = np.full(len(self), self.grid.own)
        for number, part in enumerate(self.layout.parts):
            stated |= (self.parts == number) & np.isin(self.rows, part.rows_with("data"))
        return stated

    def _by_part(self, chosen: Bools | Ints) -> list[tuple[Part, list[int]]]:
        rows, parts = self.rows[chosen], self.parts[chosen]
        return [(self.layout.parts[at], np.unique(rows[parts == at]).tolist()) for at in np.unique(parts)]


def name_rows(layout: Layout, part: Part, rows: Sequence[int]) -> str:
    named = f"column {listed(map(column_letters, rows))}" if part.transposed else rows_named(rows)
    return f'{named} of "{part.name}"' if len(layout.parts) > 1 else named


def state_rows(layout: Layout, part: Part, rows: Sequence[int], role: str) -> str:
    """As `--row` takes it: "3,8-10=ignore", or "First!3=ignore" in one of several parts."""
    runs = np.split(np.array(rows), np.flatnonzero(np.diff(rows) > 1) + 1)
    spans = ",".join(f"{run[0]}-{run[-1]}" if len(run) > 2 else ",".join(map(str, run)) for run in runs)
    return f"{part.name}!{spans}={role}" if len(layout.parts) > 1 else f"{spans}={role}"


class View:
    """One part of a grid: its headers, and the cells under them."""

    def __init__(self, grid: Grid, part: Part) -> None:
        self.part, self.sheet = part, grid.sheet(part.sheet, part.transposed)
        self.span = slice(part.columns[0] - 1, part.columns[1])
        self.headers = name_columns([self.text(row) for row in range(part.header[0], part.header[1] + 1)])
        self.columns = [cells[part.header[1] :] for cells in self.sheet.columns[self.span]]
        self.rows = np.arange(part.header[1], len(self.sheet.cells)) + 1
        self.kinds = np.column_stack([cells.kinds for cells in self.columns])
        self.filled: Bools = np.asarray(self.kinds.any(axis=1))

    def text(self, row: int) -> list[str]:
        return self.sheet.text(row - 1, self.span)

    def sentence(self, row: int) -> str:
        return " ".join(filter(None, self.text(row)))


def cut(grid: Grid, layout: Layout, second: bool = False) -> Body:
    """Follow the layout's parts, its rows' roles, and what it says that texts mean."""
    bodies = [_cut_part(grid, layout, number, second) for number in range(len(layout.parts))]
    body = bodies[0] if len(bodies) == 1 else _stacked(bodies)
    empty = dict.fromkeys(layout.empty, "-")  # a dash, since something was there
    cells = dict(body.cells)
    for header in cells if empty or layout.cells else ():
        meant = {text.casefold(): new for text, new in {**empty, **layout.cells.get(header, {})}.items()}
        texts = {text: meant.get(text.casefold()) for text in cells[header].distinct}
        cells[header] = cells[header].translated(texts.get)
    return replace(body, cells=cells)


def _cut_part(grid: Grid, layout: Layout, number: int, second: bool) -> Body:
    view = View(grid, part := layout.parts[number])
    set_aside = [row for row, role in part.roles.items() if role != "data"]
    data = view.filled & ~np.isin(view.rows, set_aside)
    rows, headers, cells, merged = view.rows[data], dict[str, Header](), {}, {}
    notes = [
        Note(text, Place(grid.name, None if part.transposed else row), row < part.header[0])
        for row in (*range(1, part.header[0]), *part.rows_with("note"))
        if (text := view.sentence(row))
    ]
    for header, column in zip(view.headers, view.columns, strict=True):
        at, filled = header.at + view.span.start, column[data].filled.any()
        if part.transposed and not filled:  # a line of words, above or under the rows of a transposed sheet
            notes += [Note(header.name, Place(grid.name, at + 1), not headers)] if header.name else []
        elif header.name or filled:
            name = header.name or f"unnamed {header.at + 1}"
            headers[name], cells[name] = replace(header, at=at, name=name), column[data]
            merged[name] = view.sheet.merged[rows - 1, at]
    if headings := part.rows_with("heading"):
        names = Cells.of([ABOVE_ANY_HEADING, *map(view.sentence, headings)])
        cells[HEADINGS] = names[np.searchsorted(headings, rows)]
    if len(layout.parts) > 1:
        cells[SHEETS if part.name == part.sheet else BLOCKS] = Cells.of([part.name])[np.zeros_like(rows)]
    elif not headings and len(runs := np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1)) > 1:
        names = Cells.of(f"Rows {run[0]} to {run[-1]}" for run in runs)
        cells[GAPS] = names[np.repeat(np.arange(len(runs)), list(map(len, runs)))]
    return Body(grid, layout, headers, cells, merged, rows, np.full(len(rows), number), tuple(notes), second)


def _stacked(bodies: list[Body]) -> Body:
    """The parts one under another. A column that one of them lacks is empty there."""
    headers = {name: header for body in bodies for name, header in body.headers.items()}
    names = list(dict.fromkeys(name for body in bodies for name in body.cells))
    blocks = []
    for body in bodies:
        empty = np.full(len(body), "", object)
        blocks.append([body.cells[name].raw if name in body.cells else empty for name in names])
    raw = np.hstack(blocks).T
    return replace(
        bodies[0],
        headers=headers,
        cells=dict(zip(names, Cells.columns_of(raw, bool(bodies[0].grid.separator)), strict=True)),
        merged={
            name: np.concatenate([body.merged.get(name, np.zeros(len(body), dtype=bool)) for body in bodies])
            for name in headers
        },
        rows=np.concatenate([body.rows for body in bodies]),
        parts=np.concatenate([body.parts for body in bodies]),
        notes=tuple({note.text: note for body in bodies for note in body.notes}.values()),
    )
