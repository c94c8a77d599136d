"""Any table of specimens as inputs, a target and groups."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import pandas as pd

from situcrete.core.arrays import Ints
from situcrete.core.notices import Answer, Notice, Severity
from situcrete.models.read import leakage
from situcrete.models.read.columns import Column, Sheet, unused_columns
from situcrete.models.read.grouping import Grouping, column_groupings, unlabelled_grouping
from situcrete.models.sample import MOST_LEVELS, Sample, sorted_sample
from situcrete.models.settings import LearningSettings
from situcrete.tables.table import TableInput

FEWEST_ROWS, MOST_ROWS, MOST_INPUTS = 6, 500_000, 200


@dataclass(frozen=True, eq=False)
class Specimens:
    """A table that is ready to learn from.

    Attributes
    ----------
    positions
        Where each of the sample's rows is in `sheet`.
    columns
        Each input, by its header.
    """

    sheet: Sheet
    sample: Sample
    positions: Ints
    target: Column
    columns: dict[str, Column]
    grouping: Grouping
    notices: tuple[Notice, ...]

    @property
    def rows(self) -> Ints:
        """The number that each of the sample's rows has in the file."""
        return self.sheet.table.rows[self.positions]

    def input_named(self, name: str) -> str:
        """The input that a user means."""
        if (header := self.sheet.find(name)) not in self.columns:
            raise self.sheet.error("This column is not an input", "Add it to `inputs`", column=header)
        return self.columns[header].name

    def unit_of(self, name: str) -> str:
        """The unit of an input, or of the target."""
        return next(column.unit for column in (*self.columns.values(), self.target) if column.name == name)

    def numbers(self) -> pd.DataFrame:
        """The numeric inputs, and then the target."""
        return self.sample.inputs.select_dtypes("number").assign(**{self.target.name: self.sample.target})

    def with_inputs(self, names: list[str]) -> "Specimens":
        """The same rows, with only these inputs."""
        columns = {header: column for header, column in self.columns.items() if column.name in names}
        inputs = self.sample.inputs[[column.name for column in columns.values()]]
        return replace(self, columns=columns, sample=replace(self.sample, inputs=inputs))

    def row_table(self, results: pd.DataFrame) -> pd.DataFrame:
        """Results, indexed by place in the sample, beside each row's number, group and measured target."""
        groups = self.grouping.labels[self.positions].to_numpy()
        rows = pd.DataFrame({"row": self.rows, "group": groups, "measured": self.sample.target})
        in_file_order = rows.iloc[self.positions.argsort()]
        return in_file_order.join(results, how="inner").reset_index(drop=True)


def read_specimens(table: TableInput, settings: LearningSettings) -> Specimens:
    """The rows that have a target. Columns that would fool a model are left out, unless asked for."""
    sheet = Sheet(table, settings)
    target_header, goal, target = _read_target(sheet, settings)
    asked = list(map(sheet.find_measured, settings.inputs))
    labelled = column_groupings(sheet, settings.group, target, [target_header, *asked])
    # Of the columns that name a batch, the age is still an input.
    labels = [header for found in labelled for header in found.headers if not sheet.holds_ages(header)]
    taken = {target_header, *(header for header in labels if header in labelled[0].headers)}
    if clash := sorted(taken.intersection(asked)):
        raise sheet.error(
            "The target or group cannot be an input", "Take it out of `inputs`", column=clash[0]
        )
    others = [header for header in sheet.cells if header not in taken]
    headers = [header for header in others if header in asked] or others
    if len(headers) > MOST_INPUTS:
        raise sheet.error(f"There are {len(headers)} inputs", f"Choose up to {MOST_INPUTS} with `inputs`")
    doubts = {header: leakage.excluded_by_name(header) for header in headers}
    doubts |= {header: "an identifier" for header in headers if header in labels}
    doubts |= {header: "worked out by situcrete" for header in headers if header in sheet.estimates}
    columns, values = {}, {}
    for header in headers:
        if asked or not doubts[header]:
            columns[header] = sheet.describe(header)
            values[header] = sheet.read(header, columns[header])[target.index]
            doubts[header] = doubts[header] or leakage.excluded_by_values(
                columns[header], values[header], goal, target
            )
    kept = [header for header in columns if asked or not doubts[header]]
    doubts |= dict.fromkeys(
        leakage.worked_from_target(pd.DataFrame(values)[kept], target), "worked out from the target"
    )
    columns = {header: columns[header] for header in kept if asked or not doubts[header]}
    if not columns:
        cause = f"No column is left as an input: {_by_reason(doubts) or 'the table has only the target'}"
        raise sheet.error(cause, "Add readings, or name the inputs with `inputs`")
    inputs = pd.DataFrame({column.name: values[header] for header, column in columns.items()})
    in_use = [target_header, *headers]
    grouping = labelled[0] if labelled else unlabelled_grouping(sheet, inputs, in_use, target)
    close = [
        column.name
        for column in columns.values()
        if leakage.is_suspiciously_close(column, inputs[column.name], goal, target)
    ]
    notices = (
        *sheet.rows_left_out(target, f"no {goal.name}"),
        *_doubt_notices(doubts, inputs, close, asked=bool(asked)),
        *unused_columns(header for header in others if header not in headers),
        *_encoding_notices(inputs),
        grouping.notice(),
    )
    return Specimens(sheet, *sorted_sample(inputs, target, grouping.labels), goal, columns, grouping, notices)


