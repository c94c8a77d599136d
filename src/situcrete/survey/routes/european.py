"""The routes of EN 13791:2019 clause 8, EN 13791:2007 and EN 1990 Annex D."""

from dataclasses import dataclass

import numpy as np

from situcrete.core.arrays import Bools, Floats, Ints, Texts
from situcrete.core.display import Display
from situcrete.core.wording import counted
from situcrete.standards import en1990, en13791_2007
from situcrete.standards import en13791_2019 as en
from situcrete.standards.grouped import Lines, Samples
from situcrete.standards.working import Working
from situcrete.survey.columns import ONE_GROUP
from situcrete.survey.routes import names
from situcrete.survey.routes.regions import Reasons, Regions, RouteOutcome, close_route, open_route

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
    narrow = (regions.cores.diameter < en.PREFERRED_DIAMETER) & ~np.isnan(regions.corrected("en13791"))
    return np.where(regions.any(narrow), en.LEAST_NARROW_CORES, en.LEAST_CORES)


def cores_only(regions: Regions) -> RouteOutcome:
    corrected, reasons = open_route(names.CORES_ONLY, regions)
    cores = regions.samples(corrected)
    reasons.need_cores(cores.count, least_cores(regions))
    return _close(names.CORES_ONLY, en.from_cores(cores), reasons, regions)


def small_region(regions: Regions) -> RouteOutcome:
    corrected, reasons = open_route(names.SMALL_REGION, regions)
    cores = regions.samples(corrected)
    working = en.small_region(cores)
    elements = regions.stated("elements")
    _need_volume(reasons, regions, en.SMALL_VOLUME)
    reasons.refuse(np.isnan(elements), "Needs the number of elements in the region, at most three.")
    reasons.refuse(elements > en.SMALL_ELEMENTS, "The region has more than three elements.")
    reasons.need_cores(cores.count, en.FEW_CORES)
    _need_close_cores(reasons, working, cores.count >= en.FEW_CORES)
    return _close(names.SMALL_REGION, working, reasons, regions)


def annex_d(route: names.Route, regions: Regions) -> RouteOutcome:
    corrected, reasons = open_route(route, regions)
    cores = regions.samples(corrected)
    reasons.need_cores(cores.count, en1990.LEAST_CORES)
    method = en1990.lognormal if route is names.LOGNORMAL else en1990.normal
    return _close(route, method(cores), reasons, regions)


def earlier_edition(regions: Regions) -> RouteOutcome:
    cores, reasons = open_earlier(names.EARLIER, regions)
    return close_route(names.EARLIER, en13791_2007.from_cores(cores), reasons)


def open_earlier(route: names.Route, regions: Regions) -> tuple[Samples, Reasons]:
    """For a route that rests on EN 13791:2007."""
    corrected, reasons = open_route(route, regions)
    cores = regions.samples(corrected)
    reasons.need_cores(cores.count, en13791_2007.LEAST_CORES)
    by_a = cores.count >= en13791_2007.CORES_FOR_A
    reasons.caveat(by_a, "Approach A applies, from 15 cores.")
    reasons.caveat(~by_a, "Approach B applies, under 15 cores.")
    short = ~np.isnan(corrected) & (regions.cores.ratio < en.REFERENCE_RATIOS[0])
    text = "The cores are not all 1:1 or all 2:1, so they are brought to 2:1 as for EN 13791:2019."
    reasons.caveat(regions.any(short) & ~regions.square, text)
    return cores, reasons


@dataclass(frozen=True)
class CalibratedRoute:
    """Clause 8.2, with the line of each mix for each test and the test chosen for each region."""

    outcome: RouteOutcome
    lines: dict[str, Lines]
    test: Texts


def calibrated(regions: Regions, tests: tuple[str, ...]) -> CalibratedRoute:
    """The standard calibrates one test. Of two that both apply, we take the closer fit."""
    lines, outcomes = {}, []
    for test in tests:
        lines[test], outcome = _calibrated_on(test, regions)
        outcomes.append(outcome)
    first, last = outcomes[0], outcomes[-1]
    pairs = [np.nan_to_num(outcome.working.values["n"]) for outcome in (first, last)]
    closer = last.working.values["s_r"] < first.working.values["s_r"]
    enough = np.minimum(*pairs) >= en.LEAST_PAIRS
    take_last = np.where(
        first.reasons.applies == last.reasons.applies,
        np.where(enough, closer, pairs[1] > pairs[0]),
        last.reasons.applies,
    )
    wider = _wider_test(regions, tests)
    take_last = np.where(
        (wider != 0) & (np.where(wider > 0, pairs[1], pairs[0]) >= en.LEAST_PAIRS), wider > 0, take_last
    )
    test_of = np.where(take_last, tests[-1], tests[0]).astype(object)
    return CalibratedRoute(_merged(first, last, take_last), lines, test_of)


