"""A survey as arrays by region, and the record of why a route does or does not apply to each."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, partial

import numpy as np
import pandas as pd

from situcrete.core.arrays import Bools, Floats, Ints, Texts
from situcrete.core.display import Display
from situcrete.core.wording import counted, listed
from situcrete.standards import is456, ntc2018
from situcrete.standards.en13791_2019 import CORE_LENGTH_FACTOR, LEAST_DIAMETER, SQUARE_RATIOS
from situcrete.standards.grouped import Samples, divide
from situcrete.standards.working import Criterion, Working
from situcrete.survey.columns import TESTS
from situcrete.survey.read.cores import CORRECTION_TITLES, Cores
from situcrete.survey.routes.names import CALIBRATED, Route

TITLES = CORRECTION_TITLES | {
    "en13791-2007": "EN 13791:2007",
    "ntc2018": "the Circolare",
    "is516": "IS 516-4",
}


class Regions:
    """`of` and `mix_of` give each location's place in `names` and in `mix_names`."""

    def __init__(self, locations: pd.DataFrame, show: Display, cores: Cores | None = None) -> None:
        self.locations, self.show = locations, show
        self.cores = cores or Cores.of(locations)
        self.corrected = cache(partial(self.correct, self.cores))  # every standard asks for them
        self.of, self.names = _coded(locations["region"])
        self.mix_of, self.mix_names = _coded(locations["mix"])
        self.size = len(self.names)
        mixes = self.samples(self.mix_of.astype(np.float64))
        self.mix: Ints = mixes.lowest.astype(np.intp)
        self.several_mixes: Bools = mixes.varies | self.samples(self.column("lightweight")).varies

    @cached_property
    def square(self) -> Bools:
        """The regions whose cores are all 1:1, which EN 13791:2007 takes for cubes."""
        used = ~np.isnan(self.corrected("en13791"))
        return self.samples(np.where(used, self.cores.ratio, np.nan)).highest <= SQUARE_RATIOS[1]

    @cached_property
    def read(self) -> Bools:
        """The locations that have a rebound number or a velocity."""
        return np.asarray(~np.isnan([self.column(test) for test in TESTS]).all(axis=0))

    @cached_property
    def drillable(self) -> Bools:
        """The locations where a further core may go."""
        kept = self.locations["drillable"] & (self.locations["excluded"] == "")
        return np.asarray(kept & np.isnan(self.column("core_raw")))

    @cached_property
    def weakest_first(self) -> Ints:
        """The locations, by their readings' standard scores within their region. Names break ties."""
        scores = pd.DataFrame({test: self._scores(self.column(test)) for test in TESTS}).mean(axis=1)
        return np.lexsort((self.locations["location"].to_numpy(dtype=str), scores.round(9), ~self.read))

    def _scores(self, readings: Floats) -> Floats:
        samples = self.samples(readings)
        return divide(readings - samples.mean[self.of], samples.deviation[self.of])

    def correct(self, cores: Cores, correction: str) -> Floats:
        """By location, in MPa; NaN for a size that the correction does not cover."""
        match correction:
            case "en13791-2007":
                return cores.corrected("en13791") / np.where(self.square[self.of], CORE_LENGTH_FACTOR, 1)
            case "ntc2018":
                return self.correct(cores, "en13791-2007") * ntc2018.disturbance_factor(cores.tested)
            case "is516":
                cubes = cores.tested * is456.cube_factor(cores.ratio, cores.diameter)
                return np.where(cores.diameter >= LEAST_DIAMETER, cubes, np.nan)
        return cores.corrected(correction)

    def column(self, name: str) -> Floats:
        return self.locations[name].to_numpy(dtype=np.float64)

    def samples(self, values: Floats) -> Samples:
        return Samples.of(values, self.of, self.size)

    def stated(self, name: str) -> Floats:
        """A fact of each region, such as its volume."""
        return self.samples(self.column(name)).highest

    def resting_on(self, route: Route | None, cores: Bools) -> tuple[Bools, Callable[[int], str]]:
        """The regions whose result by `route` these cores bear on, and for each of them the cores' names."""
        own, group_of = (self.mix, self.mix_of) if route is CALIBRATED else (np.arange(self.size), self.of)
        groups, names = group_of[cores], self.locations["location"].to_numpy()[cores]
        return np.isin(own, groups), lambda i: listed(sorted(names[groups == own[i]]))

    def any(self, chosen: Bools) -> Bools:
        return self.count(chosen) > 0

    def count(self, chosen: Bools) -> Ints:
        return np.bincount(self.of[chosen], minlength=self.size)


