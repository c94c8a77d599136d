"""Every standard's route, for every region of a survey."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from situcrete.core.arrays import Bools, Floats, Texts
from situcrete.core.wording import listed
from situcrete.standards import en13791_2019, outliers
from situcrete.survey.columns import TESTS
from situcrete.survey.read.cores import Cores
from situcrete.survey.routes import acceptance, american, european, names, safeguards
from situcrete.survey.routes.leading import Candidates, candidate_routes
from situcrete.survey.routes.names import Route
from situcrete.survey.routes.regions import Regions, RouteOutcome
from situcrete.survey.routes.specified import Specified
from situcrete.survey.routes.testing import rules_in_force, testing_table
from situcrete.survey.settings import AssessSettings, SurveySettings


@dataclass(frozen=True)
class Routes:
    """The tables are made when first asked for."""

    regions: Regions
    outcomes: tuple[RouteOutcome, ...]
    """The route that was chosen with `standard` comes first."""
    calibration: european.CalibratedRoute
    specified: Specified
    settings: AssessSettings

    @cached_property
    def candidates(self) -> Candidates:
        return candidate_routes(self.regions, self.specified, self.settings)

    @cached_property
    def preferred(self) -> list[RouteOutcome]:
        """The candidates, with the one that applies to most regions first."""
        outcomes = map(self.outcome, self.candidates.routes)
        return sorted(outcomes, key=lambda outcome: -outcome.reasons.applies.sum())

    @property
    def leading(self) -> RouteOutcome | None:
        """What the report follows; None if that is the statistical estimate."""
        return next(iter(self.preferred), None)

    @property
    def followed(self) -> list[tuple[RouteOutcome, Bools]]:
        """The candidates that give some region its result, each with those regions."""
        followed, waiting = [], self.assessed
        for outcome in self.preferred:
            if (taken := waiting & outcome.reasons.applies).any():
                followed.append((outcome, taken))
                waiting = waiting & ~taken
        return followed

    @property
    def values(self) -> Floats:
        """By region, the value in MPa by the standard that is followed there; NaN where none applies."""
        values = np.full(self.regions.size, np.nan)
        for outcome, taken in self.followed:
            values[taken] = outcome.value[taken]
        return values

    @property
    def why_leading(self) -> str:
        """In sentences. Empty if the user named one clause or method, or no standard leads."""
        sentences, several = [self.candidates.why], self.regions.size > 1
        if len(self.preferred) > 1:
            sentences += [
                f"{outcome.route.title}, applies{f' to {listed(self.regions.names[taken])}' * several}."
                for outcome, taken in self.followed
            ] or [
                "None applies yet.",
                *(f"{other.route.title}: {other.reasons.texts()[0]}" for other in self.preferred[1:]),
            ]
        return " ".join(sentences)

    @property
    def assessed(self) -> Bools:
        """By region: false for the reference concrete."""
        return self.specified.assessed

    @property
    def reference(self) -> str:
        return listed(self.regions.names[~self.assessed])

    def outcome(self, route: Route) -> RouteOutcome:
        return next(outcome for outcome in self.outcomes if outcome.route is route)

    @cached_property
    def volumes(self) -> Floats:
        return self.regions.stated("volume")

    def basis(self, route: Route) -> Texts:
        """By region. Only a value from 2:1 cores by EN 13791:2019 is converted to the chosen basis."""
        if route in (names.EARLIER, names.ITALIAN):
            return np.where(self.regions.square, "cube", "2:1 core").astype(object)
        cube = route is names.INDIAN or (_converted(route) and self.settings.basis == "cube")
        name = "cube" if cube else "2:1 core" if route.european else "cylinder"
        return np.full(self.regions.size, name, dtype=object)

    def unconfirmed(self, route: Route) -> str:
        return "" if self.settings.checked(route.document) else route.unconfirmed

    def verdicts(self, outcome: RouteOutcome) -> Texts:
        """Empty where there is none. Clause 9 accepts only on checked figures, and for a stated volume."""
        waits = (outcome.route is names.DISPUTE) & (
            np.isnan(self.volumes) | bool(self.unconfirmed(names.DISPUTE))
        )
        verdicts = np.where(outcome.accepted, np.where(waits, "unconfirmed", "met"), "not met")
        return np.where(outcome.reasons.applies & outcome.judged, verdicts, "").astype(object)

    @cached_property
    def testing(self) -> pd.DataFrame:
        return testing_table(self.regions, self.settings)

    @cached_property
    def counted(self) -> pd.DataFrame:
        """The rows of `testing` for the rules that the report follows."""
        return self.testing[self.testing["rules"] == rules_in_force(self.regions, self.settings)]

    @cached_property
    def acceptance(self) -> pd.DataFrame:
        """A row for each limit of each region that has a verdict."""
        rows, regions, specified = [], self.regions.names, self.specified.name
        for outcome in self.outcomes:
            route, figures = outcome.route.name, outcome.working.values
            for criterion in outcome.criteria:
                value, limit, met = (
                    figures[criterion.symbol],
                    figures[criterion.limit],
                    criterion.met(outcome.working),
                )
                rows += [
                    (regions[i], route, specified[i], criterion.name, value[i], limit[i], met[i])
                    for i in np.flatnonzero(outcome.reasons.applies & ~np.isnan(limit))
                ]
        columns = ["region", "route", "specified", "criterion", "value", "limit", "reached"]
        table = pd.DataFrame(rows, columns=columns).astype({"value": float, "limit": float, "reached": bool})
        return table.sort_values("region", kind="stable", ignore_index=True)

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each region and route. `value` is in MPa, and NaN where it does not apply."""
        routes, size = [outcome.route for outcome in self.outcomes], self.regions.size
        applies = np.column_stack([outcome.reasons.applies for outcome in self.outcomes]).ravel()
        values = np.column_stack([outcome.value for outcome in self.outcomes]).ravel()
        reasons = zip(*(outcome.reasons.texts() for outcome in self.outcomes), strict=True)
        return pd.DataFrame(
            {
                "region": np.repeat(self.regions.names, len(routes)),
                "route": [route.name for route in routes] * size,
                "applies": applies,
                "value": np.where(applies, values, np.nan),
                "reason": [text for texts in reasons for text in texts],
                "fractile": [route.fractile for route in routes] * size,
                "basis": np.column_stack([self.basis(route) for route in routes]).ravel(),
                "verdict": np.column_stack([self.verdicts(outcome) for outcome in self.outcomes]).ravel(),
                "unconfirmed": [self.unconfirmed(route) for route in routes] * size,
                "checked": [self.settings.checked(route.document) for route in routes] * size,
            }
        )

    @cached_property
    def outliers(self) -> pd.DataFrame:
        """The cores that stand out in their region. The tests leave none out."""
        lead = self.leading
        strength = self.regions.corrected(lead.route.correction) if lead else self.regions.column("core")
        cores, cored = self.regions.samples(strength), np.flatnonzero(~np.isnan(strength))
        tests = {"Grubbs, 1 %": outliers.grubbs(cores), "modified Z": outliers.modified_z(cores)}
        flagged = [test.flagged for test in tests.values()]
        test_of, core_of = np.nonzero(flagged)
        rows = cored[core_of]
        return pd.DataFrame(
            {
                "location": self.regions.locations["location"].array[rows],
                "region": self.regions.names[self.regions.of[rows]],
                "core": strength[rows],
                "test": np.array(list(tests))[test_of],
                "statistic": np.array([test.statistic for test in tests.values()])[test_of, core_of],
                "limit": np.array([test.limit for test in tests.values()])[test_of, core_of],
            }
        )

    @cached_property
    def calibrated_locations(self) -> pd.DataFrame:
        """EN 13791 8.2 at each location where it applies, as a 2:1 core.

        The standard's value for one location is `lower_bound`, never `converted`.
        """
        regions, calibration = self.regions, self.calibration
        applies, test_of = calibration.outcome.reasons.applies, calibration.test[regions.of]
        reading, converted, bound = np.full((3, len(regions.of)), np.nan)
        for test, lines in calibration.lines.items():
            here = applies[regions.of] & (test_of == test)
            reading[here] = regions.column(test)[here]
            converted[here] = lines.at(reading[here], regions.mix_of[here])
            bound[here] = en13791_2019.location_bound(lines, regions.mix_of[here], reading[here])
        table = regions.locations[["location", "region"]].assign(
            test=test_of,
            reading=reading,
            converted=converted,
            lower_bound=np.where(bound > 0, bound, np.nan),
        )
        return table.dropna(subset="reading")

    def at_locations(self) -> dict[str, Any]:
        """The leading standard's own figures, as further columns for the table of locations."""
        lead, regions = self.leading, self.regions
        if lead is None:
            return {}
        columns: dict[str, Any] = {"corrected": regions.corrected(lead.route.correction)}
        if lead.route is names.CALIBRATED:
            columns |= dict(self.calibrated_locations[["converted", "lower_bound"]])
        if "L_low" in lead.working.values:
            columns["limit"] = lead.working.values["L_low"][regions.of]
        columns["region_value"] = self.values[regions.of]
        if lead.accepts_concrete:
            columns["verdict"] = self.verdicts(lead)[regions.of]
        return columns


