"""Pours: a mix's breaks, and a log of concrete that heats itself and cools to the air around it.

The constants are ordinary magnitudes chosen for the simulation. None is a measurement.
"""

import functools
import math
from datetime import datetime, timedelta
from types import SimpleNamespace

import numpy as np

import situcrete
from benchmarks.simulated.jobs import Family, Job, NoVerdictError
from benchmarks.simulated.sheets import Sheet

STEP = 0.25  # hours
PROBES = [
    ("edge", "top", "core"),
    ("TC1", "TC2", "TC3"),
    ("Corner", "Surface", "Centre"),
    ("Ch 1", "Ch 2", "Ch 3"),
    ("North end", "Midspan", "Column head"),
]
STAMPS = ["%Y-%m-%d %H:%M", "%Y-%m-%dT%H:%M:%S", "%d.%m.%Y %H:%M", "%m/%d/%Y %I:%M %p"]
CURING = {"open": 4, "blankets": 3, "heaters": 2, "steam": 1, "raft": 1}


def _mix(rng):
    return SimpleNamespace(
        ultimate=rng.uniform(35, 65),
        hours=rng.uniform(20, 42),
        shape=rng.uniform(0.65, 0.95),
        activation=rng.uniform(4000, 5200),
        adiabatic_rise=rng.uniform(38, 60),
    )


def _hydrated(mix, equivalent_hours):
    return math.exp(-((mix.hours / max(equivalent_hours, 1e-3)) ** mix.shape))


def _rate(mix, temperature):
    return math.exp(mix.activation * (1 / 293.15 - 1 / (temperature + 273.15)))


def _breaks(mix, rng):
    baths = rng.choice([[20], [20], [23], [10, 20, 35]])
    ages = rng.choice([[1, 2, 3, 7, 14, 28], [1, 3, 7, 14, 28], [1, 2, 4, 7, 28]])
    tests = [(age, bath) for bath in baths for age in ages for _ in range(1 if len(baths) > 1 else 2)]
    strengths = [mix.ultimate * _hydrated(mix, 24 * age * _rate(mix, bath)) for age, bath in tests]
    columns = {
        "mix": ["M1"] * len(tests),
        "age (days)": [age for age, _ in tests],
        "temperature (C)": [bath for _, bath in tests],
        "strength (MPa)": [round(strength * rng.gauss(1, 0.035), 1) for strength in strengths],
    }
    return Sheet.of(columns, rng, "Cylinder breaks")


def _surroundings(curing, hours, start, rng):
    """The air beside the concrete at each hour."""
    mean = rng.uniform(*{"open": (10, 26), "raft": (8, 20)}.get(curing, (6, 13)))
    weather = rng.uniform(0, 2) * np.sin(hours / rng.uniform(12, 30) + rng.uniform(0, 6))
    daily = np.cos((hours + start.hour - 15) * np.pi / 12)
    air = mean + rng.uniform(2, 6) * daily + weather
    if curing == "heaters":
        return np.where(hours < rng.uniform(36, 96), 14 + 0.5 * air + np.sin(hours * 4), air)
    if curing == "steam":
        held = rng.uniform(42, 54)
        return np.interp(hours, [0, 3, 6, 14, 18], [19, 19, held, held, 19]) + 1.5 * daily
    return air


def _cure(mix, air, placed, cooling_hours):
    """Temperatures by Newton's cooling with the heat of hydration, and the strength at the end."""
    temperatures, equivalent, hydrated = [placed], 0.0, 0.0
    for around, cooling in zip(air[1:].tolist(), cooling_hours[1:].tolist(), strict=True):
        now = temperatures[-1]
        equivalent += STEP * _rate(mix, now)
        before, hydrated = hydrated, _hydrated(mix, equivalent)
        temperatures.append(now + mix.adiabatic_rise * (hydrated - before) + (around - now) * STEP / cooling)
    return temperatures, mix.ultimate * hydrated


