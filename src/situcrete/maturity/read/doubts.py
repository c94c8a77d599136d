"""Readings that are unlike concrete's: a wrong unit, or a column that is no probe."""

from collections.abc import Iterator, Sequence

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.core.glossary import mentions
from situcrete.core.notices import Answer, Notice
from situcrete.maturity.columns import PROBE
from situcrete.maturity.plausible import POSSIBLE, WARMEST_FRESH, is_possible, is_varied
from situcrete.maturity.read.answers import column_is, in_units
from situcrete.maturity.read.sensors import CLEARLY_COLDER, Sensor
from situcrete.maturity.settings import LogSettings
from situcrete.tables.schema import ignoring
from situcrete.tables.table import Table

FREEZING_FAHRENHEIT = 32.0
_DORMANT_DAYS = 3 / 24  # before the cement gives heat
_LOGGER_MINUTES = np.array([1, 2, 5, 10, 15, 20, 30, 60, 120, 180, 240, 360, 720])
# In °C, by judgement. Fresh concrete is warmer than this; a deviation or a difference starts under it.
_NEAR_ZERO = 2.5
_SAME_START = 10.0  # K


def probe_doubts(
    table: Table, probes: Sequence[Sensor], ages: Floats, readings: Floats, settings: LogSettings
) -> Iterator[Notice]:
    """Fresh concrete is at much one temperature throughout, and neither freezing nor over 38 °C."""
    starts = np.array([_start(ages, row) for row in readings])
    bare = np.array([probe.column.unit_guessed for probe in probes])
    bare &= not settings.log_unit and "unit" not in table
    fresh = np.fmax.reduce(starts, where=(starts <= WARMEST_FRESH) & (~bare | bare.all()), initial=np.nan)
    measured = is_varied(readings)
    # A typed schedule may well be at 35 °C, but a measured pour is seldom placed so warm.
    warmest_bare = FREEZING_FAHRENHEIT if measured else WARMEST_FRESH
    if bare.all() and (coldest := np.nanmin(starts)) > warmest_bare:
        text = f"The temperatures have no unit, and a start at {coldest:.0f} could be °F."
        answers = [Answer(f"They are in °{unit}", "log_unit", unit, cautious=unit == "F") for unit in "CF"]
        likely = coldest > WARMEST_FRESH and (measured or coldest > POSSIBLE[1])
        yield table.notice("unit-guessed", "question" if likely else "warning", text, answers=answers)
        return
    for probe, row, start, has_no_unit in zip(probes, readings, starts, bare, strict=True):
        header = probe.column.header
        if (probe.column.basis == "stated" and not has_no_unit) or not is_possible(start):
            continue
        answers = [
            column_is(header, f"temperature (°{unit})", f"It reads the concrete in °{unit}", unit == "F")
            for unit in ("CF" if start > FREEZING_FAHRENHEIT else "C")
        ]
        varies = is_varied(row[None])
        like_a_setting = np.nanmin(row) == np.nanmax(row) and measured and not mentions(header, PROBE.stems)
        unlike_the_others = like_a_setting or (not bare.all() and abs(fresh - start) > _SAME_START)
        like_a_difference = start < min(_NEAR_ZERO, fresh - CLEARLY_COLDER) and varies
        measured_from_casting = ages[np.isfinite(row).argmax()] <= _DORMANT_DAYS and varies
        too_warm = start > warmest_bare if has_no_unit else measured_from_casting and start > WARMEST_FRESH
        if ((has_no_unit and unlike_the_others) or like_a_difference) and probe.name not in settings.sensors:
            text = f'Is "{probe.name}" a probe in the concrete? It starts at {start:.1f}, unlike the others.'
            answers += [ignoring(header), *table.other_encoding()]
            yield table.notice("unlike-a-probe", "question", text, column=header, answers=answers)
        elif too_warm and probe.column.unit == "°C" and "°F" not in table.texts("unit"):
            text = f'"{probe.name}" is read as °C, but its start at {start:.0f} is more usual in °F.'
            yield table.notice("unit-guessed", "warning", text, column=header, answers=answers)


def _start(ages: Floats, readings: Floats) -> float:
    """A probe's usual reading in its first hours; NaN if it has none."""
    filled = np.isfinite(readings)
    if not filled.any():
        return np.nan
    return float(np.median(readings[filled & (ages <= ages[filled][0] + _DORMANT_DAYS)]))


def could_be_hours(table: Table, ages: Floats, readings: Floats) -> Iterator[Notice]:
    """Ages with no unit could be hours if, as hours, their step is one that loggers are set to."""
    for column in table.layout.columns if "time" not in table else ():
        if (
            column.meaning in ("age", "elapsed")
            and column.unit_guessed
            and is_varied(readings)
            and np.isclose(60 * np.median(np.diff(ages)), _LOGGER_MINUTES, rtol=0.02).any()
        ):
            answers = in_units(column, ("days", "hours"), cautious="hours")
            text = "The ages have no unit, and could be hours. They are read as days."
            yield table.notice("unit-guessed", "warning", text, column=column.header, answers=answers)
