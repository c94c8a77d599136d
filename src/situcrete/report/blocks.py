"""What a report is made of. Every writer shows these same blocks."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

import pandas as pd

from situcrete.core.display import Display
from situcrete.core.formula import Formula, Step
from situcrete.core.notices import Answer, Notice
from situcrete.files.letterhead import Letterhead, Photograph

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True)
class Heading:
    """An appendix gets its letter. A heading with nothing under it is left out."""

    text: str
    appendix: bool = False
    level: Literal[1, 2] = 1


LIMITATIONS = Heading("Limitations", level=2)
"""In a client's document, the warnings are gathered under this."""


@dataclass(frozen=True)
class Headline:
    """A headline figure. Those in a row stand side by side, and the terminal always shows them."""

    label: str
    value: str
    detail: str = ""
    tone: Literal["plain", "good", "bad"] = "plain"


@dataclass(frozen=True)
class Note:
    """A paragraph, or an item of a list. The terminal shows warnings, and whatever else is `brief`."""

    text: str
    kind: Literal["plain", "warning", "small", "item"] = "plain"
    brief: bool = False
    answers: Sequence[Answer] = ()
    """The terminal and the page offer these. A document prints none."""


@dataclass(frozen=True)
class Typeset:
    """An equation, as a block or a table's cell: `symbol` equals `formula`, with any `values` put in."""

    symbol: str
    formula: Formula
    values: Mapping[str, float] | None = None
    caption: str = ""
    brief: bool = False
    figures: int = 5

    def __str__(self) -> str:
        return " = ".join(filter(None, (self.symbol, self.formula.text(self.values, figures=self.figures))))


@dataclass(frozen=True)
class Picture:
    photograph: Photograph
    caption: str


@dataclass(frozen=True)
class Facts:
    """Labelled values, set in two columns."""

    items: Sequence[tuple[str, str]]
    brief: bool = False


@dataclass(frozen=True)
class Table:
    """Numbers in house units: writers convert and round them, and the workbook keeps them as numbers.

    `units`, `decimals` and `labels` are by column. A column's label is otherwise made from its name.
    With `cards`, which is a tone for each row, a narrow screen shows each row as a card.
    """

    title: str
    frame: pd.DataFrame
    units: Mapping[str, str] = field(default_factory=dict)
    decimals: Mapping[str, int] = field(default_factory=dict)
    labels: Mapping[str, str] = field(default_factory=dict)
    caption: str = ""
    brief: bool = False
    cards: Sequence[str] = ()


@dataclass(frozen=True)
class Pick:
    """On the page, a click on the figure writes its x value into the input's cell at `row` and `header`.

    The header carries the x axis's unit, as in "p pick (us)". The column is added if the table lacks it.
    """

    row: int
    header: str


@dataclass(frozen=True)
class SiteMap:
    """The figure shows these locations. `to_survey` turns its axes' values into x and y, unless they are."""

    locations: Sequence[str]
    to_survey: Callable[[float, float], tuple[Any, Any]] | None = None


@dataclass(frozen=True)
class Figure:
    """`draw` fills one pair of axes, and runs only if the figure is shown. Half-width ones pair up."""

    title: str
    draw: Callable[["Axes"], None]
    caption: str = ""
    wide: bool = False
    height: float = 2.7  # inches
    pick: Pick | None = None
    site_map: SiteMap | None = None
    parts: Sequence["Figure"] = ()  # the page shows these in its place, so that each can be clicked


@dataclass(frozen=True)
class Steps:
    """A calculation that a checker can redo. Its steps are in house units, and the writers convert them.

    `units` are those of the values that no earlier step gives. Any other value is taken as a pure number.
    """

    title: str
    steps: Sequence[Step]
    caption: str = ""
    units: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Signature:
    """A line for each role to sign and date."""

    roles: Sequence[str] = ("Author", "Checker")


@dataclass(frozen=True)
class LiveCell:
    """A spreadsheet formula of ours, with its value for readers that do not recalculate."""

    formula: str
    value: float


@dataclass(frozen=True)
class Worksheet:
    """A sheet that only the workbook holds. From A1, its cells are text, numbers, None or `LiveCell`s."""

    name: str
    rows: Sequence[Sequence[Any]]


@dataclass(frozen=True)
class Details:
    """Long sections that no summary shows, and that are therefore made only when needed.

    on_request: an issued document leaves them out. The page and the workbook still show them.
    brief: they are made for a summary too, since they hold blocks that it shows.
    """

    make: Callable[[], Iterable["Block"]]
    on_request: bool = False
    brief: bool = False


Block = (
    Heading
    | Headline
    | Note
    | Typeset
    | Picture
    | Facts
    | Table
    | Figure
    | Steps
    | Signature
    | Worksheet
    | Details
)
View = Literal["summary", "issued", "full"]
"""For the terminal and a notebook; for PDF, Word and HTML; for the page and the workbook."""


@dataclass(frozen=True)
class Report:
    """`with_record` fills in the units, the letterhead and the footer.

    for_client: as issued, it has its warnings under `LIMITATIONS`, and no advice about the software. The
        job places the engineer's conclusions itself.
    unshown: the codes of the notices about figures that only the full view shows.
    reworded: the notices that the issued document gives in its own text or tables.
    firms_instruments: whether the firm's list stands in where the job names no instrument.
    """

    title: str
    blocks: Sequence[Block]
    show: Display = field(default_factory=Display)
    letterhead: Letterhead = field(default_factory=Letterhead)
    for_client: bool = False
    unshown: Collection[str] = ()
    reworded: Collection[Notice] = ()
    firms_instruments: bool = True
    footer: str = ""


def in_summary(block: Block) -> bool:
    """Whether the terminal and a notebook show it."""
    warning = isinstance(block, Note) and block.kind == "warning"
    return isinstance(block, Headline) or warning or getattr(block, "brief", False)
