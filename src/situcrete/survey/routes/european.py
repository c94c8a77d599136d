"""The routes of EN 13791:2019 clause 8, EN 13791:2007 and EN 1990 Annex D."""

from dataclasses import dataclass

import numpy as np

from situcrete.core.arrays import Bools, Floats, Ints, Texts
from situcrete.core.wording import counted
from situcrete.standards import en1990, en13791_2007
from situcrete.standards import en13791_2019 as en
from situcrete.standards.grouped import Lines, Samples
from situcrete.standards.working import Working
from situcrete.survey.columns import ONE_GROUP
from situcrete.survey.routes import names
from situcrete.survey.routes.outcome import RouteOutcome
from situcrete.survey.routes.regions import Regions

NEEDS_CORE_OR_ONE_MIX = "Needs a core in the region, or a statement that it is of the same mix as the others."

_READING = {"rebound": "rebound number", "velocity": "pulse velocity in m/s"}
_SLACK = 1e-9
_LIKE_COVER = 0.9
_CONCRETES = {"lightweight": "Lightweight and normal-weight concrete"}
_UNLIKE = {
    "rebound": {
        "carbonated": "Rebound numbers on carbonated and sound surfaces",
        "damaged": "Rebound numbers on damaged and sound surfaces",
        "other_hammer": "The readings of two types of hammer",
        **_CONCRETES,
    },
    "velocity": {"indirect": "Direct and indirect velocities", **_CONCRETES},
}
"""By test, the conditions under which one reading means another strength."""


def least_cores(regions: Regions) -> Ints:
    """For clause 8.1: eight, or twelve where a core is narrower than 75 mm."""
    narrow = (regions.cores.diameter < en.PREFERRED_DIAMETER) & regions.cored
    return np.where(regions.any(narrow), en.LEAST_NARROW_CORES, en.LEAST_CORES)


def cores_only(regions: Regions) -> RouteOutcome:
    """Clause 8.1."""
    outcome = RouteOutcome(names.CORES_ONLY, regions)
    outcome.need_cores(least_cores(regions))
    return _conclude(outcome, en.from_cores(outcome.cores))


def small_region(regions: Regions) -> RouteOutcome:
    """Clause 8.1, for up to three elements."""
    outcome, elements = RouteOutcome(names.SMALL_REGION, regions), regions.stated("elements")
    working = en.small_region(outcome.cores)
    _need_volume(outcome, en.SMALL_VOLUME)
    outcome.refuse(np.isnan(elements), "Needs the number of elements in the region, at most three.")
    outcome.refuse(elements > en.SMALL_ELEMENTS, "The region has more than three elements.")
    outcome.need_cores(en.FEW_CORES)
    _need_close_cores(outcome, working, outcome.cores.count >= en.FEW_CORES)
    return _conclude(outcome, working)


def annex_d(route: names.Route, regions: Regions) -> RouteOutcome:
    """EN 1990, with a lognormal or a normal distribution."""
    outcome = RouteOutcome(route, regions)
    outcome.need_cores(en1990.LEAST_CORES)
    method = en1990.lognormal if route is names.LOGNORMAL else en1990.normal
    return _conclude(outcome, method(outcome.cores))


def earlier_edition(regions: Regions) -> RouteOutcome:
    """EN 13791:2007."""
    outcome = open_earlier(names.EARLIER, regions)
    return outcome.conclude(en13791_2007.from_cores(outcome.cores))


def open_earlier(route: names.Route, regions: Regions) -> RouteOutcome:
    """The start of a route that rests on EN 13791:2007."""
    outcome = RouteOutcome(route, regions)
    outcome.need_cores(en13791_2007.LEAST_CORES)
    by_a = outcome.cores.count >= en13791_2007.CORES_FOR_A
    outcome.caveat(by_a, "Approach A applies, from 15 cores.")
    outcome.caveat(~by_a, "Approach B applies, under 15 cores.")
    short = outcome.used & (regions.cores.ratio < en.REFERENCE_RATIOS[0])
    text = "The cores are not all 1:1 or all 2:1, so they are brought to 2:1 as for EN 13791:2019."
    outcome.caveat(regions.any(short) & ~regions.square, text)
    return outcome


@dataclass(frozen=True)
class CalibratedRoute:
    """Clause 8.2, with the line of each mix for each test and the test chosen for each region."""

    outcome: RouteOutcome
    lines: dict[str, Lines]
    test: Texts

    def at_locations(self) -> dict[str, Floats]:
        """Where it applies, each reading `converted` to a 2:1 core in MPa, and its `lower_bound`.

        The standard's value for one location is that bound.
        """
        regions = self.outcome.regions
        converted, bound = np.full((2, len(regions.of)), np.nan)
        for test, lines in self.lines.items():
            here = (self.outcome.applies & (self.test == test))[regions.of]
            readings, mixes = regions.column(test)[here], regions.mix_of[here]
            converted[here], bound[here] = (
                lines.at(readings, mixes),
                en.location_bound(lines, mixes, readings),
            )
        return {"converted": converted, "lower_bound": np.where(bound > 0, bound, np.nan)}


