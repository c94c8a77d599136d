"""One name, region and core strength for each row, from the columns that may share in them."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from situcrete.core.arrays import Texts
from situcrete.core.glossary import match_header
from situcrete.core.notices import Answer
from situcrete.files.resume import is_own_output
from situcrete.standards import aci318
from situcrete.survey.columns import AS_TESTED, CRUSHING, ELEMENT, READINGS, SURVEY
from situcrete.survey.settings import BY_BLOCKS, BY_HEADINGS, BY_NAMES, ONE_PLACEMENT, ReadingSettings
from situcrete.tables.body import GAPS, HEADINGS
from situcrete.tables.guards import groupings
from situcrete.tables.reading import read_table
from situcrete.tables.schema import IGNORE, REMARKS, Schema
from situcrete.tables.table import REPEAT, Table, TableInput

_OWN_ESTIMATES = ("strength", "core", "measured")
_SAID_OF_GROUPS = (
    (BY_HEADINGS, HEADINGS, "subregion"),
    (BY_BLOCKS, GAPS, "subregion"),
    (ONE_PLACEMENT, HEADINGS, IGNORE),
)
_LAST_PART_OF_A_NAME = re.compile(r"[\W_]*\d+$|[\W_]+[^\W\d_]$|(?<=\d)[^\W\d_]$")


def has_readings(table: Table) -> bool:
    return any(table.layout.columns_of(name) for name in READINGS)


def is_survey(given: TableInput | Table, settings: ReadingSettings) -> bool:
    """Whether a table has rebound numbers or velocities, raw or reduced."""
    quantities = tuple(SURVEY[name] for name in READINGS)
    return has_readings(read_table(given, Schema("readings", quantities, open=True), settings))


def open_survey(given: TableInput | Table, settings: ReadingSettings) -> Table:
    """The survey's table, with its locations named and its regions made."""
    table = _with_location_names(open_cores(given, SURVEY, settings))
    if settings.region:
        table = _with_chosen_regions(table, settings.region)
    if settings.confirms(BY_NAMES):
        table = divided(table, name_stems(table.texts("location")))
    return _with_floors(table)


def open_cores(given: TableInput | Table, schema: Schema, settings: ReadingSettings) -> Table:
    """A survey or a laboratory's sheet, with one column for each thing that is known of a core."""
    table = read_table(given, schema, settings)
    if statements := _implied_statements(table, settings):
        for statement in statements:
            settings = settings.answered(Answer("", "column", "second table: " * settings.second + statement))
        table = read_table(table, schema, settings)
    for name in (*table.series("subregion"), *["subregion"] * ("subregion" in table)):
        table = divided(table, table.texts(name))
    for name, separator in (("core_name", ", "), (REMARKS, "; ")):
        if series := table.series(name):
            texts = zip(*map(table.texts, series), strict=True)
            joined = [separator.join(filter(None, row)) for row in texts]
            table = table.assign(**{name: np.array(joined, object)})
    for name, side in (("core_diameter", "core_size_1"), ("core_length", "core_size_2")):
        table = table.assign(**{name: table.frame[side]}) if side in table and name not in table else table
    for name, quantity in AS_TESTED.items():
        if quantity.name in table:
            as_tested = table.numbers(quantity.name)
            table = table.assign(**{name: np.where(np.isnan(as_tested), table.numbers(name), as_tested)})
    return _with_one_core_a_row(table)


def _implied_statements(table: Table, settings: ReadingSettings) -> list[str]:
    """What the user's confirmations say of the groups, and that situcrete's own estimates are no cores."""
    meanings = {header: meaning for said, header, meaning in _SAID_OF_GROUPS if settings.confirms(said)}
    if is_own_output(table.headers):
        estimates = [header for header in table.headers if header.partition(" (")[0] in _OWN_ESTIMATES]
        meanings |= dict.fromkeys(estimates, IGNORE)
    return [f"{header}={meaning}" for header, meaning in meanings.items() if header in table.cells]


