"""A report as a PDF to sign. The blocks go to Typst as data, so no user's text is ever read as markup."""

import json
from collections.abc import Iterator
from dataclasses import astuple
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from xml.etree.ElementTree import Element

import typst

from situcrete.core.display import Display
from situcrete.files.letterhead import Photograph
from situcrete.report import fonts, style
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
from situcrete.report.text import across, clean, fitted, fitted_parts, in_pairs, in_rows, print_table, typeset

_TEMPLATE = Path(__file__).parent / "templates" / "report.typ"
_CELL_SIZE, _CELL_PADDING = 7, 8  # points


def pdf_bytes(report: Report) -> bytes:
    files, firm = {"main.typ": _TEMPLATE.read_bytes()}, report.letterhead
    content = {
        "title": clean(report.title),
        "footer": clean(report.footer),
        "firm": clean(", ".join(filter(None, (firm.name, firm.address)))),
        "logo": firm.logo and _photograph(firm.logo, style.LOGO, files),
        "paper": "us-letter" if report.show.system == "us" else "a4",
        "width": PAGE_WIDTH,
        "cell": {"size": _CELL_SIZE, "padding": _CELL_PADDING},
        "colours": {name: value for name, value in vars(style).items() if isinstance(value, str)}
        | style.TONES,
        "blocks": [call for block in in_rows(report.blocks) for call in _calls(block, report.show, files)],
    }
    text = json.dumps(content, ensure_ascii=False, default=_math_tree)
    in_figures = "".join(data.decode() for name, data in files.items() if name.endswith(".svg"))
    missing, folders = fonts.lacking(set(text + in_figures) - {"\n"}), {fonts.FOLDER}
    # Other fonts are searched only if they are needed, which takes a while.
    for file in fonts.east_asian_fonts().values() if missing else ():
        missing, folders = fonts.lacking(missing, file), {*folders, Path(file).parent}
    inputs = {"report": text, "unprintable": "yes" if missing else ""}
    with TemporaryDirectory() as folder:
        for name, data in files.items():
            Path(folder, name).write_bytes(data)
        return typst.compile(
            Path(folder, "main.typ"),
            font_paths=sorted(folders),
            ignore_system_fonts=True,
            sys_inputs=inputs,
            pdf_tags=False,
        )


def _calls(block: Any, show: Display, files: dict[str, bytes]) -> Iterator[tuple[Any, ...]]:
    """Calls of the template's functions: a function's name, and then its arguments."""
    match block:
        case Heading(text, _, level):
            yield "heading", clean(text), level
        case [Headline(), *_]:
            for row in across(block):
                yield "headlines", [list(map(clean, astuple(headline))) for headline in row]
        case [Figure() | Picture(), *_]:
            for pair in in_pairs(block):
                yield "figures", [_figure(figure, files) for figure in pair]
        case Note(text, kind):
            yield kind, clean(text)
        case Typeset():
            yield "equation", typeset(block), clean(block.caption)
        case Facts(items):
            yield "facts", [list(map(clean, fact)) for fact in items]
        case Table() | Steps():
            table, width = print_table(block, show), 72 * PAGE_WIDTH / _CELL_SIZE
            for part, widths in fitted_parts(
                table, fonts.text_width, width=width, padding=_CELL_PADDING / _CELL_SIZE
            ):
                rows = part.typeset_rows()
                yield "table", part.title, part.headers, part.numeric, widths, rows, clean(part.caption)
        case Signature(roles) if roles:
            yield "signatures", roles


def _figure(block: Figure | Picture, files: dict[str, bytes]) -> tuple[str, tuple[str, float], str]:
    """Its title, its file with its width in inches, and its caption."""
    if isinstance(block, Picture):
        return "", _photograph(block.photograph, style.PHOTOGRAPH, files), clean(block.caption)
    drawing, name = draw(block, "svg"), f"{len(files)}.svg"
    files[name] = drawing.data
    return clean(block.title), (name, drawing.width), clean(block.caption)


def _photograph(
    photograph: Photograph, most: tuple[float, float], files: dict[str, bytes]
) -> tuple[str, float]:
    files[name := f"picture-{len(files)}"] = photograph.data
    return name, fitted(photograph, *most)[0]


def _math_tree(element: Element) -> list[Any]:
    """MathML as JSON: an element's tag, its text and its children."""
    return [element.tag, element.text or "", list(element)]
