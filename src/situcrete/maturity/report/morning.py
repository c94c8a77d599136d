"""The morning table: which forms may come off, and when the rest will."""

from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from situcrete.core.wording import counted, listed
from situcrete.maturity.model.growth import FORECAST_DAYS
from situcrete.maturity.site import Morning
from situcrete.maturity.site_tables import NO_LOG, STOPPED
from situcrete.report.blocks import Block, Figure, Heading, Headline, Note, Report, Signature, Table
from situcrete.report.style import BLUE, GREEN, INK, RED

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_DRAWN = 30
_COLOURS = {"reached": GREEN, "not yet": BLUE, "withheld": RED}
_BASIS = (
    "A target is reached when the lower bound at every sensor of its pour has reached it. The table "
    "gives the lowest bound at the log's end; one new test in twenty is expected under it. The peak, "
    "and the difference between the hottest and coldest sensor, are each pour's own. A silent pour has "
    "a sensor with no recent reading. A forecast is the likely time, from each probe's log and the "
    "weather. The late time is passed about once in ten."
)


def morning_report(result: Morning) -> Report:
    waiting = [name for name, own in result.estimates.items() if not all(e.released for e in own.values())]
    ordered = waiting + [name for name in result.estimates if name not in waiting]
    drawn = result.pours.set_index("pour")["target"][ordered].dropna().index.tolist()[:_MOST_DRAWN]
    blocks: list[Block] = [*_headlines(result), _morning_table(result)]
    if drawn:
        chart = partial(_draw_bounds, result, drawn)
        blocks.append(Figure("Lower bound and targets", chart, wide=True, height=0.9 + 0.2 * len(drawn)))
    blocks += [
        Note(_BASIS, "small"),
        Signature(("Prepared by", "Checked by")),
        Heading("Each pour's sensors and files", appendix=True),
        _files_table(result),
    ]
    return Report("Morning table" + (f", {result.now:%Y-%m-%d %H:%M}" if result.now else ""), blocks)


def _headlines(result: Morning) -> list[Headline]:
    targets, headlines = result.targets, []
    several = targets["pour"].duplicated(keep=False)
    names = targets["pour"].where(~several, targets["pour"] + " (" + targets["stage"] + ")")
    for label, statuses, tone in (
        ("Reached", ["reached"], "good"),
        ("Not yet", ["not yet", NO_LOG], "plain"),
        ("Withheld or stopped", ["withheld", STOPPED], "bad"),
    ):
        own = names[targets["status"].isin(statuses)]
        if len(own) or label == "Reached":
            value = f"{len(own)} of {len(targets)} target{'s' * (len(targets) > 1)}"
            headlines.append(Headline(label, value, listed(own, 6), tone if len(own) else "plain"))  # type: ignore[arg-type]
    return headlines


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
    late = f", late {moment('forecast_late')}" if row.forecast_late_age > row.forecast_age else ""
    return f"forecast {moment('forecast')}{late}"


def _watch(row: Any) -> str:
    marks = {
        "frost": row.frost,
        "over limit": row.over_limit,
        "keep covered": row.keep_covered,
        "silent": row.silent,
    }
    return ", ".join(name for name, marked in marks.items() if marked)


def _morning_table(result: Morning) -> Table:
    rows: list[Any] = list(result.targets.itertuples())
    show = result.settings.show
    stages = [
        "" if row.stage in (show(row.target, "MPa"), show(row.target_maturity, "°C·h")) else row.stage
        for row in rows
    ]
    frame = result.targets.assign(
        stage=stages, when=[_when(row, result.now) for row in rows], watch=list(map(_watch, rows))
    )
    columns = [
        "pour",
        "stage",
        "status",
        "target",
        "lower",
        "target_maturity",
        "maturity",
        "when",
        "peak",
        "difference",
        "watch",
    ]
    if frame["lower"].notna().all() and frame["target_maturity"].isna().all():
        columns.remove("maturity")
    shown = [name for name in columns if (frame[name].dropna() != "").any()]
    labels = {"stage": "For", "lower": "Lower bound", "target_maturity": "Target", "difference": "Diff."}
    caption = (
        "Strip or load only where the status is reached, and on that pour's note. A forecast is no release."
    )
    return Table("Pours", frame[shown], result.units(), labels=labels, caption=caption, brief=True)


def _files_table(result: Morning) -> Table:
    rows = []
    for pour, note in result.parts().items() if result.job else ():
        log, names = note.log, note.input_names
        more = f" and {counted(len(names['download']), 'more file')}" if names["download"] else ""
        times = (log.when(age) for age in (0.0, float(log.ages[-1])))
        rows.append((pour, *times, listed(log.sensors), names["log"][0] + more, ", ".join(names["curve"])))
    frame = pd.DataFrame(rows, columns=["pour", "cast", "log_ends", "sensors", "log", "curve"])
    return Table("Pours that were judged", frame, caption="Each pour's note has the SHA-256 of its files.")


def _draw_bounds(result: Morning, pours: list[str], axes: "Axes") -> None:
    show, own = result.settings.show, result.pours.set_index("pour").loc[pours]
    for status, colour in _COLOURS.items():
        if (rows := (own["status"] == status).to_numpy()).any():
            label = "All targets reached" if status == "reached" else status.capitalize()
            axes.barh(
                np.flatnonzero(rows), show.values(own["lower"][rows], "MPa"), 0.6, color=colour, label=label
            )
    targets = result.targets[result.targets["pour"].isin(pours)]
    places = [pours.index(name) for name in targets["pour"]]
    axes.plot(show.values(targets["target"], "MPa"), places, "|", color=INK, ms=12, mew=2, label="Target")
    axes.set_yticks(range(len(pours)), [name[:30] for name in pours])
    axes.set(xlabel=show.label("Strength", "MPa"), ylim=(len(pours) - 0.5, -0.5))
    axes.grid(False, axis="y")
    axes.legend(fontsize="x-small", loc="upper left", bbox_to_anchor=(1, 1))
