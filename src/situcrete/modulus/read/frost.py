"""What is particular to a freeze-thaw sheet: its series, and a beam that fell apart."""

from dataclasses import replace
from functools import cache, partial

import numpy as np

from situcrete.core.glossary import key
from situcrete.core.notices import Answer
from situcrete.core.parsers import units_in
from situcrete.core.settings import confirmation
from situcrete.core.units import convert, find_unit
from situcrete.modulus.columns import (
    FELL_APART,
    FREQUENCIES,
    MODES_BY_PREFERENCE,
    NAMED_IN_ROW,
    PRISM_FREQUENCIES,
    READ_EACH_TIME,
    SERIES,
    SIZES,
    SPECIMENS,
    TAP_RECORDS,
    UNNAMED,
)
from situcrete.modulus.settings import ModulusSettings
from situcrete.tables.reading import read_table
from situcrete.tables.schema import Schema
from situcrete.tables.table import Table, TableInput

_UNITS = ("Hz", "kHz")
_FELL_APART = set(map(key, FELL_APART))


def _no_reading(stated: tuple[str, ...], text: str) -> str | None:
    return "" if key(text) in _FELL_APART or text in stated else None


@cache
def _schema(stated: tuple[str, ...]) -> Schema:
    read = partial(_no_reading, stated)
    readings = (UNNAMED, *READ_EACH_TIME)
    quantities = (replace(own, read=read) if own.name in readings else own for own in SPECIMENS.quantities)
    return replace(SPECIMENS, quantities=tuple(quantities))


def read_with_failures(given: TableInput | Table, settings: ModulusSettings) -> Table:
    """A word such as "broken" is no reading. The column `failed` marks the rows that have one."""
    table = read_table(given, _schema(settings.fell_apart), settings)
    failed = np.zeros(len(table), bool)
    for column in table.layout.columns if "cycles" in table else ():
        if column.meaning not in SERIES:
            marked = table.cells[column.header].map(partial(_no_reading, settings.fell_apart)) == ""
            if table.layout.across == "specimen" and column.across:
                marked = marked.any() & (table.texts("specimen") == column.across)
            failed |= marked
    return table.assign(failed=failed)


def with_frequencies_named(table: Table, settings: ModulusSettings) -> Table:
    """Give each reading under a bare count of cycles its meaning, and a plain frequency its mode."""
    if UNNAMED in table and NAMED_IN_ROW in table:
        table = _with_a_column_for_each_reading(table)
    elif UNNAMED in table:
        table = _as_frequencies(table, settings)
    if "frequency" not in table:
        return table
    # A modulus needs the mode of a frequency. A durability factor is the same in any mode.
    gives_modulus = "length" in table and ("mass" in table or "density" in table)
    if "cycles" not in table or gives_modulus or "transverse_frequency" in table:
        header = table.header("frequency") or table.header(UNNAMED)
        counts = [SPECIMENS["cycles"]] if "cycles" not in table else []
        answers = [answer for other in table.unread for answer in table.meanings_for(other, counts)] + [
            Answer(f"It is the {mode} frequency", "column", f"{header}={mode} frequency")
            for mode in MODES_BY_PREFERENCE
            if f"{mode}_frequency" not in table
        ]
        cause = "The header does not name the mode of vibration, and the modulus depends on it"
        raise table.error(cause, column=header, answers=answers)
    text = "The frequencies name no mode. They are listed as transverse; the factor is the same in any mode."
    table = table.assign(transverse_frequency=table.numbers("frequency"))
    return table.with_notices(table.notice("guessed-mode", "note", text))


def _as_frequencies(table: Table, settings: ModulusSettings) -> Table:
    """Masses or moduli, taken for frequencies, would give a wrong factor."""
    readings = table.frame[UNNAMED]
    # The first column may name them all, as in "Initial frequency (Hz)", "36", "72".
    bare = {column.across for column in table.layout.columns_of(UNNAMED)}
    named = [
        column
        for column in table.layout.columns
        if column.unit in _UNITS and column.across not in {*bare, ""}
    ]
    stated = [unit for note in table.notes for unit in units_in(note.text) if unit in _UNITS]
    stated += [column.unit for column in named]
    stated += [unit for unit in _UNITS if settings.confirms("frequencies", f"in {unit}")]
    if not stated and not PRISM_FREQUENCIES[0] <= readings.iloc[0] <= PRISM_FREQUENCIES[1]:
        raise table.error(
            "The columns count cycles, and do not say what they hold",
            'Name them, as in "frequency 36 (Hz)", or name each row, as in "mass (g)"',
            column=UNNAMED,
            answers=[
                confirmation(f"They are frequencies in {unit}", "frequencies", f"in {unit}")
                for unit in _UNITS
            ],
        )
    name = named[0].meaning if named else "frequency"
    hertz = convert(readings.to_numpy(), stated[-1] if stated else "Hz", "Hz")
    return table.assign(**{name: np.fmax(table.numbers(name), hertz)})


