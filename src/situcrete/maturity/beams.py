"""Flexural and compressive strengths never share a curve."""

from situcrete.core.glossary import key
from situcrete.core.units import words
from situcrete.files.source import Source
from situcrete.maturity.columns import COMPRESSIVE_WORDS, FLEXURAL_WORDS

FLEXURAL = "flexural"
# Beams of plain concrete break at a fraction of this, in MPa.
STRONGEST_BEAM = 15.0


def names_beams(header: str) -> bool:
    return _has_word(header, FLEXURAL_WORDS) and not _has_word(header, COMPRESSIVE_WORDS)


def holds_beams(source: Source) -> bool:
    """Whether the strengths that were read are headed as flexural."""
    return any(map(names_beams, _strength_headers(source)))


def refuse_other_kind(source: Source, basis: str) -> None:
    """Refuse breaks whose headers name another kind of strength than `basis` does."""
    if basis != FLEXURAL:
        if holds_beams(source):
            cause = f"These strengths are flexural, and the curve is of {basis or 'compressive'} strength"
            raise source.error(cause, "Beams need a flexural curve of their own")
        return
    if any(reading.meaning == "load" for reading in source.readings):
        raise source.error("A beam's strength is not its load over its area", "Give each flexural strength")
    for header in _strength_headers(source):
        if _has_word(header, COMPRESSIVE_WORDS):
            cause = f'"{header}" is a compressive strength, and the curve is of flexural strength'
            raise source.error(cause, "A flexural curve takes only beams", column=header)


def _strength_headers(source: Source) -> list[str]:
    return [reading.header for reading in source.readings if reading.meaning in ("strength", "load")]


def _has_word(header: str, stems: tuple[str, ...]) -> bool:
    # "MOR" must be the whole word, or it would find "mortar".
    return any(
        word == key(stem) if stem.isupper() else word.startswith(key(stem))
        for word in words(header)
        for stem in stems
    )
