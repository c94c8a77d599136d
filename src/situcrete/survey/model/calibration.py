"""Which conversion serves which location."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from situcrete.core.arrays import Bools, Floats, Ints
from situcrete.core.errors import InputError
from situcrete.core.progress import track
from situcrete.standards.grouped import Samples
from situcrete.survey.model.conversion import FEWEST_CORES, Calibrator, Conversion, PoolFor, Regression
from situcrete.survey.model.forecast import Predictive
from situcrete.survey.model.high_cores import excess, stray_readings
from situcrete.survey.model.readings import ABSENT, COVERED, Kinds, Readings, split

MOST_MIXES = 2000
_NO_READINGS = (ABSENT, ABSENT)
# Two high cores hide each other, so the next is tested without one that reaches this share of its limit.
_MAY_MASK, _FEWEST_TO_UNMASK = 0.45, 5
_MOST_ROUNDS = 10


@dataclass(frozen=True, eq=False)
class SurveyFit:
    """regressions: those that give estimates. waiting: those that need more cores first.

    conversions: the equations of the former, one for each region of each concrete.
    conversion_of: each location's place in `conversions`, or -1 if it has no estimate.
    weak_core: where the core is under the lower bound, and the forecast is centred on it instead.
    unconfirmed: where a core is far above its readings and the others. `readings` is without those cores.
    high: where a core is high, but within what real cores show. without_high: the fit without those, if any.
    with_every_core: the fit with the unconfirmed cores, each `core_cautious`, and no stray reading at a core.
    """

    readings: Readings
    regressions: tuple[Regression, ...]
    waiting: tuple[Regression, ...]
    conversions: tuple[Conversion, ...]
    conversion_of: Ints
    forecast: Predictive
    weak_core: Bools
    unconfirmed: Bools
    high: Bools
    without_high: "SurveyFit | None" = None
    with_every_core: "SurveyFit | None" = None

    @property
    def other_fits(self) -> list["SurveyFit"]:
        """Each may lower a region's values, and none raises them."""
        return [fit for fit in (self.with_every_core, self.without_high) if fit is not None]

    @property
    def doubted(self) -> Bools:
        """The high cores of either degree. No standard's value may rest on one."""
        return self.unconfirmed | self.high

    @property
    def cores_behind(self) -> Ints:
        """By location, the cores that its regression rests on; for cores alone, those of its mix."""
        readings = self.readings
        behind = np.bincount(readings.mix_of, ~np.isnan(readings.cores)).astype(np.intp)[readings.mix_of]
        for regression in self.regressions:
            if regression.instruments:
                behind[regression.members] = len(regression.core_rows)
        return behind

    @property
    def uncored(self) -> Bools:
        """The locations that are estimated with no core in their own concrete."""
        uncored = np.zeros(len(self.conversion_of), dtype=bool)
        for regression in self.regressions:
            uncored[regression.members] = ~regression.cored[regression.group_of(regression.members)]
        return uncored


def calibrate(locations: pd.DataFrame, pool_for: PoolFor, *, laboratory: bool) -> SurveyFit:
    """Give each location the conversion for its concrete, its region and the readings that it has.

    Parameters
    ----------
    locations : as in `Survey`: rebound numbers, velocities in m/s and corrected cores in MPa.
    pool_for : the prior.
    laboratory : the strengths are of cast specimens.

    Returns
    -------
    The conversions, and the predictive distribution of one new test at each location.
    """
    readings = Readings.of(locations)
    if len(readings.mixes) > MOST_MIXES:
        raise InputError(
            f"There are {len(readings.mixes):,} mixes, and the limit is {MOST_MIXES:,}",
            "Check that the mix column names kinds of concrete, not locations",
        )

    def fit(cores: Floats, read: Readings = readings) -> SurveyFit:
        return _fit(Calibrator(replace(read, cores=cores), pool_for, in_situ=not laboratory))

    calibration = _without_high_cores(fit(readings.cores), fit)
    kept = calibration.readings.cores
    high = (excess(calibration.readings, calibration.regressions, to_hold=False) > 1) & ~readings.confirmed
    if (high := high & (calibration.cores_behind >= FEWEST_CORES)).any():
        calibration = replace(calibration, high=high, without_high=fit(np.where(high, np.nan, kept)))
    unconfirmed, cautious = np.isnan(kept) & ~np.isnan(readings.cores), locations["core_cautious"].to_numpy()
    stray = stray_readings(locations, readings)
    if not unconfirmed.any() and not stray.any() and np.isnan(cautious).all():
        return calibration
    values, kinds = np.where(stray, np.nan, readings.values), np.where(stray, ABSENT, readings.kinds)
    every_core = fit(np.fmin(readings.cores, cautious), replace(readings, values=values, kinds=kinds))
    return replace(calibration, unconfirmed=unconfirmed, with_every_core=every_core)


