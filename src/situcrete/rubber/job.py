"""Rubberized concrete: estimate, design and refit."""

from dataclasses import replace

from situcrete.jobs.job import Input, Job
from situcrete.rubber.columns import MIXES, REQUIREMENTS
from situcrete.rubber.settings import DesignSettings, RubberEstimateSettings, RubberSettings

_EQUATIONS = Input("equations", "Your own equations, saved by rubber fit.", "saved", required=False)
_MIXES = Input(
    "table",
    "A row for each mix, with its rubber content and its control's strength. Or give the options alone.",
    required=False,
    schema=MIXES,
    example="rubber-mixes-simulated.csv",
    template=(
        ("mix", "CR20"),
        ("rubber (kg/m³)", 55),
        ("aggregate removed (kg/m³)", 132),
        ("control strength (MPa)", 42),
        ("control flexural strength (MPa)", None),
        ("control splitting strength (MPa)", None),
        ("control density (kg/m³)", 2380),
    ),
)

ESTIMATE = Job(
    "rubber estimate",
    "What will rubber do to this mix?",
    "Estimate the strengths and density of rubberized concrete.",
    RubberEstimateSettings,
    (_MIXES, _EQUATIONS),
    "situcrete.rubber.estimation:run_estimate",
    "situcrete.rubber.report.estimate:estimate_report",
)
DESIGN = Job(
    "rubber design",
    "How much rubber can this mix take?",
    "Find the most rubber that keeps a required strength.",
    DesignSettings,
    (
        replace(
            _MIXES,
            help="A row for each mix, with its control and required strengths. Or give the options.",
            schema=REQUIREMENTS,
            example="rubber-design-simulated.csv",
            template=(
                ("mix", "Paving"),
                ("control strength (MPa)", 45),
                ("required strength (MPa)", 30),
                ("control density (kg/m³)", 2400),
                ("control sand (kg/m³)", 720),
            ),
        ),
        _EQUATIONS,
    ),
    "situcrete.rubber.design:run_design",
    "situcrete.rubber.report.design:design_report",
)
FIT = Job(
    "rubber fit",
    "Which equations describe my rubberized concrete?",
    "Fit the relations of rubberized concrete to your own results.",
    RubberSettings,
    (
        Input(
            "table",
            "A row for each result, controls included, with its rubber content and what was measured.",
            schema=MIXES,
            example="rubber-specimens-simulated.csv",
            template=(
                ("study", "Lab A"),
                ("series", "C40"),
                ("specimen type", "150 mm cube"),
                ("rubber (kg/m³)", 0),
                ("strength (MPa)", 46.2),
                ("flexural strength (MPa)", 5.1),
                ("splitting strength (MPa)", 3.4),
                ("static modulus (GPa)", 31.5),
                ("dynamic modulus (GPa)", 39.8),
                ("density (kg/m³)", 2390),
            ),
        ),
    ),
    "situcrete.rubber.fitting:run_fit",
    "situcrete.rubber.report.fit:fit_report",
    saves="equations",
)
JOBS = (ESTIMATE, DESIGN, FIT)
