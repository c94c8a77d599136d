"""The options of `assess`, `plan` and `prior`."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Any, Literal, Self

from situcrete.core.errors import InputError
from situcrete.core.settings import OF_THE_REPORT, Settings, option
from situcrete.survey.core_size import CoreSize, parse_core_size
from situcrete.survey.routes.names import CLAUSE_9, DOCUMENTS, ROUTES, Document
from situcrete.survey.strength_class import CLASS_FORMS, is_class_name, parse_class

USUAL_CORES, MOST_PLANNED_CORES = 4, 200
# What a user may `confirm`, beside a core and the name of a region or mix.
NARROW_CORES, ONE_PLACEMENT, UNTESTED_CORES = "narrow cores", "one placement", "untested cores"
BY_HEADINGS, BY_BLOCKS, BY_NAMES = "regions by headings", "regions by blocks", "regions by names"
SKIPPED = "skipped locations"  # those with no reading were not too weak to give one
ONE_MIX = "one mix"  # the regions of a file with no mixes are of one concrete
CLAUSE_9_CHECKED = "clause 9 checked"  # its figures agree with the user's copy of EN 13791:2019
ALREADY_CORRECTED, AS_TESTED = "corrected strengths", "strengths as tested"
STATEMENTS = (
    ALREADY_CORRECTED,
    AS_TESTED,
    ONE_MIX,
    NARROW_CORES,
    ONE_PLACEMENT,
    UNTESTED_CORES,
    SKIPPED,
    BY_HEADINGS,
    BY_BLOCKS,
    BY_NAMES,
    CLAUSE_9_CHECKED,
)
REGION_FACTS = ("volume", "elements", "specified_strength", "floor_area")
"""Each is a column, and a setting for the regions that have none in the file."""

FAMILY_DEFAULTS: dict[str | None, dict[str, str | float]] = {
    "aci": {"rebound_rule": "astm-c805", "core_correction": "astm-c42"},
    "is": {"rebound_rule": "is516", "basis": "cube"},
    "ntc": {"long_term_factor": 0.85},  # NTC 2018, 4.1.2.1.1.1
}
"""The options that a family of standards sets, unless the user does. The others keep the European ones."""

DRAWINGS = "Drawings"
_TESTS, _STANDARDS = "The tests", "Details for the standards"
_DESIGN, _QUESTIONS = "Values for design", "Further results"

ReboundRule = Literal[
    "en12504-2", "en12504-2-2012", "en12504-2-2001", "astm-c805", "is516", "jgj-t23", "median"
]
StandardName = Literal[
    "en13791",
    "aci",
    "is",
    "ntc",
    "en13791-8.1",
    "en13791-8.1-small",
    "en13791-8.2",
    "en13791-8.3",
    "aci214.4r-tolerance",
    "aci214.4r-alternate",
    "aci562",
    "aci318",
    "en1990-d",
    "en1990-d-normal",
    "en13791-2007",
    "en13791-9",
    "ntc2018",
    "is456",
]
Construction = Literal[
    "many-members",
    "one-member",
    "precast-many-members",
    "precast-one-member",
    "one-batch-many-members",
    "one-batch-one-member",
]


@dataclass(frozen=True, kw_only=True)
class ReadingSettings(Settings):
    """What turns raw readings into one row per location."""

    region: tuple[str, ...] = option((), 'The columns that together make a region, as in "floor,element".')
    core_size: str | None = option(
        None, 'Size of the cores that have none in the file: diameter by length, as in "100x200", or "2:1".'
    )
    rebound_rule: ReboundRule = option(
        "en12504-2", "How a location's impacts become one rebound number.", group=_TESTS
    )
    core_correction: Literal["en13791", "astm-c42", "aci214.4r", "dolce-masi"] = option(
        "en13791", "How cores are corrected for the estimate. Each standard uses its own.", group=_TESTS
    )
    anvil: float | None = option(
        None,
        "The hammer's mean reading on its steel anvil, if the file has none.",
        within=(50, 100),
        group=_TESTS,
    )
    anvil_nominal: float = option(
        80.0, "What the hammer should read on that anvil.", within=(50, 100), group=_TESTS
    )

    def __post_init__(self) -> None:
        parse_core_size(self.core_size, self.show)

    @property
    def stated_size(self) -> CoreSize:
        return parse_core_size(self.core_size, self.show)


@dataclass(frozen=True, kw_only=True)
class SurveySettings(ReadingSettings):
    laboratory: bool = option(False, "The strengths are of cast specimens, not of a structure.", group=_TESTS)
    lightweight: bool = option(False, "All the concrete is lightweight.", group=_TESTS)
    basis: Literal["cylinder", "cube"] = option("cylinder", "The specimen that strengths refer to.")
    standard: StandardName | None = option(
        None,
        "The family of standards to follow: en13791, aci, is or ntc. Or one clause or method, by its code.",
    )
    reference: str | None = option(
        None, "A region of accepted concrete, to compare the others' readings with."
    )
    exclude_core: tuple[str, ...] = option(
        (), 'A core to leave out, and your reason: "C3=cracked in drilling".', separator="\n", group=_TESTS
    )
    volume: float | None = option(
        None,
        "Volume of each region that has none in the file.",
        unit="m³",
        within=(0.001, 1e7),
        group=_STANDARDS,
    )
    elements: int | None = option(
        None, "Elements in each region that has no number in the file.", within=(1, 1e6), group=_STANDARDS
    )
    specified_strength: float | None = option(
        None,
        'For new concrete in doubt: its class or strength, such as C30/37, M25, "Rck 30" or "4000 psi".',
        unit="MPa",
        within=(1, 250),
    )
    specified_class: str | None = option(
        None, "The class of each region that has none in the file: C30/37, M25 or Rck 30.", group=_STANDARDS
    )
    indirect_test: Literal["rebound", "velocity"] | None = option(
        None,
        "The test for EN 13791 8.2 and 8.3. By default, the one that covers or fits best.",
        group=_STANDARDS,
    )
    knowledge_level: Literal["1", "2", "3"] | None = option(
        None,
        "Of an existing building. It sets the confidence factor, and how many cores are needed.",
        group=_DESIGN,
    )
    testing_rules: Literal["en1998-3", "circolare"] | None = option(
        None,
        "The rules for how many cores a knowledge level needs. With a floor area, Italy's Circolare.",
        group=_STANDARDS,
    )
    floor_area: float | None = option(
        None, "Area of each floor that has none in the file.", unit="m²", within=(1, 1e6), group=_STANDARDS
    )
    drawing_points: tuple[str, ...] = option(
        (),
        "Two points that tie x and y to a drawing, each as x,y=across,down from its top left corner, in"
        ' pixels or in mm on a PDF: "0,0=120,880; 24,15=1560,95".',
        separator="\n",
        group=DRAWINGS,
    )
    drawing_region: tuple[str, ...] = option(
        (),
        "The regions on each drawing, in order. By default all, or with several drawings each file's name.",
        separator="\n",
        group=DRAWINGS,
    )
    drawing_page: tuple[int, ...] = option(
        (), 'The page of each PDF drawing, in order, as in "2,3".', within=(1, 10_000), group=DRAWINGS
    )

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> Self:
        """A class that is typed for a strength is the `specified_class`. A family sets its defaults."""
        options = dict(given)
        for name in ("specified_strength", "required"):
            if isinstance(text := options.get(name), str) and is_class_name(text) and hasattr(cls, name):
                if name == "required" and options.get("specified_class") != given.get("specified_class"):
                    raise InputError("`required` and `specified_strength` both name a class", "Give it once")
                if parse_class(text) is None:
                    raise InputError(f'`{name}` cannot be "{text}"', CLASS_FORMS)
                options |= {name: None, "specified_class": text}
        for name, value in FAMILY_DEFAULTS.get(str(given.get("standard")).strip().lower(), {}).items():
            if hasattr(cls, name) and not options.get(name):
                options[name] = value
        return super().of(options)

    def as_text(self) -> dict[str, str]:
        """What a family sets is stored blank, so that the job can be reopened under another family."""
        texts = super().as_text()
        of_families = texts.keys() & chain(*FAMILY_DEFAULTS.values())
        return texts | {name: "" for name in of_families if not self.departs_from_default(name)}

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.specified_class and parse_class(self.specified_class) is None:
            raise InputError(f'`specified_class` cannot be "{self.specified_class}"', CLASS_FORMS)
        if self.specified_class and self.specified_strength:
            raise InputError("`specified_class` and `specified_strength` are both given", "Give one")
        if self.testing_rules and not self.knowledge_level:
            raise InputError(
                "`testing_rules` counts the cores for a knowledge level", "Give `knowledge_level` too"
            )

    @property
    def family(self) -> str:
        """Of the chosen standard; empty if there is none."""
        return ROUTES[self.standard].family if self.standard in ROUTES else self.standard or ""

    def departs_from_default(self, name: str) -> bool:
        """Whether this option differs from its default under the chosen family of standards."""
        default = FAMILY_DEFAULTS.get(self.standard, {}).get(name, getattr(type(self), name))
        return bool(getattr(self, name) != default)

    @property
    def grading(self) -> str | None:
        """The standard that grades the velocities. Only an assessment has one."""
        return getattr(self, "velocity_grades", None)

    @property
    def basis_factor(self) -> float:
        return core_to(self.basis)


def core_to(basis: str) -> float:
    """The factor from a 2:1 core's strength to that of a cylinder or a cube."""
    # Imported here because the standards load NumPy, which `--help` does without.
    from situcrete.standards.en13791_2019 import CORE_LENGTH_FACTOR

    return 1 / CORE_LENGTH_FACTOR if basis == "cube" else 1.0


