"""What the rubber reports share: the relations used, and their symbols."""

from collections.abc import Iterable, Sequence

import pandas as pd

from situcrete.core.display import Display
from situcrete.equations.report.typeset import typeset_equation
from situcrete.report.blocks import Block, Heading, Note, Table
from situcrete.rubber.model.relations import SYMBOLS, UNITS
from situcrete.rubber.saved import FittedRelation

FORMS_ARE_OURS = (
    "The forms are situcrete's own, on the inputs that Habib and Yildirim (2022) name. "
    "They are not that paper's equations."
)
SYMBOL_UNITS = {symbol: UNITS[name] for symbol, name in SYMBOLS.items()}
_MEANINGS = {"rubber_space": "volume of the rubber, or of the aggregate removed if that is more"}


def relation_blocks(relations: Sequence[FittedRelation], show: Display) -> list[Block]:
    if not relations:
        return []
    frame = pd.DataFrame(
        {
            "relation": in_words(relation.label),
            "equation": typeset_equation(relation.equation),
            "fitted_to": f"{relation.rows} rows in {relation.groups} groups",
            "range": _ranges(relation, show),
            "mape": relation.mape,
        }
        for relation in relations
    ).astype({"mape": float})
    origins = "; ".join(dict.fromkeys(relation.origin for relation in relations))
    return [
        Heading("Equations"),
        Table("Relations used", frame, {"mape": "%"}, {"mape": 0}, {"mape": "Held-out error"}),
        Note(f"{symbols_text(relations)} {FORMS_ARE_OURS} Fitted to: {origins}.", "small"),
    ]


def in_words(label: str) -> str:
    """Such as "Flexural from control, cylinder"."""
    name, comma, specimen = label.partition(",")
    return name.replace("-", " ").capitalize() + comma + specimen


def symbols_text(relations: Iterable[FittedRelation]) -> str:
    used = {
        variable.symbol
        for relation in relations
        for variable in (relation.equation.target, *relation.equation.variables)
    }
    meanings = [
        f"{symbol}: {_MEANINGS.get(name, name.replace('_', ' '))} ({UNITS[name]})"
        for symbol, name in SYMBOLS.items()
        if symbol in used
    ]
    return "; ".join(meanings) + "."


def _ranges(relation: FittedRelation, show: Display) -> str:
    return "; ".join(
        f"{variable.symbol} {show.span(variable.low, variable.high, UNITS[variable.name])}"
        for variable in relation.equation.variables
    )
