"""Actions that change a table's cells, or what its rows are."""

import json

from flask import request

from situcrete.core.errors import InputError
from situcrete.core.notices import Answer
from situcrete.core.settings import about_second_table
from situcrete.core.wording import listed
from situcrete.tables.body import state_rows
from situcrete.tables.headers import column_letters
from situcrete.web import tables
from situcrete.web.actions.settings import give
from situcrete.web.kinds import is_second
from situcrete.web.sheets import Sheet, text_table
from situcrete.web.visit import Visit
from situcrete.web.words import place_label

_ROW_ROLES = {"header": "the header", "data": "read as data", "ignore": "left out"}


def edit_table(visit: Visit) -> str:
    """`cells` has the row, the column and the text of each that was typed or pasted."""
    form = request.form
    cells, change = json.loads(form.get("cells", "[]")), form.get("change")
    brings_headers = len(cells) > 1 and cells[0][:2] == [0, 0]
    sheet = _sheet(visit, with_headers=not brings_headers)
    for row, column, text in cells:
        sheet.put(row, column, text)
    typed = (f"{text or 'nothing'} in {column_letters(column + 1)}{row + 1}" for row, column, text in cells)
    words = f"typed {listed(typed)}"
    if change:
        if not form["row"]:
            raise InputError("No cell is chosen", "Click a cell of that row or column first")
        row, column = int(form["row"]), int(form["column"])
        if change in _ROW_ROLES:
            return _state_row(visit, sheet, 1 + (column if sheet.runs_across else row), change)
        words = sheet.reshape(change, row, column)
    # What was said of a row by its number lapses when that row, or its number, changes.
    if change or (sheet.part and any(row + 1 in sheet.part.roles for row, _, _ in cells)):
        tables.forget_answers(visit.part, form["place"], only="row")
    sheet.save()
    return f"In {sheet.file.name}, {words}"


def _state_row(visit: Visit, sheet: Sheet, number: int, role: str) -> str:
    statement = state_rows(sheet.layout, sheet.part, [number], role) if sheet.part else f"{number}={role}"
    said = Answer(f"Row {number} is {_ROW_ROLES[role]}", "row", statement)
    return give(
        visit, about_second_table(said) if is_second(visit.part.role, request.form["place"]) else said
    )


def put_cells(visit: Visit) -> str:
    """Under the headers that the form names: a pick or a position in its `row`, or a result in a new one."""
    form, sheet = request.form, _sheet(visit)
    entry, said = form.get("row", sheet.entries, type=int), []
    for header, text in zip(form.getlist("header"), form.getlist("cell"), strict=True):
        sheet.put_under(entry, header, text)
        said.append(f"{header} {text or 'empty'}")
    sheet.save()
    return f"In row {entry + 1} of {sheet.file.name}, typed {listed(said)}"


def _sheet(visit: Visit, with_headers: bool = True) -> Sheet:
    """The table that the form names. A place that has none gets one."""
    form, part = request.form, visit.part
    place = form["place"]
    if not part.held(place):
        headers = tables.usual_headers(visit.project, part, place) if with_headers else []
        # With tabs between the cells, a decimal comma can be typed.
        name, data = f"{part.name} {place_label(part.role, place).lower()}.csv", text_table([headers], "\t")
        part.held(place).append(visit.workspace.store.keep(name.replace("/", "-"), data))
    return tables.sheet_of(visit.workspace, part, place, form.get("at", 0, type=int), form.get("tab", ""))


ACTIONS = (edit_table, put_cells)
