"""Running a trial's splits: here, on every core, or on a Dask cluster."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from typing import Any

import pandas as pd
from joblib import Parallel, cpu_count, delayed, parallel_config
from threadpoolctl import threadpool_limits

from situcrete.core.errors import InputError
from situcrete.core.extras import require
from situcrete.core.progress import track
from situcrete.core.settings import refuse_given
from situcrete.models.model.training import Split
from situcrete.models.model.validation import Trial, Validation, run_split
from situcrete.models.settings import LearningSettings
from situcrete.standards.published.catalogue import CATALOGUE

Work = Callable[[Trial, Split], Any]

_CONNECTION_SECONDS = 10
# For these, starting more processes would take longer than the work.
_QUICK_MODELS = {"mean", "linear", "power_law", "ridge", "knn", "svr_linear", *CATALOGUE}


def validate(trial: Trial, splits: Sequence[Split], label: str, settings: LearningSettings) -> Validation:
    """Train the trial's models on each split, and predict the rows that it holds out."""
    predicted, records = zip(*run_splits(run_split, trial, splits, label, settings), strict=True)
    by_split = [table.assign(split=number) for number, table in enumerate(records, start=1)]
    return Validation(trial, splits, pd.concat(predicted), pd.concat(by_split, ignore_index=True))


def run_splits(
    work: Work, trial: Trial, splits: Sequence[Split], label: str, settings: LearningSettings
) -> list[Any]:
    """What `work` gives for each split, in order. `label` is shown with the progress."""
    task = partial(_on_one_thread, work, trial)
    if settings.scheduler:
        refuse_given(settings, ["workers"], "the scheduler has its own workers")
        return _on_cluster(task, splits, label, settings.scheduler)
    workers = settings.workers or (1 if _QUICK_MODELS.issuperset(trial.models.values()) else cpu_count())
    with parallel_config("loky", n_jobs=workers, max_nbytes=None, inner_max_num_threads=1):
        outcomes = Parallel(return_as="generator")(map(delayed(task), splits))
        try:
            return list(track(outcomes, label, len(splits)))
        except BaseException as error:
            outcomes.throw(error)  # joblib stops its workers; merely abandoned, it would also warn
            raise


def _on_one_thread(work: Work, trial: Trial, split: Split) -> Any:
    """Cores are not oversubscribed, and sums do not depend on how many there are."""
    with threadpool_limits(1):
        return work(trial, split)


def _on_cluster(task: partial[Any], splits: Sequence[Split], label: str, address: str) -> list[Any]:
    """Straight to Dask: joblib's backend keeps the work here if the cluster has only one thread."""
    distributed = require("distributed", "dask")
    with ExitStack() as stack:
        try:
            client = stack.enter_context(distributed.Client(address, timeout=_CONNECTION_SECONDS))
            client.wait_for_workers(1, timeout=_CONNECTION_SECONDS)
        except (OSError, ValueError) as error:
            cause = f'No Dask scheduler with a worker answers at "{address}"'
            raise InputError(cause, "Give the address that `dask scheduler` prints") from error
        futures = client.map(task, splits, pure=False)
        return list(track((future.result() for future in futures), label, len(splits)))
