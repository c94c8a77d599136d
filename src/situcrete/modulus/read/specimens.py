"""The table of specimens, checked, with a column for every quantity."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from situcrete.core.glossary import Quantity, key, mentions, split_header
from situcrete.core.notices import Answer, Notice
from situcrete.core.settings import refuse_given
from situcrete.core.specimen_names import ESTIMATE_MARK, LEAST_SLENDERNESS
from situcrete.files.disk import linked_names
from situcrete.files.resume import is_own_output
from situcrete.modulus.columns import (
    DYNAMIC,
    DYNAMIC_MODULUS,
    FREQUENCIES,
    METHODS,
    SIZES,
    SPECIMEN_COLUMNS,
    TAP_RECORDS,
    TYPED_READINGS,
    WAVE_RECORDS,
    WAVES,
)
from situcrete.modulus.read.channels import captures
from situcrete.modulus.read.frost import read_with_failures, with_frequencies_named, with_series
from situcrete.modulus.record import Link, has_value
from situcrete.modulus.settings import ModulusSettings
from situcrete.tables.guards import unread_columns
from situcrete.tables.table import Table, TableInput

MOST_SPECIMENS = 100_000
_STANDING = 1.5  # a height over the other two sizes; a cylinder's length over its diameter
_MOST_APART = 0.02  # this project's own: of two measurements of one size or reading
_NO_REPEAT = 0.1  # readings so far apart are a slip, or another wave or mode
_MOST_SLENDER_PRISM = 3.3  # a longer one is broken in bending
_RECORDS = [*WAVE_RECORDS, *TAP_RECORDS]
# Settings, the columns of which they need one, and what those hold.
_NEEDS = (
    (["picker"], WAVE_RECORDS, "ultrasonic record"),
    (["band"], TAP_RECORDS, "record of a tap"),
    (["channel", "trigger_channel", "time_unit", "sample_rate"], _RECORDS, "record"),
    (["size_uncertainty"], list(SIZES), "size"),
    (["mass_uncertainty"], ["mass", "density"], "mass or density"),
    (["poisson"], ["mass", "density", *_RECORDS], "mass or density"),
    (["typed_uncertainty"], [*TYPED_READINGS, *DYNAMIC], "typed reading"),
    (["growth_equation"], ["age"], "age"),
    (["planned_cycles", "least_relative_modulus", "fell_apart"], ["cycles"], "freeze-thaw cycles"),
)


def read_specimens(given: TableInput | Table, settings: ModulusSettings) -> Table:
    """Its frame is indexed by position, and has every quantity. Cells that name records hold `Link`s."""
    table = with_frequencies_named(read_with_failures(given, settings), settings)
    if not any(name in table for name in (*TYPED_READINGS, *_RECORDS, *DYNAMIC, "stress_strain_record")):
        _ask_for_readings(table)
    if len(table) > MOST_SPECIMENS:
        raise table.error(f"The table has more than the limit of {MOST_SPECIMENS:,} rows", "Split it")
    notices = list(_repeats_that_differ(table))
    columns = {
        quantity.name: (table.texts if quantity.kind == "text" else table.numbers)(quantity.name)
        for quantity in SPECIMEN_COLUMNS
    }
    frame = pd.DataFrame({**columns, "failed": table.frame["failed"].to_numpy()})
    own_output = is_own_output(table.headers, [ESTIMATE_MARK])
    if own_output and "measured" not in key(table.header("measured_static_modulus") or ""):
        frame["measured_static_modulus"] = np.nan  # that column is our own estimate
    _settle_sizes(frame, table)
    table = with_series(replace(table, frame=frame))
    frame["specimen"] = frame["specimen"].where(frame["specimen"] != "", [f"row {row}" for row in table.rows])
    _check_rows(table, settings)
    notices += _strengths_from_loads(table)
    _link_records(table, settings)
    return table.with_notices(*notices, *(() if own_output else _unread_readings(table)))


def _ask_for_readings(table: Table) -> None:
    if "cycles" in table:
        table.require("frequency")
    for header in table.unread:
        if mentions(header, DYNAMIC_MODULUS):
            raise table.error(
                "The header does not say how this dynamic modulus was measured, and each method "
                "has its own equation for the static modulus",
                column=header,
                answers=[Answer(f"By {how}", "column", f"{header}={name}") for name, how in METHODS.items()],
            )
    readings = [table.schema[name] for name in table.schema.tried if table.schema[name].unit]
    with_units = (header for header in table.unread if split_header(header)[1])
    answers = [answer for header in with_units for answer in table.meanings_for(header, readings)]
    answers.append(Answer("Say which column it is", "column", "YOUR HEADER=p time (us)", example=True))
    cause = f"There is no record, transit time, velocity or frequency among: {', '.join(table.headers)}"
    raise table.error(cause, answers=[*answers, *table.other_encoding()])


def _repeats_that_differ(table: Table) -> Iterator[Notice]:
    for quantity in SPECIMEN_COLUMNS:
        if not quantity.repeats or not (names := table.series(quantity.name)):
            continue
        repeats = table.frame[names]
        spread = (repeats.max(axis=1) / repeats.min(axis=1) - 1).to_numpy()
        if int(names[-1].rpartition("_")[2]) > len(names) + 1:
            mend = "Repeats are numbered from 1. For several ages, give each a row of its own"
            raise table.error(
                f"The columns of {quantity.label} are not numbered as repeats", mend, column=names[-1]
            )
        if quantity.name in TYPED_READINGS:
            cause = f"The row's readings of the {quantity.label} differ by more than {100 * _NO_REPEAT:g} %"
            table.refuse(spread > _NO_REPEAT, cause, "Correct or empty the wrong one")
        if (spread > _MOST_APART).any():
            text = (
                f"The readings of the {quantity.label} in {table.rows_named(spread > _MOST_APART)} differ by "
                f"more than {100 * _MOST_APART:g} %. Their mean is used."
            )
            yield table.notice("sizes-differ", "warning", text)


def _settle_sizes(frame: pd.DataFrame, table: Table) -> None:
    """Turn the ways in which laboratories give sizes into a length, and a diameter or two sides."""
    # "150x150" may be a cube, and a prism of unlike sides may lie on either face: those stay unread.
    least, middle, most = np.sort([table.numbers(f"size_{side}") for side in "123"], axis=0)
    cylinder, prism = np.isnan(most) & (middle > _STANDING * least), middle <= (1 + _MOST_APART) * least
    prism &= ~np.isnan(most)
    bare, cube = frame[["length", "diameter", "width", "thickness"]].isna().all(axis=1), frame["cube_side"]
    for name, size in {
        "length": np.select([cylinder, prism], [middle, most], cube),
        "diameter": np.where(cylinder, least, np.nan),
        "width": np.where(prism, least, cube),
        "thickness": np.where(prism, middle, cube),
    }.items():
        frame[name] = frame[name].mask(bare, size)
    # A cylinder's or a disc's length is often called its height or thickness.
    upright = frame["diameter"].notna() & frame["length"].isna()
    frame["length"] = frame["length"].mask(upright, frame["thickness"]).fillna(frame["path_length"])
    frame["thickness"] = frame["thickness"].mask(upright)
    # A prism that stands is loaded and rung along its height. The pulse's path stays the length as written.
    standing = frame["thickness"] > _STANDING * np.maximum(frame["length"], frame["width"])
    frame["path_length"] = frame["path_length"].fillna(frame["length"].where(standing))
    frame.loc[standing, ["length", "thickness"]] = frame.loc[standing, ["thickness", "length"]].to_numpy()
    frame["path_length"] = frame["path_length"].mask(frame["path_length"] == frame["length"])


def _check_rows(table: Table, settings: ModulusSettings) -> None:
    filled = dict(zip(table.frame, has_value(table.frame).to_numpy().T, strict=True))
    table.refuse(
        filled["diameter"] & (filled["width"] | filled["thickness"]),
        "The specimen has a diameter and also a width or thickness",
        "Give a cylinder's length and diameter, or a prism's length, width and thickness",
        "diameter",
    )
    table.refuse(
        filled["comparator"] & filled["cycles"] & ~filled["gauge_length"],
        "A length change needs the gauge length",
        'Give the distance between the studs as "gauge length (mm)"',
        "comparator",
    )
    for wave in WAVES:
        time, reference = filled[f"{wave}_time"], filled[f"{wave}_reference"]
        if (pathless := (filled[f"{wave}_record"] | filled[f"{wave}_pick"] | time) & ~filled["length"]).any():
            sizes = table.schema["length"], table.schema["cube_side"]
            answers = [answer for header in table.unread for answer in table.meanings_for(header, sizes)]
            table.refuse(
                pathless, "A transit time needs its path length", "Give the length", "length", answers
            )
        table.refuse(
            reference & ~filled[f"{wave}_reference_time"],
            "The reference record has no reference time",
            f'Give the bar\'s time as "{wave} reference time (us)", or 0 for transducers face to face',
            f"{wave}_reference",
        )
        table.refuse(
            time & (table.numbers(f"{wave}_reference_time") > 0) & ~reference & ~filled[f"{wave}_zero_time"],
            "The reference time has no reference record, so it cannot correct the typed time",
            f'Give the reading through the bar, less the bar\'s own time, as "{wave} zero time (us)"',
            f"{wave}_reference_time",
        )
    for names, columns, what in _NEEDS:
        if not any(filled[column].any() for column in columns):
            refuse_given(settings, names, f"the table has no {what}")


def _strengths_from_loads(table: Table) -> Iterator[Notice]:
    """Fill in the load over the section, where no strength is typed and the shape needs no correction."""
    frame = table.frame
    wanted = frame["load"].notna() & frame["strength"].isna()
    if not wanted.any():
        return
    area = (np.pi * frame["diameter"] ** 2 / 4).fillna(frame["width"] * frame["thickness"])
    strength = 1000 * frame["load"] / area
    short = frame["length"] < LEAST_SLENDERNESS * frame["diameter"]
    beam = frame["length"] > _MOST_SLENDER_PRISM * np.minimum(frame["width"], frame["thickness"])
    for unfit, reason in (
        (area.isna(), "the section's size is not given"),
        (short, f"a cylinder under {LEAST_SLENDERNESS} diameters long needs a correction"),
        (beam, "so long a prism may have been broken in bending"),
        (~strength.between(0.05, 400), "it is not possible for this size; check the unit"),
    ):
        if (rows := (wanted & unfit).to_numpy()).any():
            text = f"The load in {table.rows_named(rows)} gives no strength: {reason}."
            yield table.notice("no-strength", "warning", text)
            wanted &= ~unfit
    frame["strength"] = frame["strength"].mask(wanted, strength)
    yield table.notice(
        "derived-column", "note", "Where none is typed, the strength is the load over the area."
    )


def _link_records(table: Table, settings: ModulusSettings) -> None:
    def links(cell: str, trigger: float) -> list[Link]:
        return [
            capture
            for written, file, channel in linked_names(cell)
            for capture in captures(Link(written, table.linked(file), channel, trigger), settings)
        ]

    frame = table.frame
    for name in filter(table.header, _RECORDS):
        triggers = frame["trigger_time"] * 1e-6 if name in WAVE_RECORDS else np.zeros(len(frame))
        frame[name] = pd.Series(map(links, frame[name], triggers), dtype=object)
    frame["stress_strain_record"] = frame["stress_strain_record"].map(
        lambda cell: cell and table.linked(cell)
    )


def _unread_readings(table: Table) -> Iterator[Notice]:
    """Warn of a column in the unit of a reading, or one that counts up from 0 as freeze-thaw cycles do."""

    def could_be(header: str, quantity: Quantity) -> bool:
        numbers = table.unread[header].numbers()
        if quantity.name == "cycles":
            return bool(
                np.nanmin(numbers) == 0 and len(set(numbers)) > 2 and table.frame["length"].isna().all()
            )
        if quantity.name == "p_zero_time" and len(set(numbers)) == 1:  # a delay is small, and never changes
            return bool(0.01 < abs(numbers[0]) / table.frame["p_time"].median() < 0.25)
        if split_header(header)[1]:
            return True
        frozen = quantity.unit == "Hz" and table.frame["cycles"].notna().any()
        return bool(frozen and np.abs(numbers / table.frame[FREQUENCIES].max(axis=1) - 1).min() < 0.25)

    return (replace(notice, severity="warning") for notice in unread_columns(table, could_be))