def _without_high_cores(calibration: SurveyFit, fit: Callable[[Floats], SurveyFit]) -> SurveyFit:
    """Take out the highest core of each mix, in turn, for as long as one is too high."""
    kept = trial = calibration
    for _ in range(_MOST_ROUNDS):
        readings = trial.readings
        excesses = np.where(readings.confirmed, 0, excess(readings, trial.regressions))
        if not (excesses > 1).any():
            if trial is not kept or excesses.max() < _MAY_MASK:
                break
            if trial.cores_behind[excesses.argmax()] < _FEWEST_TO_UNMASK:
                break
            trial = fit(np.where(excesses == excesses.max(), np.nan, readings.cores))
            continue
        highest = Samples.of(excesses, readings.mix_of, len(readings.mixes)).highest[readings.mix_of]
        kept = trial = fit(np.where((excesses > 1) & (excesses == highest), np.nan, readings.cores))
    return kept


def _fit(calibrator: Calibrator) -> SurveyFit:
    readings = calibrator.readings
    size = len(readings.cores)
    by_weight = split(np.arange(size), readings.lightweight)
    fitted = [regression for part in by_weight for regression in _regressions(calibrator, part)]
    regressions = tuple(regression for regression in fitted if not regression.cores_lacking)
    conversions = tuple(conversion for regression in regressions for conversion in regression.conversions())
    conversion_of = np.full(size, -1)
    for place, conversion in enumerate(conversions):
        conversion_of[conversion.members] = place
    parts = [(conversion.members, conversion.forecast(conversion.terms)) for conversion in conversions]
    forecast = Predictive.gathered(size, parts)
    # A core that the readings cannot explain may have found a defect, so it outranks them there.
    weak_core = readings.cores < forecast.lower
    return SurveyFit(
        readings=readings,
        regressions=regressions,
        waiting=tuple(regression for regression in fitted if regression.cores_lacking),
        conversions=conversions,
        conversion_of=conversion_of,
        forecast=replace(forecast, root=np.where(weak_core, np.cbrt(readings.cores), forecast.root)),
        weak_core=weak_core,
        unconfirmed=np.zeros(size, dtype=bool),
        high=np.zeros(size, dtype=bool),
    )


def _regressions(calibrator: Calibrator, part: Ints) -> Iterator[Regression]:
    """The mixes share a regression wherever the prior covers them. Elsewhere each needs its own cores."""
    readings = calibrator.readings
    covered: dict[Kinds, list[Ints]] = defaultdict(list)
    unread, apart = [part[:0]], []
    mixes = split(part, readings.mix_of[part])
    for mix in track(mixes, "Fitting conversions", len(mixes)):
        for kinds, members in _by_kinds(readings, mix).items():
            if kinds == _NO_READINGS:
                unread.append(members)
            elif readings.lightweight[mix[0]] or max(kinds) > COVERED:
                apart.append(calibrator.fit(kinds, mix, members))
            else:
                covered[kinds].append(members)
    for kinds in sorted(covered, reverse=True):
        yield calibrator.fit(kinds, part, np.concatenate(covered[kinds]))
    yield from apart

    # With no reading to tell regions apart, a core is judged among its own region's cores.
    bare = readings.cored(
        np.concatenate(unread + [regression.members for regression in apart if regression.cores_lacking])
    )
    cored = readings.cored(part)
    for near in split(cored, readings.mix_of[cored], readings.region_of[cored]) if len(bare) else ():
        if len(members := near[np.isin(near, bare)]):
            yield calibrator.fit(_NO_READINGS, near, members)


def _by_kinds(readings: Readings, mix: Ints) -> dict[Kinds, Ints]:
    """Group by the readings to use. One outside the prior is set aside until it has enough cores."""
    groups: dict[Kinds, list[Ints]] = defaultdict(list)
    for members in split(mix, *readings.kinds[mix].T):
        kinds = tuple(readings.kinds[members[0]].tolist())
        covered = tuple(kind if kind == COVERED else ABSENT for kind in kinds)
        if covered not in (kinds, _NO_READINGS):
            enough = len(readings.cored(readings.having(kinds, mix))) >= FEWEST_CORES
            kinds = kinds if enough else covered
        groups[kinds].append(members)
    return {kinds: np.concatenate(groups[kinds]) for kinds in sorted(groups, reverse=True)}
