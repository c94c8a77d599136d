"""The columns of a survey: readings as reduced or as taken, cores, and facts about the concrete."""

from dataclasses import replace
from functools import cache

from situcrete.core import survey_names
from situcrete.core.glossary import Quantity, as_strength
from situcrete.core.survey_quantities import (
    CORE_NAME,
    CORE_STRENGTH,
    LOCATION,
    REBOUND,
    REBOUND_Q,
    VELOCITY,
    qualified,
)

MOST_READINGS = 100
"""At one location, of one kind."""
EXAMPLE_LOCATION = "Made-up example"
"""The name on the template's row."""
ONE_GROUP = "all"
"""The region, or the mix, of a survey that names none."""
TESTS = ("rebound", "velocity")
CRUSHING = ("core_strength", "core_load")

PATH_LENGTH = Quantity(
    "path_length",
    ("path", "distance", "transducer distance", "transducer spacing", "UPV path", "UPV length"),
    unit="mm",
    possible=(20, 20_000),
    guesses=("mm", "m"),
    usual=(50, 5000),
    help="Distance between the transducers.",
)
TRANSIT_TIME = Quantity(
    "transit_time",
    ("travel time", "pulse time", "time of flight", "TOF", "time us", "t us", "UPV time", "UPV transit time"),
    unit="µs",
    possible=(2, 20_000),
    help="Transit time of the pulse, with the instrument zeroed.",
)
CORE_LOAD = Quantity(
    "core_load",
    ("failure load", "maximum load", "max load", "ultimate load", "crushing load", "load"),
    unit="kN",
    possible=(0.5, 10_000),
    guesses=("kN", "N", "lbf"),
    usual=(10, 2000),
    help="Load at failure. With the diameter it replaces the core strength.",
)

