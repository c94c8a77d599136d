"""The cores that a knowledge level asks. A region is taken as one type of element on one floor."""

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats, Ints
from situcrete.standards import en1998_3_2005, ntc2018
from situcrete.survey.routes import names
from situcrete.survey.routes.regions import Regions
from situcrete.survey.settings import AssessSettings, SurveySettings

TITLES = {"en1998-3": "EN 1998-3:2005", "circolare": "the Circolare of 2019, C8.5.4.2"}


def rules_in_force(regions: Regions, settings: SurveySettings) -> str:
    italian = settings.family == "ntc" or not np.isnan(regions.stated("floor_area")).all()
    return settings.testing_rules or ("circolare" if italian else "en1998-3")


def cores_needed(regions: Regions, rules: str, level: int, readings: Ints) -> Floats:
    """NaN where the Circolare lacks the floor's area. readings: the locations that have those and no core."""
    if rules == "circolare":
        return ntc2018.cores_needed(level, regions.stated("floor_area"), readings)
    return np.full(regions.size, float(en1998_3_2005.CORES[level]))


def tests_made(regions: Regions) -> tuple[Ints, Ints]:
    """Each region's cores, and its other locations with a reading that cores of its mix calibrate."""
    cored, read = regions.cored, regions.read
    calibrated = np.isin(regions.mix_of, regions.mix_of[cored & read])
    return regions.count(cored), regions.count(read & calibrated & ~cored)


def testing_table(regions: Regions, settings: AssessSettings) -> pd.DataFrame:
    """A row for each set of rules and region. `level` is the highest whose count of tests is reached."""
    cores, readings = tests_made(regions)
    stated, tables = int(settings.knowledge_level or 0), []
    for rules in TITLES:
        needed = {level: cores_needed(regions, rules, level, readings) for level in en1998_3_2005.CORES}
        level = np.where(np.isnan(needed[1]), np.nan, sum(cores >= count for count in needed.values()))
        own = needed.get(stated, np.full(regions.size, np.nan))
        verdict = np.select([cores >= own, cores < own], ["met", "not met"], "")
        unconfirmed = rules == "en1998-3" and not settings.checked(names.EN1998_3)
        columns = {"region": regions.names, "rules": rules, "cores": cores, "readings": readings}
        found = {"level": level, "cores_needed": own, "verdict": verdict}
        tables.append(pd.DataFrame({**columns, **found, "unconfirmed": "the counts" * unconfirmed}))
    return pd.concat(tables, ignore_index=True)