def _wider_test(regions: Regions, tests: tuple[str, ...]) -> Ints:
    """-1 or 1 where the first or last test covers clearly more of a region, and else 0.

    The other test could hide the weak locations that it skips, so it does not get to govern.
    """
    first, last = (regions.count(~np.isnan(regions.column(test))) for test in (tests[0], tests[-1]))
    return np.where(np.minimum(first, last) < _LIKE_COVER * np.maximum(first, last), np.sign(last - first), 0)


def _calibrated_on(test: str, regions: Regions) -> tuple[Lines, RouteOutcome]:
    corrected, reasons = open_route(names.CALIBRATED, regions)
    reading, mixes = regions.column(test), len(regions.mix_names)
    lines = Lines.fit(reading, corrected, regions.mix_of, mixes)
    readings, own = regions.samples(reading), regions.samples(corrected)
    working = en.from_calibration(lines, regions.mix, readings, own.lowest)

    pairs = lines.x.count[regions.mix]
    missing = en.LEAST_PAIRS - pairs
    text = "Needs rebound or velocity readings at two or more locations of the region."
    reasons.refuse(readings.count < 2, text)
    reasons.refuse(
        missing > 0, lambda i: f"Needs {counted(missing[i], 'more core')} with a reading, eight in the mix."
    )
    reasons.refuse(
        (missing <= 0) & ~(lines.slope[regions.mix] > 0),
        f"The cores' strength does not rise with {test}: core the lowest and highest readings.",
    )
    for condition, kinds in _UNLIKE[test].items():
        unlike = _partly(regions, test, condition, regions.mix_of)[regions.mix]
        if condition == "carbonated":
            # A hard skin can only lower the line, so it stays safe for a region of sound surfaces.
            unlike &= regions.any(~np.isnan(reading) & (regions.column(condition) == 1))
        reasons.refuse(unlike, f"{kinds} do not share a line: give each its own mix.")
    unnamed = (regions.mix_names[regions.mix] == ONE_GROUP) & (regions.size > 1)
    reasons.refuse(
        unnamed & (own.count == 0) & (missing <= 0),
        NEEDS_CORE_OR_ONE_MIX,
    )
    fitted = reasons.applies.copy()
    for end, side in ((readings.lowest, "lowest"), (readings.highest, "highest")):
        beyond = en.extrapolation(lines, regions.mix, end)
        _need_cored_end(reasons, fitted, beyond, f"{side} {test}", regions.show)

    reasons.caveat(reasons.applies, f"The reading x is the {_READING[test]}.")
    unread = regions.count(np.isnan(reading))
    reasons.caveat(unread > 0, lambda i: f"There is no such reading at {counted(unread[i], 'location')}.")
    reasons.caveat(unnamed, "One line is fitted to the cores of all the regions, as for one mix.")
    reasons.caveat(own.count == 0, "The region has no core of its own, so it uses the line of its mix.")
    return lines, _close(names.CALIBRATED, working, reasons, regions)


def _partly(regions: Regions, test: str, condition: str, group_of: Ints) -> Bools:
    """By group, whether some of the test's readings have this condition and others do not."""
    marked = np.where(np.isnan(regions.column(test)), np.nan, regions.column(condition))
    return Samples.of(marked, group_of, int(group_of.max()) + 1).varies