_IN_ENGLISH = (
    LOCATION,
    Quantity(
        "region",
        ("test region", "zone", "region id", "region name", "test zone", "floor", "storey", "story"),
        "text",
        fills_down=True,
        help="Locations judged together.",
    ),
    Quantity(
        "mix",
        (
            *("concrete mix", "mix id", "mixture", "mix no", "mix type", "mix design"),
            *("concrete grade", "concrete class", "strength class", "grade of concrete"),
        ),
        "text",
        fills_down=True,
        help="Regions of one mix share its cores. Each mix needs one.",
    ),
    Quantity("x", ("x coordinate", "easting"), help="Position in plan, in any unit."),
    Quantity("y", ("y coordinate", "northing"), help="Position in plan, in the unit of x."),
    Quantity("drillable", ("can drill", "coreable", "corable"), "flag", help="No, where no core may go."),
    REBOUND,
    REBOUND_Q,
    Quantity("impact", ("impact number", "impact no", "blow", "hit"), help="One impact a row."),
    Quantity(
        "direction",
        (
            *("impact direction", "hammer direction", "impact angle", "hammer angle", "angle"),
            *("hammer orientation", "hammer position", "rebound direction", "test direction"),
        ),
        "text",
        help="Of the hammer: horizontal, up, down, or degrees from -90 (down) to 90 (up).",
    ),
    Quantity("hammer", ("hammer type",), "text", help="N, or another type such as L."),
    Quantity(
        "anvil",
        ("anvil reading", "anvil check", "anvil value", "anvil rebound", "anvil test", "test anvil"),
        possible=(50, 100),
        help="The hammer's mean reading on its steel anvil. It holds for the rows below, until the next.",
    ),
    VELOCITY,
    replace(
        VELOCITY,
        name="indirect_velocity",
        spellings=tuple(
            spelling
            for spelling in qualified(("velocity", "pulse velocity", "UPV", "V"), ("indirect", "surface"))
            if spelling not in VELOCITY.spellings
        ),
        help="Pulse velocity with both transducers on one face.",
    ),
    PATH_LENGTH,
    TRANSIT_TIME,
    Quantity(
        "transmission",
        ("transmission mode", "transmission type", "arrangement", "path type", "UPV method"),
        "text",
        help="Direct, semi-direct or indirect.",
    ),
    Quantity("indirect", ("indirect path",), "flag", help="Yes, where both transducers share a face."),
    CORE_STRENGTH,
    CORE_LOAD,
    Quantity(
        "core_length",
        (
            *("core height", "core ht", "core L", "core H", "specimen length", "specimen height"),
            *("length of core", "height of core"),
            *("capped length", "length after capping", "prepared length", "tested length"),
            *("length after preparation", "length after grinding", "length after trimming", "trimmed length"),
            *("length as tested", "height after preparation", "height after capping", "prepared height"),
        ),
        unit="mm",
        possible=(15, 1000),
        guesses=("mm", "cm", "in"),
        usual=(45, 420),
        help="Length of the core as tested.",
    ),
    Quantity(
        "core_diameter",
        (
            *qualified(("diameter", "dia", "diam", "Ø"), ("core",)),
            *("diameter of core", "dia of core"),
            *("core D", "specimen diameter", "mean diameter", "average diameter", "avg diameter"),
        ),
        unit="mm",
        possible=(15, 400),
        guesses=("mm", "cm", "in"),
        usual=(42, 160),
        help="Diameter of the core.",
    ),
    Quantity(
        "core_ratio",
        (
            *qualified(("L/D", "H/D", "length/diameter", "length to diameter"), ("ratio", "core")),
            *("height/diameter", "aspect ratio", "slenderness", "slenderness ratio", "λ"),
        ),
        possible=(0.2, 6),
        help="Length over diameter, in place of the length.",
    ),
    Quantity(
        "core_moisture",
        ("core condition", "core moisture condition"),
        "text",
        help="As received, soaked or air dried.",
    ),
    Quantity(
        "core_bar",
        ("core bars", "bar in core", "rebar in core"),
        "text",
        help="None, across or along the core.",
    ),
    Quantity("bar_factor", possible=(1, 1.13), help="Dolce-Masi's factor for a bar: 1.03 to 1.13."),
    Quantity(
        "exclude",
        ("excluded", "exclusion", "exclude reason", "exclusion reason", "reason for exclusion"),
        "text",
        help="Your reason to leave out the whole row.",
    ),
    Quantity("exclude_core", ("core excluded",), "text", help="Your reason to leave out the core alone."),
    Quantity(
        "carbonation",
        ("carbonation depth", "depth of carbonation", "carb depth", "carb", "dk"),
        unit="mm",
        possible=(0, 500),
        upper_limits=True,
        help="Depth of carbonation under the hammer.",
    ),
    Quantity(
        "cover",
        ("cover depth", "concrete cover", "rebar cover", *survey_names.COVERS),
        unit="mm",
        possible=(0, 1000),
        help="Cover to the reinforcement, to set against the depth of carbonation.",
    ),
    Quantity("carbonated", kind="flag", help="Yes, where carbonation is over 5 mm."),
    Quantity("damage", ("damaged", "surface damage"), "text", help="Fire, frost or none."),
    Quantity("fire_damage", ("fire", "fire damaged"), "flag", help="Yes, after a fire."),
    Quantity("frost_damage", ("frost", "frost damaged"), "flag", help="Yes, after frost attack."),
    Quantity("lightweight", ("lightweight concrete",), "flag", help="Yes, for lightweight concrete."),
    Quantity("concrete_type", ("concrete", "aggregate type"), "text", help="Normal or lightweight."),
    Quantity(
        "remarks",
        ("remark", "notes", "note", "comments", "comment", "observations", "observation"),
        "text",
        help="Whatever you saw there. The report prints it.",
    ),
    Quantity("volume", ("region volume",), unit="m³", possible=(0.001, 1e7), help="Of the whole region."),
    Quantity("floor_area", ("storey area",), unit="m²", possible=(1, 1e6), help="Of the region's floor."),
    Quantity("elements", ("number of elements",), possible=(1, 1e6), help="Members in the region."),
    Quantity(
        "specified_class",
        ("specified grade", "design class", "design grade", *survey_names.SPECIFIED_CLASSES),
        "text",
        help="The region's class or grade, such as C30/37 or M25.",
    ),
    as_strength(
        Quantity(
            "specified_strength",
            ("specified fc",),
            unit="MPa",
            possible=(1, 250),
            help="The region's f'c, for acceptance by ACI 318.",
        )
    ),
)
QUANTITIES = tuple(
    replace(
        each, spellings=tuple(dict.fromkeys((*each.spellings, *survey_names.SPELLINGS.get(each.name, ()))))
    )
    for each in _IN_ENGLISH
)

