"""The release decision: has every sensor's lower bound reached the target, and can that be trusted?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from situcrete.core.arrays import Bools, Floats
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
from situcrete.maturity.model.intervals import Intervals, as_table, intervals_of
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
    """Whether a pour may be released at one target.

    Attributes
    ----------
    weakest
        The position of the sensor that governs.
    age
        When the pour was ready, in days. NaN unless `status` is "reached".
    bars
        Why the release is withheld, and what to do next.
    reached
        The age at which each sensor reached the target; NaN if it has not.
    early_faults
        Those that began before their sensor reached the target.
    """

    status: Status
    weakest: int
    age: float
    bars: tuple[Notice, ...]
    reached: Floats = field(compare=False)
    early_faults: list[LogFault] = field(compare=False)

    @property
    def released(self) -> bool:
        return self.status == "reached"

    @property
    def reasons(self) -> tuple[str, ...]:
        return tuple(name_settings(bar.text) for bar in self.bars)


@dataclass(frozen=True)
class Pour:
    """A log, worked through to each sensor's strength. It serves every target of one kind.

    Attributes
    ----------
    readings, frozen
        A row for each sensor: its readings in °C, less those that were rejected, and where it was frozen.
    intervals
        With the field breaks that update the pour.
    """

    log: Log
    curve: Curve | None
    breaks: Table | None
    readings: Floats
    frozen: list[Bools]
    faults: list[LogFault]
    intervals: Intervals
    growth: Growth
    verification: Verification
    mass: MassConcrete | None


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
) -> Pour:
    """Read a pour's log and its field breaks, and work them through."""
    mix = mix_of(curve, settings)
    log = read_log(logs, settings, mix)
    tested = None if breaks is None else read_verification(breaks, settings, mix, log.cast)
    return grow_pour(log, curve, tested, settings)


def grow_pour(log: Log, curve: Curve | None, breaks: Table | None, settings: EstimateSettings) -> Pour:
    """Find a log's faults, and step each sensor's strength through it. `breaks` were cured with the pour."""
    criterion = criterion_of(curve, settings)
    histories = sensor_histories(log, settings, as_meter=curve is None)
    faults = [fault for sensor in histories for fault in _all_faults(log, sensor, curve, settings)]
    # A step may be the real pour, so no time before it counts towards a target.
    steps = (fault.start for fault in faults if fault.kind == "step" and settings.any_target)
    intervals = intervals_of(log.ages, histories).counted_from(max(steps, default=0.0))
    rows, frozen = [sensor.readings for sensor in histories], [sensor.frozen for sensor in histories]
    del histories  # a long log's are large
    readings = log.readings if all(np.may_share_memory(row, log.readings) for row in rows) else as_table(rows)
    intervals, checked = verify(curve, log, intervals, breaks, settings)
    mass = judge_mass(log, readings, settings)
    growth = criterion.grow(intervals)
    return Pour(log, curve, breaks, readings, frozen, faults, intervals, growth, checked, mass)


def decide(pour: Pour, settings: EstimateSettings) -> Decision:
    """Has every sensor reached the target of `settings`, and can that be trusted?"""
    log, curve, mass = pour.log, pour.curve, pour.mass
    criterion = criterion_of(curve, settings)
    reached = criterion.first_at(pour.growth, pour.intervals.ages)
    done = np.isfinite(reached).all()
    # The last to reach the target or, while some have not, the one that is furthest behind.
    weakest = int(reached.argmax() if done else criterion.progress(pour.growth)[:, -1].argmin())
    early = [fault for fault in pour.faults if not fault.start >= reached[log.sensors.index(fault.sensor)]]
    if settings.any_target is None:
        return Decision("no target", weakest, np.nan, (), reached, early)
    # A step is harmless once the target is reached without the time before it. A typed constant is
    # counted as read, so it is harmless while the concrete is not ready even so.
    harmless = "step" if done else "constant"
    barring = [fault for fault in early if fault.withholds and fault.kind != harmless]
    of_curve = _curve_reasons(curve, log, settings) if curve else []
    bars = (*of_curve, *pour.verification.bars, *sensor_reasons(log, barring))
    if done and mass and mass.hold:
        bars += (mass.hold,)
    ready = float(max(reached.max(), mass.cool_since if mass else 0.0))
    status: Status = "withheld" if bars else "reached" if done else "not yet"
    return Decision(status, weakest, np.nan if bars else ready, bars, reached, early)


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
