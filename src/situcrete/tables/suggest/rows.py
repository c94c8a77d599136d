"""What each row under the header is: data, a heading, a summary, a note, or the header again."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats
from situcrete.core.glossary import key, words
from situcrete.core.statistics import AVERAGES, STATISTICS
from situcrete.tables.body import View
from situcrete.tables.cells import DATE, EMPTY, NUMBER, WORD, Cells
from situcrete.tables.headers import Header
from situcrete.tables.layout import Role
from situcrete.tables.schema import Schema
from situcrete.tables.suggest.shape import DEEPEST_HEADER, Recogniser

_LABEL_COLUMNS = 3
_SAMPLE = 2000  # different texts, which show the forms of a column's names
_LONGEST_HEADING = 6  # words
_MOST_CANDIDATES = 2000  # for summaries; more are a category and not a statistic
_NO_DIGITS = str.maketrans("", "", "0123456789")


@dataclass
class Roles:
    """By row number: each role but plain data; the guesses among them; and rows that cannot be placed."""

    roles: dict[int, Role] = field(default_factory=dict)
    doubtful: list[int] = field(default_factory=list)
    misplaced: dict[str, list[int]] = field(default_factory=dict)


def find_roles(view: View, stated: Mapping[int, Role], recognise: Recogniser, schema: Schema) -> Roles:
    """The user's `stated` roles stand."""
    found, rows, until = Roles(dict(stated)), _Rows(view), schema.until
    if until and (ends := view.rows[view.columns[0].texts == until]).size:
        found.roles |= dict.fromkeys(range(ends[0], view.rows[-1] + 1), "ignore")
    for at in np.flatnonzero(rows.filled & ~rows.has_reading).tolist():
        number = int(view.rows[at])
        if number in found.roles or (role := rows.role_without_readings(at)) == "header":
            found.roles.setdefault(number, "header")
            continue
        indented = schema.worded and rows.first[at] > rows.first[rows.readings].min()
        if indented and not view.sentence(number).endswith(":"):
            continue  # it goes on with the row above
        if role != "data":
            found.roles[number] = role
        if _is_header(view, number, recognise) and rows.has_reading[at : at + DEEPEST_HEADER + 1].any():
            cause = "Another table starts here, with other columns than the first"
            found.misplaced[cause] = view.rows[at:].tolist()
            break
        if rows.alone[at] and _is_unsplit(view.sentence(number)):
            found.misplaced[f'"{view.sentence(number)[:60]}" looks like a row typed into one cell'] = [number]
    rows.counted[np.isin(view.rows, [row for row, role in found.roles.items() if role != "data"])] = False
    for at, is_summary, sure in rows.summaries():
        if (number := int(view.rows[at])) not in found.roles:
            if is_summary:
                found.roles[number] = "summary"
            if not sure:
                found.doubtful.append(number)
    upwards = range(view.part.header[0] - 1, 0, -1)
    if above := sorted(takewhile(lambda row: row not in stated and _is_like_readings(view, row), upwards)):
        found.misplaced["These rows look like readings, but stand above the header"] = above
    return found


def _form(text: str) -> str:
    """The same for "C1" and "c27"."""
    return text.translate(_NO_DIGITS).casefold()


