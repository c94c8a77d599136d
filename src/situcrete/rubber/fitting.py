"""Fitting every relation that a user's table has the columns for, for each specimen type."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from situcrete.core.errors import InputError
from situcrete.core.notices import Notice
from situcrete.core.progress import track
from situcrete.core.wording import rows_named
from situcrete.estimators.equation.training import ValidatedFit
from situcrete.result import Result
from situcrete.rubber.model.relations import RELATIONS, Relation
from situcrete.rubber.model.training import fit_relation
from situcrete.rubber.model.volumes import with_rubber_space
from situcrete.rubber.notices import refuse_idle_densities
from situcrete.rubber.read.mixes import read_results
from situcrete.rubber.saved import FittedRelation, set_document
from situcrete.rubber.settings import RubberSettings
from situcrete.tables.table import TableInput

_FEWEST_STUDIES = 3
_UNTYPED = "type not stated"


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class RubberFit(Result):
    """The relations that a table's columns allow, in MPa, GPa (moduli) and kg/m³.

    Attributes
    ----------
    equations
        Each one for each specimen type, with its held-out R², RMSE and MAPE.
    coefficients
        Their values and standard errors.
    predictions
        Each row's measured, fitted and held-out value.
    not_fitted
        The relations that had too few or too similar rows, with the reason.
    relations
        What `estimate_rubber` and `design_rubber` take as `equations`.
    """

    equations: pd.DataFrame
    coefficients: pd.DataFrame
    predictions: pd.DataFrame
    not_fitted: pd.DataFrame
    relations: tuple[FittedRelation, ...]
    held_out_by: str

    def units(self) -> Mapping[str, str]:
        return {"mape": "%"}

    def facts(self) -> Mapping[str, Any]:
        return {"held_out_by": self.held_out_by}

    def document(self) -> Mapping[str, Any]:
        return set_document(self.relations)


def run_fit(table: TableInput, settings: RubberSettings) -> RubberFit:
    """Fit each relation that the table has the columns for."""
    mixes = read_results(table, settings)
    frame, held_out_by = _grouped(with_rubber_space(mixes.frame, settings))
    refuse_idle_densities(frame, settings)
    tasks, origin = list(_tasks(frame)), mixes.sources[0].name
    relations, tables, failed = [], [], []
    for relation, specimen_type, rows in track(tasks, "Fitting relations", len(tasks)):
        try:
            fit = fit_relation(relation, rows)
        except InputError as error:
            failed.append((relation.name, specimen_type, error.cause))
            continue
        mape = None if np.isnan(fit.scores["mape"]) else fit.scores["mape"]
        groups = rows.group.nunique()
        relations.append(
            FittedRelation(relation.name, specimen_type, fit.equation, origin, len(rows), groups, mape)
        )
        tables.append(_tables(relations[-1], fit, rows))
    if not relations:
        raise _nothing_fitted(failed, origin)
    equations, coefficients, predictions = (
        pd.concat(parts, ignore_index=True) for parts in zip(*tables, strict=True)
    )
    return RubberFit(
        settings=settings,
        sources=mixes.sources,
        notices=(*mixes.notices, *_notices(frame, equations, predictions, held_out_by)),
        equations=equations,
        coefficients=coefficients,
        predictions=predictions,
        not_fitted=pd.DataFrame(failed, columns=["relation", "specimen_type", "reason"]),
        relations=tuple(relations),
        held_out_by=held_out_by,
    )


def _grouped(frame: pd.DataFrame) -> tuple[pd.DataFrame, str]:
    """Studies are held out where there are enough; otherwise a mix, with all its ages and specimens."""
    if frame.study[frame.study != ""].nunique() >= _FEWEST_STUDIES:
        return frame.assign(group=frame.study.replace("", "study not stated")), "study"
    recipe = frame[["study", "series", "water_binder_ratio", "rubber"]].round(3)
    return frame.assign(group=recipe.groupby(list(recipe), dropna=False).ngroup() + 1), "mix"


def _tasks(frame: pd.DataFrame) -> Iterator[tuple[Relation, str, pd.DataFrame]]:
    """Each relation with each specimen type's rows; and with all rows, where the type does not matter."""
    typed = (frame.specimen_type != "").any()
    types = frame.specimen_type.replace("", _UNTYPED)
    for relation in RELATIONS.values():
        rows = relation.usable_rows(frame)
        parts = list(rows.groupby(types)) if typed else []
        pooled = not typed or not relation.by_specimen
        if len(parts) > 1 or not pooled:
            yield from ((relation, str(name), part) for name, part in parts)
        if pooled and len(rows):
            yield relation, "", rows


def _tables(relation: FittedRelation, fit: ValidatedFit, rows: pd.DataFrame) -> list[pd.DataFrame]:
    """One relation's part of `equations`, `coefficients` and `predictions`."""
    target = fit.equation.target
    summary = {
        "equation": [fit.equation.text()],
        "unit": target.unit,
        "rows": relation.rows,
        "groups": relation.groups,
        **{name: fit.scores[name] for name in ("r2", "rmse", "mape")},
        "has_interval": fit.equation.margins is not None,
    }
    tested = pd.DataFrame({"row": rows.row, "group": rows.group.astype(str), "measured": rows[target.name]})
    predictions = tested.assign(fitted=fit.fitted, held_out=fit.held_out, unit=target.unit)
    names = {"relation": relation.name, "specimen_type": relation.specimen_type}
    return [pd.DataFrame({**names, **dict(table)}) for table in (summary, fit.coefficients, predictions)]


def _notices(
    frame: pd.DataFrame, equations: pd.DataFrame, predictions: pd.DataFrame, held_out_by: str
) -> Iterator[Notice]:
    idle = (frame.rubber > 0) & ~frame.row.isin(predictions.row)
    if idle.any():
        text = f"No relation could use {rows_named(frame.row[idle])}: a control or a result is missing."
        yield Notice("rows-left-out", "warning", text)
    if held_out_by != "study":
        text = "With fewer than three studies, the errors and intervals hold only for these same materials."
        yield Notice("few-studies", "warning", text)
    if bare := (~equations.has_interval).sum():
        text = (
            f"{bare} of the equations will give no 90 % interval. It needs nine results, from three groups."
        )
        yield Notice("no-interval", "warning", text)


def _nothing_fitted(failed: list[tuple[str, str, str]], file: str) -> InputError:
    if failed:
        name, _, reason = failed[0]
        return InputError(f"No relation can be fitted. For {name}: {reason}", "Add more mixes", file=file)
    mend = "Give the rubber content and a strength, modulus or density, with rows for the controls (rubber 0)"
    return InputError("No relation has its columns in this table", mend, file=file)
