"""Reading a table of mixes, and matching each to its control."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from situcrete.core.errors import InputError
from situcrete.core.notices import Answer, Notice
from situcrete.core.settings import refuse_given
from situcrete.core.wording import counted
from situcrete.files.resume import is_own_output
from situcrete.models.read.grouping import one_spelling, spelling_key
from situcrete.rubber.columns import CONTROLS, DYNAMIC_MODULUS, MEASURED, MIXES, REQUIREMENTS
from situcrete.rubber.settings import DesignSettings, RubberEstimateSettings, RubberSettings
from situcrete.tables.reading import read_table, settled
from situcrete.tables.schema import Schema
from situcrete.tables.table import Table, TableInput

MOST_SPECIMEN_TYPES = 20

_FROM_OPTIONS = ("control_strength", "control_density", "control_sand", "specimen_type", "required_strength")
_ABOUT_A_TABLE = ("column", "row", "cell", "empty", "sheet", "encoding", "confirm", "layout", "save_layout")
_SHARED_WITH_CONTROL = ["study", "series", "specimen_type", "water_binder_ratio", "age"]
_CONTROLS_DISAGREE = 1.25


@dataclass(frozen=True, eq=False)
class Mixes:
    """A table of mixes, in house units.

    Attributes
    ----------
    frame
        Each mix's `row`, and every quantity of the schema, empty where the table lacks it.
    sources
        The table, for the result's record; nothing where it is only made from typed options.
    """

    frame: pd.DataFrame
    table: Table
    notices: list[Notice]
    sources: tuple[Table, ...]

    def beside(self, results: pd.DataFrame) -> pd.DataFrame:
        """A row of results for each mix, and then the user's columns that were not read."""
        carried = self.table.carried().reset_index(drop=True)
        return results.join(carried.rename(columns={name: f"{name} (yours)" for name in results.columns}))


def read_mixes(table: TableInput | None, settings: RubberEstimateSettings) -> Mixes:
    """The mixes to estimate, from a table or else from the options."""
    if table is not None:
        if settings.rubber or settings.replacement:
            raise InputError("`rubber` and `replacement` take the place of a file", "Give one or the other")
        return _with_controls(_read(table, MIXES, settings), settings)
    if bool(settings.rubber) == bool(settings.replacement):
        mend = "Give a table of mixes, or `control_strength` with one of `rubber` and `replacement`"
        raise InputError("The rubber content is not known", mend)
    if settings.replacement and settings.control_sand is None:
        raise InputError("`replacement` is a share of the control's sand", "Give `control_sand` too")
    column = MIXES["rubber" if settings.rubber else "replacement"]
    amounts = settings.rubber or settings.replacement
    typed = {"mix": [settings.show(amount, column.unit) for amount in amounts], column.name: amounts}
    return _with_controls(_read(pd.DataFrame(typed), MIXES, settings, typed=True), settings)


def read_results(table: TableInput, settings: RubberSettings) -> Mixes:
    """The tested mixes to fit."""
    mixes = _with_controls(_read(table, MIXES, settings), settings)
    if (count := mixes.frame.specimen_type.nunique()) > MOST_SPECIMEN_TYPES:
        cause = f"There are {count} specimen types, and the limit is {MOST_SPECIMEN_TYPES}"
        raise mixes.table.error(cause, "Give each shape and size one name", column="specimen_type")
    return mixes


def read_requirements(table: TableInput | None, settings: DesignSettings) -> Mixes:
    """The mixes to design, each with its control and required strengths."""
    given = pd.DataFrame({"mix": ["mix"]}) if table is None else table
    mixes = _read(given, REQUIREMENTS, settings, typed=table is None)
    for name in ("control_strength", "required_strength"):
        missing, cause = ~(mixes.frame[name].to_numpy() > 0), f"The {REQUIREMENTS[name].label} is not known"
        if table is None and missing.any():
            raise InputError(cause, f"Give `{name}`, or a table of mixes")
        mixes.table.refuse(missing, cause, f"Fill it in, or give `{name}`", name)
    return mixes


def _read(given: TableInput, schema: Schema, settings: RubberSettings, *, typed: bool = False) -> Mixes:
    if typed:
        refuse_given(settings, _ABOUT_A_TABLE, "no table is given")
    table = settled(read_table(given, schema, settings), settings)
    if is_own_output(table.headers):
        raise table.error("This table holds estimates, not measurements", "Give the table of mixes itself")
    notices = list(_doubtful_doses(table) if table.grid.file else ())
    filled = (table.frame.notna() & table.frame.ne("")).any(axis=1).to_numpy()
    if filled.any() and not filled.all():
        text = f"Not read as a mix, with nothing in any column that is used: {table.rows_named(~filled)}."
        table = table.with_rows(filled).with_notices(Notice("rows-left-out", "note", text))
    columns = {
        quantity.name: one_spelling(pd.Series(table.texts(quantity.name)))
        if quantity.kind == "text"
        else table.numbers(quantity.name)
        for quantity in schema.quantities
    }
    frame = pd.DataFrame(columns).assign(row=table.rows)
    frame["mix"] = frame.mix.mask(frame.mix == "", "row " + frame.row.astype(str))
    for name in _FROM_OPTIONS:
        if (option := getattr(settings, name, None)) is not None:
            notices += _fill_from_option(frame, table, name, option)
    return Mixes(frame, table, notices, () if typed else (table,))


