"""Writes the simulated examples of a frame and of two walls: `python -m benchmarks.survey_examples`."""

import numpy as np
import pandas as pd

from situcrete import plan_cores
from situcrete.jobs.job import EXAMPLES

TITLE = "Simulated {}: no real structure was tested\n"
FLOORS = {"Ground": 36.0, "First": 30.0, "Second": 24.0}
"""The median strength in MPa of each floor's columns, as a 2:1 core."""
WALLS = {"W1": 34.0, "W2": 27.5}
"""The same for two walls of 30 MPa concrete. The second had a low break."""


def frame() -> tuple[pd.DataFrame, pd.Series]:
    """Twenty columns on each floor, and the true strength of each."""
    random = np.random.default_rng(3)
    grid = [(floor, x, y) for floor in FLOORS for y in range(4) for x in range(5)]
    table = pd.DataFrame(
        [(f"{floor[0]}-{'ABCD'[y]}{x + 1}", floor, 5 * x, 4 * y) for floor, x, y in grid],
        columns=["location", "floor", "x", "y"],
    )
    level = np.log(table["floor"].map(FLOORS) / 30) + random.normal(0, 0.09, len(table))
    table["rebound"] = (37 * np.exp(0.5 * level + random.normal(0, 0.025, len(table)))).round().astype(int)
    table["velocity (m/s)"] = (4150 + 850 * level + random.normal(0, 45, len(table))).round(-1).astype(int)
    true = 30 * np.exp(level + random.normal(0, 0.05, len(table)))
    return table, true.set_axis(table["location"])


def walls() -> tuple[pd.DataFrame, pd.Series]:
    """Ten places on each wall, and the true strength of each."""
    random = np.random.default_rng(5)
    places = [(f"{wall}-{place}", wall) for wall in WALLS for place in range(1, 11)]
    table = pd.DataFrame(places, columns=["location", "region"])
    level = np.log(table["region"].map(WALLS) / 30) + random.normal(0, 0.06, len(table))
    table["rebound"] = (37 * np.exp(0.5 * level + random.normal(0, 0.025, len(table)))).round().astype(int)
    true = 30 * np.exp(level + random.normal(0, 0.04, len(table)))
    return table, true.set_axis(table["location"])


def write(name: str, table: pd.DataFrame, tested: pd.Series, length: int) -> None:
    """The readings, and the laboratory's sheet for cores of 100 mm across."""
    cores = pd.DataFrame({"location": tested.index, "diameter (mm)": 100, "length (mm)": length})
    cores["core strength (MPa)"] = tested.to_numpy().round(1)
    for stem, what, rows in ((name, "readings", table), (f"{name}-cores", "cores", cores)):
        text = TITLE.format(what) + rows.to_csv(index=False, lineterminator="\n")
        (EXAMPLES / f"{stem}-simulated.csv").write_text(text, encoding="utf-8")


def main() -> None:
    table, true = frame()
    drilled = sorted(plan_cores(table, 6, knowledge_level=2).locations["location"])
    write("frame", table, true[drilled] / 0.82, length=100)
    print(true.groupby(table["floor"].to_numpy()).quantile(0.05).round(1))

    table, true = walls()
    drilled = sorted(plan_cores(table, reference="W1", specified_strength=30).locations["location"])
    write("walls", table, true[drilled], length=200)


if __name__ == "__main__":
    main()
