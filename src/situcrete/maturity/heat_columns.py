"""The columns of a weather forecast and of a calorimeter's export."""

from dataclasses import replace

from situcrete.core.glossary import Quantity
from situcrete.core.specimen_names import listing
from situcrete.maturity.columns import AIR, DATE, TEMPERATURE, TIME
from situcrete.tables.schema import Schema

_OUTSIDE = Quantity("air", unit="°C", possible=(-50, 55), rival=(("°F",), 30, 130))
WEATHER_FORECAST = Schema(
    "weather",
    (
        Quantity(
            "time",
            ("date", "day", *TIME.spellings, *DATE.spellings),
            "moment",
            by_values=True,
            help="The date, with the time of day for hourly weather.",
        ),
        replace(
            _OUTSIDE,
            name="low",
            spellings=listing("min, minimum, Tmin"),
            cues=("low", "min", "minimum"),
            help="The day's lowest temperature.",
        ),
        replace(
            _OUTSIDE,
            name="high",
            spellings=listing("max, maximum, Tmax"),
            cues=("high", "max", "maximum"),
            help="The day's highest temperature.",
        ),
        replace(
            _OUTSIDE,
            spellings=(*AIR.spellings, "temperature", "mean", *TEMPERATURE.spellings),
            cues=("temperature", "temp"),
            help="The air's temperature, in place of a low and a high.",
        ),
    ),
)
CALORIMETER_RUN = Schema(
    "calorimetry",
    (
        Quantity(
            "time",
            unit="s",
            guesses=("s", "h", "min"),
            usual=(3e4, 1.5e6),
            loose=("s",),
            by_values=True,
            help="Since mixing.",
        ),
        Quantity("temperature", unit="°C", optional=True, help="Of the bath. Otherwise 20 °C."),
        Quantity(
            "normalized_heat",
            ("normalised heat",),
            unit="J/g",
            usual=(20, 1200),
            loose=("J/g",),
            cues=("heat",),
            help="The heat so far, per gram.",
            by_values=True,
        ),
        Quantity(
            "normalized_heat_flow",
            unit="W/g",
            usual=(1e-5, 0.05),
            loose=("W/g",),
            by_values=True,
            help="Per gram, in place of the heat.",
        ),
        Quantity(
            "heat_flow",
            unit="W",
            usual=(1e-5, 1),
            by_values=True,
            optional=True,
            help="Of the whole sample. It needs the mass.",
        ),
        Quantity(
            "mass",
            listing("sample mass, sample weight, weight, cement mass, binder mass"),
            unit="g",
            possible=(0.01, 1e4),
            help="Of the sample's binder.",
        ),
    ),
    until="Data series",
)