def _doubtful_doses(table: Table) -> Iterator[Notice]:
    """Rubber may be written as a mass, a percentage or a fraction, and small numbers do not tell which."""
    for column in table.layout.columns_of("rubber"):
        if column.unit_guessed and 0 < table.frame.rubber.max() <= 100:
            answers = [
                Answer("It is a mass", "column", f"{column.header}=rubber (kg/m3)"),
                Answer("It is the share of the sand's volume", "column", f"{column.header}=replacement (%)"),
            ]
            raise table.error(
                "The column has no unit, and could be a mass or a percentage",
                column="rubber",
                answers=answers,
            )
    if "replacement" in table and 0 < table.frame.replacement.max() < 1:
        text = "Every replacement is under 1 %. If 0.3 stands for 30 %, write 30."
        if table.layout.columns_of("replacement")[0].unit_guessed:
            raise table.error(text, 'Head the column "replacement (%)"', column="replacement")
        yield table.notice("small-replacement", "warning", text, column="replacement")


def _fill_from_option(frame: pd.DataFrame, table: Table, name: str, given: float | str) -> Iterator[Notice]:
    """An option fills empty cells. It is refused where it fills none and the table says otherwise."""
    label, empty = table.schema[name].label, frame[name].isna() | frame[name].eq("")
    frame[name] = cells = frame[name].mask(empty, given)
    same = (
        cells.map(spelling_key) == spelling_key(given) if isinstance(given, str) else np.isclose(cells, given)
    )
    if same.all():
        return
    answers = [Answer(f"The typed {label} holds for every mix", "column", f"{table.header(name)}=ignore")]
    if not empty.any():
        cause = f"The table gives every mix a {label}, so `{name}` would not be used"
        raise table.error(cause, "Leave it out, or set the column aside", column=name, answers=answers)
    own = table.rows_named(~np.asarray(same))
    text = f"The typed {label} fills only empty cells. The table's own is used for {own}."
    yield table.notice("option-fills-gaps", "warning", text, column=name, answers=answers)


def _with_controls(mixes: Mixes, settings: RubberSettings) -> Mixes:
    frame, table, notices = mixes.frame, mixes.table, mixes.notices
    table.require("rubber", "replacement")
    for quantity in (*MEASURED, *CONTROLS, DYNAMIC_MODULUS):
        if (zero := frame[quantity.name].to_numpy() == 0).any():
            frame.loc[zero, quantity.name] = np.nan
            text = f"A {quantity.label} of 0 is taken as not measured: {table.rows_named(zero)}."
            notices.append(Notice("zero-as-empty", "warning", text))
    sand_out = (frame.replacement / 100 * frame.control_sand).mask(frame.replacement == 0, 0.0)
    frame["aggregate_removed"] = frame.aggregate_removed.fillna(sand_out)
    frame["rubber"] = frame.rubber.fillna(sand_out * settings.rubber_density / settings.aggregate_density)
    mend = "Give its mass in a cubic metre (0 for a control), or the replacement and the control sand"
    table.refuse(frame.rubber.isna().to_numpy(), "The rubber content is not known", mend)
    notices += _match_controls(frame, table)
    return mixes


def _match_controls(frame: pd.DataFrame, table: Table) -> Iterator[Notice]:
    """Fill each empty control cell with the mean of the rows that have no rubber but are otherwise alike."""
    series = frame.round(6).groupby(_SHARED_WITH_CONTROL, dropna=False).ngroup()
    measured, aggregates = [quantity.name for quantity in MEASURED], ["fine_aggregate", "coarse_aggregate"]
    controls = frame[measured + aggregates].where(frame.rubber == 0).groupby(series)
    means = controls.transform("mean")
    matched = frame.control_strength.isna() & means.strength.notna() & (frame.rubber > 0)
    frame.update(means.add_prefix("control_"), overwrite=False)
    removed = (means[aggregates] - frame[aggregates]).sum(axis=1, min_count=1).clip(lower=0)
    frame["aggregate_removed"] = frame.aggregate_removed.fillna(removed.mask(frame.rubber == 0, 0.0))
    if matched.any():
        alike = [MIXES[name].label for name in _SHARED_WITH_CONTROL if frame[name].nunique() > 1]
        same = f" and the same {', '.join(alike)}" if alike else ""
        count = counted(matched.sum(), "row")
        text = f"The control for {count} is the mean of the rows with no rubber{same}."
        yield Notice("matched-controls", "warning", text)
    ratio = controls.strength.transform("max") / controls.strength.transform("min")
    doubts = {
        "The controls averaged for {} differ by more than a quarter. If they are different mixes, tell them "
        "apart with a series column.": matched & (ratio > _CONTROLS_DISAGREE),
        "The control strength given for {} is used, though it is more than a quarter above that of the rows "
        "with no rubber.": frame.control_strength / means.strength > _CONTROLS_DISAGREE,
    }
    for text, rows in doubts.items():
        if rows.any():
            yield Notice("unlike-controls", "warning", text.format(table.rows_named(rows.to_numpy())))
