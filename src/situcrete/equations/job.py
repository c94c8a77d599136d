"""The commands `equations` and `fit-equation`."""

from situcrete.equations.columns import SPECIMEN_COLUMNS
from situcrete.equations.settings import EquationFitSettings, EquationSettings
from situcrete.jobs.job import Input, Job
from situcrete.models.columns import SPECIMENS
from situcrete.survey.job import LABORATORY_SHEET

EQUATIONS = Job(
    command="equations",
    question="What do the published equations give, and which one suits my cores?",
    summary="List the published equations, evaluate them, or rank them against cores or measured moduli.",
    settings=EquationSettings,
    inputs=(
        Input(
            "table",
            "Readings, with cores to rank against; or strengths, moduli and densities.",
            required=False,
            quantities=SPECIMEN_COLUMNS,
            example="site-readings-simulated.csv",
            template=(
                ("location", "C1"),
                ("rebound", 35),
                ("velocity (m/s)", 4000),
                ("core strength (MPa)", 26.4),
            ),
        ),
        LABORATORY_SHEET,
    ),
    run="situcrete.equations.use:run_equations",
    report="situcrete.equations.report.use:equations_report",
)
FIT_EQUATION = Job(
    "fit-equation",
    "Which equation fits my results?",
    "Fit an equation by least squares, and measure its error on held-out groups.",
    EquationFitSettings,
    (
        Input(
            "table",
            "A row for each specimen, with the target and the inputs.",
            schema=SPECIMENS,
            example="equation-specimens-simulated.csv",
            template=(("mix", "A"), ("rebound", 34), ("velocity (m/s)", 4150), ("strength (MPa)", 31.5)),
        ),
    ),
    "situcrete.equations.fitting:run_fit_equation",
    "situcrete.equations.report.fit:equation_report",
    {"target": "strength", "inputs": "R=rebound,V=velocity"},
    saves="equation",
)
JOBS = (EQUATIONS, FIT_EQUATION)
