"""The only code that guesses how a sheet is laid out. It knows no job, only a schema."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from situcrete.core.errors import InputError
from situcrete.core.glossary import key, split_header
from situcrete.core.notices import Answer, Notice, Place
from situcrete.core.settings import Settings, about_second_table
from situcrete.core.wording import listed
from situcrete.tables.body import Body, View, cut, name_rows, state_rows
from situcrete.tables.grid import Grid, joined_name
from situcrete.tables.headers import Header
from situcrete.tables.layout import Layout, Part
from situcrete.tables.schema import IGNORE, Schema
from situcrete.tables.suggest.dates import find_date_order
from situcrete.tables.suggest.meanings import find_meanings, recognise
from situcrete.tables.suggest.notation import table_mark, with_notation
from situcrete.tables.suggest.rows import Roles, find_roles
from situcrete.tables.suggest.shape import Recogniser, find_parts
from situcrete.tables.suggest.statements import own_statements, stated_cells, stated_columns, stated_roles

_MARKS = {"point": ".", "comma": ","}


def suggest(
    grid: Grid, schema: Schema, settings: Settings, saved: Layout | None = None, near: float | None = None
) -> tuple[Layout, list[Notice]]:
    """The likeliest layout, and a notice for each thing in it that is in doubt.

    Parameters
    ----------
    settings
        What the user has said of sheets, rows, columns and cells. It overrides any guess, and `saved`.
    saved
        A layout that must fit the sheet. Only the rows' roles, and the columns that it leaves unread, are
        found afresh.
    near
        A time at which the table is known to begin, in seconds since 1970. It can settle the order of a date.
    """
    base = saved or Layout(schema.name, ())
    said = {key(side) for statement in settings.stated("column") for side in statement.rpartition("=")[::2]}
    said = {*said, *(key(column.header) for column in base.columns if column.meaning)} - {""}
    # An open schema has no quantities, so its harmless words show where the header is.
    usual = set(map(key, schema.harmless)) if schema.open else set()

    def knows(header: Header) -> str:
        named = (
            text for text in header.spellings if key(text) in said or key(split_header(text)[0]) in usual
        )
        return recognise(schema, header) or next(named, "")

    parts = _parts(grid, schema, settings, knows, saved)
    layout = replace(base, parts=tuple(parts), columns=(), encoding=grid.encoding)
    layout, doubts = _with_roles(grid, layout, schema, settings, knows)
    body = cut(grid, layout, settings.second)
    if not len(body):
        raise body.error("There are no rows under the header", "Add the readings")
    if saved:
        _refuse_misfit(body, saved)
    if settings.stated("empty") or settings.stated("cell"):
        cells = stated_cells(body, settings.stated("cell"))
        cells = {
            header: {**base.cells.get(header, {}), **cells.get(header, {})}
            for header in (*base.cells, *cells)
        }
        layout = replace(layout, empty=(*base.empty, *settings.stated("empty")), cells=cells)
        body = cut(grid, layout, settings.second)
    layout, questions = _with_columns(body, schema, settings, base, near)
    return layout, [*doubts, *questions]


def _parts(
    grid: Grid, schema: Schema, settings: Settings, knows: Recogniser, saved: Layout | None
) -> list[Part]:
    if grid.files:
        return [
            replace(part, name=name, sheet=name)
            for file in grid.files
            for part in _parts(file, schema, settings, knows, saved)
            for name in [joined_name(file, part.sheet)]
        ]
    setting = "second_sheet" if settings.second else "sheet"
    chosen = list(filter(None, [settings.second_sheet] if settings.second else settings.sheet))
    if saved and not chosen and all(_stands_in(grid, part, saved) for part in saved.parts):
        chosen = [part.sheet for part in saved.parts if part.sheet]
        if len(saved.parts) == 1:
            return list(saved.parts)
    parts = find_parts(grid, chosen, knows, setting, joins=bool(schema.grouping))
    for at, part in enumerate(parts):
        roles = stated_roles(part, settings.stated("row"), len(grid.sheet(part.sheet, part.transposed).cells))
        if header := [row for row, role in roles.items() if role == "header"]:
            parts[at] = replace(part, header=(min(header), max(header)))
    return parts


def _stands_in(grid: Grid, part: Part, saved: Layout) -> bool:
    """Whether a saved part's headers are just where they were. A longer title moves them."""
    sheets = [grid.sheet(sheet.name, part.transposed) for sheet in grid.sheets if sheet.name == part.sheet]
    if not sheets or part.header[1] > len(sheets[0].cells) or part.columns[1] != sheets[0].cells.shape[1]:
        return False
    found = {header.name for header in View(grid, part).headers} - {""}
    return found <= {column.header for column in saved.columns}


