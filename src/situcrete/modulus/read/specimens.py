"""The table of specimens, checked, with a column for every quantity."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from situcrete.core.errors import InputError
from situcrete.core.glossary import Quantity, key, split_header
from situcrete.core.notices import Answer, Notice
from situcrete.core.specimen_names import ESTIMATE_MARK
from situcrete.core.wording import listed
from situcrete.files.disk import linked_names
from situcrete.files.resume import is_own_output
from situcrete.files.sheet import TableInput, open_table
from situcrete.files.source import ColumnReading, Source, labels_of
from situcrete.files.table import TidyTable, tidy
from situcrete.modulus.columns import (
    DYNAMIC,
    MODES,
    SERIES,
    SIZES,
    SPECIMEN_COLUMNS,
    TAP_RECORDS,
    TYPED_READINGS,
    WAVE_RECORDS,
    WAVES,
)
from situcrete.modulus.read.channels import captures
from situcrete.modulus.read.derived import (
    repeat_columns,
    with_dated_ages,
    with_joint_sizes,
    with_means,
    with_strengths,
)
from situcrete.modulus.read.frost import cycles_header, possible_cycles, with_plain_counts, without_failures
from situcrete.modulus.read.unread import (
    frequency_headers,
    mode_answers,
    naming_answers,
    naming_header,
    size_answers,
    unread_notices,
)
from situcrete.modulus.read.wide import as_written, file_rows, stacked
from situcrete.modulus.record import Link
from situcrete.modulus.settings import ModulusSettings

MOST_SPECIMENS = 100_000
_STANDING = 1.5  # a height over the other two sizes
_MEASURED = (*DYNAMIC, *TYPED_READINGS, *TAP_RECORDS, "p_record", "s_record", "stress_strain_record")


@dataclass(frozen=True, eq=False)
class SpecimenTable(TidyTable):
    """linked: the frame in order of cycles, with links in place of the names of records.

    unread_cells, unread_notices: the user's other columns, and warnings of what they may hold.
    written: the table as the user laid it out, which `source` may have stacked.
    """

    linked: pd.DataFrame
    unread_cells: dict[str, Any]
    unread_notices: list[Notice]
    written: Source


def read_specimens(given: TableInput | Source, settings: ModulusSettings) -> SpecimenTable:
    """Absent columns are added, empty. Rows with no name are named by their row number."""
    written = open_table(given, settings, SPECIMEN_COLUMNS)
    source = stacked(written, cycles_header(written))
    columns, failed = [*SPECIMEN_COLUMNS, *repeat_columns(source)], np.zeros(len(source.rows), bool)
    if cycles := cycles_header(source):
        columns = _spelling(columns, "cycles", cycles)
        source, failed = without_failures(with_plain_counts(source, cycles), cycles, settings.fell_apart)
    table = tidy(source, columns)
    unsure = possible_cycles(table)
    if unsure and unsure[0].severity == "question":
        raise InputError.asking(unsure)
    if not any(name.startswith(_MEASURED) for name in table.frame.columns):
        table = _with_plain_frequency(table, source, columns)
    table = with_dated_ages(table, settings)
    if not 0 < len(table.frame) <= MOST_SPECIMENS:
        cause = f"The table has {len(table.frame):,} rows, and 1 to {MOST_SPECIMENS:,} can be measured"
        raise table.error(cause, "Give a row for each specimen")
    empty = {each.name: "" if each.kind == "text" else np.nan for each in SPECIMEN_COLUMNS}
    frame = pd.DataFrame(empty, index=table.frame.index)
    frame[table.frame.columns] = table.frame
    frame["failed"] = failed
    table = with_joint_sizes(with_means(TidyTable(frame, table.source.with_notices(*unsure))))
    carried = table.source.unread_headers()
    if not table.header("specimen") and (names := naming_header(table)):
        table = _with_names(table, names)
    table = _with_series_named(table)
    _check_series(table)
    frame["specimen"] = frame["specimen"].where(frame["specimen"] != "", "row " + frame.index.astype(str))
    own_output = is_own_output(table.source.headers, [ESTIMATE_MARK])
    if own_output and "measured" not in key(table.header("measured_static_modulus") or ""):
        frame["measured_static_modulus"] = np.nan  # that column is our own estimate
    # A cylinder's or a disc's length is often called its height or thickness.
    upright = frame["diameter"].notna() & frame["length"].isna()
    frame["length"] = frame["length"].mask(upright, frame["thickness"])
    frame["thickness"] = frame["thickness"].mask(upright)
    frame["length"] = frame["length"].fillna(frame["path_length"])
    # A prism that stands is loaded and rung along its height. The pulse's path stays the length as written.
    standing = frame["thickness"] > _STANDING * frame[["length", "width"]].max(axis=1, skipna=False)
    frame["path_length"] = frame["path_length"].fillna(frame["length"].where(standing))
    frame.loc[standing, ["length", "thickness"]] = frame.loc[standing, ["thickness", "length"]].to_numpy()
    frame["path_length"] = frame["path_length"].mask(frame["path_length"] == frame["length"])
    _share_sizes(frame)
    _check_rows(table)
    table = with_strengths(table)
    source = table.source
    cells = source.typed_cells() if carried else {}
    notices = [] if own_output else list(unread_notices(table))
    others = {name: cells[name] for name in carried}
    return SpecimenTable(
        frame, source, _linked(frame, source, settings), others, notices, as_written(source, written)
    )


def _spelling(columns: Sequence[Quantity], name: str, header: str) -> list[Quantity]:
    """The columns, with this header as a spelling of `name`."""
    spelled = split_header(header)[0]
    return [
        replace(each, spellings=(*each.spellings, spelled)) if each.name == name else each for each in columns
    ]


def _linked(frame: pd.DataFrame, source: Source, settings: ModulusSettings) -> pd.DataFrame:
    def links(cell: str, trigger: float) -> list[Link]:
        return [
            capture
            for written, file, channel in linked_names(cell)
            for capture in captures(Link(written, source.linked(file), channel, trigger), settings)
        ]

    ordered = frame.copy()
    for name in (*WAVE_RECORDS, *TAP_RECORDS):
        triggers = (ordered["trigger_time"] * 1e-6).tolist() if name in WAVE_RECORDS else [0.0] * len(frame)
        pairs = zip(ordered[name].tolist(), triggers, strict=True)
        ordered[name] = pd.Series([links(*pair) if pair[0] else () for pair in pairs], ordered.index, object)
    curves = [cell and source.linked(cell) for cell in ordered["stress_strain_record"].tolist()]
    ordered["stress_strain_record"] = pd.Series(curves, ordered.index, object)
    return ordered


def _with_plain_frequency(table: TidyTable, source: Source, columns: Sequence[Quantity]) -> TidyTable:
    """A modulus needs the mode of a frequency. A durability factor is the same in any mode."""
    headers = frequency_headers(table.source)
    if not headers and "cycles" in table.frame:
        answers = [Answer("Say which column it is", "column", "YOUR HEADER=frequency (Hz)", example=True)]
        cause = f"A durability factor needs frequencies, and there are none among: {listed(source.headers)}"
        raise source.error(cause, answers=answers)
    if not headers:
        table.require("p_record", "p_time", "p_velocity", "longitudinal_record", "longitudinal_frequency")
    header = headers[0]
    gives_modulus = "length" in table.frame and ("mass" in table.frame or "density" in table.frame)
    if len(headers) > 1 or "cycles" not in table.frame or gives_modulus:
        cause = "The mode of this frequency is not named"
        raise table.source.error(cause, column=header, answers=mode_answers(header, table))
    table = tidy(source, _spelling(columns, "transverse_frequency", header))
    text = f'Column "{header}" names no mode. It is listed as transverse; the factor is the same in any mode.'
    notice = table.source.notice("guessed-mode", "note", text, column=header)
    return replace(table, source=table.source.with_notices(notice))


def _with_names(table: TidyTable, header: str) -> TidyTable:
    table.frame["specimen"] = labels_of(table.source, header)
    text = f'Column "{header}" is taken to name the specimens.'
    notice = table.source.notice("guessed-names", "note", text, column=header)
    source = table.source.with_readings([ColumnReading(header, "specimen")])
    return replace(table, source=source.with_notices(notice))


def _with_series_named(table: TidyTable) -> TidyTable:
    """Freeze-thaw rows with no names are one specimen for each mix, unless a count of cycles repeats."""
    frame = table.frame
    cycled = frame[frame["cycles"].notna()]
    if len(cycled) < 2 or (cycled["specimen"] != "").any():
        return table
    if not cycled.duplicated([*SERIES, "cycles"]).any():
        frame.loc[cycled.index, "specimen"] = cycled["mix"].replace("", "unnamed")
        text = "No specimen is named, so the freeze-thaw rows of a mix are taken for one specimen."
        notice = table.source.notice("unnamed-specimens", "note", text)
    elif answers := naming_answers(table):
        raise table.error("No column is known to name the freeze-thaw specimens", answers=answers)
    else:
        text = "The rows name no specimen, so they give no durability factor. Add a specimen column."
        notice = table.source.notice("unnamed-specimens", "warning", text)
    return replace(table, source=table.source.with_notices(notice))


def _check_series(table: TidyTable) -> None:
    """Neither an empty cell nor a name's case or spaces may take a reading out of its freeze-thaw series."""
    frame = table.frame
    cycled, named = frame["cycles"].notna(), frame["specimen"] != ""
    if not (cycled & named).any():
        return
    for name in SERIES:
        spelled = frame.loc[cycled, name]
        alike = spelled.groupby(spelled.str.casefold().str.replace(" ", "")).transform("first")
        if not frame[cycled].assign(**{name: alike}).duplicated([*SERIES, "cycles"]).any():
            frame.loc[cycled, name] = alike
    mixes = frame["mix"].mask(frame["mix"] == "")[cycled & named].groupby(frame["specimen"])
    only = mixes.transform("first")[mixes.transform("nunique") == 1]
    frame.loc[only.index, "mix"] = only
    readings = frame[[name for name in _MEASURED if name.startswith(MODES)]]
    tapped = (readings.notna() & (readings != "")).any(axis=1)
    begun = cycled.groupby([frame[name] for name in SERIES]).cummax() & named
    for column, lost in (("specimen", cycled & ~named), ("cycles", begun & ~cycled)):
        if len(rows := frame.index[lost & tapped]):
            answers = [
                Answer("It is no freeze-thaw reading", "row", f"{file_rows(table.source, rows)[0]}=ignore")
            ]
            cause = f"This reading of a freeze-thaw test has no {column}"
            raise table.error(cause, "Fill in the cell", row=rows[0], column=column, answers=answers)


