"""Beams, cubes and cylinders never share a curve."""

from situcrete.core.glossary import key
from situcrete.core.notices import Answer, Notice
from situcrete.core.parsers import shapes_in
from situcrete.core.settings import Settings
from situcrete.core.units import words
from situcrete.maturity.columns import COMPRESSIVE_WORDS, FLEXURAL_WORDS
from situcrete.tables.guards import contradiction, said_in
from situcrete.tables.table import Table

FLEXURAL = "flexural"
# Beams of plain concrete break at a fraction of this, in MPa.
STRONGEST_BEAM = 15.0
_OTHER_SHAPE = {"cube": "cylinder", "cylinder": "cube"}


def holds_beams(source: Table) -> bool:
    """Whether the strengths that were read are headed as flexural."""
    return any(
        _has_word(header, FLEXURAL_WORDS) and not _has_word(header, COMPRESSIVE_WORDS)
        for header in _strength_headers(source)
    )


def refuse_other_kind(source: Table, basis: str) -> None:
    """Refuse breaks whose headers name another kind of strength than `basis` does."""
    for header in _strength_headers(source):
        if shapes_in(header) == [other := _OTHER_SHAPE.get(basis)]:
            answers = [] if source.second else [Answer(f"They are {other}s", "basis", str(other))]
            cause = f"These are the strengths of {other}s, and the curve is of {basis}s"
            raise source.error(cause, "The two differ by about a quarter", column=header, answers=answers)
    if basis != FLEXURAL:
        if holds_beams(source):
            cause = f"These strengths are flexural, and the curve is of {basis or 'compressive'} strength"
            raise source.error(cause, "Beams need a flexural curve of their own")
        return
    if not source.header("strength"):
        raise source.error("A beam's strength is not its load over its area", "Give each flexural strength")
    for header in _strength_headers(source):
        if _has_word(header, COMPRESSIVE_WORDS):
            cause = f'"{header}" is a compressive strength, and the curve is of flexural strength'
            raise source.error(cause, "A flexural curve takes only beams", column=header)


def shape_named(source: Table) -> str:
    """ "cube" or "cylinder", if the table speaks of only one; else ""."""
    shapes = {shape for _, text in said_in(source, cells=False) for shape in shapes_in(text)}
    return shapes.pop() if len(shapes) == 1 else ""


def shape_contradiction(source: Table, settings: Settings, basis: str) -> list[Notice]:
    """Cubes break about a quarter stronger than cylinders, so one must not pass for the other."""
    filled = [header for header in source.headers if source.cells[header].filled.any()]

    def names_the_other(text: str) -> bool:
        applies = text in filled or text not in source.headers
        return applies and shapes_in(text) == [_OTHER_SHAPE.get(basis)]

    return contradiction(source, settings, "basis", basis, names_the_other) if basis in _OTHER_SHAPE else []


def _strength_headers(source: Table) -> list[str]:
    return [column.header for column in source.layout.columns_of("strength")]


def _has_word(header: str, stems: tuple[str, ...]) -> bool:
    # "MOR" must be the whole word, or it would find "mortar".
    return any(
        word == key(stem) if stem.isupper() else word.startswith(key(stem))
        for word in words(header)
        for stem in stems
    )
