"""A table with any columns, each read as numbers in house units or as text."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from situcrete.core.glossary import split_header
from situcrete.core.notices import Notice, Severity
from situcrete.core.settings import Settings, refuse_given
from situcrete.core.specimen_names import ESTIMATE_MARK, ESTIMATES, REMARKS
from situcrete.core.units import UNITS, convert, find_unit, units_like
from situcrete.core.wording import listed
from situcrete.files.resume import estimated_headers
from situcrete.models import columns as names
from situcrete.models.read.recipes import holds_ages
from situcrete.tables.body import GAPS
from situcrete.tables.cells import NUMBER
from situcrete.tables.headers import Header
from situcrete.tables.reading import read_table, settled
from situcrete.tables.table import TableInput

PREDICTIONS = ("predicted", "lower", "upper", "extrapolates", "outside")
# A column with this share of numbers is one of numbers, and its other cells are mistakes.
_MOSTLY_NUMBERS = 0.8
_ENDS_IN_AN_AGE = re.compile(r"\d[ _]*(d|days?|weeks?|h|hours?)$", re.IGNORECASE)
_HOUSE_UNITS = {"stress": "MPa", "velocity": "m/s", "length": "mm", "temperature": "°C", "density": "kg/m³"}


@dataclass(frozen=True)
class Column:
    """One column that a model takes or gives.

    Attributes
    ----------
    name
        Its header, without the unit.
    written, unit
        The unit in the user's file, and the one that the model works in; "" where there is none.
    """

    name: str
    numeric: bool
    written: str = ""
    unit: str = ""

    def __post_init__(self) -> None:
        if self.written or self.unit:  # a saved column may name units that do not exist or do not match
            convert(1.0, UNITS[self.written].symbol, UNITS[self.unit].symbol)


class Sheet:
    """A user's table, by the headers as the user may have renamed them. Series are indexed by position."""

    def __init__(self, given: TableInput, settings: Settings) -> None:
        refuse_given(settings, ["confirm"], "nothing here is questioned")
        self.table = table = settled(read_table(given, names.SPECIMENS, settings), settings)
        self.cells = {
            column.renamed or column.header: table.cells[column.header]
            for column in table.layout.columns
            if not column.meaning and column.header != GAPS
        }
        self.estimates = estimates_among(self.cells)
        self.error = table.error

    def find(self, name: str) -> str:
        """The header that a user means."""
        headers = {header: self.table.headers.get(header, Header(0, header)) for header in self.cells}
        return replace(self.table, cells=self.cells, headers=headers).find(name)

    def find_measured(self, name: str) -> str:
        """The same, for a column to learn from."""
        if (header := self.find(name)) in self.estimates:
            cause = "This column was worked out by situcrete, not measured, so no model may learn from it"
            raise self.error(cause, "Choose a measured column", column=header)
        return header

    def unit(self, header: str) -> str:
        """The unit that the header or the cells state; "" if none."""
        return _name_and_unit(header)[1] or self.cells[header].unit

    def share_of_numbers(self, header: str) -> float:
        """Among the filled cells; NaN if none is filled."""
        return self.cells[header].share(NUMBER)

    @cached_property
    def plain_numbers(self) -> pd.DataFrame:
        """The columns that hold only numbers, as written. Nothing is asked about: they may be no inputs."""
        numbers = {
            header: cells.numbers() for header, cells in self.cells.items() if cells.share(NUMBER) == 1
        }
        return pd.DataFrame(numbers, range(len(self.table)))

    def holds_ages(self, header: str) -> bool:
        """Whether the column is the age at testing, by its name or its values."""
        return header in self.plain_numbers and holds_ages(header, self.plain_numbers[header])

    def rows_left_out(
        self, kept: pd.Series | pd.DataFrame, reason: str, severity: Severity = "note"
    ) -> list[Notice]:
        """A notice that names the rows which are not among those `kept`, if there are any."""
        others = np.delete(np.arange(len(self.table)), kept.index)
        text = f"Left out, with {reason}: {self.table.rows_named(others)}."
        return [Notice("rows-left-out", severity, text)] if len(others) else []

    def describe(self, header: str, *, numeric: bool = False) -> Column:
        """What a column holds. `numeric` insists on numbers."""
        name = _name_and_unit(header)[0]
        if not name or sum(_name_and_unit(other)[0] == name for other in self.cells) > 1:
            name = header  # only the unit tells it from another column
        if not numeric and not self.share_of_numbers(header) >= _MOSTLY_NUMBERS:
            return Column(name, numeric=False)
        written = self.unit(header)
        dimension = UNITS[written].dimension if written else ""
        if dimension == "stress" and "modulus" in (names.measured_property(name) or ""):
            return Column(name, True, written, "GPa")
        if dimension == "time" and names.is_age(name):
            return Column(name, True, written, "days")
        return Column(name, True, written, _HOUSE_UNITS.get(dimension, written))

    def read(self, header: str, column: Column) -> pd.Series:
        """The values in the column's `unit`, with NaN for gaps. With no unit stated, `written` is assumed."""
        if not column.numeric:
            return pd.Series(self.cells[header].map(lambda text: " ".join(text.casefold().split()) or np.nan))
        values, stated = self.table.unread_numbers(header), self.unit(header) or column.written
        if column.unit:
            if not find_unit(stated, column.unit):
                mend = f"Use one of: {', '.join(units_like(column.unit))}"
                raise self.error(f"The model takes this in {column.unit}, not {stated}", mend, column=header)
            values = convert(values, stated, column.unit)
        # Twelve figures, so that neither a change of unit nor of file format reorders the rows.
        return pd.Series([float(f"{value:.12g}") for value in values.tolist()])


def _name_and_unit(header: str) -> tuple[str, str]:
    """The "days" of "fc 28 days" says when the test was made, and is no unit."""
    name, unit = (header, "") if _ENDS_IN_AN_AGE.search(header) else split_header(header)
    return name.strip(), unit


def estimates_among(headers: Collection[str]) -> list[str]:
    """The columns that `modulus` or `predict` worked out, where the table is their output."""
    of_modulus = estimated_headers(headers, [ESTIMATE_MARK], (*ESTIMATES, *REMARKS))
    return of_modulus + estimated_headers(headers, ["extrapolates"], PREDICTIONS)


def unused_columns(headers: Iterable[str]) -> list[Notice]:
    """A note that names them, if there are any."""
    quoted = [f'"{header}"' for header in headers]
    return [Notice("unread-column", "note", f"Columns not used: {listed(quoted)}.")] if quoted else []
