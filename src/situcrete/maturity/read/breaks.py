"""A mix's breaks, with their own temperature log where they have one."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from situcrete.core.notices import Answer, Notice
from situcrete.core.parsers import amounts_like
from situcrete.core.settings import Settings, confirmation, options_of, refuse_given
from situcrete.core.units import find_unit
from situcrete.maturity.columns import TEMPERATURE, breaks_schema
from situcrete.maturity.metered import Meter, with_ages_and_temperatures
from situcrete.maturity.read.answers import column_is, in_units
from situcrete.maturity.read.doubts import FREEZING_FAHRENHEIT
from situcrete.maturity.read.mixes import mix_contradiction, named_mixes, names_of, only_one
from situcrete.maturity.read.strengths import labels, read_strengths, refuse_ageless, with_strength
from situcrete.maturity.read.temperatures import Log, read_log
from situcrete.maturity.settings import CalibrateSettings, LogSettings
from situcrete.tables.fit import stated_unit
from situcrete.tables.guards import contradiction
from situcrete.tables.schema import ignoring
from situcrete.tables.table import Table, TableInput

MOST_BREAKS = 1000
LEAST_POINTS = 4
LEAST_AGES = 3
CURING_TEMPERATURE = "curing temperature"  # what a user may `confirm`
# 68 to 77 °F is the usual curing room; nobody calibrates at such a Celsius temperature alone.
_CURING_ROOM_FAHRENHEIT = (65.0, 80.0)
# Breaks are made at 24, 48 and 72 hours, but hardly at so many days.
_WHOLE_DAYS = (24, 48, 72)
_EARLIEST_HOUR = 4
_USUAL_DAYS = {7, 28}
SAME_BATH = 5.0  # K


@dataclass(frozen=True)
class MixBreaks:
    """The breaks that have a strength.

    Attributes
    ----------
    frame
        Age, temperature (NaN if logged), strength, maturity and sensor, indexed by position in `source`.
    meter
        How the maturity was counted, if the table gives one.
    """

    frame: pd.DataFrame
    mix: str
    source: Table
    log: Log | None
    meter: Meter | None = None


def read_breaks(
    given: TableInput | Table, log: TableInput | Table | None, settings: CalibrateSettings
) -> MixBreaks:
    """One mix's breaks, checked for what a curve needs. `log` is that of the specimens."""
    if log is None:
        of_log = options_of(LogSettings).keys() - options_of(Settings).keys()
        refuse_given(settings, sorted(of_log), "it is for the specimens' `log`, and there is none")
    schema = breaks_schema(settings.basis == "flexural", logged=log is not None)
    table = only_one(read_strengths(given, schema, settings), "mix", settings.mix)
    mix = settings.mix or "".join(names_of(table, "mix"))
    # Every curve starts at no strength, so a row that says so adds nothing.
    table = with_strength(table.with_rows((table.numbers("age") != 0) | (table.numbers("strength") != 0)))
    frame = table.frame.reset_index().reindex(columns=["age", "temperature", "strength", "maturity"])
    frame["sensor"], meter, notices = table.texts("sensor"), None, list[Notice]()
    if settings.curing_temperature is not None:
        notices += _against_curing_temperature(table, settings, settings.curing_temperature)
        frame = frame.fillna({"temperature": settings.curing_temperature})
    bare = {column.meaning for column in table.layout.columns if column.unit_guessed}
    # Beside ages, a maturity with no unit is more likely an equivalent age than a meter's reading.
    metered = log is None and settings.named_function in (None, "nurse-saul", "nen5970")
    if metered and frame["maturity"].notna().any() and not ("maturity" in bare and "age" in table):
        frame, meter, assumed = with_ages_and_temperatures(frame, settings)
        table, notices = table.assign(age=frame["age"].to_numpy()), notices + assumed
    _refuse_unfit(table, frame, has_log=log is not None)
    _ask_units(table, frame, bare)
    notices += mix_contradiction(table, settings, mix)
    named_mixes(table, mix)
    own_log = None if log is None else read_log(log, settings.for_other_table(), mix)
    if own_log:
        if frame["temperature"].notna().all():
            mend = "Empty the temperature of the breaks that the log belongs to"
            raise table.error(
                "Every break has a temperature, so the log is not used", mend, column="temperature"
            )
        notices += filter(None, [own_log.cast_question])
    return MixBreaks(frame, mix, table.with_notices(*notices), own_log, meter)


