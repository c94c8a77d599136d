"""Replicates whose readings differ a little, found as tight clumps of rows with space between them.

The thresholds are the project's own choices, and are not fitted to a data set.
"""

import pandas as pd
from scipy.cluster.hierarchy import fcluster, linkage

_MOST_ROWS = 5000
_REACHES = (0.2, 0.1, 0.05)  # in standard deviations of each input
_LARGEST_CLUMP = 12
_MOSTLY = 0.8


def near_replicates(columns: pd.DataFrame) -> pd.Series | None:
    """A label for each row, if the rows come in such clumps; otherwise None.

    Two rows are linked when every input is within a reach. Evenly scattered rows keep on merging at twice
    that reach, and replicates do not.
    """
    numbers = columns.loc[:, columns.nunique() > 1].select_dtypes("number")
    if numbers.shape[1] < 2 or len(numbers) > _MOST_ROWS or numbers.duplicated().mean() > 0.25:
        return None
    numbers = numbers.sort_values(list(numbers.columns))  # so that the file's order changes no label
    tree = linkage(((numbers - numbers.mean()) / numbers.std()).fillna(0), "single", "chebyshev")
    for reach in _REACHES:
        clumps = pd.Series(pd.factorize(fcluster(tree, reach, "distance"))[0] + 1, numbers.index)
        sizes = clumps.map(clumps.value_counts())
        stay_apart = fcluster(tree, 2 * reach, "distance").max() >= _MOSTLY * clumps.max()
        if (sizes > 1).mean() >= _MOSTLY and sizes.max() <= _LARGEST_CLUMP and stay_apart:
            return clumps.loc[columns.index]
    return None
