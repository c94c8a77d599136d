"""The morning table: which forms may come off, and when the rest will."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from situcrete.core.wording import listed
from situcrete.maturity.model.growth import FORECAST_DAYS
from situcrete.maturity.model.probes import HOUR
from situcrete.maturity.read.casting import typed_time
from situcrete.maturity.report.charts import legend_above
from situcrete.maturity.site import Morning
from situcrete.maturity.site_tables import NO_LOG, STOPPED
from situcrete.report.blocks import Block, Figure, Heading, Headline, Note, Report, Signature, Table
from situcrete.report.style import BLUE, GREEN, INK, RED

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_DRAWN = 30
_COLOURS = {"reached": GREEN, "not yet": BLUE, "withheld": RED}
_TONES = {"reached": "good", "withheld": "bad", STOPPED: "bad"}
_WATCHED = ("frost", "over_limit", "keep_covered", "silent")
_SHOWN = [
    "pour",
    "stage",
    "status",
    "when",
    "target",
    "lower",
    "target_maturity",
    "maturity",
    "peak",
    "difference",
    "watch",
]
_BASIS = (
    "A target is reached when the lower bound at every sensor of its pour has reached it. The table "
    "gives the lowest bound at the log's end; one new test in twenty is expected under it. The peak, "
    'and the difference between the hottest and coldest sensor, are each pour\'s own. "Silent" means '
    "that a sensor has no recent reading. A forecast is the likely time, from each probe's log and the "
    "weather. The second time is passed about once in ten."
)


def morning_report(result: Morning) -> Report:
    # A chart of many pours has room for those that are waiting.
    drawn = result.pours.dropna(subset="target").sort_values(
        "status", key=lambda status: status == "reached", kind="stable"
    )
    drawn = drawn.head(_MOST_DRAWN)
    blocks: list[Block] = [*_headlines(result), _morning_table(result)]
    if len(drawn):
        chart = partial(_draw_bounds, result, drawn)
        blocks.append(Figure("Lower bound and targets", chart, height=1.1 + 0.2 * len(drawn)))
    blocks += [
        Note(_BASIS, "small"),
        Signature(("Prepared by", "Checked by")),
        Heading("Each pour's sensors and files", appendix=True),
        _files_table(result),
    ]
    title = f"Morning table, {typed_time(result.now)}" if result.now else "Morning table"
    return Report(title, blocks, firms_instruments=False)


def _headlines(result: Morning) -> Iterator[Headline]:
    targets, status = result.targets, result.targets["status"]
    several = targets["pour"].duplicated(keep=False)
    names = targets["pour"].mask(several, targets["pour"] + " (" + targets["stage"] + ")")

    def headline(label: str, rows: "pd.Series[bool]", tone: Any) -> Headline:
        value = f"{rows.sum()} of {len(rows)} target{'s' * (len(rows) > 1)}"
        return Headline(label, value, listed(names[rows], 6), tone if rows.any() else "plain")

    if "new" in targets:
        yield headline(f"Newly reached since {result.settings.since}", targets["new"], "good")
    yield headline("Reached", status == "reached", "good")
    if (waiting := status.isin(["not yet", NO_LOG])).any():
        yield headline("Not yet", waiting, "plain")
    if (troubled := status.isin(["withheld", STOPPED])).any():
        yield headline("Needs attention", troubled, "bad")


def _when(row: Any, now: datetime | None) -> str:
    def moment(name: str) -> str:
        time, age = getattr(row, name), getattr(row, f"{name}_age")
        return f"{age:.2f} days" if pd.isna(time) else f"{time:%a %d %b %H:%M}"

    if row.status == "reached":
        return moment("reached")
    if row.status != "not yet":
        return (
            f"cool enough about {moment('cover_off')}" if row.keep_covered and row.cover_off_age > 0 else "–"
        )
    if np.isnan(row.forecast_age):
        return f"not within {FORECAST_DAYS:g} days"
    if now and row.forecast < now:
        return "needs new readings"
    late = f", perhaps {moment('forecast_late')}" if row.forecast_late_age > row.forecast_age + HOUR else ""
    return f"likely {moment('forecast')}{late}"


def _morning_table(result: Morning) -> Table:
    targets, show = result.targets, result.settings.show
    rows: list[Any] = list(targets.itertuples())
    # A target with no name goes by its amount, which has a column of its own.
    unnamed = [row.stage in (show(row.target, "MPa"), show(row.target_maturity, "°C·h")) for row in rows]
    frame = targets.assign(
        stage=targets["stage"].mask(np.array(unnamed), ""),
        status=targets["status"].replace(STOPPED, "no result"),
        when=[_when(row, result.now) for row in rows],
        watch=[", ".join(name.replace("_", " ") for name in _WATCHED if getattr(row, name)) for row in rows],
    )[_SHOWN]
    if "new" in targets:
        frame.loc[targets["new"], "status"] = "newly reached"
    frame.loc[frame["target"].notna(), "maturity"] = np.nan
    filled = (frame.notna() & (frame != "")).any()
    labels = {"stage": "For", "lower": "Lower bound", "target_maturity": "Target", "difference": "Diff."}
    caption = (
        "Strip or load only where the target is reached, and on that pour's note. A forecast is no release."
    )
    tones = [_TONES.get(row.status, "plain") for row in rows]
    return Table("Pours", frame.loc[:, filled], result.units(), {}, labels, caption, brief=True, cards=tones)


def _files_table(result: Morning) -> Table:
    rows = []
    for pour, stages in result.estimates.items():
        estimate = next(iter(stages.values()))
        log, names = estimate.log, estimate.input_names
        logs, curve = listed(names["log"] + names["download"], 1), listed(names["curve"])
        rows.append((pour, log.when(0.0), log.when(log.ages[-1]), listed(log.sensors), logs, curve))
    frame = pd.DataFrame(rows, columns=["pour", "cast", "log_ends", "sensors", "log", "curve"])
    caption = "Each pour's note has the SHA-256 of its files."
    return Table("Pours that were judged", frame, caption=caption, cards=["plain"] * len(rows))


def _draw_bounds(result: Morning, pours: pd.DataFrame, axes: "Axes") -> None:
    show, names = result.settings.show, pours["pour"].tolist()
    for status, colour in _COLOURS.items():
        if (rows := pours["status"] == status).any():
            label = "All targets reached" if status == "reached" else status.capitalize()
            axes.barh(
                np.flatnonzero(rows), show.values(pours["lower"][rows], "MPa"), 0.6, color=colour, label=label
            )
    targets = result.targets[result.targets["pour"].isin(names)]
    places = targets["pour"].map(names.index)
    axes.plot(show.values(targets["target"], "MPa"), places, "|", color=INK, ms=12, mew=2, label="Target")
    axes.set_yticks(range(len(names)), pours["pour"].str[:30])
    axes.set(xlabel=show.label("Strength", "MPa"), ylim=(len(names) - 0.5, -0.5))
    axes.grid(False, axis="y")
    legend_above(axes)
