"""Carbonation against cover: where it has reached the reinforcement, and when it will elsewhere."""

import numpy as np
import pandas as pd

from situcrete.core.errors import InputError
from situcrete.core.notices import Answer
from situcrete.survey.settings import AssessSettings


def carbonation_table(locations: pd.DataFrame, settings: AssessSettings) -> pd.DataFrame | None:
    """The years until carbonation reaches the reinforcement; None if no `structure_age` is given.

    Depth grows as the square root of age, so the years left are age × ((cover / depth)² - 1).

    Returns
    -------
    A row for each location with a depth. `depth` and `cover` are in mm. `years_left` is 0 where the cover is
    `reached`, infinite where there is no carbonation, and NaN where the cover is not known.
    """
    if settings.structure_age is None:
        return None
    measured = locations.dropna(subset="carbonation").reset_index(drop=True)
    depth, cover = measured["carbonation"], measured["cover"].fillna(settings.cover or np.nan)
    if measured.empty:
        raise InputError(
            "`structure_age` forecasts carbonation, and the file has no depths",
            'Add a column "carbonation (mm)"',
        )
    if cover.isna().all():
        raise InputError(
            "No location has both a depth of carbonation and a cover",
            'Add a column "cover (mm)", or state the cover',
            answers=[Answer("The cover is this everywhere", "cover", "25 mm", example=True)],
        )
    reached = depth >= cover
    years_left = (settings.structure_age * ((cover / depth) ** 2 - 1)).mask(reached, 0)
    return measured[["location", "region"]].assign(
        depth=depth, cover=cover, years_left=years_left, reached=reached
    )
