"""Estimate a pour's strength from its temperature log, and decide on its release."""

import os
import re
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats
from situcrete.core.errors import InputError
from situcrete.core.glossary import key
from situcrete.core.notices import Notice
from situcrete.core.wording import listed
from situcrete.files.disk import FilePath
from situcrete.maturity.forecasting import Outlook, look_ahead
from situcrete.maturity.log_faults import fault_table, without_blanket
from situcrete.maturity.mass_concrete import MassConcrete
from situcrete.maturity.model.criterion import Criterion
from situcrete.maturity.model.curve import Curve
from situcrete.maturity.model.forecast import Forecast
from situcrete.maturity.pour_tables import (
    STRENGTHS,
    UNITS,
    Extreme,
    extremes,
    history_table,
    sensor_table,
)
from situcrete.maturity.questions import settle
from situcrete.maturity.read.answers import about_third_table, asking_as
from situcrete.maturity.read.temperatures import Log
from situcrete.maturity.read.weather import Weather, read_weather
from situcrete.maturity.release import Decision, Pour, criterion_of, decide, read_pour
from situcrete.maturity.saved_curve import load_curve
from situcrete.maturity.settings import EstimateSettings, TargetSettings
from situcrete.result import Result
from situcrete.tables.table import TableInput

if TYPE_CHECKING:
    from situcrete.maturity.calibration import Calibration

NOT_REACHED = 3
_MOST_HASHES = 250  # a workbook's cell holds no more


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Estimate(Result):
    """One pour's strength and maturity, and whether it may be released.

    Attributes
    ----------
    history
        A row for each reading and sensor. Beyond a million, it is held in single precision.
    sensors
        Each sensor at the log's end, with the terms of its lower bound: `estimate_age`, `bound_age`,
        `allowance` and `deviation`.
    findings
        The log's faults.
    verification
        Each of the pour's own breaks, beside the curve's estimate and bound.
    decision
        The status, its time, and why a release is withheld.
    """

    settings: EstimateSettings
    history: pd.DataFrame
    sensors: pd.DataFrame
    findings: pd.DataFrame
    verification: pd.DataFrame
    criterion: Criterion
    log: Log
    readings: Floats
    """The log's readings, less those that were rejected."""
    decision: Decision
    extremes: tuple[Extreme, ...]
    mass: MassConcrete | None
    outlook: Outlook
    trace: Mapping[str, Floats]
    """The weakest sensor's age, maturity, strength, lower and c1074 at every step, however sparse the log."""
    lower_without_breaks: float | None
    """The lowest bound at the log's end as the curve alone gives it, if field breaks have moved it."""

    def __post_init__(self) -> None:
        # A workbook holds the joined log whole, so its downloads are recorded and not asked for again.
        joined = (f"{file.name} (SHA-256 {file.sha256})" for file in self.log.source.grid.files)
        files = {**self.other_files, "download": "", "joined_from": listed(joined, _MOST_HASHES)}
        object.__setattr__(self, "other_files", {name: file for name, file in files.items() if file})

    @property
    def curve(self) -> Curve | None:
        return self.criterion.curve

    @property
    def forecast(self) -> Forecast | None:
        return self.outlook.forecast

    @property
    def lowest(self) -> "pd.Series[Any]":
        """The row of `sensors` that is furthest behind. Another may have been last to the target."""
        progress = self.sensors["lower" if self.criterion.by_strength else "maturity"]
        return self.sensors.iloc[int(progress.to_numpy().argmin())]

    @property
    def depends_on_breaks(self) -> bool:
        """Whether the pour is released, and would not be without its field breaks."""
        without, criterion = self.lower_without_breaks, self.criterion
        return self.released and criterion.by_strength and without is not None and without < criterion.needed

    @property
    def released(self) -> bool:
        return self.decision.released

    @property
    def exit_code(self) -> int:
        return 0 if self.decision.status in ("reached", "no target") else NOT_REACHED

    def units(self) -> Mapping[str, str]:
        return UNITS | {"maturity": self.criterion.function.unit}

    def ages(self) -> dict[str, float]:
        """In days, of each moment that has come or is expected. NaN where there is none."""
        return {
            "reached": self.decision.age,
            "forecast": self.forecast.reached if self.forecast else np.nan,
            "forecast_late": self.forecast.late if self.forecast else np.nan,
            "cover_off": self.outlook.cover_off,
        }

    def facts(self) -> Mapping[str, Any]:
        ages, mass, settings = self.ages(), self.mass, self.settings
        times = {name: self.log.time_at(age) for name, age in ages.items()}
        over_peak, over_difference = mass.hours_over(settings) if mass else (None, None)
        return {
            "status": self.decision.status,
            "released": self.released,
            "target": settings.target,
            "target_maturity": settings.target_maturity,
            "lower_without_breaks": self.lower_without_breaks,
            "depends_on_breaks": self.depends_on_breaks,
            "weakest_sensor": self.log.sensors[self.decision.weakest],
            "reasons": list(self.decision.reasons),
            **{f"{name}_age": age if np.isfinite(age) else None for name, age in ages.items()},
            **{f"{name}_time": time and time.isoformat() for name, time in times.items()},
            **{re.sub("[ -]", "_", extreme.name): extreme.value for extreme in self.extremes},
            "keep_covered": bool(mass and mass.hold),
            "hours_over_peak": over_peak,
            "hours_over_difference": over_difference,
            "limits_exceeded": [extreme.name for extreme in self.extremes if extreme.exceeded],
        }


