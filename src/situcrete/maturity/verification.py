"""Breaks cured with a pour: each is judged against the curve, and then updates the pour."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats
from situcrete.core.notices import Answer, Notice
from situcrete.files.selection import IGNORE
from situcrete.files.table import TidyTable
from situcrete.maturity.beams import refuse_other_kind
from situcrete.maturity.columns import POUR
from situcrete.maturity.log_faults import BY_TEST
from situcrete.maturity.model.curve import Curve
from situcrete.maturity.model.field_breaks import SURPRISE, VERY_LOW, FieldBreak, field_break
from situcrete.maturity.model.growth import grow
from situcrete.maturity.model.intervals import Intervals
from situcrete.maturity.model.probes import ROUNDING
from situcrete.maturity.read.headers import spells, stating
from situcrete.maturity.read.strengths import unread_labels
from situcrete.maturity.read.temperatures import Log
from situcrete.maturity.settings import EstimateSettings

_COLUMNS = ["sensor", "age", "strength", "estimate", "lower", "under_bound", "used"]
_NO_BREAKS = pd.DataFrame(columns=_COLUMNS).astype({"under_bound": bool})
# Where less of the time was counted, a high break shows the lost time, and nothing of the concrete.
_LEAST_COUNTED = 0.9
_LEAST_RATIO = 0.01


class Verification(NamedTuple):
    intervals: Intervals
    """With the breaks that update the pour."""
    table: pd.DataFrame
    """Each break beside the curve's own estimate and bound."""
    bars: tuple[Notice, ...] = ()
    """Why the release is withheld."""
    notices: tuple[Notice, ...] = ()
    subjects: tuple[str, ...] = ()
    """What a user may confirm."""
    lower_without: Floats | None = None
    """Each sensor's bound at the log's end as the curve alone gives it, if breaks have moved it."""


class _LowBreak(NamedTuple):
    age: float
    strength: float
    sensor: int
    lower: float
    """The curve's own bound."""
    plausible: bool
    text: str

    def withholds(self, ages: Floats, lowered: Floats) -> bool:
        """A very low break does, unless a slow pour explains it and the bound has come down to it."""
        explained = self.plausible and self.strength >= np.interp(self.age, ages, lowered[self.sensor])
        return self.strength < VERY_LOW * self.lower and not explained


def verify(
    curve: Curve | None, log: Log, intervals: Intervals, breaks: TidyTable | None, settings: EstimateSettings
) -> Verification:
    """A break that names no sensor is low only if under the weakest, and high only if over the strongest."""
    if breaks is None:
        return Verification(intervals, _NO_BREAKS.copy())
    if curve is None:
        raise breaks.source.error(
            "Field breaks are compared with a strength curve, and there is none", "Give the mix's `curve`"
        )
    refuse_other_kind(breaks.source, curve.basis)
    posterior, ages, show = curve.posterior, intervals.ages, settings.show
    growth, rows, low, notices = grow(curve, intervals), [], [], []
    sets: dict[tuple[float, int], list[FieldBreak]] = {}
    for row, age, strength, name in breaks.frame.itertuples():
        sensors = log.sensors_named(name, breaks.source.name)
        # Past the log's end the last bound stands, since strength does not fall.
        lower, sensor = min((float(np.interp(age, ages, growth.lower[each])), each) for each in sensors)
        estimates = [float(np.interp(age, ages, growth.strength[each])) for each in sensors]
        estimate, days = min(estimates), intervals.days[sensor].astype(float)
        said = f"A verification break of {show(strength, 'MPa')} at {show(age, 'days')}"
        clocks = posterior.clocks(intervals.temperature[sensor].astype(float), days)
        residual, unused, known = 0.0, None, min(age, float(ages[-1]))
        # A later break that is under the last bound shows the concrete to have been no stronger then.
        if (age > known + ROUNDING and strength >= lower) or not estimate > 0:
            why = "the log ends before it" if estimate > 0 else "the curve gives no strength by then"
            unused = Notice("unused-verification", "warning", f"{said} updates nothing: {why}.")
        elif strength > estimate and np.interp(age, ages, days.cumsum()) < _LEAST_COUNTED * age:
            text = f"{said} raises nothing, because part of the time before it earned no strength."
            unused = Notice("unused-verification", "warning", text)
        else:
            residual = np.log(max(strength / np.clip(strength, estimate, max(estimates)), _LEAST_RATIO))
            deviation = np.interp(age, ages, posterior.deviation(clocks.counted))
            if residual > SURPRISE * deviation and not settings.confirms(_subject(row)):
                text = (
                    f"{said} is far above the estimate of {show(max(estimates), 'MPa')}. "
                    "It raises nothing until it is confirmed."
                )
                answers = (Answer("The break is right", "confirm", _subject(row)),)
                unused = Notice("high-verification", "warning", text, answers=answers)
        if unused:
            notices.append(unused)
        else:
            test = field_break(posterior, clocks, ages, known, estimate, residual)
            sets.setdefault((known, sensor), []).append(test)
        if strength < lower:
            under = f"{said} is under the lower bound of {show(lower, 'MPa')}"
            plausible = not unused and age <= known + ROUNDING and test.plausible
            low.append(_LowBreak(age, strength, sensor, lower, plausible, under))
        rows.append((log.sensors[sensor], age, strength, estimate, lower, strength < lower, not unused))

    # Specimens broken together are one test, since most of their error is shared.
    tests = [
        own[0]._replace(residual=float(np.mean([each.residual for each in own])))
        for _, own in sorted(sets.items())
    ]
    intervals, bars = replace(intervals, breaks=tuple(tests)), []
    lowered = (grow(curve, intervals) if low else growth).lower
    for weak in low:
        if weak.withholds(ages, lowered):
            text = f"{weak.text}: the curve does not describe this pour. Check the delivery, and {BY_TEST}."
            bars.append(Notice("weak-verification", "warning", text))
        else:
            notices.append(Notice("low-verification", "warning", f"{weak.text}. Check the delivery."))
    return Verification(
        intervals,
        pd.DataFrame(rows, columns=_COLUMNS),
        tuple(bars[:1]),
        tuple({each.code: each for each in reversed(notices)}.values()),
        tuple(map(_subject, breaks.frame.index)),
        growth.lower[:, -1].astype(float) if tests else None,
    )


def possible_groups(breaks: TidyTable, table: pd.DataFrame, settings: EstimateSettings) -> Iterator[Notice]:
    """A column that parts weaker breaks from stronger may name their pours, or how they were cured."""
    source, used = breaks.source, table.set_axis(breaks.frame.index).query("used")
    for header, labels in unread_labels(source).items():
        ratios = (used["strength"] / used["estimate"]).groupby(labels[used.index].to_numpy()).mean()
        if (
            source.number_share(header) < 1 or spells(header, POUR)
        ) and ratios.min() < VERY_LOW * ratios.max():
            weak, others = ratios.idxmin(), ",".join(map(str, labels.index[labels != ratios.idxmin()]))
            answers = (
                Answer(f'Only "{weak}" was cured with this pour', "row", f"{others}={IGNORE}", cautious=True),
                *stating(source, settings.for_other_table(), header, {IGNORE: "All were cured with it"}),
            )
            text = f'The breaks of "{weak}" are weaker than those of "{ratios.idxmax()}". All are counted.'
            yield source.notice("possible-groups", "warning", text, column=header, answers=answers)


def _subject(row: int) -> str:
    return f"verification row {row}"
