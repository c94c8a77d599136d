"""Any table of specimens as inputs, a target and groups."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from situcrete.core.arrays import Floats, Ints
from situcrete.core.notices import Answer, Notice
from situcrete.core.wording import listed, rows_named
from situcrete.files.questions import settled
from situcrete.files.sheet import TableInput, open_table
from situcrete.files.source import Source
from situcrete.models.read import leakage
from situcrete.models.read.columns import Column, describe
from situcrete.models.read.grouping import Grouping, column_groupings, unlabelled_grouping
from situcrete.models.read.recipes import holds_ages
from situcrete.models.sample import MOST_LEVELS, Sample, sorted_sample
from situcrete.models.settings import LearningSettings

FEWEST_ROWS, MOST_ROWS, MOST_INPUTS = 6, 500_000, 200


@dataclass(frozen=True, eq=False)
class Specimens:
    """positions: where each of the sample's rows is in `source`. columns: each input, by header."""

    source: Source
    sample: Sample
    positions: Ints
    target: Column
    columns: dict[str, Column]
    grouping: Grouping
    notices: tuple[Notice, ...]

    @property
    def rows(self) -> Ints:
        """The number that each of the sample's rows has in the file."""
        return self.source.rows[self.positions]

    def input_named(self, name: str) -> str:
        """The input that a user means."""
        header = self.source.find(name)
        if header not in self.columns:
            raise self.source.error("This column is not an input", "Add it to `inputs`", column=header)
        return self.columns[header].name

    def unit_of(self, name: str) -> str:
        """An input's unit."""
        return next(column.unit for column in self.columns.values() if column.name == name)

    def with_inputs(self, names: list[str]) -> "Specimens":
        """The same rows, with only these inputs."""
        columns = {header: column for header, column in self.columns.items() if column.name in names}
        inputs = self.sample.inputs[[column.name for column in columns.values()]]
        return replace(self, columns=columns, sample=replace(self.sample, inputs=inputs))

    def row_table(self, **columns: Floats | Ints) -> pd.DataFrame:
        """Each row's number, group and measured target beside `columns`, in the file's order."""
        rows = {
            "row": self.rows,
            "group": self.grouping.labels[self.positions].to_numpy(),
            "measured": self.sample.target,
        }
        return pd.DataFrame(rows | columns).sort_values("row", ignore_index=True)


def read_specimens(table: TableInput, settings: LearningSettings) -> Specimens:
    source = settled(open_table(table, settings), settings)
    target_header, target_column, target = _read_target(source, settings)
    notices = []
    if len(missing := np.delete(source.rows, target.index)):
        text = f"Left out, with no {target_column.name}: {rows_named(missing)}."
        notices.append(Notice("rows-left-out", "note", text))
    in_use = {target_header, *map(source.find, settings.inputs)}
    labelled = column_groupings(source, settings.group, target, in_use)
    grouping = labelled[0] if labelled else None
    # Of the columns that name a batch, the age is still an input.
    labels = {header for found in labelled for header in found.headers if not _is_age(source, header)}
    taken = {target_header, *(labels.intersection(grouping.headers) if grouping else ())}
    columns, inputs, of_inputs = _read_inputs(source, settings, taken, labels, target_column, target)
    if grouping is None:
        unasked = [each for each in source.headers if settings.inputs and each not in in_use]
        grouping = unlabelled_grouping(source, inputs, unasked, target)
    sample, positions = sorted_sample(inputs, target, grouping.labels)
    notices += [*of_inputs, grouping.notice()]
    return Specimens(source, sample, positions, target_column, columns, grouping, tuple(notices))


def _read_target(source: Source, settings: LearningSettings) -> tuple[str, Column, pd.Series]:
    if not settings.target:
        raise source.error("No target is named", f"Give `target`, one of: {', '.join(source.headers)}")
    header = source.find(settings.target)
    _refuse_estimate(source, header)
    column = describe(source, header, numeric=True)
    target = column.read(source, header).dropna()
    if not FEWEST_ROWS <= len(target) <= MOST_ROWS:
        mend = f"Give {FEWEST_ROWS} to {MOST_ROWS:,}"
        raise source.error(f"{len(target)} rows have a value to learn from", mend, column=header)
    if target.nunique() < 2:
        raise source.error("Every row has the same value", "Choose another `target`", column=header)
    return header, column, target


