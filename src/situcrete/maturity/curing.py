"""How each break was cured: at a constant temperature, or as the specimens' own log shows."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats
from situcrete.core.settings import confirmation
from situcrete.maturity.log_faults import FLAT_LOG, sensor_histories, stretches
from situcrete.maturity.model.faults import SensorHistory
from situcrete.maturity.model.functions import MaturityFunction
from situcrete.maturity.model.intervals import Intervals, intervals_of
from situcrete.maturity.model.prior import PUBLISHED
from situcrete.maturity.read.breaks import MixBreaks
from situcrete.maturity.read.temperatures import Log
from situcrete.maturity.settings import CalibrateSettings

# Specimens in a curing room or a bath are meant to keep one temperature.
_COLDEST_CURING_ROOM = 18.0


class Curing(NamedTuple):
    """The temperature of each interval of a log, and the days for which it counts."""

    ages: Floats
    temperature: Floats
    days: Floats


def cured_breaks(read: MixBreaks, settings: CalibrateSettings) -> tuple[pd.DataFrame, dict[str, Curing]]:
    """The breaks with their `early_temperature`, and the curings that their `log` column names.

    A logged break's `temperature` is the constant one that matures it equally.
    """
    frame, curings = read.frame.assign(early_temperature=read.frame["temperature"], log=""), {}
    if log := read.log:
        as_read, judged = sensor_histories(log, settings, as_read=True), sensor_histories(log, settings)
        intervals, surface = intervals_of(log.ages, as_read), PUBLISHED.surface(1.0)
        logged = frame["temperature"].isna()
        for sensor, rows in frame[logged].groupby("sensor"):
            used, ages = log.sensors_named(str(sensor), log.source.name), rows["age"].to_numpy()
            if ages.max() > log.ages[-1] + settings.longest_gap / 24:
                cause = f"The log ends at {log.ages[-1]:.2f} days, before this break"
                raise read.source.error(
                    cause, "Give a longer log, or delete the row", at=rows.index[int(ages.argmax())]
                )
            for index in used:
                _refuse_faults(log, as_read[index], judged[index], ages.max())
            name, of_sensor = str(sensor) or "mean of the sensors", logged & (frame["sensor"] == sensor)
            curing = curings[name] = _whole_curing(intervals.of_sensors(used), ages.max())
            exposure = surface.exposure(curing.temperature, curing.days)
            rates = np.interp(ages, curing.ages, exposure.equivalent_age) / ages
            frame.loc[of_sensor, "temperature"] = surface.temperature_of(rates)
            frame.loc[of_sensor, "early_temperature"] = np.interp(
                ages, curing.ages, exposure.early_temperature
            )
            frame.loc[of_sensor, "log"] = name
    return frame.drop(columns="sensor").sort_values(["log", "temperature", "age", "strength"]), curings


def maturity_of(breaks: pd.DataFrame, curings: dict[str, Curing], function: MaturityFunction) -> Floats:
    """Each break's maturity in the unit of `function`, by its constant temperature or its log."""
    ages = breaks["age"].to_numpy()
    maturity = function.daily(breaks["temperature"].to_numpy()) * ages
    for name, curing in curings.items():
        rows = (breaks["log"] == name).to_numpy()
        gained = (function.daily(curing.temperature) * curing.days).cumsum()
        maturity[rows] = np.interp(ages[rows], curing.ages, gained)
    return maturity


def _refuse_faults(log: Log, as_read: SensorHistory, judged: SensorHistory, last_break: float) -> None:
    """Maturity that goes uncounted here would make the mix look faster than it is."""
    for fault in as_read.faults:
        if fault.withholds and fault.kind != "far apart" and fault.start < last_break:
            cause = f"{fault.sensor} has a fault at {log.when(fault.start)}: {fault.kind}"
            raise log.source.error(cause, "Choose other `sensors`, or only the earlier breaks")
    for fault in judged.faults:
        cold = as_read.readings[np.searchsorted(log.ages, fault.start)] < _COLDEST_CURING_ROOM
        if fault.kind == "stuck" and cold and fault.start < last_break:
            flats = stretches(log, judged.faults, "stuck")
            answer = confirmation("The specimens really kept that temperature", FLAT_LOG, flats)
            cause = f"{fault.sensor} hardly changes from {log.when(fault.start)}, as a stuck probe would"
            raise log.source.error(cause, answers=[answer])


def _whole_curing(intervals: Intervals, last_break: float) -> Curing:
    """The sensors' mean from age 0 to the last break, held over the short time that no sensor covers."""
    ages, temperature, days = intervals.ages, intervals.temperature, intervals.days
    known = (days > 0).any(axis=0)
    mean = (temperature * days).sum(axis=0)[known] / days.sum(axis=0)[known]
    whole = np.union1d(ages, [0.0, last_break])
    return Curing(whole, np.interp(whole, ages[known], mean), np.diff(whole, prepend=0.0))
