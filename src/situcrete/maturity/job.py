"""The maturity commands."""

from dataclasses import replace

from situcrete.core.settings import Settings
from situcrete.jobs.job import Input, Job
from situcrete.maturity.columns import CEMENTS, FINISHED_POURS, breaks_schema
from situcrete.maturity.estimate_job import CURVE, ESTIMATE, LOG, WEATHER
from situcrete.maturity.heat_columns import CALORIMETER_RUN
from situcrete.maturity.register_columns import REGISTER
from situcrete.maturity.settings import (
    OF_AN_EARLIER_POUR,
    OF_THE_SECTION,
    CalibrateSettings,
    FollowSettings,
    PourPlanSettings,
    SiteSettings,
    TrainSettings,
)

_BREAKS = breaks_schema(False, logged=False)
CALIBRATE = Job(
    "maturity calibrate",
    "How does this mix gain strength?",
    "Fit a mix's strength curve to its cylinder or cube results.",
    CalibrateSettings,
    (
        Input(
            "breaks",
            "Age, curing temperature and strength of each break.",
            schema=_BREAKS,
            example="breaks-simulated.csv",
            template=(("age (days)", 1), ("temperature (C)", 20), ("strength (MPa)", 11.5)),
        ),
        Input(
            "log",
            "The specimens' own log, for breaks with no temperature.",
            required=False,
            schema=LOG.schema,
        ),
        Input(
            "pours",
            "Breaks from finished pours, to check the curve and add to it. Each names its log.",
            required=False,
            schema=FINISHED_POURS,
            links=True,
        ),
    ),
    "situcrete.maturity.calibration:run_calibration",
    "situcrete.maturity.report.calibration:calibration_report",
    example_options={"basis": "cylinder"},
    saves="curve",
)
SITE = Job(
    "maturity site",
    "Which forms may come off this morning, and when will the rest?",
    "Follow every pour of a site, and give one morning table.",
    SiteSettings,
    (
        Input(
            "register",
            "A row for each pour: its name, casting time, curve, logs, sensors and targets.",
            schema=REGISTER,
            example="register-simulated.csv",
            template=(
                ("pour", "Slab 2"),
                ("cast", "2026-10-13 08:00"),
                ("curve", "curve.json"),
                ("log", "site-*.csv"),
                ("sensors", "S2 core, S2 edge"),
                ("specified strength (MPa)", 30),
                ("target", "side forms: 8 MPa; soffit: 70 %"),
                ("verification", None),
                ("confirm", None),
            ),
            links=True,
        ),
        WEATHER,
    ),
    "situcrete.maturity.site:run_site",
    "situcrete.maturity.report.morning:morning_report",
    notes=True,
)
PLAN = Job(
    "maturity plan",
    "How hot will this pour get, and when can we strip it?",
    "Plan a pour's temperatures and its days to a target, before any concrete is cast.",
    PourPlanSettings,
    (
        replace(CURVE, help=f"{CURVE.help} Only a target strength needs one.", required=False),
        Input(
            "log",
            "An earlier pour of this mix. With a thickness, there may be several.",
            group=OF_AN_EARLIER_POUR,
            required=False,
            schema=LOG.schema,
            many=True,
        ),
        WEATHER,
        Input(
            "calorimetry",
            "A calorimeter's export for the binder, to give its heat.",
            group=OF_THE_SECTION,
            schema=CALORIMETER_RUN,
            required=False,
        ),
    ),
    "situcrete.maturity.planning:run_plan",
    "situcrete.maturity.report.plan:plan_report",
    example_options={"target": "15 MPa", "temperature": "5 °C", "cast": "2026-11-06 08:00"},
)
NETWORK = Job(
    "maturity network",
    "How do a cement's heat and activation energy shape its strength?",
    "Train a strength network on several cements, and check it by leaving each out.",
    TrainSettings,
    (
        Input(
            "cements",
            "Strengths of three or more cements at several temperatures and ages.",
            schema=CEMENTS,
            example="cements-simulated.csv",
            template=(
                ("cement", "A"),
                ("heat (J/g)", 250),
                ("temperature (C)", 20),
                ("age (days)", 90),
                ("strength (MPa)", 58.0),
            ),
            links=True,
        ),
    ),
    "situcrete.maturity.training:run_training",
    "situcrete.maturity.report.network:training_report",
    saves="network",
)
FOLLOW = Job(
    "maturity follow",
    "What does the network expect under changing temperature?",
    "Step a trained network through a temperature log.",
    FollowSettings,
    (
        LOG,
        Input("network", "The weights, from maturity network.", "saved", example="network-simulated.json"),
    ),
    "situcrete.maturity.following:run_following",
    "situcrete.maturity.report.network:following_report",
    example_options={"heat": "250", "activation_temperature": "3800"},
)
HEAT = Job(
    "maturity heat",
    "How much heat does this cement give?",
    "Read the heat of hydration at 48 hours from a calorimeter's export.",
    Settings,
    (
        Input(
            "export",
            "The calorimeter's CSV export.",
            schema=CALORIMETER_RUN,
            example="calorimetry-simulated.csv",
        ),
    ),
    "situcrete.maturity.read.calorimetry:read_calorimetry",
    "situcrete.maturity.report.network:heat_report",
)
JOBS = (CALIBRATE, ESTIMATE, SITE, PLAN, NETWORK, FOLLOW, HEAT)
