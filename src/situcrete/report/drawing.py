"""Drawing a figure block in the house style, with no display."""

import io
import threading
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import matplotlib
import numpy as np
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import LogFormatter

from situcrete.core.glossary import words
from situcrete.report import style
from situcrete.report.blocks import Figure, Report
from situcrete.report.fonts import east_asian_fonts

PAGE_WIDTH = 7.0  # inches
_MOST_VECTOR_POINTS = 3000
_LONGEST_NAME = 60

_METADATA = {"svg": ("Creator", "Date", "Format", "Type"), "png": ("Software",)}  # left out of each kind
_STYLE: Any = {
    "font.size": 8,
    "text.color": style.INK,
    "text.parse_math": False,  # a "$" in a user's name is a dollar sign
    "axes.prop_cycle": cycler(color=style.SERIES),
    "axes.edgecolor": style.GREY,
    "axes.labelcolor": style.INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": style.RULE,
    "grid.linewidth": 0.4,
    "xtick.color": style.GREY,
    "ytick.color": style.GREY,
    "lines.linewidth": 1.3,
    "lines.markersize": 4,
    "legend.fontsize": 7,
    "legend.edgecolor": "none",
    "image.cmap": style.COLOUR_MAP,
    "svg.fonttype": "none",
    "svg.hashsalt": "situcrete",
}
_LOCK = threading.Lock()  # Matplotlib's style is global, and the page draws from several threads


@dataclass(frozen=True)
class Drawing:
    """An image. `frame` is the axes' left and right edge as shares of its width; `limits`, their values.

    `vertical_frame` and `vertical_limits` are the same for the bottom and top edge, measured upward.
    """

    data: bytes
    width: float
    height: float
    frame: tuple[float, float]
    limits: tuple[float, float]
    vertical_frame: tuple[float, float]
    vertical_limits: tuple[float, float]


def draw(figure: Figure, kind: str, dpi: int = 180) -> Drawing:
    """The figure as a file of this `kind`: "svg" or "png"."""
    with _house_style():
        canvas, stream = _canvas(figure), io.BytesIO()
        # Laid out here, the figure is drawn once. Left to `savefig`, it would be drawn twice.
        ConstrainedLayoutEngine(compress=True).execute(canvas)
        canvas.set_layout_engine(None)
        canvas.savefig(stream, format=kind, dpi=dpi, metadata=dict.fromkeys(_METADATA[kind]))
    axes = canvas.axes[0]
    box = axes.get_position()
    return Drawing(
        data=stream.getvalue(),
        width=canvas.get_figwidth(),
        height=figure.height,
        frame=(box.x0, box.x1),
        limits=axes.get_xlim(),
        vertical_frame=(box.y0, box.y1),
        vertical_limits=axes.get_ylim(),
    )


def named_figures(report: Report) -> dict[str, Figure]:
    """Each by a name made from its title, such as "strength_by_location"."""
    found, seen = {}, Counter[str]()
    for figure in report.blocks:
        if isinstance(figure, Figure):
            seen[name := "_".join(words(figure.title))[:_LONGEST_NAME] or "figure"] += 1
            found[name if seen[name] == 1 else f"{name}__{seen[name]}"] = figure
    return found


def canvases(report: Report) -> dict[str, Canvas]:
    with _house_style():
        found = {name: _canvas(figure) for name, figure in named_figures(report).items()}
        for canvas in found.values():
            canvas.draw_without_rendering()  # ticks take their style when they are first made
    return found


def figure_files(report: Report) -> dict[str, bytes]:
    """Each figure as SVG and as PNG for print, by file name."""
    figures = named_figures(report).items()
    return {
        f"{name}.{kind}": draw(figure, kind, style.PRINT_DPI).data
        for name, figure in figures
        for kind in _METADATA
    }


@contextmanager
def _house_style() -> Iterator[None]:
    fonts: Any = {"font.family": ["DejaVu Sans", *east_asian_fonts(), "sans-serif"]}
    with _LOCK, matplotlib.rc_context(_STYLE | fonts), warnings.catch_warnings(record=True):
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


def _canvas(figure: Figure) -> Canvas:
    canvas = Canvas(
        figsize=(PAGE_WIDTH if figure.wide else PAGE_WIDTH / 2, figure.height), layout="constrained"
    )
    figure.draw(axes := canvas.add_subplot())
    _settle(axes)
    return canvas


def _settle(axes: Axes) -> None:
    for collection in axes.collections:
        if np.shape(collection.get_offsets())[0] > _MOST_VECTOR_POINTS:
            collection.set_rasterized(True)
    for line in axes.lines:
        if line.get_marker() != "None" and np.size(line.get_xdata()) > _MOST_VECTOR_POINTS:
            line.set_rasterized(True)
    # Matplotlib labels a log axis in its maths notation, which is switched off.
    for axis in (axes.xaxis, axes.yaxis):
        if isinstance(axis.get_major_formatter(), LogFormatter):
            axis.set_major_formatter("{x:g}")
        if isinstance(axis.get_minor_formatter(), LogFormatter):
            axis.set_minor_formatter(LogFormatter())
