"""Tell the simulated examples by their content, however they were copied or renamed."""

import json
from collections.abc import Iterable
from functools import cache

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.jobs.job import EXAMPLES
from situcrete.maturity.read.temperatures import Log, read_log
from situcrete.maturity.settings import LogSettings


def are_example_breaks(strengths: Iterable[float]) -> bool:
    saved = json.loads((EXAMPLES / "curve-simulated.json").read_bytes())
    return sorted(strengths) == sorted(row["strength"] for row in saved["breaks"])


@cache
def _example_sensors(name: str) -> Floats:
    return read_log(EXAMPLES / name, LogSettings()).readings


def is_example_log(log: Log) -> bool:
    """Whether each sensor ends as one of an example's does. A later casting time cuts off the start."""
    count = len(log.ages)
    for name in ("slab-log-simulated.csv", "site-log-simulated.csv"):
        ends = _example_sensors(name)[:, -count:]
        if ends.shape[1] == count and all(
            np.isclose(sensor, ends, equal_nan=True).all(axis=1).any() for sensor in log.readings
        ):
            return True
    return False
