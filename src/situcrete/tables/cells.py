"""A column of cells, and what each of them says: nothing, a number, a date or time, or words."""

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date, time, timedelta
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from situcrete.core.arrays import Bools, Floats, Ints, Texts
from situcrete.core.cells import EMPTY as NO_VALUE
from situcrete.core.cells import cell_text, parse_number, split_number, sure_decimal_mark
from situcrete.core.units import find_unit

EMPTY, NUMBER, DATE, WORD = range(4)
"""The kinds of cell. A time of day counts as a date."""

DATED = re.compile(
    r"([^\W\d]+\W+)?(\d+[-/.年](\d+|\w{3,})[-/.月]\d+|\d\d?\w{0,2}\W+(de )?[^\W\d]{3,}\W+(de )?\d{4}"
    r"|[^\W\d]{3,}\W+\d\d?\w{0,2},? (\d{4}|\d+:))|\d{8}T\d{4}"
)
CLOCK = re.compile(
    r"([上下]午 ?)?\d{1,4}([:h]\d\d[\d:.]*|(\.\d\d)?(?= ?[ap]))( ?[ap]\.? ?m\.?| ?uhr| ?h)?", re.I
)
_PLAIN = re.compile(r"-?\d{1,15}(\.\d\d?)?", re.ASCII)  # most cells; the point can only mark decimals
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_NAME_OR_STAMP = re.compile(r"([A-Za-z]+-?\d+)|\d+[-/.]\d\d[-/.]\d+[ T]\d\d:[\d:]+")  # most other cells
_DURATION = re.compile(r"(?:(?P<days>\d{1,4}) days?,? )?(\d{1,5}):([0-5]\d)(?::([0-5]\d))?")
_SAMPLE = 500  # different values that are enough to show a decimal mark


class _Cell(NamedTuple):
    """What one cell says. Its number is kept under either decimal mark, since 4,200 can be read two ways."""

    text: str
    kind: int
    with_point: float = math.nan
    with_comma: float = math.nan
    unit: str = ""


@dataclass(frozen=True, eq=False)
class _Values:
    """A column's different values, each understood once: a long log repeats few."""

    raw: NDArray[Any]
    text: Texts
    kind: Ints
    with_point: Floats
    with_comma: Floats
    unit: Texts

    @cached_property
    def doubtful(self) -> Bools:
        return np.asarray(np.abs(self.with_point - self.with_comma) > 0)


