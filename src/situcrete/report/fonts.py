"""The fonts of the figures and the PDF, and how wide a text is in them."""

from functools import cache
from pathlib import Path

import matplotlib
from matplotlib.font_manager import fontManager, get_font

FOLDER = Path(matplotlib.get_data_path(), "fonts", "ttf")
"""Matplotlib's own fonts, of which we use DejaVu Sans."""
_MEASURING_SIZE, _FIXED_POINT = 100, 2**16  # points; FreeType's scale for a width
# Those that Windows, macOS and Linux bring.
_EAST_ASIAN = (
    "Microsoft YaHei",
    "Yu Gothic",
    "Malgun Gothic",
    "Arial Unicode MS",
    "Noto Sans CJK JP",
    "Droid Sans Fallback",
)


@cache
def east_asian_fonts() -> dict[str, str]:
    """The file of each that is installed, by its name."""
    installed = {font.name: font.fname for font in fontManager.ttflist if font.weight == 400}
    return {name: installed[name] for name in _EAST_ASIAN if name in installed}


def lacking(characters: set[str], font_file: str | Path = FOLDER / "DejaVuSans.ttf") -> set[str]:
    """Those of these characters that the font does not have."""
    font = get_font(font_file)
    return {character for character in characters if not font.get_char_index(ord(character))}


def text_width(text: str, bold: bool) -> float:
    """In DejaVu Sans, as a multiple of the type size."""
    return sum(_character_width(character, bold) for character in text)


@cache
def _character_width(character: str, bold: bool) -> float:
    font = get_font(FOLDER / ("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"))
    if not font.get_char_index(ord(character)):
        return 1.0
    font.set_size(_MEASURING_SIZE, 72)
    return font.load_char(ord(character)).linearHoriAdvance / _FIXED_POINT / _MEASURING_SIZE
