"""Opening an entry's table and doing its job, in a thread that the page can watch and cancel."""

import gc
import logging
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from situcrete.core.errors import InputError
from situcrete.core.notices import Answer, Notice
from situcrete.core.progress import watching
from situcrete.core.settings import options_of
from situcrete.files.source import Source
from situcrete.jobs.job import Job
from situcrete.report.blocks import Note, Report
from situcrete.result import Result
from situcrete.web.calling import call, signature
from situcrete.web.entry import Entry
from situcrete.web.figures import Figures
from situcrete.web.preview import PreviewColumn, read_columns
from situcrete.web.table import OpenTable, open_amended, sheets_to_choose
from situcrete.web.uploads import refuse_shared_names
from situcrete.web.warming import WARM_UP

_POOL = threading.Lock()


class Cancelled(BaseException):
    """Not an Exception, so that a job which survives one model's failure does not survive this."""


@dataclass(frozen=True)
class RunState:
    """What is known so far. It is replaced whole, so a page never shows half of one."""

    sheets: Sequence[str] = ()
    table: OpenTable | None = None
    columns: Sequence[PreviewColumn] = ()
    result: Result | None = None
    report: Report | None = None
    figures: Figures = field(default_factory=Figures)
    errors: tuple[InputError, ...] = ()

    @property
    def error(self) -> InputError | None:
        return next(iter(self.errors), None)

    @property
    def notices(self) -> list[Notice]:
        """The questions; or else the result's notices that have answers."""
        if self.result:
            return [each for each in self.result.all_notices() if each.answers]
        errors = self.errors or [column.error for column in self.columns if column.error][:1]
        return list(dict.fromkeys(each for error in errors for each in error.notices))

    @property
    def answers(self) -> list[Answer]:
        """Those that the page offers, each known by its place here."""
        return list(dict.fromkeys(answer for notice in self.notices for answer in notice.answers))


def takes_long(job: Job) -> bool:
    return "workers" in options_of(job.settings)


class Work:
    def __init__(self) -> None:
        self.outcome = RunState()
        self.progress = ("Reading the files", 0, 0)
        self.cancelled = False
        self.settled = threading.Event()  # the page can show the outcome
        self.ended = threading.Event()  # the thread is done, which after cancelling is later
        self.folder: Path | None = None  # of the files that it reads
        self._signature: object = None
        self._settling = threading.Lock()

    def start(self, entry: Entry, compute: bool) -> None:
        """Open the table and, if asked, do the job."""
        compute = compute and not self.outcome.error
        self.folder, self._signature = entry.folder, signature(entry) if compute else None
        threading.Thread(target=self._work, args=(entry, compute), daemon=True).start()

    def is_for(self, entry: Entry) -> bool:
        """Whether this is, or will be, the outcome of the entry as it now stands."""
        return not self.cancelled and self._signature is not None and self._signature == signature(entry)

    def cancel(self) -> None:
        """The page is free at once; the thread ends when the job next counts its progress."""
        with self._settling:
            self.cancelled = self.cancelled or not self.settled.is_set()
            self.settled.set()

    @contextmanager
    def catching(self) -> Iterator[None]:
        """Keep a failure for the page to show. One that is not the input's also goes to the log."""
        try:
            yield
        except InputError as error:
            self._note(errors=(*self.outcome.errors, error))
        except Exception as error:
            if not self.cancelled:
                logging.getLogger(__name__).exception("The job failed")
            cause = f"situcrete could not finish, through a fault of its own ({type(error).__name__})"
            mend = "The window that it was started from has the details to report"
            self._signature = None  # so that it is tried again
            self._note(errors=(*self.outcome.errors, InputError(cause, mend)))

    def _note(self, **known: Any) -> None:
        self.outcome = replace(self.outcome, **known)

    def _work(self, entry: Entry, compute: bool) -> None:
        with ExitStack() as ending:
            ending.callback(self.ended.set)
            ending.callback(self.settled.set)
            with suppress(Cancelled), self.catching(), watching(self._watch):
                self._open_table(entry)
                if compute:
                    if takes_long(entry.job):
                        ending.enter_context(self._turn())
                    self._compute(entry)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """Jobs that use worker processes take turns: joblib has one pool, and cancelling shuts it down."""
        while not _POOL.acquire(timeout=0.1):
            self._watch("Waiting for an earlier job to end", 0, 0)
        try:
            yield
        finally:
            if self.outcome.result is None:
                gc.collect()  # the shutdown comes only when the abandoned work is collected
            _POOL.release()

    def _watch(self, doing: str, done: int, total: int) -> None:
        if self.cancelled:
            raise Cancelled
        self.progress = (doing, done, total)

    def _open_table(self, entry: Entry) -> None:
        first, file, amendments = entry.job.inputs[0], entry.table, entry.amendments
        if file is None:
            return
        self._note(sheets=sheets_to_choose(file))
        encoding = entry.options.get("encoding") or None
        try:
            table = open_amended(file, amendments, first.quantities, encoding)
        except InputError:
            if stated := amendments.columns or amendments.answers:
                # Show the cells all the same, so that what was stated can be undone.
                plain = replace(amendments, columns={}, answers=[])
                table = open_amended(file, plain, first.quantities, encoding)
                self._note(table=table, columns=read_columns(table, first.quantities, None))
            # A job that lists no columns may have a reader of its own, as for an instrument's export.
            if first.quantities or first.template or stated:
                raise
            return
        self._note(table=table, columns=read_columns(table, first.quantities, None))
        if first.links:
            refuse_shared_names(table.source, entry.records)

    def _compute(self, entry: Entry) -> None:
        self._watch("Working", 0, 0)
        WARM_UP.give_way()
        table, columns = self.outcome.table, self.outcome.columns
        result = call(entry, table)
        report = entry.job.describe(result)
        if table and table.note:
            report = replace(report, blocks=[*report.blocks, Note(table.note, "small")])
        if table:
            sources = (source for source in result.sources if isinstance(source, Source))
            used = next((source for source in sources if source.name == table.source.name), None)
            columns = read_columns(table, entry.job.inputs[0].quantities, used)
        with self._settling:
            if not self.cancelled:
                self._note(columns=columns, result=result, report=report, figures=Figures(report))
                self.settled.set()
