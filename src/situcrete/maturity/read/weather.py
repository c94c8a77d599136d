"""A weather forecast: the air by the hour, or each day's low and high."""

from dataclasses import dataclass
from datetime import datetime

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.files.sheet import TableInput
from situcrete.files.source import Source
from situcrete.files.stamps import StampError, as_moments, read_stamps
from situcrete.files.table import read_table
from situcrete.maturity.columns import WEATHER_COLUMNS
from situcrete.maturity.settings import LogSettings, SiteSettings

_DAY = np.timedelta64(1, "D")
_HOUR_OF = {"low": 6, "high": 15}  # the usual hours: about dawn, and mid-afternoon
_MIDDAY = 12


@dataclass(frozen=True, eq=False)
class Weather:
    """Temperatures in °C, at `times` that are in order."""

    times: np.ndarray
    temperature: Floats
    source: Source

    def days_since(self, moment: datetime | None) -> Floats:
        """With no `moment`, since the weather's own start."""
        return np.asarray((self.times - (np.datetime64(moment) if moment else self.times[0])) / _DAY)


def read_weather(table: TableInput, settings: LogSettings | SiteSettings, near: datetime | None) -> Weather:
    """A date such as 06/11/2026 is read in the order that puts it `near` this moment, or else near today."""
    read = read_table(table, WEATHER_COLUMNS, settings.for_other_table())
    read.require("time", "date")
    frame = read.frame
    stamps = frame.filter(["date", "time"]).agg(" ".join, axis=1).str.strip()
    seconds = float(np.datetime64(near or datetime.now(), "s").astype(float))
    try:
        times = as_moments(read_stamps(stamps.tolist(), settings.date_order, seconds).wall)
    except StampError as error:
        raise read.error(error.cause, answers=error.answers) from None
    days = times.astype("datetime64[D]")
    if "low" in frame and "high" in frame:
        times = np.concatenate([days + np.timedelta64(hour, "h") for hour in _HOUR_OF.values()])
        values = np.concatenate([frame[name] for name in _HOUR_OF])
    else:
        read.require("air")
        values = frame["air"].to_numpy()
        times = days + np.timedelta64(_MIDDAY, "h") if (times == days).all() else times
    rows = [row for row in times.argsort() if np.isfinite(values[row])]
    if not rows:
        raise read.error("The weather has no temperatures", "Give the air's, or each day's low and high")
    return Weather(times[rows], values[rows], read.source)
