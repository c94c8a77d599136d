"""Find gaps, dead probes and spikes in a log, so that none of them adds strength."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from situcrete.core.arrays import Bools, Floats
from situcrete.maturity.model.flats import flat_stretches
from situcrete.maturity.model.probes import HOUR, ROUNDING, lasting_rises, runs, shifted, spikes
from situcrete.maturity.plausible import is_possible, is_varied

# These thresholds were set by judgement on simulated logs, and fitted to no data. They are in K and days.
# An interval this many times as long as those around it has lost rows.
_HOLE = 2.5
_LOGGER_STEP = 3 * HOUR
_REGULAR_ROWS = 6
# A daily reading by hand may come some hours late.
_LONGEST_UNEVEN_STEP = 30 * HOUR
_LONGEST_AVERAGED = 4 * HOUR
# Between readings, concrete may follow a daily wave of this peak-to-peak in K, with the night unseen.
_DAILY_WAVE = 20.0
_SHOWS_THE_NIGHT = 8.5 * HOUR
_SHOWS_NOTHING = 20 * HOUR
# A stuck probe may hide a frost, if its sensor ever read under this.
_NEAR_FROST = 5.0
_UNCOUNTED = "no strength counted"
_REJECTIONS: dict[str, Callable[[Floats, Floats], Bools]] = {
    "impossible": lambda ages, values: ~is_possible(values),
    "spike": spikes,
    "shift": shifted,
}


class LogFault(NamedTuple):
    """Something wrong with a sensor's readings between two ages."""

    kind: str
    start: float
    end: float
    treatment: str
    withholds: bool = False
    """Whether it bars a release that had not been reached by `start`."""
    sensor: str = ""


@dataclass(frozen=True)
class SensorHistory:
    """One sensor's history, as intervals that each end at one of the log's ages."""

    name: str
    readings: Floats
    """NaN where missing or rejected."""
    temperature: Floats
    counts: Bools
    """False while frozen or unknown."""
    frozen: Bools
    faults: list[LogFault]


def find_holes(ages: Floats) -> Bools:
    """Which intervals have lost rows. A log that was never regular has none."""
    steps = np.diff(ages)
    holes = np.zeros(len(ages), dtype=bool)
    if len(steps) < 2:
        return holes
    usual = np.median(steps)
    windows = sliding_window_view(np.pad(steps, 3, constant_values=usual), 7)
    before, after = np.append(np.inf, steps[:-1]), np.append(steps[1:], np.inf)
    # Rows hours apart may be spaced at will, unless one step runs on both sides of the interval.
    regular = np.isclose(windows, before[:, None]).sum(axis=1) >= _REGULAR_ROWS
    regular &= np.isclose(before, after)
    local = np.maximum(np.median(windows, axis=1), np.minimum(before, after))
    holes[1:] = (steps > _HOLE * local) & (regular | (usual <= _LOGGER_STEP))
    return holes


