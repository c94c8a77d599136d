"""Answers that say what a column is, and answers that are passed on under another option."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from situcrete.core.errors import InputError
from situcrete.core.notices import Answer, Notice
from situcrete.core.settings import SECOND_TABLE
from situcrete.maturity.settings import THE_OTHER
from situcrete.tables.layout import Column


def column_is(header: str, meaning: str, label: str, cautious: bool = False) -> Answer:
    """The answer that gives a column this meaning. A `cautious` one is tried by the job."""
    return Answer(label, "column", f"{header}={meaning}", cautious=cautious)


def in_units(column: Column, units: Iterable[str], cautious: str = "") -> list[Answer]:
    """An answer for each unit that the column could be in. The `cautious` one is tried by the job."""
    return [
        column_is(column.header, f"{column.meaning} ({unit})", f"The column is in {unit}", unit == cautious)
        for unit in units
    ]


def with_answers(notice: Notice, change: Callable[[Answer], Answer]) -> Notice:
    """The notice, with each of its answers changed."""
    return replace(notice, answers=tuple(map(change, notice.answers)))


def about_third_table(notice: Notice) -> Notice:
    """A second table's notice, with answers that the job's other second table will leave alone."""

    def readdressed(answer: Answer) -> Answer:
        return replace(answer, value=answer.value.replace(SECOND_TABLE, SECOND_TABLE + THE_OTHER))

    return with_answers(notice, readdressed)


@contextmanager
def asking_as(change: Callable[[Notice], Notice]) -> Iterator[None]:
    """Pass on any questions that are raised, each with this change."""
    try:
        yield
    except InputError as error:
        raise InputError.asking(list(map(change, error.notices))) from None
