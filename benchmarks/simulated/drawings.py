"""Simulated drawings, and surveys that lie on them."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

BAY = 6.0  # m
SHEET = (420, 297)  # mm: A3
_MARGIN = 45  # mm


def draw_plan(path, bays=(5, 3), dpi=150):
    """A floor with its grid and columns. Returns its `drawing_points`, in the file's own unit."""
    scale = min((SHEET[0] - 2 * _MARGIN) / bays[0], (SHEET[1] - 2 * _MARGIN) / bays[1]) / BAY  # mm for 1 m
    figure = Figure(figsize=np.array(SHEET) / 25.4)
    axes = figure.add_axes((0, 0, 1, 1), frameon=False, xticks=[], yticks=[])
    across, up = BAY * np.arange(bays[0] + 1), BAY * np.arange(bays[1] + 1)
    overhang, bubble = 15 / scale, {"boxstyle": "circle", "facecolor": "white"}
    axes.vlines(across, -overhang, up[-1] + overhang, "black", "dashdot", lw=0.6)
    axes.hlines(up, -overhang, across[-1] + overhang, "black", "dashdot", lw=0.6)
    for number, x in enumerate(across):
        axes.text(x, up[-1] + overhang, chr(65 + number), size=18, ha="center", bbox=bubble)
    for number, y in enumerate(up):
        axes.text(-overhang, y, str(number + 1), size=18, va="center", ha="right", bbox=bubble)
    axes.plot(*np.meshgrid(across, up), "ks", markersize=9, markerfacecolor="grey")
    axes.text(0, -2 * overhang, "FLOOR PLAN (simulated)", size=20)
    left = bottom = -_MARGIN / scale
    axes.set(xlim=(left, left + SHEET[0] / scale), ylim=(bottom, bottom + SHEET[1] / scale))
    figure.savefig(path, dpi=dpi)
    unit = 1 if str(path).endswith(".pdf") else dpi / 25.4
    return "; ".join(
        f"{x:g},{y:g}={unit * (_MARGIN + scale * x):.1f},{unit * (SHEET[1] - _MARGIN - scale * y):.1f}"
        for x, y in ((0, 0), (across[-1], up[-1]))
    )


def floor_survey(locations, floors=1, cores=10, bays=(5, 3), seed=0):
    """An L-shaped slab on each floor, with a weak patch, ten impacts a location and a grid reference."""
    random, size = np.random.default_rng(seed), BAY * np.array(bays)
    count = int(np.ceil(np.sqrt(locations / floors / 0.75 * bays[0] / bays[1]))) + 1
    shares = (np.mgrid[:count, : round(count * bays[1] / bays[0])].reshape(2, -1).T + 0.5) * size[0] / count
    places = shares[~(shares > size / 2).all(axis=1)][: locations // floors]
    x, y = np.tile(places, (floors, 1)).T
    patch = np.exp(-((x - 8) ** 2 + (y - 6) ** 2) / 25)
    strength = 33 - 11 * patch + x / 10 + random.normal(0, 1, len(x))
    survey = pd.DataFrame(
        {
            "Location": [f"T{number + 1}" for number in range(len(x))],
            "Floor": np.repeat([f"L{number + 1}" for number in range(floors)], len(places)),
            "Grid": [f"{chr(65 + int(a // BAY))}{1 + int(b // BAY)}" for a, b in zip(x, y, strict=True)],
            "x (m)": x.round(2),
            "y (m)": y.round(2),
        }
    )
    for impact in range(1, 11):
        survey[f"R{impact}"] = (17 + 0.65 * strength + random.normal(0, 1.5, len(x))).round().astype(int)
    survey["Path (mm)"] = 250
    survey["Transit time (µs)"] = (250_000 / (3200 + 28 * strength + random.normal(0, 40, len(x)))).round(1)
    cored = np.zeros(len(x), dtype=bool)
    cored[np.linspace(0, len(x) - 1, cores).astype(int)] = True
    survey["Core strength (MPa)"] = np.where(cored, strength + random.normal(0, 1.5, len(x)), np.nan).round(1)
    survey["Core diameter (mm)"], survey["Core length (mm)"] = (
        np.where(cored, mm, np.nan) for mm in (99.6, 199.4)
    )
    return survey
