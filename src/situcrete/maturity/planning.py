"""Plan a pour: its temperatures, and the days to a target, before any concrete is cast."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from situcrete.core.errors import InputError
from situcrete.core.notices import Answer, Notice
from situcrete.core.settings import refuse_given
from situcrete.core.verdicts import try_other_readings
from situcrete.files.disk import FilePath
from situcrete.maturity.earlier_pours import follow_earlier_pour, read_earlier_log
from situcrete.maturity.estimation import open_curve
from situcrete.maturity.model.criterion import Criterion
from situcrete.maturity.model.forecast import Days, by_day, days_to_target, just_cast, steady_days
from situcrete.maturity.planned_section import plan_section
from situcrete.maturity.plausible import WARMEST_FRESH
from situcrete.maturity.questions import floor_notices, target_questions
from situcrete.maturity.read.casting import HAS_TIME_OF_DAY, typed_datetime
from situcrete.maturity.read.weather import read_weather
from situcrete.maturity.release import criterion_of
from situcrete.maturity.settings import PourPlanSettings
from situcrete.result import Result
from situcrete.tables.table import TableInput

if TYPE_CHECKING:
    from situcrete.maturity.calibration import Calibration
    from situcrete.maturity.model.curve import Curve

_CHARTED = np.arange(0.0, 36.0)  # °C
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_HEADLINES = ("peak", "peak_upper", "difference")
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
    covers
        A row for each cover: `likely_days`, `safe_days`, `peak`, `peak_upper`, `difference`,
        `cover_off_days`, and the `lowest` temperature of a young face, with its `frost_risk`.
    history
        Under the chosen cover, by `age`: the `core`, `surface` and `air`, the `difference` from core to
        surface, and how far a thick core is `above_air`.
    temperatures
        The likely and the safe days at each constant temperature.
    peak, peak_upper, difference
        In °C: the likely peak, the peak to allow for, and the greatest from core to surface.
    """

    settings: PourPlanSettings
    covers: pd.DataFrame | None = None
    history: pd.DataFrame | None = None
    temperatures: pd.DataFrame | None
    criterion: Criterion
    days: Days
    cast: datetime | None
    basis: Mapping[str, str]
    """What the plan rests on, as labels and their text."""
    peak: float | None = None
    peak_upper: float | None = None
    difference: float | None = None

    @property
    def likely_days(self) -> float:
        """Until the estimate reaches the target; NaN if that is not within 90 days."""
        return self.days.likely

    @property
    def safe_days(self) -> float:
        """Until the lower bound does, which is when a log of these temperatures would release the pour."""
        return self.days.safe

    def time_at(self, days: float) -> datetime | None:
        """Rounded up to the hour."""
        if self.cast is None or np.isnan(days):
            return None
        return (self.cast + timedelta(days=days, seconds=3599)).replace(minute=0, second=0, microsecond=0)

    def units(self) -> Mapping[str, str]:
        return {
            **dict.fromkeys(("temperature", "peak", "peak_upper", "lowest", "core", "surface", "air"), "°C"),
            **dict.fromkeys(("likely_days", "safe_days", "cover_off_days", "age"), "days"),
            **dict.fromkeys(("difference", "above_air"), "Δ°C"),
            "target": "MPa",
        }

    def facts(self) -> Mapping[str, Any]:
        waits = {"likely": self.likely_days, "safe": self.safe_days}
        times = {name: self.time_at(days) for name, days in waits.items()}
        return {
            "target": self.settings.target,
            **{f"{name}_days": days if np.isfinite(days) else None for name, days in waits.items()},
            **{f"{name}_time": time and time.isoformat() for name, time in times.items()},
            **{name: getattr(self, name) for name in _HEADLINES},
        }


def run_plan(
    saved: "Calibration | Curve | FilePath | None",
    tables: Sequence[TableInput] | None,
    weather: TableInput | None,
    calorimetry: TableInput | None,
    settings: PourPlanSettings,
) -> PourPlan:
    curve = None if saved is None else open_curve(saved, settings)
    criterion, tables = criterion_of(curve, settings), tables or ()
    _check_options(settings, len(tables), weather is not None or calorimetry is not None)
    cast = _planned_cast(settings) if settings.cast else None
    settings = replace(settings, cast=f"{cast:%Y-%m-%d %H:%M}" if cast else "")
    logs = [read_earlier_log(table, settings, curve.mix if curve else "") for table in tables]
    try_other_readings(target_questions(settings), settings, lambda other: "")
    notices = _curve_notices(curve, settings) if curve else []
    sources: list[Any] = [log.source for log in logs]
    of_section: dict[str, Any] = {}
    if settings.thickness:
        for_weather = settings.for_other_table() if logs else settings
        coming = None if weather is None else read_weather(weather, for_weather, cast)
        section = plan_section(criterion, logs, coming, calorimetry, cast, settings)
        days, basis = section.days, {"Mix's heat": section.heat_origin}
        sources += section.sources
        notices += section.notices
        chosen = section.covers.set_index("cover").loc[settings.cover]
        of_section = {"covers": section.covers, "history": section.history}
        of_section |= {name: chosen[name] for name in _HEADLINES}
    elif logs:
        days, faults = follow_earlier_pour(criterion, logs[0], settings)
        span = settings.show(logs[0].ages[-1], "days")
        basis = {"Concrete temperature": f"as in {logs[0].source.name} for {span}, then as forecast"}
        notices += faults
    else:
        daily = settings.forecast or (settings.temperature or 0.0,)
        days = days_to_target(criterion, just_cast(1), by_day(daily, 0.0))
        shown = ", ".join(settings.show(value, "°C") for value in daily)
        basis = {"Concrete temperature": f"{shown} {'by day; the last holds' if daily[1:] else 'throughout'}"}
        if max(daily) > WARMEST_FRESH:
            text = f"Only heated or massive concrete stays at {settings.show(max(daily), '°C')}."
            notices.append(Notice("warm-plan", "warning", f"{text} Check the unit."))
    if days.frozen:
        text = "The concrete would freeze before it reaches the target, and no log would then release it."
        notices.append(Notice("frost", "warning", f"{text} Plan to protect it."))
    return PourPlan(
        settings=settings,
        sources=tuple(sources),
        notices=tuple(notices),
        temperatures=_by_temperature(criterion) if settings.any_target else None,
        criterion=criterion,
        days=days,
        cast=cast,
        basis=basis,
        **of_section,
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


def _curve_notices(curve: "Curve", settings: PourPlanSettings) -> list[Notice]:
    if (settings.target or 0) > curve.posterior.scale:
        highest = settings.show(curve.posterior.scale, "MPa")
        raise InputError(f"The target is above the highest calibration break, {highest}", "Add later breaks")
    simulated = Notice("example-curve", "warning", "The curve is simulated, and describes no real mix.")
    return floor_notices(curve, settings) + ([simulated] if curve.example else [])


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
