"""The download as a user meets it: installed, used, installed again and removed.

Run it on Windows once the download is in dist/, or by `python -m tools.windows.wine`.
"""

import _winapi
import csv
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
import winreg
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

import numpy as np
import openpyxl
import pandas as pd
import pytest
from nptdms import ChannelObject, TdmsWriter
from platformdirs import user_data_path, user_desktop_path, user_documents_path
from pypdf import PdfReader

from situcrete.commands import all_jobs
from situcrete.core.version import __version__
from situcrete.report.output import json_text

DOWNLOAD = Path(__file__).parents[2] / "dist" / f"situcrete-{__version__}-windows.exe"
HOME = Path(os.environ["LOCALAPPDATA"], "Programs", "situcrete")
COMMAND = HOME / "bin" / "situcrete.exe"
MENU = Path(os.environ["APPDATA"], "Microsoft", "Windows", "Start Menu", "Programs", "situcrete")
PROJECTS = user_data_path("situcrete", appauthor=False)
EXAMPLES = user_documents_path() / "situcrete examples"
REGISTERED = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\situcrete"
JOBS = all_jobs()
SHARE_READ = 1
STAND_IN_BROWSER = """import json, os, pathlib, sys
pathlib.Path(sys.argv[2]).write_text(json.dumps([sys.argv[1], os.getppid()]))
"""


def install():
    return subprocess.run([DOWNLOAD, "/S"]).returncode


def uninstall():
    """As Settings does it. The program hands over to a copy of itself, so that it can be deleted too."""
    with winreg.OpenKey(winreg.HKEY_CURRENT_USER, REGISTERED) as key:
        subprocess.run(winreg.QueryValueEx(key, "UninstallString")[0] + " /S", check=True)
    wait_for(lambda: not HOME.exists() and not is_registered())


def is_registered():
    with suppress(FileNotFoundError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, REGISTERED):
        return True
    return False


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.5)
    return found


@pytest.fixture(scope="module", autouse=True)
def installed():
    for folder in (HOME, PROJECTS, EXAMPLES):
        if folder.exists():
            pytest.exit(f"This test would delete {folder}. Run it as another user.")
    try:
        assert install() == 0
        yield
    finally:
        if is_registered():
            uninstall()
        for folder in (PROJECTS, EXAMPLES):
            shutil.rmtree(folder, ignore_errors=True)


@pytest.fixture
def folder(tmp_path):
    """With the examples in it, and a name that no single code page can spell."""
    folder = tmp_path / "Brücke Στύλος & Co"
    assert situcrete(tmp_path, "examples", folder).returncode == 0
    return folder


def situcrete(folder, *words):
    return subprocess.run([COMMAND, *words], cwd=folder, capture_output=True, text=True, errors="replace")


def as_workbook(table):
    """The table as Excel would keep it, with numbers and dates as such."""
    workbook = openpyxl.Workbook()
    for row in csv.reader(table.read_text(encoding="utf-8-sig").splitlines()):
        workbook.active.append([typed(cell) for cell in row])
    workbook.save(table.with_suffix(".xlsx"))
    return table.with_suffix(".xlsx").name


def typed(cell):
    for kind in (float, datetime.fromisoformat):
        with suppress(ValueError):
            return kind(cell)
    return cell or None


def main_numbers(printed):
    table = pd.DataFrame(next(iter(json.loads(printed).values())))
    return table.select_dtypes("number").drop(columns="seconds", errors="ignore")


def pdf_text(path):
    return " ".join(page.extract_text() for page in PdfReader(path).pages)


@pytest.mark.parametrize("command", JOBS)
def test_each_job_takes_a_workbook_and_gives_a_pdf(folder, command):
    job, words = JOBS[command], command.split()
    for taken in job.inputs:
        if taken.example:
            name = as_workbook(folder / taken.example) if taken.kind == "table" else taken.example
            words += [name] if taken is job.inputs[0] else [f"--{taken.name.replace('_', '-')}", name]
    done = situcrete(folder, *words, "--example", "--json", "--report", "report.pdf")
    assert done.returncode in (0, 3), done.stderr
    assert __version__ in pdf_text(folder / "report.pdf")
    from_csv = job.execute(job.example_files(), job.example_options)
    pd.testing.assert_frame_equal(main_numbers(done.stdout), main_numbers(json_text(from_csv)), rtol=1e-4)


def test_the_optional_models_are_there(folder):
    done = situcrete(folder, "compare", "--example", "--models", "lightgbm,xgboost", "--json")
    assert done.returncode == 0, done.stderr
    assert "lightgbm" in done.stdout and "xgboost" in done.stdout


def test_the_start_menu_has_what_the_manual_lists():
    names = {"situcrete", "situcrete manual", "situcrete examples", "situcrete command prompt"}
    assert {shortcut.stem for shortcut in MENU.iterdir()} == names
    assert (user_desktop_path() / "situcrete.lnk").exists()


def test_a_tdms_record_is_read(folder):
    tap = np.sin(2 * np.pi * 6200 * (seconds := np.arange(8000) / 96_000)) * np.exp(-300 * seconds)
    with TdmsWriter(folder / "tap.tdms") as record:
        record.write_segment([ChannelObject("rig", "tap", tap, {"wf_increment": seconds[1]})])
    headers = "length (mm),diameter (mm),density (kg/m3),longitudinal record"
    (folder / "taps.csv").write_text(f"{headers}\n300,150,2400,tap.tdms\n")
    specimen = json.loads(situcrete(folder, "modulus", "taps.csv", "--json").stdout)["specimens"][0]
    assert specimen["longitudinal_frequency"] == pytest.approx(6200, rel=0.001)


