"""Tables as Word's XML. python-docx takes seconds to fill a long one cell by cell."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element
from xml.sax.saxutils import escape

from docx.oxml.ns import nsdecls

from situcrete.report import style
from situcrete.report.fonts import text_width
from situcrete.report.text import Printed, clean, fitted_parts
from situcrete.report.word.math import omml

CELL_SIZE = 7  # points
_MARGIN = 3  # points, on each side of a cell
_WIDEST_FONT = 1.06  # against DejaVu Sans
_MOST_UNBROKEN = 17  # rows: a short table stays on one page
_TWIPS = 20  # in a point


def cell(*paragraphs: tuple[str | Element, str], shaded: bool = False) -> str:
    """Each paragraph is its text or equation, and the id of its style after "Report"."""
    fill = f'<w:tcPr><w:shd w:val="clear" w:color="auto" w:fill="{style.WASH[1:]}"/></w:tcPr>' * shaded
    inside = "".join(
        f'<w:p><w:pPr><w:pStyle w:val="Report{look}"/></w:pPr>{_content(text)}</w:p>'
        for text, look in paragraphs
    )
    return f"<w:tc>{fill}{inside}</w:tc>"


def grid(rows: Sequence[Sequence[str]], shares: Sequence[float], width: float, header: bool = False) -> str:
    """Rows of `cell`s, across `width` points."""
    columns = "".join(f'<w:gridCol w:w="{round(_TWIPS * width * share / sum(shares))}"/>' for share in shares)
    sides = ("bottom", "insideH", "insideV") if header else ("bottom", "insideH")
    rules = "".join(f'<w:{side} w:val="single" w:sz="4" w:color="{style.RULE[1:]}"/>' for side in sides)
    margins = "".join(f'<w:{side} w:w="{_TWIPS * _MARGIN}" w:type="dxa"/>' for side in ("left", "right"))
    look = (
        f'<w:tblW w:w="{round(_TWIPS * width)}" w:type="dxa"/><w:tblBorders>{rules}</w:tblBorders>'
        f'<w:tblLayout w:type="fixed"/><w:tblCellMar>{margins}</w:tblCellMar>'
    )
    body = "".join(
        f"<w:tr><w:trPr><w:cantSplit/>{'<w:tblHeader/>' * (header and not at)}</w:trPr>{''.join(row)}</w:tr>"
        for at, row in enumerate(rows)
    )
    if header and len(rows) <= _MOST_UNBROKEN:
        body = body.replace("</w:pPr>", "<w:keepNext/></w:pPr>")
    return (
        f"<w:tbl {nsdecls('w', 'm')}><w:tblPr>{look}</w:tblPr><w:tblGrid>{columns}</w:tblGrid>{body}</w:tbl>"
    )


def printed_grids(table: Printed, width: float) -> Iterator[tuple[Printed, str]]:
    """Each part of the table that fits `width` points, with its XML."""
    padding = (2 * _MARGIN + 1) / CELL_SIZE  # a point more, for the rule
    for part, widths in fitted_parts(
        table, text_width, width=width / (_WIDEST_FONT * CELL_SIZE), padding=padding
    ):
        looks = ["Number" if numeric else "Cell" for numeric in part.numeric]
        header = [
            cell((text, f"{look}Header"), shaded=True) for text, look in zip(part.headers, looks, strict=True)
        ]
        rows = [[cell(pair) for pair in zip(row, looks, strict=True)] for row in part.typeset_rows()]
        yield part, grid([header, *rows], widths, width, header=True)


def _content(content: str | Element) -> str:
    if isinstance(content, str):
        return f'<w:r><w:t xml:space="preserve">{escape(clean(content))}</w:t></w:r>'
    return _content(" ") + omml(content)  # alone in its paragraph, it would be centred
