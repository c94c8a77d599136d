"""A survey as arrays by region, with its cores as each standard corrects them."""

from collections.abc import Callable
from functools import cache, cached_property, partial

import numpy as np
import pandas as pd

from situcrete.core.arrays import Bools, Floats, Ints
from situcrete.core.display import Display
from situcrete.core.wording import listed
from situcrete.standards import is456, ntc2018
from situcrete.standards.en13791_2019 import CORE_LENGTH_FACTOR, LEAST_DIAMETER, SQUARE_RATIOS
from situcrete.standards.grouped import Samples, coded, divide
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
        self.of, self.names = coded(locations["region"])
        self.mix_of, self.mix_names = coded(locations["mix"])
        self.size = len(self.names)
        self.kept: Bools = (locations["excluded"] == "").to_numpy()
        mixes = self.samples(self.mix_of.astype(np.float64))
        self.mix: Ints = mixes.lowest.astype(np.intp)
        self.several_mixes: Bools = mixes.varies | self.samples(self.column("lightweight")).varies

    @cached_property
    def square(self) -> Bools:
        """The regions whose cores are all 1:1, which EN 13791:2007 takes for cubes."""
        return self.samples(self.cores.ratio, self.cored).highest <= SQUARE_RATIOS[1]

    @cached_property
    def cored(self) -> Bools:
        """The locations with a core that EN 13791 can use."""
        return ~np.isnan(self.corrected("en13791"))

    @cached_property
    def read(self) -> Bools:
        """The locations that have a rebound number or a velocity."""
        return np.asarray(~np.isnan([self.column(test) for test in TESTS]).all(axis=0))

    @cached_property
    def drillable(self) -> Bools:
        """The locations where a further core may go."""
        return np.asarray(self.locations["drillable"] & self.kept & np.isnan(self.column("core_raw")))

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

    def samples(self, values: Floats, chosen: Bools | bool = True) -> Samples:
        """By region, the values at the `chosen` locations that have one."""
        return Samples.of(np.where(chosen, values, np.nan), self.of, self.size)

    def stated(self, name: str) -> Floats:
        """A fact of each region, such as its volume."""
        return self.samples(self.column(name)).highest

    def resting_on(self, route: Route | None, cores: Bools) -> tuple[Bools, Callable[[int], str]]:
        """The regions whose result by `route` these cores bear on, and for each of them the cores' names."""
        own, group_of = (self.mix, self.mix_of) if route is CALIBRATED else (np.arange(self.size), self.of)
        groups, names = group_of[cores], self.locations["location"].to_numpy()[cores]
        return np.isin(own, groups), lambda i: listed(sorted(names[groups == own[i]]))

    def in_file_order(self, chosen: Bools) -> Ints:
        """The places of these regions, with the ground floor before the first as the user wrote them."""
        return pd.unique(self.of[chosen[self.of]])

    def any(self, chosen: Bools) -> Bools:
        return self.count(chosen) > 0

    def count(self, chosen: Bools) -> Ints:
        return np.bincount(self.of[chosen], minlength=self.size)
