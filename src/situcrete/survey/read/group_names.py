"""The region and the mix of each location, however their names are typed."""

from difflib import SequenceMatcher

import numpy as np
import pandas as pd

from situcrete.core.arrays import Texts
from situcrete.core.glossary import key
from situcrete.core.notices import Answer
from situcrete.core.settings import Settings
from situcrete.core.units import words
from situcrete.core.wording import folded
from situcrete.survey.columns import ONE_GROUP
from situcrete.survey.read.log import ReadingLog
from situcrete.survey.read.rows import Rows

_LONE = 2  # locations: a group of so few may be a slip
_ALIKE = 0.8  # the share of their letters that "Flor" and "Floor" pass, and "East" and "West" do not


def read_groups(rows: Rows, name: str, settings: Settings, log: ReadingLog) -> Texts:
    """By location. "Slab" and "slab" are one group."""
    if name not in rows or not rows.text(name).any():
        return np.full(rows.size, ONE_GROUP, dtype=object)
    codes, spellings = pd.factorize(rows.text(name))
    chosen: dict[str, str] = {}
    for spelling in sorted(spellings):
        if (same := chosen.setdefault(folded(spelling), spelling)) != spelling:
            log.note("spelling", f'The {name} "{spelling}" is taken to be "{same}".')
    labels, label_of = np.unique([chosen[folded(spelling)] for spelling in spellings], return_inverse=True)
    given = rows.single(name, np.where(rows.text(name) == "", np.nan, label_of[codes]))
    rows.refuse_at(np.isnan(given), f"The {name} is missing", "Name it at every location", name)
    groups = np.asarray(labels.astype(object)[given.astype(np.intp)])
    _ask_about_slips(rows, name, groups, settings, log)
    return groups


def _ask_about_slips(rows: Rows, name: str, groups: Texts, settings: Settings, log: ReadingLog) -> None:
    """A slip in a group's name takes that location, which may be the weakest, out of its group."""
    names, first, counts = np.unique(groups, return_index=True, return_counts=True)
    lone = counts <= _LONE
    usual = names[~lone]
    if lone.sum() > len(usual) + 1:
        return  # small groups are this survey's habit
    for typed, location in zip(names[lone], first[lone], strict=True):
        meant = next((other for other in usual if _one_slip_apart(typed, other)), "")
        if meant and not settings.confirms(subject := f"{name} {typed}"):
            text = f'The {name} "{typed}" may be a slip for "{meant}".'
            answers = [Answer(f"It is a {name} of its own", "confirm", subject)]
            if (header := rows.table.header(name)) and typed in rows.table.cells[header].distinct:
                answers.append(Answer(f'It is "{meant}"', "cell", f"{header}: {typed}={meant}"))
            at = rows.first[location]
            log.notices.append(
                rows.table.notice("misspelt-group", "question", text, at=at, column=name, answers=answers)
            )


def _one_slip_apart(typed: str, usual: str) -> bool:
    """Other numbers or single letters, as in "Block A" and "Block B", name other groups."""
    if key(typed) == key(usual):
        return True
    first, second = words(typed), words(usual)
    differing = [pair for pair in zip(first, second, strict=False) if pair[0] != pair[1]]
    if len(first) != len(second) or len(differing) != 1 or not "".join(differing[0]).isalpha():
        return False
    return min(map(len, differing[0])) >= 3 and SequenceMatcher(None, *differing[0]).ratio() >= _ALIKE
