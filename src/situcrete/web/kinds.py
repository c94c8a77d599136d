"""The kinds of project, the parts that each holds, and each part's screens and places for files."""

import re
from dataclasses import dataclass, replace
from functools import cache

from situcrete.commands import all_jobs
from situcrete.jobs.job import FOR_THE_REPORT, Input, Job
from situcrete.report.blocks import View
from situcrete.web.project import WHOLE

CALCULATION = "calculation"
"""The kind of a project that holds one job of no other kind. Its part's role is the job's command."""
RECORDS = Input("records", "The files that the table names.", "saved", required=False, many=True)
PHOTO = next(place for place in FOR_THE_REPORT if place.name == "photo")


@dataclass(frozen=True)
class Screen:
    """One tab of a part. Its template has its name, or is the one for any job.

    shares: screens that name the same share what is typed. view: how much of the report it shows.
    reads: the screen whose result is this one's table.
    """

    name: str
    title: str
    command: str = ""
    shares: str = ""
    view: View = "full"
    reads: "Screen | None" = None

    @property
    def job(self) -> Job:
        return all_jobs()[self.command]

    @property
    def settings(self) -> str:
        return self.shares or self.command


@dataclass(frozen=True)
class Role:
    title: str
    plural: str
    screens: tuple[Screen, ...]


@dataclass(frozen=True)
class Kind:
    """roles: of the parts that the user may add. A new project has one of the `first`. example: a command."""

    title: str
    summary: str
    first: str
    roles: tuple[str, ...]
    example: str


KINDS = {
    "structure": Kind(
        "Structure",
        "Rebound and pulse-velocity readings, where to drill, the cores, and the client's report.",
        first="survey",
        roles=("survey",),
        example="assess",
    ),
    "site": Kind(
        "Site",
        "Mixes, pours and their loggers. Each morning, which forms may come off.",
        first="site",
        roles=("pour", "mix", "forecast"),
        example="maturity site",
    ),
    "laboratory": Kind(
        "Laboratory",
        "Moduli from ultrasonic, tap and loading records, batch by batch.",
        first="batch",
        roles=("batch",),
        example="modulus",
    ),
    "study": Kind(
        "Study",
        "Which model and which inputs really predict, with figures for a paper.",
        first="specimens",
        roles=("specimens", "prediction"),
        example="compare",
    ),
}
_MODULI = Screen("moduli", "Moduli", "modulus")
_ROLES = {
    WHOLE: Role(
        "Project",
        "",
        (
            Screen("details", "Details"),
            Screen("files", "Add files"),
            Screen("history", "History"),
        ),
    ),
    "survey": Role(
        "Survey",
        "Surveys",
        (
            Screen("readings", "Readings", "assess", shares="survey", view="summary"),
            Screen("drill", "Where to drill", "plan", shares="survey"),
            Screen("results", "Results", "assess", shares="survey"),
            Screen("report", "Report", "assess", shares="survey", view="issued"),
            Screen("equations", "Published equations", "equations", shares="survey"),
        ),
    ),
    "site": Role(
        "Site",
        "",
        (
            Screen("morning", "This morning", "maturity site"),
            Screen("register", "Register, folder, weather", "maturity site"),
        ),
    ),
    "pour": Role("Pour", "Pours", (Screen("note", "Note", "maturity estimate", view="issued"),)),
    "mix": Role("Mix", "Mixes", (Screen("curve", "Curve", "maturity calibrate"),)),
    "forecast": Role("Planned pour", "Planned pours", (Screen("plan", "Plan", "maturity plan"),)),
    "batch": Role(
        "Batch",
        "Batches",
        (_MODULI, Screen("equations", "Published equations", "equations", reads=_MODULI)),
    ),
    "specimens": Role(
        "Table",
        "Tables",
        (
            Screen("compare", "Compare", "compare"),
            Screen("explain", "Explain", "explain"),
            Screen("fit", "Fit a model", "fit"),
            Screen("fit-equation", "Fit an equation", "fit-equation"),
        ),
    ),
    "prediction": Role("Prediction", "Predictions", (Screen("predict", "Predict", "predict"),)),
}


def role_of(name: str) -> Role:
    return _ROLES.get(name) or Role("Calculation", "Calculations", (Screen("result", "Result", name),))


def home_of(command: str) -> tuple[str, str, Screen]:
    """The kind of project in which a command is run by itself, with the part's role and its screen."""
    for kind, holds in KINDS.items():
        # A pour and a planned pour need a mix, which the command alone does not give.
        for role in {holds.first, *holds.roles} - {"pour", "forecast"}:
            for screen in _ROLES[role].screens:
                if screen.command == command and screen.name not in ("readings", "report", "equations"):
                    return kind, role, screen
    return CALCULATION, command, role_of(command).screens[0]


@cache
def places_of(role: str) -> dict[str, Input]:
    """The places for a part's files, by name, from the inputs of its first screen's job."""
    if role == WHOLE:
        return {place.name: place for place in FOR_THE_REPORT if place is not PHOTO}
    places = {place.name: place for place in role_of(role).screens[0].job.inputs}
    if role == "pour":
        return {"log": replace(places["log"], many=True), "verification": places["verification"]}
    if role == "site":
        return places | {"register": replace(places["register"], required=False, links=False)}
    if role == "mix":
        saved = "A curve that is already fitted. It is used where the mix has no breaks."
        places["curve"] = Input("curve", saved, "saved", required=False)
    elif role == "forecast":
        del places["curve"]
    if any(place.links for place in places.values()):
        places[RECORDS.name] = RECORDS
    return places | {PHOTO.name: PHOTO}


def is_second(role: str, place: str) -> bool:
    """Whether the job takes this place's table as its second, which statements name apart."""
    first = next(name for name, taken in places_of(role).items() if taken.kind == "table")
    return place not in (first, "download")


def takes(place: Input, saved: str) -> bool:
    """Whether the place is for what a job `saves`, such as a curve."""
    return (
        place.kind == "saved"
        and place is not RECORDS
        and saved in re.findall(r"\w+", f"{place.name} {place.help}")
    )


def address_of(job: Job) -> str:
    return "/" + job.command.replace(" ", "/")


def job_at(address: str) -> Job | None:
    """A family's first job also has the family's own address, as /maturity."""
    words = address.strip("/").replace("/", " ")
    return next((job for job in all_jobs().values() if words in (job.command, job.command.split()[0])), None)
