"""What an estimate shows beside its decision: the history, each sensor, and the extreme temperatures."""

from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from situcrete.core.arrays import Bools, Floats
from situcrete.core.errors import InputError
from situcrete.maturity.model.curve import TEMPERATURE_REACH, Curve
from situcrete.maturity.model.intervals import as_table
from situcrete.maturity.read.sensors import choose
from situcrete.maturity.read.temperatures import Log
from situcrete.maturity.release import Pour
from situcrete.maturity.settings import EstimateSettings

# The last that applies to a row is its mark.
MARKS = (
    "",
    "other temperature than the breaks",
    "before the first break",
    "beyond the last break",
    "unsupported temperature",
    "frozen",
    "no reading",
)
STRENGTHS = ("strength", "lower", "c1074")
"""The columns that need a curve."""
UNITS = {
    **dict.fromkeys((*STRENGTHS, "estimate", "surface", "limit", "target", "lower_without_breaks"), "MPa"),
    **dict.fromkeys(
        (
            *("age", "start", "end", "likely", "safe", "equivalent_age", "estimate_age", "bound_age"),
            *("reached_age", "forecast_age", "forecast_late_age", "cover_off_age"),
            *("likely_days", "safe_days", "cover_off_days"),
        ),
        "days",
    ),
    **dict.fromkeys(("temperature", "early_temperature", "peak", "peak_temperature"), "°C"),
    **dict.fromkeys(("difference", "core_to_surface_difference", "above_air"), "Δ°C"),
    **dict.fromkeys(("maturity", "target_maturity"), "°C·h"),
}
"""Of the columns and facts of every maturity result. A result states only where it differs."""


def history_table(pour: Pour) -> pd.DataFrame:
    """A row for each of the log's rows and sensors."""
    log, intervals, growth, curve = pour.log, pour.intervals, pour.growth, pour.curve

    # Where the log's rows are all the intervals, the table shares the growth's memory.
    rows = slice(None) if len(intervals.logged) == len(intervals.ages) else intervals.logged
    equivalent_age = growth.equivalent_age[:, rows]
    marks = np.concatenate(list(map(partial(_marks, curve), pour.readings, pour.frozen, equivalent_age)))
    count, columns = len(log.sensors), (*(STRENGTHS if curve else ()), "maturity", "equivalent_age")
    owners = np.repeat(np.arange(count, dtype=np.int16), len(log.ages))
    return pd.DataFrame(
        {
            "sensor": pd.Categorical.from_codes(owners, pd.Index(log.sensors)),
            **({} if log.times is None else {"time": np.tile(log.times, count)}),
            "age": as_table([log.ages] * count).ravel(),
            "temperature": log.readings.ravel(),
            **{name: getattr(growth, name)[:, rows].ravel() for name in columns},
            "mark": pd.Categorical.from_codes(marks, pd.Index(MARKS)),
        },
        copy=False,
    )


def _marks(curve: Curve | None, readings: Floats, frozen: Bools, equivalent_age: Floats) -> np.ndarray:
    conditions = [frozen, np.isnan(readings)]
    if curve:
        coldest, warmest = curve.temperatures
        conditions[:0] = [
            (readings < coldest - TEMPERATURE_REACH) | (readings > warmest + TEMPERATURE_REACH),
            equivalent_age < curve.posterior.youngest * (1 - 1e-6),
            equivalent_age > curve.posterior.oldest * (1 + 1e-6),
            readings > curve.hottest_supported,
        ]
    marks = np.zeros(len(readings), dtype=np.int8)
    for code, condition in enumerate(conditions, start=len(MARKS) - len(conditions)):
        marks[condition] = code
    return marks


def sensor_table(pour: Pour, reached: Floats, settings: EstimateSettings) -> pd.DataFrame:
    """Each sensor at the log's end. `reached` has the age at which each reached the target."""
    log, growth = pour.log, pour.growth
    positions = [""] * len(log.sensors)
    for pair in settings.position:
        name, equals, place = pair.partition("=")
        if not equals:
            raise InputError(f'`position` cannot be "{pair}"', 'Write it as "TC1=mid-depth, grid C4"')
        for index in choose(log.sensors, [name.strip()], log.source.name):
            positions[index] = place.strip()
    columns = ("equivalent_age", "maturity", "c1074", "strength", "lower")
    last = {name: getattr(growth, name)[:, -1].astype(float) for name in columns}
    peaks = np.fmax.reduce(pour.readings, axis=1)
    table = pd.DataFrame(
        {"sensor": log.sensors, "position": positions, "peak": peaks, **last, "reached_age": reached}
        | growth.last._asdict()
    )
    return table if pour.curve else table.drop(columns=[*STRENGTHS, *growth.last._fields])


class Extreme(NamedTuple):
    """A temperature or a difference at its largest, beside its limit."""

    name: str
    unit: str
    value: float
    limit: float
    where: str

    @property
    def exceeded(self) -> bool:
        return self.value > self.limit


def extremes(log: Log, readings: Floats, settings: EstimateSettings) -> tuple[Extreme, ...]:
    """The peak, and the largest difference between the hottest and coldest sensor at one time."""
    hottest = np.fmax.reduce(readings)
    differences = np.where(np.isfinite(readings).sum(axis=0) > 1, hottest - np.fmin.reduce(readings), np.nan)
    warm, cold = np.nanargmax, np.nanargmin
    measures = (
        ("peak temperature", "°C", hottest, settings.peak_limit, [warm]),
        ("core-to-surface difference", "Δ°C", differences, settings.difference_limit, [warm, cold]),
    )
    found = []
    for name, unit, values, limit, picks in measures:
        if np.isfinite(values).any():
            at = int(np.nanargmax(values))
            where = " to ".join(log.sensors[pick(readings[:, at])] for pick in picks)
            found.append(Extreme(name, unit, float(values[at]), limit, where))
    return tuple(found)
