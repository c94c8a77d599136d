"""Calibrate a mix: from its breaks to a curve that can be saved."""

from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from situcrete.core.errors import InputError
from situcrete.core.verdicts import try_other_readings
from situcrete.core.wording import rows_named
from situcrete.maturity.added_pours import AddedPours, add_pours, pour_subject
from situcrete.maturity.beams import (
    FLEXURAL,
    STRONGEST_BEAM,
    holds_beams,
    refuse_other_kind,
    shape_contradiction,
    shape_named,
)
from situcrete.maturity.curing import Curing, cured_breaks, maturity_of
from situcrete.maturity.examples import are_example_breaks
from situcrete.maturity.log_faults import flat_subjects
from situcrete.maturity.model.c1074_curve import PlainCurve
from situcrete.maturity.model.c1074_fit import choose_function, fit_plain, rate_constants
from situcrete.maturity.model.curve import Curve
from situcrete.maturity.model.functions import MaturityFunction
from situcrete.maturity.model.gains import gains
from situcrete.maturity.model.outliers import is_lower
from situcrete.maturity.model.posterior import SurfacePosterior
from situcrete.maturity.model.prior import PUBLISHED, SurfacePrior
from situcrete.maturity.model.surface_fit import Breaks, fit_surface
from situcrete.maturity.outlying_breaks import COLD_BATH, MOST_SCATTER, BreakFit, break_subject, fit_breaks
from situcrete.maturity.pour_tables import UNITS
from situcrete.maturity.read.answers import about_third_table, asking_as
from situcrete.maturity.read.breaks import CURING_TEMPERATURE, LEAST_AGES, MixBreaks, read_breaks
from situcrete.maturity.read.finished_pours import read_finished_pours
from situcrete.maturity.read.strengths import ONE_MIX, SIZE
from situcrete.maturity.saved_curve import curve_document
from situcrete.maturity.settings import CalibrateSettings
from situcrete.result import Result
from situcrete.tables.table import Table, TableInput

_SAVED_COLUMNS = ["age", "temperature", "early_temperature", "log", "maturity", "strength"]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Calibration(Result):
    """A mix's curve, and how it fits its breaks.

    Attributes
    ----------
    breaks
        Each break beside the fitted curve, its lower bound and the curve of ASTM C1074.
    baths
        The hyperbola at each constant temperature.
    gains
        The hours that more breaks would save.
    pours
        Finished pours' breaks beside their estimates.
    """

    settings: CalibrateSettings
    breaks: pd.DataFrame
    baths: pd.DataFrame
    gains: pd.DataFrame
    pours: pd.DataFrame
    curve: Curve

    @property
    def target_maturity(self) -> float | None:
        """The maturity at which the plain curve gives `target`. It has no margin."""
        target = self.settings.target
        return None if target is None else float(self.curve.plain.maturity_at(np.array(target)))

    def units(self) -> Mapping[str, str]:
        maturities = dict.fromkeys(("maturity", "target_maturity"), self.curve.plain.function.unit)
        return (
            UNITS
            | maturities
            | {"bath": "h", "field_break": "h", "difference": "%", "rate_constant": "1/day"}
        )

    def facts(self) -> Mapping[str, Any]:
        return {"curve": self.document(), "target_maturity": self.target_maturity}

    def document(self) -> Mapping[str, Any]:
        return curve_document(self.curve)


class _Fit(NamedTuple):
    """`frame` holds every break that `posterior` rests on, and `curings` the logs that it names."""

    read: MixBreaks
    finished: list[tuple[str, MixBreaks]]
    laboratory: BreakFit
    added: AddedPours
    frame: pd.DataFrame
    curings: dict[str, Curing]
    posterior: SurfacePosterior


