"""One pulse velocity for each location, as typed or from path lengths and transit times."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from situcrete.core.arrays import Bools, Floats, Ints
from situcrete.core.survey_quantities import VELOCITY
from situcrete.standards import bs1881_203
from situcrete.standards.grouped import Lines, Samples, members_of
from situcrete.survey.cell_words import TRANSMISSIONS
from situcrete.survey.read.log import ReadingLog
from situcrete.survey.read.rebound import impacts_in_rows
from situcrete.survey.read.rows import Rows, written

DIRECT, SEMI_DIRECT, INDIRECT = range(len(TRANSMISSIONS))


@dataclass(frozen=True)
class Pulses:
    """Every pair of path length and transit time, and the transmission by location."""

    path: Floats
    time: Floats
    owner: Ints
    transmission: Floats

    @classmethod
    def of(cls, rows: Rows) -> "Pulses":
        stated = rows.chosen("transmission", TRANSMISSIONS)
        transmission = rows.single("transmission", np.fmax(stated, INDIRECT * rows.number("indirect")))
        paths, times, owners = [np.empty(0)], [np.empty(0)], [np.empty(0, dtype=np.intp)]
        for name in [
            *rows.table.series("transit_time"),
            *(["transit_time"] if "transit_time" in rows else []),
        ]:
            time, path = rows.reading(name), _path_for(rows, name)
            timed = ~np.isnan(time)
            if timed.any():
                rows.table.require("path_length")
            rows.refuse(timed & np.isnan(path), "The transit time has no path length", "Add it", name)
            paths.append(path[timed])
            times.append(time[timed])
            owners.append(rows.of[timed])
        return cls(np.concatenate(paths), np.concatenate(times), np.concatenate(owners), transmission)

    def samples(self, values: Floats) -> Samples:
        return Samples(values, self.owner, len(self.transmission))

    @property
    def stepped(self) -> Bools:
        """By location, whether the receiver was moved along a line.

        With no transmission stated, three different path lengths say so; two may be a column's two widths.
        """
        paths = self.samples(self.path)
        between = (self.path > paths.lowest[self.owner]) & (self.path < paths.highest[self.owner])
        three = np.bincount(self.owner[between], minlength=paths.size) > 0
        stated = (self.transmission == INDIRECT) & (paths.highest > paths.lowest)
        return np.asarray(stated | (np.isnan(self.transmission) & three))


def _path_for(rows: Rows, time_column: str) -> Floats:
    own = time_column.replace("transit_time", "path_length")
    path = rows.number(own if own in rows else "path_length")
    if not rows.repeated:
        return path
    given = rows.samples(path)
    only = np.where(given.lowest == given.highest, given.lowest, np.nan)
    return np.where(np.isnan(path), only[rows.of], path)


def read_velocity(rows: Rows, pulses: Pulses, log: ReadingLog) -> dict[str, Any]:
    velocity, variation = rows.single("velocity", rows.reading("velocity")), np.full(rows.size, np.nan)
    indirect = pulses.transmission > DIRECT
    if series := rows.table.series("velocity"):
        values = np.concatenate([rows.reading(name) for name in series])
        repeats = Samples.of(values, np.tile(rows.of, len(series)), rows.size)
        velocity, variation = np.where(repeats.count > 0, repeats.mean, velocity), repeats.variation
        log.note("velocity-mean", "A location's velocity is the mean of its numbered columns.")
    if len(pulses.time):
        repeats, stepped = pulses.samples(1000 * pulses.path / pulses.time), pulses.stepped
        timed = repeats.count > 0
        replaced = timed & ~np.isnan(velocity)
        log.note("typed-velocity", "Path and time are used, and not the typed velocity, at {}.", replaced)
        _refuse_impossible(rows, repeats, stepped)
        measured = np.where(stepped, _by_slope(rows, pulses, stepped, log), repeats.mean)
        velocity = np.where(timed, measured, velocity)
        variation = np.where(timed & ~stepped, repeats.variation, variation)
        if impacts_in_rows(rows):
            # One time that is copied down a location's impacts is no repeat.
            variation[repeats.highest == repeats.lowest] = np.nan
        indirect |= stepped
        text = "Velocity is path length over transit time, and the mean where it is repeated."
        log.note("velocity-from-time", text, timed & ~stepped)
        short = ~stepped & (pulses.samples(pulses.path).lowest < bs1881_203.LEAST_PATH - 1e-9)
        log.warn("short-path", "The path is under the 100 mm that BS 1881-203 asks at {}.", short)
    surface = rows.single("indirect_velocity", rows.reading("indirect_velocity"))
    both = ~np.isnan(velocity) & ~np.isnan(surface)
    log.note("indirect-velocity", "The indirect velocity is not used beside the other at {}.", both)
    indirect |= np.isnan(velocity)
    velocity = np.where(np.isnan(velocity), surface, velocity)
    return {"velocity": velocity, "velocity_variation": variation, "indirect": indirect & ~np.isnan(velocity)}


def _refuse_impossible(rows: Rows, repeats: Samples, stepped: Bools) -> None:
    low, high = VELOCITY.possible
    worst = np.where(repeats.lowest < low, repeats.lowest, repeats.highest)
    impossible = ~stepped & ((worst < low) | (worst > high))
    rows.refuse_at(
        impossible,
        f"Path length over transit time gives {worst[impossible.argmax()]:.0f} m/s, which is not a possible "
        f"velocity (from {low:g} to {high:g})",
        "Correct the cells, or the units in their headers",
    )


def _by_slope(rows: Rows, pulses: Pulses, stepped: Bools, log: ReadingLog) -> Floats:
    """The inverse slope of time on distance, which needs neither the true path nor the zero time."""
    slope = Lines.fit(pulses.path, pulses.time, pulses.owner, rows.size).slope
    low, high = VELOCITY.possible
    void = stepped & ~((slope >= 1000 / high) & (slope <= 1000 / low))
    members = members_of(pulses.owner) if void.any() else []
    for index in np.flatnonzero(void).tolist():
        rule = "The slope of time on distance gives no possible velocity"
        log.reject(index, "transit times", written(pulses.time[members[index]]), rule)
    log.warn("void-times", "The transit times at {} give no possible velocity.", void)
    text = "The paths at {} are indirect: velocity is the inverse slope of time on distance"
    log.note("velocity-by-slope", f"{text} (an unconfirmed rule).", stepped)
    return 1000 / np.where(stepped & ~void, slope, np.nan)
