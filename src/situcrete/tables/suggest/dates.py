"""Which columns make one date and time, and whether the day or the month comes first."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import get_args

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.core.glossary import Quantity, listing, match_header
from situcrete.core.settings import DateOrder
from situcrete.tables.body import Body
from situcrete.tables.cells import CLOCK, DATED, NUMBER, Cells
from situcrete.tables.layout import Column
from situcrete.tables.moments import counts_time, read_moments
from situcrete.tables.schema import Schema
from situcrete.tables.stamps import SECONDS_PER_DAY, StampError

_PIECES = (
    Quantity("year", listing("yr, yyyy, anno, año, ano, année, Jahr, yıl, 年")),
    Quantity("month", listing("mon, mo, mese, mes, mois, Monat, ay, 月")),
    Quantity("day", listing("dd, giorno, día, jour, Tag, gün, 日")),
    Quantity("hour", listing("hr, hh, ora, hora, heure, Stunde, saat, 时")),
    Quantity("minute", listing("min, minuto, dakika, 分")),
    Quantity("second", listing("sec, secondo, segundo, seconde, Sekunde, saniye, 秒")),
)
_SAMPLE = 400  # rows
_CLEARLY_LONGER = 10  # a wrong order turns days into months or years


def take_dates(body: Body, schema: Schema, found: dict[str, Column]) -> None:
    """Unread columns of dates are the last moments that lack a column, unless they outnumber those."""
    taken = {column.meaning for column in found.values()}
    wanted = [name for name in schema.moments if schema[name].by_values and name not in taken]
    unread = [header for header in body.headers if wanted and header not in found]
    dated = [header for header in unread if DATED.match("".join(body.cells[header].distinct[:1]))]
    if len(dated) <= len(wanted):
        for header, name in zip(reversed(dated), reversed(wanted), strict=False):
            found[header] = Column(header, name, "guess")


def join_dates(body: Body, schema: Schema, found: dict[str, Column]) -> None:
    """Mark in `found` the columns of years, months and days, and each time of day that has its own column."""
    if not (moments := schema.moments):
        return
    pieces = {
        match.quantity.name: header
        for header in body.headers
        if (match := match_header(header, _PIECES)) and found.get(header, Column("")).basis != "stated"
    }
    if pieces.keys() >= {"year", "month", "day"}:
        found |= {
            header: Column(header, moments[0], "header", piece=piece) for piece, header in pieces.items()
        }
    dates_of = {
        column.meaning: body.cells[column.header]
        for column in reversed(found.values())
        if column.meaning in moments and (column.piece == "day" or _has_dates(body.cells[column.header]))
    }
    for before, header in pairwise(["", *body.headers]):
        cells, previous = body.cells[header], found.get(before)
        if header in found:
            meaning = "" if found[header].piece else found[header].meaning
        elif match := schema.match(header):
            meaning = match.quantity.name
        elif previous and not previous.piece and CLOCK.fullmatch("".join(cells.distinct[:1])):
            meaning = previous.meaning
        else:
            continue
        if meaning in dates_of and _could_be_clock(cells, dates_of[meaning]):
            found[header] = replace(found.get(header, Column(header, meaning, "header")), piece="clock")


def _could_be_clock(cells: Cells, dates: Cells) -> bool:
    """Numbers are no time of day beside dates that have one, nor if they count on past a day's end."""
    if not cells.distinct or _has_dates(cells):
        return False
    if not cells.share(NUMBER) > 0:
        return True
    timed = any(":" in text.removesuffix("00:00:00") for text in dates.distinct[:_SAMPLE])
    counts_on = 2 < 2 * len(dates.distinct) < len(cells) and (np.diff(cells.numbers()) > 0).all()
    return not timed and not counts_on


def _has_dates(cells: Cells) -> bool:
    """A workbook gives a time of day the year 1899 or 1900."""
    texts = cells.distinct[:_SAMPLE]
    written = any(DATED.match(text) and text[:4] not in ("1899", "1900") for text in texts)
    return written or bool(counts_time(cells.numbers()))


def find_date_order(
    body: Body, columns: Sequence[Column], moments: Sequence[str], near: float | None
) -> str | None:
    """The one order that makes sense of these quantities' columns; None if any does, or several do.

    Moments are in the order in which they happen, as casting and testing are. `near` is a time within a
    week of the first of them, if one is known.
    """
    rows = np.unique(np.linspace(0, len(body) - 1, _SAMPLE).astype(np.intp))
    pieces = [
        {column.piece: body.cells[column.header][rows] for column in columns if column.meaning == name}
        for name in moments
    ]
    firsts = [text for moment in pieces for text in moment.get("", Cells.of([])).distinct[:1]]
    if all(text[:4].isdecimal() for text in firsts):
        return None
    readings: dict[str, Floats] = {}
    for order in get_args(DateOrder):
        with suppress(StampError):
            readings[order] = np.array([read_moments(moment, order, None).wall for moment in pieces])
    backwards = {
        order: (np.diff(walls, axis=0) <= -SECONDS_PER_DAY).sum() for order, walls in readings.items()
    }
    readings = {
        order: walls for order, walls in readings.items() if backwards[order] == min(backwards.values())
    }
    if not readings:
        return None
    (best, walls), *others = sorted(readings.items(), key=lambda reading: _span(reading[1]))
    rivals = [order for order, other in others if not np.array_equal(other, walls, equal_nan=True)]
    if others and not rivals:
        return None
    doubtful = [best, *(order for order in rivals if not _rules_out(walls, readings[order]))]
    close = [
        order for order in doubtful if near and abs(np.nanmin(readings[order]) - near) < 7 * SECONDS_PER_DAY
    ]
    return next((orders[0] for orders in (doubtful, close) if len(orders) == 1), None)


def _span(walls: Floats) -> float:
    return float(np.nanmax(walls) - np.nanmin(walls))


def _rules_out(walls: Floats, other: Floats) -> bool:
    """Whether `other` is spread too widely to be meant. One column of daily rows could as well be monthly."""
    if _span(other) <= _CLEARLY_LONGER * _span(walls):
        return False
    times = np.unique(walls[~np.isnan(walls)])
    within_a_day = len(times) > 1 and np.median(np.diff(times)) < SECONDS_PER_DAY
    return bool(within_a_day or len(walls) > 1 or _span(other) > 360 * SECONDS_PER_DAY)