def _read_target(sheet: Sheet, settings: LearningSettings) -> tuple[str, Column, pd.Series]:
    if not settings.target:
        raise sheet.error(
            "The column to predict is not named", f"Give `target`, one of: {', '.join(sheet.cells)}"
        )
    header = sheet.find_measured(settings.target)
    column = sheet.describe(header, numeric=True)
    target = sheet.read(header, column).dropna()
    if not FEWEST_ROWS <= len(target) <= MOST_ROWS:
        mend = f"A model needs {FEWEST_ROWS} to {MOST_ROWS:,}"
        raise sheet.error(f"{len(target)} rows have a value to learn from", mend, column=header)
    if target.nunique() < 2:
        raise sheet.error(
            "Every row has the same value, so there is nothing to predict",
            "Choose another `target`",
            column=header,
        )
    return header, column, target


def _by_reason(doubts: dict[str, str]) -> str:
    """Such as '"fc_cube", "load" (a copy of the target); "No." (an identifier)'."""
    return "; ".join(
        ", ".join(f'"{header}"' for header in doubts if doubts[header] == reason) + f" ({reason})"
        for reason in dict.fromkeys(filter(None, doubts.values()))
    )


def _doubt_notices(
    doubts: dict[str, str], inputs: pd.DataFrame, close: list[str], *, asked: bool
) -> Iterator[Notice]:
    """The columns that could fool a model, and the inputs that are `close` to being copies of the target."""
    choice = (Answer("These are the inputs", "inputs", ",".join(inputs.columns), example=True),)
    if reasons := _by_reason(doubts):
        lead = (
            "Used as asked, though they may make the errors look too small" if asked else "Not used as inputs"
        )
        yield Notice("doubtful-inputs", "warning" if asked else "note", f"{lead}: {reasons}.", answers=choice)
    if close and not asked:
        text = (
            f"Used, though as close to the target as a copy would be: {', '.join(close)}. "
            "If it was worked out from the target, the errors here are too small."
        )
        yield Notice("close-to-target", "warning", text, answers=choice)


def _encoding_notices(inputs: pd.DataFrame) -> Iterator[Notice]:
    """Whatever reaches the models in another form than it has in the table."""
    texts = [
        f"{name} ({count})" if count <= MOST_LEVELS else f"{name} (the {MOST_LEVELS} commonest of {count})"
        for name, count in inputs.select_dtypes(exclude="number").nunique().items()
    ]
    if texts:
        yield Notice("categories", "note", f"Read as categories, not numbers: {', '.join(texts)}.")
    yield from gaps_filled(inputs, "note")


def gaps_filled(inputs: pd.DataFrame, severity: Severity) -> list[Notice]:
    """A notice that counts each input's empty cells, if there are any."""
    gaps = ", ".join(f"{name} ({count})" for name, count in inputs.isna().sum().items() if count)
    text = f"An empty number is filled with its column's median, and empty text has no category: {gaps}."
    return [Notice("gaps-filled", severity, text)] if gaps else []
