"""Fit a mix's breaks so that an outlier lowers the curve at once, and raises it only when confirmed."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from situcrete.core.notices import Answer, Notice
from situcrete.core.settings import confirmation
from situcrete.maturity.model.outliers import find_outlier, never_above, weakest_group
from situcrete.maturity.model.posterior import SurfacePosterior
from situcrete.maturity.model.prior import SurfacePrior
from situcrete.maturity.model.surface_fit import Breaks, fit_surface
from situcrete.maturity.read.answers import column_is
from situcrete.maturity.read.breaks import LEAST_AGES, LEAST_POINTS, SAME_BATH, MixBreaks
from situcrete.maturity.read.strengths import labels
from situcrete.maturity.settings import CalibrateSettings
from situcrete.tables.schema import ignoring

# Breaks that scatter more than this about the surface are not one mix's hardening.
MOST_SCATTER = 0.25
_MOST_LEFT_OUT = 3
_MOST_GROUPS, _MOST_OFFERED = 50, 6
COLD_BATH = "cold bath"  # what a user may `confirm`
_CURING_ROOM = (15.0, 25.0)  # °C
# In days at 20 °C. The cold baths of 51 of the 53 published mixes take longer to half their final strength.
_QUICKEST_HALF_STRENGTH = 1.9


class BreakFit(NamedTuple):
    used: pd.DataFrame
    posterior: SurfacePosterior
    notices: list[Notice]
    doubted: int | None = None
    """The position of a break that is far under the others, and not confirmed."""


def break_subject(row: int) -> str:
    return f"row {row}"


def fit_breaks(
    read: MixBreaks, frame: pd.DataFrame, settings: CalibrateSettings, prior: SurfacePrior
) -> BreakFit:
    """Fit the breaks, as `cured_breaks` gives them, leaving out any that are far too high."""
    posterior, notices = fit_surface(Breaks.of(frame), prior), list(_lone_temperature(read, settings))
    if question := _pooled_mixes(read, frame, posterior) or _fast_in_the_cold(read, frame, settings, prior):
        return BreakFit(frame, posterior, [*notices, question])
    for _ in range(_MOST_LEFT_OUT):
        outlier = find_outlier(Breaks.of(frame), posterior, prior)
        if outlier is None:
            break
        at, (age, strength) = frame.index[outlier.position], frame[["age", "strength"]].iloc[outlier.position]
        subject, shown = break_subject(read.source.rows[at]), f"{strength:.3g} MPa at {age:.3g} days"
        if settings.confirms(subject, shown):
            break
        rest = frame[np.arange(len(frame)) != outlier.position]
        if high := strength > outlier.expected:
            points = rest[rest["strength"] > 0].drop_duplicates(["age", "temperature", "log"])
            code, settled = "high-break", len(points) >= LEAST_POINTS
            outcome = "It is left out until it is corrected or confirmed."
        else:
            code, settled = "low-break", posterior.scatter <= MOST_SCATTER
            outcome = "It is kept, and can only make releases later."
        text = (
            f"Check {read.source.rows_named(np.array([at]))}: "
            f"a break is far {'above' if high else 'below'} the others' curve, "
            f"{settings.show(strength, 'MPa')} where they give {settings.show(outlier.expected, 'MPa')}. "
            + (outcome if settled else "Correct it, delete it or confirm it.")
        )
        answers = [confirmation("The break is right", subject, shown)]
        notices.append(
            read.source.notice(code, "warning" if settled else "question", text, at=at, answers=answers)
        )
        if not high:
            widened = never_above(posterior, outlier, Breaks.of(rest))
            return BreakFit(frame, widened, notices, outlier.position)
        if not settled:
            break
        frame, posterior = rest, outlier.others
    return BreakFit(frame, posterior, notices)


def _lone_temperature(read: MixBreaks, settings: CalibrateSettings) -> Iterator[Notice]:
    """A bath of one break, among baths of several, may be a slip: 2 for 20 makes the mix look fast."""
    table = read.source
    baths = read.frame.assign(row=table.rows).drop_duplicates(["row", "age", "temperature"])["temperature"]
    alone = baths.index[[(abs(baths - bath) < SAME_BATH).sum() == 1 for bath in baths]].to_numpy()
    for at in alone if len(alone) == 1 else ():
        subject, shown = break_subject(table.rows[at]), f"{baths[at]:.3g} °C"
        if not settings.confirms(subject, shown):
            answers = (
                confirmation("The temperature is right", subject, shown),
                table.row_answer("The row is wrong", alone, "ignore", cautious=True),
            )
            bath = settings.show(baths[at], "°C")
            text = f"Check {table.rows_named(alone)}: no other break was cured near {bath}."
            yield table.notice("lone-temperature", "warning", text, at=at, answers=answers)


def _fast_in_the_cold(
    read: MixBreaks, frame: pd.DataFrame, settings: CalibrateSettings, prior: SurfacePrior
) -> Notice | None:
    """A question if a cold bath hardens like a warm one, and no bath at room temperature can check it."""
    cold = frame[(frame["temperature"] < _CURING_ROOM[0]) & (frame["log"] == "") & (frame["strength"] > 0)]
    checked = frame["temperature"].between(*_CURING_ROOM).any()
    if checked or cold["age"].nunique() < LEAST_AGES:
        return None
    if settings.confirms(COLD_BATH, shown := f"{cold['temperature'].min():.3g} °C"):
        return None
    surface = fit_surface(Breaks.of(cold), prior).surface
    if surface.setting_age + surface.half_age > _QUICKEST_HALF_STRENGTH:
        return None
    text = (
        f"Few mixes gain strength so fast at {settings.show(cold['temperature'].min(), '°C')}. If the "
        "specimens were cured warmer, every pour would be released early. Correct or confirm the temperature."
    )
    answers = [confirmation("They were cured that cold", COLD_BATH, shown)]
    return read.source.notice("fast-in-the-cold", "question", text, at=cold.index[0], answers=answers)


def _pooled_mixes(read: MixBreaks, frame: pd.DataFrame, posterior: SurfacePosterior) -> Notice | None:
    """A question for the first unread column that parts the breaks into mixes of different strength."""
    for header, texts in labels(read.source):
        groups, names = pd.factorize(texts[frame.index])
        weakest = weakest_group(Breaks.of(frame), posterior, groups) if len(names) <= _MOST_GROUPS else None
        if weakest is not None:
            text = (
                f'Column "{header}" may name different mixes: one curve for all would overstate '
                f'"{names[weakest]}".'
            )
            by_name = [
                Answer(f'The mix is "{name}"', "mix", name) for name in names if name.strip("0123456789")
            ]
            answers = (
                *(by_name[:_MOST_OFFERED] or [column_is(header, "mix", "It names the mixes")]),
                ignoring(header, "All the breaks are of one mix"),
            )
            return read.source.notice("pooled-mixes", "question", text, column=header, answers=answers)
    return None
