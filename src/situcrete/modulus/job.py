"""The `modulus` command."""

from situcrete.jobs.job import Input, Job
from situcrete.modulus.columns import SPECIMENS
from situcrete.modulus.settings import ModulusSettings

_TEMPLATE = (
    ("specimen", "A1"),
    ("mix", "A"),
    ("age (days)", 28),
    ("length (mm)", 300),
    ("diameter (mm)", 150),
    ("mass (kg)", 12.72),
    ("p record", None),
    ("p time (us)", 74.1),
    ("p zero time (us)", 2.5),
    ("s record", None),
    ("s time (us)", None),
    ("s zero time (us)", None),
    ("longitudinal record", None),
    ("longitudinal frequency (Hz)", 6200),
    ("transverse record", None),
    ("transverse frequency (Hz)", 3800),
)

MODULUS = Job(
    command="modulus",
    question="How stiff are these specimens?",
    summary="Dynamic and static moduli from ultrasonic records, taps or typed readings.",
    settings=ModulusSettings,
    inputs=(
        Input(
            "table",
            "A row for each specimen, with its size, its mass, and its record files or readings.",
            schema=SPECIMENS,
            example="modulus-simulated.csv",
            template=_TEMPLATE,
            links=True,
        ),
        Input("calibration", "A calibration saved from earlier specimens.", "saved", required=False),
    ),
    run="situcrete.modulus.measurement:run_modulus",
    report="situcrete.modulus.report.measurement:modulus_report",
    saves="calibration",
    saves_unasked=False,
)
JOBS = (MODULUS,)
