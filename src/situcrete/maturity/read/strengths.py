"""A table of breaks, as one strength on each row."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime

import numpy as np
import pandas as pd

from situcrete.core.arrays import Texts
from situcrete.core.cells import parse_number, split_number
from situcrete.core.glossary import Quantity, key, match_header
from situcrete.core.notices import Answer, Notice
from situcrete.core.units import convert, find_unit, words
from situcrete.core.wording import listed, rows_named
from situcrete.files.ages import with_ages
from situcrete.files.resume import is_own_output
from situcrete.files.selection import IGNORE
from situcrete.files.sheet import TableInput, open_table
from situcrete.files.source import Source, labels_of
from situcrete.files.table import TidyTable, tidy
from situcrete.maturity.beams import FLEXURAL, names_beams
from situcrete.maturity.columns import (
    AGE,
    MATURITY,
    MIX,
    POUR,
    REMARKS,
    STAND_INS,
    STRENGTH,
    VERIFICATION_COLUMNS,
)
from situcrete.maturity.read.across import columns_across, one_to_a_row
from situcrete.maturity.read.casting import pour_time
from situcrete.maturity.read.headers import spells
from situcrete.maturity.read.mixes import possible_mixes
from situcrete.maturity.read.specimens import with_strengths
from situcrete.maturity.settings import LogSettings, TargetSettings

_MOST_OFFERED = 8
_SHORTEST_NAME = 3


def read_strengths(
    table: TableInput | Source,
    quantities: Sequence[Quantity],
    settings: LogSettings,
    written_once: Sequence[str] = ("age",),
    poured: float | None = None,
) -> TidyTable:
    """Ages and measured strengths. The columns `written_once` may give a value once for its group."""
    source = open_table(table, settings, quantities)
    if is_own_output(source.headers, ("lower", "equivalent_age")):
        raise source.error("These strengths are situcrete's own estimates", "Give the measured breaks")
    across = columns_across(source, quantities)
    cells = {header: source.cells[header] for header in source.headers if header not in across}
    read = tidy(
        _as_meant(replace(source, cells=cells), getattr(settings, "basis", None) == FLEXURAL),
        [each for each in quantities if each not in STAND_INS],
    )
    read = TidyTable(read.frame, replace(read.source, cells=source.cells))
    for name in written_once:
        read = _filled_down(read, name)
    read = one_to_a_row(read, across) if across else with_strengths(read, settings)
    if "age" not in read.frame and "maturity" not in read.frame:
        read = with_ages(read, settings.date_order, poured)
        read.require("age")
    read.require("strength")
    return read


def _as_meant(source: Source, beams: bool) -> Source:
    """Without the columns that only share a name with the age or the strength, and with one unit of age."""
    cells = dict(source.cells)
    strengths = [header for header in source.headers if match_header(header, (STRENGTH,))]
    specified = [header for header in strengths if len(set(source.text(header)) - {""}) == 1]
    if len(specified) < len(strengths):  # f'c, beside the breaks
        cells = {header: own for header, own in cells.items() if header not in specified}
    other_kind = [header for header in strengths if header in cells and names_beams(header) != beams]
    if len(other_kind) < len(cells.keys() & strengths):  # beams beside cylinders
        cells = {header: own for header, own in cells.items() if header not in other_kind}
    for header in source.headers:
        match = match_header(header, (MATURITY,))
        if (
            match
            and not find_unit(match.unit_text, MATURITY.unit)
            and any(match_header(other, (AGE,)) for other in cells)
        ):
            del cells[header]  # an equivalent age, for all that its header says
        elif match := match_header(header, (AGE,)):
            if find_unit(match.unit_text, "mm"):  # "Dia (mm)" is no día
                del cells[header]
            elif source.unit_in_cells(header):
                cells[header] = _in_one_unit(source, header, find_unit(match.unit_text, AGE.unit) or "")
    return replace(source, cells=cells)


def _in_one_unit(source: Source, header: str, stated: str) -> Texts:
    """Ages such as "18 h" and "7 days". A bare number is in the header's unit, which may have to be asked."""
    ages = source.text(header)
    parts = {at: part for at, text in enumerate(ages) if (part := split_number(text))}
    units = {at: find_unit(typed, AGE.unit) if typed else stated for at, (_, typed) in parts.items()}
    used = {*units.values(), *filter(None, [stated])}
    if None in used or len(used) == 1:
        return ages
    if "" in used and used != {"", AGE.unit}:
        answers = [
            Answer(f"They are in {unit}", "column", f"{header}=age ({unit})") for unit in ("days", "h")
        ]
        raise source.error("Some ages have no unit, beside others that have", column=header, answers=answers)
    unit = stated or AGE.unit
    for at, (number, _) in parts.items():
        if (age := parse_number(number.replace(",", "."), ".")) is not None:
            ages[at] = f"{convert(age, units[at] or unit, unit):.12f} {unit}"
    return ages


