"""Breaks from finished pours, each pour's with the log that they were cured by."""

from dataclasses import replace

from situcrete.core.errors import InputError
from situcrete.maturity.columns import FINISHED_POURS
from situcrete.maturity.read.answers import about_third_table
from situcrete.maturity.read.breaks import MOST_BREAKS, MixBreaks
from situcrete.maturity.read.mixes import only_one
from situcrete.maturity.read.strengths import read_strengths, refuse_ageless, with_strength
from situcrete.maturity.read.temperatures import read_log
from situcrete.maturity.settings import CalibrateSettings
from situcrete.tables.table import Table, TableInput

_SHARED = ("units", "encoding", "date_order", "time_zone", "log_unit", "confirm")


def read_finished_pours(
    given: TableInput | Table, mix: str, settings: CalibrateSettings
) -> list[tuple[str, MixBreaks]]:
    """The breaks of each pour and sensor, under the pour's name."""
    table = read_strengths(given, FINISHED_POURS, settings.for_other_table())
    table.require("log")
    if settings.third:
        table = replace(table, notices=tuple(map(about_third_table, table.notices)))
    table = with_strength(only_one(table, "mix", mix))
    if not 0 < len(table) <= MOST_BREAKS:
        raise table.error(f"There are {len(table):,} breaks", f"Give 1 to {MOST_BREAKS:,}", column="strength")
    refuse_ageless(table)
    table.refuse(table.texts("log") == "", "The break names no log", "Give the pour's log", "log")
    table.refuse(table.numbers("strength") == 0, "The break had not set", "Delete the row", "strength")
    frame = table.frame.reset_index().reindex(
        columns=["pour", "cast", "log", "sensor", "age", "strength"], fill_value=""
    )
    shared, pours = {name: getattr(settings, name) for name in _SHARED}, []
    for (name, cast, file, sensor), rows in frame.groupby(["pour", "cast", "log", "sensor"], sort=False):
        log = read_log(
            table.linked(str(file)), CalibrateSettings.of({"cast": cast, "sensors": sensor, **shared}), mix
        )
        for unfit, cause, mend in (
            (log.cast_question, "does not show when the pour was cast", "Give it in a column cast"),
            (log.sensors[1:], "has several sensors", "Name the one by the specimens in a column sensor"),
        ):
            if unfit:
                raise table.error(f"{file} {cause}", mend, at=rows.index[0])
        if asked := [notice for notice in log.source.notices if notice.severity == "question"]:
            raise InputError(asked[0].text, "Settle it in that file", file=log.source.name)
        # No answer can reach this log, which is the job's third table.
        kept = (
            replace(notice, answers=()) for notice in log.source.notices if notice.code != "sensor-left-out"
        )
        log = replace(log, source=replace(log.source, notices=tuple(kept)))
        breaks = rows[["age", "strength"]].assign(temperature=float("nan"), sensor="")
        pours.append((str(name) or f"{file} {sensor}".strip(), MixBreaks(breaks, mix, table, log)))
    return pours
