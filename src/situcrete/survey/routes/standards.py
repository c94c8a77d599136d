"""Every standard's route, for every region of a survey."""

from dataclasses import dataclass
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
from situcrete.survey.routes.outcome import RouteOutcome
from situcrete.survey.routes.regions import Regions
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
        return sorted(outcomes, key=lambda outcome: -outcome.applies.sum())

    @property
    def leading(self) -> RouteOutcome | None:
        """What the report follows; None if that is the statistical estimate."""
        return next(iter(self.preferred), None)

    @property
    def followed(self) -> list[tuple[RouteOutcome, Bools]]:
        """The candidates that give some region its result, each with those regions."""
        followed, waiting = [], self.assessed
        for outcome in self.preferred:
            if (taken := waiting & outcome.applies).any():
                followed.append((outcome, taken))
                waiting = waiting & ~taken
        return followed

    def by_region(self, outcome: RouteOutcome) -> pd.DataFrame:
        """Each region's row of `table`. Where the leading route does not apply, another may stand in."""
        places = np.full(self.regions.size, self.outcomes.index(outcome))
        for other, taken in self.followed if outcome is self.leading else ():
            places[taken] = self.outcomes.index(other)
        rows = self.table.take(np.arange(self.regions.size) * len(self.outcomes) + places)
        return rows.assign(value=rows["value"].where(self.assessed)).reset_index(drop=True)

    @property
    def why_leading(self) -> str:
        """In sentences. Empty if the user named one clause or method, or no standard leads."""
        sentences, regions = [self.candidates.why], self.regions.names
        if len(self.preferred) > 1:
            for outcome, taken in self.followed:
                where = "" if taken.all() else f" to {listed(regions[taken])}"
                sentences.append(f"{outcome.route.title}, applies{where}.")
            if not self.followed:
                sentences.append("None applies yet." + f" In {regions[0]}, for example:" * (len(regions) > 1))
                sentences += [f"{other.route.title}: {other.texts()[0]}" for other in self.preferred[1:]]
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
        converted = route.european and route is not names.DISPUTE and self.settings.basis == "cube"
        cube = converted or route is names.INDIAN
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
        return np.where(outcome.applies & outcome.judged, verdicts, "").astype(object)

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
        rows = [
            (region, outcome.route.name, specified, criterion.name, value, limit, reached)
            for outcome in self.outcomes
            for criterion in outcome.criteria
            for region, specified, applies, value, limit, reached in zip(
                self.regions.names,
                self.specified.name,
                outcome.applies,
                outcome.working.values[criterion.symbol],
                outcome.working.values[criterion.limit],
                criterion.met(outcome.working),
                strict=True,
            )
            if applies and not np.isnan(limit)
        ]
        columns = ["region", "route", "specified", "criterion", "value", "limit", "reached"]
        table = pd.DataFrame(rows, columns=columns).astype({"value": float, "limit": float, "reached": bool})
        return table.sort_values("region", kind="stable", ignore_index=True)

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each region and route. `value` is in MPa, and NaN where it does not apply."""
        parts: list[dict[str, Any]] = [
            {
                "region": self.regions.names,
                "route": outcome.route.name,
                "applies": outcome.applies,
                "value": np.where(outcome.applies, outcome.value, np.nan),
                "reason": outcome.texts(),
                "fractile": outcome.route.fractile,
                "basis": self.basis(outcome.route),
                "verdict": self.verdicts(outcome),
                "unconfirmed": self.unconfirmed(outcome.route),
                "checked": self.settings.checked(outcome.route.document),
            }
            for outcome in self.outcomes
        ]
        return pd.concat(map(pd.DataFrame, parts)).sort_index(kind="stable", ignore_index=True)

    @cached_property
    def outliers(self) -> pd.DataFrame:
        """The cores that stand out in their region. The tests leave none out."""
        lead = self.leading
        strength = lead.corrected if lead else self.regions.column("core")
        samples = self.regions.samples(strength)
        cores = self.regions.locations[["location", "region"]].assign(core=strength).dropna(subset="core")
        tests = {"Grubbs, 1 %": outliers.grubbs(samples), "modified Z": outliers.modified_z(samples)}
        flagged = [cores.assign(test=name, **vars(test))[test.flagged] for name, test in tests.items()]
        return pd.concat(flagged, ignore_index=True)

    def at_locations(self) -> dict[str, Any]:
        """The leading standard's own figures, as further columns for the table of locations."""
        lead, regions = self.leading, self.regions
        if lead is None:
            return {}
        columns: dict[str, Any] = {"corrected": lead.corrected}
        if lead.route is names.CALIBRATED:
            columns |= self.calibration.at_locations()
        if "L_low" in lead.working.values:
            columns["limit"] = lead.working.values["L_low"][regions.of]
        columns["region_value"] = self.by_region(lead)["value"].to_numpy()[regions.of]
        if lead.accepts_concrete:
            columns["verdict"] = self.verdicts(lead)[regions.of]
        return columns


def apply_routes(locations: pd.DataFrame, settings: AssessSettings) -> Routes:
    """Work every route on the cores as tested, each with its own standard's correction."""
    routes = _worked(Regions(locations, settings.show), settings)
    regions = routes.regions
    every_core = Cores.of(locations, with_rejected=True)
    if any((every_core.present & ~outcome.used).any() for outcome in routes.outcomes):
        others = _worked(Regions(locations, settings.show, every_core.made_usable()), settings).outcomes
        for outcome, other in zip(routes.outcomes, others, strict=True):
            safeguards.refuse_if_lowered(outcome, other)
    excluded = ~np.isnan(regions.column("core_raw")) & ~every_core.present
    for outcome in routes.outcomes:
        outcome.refuse(regions.cores.unsized, "Needs the core size.")
        safeguards.name_excluded(outcome, excluded)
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
    for outcome in by_en:
        outcome.caveat(settings.laboratory, "Cast specimens stand in for cores.")
        if settings.basis == "cube" and outcome.route.european:
            outcome.conclude(outcome.working.then(en13791_2019.AS_CUBE))
    specified = Specified.of(regions, settings)
    outcomes = [
        *by_en,
        *american.existing_structure(regions, settings),
        *acceptance.by_every_rule(regions, specified, settings),
    ]
    order = [settings.standard, *names.ROUTES]
    outcomes.sort(key=lambda outcome: order.index(outcome.route.name))
    return Routes(regions, tuple(outcomes), calibration, specified, settings)


def indirect_tests(regions: Regions, settings: SurveySettings) -> tuple[str, ...]:
    """The tests that clauses 8.2 and 8.3 may use: the chosen one, or those in the file."""
    if settings.indirect_test:
        return (settings.indirect_test,)
    return tuple(test for test in TESTS if not np.isnan(regions.column(test)).all()) or TESTS[:1]
