"""What each column means: as the user says, as its header says, or as its header and cells suggest."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby

import numpy as np
import pandas as pd

from situcrete.core.arrays import Bools
from situcrete.core.glossary import Match, Quantity, key, match_header, mentions, split_header, words
from situcrete.core.notices import Answer, Notice
from situcrete.core.parsers import units_in
from situcrete.core.statistics import AVERAGES
from situcrete.core.units import find_unit
from situcrete.core.wording import folded
from situcrete.tables.body import ABOVE_ANY_HEADING, GAPS, IMPLIED, Body
from situcrete.tables.cells import DATED, WORD
from situcrete.tables.fit import counts_rows, fitting_units, share_readable, stated_unit
from situcrete.tables.headers import Header
from situcrete.tables.layout import Basis, Column
from situcrete.tables.schema import IGNORE, Schema, split_numbered
from situcrete.tables.suggest.across import find_across
from situcrete.tables.suggest.dates import join_dates
from situcrete.tables.suggest.rest import only_shares_a_name, take_rest

LEAST_GROUP = 3
"""Rows under each sheet, block or heading, for these to be read as groups."""
_LEAST_RUN = 5  # numbered columns that are repeats whatever their name
_MOSTLY = 0.8

Family = tuple[str, ...]
"""One header, or those of numbered repeats."""


def recognise(schema: Schema, header: Header) -> str:
    """The quantity that a header may name, by its words alone."""
    return next(filter(None, (_recognised(schema, text) for text in header.spellings if text)), "")


@lru_cache(maxsize=8192)
def _recognised(schema: Schema, text: str) -> str:
    if text == "0":
        return next((across.key for across in schema.across if across.zero), "")
    if match := schema.match_any(text):
        return match.quantity.name if len(text) > 1 else ""  # one letter is as likely a specimen's name
    match = (numbered := split_numbered(text)) and schema.match_any(numbered.stem)
    return match.quantity.name if match and match.quantity.repeats else ""


def find_meanings(
    body: Body, schema: Schema, given: Mapping[str, Column]
) -> tuple[list[Column], str, list[Notice]]:
    """Each column, the quantity that lies across some of them, and the questions left. `given` ones stand."""
    guess = _Meanings(body, schema, dict(given))
    guess.take_named(strictly=True)
    join_dates(body, schema, guess.found)
    guess.take_repeats()
    across = find_across(body, schema, guess.found)
    for _ in range(2):  # one guess may be the column that another needs beside it
        for offers in (guess.named_loosely, guess.named_among_words, guess.told_by_values):
            guess.take_guesses(offers)
    guess.take_named(strictly=False, taken=across)
    guess.take_dates()
    join_dates(body, schema, guess.found)
    guess.take_groups()
    guess.take_label(lone_row=bool(across))
    if schema.rest:
        take_rest(body, schema, guess.found)
    guess.settle_rivals()
    return [guess.found.get(header, Column(header)) for header in body.cells], across, guess.questions


class _Meanings:
    def __init__(self, body: Body, schema: Schema, found: dict[str, Column]) -> None:
        self.body, self.schema, self.found = body, schema, found
        self.questions: list[Notice] = []
        self.ranks: dict[str, int] = {}
        runs: dict[str, list[str]] = defaultdict(list)
        for name in body.headers:
            if numbered := split_numbered(name):
                runs[numbered.stem].append(name)
        # A lone "R2" is more likely a measure of fit than a second impact.
        self.runs = {
            tuple(names): stem
            for stem, names in runs.items()
            if len(names) > 1 or split_numbered(names[0]) == (stem, "1")
        }

    def unread(self) -> list[str]:
        return [header for header in self.body.headers if header not in self.found]

    def headers_of(self, *meanings: str) -> list[str]:
        return [column.header for column in self.found.values() if column.meaning in meanings]

    def filled(self, headers: Sequence[str]) -> Bools:
        return np.asarray(np.any([self.body.cells[header].filled for header in headers], axis=0))

    def spellings(self, family: Family) -> list[str]:
        """For repeats, without their numbers."""
        spellings = self.body.headers[family[0]].spellings
        if family not in self.runs:
            return spellings
        return [numbered.stem if (numbered := split_numbered(text)) else text for text in spellings]

    def take(self, family: Family, quantity: Quantity, basis: Basis, unit: str = "") -> None:
        for repeat, header in enumerate(family, start=1):
            own = unit or split_header(self.body.headers[header].spellings[0])[1]
            numbered = split_numbered(header) if family in self.runs and quantity.repeats else None
            number = int(numbered.number) if numbered and numbered.number.isdecimal() else repeat
            self.found[header] = Column(header, quantity.name, basis, own, repeat=number if numbered else 0)

    def take_named(self, *, strictly: bool, taken: str = "") -> None:
        """At first only where the cells fit: another quantity may share the header, as "Core" shows."""
        sharing = Counter(header.group for header in self.body.headers.values())
        matches = Counter(match.quantity.name for match in map(self.schema.match, self.body.headers) if match)
        for name in self.unread():
            header = self.body.headers[name]
            spellings = header.spellings[: 2 if sharing[header.group] > 1 else 3]
            match = next(filter(None, map(self.schema.match, spellings)), None)
            if not match or match.quantity.name == taken:
                continue
            cells = self.body.cells[name]
            if self.schema.rest and self._only_shares_a_name(name, match):
                continue
            match = (match.unit_text and self._named_in(name, match.unit_text)) or match
            contested = any(self.named_loosely((name,), other) for other in self.schema.quantities)
            in_doubt = (
                contested
                and not stated_unit(name, cells)
                and (counts_rows(cells) or matches[match.quantity.name] > 1)
            )
            if not strictly or not (in_doubt or share_readable(cells, match.quantity) == 0):
                self.take((name,), match.quantity, "header", match.unit_text)
                self.ranks[name] = match.rank

    def take_repeats(self) -> None:
        for family in self.runs:
            for quantity in self.schema.quantities:
                match = quantity.repeats and self._match(
                    family, quantity, (*quantity.spellings, *quantity.stems)
                )
                # Loads side by side add no rows to a sheet that gives their mean strength.
                given = [
                    step.name
                    for step in self.schema.derived
                    if quantity.repeats == "rows" and quantity.name in step.inputs
                ]
                single = quantity.repeats != "apart" and self.headers_of(quantity.name, *given)
                if match and self.schema.rest and self._only_shares_a_name(family[0], match):
                    continue
                if (
                    match
                    and not single
                    and set(family) <= set(self.unread())
                    and self._readable(family, quantity)
                ):
                    self.take(family, quantity, "header", match.unit_text)

    def _only_shares_a_name(self, header: str, match: Match) -> bool:
        return only_shares_a_name(header, self.body.cells[header], match, self.schema)

    def _named_in(self, header: str, unit: str) -> Match | None:
        """The quantity that has this name and such a unit: "Dia (mm)" is a diameter, and no "día"."""
        alike = [
            quantity
            for quantity in self.schema.quantities
            if quantity.unit and find_unit(unit, quantity.unit)
        ]
        return match_header(header, alike)

    def _match(self, family: Family, quantity: Quantity, spellings: tuple[str, ...]) -> Match | None:
        spelled = [replace(quantity, spellings=spellings)]
        return next(filter(None, (match_header(text, spelled) for text in self.spellings(family))), None)

    def _readable(self, family: Family, quantity: Quantity) -> bool:
        return any(share_readable(self.body.cells[header], quantity) > 0 for header in family)

    def named_loosely(self, family: Family, quantity: Quantity) -> bool:
        return bool(quantity.loose and self._match(family, quantity, quantity.loose))

    def named_among_words(self, family: Family, quantity: Quantity) -> bool:
        """A quantity that has a unit needs one in the header too, or in a note."""
        text = self.spellings(family)[0]
        noted = any(quantity.unit in units_in(note.text) for note in self.body.notes)
        has_unit = bool(stated_unit(text, self.body.cells[family[0]])) or noted or not quantity.unit
        return (
            has_unit
            and mentions(split_header(text)[0], quantity.cues)
            and not mentions(text, self.schema.harmless + quantity.not_cues)
        )

    def told_by_values(self, family: Family, quantity: Quantity) -> bool:
        text = self.spellings(family)[0]
        if quantity.pattern:
            texts = self.body.cells[family[0]].distinct
            return bool(texts) and all(map(quantity.pattern.fullmatch, texts))
        if (
            not quantity.by_values
            or quantity.kind == "moment"
            or mentions(text, self.schema.harmless + quantity.not_cues)
        ):
            return False
        if quantity.kind != "number":
            return True
        return (
            bool(stated_unit(text, self.body.cells[family[0]]))
            if quantity.unit
            else len(family) >= _LEAST_RUN
        )

    def take_guesses(self, offers: Callable[[Family, Quantity], bool]) -> None:
        """Give each quantity that has no column the only one that `offers` itself and fits."""
        for quantity in self.schema.quantities:
            beside = self.headers_of(*quantity.beside)
            guessable = quantity.loose or quantity.cues or quantity.by_values or quantity.pattern
            taken = [self.found[header] for header in self.headers_of(quantity.name)]
            if not guessable or any(column.repeat for column in taken) or (quantity.beside and not beside):
                continue
            families = [
                family
                for family in self._unread_families(quantity)
                # Repeats may stand beside their mean.
                if not taken or (quantity.repeats == "apart" and len(family) > 1)
                if offers(family, quantity) and self._fits(family, quantity)
                if not beside or self._stands_beside(family, beside, quantity)
            ]
            if len(families) == 1:
                self.take(families[0], quantity, "header" if offers == self.named_loosely else "guess")

    def _unread_families(self, quantity: Quantity) -> Iterator[Family]:
        unread = set(self.unread())
        runs = [family for family in self.runs if unread.issuperset(family)]
        yield from runs if quantity.repeats else ()
        in_runs = {header for family in runs if len(family) > 1 for header in family}
        yield from ((header,) for header in self.unread() if header not in in_runs)

    def _stands_beside(self, family: Family, others: list[str], quantity: Quantity) -> bool:
        """A measurement is on most of their rows. A word, such as a bar's, may be on only one."""
        rows = self.filled(others)
        shared = (self.filled(family) & rows).sum()
        return bool(
            2 * shared > self.filled(family).sum()
            or (not quantity.read and shared >= _MOSTLY * rows.sum() > 0)
        )

    def _fits(self, family: Family, quantity: Quantity) -> bool:
        cells, text = self.body.cells[family[0]], self.body.headers[family[0]].spellings[0]
        if quantity.kind != "text":
            named = self.named_loosely(family, quantity) and bool(stated_unit(text, cells))
            # Hours may count up as row numbers do, but no column of those is headed "Time".
            counts = counts_rows(cells) and not (
                quantity.unit == "days" and (named or self.schema.match(text))
            )
            return bool(fitting_units(text, cells, quantity, usual=not named)) and not counts
        if quantity.read:
            return share_readable(cells, quantity) > 0 or (bool(quantity.beside) and cells.share(WORD) > 0)
        if stated_unit(text, cells) or (cells.numbers() % 1 > 0).any():
            return False  # a name is no measurement
        # A group's rows are several, and stand together.
        runs = [name for name, _ in groupby(cells[cells.filled].map(folded))]
        return not quantity.fills_down or 1 < len(runs) == len(set(runs)) <= len(cells) / LEAST_GROUP

    def take_dates(self) -> None:
        """Columns of dates are the moments that have none, in order, if there are as many of each."""
        wanted = [
            quantity
            for quantity in self.schema.quantities
            if quantity.kind == "moment" and quantity.by_values and not self.headers_of(quantity.name)
        ]
        dated = [
            header for header in self.unread() if DATED.match("".join(self.body.cells[header].distinct[:1]))
        ]
        for header, quantity in (
            zip(dated, wanted[-len(dated) :], strict=True) if 0 < len(dated) <= len(wanted) else ()
        ):
            self.take((header,), quantity, "guess")

    def take_groups(self) -> None:
        for header in (
            name for name in IMPLIED if name != GAPS and name in self.body.cells and name not in self.found
        ):
            counts = pd.Series(self.body.cells[header].texts).value_counts()
            if (
                not self.schema.grouping
                or len(counts) < 2
                or not {"", ABOVE_ANY_HEADING}.isdisjoint(counts.index)
                or counts.min() < LEAST_GROUP
            ):
                continue
            if self.schema[self.schema.grouping].repeats or not self.headers_of(self.schema.grouping):
                self.found[header] = Column(header, self.schema.grouping, "guess")

    def take_label(self, *, lone_row: bool) -> None:
        if not self.schema.label or self.headers_of(self.schema.label) or len(self.body) < 2 - lone_row:
            return
        groups = [
            self.body.cells[column.header]
            for column in self.found.values()
            if column.meaning in self.schema and self.schema[column.meaning].fills_down
        ]
        # A name may come again at another value of a key, such as another count of cycles.
        for header in self.headers_of(*(across.key for across in self.schema.across if across.zero)):
            if len(self.body.cells[header].distinct) == len(self.body):
                return
            groups.append(self.body.cells[header])
        for header in self.unread():
            cells = self.body.cells[header]
            if cells.filled.all() and cells.share(WORD) > _MOSTLY:
                names = pd.DataFrame([each.filled_down(~each.filled).codes for each in (cells, *groups)]).T
                if not names.duplicated().any():
                    self.take((header,), self.schema[self.schema.label], "guess")
                    return

    def settle_rivals(self) -> None:
        """Of columns with one meaning: number them as repeats, or keep the best named, or ask."""
        for quantity in self.schema.quantities:
            columns = [
                self.found[header] for header in self.body.cells if header in self.headers_of(quantity.name)
            ]
            plain = [column for column in columns if not (column.repeat or column.across or column.piece)]
            plain = self._without_shares(plain, quantity)
            means = [column for column in plain if not AVERAGES.isdisjoint(words(column.header))]
            if quantity.repeats == "rows" and len(means) == 1 < len(plain) and means[0].basis != "stated":
                plain.remove(self.found.pop(means[0].header))  # each specimen's own result stands beside it
            numbers = [column.repeat for column in columns if column.repeat]
            if quantity.repeats == "rows" and numbers and len(plain) == 1:
                self.found[plain[0].header] = replace(plain[0], repeat=max(numbers) + 1)
            if len(plain) < 2 or np.sum([self.filled([column.header]) for column in plain], axis=0).max() < 2:
                continue  # columns that are never filled on the same row are one column
            best, second, *_ = ranked = sorted(
                plain, key=lambda column: (column.basis != "stated", self.ranks.get(column.header, 0))
            )
            if quantity.optional and not quantity.repeats and best.basis != "stated":
                finest = max(plain, key=lambda column: len(self.body.cells[column.header].distinct))
                for column in set(plain) - {finest}:  # no result needs it, so it is worth no question
                    del self.found[column.header]
                continue
            alike = key(best.header) == key(second.header)
            if quantity.repeats and (alike or second.basis != "header" or quantity.kind == "text"):
                first = 1 + max(column.repeat for column in columns)
                self.found |= {
                    column.header: replace(column, repeat=at) for at, column in enumerate(plain, first)
                }
                continue
            best_rank, second_rank = (self.ranks.get(column.header, -1) for column in (best, second))
            if best_rank == second_rank or (best_rank > 0 and quantity.kind != "text"):
                self._ask_which(quantity, ranked)
            for column in ranked[1:]:
                del self.found[column.header]

    def _without_shares(self, rivals: list[Column], quantity: Quantity) -> list[Column]:
        """A percentage beside the amount itself, as "Rubber (%)" beside "Rubber (kg/m³)", is left unread."""
        amounts = [column for column in rivals if (column.unit or self.body.cells[column.header].unit) != "%"]
        if not amounts or quantity.unit in ("", "%"):
            return rivals
        for column in set(rivals) - set(amounts):
            del self.found[column.header]
        return amounts

    def _ask_which(self, quantity: Quantity, rivals: list[Column]) -> None:
        first, second = (column.header for column in rivals[:2])
        answers = [
            Answer(f'It is "{kept.strip()}"', "column", f"{left}={IGNORE}")
            for kept, left in ((first, second), (second, first))
        ]
        text = f'Both "{first}" and "{second.strip()}" could be the {quantity.label}.'
        self.questions.append(
            self.body.notice("two-columns", "question", text, column=first, answers=answers)
        )
