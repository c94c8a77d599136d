"""Dates and times that the user types, such as the casting time."""

import re
from datetime import datetime
from functools import lru_cache

from situcrete.core.errors import InputError
from situcrete.core.notices import Answer
from situcrete.core.settings import Settings
from situcrete.tables.cells import Cells
from situcrete.tables.moments import read_moments
from situcrete.tables.stamps import EXAMPLE, StampError, Stamps, as_datetime

AFTER_THE_LOG = "cast-after-log"
HAS_TIME_OF_DAY = re.compile(r"\d[:h]\d\d|\dT\d{4}|\s\d\d?\.\d\d$|\d\s*[ap]\.?m|^\d{5}[.,]\d", re.IGNORECASE)


@lru_cache(maxsize=4096)
def typed_moment(setting: str, text: str, order: str | None) -> Stamps:
    """One moment. A date alone is refused, because midnight would count the hours before the pour."""
    answers = [Answer("It was at this time", setting, EXAMPLE, example=True)]
    if not HAS_TIME_OF_DAY.search(text):
        raise InputError(f'`{setting}` "{text}" has no time of day', answers=answers)
    try:
        return read_moments({"": Cells.of([text])}, order, None)
    except StampError as error:
        raise InputError(f"`{setting}`: {error.cause}", answers=error.answers or answers) from None


def typed_datetime(setting: str, text: str, order: str | None) -> datetime:
    """The moment that `setting` gives. `order` is that of day and month, if it is known."""
    return as_datetime(typed_moment(setting, text, order).wall[0])


def typed_option(settings: Settings, name: str) -> datetime | None:
    """The moment that an option gives, if it is given."""
    text = getattr(settings, name)
    return typed_datetime(name, text, settings.date_order) if text else None


def typed_time(moment: datetime | None) -> str:
    """To the minute, as reports give a time and as an option takes it; "" if there is none."""
    return f"{moment:%Y-%m-%d %H:%M}" if moment else ""
