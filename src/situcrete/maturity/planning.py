"""Plan a pour: its temperatures, and the days to a target, before any concrete is cast."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from situcrete.core.errors import InputError
from situcrete.core.notices import Answer, Notice
from situcrete.core.settings import refuse_given
from situcrete.files.disk import FilePath
from situcrete.maturity.earlier_pours import follow_earlier_pour, read_earlier_log
from situcrete.maturity.estimation import open_curve
from situcrete.maturity.model.criterion import Criterion
from situcrete.maturity.model.forecast import Forecast, by_day, forecast, just_cast, steady_days
from situcrete.maturity.planned_section import plan_section
from situcrete.maturity.plausible import WARMEST_FRESH
from situcrete.maturity.pour_tables import UNITS
from situcrete.maturity.questions import floor_notices, target_questions
from situcrete.maturity.read.casting import HAS_TIME_OF_DAY, typed_datetime, typed_time
from situcrete.maturity.read.temperatures import Log
from situcrete.maturity.release import criterion_of, mix_of
from situcrete.maturity.settings import PourPlanSettings
from situcrete.result import Result
from situcrete.tables.table import TableInput

if TYPE_CHECKING:
    from situcrete.maturity.calibration import Calibration
    from situcrete.maturity.model.curve import Curve

_CHARTED = np.arange(0.0, 36.0)  # °C
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_LATE_POUR = "16:00"
_FOR_A_LOG = ("log_cast", "log_start", "pour", "sensors", "log_unit", "longest_gap")
_FOR_AN_EARLIER_SECTION = ("log_thickness", "log_cover")
_FOR_A_TABLE = ("column", "row", "empty", "sheet", "encoding")
_FOR_A_SECTION = (
    *("width", "member", "formwork", "cover", "binder", "fly_ash", "slag", "placing_temperature", "air"),
    *(*_FOR_AN_EARLIER_SECTION, "peak_limit", "difference_limit"),
)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class PourPlan(Result):
    """A plan for a pour. What needs a section or a target is None without one.

    Attributes
    ----------
    likely_days
        Until the estimate reaches the target. NaN if that is not within 90 days, or frost comes first.
    safe_days
        Until the lower bound does, which is when a log of these temperatures would release the pour.
    peak, peak_upper, difference
        In °C: the likely peak, the peak to allow for, and the greatest from core to surface.
    cover_off_days
        Until mass concrete is likely to be cool enough to uncover. NaN if it is never too warm.
    lowest
        In °C, of a face while the concrete is young.
    covers
        A row for each cover: those seven figures, and `frost_risk`.
    history
        Under the chosen cover, by `age`: the `core`, `surface` and `air`, the `difference` from core to
        surface, and how far a thick core is `above_air`.
    temperatures
        The likely and the safe days at each constant temperature.
    basis
        What the plan rests on, as labels and their text.
    """

    settings: PourPlanSettings
    covers: pd.DataFrame | None = None
    history: pd.DataFrame | None = None
    temperatures: pd.DataFrame | None
    criterion: Criterion
    cast: datetime | None
    forecast: Forecast | None = None
    basis: Mapping[str, str] = field(default_factory=dict)
    likely_days: float = np.nan
    safe_days: float = np.nan
    cover_off_days: float = np.nan
    lowest: float = np.nan
    peak: float | None = None
    peak_upper: float | None = None
    difference: float | None = None

    def time_at(self, days: float) -> datetime | None:
        """Rounded up to the hour."""
        if self.cast is None or np.isnan(days):
            return None
        return (self.cast + timedelta(days=days, seconds=3599)).replace(minute=0, second=0, microsecond=0)

    def units(self) -> Mapping[str, str]:
        return UNITS | dict.fromkeys(("peak_upper", "lowest", "core", "surface", "air"), "°C")

    def facts(self) -> Mapping[str, Any]:
        waits = {"likely": self.likely_days, "safe": self.safe_days}
        times = {name: self.time_at(days) for name, days in waits.items()}
        return {
            "target": self.settings.target,
            **{f"{name}_days": days if np.isfinite(days) else None for name, days in waits.items()},
            **{f"{name}_time": time and time.isoformat() for name, time in times.items()},
            **{name: getattr(self, name) for name in ("peak", "peak_upper", "difference")},
        }


def run_plan(
    saved: "Calibration | Curve | FilePath | None",
    tables: Sequence[TableInput] | None,
    weather: TableInput | None,
    calorimetry: TableInput | None,
    settings: PourPlanSettings,
) -> PourPlan:
    """Plan a pour from its section, or else from the concrete's own temperatures."""
    curve = open_curve(saved, settings)
    criterion, tables = criterion_of(curve, settings), tables or ()
    _check_options(settings, len(tables), weather is not None or calorimetry is not None)
    cast = _planned_cast(settings) if settings.cast else None
    settings = replace(settings, cast=typed_time(cast))
    logs = [read_earlier_log(table, settings, mix_of(curve, settings)) for table in tables]
    if questions := target_questions(settings):
        raise InputError.asking(questions)
    plan = PourPlan(
        settings=settings,
        sources=tuple(log.source for log in logs),
        notices=_curve_notices(curve, settings) if curve else (),
        temperatures=_by_temperature(criterion) if settings.any_target else None,
        criterion=criterion,
        cast=cast,
    )
    if settings.thickness:
        plan = plan_section(plan, logs, weather, calorimetry)
    else:
        plan = _at_given_temperatures(plan, logs)
    if plan.forecast and plan.forecast.frost:
        text = "The concrete would freeze before it reaches the target, and no log would then release it."
        frost = Notice("frost", "warning", f"{text} Plan to protect it.")
        return replace(plan, notices=(*plan.notices, frost))
    return plan


