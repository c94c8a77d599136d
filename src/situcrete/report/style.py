"""The one palette, and the marks that several figures share.

The hues are Okabe and Ito's, which stay distinct to colour-blind readers.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.axes import Axes

BLUE = "#0072b2"
ORANGE = "#e69f00"
GREEN = "#009e73"
RED = "#d55e00"
PURPLE = "#cc79a7"
SKY = "#56b4e9"
INK = "#1c2733"
GREY = "#66717d"
RULE = "#d5dae0"
WASH = "#f3f5f7"
WARNING_WASH = "#fdf4e0"

SERIES = (BLUE, ORANGE, GREEN, RED, PURPLE, SKY, INK, GREY)
TONES = {"plain": BLUE, "good": GREEN, "bad": RED}
COLOUR_MAP = "cividis"

PRINT_DPI = 300
LOGO = (1.8, 0.55)  # the most inches across and down
PHOTOGRAPH = (3.4, 2.8)


CORE: dict[str, Any] = {"marker": "D", "linestyle": "", "color": ORANGE, "markeredgecolor": INK}
"""How `Axes.plot` marks a core."""
BAND: dict[str, Any] = {"color": BLUE, "alpha": 0.15, "linewidth": 0}
"""How `Axes.fill_between` shades an interval."""
ABOVE: dict[str, Any] = {"loc": "lower left", "bbox_to_anchor": (0, 1), "ncols": 4, "borderaxespad": 0}
"""How `Axes.legend` sets a legend in one row over the plot, where it hides no point."""


def equal_axes(axes: "Axes") -> None:
    """For predicted against measured: one range and scale both ways, and the line of equality."""
    ends = (*axes.get_xlim(), *axes.get_ylim())
    span = min(ends), max(ends)
    axes.plot(span, span, color=GREY, linewidth=0.8, zorder=1)
    axes.set(xlim=span, ylim=span, aspect="equal")
