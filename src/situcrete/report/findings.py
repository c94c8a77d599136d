"""What a job found, and from which inputs: all that a report's writers know of a result."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar

import pandas as pd

from situcrete.core.notices import Notice, name_settings
from situcrete.core.settings import Settings
from situcrete.files.letterhead import Letterhead
from situcrete.tables.table import Table


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Findings:
    """Values are in house units. A subclass's DataFrame fields are its tables, the main one first."""

    settings: Settings
    sources: tuple[Table, ...] = ()
    notices: tuple[Notice, ...] = ()
    other_files: Mapping[str, str] = field(default_factory=dict)
    """The name and hash of each input after the first, such as a curve, by its option's name."""
    input_names: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    letterhead: Letterhead = field(default_factory=Letterhead)

    units_by_row: ClassVar[Mapping[str, list[str]]] = {}
    """By table, the columns whose unit each row gives in its column "unit"."""

    def all_notices(self) -> list[Notice]:
        """What the reader guessed or set aside, then the job's own notices.

        Examples
        --------
        >>> notices = situcrete.assess("survey.csv").all_notices()
        >>> any(notice.severity == "question" for notice in notices)
        False
        """
        from_reading = (notice for source in self.sources for notice in source.notices)
        return list(dict.fromkeys([*from_reading, *self.notices]))

    def all_notes(self) -> list[str]:
        """The text of `all_notices`."""
        return list(dict.fromkeys(name_settings(notice.text) for notice in self.all_notices()))

    def tables(self) -> dict[str, pd.DataFrame]:
        """Each of the result's tables, by its name.

        Examples
        --------
        >>> list(situcrete.assess("survey.csv").tables())[:2]
        ['locations', 'regions']
        """
        values = {member.name: getattr(self, member.name) for member in fields(self)}
        return {name: value for name, value in values.items() if isinstance(value, pd.DataFrame)}

    def units(self) -> Mapping[str, str]:
        """The house unit of each column or fact that has one. "table.column" overrides "column"."""
        return {}

    def units_of(self, table: str) -> dict[str, str]:
        """The house unit of each of this table's columns; empty where it has none.

        Examples
        --------
        >>> situcrete.assess("survey.csv").units_of("locations")["lower"]
        'MPa'
        """
        units, names = self.units(), self.tables()[table].columns
        return {name: units.get(f"{table}.{name}", units.get(name, "")) for name in names}

    def facts(self) -> Mapping[str, Any]:
        """Single values that the JSON output carries beside the tables."""
        return {}

    def document(self) -> Mapping[str, Any]:
        """The curve, model or prior to keep, from `files.saved.document`, for a job that makes one."""
        raise TypeError(f"{type(self).__name__} holds nothing to save")
