"""Serving the page on this computer alone."""

import logging
import socket
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from platformdirs import user_data_path
from waitress.server import create_server

from situcrete.core.errors import InputError
from situcrete.files.disk import LARGEST_FILE
from situcrete.web.app import create_app
from situcrete.web.calls import Workspace
from situcrete.web.following import keep_following
from situcrete.web.store import Store
from situcrete.web.warming import WARM_UP, await_warm_up

LOOPBACK = "127.0.0.1"


@contextmanager
def serving(port: int, folder: Path | None = None) -> Iterator[tuple[str, Callable[[], None]]]:
    """The page's address, and a function that serves it until interrupted.

    The projects are kept in `folder`, or else in the user's own. With no `port`, it takes the last one
    again if that is free, so that a tab which was left open goes on working.
    """
    folder = folder and folder.absolute()
    store, stopped = Store(folder or user_data_path("situcrete", appauthor=False)), threading.Event()
    listener = _listen(port, store.recall("port", 0))
    port = listener.getsockname()[1]
    store.remember("port", port)
    # Files are unpacked there for the jobs, and the libraries' temporary files go there too.
    scratch = tempfile.TemporaryDirectory(prefix=".situcrete-", dir=folder, ignore_cleanup_errors=True)
    tempfile.tempdir = scratch.name
    with listener, scratch:
        workspace = Workspace(store, Path(scratch.name))
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a report's figures queue by design
        # Waitress lets a little more through, so that the usual refusal is the page's own.
        server = create_server(
            create_app(workspace), sockets=[listener], threads=8, max_request_body_size=2 * LARGEST_FILE
        )
        WARM_UP.start()
        threading.Thread(target=keep_following, args=(workspace, stopped), daemon=True).start()
        try:
            yield f"http://{LOOPBACK}:{port}/", server.run
        finally:
            stopped.set()
            # Python can abort at exit if a thread is still inside a compiled library.
            await_warm_up()
            workspace.tasks.stop(patience=3)
            tempfile.tempdir = None


def _listen(port: int, last_port: int) -> socket.socket:
    # Bound here, because Waitress's own socket would share a busy port on Windows.
    with suppress(OSError):
        return socket.create_server((LOOPBACK, port or last_port))
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        cause = f"Port {port} is in use, or is not open to this user"
        raise InputError(cause, "Choose another with --port, or leave --port out") from error
