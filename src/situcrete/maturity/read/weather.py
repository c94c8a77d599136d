"""A weather forecast: the air by the hour, or each day's low and high."""

from dataclasses import dataclass
from datetime import datetime

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.core.settings import Settings
from situcrete.maturity.heat_columns import WEATHER_FORECAST
from situcrete.tables.reading import read_table, settled
from situcrete.tables.table import Table, TableInput

_HOUR, _DAY = 3600, 86400  # seconds
_HOUR_OF = {"low": 6, "high": 15}  # the usual hours: about dawn, and mid-afternoon


@dataclass(frozen=True, eq=False)
class Weather:
    """Temperatures in °C, at `times` that are in order and in seconds since 1970."""

    times: Floats
    temperature: Floats
    source: Table

    def days_since(self, moment: datetime | None) -> Floats:
        """With no `moment`, since the weather's own start."""
        return np.asarray((self.times - (_seconds(moment) if moment else self.times[0])) / _DAY)


def read_weather(given: TableInput, settings: Settings, near: datetime | None) -> Weather:
    """A date such as 06/11/2026 is read in the order that puts it `near` this moment, or else near today."""
    table = settled(read_table(given, WEATHER_FORECAST, settings, _seconds(near or datetime.now())), settings)
    table.require("time")
    times = table.numbers("time")
    midnights = times - times % _DAY
    if "low" in table and "high" in table:
        for name in _HOUR_OF:
            if np.isnan(table.numbers(name)).all():
                raise table.error(f"No day has a {name}", "Give each day's low and high", column=name)
        times = np.concatenate([midnights + _HOUR * hour for hour in _HOUR_OF.values()])
        values = np.concatenate([table.numbers(name) for name in _HOUR_OF])
    else:
        table.require("air")
        values = table.numbers("air")
        if not (times > midnights).any():  # a mean for each day
            times = times + _DAY / 2
    rows = [row for row in times.argsort() if np.isfinite(times[row] + values[row])]
    if not rows:
        raise table.error("The weather has no temperatures", "Give the air's, or each day's low and high")
    return Weather(times[rows], values[rows], table)


def _seconds(moment: datetime) -> float:
    return (moment - datetime(1970, 1, 1)).total_seconds()