def sensor_history(
    name: str,
    ages: Floats,
    raw: Floats,
    holes: Bools,
    longest_gap: float,
    *,
    measured: bool,
    is_real: Callable[[str, float, float], bool],
    as_meter: bool = False,
) -> SensorHistory:
    """Judge one sensor's readings, and say for which intervals its temperature is known.

    Parameters
    ----------
    ages, longest_gap
        In days.
    raw
        The readings in °C, NaN where empty.
    holes
        As `find_holes` gives them.
    measured
        False for a typed schedule. It is counted as read, but its faults withhold a release.
    is_real
        Takes "flat" or "gap", and two ages. It says whether the user has stated that the probe was not
        stuck between them, or that the concrete was no colder than at either end.
    as_meter
        Count as a maturity meter does: the mean of readings up to 8.5 h apart, in frost too.
    """
    readings, faults = _without_rejected(ages, raw)
    temperature = np.zeros(len(ages))
    counts, frozen = np.zeros((2, len(ages)), dtype=bool)
    rows = np.flatnonzero(np.isfinite(readings))
    if not len(rows):
        faults.append(LogFault("dead", 0.0, ages[-1], _UNCOUNTED, withholds=True))
        return SensorHistory(name, readings, temperature, counts, frozen, _named(faults, name))

    # From here on, each array has an entry for each interval between two good readings.
    at, values = ages[rows], readings[rows]
    spans, colder = np.diff(at), np.minimum(values[:-1], values[1:])
    wide = spans > longest_gap + ROUNDING
    for row in np.flatnonzero(wide):
        wide[row] = not is_real("gap", at[row], at[row + 1])
    due, holes = _own_clock(ages, raw, holes)
    gaps = (np.diff(due.cumsum()[rows]) > 1) | holes[rows[1:]]
    if (unread := spans > _LONGEST_UNEVEN_STEP).any():
        # Equal ends mean a constant temperature only in a typed log. In a measured one they are chance.
        gaps |= unread & ((np.diff(values) != 0) | is_varied(values[None]))
    longest_averaged = _SHOWS_THE_NIGHT if as_meter else _LONGEST_AVERAGED
    between = np.where(gaps | (spans > longest_averaged + ROUNDING), colder, (values[:-1] + values[1:]) / 2)
    counted = ~(gaps & wide) & ((colder >= 0) | as_meter)

    # Between readings that are far apart, the night goes unseen. A typed log holds its temperature.
    unseen = wide & counted & (spans > _LONGEST_AVERAGED + ROUNDING)
    held = np.zeros_like(unseen) if measured else unseen & (np.diff(values) == 0)
    unseen &= ~held
    dip = _DAILY_WAVE / 2 * (1 - np.cos(np.pi * np.minimum(spans, 1.0)))
    night = unseen & (spans > _SHOWS_THE_NIGHT)
    could_hide_frost = unseen & ((colder < dip) | (spans >= _SHOWS_NOTHING))
    barring = could_hide_frost if measured else could_hide_frost | night
    if measured:
        between = np.where(night, np.maximum(colder - dip / 2, 0.0), between)

    flat = held & (spans > _SHOWS_THE_NIGHT)
    for first, last in flat_stretches(at, values):
        flat[first:last] = True
    for first, last in runs(flat):
        if is_real("flat", at[first], at[last + 1]):
            flat[first : last + 1] = False
            faults.append(LogFault("flat", at[first], at[last + 1], "counted, as confirmed"))
    faults += _flat_faults(at, values, flat, measured)
    counted &= ~(flat & measured)

    # Back to the log's own rows, of which an interval may span several.
    covered, repeats = slice(rows[0] + 1, rows[-1] + 1), np.diff(rows)
    temperature[covered] = np.repeat(between, repeats)
    frozen[covered] = np.repeat(colder < 0, repeats)
    counts[covered] = np.repeat(counted, repeats)

    between_own = ~due & (counts | frozen)
    readings[between_own] = temperature[between_own]

    of_intervals = (
        ("far apart", night | barring, "counted as colder" if measured else "counted as read", barring),
        ("long gap", gaps & wide, _UNCOUNTED, wide),
        ("gap", gaps & ~wide, "bridged at the colder end", wide),
    )
    faults += [
        LogFault(kind, at[row], at[row + 1], treatment, bool(withholds[row]))
        for kind, found, treatment, withholds in of_intervals
        for row in np.flatnonzero(found)
    ]
    faults += _ends(at, ages, longest_gap)
    for row in lasting_rises(at, values):
        faults.append(LogFault("jump", at[row], at[row + 1], "counted as read", withholds=True))
    for first, last in runs(values < 0):
        start = at[max(first - 1, 0)]
        faults.append(LogFault("frost", start, at[last], _UNCOUNTED, withholds=True))
    # A healthy sensor's readings are held once.
    kept = raw if np.array_equal(readings, raw, equal_nan=True) else readings
    return SensorHistory(name, kept, temperature, counts, frozen, _named(faults, name))


def _without_rejected(ages: Floats, raw: Floats) -> tuple[Floats, list[LogFault]]:
    """The readings with NaN for those that concrete cannot have given, and a fault for each run of them."""
    readings, faults = raw.copy(), []
    for kind, find in _REJECTIONS.items():
        good = np.isfinite(readings)
        rejected = np.zeros_like(good)
        rejected[good] = find(ages[good], readings[good])
        readings[rejected] = np.nan
        faults += [LogFault(kind, ages[first], ages[last], "left out") for first, last in runs(rejected)]
    return readings, faults


def _named(faults: list[LogFault], sensor: str) -> list[LogFault]:
    """In order of age, and each with its sensor's name."""
    return [fault._replace(sensor=sensor) for fault in sorted(faults, key=lambda fault: fault.start)]


def _flat_faults(at: Floats, values: Floats, flat: Bools, measured: bool) -> list[LogFault]:
    """A stuck probe withholds a release if it is still stuck, or if it may have hidden a frost."""
    kind, treatment = ("stuck", _UNCOUNTED) if measured else ("constant", "counted as read")
    always = not measured or bool(values.min() < _NEAR_FROST)
    return [
        LogFault(kind, at[first], at[last + 1], treatment, withholds=always or last == len(flat) - 1)
        for first, last in runs(flat)
    ]


def _own_clock(ages: Floats, raw: Floats, holes: Bools) -> tuple[Bools, Bools]:
    """The rows at which a sensor was due to read, and its holes. Loggers in one table may take turns."""
    filled = np.isfinite(raw)
    own = ages[filled]
    if len(own) >= _REGULAR_ROWS and not filled.all():
        takes_turns = np.mean(np.diff(np.flatnonzero(filled)) > 1) > 0.5
        if takes_turns and np.median(np.diff(own)) <= _LOGGER_STEP:
            own_holes = np.zeros_like(holes)
            own_holes[filled] = find_holes(own)
            return filled, own_holes
    return np.ones_like(filled), holes


def _ends(at: Floats, ages: Floats, longest_gap: float) -> Iterator[LogFault]:
    """Time before a sensor's first good reading and after its last."""
    if at[0] > ROUNDING:
        yield LogFault("late start", 0.0, at[0], _UNCOUNTED, bool(at[0] > longest_gap + ROUNDING))
    if at[-1] < ages[-1]:
        dead = bool(ages[-1] - at[-1] > longest_gap + ROUNDING)
        yield LogFault("dead" if dead else "gap", at[-1], ages[-1], _UNCOUNTED, dead)
