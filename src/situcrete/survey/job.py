"""The commands for a survey: assess, plan and prior."""

from situcrete.jobs.job import Input, Job
from situcrete.survey.columns import EXAMPLE_LOCATION, STUDIES, SURVEY
from situcrete.survey.columns import LABORATORY_SHEET as CORE_RESULTS
from situcrete.survey.settings import DRAWINGS, AssessSettings, PlanSettings, PriorSettings

_SURVEY = Input(
    "table",
    "The survey: a row for each location, with its readings and any core's strength.",
    schema=SURVEY,
    example="survey.csv",
    template=(
        ("location", EXAMPLE_LOCATION),
        ("region", "Columns"),
        ("mix", None),
        ("x", 0),
        ("y", 6),
        ("rebound", 34),
        ("velocity (m/s)", 3950),
        ("core strength (MPa)", 22.5),
        ("core length (mm)", 200),
        ("core diameter (mm)", 100),
        ("drillable", "yes"),
        ("carbonation (mm)", None),
        ("exclude", None),
    ),
)
_STUDIES = Input(
    "tables",
    "Past jobs or studies: a row for each core, with the readings at its location.",
    many=True,
    schema=STUDIES,
    example="past-jobs-simulated.csv",
    template=(
        ("study", "Job 1042"),
        ("in situ", "yes"),
        ("rebound", 34),
        ("velocity (m/s)", 3950),
        ("strength (MPa)", 22.5),
    ),
)
LABORATORY_SHEET = Input(
    "core_results",
    "The laboratory's sheet: a row for each core, which is joined to the survey by its location.",
    required=False,
    schema=CORE_RESULTS,
)
_PRIOR = Input(
    "prior",
    "Your own past jobs, as saved by the prior command, to start the conversions from.",
    "saved",
    required=False,
    group="Reading the files",
)
_DRAWING = Input(
    "drawing",
    "A plan or an elevation (PNG, JPEG or PDF) to mark the locations on. May be repeated.",
    "picture",
    required=False,
    many=True,
    group=DRAWINGS,
)

ASSESS = Job(
    command="assess",
    question="How strong is the concrete in this structure?",
    summary="Strength by location and region, from rebound, pulse velocity and a few cores.",
    settings=AssessSettings,
    inputs=(_SURVEY, _PRIOR, LABORATORY_SHEET, _DRAWING),
    run="situcrete.survey.assessment:run_assessment",
    report="situcrete.survey.report.assessment:assessment_report",
)
PLAN = Job(
    command="plan",
    question="Where should I drill the cores?",
    summary="The best locations to core, in order, and how much each core will narrow the estimates.",
    settings=PlanSettings,
    inputs=(_SURVEY, _PRIOR, LABORATORY_SHEET, _DRAWING),
    run="situcrete.survey.planning:run_plan",
    report="situcrete.survey.report.plan:plan_report",
)
PRIOR = Job(
    command="prior",
    question="Can assessments learn from our own past jobs?",
    summary="Add your past jobs to the published studies that assess and plan start from.",
    settings=PriorSettings,
    inputs=(_STUDIES, _PRIOR),
    run="situcrete.survey.prior_fit:run_prior_fit",
    report="situcrete.survey.report.prior:prior_report",
    saves="prior",
)
JOBS = (ASSESS, PLAN, PRIOR)
