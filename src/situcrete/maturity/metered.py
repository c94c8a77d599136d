"""Breaks whose temperature-time factor was read from a maturity meter."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from situcrete.core.errors import InputError
from situcrete.core.notices import Answer, Notice
from situcrete.maturity.settings import LOWEST_METER_DATUM, CalibrateSettings, FunctionName
from situcrete.standards import astm_c1074, nen5970

_USUAL_DATUMS = np.array([0.0, -10.0])
_CURING_ROOM = 23.0  # °C
# A specimen's own heat keeps it a little warmer than its curing room.
_SAME_DATUM = 3.0  # K


class Meter(NamedTuple):
    """How the meter counted: its function, its datum or C value, and how that is known."""

    function: FunctionName
    constant: float
    origin: str


def with_ages_and_temperatures(
    breaks: pd.DataFrame, settings: CalibrateSettings
) -> tuple[pd.DataFrame, Meter, list[Notice]]:
    """The plain curve takes the meter's readings as they are. The lower bound needs ages and temperatures.

    Parameters
    ----------
    breaks
        Maturity in °C·h, with age in days and temperature in °C, which are NaN where not given.
    """
    mean_excess = breaks["maturity"] / (24 * breaks["age"])  # of the specimens' temperature over the datum
    if settings.c_value:
        meter, notices, implied = Meter("nen5970", settings.c_value, "given"), list[Notice](), np.nan
    else:
        meter, notices = _nurse_saul(float((breaks["temperature"] - mean_excess).median()), settings)
        implied = meter.constant + float(mean_excess.median())
    if breaks["temperature"].isna().any() and np.isnan(implied):
        text = (
            f"The lower bound takes the specimens as cured at {settings.show(_CURING_ROOM, '°C', 0)}. "
            "If they were not, give `curing_temperature`."
        )
        notices.append(Notice("curing-room", "warning", text))
    temperature = breaks["temperature"].fillna(_CURING_ROOM if np.isnan(implied) else implied)
    rate = nen5970.weighted_maturity_rate if settings.c_value else astm_c1074.nurse_saul_rate
    daily = pd.Series(24 * rate(temperature.to_numpy(), meter.constant), breaks.index)
    filled = breaks.assign(
        temperature=temperature,
        age=breaks["age"].fillna(breaks["maturity"] / daily.where(daily > 0)),
        maturity=breaks["maturity"].fillna(breaks["age"] * daily),
    )
    return filled, meter, notices


def _nurse_saul(implied: float, settings: CalibrateSettings) -> tuple[Meter, list[Notice]]:
    """`implied` is the datum that the breaks' ages and temperatures give, or NaN if they have none."""
    datum, origin, show = settings.datum, "given", settings.show
    if datum is None and np.isnan(implied):
        # The higher of the usual datums counts less of a pour's maturity, so it releases nothing early.
        text = f"The meter's datum is taken as {show(0, '°C', 0)}. If it was lower, releases will be late."
        answers = (Answer(f"It was {show(-10, '°C', 0)}", "datum", "-10 °C"),)
        return Meter("nurse-saul", 0.0, "assumed"), [Notice("datum", "warning", text, answers=answers)]
    if datum is None:
        datum = float(_USUAL_DATUMS[np.abs(_USUAL_DATUMS - implied).argmin()])
        origin = "as the breaks' ages and temperatures show"
    if datum < LOWEST_METER_DATUM:
        cause = f"No meter counts from as low as {show(datum, '°C', 0)}, and pours would be released early"
        raise InputError(cause, 'Give the `datum` with its unit, such as "-10 °C"')
    if abs(implied - datum) > _SAME_DATUM:
        raise InputError(
            f"The breaks' ages, temperatures and maturities give a datum of {show(implied, '°C', 0)}, not "
            f"{show(datum, '°C', 0)}. With the wrong datum, a pour's maturity cannot be compared with them",
            "Give the meter's `datum`, and check the unit of the maturities and the curing temperature",
        )
    return Meter("nurse-saul", datum, origin), []
