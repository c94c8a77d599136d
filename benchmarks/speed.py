"""Every job through the command line, Python and the page, at a usual size and ten times it.

python -m benchmarks.speed [COMMAND ...]      (needs a POSIX system, for the peak memory)
"""

import io
import re
import shutil
import subprocess
import sys
import tempfile
import timeit
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.maturity_site import LAYOUTS, write_simulated_site
from benchmarks.maturity_speed import write_simulated_log
from benchmarks.survey_speed import simulated_survey
from situcrete import calibrate_maturity
from situcrete.commands import all_jobs
from situcrete.core.settings import Settings
from situcrete.jobs.job import EXAMPLES, Job
from situcrete.tables.reading import read_table
from situcrete.tables.schema import Schema
from situcrete.web import view
from situcrete.web.app import create_app
from situcrete.web.calls import Workspace
from situcrete.web.kinds import address_of
from situcrete.web.store import Store

SITUCRETE = [sys.executable, "-m", "situcrete"]
NAMES = ("location", "specimen", "mix", "study", "cement")
SITE_FILES = ("curve.json", "site-all.csv")
# Copies of the example that make a usual job.
COPIES = {"modulus": 4, "equations": 5, "predict": 30, "rubber estimate": 5, "rubber design": 10}
# A small launcher, because a child's peak memory starts at its parent's.
LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
done = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL)
print(done.returncode, time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def options(job: Job) -> dict:
    """A plan is timed on an earlier pour's log, in place of the example's temperature."""
    return {name: value for name, value in job.example_options.items() if name != "temperature"}


def write_table(job: Job, path: Path, scale: int) -> None:
    """Simulated input: the job's example copied over, under new names and with its strengths jittered."""
    if job.command in ("assess", "plan"):
        return simulated_survey(200 * scale).to_csv(path, index=False)
    if job.command in ("maturity estimate", "maturity follow", "maturity plan"):
        return write_simulated_log(path, sensors=4 * scale, days=14)
    if job.command == "maturity site":
        return write_simulated_site(path.parent, 12 * scale, LAYOUTS[0]).replace(path)
    example = as_typed(EXAMPLES / job.inputs[0].example)
    if job.command == "maturity heat":
        curve = example.astype(float)
        times = np.linspace(curve["Time"].min(), curve["Time"].max(), 5000 * scale)
        return curve.apply(lambda column: np.interp(times, curve["Time"], column)).to_csv(path, index=False)
    random, copies = np.random.default_rng(0), []
    renamed = [] if job.command == "maturity calibrate" else example.columns.intersection(NAMES)
    for number in range(scale * COPIES.get(job.command, 1)):
        copy = example.assign(**{name: example[name] + f"-{number}" for name in renamed})
        if "strength (MPa)" in copy:
            strength = pd.to_numeric(copy["strength (MPa)"]) * random.normal(1, 0.02, len(copy))
            copy["strength (MPa)"] = strength.round(2)
        copies.append(copy)
    return pd.concat(copies).to_csv(path, index=False)


def as_typed(path: Path) -> pd.DataFrame:
    table = read_table(path, Schema("any", open=True), Settings())
    return pd.DataFrame({header: table.cells[header].raw for header in table.headers})


def write_own_curve(path: Path) -> None:
    """The example's curve releases no log but its own."""
    breaks = as_typed(EXAMPLES / "breaks-simulated.csv")
    calibrate_maturity(
        breaks.assign(**{"strength (MPa)": 1.1 * breaks["strength (MPa)"].astype(float)})
    ).save(path)


def launch(words: list, folder: Path) -> tuple[float, float]:
    """Seconds and peak megabytes of the largest process."""
    command = [sys.executable, "-c", LAUNCHER, *words]
    code, seconds, peak = subprocess.run(
        command, cwd=folder, stdout=subprocess.PIPE, check=True
    ).stdout.split()
    assert int(code) in (0, 3), words
    return float(seconds), float(peak) / (1e6 if sys.platform == "darwin" else 1e3)


def best(action) -> float:
    first = timeit.timeit(action, number=1)
    return first if first > 5 else min(first, *timeit.repeat(action, number=1, repeat=2))


def through_command(job: Job, files: dict, folder: Path) -> tuple[float, float]:
    (_, table), *others = files.items()
    flags = [word for name, value in (*others, *options(job).items()) for word in (flag(name), value)]
    words = [*SITUCRETE, *job.command.split(), table, *flags]
    first = launch(words, folder)
    return first if first[0] > 5 else min(first, launch(words, folder))


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def through_page(scratch: str, job: Job, files: dict) -> None:
    """Upload, then fetch the result and each of its figures, with no browser and nothing remembered."""
    folder, view.PATIENCE = Path(tempfile.mkdtemp(dir=scratch)), None
    client = create_app(Workspace(Store(folder), folder)).test_client()
    form = {name: (io.BytesIO(path.read_bytes()), path.name) for name, path in files.items()}
    linked = {
        "modulus": EXAMPLES.glob("*-records/*"),
        "maturity site": (files[job.inputs[0].name].with_name(name) for name in SITE_FILES),
    }
    if job.command in linked:
        form["records"] = [(io.BytesIO(path.read_bytes()), path.name) for path in linked[job.command]]
    page = client.post(address_of(job), data=form | options(job), follow_redirects=True)
    assert page.status_code == 200, job.command
    for figure in re.findall(r'src="(/tasks/[^"]+)"', page.text):
        client.get(figure)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(EXAMPLES, Path(scratch, "examples")))
        print(f"--help: {min(launch([*SITUCRETE, '--help'], folder) for _ in range(5))[0]:.2f} s\n")
        print("| Job | Rows | Command, s | Python, s | Page, s | Peak, MB |\n|---|---|---|---|---|---|")
        for job in all_jobs().values():
            if job.command not in (sys.argv[1:] or all_jobs()):
                continue
            measured = []
            for scale in (1, 10):
                files = {given.name: folder / given.example for given in job.inputs if given.example}
                first = next(given for given in job.inputs if given.kind == "table")
                files[first.name] = table = Path(scratch if job.notes else folder, "timed.csv")
                write_table(job, table, scale)
                if "curve" in files:
                    files["curve"] = folder / "own.json"
                    write_own_curve(files["curve"])
                command, peak = through_command(job, files, folder)
                given = files | {first.name: (table,) if first.many else table}
                python = best(partial(job.execute, given, options(job)))
                page = best(partial(through_page, scratch, job, files))
                rows, columns = pd.read_csv(table).shape
                size = f"{rows} × {columns - 1}" if first.name == "log" else str(rows)
                measured.append((size, f"{command:.2f}", f"{python:.2f}", f"{page:.2f}", f"{peak:.0f}"))
            print(
                f"| {job.command} |",
                *(" / ".join(pair) + " |" for pair in zip(*measured, strict=True)),
                flush=True,
            )


if __name__ == "__main__":
    main()
