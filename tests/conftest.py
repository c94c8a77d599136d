import pytest
from click.testing import CliRunner
from hypothesis import settings

from benchmarks.data import DATA

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_data():
    if not DATA.is_dir():
        pytest.skip("the public data sets are not here: set SITUCRETE_DATA to their folder")
    return DATA


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Run the command line in an empty folder: cli("assess", path, "--json").stdout."""
    from situcrete.cli.main import build

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "2000")  # so that no sentence is wrapped
    return lambda *words: CliRunner().invoke(build(), [str(word) for word in words], catch_exceptions=False)
