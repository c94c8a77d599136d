"""`fit`: one model on all rows, with its error and interval measured on held-out groups."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import pandas as pd
from threadpoolctl import threadpool_limits

from situcrete.core.errors import InputError
from situcrete.estimators.conformal import margins
from situcrete.estimators.scores import metric_units, no_better_than_constant
from situcrete.models.lineup import line_up
from situcrete.models.model.training import folds
from situcrete.models.predictor import NO_INTERVAL, Fitted
from situcrete.models.read.specimens import Specimens, read_specimens
from situcrete.models.saved import Model, error_scale
from situcrete.models.settings import FitSettings
from situcrete.models.workers import validate
from situcrete.standards.published.catalogue import CATALOGUE
from situcrete.tables.table import TableInput


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Fit(Fitted):
    """A model fitted to all rows, to `save` or to `predict` with.

    Attributes
    ----------
    scores
        Its errors on held-out groups, in the target's unit.
    predictions
        Each row as predicted while its group was held out.
    ranges
        The values and categories that training covered.
    """

    scores: pd.DataFrame
    predictions: pd.DataFrame
    ranges: pd.DataFrame
    model: Model
    specimens: Specimens

    def units(self) -> Mapping[str, str]:
        unit = self.model.target.unit
        return metric_units(unit) | {"measured": unit, "held_out": unit}

    def predictor(self) -> Model:
        return self.model


def run_fit(table: TableInput, settings: FitSettings) -> Fit:
    """Measure the model's error by grouped folds, and then fit it to all rows."""
    specimens = read_specimens(table, settings)
    trial, caveats = line_up(specimens, [settings.model], settings)
    name, *others = trial.models
    if others:
        raise InputError("`model` takes one equation", f"Choose from: {', '.join(trial.models)}")
    if name in CATALOGUE:  # new rows then need only the equation's own inputs
        specimens = specimens.with_inputs([column for ((column, _),) in trial.grids[name].values()])
    trial = replace(trial, sample=(sample := specimens.sample))
    found = validate(trial, folds(sample.groups, settings.folds, trial.seed), "Measuring the error", settings)
    held_out, scores = found.predicted[name].sort_index(), found.summary()
    errors = error_scale(sample.target, sample.target) - error_scale(held_out.to_numpy(), sample.target)
    with threadpool_limits(1):
        parts = trial.trainer().choose(name)
    model = Model(
        name=name,
        target=specimens.target,
        inputs=list(specimens.columns.values()),
        margins=margins(errors, sample.groups),
        same_mixes=specimens.grouping.same_mixes,
        parts=parts,
        seed=settings.seed,
        sample=sample,
    )
    return Fit(
        settings=settings,
        sources=(specimens.sheet.table,),
        notices=(
            *no_better_than_constant(scores.r2[0]),
            *specimens.notices,
            *caveats,
            *([] if model.margins else [NO_INTERVAL]),
        ),
        predictions=specimens.row_table(held_out.to_frame("held_out")),
        scores=scores,
        ranges=model.ranges(),
        model=model,
        specimens=specimens,
    )
