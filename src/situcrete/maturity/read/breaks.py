"""A mix's breaks as a tidy frame, with their own temperature log where they have one."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from situcrete.core.errors import InputError
from situcrete.core.glossary import key
from situcrete.core.notices import Answer, Notice
from situcrete.core.settings import Settings, options_of
from situcrete.core.units import convert, find_unit
from situcrete.core.wording import listed
from situcrete.files.numbers import amounts_in
from situcrete.files.selection import IGNORE
from situcrete.files.sheet import TableInput
from situcrete.files.source import ColumnReading, Source
from situcrete.files.table import TidyTable
from situcrete.maturity.columns import AIR, BREAK_COLUMNS, MATURITY
from situcrete.maturity.metered import Meter, with_ages_and_temperatures
from situcrete.maturity.read.headers import parse_header, spells, stating
from situcrete.maturity.read.mixes import possible_mixes, title_mixes
from situcrete.maturity.read.strengths import (
    one_mix,
    read_strengths,
    refuse_rows,
    unread_labels,
    with_strength,
)
from situcrete.maturity.read.temperatures import Log, read_log
from situcrete.maturity.read.unit_guesses import FREEZING_FAHRENHEIT
from situcrete.maturity.settings import CalibrateSettings, LogSettings

MOST_BREAKS = 1000
LEAST_POINTS = 4
LEAST_AGES = 3
CURING_TEMPERATURE = "curing temperature"  # what a user may `confirm`
# 68 to 77 °F is the usual curing room; nobody calibrates at such a Celsius temperature alone.
_CURING_ROOM_FAHRENHEIT = (65.0, 80.0)
# Breaks are made at 24, 48 and 72 hours, but hardly at so many days.
_WHOLE_DAYS = (24, 48, 72)
_EARLIEST_HOUR = 4
_SAME_BATH = 5.0  # K


@dataclass(frozen=True)
class MixBreaks:
    """frame: age, temperature (NaN if logged), strength and sensor, indexed by the file's rows."""

    frame: pd.DataFrame
    mix: str
    labels: dict[str, "pd.Series[str]"]
    """Each column that was not read, by row."""
    source: Source
    log: Log | None
    notices: list[Notice]
    meter: Meter | None = None
    """How the frame's column `maturity` was counted, if the table gives one."""


def read_breaks(
    table: TableInput | Source, log: TableInput | Source | None, settings: CalibrateSettings
) -> MixBreaks:
    no_other_temperature = log is None and settings.curing_temperature is None
    written_once = ("age", "temperature") if no_other_temperature else ("age",)
    metered = log is None and settings.named_function in (None, "nurse-saul", "nen5970")
    columns = [column for column in BREAK_COLUMNS if metered or column is not MATURITY]
    read = _with_mix_column(read_strengths(table, columns, settings, written_once), settings.mix)
    frame, mix = one_mix(read, settings.mix)
    frame = frame.reindex(columns=["age", "temperature", "strength", "maturity"]).assign(
        sensor=frame.get("sensor", "")
    )
    _refuse_unused(read, frame, log is not None, settings)
    if settings.curing_temperature is not None:
        frame = frame.fillna({"temperature": settings.curing_temperature})
    meter, assumed = None, list[Notice]()
    if frame["maturity"].notna().any():
        frame, meter, assumed = with_ages_and_temperatures(frame, settings)
    frame = frame[(frame["age"] != 0) | (frame["strength"] != 0)]  # every curve starts there
    frame, notices = with_strength(frame, read.source)
    _refuse_unfit(read, frame, has_log=log is not None)
    notices += [*_lone_temperatures(read.source, frame, settings), *_warmer_columns(read, settings)]
    notices += [*_warmer_in_words(read, settings), *assumed]
    if "mix" not in read.frame:
        if mix and (others := title_mixes(read.source, mix)):
            raise read.error(f'`mix` is "{mix}", but the title names "{listed(others)}"', "Give one name")
        notices += possible_mixes(read.source, read.source.unread_headers(), mix, settings)
    own_log = None
    if log is not None:
        own_log = read_log(log, settings.for_other_table(), mix)
        if mix and (others := [name for name in own_log.mixes if key(name) != key(mix)]):
            cause = f'The breaks are of mix "{mix}", but their log names "{listed(others)}"'
            raise own_log.source.error(cause, "Give these specimens' own log")
        if frame["temperature"].notna().all():
            cause = "Every break has a temperature, so the log is not used"
            mend = "Empty the temperature of the breaks that the log belongs to"
            raise read.error(cause, mend, column="temperature")
        notices += [own_log.cast_question] if own_log.cast_question else []
    return MixBreaks(frame, mix, unread_labels(read.source), read.source, own_log, notices, meter)


def _lone_temperatures(source: Source, frame: pd.DataFrame, settings: CalibrateSettings) -> list[Notice]:
    """A bath of one break, among baths of several, may be a slip: 2 for 20 makes the mix look fast."""
    baths = frame.reset_index().drop_duplicates(["row", "age", "temperature"]).set_index("row")["temperature"]
    baths = baths.dropna()
    alone = np.array([(abs(baths - each) < _SAME_BATH).sum() == 1 for each in baths])
    if alone.sum() != 1 or settings.confirms(f"row {(row := baths.index[alone][0])}"):
        return []
    answers = (
        Answer("The temperature is right", "confirm", f"row {row}"),
        Answer("The row is wrong", "row", f"{row}={IGNORE}", cautious=True),
    )
    text = f"Check row {row}: no other break was cured near {settings.show(baths[alone].iloc[0], '°C')}."
    return [source.notice("lone-temperature", "warning", text, row=row, answers=answers)]


