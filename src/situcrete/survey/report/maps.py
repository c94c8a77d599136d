"""A survey's locations on its drawings, or on plain axes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from situcrete.report import style
from situcrete.report.blocks import Figure, SiteMap
from situcrete.survey.drawings import PlacedDrawing
from situcrete.survey.read.survey import Survey
from situcrete.survey.report.record import own_header

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_PANELS = 40
_MOST_AT_HALF_WIDTH, _MOST_LABELS, _LONGEST_LABEL = 30, 300, 14
_PLOT_SHARE = 0.85  # of a figure's width or height
_LIGHTENED = [80 + level * 175 // 255 for level in range(256)]  # so that marks stand out on a drawing
_MARGIN = 0.25  # of the surveyed area's size: enough of the drawing to show its grid lines' names
_FEWEST_FOR_CONTOURS, _FEWEST_SMOOTHED = 8, 100
_LONGEST_SIDE = 1.5  # times that of the usual triangle between neighbours: any longer spans a gap

TICKS = 6
"""Fixed, since ticks that change with a map's final size would push its labels out of the figure."""

Marker = Callable[[pd.DataFrame, "Axes"], None]
"""Draws these locations, whose `across` and `up` are their places on the axes."""


@dataclass(frozen=True, eq=False)
class _Panel:
    name: str
    locations: pd.DataFrame
    sheet: PlacedDrawing | None
    whole: bool = False
    """The drawing is not cut down to its locations, since others are still to be placed on it."""


def map_figures(
    survey: Survey, drawings: Sequence[PlacedDrawing], title: str, mark: Marker, caption: str
) -> list[Figure]:
    """A figure for each drawing and for each floor on it. Locations that are on none get plain axes."""
    panels, figures = list(_panels(survey.locations, drawings)), []
    for panel in panels:
        sheet, part = panel.sheet, panel.locations
        wide = sheet is not None or len(panels) == 1 or len(part) > _MOST_AT_HALF_WIDTH
        left, right, bottom, top = _window(panel)
        shape = abs((top - bottom) / (right - left))
        # In inches. Two plans with few locations fit on a page.
        tallest = 7.5 if wide and (shape > 1 or len(part) > _MOST_AT_HALF_WIDTH) else 4
        height = np.clip(shape * (6 if wide else 2.4) + 0.6, 2.3, tallest)
        site = SiteMap(
            part["location"].tolist(), sheet.placement.to_survey if sheet and sheet.placement else None
        )
        figures.append(
            Figure(
                ", ".join(filter(None, (title if len(part) else "Drawing", panel.name))),
                partial(_draw, survey, panel, mark),
                (f"Drawing: {sheet.drawing.name}. " if sheet else "") + caption * bool(len(part)),
                wide,
                float(height),
                site_map=None if sheet and not sheet.placement else site,
            )
        )
    return figures


def _panels(locations: pd.DataFrame, drawings: Sequence[PlacedDrawing]) -> Iterator[_Panel]:
    rest = locations[["x", "y"]].notna().all(axis=1).to_numpy()
    for sheet in drawings:
        rest = rest & ~sheet.shown
        shown = locations[sheet.shown].assign(across=0.0, up=0.0)
        if sheet.placement:
            shown["across"], shown["up"] = sheet.placement.to_drawing(shown["x"], shown["y"])
        floors = _floors(shown, named=len(drawings) > 1)
        yield from (_Panel(name, part, sheet, locations["x"].hasnans) for name, part in floors)
    if rest.any():
        plain = locations[rest].assign(across=locations["x"][rest], up=locations["y"][rest])
        yield from (_Panel(name, part, None) for name, part in _floors(plain, named=bool(drawings)))


def _floors(placed: pd.DataFrame, *, named: bool) -> list[tuple[str, pd.DataFrame]]:
    """Regions that lie over one another are drawn apart. "L1 / Beam" and "L1 / Column" stay together."""
    floor = placed["region"].map(lambda region: region.partition(" / ")[0])
    places = placed.assign(floor=floor).drop_duplicates(["x", "y", "region"])
    groups = placed.groupby(
        placed["region"] if places.duplicated(["x", "y", "floor"]).any() else floor, sort=False
    )
    if not 0 < len(groups) <= _MOST_PANELS:
        return [("", placed)]
    low, high = groups[["x", "y"]].min().to_numpy(), groups[["x", "y"]].max().to_numpy()
    overlaps = (np.maximum(low, low[:, None]) <= np.minimum(high, high[:, None])).all(axis=2)
    if overlaps.sum() > len(groups) or (named and len(groups) == 1):
        return [(str(name), part) for name, part in groups]
    return [("", placed)]


