"""What each column means: as the user says, as its header says, or as its header and cells suggest."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import groupby, product

from situcrete.core.glossary import Match, Quantity, key, match_header, mentions, split_header, words
from situcrete.core.notices import Notice
from situcrete.core.parsers import units_in
from situcrete.core.statistics import AVERAGES
from situcrete.core.units import find_unit
from situcrete.core.wording import folded
from situcrete.tables.body import Body
from situcrete.tables.cells import WORD
from situcrete.tables.fit import counts_rows, fitting_units, share_readable, stated_unit
from situcrete.tables.headers import Header
from situcrete.tables.layout import Basis, Column
from situcrete.tables.schema import Schema, split_numbered
from situcrete.tables.suggest.across import find_across
from situcrete.tables.suggest.dates import join_dates, take_dates
from situcrete.tables.suggest.groups import LEAST_GROUP, take_groups, take_label
from situcrete.tables.suggest.rest import only_shares_a_name, take_rest
from situcrete.tables.suggest.rivals import settle_rivals

_LEAST_RUN = 5  # numbered columns that are repeats whatever their name
_MOSTLY = 0.8

Family = tuple[str, ...]
"""One header, or those of numbered repeats."""


def recognise(schema: Schema, header: Header) -> str:
    """The quantity that a header may name, by its words alone."""
    return next(filter(None, (_recognised(schema, text) for text in header.spellings if text)), "")


@lru_cache(maxsize=8192)
def _recognised(schema: Schema, text: str) -> str:
    for across in schema.across:
        if across.zero and key(text) in ("0", *map(key, across.zero)):
            return across.key
    if match := schema.match_any(text):
        return match.quantity.name if len(text) > 1 else ""  # one letter is as likely a specimen's name
    match = (numbered := split_numbered(text)) and schema.match_any(numbered.stem)
    return match.quantity.name if match and match.quantity.repeats else ""


def find_meanings(
    body: Body, schema: Schema, given: Mapping[str, Column]
) -> tuple[list[Column], str, list[Notice]]:
    """Each column, the quantity that lies across some of them, and the questions left. `given` ones stand."""
    found = dict(given)
    guess = _Meanings(body, schema, found)
    guess.take_named(strictly=True)
    join_dates(body, schema, found)
    guess.take_repeats()
    across = find_across(body, schema, found)
    for _ in range(2):  # one guess may be the column that another needs beside it
        for offers in (guess.named_loosely, guess.named_among_words, guess.told_by_values):
            guess.take_guesses(offers)
    guess.take_named(strictly=False, taken=across)
    take_dates(body, schema, found)
    join_dates(body, schema, found)
    take_groups(body, schema, found)
    if len(body) > 1 or across:
        take_label(body, schema, found)
    if schema.rest:
        take_rest(body, schema, found)
    questions = list(settle_rivals(body, schema, found, guess.ranks))
    return [found.get(header, Column(header)) for header in body.cells], across, questions


class _Meanings:
    """Adds to `found` the columns whose headers name a quantity, or hint at one.

    `ranks` holds the place of each header among its quantity's spellings, the best first.
    `runs` holds each family of numbered headers, and its stem.
    """

    def __init__(self, body: Body, schema: Schema, found: dict[str, Column]) -> None:
        self.body, self.schema, self.found = body, schema, found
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
            if only_shares_a_name(name, cells, match, self.schema):
                continue
            match = (match.unit_text and self._named_in(name, match.unit_text)) or match
            contested = any(self.named_loosely((name,), other) for other in self.schema.quantities)
            in_doubt = contested and not stated_unit(name, cells)
            in_doubt = in_doubt and (counts_rows(cells) or matches[match.quantity.name] > 1)
            if not strictly or not (in_doubt or share_readable(cells, match.quantity) == 0):
                self.take((name,), match.quantity, "header", match.unit_text)
                self.ranks[name] = match.rank

    def take_repeats(self) -> None:
        """Numbered columns, such as "R1" and "R2", whose stem names a quantity that may be repeated."""
        for family, quantity in product(self.runs, self.schema.quantities):
            match = quantity.repeats and self._match(family, quantity, quantity.spellings + quantity.stems)
            if not match or not self.found.keys().isdisjoint(family) or self._has_one_column(quantity):
                continue
            if only_shares_a_name(family[0], self.body.cells[family[0]], match, self.schema):
                continue
            if any(share_readable(self.body.cells[header], quantity) > 0 for header in family):
                self.take(family, quantity, "header", match.unit_text)

    def _has_one_column(self, quantity: Quantity) -> bool:
        """Loads side by side add no rows to a sheet that gives their mean strength."""
        derived = [step.name for step in self.schema.derived if quantity.name in step.inputs]
        names = [quantity.name, *derived] if quantity.repeats == "rows" else [quantity.name]
        return quantity.repeats != "apart" and bool(self.headers_of(*names))

    def _named_in(self, header: str, unit: str) -> Match | None:
        """The quantity that has this name and such a unit: "Dia (mm)" is a diameter, and no "día"."""
        alike = [other for other in self.schema.quantities if other.unit and find_unit(unit, other.unit)]
        return match_header(header, alike)

    def _match(self, family: Family, quantity: Quantity, spellings: tuple[str, ...]) -> Match | None:
        spelled = [replace(quantity, spellings=spellings)]
        return next(filter(None, (match_header(text, spelled) for text in self.spellings(family))), None)

    def named_loosely(self, family: Family, quantity: Quantity) -> bool:
        return bool(quantity.loose and self._match(family, quantity, quantity.loose))

    def named_among_words(self, family: Family, quantity: Quantity) -> bool:
        """A quantity that has a unit needs one in the header too, or in a note."""
        text = self.spellings(family)[0]
        noted = any(quantity.unit in units_in(note.text) for note in self.body.notes)
        has_unit = bool(stated_unit(text, self.body.cells[family[0]])) or noted or not quantity.unit
        return has_unit and mentions(split_header(text)[0], quantity.cues) and not self._bars(text, quantity)

    def _bars(self, header: str, quantity: Quantity) -> bool:
        """Whether a header has a word that keeps it from being guessed to be this quantity."""
        return mentions(header, self.schema.harmless + quantity.not_cues)

    def told_by_values(self, family: Family, quantity: Quantity) -> bool:
        text = self.spellings(family)[0]
        if quantity.pattern:
            texts = self.body.cells[family[0]].distinct
            return bool(texts) and all(map(quantity.pattern.fullmatch, texts))
        if not quantity.by_values or quantity.kind == "moment" or self._bars(text, quantity):
            return False
        if quantity.kind != "number":
            return True
        if quantity.unit:
            return bool(stated_unit(text, self.body.cells[family[0]]))
        return len(family) >= _LEAST_RUN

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
            if any(len(family) > 1 for family in families):  # repeats, and their mean beside them
                families = [family for family in families if AVERAGES.isdisjoint(words(family[0]))]
            if len(families) > 1 and beside:  # of two lengths, a core's is on the cores' rows alone
                rows = self.body.filled(beside)
                families = [family for family in families if (self.body.filled(family) == rows).all()]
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
        rows = self.body.filled(others)
        shared = (self.body.filled(family) & rows).sum()
        mostly_on_their_rows = 2 * shared > self.body.filled(family).sum()
        on_most_of_their_rows = shared > 0 and shared >= _MOSTLY * rows.sum()
        return bool(mostly_on_their_rows or (on_most_of_their_rows and not quantity.read))

    def _fits(self, family: Family, quantity: Quantity) -> bool:
        cells, text = self.body.cells[family[0]], self.body.headers[family[0]].spellings[0]
        if quantity.kind != "text":
            named = self.named_loosely(family, quantity) and bool(stated_unit(text, cells))
            # Hours may count up as row numbers do, but no column of those is headed "Time".
            is_time = quantity.unit == "days" and (named or self.schema.match(text))
            counts = counts_rows(cells) and not is_time
            # A height of 1.2 m on rows with no core is the location's.
            beside = self.headers_of(*quantity.beside)
            usual = not named or bool(beside and (cells.filled & ~self.body.filled(beside)).any())
            return bool(fitting_units(text, cells, quantity, usual=usual)) and not counts
        if quantity.read:
            return share_readable(cells, quantity) > 0 or (bool(quantity.beside) and cells.share(WORD) > 0)
        if stated_unit(text, cells) or (cells.numbers() % 1 > 0).any():
            return False  # a name is no measurement
        # A group's rows are several, and stand together.
        runs = [name for name, _ in groupby(cells[cells.filled].map(folded))]
        return not quantity.fills_down or 1 < len(runs) == len(set(runs)) <= len(cells) / LEAST_GROUP
