import logging
import tempfile
import threading
from pathlib import Path

import pytest
from flask import request
from jinja2 import MemcachedBytecodeCache
from werkzeug.serving import make_server

from situcrete.web.app import create_app
from situcrete.web.calls import Workspace
from situcrete.web.store import Store
from tests.web.users import FormUser, User


class CompiledTemplates(dict):
    """Shared by every test's app, since compiling the templates takes longer than most tests."""

    set = dict.__setitem__


TEMPLATES = MemcachedBytecodeCache(CompiledTemplates())


class App:
    """The page on a folder of projects. It remembers nothing else over a restart."""

    def __init__(self, folder):
        self.folder, self.port, self.server, self.draws_figures = folder, 0, None, True
        self.open()

    def open(self):
        self.workspace = Workspace(Store(self.folder / "projects"), Path(tempfile.mkdtemp(dir=self.folder)))
        self.store, self.flask = self.workspace.store, create_app(self.workspace)
        self.flask.jinja_env.bytecode_cache = TEMPLATES
        self.flask.config["SEND_FILE_MAX_AGE_DEFAULT"] = 600
        self.flask.before_request(self._pass_over_figure)

    def _pass_over_figure(self):
        return ("", 204) if request.endpoint == "pages.figure" and not self.draws_figures else None

    def serve(self):
        logging.getLogger("werkzeug").setLevel(logging.ERROR)
        self.server = make_server("127.0.0.1", self.port, self.flask, threaded=True)
        self.port = self.server.port
        threading.Thread(target=self.server.serve_forever, args=(0.02,), daemon=True).start()
        return f"http://127.0.0.1:{self.port}"

    def stop(self):
        if self.server:
            self.server.shutdown()
            self.server.server_close()
        self.server = None
        self.workspace.tasks.stop(patience=20)

    def restart(self):
        self.stop()
        self.open()
        self.serve()

    def project(self):
        """The one that was changed last."""
        return self.store.latest()[0].project()


@pytest.fixture
def app(tmp_path):
    yield (app := App(tmp_path))
    app.stop()


@pytest.fixture
def client(app):
    return app.flask.test_client()


@pytest.fixture
def form_user(client):
    return FormUser(client)


@pytest.fixture(scope="session")
def browser(chromium):
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def user(browser, app):
    """In a tab that must meet no script error, break no policy and ask nothing of any other address."""
    faults, site = [], app.serve()
    app.draws_figures = False  # they are slow, and a test that clicks on one asks for them
    context = browser.new_context(base_url=site, viewport={"width": 1360, "height": 900})
    context.set_default_timeout(30_000)
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
    context.on("request", lambda asked: asked.url.startswith((site, "data:")) or faults.append(asked.url))
    context.on("response", lambda answer: answer.status < 500 or faults.append(answer.url))
    yield User(context.new_page())
    context.close()
    assert not faults
