"""How a sheet is read, written down: `suggest` makes a layout, `apply` follows it, and a user may save it."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from situcrete.files.disk import FilePath
from situcrete.files.saved import document, load_document

FORMAT_VERSION = 1

Role = Literal["data", "header", "heading", "summary", "note", "ignore"]
Basis = Literal["", "header", "guess", "stated"]


@dataclass(frozen=True)
class Part:
    """One table on one sheet. Rows and columns count from 1, and swap places if it is `transposed`.

    Attributes
    ----------
    name
        What tells it from the layout's other parts: its sheet's name, or its block's.
    header, columns
        The first and the last row of the header, and the first and the last column.
    roles
        Each filled row under the header that is not plainly data.
    """

    name: str
    sheet: str
    header: tuple[int, int]
    columns: tuple[int, int]
    transposed: bool = False
    roles: Mapping[int, Role] = field(default_factory=dict)

    def rows_with(self, role: Role) -> list[int]:
        return sorted(row for row, own in self.roles.items() if own == role)


@dataclass(frozen=True)
class Column:
    """What the column under one header holds.

    Attributes
    ----------
    meaning
        A quantity's name, "ignore", or "" for a column that is carried along unread.
    basis
        Whether the meaning comes from the header, from a guess, or from the user.
    unit, unit_guessed
        The unit of its numbers as written, and whether neither the file nor the user gave it.
    repeat
        Its number among the repeats of one quantity.
    across
        The value, such as "7 days", under which its cells become rows of their own.
    piece
        Its share of a date and time: "clock", "year", "month" and so on.
    decimal
        "." or ",", where some cell could be read either way.
    renamed
        The name that the user gives an unread column.
    """

    header: str
    meaning: str = ""
    basis: Basis = ""
    unit: str = ""
    unit_guessed: bool = False
    repeat: int = 0
    across: str = ""
    piece: str = ""
    filled_down: bool = False
    decimal: str = ""
    renamed: str = ""


@dataclass(frozen=True)
class Layout:
    """Everything that `apply` needs to turn a grid into a table.

    Attributes
    ----------
    schema
        The kind of table, such as "survey".
    across
        The quantity whose values head some columns; "" where those columns are only repeats.
    empty
        Texts that mean no reading.
    cells
        By header, what the user has said that some of its texts mean.
    rows
        The roles that the user gave, by each row's text, so that they lapse when the row changes.
    """

    schema: str
    parts: tuple[Part, ...]
    columns: tuple[Column, ...] = ()
    across: str = ""
    empty: tuple[str, ...] = ()
    cells: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    rows: Mapping[str, Role] = field(default_factory=dict)
    encoding: str | None = None
    date_order: str | None = None
    time_zone: str | None = None

    def columns_of(self, meaning: str) -> list[Column]:
        return [column for column in self.columns if column.meaning == meaning]


def layouts_document(layouts: Iterable[Layout]) -> dict[str, Any]:
    """A job's layouts, one for each kind and form of table that it read, as a file to save."""
    forms = {(layout.schema, *(column.header for column in layout.columns)): layout for layout in layouts}
    return document("layout", FORMAT_VERSION, {"layouts": [asdict(layout) for layout in forms.values()]})


def load_layouts(path: FilePath) -> list[Layout]:
    return load_document(path, "layout", FORMAT_VERSION, lambda saved: list(map(_layout, saved["layouts"])))


def _layout(saved: dict[str, Any]) -> Layout:
    """Each value is checked by converting it, since people edit these files."""
    parts = [
        Part(
            str(part["name"]),
            str(part["sheet"]),
            _ends(part["header"]),
            _ends(part["columns"]),
            bool(part["transposed"]),
        )
        for part in saved["parts"]
    ]
    plain = asdict(Column(""))
    columns = [
        {name: type(plain[name])(value) for name, value in column.items()} for column in saved["columns"]
    ]
    return Layout(
        str(saved["schema"]),
        (parts[0], *parts[1:]),
        tuple(Column(**column) for column in columns),
        str(saved["across"]),
        tuple(map(str, saved["empty"])),
        {
            header: {text: str(meant) for text, meant in texts.items()}
            for header, texts in saved["cells"].items()
        },
        dict(saved["rows"]),
        *(saved[name] and str(saved[name]) for name in ("encoding", "date_order", "time_zone")),
    )


def _ends(saved: list[int]) -> tuple[int, int]:
    first, last = map(int, saved)
    if not 1 <= first <= last:
        raise ValueError(f"{first} to {last} is no range of rows or columns")
    return first, last