def make(rng):
    mix, curing = _mix(rng), rng.choices(list(CURING), list(CURING.values()))[0]
    cast = datetime(2026, rng.choice([2, 5, 6, 9]), rng.randint(13, 20), rng.randint(7, 15))
    hours = np.arange(0, rng.randint(20 if curing == "steam" else 36, 130) + STEP, STEP)
    air, placed = _surroundings(curing, hours, cast, rng), rng.uniform(14, 24)
    cooling = np.full(len(hours), {"steam": 2.0, "raft": 36.0}.get(curing, rng.uniform(5, 12)))
    if curing == "blankets":
        cooling[hours < rng.uniform(36, 80)] *= 3
    names = rng.choice(PROBES)[: rng.randint(1, 3)]
    cured = [_cure(mix, air, placed, cooling * depth) for depth in (1, 1.8, 4)[: len(names)]]
    weakest = min(range(len(names)), key=lambda probe: cured[probe][1])

    ages = np.arange(0, hours[-1] + 1e-6, rng.choice([10, 15, 30, 30, 60, 60]) / 60)
    resolution, fahrenheit = rng.choice([0.01, 0.0625, 0.1, 0.1, 0.5]), rng.random() < 0.15
    unit = "°F" if fahrenheit else rng.choice(["C", "°C"])

    def logged(temperatures):
        read = np.interp(ages, hours, temperatures) + [rng.gauss(0, 0.04) for _ in ages]
        read = np.round(read / resolution) * resolution
        return np.round(read * 1.8 + 32 if fahrenheit else read, 2).tolist()

    stamp, options = rng.choice(STAMPS), {"cast": rng.choice([f"{cast:%Y-%m-%d %H:%M}", "first-row"])}
    if stamped := rng.random() < 0.85:
        clock = rng.choice(["time", "Date Time", "Timestamp"])
        columns = {clock: [(cast + timedelta(minutes=round(60 * age))).strftime(stamp) for age in ages]}
    else:
        clock, options = "age (h)", {}
        columns = {clock: np.round(ages, 3).tolist()}
    probes = [f"{name} ({unit})" for name in names]
    columns |= {probe: logged(readings[0]) for probe, readings in zip(probes, cured, strict=True)}
    extras = {
        f"{rng.choice(['Air', 'Ambient'])} ({unit})": logged(air),
        "Battery (V)": np.round(3.6 - ages / 4000, 2).tolist(),
        "RH (%)": np.round(np.interp(ages, hours, np.clip(95 - 1.5 * air, 30, 99))).tolist(),
        f"Dew point ({unit})": logged(air - 4),
        "Signal (dBm)": [rng.randint(-90, -70) for _ in ages],
        "Serial number": [20481177] * len(ages),
        "Record": list(range(1, len(ages) + 1)),
        "Remarks": ["pour finished" if row == 2 else None for row in range(len(ages))],
    }
    columns |= {name: values for name, values in extras.items() if rng.random() < 0.2}

    # Targets lie near the lower bound, where a small error turns the verdict.
    breaks, strength = _breaks(mix, rng), cured[weakest][1]
    target = min(strength * rng.uniform(0.7, 1.05), 0.85 * max(breaks.column("strength (MPa)")))
    options["target"] = max(round(target, 1), 5.0)
    facts = SimpleNamespace(
        kind=curing,
        cast=cast,
        stamp=stamp,
        stamped=stamped,
        clock=clock,
        ages=ages.tolist(),
        probes=probes,
        coldest=probes[weakest],
        unit=unit,
        degree=1.8 if fahrenheit else 1.0,
        resolution=resolution,
    )
    truth = {"released": strength >= options["target"], "share": strength / options["target"]}
    return Job({"log": Sheet.of(columns, rng, "Level 3 slab"), "breaks": breaks}, options, truth, facts)


@functools.lru_cache(maxsize=1)
def _curve(path, _contents, **options):
    situcrete.calibrate_maturity(path, **{"basis": "cylinder"} | options).save(path.with_name("curve.json"))
    return path.with_name("curve.json")


def _taken(options, names):
    return {name: options.pop(name) for name in names if name in options}


def judge(paths, options):
    options = {"thickness": 300, "difference_limit": 100} | options  # a hot raft is rightly withheld
    breaks, of_breaks = paths["breaks"], _taken(options, ("curing_temperature", "basis", "mix"))
    try:
        curve = _curve(breaks, breaks.read_bytes(), **of_breaks)
    except situcrete.InputError:
        # The calibration asks first, so any answers are to its questions.
        if not (answers := _taken(options, ("column", "row", "cell", "empty", "confirm", "date_order"))):
            raise
        curve = _curve(breaks, breaks.read_bytes(), **of_breaks | answers)
    result = situcrete.estimate_maturity(paths["log"], curve, **options)
    if result.decision.status == "withheld":
        withheld = NoVerdictError(" ".join(result.decision.reasons))
        withheld.notices = result.decision.bars  # they offer answers, as questions do
        raise withheld
    return {"released": result.released, "share": float(result.sensors["lower"].min()) / options["target"]}


def margin(clean, other, name):
    """For a release that the clean file does not get: how far that file is short of the target."""
    if name != "released" or clean["released"] or not other["released"]:
        return 0.0
    return 1 - clean["share"] if clean["share"] < 1 else float("inf")


POURS = Family("pours", make, judge, margin, tolerance=0.02)