def _window(panel: _Panel) -> tuple[float, float, float, float]:
    """The left, right, bottom and top of what is shown."""
    sheet = panel.sheet
    places = panel.locations[["across", "up"]].to_numpy()
    if sheet is None:
        margin = 0.08 * np.ptp(places, axis=0).max() or 1
        (left, bottom), (right, top) = places.min(axis=0) - margin, places.max(axis=0) + margin
        return left, right, bottom, top
    size = np.array([sheet.drawing.width, sheet.drawing.height])
    if panel.whole or not len(places):
        return 0, size[0], size[1], 0
    places = places.clip(0, size)
    margin = _MARGIN * max(np.ptp(places, axis=0).max(), size.max() / 2)
    (left, top), (right, bottom) = np.clip(
        [places.min(axis=0) - margin, places.max(axis=0) + margin], 0, size
    )
    return left, right, bottom, top


def _draw(survey: Survey, panel: _Panel, mark: Marker, axes: "Axes") -> None:
    left, right, bottom, top = _window(panel)
    axes.set(xlim=(left, right), ylim=(bottom, top), aspect="equal", autoscale_on=False)
    axes.locator_params(nbins=TICKS)
    if panel.sheet is None:
        axes.set(xlabel=own_header(survey, "x"), ylabel=own_header(survey, "y"))
    else:
        drawing = panel.sheet.drawing
        pixels = np.multiply((left, top, right, bottom), drawing.image.width / drawing.width)
        shown = drawing.image.crop(tuple(pixels)).point(_LIGHTENED).convert("RGBA")
        axes.imshow(shown, extent=(left, right, bottom, top), interpolation="none")
        axes.set(xlabel=f"Across ({drawing.unit})", ylabel=f"Down ({drawing.unit})")
        if panel.sheet.placement:
            axes.set_axis_off()
    if len(panel.locations):
        mark(panel.locations, axes)


def label_locations(part: pd.DataFrame, first: "pd.Index[int]", axes: "Axes") -> None:
    """Those in `first`, then as many others as fit without running into one another."""
    from matplotlib.transforms import offset_copy

    from situcrete.report.fonts import text_width

    figure, size = axes.get_figure(root=True), 6.5 if len(part) <= _MOST_AT_HALF_WIDTH else 5
    assert figure is not None
    others = part.index.difference(first) if len(part) <= _MOST_LABELS else first[:0]
    labelled = part.loc[[*first, *others]].head(_MOST_LABELS)
    # Locations at one place, such as a column's two faces, share a label.
    names = labelled["location"].str.rpartition(" / ")[2].str[:_LONGEST_LABEL] + " "
    labels = names.groupby([labelled["across"], labelled["up"]], sort=False).sum().str.strip()
    spans = np.ptp([axes.get_xlim(), axes.get_ylim()], axis=1)
    points_per_unit = 72 * _PLOT_SHARE * (figure.get_size_inches() / spans).min()
    above, taken = offset_copy(axes.transData, figure, 0, size, "points"), np.empty((0, 3))
    for (across, up), name in zip(labels.index, labels, strict=True):
        half = size * text_width(name, bold=False) / 2
        x, y = points_per_unit * across, points_per_unit * up
        taken_x, taken_y, taken_half = taken.T
        if not ((abs(taken_x - x) < taken_half + half) & (abs(taken_y - y) < size)).any():
            taken = np.vstack([taken, (x, y, half)])
            axes.text(
                across, up, name, size=size, ha="center", transform=above, in_layout=False, clip_on=True
            )


def draw_contours(part: pd.DataFrame, name: str, axes: "Axes") -> None:
    """Of each region's `reading`. None crosses an opening, or leaves the surveyed area.

    name: the reading's, for the legend. Unnamed, a contour would be read against the colour scale.
    """
    from matplotlib.ticker import MaxNLocator
    from matplotlib.tri import Triangulation

    read = part.dropna(subset="reading").groupby(["region", "across", "up"], as_index=False)["reading"].mean()
    for _, points in read.groupby("region"):
        places = points[["across", "up"]].to_numpy()
        if len(points) < _FEWEST_FOR_CONTOURS or np.linalg.matrix_rank(places - places[0], rtol=1e-6) < 2:
            continue
        mesh = Triangulation(places[:, 0], places[:, 1])
        corners = places[mesh.triangles]
        longest = np.linalg.norm(corners - np.roll(corners, 1, axis=1), axis=2).max(axis=1)
        mesh.set_mask(longest > _LONGEST_SIDE * np.median(longest))
        readings = points["reading"].to_numpy()
        if smoothed := len(points) >= _FEWEST_SMOOTHED:  # or the contours would follow the scatter
            ends, others = mesh.edges.ravel(), mesh.edges[:, ::-1].ravel()
            sums, counts = (np.bincount(ends, weights, len(points)) for weights in (readings[others], None))
            readings = (readings + sums) / (1 + counts)
        levels = MaxNLocator(3).tick_values(*read["reading"].quantile([0.05, 0.95]))
        lines = axes.tricontour(mesh, readings, levels, colors=style.PURPLE, linewidths=0.8)
        axes.clabel(lines, fontsize=5.5, fmt="%g")
        label = f"{name} in each region{', smoothed' * smoothed}"
        axes.legend(lines.legend_elements()[0][:1], [label], frameon=False, **style.ABOVE)
