"""What a column's English name adds to what its values show."""

import re

from situcrete.core.glossary import key, split_header
from situcrete.core.specimen_names import listing
from situcrete.core.statistics import DEVIATIONS
from situcrete.core.units import words
from situcrete.tables.schema import Schema

SPECIMENS = Schema(
    "specimens",
    open=True,
    harmless=listing(
        "age, cement, water, density, velocity, upv, rebound, strength, compressive strength, fc"
    ),
)

_ASIDE = re.compile(r"[(\[].*?[)\]]")


def _vocabulary(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Broadest first: a study holds mixes, and a mix holds specimens.
GROUP_LEVELS = (
    _vocabulary("study literature source reference ref paper author authors doi campaign dataset"),
    _vocabulary("project site building structure bridge laboratory lab group"),
    _vocabulary("mix mixture recipe"),
    _vocabulary("batch series pour"),
    _vocabulary("specimen sample core cylinder cube prism"),
)
MIX_LEVEL, BATCH_LEVEL = 2, 3
_LABEL_WORDS = _vocabulary("id no nr num number name code label key tag designation data first")
_IDENTIFIER_WORDS = _LABEL_WORDS | _vocabulary("index row serial unnamed test location point")
_REMARK_WORDS = _vocabulary("note notes comment comments remark remarks")
_DEVIATION_SIGNS = _vocabulary("sd std stdev σ")
_AGE_WORDS = _vocabulary("age day days")
_USUAL_AGES = (7, 14, 21, 28, 56, 90, 91, 180, 365)
_RATIO_WORDS = _vocabulary(
    "ratio to per pct percent wc wb type class grade strength absorption size fineness"
)
_ADDITIONS = _vocabulary("slag ggbs ggbfs gbfs bfs ash flyash pfa fume microsilica metakaolin pozzolan scm")
_OTHER_INGREDIENTS = _vocabulary(
    "aggregate aggregates agg sand gravel superplasticizer superplasticiser plasticizer admixture"
)
_PULL_WORDS = _vocabulary("pullout pulloff pull lok capo")
_READING_WORDS = _PULL_WORDS | _vocabulary(
    "rebound rn velocity upv vp vs ed dynamic density maturity transit"
)
# The first that matches wins, so a flexural strength is not taken for a compressive one.
_PROPERTIES = (
    ("pull-out force", _PULL_WORDS),
    ("control", _vocabulary("control")),
    ("specified strength", _vocabulary("design specified nominal target grade")),
    ("flexural strength", _vocabulary("flexural flexure bending rupture")),
    ("tensile strength", _vocabulary("tensile splitting split fct ft")),
    ("dynamic modulus", _vocabulary("dynamic ed")),
    ("static modulus", _vocabulary("static modulus ec ecm")),
    ("strength", _vocabulary("strength compressive fc fck fcm fcu cs ucs load force")),
)


def _subject(name: str) -> list[str]:
    """The words of a header outside its brackets. f'c is one word."""
    return list(words(_ASIDE.sub(" ", name).replace("'", "")))


def group_level(name: str) -> int | None:
    """0 where the name plainly means the study, up to 4 for the specimen; otherwise None."""
    if split_header(name)[1]:  # "core (MPa)" is a measurement
        return None
    subject = set(_subject(name)) - _LABEL_WORDS
    if len(subject & GROUP_LEVELS[-1]) > 1:  # "core specimen" is a kind, not a name
        return None
    matches = (level for level, known in enumerate(GROUP_LEVELS) if subject and subject <= known)
    return next(matches, None)


def is_identifier(name: str) -> bool:
    """Whether the name labels rows. `Rebound number` and `segregation index` do not."""
    found = [word for word in _subject(name) if not word.isdigit()]
    only_labels = bool(found) and set(found) <= _IDENTIFIER_WORDS
    return only_labels or "id" in found or group_level(name) is not None


def is_remark(name: str) -> bool:
    """Whether the column holds free remarks."""
    return bool(_REMARK_WORDS.intersection(_subject(name)))


def is_age(name: str) -> bool:
    """Whether the column is the age at testing, and not a result such as `28 day strength`."""
    found = _subject(name)
    timed = bool(_AGE_WORDS.intersection(found)) or found[:2] in (["curing", "time"], ["time"])
    return timed and not any(word.isdigit() for word in found) and measured_property(name) is None


def is_reading(name: str) -> bool:
    """Whether the column is a non-destructive reading, which may rightly track the target."""
    return bool(_READING_WORDS.intersection(_subject(name)))


def measured_property(name: str) -> str | None:
    """The strength or modulus that the name speaks of, if any."""
    found = _subject(name)
    return next((kind for kind, known in _PROPERTIES if known.intersection(found)), None)


def ingredient(name: str) -> str | None:
    """`water`, `cement`, `addition` or `other` for an amount in a mix; otherwise None."""
    found = set(_subject(name))
    if found & _RATIO_WORDS or "%" in name or {"water"} < found & {"water", "cement", "binder"}:
        return None
    if found & _OTHER_INGREDIENTS or found & {"reducer", "reducing"}:
        return "other"
    if found & _ADDITIONS:
        return "addition"
    return next((kind for kind in ("water", "cement") if kind in found), None)


def is_earlier(name: str, other: str) -> bool:
    """Whether `name` states an earlier age, as `fc7` does. With none stated, `other` is at 28 days."""
    age, later = _stated_age(name), _stated_age(other)
    if later:
        return 0 < (age or _number(name)) < later
    return 0 < age < 28 and not _number(other)


def _stated_age(name: str) -> int:
    """The 3 of `fc_3` may count specimens, and the 150 of `fc150` is a size."""
    number = _number(name)
    return number if number in _USUAL_AGES or {"d", "day", "days"} & set(words(name)) else 0


def _number(name: str) -> int:
    return next((int(word) for word in words(name) if word.isdecimal()), 0)


def is_proportion(name: str) -> bool:
    """Whether the column is an ingredient's amount, or the water-binder ratio."""
    return _letters(name) in ("wc", "wb") or ingredient(name) is not None


def is_chosen(name: str) -> bool:
    """Whether the column was set, as `w/c` is, or is called no more than an input: `x`, `X2`, `feature 3`."""
    return _letters(name) in ("x", "input", "feature") or is_proportion(name)


def _letters(name: str) -> str:
    return "".join(word for word in _subject(name) if not word.isdigit()).removesuffix("ratio")


def is_deviation(name: str) -> bool:
    """Whether the name has a sign for a standard deviation."""
    return "±" in name or bool(_DEVIATION_SIGNS.intersection(words(name)))


def is_bare_deviation(name: str) -> bool:
    """Whether it names a deviation, and not of what."""
    return key(name) in DEVIATIONS or (is_deviation(name) and len(words(name)) == 1)


def share_a_stem(name: str, target: str) -> bool:
    """In any language: whether `name` holds the target's name, or begins with at least half of it."""
    ours, theirs = "".join(_subject(name)), "".join(_subject(target))
    return len(theirs) > 1 and (theirs in ours or ours.startswith(theirs[: max(2, (len(theirs) + 1) // 2)]))
