"""The blocks in Word's own styles, so that a firm's template and table of contents take them."""

import io
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from docx.oxml.ns import nsdecls
from docx.oxml.parser import parse_xml
from docx.shared import Inches, Length

from situcrete.report import style
from situcrete.report.blocks import (
    Facts,
    Figure,
    Heading,
    Headline,
    Note,
    Picture,
    Report,
    Signature,
    Steps,
    Table,
    Typeset,
)
from situcrete.report.drawing import PAGE_WIDTH, draw
from situcrete.report.text import across, clean, fitted, in_pairs, in_rows, print_table, typeset
from situcrete.report.word.math import omml
from situcrete.report.word.page import open_document
from situcrete.report.word.table import cell, grid, printed_grids

_PLACE = "{{report}}"
"""In a firm's document, the paragraph that the report replaces. With none, the report comes last."""
_CELL_MARGINS = 0.3  # inches: the cell's own, and the gap that LibreOffice leaves before a picture
_NOTES = {"warning": "Report Warning", "small": "Report Note", "item": "List Bullet"}


def word_bytes(report: Report) -> bytes:
    document = open_document(report)
    properties, body = document.core_properties, document.element.body
    properties.title, properties.author, properties.comments = clean(report.title), "", ""
    properties.created = properties.modified = datetime.now(UTC)
    places = [paragraph._p for paragraph in document.paragraphs if paragraph.text.strip() == _PLACE]
    # What follows the place is taken off, and put back after the report.
    following = places[0].xpath("following-sibling::*[not(self::w:sectPr)]") if places else []
    width = min(_text_width(section) for section in document.sections)
    for element in (*places[:1], *following):
        body.remove(element)
    document.add_paragraph(clean(report.title), "Title")
    for block in in_rows(report.blocks):
        _add_block(document, block, report, Length(width))
    for element in following:
        body.insert_element_before(element, "w:sectPr")
    document.save(stream := io.BytesIO())
    return stream.getvalue()


def _text_width(section: Any) -> int:
    """Word takes Letter paper and margins of an inch where a document states none."""
    margins = (Inches(1) if side is None else side for side in (section.left_margin, section.right_margin))
    return (section.page_width or Inches(8.5)) - sum(margins)


def _add_block(document: Any, block: Any, report: Report, width: Length) -> None:
    def add_table(xml: str, caption: str = "") -> None:
        # Word joins two tables that no paragraph parts.
        document.add_paragraph(clean(caption), "Report Note")._p.addprevious(parse_xml(xml))

    match block:
        case Heading(text, _, level):
            document.add_heading(clean(text), level)
        case [Headline(), *_]:
            for row in across(block):
                add_table(grid([list(map(_headline, row))], [1] * len(row), width.pt))
        case [Figure() | Picture(), *_]:
            for pair in in_pairs(block):
                _add_pictures(document, pair, width)
        case Note(text, "item") if _NOTES["item"] not in document.styles:
            document.add_paragraph(f"• {clean(text)}")
        case Note(text, kind):
            document.add_paragraph(clean(text), _NOTES.get(kind))
        case Typeset():
            document.add_paragraph()._p.extend(
                parse_xml(f"<w:p {nsdecls('w', 'm')}>{omml(typeset(block))}</w:p>")
            )
            if block.caption:
                document.add_paragraph(clean(block.caption), "Report Note")
        case Facts(items):
            pairs = [cell((label, "Label")) + cell((value, "Fact")) for label, value in (*items, ("", ""))]
            add_table(grid([pairs[at : at + 2] for at in range(0, len(items), 2)], [1, 2, 1, 2], width.pt))
        case Table() | Steps():
            for part, xml in printed_grids(print_table(block, report.show), width.pt):
                document.add_paragraph(part.title, "Report Table Title")
                add_table(xml, part.caption)
        case Signature(roles) if roles:
            lines = [
                cell(*[("", "AnswerPlain")] * 2, (f"{role}: name, signature and date", "Label"))
                for role in roles
            ]
            add_table(grid([lines], [1] * len(roles), width.pt))


def _headline(block: Headline) -> str:
    value = (block.value, f"Answer{block.tone.capitalize()}")
    return cell((block.label, "Fact"), value, (block.detail, "Label"), shaded=True)


def _add_pictures(document: Any, row: Sequence[Figure | Picture], width: Length) -> None:
    table = document.add_table(1, len(row))
    table.rows[0]._tr.get_or_add_trPr().append(parse_xml(f"<w:cantSplit {nsdecls('w')}/>"))
    for block, place in zip(row, table.rows[0].cells, strict=True):
        title = place.paragraphs[0]
        if isinstance(block, Figure):
            title.text, title.style = clean(block.title), "Report Table Title"
            drawing = draw(block, "png", style.PRINT_DPI)
            data, inches = drawing.data, drawing.width
        else:
            data, inches = block.photograph.data, fitted(block.photograph, *style.PHOTOGRAPH)[0]
        size = Inches(inches * min(1, width.inches / PAGE_WIDTH) - _CELL_MARGINS)
        place.add_paragraph("", "Report Label").add_run().add_picture(io.BytesIO(data), size)
        place.add_paragraph(clean(block.caption), "Report Note")
    document.add_paragraph("", "Report Label")
