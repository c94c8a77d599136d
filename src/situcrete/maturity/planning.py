"""Plan a pour: the days to a target under temperatures that are only expected."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats
from situcrete.core.errors import InputError
from situcrete.core.notices import Answer, Notice
from situcrete.core.verdicts import try_other_readings
from situcrete.core.wording import listed
from situcrete.files.disk import FilePath
from situcrete.files.questions import refuse_given
from situcrete.files.sheet import TableInput
from situcrete.maturity.estimation import open_curve
from situcrete.maturity.log_faults import flat_subject, sensor_histories
from situcrete.maturity.model.curve import Curve
from situcrete.maturity.model.forecast import by_day, carried_on
from situcrete.maturity.model.growth import Growth, grow
from situcrete.maturity.model.intervals import Intervals, intervals_of
from situcrete.maturity.plausible import WARMEST_FRESH
from situcrete.maturity.questions import floor_notices, target_questions
from situcrete.maturity.read.casting import HAS_TIME_OF_DAY, typed_datetime
from situcrete.maturity.read.temperatures import Log, read_log
from situcrete.maturity.settings import PourPlanSettings
from situcrete.result import Result

if TYPE_CHECKING:
    from situcrete.maturity.calibration import Calibration

_CHARTED = np.arange(0.0, 36.0)  # °C
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_LATE_POUR = "16:00"
_FOR_A_LOG = ("log_cast", "log_start", "pour", "sensors", "log_unit", "longest_gap")
_FOR_A_TABLE = ("column", "row", "empty", "sheet", "encoding")


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class PourPlan(Result):
    """temperatures: the likely and the safe days at each constant temperature."""

    settings: PourPlanSettings
    temperatures: pd.DataFrame
    curve: Curve
    likely_days: float
    """Until the estimate reaches the target; NaN if that is not within `FORECAST_DAYS`."""
    safe_days: float
    """Until the lower bound does, which is when a log of these temperatures would release the pour."""
    cast: datetime | None
    daily: tuple[float, ...]
    """The temperature on each day from casting, or from the end of the earlier pour's log."""
    log: Log | None
    trace: Mapping[str, Floats]
    """Age, and the lowest strength and lower bound among the sensors."""

    def time_at(self, days: float) -> datetime | None:
        """Rounded up to the hour."""
        if self.cast is None or np.isnan(days):
            return None
        return (self.cast + timedelta(days=days, seconds=3599)).replace(minute=0, second=0, microsecond=0)

    def units(self) -> Mapping[str, str]:
        return {"temperature": "°C", "likely_days": "days", "safe_days": "days", "target": "MPa"}

    def facts(self) -> Mapping[str, Any]:
        days = {"likely": self.likely_days, "safe": self.safe_days}
        times = {name: self.time_at(each) for name, each in days.items()}
        return {
            "target": self.settings.target,
            **{f"{name}_days": each if np.isfinite(each) else None for name, each in days.items()},
            **{f"{name}_time": time and time.isoformat() for name, time in times.items()},
        }


def run_plan(
    saved: "Calibration | Curve | FilePath", table: TableInput | None, settings: PourPlanSettings
) -> PourPlan:
    curve, target = open_curve(saved, settings), settings.target or 0.0
    _check_one_source(table, settings)
    cast = _planned_cast(settings) if settings.cast else None
    settings = replace(settings, cast=f"{cast:%Y-%m-%d %H:%M}" if cast else "")
    notices = floor_notices(curve, settings)
    if table is None:
        refuse_given(settings, _FOR_A_LOG + _FOR_A_TABLE, "there is no earlier pour's log")
        settings.refuse_other_confirmations(["target"])
        log, past, daily = None, _just_cast(1), settings.forecast or (settings.temperature or 0.0,)
    else:
        log = _earlier_log(table, settings, curve)
        histories = sensor_histories(log, settings)
        past = intervals_of(log.ages, histories)
        daily = (float(np.nanmin([each.readings for each in histories])),)
        if kinds := {fault.kind for each in histories for fault in each.faults if fault.withholds}:
            text = (
                f"The earlier pour's log has faults that would withhold a release: {listed(sorted(kinds))}."
            )
            notices.append(Notice("faulty-log", "warning", text))
    try_other_readings(target_questions(settings), settings, lambda other: "")
    if target > curve.posterior.scale:
        highest = settings.show(curve.posterior.scale, "MPa")
        raise InputError(f"The target is above the highest calibration break, {highest}", "Add later breaks")

    ahead = carried_on(past, by_day(daily, past.ages[-1]))
    growth = grow(curve, ahead)
    likely, safe = (float(each.max()) for each in _days(growth, ahead.ages, curve, target))
    if ((ahead.temperature < 0) & ~(ahead.ages > safe)).any():
        text = "The concrete would freeze before it reaches the target, and no log would then release it."
        notices.append(Notice("frost", "warning", f"{text} Plan to protect it."))
        likely = safe = np.nan
    if log is None and max(daily) > WARMEST_FRESH:
        text = f"Only heated or massive concrete stays at {settings.show(max(daily), '°C')}. Check the unit."
        notices.append(Notice("warm-plan", "warning", text))
    if curve.example:
        notices.append(
            Notice("example-curve", "warning", "The curve is simulated, and describes no real mix.")
        )
    return PourPlan(
        settings=settings,
        sources=(log.source,) if log else (),
        notices=tuple(notices),
        temperatures=_by_temperature(curve, target),
        curve=curve,
        likely_days=likely,
        safe_days=safe,
        cast=cast,
        daily=daily,
        log=log,
        trace={"age": ahead.ages, "strength": growth.strength.min(axis=0), "lower": growth.lower.min(axis=0)},
    )


