"""The command `predict`. It stands apart from the other commands, because their results call it."""

from situcrete.core.settings import Settings
from situcrete.jobs.job import Input, Job
from situcrete.models.columns import SPECIMENS

READINGS = (("age (days)", 28), ("density (kg/m3)", 1820), ("velocity (m/s)", 3950), ("rebound", 31))
PREDICT = Job(
    "predict",
    "What does my model say about new specimens?",
    "Predict with a 90 % interval, and mark rows outside the fitted range.",
    Settings,
    (
        Input(
            "table",
            "A row for each new specimen, with the model's inputs.",
            schema=SPECIMENS,
            example="new-specimens-simulated.csv",
            template=(("specimen", "N1"), *READINGS),
        ),
        Input(
            "model",
            "The model from fit, or the equation from fit-equation.",
            "saved",
            example="model-simulated.json",
        ),
    ),
    "situcrete.models.prediction:run_prediction",
    "situcrete.models.report.fit:prediction_report",
)
