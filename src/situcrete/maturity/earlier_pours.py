"""An earlier pour's log, as a guide to the next pour."""

from dataclasses import replace

import numpy as np

from situcrete.core.notices import Answer, Notice
from situcrete.core.wording import listed
from situcrete.maturity.log_faults import flat_subjects, sensor_histories
from situcrete.maturity.mass_concrete import logged_air
from situcrete.maturity.model.criterion import Criterion
from situcrete.maturity.model.forecast import Forecast, forecast, likely_and_cold
from situcrete.maturity.model.intervals import intervals_of
from situcrete.maturity.model.mix_heat import EarlierPour
from situcrete.maturity.model.probe_fit import fit_probe
from situcrete.maturity.read.answers import asking_as, with_answers
from situcrete.maturity.read.temperatures import Log, read_log
from situcrete.maturity.settings import PourPlanSettings
from situcrete.tables.reading import settled
from situcrete.tables.table import TableInput

_LEAST_DAYS = 1.0  # of a log that is to show its mix's heat
_LEAST_RISE = 3.0  # K


def read_earlier_log(table: TableInput, settings: PourPlanSettings, mix: str) -> Log:
    """The reader knows one casting time, and here that is `log_cast`."""

    def as_log_cast(answer: Answer) -> Answer:
        return replace(answer, setting="log_cast") if answer.setting == "cast" else answer

    def renamed(notice: Notice) -> Notice:
        return with_answers(replace(notice, text=notice.text.replace("`cast`", "`log_cast`")), as_log_cast)

    with asking_as(renamed):
        log = read_log(table, replace(settings, cast=settings.log_cast), mix)
        settled(log.source, settings)
    settings.refuse_other_confirmations(["target", *flat_subjects(log)])
    # A plan is no verdict, so a guess is pointed out and not asked about.
    notices = [
        replace(renamed(notice), severity="warning")
        if notice is log.cast_question or any(answer.cautious for answer in notice.answers)
        else notice
        for notice in (*log.source.notices, log.cast_question)
        if notice
    ]
    return replace(log, source=replace(log.source, notices=tuple(notices)))


def follow_earlier_pour(
    criterion: Criterion, log: Log, settings: PourPlanSettings
) -> tuple[Forecast, list[Notice]]:
    """The days that this pour took, or is forecast to take, and a warning if its log has faults."""
    histories = sensor_histories(log, settings)
    kinds = {fault.kind for sensor in histories for fault in sensor.faults if fault.withholds}
    text = f"The earlier pour's log has faults that would withhold a release: {listed(sorted(kinds))}."
    if not (read := [sensor for sensor in histories if np.isfinite(sensor.readings).any()]):
        raise log.source.error("No sensor has a good reading", "Give another pour's log")
    fits = [fit_probe(log.ages, sensor.readings, logged_air(log)) for sensor in read]
    days = forecast(criterion, intervals_of(log.ages, read), likely_and_cold(fits, None))
    return days, [Notice("faulty-log", "warning", text)] if kinds else []


def core_of(log: Log, settings: PourPlanSettings) -> EarlierPour:
    """The probe that got hottest stands for the core."""
    readings = [sensor.readings for sensor in sensor_histories(log, settings)]
    core = max(readings, key=lambda own: np.fmax.reduce(own, initial=-np.inf))
    read = np.isfinite(core)
    ages, core = log.ages[read], core[read]
    spans_a_day = read.any() and ages[0] <= _LEAST_DAYS / 4 and ages[-1] >= _LEAST_DAYS
    if not spans_a_day or np.ptp(core) < _LEAST_RISE:
        cause = (
            "The log does not show the pour warming through its first day, so it cannot give the mix's heat"
        )
        raise log.source.error(cause, "Give another pour's log, or `binder` in its place")
    return EarlierPour(ages, core, logged_air(log))