class _Rows:
    def __init__(self, view: View) -> None:
        self.view, self.filled = view, view.filled
        dated = np.array([cells.share(DATE) > 0.5 for cells in view.columns])
        has_number = (view.kinds == NUMBER).any(axis=1)
        has_date = ((view.kinds == DATE) & dated).any(axis=1)
        if 2 * has_number.sum() > self.filled.sum():
            has_date &= view.kinds[:, 0] == DATE  # a signature has a date too
        self.has_reading = has_number | has_date
        if not self.has_reading.any():
            self.has_reading = self.filled
        self.first = (view.kinds != EMPTY).argmax(axis=1)
        self.alone = (view.kinds != EMPTY).sum(axis=1) == 1
        labels = [
            text for text in view.columns[0].distinct if text[-1] == ":" and key(text) not in STATISTICS
        ]
        captions = pd.Series(view.columns[0].texts, dtype=object).isin(labels).to_numpy()
        only_numbers = ((view.kinds == NUMBER).sum(axis=1) > 1) & ((view.kinds == WORD).sum(axis=1) == 1)
        captions = captions & ~only_numbers  # a caption has one value
        self.has_reading = self.has_reading & ~(captions & (2 * captions.sum() < self.filled.sum()))
        self.counted = self.has_reading.copy()
        self.readings = np.flatnonzero(self.has_reading)
        header = range(view.part.header[0], view.part.header[1] + 1)
        self.header_rows = [view.text(row) for row in header]

    @cached_property
    def forms(self) -> list[set[str]]:
        return [set(map(_form, cells[self.has_reading].distinct[:_SAMPLE])) for cells in self.view.columns]

    def role_without_readings(self, at: int) -> Role:
        """A row that is named like the others is data with its readings missing, as a lost core's is."""
        texts = self.view.text(int(self.view.rows[at]))
        if texts in self.header_rows:
            return "header"
        label = texts[self.first[at]]
        if label.endswith(":") or not len(self.readings):
            return "note"
        among_readings = at < self.readings[-1]
        alike = [_form(text) in forms for text, forms in zip(texts, self.forms, strict=True) if text]
        # Under a gap after the last reading only the name counts: a signature has initials and a date too.
        if any(alike) if among_readings or self.filled[at - 1] else alike[0]:
            return "data"
        if len(label.split()) > _LONGEST_HEADING:
            return "note"
        # Among names that each have a form of their own, one more form is no sign of anything.
        varied = 2 * len(self.forms[self.first[at]]) > min(len(self.readings), _SAMPLE)
        one_more_name = varied and at and self.filled[at - 1] and ":" not in label
        if one_more_name or (among_readings and not self.alone[at]):
            return "data"
        return "heading" if among_readings else "note"

    def summaries(self) -> Iterator[tuple[int, bool, bool]]:
        """Each row that may be a summary: its position, whether it is taken for one, and if that is sure.

        It is sure if its label names a statistic and its numbers are that statistic of the rows above.
        """
        for at, label, odd in sorted(self._labelled_apart())[:_MOST_CANDIDATES]:
            name = words(re.sub(r"[(:].*", "", label))
            named, average = "".join(name) in STATISTICS, not AVERAGES.isdisjoint(name)
            agreeing = self._agreeing(at, any_statistic=named or average)
            agrees = agreeing >= (1 if named or average or odd else 2)
            after_summary = not self.counted[at - 1] and self.has_reading[at - 1]
            likely = agrees or (named and (after_summary or (average and self.counted[:at].sum() > 1)))
            if likely or average:
                self.counted[at] = not likely
                yield at, bool(likely), agrees and named

    def _labelled_apart(self) -> Iterator[tuple[int, str, bool]]:
        """Rows whose label names a statistic, or has no number among numbered ones; and the last row."""
        new_before = ~self.counted
        for cells in self.view.columns[:_LABEL_COLUMNS]:
            texts = cells.texts
            labels = cells[cells.kinds == WORD].distinct
            stems = [text.rstrip("0123456789") for text in labels]
            plain = [text for text, stem in zip(labels, stems, strict=True) if text == stem]
            sample = texts[cells.filled][: _SAMPLE if plain else 0]
            numbered = 2 * sum(text != text.translate(_NO_DIGITS) for text in sample) > len(sample)
            odd = {text for text in plain if numbered and text == text.translate(_NO_DIGITS)}
            statistics = {stem for stem in set(stems) if _names_a_statistic(_form(stem))}
            named = {text for text, stem in zip(labels, stems, strict=True) if stem in statistics}
            last = set(texts[self.readings[-1:]]) & set(plain)
            for label in sorted(named | odd | last)[:_MOST_CANDIDATES]:
                rows = np.flatnonzero((texts == label) & self.counted)
                # A grade, such as average, may come first, twice running, or beside a new name.
                apart = len(rows) and rows[0] > self.readings[0] and (np.diff(rows) > 1).all()
                if apart and not new_before[rows].any() and (len(rows) == 1 or label in named | odd):
                    yield from ((int(at), label, label in odd) for at in rows)
            new_before = new_before | (cells.filled & (texts != np.roll(texts, 1)))

    @cached_property
    def _numbers(self) -> list[Floats]:
        return [cells.numbers() for cells in self.view.columns if cells.share(NUMBER) > 0]

    def _agreeing(self, at: int, any_statistic: bool) -> int:
        """In how many varying columns the row is a statistic of its group, or of all above. 0 if in few."""
        above = np.flatnonzero(self.counted[:at])
        group = np.split(above, np.flatnonzero(np.diff(above) > 1) + 1)[-1]
        counts = []
        for rows in (group, above):
            pairs = [(column[at], column[rows][~np.isnan(column[rows])]) for column in self._numbers]
            agree = [
                _is_statistic(value, others, any_statistic)
                for value, others in pairs
                if not np.isnan(value) and len(others) > 1 and np.ptp(others)
            ]
            counts.append(sum(agree) * (sum(agree) >= len(agree) - (any_statistic and len(agree) > 2)))
        return max(counts)


def _names_a_statistic(label: str) -> bool:
    return key(label.partition("(")[0]) in STATISTICS or not AVERAGES.isdisjoint(words(label))


def _is_statistic(value: float, others: Floats, any_statistic: bool) -> bool:
    """The mean, or else any usual statistic, to the digits that `value` is written with."""
    mean, deviation = others.mean(), others.std(ddof=1)
    statistics = [mean]
    if any_statistic:
        statistics += [np.median(others), others.sum(), others.min(), others.max(), len(others), deviation]
        statistics += [others.std(), deviation / (mean or 1), 100 * deviation / (mean or 1)]
    digits = len(f"{value:.6f}".rstrip("0").partition(".")[2])
    return bool(
        np.isclose(statistics, value, rtol=0.005 * any_statistic + 1e-6, atol=0.501 * 10.0**-digits).any()
    )


def _is_header(view: View, row: int, recognise: Recogniser) -> bool:
    texts = [text for text in view.text(row) if text and not text.endswith(":")]
    known = {recognise(Header(0, text)) for text in texts} - {""}
    return len(known) > 1 and 2 * len(known) >= len(texts) and not texts[0][-1].isdecimal()


def _is_unsplit(text: str) -> bool:
    """Whether it is a numbered name, and then mostly numbers."""
    name, *rest = re.split(r"[\s;|]+|:\s", text)
    return bool(rest) and any(map(str.isdigit, name)) and Cells.of(rest).share(NUMBER) > 0.5


def _is_like_readings(view: View, row: int) -> bool:
    """Whether a row has numbers and words where the data has, as after sorting a sheet with its header."""
    texts = view.text(row)
    kinds = Cells.of(texts).kinds
    label = next((text for text, header in zip(texts, view.headers, strict=True) if header.name), "")
    # A logger lists "Min" or "Serial:" for each channel there, or puts depths over the sensors alone.
    if (kinds == NUMBER).sum() < 2 or not label or label.endswith(":") or key(label) in STATISTICS:
        return False
    return bool(((view.kinds[:_SAMPLE] == kinds).any(axis=0) | (kinds == EMPTY)).all())
