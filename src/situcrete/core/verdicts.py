"""No verdict on a guess: each other reading of a file is worked out, and asked about if it matters."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import TypeVar

from situcrete.core.errors import InputError
from situcrete.core.notices import Answer, Notice, name_settings
from situcrete.core.settings import Settings

JobSettings = TypeVar("JobSettings", bound=Settings)

Comparison = Callable[[JobSettings], str]
"""Works the job out with other settings. Says how its verdict is less favourable, or "" if it stands."""


def try_other_readings(
    notices: Iterable[Notice], settings: JobSettings, compare: Comparison[JobSettings]
) -> None:
    """Raise, in one go, the questions among `notices` and each guess that the verdict depends on."""
    questions = []
    for notice in dict.fromkeys(notices):
        if notice.severity == "question":
            questions.append(notice)
            continue
        changes = (_change(answer, settings, compare) for answer in notice.answers if answer.cautious)
        if change := next(filter(None, changes), ""):
            questions.append(replace(notice, severity="question", text=f"{notice.text} {change}"))
    if questions:
        raise InputError.asking(questions)


def _change(answer: Answer, settings: JobSettings, compare: Comparison[JobSettings]) -> str:
    try:
        change = compare(settings.answered(answer))
    except InputError as error:
        # A reading that cannot be worked out is not understood, so it cannot be called harmless.
        change = f"there is no result yet ({name_settings(error.cause).rstrip('.')})"
    return change and f"If {answer.label[0].lower()}{answer.label[1:]}, {change}."


def lowered(taken: Mapping[str, float], other: Mapping[str, float], tolerance: float = 0.0) -> list[str]:
    """The verdicts, higher being more favourable, that the other reading ends or lowers by over a share."""
    return [
        name
        for name, value in taken.items()
        if not math.isnan(value) and not other.get(name, math.nan) >= value - tolerance * abs(value)
    ]
