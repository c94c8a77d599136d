"""What the rubber reports share: the relations used, and their symbols."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from situcrete.core.display import Display
from situcrete.estimators.equation.fitted import FIGURES
from situcrete.report.blocks import Block, Heading, Note, Table, Typeset
from situcrete.rubber.model.relations import SYMBOLS, UNITS
from situcrete.rubber.saved import FittedRelation

_FORMS_ARE_OURS = (
    "The forms are situcrete's own, on the inputs that Habib and Yildirim (2022) name. "
    "They are not that paper's equations."
)
SYMBOL_UNITS = {symbol: UNITS[name] for symbol, name in SYMBOLS.items()}
_MEANINGS = {"rubber_space": "volume of the rubber, or of the aggregate removed if that is more"}


def relation_table(relations: Sequence[FittedRelation]) -> pd.DataFrame:
    """Each relation's name and equation, and how much it was fitted to."""
    return pd.DataFrame(
        {
            "relation": in_words(relation.label),
            "equation": Typeset(
                equation.target.symbol, equation.formula, equation.coefficients, figures=FIGURES
            ),
            "rows": relation.rows,
            "groups": relation.groups,
        }
        for relation in relations
        for equation in [relation.equation]
    )


def relation_blocks(relations: Sequence[FittedRelation], show: Display) -> list[Block]:
    """The relations that a result used, with their ranges and errors."""
    if not relations:
        return []
    frame = relation_table(relations).assign(
        range=[_ranges(relation, show) for relation in relations],
        mape=np.array([relation.mape for relation in relations], dtype=float),
    )
    origins = "; ".join(dict.fromkeys(relation.origin for relation in relations))
    return [
        Heading("Equations"),
        Table("Relations used", frame, {"mape": "%"}, {"mape": 0}, {"mape": "Held-out error"}),
        Note(f"{symbols_text(relations)} Fitted to: {origins}.", "small"),
    ]


def in_words(label: str) -> str:
    """Such as "Flexural from control, cylinder"."""
    name, comma, specimen = label.partition(",")
    return name.replace("-", " ").capitalize() + comma + specimen


def symbols_text(relations: Iterable[FittedRelation]) -> str:
    """What their symbols mean, and whose forms they are."""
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
    return f"{'; '.join(meanings)}. {_FORMS_ARE_OURS}"


def _ranges(relation: FittedRelation, show: Display) -> str:
    return "; ".join(
        f"{variable.symbol} {show.span(variable.low, variable.high, UNITS[variable.name])}"
        for variable in relation.equation.variables
    )