def calibrated(regions: Regions, tests: tuple[str, ...]) -> CalibratedRoute:
    """The standard calibrates one test. Of two that both apply, we take the closer fit."""
    mixes, cores = len(regions.mix_names), regions.corrected("en13791")
    lines = {test: Lines.fit(regions.column(test), cores, regions.mix_of, mixes) for test in tests}
    outcomes = [_calibrated_on(test, lines[test], regions) for test in tests]
    first, last = outcomes[0], outcomes[-1]
    first_pairs, last_pairs = (np.nan_to_num(outcome.working.values["n"]) for outcome in (first, last))
    wider = _wider_test(regions, tests)
    take_last = np.select(
        [
            (wider != 0) & (np.where(wider > 0, last_pairs, first_pairs) >= en.LEAST_PAIRS),
            first.applies != last.applies,
            np.minimum(first_pairs, last_pairs) >= en.LEAST_PAIRS,
        ],
        [wider > 0, last.applies, last.working.values["s_r"] < first.working.values["s_r"]],
        last_pairs > first_pairs,
    )
    test_of = np.where(take_last, tests[-1], tests[0]).astype(object)
    return CalibratedRoute(first.take_from(last, take_last), lines, test_of)


def _wider_test(regions: Regions, tests: tuple[str, ...]) -> Ints:
    """-1 or 1 where the first or last test covers clearly more of a region, and else 0.

    The other test could hide the weak locations that it skips, so it does not get to govern.
    """
    first, last = (regions.count(~np.isnan(regions.column(test))) for test in (tests[0], tests[-1]))
    return np.where(np.minimum(first, last) < _LIKE_COVER * np.maximum(first, last), np.sign(last - first), 0)


def _calibrated_on(test: str, lines: Lines, regions: Regions) -> RouteOutcome:
    outcome, reading = RouteOutcome(names.CALIBRATED, regions), regions.column(test)
    readings, own = regions.samples(reading), outcome.cores
    working = en.from_calibration(lines, regions.mix, readings, own.lowest)

    missing = en.LEAST_PAIRS - lines.x.count[regions.mix]
    text = "Needs rebound or velocity readings at two or more locations of the region."
    outcome.refuse(readings.count < 2, text)
    outcome.refuse(
        missing > 0, lambda i: f"Needs {counted(missing[i], 'more core')} with a reading, eight in the mix."
    )
    outcome.refuse(
        (missing <= 0) & ~(lines.slope[regions.mix] > 0),
        f"The cores' strength does not rise with {test}: core the lowest and highest readings.",
    )
    for condition, kinds in _UNLIKE[test].items():
        unlike = _partly(regions, test, condition, regions.mix_of)[regions.mix]
        if condition == "carbonated":
            # A hard skin can only lower the line, so it stays safe for a region of sound surfaces.
            unlike &= regions.any(~np.isnan(reading) & (regions.column(condition) == 1))
        outcome.refuse(unlike, f"{kinds} cannot share one calibration line. Give each kind its own mix.")
    unnamed = (regions.mix_names[regions.mix] == ONE_GROUP) & (regions.size > 1)
    outcome.refuse(unnamed & (own.count == 0) & (missing <= 0), NEEDS_CORE_OR_ONE_MIX)
    fitted = outcome.applies.copy()
    for end, side in ((readings.lowest, "lowest"), (readings.highest, "highest")):
        beyond = en.extrapolation(lines, regions.mix, end)
        _need_cored_end(outcome, fitted, beyond, f"{side} {test}")

    outcome.caveat(True, f"A line through the cores gives strength from x, the {_READING[test]}.")
    outcome.caveat(
        working.values["k_n"] > en.k_n(en.LEAST_CORES),
        "The tests are few, so the factor kn lies beyond the standard's table and the value is cautious."
        " Test more locations, or adopt one value for several regions.",
    )
    unread = regions.count(np.isnan(reading) & regions.kept)
    outcome.caveat(unread > 0, lambda i: f"There is no {test} reading at {counted(unread[i], 'location')}.")
    outcome.caveat(unnamed, "One line is fitted to the cores of all the regions, as for one mix.")
    outcome.caveat(own.count == 0, "The region has no core of its own, so it uses the line of its mix.")
    return _conclude(outcome, working)


def _partly(regions: Regions, test: str, condition: str, group_of: Ints) -> Bools:
    """By group, whether some of the test's readings have this condition and others do not."""
    marked = np.where(np.isnan(regions.column(test)), np.nan, regions.column(condition))
    return Samples.of(marked, group_of, int(group_of.max()) + 1).varies


