"""Breaks cured with a pour: each is judged against the curve, and then updates the pour."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from statistics import fmean
from typing import NamedTuple

import numpy as np
import pandas as pd

from situcrete.core.display import Display
from situcrete.core.glossary import match_header
from situcrete.core.notices import Answer, Notice
from situcrete.core.settings import confirmation
from situcrete.maturity.beams import refuse_other_kind
from situcrete.maturity.columns import POUR
from situcrete.maturity.log_faults import BY_TEST
from situcrete.maturity.model.curve import Curve
from situcrete.maturity.model.field_breaks import SURPRISE, VERY_LOW, FieldBreak, field_break
from situcrete.maturity.model.growth import grow
from situcrete.maturity.model.intervals import Intervals
from situcrete.maturity.model.probes import ROUNDING
from situcrete.maturity.read.strengths import labels
from situcrete.maturity.read.temperatures import Log
from situcrete.maturity.settings import EstimateSettings
from situcrete.tables.cells import NUMBER
from situcrete.tables.schema import IGNORE, ignoring
from situcrete.tables.table import Table

_COLUMNS = ["sensor", "age", "strength", "estimate", "lower", "under_bound", "used"]
_NO_BREAKS = pd.DataFrame(columns=_COLUMNS).astype({"under_bound": bool})
# Where less of the time was counted, a high break shows the lost time, and nothing of the concrete.
_LEAST_COUNTED = 0.9
_LEAST_RATIO = 0.01


class Verification(NamedTuple):
    """What a pour's field breaks show."""

    table: pd.DataFrame
    """Each break beside the curve's own estimate and bound."""
    bars: tuple[Notice, ...] = ()
    """Why the release is withheld."""
    notices: tuple[Notice, ...] = ()
    subjects: tuple[str, ...] = ()
    """What a user may confirm."""
    lower_without: float | None = None
    """The lowest bound at the log's end as the curve alone gives it, if breaks have moved it."""


class _JudgedBreak(NamedTuple):
    """A break beside the curve's own estimate and bound, at the weakest sensor that it may belong to."""

    sensor: int
    age: float
    strength: float
    estimate: float
    lower: float
    outcome: FieldBreak | Notice
    """How it updates the pour, or why it does not."""