@dataclass(frozen=True, eq=False)
class Cells:
    """Index it with positions or a mask to keep some rows."""

    values: _Values
    codes: NDArray[np.int32]

    @classmethod
    def of(cls, cells: Iterable[Any]) -> "Cells":
        array = cells if isinstance(cells, np.ndarray) else np.fromiter(cells, object)
        codes, raw = pd.factorize(array.astype(object, copy=False), use_na_sentinel=False)
        said = list(zip(*map(_understand, raw.tolist()), strict=True)) or [()] * 5
        text, kind, with_point, with_comma, unit = map(
            np.fromiter, said, (object, np.intp, float, float, object)
        )
        return cls(_Values(raw, text, kind, with_point, with_comma, unit), codes.astype(np.int32))

    @classmethod
    def columns_of(cls, cells: NDArray[Any], all_text: bool) -> list["Cells"]:
        """Columns of text are understood together, since a log's probes read much the same values.

        A workbook's are not, because 1, 1.0 and True would then pass for one another.
        """
        if not all_text:
            return list(map(cls.of, cells.T))
        whole = cls.of(cells.ravel())
        return [cls(whole.values, codes) for codes in whole.codes.reshape(cells.shape).T]

    def __getitem__(self, rows: Ints | Bools | slice) -> "Cells":
        return Cells(self.values, self.codes[rows])

    def __len__(self) -> int:
        return len(self.codes)

    @property
    def raw(self) -> NDArray[Any]:
        """As in the file, so that a dash differs from a blank."""
        return self.values.raw[self.codes]

    @property
    def texts(self) -> Texts:
        """Trimmed, and "" where there is no value."""
        return self.values.text[self.codes]

    @property
    def kinds(self) -> Ints:
        return self.values.kind[self.codes]

    @property
    def filled(self) -> Bools:
        return np.asarray(self.kinds != EMPTY)

    @property
    def units(self) -> Texts:
        """The symbol typed after each number, or ""."""
        return self.values.unit[self.codes]

    @cached_property
    def distinct(self) -> list[str]:
        """The different texts, in the order of their rows."""
        return list(filter(None, self.values.text[pd.unique(self.codes)].tolist()))

    def share(self, kind: int) -> float:
        """The share of the filled cells that are of this kind; NaN if none is filled."""
        kinds = self.kinds[self.filled]
        return float(np.mean(kinds == kind)) if len(kinds) else math.nan

    @cached_property
    def unit(self) -> str:
        """The unit that is typed after most of the numbers; "" if most have none."""
        units = self.units[self.filled]
        typed = pd.unique(units[units != ""])
        return next((str(unit) for unit in typed if 2 * (units == unit).sum() > len(units)), "")

    @property
    def doubtful(self) -> Bools:
        """The cells such as 4,200, whose mark could set off decimals or thousands."""
        return self.values.doubtful[self.codes]

    @cached_property
    def proven_marks(self) -> set[str]:
        """The decimal marks that cells such as 4,25 leave no doubt about."""
        typed = pd.unique(self.raw[self.kinds == NUMBER])[:_SAMPLE]
        parts = (split_number(cell) for cell in typed if isinstance(cell, str))
        return {mark for part in parts if part and (mark := sure_decimal_mark(part[0]))}

    def numbers(self, decimal: str = "") -> Floats:
        """In the units that they are written in; NaN for any other cell. By default, by the proven mark."""
        if not decimal and self.doubtful.any() and self.proven_marks == {","}:
            decimal = ","
        return (self.values.with_comma if decimal == "," else self.values.with_point)[self.codes]

    def map(self, read: Callable[[str], Any]) -> NDArray[Any]:
        """What `read` gives for each cell's text. It is called once for each different one."""
        codes, used = pd.factorize(self.codes)
        return np.fromiter(map(read, self.values.text[used]), object, len(used))[codes]

    def replaced(self, where: Bools, cells: Any) -> "Cells":
        return Cells.of(np.where(where, cells, self.raw)) if where.any() else self

    def translated(self, read: Callable[[str], str | None]) -> "Cells":
        """With what `read` gives for a cell's text in its place, unless that is None."""
        meant = self.map(read)
        return self.replaced(pd.notna(meant), meant)

    def filled_down(self, gaps: Bools | None = None) -> "Cells":
        """With each empty cell, or each of the `gaps`, holding the cell above it."""
        gaps = ~self.filled if gaps is None else gaps
        return self[np.maximum.accumulate(np.where(gaps, 0, np.arange(len(self))))]


def _understand(cell: Any) -> _Cell:
    """The commonest forms are tried first, for speed."""
    if type(cell) is str and (usual := _NAME_OR_STAMP.fullmatch(cell)):
        return _Cell(cell, WORD if usual[1] else DATE)
    text = cell_text(cell)
    if not isinstance(cell, str):
        if isinstance(cell, timedelta):
            hours = cell.total_seconds() / 3600
            return _Cell(text, DATE, hours, hours, "h")
        if text and isinstance(cell, float | int | np.number) and not isinstance(cell, bool):
            return _Cell(text, NUMBER, float(cell), float(cell))
    if _PLAIN.fullmatch(text):
        return _Cell(text, NUMBER, float(text), float(text))
    if _ISO_DATE.match(text):
        return _Cell(text, DATE)
    if text.lower() in NO_VALUE:
        return _Cell("NA" if text == "NA" else "", EMPTY)  # NA may name a location
    if duration := _DURATION.fullmatch(text):
        days, whole, minutes, seconds = (int(part or 0) for part in duration.groups())
        hours = 24 * days + whole + minutes / 60 + seconds / 3600
        return _Cell(text, DATE, hours, hours, "h")
    if not text[0].isalpha() or text[0] in "Øø":
        digits, typed = split_number(text.lstrip("Øø⌀")) or ("", "")
        unit = find_unit(typed) if typed else ""
        with_point, with_comma = parse_number(digits, "."), parse_number(digits, ",")
        if unit is not None and with_point is not None and with_comma is not None:
            # "7d" can be read as an age, but with one letter it is as likely a name, as "2C" is.
            name_like = len(typed) == 1 and typed.isalpha() and " " not in text
            return _Cell(text, WORD if name_like else NUMBER, with_point, with_comma, unit)
    dated = isinstance(cell, date | time) or (len(text) > 2 and (DATED.match(text) or CLOCK.fullmatch(text)))
    return _Cell(text, DATE if dated else WORD)