def _coded(names: "pd.Series[str]") -> tuple[Ints, Texts]:
    codes, distinct = pd.factorize(names.to_numpy(dtype=object), sort=True)
    return codes, np.asarray(distinct, dtype=object)


class Reasons:
    """For each region, what keeps a route from applying, and what a checker should know."""

    def __init__(self, size: int) -> None:
        self.obstacles: Texts = np.full(size, "", dtype=object)
        self.caveats: Texts = np.full(size, "", dtype=object)
        self.findings: Texts = np.full(size, "", dtype=object)
        self.applies: Bools = np.ones(size, dtype=bool)

    def refuse(self, where: Bools, text: str | Callable[[int], str]) -> None:
        _append(self.obstacles, where, text)
        self.applies &= ~where

    def caveat(self, where: Bools, text: str | Callable[[int], str]) -> None:
        _append(self.caveats, where & self.applies, text)

    def find(self, text: Callable[[int], str]) -> None:
        """The result in words, where the route applies."""
        _append(self.findings, self.applies, text)

    def need_cores(self, have: Ints, least: Ints | int) -> None:
        missing = least - have
        self.refuse(
            missing > 0,
            lambda i: f"Needs {counted(missing[i], 'more core')}, {have[i] + missing[i]} in all.",
        )

    def need_drilled(self, laboratory: bool) -> None:
        self.refuse(np.full(len(self.applies), laboratory), "It is for drilled cores, not cast specimens.")

    def need_positive(self, positive: Bools) -> None:
        text = "The cores are too weak or too scattered to give a positive value."
        self.refuse(self.applies & ~positive, f"{text} Split the region, or add cores.")

    def texts(self, *, findings: bool = True) -> list[str]:
        said = self.findings + self.caveats if findings else self.caveats
        return [text.strip() for text in np.where(self.applies, said, self.obstacles)]


def _append(texts: Texts, where: Bools, text: str | Callable[[int], str]) -> None:
    if isinstance(text, str):
        texts[where] += f" {text}"
    else:
        for index in np.flatnonzero(where).tolist():
            texts[index] += f" {text(index)}"


@dataclass(frozen=True)
class RouteOutcome:
    """One route, worked for every region. `value` means nothing where it does not apply."""

    route: Route
    working: Working
    value: Floats
    reasons: Reasons
    criteria: tuple[Criterion, ...] = ()
    rule: Callable[[Samples], Working] | None = None
    """These two are of a route that accepts or rejects."""

    @cached_property
    def judged(self) -> Bools:
        """The regions for which the route has a limit."""
        limits = [~np.isnan(self.working.values[criterion.limit]) for criterion in self.criteria]
        return np.asarray(np.any([np.zeros(len(self.value), dtype=bool), *limits], axis=0))

    @property
    def accepts_concrete(self) -> bool:
        """Whether its answer is a verdict, and not a strength."""
        return self.route.fractile == "mean" or bool(self.judged.any())

    @cached_property
    def accepted(self) -> Bools:
        """Where the limits are reached, whether or not the route applies."""
        return self._reached(self.working)

    def accepts(self, cores: Samples) -> Bools:
        """Whether other corrected cores would reach the same limits."""
        return self._reached(self.rule(cores) if self.rule else self.working)

    def _reached(self, working: Working) -> Bools:
        return np.asarray(
            np.all([self.judged, *(criterion.met(working) for criterion in self.criteria)], axis=0)
        )


def open_route(route: Route, regions: Regions) -> tuple[Floats, Reasons]:
    """The cores by the route's own correction, and the reasons that every route shares."""
    corrected = regions.corrected(route.correction)
    reasons = Reasons(regions.size)
    reasons.refuse(regions.several_mixes, "The region holds more than one mix: split it by mix.")
    unfit = regions.count(np.isnan(corrected) & regions.cores.present)
    text = f"Left out as too short or too narrow for {TITLES[route.correction]}"
    for texts in (reasons.obstacles, reasons.caveats):
        _append(texts, unfit > 0, lambda i: f"{text}: {counted(unfit[i], 'core')}.")
    return corrected, reasons


def close_route(route: Route, working: Working, reasons: Reasons) -> RouteOutcome:
    reasons.need_positive(working.result > 0)
    return RouteOutcome(route, working, working.result, reasons)