def apply_routes(locations: pd.DataFrame, settings: AssessSettings) -> Routes:
    """Work every route on the cores as tested, each with its own standard's correction."""
    routes = _worked(Regions(locations, settings.show), settings)
    regions = routes.regions
    every_core = Cores.of(locations, with_rejected=True)
    left_out = [
        every_core.present & np.isnan(regions.corrected(outcome.route.correction))
        for outcome in routes.outcomes
    ]
    if np.any(left_out):
        others = _worked(Regions(locations, settings.show, every_core.made_usable()), settings).outcomes
        for outcome, other, cores in zip(routes.outcomes, others, left_out, strict=True):
            safeguards.refuse_if_lowered(outcome, other, regions, cores)
    for outcome in routes.outcomes:
        safeguards.need_size(outcome, regions)
        safeguards.name_excluded(outcome, regions, every_core.present)
    return routes


def _worked(regions: Regions, settings: AssessSettings) -> Routes:
    tests = indirect_tests(regions, settings)
    calibration = european.calibrated(regions, tests)
    by_en = [
        european.cores_only(regions),
        european.small_region(regions),
        calibration.outcome,
        european.screened(regions, tests),
        european.annex_d(names.LOGNORMAL, regions),
        european.annex_d(names.NORMAL, regions),
        european.earlier_edition(regions),
    ]
    if settings.laboratory:
        for outcome in by_en:
            outcome.reasons.caveat(outcome.reasons.applies, "Cast specimens stand in for cores.")
    cube, specified = settings.basis == "cube", Specified.of(regions, settings)
    outcomes = [
        *(_as_cube(outcome) if cube and _converted(outcome.route) else outcome for outcome in by_en),
        american.tolerance(regions, settings),
        american.alternate(regions, settings),
        american.repair_code(regions, settings),
        *acceptance.by_every_rule(regions, specified, settings),
    ]
    order = [settings.standard, *names.ROUTES]
    outcomes.sort(key=lambda outcome: order.index(outcome.route.name))
    return Routes(regions, tuple(outcomes), calibration, specified, settings)


def _converted(route: Route) -> bool:
    return route.european and route is not names.DISPUTE


def indirect_tests(regions: Regions, settings: SurveySettings) -> tuple[str, ...]:
    """The tests that clauses 8.2 and 8.3 may use: the chosen one, or those in the file."""
    if settings.indirect_test:
        return (settings.indirect_test,)
    return tuple(test for test in TESTS if not np.isnan(regions.column(test)).all()) or TESTS[:1]


def _as_cube(outcome: RouteOutcome) -> RouteOutcome:
    working = outcome.working.then(en13791_2019.AS_CUBE)
    return replace(outcome, working=working, value=working.result)
