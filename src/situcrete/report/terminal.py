"""The short summary that every command prints."""

import shutil
import textwrap
from collections.abc import Iterator
from itertools import zip_longest

import click

from situcrete.core.errors import answer_line
from situcrete.core.settings import as_flag
from situcrete.report.blocks import Facts, Headline, Note, Report, Table, Typeset, in_summary
from situcrete.report.text import Printed, clean, fitted_parts, print_table

_MOST_ROWS = 60
_USUAL_SIZE = (100, 24)  # columns and lines, where the output goes to no terminal
_GAP = "  "
_COLOURS = {"good": "green", "bad": "red", "warning": "yellow"}


def print_summary(report: Report) -> None:
    click.echo("\n".join(_lines(report, max(40, shutil.get_terminal_size(_USUAL_SIZE).columns))))


def _lines(report: Report, width: int) -> Iterator[str]:
    def wrapped(text: str) -> str:
        return textwrap.fill(clean(text), width, subsequent_indent=_GAP, break_on_hyphens=False)

    yield click.style(wrapped(report.title), bold=True, underline=True)
    said = set[str]()
    for block in filter(in_summary, report.blocks):
        match block:
            case Headline(label, value, detail, tone):
                text = f"{label}: {value} ({detail})" if detail else f"{label}: {value}"
                yield click.style(wrapped(text), _COLOURS.get(tone), bold=True)
            case Note(text, kind, _, answers) if text not in said:
                said.add(text)
                yield click.style(wrapped(text), _COLOURS.get(kind), dim=kind == "small")
                for answer in answers:
                    # An option stays whole on its line, to be copied.
                    line, flag = clean(f"{_GAP}{answer_line(answer, as_flag)}"), clean(as_flag(answer))
                    yield (
                        line
                        if len(line) <= width
                        else f"{wrapped(line.removesuffix(flag))}\n{_GAP * 2}{flag}"
                    )
            case Typeset():
                yield wrapped(f"{block}  {block.caption}")
            case Facts(items):
                yield from (wrapped(f"{label}: {value or '–'}") for label, value in items)
            case Table():
                table = print_table(block, report.show, _MOST_ROWS)
                yield click.style(f"\n{wrapped(table.title)}", bold=True)
                yield from _table_lines(table, width)
                yield click.style(f"{wrapped(table.caption)}\n" if table.caption else "", dim=True)


def _table_lines(table: Printed, width: int) -> Iterator[str]:
    for part, room in fitted_parts(
        table, lambda text, _: len(text), width=width + len(_GAP), padding=len(_GAP)
    ):
        limits = [int(allowed + 1e-6) - len(_GAP) for allowed in room]
        rows = [
            [textwrap.wrap(cell, limit) or [""] for cell, limit in zip(row, limits, strict=True)]
            for row in (part.headers, *part.rows)
        ]
        widths = [max(len(line) for cell in column for line in cell) for column in zip(*rows, strict=True)]
        rows.insert(1, [["─" * used] for used in widths])
        for row in rows:
            for texts in zip_longest(*row, fillvalue=""):
                cells = zip(texts, widths, part.numeric, strict=True)
                padded = (text.rjust(used) if numeric else text.ljust(used) for text, used, numeric in cells)
                yield _GAP.join(padded).rstrip()
