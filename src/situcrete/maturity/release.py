"""The release decision: has every sensor's lower bound reached the target, and can that be trusted?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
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
from situcrete.maturity.model.intervals import intervals_of
from situcrete.maturity.model.probes import covering
from situcrete.maturity.read.strengths import read_verification
from situcrete.maturity.read.temperatures import Log, read_log
from situcrete.maturity.settings import EstimateSettings, TargetSettings
from situcrete.maturity.verification import Verification, verify
from situcrete.standards.astm_c1074 import DATUM_TEMPERATURE
from situcrete.tables.table import Table, TableInput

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
    growth: Growth
    reached: Floats
    """The age at which each sensor reached the target; NaN if it has not."""
    faults: list[LogFault]
    early_faults: list[LogFault]
    """Those that began before their sensor reached the target."""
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


def mix_of(curve: Curve | None, settings: TargetSettings) -> str:
    """The mix that is given, or else the curve's; "" if neither names one."""
    return settings.mix or (curve.mix if curve else "")


def read_pour(
    logs: Table | Sequence[TableInput],
    breaks: TableInput | Table | None,
    curve: Curve | None,
    settings: EstimateSettings,
) -> tuple[Log, Table | None]:
    """A pour's log and its field breaks."""
    mix = mix_of(curve, settings)
    log = read_log(logs, settings, mix)
    return log, None if breaks is None else read_verification(breaks, settings, mix, log.cast)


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
    faults = [fault for sensor in histories for fault in _all_faults(log, sensor, curve, settings)]
    if grown:
        checked, growth, mass = grown.verification, grown.growth, grown.mass
    else:
        # A step may be the real pour, so no time before it counts towards a target.
        steps = (fault.start for fault in faults if fault.kind == "step" and settings.any_target)
        intervals = intervals_of(log.ages, histories).counted_from(max(steps, default=0.0))
        checked = verify(curve, log, intervals, breaks, settings)
        growth = criterion.grow(checked.intervals)
        mass = judge_mass(log, [sensor.readings for sensor in histories], settings)
    reached = criterion.first_at(growth, checked.intervals.ages)
    done = bool(np.isfinite(reached).all())
    # The last to reach the target or, while some have not, the one that is furthest behind.
    weakest = int(reached.argmax() if done else criterion.progress(growth)[:, -1].argmin())
    reached_by = dict(zip(log.sensors, reached, strict=True))
    early = [fault for fault in faults if not fault.start >= reached_by[fault.sensor]]
    if settings.any_target is None:
        decision = Decision("no target", weakest, np.nan)
    else:
        # A step is harmless once the target is reached without the time before it. A typed constant is
        # counted as read, so it is harmless while the concrete is not ready even so.
        harmless = "step" if done else "constant"
        barring = [fault for fault in early if fault.withholds and fault.kind != harmless]
        of_curve = _curve_reasons(curve, log, settings) if curve else []
        bars = (*of_curve, *checked.bars, *sensor_reasons(log, barring))
        if done and mass and mass.hold:
            bars += (mass.hold,)
        ready = max(reached.max(), mass.cool_since if mass else 0.0)
        status: Status = "withheld" if bars else "reached" if done else "not yet"
        decision = Decision(status, weakest, np.nan if bars else float(ready), bars)
    return Pour(log, criterion, histories, growth, reached, faults, early, checked, mass, decision)


def _all_faults(
    log: Log, sensor: SensorHistory, curve: Curve | None, settings: EstimateSettings
) -> Iterator[LogFault]:
    """The sensor's own, and then those that depend on the curve or on where age 0 came from."""
    yield from sensor.faults
    supported = curve.hottest_supported if curve else settings.peak_limit
    for kind, limit in (("hot", supported), ("too hot", max(supported, settings.peak_limit))):
        if len(ages := log.ages[sensor.readings > limit]):
            treatment = "counted cautiously" if curve else "counted as read"
            yield LogFault(kind, ages[0], ages[-1], treatment, kind == "too hot", sensor.name)
    good = np.isfinite(sensor.readings)
    if log.cast_assumed and (step := covering(log.ages[good], sensor.readings[good])) is not None:
        treatment = "no time before it counts to a target"
        yield LogFault("step", step, step, treatment, withholds=True, sensor=sensor.name)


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
