"""The whole calculation on a survey that has been read: estimates, standards and design values."""

from dataclasses import dataclass

import pandas as pd

from situcrete.survey.design import design_values
from situcrete.survey.model.calibration import calibrate
from situcrete.survey.prior import Prior
from situcrete.survey.read.survey import Survey
from situcrete.survey.routes.standards import Routes, apply_routes
from situcrete.survey.settings import AssessSettings
from situcrete.survey.tables import Tables


@dataclass(frozen=True, eq=False)
class Evaluation:
    """`tables` holds the calibration. `regions` and `design` are as in `Assessment`."""

    survey: Survey
    tables: Tables
    routes: Routes
    regions: pd.DataFrame
    design: pd.DataFrame


def evaluate(survey: Survey, prior: Prior, settings: AssessSettings) -> Evaluation:
    """Everything that a verdict can rest on. It asks no question."""
    calibration = calibrate(survey.locations, prior.pool, laboratory=settings.laboratory)
    routes = apply_routes(survey.locations, settings, calibration.unconfirmed)
    tables = Tables(survey.locations, calibration, settings)
    regions = tables.regions()
    return Evaluation(survey, tables, routes, regions, design_values(tables, regions, routes))
