"""The state of the concrete and the hammer, where the usual conversions do not cover it."""

import re
from collections.abc import Callable

import numpy as np
import pandas as pd

from situcrete.core.arrays import Bools, Floats, Texts
from situcrete.core.cells import FLAGS
from situcrete.standards.grouped import Samples
from situcrete.survey.read.log import ReadingLog
from situcrete.survey.read.rows import Rows

DEEP_CARBONATION = 5.0  # mm, as in Annex B of EN 13791
_LIGHTWEIGHT = re.compile(r"light|\blwa?c\b")
_OTHER_HAMMER = re.compile(r"\b(l[rd]?|pt?|m|q)\b|silver")


def read_conditions(rows: Rows, region: Texts, mix: Texts, log: ReadingLog) -> dict[str, Bools | Floats]:
    def says(name: str, test: Callable[[str], object]) -> Bools:
        codes = {text: bool(test(text.lower())) for text in set(rows.text(name)) - {""}}
        return np.asarray(rows.coded(name, codes) == 1)

    return {
        "lightweight": rows.any(rows.ticked("lightweight") | says("concrete_type", _LIGHTWEIGHT.search)),
        "other_hammer": rows.any(says("hammer", _OTHER_HAMMER.search)),
        "damaged": rows.any(
            says("damage", _is_damage) | rows.ticked("fire_damage") | rows.ticked("frost_damage")
        ),
        "carbonated": _carbonated(rows, region, mix, log),
        "carbonation": rows.samples(rows.reading("carbonation")).highest,
        "cover": rows.samples(rows.reading("cover")).lowest,
    }


def _carbonated(rows: Rows, region: Texts, mix: Texts, log: ReadingLog) -> Bools:
    """Depth is often measured only on the cores, so an empty cell does not mean none."""
    depth, said = (rows.samples(rows.number(name)).highest for name in ("carbonation", "carbonated"))
    deep = np.fmax(np.where(np.isnan(depth), np.nan, depth > DEEP_CARBONATION + 1e-9), said)
    known = deep.copy()
    if not np.isnan(depth).all():
        for group in (region, mix, np.zeros(rows.size)):
            codes, names = pd.factorize(group)
            deep = np.where(np.isnan(deep), Samples.of(known, codes, len(names)).mean[codes], deep)
    carbonated = deep >= 0.5
    text = "Carbonation was not measured at {}. It is taken as over 5 mm, like the depths measured elsewhere."
    log.warn("carbonation-assumed", text, carbonated & np.isnan(known))
    return np.asarray(carbonated)


def _is_damage(text: str) -> float:
    """Whatever is not plainly none counts, since to overlook damage is the unsafe mistake."""
    return FLAGS.get(text, float(not re.match(r"no\b|nil\b|ok\b|sound|intact|undamaged", text)))
