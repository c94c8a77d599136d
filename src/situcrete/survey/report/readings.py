"""The section of a survey's report that leads from the raw readings to the numbers that were used."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from situcrete.core.arrays import root_mean_square
from situcrete.core.wording import listed
from situcrete.report.blocks import Block, Note, Table
from situcrete.standards import aci214_4r
from situcrete.standards.rilem_tc249 import precision_class
from situcrete.survey.columns import TESTS
from situcrete.survey.read.survey import Survey
from situcrete.survey.report.record import with_carried
from situcrete.survey.routes.regions import TITLES
from situcrete.survey.routes.rounding import short_of
from situcrete.survey.routes.standards import Routes
from situcrete.survey.settings import AssessSettings

_GRADES = {
    "is516": ("IS 516-5-1:2018", {"excellent over": 4400, "good from": 3750, "doubtful from": 3000}, "poor"),
    "is13311": (
        "IS 13311-1:1992",
        {"excellent over": 4500, "good from": 3500, "medium from": 3000},
        "doubtful",
    ),
}
_ACI_FACTORS = (
    "F_ld = 1 - (c - 0.00043 f)(2 - L/D)², with f in MPa and c 0.130 as received, 0.117 soaked and 0.144 air"
    " dried. F_dia is 1.06, 1 and 0.98 at 50, 100 and 150 mm. F_mc is 1 as received, 1.09 soaked and 0.96 air"
    " dried."
)
_OWN_SPECIMEN = "Where all a region's cores are 1:1 they give a cube's strength, and otherwise a cylinder's."
_FACTORS = {
    "en13791": "The factor is 0.82 for 1:1 and 1 for 2:1. Between, it is taken as (L/2D)^0.29.",
    "astm-c42": "The factor is 0.87, 0.93, 0.96 and 0.98 at L/D 1, 1.25, 1.5 and 1.75.",
    "aci214.4r": f"The factor is F_ld F_dia F_mc × {aci214_4r.DAMAGE_FACTOR} for drilling. {_ACI_FACTORS}",
    "aci562": f"The factor is F_ld F_dia F_mc. {_ACI_FACTORS}",
    "dolce-masi": "The factor is 2/(1.5 + D/L) × the diameter's × the bar's × 1.2 (1.1 from 20 MPa).",
    "en13791-2007": _OWN_SPECIMEN,
    "ntc2018": "Fd is 1.10 from 10 to 20 MPa, then 1.09, 1.08, 1.06 and 1.04 for each 5 MPa more, and 1"
    f" over 40 MPa. {_OWN_SPECIMEN}",
    "is516": "The factor gives an equivalent cube: 1.25 × (0.11 L/D + 0.78), times 1.06 for a core under"
    " 70 mm and 1.03 up to 80 mm.",
}
_CORE_LABELS = {
    "core_load": "Load",
    "core_length": "L",
    "core_diameter": "D",
    "core_ratio": "L/D",
    "core_raw": "As tested",
}
_SIZES = ("core_length", "core_diameter")
_UNITS = {"velocity": "m/s", "core_raw": "MPa", "core_load": "kN", "corrected": "MPa"}


def left_out_tables(survey: Survey, *, brief: bool = False) -> list[Table]:
    """The readings and cores that were not used, and why. `brief` puts the exclusions in the summary."""
    return [
        Table("Excluded by the engineer", survey.exclusions, brief=brief),
        Table("Rejected by a rule", survey.rejected),
    ]


def correction_used(routes: Routes) -> str:
    return routes.leading.route.correction if routes.leading else routes.settings.core_correction


def core_table(survey: Survey, routes: Routes) -> Table:
    """Each core as tested and as corrected, with its size given finely enough to redo its strength."""
    regions, correction, show = routes.regions, correction_used(routes), routes.regions.show
    locations, corrected, caption = regions.locations, regions.corrected(correction), ""
    frame = locations[["location", "region", *TESTS, *_CORE_LABELS]]
    frame = frame.assign(**{name: show.values(frame[name], "mm") for name in _SIZES})
    if locations["core_name"][regions.cores.present].any():
        frame.insert(1, "core_name", locations["core_name"])
    if not regions.cores.unsized:
        if correction.startswith("aci"):
            frame = frame.assign(moisture=np.array(aci214_4r.MOISTURE)[regions.cores.moisture])
        least = routes.leading.working.values.get("L_low") if routes.leading else None
        shown = corrected if least is None else short_of(corrected, least[regions.of], show)[0]
        frame = frame.assign(factor=corrected / regions.cores.tested, corrected=shown)
        caption = f"Corrected by {TITLES[correction]}. {_FACTORS[correction]}"
    labels = _CORE_LABELS | {name: show.label(_CORE_LABELS[name], "mm") for name in _SIZES}
    decimals = {"rebound": 1, "factor": 3, **dict.fromkeys(("core_raw", "core_ratio", "corrected"), 2)}
    return Table(
        "Cores",
        with_carried(frame[regions.cores.present], survey, most=1).dropna(axis="columns", how="all"),
        _UNITS,
        decimals | dict.fromkeys(_SIZES, 3 if show.system == "us" else 1),
        labels | {"core_name": "Core"},
        caption,
    )


def repeatability(survey: Survey) -> Table:
    """The scatter of the readings within a location, and its class by RILEM TC 249-ISC."""
    locations, rows = survey.locations, []
    for test in TESTS:
        variation = locations.loc[locations[test].notna(), f"{test}_variation"].dropna().to_numpy()
        if len(variation):
            pooled = root_mean_square(variation)
            rows.append((test, len(variation), pooled, variation.max(), precision_class(test, pooled)))
    return Table(
        "Repeatability within a location",
        pd.DataFrame(rows, columns=["test", "locations", "pooled", "worst", "precision_class"]),
        {"pooled": "%", "worst": "%"},
        labels={"pooled": "Pooled CoV", "worst": "Worst CoV"},
        caption="The classes of RILEM TC 249-ISC run from 1 (best) to 3. Their limits are unconfirmed: "
        "3 and 7 % for rebound, 1 and 3 % for velocity.",
    )


def grade_blocks(survey: Survey, settings: AssessSettings) -> Iterator[Block]:
    """How many locations have each grade of pulse velocity, if a standard for the grades is chosen."""
    graded = survey.locations[survey.locations["velocity_grade"] != ""]
    if graded.empty or not settings.velocity_grades:
        return
    title, steps, last = _GRADES[settings.velocity_grades]
    bands = ", ".join(f"{name} {settings.show(least, 'm/s')}" for name, least in steps.items())
    best_first = graded.sort_values("velocity", ascending=False)["velocity_grade"].unique()
    counts = pd.crosstab(graded["region"], graded["velocity_grade"])
    yield Table(
        "Locations by grade of direct pulse velocity",
        counts[list(best_first)].rename_axis(columns=None).reset_index(),
        caption=f"{title}: {bands}, and {last} under that.",
    )
    if len(poor := graded.loc[graded["velocity_grade"] == "poor", "location"]):
        yield Note(f"The velocity is poor at {listed(poor)}. There IS 516 takes no strength from rebound.")
