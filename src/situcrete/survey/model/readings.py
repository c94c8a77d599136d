"""A survey as arrays, with each reading classed by whether the prior covers it."""

from dataclasses import dataclass
from itertools import compress
from typing import Self

import numpy as np
import pandas as pd

from situcrete.core.arrays import Bools, Floats, Ints, Texts
from situcrete.standards.grouped import coded
from situcrete.survey.columns import ONE_GROUP
from situcrete.survey.model.terms import INSTRUMENTS, REBOUND, VELOCITY, linearised

ABSENT, COVERED = -1, 0
# Per instrument, the survey's columns that put its reading outside the prior, and their wording.
_CONDITIONS = {
    REBOUND: {
        "rebound_q": "rebound Q",
        "carbonated": "carbonation over 5 mm",
        "damaged": "fire or frost damage",
        "other_hammer": "a hammer not of type N",
    },
    VELOCITY: {"indirect": "indirect paths"},
}

Kinds = tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Readings:
    """A row per location. `values` (linearised) and `kinds` have a column per instrument.

    A kind is ABSENT, COVERED, or the place in that instrument's `conditions` of why it is not covered.
    A concrete is a mix or, where the user has named none, a region.
    """

    values: Floats
    kinds: Ints
    conditions: list[list[tuple[str, ...]]]
    cores: Floats
    confirmed: Bools
    lightweight: Bools
    damaged: Bools
    mix_of: Ints
    mixes: Texts
    region_of: Ints
    regions: Texts

    @classmethod
    def of(cls, locations: pd.DataFrame) -> Self:
        values = np.column_stack([linearised(name, locations[name].to_numpy()) for name in INSTRUMENTS])
        kinds = np.zeros(values.shape, dtype=np.intp)
        conditions: list[list[tuple[str, ...]]] = [[()] for _ in INSTRUMENTS]
        for column, instrument in enumerate(INSTRUMENTS):
            wording = _CONDITIONS[instrument]
            present = np.array([locations[name].to_numpy() for name in wording])
            outside = np.flatnonzero(present.any(axis=0))
            for rows in split(outside, *present[::-1, outside]):
                kinds[rows, column] = len(conditions[column])
                conditions[column].append(tuple(compress(wording.values(), present[:, rows[0]])))
        kinds[np.isnan(values)] = ABSENT
        mix_of, mixes = coded(locations["mix"])
        region_of, regions = coded(locations["region"])
        return cls(
            values=values,
            kinds=kinds,
            conditions=conditions,
            cores=locations["core"].to_numpy(),
            confirmed=locations["core_confirmed"].to_numpy(),
            lightweight=locations["lightweight"].to_numpy(),
            damaged=locations["damaged"].to_numpy(),
            mix_of=mix_of,
            mixes=mixes,
            region_of=region_of,
            regions=regions,
        )

    @property
    def mixes_named(self) -> bool:
        return len(self.mixes) > 1 or self.mixes[0] != ONE_GROUP

    @property
    def concrete_of(self) -> Ints:
        return self.mix_of if self.mixes_named else self.region_of

    @property
    def concretes(self) -> Texts:
        return self.mixes if self.mixes_named else self.regions

    @property
    def unread(self) -> Bools:
        return np.asarray((self.kinds == ABSENT).all(axis=1))

    def conditions_of(self, kinds: Kinds) -> tuple[str, ...]:
        """In words, why the prior does not cover these readings."""
        return tuple(name for column in columns_of(kinds) for name in self.conditions[column][kinds[column]])

    def cored(self, rows: Ints) -> Ints:
        return rows[~np.isnan(self.cores[rows])]

    def having(self, kinds: Kinds, rows: Ints) -> Ints:
        """Those of `rows` that have each reading that `kinds` uses, of that same kind."""
        used = columns_of(kinds)
        return rows.compress((self.kinds[rows][:, used] == np.array(kinds)[used]).all(axis=1))


def columns_of(kinds: Kinds) -> list[int]:
    """The places of the instruments that these kinds use."""
    return [column for column, kind in enumerate(kinds) if kind != ABSENT]


def split(rows: Ints, *keys: Ints | Bools) -> list[Ints]:
    """`rows` in groups that agree on every key, sorted by the keys. A key has an entry for each of `rows`."""
    order = np.lexsort(keys[::-1])
    changes = np.diff(np.array(keys)[:, order]).any(axis=0)
    return np.split(rows[order], np.flatnonzero(changes) + 1) if len(rows) else []
