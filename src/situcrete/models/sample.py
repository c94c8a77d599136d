"""What the reader hands to the models: inputs, a target and groups."""

from dataclasses import dataclass

import pandas as pd

from situcrete.core.arrays import Floats, Ints

MOST_LEVELS = 12
"""Of a text column, a model sees only this many of the commonest categories."""


@dataclass(frozen=True, eq=False)
class Sample:
    """A row for each specimen, in house units. Groups are numbered from 0."""

    inputs: pd.DataFrame
    target: Floats
    groups: Ints

    def __len__(self) -> int:
        return len(self.target)

    def take(self, rows: Ints | slice) -> "Sample":
        """The chosen rows."""
        return Sample(self.inputs.iloc[rows], self.target[rows], self.groups[rows])


def sorted_sample(inputs: pd.DataFrame, target: pd.Series, labels: pd.Series) -> tuple[Sample, Ints]:
    """The rows sorted by group and value, so that their order changes nothing; and each one's index."""
    groups = pd.Series(pd.factorize(labels, sort=True, use_na_sentinel=False)[0], index=target.index)
    keys = pd.concat([groups.to_frame(), inputs, target.to_frame()], axis=1, ignore_index=True)
    order = keys.sort_values(list(keys.columns)).index
    rows = inputs.loc[order].reset_index(drop=True)
    return Sample(rows, target[order].to_numpy(), groups[order].to_numpy()), order.to_numpy()
