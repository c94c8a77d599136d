"""MathML as Word's own equations (ECMA-376, 22.1)."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element
from xml.sax.saxutils import escape

from situcrete.report.mathml import pieces

# MathML's element: Word's, and the tag of each of its parts.
_STRUCTURES = {"msub": ("sSub", "e", "sub"), "msup": ("sSup", "e", "sup"), "mfrac": ("f", "num", "den")}


def omml(math: Element) -> str:
    """Runs of a paragraph."""
    return "".join(
        f'<w:r><w:t xml:space="preserve">{piece}</w:t></w:r>'
        if isinstance(piece, str)
        else f"<m:oMath>{_row(piece)}</m:oMath>"
        for piece in pieces(math)
    )


def _row(elements: Iterable[Element]) -> str:
    return "".join(map(_convert, elements))


def _convert(element: Element) -> str:
    match element.tag, list(element):
        case _, []:
            text = element.text or ""
            upright = element.tag == "mtext" or (element.tag == "mi" and len(text) > 1)
            return f"<m:r>{'<m:rPr><m:nor/></m:rPr>' * upright}<m:t>{escape(text)}</m:t></m:r>"
        case tag, parts if tag in _STRUCTURES:
            name, *tags = _STRUCTURES[tag]
            inside = "".join(
                f"<m:{tag}>{_convert(part)}</m:{tag}>" for tag, part in zip(tags, parts, strict=True)
            )
            return f"<m:{name}>{inside}</m:{name}>"
        case "msqrt", parts:
            return f'<m:rad><m:radPr><m:degHide m:val="1"/></m:radPr><m:deg/><m:e>{_row(parts)}</m:e></m:rad>'
        case "mrow", [first, *middle, last] if first.text in ("(", "|"):
            fences = f'<m:dPr><m:begChr m:val="{first.text}"/><m:endChr m:val="{last.text}"/></m:dPr>'
            return f"<m:d>{fences}<m:e>{_row(middle)}</m:e></m:d>"
    return _row(element)
