"""The estimate's command. It stands apart from the others because a site's notes are estimates too."""

from dataclasses import replace

from situcrete.jobs.job import Input, Job
from situcrete.maturity.columns import LOGS, verification_schema
from situcrete.maturity.heat_columns import WEATHER_FORECAST
from situcrete.maturity.settings import OF_THE_FORECAST, OF_THE_LOG, EstimateSettings

LOG = Input(
    "log",
    "Time or age, then a column of temperatures for each sensor.",
    schema=LOGS["C"],
    example="slab-log-simulated.csv",
    template=(("time", "2026-10-13 08:00"), ("core (C)", 16.5), ("surface (C)", 15.8)),
)
CURVE = Input("curve", "The mix's curve, from maturity calibrate.", "saved", example="curve-simulated.json")
WEATHER = Input(
    "weather",
    "The coming weather: a time and the air's temperature, or a date with its low and high.",
    group=OF_THE_FORECAST,
    required=False,
    schema=WEATHER_FORECAST,
)

ESTIMATE = Job(
    "maturity estimate",
    "May the forms come off?",
    "Estimate maturity and strength from a temperature log, and say whether the target is reached.",
    EstimateSettings,
    (
        LOG,
        replace(CURVE, help=f"{CURVE.help} Without one, maturity is given and no strength.", required=False),
        Input(
            "verification",
            "Breaks cured with this pour: age and strength.",
            required=False,
            schema=verification_schema(False),
        ),
        Input(
            "download",
            "Another download of the log. There may be several.",
            group=OF_THE_LOG,
            required=False,
            many=True,
            schema=LOG.schema,
        ),
        WEATHER,
    ),
    "situcrete.maturity.estimation:run_estimate",
    "situcrete.maturity.report.release_note:release_note",
    example_options={"target": "15 MPa", "cast": "first-row", "element": "Simulated slab"},
)