def test_a_time_zone_is_known_by_name(folder):
    done = situcrete(folder, "maturity", "estimate", "--example", "--time-zone", "Europe/Rome")
    assert done.returncode in (0, 3), done.stderr


def test_another_python_on_the_computer_does_not_interfere(folder, monkeypatch):
    (folder / "click.py").write_text("raise SystemExit(9)")
    monkeypatch.setenv("PYTHONPATH", str(folder))
    monkeypatch.setenv("PYTHONHOME", str(folder))
    assert __version__ in situcrete(folder, "--version").stdout


def test_the_redo_line_runs_in_the_command_prompt(folder):
    """Its pattern also matches a file's name, which must not take its place."""
    shutil.copy(folder / "site-log-simulated.csv", log := folder / "S2 log (north) & south.csv")
    job, curve = JOBS["maturity estimate"], folder / "curve-simulated.json"
    options = {
        "sensors": "S2*",
        "cast": "2026-10-14 08:00",
        "target": "10 MPa",
        "element": '8" slab & 5%',
    }
    result = job.execute({"log": log, "curve": curve}, options)
    line = job.describe(result).blocks[-1].text.partition("To redo it: ")[2]
    environment = os.environ | {"PATH": f"{COMMAND.parent};{os.environ['PATH']}"}
    done = subprocess.run(f"{line} --json", shell=True, cwd=folder, env=environment, capture_output=True)
    assert done.returncode == result.exit_code, done.stderr
    assert json.loads(done.stdout) == json.loads(json_text(result))


@pytest.mark.parametrize("name", ["nul.pdf", "wall 3:4.pdf", "which?.pdf"])
def test_a_name_that_windows_forbids_is_refused(folder, name):
    before = set(folder.iterdir())
    done = situcrete(folder, "plan", "--example", "--report", name)
    assert (done.returncode, set(folder.iterdir())) == (1, before)
    assert "Windows does not allow" in done.stderr


def test_an_open_report_is_kept_and_the_message_says_to_close_it(folder):
    (report := folder / "report.xlsx").write_bytes(b"earlier")
    before = set(folder.iterdir())
    with report.open("rb"):
        done = situcrete(folder, "plan", "--example", "--report", report)
    assert (done.returncode, report.read_bytes(), set(folder.iterdir())) == (1, b"earlier", before)
    assert "open in Excel" in done.stderr


def test_a_workbook_is_read_while_excel_has_it_open(folder):
    workbook = folder / as_workbook(folder / "survey.csv")
    with held(workbook, others_may=SHARE_READ):
        assert situcrete(folder, "plan", workbook).returncode == 0
    with held(workbook, others_may=0):
        done = situcrete(folder, "plan", workbook)
    assert done.returncode == 2 and "open in Excel" in done.stderr


@contextmanager
def held(path, others_may):
    """Open for reading and writing, as Excel holds a workbook."""
    access = _winapi.GENERIC_READ | _winapi.GENERIC_WRITE
    handle = _winapi.CreateFile(str(path), access, others_may, 0, _winapi.OPEN_EXISTING, 0, 0)
    try:
        yield
    finally:
        _winapi.CloseHandle(handle)


@contextmanager
def page_from_the_shortcut(folder):
    """The page's address. A script stands in for the browser, and writes down what it is asked to open."""
    (browser := folder / "browser.py").write_text(STAND_IN_BROWSER)
    (note := folder / "opened.json").unlink(missing_ok=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BROWSER", f"'{sys.executable}' '{browser}' %s '{note}'")
        os.startfile(MENU / "situcrete.lnk")
    address, server = json.loads(wait_for(lambda: note.exists() and note.read_text()))
    try:
        yield address
    finally:
        os.kill(server, signal.SIGTERM)
        wait_for(lambda: not is_in_use(HOME / "python" / "python.exe"))


def is_in_use(program):
    with suppress(PermissionError), program.open("r+b"):
        return False
    return True


def get(address, form=None):
    return build_opener(ProxyHandler({})).open(address, form, timeout=120)


def test_the_shortcut_opens_the_page_with_its_manual_and_reports(tmp_path):
    with page_from_the_shortcut(tmp_path) as address:
        link = re.search(r'href="([^"]+)"[^>]*>Manual<', get(address).read().decode())[1]
        manual = get(urljoin(address, link))
        parts = re.findall(r'<(?:script|link|img)\b[^>]*(?:src|href)="([^"]+)"', manual.read().decode())
        assert parts
        for part in (urljoin(manual.url, part) for part in parts):
            assert part.startswith(address) and get(part).status == 200
        screen = get(address + "assess?example").url.partition("?")[0]
        (tmp_path / "report.pdf").write_bytes(get(f"{screen}/download.pdf").read())
    assert __version__ in pdf_text(tmp_path / "report.pdf")


def test_projects_outlast_an_upgrade_and_a_removal(tmp_path):
    with page_from_the_shortcut(tmp_path) as address:
        get(address, b"kind=site&name=Viaduct")
        assert install() != 0  # it changes nothing while situcrete runs
        assert b"Viaduct" in get(address).read()
    (EXAMPLES / "survey.csv").write_text("my own readings")
    (outdated := HOME / "python" / "Lib" / "site-packages" / "outdated.py").touch()
    assert install() == 0 and not outdated.exists()
    with page_from_the_shortcut(tmp_path) as address:
        assert b"Viaduct" in get(address).read()

    kept = {path: path.read_bytes() for path in PROJECTS.iterdir()}
    uninstall()
    assert not MENU.exists() and not (user_desktop_path() / "situcrete.lnk").exists()
    assert kept and kept == {path: path.read_bytes() for path in PROJECTS.iterdir()}
    assert (EXAMPLES / "survey.csv").read_text() == "my own readings"
    assert (EXAMPLES / "breaks-simulated.csv").exists()
