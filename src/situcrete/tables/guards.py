"""The guards on a verdict that look at a sheet. Each gives notices, for `try_other_readings` to work out.

A value that is not understood is asked about as it is read, in `values.py`. A column that could also be
derived is compared in `apply.py`. Notes are quoted by `record.py`.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
import pandas as pd

from situcrete.core.arrays import Bools, Floats, Texts
from situcrete.core.glossary import Quantity, mentions
from situcrete.core.notices import Answer, Notice
from situcrete.core.settings import Settings, confirmation
from situcrete.core.wording import listed
from situcrete.tables.body import IMPLIED
from situcrete.tables.cells import WORD
from situcrete.tables.fit import stated_unit
from situcrete.tables.schema import IGNORE, REMARKS, ignoring
from situcrete.tables.table import Table

_LEAST_RUN = 3  # rows that repeat earlier ones
_FEW_GROUPS, _LARGE_GROUP = 8, 10  # more groups, of fewer rows each, are members and not placements
_MOST_TEXTS = 500  # different ones of a column, which are searched or quoted
_MOST_QUOTED = 6
_LEAST_WORDS = 3  # of an unread cell that is a remark and not a label


def unread_columns(
    table: Table, could_be: Callable[[str, Quantity], object] | None = None
) -> Iterator[Notice]:
    """Try the other reading: each unread column as each of the schema's `tried` that its cells allow.

    `could_be` takes a header and a quantity, and lets the job rule a reading out for reasons of its own.
    """
    schema = table.schema
    for header, cells in table.unread.items():
        if mentions(header, schema.harmless) or _sums_up_repeats(table, cells.numbers()):
            continue
        open_to_it = [
            schema[name]
            for name in schema.tried
            if name in schema.several or not table.layout.columns_of(name)
        ]
        quantities = [quantity for quantity in open_to_it if table.meanings_for(header, [quantity])]
        quantities = [quantity for quantity in quantities if not could_be or could_be(header, quantity)]
        if not quantities:
            continue
        # A column in the very unit of a reading that the sheet lacks needs no trial.
        missing = [
            quantity for quantity in quantities if quantity.name in schema.main and stated_unit(header, cells)
        ]
        answers = table.meanings_for(header, missing or quantities, cautious=True)
        answers += [ignoring(header), *table.other_encoding()]
        labels = " or ".join(quantity.label for quantity in missing or quantities)
        text = f'Column "{header}" is not read, but its values could be {labels}.'
        yield table.notice(
            "unread-column", "question" if missing else "note", text, column=header, answers=answers
        )


def _sums_up_repeats(table: Table, numbers: Floats) -> bool:
    """Whether a column is the mean or the median of some numbered columns, to within its rounding."""
    if np.isnan(numbers).all():
        return False
    for meaning in {column.meaning for column in table.layout.columns if column.repeat}:
        columns = [column for column in table.layout.columns_of(meaning) if column.repeat]
        repeats = pd.DataFrame([table.cells[column.header].numbers(column.decimal) for column in columns])
        error = np.fmin(np.abs(repeats.mean() - numbers), np.abs(repeats.median() - numbers))
        if (error < 0.04 * np.abs(numbers)).sum() > 0.8 * np.isfinite(numbers).sum():
            return True
    return False


def groupings(table: Table) -> Iterator[tuple[str, Texts]]:
    """Each unread column that could divide the rows into a few groups, and each row's group."""
    for column in table.layout.columns:
        cells = table.cells[column.header]
        count = len(cells.distinct)
        if column.meaning or not 2 * count <= len(cells) or count < 2 - (column.header in IMPLIED):
            continue
        if _sums_up_repeats(table, cells.numbers()):
            continue
        written_once = cells.filled[0] and cells.filled.sum() == count
        few = count <= _FEW_GROUPS or len(cells) >= _LARGE_GROUP * count
        if few and (written_once or cells.filled.mean() >= 0.8 or column.header in IMPLIED):
            yield column.header, cells.filled_down().texts


