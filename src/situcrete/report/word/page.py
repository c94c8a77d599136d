"""The document that a report is written into: the firm's own, or a plain one of ours."""

import io
from typing import Any, NamedTuple

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml.ns import nsdecls
from docx.oxml.parser import parse_xml
from docx.shared import Inches, Mm, Pt, RGBColor

from situcrete.report import style
from situcrete.report.blocks import Report
from situcrete.report.drawing import PAGE_WIDTH
from situcrete.report.text import clean, fitted
from situcrete.report.word.table import CELL_SIZE


class _Look(NamedTuple):
    size: float
    bold: bool = False
    colour: str = style.INK
    space: float = 1.5
    """Points above and below."""


_STYLES = {
    "Normal": _Look(9.5, space=3),
    "Title": _Look(18, bold=True),
    "Heading 1": _Look(13, bold=True, colour=style.BLUE, space=9),
    "Heading 2": _Look(10.5, bold=True, space=6),
    "Report Note": _Look(8, colour=style.GREY, space=3),
    "Report Table Title": _Look(9, bold=True, space=4),
    "Report Warning": _Look(9.5, space=4),
    "Report Label": _Look(8, colour=style.GREY),
    "Report Fact": _Look(8),
    **dict.fromkeys(("Report Cell", "Report Number"), _Look(CELL_SIZE)),
    **dict.fromkeys(("Report Cell Header", "Report Number Header"), _Look(CELL_SIZE, bold=True)),
    "Report Answer Plain": _Look(14, bold=True),
    "Report Answer Good": _Look(14, bold=True, colour=style.GREEN),
    "Report Answer Bad": _Look(14, bold=True, colour=style.RED),
}
_WORD_2013 = (
    f'<w:compatSetting {nsdecls("w")} w:name="compatibilityMode" w:val="15"'
    ' w:uri="http://schemas.microsoft.com/office/word"/>'
)


def open_document(report: Report) -> Any:
    """With every style that the report uses, and the job's number in every footer."""
    template = report.letterhead.word_template
    document: Any = docx.Document(io.BytesIO(template) if template else None)
    for name, look in _STYLES.items():
        if name not in document.styles:
            _add_style(document, name, look)
        elif not template:
            _set_look(document.styles[name], look)
    if not template:
        _set_page(document, report)
    _add_footers(document, report)
    _leave_compatibility_mode(document.settings.element)
    return document


def _add_style(document: Any, name: str, look: _Look) -> None:
    made = document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH, builtin=not name.startswith("Report"))
    made.base_style = document.styles.default(WD_STYLE_TYPE.PARAGRAPH)
    if name == "Report Warning":
        wash = f'<w:shd {nsdecls("w")} w:val="clear" w:color="auto" w:fill="{style.WARNING_WASH[1:]}"/>'
        made.element.get_or_add_pPr().append(parse_xml(wash))
    _set_look(made, look)
    paragraph = made.paragraph_format
    paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT if "Number" in name else WD_ALIGN_PARAGRAPH.LEFT
    paragraph.left_indent = paragraph.first_line_indent = 0
    paragraph.keep_with_next = "Head" in name or "Title" in name


def _set_look(target: Any, look: _Look) -> None:
    target.font.size, target.font.bold = Pt(look.size), look.bold
    target.font.color.rgb = RGBColor.from_string(look.colour[1:])
    target.paragraph_format.space_before = target.paragraph_format.space_after = Pt(look.space)
    target.paragraph_format.line_spacing = 1


def _set_page(document: Any, report: Report) -> None:
    section, firm, letter = document.sections[0], report.letterhead, report.show.system == "us"
    section.page_width, section.page_height = (Inches(8.5), Inches(11)) if letter else (Mm(210), Mm(297))
    section.left_margin = section.right_margin = (section.page_width - Inches(PAGE_WIDTH)) // 2
    section.top_margin = section.bottom_margin = Inches(0.75)
    section.header_distance = section.footer_distance = Inches(0.35)
    for theme_font in document.styles.element.xpath("//w:style//w:rFonts"):
        theme_font.getparent().remove(theme_font)
    document.styles["Normal"].font.name = "Arial"
    header = section.header.paragraphs[0]
    header.style = "Report Label"
    header.paragraph_format.space_after = Pt(10)
    if firm.logo:
        header.add_run().add_picture(io.BytesIO(firm.logo.data), Inches(fitted(firm.logo, *style.LOGO)[0]))
    header.add_run(" " * 2 * bool(firm.logo) + clean(", ".join(filter(None, (firm.name, firm.address)))))


def _add_footers(document: Any, report: Report) -> None:
    """A line under the firm's own. It numbers the pages too, unless the firm's does."""
    footers = {
        footer.part: footer
        for section in document.sections
        for footer in (section.footer, section.first_page_footer, section.even_page_footer)
    }
    for part, footer in footers.items():
        numbered = "PAGE" in part.element.xml
        line = footer.add_paragraph(clean(report.footer), "Report Label")
        for words, field in () if numbered else ((". Page ", "PAGE"), (" of ", "NUMPAGES")):
            line.add_run(words)
            counter = f'<w:fldSimple {nsdecls("w")} w:instr="{field}"><w:r><w:t>1</w:t></w:r></w:fldSimple>'
            line._p.append(parse_xml(counter))


def _leave_compatibility_mode(settings: Any) -> None:
    for earlier in settings.xpath("w:compat/w:compatSetting[@w:name='compatibilityMode']"):
        earlier.getparent().remove(earlier)
    if not settings.xpath("w:compat"):
        # Word needs the settings in their order. These are the usual ones that follow.
        later = (
            "w:docVars",
            "w:rsids",
            "m:mathPr",
            "w:themeFontLang",
            "w:clrSchemeMapping",
            "w:decimalSymbol",
        )
        settings.insert_element_before(parse_xml(f"<w:compat {nsdecls('w')}/>"), *later)
    settings.xpath("w:compat")[0].append(parse_xml(_WORD_2013))
