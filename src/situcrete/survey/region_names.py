"""Finding the regions that a user names in an option."""

from fnmatch import fnmatchcase

import numpy as np
import pandas as pd

from situcrete.core.arrays import Bools, Texts
from situcrete.core.errors import InputError
from situcrete.core.notices import Answer
from situcrete.core.wording import folded, listed
from situcrete.survey.read.survey import Survey


def require_reference(survey: Survey, reference: str | None) -> None:
    """Refuse a reference that is not one region among several, and offer any unread column that names it."""
    if not reference:
        return
    regions = survey.locations["region"].unique()
    if len(regions) > 1 and folded(reference) in map(folded, regions):
        return
    answers = [
        Answer(f'"{header}" names the regions', "column", f"{header}=region")
        for header, cells in survey.source.unread.items()
        if folded(reference) in map(folded, cells.distinct)
    ]
    if len(regions) < 2:
        raise InputError(
            "`reference` compares regions, and the survey has only one",
            'Name the doubted and the accepted concrete in a column "region"',
            answers=answers,
        )
    answers += [Answer(f"{name} is the accepted concrete", "reference", name) for name in regions[:8]]
    raise InputError(f'`reference` is "{reference}", and no region has that name', answers=answers)


def in_regions(regions: "Texts | pd.Series[str]", names: str, option: str) -> Bools:
    """Which of `regions` these names, parted by commas, stand for.

    A name is a region's, or a part of it, as "Ground" is of "Ground / Column". * stands for any text.
    """
    known, found = pd.unique(regions), []
    for name in map(str.strip, [names] if names in known else names.split(",")):
        pattern = name.casefold().replace("[", "[[]")
        matching = [
            region
            for region in known
            if any(fnmatchcase(part.casefold(), pattern) for part in (region, *region.split(" / ")))
        ]
        if not matching:
            raise InputError(f'There is no region "{name}"', f"Give `{option}` one of: {listed(known, 20)}")
        found += matching
    return np.asarray(pd.Index(regions).isin(found))