def _warmer_columns(read: TidyTable, settings: CalibrateSettings) -> list[Notice]:
    """A question for each unread column of temperatures above the one that the curve is fitted at."""
    source, given, notices = read.source, settings.curing_temperature, []
    for header in source.unread_headers() if "temperature" not in read.frame else ():
        unit = parse_header(header).unit or find_unit(source.unit_in_cells(header), "°C")
        if given is None or not unit or source.number_share(header) != 1 or spells(header, AIR):
            continue
        if (warmest := np.nanmax(convert(source.numbers(header), unit, "°C"))) > given + _SAME_BATH / 2:
            text = (
                f'"{header}" reaches {settings.show(warmest, "°C")}, above `curing_temperature`. If the '
                "specimens were cured so, say that, and leave `curing_temperature` out."
            )
            labels = {"temperature": "It is the curing temperature", IGNORE: "It is another temperature"}
            answers = stating(source, settings, header, labels)
            notices.append(source.notice("unread-column", "question", text, column=header, answers=answers))
    return notices


def _warmer_in_words(read: TidyTable, settings: CalibrateSettings) -> list[Notice]:
    """A question if the title or the remarks name a temperature above the one that the curve is fitted at."""
    source, given = read.source, settings.curing_temperature
    if given is None or "temperature" in read.frame or settings.confirms(CURING_TEMPERATURE):
        return []
    worded = (header for header in source.unread_headers() if source.number_share(header) < 1)
    for text in (*source.title, *(cell for header in worded for cell in np.unique(source.text(header)))):
        named = [convert(value, unit, "°C") for value, unit in amounts_in(text) if unit in ("°C", "°F")]
        if named and min(named) > given + _SAME_BATH / 2:
            question = f'"{" ".join(text.split())[:80]}" names a temperature above `curing_temperature`.'
            answers = (
                Answer("They were cured at that", "curing_temperature", f"{min(named):.3g} °C"),
                Answer("It is another temperature", "confirm", CURING_TEMPERATURE),
            )
            return [source.notice("curing-temperature", "question", question, answers=answers)]
    return []


def _with_mix_column(read: TidyTable, wanted: str) -> TidyTable:
    """A column that holds the `wanted` mix's name is that of the mixes, whatever its header."""
    if wanted and "mix" not in read.frame:
        for header, labels in unread_labels(read.source).items():
            if key(wanted) in map(key, set(labels)):
                source = read.source.with_readings([ColumnReading(header, "mix")])
                return TidyTable(read.frame.assign(mix=labels[read.frame.index].to_numpy()), source)
    return read


def _refuse_unused(read: TidyTable, frame: pd.DataFrame, has_log: bool, settings: CalibrateSettings) -> None:
    given, own = settings.curing_temperature, frame["temperature"]
    if given is not None and own.notna().all() and not np.allclose(own, given, atol=0.5):
        cause = "Every break has its own temperature, so `curing_temperature` is not used"
        raise read.error(cause, "Leave it out, or empty the cells that it is for", column="temperature")
    for name, option in options_of(LogSettings).items() if not has_log else ():
        of_breaks = name in options_of(Settings) or (name == "date_order" and read.header("test_date"))
        if not of_breaks and getattr(settings, name) != option.default:
            cause = f"`{name}` is for the specimens' log, and there is none"
            raise InputError(cause, "Give `log`, or leave it out")


def _refuse_unfit(read: TidyTable, frame: pd.DataFrame, has_log: bool) -> None:
    refuse_rows(
        read, ~(frame["age"] > 0), "age", "A break needs an age above 0", "Give the time from casting"
    )
    frozen, unknown = frame["temperature"] < 0, frame["temperature"].isna() & (not has_log)
    refuse_rows(read, frozen, "temperature", "Frozen concrete cannot be calibrated", "Delete the row")
    mend = "Give it in a temperature column or as `curing_temperature`, or give the specimens' `log`"
    refuse_rows(read, unknown, "temperature", "The break has no curing temperature", mend)
    if len(frame) > MOST_BREAKS:
        raise read.error(f"There are more than the limit of {MOST_BREAKS:,} breaks", "Give each set's mean")
    hardened = frame[frame["strength"] > 0]
    untested = (frame["strength"] == 0) & (frame["age"] > hardened["age"].max())
    refuse_rows(
        read, untested, "strength", "The strength is 0", "Leave it empty until the specimen is broken"
    )
    points = len(hardened.drop_duplicates(["age", "temperature", "sensor"]))
    if points < LEAST_POINTS or hardened["age"].nunique() < LEAST_AGES:
        cause = f"A curve needs breaks at {LEAST_POINTS} ages, and these are at {hardened['age'].nunique()}"
        raise read.error(cause, "Add ages: 1, 3, 7, 14 and 28 days are usual", column="age")
    guessed = {each.meaning for each in read.source.readings if each.guessed}
    if "age" in guessed and frame["age"].min() >= _EARLIEST_HOUR and frame["age"].isin(_WHOLE_DAYS).any():
        mend = 'Put the unit in the header: "age (h)" or "age (days)"'
        raise read.error("The ages have no unit, and could be hours", mend, column="age")
    temperatures = frame["temperature"].dropna()
    in_room = temperatures.between(*_CURING_ROOM_FAHRENHEIT).any()
    if "temperature" in guessed and in_room and temperatures.min() > FREEZING_FAHRENHEIT:
        mend = 'Put the unit in the header: "temperature (F)" or "temperature (C)"'
        raise read.error("The temperatures have no unit, and could be °F", mend, column="temperature")
