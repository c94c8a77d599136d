"""Doubted concrete against accepted concrete, by their readings alone.

Readings of two concretes give no ratio of their strengths (docs/methods/survey.md), so nothing is converted.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats
from situcrete.core.errors import InputError
from situcrete.core.wording import listed
from situcrete.standards import aci318
from situcrete.standards.grouped import Samples, welch_margin
from situcrete.survey.model.readings import Readings
from situcrete.survey.model.terms import INSTRUMENTS, VELOCITY
from situcrete.survey.routes.standards import Routes

FIGURES = ["mean", "deviation", "difference", "difference_lower", "difference_upper"]
"""The columns that are in each row's own unit."""
_TAIL = 0.05


def compare_with_reference(routes: Routes, readings: Readings) -> pd.DataFrame | None:
    """Each region's readings against those of the same kind in the reference; None if there is no reference.

    Returns
    -------
    A row for each region and kind of reading, the reference's last. `mean`, `deviation`, `difference` (region
    less reference) and its 90 % interval by Welch's t are rebound numbers, or velocities in m/s. `condition`
    names an unusual kind, such as indirect paths. `core_at` lists the region's lowest drillable locations.
    """
    regions, assessed = routes.regions, routes.assessed
    if assessed.all():
        return None
    parts, core_at = [], _where_to_core(routes)
    for test, condition, values in readings_by_kind(readings, regions.locations):
        own, reference = regions.samples(values), Samples.single(values[~assessed[regions.of]])
        difference = np.where(assessed, own.mean - reference.mean, np.nan)
        margin = welch_margin(own, reference, _TAIL)
        part = {
            "region": regions.names,
            "reading": test,
            "unit": "m/s" if test == VELOCITY else "",
            "condition": condition,
            "locations": own.count,
            "mean": own.mean,
            "deviation": own.deviation,
            "difference": difference,
            "difference_lower": difference - margin,
            "difference_upper": difference + margin,
            "is_reference": ~assessed,
            "core_at": core_at,
        }
        parts.append(pd.DataFrame(part)[own.count > 0])
    table = pd.concat(parts).sort_values(["is_reference", "region"], kind="stable", ignore_index=True)
    if table["difference"].isna().all():
        raise InputError(
            "The `reference` has no readings of the same kind as the other regions",
            "Test it with the same instrument, in the same way",
        )
    return table


def readings_by_kind(readings: Readings, locations: pd.DataFrame) -> Iterator[tuple[str, str, Floats]]:
    """Each test and condition, such as indirect paths, with its readings by location, or NaN."""
    for column, test in enumerate(INSTRUMENTS):
        for kind, conditions in enumerate(readings.conditions[column]):
            values = np.where(readings.kinds[:, column] == kind, locations[test], np.nan)
            yield test, ", ".join(conditions), values


def _where_to_core(routes: Routes) -> list[str]:
    """By region, the drillable locations with the lowest readings: enough to make three cores."""
    regions = routes.regions
    wanted = (aci318.CORES - regions.count(regions.cores.present)).clip(0) * routes.assessed
    rows = regions.weakest_first[(regions.drillable & regions.read)[regions.weakest_first]]
    names, region_of = regions.locations["location"].to_numpy()[rows], regions.of[rows]
    return [listed(names[region_of == region][:count]) for region, count in enumerate(wanted)]
