"""The one error that users see."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Self

from situcrete.core.notices import Answer, Notice, Place, name_settings


class InputError(ValueError):
    """Input that cannot be used as it stands: where it is, the cause, and how to mend it.

    `notices` holds each question with its answers. The other attributes are those of the first.
    `row` counts as a spreadsheet does, from 1. A DataFrame's first row is row 2, under its header.

    Examples
    --------
    >>> import pandas as pd
    >>> try:
    ...     situcrete.assess(pd.DataFrame({"rebound": [31, 35, 330]}))
    ... except situcrete.InputError as error:
    ...     print(error.row, error.column)
    4 rebound
    """

    def __init__(
        self,
        cause: str,
        mend: str = "",
        *,
        file: str | None = None,
        row: int | None = None,
        column: str | None = None,
        answers: Sequence[Answer] = (),
        code: str = "bad-input",
    ) -> None:
        super().__init__(cause)
        self.cause, self.mend = cause, mend
        self.file, self.row, self.column = file, row, column
        text = " ".join(_sentence(part) for part in (cause, mend) if part)
        self.notices: tuple[Notice, ...] = (
            Notice(code, "question", text, Place(file, row, column), tuple(answers)),
        )

    @classmethod
    def asking(cls, questions: Sequence[Notice]) -> Self:
        """All of a job's questions, in one go."""
        where = questions[0].where
        error = cls(questions[0].text, file=where.file, row=where.row, column=where.column)
        error.notices = tuple(questions)
        return error

    def lines(self, spell: Callable[[str], str], choose: Callable[[Answer], str]) -> list[str]:
        """Each question and its answers, as an interface spells a setting and gives it a value."""
        lines = []
        for notice in self.notices:
            text, place = name_settings(notice.text, spell), notice.where
            names_column = f'"{place.column}"' in text and not place.row
            where = str(replace(place, column=None) if names_column else place)
            lines.append(f"{where}: {text}" if where else text)
            lines += [f"  {answer_line(answer, choose)}" for answer in notice.answers]
        return lines

    def __str__(self) -> str:
        return "\n".join(self.lines(str, lambda answer: f"{answer.setting}={answer.value!r}"))


def answer_line(answer: Answer, choose: Callable[[Answer], str]) -> str:
    return f"{answer.label}{', as in' if answer.example else ''}: {choose(answer)}"


def _sentence(text: str) -> str:
    return text if text.endswith((".", "?")) else f"{text}."