def _share_sizes(frame: pd.DataFrame) -> None:
    """A freeze-thaw specimen is often measured once: its sizes hold for its rows that give none."""
    cycled = frame[frame["cycles"].notna()].sort_values("cycles")
    sizes = cycled.groupby(SERIES)[list(SIZES)].ffill()
    bare = cycled.index[cycled[list(SIZES)].isna().all(axis=1)]
    frame.loc[bare, list(SIZES)] = sizes.loc[bare]
    frame.loc[cycled.index, "gauge_length"] = cycled.groupby(SERIES)["gauge_length"].ffill()


def _check_rows(table: TidyTable) -> None:
    frame = table.frame
    filled = frame.notna() & (frame != "")

    def refuse(rows: "pd.Series[bool]", column: str, cause: str, mend: str, *answers: Answer) -> None:
        if rows.any():
            raise table.error(cause, mend, row=rows.index[rows][0], column=column, answers=answers)

    refuse(
        filled["diameter"] & (filled["width"] | filled["thickness"]),
        "diameter",
        "The specimen has a diameter and also a width or thickness",
        "Give a cylinder's length and diameter, or a prism's length, width and thickness",
    )
    refuse(
        filled["comparator"] & filled["cycles"] & ~filled["gauge_length"],
        "comparator",
        "A length change needs the gauge length",
        'Give the distance between the studs as "gauge length (mm)"',
    )
    for wave in WAVES:
        timed = filled[[f"{wave}_record", f"{wave}_time", f"{wave}_pick"]].any(axis=1)
        refuse(
            timed & ~filled["length"],
            "length",
            "A pulse's time needs its path",
            "Give the length",
            *size_answers(table),
        )
        refuse(
            filled[f"{wave}_reference"] & ~filled[f"{wave}_reference_time"],
            f"{wave}_reference",
            "The reference record has no reference time",
            f'Give the bar\'s time as "{wave} reference time (us)", or 0 for transducers face to face',
        )
        refuse(
            filled[f"{wave}_time"]
            & (frame[f"{wave}_reference_time"] > 0)
            & ~filled[[f"{wave}_reference", f"{wave}_zero_time"]].any(axis=1),
            f"{wave}_reference_time",
            "The reference time has no reference record, so it cannot correct the typed time",
            f'Give the reading through the bar, less the bar\'s own time, as "{wave} zero time (us)"',
        )
    if (repeated := filled["cycles"] & frame.duplicated([*SERIES, "cycles"])).any():
        raise table.error(
            "The specimen has two rows at this number of cycles",
            'Give each specimen its own name, and put repeated records in one cell: "a.wav; b.wav"',
            row=frame.index[repeated][0],
            column="cycles",
            answers=naming_answers(table),
        )
