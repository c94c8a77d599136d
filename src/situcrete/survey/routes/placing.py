"""The cores that a standard or a knowledge level still needs, and where it needs them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from situcrete.core.arrays import Bools, Floats, Ints
from situcrete.core.errors import InputError
from situcrete.core.wording import counted, listed
from situcrete.standards import en13791_2019 as en
from situcrete.standards.grouped import members_of
from situcrete.standards.rilem_tc249 import conditional_cores
from situcrete.survey.columns import ONE_GROUP
from situcrete.survey.routes import american, european, names, testing
from situcrete.survey.routes.leading import candidate_routes
from situcrete.survey.routes.regions import Regions
from situcrete.survey.routes.specified import Specified
from situcrete.survey.routes.standards import indirect_tests
from situcrete.survey.settings import MOST_PLANNED_CORES, USUAL_CORES, PlanSettings

_SPREAD = "spread evenly over the ranked readings, so that they represent it"
_LOWEST = "at its lowest readings, where the concrete is most in doubt"


@dataclass(frozen=True)
class Placing:
    """rows: positions in the survey's locations. A plan drills these first, and others up to `cores` in all.

    in_doubt: the cores are to judge doubted concrete, so `rows` holds them all.
    """

    rows: tuple[int, ...]
    cores: int
    explanations: tuple[str, ...]
    in_doubt: bool


def required_cores(locations: pd.DataFrame, settings: PlanSettings) -> Placing:
    """The drillable locations that satisfy the standard and the knowledge level, counting the cores taken.

    Raises InputError if they are more than the plan may have, or if either can be met nowhere.
    """
    regions = Regions(locations, settings.show)
    specified = Specified.of(regions, settings)
    needs = [
        _for_route(regions, specified, route)
        for route in candidate_routes(regions, specified, settings).routes[:1]
    ]
    if settings.reference and not needs:
        needs.append(
            _Need("a check of the doubted concrete", en.FEW_CORES * specified.assessed, in_doubt=True)
        )
    if settings.knowledge_level:
        needs.append(_for_level(regions, settings, int(settings.knowledge_level)))
    chosen: list[int] = []
    explanations = []
    for need in needs:
        candidates = _Candidates(regions, settings, need, chosen)
        picks = dict(candidates.picks())
        group = "mix" if need.route is names.CALIBRATED else "region"
        unmet = [name for name, rows in picks.items() if rows is None]
        if len(unmet) == len(picks):
            raise InputError(
                f"No {group} has the drillable locations that {need.title} needs: {candidates.rule}.",
                "Mark more locations as drillable",
            )
        added = [row for rows in picks.values() for row in rows or ()]
        chosen += added
        takes = f"That takes {counted(len(added), 'more core' if candidates.cored.any() else 'core')}."
        explanations.append(f"For {need.title}, the survey needs {candidates.rule}.")
        if len(picks) > 1 or candidates.cored.any():
            explanations[-1] += f" {takes}"
        if unmet:
            explanations.append(f"The drillable locations cannot meet it in {group} {listed(unmet)}.")
        if lacking := _still_to_state(regions, specified, need.route):
            explanations.append(f"The assessment will also need {listed(lacking)}.")
    if len(chosen) > (settings.cores or MOST_PLANNED_CORES):
        raise InputError(" ".join(explanations), f"Set `cores` to {len(chosen)} or more")
    cores, in_doubt = settings.cores or max(USUAL_CORES, len(chosen)), any(need.in_doubt for need in needs)
    if in_doubt:
        # A further core at a hard spot would only raise the mean that is judged.
        cores, rows = settings.cores or len(chosen) or USUAL_CORES, regions.weakest_first
        spare = rows[(regions.drillable & specified.assessed[regions.of])[rows] & ~np.isin(rows, chosen)]
        chosen += spare[: cores - len(chosen)].tolist()
    return Placing(tuple(chosen), cores, tuple(explanations), in_doubt)


def _still_to_state(regions: Regions, specified: Specified, route: names.Route | None) -> list[str]:
    facts = {
        "the specified strength": (specified.name == "", (names.ACCEPTANCE, names.INDIAN, names.DISPUTE)),
        "each region's volume": (
            np.isnan(regions.stated("volume")),
            (names.SMALL_REGION, names.SCREENED, names.DISPUTE),
        ),
        "its number of elements": (np.isnan(regions.stated("elements")), (names.SMALL_REGION,)),
    }
    return [
        fact
        for fact, (unstated, routes) in facts.items()
        if route in routes and unstated[specified.assessed].any()
    ]


@dataclass(frozen=True)
class _Need:
    title: str
    least: Ints
    """The cores of each region, unless the route places them by a rule of its own."""
    route: names.Route | None = None
    in_doubt: bool = False


def _for_route(regions: Regions, specified: Specified, route: names.Route) -> _Need:
    least = np.full(regions.size, american.LEAST_CORES.get(route, en.FEW_CORES))
    if route is names.CORES_ONLY:
        least = european.least_cores(regions)
    if route is names.DISPUTE:
        least = en.cores_for(en.volumes_in(regions.stated("volume"))).astype(np.intp)
    in_doubt = route.fractile == "mean" or route.name in specified.rule
    return _Need(route.title, least * specified.assessed, route, in_doubt)


def _for_level(regions: Regions, settings: PlanSettings, level: int) -> _Need:
    """A location that is cored no longer counts as a reading, so the count is raised until it holds."""
    rules, (cores, _) = testing.rules_in_force(regions, settings), testing.tests_made(regions)
    read = regions.count(np.isnan(regions.column("core_raw")) & regions.read)
    least = cores
    while True:
        needed = testing.cores_needed(regions, rules, level, (read - least + cores).clip(0))
        if not (short := needed > least).any():
            break
        least = least + short
    if np.isnan(needed).any():
        raise InputError("The Circolare counts cores by the area of each floor", "Give `floor_area`")
    return _Need(f"knowledge level {level} of {testing.TITLES[rules]}", needed.astype(np.intp))


class _Candidates:
    """The locations from which one need is met, given the cores that are taken or `planned` already."""

    def __init__(self, regions: Regions, settings: PlanSettings, need: _Need, planned: list[int]) -> None:
        self.regions, self.route, self.least, self.in_doubt = regions, need.route, need.least, need.in_doubt
        self._no_mix_named = regions.size > 1 and list(regions.mix_names) == [ONE_GROUP]
        self.tests = indirect_tests(regions, settings)
        self.readings = [regions.column(test) for test in self.tests]
        self.cored = ~np.isnan(regions.corrected(need.route.correction if need.route else "en13791"))
        self.cored[planned] = True
        self.free = regions.drillable & ~self.cored

    @property
    def rule(self) -> str:
        if self.route is names.CALIBRATED:
            also = ", and one in each region" * self._no_mix_named
            return f"eight cores with readings in each mix, from its lowest reading to its highest{also}"
        if self.route is names.SCREENED:
            return "cores at the three lowest readings of each region"
        most = "up to " * (len(set(self.least) - {0}) > 1) + counted(int(self.least.max()), "core")
        return (
            f"{most} in each doubted region, {_LOWEST}"
            if self.in_doubt
            else f"{most} in each region, {_SPREAD}"
        )

    def picks(self) -> Iterator[tuple[str, list[int] | None]]:
        """For each region or mix, the locations to drill; None where there are too few."""
        regions = self.regions
        by_mix = self.route is names.CALIBRATED
        codes, labels = (regions.mix_of, regions.mix_names) if by_mix else (regions.of, regions.names)
        # In the order of their names, so that the order of the file's rows breaks no tie.
        order = (
            regions.weakest_first
            if self.in_doubt
            else np.argsort(regions.locations["location"].to_numpy(dtype=str))
        )
        for code, places in enumerate(members_of(codes[order])):
            members = order[places]
            if by_mix:
                yield labels[code], [] if self._calibrated[members].all() else self._calibrating(members)
            elif self.route is names.SCREENED:
                yield labels[code], self._lowest(members)
            elif self.least[code]:
                yield labels[code], self._spread(members, self.least[code], [])

    @cached_property
    def _calibrated(self) -> Bools:
        """By location, whether clause 8.2 applies already."""
        return european.calibrated(self.regions, self.tests).outcome.applies[self.regions.of]

    def _commonest_test(self, members: Ints) -> Floats:
        return min(self.readings, key=lambda reading: np.isnan(reading[members]).sum())

    def _calibrating(self, members: Ints) -> list[int] | None:
        """The ends of the commonest test come first, and the other test's if the eight leave room."""
        reading = self._commonest_test(members)
        members = members[~np.isnan(reading[members])]
        room = en.LEAST_PAIRS - int(self.cored[members].sum())
        needed = self._uncored_ends(members, reading)
        wanted = dict.fromkeys(
            [*needed, *(row for other in self.readings for row in self._uncored_ends(members, other))]
        )
        chosen, region_of = list(wanted)[: max(room, len(needed))], self.regions.of
        for region in np.unique(region_of[members]) if self._no_mix_named else ():
            if region not in region_of[chosen]:
                chosen += self._spread(members[region_of[members] == region], 1, []) or []
        return self._spread(members, en.LEAST_PAIRS, chosen)

    def _uncored_ends(self, members: Ints, reading: Floats) -> list[int]:
        reachable = members[(self.free[members] | self.cored[members]) & ~np.isnan(reading[members])]
        if not len(reachable):
            return []
        reachable = reachable[np.argsort(~self.cored[reachable], kind="stable")]
        ends = reachable[[reading[reachable].argmin(), reading[reachable].argmax()]]
        return [row for row in dict.fromkeys(ends.tolist()) if not self.cored[row]]

    def _lowest(self, members: Ints) -> list[int] | None:
        reading = self._commonest_test(members)
        read = members[~np.isnan(reading[members])]
        lowest = read[np.lexsort((~self.free[read], ~self.cored[read], reading[read]))]
        uncored = [row for row in lowest[: en.FEW_CORES].tolist() if not self.cored[row]]
        return uncored if len(read) > en.FEW_CORES and self.free[uncored].all() else None

    def _spread(self, members: Ints, least: int, chosen: list[int]) -> list[int] | None:
        missing = least - int(self.cored[members].sum()) - len(chosen)
        free = members[self.free[members] & ~np.isin(members, chosen)]
        if missing <= 0:
            return chosen
        if missing > len(free):
            return None
        if self.in_doubt:
            return [*free[:missing].tolist()]
        ranks = pd.DataFrame([reading[free] for reading in self.readings]).rank(axis=1, pct=True)
        level = ranks.mean().fillna(0.5).to_numpy()
        return [*chosen, *free[conditional_cores(level, missing)].tolist()]
