"""Step a trained network through a temperature log."""

import os
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from situcrete.core.errors import InputError
from situcrete.core.notices import Notice
from situcrete.files.disk import FilePath
from situcrete.maturity.log_faults import fault_table, sensor_histories
from situcrete.maturity.model.intervals import intervals_of
from situcrete.maturity.model.network import INPUTS, CementNetwork
from situcrete.maturity.pour_tables import UNITS
from situcrete.maturity.read.temperatures import read_log
from situcrete.maturity.saved_network import load_network
from situcrete.maturity.settings import FollowSettings
from situcrete.maturity.training import Training
from situcrete.result import Result
from situcrete.tables.reading import settled
from situcrete.tables.table import TableInput


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Following(Result):
    """A cement network's run through a log.

    Attributes
    ----------
    history
        The network's output at each reading and sensor.
    findings
        The log's faults.
    """

    history: pd.DataFrame
    findings: pd.DataFrame
    network: CementNetwork

    def units(self) -> Mapping[str, str]:
        return UNITS | {"strength": self.network.unit}


def run_following(table: TableInput, saved: Training | FilePath, settings: FollowSettings) -> Following:
    """Step the network through each sensor of a log."""
    network = load_network(saved) if isinstance(saved, str | os.PathLike) else saved.network
    heat, activation = (_property(network, settings, name) for name in ("heat", "activation_temperature"))
    log = read_log(table, settings)
    settled(log.source, settings)
    histories = sensor_histories(log, settings)
    intervals = intervals_of(log.ages, histories)
    (coldest, warmest), temperature = network.ranges["temperature"], intervals.temperature
    days = intervals.days * (temperature >= coldest)
    strength = np.array(
        [network.follow(heat, activation, *sensor) for sensor in zip(temperature, days, strict=True)]
    )
    show = settings.show
    outside = {
        f"Time under {show(coldest, '°C')} is not counted": (days < intervals.days).any(),
        f"Time over {show(warmest, '°C')} counts as that temperature": (temperature > warmest).any(),
        "The last trained age holds to the log's end": log.ages[-1] > network.ranges["age"][1],
    }
    history = {
        "sensor": np.repeat(np.array(log.sensors, object), len(log.ages)),
        "age": np.tile(log.ages, len(log.sensors)),
        "strength": strength[:, intervals.logged].ravel(),
    }
    return Following(
        settings=settings,
        sources=(log.source,),
        notices=tuple(
            Notice("beyond-training", "warning", f"{rule}, because the network was not trained beyond that.")
            for rule, used in outside.items()
            if used
        ),
        history=pd.DataFrame(history),
        findings=fault_table([fault for sensor in histories for fault in sensor.faults]),
        network=network,
    )


def _property(network: CementNetwork, settings: FollowSettings, name: str) -> float:
    value: float | None = getattr(settings, name)
    low, high = network.ranges[name]
    if value is None or not np.floor(low) <= value <= np.ceil(high):
        span = f"{low:.0f} to {high:.0f} {INPUTS[name]}"
        raise InputError(f"The network was trained on cements of {span}", f"Give `{name}` in that range")
    return value