def _is_age(source: Source, header: str) -> bool:
    return source.number_share(header) == 1 and holds_ages(header, pd.Series(source.numbers(header)))


def _refuse_estimate(source: Source, header: str) -> None:
    if header in leakage.derived_headers(source):
        cause = "This column was worked out by situcrete, not measured, so no model may learn from it"
        raise source.error(cause, "Choose a measured column", column=header)


def _read_inputs(
    source: Source,
    settings: LearningSettings,
    taken: set[str],
    labels: set[str],
    goal: Column,
    target: pd.Series,
) -> tuple[dict[str, Column], pd.DataFrame, list[Notice]]:
    asked = [source.find(name) for name in settings.inputs]
    for header in asked:
        _refuse_estimate(source, header)
        if header in taken:
            raise source.error(
                "The target or group cannot be an input", "Take it out of `inputs`", column=header
            )
    headers = [header for header in source.headers if header in asked or not (asked or header in taken)]
    if len(headers) > MOST_INPUTS:
        raise source.error(f"There are {len(headers)} inputs", f"Choose up to {MOST_INPUTS} with `inputs`")
    derived = leakage.derived_headers(source)
    columns, values = {}, {}
    reasons: dict[str, list[str]] = {}
    for header in (each for each in headers if each not in derived):
        reason = "an identifier" if header in labels else leakage.excluded_by_name(header)
        if asked or not reason:
            column = describe(source, header)
            read = column.read(source, header)[target.index]
            reason = reason or leakage.excluded_by_values(column, read, goal, target)
            if asked or not reason:
                columns[header], values[column.name] = column, read
        if reason:
            reasons.setdefault(reason, []).append(f'"{header}"')
    for name in leakage.worked_from_target(pd.DataFrame(values), target):
        header = next(header for header, each in columns.items() if each.name == name)
        reasons.setdefault("worked out from the target", []).append(f'"{header}"')
        if not asked:
            del columns[header], values[name]
    excluded = "; ".join(f"{', '.join(named)} ({reason})" for reason, named in reasons.items())
    if not columns:
        cause = "No column is left as an input" + (f": {excluded}" if excluded else "")
        raise source.error(cause, "Add readings, or name the inputs with `inputs`")
    lead = "Used as asked, though doubtful" if asked else "Not used as inputs"
    choice = (Answer("These are the inputs", "inputs", ",".join(values), example=True),)
    doubt = Notice("doubtful-inputs", "warning" if asked else "note", f"{lead}: {excluded}.", answers=choice)
    notices = [doubt] if excluded else []
    if asked and (rest := [f'"{each}"' for each in source.headers if each not in {*asked, *taken}]):
        notices.append(Notice("unread-column", "note", f"Not among the inputs asked for: {listed(rest)}."))
    if ours := [header for header in headers if header in derived]:
        text = f"Never inputs, because situcrete worked them out: {', '.join(ours)}."
        notices.append(Notice("estimates-left-out", "note", text))
    close = [
        each.name
        for each in columns.values()
        if leakage.is_suspiciously_close(each, values[each.name], goal, target)
    ]
    if close and not asked:
        text = (
            f"Used, though as close to the target as a copy would be: {', '.join(close)}. "
            "If it was worked out from the target, the errors here are too small."
        )
        notices.append(Notice("close-to-target", "warning", text, answers=choice))
    return columns, pd.DataFrame(values), [*notices, *_reading_notices(values)]


def _reading_notices(inputs: dict[str, pd.Series]) -> Iterator[Notice]:
    """Whatever reaches the models in another form than it has in the table."""
    counts = {name: each.nunique() for name, each in inputs.items() if not is_numeric_dtype(each)}
    texts = [
        f"{name} ({count})" if count <= MOST_LEVELS else f"{name} (the {MOST_LEVELS} commonest of {count})"
        for name, count in counts.items()
    ]
    if texts:
        yield Notice("categories", "note", f"Read as categories, not numbers: {', '.join(texts)}.")
    if gaps := [f"{name} ({count})" for name, each in inputs.items() if (count := each.isna().sum())]:
        yield Notice(
            "gaps-filled", "note", f"Gaps take the training rows' median, or no category: {', '.join(gaps)}."
        )
