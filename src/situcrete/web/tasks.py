"""Work in a thread of its own, which the page can watch and cancel."""

import gc
import logging
import threading
from collections import OrderedDict
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

from situcrete.core.errors import InputError
from situcrete.core.progress import watching

MOST_KEPT = 30
_POOL = threading.Lock()  # joblib has one pool of processes, and cancelling shuts it down


class Cancelled(BaseException):
    """Not an Exception, so that a job which survives one model's failure does not survive this."""


class Task:
    def __init__(self, key: str, work: Callable[[], Any], screen: str, uses_pool: bool) -> None:
        self.key, self.screen, self.uses_pool = key, screen, uses_pool
        self.value: Any = None
        self.error: InputError | None = None
        self.progress = "Waiting for an earlier job to end" if uses_pool else "Working", 0, 0
        self.cancelled = False
        self.ended = threading.Event()
        threading.Thread(target=self._run, args=(work,), daemon=True).start()

    def _run(self, work: Callable[[], Any]) -> None:
        with _POOL if self.uses_pool else nullcontext():
            try:
                with watching(self._watch):
                    self._watch("Working", 0, 0)
                    self.value = work()
            except InputError as error:
                self.error = error
            except Cancelled:
                pass
            except Exception as error:
                logging.getLogger(__name__).exception("The job failed")
                cause = f"situcrete could not finish, through a fault of its own ({type(error).__name__})"
                self.error = InputError(
                    cause, "The window that it was started from has the details to report"
                )
            if self.cancelled and self.uses_pool:
                gc.collect()  # the pool shuts down only when the abandoned work is collected
        self.ended.set()

    def _watch(self, doing: str, done: int, total: int) -> None:
        if self.cancelled:
            raise Cancelled
        self.progress = doing, done, total


class Tasks:
    """The latest tasks, each under the hash of all that its value depends on."""

    def __init__(self) -> None:
        self._kept: OrderedDict[str, Task] = OrderedDict()
        self._lock = threading.RLock()

    def find(self, key: str) -> Task | None:
        with self._lock:
            if key in self._kept:
                self._kept.move_to_end(key)
            return self._kept.get(key)

    def start(self, key: str, work: Callable[[], Any], screen: str, uses_pool: bool = False) -> Task:
        """The task with this key, begun if need be. It supersedes unfinished work for the same `screen`."""
        with self._lock:
            if found := self.find(key):
                return found
            for other, task in list(self._kept.items()):
                if task.screen == screen and not task.ended.is_set():
                    self.cancel(other)
            # Quick results make room first, so that typing does not push out an hour's comparison.
            if len(self._kept) >= MOST_KEPT:
                self.cancel(min(self._kept, key=lambda other: self._kept[other].uses_pool))
            self._kept[key] = Task(key, work, screen, uses_pool)
            return self._kept[key]

    def cancel(self, key: str) -> None:
        """The page is free at once. The thread ends when the job next counts its progress."""
        with self._lock:
            if task := self._kept.pop(key, None):
                task.cancelled = True

    def stop(self, patience: float) -> None:
        """Cancel every task, and give each one's thread this many seconds to end."""
        for key, task in list(self._kept.items()):
            self.cancel(key)
            task.ended.wait(patience)
