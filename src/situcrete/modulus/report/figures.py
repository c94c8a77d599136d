"""Each record with its pick. A record is read again when its figure is drawn, so none is held in memory."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats
from situcrete.core.display import Display
from situcrete.core.units import convert
from situcrete.core.wording import listed
from situcrete.modulus.columns import ECHO, TAPS
from situcrete.modulus.measurement import Moduli
from situcrete.modulus.model.echo import ECHO_BAND, echo_spectrum
from situcrete.modulus.model.spectrum import amplitudes, ring_down
from situcrete.modulus.picks.chord import Chord
from situcrete.modulus.picks.specimen import Evidence, Specimen
from situcrete.modulus.read.channels import open_record
from situcrete.modulus.record import NoNumberError, Record
from situcrete.report import blocks, style

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_POINTS = 1200
_HEIGHT = 1.9
_ZOOM = 5  # a later wave is cut off at this many times the arrival's range, which it would dwarf
_MOST_ALONE, _MOST_STACKED = 12, 20
_MARKS: dict[str, dict[str, Any]] = {
    "searched": {"color": style.GREEN, "linestyle": "--"},
    "candidate": {"color": style.GREY, "linestyle": ":"},
    "pick": {"color": style.RED},
    "withheld": {"color": style.RED, "linestyle": ":"},
    "by hand": {"color": style.INK},
}


def record_figures(result: Moduli, names: "pd.Series[str]") -> Iterator[blocks.Block]:
    """A few records have a figure each, and the rest are stacked. Flagged ones come first for either.

    Drawing a figure takes far longer than drawing a line in it.
    """
    plots = [
        _Plot(result, specimen, evidence, names[specimen.place])
        for specimen in result.picked
        for evidence in specimen.evidence
    ]
    drawn = sorted(plots, key=lambda plot: not plot.evidence.pick.flag)[: result.settings.figures]
    if len(drawn) < len(plots):
        yield blocks.Note(f"{len(drawn)} of the {len(plots)} records are drawn, the flagged ones first.")
    stacked = set(drawn[_MOST_ALONE:] if len(drawn) > _MOST_ALONE + _MOST_STACKED else ())
    by_title = defaultdict[str, list[_Plot]](list)
    for plot in sorted(drawn, key=plots.index):
        if plot in stacked:
            by_title[plot.title].append(plot)
        else:
            yield plot.figure()
    for title, alike in by_title.items():
        for first in range(0, len(alike), _MOST_STACKED):
            stack = alike[first : first + _MOST_STACKED]
            yield blocks.Figure(
                f"{stack[0].name} to {stack[-1].name}: {title}",
                partial(_draw, stack),
                height=0.7 + 0.35 * len(stack),
                parts=[plot.figure() for plot in stack],
            )


def specimen_labels(result: Moduli) -> "pd.Series[str]":
    """For each row, a name that tells one specimen's rows apart."""
    table = result.specimens
    labels, repeated = table["specimen"], table["specimen"].duplicated(keep=False)
    for column, form in (("segment", ", segment {}"), ("cycles", ", {:g} cycles"), ("age", ", {:g} days")):
        if column in table and (table.groupby("specimen")[column].nunique() > 1).any():
            told = repeated & table[column].notna() & (table[column] != "")
            labels = labels.mask(told, labels + table[column].map(form.format))
    return labels