MORE_CORES = replace(CORE_STRENGTH, name="more_cores", spellings=())
SUBREGION = Quantity("subregion", kind="text", fills_down=True, help="Divides each region.")
ELEMENT = Quantity("element", survey_names.ELEMENTS, "text")
AS_TESTED = {
    each.name: replace(each, name=f"{each.name}_as_tested", spellings=())
    for each in QUANTITIES
    if each.name in ("core_strength", "core_length", "core_ratio")
}
"""Each takes the place of a column that holds a converted strength, or a size before trimming."""
CORE_RESULTS = tuple(
    each
    for each in QUANTITIES
    if each.name.startswith(("core_", "exclude", "carbonat", "specified"))
    or each.name in ("location", "region", "mix", "bar_factor", "cover", "remarks")
)
"""Of the laboratory's sheet."""
NOT_USED = (CORE_NAME, next(quantity for quantity in QUANTITIES if quantity.name == "cover"))
"""Columns that look like ones that matter, and are known not to."""

SERIES = {
    REBOUND: (
        *("R", "RN", "impact", "impacts", "blow", "hit", "reading", "readings", "rebound number"),
        *("rebound numbers", "rebound reading", "rebound readings", "rebound values", "hammer readings"),
    ),
    REBOUND_Q: ("Q",),
    VELOCITY: ("V", "UPV", "Vp"),
    PATH_LENGTH: ("L", "path", "distance"),
    TRANSIT_TIME: ("t", "time"),
}
"""The readings that may be repeated across numbered columns, and how those are headed."""


@cache
def numbered(number: int) -> tuple[Quantity, ...]:
    """The columns such as R3 and t3, named "rebound_3" and "transit_time_3"."""
    return tuple(
        replace(
            each,
            name=f"{each.name}_{number}",
            spellings=tuple(
                f"{stem} {end}" for end in (number, f"{number:02}", f"no {number}") for stem in stems
            ),
        )
        for each, stems in SERIES.items()
    )


_OF_PAST_JOBS = (*TESTS, "core_diameter", "core_ratio", "exclude", "lightweight")
_CORE_LENGTH = next(each for each in QUANTITIES if each.name == "core_length")
STUDY_COLUMNS = (
    Quantity(
        "study",
        ("job", "project", "site", "literature", "source"),
        "text",
        fills_down=True,
        help="The study or job.",
    ),
    Quantity("in_situ", ("structure",), "flag", help="Yes for a structure, no for cast specimens."),
    Quantity("specimen_type", (), "text", help='In place of in situ: text with "in situ" marks a structure.'),
    Quantity("test_type", ("transmission",), "text", help="Indirect paths are left out."),
    *(each for each in QUANTITIES if each.name in _OF_PAST_JOBS),
    replace(_CORE_LENGTH, spellings=(*_CORE_LENGTH.spellings, "length", "height", *survey_names.LENGTHS)),
    replace(
        CORE_STRENGTH,
        name="strength",
        spellings=(
            *("fc cyl", "cylinder strength", "core strength"),
            *(*survey_names.SPELLINGS["core_strength"], *survey_names.STRENGTHS),
        ),
        help="Strength as a 2:1 core or cylinder, or as tested if the core's size is given.",
    ),
)
"""Of a table of studies or past jobs, from which the prior is fitted."""
