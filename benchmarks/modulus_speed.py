"""1,000 records of 10,000 samples, beside pandas reading them: python -m benchmarks.modulus_speed"""

import subprocess
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.modulus_picks import simulated_table
from benchmarks.modulus_signals import tap
from situcrete import measure_modulus


def tap_table(folder, count):
    rng, paths = np.random.default_rng(1), [Path(folder) / f"tap{number}.csv" for number in range(count)]
    for path in paths:
        frequency = rng.uniform(5500, 6800)
        seconds, signal = tap(rng, [(frequency, 1), (1.9 * frequency, 3)], rate=5e5, duration=0.02, hum=0.3)
        lines = map("{:.7e},{:.5f}\n".format, seconds.tolist(), signal.tolist())
        path.write_text("time (s),signal (V)\n" + "".join(lines), "utf-8")
    sizes = {"length (mm)": 300, "diameter (mm)": 150, "mass (kg)": 12.7}
    return pd.DataFrame({"longitudinal record": list(map(str, paths)), **sizes})


def seconds(work, *arguments):
    """The least wall time of three runs, and that run's processor time."""
    runs = []
    for _ in range(3):
        wall, processor = time.perf_counter(), time.process_time()
        work(*arguments)
        runs.append((time.perf_counter() - wall, time.process_time() - processor))
    return np.array(min(runs))


def read_with_pandas(table):
    for path in table.filter(like="record").to_numpy().ravel():
        pd.read_csv(path)


def pdf_seconds(table, folder):
    table.filter(regex="length|density|record|zero").to_csv(Path(folder) / "table.csv", index=False)
    command = [sys.executable, "-m", "situcrete", "modulus", "table.csv", "--report", "report.pdf"]
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - start


def peak_megabytes(table):
    tracemalloc.start()
    measure_modulus(table)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        pairs = simulated_table(scratch, 1000, seed=1, samples=10_000)
        tables = {
            "1,000 P": pairs.drop(columns="s record"),
            "500 P and 500 S": pairs.head(500),
            "1,000 S with no P": pairs.drop(columns="p record"),
            "1,000 taps": tap_table(scratch, 1000),
        }
        for name, table in tables.items():
            ours, theirs = seconds(measure_modulus, table), seconds(read_with_pandas, table)
            wall, processor = ours / theirs
            print(
                f"{name}: {ours[0]:.2f} s, pandas {theirs[0]:.2f} s, ratio {wall:.2f} (CPU {processor:.2f})"
            )
        print(f"A PDF of 200 records, from the command line: {pdf_seconds(pairs.head(100), scratch):.1f} s")
        for count in (100, 1000):
            print(f"Peak memory for {2 * count} records: {peak_megabytes(pairs.head(count)):.1f} MB")