def said_in(table: Table, *, cells: bool = True) -> Iterator[tuple[str, str]]:
    """Where the sheet says something beside its values, and what. With `cells`, in unread ones too."""
    yield from (("The title" if note.is_title else "A note", note.text) for note in table.notes)
    yield from (("A header", header) for header in table.headers if table.column(header).meaning != IGNORE)
    for column in table.layout.columns if cells else ():
        own = table.cells[column.header]
        # Specimens may well be called C20 or T28C, and say nothing by that.
        are_names = len(own.distinct) == len(own) > _LEAST_RUN and " " not in "".join(own.distinct)
        if column.meaning in ("", REMARKS) and own.share(WORD) > 0 and not are_names:
            yield from ((f'Column "{column.header}"', text) for text in own.distinct[:_MOST_TEXTS])


def contradiction(
    table: Table,
    settings: Settings,
    subject: str,
    used: str,
    disagrees: Callable[[str], object],
    answers: Callable[[str], Sequence[Answer]] = lambda text: (),
    *,
    cells: bool = True,
) -> list[Notice]:
    """What is said twice must agree: the question about the first text that `disagrees` with what is used.

    Parameters
    ----------
    subject
        What is compared, such as "specified strength". The user confirms it under this name.
    used
        Its value in the calculation, in words.
    answers
        For that text, the answers that take its side.
    """
    for where, text in said_in(table, cells=cells):
        if disagrees(text) and not settings.confirms(subject, shown := f"{used}, not {text[:80]}"):
            keep = confirmation(f"The {subject} is {used}", subject, shown)
            wording = f'{where} says "{text[:200]}", but the {subject} that is used is {used}.'
            return [table.notice("said-twice", "question", wording, answers=[*answers(text), keep])]
    return []


def repeated_rows(table: Table, *conditions: str) -> Iterator[Notice]:
    """Results that repeat an earlier run, as after pasting twice, raise nothing until confirmed.

    A copy has the same `conditions` too, such as the same age.
    """
    results = table.frame.filter([*table.schema.results, *conditions])
    given = np.flatnonzero(results.notna().any(axis="columns") & ~table.stated_as_data())
    if len(given) < 2 * _LEAST_RUN:
        return
    codes = pd.factorize(pd.util.hash_pandas_object(results.iloc[given], index=False))[0]
    runs = np.lib.stride_tricks.sliding_window_view(codes, _LEAST_RUN)
    varied = np.array([len(set(run)) == _LEAST_RUN for run in runs.tolist()])
    starts = np.flatnonzero(pd.DataFrame(runs).duplicated() & varied)
    again = given[np.unique(starts[:, None] + np.arange(_LEAST_RUN))]
    # In a long table of rounded values, a few short runs repeat by chance.
    if len(again) > 0.1 * len(given):
        answers = [
            table.row_answer("They are copies", again, IGNORE, cautious=True),
            table.row_answer("They are results of their own", again, "data"),
        ]
        text = f"The results in {table.rows_named(again)} repeat earlier ones, in the same order."
        yield table.notice("rows-repeated", "warning", text, at=int(again[0]), answers=answers)


def quoted_remarks(table: Table, used: Bools) -> Iterator[Notice]:
    """Words are for people: the remarks on the rows that a verdict rests on stand beside it."""
    for column in table.layout.columns:
        if column.meaning not in ("", REMARKS) or column.header in IMPLIED:
            continue
        cells = table.cells[column.header][used]
        least_words = 1 if column.meaning else _LEAST_WORDS
        texts = [text for text in cells.distinct[:_MOST_TEXTS] if len(text.split()) >= least_words]
        # The rarest first: what every row says is seldom news.
        rows = sorted((np.flatnonzero(used)[cells.texts == text] for text in texts), key=len)
        quotes = [
            f'"{table.cells[column.header].texts[at[0]][:200]}" ({table.rows_named(at)})'
            for at in rows[:_MOST_QUOTED]
        ]
        if quotes:
            more = f" and {len(rows) - len(quotes)} more" if len(rows) > len(quotes) else ""
            text = f'"{column.header}" says: {listed(quotes)}{more}.'
            yield table.notice("remarks-quoted", "warning", text, column=column.header)
