"""Choosing cores one at a time, and the width of interval to expect after each."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from situcrete.core.arrays import Bools, Floats, Ints
from situcrete.survey.model.calibration import SurveyFit
from situcrete.survey.model.conversion import FEWEST_CORES, Regression
from situcrete.survey.model.design import Design, with_misfit
from situcrete.survey.model.forecast import Predictive

# A location's variance in MPa² grows as u⁴; within one concrete, a power more did better on left-out studies.
_STAKE_POWER, _STAKE_POWER_ALONE = 4, 5
# Between locations that would teach nearly the same, one in a region with no core wins.
_NEW_REGION_BONUS = 1.1
_SAME_GAIN = 1e-9
_FOR_CHARACTERISTIC = "a characteristic value"


class _Learner:
    """One regression as planned cores are added: what the next would gain, and the intervals so far."""

    def __init__(self, regression: Regression) -> None:
        self.regression, self.lacking = regression, regression.cores_lacking
        rows, scale, scatter = regression.rows, regression.scale, regression.posterior.scatter
        values, group_of = regression.values(rows), regression.group_of(rows)
        terms, groups = scale.terms(values), regression.groups
        self._member = np.isin(rows, regression.members)
        self._now = Predictive.gathered(
            len(rows),
            [
                (np.searchsorted(rows, conversion.members), conversion.forecast(conversion.terms))
                for conversion in regression.conversions()
            ],
        )

        concrete_of = groups.concrete_of[group_of]
        concrete_ratio, region_ratio = regression.posterior.ratios
        common = np.einsum("li,lij->lj", terms, groups.folds[group_of]) if groups.several else terms
        common = common @ np.linalg.cholesky(regression.prior.covariance)
        loadings = scatter * groups.loadings(concrete_ratio, regression.pool.departures.tilt)
        own = np.einsum("li,lij->lj", terms[:, : loadings.shape[1]], loadings[concrete_of])
        self._choice = with_misfit(common, own, concrete_of, scale.scores(values), scatter)
        power = _STAKE_POWER if groups.several else _STAKE_POWER_ALONE
        self._moments = self._choice.moments(np.fmax(self._now.root, 1.0) ** power * self._member)
        self._widths = Design([common], own, concrete_of, np.full(len(rows), scatter**2))
        self._of_region = (scatter * region_ratio) ** 2 * groups.shares_concrete[group_of]
        for place in np.searchsorted(rows, regression.paired):
            self._choice.drill(place)
            self._widths.drill(place)
        self._variances_now = self._widths.variances() + self._of_region
        self._refresh()

    def drill(self, row: int) -> None:
        rows = self.regression.rows
        place = int(np.searchsorted(rows, row))
        if place < len(rows) and rows[place] == row:
            self._choice.drill(place)
            self._widths.drill(place)
            self.lacking = max(0, self.lacking - 1)
            self._refresh()

    def _refresh(self) -> None:
        self.gains = self._choice.gains(self._moments)
        now, left = self._now, (self._widths.variances() + self._of_region) / self._variances_now
        after = replace(now, spread=np.sqrt(now.scatter**2 + left * (now.spread**2 - now.scatter**2)))
        self.total_width = float((after.upper - after.lower)[self._member].sum())


class Chooser:
    """A greedy plan. `free` marks where a core may go; `ranks` orders the locations' names."""

    def __init__(self, calibration: SurveyFit, free: Bools, ranks: Ints) -> None:
        self._readings = readings = calibration.readings
        regressions = (*calibration.regressions, *calibration.waiting)
        self._learners = [_Learner(regression) for regression in regressions if regression.instruments]
        self._free, self._ranks = free.copy(), ranks
        self._cored = ~np.isnan(readings.cores)

    @property
    def width(self) -> float:
        """The mean width in MPa of the 90 % intervals, over the locations that have one."""
        ready = [learner for learner in self._learners if not learner.lacking]
        count = sum(len(learner.regression.members) for learner in ready)
        return sum(learner.total_width for learner in ready) / count if count else np.nan

    @property
    def uncored(self) -> Bools:
        """Per concrete, whether it is still without a core."""
        return np.asarray(np.bincount(self._readings.concrete_of, self._cored) == 0)

    @property
    def cores_lacking(self) -> int:
        """How many more it takes for every concrete to have a characteristic value."""
        return max(int(self.uncored.sum()), FEWEST_CORES - int(self._cored.sum()))

    @property
    def conditions_waiting(self) -> list[str]:
        """Those outside the prior's scope that still lack their cores."""
        return sorted(
            {name for learner in self._learners if learner.lacking for name in learner.regression.conditions}
        )

    def choose(self, count: int, required: Sequence[int]) -> Iterator[tuple[int, str]]:
        """Yield `count` locations, `required` first, each with the rule that needs it, if any."""
        due = np.zeros(len(self._free), dtype=bool)
        due[list(required)] = True
        for _ in range(count):
            if due.any():
                candidates, rule = due, "the standard"
            elif (urgent := self._urgent()).any():
                candidates, rule = urgent, _FOR_CHARACTERISTIC
            elif self._cored.sum() < FEWEST_CORES:
                candidates, rule = self._free, _FOR_CHARACTERISTIC
            else:
                candidates, rule = self._free, ""
            row = self._best(candidates)
            self._free[row], due[row], self._cored[row] = False, False, True
            for learner in self._learners:
                learner.drill(row)
            yield row, rule

    def _urgent(self) -> Bools:
        """A concrete with no core, or a weak prior that can still get its three, is served first."""
        urgent: Bools = self.uncored[self._readings.concrete_of]
        for learner in self._learners:
            rows = learner.regression.rows
            if 0 < learner.lacking <= self._free[rows].sum():
                urgent[rows] = True
        urgent &= self._free
        return urgent

    def _best(self, candidates: Bools) -> int:
        gains: Floats = np.zeros(len(candidates))
        for learner in self._learners:
            gains[learner.regression.rows] += learner.gains
        region_of = self._readings.region_of
        has_core = np.bincount(region_of, self._cored) > 0
        gains = np.where(candidates, gains * np.where(has_core, 1.0, _NEW_REGION_BONUS)[region_of], -1.0)
        # Names break ties, so that the order of the rows never does.
        best = np.flatnonzero(gains >= gains.max() * (1 - _SAME_GAIN))
        return int(best[self._ranks[best].argmin()])
