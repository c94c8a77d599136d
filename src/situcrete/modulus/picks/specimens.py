"""Go through the specimens and read every record that they name."""

import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import chain, product

import numpy as np

from situcrete.core.progress import track
from situcrete.modulus.columns import TAP_RECORDS, WAVE_RECORDS, WAVES
from situcrete.modulus.model.moduli import frequency_scales, sizes, solve
from situcrete.modulus.picks.batch import second_opinions
from situcrete.modulus.picks.chord import Chord, measure_chord
from situcrete.modulus.picks.evidence import Evidence, Row
from situcrete.modulus.picks.taps import TapPicker, read_taps
from situcrete.modulus.picks.waves import Passage, WavePicker
from situcrete.modulus.read.channels import captures
from situcrete.modulus.read.specimens import SpecimenTable
from situcrete.modulus.read.stress_strain import LoadingRecord
from situcrete.modulus.record import PickedValue
from situcrete.modulus.settings import ModulusSettings

_AT_ONCE = 48  # specimens: enough to share NumPy's overhead, and few enough to stay in the cache
_THREADS = 2  # parsing and fitting release Python's lock for about half of the time


@dataclass(frozen=True)
class Picked:
    """By the table's row numbers: each wave's passage, each mode's frequency, and any chord."""

    passages: dict[int, dict[str, Passage]]
    frequencies: dict[int, dict[str, PickedValue]]
    chords: dict[int, Chord]
    evidence: list[Evidence]


def pick_all(table: SpecimenTable, settings: ModulusSettings) -> Picked:
    rows = _rows(table, settings)
    waves, taps = WavePicker(settings), TapPicker(settings)
    for row, wave in product(rows, WAVES):
        waves.zero(row, wave)

    def read(some: list[Row]) -> list[tuple[Row, dict[str, Passage], list[Evidence]]]:
        p = waves.passages(some, "p", [math.nan] * len(some))
        travels = [row["path"] / _velocity(row, "p", each) for row, each in zip(some, p, strict=True)]
        s = waves.passages(some, "s", travels)
        return [
            (row, dict(zip(WAVES, own, strict=True)), read_taps(row, _velocity(row, "p", own[0]), settings))
            for row, *own in zip(some, p, s, strict=True)
        ]

    picked, pool = Picked({}, {}, {}, []), ThreadPoolExecutor(_THREADS)
    try:
        batches = pool.map(read, [rows[first : first + _AT_ONCE] for first in range(0, len(rows), _AT_ONCE)])
        for row, passages, tapped in track(chain.from_iterable(batches), "Reading records", len(rows)):
            number = row["row"]
            picked.passages[number] = passages
            velocities = {wave: _velocity(row, wave, passage) for wave, passage in passages.items()}
            picked.frequencies[number] = taps.frequencies(row, tapped, velocities)
            if path := row["stress_strain_record"]:
                record = LoadingRecord(
                    path=path,
                    area=row["area"],
                    gauge_length=row["gauge_length"],
                    width=np.fmin(row["diameter"], row["width"]),
                    encoding=settings.encoding,
                )
                picked.chords[number] = measure_chord(record, row["strength"])
    finally:
        pool.shutdown(cancel_futures=True)
    opinions = (
        second_opinions(rows, picked.passages, picked.frequencies) if settings.picker == "pulse" else ()
    )
    revised = {(number, wave): pick for number, wave, pick in opinions}
    for (number, wave), pick in revised.items():
        picked.passages[number][wave] = replace(picked.passages[number][wave], arrival=pick)
    for each in sorted(waves.evidence + taps.evidence, key=lambda each: each.row):
        new = revised.get((each.row, each.measure))
        picked.evidence.append(
            replace(each, pick=new) if new and (each.pick.found or each.pick.withheld > 0) else each
        )
    return picked


def _rows(table: SpecimenTable, settings: ModulusSettings) -> list[Row]:
    """The specimens in order of freeze-thaw cycles, with their records, modes' scales and path in m."""
    given = sizes(table.linked, settings.poisson)
    frame = table.linked.assign(**frequency_scales(given), area=solve(given)["volume"] / given["L"])
    frame["path"] = frame["path_length"].fillna(frame["length"]) / 1e3
    columns = {str(name): column.tolist() for name, column in frame.reset_index().items()}
    for name in (*WAVE_RECORDS, *TAP_RECORDS):
        columns[name] = [
            [each for link in cell for each in captures(link, settings)] for cell in columns[name]
        ]
    return [dict(zip(columns, cells, strict=True)) for cells in zip(*columns.values(), strict=True)]


def _velocity(row: Row, wave: str, passage: Passage) -> float:
    """Near enough to guide the other picks."""
    return float(row["path"] / passage.travel if passage.arrival.found else row[f"{wave}_velocity"])
