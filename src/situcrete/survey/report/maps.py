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
_MOST_AT_HALF_WIDTH, _MOST_LABELS, _LONGEST_LABEL = 30, 250, 14
_MARGIN = 0.3  # of the surveyed area's size: enough of the drawing to show its grid lines' names
FEWEST_FOR_CONTOURS = 8
_LONGEST_SIDE = 1.5  # times that of the usual triangle between neighbours: any longer spans a gap

Marker = Callable[[pd.DataFrame, "Axes"], None]
"""Draws these locations, whose `across` and `up` are their places on the axes."""


@dataclass(frozen=True, eq=False)
class _Panel:
    name: str
    locations: pd.DataFrame
    sheet: PlacedDrawing | None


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
        # In inches. Two of a usual plan fit on a page.
        height = np.clip(shape * (6 if wide else 2.4) + 0.6, 2.3, 7.5 if wide and shape > 1 else 4)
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
        shown = locations[sheet.shown]
        across, down = sheet.placement.to_drawing(shown["x"], shown["y"]) if sheet.placement else ([], [])
        for name, part in _floors(shown.assign(across=across, up=down), named=len(drawings) > 1):
            yield _Panel(name, part, sheet)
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
    if not len(places):
        return 0, size[0], size[1], 0
    places = places.clip(0, size)
    margin = _MARGIN * max(np.ptp(places, axis=0).max(), size.max() / 2)
    (left, top), (right, bottom) = np.clip(
        [places.min(axis=0) - margin, places.max(axis=0) + margin], 0, size
    )
    return left, right, bottom, top


def _draw(survey: Survey, panel: _Panel, mark: Marker, axes: "Axes") -> None:
    left, right, bottom, top = _window(panel)
    if panel.sheet is None:
        axes.set(xlabel=own_header(survey, "x"), ylabel=own_header(survey, "y"))
    else:
        drawing = panel.sheet.drawing
        # Its lines are lightened, so that the marks stand out.
        extent = (0, drawing.width, drawing.height, 0)
        axes.imshow(drawing.image, "gray", vmin=-120, vmax=255, extent=extent, interpolation="none")
        axes.set(xlabel=f"Across ({drawing.unit})", ylabel=f"Down ({drawing.unit})")
        if panel.sheet.placement:
            axes.set_axis_off()
    if len(panel.locations):
        mark(panel.locations, axes)
    axes.set(xlim=(left, right), ylim=(bottom, top), aspect="equal")


def label_locations(part: pd.DataFrame, always: pd.Index, axes: "Axes") -> None:
    """Where there are too many to read, only those whose index is in `always`."""
    from matplotlib.transforms import offset_copy

    labelled = part if len(part) <= _MOST_LABELS else part[part.index.isin(always)]
    beside = offset_copy(axes.transData, axes.get_figure(root=True), 4.5, 3.5, "points")
    size = 6.5 if len(labelled) <= _MOST_AT_HALF_WIDTH else 5
    # Locations at one place, such as a column's two faces, share a label.
    names = labelled["location"].str.rpartition(" / ")[2].str[:_LONGEST_LABEL]
    for (across, up), name in (names + " ").groupby([labelled["across"], labelled["up"]]).sum().items():
        axes.text(across, up, name, size=size, transform=beside, clip_on=True, in_layout=False, zorder=5)


def draw_contours(part: pd.DataFrame, axes: "Axes") -> None:
    """Of each region's `reading`. None crosses an opening, or leaves the surveyed area."""
    from matplotlib.ticker import MaxNLocator
    from matplotlib.tri import Triangulation

    read = part.dropna(subset="reading").groupby(["region", "across", "up"], as_index=False)["reading"].mean()
    for _, points in read.groupby("region"):
        places = points[["across", "up"]].to_numpy()
        if len(points) < FEWEST_FOR_CONTOURS or np.linalg.matrix_rank(places - places[0], rtol=1e-6) < 2:
            continue
        mesh = Triangulation(places[:, 0], places[:, 1])
        corners = places[mesh.triangles]
        longest = np.linalg.norm(corners - np.roll(corners, 1, axis=1), axis=2).max(axis=1)
        mesh.set_mask(longest > _LONGEST_SIDE * np.median(longest))
        levels = MaxNLocator(3).tick_values(*read["reading"].quantile([0.05, 0.95]))
        lines = axes.tricontour(mesh, points["reading"], levels, colors=style.PURPLE, linewidths=0.8)
        axes.clabel(lines, fontsize=5.5, fmt="%g")