def verify(
    curve: Curve | None, log: Log, intervals: Intervals, breaks: Table | None, settings: EstimateSettings
) -> tuple[Intervals, Verification]:
    """Judge a pour's field breaks against the curve alone, and then add those that count to `intervals`."""
    if breaks is None:
        return intervals, Verification(_NO_BREAKS.copy())
    if curve is None:
        cause = "Field breaks are compared with a strength curve, and there is none"
        raise breaks.error(cause, "Give the mix's `curve`")
    refuse_other_kind(breaks, curve.basis)
    posterior, ages, show = curve.posterior, intervals.ages, settings.show
    growth = grow(curve, intervals)

    def judge(row: int, age: float, strength: float, name: str) -> _JudgedBreak:
        """One that names no sensor is low only if under the weakest, and high only if over the strongest."""
        sensors = log.sensors_named(name, breaks.name)
        # Past the log's end the last bound stands, since strength does not fall.
        lower, sensor = min((np.interp(age, ages, growth.lower[sensor]), sensor) for sensor in sensors)
        estimates = [np.interp(age, ages, growth.strength[sensor]) for sensor in sensors]
        estimate, highest, days = min(estimates), max(estimates), intervals.days[sensor].astype(float)
        clocks = posterior.clocks(intervals.temperature[sensor].astype(float), days)
        judged = partial(_JudgedBreak, sensor, age, strength, estimate, lower)

        def unused(why: str, code: str = "unused-verification", *answers: Answer) -> _JudgedBreak:
            return judged(Notice(code, "warning", f"{_named(strength, age, show)} {why}.", answers=answers))

        if not estimate > 0:
            return unused("is not used: the curve gives no strength by then")
        # A later break that is under the last bound shows the concrete to have been no stronger then.
        if age > ages[-1] + ROUNDING and strength >= lower:
            return unused("is not used: the log ends before it")
        if strength > estimate and np.interp(age, ages, days.cumsum()) < _LEAST_COUNTED * age:
            return unused("does not raise the estimate, because the log misses part of the time before it")
        residual = np.log(max(strength / np.clip(strength, estimate, highest), _LEAST_RATIO))
        surprising = residual > SURPRISE * np.interp(age, ages, posterior.deviation(clocks.counted))
        if surprising and not settings.confirms(
            _subject(row), shown := f"{strength:.3g} MPa at {age:.3g} days"
        ):
            why = f"is far above the estimate of {show(highest, 'MPa')}. It is not used until you confirm it"
            return unused(why, "high-verification", confirmation("The break is right", _subject(row), shown))
        return judged(field_break(posterior, clocks, ages, min(age, ages[-1]), estimate, residual))

    specimens = list(
        map(judge, breaks.rows, breaks.numbers("age"), breaks.numbers("strength"), breaks.texts("sensor"))
    )
    notices, bars, sets = [], [], defaultdict(list)
    for specimen in specimens:
        if isinstance(specimen.outcome, Notice):
            notices.append(specimen.outcome)
        else:
            sets[specimen.outcome.age, specimen.sensor].append(specimen.outcome)
    # Specimens broken together are one test, since most of their error is shared.
    tests = tuple(
        together[0]._replace(residual=fmean(test.residual for test in together))
        for _, together in sorted(sets.items())
    )
    intervals = replace(intervals, breaks=tests)
    low = [specimen for specimen in specimens if specimen.strength < specimen.lower]
    lowered = grow(curve, intervals) if low else growth
    for sensor, age, strength, _, lower, test in low:
        # A slow pour explains even a very low break, once the bound has come down to it.
        plausible = isinstance(test, FieldBreak) and test.plausible and age <= ages[-1] + ROUNDING
        explained = plausible and strength >= np.interp(age, ages, lowered.lower[sensor])
        under = f"{_named(strength, age, show)} is under the lower bound of {show(lower, 'MPa')}"
        if strength < VERY_LOW * lower and not explained:
            text = f"{under}: the curve does not describe this pour. Check the delivery, and {BY_TEST}."
            bars.append(Notice("weak-verification", "warning", text))
        else:
            notices.append(Notice("low-verification", "warning", f"{under}. Check the delivery."))
    table = pd.DataFrame(specimens).assign(
        sensor=[log.sensors[specimen.sensor] for specimen in specimens],
        used=[isinstance(specimen.outcome, FieldBreak) for specimen in specimens],
    )
    table["under_bound"] = table["strength"] < table["lower"]
    first_of_each_kind = {notice.code: notice for notice in reversed(notices)}
    return intervals, Verification(
        table[_COLUMNS],
        tuple(bars[:1]),
        tuple(first_of_each_kind.values()),
        tuple(map(_subject, breaks.rows)),
        float(growth.lower[:, -1].min()) if tests else None,
    )


def _named(strength: float, age: float, show: Display) -> str:
    return f"A field break of {show(strength, 'MPa')} at {show(age, 'days')}"


def possible_groups(breaks: Table, table: pd.DataFrame) -> Iterator[Notice]:
    """A column that parts weaker breaks from stronger may name their pours, or how they were cured."""
    used = table.query("used")
    for header, texts in labels(breaks):
        ratios = (used["strength"] / used["estimate"]).groupby(texts[used.index]).mean()
        is_label = breaks.cells[header].share(NUMBER) < 1 or match_header(header, (POUR,))
        if is_label and ratios.min() < VERY_LOW * ratios.max():
            weak = ratios.idxmin()
            answers = (
                breaks.row_answer(
                    f'Only "{weak}" was cured with this pour', texts != weak, IGNORE, cautious=True
                ),
                ignoring(header, "All were cured with it"),
            )
            text = f'The breaks of "{weak}" are weaker than those of "{ratios.idxmax()}". All are counted.'
            yield breaks.notice("possible-groups", "warning", text, column=header, answers=answers)


def _subject(row: int) -> str:
    return f"verification row {row}"