@dataclass(frozen=True, kw_only=True)
class AssessSettings(SurveySettings):
    required: float | None = option(
        None,
        "Gives each location's chance of being under this strength. A class is taken as specified.",
        unit="MPa",
        within=(1, 250),
    )
    required_basis: Literal["cylinder", "cube"] | None = option(
        None,
        "The specimen that the required strength refers to. By default, that of the output.",
        group=_QUESTIONS,
    )
    eurocode: Literal["2004", "2023"] = option(
        "2004", "The edition of Eurocode 2, for the design values.", group=_DESIGN
    )
    in_situ_factor: float = option(
        1.0,
        "fck for design is fck,is divided by this. Never use it with a reduced partial factor.",
        within=(0.85, 1),
        group=_DESIGN,
    )
    adopt: tuple[str, ...] = option(
        (),
        'Regions that share one adopted value: "Columns=C1,C2", "Beams=*beam*" or "all".',
        separator="\n",
        group=_DESIGN,
    )
    partial_factor: float = option(
        1.5, "The partial factor for concrete, γc, for fcd.", within=(1, 3), group=_DESIGN
    )
    confidence_factor: float | None = option(
        None, "fcd is divided by this. By default the knowledge level's, or 1.", within=(1, 2), group=_DESIGN
    )
    long_term_factor: float = option(
        1.0,
        "αcc, or ktc in the 2023 edition, for fcd. See your national annex.",
        within=(0.7, 1),
        group=_DESIGN,
    )
    aggregate: Literal["quartzite", "limestone", "sandstone", "basalt"] = option(
        "quartzite", "The coarse aggregate, for Ecm.", group=_DESIGN
    )
    structure_age: float | None = option(
        None,
        "In years. Forecasts when carbonation will reach the reinforcement.",
        within=(0.1, 500),
        group=_QUESTIONS,
    )
    cover: float | None = option(
        None,
        "The cover at each location that has none in the file.",
        unit="mm",
        within=(1, 1000),
        group=_QUESTIONS,
    )
    method: tuple[str, ...] = option(
        (),
        "Other conversions to compare: line, power, bi-objective, an equation's name, NAME-shifted, or all.",
        group=_QUESTIONS,
    )
    aci_confidence: Literal["75", "90", "95"] | None = option(
        None,
        "Confidence for ACI 214.4R, in %. By default 75 (tolerance) and 90 (alternate).",
        group=_STANDARDS,
    )
    aci_construction: Construction = option(
        "many-members", "How a region was built, for the alternate method of ACI 214.4R.", group=_STANDARDS
    )
    velocity_grades: Literal["is516", "is13311"] | None = option(
        None, "A standard by which the report grades the pulse velocities.", group=_TESTS
    )
    checked_edition: tuple[str, ...] = option(
        (),
        'A standard whose figures you have checked against your own copy, such as "BS EN 13791:2019".',
        separator="\n",
        group=_STANDARDS,
    )
    checked_by: str = option("", "Who checked those figures.", group=_STANDARDS)
    scope: str = option("", "What you were asked to do, for the report.", prose=True, group=OF_THE_REPORT)
    structure: str = option("", "Your description of the structure.", prose=True, group=OF_THE_REPORT)
    procedure: str = option("", "How you made the tests, for the methods.", prose=True, group=OF_THE_REPORT)
    recommendations: str = option("", "Your recommendations.", prose=True, group=OF_THE_REPORT)
    checker_appendix: bool = option(
        False, "Add the conversions' coefficients and working to the report.", group=OF_THE_REPORT
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.required_basis and self.required is None:
            raise InputError("`required_basis` has no strength to refer to", "Give `required` too")
        if self.cover and not self.structure_age:
            raise InputError("`cover` is used to forecast carbonation", "Give `structure_age` too")
        if self.in_situ_factor < 1 and self.partial_factor < AssessSettings.partial_factor:
            raise InputError(
                "`in_situ_factor` and a reduced `partial_factor` make the same allowance twice",
                "Give one of them",
            )
        if self.laboratory and (self.aci_confidence or self.aci_construction != "many-members"):
            raise InputError("ACI 214.4R is for drilled cores", "Leave out its options, or `laboratory`")
        if bool(self.checked_by) != bool(self.checked_edition):
            lacking = "checked_edition" if self.checked_by else "checked_by"
            raise InputError(
                "A check is recorded with who made it, and which edition", f"Give `{lacking}` too"
            )
        for edition in self.checked_edition:
            if not any(document.named_in(edition) for document in DOCUMENTS):
                examples = ", ".join(document.example for document in DOCUMENTS)
                mend = f"Name the standard and its edition, as in: {examples}"
                raise InputError(f'`checked_edition` cannot be "{edition}"', mend)

    def checked(self, document: Document) -> str:
        """The user's record of checking this standard's figures; empty if there is none."""
        edition = next(filter(document.named_in, self.checked_edition), "")
        if not edition and document is CLAUSE_9 and self.confirms(CLAUSE_9_CHECKED):
            return f"Checked against {document.example}, by {self.author or 'the author of this report'}"
        return edition and f"Checked against {edition} by {self.checked_by}"

    @property
    def required_as_core(self) -> float | None:
        factor = core_to(self.required_basis or self.basis)
        return None if self.required is None else self.required / factor


@dataclass(frozen=True, kw_only=True)
class PlanSettings(SurveySettings):
    cores: int | None = option(
        None,
        f"How many more cores to plan. By default {USUAL_CORES}, or as many as the chosen rules need.",
        within=(1, MOST_PLANNED_CORES),
    )


@dataclass(frozen=True, kw_only=True)
class PriorSettings(Settings):
    fresh: bool = option(False, "Fit on these tables alone.")
    credit: str = option("", "Who made the measurements. Every report that uses the prior prints it.")


def core_subject(location: str) -> str:
    """What a user confirms to state that this location's core is real."""
    return location if location.casefold().startswith("core ") else f"core {location}"
