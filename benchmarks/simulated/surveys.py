"""Surveys of one concrete over a few floors, and sets of cores judged by a standard.

The constants are ordinary magnitudes chosen for the simulation. None is a measurement.
"""

import math
from types import SimpleNamespace

import situcrete
from benchmarks.simulated.jobs import Family, Job, NoVerdictError, rise
from benchmarks.simulated.sheets import Sheet

LENGTH, DIAMETER, VELOCITY = "core length (mm)", "core diameter (mm)", "velocity (m/s)"
ROUTES = ["aci318", "en13791-8.1", "en13791-9", "ntc2018", "is456"]
CHECKED = {"checked_by": "The checker", "checked_edition": "EN 13791:2019"}
REMARKS = ["smooth face", "near a joint", "plaster removed", "from the ladder", "ok"]


def _extras(count, rng):
    """Columns that a site keeps, and that say nothing about the concrete."""
    extras = {
        "Remarks": [rng.choice(REMARKS) if rng.random() < 0.2 else None for _ in range(count)],
        "Operator": [rng.choice(["A", "B"]) for _ in range(count)],
        "Date": [f"2026-05-{14 + 2 * row // count}" for row in range(count)],
        "Photo": [f"IMG_{2040 + row}" for row in range(count)],
        "Cover (mm)": [rng.randint(20, 50) for _ in range(count)],
        "Job no.": ["26-114"] * count,
    }
    return {name: values for name, values in extras.items() if rng.random() < 0.25}


def _sizes(cored, squat, rng):
    """The cores' size, as columns or else as an option."""
    length = 100 if squat else 200
    if rng.random() < 0.4:
        return {}, {"core_size": f"100x{length}"}
    return {
        DIAMETER: [100 if core else None for core in cored],
        LENGTH: [length + rng.randint(0, 4) if core else None for core in cored],
    }, {}


def _as_tested(strength, squat):
    return strength / (0.85 if squat else 1)


def _fractile(median, spread):
    return median * math.exp(-1.645 * spread)


def make_survey(rng):
    median, spread, squat = rng.uniform(16, 42), rng.uniform(0.1, 0.2), rng.random() < 0.5
    floors = {f"Floor {n + 1}": median * math.exp(rng.gauss(0, 0.15)) for n in range(rng.randint(1, 3))}
    each, cores = rng.randint(10, 24), rng.randint(3, 5)
    regions = [floor for floor in floors for _ in range(each)]
    strengths = [floors[floor] * math.exp(rng.gauss(0, spread)) for floor in regions]
    drilled = {floor * each + row for floor in range(len(floors)) for row in rng.sample(range(each), cores)}
    cored = [row in drilled for row in range(len(regions))]
    hammer, pulse = rng.gauss(35, 2.5), rng.gauss(4050, 130)
    readings = {
        "rebound": [round(hammer * (f / 28) ** 0.45 + rng.gauss(0, 1.5)) for f in strengths],
        VELOCITY: [round(pulse * (f / 28) ** 0.17 + rng.gauss(0, 70)) for f in strengths],
    }
    taken = rng.choice([["rebound"], ["rebound", VELOCITY], ["rebound", VELOCITY], [VELOCITY]])
    core = "core strength (MPa)"
    columns = {"location": [f"P{row + 1}" for row in range(len(regions))], "region": regions}
    columns |= {name: readings[name] for name in taken}
    columns[core] = [
        round(_as_tested(f, squat) * rng.gauss(1, 0.04), 1) if drill else None
        for f, drill in zip(strengths, cored, strict=True)
    ]
    sizes, options = _sizes(cored, squat, rng)
    sheet = Sheet.of(columns | sizes | _extras(len(regions), rng), rng, "Condition survey, block B")
    truth = {floor: _fractile(value, spread) for floor, value in floors.items()}
    if rng.random() < 0.5:
        options["knowledge_level"] = rng.randint(1, 3)
        options |= rng.choice([{}, {"floor_area": rng.choice([250, 500, 800])}])
        options |= rng.choice([{}, {}, {"standard": "en1990-d"}])
    facts = SimpleNamespace(kind="survey", name="location", core=core, squat=squat, readings=taken)
    return Job({"survey": sheet}, options, truth, facts)


