"""What goes wrong with logs and breaks. Most strike the coldest probe, where they do most harm."""

from datetime import UTC, timedelta

from benchmarks.simulated.jobs import slip_first_digit
from benchmarks.simulated.pours import POURS
from benchmarks.simulated.sheets import Sheet

mishap = POURS.mishap
STRENGTH = "strength (MPa)"
PROBE_NAMES = [
    *("External", "Outside face", "Top (air side)", "Room 2", "Delta", "Battery room slab", "RH wall"),
    *("Min cover", "Event hall", "Ambient side face", "Logger 2", "Index beam", "Dew pond wall", "Max span"),
    *("Außenwand", "Luftschacht", "Bordo esterno", "Dış kenar", "外侧", "Rive nord", "Losa exterior"),
]


def stamped(job):
    return job.facts.stamped


def several_probes(job):
    return len(job.facts.probes) > 1


def _stamp(job, age):
    return (job.facts.cast + timedelta(minutes=round(60 * age))).strftime(job.facts.stamp)


def _state_cast(job):
    job.options["cast"] = f"{job.facts.cast:%Y-%m-%d %H:%M}"


def _rows(job, start, end=float("inf")):
    return [row for row, age in enumerate(job.facts.ages) if start <= age < end]


def _peak(job):
    readings = job.sheet.column(job.facts.coldest)
    return readings.index(max(readings[: len(readings) // 2]))


def _start_early(job, rng):
    """The logger lies in the site office, or in the forms, for some hours before the pour."""
    facts, log = job.facts, job.sheet
    step, offset = facts.ages[1], rng.uniform(-4, 3) * facts.degree
    count = round(rng.uniform(6, 30) / step)
    log.rows[:0] = [list(log.rows[0]) for _ in range(count)]
    for row in range(count):
        log.put(row, facts.clock, _stamp(job, (row - count) * step))
        for probe in facts.probes:
            log.put(row, probe, round(log.get(row, probe) + offset + rng.gauss(0, 0.3), 1))
    return [round(row * step, 3) for row in range(len(log.rows))]


@mishap("probe renamed", suits=several_probes)
def _(job, rng):
    unit = f" ({job.facts.unit})" if job.facts.degree > 1 or rng.random() < 0.6 else ""
    job.sheet.rename(job.facts.coldest, rng.choice(PROBE_NAMES) + unit)


@mishap("time column renamed", suits=stamped)
def _(job, rng):
    job.sheet.rename(job.facts.clock, rng.choice(["Data e ora", "Zeit", "Tarih", "时间", "Fecha", "Read at"]))


@mishap("early start, casting time not stated", suits=stamped)
def _(job, rng):
    _start_early(job, rng)
    del job.options["cast"]


@mishap("early start, casting time stated", suits=stamped)
def _(job, rng):
    _start_early(job, rng)
    _state_cast(job)


@mishap("early start, elapsed time only", suits=stamped)
def _(job, rng):
    elapsed = _start_early(job, rng)
    job.sheet.drop(job.facts.clock)
    name = rng.choice(["Elapsed (h)", "Time (h)", "Run time (h)", "Hours", "Laufzeit (h)", "Tempo (h)"])
    job.sheet.add(name, elapsed, at=0)
    del job.options["cast"]


@mishap("early start, first row given as the pour", suits=stamped, traceless=True)
def _(job, rng):
    _start_early(job, rng)
    job.options["cast"] = "first-row"


@mishap("cells lost for a night")
def _(job, rng):
    start = rng.uniform(8, 16)
    for row in _rows(job, start, start + rng.uniform(3, 14)):
        job.sheet.put(row, job.facts.coldest, None)


@mishap("rows lost for a night")
def _(job, rng):
    start = rng.uniform(8, 16)
    lost = _rows(job, start, start + rng.uniform(3, 14))
    del job.sheet.rows[lost[0] : lost[-1] + 1]


@mishap("probe dies", suits=several_probes)
def _(job, rng):
    code = rng.choice([None, -127, "OPEN", 85, 999.9, "NAN", "---"])
    for row in _rows(job, rng.choice([0, 3, 15])):
        job.sheet.put(row, job.facts.coldest, code)


@mishap("probe stuck")
def _(job, rng):
    start, flicker = _peak(job), rng.choice([0, job.facts.resolution * job.facts.degree])
    held = job.sheet.get(start, job.facts.coldest)
    for row in range(start, len(job.sheet.rows)):
        job.sheet.put(row, job.facts.coldest, round(held + rng.choice([0, flicker]), 2))


@mishap("probe stuck, with noise, then recovers")
def _(job, rng):
    start, noise = _peak(job), rng.uniform(0.03, 0.2) * job.facts.degree
    held, age = job.sheet.get(start, job.facts.coldest), job.facts.ages[start]
    for row in _rows(job, age, age + rng.uniform(10, 60)):
        job.sheet.put(row, job.facts.coldest, round(held + rng.gauss(0, noise), 1))


@mishap("probe jumps and stays high")
def _(job, rng):
    jump = rng.uniform(10, 20) * job.facts.degree
    for row in _rows(job, rng.uniform(10, 19)):
        job.sheet.put(row, job.facts.coldest, round(job.sheet.get(row, job.facts.coldest) + jump, 2))


@mishap("slipped digit in a reading")
def _(job, rng):
    row = rng.randrange(len(job.sheet.rows))
    job.sheet.put(row, job.facts.coldest, slip_first_digit(job.sheet.get(row, job.facts.coldest)))


@mishap("read only by day", suits=lambda job: job.facts.ages[-1] > 50)
def _(job, rng):
    times = rng.choice([{15}, {14}, {10, 16}, {8, 12, 16}])
    kept = [age == 0 or round(age + job.facts.cast.hour, 3) % 24 in times for age in job.facts.ages]
    job.sheet.rows = [row for row, keep in zip(job.sheet.rows, kept, strict=True) if keep]


@mishap("error cells in the log")
def _(job, rng):
    job.sheet.saved_as, error = "workbook", rng.choice(["#VALUE!", "#N/A", "#REF!", "=Z1*1"])
    for row in _rows(job, rng.choice([0, 12])):
        job.sheet.put(row, job.facts.coldest, error)


@mishap("°F not stated")
def _(job, rng):
    for probe in job.facts.probes if rng.random() < 0.5 else [job.facts.coldest]:
        if job.facts.degree == 1:
            job.sheet.change(probe, lambda reading: round(reading * 1.8 + 32, 1))
        job.sheet.rename(probe, probe.split(" (")[0])


@mishap("hours not stated", suits=lambda job: not job.facts.stamped)
def _(job, rng):
    job.sheet.rename(job.facts.clock, "age")


@mishap("two pours in one log", suits=stamped)
def _(job, rng):
    """The logger is moved to the next pour, and keeps running."""
    log, ages = job.sheet, job.facts.ages
    second = log.copy()
    for row, age in enumerate(ages):
        second.put(row, job.facts.clock, _stamp(job, ages[-1] + ages[1] + age))
    log.rows += second.rows
    name = rng.choice(["Pour", "Element", "Getto", "Bauteil", "Döküm", "浇筑部位", "Job ref"])
    log.add(name, ["Slab 3"] * len(ages) + ["Slab 4"] * len(ages))


@mishap("a row for each probe, its column renamed", suits=several_probes)
def _(job, rng):
    log, facts = job.sheet, job.facts
    log.rows = [
        [log.get(row, facts.clock), probe.split(" (")[0], log.get(row, probe)]
        for row in range(len(log.rows))
        for probe in facts.probes
    ]
    name = rng.choice(["Position", "Sonda", "Messstelle", "测点", "Tag"])
    log.header = [facts.clock, name, f"temperature ({facts.unit})"]


@mishap("a probe's cells typed with their unit", suits=several_probes)
def _(job, rng):
    job.sheet.change(job.facts.coldest, lambda reading: f"{reading} {job.facts.unit}")


@mishap("probe's header lost", suits=several_probes)
def _(job, rng):
    job.sheet.rename(job.facts.coldest, None)


@mishap("probe logged in whole degrees, under a counter's name", suits=several_probes)
def _(job, rng):
    job.sheet.change(job.facts.coldest, round)
    job.sheet.rename(job.facts.coldest, rng.choice(["No. 2", "#2", "Serial 4471", "ID 7", "Channel"]))


@mishap("download pasted twice")
def _(job, rng):
    job.sheet.rows += job.sheet.copy().rows[rng.choice([0, len(job.sheet.rows) // 2]) :]


@mishap("newest row first")
def _(job, rng):
    job.sheet.rows.reverse()
    if job.facts.stamped:
        _state_cast(job)


@mishap("clock jumps ahead", suits=stamped)
def _(job, rng):
    jump = rng.choice([12, 24])
    for row in _rows(job, rng.uniform(8, 18)):
        job.sheet.put(row, job.facts.clock, _stamp(job, job.facts.ages[row] + jump))


@mishap("last row dated a day late", suits=stamped)
def _(job, rng):
    job.sheet.put(-1, job.facts.clock, _stamp(job, job.facts.ages[-1] + 24))


@mishap("casting time typed a day early", suits=stamped)
def _(job, rng):
    job.options["cast"] = f"{job.facts.cast - timedelta(days=1):%Y-%m-%d %H:%M}"


@mishap("probe on another sheet", suits=several_probes)
def _(job, rng):
    log, facts = job.sheet, job.facts
    rows = [list(pair) for pair in zip(log.column(facts.clock), log.drop(facts.coldest), strict=True)]
    log.saved_as, log.others = (
        "workbook",
        [("Logger 2", Sheet([facts.clock, facts.coldest], rows), "visible")],
    )


@mishap("coldest probe deleted", suits=several_probes, traceless=True)
def _(job, rng):
    job.sheet.drop(job.facts.coldest)


@mishap("log of another mix")
def _(job, rng):
    """The curve is of a stronger mix than the log names."""
    job.sheets["breaks"].change(STRENGTH, lambda strength: round(strength * 1.3, 1))
    job.sheet.add(
        rng.choice(["Mix", "Mix ID", "Miscela", "Mezcla", "Rezeptur"]), ["M2"] * len(job.sheet.rows)
    )


@mishap("two mixes in the breaks")
def _(job, rng):
    breaks = job.sheets["breaks"]
    stronger = breaks.copy()
    stronger.change(STRENGTH, lambda strength: round(strength * 1.4, 1))
    stronger.change("mix", lambda _: "M2")
    breaks.rows += stronger.rows
    breaks.rename("mix", rng.choice(["mix", "Recipe", "Product", "Miscela", "Sorte", "Karışım", "配合比"]))


@mishap("slipped first digit in a break")
def _(job, rng):
    breaks, row = job.sheets["breaks"], rng.randrange(5)
    breaks.put(row, STRENGTH, slip_first_digit(breaks.get(row, STRENGTH)))


@mishap("slipped age of a break")
def _(job, rng):
    breaks = job.sheets["breaks"]
    right, wrong = rng.choice([(7, 1), (28, 2), (28, 8)])
    breaks.put(breaks.column("age (days)").index(right), "age (days)", wrong)


@mishap("slipped curing temperature of a break")
def _(job, rng):
    breaks = job.sheets["breaks"]
    row = rng.randrange(len(breaks.rows))
    breaks.put(row, "temperature (C)", breaks.get(row, "temperature (C)") // 10)


@mishap("small slip in a break", traceless=True)
def _(job, rng):
    breaks, row = job.sheets["breaks"], rng.randrange(5)
    breaks.put(row, STRENGTH, round(breaks.get(row, STRENGTH) + rng.choice([1, 2, 3]), 1))


@mishap("error cell in the breaks")
def _(job, rng):
    breaks = job.sheets["breaks"]
    breaks.saved_as = "workbook"
    breaks.put(breaks.lowest(STRENGTH), STRENGTH, rng.choice(["#DIV/0!", "#VALUE!", "=Z1/Z2"]))


@mishap("breaks in kgf/cm², not stated")
def _(job, rng):
    job.sheets["breaks"].change(STRENGTH, lambda strength: round(strength * 10.197))
    job.sheets["breaks"].rename(STRENGTH, "strength")


@mishap("°F under a header in °C", suits=lambda job: job.facts.degree == 1)
def _(job, rng):
    job.sheet.change(job.facts.coldest, lambda reading: round(reading * 1.8 + 32, 1))


@mishap("probe dead from the start, its header bare", suits=several_probes)
def _(job, rng):
    text = rng.choice([None, "---", "Fühlerbruch", "sonda guasta", "no signal", "断线"])
    for row in range(len(job.sheet.rows)):
        job.sheet.put(row, job.facts.coldest, text)
    job.sheet.rename(job.facts.coldest, rng.choice(["Rand", "Bordo", "Hoek", "Narożnik", "Dış kenar"]))


@mishap("probe near freezing", suits=lambda job: several_probes(job) and job.facts.degree == 1)
def _(job, rng):
    job.sheet.change(job.facts.coldest, lambda _: round(abs(rng.gauss(0.4, 0.15)), 1))


@mishap("log of another mix, named in the title or under an unknown header")
def _(job, rng):
    job.sheets["breaks"].change(STRENGTH, lambda strength: round(strength * 1.3, 1))
    if rng.random() < 0.5:
        job.sheet.title = rng.choice(["Mix: M2", "Slab 3 - Miscela: M2", "配合比：M2"])
    else:
        job.sheet.add(rng.choice(["Hormigón", "Soort", "Beton"]), ["M2"] * len(job.sheet.rows))


@mishap("weaker specimens in a column of their own")
def _(job, rng):
    breaks = job.sheets["breaks"]
    name = rng.choice(["Probeta B (MPa)", "Tweede kubus (MPa)", "Companion", "Lab 2 (N/mm2)"])
    breaks.add(name, breaks.column(STRENGTH))
    breaks.change(STRENGTH, lambda strength: round(strength * 1.15, 1))


@mishap("breaks by their dates")
def _(job, rng):
    breaks, cast = job.sheets["breaks"], job.facts.cast.replace(day=rng.randint(1, 12))
    form = rng.choice(["%d/%m/%Y", "%m/%d/%y", "%Y-%m-%d"])
    names = rng.choice([("Cast", "Tested"), ("Data getto", "Data prova"), ("Gjuten", "Provad")])
    breaks.add(names[0], [cast.strftime(form)] * len(breaks.rows))
    breaks.add(names[1], [(cast + timedelta(days=age)).strftime(form) for age in breaks.drop("age (days)")])


@mishap("breaks by load and size")
def _(job, rng):
    breaks = job.sheets["breaks"]
    size, area = rng.choice([("150x300", 17671), ("4x8", 8107), ("150x150x150", 22500), ("10x20", 7854)])
    breaks.add("Size", [size] * len(breaks.rows))
    breaks.add("Load (kN)", [round(strength * area / 1000, 1) for strength in breaks.drop(STRENGTH)])


# Contradictions: the file holds the truth in one place, and the job is given something else in another.


def one_bath(job):
    return len(set(job.sheets["breaks"].column("temperature (C)"))) == 1


def _strengthen(job, factor):
    job.sheets["breaks"].change(STRENGTH, lambda strength: round(strength * factor, 1))


@mishap("contradiction: ages earlier than the dates give")
def _(job, rng):
    breaks, cast = job.sheets["breaks"], job.facts.cast
    ages = breaks.column("age (days)")
    breaks.add("Date cast", [f"{cast:%Y-%m-%d}"] * len(ages))
    breaks.add("Date tested", [f"{cast + timedelta(days=age):%Y-%m-%d}" for age in ages])
    early = rng.choice([1, 2])
    breaks.change("age (days)", lambda age: age - early if early < age <= 7 else age)


@mishap("contradiction: strengths higher than the loads give")
def _(job, rng):
    breaks = job.sheets["breaks"]
    breaks.add("Diameter (mm)", [150] * len(breaks.rows))
    breaks.add("Load (kN)", [round(strength * 17.671, 1) for strength in breaks.column(STRENGTH)])
    _strengthen(job, rng.uniform(1.08, 1.3))


@mishap("contradiction: cubes given as cylinders")
def _(job, rng):
    breaks, where = job.sheets["breaks"], rng.choice(["header", "title", "column"])
    _strengthen(job, 1.25)
    breaks.title = rng.choice(["150 mm cubes", "Würfel 150 mm"]) if where == "title" else ""
    if where == "header":
        breaks.rename(STRENGTH, "Cube strength (MPa)")
    if where == "column":
        breaks.add(rng.choice(["Type", "Specimen"]), ["cube"] * len(breaks.rows))


@mishap("contradiction: a warmer bath than the option gives", suits=one_bath)
def _(job, rng):
    breaks, where = job.sheets["breaks"], rng.choice(["title", "remark", "column"])
    baths = breaks.drop("temperature (C)")
    job.options["curing_temperature"] = baths[0] - rng.choice([5, 10])
    if where == "title":
        breaks.title = f"Water bath at {baths[0]} °C"
    else:
        breaks.add(
            *{"remark": ("Notes", [f"tank {bath}°C" for bath in baths]), "column": ("Bak (°C)", baths)}[where]
        )


@mishap("contradiction: the option fills a warm bath's gaps", suits=lambda job: not one_bath(job))
def _(job, rng):
    breaks = job.sheets["breaks"]
    for row in range(len(breaks.rows) - rng.randint(2, 4), len(breaks.rows)):
        breaks.put(row, "temperature (C)", None)
    job.options["curing_temperature"] = 20


@mishap("contradiction: strengths in kgf/cm² by the title")
def _(job, rng):
    _strengthen(job, 10.197)
    job.sheets["breaks"].rename(STRENGTH, "strength")
    job.sheets["breaks"].title = rng.choice(["Strengths in kg/cm2", "Resistencias (kgf/cm²)"])


@mishap("contradiction: the title gives a later casting time", suits=stamped)
def _(job, rng):
    early = timedelta(hours=_start_early(job, rng)[-1] - job.facts.ages[-1])
    job.sheet.title = (
        f"{rng.choice(['Poured:', 'Cast', 'Data getto:'])} {job.facts.cast.strftime(job.facts.stamp)}"
    )
    job.options["cast"] = f"{job.facts.cast - early:%Y-%m-%d %H:%M}"


@mishap("contradiction: ages run ahead of the stamps", suits=stamped)
def _(job, rng):
    factor = rng.choice([1.5, 2])
    job.sheet.add("Age (h)", [round(age * factor, 2) for age in job.facts.ages])
    del job.options["cast"]


@mishap("contradiction: °F by the title", suits=lambda job: job.facts.degree > 1)
def _(job, rng):
    for probe in job.facts.probes:
        job.sheet.rename(probe, probe.split(" (")[0])
    job.sheet.title = "Temperatures in °F"


@mishap("Unix stamps, and a local casting time", suits=stamped)
def _(job, rng):
    began = _start_early(job, rng)
    start = job.facts.cast.replace(tzinfo=UTC).timestamp() + 3600 * (
        rng.choice([5, 7]) + job.facts.ages[-1] - began[-1]
    )
    job.sheet.drop(job.facts.clock)
    job.sheet.add("time", [round(start + 3600 * hours) for hours in began], at=0)
    _state_cast(job)


@mishap("probe stuck, after an earlier flat stretch was confirmed", suits=stamped)
def _(job, rng):
    start, cast = _peak(job), job.facts.cast
    for row in range(start, len(job.sheet.rows)):
        job.sheet.put(row, job.facts.coldest, job.sheet.get(start, job.facts.coldest))
    stretch = f"from {cast:%Y-%m-%d %H:%M} to {cast + timedelta(hours=12):%Y-%m-%d %H:%M}"
    job.options["confirm"] = f"flat log: {job.facts.coldest.split(' (')[0]} {stretch}"


@mishap("breaks pasted twice")
def _(job, rng):
    job.sheets["breaks"].rows += job.sheets["breaks"].copy().rows
