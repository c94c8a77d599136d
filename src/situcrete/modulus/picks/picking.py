"""Go through the specimens and pick every record that they name."""

from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from itertools import chain

from situcrete.core.progress import track
from situcrete.modulus.columns import SERIES, WAVES
from situcrete.modulus.model.moduli import frequency_scales, sizes
from situcrete.modulus.picks.batch import check_against_batches
from situcrete.modulus.picks.specimen import Specimen
from situcrete.modulus.picks.taps import Taps, choose_frequencies, read_taps
from situcrete.modulus.picks.waves import pick_arrivals, pick_zero_times
from situcrete.modulus.settings import ModulusSettings
from situcrete.tables.table import Table

_AT_ONCE = 48  # specimens: enough to share NumPy's overhead, and few enough to stay in the cache
_THREADS = 2  # parsing and fitting release Python's lock for about half of the time


def pick_all(table: Table, settings: ModulusSettings) -> list[Specimen]:
    """A specimen for each row of a table that holds links to its records. No samples are kept."""
    frame = table.frame.assign(
        **frequency_scales(sizes(table.frame, settings.poisson)),
        path=table.frame["path_length"].fillna(table.frame["length"]) / 1e3,
        row=table.rows,
    )
    names = frame.columns.tolist()
    specimens = [
        Specimen(place, dict(zip(names, cells, strict=True)))
        for place, cells in enumerate(frame.to_numpy(object).tolist())
    ]
    pick_zero_times(specimens, settings)

    def read(some: list[Specimen]) -> list[Taps]:
        for wave in WAVES:
            pick_arrivals(some, wave, settings)
        return [read_taps(specimen, settings) for specimen in some]

    # Each freeze-thaw reading guides the choice of the next one's peak.
    ordered = [specimens[place] for place in frame["cycles"].to_numpy().argsort(kind="stable")]
    earlier = defaultdict[tuple[str, ...], dict[str, float]](dict)
    pool = ThreadPoolExecutor(_THREADS)
    try:
        groups = [ordered[first : first + _AT_ONCE] for first in range(0, len(ordered), _AT_ONCE)]
        tapped = track(chain.from_iterable(pool.map(read, groups)), "Reading records", len(ordered))
        for specimen, taps in zip(ordered, tapped, strict=True):
            choose_frequencies(specimen, taps, earlier[tuple(specimen[name] for name in SERIES)], settings)
    finally:
        pool.shutdown(cancel_futures=True)
    if settings.picker == "pulse":
        check_against_batches(specimens)
    return specimens
