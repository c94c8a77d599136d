"""The tests that were made, against those that a knowledge level needs."""

from collections.abc import Iterator

import numpy as np

from situcrete.core.wording import counted
from situcrete.report.blocks import Block, Table
from situcrete.standards import ntc2018
from situcrete.survey.assessment import Assessment
from situcrete.survey.routes import names, testing


def testing_table(result: Assessment) -> Iterator[Block]:
    settings = result.settings
    if not settings.knowledge_level:
        return
    rows = result.routes.counted
    rules, shown = rows["rules"].iloc[0], rows[["region", "readings", "cores_needed", "cores", "verdict"]]
    caption = "Each region is taken as one type of element on one floor."
    if rules == "circolare":
        area, level = result.routes.regions.stated("floor_area"), int(settings.knowledge_level or 0)
        shown.insert(1, "floor_area", area)
        shown.insert(2, "in_full", ntc2018.cores_needed(level, area, np.zeros(len(area), dtype=np.intp)))
        unit_area = settings.show(ntc2018.FLOOR_AREA, "m²")
        caption += (
            f" The level asks {counted(level, 'core')} for each started {unit_area}."
            " Three readings that cores calibrate replace a core, for up to half the cores."
        )
    elif checked := settings.checked(names.EN1998_3):
        caption += f" {checked}."
    yield Table(
        f"Testing for knowledge level {settings.knowledge_level}, by {testing.TITLES[rules]}",
        shown,
        {"floor_area": "m²"},
        dict.fromkeys(("floor_area", "in_full", "cores_needed"), 0),
        {"in_full": "Cores by area", "cores": "Cores taken", "verdict": "Count"},
        caption=f"{caption} A level also rests on geometry and details, which this survey does not cover.",
        brief=True,
    )