def _refuse_misfit(body: Body, saved: Layout) -> None:
    expected = [column.header for column in saved.columns if not column.header.startswith("(")]
    differences = [
        f"{wording} {listed(map(repr, headers))}"
        for wording, headers in (
            ("it has no column", [header for header in expected if header not in body.headers]),
            ("the layout has no column", [header for header in body.headers if header not in expected]),
        )
        if headers
    ]
    if differences:
        cause = f"The sheet does not fit the saved layout: {', and '.join(differences)}".replace("'", '"')
        raise InputError(
            cause, "Leave out `layout`, or correct the headers", file=body.name, code="layout-misfit"
        )


def _with_roles(
    grid: Grid, layout: Layout, schema: Schema, settings: Settings, knows: Recogniser
) -> tuple[Layout, list[Notice]]:
    parts, doubts, by_text = [], list[Notice](), dict(layout.rows)
    for part in layout.parts:
        view = View(grid, part)
        stated = stated_roles(part, settings.stated("row"), len(view.sheet.cells))
        stated = {row: role for row, role in stated.items() if role != "header" and view.sentence(row)}
        by_text |= {view.sentence(row): role for row, role in stated.items()}
        if layout.rows:  # a saved layout knows a row by its text
            for row in range(1, len(view.sheet.cells) + 1):
                if role := layout.rows.get(view.sentence(row)):
                    stated.setdefault(row, role)
        found = Roles(stated) if grid.own else find_roles(view, stated, knows, schema)
        parts.append(replace(part, roles=found.roles))
        doubts += _row_doubts(view, found, layout, grid.name)
    if settings.second:
        doubts = [replace(doubt, answers=tuple(map(about_second_table, doubt.answers))) for doubt in doubts]
    return replace(layout, parts=tuple(parts), rows=by_text), doubts


def _row_doubts(view: View, found: Roles, layout: Layout, name: str) -> Iterator[Notice]:
    def answers(rows: Sequence[int], kept: bool) -> tuple[Answer, ...]:
        these = "This row is" if len(rows) == 1 else "These rows are"
        state = partial(state_rows, layout, view.part, rows)
        return (
            Answer(f"{these} data", "row", state("data"), cautious=not kept),
            Answer(f"{these} left out", "row", state(IGNORE), cautious=kept),
        )

    for cause, rows in found.misplaced.items():
        text = f"{cause}. Put each reading under the table's header, in its own column."
        yield Notice("misplaced-rows", "question", text, Place(name, rows[0]), answers(rows, kept=False)[1:])
    for kept, code, wording in (
        (False, "rows-set-aside", "Taken for a summary, and not read as data"),
        (True, "possible-summary", "Named like a summary, but read as data"),
    ):
        if rows := [row for row in found.doubtful if (row not in found.roles) == kept]:
            labels = listed(dict.fromkeys(f'"{next(filter(None, view.text(row)))}"' for row in rows), 3)
            text = f"{wording}: {name_rows(layout, view.part, rows)} ({labels})."
            yield Notice(code, "note" if kept else "warning", text, Place(name), answers(rows, kept))
    hidden = view.rows[view.filled & np.isin(view.rows - 1, view.sheet.hidden_rows)]
    if rows := [row for row in hidden.tolist() if row not in found.roles]:
        text = f"Hidden in the workbook, and read all the same: {name_rows(layout, view.part, rows)}."
        yield Notice("hidden-rows", "warning", text, Place(name), answers(rows, kept=True))


def _with_columns(
    body: Body, schema: Schema, settings: Settings, base: Layout, near: float | None
) -> tuple[Layout, list[Notice]]:
    given = {
        column.header: column
        for column in base.columns
        if column.basis and column.header in body.cells
        if column.meaning in ("", IGNORE) or column.meaning in schema
    }
    given |= {column.header: column for column in own_statements(body, schema)}
    given |= stated_columns(body, schema, settings.stated("column"))
    columns, across, doubts = find_meanings(body, schema, given)
    decimal = _MARKS.get(settings.decimal or "", "")
    for at, column in enumerate(columns):
        cells = body.cells[column.header]
        if column.meaning in schema:
            columns[at] = with_notation(column, schema[column.meaning], body, decimal)
        elif cells.doubtful.any():
            columns[at] = replace(column, decimal=decimal or table_mark(cells, body))
    meanings = {column.meaning for column in columns}
    moments = [name for name in schema.moments if name in meanings]
    order = settings.date_order or (find_date_order(body, columns, moments, near) if moments else None)
    layout = replace(
        body.layout,
        columns=tuple(columns),
        across=across or base.across,
        date_order=order or base.date_order,
        time_zone=settings.time_zone or base.time_zone,
    )
    return layout, doubts
