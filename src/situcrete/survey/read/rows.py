"""The rows of a survey's table, gathered by location."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from situcrete.core.arrays import Bools, Floats, Ints, Texts
from situcrete.core.cells import FLAGS
from situcrete.core.errors import InputError
from situcrete.core.notices import Answer
from situcrete.core.wording import folded, listed
from situcrete.standards.grouped import Samples
from situcrete.survey.cell_words import is_reason
from situcrete.survey.columns import MOST_READINGS
from situcrete.tables.table import Table


class Rows:
    """Arrays are by row unless they are said to be by location.

    With a laboratory's sheet, `frame` is the table's with the cores filled in. It has a further row for each
    core that has a location of its own, and `on_sheet` gives the position of each row's core there, or -1.
    """

    def __init__(
        self,
        table: Table,
        frame: pd.DataFrame | None = None,
        sheet: Table | None = None,
        on_sheet: Ints | None = None,
    ) -> None:
        frame = table.frame if frame is None else frame
        self.table, self.sheet = table, sheet
        self.on_sheet = np.full(len(frame), -1) if on_sheet is None else on_sheet
        self.numbers: Ints = frame.index.to_numpy()
        self._columns = {str(name): column.to_numpy() for name, column in frame.items()}
        names = np.arange(1, len(frame) + 1).astype(str).astype(object)
        if "location" in self:
            names = self.text("location")
            self.refuse(names == "", "The location is missing", "Name it on every row", "location")
        self.of, distinct = pd.factorize(self._told_apart(names))
        self.locations: Texts = np.asarray(distinct, dtype=object)
        self.size = len(self.locations)
        self.first: Ints = np.unique(self.of, return_index=True)[1]
        self.counts: Ints = np.bincount(self.of)

    def _told_apart(self, names: Texts) -> Texts:
        """A name that two regions or mixes use, as C1 on two floors, gains the group's before it."""
        for group in ("region", "mix"):
            if group in self and len(set(names)) < len(names):
                given = pd.Series(self.text(group)).replace("", None)
                same = given.map(folded, na_action="ignore")
                shared = (same.groupby(names).transform("nunique") > 1) & given.notna()
                first_spelling = given.groupby(same).transform("first").fillna("")
                names = np.where(shared, first_spelling + " / " + names, names)
        return names

    def __contains__(self, name: str) -> bool:
        return name in self._columns

    @property
    def repeated(self) -> bool:
        return self.size < len(self.of)

    def number(self, name: str) -> Floats:
        return self._columns[name] if name in self else np.full(len(self.numbers), np.nan)

    def ticked(self, name: str) -> Bools:
        return np.asarray(self.number(name) == 1)

    def text(self, name: str) -> Texts:
        return self._columns[name] if name in self else np.full(len(self.numbers), "", dtype=object)

    def chosen(self, name: str, choices: Sequence[str]) -> Floats:
        """Each cell's place among the `choices`; NaN where it is empty."""
        return self.coded(name, {choice: place for place, choice in enumerate(choices)})

    def coded(self, name: str, codes: Mapping[str, float]) -> Floats:
        values = pd.Series(self.text(name)).map(codes) if name in self else self.number(name)
        return np.asarray(values, dtype=np.float64)

    def joined(self, name: str) -> Texts:
        """By location, the different texts on its rows."""
        if not self.repeated:
            return self.text(name)
        joined = np.full(self.size, "", dtype=object)
        for location, text in dict.fromkeys(zip(self.of.tolist(), self.text(name), strict=True)):
            if text:
                joined[location] += f"; {text}" if joined[location] else text
        return joined

    def reasons(self, name: str) -> Texts:
        """A column of reasons to exclude; "" where there is none."""
        if name not in self:
            return self.text(name)
        ticks = np.array([FLAGS.get(text.lower()) == 1 for text in self.text(name)])
        self.refuse(ticks, "An exclusion needs a reason", "Write the reason in the cell", name)
        return np.where([is_reason(text) for text in self.text(name)], self.text(name), "")

    @cached_property
    def kept(self) -> Bools:
        return np.asarray(self.reasons("exclude") == "")

    def reading(self, name: str) -> Floats:
        """A column of numbers without the rows that the user excludes."""
        return np.where(self.kept, self.number(name), np.nan)

    def samples(self, values: Floats) -> Samples:
        return Samples.of(values, self.of, self.size)

    def any(self, chosen: Bools) -> Bools:
        """By location."""
        return np.bincount(self.of[chosen], minlength=self.size) > 0

    def single(self, name: str, values: Floats | None = None) -> Floats:
        """By location, the value on which its rows agree. It need be on only one of them."""
        values = self.number(name) if values is None else values
        if not self.repeated:
            return values
        samples = self.samples(values)
        if (differ := samples.highest > samples.lowest).any():
            raise self.repeat_error(differ, name)
        return samples.lowest

    def matrix(self, values: Floats) -> Floats:
        """By location, all its readings in one row, padded with NaN. `values` has a column per series."""
        if not self.repeated:
            return values
        row, column = np.nonzero(~np.isnan(values))
        order = np.argsort(self.of[row], kind="stable")
        owner = self.of[row][order]
        counts = np.bincount(owner, minlength=self.size)
        cause = f"The location has more than {MOST_READINGS} readings"
        self.refuse_at(counts > MOST_READINGS, cause, "Give each test location its own name")
        gathered = np.full((self.size, max(1, counts.max())), np.nan)
        place = np.arange(len(owner)) - (np.cumsum(counts) - counts)[owner]
        gathered[owner, place] = values[row, column][order]
        return gathered

    def refuse(
        self, where: Bools, cause: str, mend: str, column: str | None = None, answers: Sequence[Answer] = ()
    ) -> None:
        """Raise an error at the first of these rows, or at its core's on the laboratory's sheet."""
        if not where.any():
            return
        at = int(where.argmax())
        on_site = (
            at < len(self.table) and column is not None and not (self.sheet and self.sheet.header(column))
        )
        if self.sheet and self.on_sheet[at] >= 0 and not on_site:
            raise self.sheet.error(cause, mend, at=self.on_sheet[at], column=column, answers=answers)
        raise self.table.error(cause, mend, at=at, column=column, answers=answers)

    def refuse_at(
        self, where: Bools, cause: str, mend: str, column: str | None = None, answers: Sequence[Answer] = ()
    ) -> None:
        """As `refuse`, by location."""
        self.refuse(where[self.of], cause, mend, column, answers)

    def listed(self, chosen: Bools) -> str:
        """The names of the chosen locations, for a note."""
        return listed(self.locations[chosen])

    def repeat_error(self, where: Bools, differing: str = "") -> InputError:
        location = int(where.argmax())
        own = np.flatnonzero(self.of == location)
        cause = f'Location "{self.locations[location]}" is repeated, in {self.table.rows_named(own)}'
        if differing:
            cause += f", with more than one {differing.replace('_', ' ')}"
        if where.sum() > 1:
            cause += f". Also repeated: {self.listed(where & (np.arange(self.size) != location))}"
        mend = 'Give each location its own name. If each row is one impact, number them in a column "impact"'
        return self.table.error(cause, mend, at=own[1], column=differing or "location")


def written(values: Any) -> str:
    return ", ".join(f"{value:g}" for value in values if not np.isnan(value))
