"""What holds for a whole region: its size, and the strength or class that was specified."""

from typing import Any

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats, Texts
from situcrete.standards.grouped import Samples
from situcrete.survey.read.rows import Rows
from situcrete.survey.settings import REGION_FACTS, SurveySettings
from situcrete.survey.strength_class import parse_class


def read_region_facts(rows: Rows, region: Texts, settings: SurveySettings) -> dict[str, Any]:
    """By location. Each need be given on only one row of its region, and the settings fill in the rest."""
    own = {name: _of_the_region(rows, region, name, rows.number(name)) for name in REGION_FACTS}
    facts: dict[str, Any] = {
        name: np.where(np.isnan(values), getattr(settings, name) or np.nan, values)
        for name, values in own.items()
    }
    stated = parse_class(settings.specified_class or "")
    names = np.array(["", stated.name if stated else "", *(set(rows.text("specified_class")) - {""})], object)
    codes = _of_the_region(
        rows, region, "specified_class", 2 + rows.chosen("specified_class", list(names[2:]))
    )
    codes[np.isnan(codes) & np.isnan(own["specified_strength"])] = 1
    facts["specified_class"] = names[np.nan_to_num(codes).astype(np.intp)]
    _refuse_two_specifications(rows, facts["specified_class"], own["specified_strength"])
    by_class = (facts["specified_class"] != "") & np.isnan(own["specified_strength"])
    facts["specified_strength"][by_class] = np.nan
    return facts


def _refuse_two_specifications(rows: Rows, classes: Texts, strengths: Floats) -> None:
    """The class would be judged, so a strength beside it must be that class's own."""
    differ = np.zeros(rows.size, dtype=bool)
    for found in filter(None, map(parse_class, set(classes))):
        agree = np.isclose(strengths[:, None], [found.cylinder, found.cube], rtol=0.01).any(axis=1)
        differ |= (classes == found.name) & ~np.isnan(strengths) & ~agree
    rows.refuse_at(differ, "The specified strength is not that of the specified class", "Give one of them")


def _of_the_region(rows: Rows, region: Texts, name: str, values: Floats) -> Floats:
    if name not in rows:
        return np.full(rows.size, np.nan)
    codes, regions = pd.factorize(region)
    given = Samples.of(values, codes[rows.of], len(regions))
    rows.refuse(
        values > given.lowest[codes[rows.of]],
        f"The region has more than one value for {name.replace('_', ' ')}",
        "Give the whole region's, once or on each of its rows",
        name,
    )
    return np.where(given.count[codes] > 0, given.lowest[codes], np.nan)
