"""The columns of a weather forecast and of a calorimeter's export."""

from dataclasses import replace

from situcrete.core.glossary import Quantity
from situcrete.core.specimen_names import listing
from situcrete.maturity.columns import AIR, DATE, TEMPERATURE, TIME
from situcrete.tables.schema import Schema

_OUTSIDE = Quantity("air", unit="°C", possible=(-50, 55))
WEATHER_FORECAST = Schema(
    "weather",
    (
        Quantity("time", ("date", "day", *TIME.spellings, *DATE.spellings), "moment", by_values=True),
        replace(
            _OUTSIDE, name="low", spellings=listing("min, minimum, Tmin"), cues=("low", "min", "minimum")
        ),
        replace(
            _OUTSIDE, name="high", spellings=listing("max, maximum, Tmax"), cues=("high", "max", "maximum")
        ),
        replace(
            _OUTSIDE,
            spellings=(*AIR.spellings, "temperature", "mean", *TEMPERATURE.spellings),
            cues=("temperature", "temp"),
        ),
    ),
)
CALORIMETER_RUN = Schema(
    "calorimetry",
    (
        Quantity(
            "time", unit="s", guesses=("s", "h", "min"), usual=(3e4, 1.5e6), loose=("s",), by_values=True
        ),
        Quantity("temperature", unit="°C", optional=True),
        Quantity(
            "normalized_heat",
            ("normalised heat",),
            unit="J/g",
            usual=(20, 1200),
            loose=("J/g",),
            cues=("heat",),
            by_values=True,
        ),
        Quantity("normalized_heat_flow", unit="W/g", usual=(1e-5, 0.05), loose=("W/g",), by_values=True),
        Quantity("heat_flow", unit="W", usual=(1e-5, 1), by_values=True, optional=True),
        Quantity(
            "mass",
            listing("sample mass, sample weight, weight, cement mass, binder mass"),
            unit="g",
            possible=(0.01, 1e4),
        ),
    ),
    until="Data series",
)