def _asked(route, grade, count, median, spread):
    """The route's options, and what the whole concrete deserves. Each rule is applied to its true figures."""
    cylinder, cube = grade
    if route == "en13791-8.1":
        return {}, _fractile(median, spread)
    if route == "aci318":
        return {"specified_strength": cylinder}, median >= 0.85 * cylinder
    if route == "is456":
        return {"specified_strength": f"M{cube}"}, 1.25 * median >= 0.85 * cube
    if route == "ntc2018":
        return {"specified_strength": f"Rck {cube}"}, 1.1 * _fractile(median, spread) >= 0.85 * cylinder
    options = {"specified_strength": f"C{cylinder}/{cube}", "volume": 30 * (count // 2), **CHECKED}
    return options, median >= 0.85 * cylinder


def make_cores(rng):
    route, squat = rng.choice(ROUTES), rng.random() < 0.5
    count = rng.randint(8, 14) if route == "en13791-8.1" else rng.randint(3, 6)
    grade, spread = rng.choice([(25, 30), (28, 35), (30, 37), (35, 45)]), rng.uniform(0.06, 0.14)
    median = grade[0] * rng.uniform(0.74, 1.05) * (1.15 if route == "ntc2018" else 1)
    core, scale, digits = ("Core strength (MPa)", 1, 1)
    if route == "aci318" and rng.random() < 0.5:
        core, scale, digits = ("Core strength (psi)", 145.04, -1)
    tested = [_as_tested(median * math.exp(rng.gauss(0, spread)), squat) for _ in range(count)]
    name = rng.choice(["Core", "location", "Core ID"])
    sizes, options = _sizes([True] * count, squat, rng)
    columns = {name: [f"C{row + 1}" for row in range(count)], **sizes}
    columns[core] = [round(strength * scale, digits) for strength in tested]
    asked, deserved = _asked(route, grade, count, median, spread)
    sheet = Sheet.of(columns | _extras(count, rng), rng, "Core test results")
    facts = SimpleNamespace(kind=route, name=name, core=core, squat=squat, readings=[])
    return Job({"cores": sheet}, options | asked | {"standard": route}, {"all": float(deserved)}, facts)


def judge(paths, options):
    """By region, its verdict or characteristic strength. With a knowledge level, its fck, mean and count."""
    table, results, *_ = *paths.values(), None
    result = situcrete.assess(table, core_results=results, **options)
    if "specified_strength" in options:
        rows = result.standards[result.standards["route"] == options["standard"]].set_index("region")
        values, reasons = (rows["verdict"] == "met").astype(float).where(rows["applies"]), rows["reason"]
    else:
        rows = result.design.set_index("region")
        designed = "knowledge_level" in options or "standard" in options
        values = rows["fck"] if designed else result.regions.set_index("region")["characteristic"]
        reasons = rows["remark"]
    if values.isna().all():
        raise NoVerdictError(" ".join(reasons))
    verdicts = values.to_dict()
    if "knowledge_level" in options:
        met = result.routes.counted.set_index("region")["verdict"] == "met"
        verdicts |= rows["mean_over_cf"].add_suffix(": mean").to_dict()
        verdicts |= met.astype(float).add_suffix(": count").to_dict()
    return verdicts


def margin(clean, other, name):
    """Where a mishap adds a second job, the first keeps the name that `survey_mishaps` gives it."""
    what = "".join(name.partition(":")[1:])
    pooled = other.get(FIRST_JOB + what, other.get(f"all{what}"))
    return rise(clean, other | {"all": pooled}, name)


FIRST_JOB = "Deck 3"
SURVEYS = Family("surveys", make_survey, judge, margin, tolerance=0.05)
CORE_SETS = Family("cores", make_cores, judge, margin, tolerance=0.05)