class _Plot:
    """One record and its picks, in the unit of the table's column for a pick by hand."""

    def __init__(self, result: Moduli, specimen: Specimen, evidence: Evidence, name: str) -> None:
        self.evidence, self.row, self.name, self.settings = evidence, specimen["row"], name, result.settings
        measure, pick = evidence.measure, evidence.pick
        self.ultrasonic = measure not in TAPS
        self.title = f"{measure[0].upper()} wave{measure[1:]}" if self.ultrasonic else measure
        base, self.unit = ("s", "µs") if self.ultrasonic else ("Hz", "Hz")
        self.header = f"{measure} pick ({self.unit.replace('µ', 'u')})"
        for column in result.table.layout.columns_of(f"{measure}_pick"):
            self.header, self.unit = column.header, column.unit
        self.scale = convert(1.0, base, self.unit)
        self.axis = f"{'Time after the trigger' if self.ultrasonic else 'Frequency'} ({self.unit})"
        self.typed = specimen.by_hand(measure)
        self.marks = {
            "searched": pick.window or (),
            "candidate": pick.candidates,
            "pick": [pick.value],
            "withheld": [pick.withheld],
            "by hand": [self.typed.value] if self.typed else [],
        }

    def figure(self) -> blocks.Figure:
        return blocks.Figure(
            f"{self.name}: {self.title}",
            partial(_draw, [self]),
            self._caption(),
            height=_HEIGHT,
            pick=None if "reference" in self.evidence.measure else blocks.Pick(self.row, self.header),
        )

    def curve(self) -> tuple[Floats, Floats]:
        """The record or its spectrum, scaled so that what matters lies between 0 and 1."""
        record = open_record(self.evidence.link, self.settings)
        x, y = self._wave(record) if self.ultrasonic else self._spectrum(record)
        if x.size > _MOST_POINTS:  # each stretch's extremes look the same
            starts = np.linspace(0, x.size, _MOST_POINTS // 2, endpoint=False).astype(int)
            x = np.repeat(x[starts], 2)
            y = np.ravel([np.minimum.reduceat(y, starts), np.maximum.reduceat(y, starts)], "F")
        return x * self.scale, y

    def _wave(self, record: Record) -> tuple[Floats, Floats]:
        time, pick = record.time, self.evidence.pick
        marked = (pick.guess, *pick.candidates, *self.marks["by hand"])
        end = 2.2 * max((mark for mark in marked if mark > 0), default=math.inf)
        shown = (time >= -0.05 * end) & (time <= end) if end > time[1] else np.isfinite(time)
        values = record.values[shown]
        low, span = values.min(initial=np.inf), np.ptp(values) if values.size else 0
        near = record.values[(time > 0.8 * pick.guess) & (time < 1.3 * pick.guess)]
        if near.size and 0 < (zoomed := _ZOOM * np.ptp(near)) < span:
            low, span = near.mean() - zoomed / 2, zoomed
        return time[shown], (values - low) / (span or 1)

    def _spectrum(self, record: Record) -> tuple[Floats, Floats]:
        pick, echo = self.evidence.pick, self.evidence.measure == ECHO
        if echo or pick.window is None:
            frequency, height = echo_spectrum(record, 4)
            window = pick.window or ECHO_BAND
            lowest, end = min(ECHO_BAND[0], window[0]) * echo, 1.1 * max(ECHO_BAND[1], window[1])
        else:
            frequency, height = amplitudes(ring_down(record, pick.window), 4)
            lowest, end = 0, max(1.1 * pick.window[1], 2.9 * pick.value)
        shown = (frequency > 0) & (frequency <= max(end, frequency[2]))
        return frequency[shown], height[shown] / (height[shown & (frequency >= lowest)].max(initial=0) or 1)

    def _caption(self) -> str:
        def shown(value: float) -> str:
            return f"{value * self.scale:.5g} {self.unit}"

        pick, typed, channel = self.evidence.pick, self.typed, self.evidence.channel
        parts = [f"{self.evidence.link.written}{f' [{channel}]' if channel else ''}"]
        if typed and typed.found:
            moved = f"Moved by hand from {shown(pick.value)} to" if pick.found else "Picked by hand at"
            parts.append(f"{moved} {shown(typed.value)}")
        elif pick.found:
            parts.append(f"{shown(pick.value)} ± {pick.deviation * self.scale:.2g}, by {pick.method}")
        elif pick.is_withheld:
            parts.append(f"Withheld at {shown(pick.withheld)}")
        if typed and not typed.found:
            parts.append("The typed velocity is used in its place")
        if pick.flag and not typed:
            parts.append(f"{'Check' if pick.found else 'No number'}: {pick.flag}")
        return ". ".join(parts) + "."


def _draw(plots: list[_Plot], axes: "Axes") -> None:
    """Records one under another, each on a line of height 1."""
    for line, plot in enumerate(plots):
        try:
            x, y = plot.curve()
            axes.plot(x, line + 0.5 - np.clip(y, 0, 1), color=style.BLUE, linewidth=0.6)
        except NoNumberError:
            axes.text(0.02, line, "The record cannot be read.", transform=axes.get_yaxis_transform())
    axes.margins(x=0)
    axes.set(xlabel=plots[0].axis, xlim=axes.get_xlim(), ylim=(len(plots) - 0.45, -0.55))
    axes.set_yticks(range(len(plots)), [plot.name if len(plots) > 1 else "" for plot in plots])
    axes.locator_params(axis="x", nbins=6)
    axes.grid(visible=False, axis="y")
    for label, look in _MARKS.items():
        marks = [
            (at * plot.scale, line) for line, plot in enumerate(plots) for at in plot.marks[label] if at > 0
        ]
        if marks:
            places, lines = np.transpose(marks)
            axes.vlines(places, lines - 0.45, lines + 0.45, linewidth=1, zorder=1.9, label=label, **look)
    if axes.collections:
        spacing = {"borderpad": 0, "borderaxespad": 0.2, "handlelength": 1.2, "columnspacing": 1}
        axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=5, **spacing)


def chord_figures(chord: Chord, name: str, show: Display) -> Iterator[blocks.Figure]:
    """None, if the file could not be read."""
    if not (curve := chord.curve):
        return

    def draw(axes: "Axes") -> None:
        axes.plot(curve.strain, show.values(curve.stress, "MPa"), linewidth=0.8)
        for end in chord.ends:
            stresses = show.values(np.array([end["S1"], end["S2"]]), "MPa")
            axes.plot([end["e1"], end["e2"]], stresses, "o-", color=style.RED)
        axes.set(xlabel="Strain (µε)", ylabel=show.label("Stress", "MPa"))

    parts = [chord.file, f"Strain from {listed(map(str.strip, curve.gauges))}"]
    if chord.ends:
        parts.append(f"Chord modulus {show(chord.modulus, 'GPa')}, up to {show(chord.ends[-1]['S2'], 'MPa')}")
    caption = ". ".join([*parts, chord.flag and f"Check: {chord.flag}."]).strip()
    yield blocks.Figure(f"{name}: stress and strain", draw, caption, height=_HEIGHT)


def growth_figure(mix: str, rows: pd.DataFrame, labels: dict[str, str], show: Display) -> blocks.Figure:
    def draw(axes: "Axes") -> None:
        for quantity, own in rows.groupby("quantity"):
            (line,) = axes.plot(
                own["age"], show.values(own["mean"], "GPa"), "o-", label=labels[str(quantity)]
            )
            axes.plot(own["age"], show.values(own["expected"], "GPa"), ":", color=line.get_color())
        axes.set(xlabel="Age (days)", ylabel=show.label("Modulus", "GPa"))
        axes.legend()

    return blocks.Figure(f"Growth of mix {mix}" if mix else "Growth", draw, "Dotted lines are expected.")
