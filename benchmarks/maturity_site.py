"""Time of a site's morning table, against its imports: python -m benchmarks.maturity_site [POURS]"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

from situcrete import calibrate_maturity

DAYS, STEP_HOURS, REPEATS = 14, 0.25, 7
LAYOUTS = ("one export", "a log for each pour", "daily downloads of one export", "one export, all waiting")


def write_simulated_site(folder: Path, pours: int, layout: str) -> Path:
    """Pours of two sensors, cast at even steps over the first twelve days, or else in the last three."""
    ages = np.array([1, 2, 3, 7, 14, 28.0])
    breaks = {"age (days)": ages, "temperature (C)": 20, "strength (MPa)": 38 * ages / (4 + 0.85 * ages)}
    calibrate_maturity(pd.DataFrame(breaks)).save(folder / "curve.json")
    random, hours = np.random.default_rng(0), np.arange(0, DAYS * 24 + STEP_HOURS, STEP_HOURS)
    times = pd.Timestamp("2026-05-04 06:00") + pd.to_timedelta(hours, "h")
    columns, rows = {}, []
    first, last = (11, 13.5) if layout == LAYOUTS[3] else (0, 12)
    for number, start in enumerate(np.linspace(24 * first, 24 * last, pours).round()):
        age = np.where(hours >= start, hours - start, np.nan)
        own = {
            f"P{number} {name} (C)": 14
            + rise * age / 20 * np.exp(1 - age / 20)
            + 2 * np.sin(hours / 24 * 2 * np.pi)
            + random.normal(0, 0.05, len(hours))
            for name, rise in (("core", 20), ("edge", 10))
        }
        columns |= own
        log = "site-*.csv"
        if layout == LAYOUTS[1]:
            log = f"P{number}.csv"
            pd.DataFrame(own, times.rename("time")).dropna().round(2).to_csv(folder / log)
        cast = times[0] + pd.Timedelta(hours=start)
        rows.append((f"P{number}", f"{cast:%Y-%m-%d %H:%M}", "curve.json", log, f"P{number} *", 18))
    export = pd.DataFrame(columns, times.rename("time")).round(2)
    if layout in (LAYOUTS[0], LAYOUTS[3]):
        export.to_csv(folder / "site-all.csv")
    for day in range(DAYS) if layout == LAYOUTS[2] else ():
        export[(hours >= 24 * day - 6) & (hours <= 24 * day + 24)].to_csv(folder / f"site-{day:02}.csv")
    register = pd.DataFrame(rows, columns=["pour", "cast", "curve", "log", "sensors", "target"])
    register.to_csv(folder / "register.csv", index=False)
    return folder / "register.csv"


def seconds(folder: str, *arguments: str) -> tuple[float, float]:
    """The wall and processor time of a fresh Python, which keeps its bytecode as an installed one does."""
    cached = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": folder}
    wall, processor = time.perf_counter(), sum(os.times()[2:4])
    done = subprocess.run([sys.executable, *arguments], capture_output=True, check=False, env=cached)
    assert done.returncode in (0, 3), done.stdout + done.stderr
    return time.perf_counter() - wall, sum(os.times()[2:4]) - processor


def main(pours: int) -> None:
    for layout in LAYOUTS:
        with tempfile.TemporaryDirectory() as folder:
            register = str(write_simulated_site(Path(folder), pours, layout))
            commands = (
                ("-c", "import pandas, scipy.special"),
                ("-m", "situcrete", "maturity", "site", register),
            )
            # In turn, so that both meet the same load.
            imports, site = np.min(
                [[seconds(folder, *command) for command in commands] for _ in range(REPEATS)], axis=0
            )
        wall, processor = site / imports
        print(
            f"{pours} pours, {layout}: {site[0]:.2f} s, {wall:.1f} times the imports ({processor:.1f} by CPU)"
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 50)