def _need_cored_end(reasons: Reasons, fitted: Bools, beyond: Floats, end: str, show: Display) -> None:
    reasons.refuse(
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
    both = first.reasons.applies & last.reasons.applies
    take_last = np.where(both, last.value < first.value, last.reasons.applies)
    wider = _wider_test(regions, tests)
    return _merged(first, last, np.where(wider != 0, wider > 0, take_last))


def _screened_by(test: str, regions: Regions) -> RouteOutcome:
    corrected, reasons = open_route(names.SCREENED, regions)
    reading, cored = regions.column(test), ~np.isnan(corrected)
    readings = regions.samples(reading)
    third = readings.ranked(en.FEW_CORES - 1)[regions.of]
    lowest = cored & (reading <= third)
    skipped = regions.count(~cored & (reading < third))
    missing = np.maximum(skipped, en.FEW_CORES - regions.count(lowest))

    # A core that is weaker still shows where the weakest concrete is, whatever its reading.
    weakest = regions.samples(np.where(lowest, corrected, np.nan)).lowest[regions.of]
    taken = lowest | (corrected < weakest)
    working = en.from_lowest_readings(regions.samples(np.where(taken, corrected, np.nan)))

    surveyed = readings.count > regions.count(lowest).clip(en.FEW_CORES)
    _need_volume(reasons, regions, en.SCREENED_VOLUME)
    reasons.refuse(~surveyed, "Needs readings across the region, to find its weakest concrete.")
    reasons.refuse(
        surveyed & (missing > 0),
        lambda i: f"Needs {counted(missing[i], 'more core')} at the three lowest {test} readings.",
    )
    for condition, kinds in _UNLIKE[test].items():
        reasons.refuse(
            _partly(regions, test, condition, regions.of) & ~regions.several_mixes,
            f"{kinds} cannot be ranked together: split the region.",
        )
    _need_close_cores(reasons, working, surveyed & (missing <= 0))
    _, cores = regions.resting_on(names.SCREENED, taken)
    text = f"It takes the cores at the lowest {test} readings, and any weaker"
    reasons.caveat(reasons.applies, lambda i: f"{text}: {cores(i)}.")
    return _close(names.SCREENED, working, reasons, regions)


def _merged(first: RouteOutcome, last: RouteOutcome, take_last: Bools) -> RouteOutcome:
    values = {
        symbol: np.where(take_last, last.working.values[symbol], value)
        for symbol, value in first.working.values.items()
    }
    working, reasons = Working(first.working.lines, values), Reasons(len(take_last))
    reasons.applies = np.where(take_last, last.reasons.applies, first.reasons.applies)
    reasons.obstacles = np.where(take_last, last.reasons.obstacles, first.reasons.obstacles)
    reasons.caveats = np.where(take_last, last.reasons.caveats, first.reasons.caveats)
    return RouteOutcome(first.route, working, working.result, reasons)


def _need_volume(reasons: Reasons, regions: Regions, most: float) -> None:
    volume, shown = regions.stated("volume"), regions.show(most, "m³")
    reasons.refuse(np.isnan(volume), f"Needs the region's volume, at most {shown}.")
    reasons.refuse(volume > most + _SLACK, f"The region is larger than {shown}.")


def _need_close_cores(reasons: Reasons, working: Working, enough: Bools) -> None:
    spread = working.values["r"]
    reasons.refuse(
        enough & (spread > en.WIDEST_RANGE + _SLACK),
        lambda i: (
            f"The cores range over {_rounded_up(100 * spread[i]):.1f} % of their mean, and 15 % is the "
            "limit: take enough cores for clause 8.1 or 8.2."
        ),
    )


def _rounded_up(value: float) -> float:
    """So that a figure just past its limit is not printed as the limit."""
    return float(np.ceil(round(10 * value, 6)) / 10)


def _close(route: names.Route, working: Working, reasons: Reasons, regions: Regions) -> RouteOutcome:
    size_caveats(route, reasons, regions)
    return close_route(route, working, reasons)


def size_caveats(route: names.Route, reasons: Reasons, regions: Regions) -> None:
    """On each size of core that the standard does not plainly cover."""
    cores = regions.cores
    wide, least = (regions.show(size, "mm", 0) for size in (en.PREFERRED_DIAMETER, en.LEAST_DIAMETER))
    used = ~np.isnan(regions.corrected(route.correction))

    def caveat(chosen: Bools, text: str) -> None:
        if (used & chosen).any():
            reasons.caveat(regions.resting_on(route, used & chosen)[0], text)

    caveat(np.isnan(cores.given_diameter), f"A core with no diameter is taken as {wide} or more.")
    odd, narrow = ~en.is_standard_ratio(cores.ratio), cores.diameter < en.PREFERRED_DIAMETER
    caveat(odd, "The standard has factors for 1:1 and 2:1 cores only. Other lengths are interpolated.")
    caveat(
        narrow, f"Each result under {wide} is taken as one location's. At {least}, that is three cores' mean."
    )