def run_calibration(
    table: TableInput,
    log: TableInput | None,
    pours: TableInput | None,
    settings: CalibrateSettings,
    prior: SurfacePrior = PUBLISHED,
) -> Calibration:
    """Fit both curves to a mix's breaks, once every question that could lower them is settled."""
    read, finished, laboratory, added, frame, curings, posterior = _fit(table, log, pours, settings, prior)
    of_pours = [pour for _, pour in finished]
    tables = [read.source, *(pour.source for pour in of_pours[:1])]
    logs = [batch.log for batch in (read, *of_pours) if batch.log]
    basis = settings.basis or (FLEXURAL if holds_beams(read.source) else shape_named(read.source))
    notices = laboratory.notices
    for source in tables:
        refuse_other_kind(source, basis)
        notices += shape_contradiction(source, settings, basis)
    if basis == FLEXURAL and (highest := read.frame["strength"].max()) > STRONGEST_BEAM:
        cause = f"{settings.show(highest, 'MPa')} is too high for a flexural strength"
        raise read.source.error(cause, "Check the unit, and that the specimens are beams")
    flats = [subject for logged in logs for subject in flat_subjects(logged)]
    subjects = [*map(break_subject, read.source.rows), *map(pour_subject, dict(finished))]
    settings.refuse_other_confirmations(
        [*flats, *subjects, CURING_TEMPERATURE, COLD_BATH, ONE_MIX, SIZE, "mix", "basis"]
    )
    own_log = read.log.source if read.log else None

    def compare(other: CalibrateSettings) -> str:
        again = _fit(read.source, own_log, tables[1] if finished else None, other, prior).posterior
        return "the curve is lower" if is_lower(again, posterior, Breaks.of(laboratory.used)) else ""

    guesses = [notice for source in (*tables, own_log) if source for notice in source.notices]
    try_other_readings([*guesses, *notices], settings, compare)
    if posterior.scatter > MOST_SCATTER:
        cause = f"The breaks scatter by {posterior.scatter:.0%} about any rising curve"
        raise read.source.error(cause, "Check their ages and units, and that they are of one mix")

    breaks, baths = Breaks.of(frame), rate_constants(frame[frame["log"] == ""], only_fixed=True)
    function = MaturityFunction(*read.meter) if read.meter else choose_function(settings, baths)
    maturity = maturity_of(frame, curings, function)
    if read.meter:
        maturity = np.where(frame["maturity"].isna(), maturity, frame["maturity"])
    hardened = maturity > 0
    if len(np.unique(maturity[hardened])) < LEAST_AGES:
        raise read.source.error("The breaks were cured at or under the datum", "Give a lower `datum`")
    shape = settings.shape or ("logarithmic" if read.meter else "hyperbolic")
    plain = PlainCurve(function, shape, fit_plain(shape, maturity[hardened], breaks.strength[hardened]))

    frame = frame.assign(maturity=maturity)[_SAVED_COLUMNS]
    records: list[Any] = frame.to_dict("records")
    if laboratory.doubted is not None:
        records[laboratory.doubted]["doubted"] = True
    curve = Curve(
        method=settings.method or ("c1074" if read.meter else "surface"),
        mix=read.mix,
        basis=basis,
        date=date.today().isoformat(),
        posterior=posterior,
        plain=plain,
        temperatures=(float(breaks.temperature.min()), float(breaks.temperature.max())),
        breaks=records,
        example=are_example_breaks(breaks.strength),
    )
    if settings.target and not curve.lowest_break <= settings.target <= posterior.scale:
        span = f"{settings.show(curve.lowest_break, 'MPa')} to {settings.show(posterior.scale, 'MPa')}"
        raise InputError(f"The target lies outside the breaks, which run from {span}", "Add breaks beyond it")
    fitted, lower = breaks.predicted_by(posterior)
    frame = frame.assign(surface=fitted, lower=lower, c1074=plain.strength(maturity))
    under_bound = frame.head(len(laboratory.used)).query("strength < lower").index
    if weak := sorted(set(read.source.rows[under_bound]) - {notice.where.row for notice in notices}):
        text = f"Check {rows_named(weak)}: a break is under the lower bound."
        notices.append(read.source.notice("weak-break", "warning", text))
    return Calibration(
        settings=settings,
        sources=(*tables, *(logged.source for logged in logs)),
        notices=(*notices, *added.notices),
        breaks=frame.reset_index(drop=True),
        baths=baths,
        gains=gains(curve, breaks, prior),
        pours=added.checks,
        curve=curve,
    )


def _fit(
    table: TableInput | Table,
    log: TableInput | Table | None,
    pours: TableInput | Table | None,
    settings: CalibrateSettings,
    prior: SurfacePrior,
) -> _Fit:
    """Read the laboratory's breaks and fit them. Then add those of the finished pours."""
    read = read_breaks(table, log, settings)
    frame, curings = cured_breaks(read, settings)
    for_pours = replace(settings, third=log is not None)
    with asking_as(about_third_table) if for_pours.third else nullcontext():
        finished = [] if pours is None else read_finished_pours(pours, read.mix, for_pours)
    laboratory = fit_breaks(read, frame, settings, prior)
    frame, posterior = laboratory.used, laboratory.posterior
    added = add_pours(finished, posterior, settings)
    if len(added.breaks):
        frame = pd.concat([frame, added.breaks])
        posterior = replace(fit_surface(Breaks.of(frame), prior), margin=posterior.margin)
    return _Fit(read, finished, laboratory, added, frame, curings | added.curings, posterior)
