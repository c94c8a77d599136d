"""The whole calculation on a survey that has been read: estimates, standards and design values."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from situcrete.standards.en13791_2019 import CORE_LENGTH_FACTOR
from situcrete.survey.design import design_values, region_strengths
from situcrete.survey.exclusions import without_excluded_cores, without_own_cores
from situcrete.survey.model.calibration import calibrate
from situcrete.survey.prior import Prior
from situcrete.survey.read.survey import Survey
from situcrete.survey.region_names import require_reference
from situcrete.survey.routes import names, safeguards
from situcrete.survey.routes.standards import Routes, apply_routes
from situcrete.survey.settings import AssessSettings
from situcrete.survey.tables import Tables


@dataclass(frozen=True, eq=False)
class Evaluation:
    """The survey and the prior as they were used. `tables` holds the calibration and the settings."""

    survey: Survey
    prior: Prior
    tables: Tables
    routes: Routes

    @cached_property
    def regions(self) -> pd.DataFrame:
        return self.tables.regions()

    @cached_property
    def strengths(self) -> pd.DataFrame:
        return region_strengths(self.tables, self.regions, self.routes)

    @cached_property
    def design(self) -> pd.DataFrame:
        return design_values(self.strengths, self.tables.settings)


def evaluate(survey: Survey, prior: Prior, settings: AssessSettings) -> Evaluation:
    """Everything that a verdict can rest on. It asks no question."""
    require_reference(survey, settings.reference)
    survey, prior = without_own_cores(without_excluded_cores(survey, settings), prior, settings)
    routes = apply_routes(survey.locations, settings)
    locations, settings = _on_the_standards_terms(survey.locations, routes)
    calibration = calibrate(locations, prior.pool, laboratory=settings.laboratory)
    for outcome in routes.outcomes:
        safeguards.refuse_unconfirmed(outcome, calibration.doubted)
    return Evaluation(
        replace(survey, locations=locations), prior, Tables(locations, calibration, settings), routes
    )


def _on_the_standards_terms(locations: pd.DataFrame, routes: Routes) -> tuple[pd.DataFrame, AssessSettings]:
    """Take the leading standard's core correction and specimen, so that each core has one strength."""
    lead, regions, settings = routes.leading, routes.regions, routes.settings
    if lead is None or lead.route.european or settings.departs_from_default("core_correction"):
        return locations, settings
    as_cube = routes.basis(lead.route) == "cube"
    cores = lead.corrected * np.where(as_cube, CORE_LENGTH_FACTOR, 1)[regions.of]
    # A number that is specified for Italy's rule is read on the basis, which must then stay as it is.
    basis_matters = lead.route is names.ITALIAN and locations["specified_strength"].notna().any()
    if as_cube.any() and as_cube[regions.any(regions.cores.present)].all() and not basis_matters:
        required_basis = (settings.required_basis or settings.basis) if settings.required else None
        settings = replace(settings, basis="cube", required_basis=required_basis)
    return locations.assign(core=np.where(np.isnan(cores), locations["core"], cores)), settings