def _at_given_temperatures(plan: PourPlan, logs: Sequence[Log]) -> PourPlan:
    """With no section, the concrete is as warm as an earlier pour was, or as the user says."""
    settings, show = plan.settings, plan.settings.show
    if logs:
        ahead, notices = follow_earlier_pour(plan.criterion, logs[0], settings)
        basis = f"as in {logs[0].source.name} for {show(logs[0].ages[-1], 'days')}, then as forecast"
    else:
        daily = settings.forecast or (settings.temperature or 0.0,)
        ahead, notices = forecast(plan.criterion, just_cast(1), by_day(daily, 0.0)), []
        basis = ", ".join(show(value, "°C") for value in daily)
        basis += " by day; the last holds" if daily[1:] else " throughout"
        if max(daily) > WARMEST_FRESH:
            text = f"Only heated or massive concrete stays at {show(max(daily), '°C')}. Check the unit."
            notices.append(Notice("warm-plan", "warning", text))
    return replace(
        plan,
        notices=(*plan.notices, *notices),
        forecast=ahead,
        basis={"Concrete temperature": basis},
        likely_days=ahead.estimated,
        safe_days=ahead.safe,
    )


def _check_options(settings: PourPlanSettings, logs: int, has_section_files: bool) -> None:
    """A plan takes the concrete's temperatures from one source, and no option that would change nothing."""
    if not logs:
        idle = _FOR_A_LOG + _FOR_AN_EARLIER_SECTION + (() if has_section_files else _FOR_A_TABLE)
        refuse_given(settings, idle, "there is no earlier pour's log")
        settings.refuse_other_confirmations(["target"])
    if settings.thickness:
        refuse_given(settings, ("temperature", "forecast"), "with `thickness`, temperatures are worked out")
        return
    if has_section_files:
        raise InputError("`weather` and `calorimetry` need the element's section", "Give `thickness`")
    refuse_given(settings, _FOR_A_SECTION, "there is no `thickness`")
    if settings.any_target is None:
        answer = Answer("This strength is needed", "target", "15 MPa", example=True)
        raise InputError("A plan needs a target, or the element's `thickness`", answers=[answer])
    given = (settings.temperature is not None) + bool(settings.forecast) + logs
    if given > 1:
        raise InputError("A plan takes only one of `temperature`, `forecast` and `log`", "Choose one")
    if not given:
        answers = (
            Answer("Work it out, for an element this thick", "thickness", "300 mm", example=True),
            Answer("It will stay at this temperature", "temperature", "5 °C", example=True),
            Answer("It will be this warm on each day", "forecast", "8 °C;6 °C;5 °C", example=True),
        )
        mend = "Say so, or give an earlier pour's `log`"
        raise InputError("How warm will the concrete be?", mend, answers=answers)


def _curve_notices(curve: "Curve", settings: PourPlanSettings) -> tuple[Notice, ...]:
    if (settings.target or 0) > curve.posterior.scale:
        highest = settings.show(curve.posterior.scale, "MPa")
        raise InputError(f"The target is above the highest calibration break, {highest}", "Add later breaks")
    simulated = Notice("example-curve", "warning", "The curve is simulated, and describes no real mix.")
    return (*floor_notices(curve, settings), *([simulated] if curve.example else ()))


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


def _by_temperature(criterion: Criterion) -> pd.DataFrame:
    likely, safe = steady_days(criterion, _CHARTED)
    return pd.DataFrame({"temperature": _CHARTED, "likely_days": likely, "safe_days": safe})
