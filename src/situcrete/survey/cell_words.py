"""What the cells of a survey's worded columns may say. Each reader gives the standard wording, or None."""

from situcrete.core.cells import FLAGS, parse_number, split_number
from situcrete.core.glossary import key, listing, one_of, words
from situcrete.survey.strength_class import parse_class

TRANSMISSIONS = ("direct", "semi-direct", "indirect")
MOISTURES = ("as received", "soaked", "air dried")
BARS = ("none", "across", "along")

transmission = one_of(
    {
        "semi-direct": ("semi", "semidirect"),
        "indirect": listing("surface, indirett, indiret"),
        "direct": ("diret",),
    }
)
moisture = one_of(
    {
        "as received": listing(
            "received, sealed, ricevut, recibid, recebid, réception, Anlieferung, teslim, 原状"
        ),
        "air dried": listing(
            "dry, dried, secco, secca, seco, seca, sec, sèche, asciutt, trocken, lufttrocken, kuru, 干"
        ),
        "soaked": listing(
            """soak, wet, satur, bagnat, umido, umida, humid, húmed, immers, sumergid, nass,
            Wasser, ıslak, doygun, 湿, 饱"""
        ),
    }
)
_angle = one_of(
    {
        "0": listing("hor, horiz, side, sideways, orizz, waagerecht, waagrecht, yatay, 水平"),
        "-90": listing("down, downward, basso, abajo, baixo, bas, unten, abwärts, aşağı, 向下, 朝下"),
        "90": listing(
            """up, upward, soffit, under, overhead, alto, arriba, cima, haut, oben, aufwärts,
            yukarı, 向上, 朝上"""
        ),
    }
)
_SYMBOLS = {
    "h": "0",
    "→": "0",
    "←": "0",
    "u": "90",
    "vu": "90",
    "↑": "90",
    "d": "-90",
    "vd": "-90",
    "↓": "-90",
}
_lie = one_of({"along": listing("axial, longitudinal"), "across": listing("transvers, perpendicular")})
_OF_ANY_BAR = frozenset(
    listing(
        """bar, bars, rebar, link, links, stirrup, tie, mesh, wire, cover, one, two, of, mm,
        in, no, at, from, top, end, dia, depth, deep, and, x, t, y, h, r, ø, pct"""
    )
)
_KEPT = listing(
    """keep, ok, valid, valido, valida, include, included, use, used, tenere, mantener, manter,
    garder, behalten, gecerli, 保留"""
)


def direction(text: str) -> str | None:
    """Degrees above the horizontal."""
    digits, rest = split_number(text) or ("", text)
    named = _SYMBOLS.get(rest.lower().strip("° ")) or _angle(rest)
    if not digits:
        return named
    degrees = parse_number(digits, ".")
    if degrees is None or abs(degrees) > 90:
        return None
    return f"{abs(degrees) * int(named) / 90 if named and int(named) else degrees:g}"


def bar(text: str) -> str | None:
    """A bar that is given only by its size and depth lies across the core."""
    if text.lower() in (*FLAGS, "nil", "no bars"):
        return BARS[int(FLAGS.get(text.lower(), 0))]
    only_sized = all(word.isdecimal() or word in _OF_ANY_BAR for word in words(text))
    return _lie(text) or ("across" if only_sized else None)


def strength_class(text: str) -> str | None:
    return found.name if (found := parse_class(text)) else None


def is_reason(text: str) -> bool:
    """Whether a cell of an exclusion says anything but no."""
    return bool(text) and FLAGS.get(text.lower()) != 0 and key(text) not in _KEPT
