"""The release decision: has every sensor's lower bound reached the target, and can that be trusted?"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Literal

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.core.errors import InputError
from situcrete.core.notices import Notice, name_settings
from situcrete.maturity.examples import is_example_log
from situcrete.maturity.log_faults import sensor_histories, sensor_reasons
from situcrete.maturity.mass_concrete import MassConcrete, judge_mass
from situcrete.maturity.model.criterion import Criterion
from situcrete.maturity.model.curve import Curve
from situcrete.maturity.model.faults import LogFault, SensorHistory
from situcrete.maturity.model.functions import MaturityFunction
from situcrete.maturity.model.growth import Growth
from situcrete.maturity.model.intervals import Intervals, intervals_of
from situcrete.maturity.model.probes import covering
from situcrete.maturity.read.temperatures import Log
from situcrete.maturity.settings import EstimateSettings, TargetSettings
from situcrete.maturity.verification import Verification, verify
from situcrete.standards.astm_c1074 import DATUM_TEMPERATURE
from situcrete.tables.table import Table

Status = Literal["reached", "not yet", "withheld", "no target"]
_SAME_DATUM = 0.1  # K, so that a datum may be typed as it is printed


@dataclass(frozen=True)
class Decision:
    status: Status
    weakest: int
    """The sensor that governs."""
    age: float
    """When the target was reached; NaN unless `status` is "reached"."""
    bars: tuple[Notice, ...] = ()
    """Why the release is withheld, and what to do next."""

    @property
    def reasons(self) -> tuple[str, ...]:
        return tuple(name_settings(bar.text) for bar in self.bars)


@dataclass(frozen=True)
class Pour:
    """One reading of a log, worked through to its decision."""

    log: Log
    criterion: Criterion
    histories: list[SensorHistory]
    intervals: Intervals
    growth: Growth
    reached: Floats
    """The age at which each sensor reached the target; NaN if it has not."""
    faults: list[list[LogFault]]
    verification: Verification
    mass: MassConcrete | None
    decision: Decision

    @property
    def released(self) -> bool:
        return self.decision.status == "reached"


def criterion_of(curve: Curve | None, settings: TargetSettings) -> Criterion:
    """Maturity is the curve's own, unless a temperature-time factor is asked for and the curve has none."""
    if curve is None and settings.target is not None:
        mend = 'Give the mix\'s `curve`, or a target in maturity, such as "1600 C-h"'
        raise InputError(f"A target of {settings.target_amount} needs a strength curve", mend)
    datum, function = settings.datum, curve.plain.function if curve else None
    if function and function.name == "nurse-saul":
        if datum is not None and abs(function.constant - datum) > _SAME_DATUM:
            calibrated, given = settings.show(function.constant, "°C"), settings.show(datum, "°C")
            cause = f"The curve's datum is {calibrated}, not {given}"
            raise InputError(cause, "Leave `datum` out, or calibrate again with it")
    elif function is None or datum is not None or (settings.target_maturity and function.unit != "°C·h"):
        function = MaturityFunction("nurse-saul", DATUM_TEMPERATURE if datum is None else datum)
    return Criterion(curve, function, settings.target, settings.target_maturity)


def judge_pour(
    log: Log,
    curve: Curve | None,
    breaks: Table | None,
    settings: EstimateSettings,
    grown: Pour | None = None,
) -> Pour:
    """Work a log through to its decision.

    Parameters
    ----------
    breaks : those cured with the pour.
    grown : the same pour as judged for another target of the same kind, whose working is used again.
    """
    criterion = criterion_of(curve, settings)
    histories = grown.histories if grown else sensor_histories(log, settings, as_meter=curve is None)
    faults = [[*sensor.faults, *_hot_or_covered(log, sensor, curve, settings)] for sensor in histories]
    if grown:
        checked, growth, mass = grown.verification, grown.growth, grown.mass
    else:
        # A step may be the real pour, so no time before it counts towards a target.
        steps = (fault.start for fault in chain(*faults) if fault.kind == "step" and settings.any_target)
        intervals = intervals_of(log.ages, histories).counted_from(max(steps, default=0.0))
        checked = verify(curve, log, intervals, breaks, settings)
        growth = criterion.grow(checked.intervals)
        mass = judge_mass(log, [sensor.readings for sensor in histories], settings)
    intervals = checked.intervals
    reached = criterion.first_at(growth, intervals.ages)
    done = bool(np.isfinite(reached).all())
    # The last to reach the target or, while some have not, the one that is furthest behind.
    weakest = int(reached.argmax() if done else criterion.progress(growth)[:, -1].argmin())
    if settings.any_target is None:
        decision = Decision("no target", weakest, np.nan)
    else:
        barring = [
            [fault for fault in of_sensor if _bars(fault, age, done)]
            for of_sensor, age in zip(faults, reached, strict=True)
        ]
        of_curve = _curve_reasons(curve, log, settings) if curve else []
        bars = (*of_curve, *checked.bars, *sensor_reasons(log, barring, settings))
        if done and mass and mass.hold:
            bars += (mass.hold,)
        ready = max(reached.max(), mass.cool_since if mass else 0.0)
        status: Status = "withheld" if bars else "reached" if done else "not yet"
        decision = Decision(status, weakest, np.nan if bars else float(ready), bars)
    return Pour(log, criterion, histories, intervals, growth, reached, faults, checked, mass, decision)


def _bars(fault: LogFault, reached: float, all_reached: bool) -> bool:
    """A fault bars the release if it began before its sensor reached the target."""
    if fault.kind == "constant" and not all_reached:
        return False  # it is counted as read, and even so the concrete is not ready
    if fault.kind == "step":
        return not all_reached  # the time of the pour may yet allow it
    return fault.withholds and not fault.start >= reached


def _hot_or_covered(
    log: Log, sensor: SensorHistory, curve: Curve | None, settings: EstimateSettings
) -> list[LogFault]:
    """The faults that depend on the curve, or on where age 0 came from."""
    supported = curve.hottest_supported if curve else settings.peak_limit
    found = []
    for kind, limit, withholds in (
        ("hot", supported, False),
        ("too hot", max(supported, settings.peak_limit), True),
    ):
        if len(ages := log.ages[sensor.readings > limit]):
            treatment = "counted cautiously" if curve else "counted as read"
            found.append(LogFault(kind, ages[0], ages[-1], treatment, withholds))
    good = np.isfinite(sensor.readings)
    if log.cast_assumed and (step := covering(log.ages[good], sensor.readings[good])) is not None:
        found.append(LogFault("step", step, step, "no time before it counts to a target", withholds=True))
    return found


def _curve_reasons(curve: Curve, log: Log, settings: EstimateSettings) -> Iterator[Notice]:
    """Why this curve cannot release this pour at this target."""
    if curve.example and not is_example_log(log):
        text = (
            "The curve is the simulated example's, and describes no real mix. "
            "Calibrate a curve from this mix's own breaks."
        )
        yield Notice("example-curve", "warning", text)
    if (settings.target or 0) > curve.posterior.scale:
        highest = settings.show(curve.posterior.scale, "MPa")
        text = f"The target is above the highest calibration break, {highest}. Add later breaks."
        yield Notice("target-above-breaks", "warning", text)
