"""Running independent pieces of work: here, on every core, or on a Dask cluster."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from typing import Any, TypeVar

from joblib import Parallel, cpu_count, delayed, parallel_config
from threadpoolctl import threadpool_limits

from situcrete.core.errors import InputError
from situcrete.core.extras import require
from situcrete.core.progress import track
from situcrete.core.settings import refuse_given
from situcrete.models.model.splits import Split
from situcrete.models.model.validation import Outcomes, Trial, run_split
from situcrete.models.settings import LearningSettings

Done = TypeVar("Done")

_CONNECTION_SECONDS = 10


def validate(
    trials: Sequence[Trial], splits: Sequence[Split], label: str, settings: LearningSettings
) -> list[Outcomes]:
    """For each trial, its models' outcomes on every split."""
    tasks = [(trial, split, settings.seed) for trial in trials for split in splits]
    light = all(trial.is_quick for trial in trials)
    done = run_all(run_split, tasks, label, settings, light=light)
    batches = (done[start : start + len(splits)] for start in range(0, len(done), len(splits)))
    return [{model: [by_model[model] for by_model in batch] for model in batch[0]} for batch in batches]


def run_all(
    work: Callable[..., Done],
    tasks: Sequence[tuple[Any, ...]],
    label: str,
    settings: LearningSettings,
    *,
    light: bool = False,
) -> list[Done]:
    """Call `work` on each task's arguments, in order. `light` work is not worth starting processes for."""
    if settings.scheduler:
        refuse_given(settings, ["workers"], "the scheduler has its own workers")
        return _on_cluster(work, tasks, label, settings.scheduler)
    workers = settings.workers or (1 if light else cpu_count())
    with parallel_config("loky", n_jobs=workers, max_nbytes=None, inner_max_num_threads=1):
        outcomes = Parallel(return_as="generator")(delayed(_on_one_thread)(work, *task) for task in tasks)
        try:
            return list(track(outcomes, label, len(tasks)))
        except BaseException as error:
            outcomes.throw(error)  # joblib stops its workers; merely abandoned, it would also warn
            raise


def _on_one_thread(work: Callable[..., Done], *arguments: Any) -> Done:
    """Cores are not oversubscribed, and sums do not depend on how many there are."""
    with threadpool_limits(1):
        return work(*arguments)


def _on_cluster(
    work: Callable[..., Done], tasks: Sequence[tuple[Any, ...]], label: str, address: str
) -> list[Done]:
    """Straight to Dask: joblib's backend keeps the work here if the cluster has only one thread."""
    distributed = require("distributed", "dask")
    with ExitStack() as stack:
        try:
            client = stack.enter_context(distributed.Client(address, timeout=_CONNECTION_SECONDS))
            client.wait_for_workers(1, timeout=_CONNECTION_SECONDS)
        except (OSError, ValueError) as error:
            cause = f'No Dask scheduler with a worker answers at "{address}"'
            raise InputError(cause, "Give the address that `dask scheduler` prints") from error
        futures = [client.submit(partial(_on_one_thread, work, *task), pure=False) for task in tasks]
        return list(track((future.result() for future in futures), label, len(tasks)))
