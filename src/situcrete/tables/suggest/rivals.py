"""Columns that have been given one meaning: they are numbered as repeats, or one is kept, or we ask."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from situcrete.core.glossary import Quantity, key, words
from situcrete.core.notices import Notice
from situcrete.core.statistics import AVERAGES
from situcrete.tables.body import Body
from situcrete.tables.layout import Column
from situcrete.tables.schema import Schema, ignoring


def settle_rivals(
    body: Body, schema: Schema, found: dict[str, Column], ranks: Mapping[str, int]
) -> Iterator[Notice]:
    """Change `found`, and give the questions. A header with a lower rank names its quantity better."""
    for quantity in schema.quantities:
        read = [found[header] for header in body.cells if header in found]
        columns = [column for column in read if column.meaning == quantity.name]
        plain = [column for column in columns if not (column.repeat or column.across or column.piece)]
        for column in _worked_out(plain, quantity, body):
            plain.remove(found.pop(column.header))
        last_repeat = max((column.repeat for column in columns), default=0)
        if quantity.repeats == "rows" and last_repeat and len(plain) == 1:
            found[plain[0].header] = replace(plain[0], repeat=last_repeat + 1)
        filled = [body.cells[column.header].filled for column in plain]
        if len(plain) < 2 or np.sum(filled, axis=0).max() < 2:
            continue  # columns that are never filled on the same row are one column
        best, second, *_ = sorted(plain, key=lambda own: (own.basis != "stated", ranks.get(own.header, 0)))
        alike = key(best.header) == key(second.header)
        if quantity.repeats and (alike or second.basis != "header" or quantity.kind == "text"):
            for repeat, column in enumerate(plain, last_repeat + 1):
                found[column.header] = replace(column, repeat=repeat)
            continue
        best_rank, second_rank = ranks.get(best.header, -1), ranks.get(second.header, -1)
        if quantity.optional and not quantity.repeats and best.basis != "stated":
            # No result needs it, so it is worth no question.
            best = max(plain, key=lambda own: len(body.cells[own.header].distinct))
        elif best_rank == second_rank or (best_rank > 0 and quantity.kind != "text"):
            yield _which(body, quantity, best.header, second.header)
        for column in plain:
            if column != best:
                del found[column.header]


def _worked_out(rivals: list[Column], quantity: Quantity, body: Body) -> list[Column]:
    """A percentage beside the amount itself, or a mean beside each specimen's result. It is left unread."""
    shares = [column for column in rivals if (column.unit or body.cells[column.header].unit) == "%"]
    if len(shares) == len(rivals) or quantity.unit in ("", "%"):
        shares = []
    amounts = [column for column in rivals if column not in shares]
    means = [column for column in amounts if not AVERAGES.isdisjoint(words(column.header))]
    is_mean = quantity.repeats == "rows" and len(means) == 1 and len(amounts) > 1
    return shares + means if is_mean and means[0].basis != "stated" else shares


def _which(body: Body, quantity: Quantity, first: str, second: str) -> Notice:
    answers = [ignoring(second, f'It is "{first.strip()}"'), ignoring(first, f'It is "{second.strip()}"')]
    text = f'Both "{first}" and "{second.strip()}" could be the {quantity.label}.'
    return body.notice("two-columns", "question", text, column=first, answers=answers)
