"""The sections of a survey's report that a recalculation starts from."""

from collections.abc import Iterator

import numpy as np

from situcrete.core.wording import counted
from situcrete.report.blocks import Block, Table
from situcrete.standards import ntc2018
from situcrete.survey.assessment import Assessment
from situcrete.survey.report.adopted import adopted_blocks
from situcrete.survey.routes import names, testing


def design_blocks(result: Assessment) -> Iterator[Block]:
    yield from adopted_blocks(result)
    if result.settings.knowledge_level:
        yield from _testing(result)


def _testing(result: Assessment) -> Iterator[Block]:
    settings = result.settings
    rows = result.routes.counted
    rules, shown = rows["rules"].iloc[0], rows[["region", "readings", "cores_needed", "cores", "verdict"]]
    caption = "Each region is taken as one type of element on one floor."
    if rules == "circolare":
        area, level = result.routes.regions.stated("floor_area"), int(settings.knowledge_level or 0)
        shown.insert(1, "floor_area", area)
        shown.insert(2, "in_full", ntc2018.cores_needed(level, area, np.zeros(len(area), dtype=np.intp)))
        each = settings.show(ntc2018.FLOOR_AREA, "m²")
        caption += (
            f" The level asks {counted(level, 'core')} for each started {each}."
            " Three readings that cores calibrate replace a core, for up to half the cores."
        )
    else:
        checked = settings.checked(names.EN1998_3)
        caption += (
            f" {checked}." if checked else " The counts are unconfirmed against the standard's own text."
        )
    yield Table(
        f"Testing for knowledge level {settings.knowledge_level}, by {testing.TITLES[rules]}",
        shown,
        {"floor_area": "m²"},
        dict.fromkeys(("floor_area", "in_full", "cores_needed"), 0),
        {"in_full": "Cores by area", "cores": "Cores taken", "verdict": "Count"},
        caption=f"{caption} A level also rests on geometry and details, which this survey does not cover.",
        brief=True,
    )
