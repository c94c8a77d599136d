"""`assess`: the strength at each location of a survey, and of each region."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import pandas as pd

from situcrete.files.disk import FilePath
from situcrete.result import Result
from situcrete.survey.adoption import adopted_values
from situcrete.survey.carbonation import carbonation_table
from situcrete.survey.comparison import FIGURES, compare_with_reference
from situcrete.survey.drawings import PlacedDrawing, place_drawings
from situcrete.survey.evaluation import Evaluation, evaluate
from situcrete.survey.model.calibration import SurveyFit
from situcrete.survey.notices.estimate import estimate_notices
from situcrete.survey.notices.other_readings import ask_what_matters
from situcrete.survey.notices.verdicts import route_notices
from situcrete.survey.prior import Prior, PriorInput, load_prior
from situcrete.survey.read.reading import read_survey
from situcrete.survey.read.survey import Survey
from situcrete.survey.routes.conversions import Conversions, compare_conversions
from situcrete.survey.routes.standards import Routes
from situcrete.survey.settings import AssessSettings
from situcrete.tables.table import TableInput

_OF_OUR_CORRECTION = ("core-correction", "core-ratio")
_STRENGTHS = (
    *("strength", "lower", "upper", "measured", "mean", "characteristic", "value", "required"),
    *("as_tested", "predicted", "error", "rmse"),
    *("mean_lower", "mean_upper", "characteristic_lower", "characteristic_upper"),
    *("fck", "fcm", "fctm", "mean_over_cf", "limit", "fcd", "fcd_from_mean"),
    *("corrected", "converted", "lower_bound", "region_value"),
)
_UNITS = {
    **dict.fromkeys(_STRENGTHS, "MPa"),
    "depth": "mm",
    "cover": "mm",
    "comparison.mean": "",
    "ecm": "GPa",
    "velocity": "m/s",
    "chance_short": "%",
    "outliers.core": "MPa",
}


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Assessment(Result):
    """Strengths are in MPa, of a 2:1 core, a cube or the cores `as_tested`; NaN where there is none.

    locations: strength, and `lower` and `upper`, the 5 % and 95 % points of one new test.
        `measured` is the corrected core, `chance_short` is in %, and `reason` says why there is no estimate.
        When a standard leads, `corrected`, `region_value`, `limit`, `verdict`, `converted` and `lower_bound`
        are its own. The flags: `beyond_cores` and `beyond_prior`, a reading outside the range of the cored
        ones or of the prior; `instruments_disagree`; `unconfirmed_core`, far above the rest; and `weak_core`,
        under the location's lower bound.
    regions: mean and characteristic (5 %) strength. They are estimates, and no standard's values.
        Each has a 90 % interval, as from `mean_lower` to `mean_upper`, and `remark` says what is missing.
    standards: the value by each clause or method (`route`), or why it does not apply.
    design: fck, class, fcd, fcm, fctm and Ecm (GPa), always of cylinders, with the source of each region's.
    adopted: the same for each group that `adopt` names, and each region in none; `regions` lists a group's.
    comparison: with `reference`, each region's readings against it, in their own units; otherwise None.
    carbonation: with `structure_age`, each depth against its cover in mm, and the years left; otherwise None.
    acceptance: for new concrete in doubt, each figure against its limit. The verdict is in `standards`.
    testing: the cores and readings against the counts of EN 1998-3 and of Italy's Circolare.
    cores: each core against the estimate made without it.
    conversions: the coefficients of each conversion.
    outliers, rejected, exclusions: cores that a test flags, readings that a rule rejects, and the user's own.
    methods, converted: with `method`, the other conversions' errors and strengths; otherwise None.
    """

    settings: AssessSettings
    locations: pd.DataFrame
    regions: pd.DataFrame
    standards: pd.DataFrame
    design: pd.DataFrame
    adopted: pd.DataFrame
    comparison: pd.DataFrame | None
    carbonation: pd.DataFrame | None
    acceptance: pd.DataFrame
    testing: pd.DataFrame
    cores: pd.DataFrame
    conversions: pd.DataFrame
    outliers: pd.DataFrame
    rejected: pd.DataFrame
    exclusions: pd.DataFrame
    methods: pd.DataFrame | None
    converted: pd.DataFrame | None
    compared: Conversions | None
    survey: Survey
    calibration: SurveyFit
    routes: Routes
    grouped: Evaluation | None
    prior: Prior
    drawings: tuple[PlacedDrawing, ...]

    units_by_row: ClassVar = {"comparison": FIGURES}

    @property
    def as_tested(self) -> bool:
        """Whether the cores have no size, so that strengths are on the basis of the cores as tested."""
        return self.routes.regions.cores.unsized

    def units(self) -> Mapping[str, str]:
        return _UNITS | (self.compared.units if self.compared else {})

    def facts(self) -> Mapping[str, Any]:
        required = self.settings.required_as_core
        on_basis = None if required is None else required * self.settings.basis_factor
        return {"basis": "as tested" if self.as_tested else self.settings.basis, "required": on_basis}


def run_assessment(
    table: TableInput,
    given_prior: PriorInput,
    core_results: TableInput | None,
    drawing_files: Sequence[FilePath] | None,
    settings: AssessSettings,
) -> Assessment:
    """Read the files, work everything out, and ask what a verdict depends on."""
    prior, as_read = load_prior(given_prior), read_survey(table, settings, core_results)
    drawings, on_drawings = place_drawings(drawing_files, as_read.locations, settings)
    found = evaluate(as_read, prior, settings)
    survey, tables, routes, calibration = found.survey, found.tables, found.routes, found.tables.calibration
    locations = tables.locations(routes.at_locations())
    adopted, grouped, on_groups = adopted_values(found)
    notices = (
        # A standard that leads corrects the cores by its own factors, and says so.
        *(notice for notice in survey.notices if not (routes.leading and notice.code in _OF_OUR_CORRECTION)),
        *survey.unread,
        *estimate_notices(survey, calibration, locations, routes),
        *route_notices(survey, routes, calibration.doubted),
        *on_groups,
        *on_drawings,
    )
    ask_what_matters((*survey.file_notices, *notices), found, prior, settings)
    compared = compare_conversions(survey.locations, tables.settings, calibration.unconfirmed)
    return Assessment(
        settings=tables.settings,
        sources=survey.sources,
        notices=notices,
        locations=survey.with_carried(locations, _UNITS),
        regions=found.regions,
        standards=routes.table,
        design=found.design,
        adopted=adopted,
        comparison=compare_with_reference(routes, calibration.readings),
        carbonation=carbonation_table(survey.locations, settings),
        acceptance=routes.acceptance,
        testing=routes.testing,
        cores=survey.with_carried(tables.cores(), _UNITS),
        conversions=tables.conversions(),
        outliers=routes.outliers,
        rejected=survey.rejected,
        exclusions=survey.exclusions,
        methods=compared.errors if compared else None,
        converted=compared.locations if compared else None,
        compared=compared,
        survey=survey,
        calibration=calibration,
        routes=routes,
        grouped=grouped,
        prior=found.prior,
        drawings=drawings,
    )