def _with_one_core_a_row(table: Table) -> Table:
    """Three or more cores side by side are a placement's. Of any others on one row, the weaker counts."""
    sheet_rows = pd.MultiIndex.from_arrays([table.parts, table.rows])
    if REPEAT in table and not has_readings(table) and len(set(table.texts(REPEAT))) >= aci318.CORES:
        placements = (
            table.texts("location") if "location" in table else "Row " + table.rows.astype(str).astype(object)
        )
        table = divided(table, placements) if sheet_rows.nunique() > 1 else table
        return table.assign(location=placements + " " + table.texts(REPEAT), core_name="")
    twice = sheet_rows.duplicated()
    if more := table.series("more_cores") or ["more_cores"] * ("more_cores" in table):
        strengths = table.frame.filter(["core_strength", *more])
        table = table.assign(core_strength=strengths.min(axis="columns"))
        twice |= strengths.count(axis="columns").to_numpy() > 1
    if not twice.any():
        return table
    text = f"Of the cores in {table.rows_named(twice)}, the weakest is used."
    weakest_first = np.argsort(table.frame.filter(CRUSHING).iloc[:, 0].to_numpy(), kind="stable")
    kept = np.sort(weakest_first[~sheet_rows[weakest_first].duplicated()])
    return table.with_notices(table.notice("two-cores", "warning", text)).with_rows(kept)


def _with_location_names(table: Table) -> Table:
    """The cores' own numbers name the rows where nothing else does, or where cores alone share a location."""
    names, header = table.texts("core_name"), table.header("location")
    if "impact" in table and header:  # written once, over its impacts
        return table.assign(location=table.cells[header].filled_down().texts)
    guessed = header and table.column(header).basis == "guess"
    shared = not has_readings(table) and table.frame.filter(["location", "region", "mix"]).duplicated().any()
    if not names.all() or (header and not guessed and not (shared and len(set(names)) == len(names))):
        return table
    return (table.with_meaning(header, "") if header else table).assign(location=names, core_name="")


def _with_chosen_regions(table: Table, names: Sequence[str]) -> Table:
    """Regions from the columns that `region` names: by header, or by meaning, as "floor" names "Piano"."""
    if header := table.header("region"):
        table = table.with_meaning(header, "")
    table = table.assign(region="")
    for name in names:
        meant = match_header(name, [ELEMENT, SURVEY["region"], SURVEY["mix"]])
        alike = [header for header in table.headers if meant and match_header(header, [meant.quantity])]
        table = _divided_by(table, alike[0] if len(alike) == 1 else table.find(name))
    return table


def _with_floors(table: Table) -> Table:
    """Where the locations' names start again with each value of an unread column, that names the floors."""
    names = table.frame.filter(["location", "region", "mix"])
    if "location" not in table or "impact" in table or not names.duplicated().any():
        return table
    for header, groups in groupings(table):
        in_blocks = (groups[1:] != groups[:-1]).sum() < len(set(groups))
        if in_blocks and not names.assign(group=groups).duplicated().any():
            text = f'The names start again with each value of "{header}", so those are taken as regions.'
            return _divided_by(table, header).with_notices(table.notice("regions", "note", text))
    return table


def _divided_by(table: Table, header: str) -> Table:
    cells = table.cells[header]
    written_once = cells.filled.sum() == len(cells.distinct)
    table = table if table.column(header).meaning else table.with_meaning(header, "region")
    return divided(table, (cells.filled_down() if written_once else cells).texts)


def divided(table: Table, parts: Texts) -> Table:
    """With each region divided into these parts, given by row. A row that lacks either has no region."""
    regions = table.texts("region")
    if regions.any():
        parts = np.where((regions != "") & (parts != ""), regions + " / " + parts, "")
    return table.assign(region=parts)


def name_stems(names: Texts) -> Texts:
    """For example, "Deck 3" of "Deck 3-1" or "Deck 3/a", and "A" of "A1"."""
    return np.array([_LAST_PART_OF_A_NAME.sub("", name) or name for name in names], dtype=object)