def run_estimate(
    table: TableInput,
    saved: "Calibration | Curve | FilePath | None",
    verification: TableInput | None,
    downloads: Sequence[TableInput] | None,
    weather: TableInput | None,
    settings: EstimateSettings,
) -> Estimate:
    """Open one pour's files, and estimate it."""
    pour = read_pour([table, *(downloads or ())], verification, open_curve(saved, settings), settings)
    if weather is None:
        return estimate_pour(pour, settings, None)
    third, ended = verification is not None, pour.log.time_at(pour.log.ages[-1])
    with asking_as(about_third_table) if third else nullcontext():
        coming = read_weather(weather, replace(settings, second=True, third=third), ended)
    return estimate_pour(pour, settings, coming)


def estimate_pour(pour: Pour, settings: EstimateSettings, weather: Weather | None) -> Estimate:
    """One pour's estimate. Raises InputError with every question that its verdict depends on."""
    log, decision = pour.log, decide(pour, settings)
    notices = settle(pour, decision, settings)
    peaks = extremes(log, pour.readings, settings)
    if over := [f"The {extreme.name} is over its limit." for extreme in peaks if extreme.exceeded]:
        notices.append(Notice("over-limit", "warning", " ".join(over)))
    if pour.mass and pour.mass.hold and pour.mass.hold not in decision.bars:
        notices.append(pour.mass.hold)
    # Before the history is built, so that the two never hold their memory at once.
    outlook = look_ahead(pour, decision, weather, settings)
    traced = {name: getattr(pour.growth, name)[decision.weakest].copy() for name in ("maturity", *STRENGTHS)}
    return Estimate(
        settings=without_blanket(settings, log, pour.faults),
        sources=(log.source, *filter(None, [pour.breaks, weather.source if weather else None])),
        notices=(*notices, *outlook.notices),
        history=history_table(pour),
        sensors=sensor_table(pour, decision.reached, settings),
        findings=fault_table(pour.faults),
        verification=pour.verification.table,
        criterion=criterion_of(pour.curve, settings),
        log=log,
        readings=pour.readings,
        decision=decision,
        extremes=peaks,
        mass=pour.mass,
        outlook=outlook,
        trace={"age": pour.intervals.ages, **traced},
        lower_without_breaks=pour.verification.lower_without,
    )


def open_curve(saved: "Calibration | Curve | FilePath | None", settings: TargetSettings) -> Curve | None:
    """The curve, if one is given. One of another mix, or of other specimens than the target's, is refused."""
    if saved is None:
        return None
    curve = load_curve(saved) if isinstance(saved, str | os.PathLike) else getattr(saved, "curve", saved)
    if not isinstance(curve, Curve):
        raise InputError("There is no curve", "Give what a calibration made, or its saved JSON file")
    for name, mend in (
        ("mix", "Use this mix's own curve"),
        ("basis", "State the target on the curve's basis"),
    ):
        asked, calibrated = getattr(settings, name), getattr(curve, name)
        if asked and calibrated and key(asked) != key(calibrated):
            raise InputError(f'The curve\'s {name} is "{calibrated}", not "{asked}"', mend)
    if settings.basis and not curve.basis:
        raise InputError("The curve does not say which specimens were broken", "Calibrate again with `basis`")
    # Concrete is several times stronger in compression, so such a target is far above any beam.
    if curve.basis == "flexural" and not settings.basis and (settings.target or 0) > curve.posterior.scale:
        cause = f"The curve is of flexural strength, and {settings.target_amount} is above every beam"
        raise InputError(cause, "A compressive target needs a curve from cylinders or cubes")
    return curve
