"""A report as HTML that needs no other file. The page shows the same markup."""

from base64 import b64encode
from dataclasses import replace
from functools import cache
from xml.etree.ElementTree import Element, tostring

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from situcrete.report import style
from situcrete.report.blocks import Report, in_summary
from situcrete.report.drawing import draw
from situcrete.report.mathml import pieces
from situcrete.report.text import in_rows, print_table, typeset


def html_bytes(report: Report) -> bytes:
    page = _environment().get_template("document.html")
    return page.render(
        title=report.title, footer=report.footer, stylesheet=Markup(stylesheet()), body=html_body(report)
    ).encode()


def html_body(report: Report) -> Markup:
    return Markup(_environment().get_template("body.html").render(report=report, rows=in_rows(report.blocks)))


def notebook_html(report: Report) -> str:
    """The summary that the terminal prints. A notebook's cell has no room for the whole report."""
    summary = replace(report, blocks=[block for block in report.blocks if in_summary(block)])
    return f"<div><style>@scope {{{stylesheet()}}}</style>{html_body(summary)}</div>"


def stylesheet() -> str:
    return _environment().get_template("report.css").render(style=style)


def _shown(cell: str | Element) -> str:
    if isinstance(cell, str):
        return cell
    return Markup().join(
        piece if isinstance(piece, str) else Markup(tostring(piece, "unicode")) for piece in pieces(cell)
    )


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("situcrete.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(draw=draw, print_table=print_table, typeset=typeset)
    environment.filters.update(
        kind=lambda block: type(block[0] if isinstance(block, list) else block).__name__,
        shown=_shown,
        base64=lambda data: b64encode(data).decode(),
    )
    return environment
