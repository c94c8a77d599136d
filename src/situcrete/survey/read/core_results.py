"""The laboratory's sheet of core results, joined to the survey's rows."""

from collections import defaultdict
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from situcrete.core.errors import InputError
from situcrete.core.notices import Answer, Notice
from situcrete.core.parsers import names_in, spelled
from situcrete.core.settings import Settings
from situcrete.core.wording import folded, listed
from situcrete.standards.en13791_2019 import LENGTH_EXPONENT
from situcrete.survey.cell_words import is_reason
from situcrete.survey.columns import CRUSHING
from situcrete.survey.read.cores import REFERENCE_DIAMETER, REFERENCE_RATIO, load_over_area
from situcrete.survey.read.rows import Rows
from situcrete.survey.settings import core_subject
from situcrete.tables.cells import NUMBER
from situcrete.tables.schema import IGNORE, REMARKS
from situcrete.tables.table import Table

_SAME = 0.005  # strengths within this share are one result, typed twice
_MOST_OFFERED, _MOST_ASKED = 6, 12
_MOST_SEARCHED = 2000  # locations, for a name among other words or nearly the core's

Record = dict[Any, Any]


class _Place(NamedTuple):
    """With `apart`, the core has a location of that name, and shares only this one's region and mix."""

    location: int
    apart: str = ""


def join_cores(rows: Rows, sheet: Table, settings: Settings) -> Rows:
    """Raises a question for each core that finds no location."""
    sheet.require(*CRUSHING)
    places = _Places(rows)
    header = places.naming_column(sheet)
    if not sheet.column(header).meaning:
        sheet = sheet.with_meaning(header, "location")
    found = list(places.of_cores(sheet, header, settings))
    if questions := [question for question in found if isinstance(question, Notice)]:
        raise InputError.asking(questions[:_MOST_ASKED])
    return _filled_in(rows, sheet, [place for place in found if isinstance(place, _Place)])


class _Places:
    """A survey's locations, under each name that a laboratory may give them."""

    def __init__(self, rows: Rows) -> None:
        self.rows = rows
        self.names = rows.text("location")[rows.first] if "location" in rows else rows.locations
        self.groups = list(zip(rows.text("region")[rows.first], rows.text("mix")[rows.first], strict=True))
        self.spelled_groups = {
            (region, mix): set(map(spelled, {region, mix, *region.split(" / ")} - {""}))
            for region, mix in set(self.groups)
        }
        self.any_group = set().union(*self.spelled_groups.values())
        self.named: dict[str, list[int]] = defaultdict(list)
        for at, name in enumerate(self.names):
            self.named[spelled(name)].append(at)

    def matching(self, text: str, groups: set[str]) -> list[int]:
        """The locations in these groups that `text` names: as a whole, or else among other words."""
        found = self.named.get(spelled(text), [])
        if not found and len(self.named) <= _MOST_SEARCHED:
            groups = groups | set(names_in(text, self.any_group))
            # A bare number or word would fit by chance.
            telling = [name for name in self.named if name not in self.any_group and (" " in name or groups)]
            found = [at for name in names_in(text, telling) for at in self.named[name]]
        found = [at for at in found if groups <= self.spelled_groups[self.groups[at]]]
        return [at for at in found if folded(self.names[at]) == folded(text)] or found

    def _mostly_named(self, texts: list[str]) -> bool:
        return 2 * sum(bool(self.matching(text, set())) for text in texts) >= len(texts) > 0

    def naming_column(self, sheet: Table) -> str:
        """The one that is headed so, or else the only one that holds the survey's names."""
        headed, numbered = sheet.header("location"), sheet.header("core_name")
        fitting = [
            header
            for header in filter(None, (headed, *sheet.unread, numbered))
            if self._mostly_named(sheet.cells[header].distinct[:_MOST_ASKED])
        ]
        if headed and (headed in fitting or not fitting):
            return headed
        fitting = [
            header for header in fitting if header != numbered and len(sheet.cells[header].distinct) > 1
        ] or fitting
        # Bare numbers fit numbered locations by chance, as the laboratory's own 1, 2, 3 do.
        if len(fitting) == 1 and sheet.cells[fitting[0]].share(NUMBER) < 1:
            return fitting[0]
        raise sheet.error(
            f"No column plainly names the survey's locations, such as {self.rows.locations[0]}",
            "" if fitting else 'Add a column "location"',
            answers=[Answer(f'It is "{header}"', "column", f"{header}=location") for header in fitting],
        )

    def of_cores(self, sheet: Table, header: str, settings: Settings) -> Iterator[_Place | Notice]:
        """By the sheet's row. Any other cell of the row that names one of the survey's regions narrows it."""
        names = sheet.cells[header].texts.tolist()
        # If only some cores are described, as "Stair near P2", they may well be from elsewhere.
        plainly_named = any(spelled(name) in self.named for name in names)
        beside = [
            cells.filled_down().map(spelled)
            for other, cells in sheet.cells.items()
            if other != header and sheet.column(other).meaning in ("", "region", "subregion", "mix")
            if cells.share(NUMBER) < 1 or sheet.column(other).meaning or other in self.rows.table.headers
        ]
        for at, name in enumerate(names):
            found = self.matching(name, {column[at] for column in beside} & self.any_group)
            subject = (
                core_subject(name) if name and names.count(name) == 1 else f"core of row {sheet.rows[at]}"
            )
            if len(found) == 1 and (spelled(name) in self.named or not plainly_named):
                yield _Place(found[0])
                continue
            placings = self._placings(subject, name)
            stated = (place for said, place in placings.items() if settings.confirms(said))
            yield next(stated, None) or self._question(sheet, at, name, found, placings)

    def _placings(self, subject: str, name: str) -> dict[str, _Place]:
        """What a user may confirm of a core: its location, or else its region."""
        placings = {f"{subject} at {location}": _Place(at) for at, location in enumerate(self.rows.locations)}
        apart = subject if not name or spelled(name) in self.named else name
        for group in dict.fromkeys(self.groups) if "location" in self.rows else ():
            placings[f"{subject} in {' / '.join(filter(None, group)) or 'the survey'}"] = _Place(
                self.groups.index(group), apart
            )
        return placings

    def _question(
        self, sheet: Table, at: int, name: str, found: list[int], placings: dict[str, _Place]
    ) -> Notice:
        close = get_close_matches(spelled(name), list(self.named)[:_MOST_SEARCHED], 2)
        likely = found or [location for other in close for location in self.named[other]]
        answers = [
            Answer(
                f"It was drilled {said[said.rindex(' in ' if place.apart else ' at ') + 1 :]}",
                "confirm",
                said,
            )
            for said, place in placings.items()
            if place.apart or place.location in likely
        ]
        text = (
            f'The core at "{name}" finds no single location in the survey.'
            if name
            else "The core has no location."
        )
        ignore = sheet.row_answer("It is no core of this survey", np.array([at]), IGNORE)
        return sheet.notice(
            "core-without-location", "question", text, at=at, answers=[*answers[: 2 * _MOST_OFFERED], ignore]
        )


