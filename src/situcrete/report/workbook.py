"""A report as a workbook that holds its results, its input and its settings, and so opens again as input."""

import io
import json

from situcrete.core.display import Display
from situcrete.files.letterhead import Letterhead
from situcrete.files.resume import (
    INPUT_SHEET,
    LETTERHEAD_SHEET,
    SETTINGS_HEADER,
    SETTINGS_SHEET,
    other_file_label,
)
from situcrete.report.blocks import (
    Block,
    Facts,
    Figure,
    Heading,
    Headline,
    Note,
    Report,
    Signature,
    Steps,
    Table,
    Typeset,
    Worksheet,
)
from situcrete.report.findings import Findings
from situcrete.report.output import converted, labelled_table
from situcrete.report.sheets import Book, Sheet
from situcrete.report.text import MOST_PRINTED_ROWS, column_label, shortened_caption
from situcrete.report.working import worked
from situcrete.tables.record import workbook_cells

_LONGEST_CELL = 30_000  # characters; Excel allows 32,767
_ROWS_PER_INCH = 4.8


def workbook_bytes(result: Findings, report: Report | None = None) -> bytes:
    """The result's tables and settings; with `report`, also its blocks and the input."""
    book = Book()
    if report:
        sheet = book.add_sheet("Report", (34, *(18,) * 20))
        sheet.cells.hide_gridlines(2)
        sheet.append([report.title], "title")
        for block in report.blocks:
            _write_block(sheet, block, report.show)
        for position, source in enumerate(result.sources):
            cells = workbook_cells(source)
            name = f"{INPUT_SHEET} {position + 1}" if position else INPUT_SHEET
            book.add_table(name, list(cells), zip(*cells.values(), strict=True))
    settings = result.settings.as_text() | {
        other_file_label(name): file for name, file in result.other_files.items()
    }
    for name in result.tables():
        table = labelled_table(result, name)
        book.add_table(name.capitalize(), list(table.columns), table.itertuples(index=False, name=None))
    book.add_table(SETTINGS_SHEET, SETTINGS_HEADER, settings.items()).cells.set_column(0, 1, 30)
    if report and result.letterhead != Letterhead():
        text = json.dumps(result.letterhead.document())
        parts = ([text[start : start + _LONGEST_CELL]] for start in range(0, len(text), _LONGEST_CELL))
        book.add_table(LETTERHEAD_SHEET, ["The firm's details and the photographs"], parts).cells.hide()
    return book.to_bytes()


def _write_block(sheet: Sheet, block: Block, show: Display) -> None:
    match block:
        case Heading(text):
            _start(sheet, text, "heading")
        case Headline(label, value, detail):
            sheet.append([label, value, None, detail], "bold")
        case Note(text, kind):
            sheet.append([text], {"small": "small", "warning": "bold"}.get(kind, ""))
        case Typeset():
            sheet.append([str(block), None, None, block.caption])
        case Facts(items):
            for item in items:
                sheet.append(item)
        case Table():
            _write_table(sheet, block, show)
        case Steps(title, _, caption):
            _start(sheet, title)
            sheet.append(["Step", "Symbol", "Value", "Unit", "Working"], "header")
            for step in (line.step for line in worked(block, show)):
                sheet.append([step.label, step.symbol, step.value, step.unit, step.working])
            sheet.append([caption], "small")
        case Figure():
            _write_figure(sheet, block)
        case Signature(roles):
            for role in roles:
                _start(sheet, f"{role}: name, signature and date", "small")
        case Worksheet(name, rows):
            own = sheet.book.add_sheet(name)
            for row in rows:
                own.append(row)


def _start(sheet: Sheet, title: str, look: str = "bold") -> None:
    sheet.append([])
    sheet.append([title], look)


def _write_table(sheet: Sheet, table: Table, show: Display) -> None:
    frame = table.frame.head(MOST_PRINTED_ROWS)
    _start(sheet, table.title)
    sheet.append([column_label(table, name, show) for name in frame.columns], "header")
    decimals = [show.decimals(table.units.get(name, ""), table.decimals.get(name)) for name in frame.columns]
    for row in converted(frame, table.units, show).itertuples(index=False, name=None):
        sheet.append(row, decimals=decimals)
    sheet.append([shortened_caption(table, MOST_PRINTED_ROWS)], "small")


def _write_figure(sheet: Sheet, figure: Figure) -> None:
    from situcrete.report.drawing import draw

    _start(sheet, figure.title)
    image = {"image_data": io.BytesIO(draw(figure, "png").data), "description": figure.title}
    sheet.cells.insert_image(sheet.row, 0, "figure.png", image)
    sheet.row += round(figure.height * _ROWS_PER_INCH) + 1
    sheet.append([figure.caption], "small")
