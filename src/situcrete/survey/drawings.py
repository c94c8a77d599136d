"""Where a survey's locations lie on its drawings."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from situcrete.core.arrays import Bools, Floats
from situcrete.core.errors import InputError
from situcrete.core.notices import Answer, Notice
from situcrete.core.wording import listed
from situcrete.files.disk import FilePath
from situcrete.survey.region_names import in_regions
from situcrete.survey.settings import SurveySettings

if TYPE_CHECKING:
    from situcrete.files.drawings import Drawing

MOST_DRAWINGS = 40
_EXAMPLE = "0,0=120,880; 24,15=1560,95"
_PAIR = r"\s*(-?\d+(?:\.\d+)?)\s*,\s*(-?\d+(?:\.\d+)?)\s*"
_TWO_POINTS = re.compile(f"{_PAIR}={_PAIR};{_PAIR}={_PAIR}")
_SQUARE = 3  # degrees from the sheet's edges


@dataclass(frozen=True)
class Placement:
    """The scale, rotation and shift from the survey's x and y to a drawing.

    A place on the drawing is measured across and down from its top left corner, in `Drawing.unit`.

    Examples
    --------
    >>> placement = Placement.parse("0,0=100,500; 8,4=900,100")
    >>> [float(value) for value in placement.to_drawing(2, 1)]
    [300.0, 400.0]
    >>> [float(value) for value in placement.to_survey(300, 400)]
    [2.0, 1.0]
    """

    origin: complex
    scale: complex
    y_sign: int
    """-1 if y runs up the sheet when x runs to the right, as is usual; 1 if it runs down."""

    @classmethod
    def parse(cls, text: str) -> "Placement":
        """From two reference points, each written "x,y=across,down".

        Two points cannot show which way y runs. It is taken as up, unless only down is square to the sheet.
        """
        if not (found := _TWO_POINTS.fullmatch(text)):
            mend = f'Write two points, each as x,y=across,down, as in "{_EXAMPLE}"'
            raise InputError(f'`drawing_points` cannot be "{text}"', mend)
        x1, y1, across1, down1, x2, y2, across2, down2 = map(float, found.groups())
        if (x1, y1) == (x2, y2) or (across1, down1) == (across2, down2):
            raise InputError(
                "The two `drawing_points` are at the same place", "Choose two that are far apart"
            )
        span = complex(across2 - across1, down2 - down1)
        scales = {sign: span / complex(x2 - x1, sign * (y2 - y1)) for sign in (-1, 1)}
        sign = 1 if _is_square(scales[1]) and not _is_square(scales[-1]) else -1
        return cls(complex(across1, down1) - scales[sign] * complex(x1, sign * y1), scales[sign], sign)

    def to_drawing(self, x: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
        """Across and down."""
        place = self.origin + self.scale * (np.asarray(x) + 1j * self.y_sign * np.asarray(y))
        return place.real, place.imag

    def to_survey(self, across: ArrayLike, down: ArrayLike) -> tuple[Floats, Floats]:
        """x and y."""
        place = (np.asarray(across) + 1j * np.asarray(down) - self.origin) / self.scale
        return place.real, self.y_sign * place.imag


def _is_square(scale: complex) -> bool:
    return bool((np.angle(scale, deg=True) + _SQUARE) % 90 < 2 * _SQUARE)


@dataclass(frozen=True, eq=False)
class PlacedDrawing:
    """`shown` marks, by location, those that have x and y and belong on it; none if it has no `placement`."""

    drawing: "Drawing"
    placement: Placement | None
    shown: Bools


def place_drawings(
    files: Sequence[FilePath] | None, locations: pd.DataFrame, settings: SurveySettings
) -> tuple[tuple[PlacedDrawing, ...], list[Notice]]:
    """Open each drawing and put its regions' locations on it. The notices say what could not be placed."""
    options = {name: getattr(settings, name) for name in ("drawing_page", "drawing_region", "drawing_points")}
    if not files:
        for name in filter(options.get, options):
            raise InputError(f"`{name}` is given with no drawing", "Give `drawing` too")
        return (), []
    from situcrete.files.drawings import open_drawing

    count = max(map(len, (files, *options.values())))
    if count > MOST_DRAWINGS:
        raise InputError(f"There are more than the limit of {MOST_DRAWINGS} drawings", "Split the survey")
    for name, values in {"drawing": files, **options}.items():
        if 1 < len(values) < count:
            mend = "Give it once for all of them, or once for each"
            raise InputError(f"`{name}` is given {len(values)} times for {count} drawings", mend)
    has_position, placed = locations[["x", "y"]].notna().all(axis=1).to_numpy(), []
    for number in range(count):
        file = files[number % len(files)]
        page, regions, points = (
            values[number % len(values)] if values else None for values in options.values()
        )
        drawing, placement = open_drawing(file, page or 1), Placement.parse(points) if points else None
        belongs = in_regions(
            locations["region"], regions or (Path(file).stem if count > 1 else "*"), "drawing_region"
        )
        placed.append(PlacedDrawing(drawing, placement, belongs & has_position & bool(placement)))
    return tuple(placed), [notice for sheet in placed for notice in _notices(sheet, locations)]


def _notices(sheet: PlacedDrawing, locations: pd.DataFrame) -> Iterator[Notice]:
    drawing, shown = sheet.drawing, locations[sheet.shown]
    unmarked = f"No location is marked on the drawing {drawing.name}"
    if sheet.placement is None:
        text = (
            f"{unmarked}, since it has no reference points. Give `drawing_points`: for two far-apart points,"
            f" x and y, then the {drawing.unit} across and down from the top left corner, as on its figure."
        )
        answer = Answer("These are two points of the drawing", "drawing_points", _EXAMPLE, example=True)
        yield Notice("drawing-points", "warning", text, answers=(answer,))
    elif shown.empty:
        yield Notice("drawing-positions", "warning", f"{unmarked}. Add columns x and y to the survey.")
    else:
        across, down = sheet.placement.to_drawing(shown["x"], shown["y"])
        outside = (across < 0) | (across > drawing.width) | (down < 0) | (down > drawing.height)
        if outside.any():
            text = (
                f"The drawing {drawing.name} does not reach {listed(shown['location'][outside])}, so its"
                " marks may be misplaced. Check `drawing_points`, and x and y."
            )
            yield Notice("outside-drawing", "warning", text)
