"""What lies ahead of a pour: when it will reach its target, when its cover may come off, and frost."""

from dataclasses import dataclass

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.core.notices import Notice
from situcrete.maturity.mass_concrete import MassConcrete, logged_air
from situcrete.maturity.model.air import Air
from situcrete.maturity.model.forecast import Forecast, by_day, forecast, likely_and_cold
from situcrete.maturity.model.growth import FORECAST_DAYS
from situcrete.maturity.model.probe_fit import fit_probe
from situcrete.maturity.model.probes import HOUR
from situcrete.maturity.model.section import cool_from
from situcrete.maturity.read.temperatures import Log
from situcrete.maturity.read.weather import Weather
from situcrete.maturity.release import Decision, Pour, criterion_of
from situcrete.maturity.settings import EstimateSettings

_MOST_SENSORS = 8  # those furthest behind; the others will not be the last to the target
_NEAR_DAYS = 2.0


@dataclass(frozen=True)
class Outlook:
    """What lies ahead of one pour."""

    forecast: Forecast | None
    """None unless the pour is still short of its target."""
    cover_off: float
    """The age in days from which mass concrete is, or is likely to be, cool enough. Otherwise NaN."""
    assumption: str
    """What the forecast takes for granted, as the end of a sentence."""
    notices: list[Notice]


def look_ahead(
    pour: Pour, decision: Decision, weather: Weather | None, settings: EstimateSettings
) -> Outlook:
    """A forecast follows the heat model, unless the concrete's own temperatures are given."""
    log, mass, waiting = pour.log, pour.mass, decision.status == "not yet"
    cover_off = mass.cool_since if mass else np.nan
    if not waiting and not (mass and mass.hold):
        return Outlook(None, cover_off, "", [])
    given = weather and coming_air(weather, log)
    notices = []
    if weather and not given:
        text = f"{weather.source.name} is not used, because it has no weather for the days after the log."
        notices.append(Notice("weather-unused", "warning", f"{text} Check its dates."))
    air = logged_air(log)
    coming = given or (None if air or settings.air is None else Air.steady(settings.air))
    if mass and mass.hold:
        cover_off = _likely_cover_off(mass, air, coming, settings.difference_limit)
    if not waiting:
        return Outlook(None, cover_off, "", notices)

    criterion = criterion_of(pour.curve, settings)
    behind = criterion.progress(pour.growth)[:, -1].argsort()[:_MOST_SENSORS]
    sensors = behind[np.isnan(decision.reached[behind])].tolist()
    if settings.forecast:
        temperatures = by_day(settings.forecast, log.ages[-1])
        daily = ", ".join(settings.show(value, "°C") for value in settings.forecast)
        assumption = f"if the concrete stays at {daily}"
    else:
        temperatures = likely_and_cold(
            [fit_probe(log.ages, own, air) for own in pour.readings[sensors]], coming
        )
        assumption = "in the weather given" if coming else "if the weather stays as it has been"
    ahead = forecast(criterion, pour.intervals.of_sensors(sensors), temperatures)
    return Outlook(
        ahead, cover_off, assumption, notices + _frost_warnings(ahead, log, coming or air, settings)
    )


def coming_air(weather: Weather, log: Log) -> Air | None:
    """None if the weather is of other days. After a log with no dates, it begins where the log ends."""
    end = log.ages[-1]
    ages = weather.days_since(log.cast) + (0 if log.cast else end)
    return Air(ages, weather.temperature) if ages[0] < end + _NEAR_DAYS and ages[-1] >= end else None


def _frost_warnings(ahead: Forecast, log: Log, air: Air | None, settings: EstimateSettings) -> list[Notice]:
    """An edge with no probe may freeze though the probes do not, so a frost in the air is told too."""
    waiting = ahead.ages[(ahead.ages >= log.ages[-1]) & ~(ahead.ages > ahead.late)]
    coldest = air.at(waiting).min(initial=np.inf) if air else np.inf
    if ahead.frost:
        text = "The concrete may freeze before it reaches the target, and then its log cannot release it."
    elif coldest < 0 and not settings.forecast:
        text = f"The air may fall to {settings.show(coldest, '°C')} before the target is reached."
    else:
        return []
    return [Notice("frost-ahead", "warning", f"{text} Protect the concrete.")]


def _likely_cover_off(mass: MassConcrete, air: Air | None, coming: Air | None, limit: float) -> float:
    """By the heat model, fitted to the warmest readings and to the coldest."""
    logged = mass.temperatures["age"].to_numpy()
    ages = logged[-1] + np.arange(0, FORECAST_DAYS, HOUR)

    def likely(readings: str) -> Floats:
        fit = fit_probe(logged, mass.temperatures[readings].to_numpy(), air)
        return np.asarray(fit.run_on(ages, coming).mean(axis=0))

    if not mass.thick:
        return cool_from(ages, likely("core") - likely("surface") > limit)
    around = air.then(coming) if air and coming else air or coming
    if around is None:
        return np.nan
    core = likely("core")
    return cool_from(ages, (core - around.daily_mean(ages) > limit) | (ages < ages[core.argmax()]))