def _with_a_column_for_each_reading(table: Table) -> Table:
    """Where a specimen has a row of frequencies, a row of masses, and so on."""
    kinds, frame = table.texts(NAMED_IN_ROW), table.frame.reset_index(drop=True)
    reading = [name for name in (*SERIES, "cycles") if name in frame]
    unclear = frame.duplicated([*reading, NAMED_IN_ROW]).to_numpy() | (kinds == "")
    table.refuse(
        unclear, "Each row needs a specimen and a reading of its own", 'Name both, as in "A" and "mass (g)"'
    )
    for kind in set(kinds):
        if match := SPECIMENS.match(kind):
            unit = find_unit(match.unit_text, match.quantity.unit) or match.quantity.unit
            frame.loc[kinds == kind, match.quantity.name] = convert(
                table.numbers(UNNAMED)[kinds == kind], unit, match.quantity.unit
            )
    joined = frame.fillna(frame.groupby(reading).transform("first"))
    return replace(table, frame=joined).with_rows(~frame.duplicated(reading).to_numpy())


def with_series(table: Table) -> Table:
    """Neither an empty cell nor a name's case or spaces may take a reading out of its freeze-thaw series."""
    frame = table.frame
    cycled = frame["cycles"].notna()
    if not cycled.any():
        return table
    if (frame["specimen"] == "").all():
        # Each row of a sheet with cycles across it is a specimen. Otherwise the rows of a mix are.
        frame["specimen"] = (
            [f"row {row}" for row in table.rows]
            if table.layout.across
            else frame["mix"].replace("", "unnamed")
        )
    for name in SERIES:
        alike = frame[name].groupby(frame[name].str.casefold().str.replace(" ", "")).transform("first")
        if not frame.assign(**{name: alike})[cycled].duplicated([*SERIES, "cycles"]).any():
            frame[name] = alike
    mixes = frame["mix"].mask(frame["mix"] == "").groupby(frame["specimen"])
    frame["mix"] = frame["mix"].mask(cycled & (mixes.transform("nunique") == 1), mixes.transform("first"))
    tapped = frame[FREQUENCIES].notna().any(axis=1) | (frame[TAP_RECORDS] != "").any(axis=1)
    begun = cycled.groupby([frame[name] for name in SERIES]).cummax()
    for column, lost in (("specimen", cycled & (frame["specimen"] == "")), ("cycles", begun & ~cycled)):
        rows = (lost & tapped).to_numpy()
        answers = [table.row_answer("It is no freeze-thaw reading", rows, "ignore")]
        table.refuse(
            rows, f"This reading of a freeze-thaw test has no {column}", "Fill in the cell", column, answers
        )
    table.refuse(
        (cycled & frame.duplicated([*SERIES, "cycles"])).to_numpy(),
        "The specimen has two rows at this number of cycles",
        'Give each specimen its own name, and put repeated records in one cell: "a.wav; b.wav"',
        "cycles",
        [answer for header in table.unread for answer in telling_apart(table, header)],
    )
    # A specimen is often measured once: its sizes hold for its later rows that give none.
    earlier = frame[cycled].sort_values("cycles").groupby(SERIES)[[*SIZES, "gauge_length"]].ffill()
    bare = frame.index[cycled & frame[list(SIZES)].isna().all(axis=1)]
    frame.loc[bare, list(SIZES)] = earlier.loc[bare]
    frame["gauge_length"] = frame["gauge_length"].fillna(earlier["gauge_length"])
    return table


def telling_apart(table: Table, header: str) -> list[Answer]:
    """The answer that makes an unread column name specimens, if it changes just where their cycles go back.

    A date or an operator changes as the cycles go on.
    """
    cells = table.unread[header]
    rows = table.frame[[*SERIES, "cycles"]].assign(label=cells.filled_down(~cells.filled).codes)
    steps = rows.groupby(SERIES)[["cycles", "label"]].diff().dropna()
    back = steps["cycles"] <= 0
    free = [name for name in SERIES if not table.header(name)][:1]
    if back.any() and not back.all() and back.equals(steps["label"] != 0):
        return [
            Answer("It tells specimens apart", "column", f"{header}={name}", cautious=True) for name in free
        ]
    return []
