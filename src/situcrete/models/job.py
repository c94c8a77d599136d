"""Comparing, explaining, fitting and using models."""

from situcrete.jobs.job import Input, Job
from situcrete.models.columns import SPECIMENS
from situcrete.models.prediction_job import PREDICT, READINGS
from situcrete.models.settings import CompareSettings, ExplainSettings, FitSettings

_SPECIMENS = Input(
    "table",
    "A row for each specimen, with the target and the inputs.",
    schema=SPECIMENS,
    example="specimens-simulated.csv",
    template=(("mix", "A"), *READINGS, ("strength (MPa)", 27.5)),
)

COMPARE = Job(
    "compare",
    "Which model really predicts?",
    "Rank models by their error on studies or mixes that they have not seen.",
    CompareSettings,
    (_SPECIMENS,),
    "situcrete.models.comparison:run_comparison",
    "situcrete.models.report.comparison:comparison_report",
    {"target": "strength", "splits": "4", "by": "age"},
)
EXPLAIN = Job(
    "explain",
    "Which inputs matter, and how?",
    "Show which inputs a model relies on: importance, Shapley values, dependence and interactions.",
    ExplainSettings,
    (_SPECIMENS,),
    "situcrete.models.explanation:run_explanation",
    "situcrete.models.report.explanation:explanation_report",
    {"target": "strength", "model": "gaussian_process"},
)
FIT = Job(
    "fit",
    "Can I keep a model for later?",
    "Fit a model, measure its error and interval on held-out groups, and save it.",
    FitSettings,
    (_SPECIMENS,),
    "situcrete.models.fitting:run_fit",
    "situcrete.models.report.fit:fit_report",
    {"target": "strength", "model": "gaussian_process"},
    saves="model",
)
JOBS = (COMPARE, EXPLAIN, FIT, PREDICT)
