"""What a job sees of a user's sheet: typed values in house units, and everything that was not read."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd

from situcrete.core.arrays import Bools, Floats, Ints, Texts
from situcrete.core.glossary import Quantity, split_header
from situcrete.core.notices import Answer, Notice
from situcrete.files.disk import OTHER_ENCODING, FilePath, linked_path
from situcrete.tables.body import IMPLIED, Body
from situcrete.tables.cells import NUMBER, Cells
from situcrete.tables.fit import counts_rows, fitting_units, stated_unit
from situcrete.tables.layout import Column
from situcrete.tables.schema import IGNORE, Schema
from situcrete.tables.values import read_numbers

TableInput = FilePath | pd.DataFrame

REPEAT = "repeat"
"""The frame's column that numbers repeats which have become rows."""
_MOST_OFFERED = 6


@dataclass(frozen=True, eq=False, repr=False)
class Table(Body):
    """A table, as `reading.read_table` gives it. It belongs in the job's result, as the record of its input.

    Attributes
    ----------
    frame
        A column for each quantity that the sheet has, indexed by the file's row numbers. Empty cells are NaN,
        or "" in text. A row number comes twice if sheets are joined, or if values lie across the columns.
    found
        The rows as the sheet has them, before any became several or was left out by the job.
    notices
        What was guessed, set aside or is still in question. Pass them to `try_other_readings`.
    """

    frame: pd.DataFrame
    schema: Schema
    found: Body
    notices: tuple[Notice, ...] = ()
    linked_files: list[Path] = field(default_factory=list)

    def __contains__(self, name: str) -> bool:
        return name in self.frame

    @property
    def sha256(self) -> str:
        return self.grid.sha256

    def numbers(self, name: str) -> Floats:
        """A quantity's values; all NaN if the sheet has none."""
        return self.frame[name].to_numpy() if name in self else np.full(len(self), np.nan)

    def texts(self, name: str) -> Texts:
        """A quantity's texts; all "" if the sheet has none."""
        return self.frame[name].to_numpy(object) if name in self else np.full(len(self), "", dtype=object)

    def series(self, name: str) -> list[str]:
        """The frame's columns for a quantity's repeats, such as "rebound_1", in order."""
        repeats = sorted({column.repeat for column in self.layout.columns_of(name)})
        return [own for repeat in repeats if (own := f"{name}_{repeat}") in self]

    def column(self, header: str) -> Column:
        return next(column for column in self.layout.columns if column.header == header)

    @property
    def unread(self) -> dict[str, Cells]:
        """By header, the columns that have no meaning and are not empty. The user may have renamed them."""
        return {
            column.renamed or column.header: self.cells[column.header]
            for column in self.layout.columns
            if not column.meaning and column.header not in IMPLIED and self.cells[column.header].filled.any()
        }

    def unread_numbers(self, header: str) -> Floats:
        """An unread column as numbers, in the unit that it is written in. Any other cell is asked about."""
        column = next(column for column in self.layout.columns if header == (column.renamed or column.header))
        unit = stated_unit(header, self.cells[column.header])
        return read_numbers(
            self, replace(column, unit=unit), Quantity(header, unit=unit), self.cells[column.header]
        )

    @property
    def carried_headers(self) -> list[str]:
        """Of the unread and the ignored columns, which a result's tables carry along."""
        columns = (column for column in self.layout.columns if column.meaning in ("", IGNORE))
        return [column.header for column in columns if column.header in self.headers]

    def carried(self) -> pd.DataFrame:
        """Those columns, under any names that the user has given them."""
        columns = map(self.column, self.carried_headers)
        carried = {
            column.renamed or column.header: as_typed(self.cells[column.header], column) for column in columns
        }
        return pd.DataFrame(carried, index=self.frame.index)

    def numbered_names(self) -> list[str]:
        """The names, such as locations, that a DataFrame gave as integers."""
        if self.grid.file:
            return []
        return [
            column.meaning
            for column in self.layout.columns
            if self.schema.kind_of(column.meaning) == "text"
            and set(map(type, self.found.cells[column.header].raw)) == {int}
        ]

    def assign(self, **columns: Any) -> Self:
        return replace(self, frame=self.frame.assign(**columns))

    def with_notices(self, *notices: Notice) -> Self:
        return replace(self, notices=(*self.notices, *notices))

    def with_rows(self, kept: Bools | Ints) -> Self:
        return replace(super().with_rows(kept), frame=self.frame.iloc[kept])

    def with_meaning(self, header: str, meaning: str) -> Self:
        """With a record that the job has used an unread column as this; or with "", not used a read one."""
        columns = (
            replace(column, meaning=meaning) if column.header == header else column
            for column in self.layout.columns
        )
        notices = (
            notice
            for notice in self.notices
            if (notice.code, notice.where.column) != ("column-guessed", header)
        )
        return replace(self, layout=replace(self.layout, columns=tuple(columns)), notices=tuple(notices))

    def linked(self, written: str) -> Path:
        """The file that a cell names. Every path in a table goes through here."""
        self.linked_files.append(linked_path(self.grid.file and self.grid.file.path, written))
        return self.linked_files[-1]

    def require(self, *names: str) -> None:
        """Refuse the table unless it has one of these quantities, and offer the columns that could be one."""
        if any(name in self or self.series(name) for name in names):
            return
        quantities = [self.schema[name] for name in names if name in self.schema]
        answers = [answer for header in self.unread for answer in self.meanings_for(header, quantities)]
        example = Answer(
            "Say which column it is", "column", f"YOUR HEADER={quantities[0].label}", example=True
        )
        labels = " or ".join(quantity.label for quantity in quantities)
        raise self.error(
            f"There is no {labels} column among: {', '.join(self.headers)}",
            answers=[*answers[:_MOST_OFFERED], example, *self.other_encoding()],
        )

    def meanings_for(
        self, header: str, quantities: Sequence[Quantity], *, cautious: bool = False
    ) -> list[Answer]:
        """An answer for each of these quantities, and each unit, that an unread column's cells allow."""
        cells = self.unread[header]
        if counts_rows(cells):
            return []
        answers = []
        for quantity in quantities:
            for unit in fitting_units(header, cells, quantity):
                in_unit = f" ({unit})" if unit and not split_header(header)[1] else ""
                label = f'"{header}" holds {quantity.label}{in_unit}'
                statement = f"{header}={self._as_one_more(quantity, header)}{in_unit}"
                answers.append(Answer(label, "column", statement, cautious=cautious))
        return answers

    def _as_one_more(self, quantity: Quantity, header: str) -> str:
        """Numbered by its place, where the name alone would replace the column that is read."""
        further = quantity.repeats == "rows" and self.layout.columns_of(quantity.name)
        return f"{quantity.label} {100 + list(self.unread).index(header)}" if further else quantity.label

    def other_encoding(self) -> list[Answer]:
        """No detector tells a short file's code pages apart, so a question about its headers offers this."""
        in_doubt = self.grid.separator and not self.grid.encoding and not "".join(self.headers).isascii()
        return [OTHER_ENCODING] if in_doubt else []


def as_typed(cells: Cells, column: Column) -> Any:
    """Numbers, if every cell is a bare one and none is a name such as 007. Otherwise the cells as found."""
    bare = cells.share(NUMBER) == 1 and not cells.units.any() and (column.decimal or not cells.doubtful.any())
    if bare and not any(text[0] == "0" and text[1:2].isdecimal() for text in cells.distinct):
        return cells.numbers(column.decimal)
    return cells.raw
