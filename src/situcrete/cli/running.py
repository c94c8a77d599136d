"""Running a job for the command line: its progress, its files and its summary."""

import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from itertools import chain, count
from pathlib import Path
from typing import Any

import click

from situcrete.core.progress import watching
from situcrete.files.disk import check_targets, paths_among, write_whole
from situcrete.jobs.job import Job
from situcrete.report.formats import output_bytes
from situcrete.report.output import json_text

_PATIENCE = 1.0  # seconds before a progress bar appears


def run_job(job: Job, files: Mapping[str, Any], options: Mapping[str, Any], wanted: Mapping[str, Any]) -> int:
    """Run, write and print. `wanted` holds the options about output. Returns the exit code."""
    reports, outputs = wanted["report"], wanted["output"]
    check_targets([*reports, *outputs], paths_among(files.values()))
    with _progress_bar():
        result = job.execute(files, options)
    check_targets([*reports, *outputs], result.files_read())
    if job.saves and job.saves_unasked and not any(path.suffix.lower() == ".json" for path in outputs):
        outputs = [*outputs, _free_name(job.saves)]
    contents = {path: output_bytes(path.suffix.lower(), result) for path in outputs}
    contents |= {path: result.report_bytes(path.suffix.lower()) for path in reports}
    for path, data in contents.items():
        write_whole(path, data)
    if wanted["json"]:
        click.echo(json_text(result))
    else:
        from situcrete.report.terminal import print_summary

        print_summary(job.describe(result, "summary"))
    with _progress_bar():
        saved = [
            getattr(result, save)(wanted[save]) for save in ("save_figures", "save_notes") if wanted.get(save)
        ]
    for path in chain(contents, *saved):
        click.echo(f"Wrote {path}", err=wanted["json"])
    return result.exit_code


def _free_name(stem: str) -> Path:
    """With no name given, a saved file never replaces an earlier one."""
    names = (Path(f"{stem}-{number}.json" if number > 1 else f"{stem}.json") for number in count(1))
    return next(name for name in names if not name.exists())


@contextmanager
def _progress_bar() -> Iterator[None]:
    started = time.monotonic()
    bar: Any = None

    def watch(label: str, done: int, total: int) -> None:
        nonlocal bar
        if bar is None and sys.stderr.isatty() and time.monotonic() - started > _PATIENCE:
            from rich.console import Console
            from rich.progress import Progress

            bar = stack.enter_context(Progress(console=Console(stderr=True), transient=True))
            bar.add_task(label)
        if bar is not None:
            bar.update(bar.task_ids[0], description=label, completed=done, total=total)

    with ExitStack() as stack, watching(watch):
        yield
