"""A section that is not yet cast: its temperatures and its days to the target, under each cover."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, get_args

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats
from situcrete.core.display import CONTENT
from situcrete.core.errors import InputError
from situcrete.core.notices import Answer, Notice
from situcrete.maturity.earlier_pours import core_of
from situcrete.maturity.mass_concrete import degrees
from situcrete.maturity.model.air import Air
from situcrete.maturity.model.forecast import forecast, just_cast
from situcrete.maturity.model.growth import FORECAST_DAYS
from situcrete.maturity.model.hydration import adiabatic_rise, binder_rise, hydration_rate
from situcrete.maturity.model.mix_heat import fit_heat, rise_from_calorimeter
from situcrete.maturity.model.probes import HOUR
from situcrete.maturity.model.section import COVERS, THICK, Section, cool_from
from situcrete.maturity.read.calorimetry import read_calorimetry
from situcrete.maturity.read.temperatures import Log
from situcrete.maturity.read.weather import read_weather
from situcrete.maturity.settings import Member, PourPlanSettings
from situcrete.tables.table import Table, TableInput

if TYPE_CHECKING:
    from situcrete.maturity.planning import PourPlan

_AGES = np.r_[np.arange(1, 7 * 24) * HOUR, np.arange(7, FORECAST_DAYS + 0.1, 0.25)]
# The share by which a mix's heat may be over or under the likely one. The first was set to hold the peaks
# of three measured thick elements, and the second by judgement.
_RANGE_BY_BINDER, _RANGE_MEASURED = 0.3, 0.2
_FROST_RISK = 2.0  # °C, since a clear night or a wind chills a face further
_TENDER_DAYS = 3.0  # for which frost is watched where there is no safe day
_FIGURES = ("likely_days", "safe_days", "peak", "peak_upper", "difference", "cover_off_days", "lowest")
_POOR_FIT = 3.0  # K
_SHORT_LOG = 2.0  # days; before then much of the heat is still to come, and the fit can only assume it
_NEEDED = {
    "placing_temperature": ("How warm will the fresh concrete be?", "18 °C"),
    "air": ("What will the air's daily mean be? Or give a table as `weather`.", "10 °C"),
    "binder": ("How much binder has the mix? Or give an earlier pour's `log`.", "350 kg/m3"),
}


@dataclass(frozen=True)
class _MixHeat:
    """A mix's heat, and where that comes from.

    Attributes
    ----------
    rise, least, most
        The adiabatic rise in K: the likely one, and the range that is allowed for.
    misfit
        Of the heat model to the earlier pours, K.
    """

    rise: Floats
    least: Floats
    most: Floats
    origin: str
    sources: tuple[Table, ...] = ()
    misfit: float = 0.0


def plan_section(
    plan: "PourPlan", logs: Sequence[Log], weather: TableInput | None, calorimetry: TableInput | None
) -> "PourPlan":
    """The `plan` under its own cover, with a table of its figures under each."""
    settings = plan.settings
    _ask_for_what_is_missing(settings, by_file={"air": weather is not None, "binder": bool(logs)})
    if logs and calorimetry is not None:
        raise InputError("The mix's heat is given twice", "Give `log` or `calorimetry`")
    section = Section(
        thickness=(settings.thickness or 0) / 1000,
        width=settings.width and settings.width / 1000,
        member=settings.member or "wall",
        formwork=settings.formwork,
        cover=settings.cover,
    )
    air, sources = Air.steady(settings.air or 0.0), plan.sources
    if weather is not None:
        coming = read_weather(weather, settings.for_other_table() if logs else settings, plan.cast)
        air, sources = Air(coming.days_since(plan.cast), coming.temperature), (*sources, coming.source)
        if air.ages[0] > 1 or air.ages[-1] < 0:
            cause = "The weather does not cover the day of casting"
            raise coming.source.error(cause, "Check its dates and `cast`")
    heat = _heat_of_pours(logs, section, settings) if logs else _heat_of_binder(calorimetry, settings)
    plans = {cover: _under(replace(section, cover=cover), heat, air, plan) for cover in COVERS}
    covers = pd.DataFrame(
        {"cover": cover, **{name: getattr(covered, name) for name in _FIGURES}}
        for cover, covered in plans.items()
    )
    plan = plans[settings.cover]
    return replace(
        plan,
        sources=(*sources, *heat.sources),
        notices=(*plan.notices, *_warnings(plan, heat)),
        covers=covers.assign(frost_risk=covers["lowest"] < _FROST_RISK),
        basis={"Mix's heat": heat.origin},
    )


def _ask_for_what_is_missing(settings: PourPlanSettings, by_file: dict[str, bool]) -> None:
    questions = []
    for name, (question, example) in _NEEDED.items():
        typed = getattr(settings, name) is not None
        if typed and by_file.get(name):
            raise InputError(f"`{name}` is given twice, since a file gives it too", "Leave one out")
        if not typed and not by_file.get(name):
            answer = Answer("Give it", name, example, example=True)
            questions.append(Notice("plan-needs", "question", question, answers=(answer,)))
    if questions:
        raise InputError.asking(questions)


def _heat_of_pours(logs: Sequence[Log], section: Section, settings: PourPlanSettings) -> _MixHeat:
    thickness = settings.log_thickness or 1000 * section.thickness
    earlier = replace(section, thickness=thickness / 1000, cover=settings.log_cover or section.cover)
    pours = [core_of(log, settings) for log in logs]
    as_given = fit_heat(pours, earlier, thickness_known=True)
    fit = as_given if settings.log_thickness else fit_heat(pours, earlier, thickness_known=False)
    # A much thinner pour has lost more of its heat, and so shows less of it.
    doubtful = fit.thickness < section.thickness / 2 or fit.misfit > _POOR_FIT
    short = max(pour.ages[-1] for pour in pours) < _SHORT_LOG
    spread = _RANGE_BY_BINDER if doubtful or short else _RANGE_MEASURED
    # A mix of little heat logs much as a hotter one does in a thinner pour, so the least allows for both.
    least = np.minimum(fit.rise, as_given.rise) * (1 - spread)
    size = settings.show(1000 * fit.thickness, "mm", 0)
    origin = f"from an earlier log, as of concrete {size} thick (cover: {earlier.cover})"
    return _MixHeat(fit.rise, least, fit.rise * (1 + spread), origin, misfit=fit.misfit)


def _heat_of_binder(calorimetry: TableInput | None, settings: PourPlanSettings) -> _MixHeat:
    binder = settings.binder or 0.0
    usual = binder_rise(binder, settings.fly_ash, settings.slag)
    additions = f"{settings.fly_ash:g} % fly ash, {settings.slag:g} % slag"
    mix = f"{settings.show(binder, CONTENT)} of binder ({additions})"
    if calorimetry is None:
        return _MixHeat(
            usual, usual * (1 - _RANGE_BY_BINDER), usual * (1 + _RANGE_BY_BINDER), f"usual for {mix}"
        )
    is_only_table = settings.air is not None
    run = read_calorimetry(calorimetry, settings if is_only_table else settings.for_other_table())
    ages = run.history["time"].to_numpy() * HOUR * hydration_rate(np.array(run.bath))
    rise = rise_from_calorimeter(ages, adiabatic_rise(run.history["heat"].to_numpy(), binder), usual)
    # An export per gram of paste reads a third too low, and nothing in it says so.
    most = np.maximum(rise * (1 + _RANGE_MEASURED), usual)
    origin = f"by calorimetry, per gram of binder, for {mix}"
    return _MixHeat(rise, rise * (1 - _RANGE_MEASURED), most, origin, run.sources)


def _under(section: Section, heat: _MixHeat, air: Air, plan: "PourPlan") -> "PourPlan":
    """The plan for this section.

    The safe day allows for the least heat in the strength, and for the most in the cooling.
    A member that is not stated is a wall for what is likely, and the worst of all for what guards it.
    """
    settings = plan.settings
    placed, outside = settings.placing_temperature or 0.0, air.at(_AGES - np.diff(_AGES, prepend=0) / 2)
    members = [settings.member] if settings.member else get_args(Member)
    usual, hot, cold = (
        [replace(section, member=member).temperatures(rise, placed, _AGES, outside) for member in members]
        for rise in (heat.rise, heat.most, heat.least)
    )
    likely, coldest = usual[0], np.min([case.corner for case in cold], axis=0)
    difference = np.max([case.core - case.surface for case in usual], axis=0)
    mean_air = air.daily_mean(_AGES) if section.least_dimension >= THICK / 1000 else np.nan
    cover_off, *late_cover_off = (
        cool_from(_AGES, case.core - np.fmin(case.surface, mean_air) > settings.difference_limit)
        for case in (likely, *hot)
    )

    def corners(ages: Floats) -> Floats:
        return np.array([np.interp(ages, _AGES, corner) for corner in (likely.corner, coldest)])

    tender_days = _TENDER_DAYS
    if settings.any_target:
        ahead = forecast(plan.criterion, just_cast(1), corners)
        tender_days = np.nan_to_num(ahead.safe, nan=_TENDER_DAYS)
        plan = replace(
            plan,
            forecast=ahead,
            likely_days=np.maximum(ahead.estimated, cover_off),
            safe_days=np.max([ahead.safe, *late_cover_off]),
        )
    history = pd.DataFrame(
        {
            "age": _AGES,
            "core": likely.core,
            "surface": likely.surface,
            "air": outside,
            "difference": difference,
            "above_air": likely.core - mean_air,
        }
    )
    return replace(
        plan,
        history=history,
        peak=max(likely.core.max(), placed),
        peak_upper=np.max([case.core for case in hot], initial=placed),
        difference=difference.max(),
        cover_off_days=np.nan if cover_off == _AGES[0] else cover_off,
        lowest=min(case.skin[: np.searchsorted(_AGES, tender_days) + 1].min() for case in cold),
    )


def _warnings(plan: "PourPlan", heat: _MixHeat) -> list[Notice]:
    settings, show, texts = plan.settings, plan.settings.show, {}
    if heat.misfit > _POOR_FIT:
        texts["poor-fit"] = (
            f"The heat model misses the earlier pour's log by {degrees(heat.misfit, show)}, so this plan is "
            "rough. Check that pour's thickness, cover and casting time."
        )
    if (plan.peak_upper or 0) > settings.peak_limit:
        verb = "is likely to" if (plan.peak or 0) > settings.peak_limit else "may"
        texts["peak-ahead"] = (
            f"The core {verb} pass the limit of {show(settings.peak_limit, '°C')}. "
            "Place the concrete colder, or use a mix with less heat."
        )
    if (plan.difference or 0) > settings.difference_limit:
        texts["difference-ahead"] = (
            "The difference between core and surface is likely to pass its limit, and may cause cracks. "
            "Compare the covers below, or use a mix with less heat."
        )
    if plan.lowest < _FROST_RISK and not (plan.forecast and plan.forecast.frost):
        texts["frost-ahead"] = (
            f"A face may cool to {show(plan.lowest, '°C')} while the concrete is young. "
            "Plan to protect it from frost."
        )
    return [Notice(code, "warning", text) for code, text in texts.items()]
