"""Fitted relations, as shipped or as `rubber fit` saves them, and the choice among them for each mix."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from situcrete.estimators.equation.fitted import FittedEquation
from situcrete.files.disk import FilePath
from situcrete.files.saved import document, load_document
from situcrete.models.read.grouping import spelling_key
from situcrete.models.saved_equation import build_equation, equation_content
from situcrete.rubber.model.relations import RELATIONS, UNITS

KIND, VERSION = "set of rubber equations", 1
SHIPPED = Path(__file__).with_name("shipped.json")


@dataclass(frozen=True, eq=False)
class FittedRelation:
    """A relation with its coefficients.

    Attributes
    ----------
    specimen_type
        "" where it holds for any.
    origin, rows, groups
        The table that it was fitted to, and how much of that.
    mape
        Its held-out error in %, if that could be measured.
    """

    name: str
    specimen_type: str
    equation: FittedEquation
    origin: str
    rows: int
    groups: int
    mape: float | None

    @property
    def label(self) -> str:
        return ", ".join(filter(None, (self.name, self.specimen_type)))

    def applies(self, mixes: pd.DataFrame) -> "pd.Series[bool]":
        """The mixes that have its inputs and are of its specimen type."""
        known = mixes[[variable.name for variable in self.equation.variables]].notna().all(axis=1)
        if not self.specimen_type:
            return known
        return known & (mixes.specimen_type.map(spelling_key) == spelling_key(self.specimen_type))

    def content(self) -> dict[str, Any]:
        """As plain data, to be saved."""
        return {**vars(self), "equation": equation_content(self.equation)}


EquationsInput = FilePath | Sequence[FittedRelation] | None


def set_document(relations: Sequence[FittedRelation]) -> dict[str, Any]:
    """The relations as a file to save."""
    return document(KIND, VERSION, {"relations": [relation.content() for relation in relations]})


def load_relations(path: FilePath) -> tuple[FittedRelation, ...]:
    """Open saved relations."""
    return load_document(path, KIND, VERSION, lambda content: tuple(map(_build, content["relations"])))


@cache
def shipped_relations() -> tuple[FittedRelation, ...]:
    """Those fitted to public data: see benchmarks/rubber.py."""
    return load_relations(SHIPPED)


def in_order_of_use(own: EquationsInput) -> list[FittedRelation]:
    """The user's own before the shipped ones; a specimen type's own before one fitted to all types."""
    order = list(RELATIONS)
    given = load_relations(own) if isinstance(own, str | PathLike) else own or ()
    return [
        relation
        for relations in (given, shipped_relations())
        for relation in sorted(
            relations, key=lambda fitted: (order.index(fitted.name), not fitted.specimen_type)
        )
    ]


def first_that_applies(
    relations: Sequence[FittedRelation], output: str, mixes: pd.DataFrame
) -> Iterator[tuple[FittedRelation, pd.DataFrame]]:
    """Each relation for `output`, with the mixes to which it is the first that applies."""
    for relation in relations:
        if relation.equation.target.name == output and (chosen := relation.applies(mixes)).any():
            yield relation, mixes[chosen]
            mixes = mixes[~chosen]


def _build(content: Mapping[str, Any]) -> FittedRelation:
    relation, equation = RELATIONS[content["name"]], build_equation(content["equation"])
    columns = {variable.name: variable.unit for variable in (equation.target, *equation.variables)}
    if columns != {name: UNITS[name] for name in (relation.output, *relation.inputs.values())}:
        raise ValueError(f"{relation.name} has the wrong inputs")
    return FittedRelation(
        relation.name,
        str(content["specimen_type"]),
        equation,
        str(content["origin"]),
        int(content["rows"]),
        int(content["groups"]),
        None if content["mape"] is None else float(content["mape"]),
    )
