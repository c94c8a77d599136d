"""The file of a compression test: stress and strain, or a testing machine's force and extensometers."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats
from situcrete.core.glossary import mentions, split_header
from situcrete.core.settings import Settings
from situcrete.core.units import convert, find_unit
from situcrete.core.wording import listed
from situcrete.modulus.columns import ACROSS, AROUND, AXIAL_GAUGE, CROSSHEAD, LOADING
from situcrete.modulus.record import NoNumberError
from situcrete.tables.reading import read_table
from situcrete.tables.table import Table

# This project's own, from Poisson's ratio and the usual gauge lengths.
_FOLLOWS = 0.9  # rank correlation with the stress
_CENTRED = 1.5  # the greatest movement over the least
_CROSSHEAD = 2.0  # times the median movement: it spans the whole specimen and the machine
_LATERAL = 1 / 3  # of the greatest movement
_STIFFEST = 70.0  # GPa; a lateral gauge, taken for an axial one, gives more


@dataclass(frozen=True)
class Loading:
    """Compressive stress [MPa], shortening and widening [µε]. gauges: the columns averaged for `strain`."""

    stress: Floats
    strain: Floats
    lateral: Floats
    gauges: list[str]
    flag: str


def read_curve(
    path: Path, encoding: str | None, *, area: float, gauge_length: float, width: float
) -> Loading:
    """The specimen's area is in m², and its gauge length and its width or diameter in mm."""
    table = read_table(path, LOADING, Settings(encoding=encoding))
    stress = pd.Series(_stress(table, area)).dropna()
    stress *= np.sign(stress.sum())
    across = [header for header in table.unread if mentions(header, (*ACROSS, *AROUND))]
    along = [
        header
        for header in table.unread
        if header not in across and (mentions(header, AXIAL_GAUGE) or not mentions(header, CROSSHEAD))
    ]
    axial = _strains(table, dict.fromkeys(along, gauge_length))
    if axial.empty:
        raise NoNumberError(
            f"there is no strain or extensometer column among: {listed(table.headers)}. "
            "A crosshead's travel includes the machine's own"
        )
    if axial.isna().all(axis=None):
        raise NoNumberError('the file gives extensometers\' movements, so the table needs a "gauge length"')
    spans = {header: width * (math.pi if mentions(header, AROUND) else 1) for header in across}
    columns = axial.join(_strains(table, spans)).loc[stress.index]
    # Each maker has its own sign, and a gauge need not start from zero.
    with np.errstate(invalid="ignore"):
        following = columns.rank().corrwith(stress.rank())
    columns *= np.sign(following)
    gauges, flag = _axial_gauges(columns[axial.columns], following.abs(), stress)
    strain = columns[gauges].mean(axis=1, skipna=False).dropna()
    lateral = columns.loc[:, following.abs() > _FOLLOWS].filter(across).mean(axis=1, skipna=False)
    kept = strain.index[_after_zeroing(stress[strain.index].to_numpy(), strain.to_numpy()) :]
    return Loading(stress[kept].to_numpy(), strain[kept].to_numpy(), lateral[kept].to_numpy(), gauges, flag)


def _in_unit(table: Table, headers: Iterable[str], unit: str) -> dict[str, Floats]:
    """Of these columns, those in a unit like this one, converted to it."""
    found = {}
    for header in headers:
        # An export whose channels are only numbered may have the row of units for its header.
        if own := find_unit(split_header(header.strip())[1] or header, unit):
            found[header] = convert(table.unread_numbers(header), own, unit)
    return found


def _stress(table: Table, area: float) -> Floats:
    if "stress" in table:
        return table.numbers("stress")
    forces = [
        *table.frame.filter(like="load").dropna(axis=1, how="all").to_numpy().T,
        *_in_unit(table, table.unread, "kN").values(),
    ]
    if not forces:
        raise NoNumberError(f"there is no stress or load column among: {listed(table.headers)}")
    if math.isnan(area):
        raise NoNumberError(
            "the file gives loads, so the specimen needs a diameter, or a width and thickness"
        )
    peaks = np.nanmax(np.abs(forces), axis=1)
    if max(peaks) > 1.05 * min(peaks):
        raise NoNumberError("the file has several forces that differ; keep the specimen's alone")
    # A commanded force repeats its values exactly, and a measured one does not.
    return max(forces, key=lambda force: len(np.unique(force))) / area / 1e3


def _strains(table: Table, spans: dict[str, float]) -> pd.DataFrame:
    """In microstrain: the columns of strain or, failing those, each one of movement over its span [mm]."""
    strains = _in_unit(table, spans, "µε")
    for header in spans:
        if (
            header not in strains
            and mentions(header, ("strain", "microstrain"))
            and not split_header(header)[1]
        ):
            # With no unit, its size tells a pure number from per cent and from microstrain.
            values = table.unread_numbers(header)
            largest = np.nanmax(np.abs(values))
            strains[header] = values * (1e6 if largest < 0.01 else 1e4 if largest < 5 else 1)
    movements = _in_unit(table, spans, "mm")
    return pd.DataFrame(
        strains or {header: 1e6 * moved / spans[header] for header, moved in movements.items()}
    )


def _axial_gauges(
    columns: pd.DataFrame, following: "pd.Series[float]", stress: "pd.Series[float]"
) -> tuple[list[str], str]:
    """Those that are named as gauges or, failing that, all that follow the load; and what is in doubt.

    A lateral gauge and a crosshead are told by how far they move, so they need no known name.
    """
    named = [header for header in columns.columns if mentions(header, AXIAL_GAUGE)]
    least = 0 if len(named) == 1 == len(columns.columns) else _FOLLOWS  # a lone gauge may run on past failure
    live = [header for header in named or columns.columns if following[header] > least]
    if not live:
        raise NoNumberError("no strain or extensometer follows the load")
    left_out = {header: "does not follow the load" for header in named if header not in live}
    movement = columns[live].quantile(0.9) - columns[live].quantile(0.1)
    modulus = 1e3 * (stress.quantile(0.9) - stress.quantile(0.1)) / movement
    lateral = (modulus > _STIFFEST) & (movement < _LATERAL * movement.max())
    left_out |= dict.fromkeys(movement.index[lateral], "moves as little as a lateral gauge")
    movement = movement[~lateral]
    if not named:
        if len(movement) == 2 and movement.max() > _CROSSHEAD * movement.min():
            raise NoNumberError('one channel may be the crosshead; name each axial gauge "extensometer"')
        far = movement > _CROSSHEAD * movement.median()
        surely_crosshead = movement >= 2 * _CROSSHEAD * movement.median()
        left_out |= dict.fromkeys(movement.index[far & ~surely_crosshead], "moves as far as a crosshead")
        movement = movement[~far]
    flags = [f'"{name.strip()}" {why}, and is left out' for name, why in left_out.items()]
    if movement.max() > _CENTRED * movement.min():
        flags.append("the extensometers differ by more than 50 %; check the centring of the load")
    if len(movement) == 1 and not named:
        flags.append(f'"{movement.index[0].strip()}" is taken for an extensometer')
    return list(movement.index), "; ".join(flags)


def _after_zeroing(stress: Floats, strain: Floats) -> int:
    """Gauges are often zeroed under the first load, a moment after logging starts."""
    steady = np.abs(stress - stress[0]) < 0.02 * np.ptp(stress)
    early = np.abs(strain[: int(steady.argmin())])
    jumps = np.flatnonzero(-np.diff(early) > 0.5 * np.subtract(*np.percentile(strain, [90, 10])))
    return int(jumps[-1]) + 1 if jumps.size else 0
