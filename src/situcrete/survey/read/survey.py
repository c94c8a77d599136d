"""A survey, read and reduced."""

from collections.abc import Container
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from situcrete.core.arrays import Ints
from situcrete.core.notices import Answer, Notice, Place, Severity
from situcrete.tables.table import Table


@dataclass(frozen=True, eq=False)
class Survey:
    """`locations` has a row for each location, in the file's order and in house units.

    location, region, mix, x, y, drillable: as given. A survey with no region or mix has one, "all".
    row: the location's first row in the file; negative for a row of the laboratory's sheet.
    entry: that row's position in `source`; past its end for a row of the laboratory's sheet.
    rebound, velocity: reduced; NaN where absent, void or excluded.
    rebound_variation, velocity_variation: within the location, in per cent, where readings are repeated.
    reading_failed: there is no reading or core, and something shows that a reading was tried for.
    velocity_grade: of a direct velocity; else empty.
    rebound_reduced: the rebound before its corrections for the anvil and `direction`, and before rounding.
    anvil_factor: the nominal anvil reading over the actual one; 1 where there is none.
    carbonation, cover: in mm, the deepest and the least that were measured; else NaN.
    core: corrected by `core_correction`; NaN where absent, rejected or excluded.
    core_name: the core's own number, where that is not the location's name; else empty.
    core_cautious: a cautious strength of a core that a rule rejects, or whose size is odd; else NaN.
    core_listed: something shows that a core was drilled, whether or not it has a strength.
    core_shown: its strength and size in words, which are what a confirmation covers.
    core_confirmed: the user has stated that the core's strength is real.
    core_raw, core_load: as tested, even if excluded. `core_valid` says whether it may be used.
    core_length, core_diameter, core_ratio, core_moisture, moisture_stated, bar_factor: for the corrections.
    rebound_q, other_hammer, indirect, lightweight, carbonated, damaged: what the usual conversions exclude.
    volume, elements, specified_strength, specified_class: of the location's region.
    remarks: the user's own; empty where there are none.
    excluded: the user's reason, if every row of the location is excluded.
    """

    locations: pd.DataFrame
    rejected: pd.DataFrame
    exclusions: pd.DataFrame
    notices: tuple[Notice, ...]
    """How the readings were reduced, and what was left out."""
    source: Table
    """The record of the input, with the reader's own notices."""
    unread: tuple[Notice, ...] = ()
    """What the sheets leave in doubt, such as what an unread column may be."""
    core_results: Table | None = None
    """The record of the laboratory's sheet."""

    @property
    def sources(self) -> tuple[Table, ...]:
        return (self.source, self.core_results) if self.core_results else (self.source,)

    @property
    def file_notices(self) -> tuple[Notice, ...]:
        return tuple(notice for source in self.sources for notice in source.notices)

    @cached_property
    def _names(self) -> "pd.Index[str]":
        names: pd.Index[str] = pd.Index(self.locations["location"])
        return names

    def entries_of(self, names: "pd.Series[str]") -> Ints:
        """The `entry` of each of these locations."""
        entries: Ints = self.locations["entry"].to_numpy()
        if names.equals(self.locations["location"]):
            return entries
        return entries[self._names.get_indexer(pd.Index(names))]

    def with_carried(self, table: pd.DataFrame, reserved: Container[str]) -> pd.DataFrame:
        """A result's table of locations, and then each column that no calculation uses, such as a grid line.

        One with a `reserved` name would be taken for a result, and is left out.
        """
        carried = self.source.carried().reset_index(drop=True)
        headers = [header for header in carried if header not in table and header not in reserved]
        if not headers:
            return table
        return table.join(carried[headers].reindex(self.entries_of(table["location"])).set_axis(table.index))

    def notice(
        self, code: str, severity: Severity, text: str, *answers: Answer, row: int | None = None
    ) -> Notice:
        source = self.sources[-1] if row is not None and row < 0 else self.source
        return Notice(
            code, severity, text, Place(source.name, None if row is None else abs(int(row))), answers
        )
