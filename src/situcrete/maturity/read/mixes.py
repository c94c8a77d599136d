"""The rows of one mix or pour, and what a sheet says of its mix elsewhere."""

import re
from functools import lru_cache
from itertools import pairwise

import numpy as np
import pandas as pd

from situcrete.core.glossary import key, match_header, words
from situcrete.core.notices import Answer, Notice
from situcrete.core.parsers import amounts_like, grades_in
from situcrete.core.settings import Settings
from situcrete.core.wording import listed
from situcrete.maturity.columns import MIX
from situcrete.tables.guards import contradiction
from situcrete.tables.table import Table

_MOST_OFFERED, _MOST_NAMES = 8, 200
_OTHER_CLASSES = (12, 16, 28, 32, 37)  # MPa; the rest are multiples of 5
_AS_STRENGTH = re.compile(r"\d\d ?MPa|\d,?\d00 ?psi", re.IGNORECASE)


def names_of(table: Table, name: str) -> list[str]:
    """The different mixes or pours that the rows name."""
    return list({key(text): text for text in pd.unique(table.texts(name)) if text}.values())


def only_one(table: Table, name: str, wanted: str) -> Table:
    """The rows of the `wanted` "mix" or "pour". With none wanted, the table must hold only one.

    A column that holds the name is that of the mixes or pours, unless the name is a bare number.
    """
    for header, cells in table.unread.items() if wanted and name not in table else ():
        if key(wanted) in map(key, cells.distinct[:_MOST_NAMES]) and not wanted.isdecimal():
            table = table.assign(**{name: cells.filled_down(~cells.filled).texts}).with_meaning(header, name)
            break
    names = names_of(table, name)
    own = [text for text in pd.unique(table.texts(name)) if wanted and key(text) == key(wanted)]
    if len(names) < 2 and (own or not wanted or not names):
        return table
    if not own:
        cause = (
            f'The table has no {name} "{wanted}", only'
            if wanted
            else f"The table holds more than one {name}:"
        )
        answers = [Answer(f"It is {text}", name, text) for text in names[:_MOST_OFFERED]]
        if name == "pour" and not wanted:
            answers.append(Answer("They are parts of one pour", "column", f"{table.header(name)}=sensor"))
        raise table.error(f"{cause} {listed(names, 20)}", column=name, answers=answers)
    table.refuse(table.texts(name) == "", f"The row names no {name}", "Fill it in", name)
    text = f"Only the rows of {name} {wanted} are read, of {listed(names)}."
    kept = table.with_rows(np.isin(table.texts(name), own))
    return kept.with_notices(table.notice("rows-left-out", "note", text, column=name))


def _agrees(text: str, mix: str) -> bool:
    """Whether one name is the other with words left out, as "C30/37" is of "C30/37 slag"."""
    one, other = set(words(text)), set(words(mix))
    return one <= other or other <= one


def grades_of(text: str) -> set[int]:
    """The strengths of the classes in a text. A column may be called C14, but no class is.

    A mix may also go by its strength, as "4000 psi AE" does.
    """
    if named := _AS_STRENGTH.match(text):
        return {round(amount.value) for amount in amounts_like(named[0], "MPa")}
    strengths = (strength for grade in grades_in(text) for strength in grade.strengths)
    return {strength for strength in strengths if strength % 5 == 0 or strength in _OTHER_CLASSES}


@lru_cache(maxsize=4096)
def is_another_mix(text: str, mix: str) -> bool:
    """Whether a text gives another class than the mix's name does, or is built as that is: M2 beside M1."""
    if _agrees(text, mix):
        return False
    if grades_of(text) and grades_of(mix):
        return not grades_of(text) & grades_of(mix)
    return re.sub(r"\d+", "#", key(text)) == re.sub(r"\d+", "#", key(mix)) != "#"


def named_mixes(table: Table, mix: str) -> list[str]:
    """The mixes that the rows name, or else the title. A table that names another than `mix` is refused."""
    named = names_of(table, "mix") or _titled_mixes(table, mix)
    if mix and (others := [name for name in named if key(name) != key(mix)]):
        cause = f'The mix is "{mix}", but this file names "{listed(others)}"'
        raise table.error(cause, "Use each mix's own files or, if they are one mix, give both one name")
    return named


def _titled_mixes(table: Table, mix: str) -> list[str]:
    """Those that a title gives under a label, as "Mix: C20/25" does, unless they are `mix`."""
    named = []
    for note in table.notes:
        parts = [part.split() for part in re.split("[:：=]", note.text)]
        for label, after in pairwise(parts):
            if any(match_header(" ".join(label[start:]), (MIX,)) for start in (-1, -2)):
                # The last word before another colon is the next label.
                named.append(" ".join(after if after is parts[-1] else after[:-1]))
    return [name for name in named if name and not (mix and _agrees(name, mix))]


def mix_contradiction(table: Table, settings: Settings, mix: str) -> list[Notice]:
    """The question about a title or an unread cell that may name another mix."""
    if not mix or "mix" in table:
        return []
    return contradiction(
        table, settings, "mix", mix, lambda text: text not in table.headers and is_another_mix(text, mix)
    )
