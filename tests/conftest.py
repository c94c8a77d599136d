import gc
import shutil

import pytest
from click.testing import CliRunner
from hypothesis import settings

from benchmarks.data import DATA
from situcrete.commands import all_jobs
from situcrete.core.notice_kinds import NOTICE_KINDS
from situcrete.core.notices import Notice
from situcrete.core.settings import options_of

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def every_notice_is_sound():
    """Whatever notice any test brings about is of a listed kind, and each of its answers is accepted."""
    codes = {code for kinds in NOTICE_KINDS.values() for code in kinds}
    inputs = {given.name for job in all_jobs().values() for given in job.inputs}
    options = [option for job in all_jobs().values() for option in options_of(job.settings).values()]
    make = Notice.__init__

    def make_and_check(notice, *arguments, **keywords):
        make(notice, *arguments, **keywords)
        assert notice.code in codes, f"add {notice.code} to core/notice_kinds.py"
        for answer in notice.answers:
            named = [option for option in options if option.name == answer.setting]
            accepted = any(answer.value in option.choices or not option.choices for option in named)
            assert accepted or answer.setting in inputs, answer

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Notice, "__init__", make_and_check)
        yield


@pytest.fixture(scope="session")
def shared_data():
    if not DATA.is_dir():
        pytest.skip("the public data sets are not here: set SITUCRETE_DATA to their folder")
    return DATA


@pytest.fixture(scope="session")
def chromium():
    """The browser's program. The headless shell is much the quickest."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip("no Chromium is on the PATH")


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Run the command line in an empty folder: cli("assess", path, "--json").stdout."""
    from situcrete.cli.main import build

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "2000")  # so that no sentence is wrapped
    return lambda *words: CliRunner().invoke(build(), [str(word) for word in words], catch_exceptions=False)


def pytest_collection_finish():
    """The libraries live for the whole run, so the garbage collector need not search them again and again."""
    gc.freeze()
    gc.set_threshold(20_000)