def _against_curing_temperature(table: Table, settings: CalibrateSettings, given: float) -> Iterator[Notice]:
    """Specimens that were cured warmer than the curve assumes make the mix look fast."""
    own, used, warmer = table.numbers("temperature"), settings.show(given, "°C"), given + SAME_BATH / 2
    if (abs(own - given) > 0.5).any():
        if not (gaps := np.isnan(own)).any():
            cause = "Every break has its own temperature, so `curing_temperature` is not used"
            raise table.error(cause, "Leave it out", column="temperature")
        if not settings.confirms(CURING_TEMPERATURE, shown := f"{used} in {table.rows_named(gaps)}"):
            text = (
                f"The temperature is empty in {table.rows_named(gaps)}, and other breaks were not cured "
                f"at the {used} of `curing_temperature`. Fill in each break's own, or confirm."
            )
            answer = confirmation(f"Those were cured at {used}", CURING_TEMPERATURE, shown)
            yield table.notice("said-twice", "question", text, column="temperature", answers=[answer])
    if "temperature" in table:
        return

    def named(text: str) -> float:
        return min((amount.value for amount in amounts_like(text, "°C")), default=-np.inf)

    def take_its_side(text: str) -> list[Answer]:
        return [Answer("They were cured at that", "curing_temperature", f"{named(text):.3g} °C")]

    yield from contradiction(
        table, settings, CURING_TEMPERATURE, used, lambda text: named(text) > warmer, take_its_side
    )
    for header, cells in table.unread.items():
        highest = f"{np.fmax.reduce(cells.numbers())} {stated_unit(header, cells)}"
        if named(highest) > warmer and not table.schema.sets_aside(header):
            text = (
                f'"{header}" reaches {highest}, above `curing_temperature`. '
                "If the specimens were cured so, say that, and leave `curing_temperature` out."
            )
            answers = [
                *table.meanings_for(header, [TEMPERATURE]),
                ignoring(header, "It is another temperature"),
            ]
            yield table.notice("unread-column", "question", text, column=header, answers=answers)


def _ask_units(table: Table, frame: pd.DataFrame, bare: set[str]) -> None:
    ages, baths = frame["age"], frame["temperature"]
    for column in table.layout.columns_of("age"):
        if column.basis != "stated" and set((24 * ages).round(2)) >= _USUAL_DAYS:
            cause = "These breaks are at 7 and 28 hours, and days are more likely"
            raise table.error(cause, column="age", answers=in_units(column, ("days", "hours")))
    for name, units, doubtful in (
        ("age", ("days", "hours"), ages.min() >= _EARLIEST_HOUR and ages.isin(_WHOLE_DAYS).any()),
        (
            "temperature",
            ("°C", "°F"),
            baths.min() > FREEZING_FAHRENHEIT and baths.between(*_CURING_ROOM_FAHRENHEIT).any(),
        ),
    ):
        if name in bare and doubtful:
            answers = in_units(table.layout.columns_of(name)[0], units)
            raise table.error(
                f"The {name}s have no unit, and could be {units[1]}", column=name, answers=answers
            )


def _refuse_unfit(table: Table, frame: pd.DataFrame, has_log: bool) -> None:
    refuse_ageless(table)
    ages, baths, strengths = frame[["age", "temperature", "strength"]].to_numpy().T
    table.refuse(baths < 0, "Frozen concrete cannot be calibrated", "Delete the row", "temperature")
    mend = "Give it in a temperature column, or give the specimens' `log`"
    answers = [
        column_is(header, "temperature", f'It is in the column "{header}"')
        for header, _ in labels(table)
        if find_unit(stated_unit(header, table.cells[header]), "°C")
    ]
    answers.append(Answer("All were cured at this", "curing_temperature", "20 °C", example=True))
    table.refuse(
        np.isnan(baths) & (not has_log), "The break has no curing temperature", mend, "temperature", answers
    )
    if len(frame) > MOST_BREAKS:
        raise table.error(f"There are more than the limit of {MOST_BREAKS:,} breaks", "Give each set's mean")
    hardened = frame[strengths > 0]
    untested = (strengths == 0) & (ages > hardened["age"].max())
    table.refuse(untested, "The strength is 0", "Leave it empty until the specimen is broken", "strength")
    points = len(hardened.drop_duplicates(["age", "temperature", "sensor"]))
    if points < LEAST_POINTS or hardened["age"].nunique() < LEAST_AGES:
        cause = f"A curve needs breaks at {LEAST_POINTS} ages, and these are at {hardened['age'].nunique()}"
        raise table.error(cause, "Add ages: 1, 3, 7, 14 and 28 days are usual", column="age")