def _filled_down(read: TidyTable, name: str) -> TidyTable:
    """Where values repeat, or nearly every row has its own, an empty cell is a lost one."""
    if name not in read.frame:
        return read
    column = read.frame[name]
    heads = column.dropna()
    if np.isnan(column.iloc[0]) or (heads.diff() == 0).any() or 2 * column.isna().sum() < len(heads):
        return read
    text = f'Each value in "{read.header(name)}" is taken to hold for the empty cells under it.'
    notice = read.source.notice("names-filled-down", "note", text, column=read.header(name))
    return TidyTable(read.frame.assign(**{name: column.ffill()}), read.source.with_notices(notice))


def read_verification(
    table: TableInput | Source, settings: TargetSettings, mix: str, cast: datetime | None
) -> TidyTable:
    """A pour's own breaks as age, strength and sensor: those of `mix`, if the table names mixes.

    `settings` are the pour's, and `cast` is its casting time as its log settled it.
    """
    settings, poured = settings.for_other_table(), pour_time(settings, cast)
    read = read_strengths(table, (*VERIFICATION_COLUMNS, MIX), settings, poured=poured)
    read = _one_pour(read, settings)
    rows, source = one_mix(read, mix)[0], read.source
    frame, notices = with_strength(rows, source)
    if frame.empty:
        raise read.error("There is no verification break", "Give its strength", column="strength")
    refuse_rows(read, ~(frame["age"] > 0), "age", "A break needs an age above 0")
    # A later break may be still to come. One that was due could be the weakest.
    lost = rows.index[rows["strength"].isna() & (rows["age"] <= frame["age"].max())]
    if len(lost) and not settings.stated("empty"):
        answer = Answer("No specimen was tested", "row", f"{','.join(map(str, lost))}={IGNORE}")
        text = f"A break has an age and no strength: {rows_named(lost)}."
        notices = [source.notice("no-strength", "question", text, row=lost[0], answers=[answer])]
    notices += possible_mixes(source, source.unread_headers(), "" if "mix" in frame else mix, settings)
    frame = frame.reindex(columns=["age", "strength", "sensor"], fill_value="")
    return TidyTable(frame, source.with_notices(*notices))


def unread_labels(source: Source) -> dict[str, "pd.Series[str]"]:
    """Each column that is not read, by row."""
    filled = (header for header in source.unread_headers() if source.text(header).any())
    return {header: pd.Series(labels_of(source, header), source.rows) for header in filled}


def rows_of_pours(source: Source, pours: Collection[str]) -> np.ndarray:
    """Those that name one of `pours`, as "Slab 2 north" does. "A" or "2" may as well name a specimen."""
    found = np.zeros(len(source.rows), bool)
    for header, labels in unread_labels(source).items():
        spelt = [f" {' '.join(words(label))} " for label in labels]
        for name in pours if not spells(header, REMARKS) else ():
            if len(key(name)) >= (1 if spells(header, POUR) else _SHORTEST_NAME):
                wanted = f" {' '.join(words(name))} "
                found |= [wanted in each for each in spelt]
    return source.rows[found]


def _one_pour(read: TidyTable, settings: TargetSettings) -> TidyTable:
    """A site's note gives its element as "Slab 2, soffit"."""
    names = (settings.pour, settings.reference, settings.element, settings.element.rpartition(", ")[0])
    own = read.frame.index.isin(rows_of_pours(read.source, names))
    if own.all() or not own.any():
        return read
    text = f"Not used, as of another pour: {rows_named(read.frame.index[~own].unique())}."
    source = read.source.with_notices(read.source.notice("rows-left-out", "warning", text))
    return TidyTable(read.frame[own], source)


def refuse_rows(
    read: TidyTable, rows: "pd.Series[bool]", column: str, cause: str, mend: str = "Give it"
) -> None:
    """Raise at the first of `rows` that is true."""
    if rows.any():
        raise read.error(cause, mend, row=rows.index[rows][0], column=column)


def with_strength(frame: pd.DataFrame, source: Source) -> tuple[pd.DataFrame, list[Notice]]:
    """The rows that have a strength, and a warning that names any others."""
    empty = frame["strength"].isna()
    text = f"Not used, for want of a strength: {rows_named(frame.index[empty])}."
    return frame[~empty], [source.notice("no-strength", "warning", text)] if empty.any() else []


def one_mix(read: TidyTable, wanted: str) -> tuple[pd.DataFrame, str]:
    """The rows of the `wanted` mix, or of the table's only one, and its name."""
    frame = read.frame
    if "mix" not in frame or not frame["mix"].any():
        return frame, wanted
    mixes = {key(name): name for name in frame["mix"] if name}
    if len(mixes) == 1 and (not wanted or key(wanted) in mixes):
        return frame, wanted or next(iter(mixes.values()))
    if key(wanted) not in mixes:
        cause = f'There is no mix "{wanted}"' if wanted else "A curve belongs to one mix"
        answers = [Answer(f"It is {name}", "mix", name) for name in mixes.values()][:_MOST_OFFERED]
        raise read.error(cause, f"The table has {listed(mixes.values(), 20)}", column="mix", answers=answers)
    unnamed = (frame["mix"] == "") & frame["strength"].notna()
    refuse_rows(read, unnamed, "mix", "The break names no mix", "Fill it in")
    return frame[frame["mix"].map(key) == key(wanted)], wanted
