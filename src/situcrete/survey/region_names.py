"""Finding the regions that a user names in an option."""

from fnmatch import fnmatchcase

import numpy as np
import pandas as pd

from situcrete.core.arrays import Bools, Texts
from situcrete.core.errors import InputError
from situcrete.core.wording import listed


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
