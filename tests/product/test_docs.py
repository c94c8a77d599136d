"""The examples in the manual and in the docstrings run as written, in a folder of the example files."""

import doctest
import re
import runpy
import shlex
from importlib import import_module
from pathlib import Path

import pytest

import situcrete
from tools import reference

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
SOURCE = ROOT / "src"
WITH_EXAMPLES = [
    ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted(SOURCE.rglob("*.py"))
    if ">>> " in path.read_text(encoding="utf-8")
]
COMMAND = re.compile(r"^\$ situcrete (?!app)(.*)$", re.MULTILINE)
PYTHON = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)


def text(page):
    return page.read_text(encoding="utf-8")


def name(page):
    return page.relative_to(ROOT).as_posix()


@pytest.mark.parametrize("page", [page for page in PAGES if COMMAND.search(text(page))], ids=name)
def test_commands(cli, page):
    cli("examples", ".")
    for command in COMMAND.findall(text(page).replace("\\\n", " ")):
        result = cli(*shlex.split(command, comments=True))
        assert result.exit_code in (0, 3), f"{command}: {result.stderr}"


@pytest.mark.parametrize("page", [page for page in PAGES if PYTHON.search(text(page))], ids=name)
def test_python(cli, page, tmp_path):
    cli("examples", ".")
    script = tmp_path / "snippets.py"
    script.write_text("\n".join(PYTHON.findall(text(page))), encoding="utf-8")
    assert "situcrete" in runpy.run_path(str(script), {"situcrete": situcrete})


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", text(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize(("page", "generated"), reference.pages().items(), ids=reference.pages())
def test_the_reference_is_current(page, generated):
    assert text(reference.FOLDER / page) == generated, "run: python -m tools.reference"


@pytest.mark.parametrize("module", WITH_EXAMPLES)
def test_the_docstrings_examples(cli, module):
    cli("examples", ".")
    outcome = doctest.testmod(import_module(module), extraglobs={"situcrete": situcrete})
    assert outcome.attempted
    assert not outcome.failed


@pytest.mark.parametrize("name", [name for name in situcrete.__all__ if name != "__version__"])
def test_every_public_name_has_an_example(name):
    assert ">>>" in getattr(situcrete, name).__doc__