def _need_cored_end(outcome: RouteOutcome, fitted: Bools, beyond: Floats, end: str) -> None:
    show = outcome.regions.show
    outcome.refuse(
        fitted & (beyond > en.MOST_EXTRAPOLATION + _SLACK),
        lambda i: (
            f"The line would be extrapolated by {show(_rounded_up(beyond[i]), 'MPa')}, and "
            f"{show(en.MOST_EXTRAPOLATION, 'MPa', 0)} is the limit: core the location with the {end}."
        ),
    )


def screened(regions: Regions, tests: tuple[str, ...]) -> RouteOutcome:
    """Clause 8.3. Where the lowest readings of both tests are cored, the lower value governs."""
    outcomes = [_screened_by(test, regions) for test in tests]
    first, last = outcomes[0], outcomes[-1]
    both = first.applies & last.applies
    take_last = np.where(both, last.value < first.value, last.applies)
    wider = _wider_test(regions, tests)
    return first.take_from(last, np.where(wider != 0, wider > 0, take_last))


def _screened_by(test: str, regions: Regions) -> RouteOutcome:
    outcome, reading = RouteOutcome(names.SCREENED, regions), regions.column(test)
    corrected, cored = outcome.corrected, outcome.used
    readings = regions.samples(reading)
    third = readings.ranked(en.FEW_CORES - 1)[regions.of]
    lowest = cored & (reading <= third)
    skipped = regions.count(~cored & (reading < third))
    missing = np.maximum(skipped, en.FEW_CORES - regions.count(lowest))

    # A core that is weaker still shows where the weakest concrete is, whatever its reading.
    weakest = regions.samples(corrected, lowest).lowest[regions.of]
    taken = lowest | (corrected < weakest)
    working = en.from_lowest_readings(regions.samples(corrected, taken))

    surveyed = readings.count > regions.count(lowest).clip(en.FEW_CORES)
    _need_volume(outcome, en.SCREENED_VOLUME)
    outcome.refuse(~surveyed, "Needs readings across the region, to find its weakest concrete.")
    outcome.refuse(
        surveyed & (missing > 0),
        lambda i: f"Needs {counted(missing[i], 'more core')} at the three lowest {test} readings.",
    )
    for condition, kinds in _UNLIKE[test].items():
        outcome.refuse(
            _partly(regions, test, condition, regions.of) & ~regions.several_mixes,
            f"{kinds} cannot be ranked together: split the region.",
        )
    _need_close_cores(outcome, working, surveyed & (missing <= 0))
    _, cores = regions.resting_on(names.SCREENED, taken)
    text = f"It takes the cores at the lowest {test} readings, and any weaker"
    outcome.caveat(True, lambda i: f"{text}: {cores(i)}.")
    return _conclude(outcome, working)


def _need_volume(outcome: RouteOutcome, most: float) -> None:
    volume, shown = outcome.regions.stated("volume"), outcome.regions.show(most, "m³")
    outcome.refuse(np.isnan(volume), f"Needs the region's volume, at most {shown}.")
    outcome.refuse(volume > most + _SLACK, f"The region is larger than {shown}.")


def _need_close_cores(outcome: RouteOutcome, working: Working, enough: Bools) -> None:
    spread = working.values["r"]
    outcome.refuse(
        enough & (spread > en.WIDEST_RANGE + _SLACK),
        lambda i: (
            f"The cores range over {_rounded_up(100 * spread[i]):.1f} % of their mean, and 15 % is the "
            "limit: take enough cores for clause 8.1 or 8.2."
        ),
    )


def _rounded_up(value: float) -> float:
    """So that a figure just past its limit is not printed as the limit."""
    return float(np.ceil(round(10 * value, 6)) / 10)


def _conclude(outcome: RouteOutcome, working: Working) -> RouteOutcome:
    size_caveats(outcome)
    return outcome.conclude(working)


def size_caveats(outcome: RouteOutcome) -> None:
    """On each size of core that the standard does not plainly cover."""
    regions, cores = outcome.regions, outcome.regions.cores
    wide, least = (regions.show(size, "mm", 0) for size in (en.PREFERRED_DIAMETER, en.LEAST_DIAMETER))

    def caveat(chosen: Bools, text: str) -> None:
        outcome.caveat(regions.resting_on(outcome.route, outcome.used & chosen)[0], text)

    caveat(np.isnan(cores.given_diameter), f"A core with no diameter is taken as {wide} or more.")
    odd, narrow = ~en.is_standard_ratio(cores.ratio), cores.diameter < en.PREFERRED_DIAMETER
    caveat(odd, "The standard has factors for 1:1 and 2:1 cores only. Other lengths are interpolated.")
    caveat(
        narrow, f"Each result under {wide} is taken as one location's. At {least}, that is three cores' mean."
    )