def _filled_in(rows: Rows, sheet: Table, places: list[_Place]) -> Rows:
    """The survey's rows with each core written into its location's. Of two results, the weaker stays."""
    site = rows.table.frame
    cores = sheet.frame.drop(columns=["location", "region", "mix", "exclude"], errors="ignore")
    if "exclude" in sheet:
        reasons = Rows(sheet, sheet.frame.filter(["exclude"])).reasons("exclude")
        cores["exclude_core"] = np.where(reasons != "", reasons, sheet.texts("exclude_core"))
    empty: Record = {
        name: "" if column.dtype.kind == "O" else np.nan for name, column in (*cores.items(), *site.items())
    }
    records, numbers = [empty | record for record in site.to_dict("records")], site.index.tolist()
    on_sheet, twice = [-1] * len(site), defaultdict[bool, list[str]](list)
    for at, (place, core) in enumerate(zip(places, cores.to_dict("records"), strict=True)):
        own = np.flatnonzero(rows.of == place.location).tolist()
        target = next((row for row in own if _has_result(records[row])), own[0])
        if place.apart:
            groups = {name: records[target][name] for name in ("region", "mix") if name in site}
            target, own = len(records), []
            records.append(empty | groups | {"location": place.apart})
            numbers.append(-sheet.rows[at])
            on_sheet.append(at)
        first = records[target]
        if _has_result(first):
            second = first | _given(core) | {name: core.get(name, np.nan) for name in CRUSHING}
            ratio = _strength(second) / _strength(first)
            same = bool(abs(ratio - 1) <= _SAME)
            twice[same].append(rows.locations[place.location])
            # On the sheet, a core that the user excludes gives way to the one drilled in its place.
            gives_way = ratio < 1 or (on_sheet[target] >= 0 and _is_excluded(first))
            if not same:
                if _is_excluded(core) or not gives_way:
                    continue
                first |= {name: empty[name] for name in (*CRUSHING, "exclude_core") if name in empty}
        of_core = [name for name in (*CRUSHING, *_given(core)) if name.startswith("core_") and name in empty]
        for row in set(own) - {target}:
            records[row] |= {name: empty[name] for name in of_core}
        records[target], on_sheet[target] = _merged(first, core), at
    frame = pd.DataFrame(records, index=numbers).astype(
        {name: object for name, value in empty.items() if value == ""}
    )
    return Rows(rows.table, frame, sheet.with_notices(*_repeat_notices(sheet, twice)), np.array(on_sheet))


def _given(record: Record) -> Record:
    return {name: value for name, value in record.items() if value != "" and not pd.isna(value)}


def _has_result(record: Record) -> bool:
    return not _given(record).keys().isdisjoint(CRUSHING)


def _is_excluded(record: Record) -> bool:
    return is_reason(record.get("exclude_core", ""))


def _strength(record: Record) -> float:
    """Near enough to tell which of two cores is the weaker."""
    known = _given(record)
    diameter = known.get("core_diameter", REFERENCE_DIAMETER)
    ratio = known.get("core_length", diameter * known.get("core_ratio", REFERENCE_RATIO)) / diameter
    tested = known.get("core_strength", load_over_area(known.get("core_load", np.nan), diameter))
    return float(tested * min(ratio / REFERENCE_RATIO, 1) ** LENGTH_EXPONENT)


def _merged(site: Record, core: Record) -> Record:
    """The laboratory measured the core as tested, so its sizes replace those from the site."""
    given = _given(core)
    if "core_ratio" in given and "core_length" in site:
        site = site | {"core_length": np.nan}
    if _is_excluded(site):
        given.pop("exclude_core", None)
    if REMARKS in given and site[REMARKS] not in ("", given[REMARKS]):
        given[REMARKS] = f"{site[REMARKS]}; {given[REMARKS]}"
    if "carbonation" in given:
        given["carbonation"] = np.fmax(site["carbonation"], given["carbonation"])
    return site | given


def _repeat_notices(sheet: Table, twice: dict[bool, list[str]]) -> Iterator[Notice]:
    if twice[True]:
        yield sheet.notice(
            "core-twice", "note", f"The result at {listed(twice[True])} is given twice, and counts once."
        )
    if twice[False]:
        text = f"There is more than one result for {listed(dict.fromkeys(twice[False]))}: the weakest counts."
        yield sheet.notice("two-cores", "warning", text)
