"""Calibrate a mix: from its breaks to a curve that can be saved."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

import numpy as np
import pandas as pd

from situcrete.core.errors import InputError
from situcrete.core.verdicts import try_other_readings
from situcrete.core.wording import rows_named
from situcrete.maturity.added_pours import add_pours, pour_subject
from situcrete.maturity.beams import (
    FLEXURAL,
    STRONGEST_BEAM,
    holds_beams,
    refuse_other_kind,
    shape_contradiction,
    shape_named,
)
from situcrete.maturity.curing import cured_breaks, maturity_of
from situcrete.maturity.examples import are_example_breaks
from situcrete.maturity.log_faults import flat_subject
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
from situcrete.maturity.read.breaks import CURING_TEMPERATURE, LEAST_AGES, MixBreaks, read_breaks
from situcrete.maturity.read.finished_pours import read_finished_pours
from situcrete.maturity.read.strengths import ONE_MIX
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
    breaks : each break beside the fitted curve, its lower bound and the curve of ASTM C1074.
    baths : the hyperbola at each constant temperature.
    gains : the hours that more breaks would save.
    pours : finished pours' breaks beside their estimates.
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


def run_calibration(
    table: TableInput,
    log: TableInput | None,
    pours: TableInput | None,
    settings: CalibrateSettings,
    prior: SurfacePrior = PUBLISHED,
) -> Calibration:
    read = read_breaks(table, log, settings)
    frame, curings = cured_breaks(read, settings)
    finished = [] if pours is None else read_finished_pours(pours, read.mix, settings)
    of_pours = [pour for _, pour in finished]
    tables = [read.source, *(pour.source for pour in of_pours[:1])]
    logs = [batch.log for batch in (read, *of_pours) if batch.log]
    basis = settings.basis or (FLEXURAL if holds_beams(read.source) else shape_named(read.source))
    for source in tables:
        refuse_other_kind(source, basis)
    if basis == FLEXURAL and (highest := frame["strength"].max()) > STRONGEST_BEAM:
        cause = f"{settings.show(highest, 'MPa')} is too high for a flexural strength"
        raise read.source.error(cause, "Check the unit, and that the specimens are beams")
    flats = [flat_subject(name) for logged in logs for name in ("log", *logged.sensors)]
    subjects = [*map(break_subject, read.source.rows), *map(pour_subject, dict(finished))]
    settings.refuse_other_confirmations(
        [*flats, *subjects, CURING_TEMPERATURE, COLD_BATH, ONE_MIX, "mix", "basis"]
    )

    frame, posterior, notices, doubted = fit = fit_breaks(read, frame, settings, prior)
    added = add_pours(finished, posterior, settings)
    notices += [question for source in tables for question in shape_contradiction(source, settings, basis)]
    _ask(read, fit, tables[1] if finished else None, settings, prior)
    if len(added.breaks):
        frame, curings = pd.concat([frame, added.breaks]), curings | added.curings
        posterior = replace(fit_surface(Breaks.of(frame), prior), margin=posterior.margin)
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
    plain = fit_plain(function, shape, maturity[hardened], breaks.strength[hardened])

    frame = frame.assign(maturity=maturity)[_SAVED_COLUMNS]
    records: list[Any] = frame.to_dict("records")
    if doubted is not None:
        records[doubted]["doubted"] = True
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
    under_bound = frame.head(len(fit.used)).query("strength < lower").index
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


def _ask(
    read: MixBreaks, fit: BreakFit, pours: Table | None, settings: CalibrateSettings, prior: SurfacePrior
) -> None:
    """Raise the questions, with each guess of the reader's whose other reading gives a lower bound."""
    log = read.log.source if read.log else None

    def fitted(breaks: MixBreaks, of_laboratory: BreakFit, given: CalibrateSettings) -> SurfacePosterior:
        if pours is None:
            return of_laboratory.posterior
        added = add_pours(read_finished_pours(pours, breaks.mix, given), of_laboratory.posterior, given)
        return fit_surface(Breaks.of(pd.concat([of_laboratory.used, added.breaks])), prior)

    def compare(other: CalibrateSettings) -> str:
        again = read_breaks(read.source, log, other)
        posterior = fitted(again, fit_breaks(again, cured_breaks(again, other)[0], other, prior), other)
        lower = is_lower(posterior, fitted(read, fit, settings), Breaks.of(fit.used))
        return "the curve is lower" if lower else ""

    guesses = [notice for source in (read.source, log, pours) if source for notice in source.notices]
    try_other_readings([*guesses, *fit.notices], settings, compare)
