"""Time and memory of `assess` and `plan` on simulated surveys: `python -m benchmarks.survey_speed`."""

import compileall
import os
import subprocess
import sys
import tempfile
import time
import timeit
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import situcrete
from benchmarks.simulated.drawings import draw_plan, floor_survey

IMPORTS = [sys.executable, "-c", "import pandas, scipy.special"]
COMMAND = [sys.executable, "-c", "from situcrete.cli.main import main; main()"]


def simulated_survey(size, cores=8, regions=4, mixes=1):
    random = np.random.default_rng(size)
    quality, number = random.normal(0, 0.22, size), np.arange(size)
    strength = 28 * np.exp(quality + random.normal(0, 0.12, size))
    return pd.DataFrame(
        {
            "location": [f"L{row}" for row in number],
            "region": [f"Zone {zone}" for zone in number % regions],
            "mix": number % mixes,
            "rebound": (35 * np.exp(0.55 * quality + random.normal(0, 0.04, size))).round(),
            "velocity (m/s)": (4100 + 900 * quality + random.normal(0, 80, size)).round(),
            "core strength (MPa)": np.where(number < cores, strength.round(1), np.nan),
        }
    )


def best(action, repeats):
    return min(timeit.repeat(action, timer=time.process_time, number=1, repeat=repeats))


def in_imports(words):
    """The median ratio of a command's CPU time to that of the imports, run in turn."""
    return np.median([cpu_time(words) / cpu_time(IMPORTS) for _ in range(7)])


def cpu_time(words):
    before = os.times()
    subprocess.run(words, check=True, stdout=subprocess.DEVNULL)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def peak_megabytes(action):
    """What Python and NumPy allocate, beyond the imports."""
    tracemalloc.start()
    action()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main():
    # An installed package has its bytecode. Without it, each command would compile the source first.
    compileall.compile_dir(Path(situcrete.__file__).parent, quiet=1)
    imports = min(cpu_time(IMPORTS) for _ in range(5))
    print(f"import pandas, scipy.special: {imports:.2f} s")
    cases = {
        "200 locations": simulated_survey(200),
        "2,000 locations": simulated_survey(2000),
        "100,000 locations": simulated_survey(100_000),
        "100,000 locations, 1,000 regions, 100 mixes": simulated_survey(100_000, 3000, 1000, 100),
    }
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "survey.csv"
        for name, table in cases.items():
            table.to_csv(path, index=False)
            action, command = partial(situcrete.assess, path), in_imports([*COMMAND, "assess", path])
            print(
                f"assess, {name}: {1000 * best(action, 5):.0f} ms in process,"
                f" {peak_megabytes(action):.0f} MB; command {command:.2f} imports"
            )
        floor_survey(200).drop(columns="Grid").to_csv(path, index=False)
        for drawing in (Path(folder) / "plan.png", Path(folder) / "plan.pdf"):
            options = ["--drawing", drawing, "--drawing-points", draw_plan(drawing)]
            command = [*COMMAND, "assess", path, *options, "--report", Path(folder) / "out.pdf"]
            own, peer = np.array([(cpu_time(command), cpu_time(IMPORTS)) for _ in range(9)]).T
            print(
                f"PDF of 200 locations on {drawing.name}: {np.median(own / peer):.1f} imports by the median,"
                f" {own.min() / peer.min():.1f} by the best times (target: at most 4)"
            )
    for size in (200, 20_000, 100_000):
        action = partial(situcrete.plan_cores, simulated_survey(size, cores=0), 12)
        print(f"plan, 12 among {size:,}: {best(action, 3):.3f} s, {peak_megabytes(action):.0f} MB")


if __name__ == "__main__":
    main()
