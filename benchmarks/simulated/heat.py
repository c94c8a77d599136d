"""Logs of a wall or a raft, by explicit finite differences that share no code with the heat model.

The constants are ordinary magnitudes chosen for the simulation. None is a measurement.
Run as a module, it writes the example's raft.
"""

import numpy as np
import pandas as pd

from situcrete.jobs.job import EXAMPLES

CELLS, CAPACITY, CONDUCTIVITY = 11, 2.35e6, 2.0


def simulated_log(
    *,
    thickness,
    days,
    air,
    swing=3.0,
    placed=18.0,
    rise=50.0,
    tau=15.0,
    beta=1.1,
    faces=(0.2, 0.2),
    wander=0.0,
):
    """Half-hourly readings, indexed by the hour, of concrete that is cast at 08:00.

    `thickness` is in mm, `tau` in hours and each face's resistance in m²K/W. The air's daily mean
    moves by `wander`, which is one number or one for each day.
    """
    size = thickness / 1000 / CELLS
    substeps = int(1800 * CONDUCTIVITY / CAPACITY / size**2 / 0.4) + 1
    conductance = np.full(CELLS + 1, CONDUCTIVITY / size)
    conductance[[0, -1]] = 1 / (np.array(faces) + size / 2 / CONDUCTIVITY)
    conductance *= 1800 / substeps / CAPACITY / size
    hours = np.arange(0, 24 * days + 0.25, 0.5)
    mean = air + np.interp(hours / 24, np.arange(np.size(wander)), np.atleast_1d(wander))
    outside = mean + swing * np.cos((hours - 7) * np.pi / 12)
    cells, age, released = np.full(CELLS + 2, float(placed)), np.full(CELLS, 1e-3), 0.0
    concrete, rows = cells[1:-1], []
    for around in outside:
        surface = np.interp(0.05, size * np.arange(0.5, CELLS), concrete)
        rows.append((concrete[CELLS // 2], surface, around))
        age += 0.5 * np.exp(4500 * (1 / 293.15 - 1 / (concrete + 273.15)))
        gain = rise * np.exp(-((tau / age) ** beta)) - released
        released += gain
        cells[[0, -1]] = around
        for _ in range(substeps):
            flow = conductance * (cells[1:] - cells[:-1])
            concrete += flow[1:] - flow[:-1] + gain / substeps
    log = pd.DataFrame(rows, hours, ["core (C)", "surface (C)", "air (C)"]).round(2)
    log.insert(0, "age (h)", hours)
    return log


if __name__ == "__main__":
    raft = simulated_log(thickness=1500, days=7, air=9, placed=16, rise=52, tau=20, faces=(0.3, 0.35)).round(
        1
    )
    times = pd.Timestamp("2026-11-16 08:00") + pd.to_timedelta(raft.pop("age (h)"), "h")
    table = raft.set_index(times.rename("time"))[::2].to_csv(date_format="%Y-%m-%d %H:%M")
    (EXAMPLES / "raft-log-simulated.csv").write_text(
        f"Simulated raft of 1500 mm under a blanket: not measurements\n{table}"
    )
