"""Which of a log's columns are sensors in the concrete, and what they read.

A column is set aside without a guess only by an exact spelling, a unit, or what its numbers prove.
Any other is counted, or handed over with the answer that counts it.
"""

import math
import re
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fnmatch import translate
from typing import Literal

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.core.cells import EMPTY, UNWORKED, cell_text
from situcrete.core.errors import InputError
from situcrete.core.glossary import key
from situcrete.core.notices import Notice, Severity
from situcrete.core.units import convert, find_unit, words
from situcrete.core.wording import listed, rows_named
from situcrete.files.selection import IGNORE, column_meanings
from situcrete.files.source import Source
from situcrete.maturity.columns import (
    AIR,
    DEVIATIONS,
    FAULT_CODES,
    FAULT_WORDS,
    OTHER_READING,
    PROBE_PLACES,
    REMARKS,
    SENSOR,
    VALUE,
)
from situcrete.maturity.read import derived
from situcrete.maturity.read.headers import is_stated, mentions, parse_header, spells, stating
from situcrete.maturity.settings import LogSettings

Role = Literal["sensor", "air", "other"]
_LEAST_KELVIN = 200
_MOST_STATUS_CODES = 10
_SOCKETS = 4
# A logger's own name for a socket, as in "Ch3 Ambient", says nothing of where the probe is.
_CHANNEL_NUMBER = re.compile(r"[\W_]*(?<![a-z])(?:ch|channel|tc|t|probe|sensor)[ -]?\d+[\W_]*", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Channel:
    """A column that may hold temperatures, with its numbers as written. `unit` is "" where it names none."""

    header: str
    name: str
    unit: str
    role: Role
    values: Floats
    stated: bool
    """The user gave its unit, which then says nothing of the other columns."""
    start: float


def role_of(name: str) -> Role:
    if spells(name, AIR) or spells(_CHANNEL_NUMBER.sub("", name), AIR):
        return "air"
    return "other" if spells(name, OTHER_READING, REMARKS) else "sensor"


def find_channels(
    source: Source, taken: Collection[str], settings: LogSettings
) -> tuple[list[Channel], list[Notice]]:
    """The sensors and the air among the columns not `taken`, and the account of all the others."""
    free = [header for header in source.headers if header not in taken]
    found = [channel for header in free if (channel := _channel(source, header, settings))]
    sensors = [each for each in found if each.role == "sensor"]
    notices = []
    for channel in sorted(sensors, key=lambda each: bool(each.unit)):
        others = [each for each in sensors if each is not channel]
        asked_for = channel.stated or {channel.name, channel.header} & set(settings.sensors)
        if others and not asked_for and (notice := _reason_to_set_aside(source, channel, others, settings)):
            notices.append(notice)
            sensors.remove(channel)
    channels = [each for each in found if each in sensors or each.role == "air"]
    accounted = {each.header for each in sensors} | {each.where.column for each in notices}
    if rest := [parse_header(header).name for header in free if header not in accounted]:
        notices.append(source.notice("no-sensor", "note", f"Not sensors in the concrete: {listed(rest)}."))
    for channel in sensors:
        notices += [*_unread_cells(source, channel), *_named_like_air(source, channel, settings)]
    repeats = Counter(channel.name for channel in channels)
    return [
        replace(channel, name=f"{channel.name} {number}") if repeats[channel.name] > 1 else channel
        for number, channel in enumerate(channels, start=1)
    ], notices


def _channel(source: Source, header: str, settings: LogSettings) -> Channel | None:
    name, unit, other_unit = parse_header(header)
    role, share = role_of(name), source.number_share(header)
    if spells(name, REMARKS) and share == 1 and len(set(source.text(header))) > _MOST_STATUS_CODES:
        role = "sensor"
    if other_unit or role == "other":
        return None
    if unit or share >= 0.5:
        typed = find_unit(source.unit_in_cells(header)) or ""
        if not unit and typed and not find_unit(typed, "°C"):
            return None
        unit, values = unit or typed, read_numbers(source, header)
    else:  # text, or a probe that failed early
        values = np.full(len(source.rows), np.nan)
        with suppress(InputError):
            values = read_numbers(source, header) if share > 0 else values
    if unit == "K" and not (values > _LEAST_KELVIN).any():  # a difference, or a type of thermocouple
        unit = ""
    stated = bool(unit) and is_stated(source, settings, header)
    channel = Channel(header, name, unit, role, values, stated, derived.first_reading(values))
    return channel if role == "sensor" or share > 0 else None


def _reason_to_set_aside(
    source: Source, channel: Channel, others: list[Channel], settings: LogSettings
) -> Notice | None:
    header = channel.header

    def settled(why: str, severity: Severity, code: str = "no-sensor") -> Notice:
        text = f'"{channel.name}" is not counted as a sensor: {why}.'
        return source.notice(code, severity, text, column=header)

    if not channel.unit and (what := derived.no_temperatures(channel.values)):
        return settled(what, "note")
    if _is_spare_socket(source, channel, others):
        return settled("it is empty, as a logger's unused channel is", "warning")
    why = derived.origin(channel.values, ((each.start, each.values) for each in others), bool(channel.unit))
    if not why and (channel.unit or _is_sibling(channel, others)):
        return None
    stated = [each for each in others if each.unit and not each.stated]
    unlike = not (channel.unit or mentions(channel.name, PROBE_PLACES) or header.startswith("unnamed "))
    if unlike and derived.is_setting(
        channel.values, [each.values for each in others], beside_units=bool(stated)
    ):
        return settled("it holds one number throughout", "warning")
    if why:
        if why != derived.LIKE_A_DEVIATION or mentions(header, DEVIATIONS):
            return settled(why, "warning" if channel.unit else "note", "sensor-left-out")
    elif np.isnan(channel.values).all():
        texts = {cell_text(cell) for cell in set(source.cells[header].tolist())} - {""}
        if texts and all(text.startswith("#") or key(text) in FAULT_CODES for text in texts):
            return None
        if not _could_be_dead(source, channel, others):
            beside = not texts and _distance(source, channel, others) == 1 and not _is_label(channel)
            return settled("it holds no readings", "warning" if beside else "note")
        why = "it holds no readings"
    else:
        unit = find_unit(settings.log_unit or "") or (stated[0].unit if stated else "°C")
        probes = [convert(each.values, each.unit, "°C") for each in stated if np.isfinite(each.values).any()]
        if not probes or derived.is_like(convert(channel.values, unit, "°C"), probes):
            return None
        why = "it has no unit, and its numbers are unlike theirs"
    units = "CF" if (channel.values > 32).any() else channel.unit[1:] or "C"
    probe = {f"{channel.name} ({unit})": f"It is a probe, in °{unit}" for unit in units}
    answers = stating(source, settings, header, probe | {IGNORE: "It is no probe in the concrete"}, probe)
    text = f'"{channel.name}" is not counted among the sensors: {why}.'
    return source.notice("sensor-left-out", "warning", text, column=header, answers=answers)


def _is_spare_socket(source: Source, channel: Channel, others: list[Channel]) -> bool:
    """Whether it is blank, and numbered after every channel in use of a logger that has 4, 8, 12 or more."""
    if not math.isnan(channel.start) or (source.text(channel.header) != "").any():
        return False
    sockets = [each for each in source.headers if _stem(parse_header(each).name) == _stem(channel.name)]
    used = [
        sockets.index(each.header) for each in others if each.header in sockets and np.isfinite(each.start)
    ]
    numbers = [key(parse_header(each).name).removeprefix(_stem(channel.name)).lstrip("0") for each in sockets]
    whole = len(sockets) % _SOCKETS == 0 and numbers == [str(at + 1) for at in range(len(sockets))]
    return whole and sockets.index(channel.header) > max(used, default=len(sockets))


def _is_label(channel: Channel) -> bool:
    """A margin, one of HOBO's events, or remarks."""
    unnamed = channel.header.startswith("unnamed ") or "LGR S/N" in channel.header
    return unnamed or mentions(channel.name, (REMARKS.name, *REMARKS.spellings))


def _distance(source: Source, channel: Channel, others: list[Channel]) -> int:
    """How many columns it stands from the probes that have readings; 0 if it is between two."""
    place = source.headers.index(channel.header)
    places = [source.headers.index(each.header) for each in others if not math.isnan(each.start)] or [place]
    return max(min(places) - place, place - max(places), 0)


def _could_be_dead(source: Source, channel: Channel, others: list[Channel]) -> bool:
    """Whether a column with no unit and no numbers shows any sign of a probe."""
    typed = {cell_text(cell) for cell in set(source.cells[channel.header].tolist())}
    texts = {text for text in typed if key(text) and text.lower() not in EMPTY}
    if _is_label(channel) or any(map(str.isdigit, "".join(texts))):
        return False
    if mentions(channel.name, PROBE_PLACES) or (not texts and typed != {""}):  # dashes
        return True
    if texts and "" in typed:
        return False
    # Where no header has a unit, a probe's does not stand out.
    reach = 1 if texts and not any(each.unit for each in others) else 0
    faults = bool(texts) and all(mentions(text, (*FAULT_CODES, *FAULT_WORDS)) for text in texts)
    return faults or (len(texts) <= 1 and _distance(source, channel, others) <= reach)


def _is_sibling(channel: Channel, others: list[Channel]) -> bool:
    """Whether it is headed as a sensor: as "Probe 3", or as "TC3" beside "TC1"."""
    stem = _stem(channel.name)
    read = (each.name for each in others if not math.isnan(each.start))
    return spells(stem, SENSOR, VALUE) or (stem != "unnamed" and stem in map(_stem, read))


def _stem(name: str) -> str:
    return key(name).rstrip("0123456789")


def _named_like_air(source: Source, channel: Channel, settings: LogSettings) -> list[Notice]:
    if not any(spells(word, AIR) for word in words(channel.name)):
        return []
    answers = stating(source, settings, channel.header, {"air": "It is the air's temperature"})
    text = f'"{channel.name}" is counted as a probe in the concrete.'
    return [source.notice("sensor-counted", "note", text, column=channel.header, answers=answers)]


def _unread_cells(source: Source, channel: Channel) -> list[Notice]:
    missing = np.flatnonzero(np.isnan(channel.values))
    missing = missing[source.cells[channel.header][missing].astype(object) != ""]
    texts = map(cell_text, source.cells[channel.header][missing].tolist())
    errors = {at: text for at, text in zip(missing, texts, strict=True) if text.startswith("#")}
    if not errors:
        return []
    rows, first = source.rows[list(errors)], next(iter(errors.values()))
    text = f'"{channel.name}" has no reading in {rows_named(rows)}, but an error such as {first[:20]}.'
    return [source.notice("error-cells", "warning", text, row=rows[0], column=channel.header)]


def left_out_by_name(source: Source, settings: LogSettings) -> list[str]:
    """The columns of temperatures that `settings.column` ignores or gives another meaning."""
    found = source.as_found or source
    left_out = []
    for header, meaning in column_meanings(found, settings.stated("column")).items():
        parsed = parse_header(header)
        dropped = meaning == IGNORE or role_of(parse_header(meaning).name) != "sensor"
        could_be = parsed.unit or found.number_share(header) > 0
        if dropped and could_be and not parsed.other_unit and role_of(parsed.name) == "sensor":
            left_out.append(parsed.name)
    return left_out


def choose(names: Sequence[str], headers: Sequence[str], wanted: Sequence[str], file: str) -> list[int]:
    """The positions of the `wanted` sensors, each given by its name, its header, or a pattern."""
    chosen: set[int] = set()
    for want in wanted:
        if not (found := called(names, headers, want)):
            mend = f"Air and humidity are never sensors. Choose from: {listed(names, 30)}"
            raise InputError(f'There is no sensor "{want}"', mend, file=file)
        chosen.update(found)
    return sorted(chosen) if wanted else list(range(len(names)))


def called(names: Sequence[str], headers: Sequence[str], want: str) -> list[int]:
    """Those spelt exactly so or, failing any, those that fit it as a pattern or but for punctuation."""
    if want in names or want in headers:
        return [at for at, spellings in enumerate(zip(names, headers, strict=True)) if want in spellings]
    fits, spelt = re.compile(translate(want.casefold())).match, "*" not in want and key(want)
    return [
        at
        for at, name in enumerate(names)
        if fits(name.casefold()) or (spelt and spelt in (key(name), key(headers[at])))
    ]


def read_numbers(source: Source, header: str) -> Floats:
    """A column's readings. A word such as OPEN or #VALUE!, which stands for a fault, is no reading."""
    try:
        return source.numbers(header)
    except InputError:
        cells = [
            cell if cell == UNWORKED or re.match(r"[^#]*\d", cell_text(cell)) else ""
            for cell in source.cells[header].tolist()
        ]
        return replace(source, cells={**source.cells, header: np.array(cells, object)}).numbers(header)