def _planned_cast(settings: PourPlanSettings) -> datetime:
    """A weekday is the next one, or today. With no time of day the pour ends late, so no day is early."""
    day, _, time = settings.cast.replace(",", " ").strip().partition(" ")
    text = settings.cast
    for coming in (date.today() + timedelta(days=ahead) for ahead in range(7)):
        name = _WEEKDAYS[coming.weekday()]
        if day.lower() in (name, name[:3]) and not re.search(r"\d{4}|\d[/-]\d|[a-z]{3}", time.lower()):
            text = f"{coming} {time}".strip()
    if not HAS_TIME_OF_DAY.search(text):
        text += f" {_LATE_POUR}"
    return typed_datetime("cast", text, settings.date_order)


def _check_one_source(table: TableInput | None, settings: PourPlanSettings) -> None:
    given = (settings.temperature is not None) + bool(settings.forecast) + (table is not None)
    if given > 1:
        raise InputError("A plan takes only one of `temperature`, `forecast` and `log`", "Choose one")
    if not given:
        answers = (
            Answer("It will stay at this temperature", "temperature", "5 °C", example=True),
            Answer("It will be this warm on each day", "forecast", "8 °C;6 °C;5 °C", example=True),
        )
        raise InputError(
            "How warm will the concrete be?", "Say so, or give an earlier pour's `log`", answers=answers
        )


def _earlier_log(table: TableInput, settings: PourPlanSettings, curve: Curve) -> Log:
    """The reader knows one casting time, and here that is the earlier pour's."""

    def renamed(notice: Notice) -> Notice:
        answers = (
            replace(each, setting="log_cast") if each.setting == "cast" else each for each in notice.answers
        )
        return replace(notice, text=notice.text.replace("`cast`", "`log_cast`"), answers=tuple(answers))

    try:
        log = read_log(table, replace(settings, cast=settings.log_cast), settings.mix or curve.mix)
        try_other_readings(log.source.notices, settings, lambda other: "")
    except InputError as error:
        raise InputError.asking([renamed(each) for each in error.notices]) from None
    settings.refuse_other_confirmations(["target", *map(flat_subject, ("log", *log.sensors))])
    # A plan is no verdict, so a guess is pointed out and not asked about.
    guesses = [each for each in log.source.notices if any(answer.cautious for answer in each.answers)]
    kept = [each for each in log.source.notices if each not in guesses]
    warnings = [replace(renamed(each), severity="warning") for each in (log.cast_question, *guesses) if each]
    return replace(log, source=replace(log.source, notices=(*kept, *warnings)))


def _just_cast(sensors: int) -> Intervals:
    return Intervals(np.zeros(1), np.zeros((sensors, 1)), np.zeros((sensors, 1)), np.zeros(1, np.intp))


def _days(growth: Growth, ages: Floats, curve: Curve, target: float) -> tuple[Floats, Floats]:
    """For each sensor, until the estimate reaches the target and until the lower bound supports it."""
    likely = replace(growth, lower=growth.strength).first_at(target, ages)
    return likely, growth.first_at(curve.needed_for(target), ages)


def _by_temperature(curve: Curve, target: float) -> pd.DataFrame:
    steady = carried_on(_just_cast(len(_CHARTED)), lambda ages: _CHARTED[:, None])
    likely, safe = _days(grow(curve, steady), steady.ages, curve, target)
    return pd.DataFrame({"temperature": _CHARTED, "likely_days": likely, "safe_days": safe})
