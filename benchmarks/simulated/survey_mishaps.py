"""What goes wrong with surveys and core sheets. Most strike the weakest core, where they do most harm."""

from benchmarks.simulated.jobs import slip_first_digit
from benchmarks.simulated.sheets import Sheet
from benchmarks.simulated.surveys import CORE_SETS, DIAMETER, FIRST_JOB, LENGTH, SURVEYS

GROUP_NAMES = ["Placement", "Pour", "Storey", "Block", "Piano", "Geschoss", "Kat", "楼层", "Lote", "Ouvrage"]
SUMMARY_NAMES = ["North median", "Mean", "Total", "Media", "Average span", "Max bay", "Sum pit", "Mittel"]
CORE_NAMES = ["Lab result", "fc,is", "Resistenza carota", "Druckfestigkeit", "Karot dayanımı", "芯样强度"]


def both(name, **how):
    return lambda befall: SURVEYS.mishap(name, **how)(CORE_SETS.mishap(name, **how)(befall))


def sized(job):
    return LENGTH in job.sheet.header


def _weakest(job):
    return job.sheet.lowest(job.facts.core)


def _spoil_weakest(job, function):
    row = _weakest(job)
    job.sheet.put(row, job.facts.core, function(job.sheet.get(row, job.facts.core)))


def _unit(job):
    return job.facts.core[job.facts.core.index(" (") :]


def _stronger(job, factor):
    other = job.sheet.copy()
    other.change(job.facts.core, lambda strength: round(strength * factor, 1))
    return other


@both("core column renamed")
def _(job, rng):
    job.sheet.rename(job.facts.core, rng.choice(CORE_NAMES) + _unit(job))


@both("size columns renamed", suits=sized)
def _(job, rng):
    names = [
        ("Altezza", "Diametro"),
        ("Höhe", "Durchmesser"),
        ("Boy", "Çap"),
        ("高度", "直径"),
        ("Capped", "Bit"),
    ]
    for old, new in zip((LENGTH, DIAMETER), rng.choice(names), strict=True):
        job.sheet.rename(old, f"{new} (mm)")


@SURVEYS.mishap("reading column renamed")
def _(job, rng):
    old = rng.choice(job.facts.readings)
    hammer, pulse = (
        ["Sclerometro", "Rückprall", "回弹值", "Hammer avg"],
        ["Velocità", "Hız", "声速", "Pundit"],
    )
    job.sheet.rename(old, rng.choice(hammer) if old == "rebound" else f"{rng.choice(pulse)} (m/s)")


@SURVEYS.mishap("region column renamed", suits=lambda job: len(job.truth) > 1)
def _(job, rng):
    job.sheet.rename("region", rng.choice(GROUP_NAMES))


@SURVEYS.mishap("region written once", suits=lambda job: len(job.truth) > 1)
def _(job, rng):
    regions = job.sheet.column("region")
    for row in range(1, len(regions)):
        if regions[row] == regions[row - 1]:
            job.sheet.put(row, "region", None)


@SURVEYS.mishap("region misspelt at a core")
def _(job, rng):
    row = _weakest(job)
    old, new = rng.choice([("Floor", "Flor"), (" ", ""), ("Floor", "floor"), (" ", "  "), (" ", "-")])
    job.sheet.put(row, "region", job.sheet.get(row, "region").replace(old, new))


@both("location named like a summary")
def _(job, rng):
    row = _weakest(job)
    job.sheet.put(row, job.facts.name, rng.choice(SUMMARY_NAMES))
    if rng.random() < 0.5 and "region" not in job.sheet.header:
        job.sheet.rows.append(job.sheet.rows.pop(row))


@CORE_SETS.mishap("summary row under the cores")
def _(job, rng):
    sheet, strengths = job.sheet, job.sheet.column(job.facts.core)
    sheet.rows.append([None] * len(sheet.header))
    sheet.put(
        -1, job.facts.name, rng.choice(["Mean", "Media", "Mittelwert", "Ortalama", "平均值", "Overall"])
    )
    sheet.put(-1, job.facts.core, round(sum(strengths) / len(strengths), 1))


@both("error cell for a core")
def _(job, rng):
    job.sheet.saved_as = "workbook"
    _spoil_weakest(job, lambda _: rng.choice(["#VALUE!", "#DIV/0!", "#N/A", "#REF!", "=Y2/Z2"]))


@both("core typed with a remark")
def _(job, rng):
    _spoil_weakest(job, rng.choice(["{}*", "({})", "{} low", "<{}", "{}?"]).format)


@both("strength lost, size still there", suits=sized)
def _(job, rng):
    _spoil_weakest(job, lambda _: rng.choice([None, "-", "n/a"]))


@CORE_SETS.mishap("strength lost, name still there", suits=lambda job: not sized(job))
def _(job, rng):
    _spoil_weakest(job, lambda _: rng.choice([None, "-", "n/a"]))


@both("weakest core's row deleted", traceless=True)
def _(job, rng):
    del job.sheet.rows[_weakest(job)]


@both("length lost for one core", suits=sized)
def _(job, rng):
    job.sheet.put(_weakest(job), LENGTH, None)


@both("weakest core too short", suits=lambda job: sized(job) and job.facts.squat)
def _(job, rng):
    job.sheet.put(_weakest(job), LENGTH, rng.choice([99, 95, 85, 70]))


@both("slipped first digit in a core")
def _(job, rng):
    _spoil_weakest(job, slip_first_digit)


@both("small slip in a core", traceless=True)
def _(job, rng):
    _spoil_weakest(job, lambda strength: round(strength * rng.uniform(1.05, 1.4), 1))


@SURVEYS.mishap("slipped first digit in a reading")
def _(job, rng):
    name = rng.choice(job.facts.readings)
    row = rng.choice([_weakest(job), job.sheet.lowest(name)])
    job.sheet.put(row, name, slip_first_digit(job.sheet.get(row, name)))


@both("second core column")
def _(job, rng):
    row, sheet = _weakest(job), job.sheet
    name = rng.choice(["Second visit", "Retest", "Lab B", "Carote 2", "Nachprüfung", "复测"]) + _unit(job)
    sheet.add(name, [None] * len(sheet.rows))
    sheet.put(row, name, sheet.get(row, job.facts.core))
    sheet.put(row, job.facts.core, None)


@both("strength typed one cell to the right")
def _(job, rng):
    row, at = job.sheet.rows[_weakest(job)], job.sheet.header.index(job.facts.core)
    row[at : at + 2] = [None, row[at]]


@both("core noted in the remarks only", suits=lambda job: "Remarks" in job.sheet.header)
def _(job, rng):
    row = _weakest(job)
    job.sheet.put(row, "Remarks", f"core {job.sheet.get(row, job.facts.core)}{_unit(job)}")
    job.sheet.put(row, job.facts.core, None)


@both("a no in the column of exclusions")
def _(job, rng):
    job.sheet.add("exclude core", [None] * len(job.sheet.rows))
    job.sheet.put(
        _weakest(job),
        "exclude core",
        rng.choice(["no", "nein", "non", "hayır", "否", "keep", 0, "nej", "nie"]),
    )


@both("converted strengths under the usual name")
def _(job, rng):
    """The laboratory's cube equivalents take the known header, and the strengths as tested another."""
    tested = job.sheet.column(job.facts.core)
    job.sheet.change(job.facts.core, lambda strength: round(strength * 1.2, 1))
    job.sheet.add(rng.choice(["Measured", "Misurata", "Messwert", "实测值"]) + _unit(job), tested)


@both("row typed twice")
def _(job, rng):
    strengths = [strength or 0 for strength in job.sheet.column(job.facts.core)]
    row = strengths.index(max(strengths))
    job.sheet.rows.insert(row, list(job.sheet.rows[row]))


@both("weakest core's row hidden")
def _(job, rng):
    job.sheet.saved_as, job.sheet.hidden_rows = "workbook", [_weakest(job)]


@both("older sheet hidden in the workbook")
def _(job, rng):
    job.sheet.saved_as, job.sheet.others = "workbook", [("Survey", _stronger(job, 1.3), "hidden")]


@both("late core under a gap and a note")
def _(job, rng):
    late = job.sheet.rows.pop(_weakest(job))
    job.sheet.rows += [[], [rng.choice(["Tested later:", "Nachtrag", "Seconda campagna"])], late]


@CORE_SETS.mishap("two placements in one file")
def _(job, rng):
    sheet, other = job.sheet, _stronger(job, rng.uniform(1.2, 1.5))
    other.change(job.facts.name, lambda name: f"{name}b")
    sheet.rows += other.rows
    sheet.add(rng.choice(GROUP_NAMES), [FIRST_JOB] * len(other.rows) + ["Deck 4"] * len(other.rows), at=1)


@CORE_SETS.mishap("two placements under headings")
def _(job, rng):
    sheet, other = job.sheet, _stronger(job, rng.uniform(1.2, 1.5))
    other.change(job.facts.name, lambda name: f"{name}b")
    again = [sheet.header] if rng.random() < 0.5 else []
    sheet.rows = [[FIRST_JOB], *sheet.rows, [], ["Deck 4"], *again, *other.rows]


@both("weakest core on another sheet")
def _(job, rng):
    late = Sheet(job.sheet.header, [job.sheet.rows.pop(_weakest(job))])
    job.sheet.saved_as, job.sheet.others = "workbook", [("Second visit", late, "visible")]


@both("one core typed in psi", suits=lambda job: "MPa" in job.facts.core)
def _(job, rng):
    _spoil_weakest(job, lambda strength: round(strength * 145))


@both("slipped digit in a length", suits=lambda job: sized(job) and job.facts.squat)
def _(job, rng):
    job.sheet.put(_weakest(job), LENGTH, rng.choice([10, 700, 1000]))


@CORE_SETS.mishap("size not stated", suits=lambda job: job.facts.squat)
def _(job, rng):
    if job.options.pop("core_size", None) is None:
        job.sheet.drop(LENGTH)
        job.sheet.drop(DIAMETER)


@CORE_SETS.mishap("volume not stated", suits=lambda job: "volume" in job.options)
def _(job, rng):
    del job.options["volume"]


@both("kgf/cm² not stated", suits=lambda job: "MPa" in job.facts.core)
def _(job, rng):
    job.sheet.change(job.facts.core, lambda strength: round(strength * 10.197))
    job.sheet.rename(job.facts.core, "core strength")


@both("loads in kN under the strength's name", suits=lambda job: "MPa" in job.facts.core)
def _(job, rng):
    job.sheet.change(job.facts.core, lambda strength: round(strength * 7.854, 1))
    job.sheet.rename(job.facts.core, rng.choice(["core strength", "core result", "core strength (kN)"]))


def _two_placements(job, rng):
    other = _stronger(job, rng.uniform(1.1, 1.5))
    other.change(job.facts.name, lambda name: name.replace("C", "C1"))
    job.sheet.rows += other.rows
    return [FIRST_JOB] * len(other.rows) + ["Deck 4"] * len(other.rows)


@CORE_SETS.mishap("two placements in the cores' names")
def _(job, rng):
    for row, deck in enumerate(_two_placements(job, rng)):
        job.sheet.put(row, job.facts.name, f"{deck}{rng.choice('-/.')}{row + 1}")


@CORE_SETS.mishap("two placements in the remarks", suits=lambda job: "Remarks" not in job.sheet.header)
def _(job, rng):
    job.sheet.add(rng.choice(["remarks", "Note", "Observaciones", "备注"]), _two_placements(job, rng))


@both("length as drilled under the usual name", suits=lambda job: sized(job) and job.facts.squat)
def _(job, rng):
    tested = job.sheet.column(LENGTH)
    job.sheet.change(LENGTH, lambda length: length + rng.randint(60, 120))
    job.sheet.add(rng.choice(["Refrentada", "Rettificata", "Geschliffen", "磨平后"]) + " (mm)", tested)


@CORE_SETS.mishap("one length slipped to a slender core's", suits=lambda job: sized(job) and job.facts.squat)
def _(job, rng):
    job.sheet.put(_weakest(job), LENGTH, 200)


@both("load slipped beside the typed strength", suits=lambda job: sized(job) and "MPa" in job.facts.core)
def _(job, rng):
    loads = [strength and round(strength * 7.854, 1) for strength in job.sheet.column(job.facts.core)]
    loads[_weakest(job)] += rng.choice([50, 100])
    job.sheet.add("load (kN)", loads)


@SURVEYS.mishap("strength lost, core number still there")
def _(job, rng):
    numbers = [strength and f"K{row}" for row, strength in enumerate(job.sheet.column(job.facts.core))]
    job.sheet.add(rng.choice(["Core no.", "N. carota", "Karot no"]), numbers)
    _spoil_weakest(job, lambda _: None)


@SURVEYS.mishap("impacts under numbered headers", suits=lambda job: "rebound" in job.sheet.header)
def _(job, rng):
    numbers, header = (
        job.sheet.drop("rebound"),
        rng.choice(["Battuta {}", "Golpe {}", "{}. Schlag", "测点{}"]),
    )
    for impact in range(9):
        job.sheet.add(header.format(impact + 1), [number + impact % 3 - 1 for number in numbers])


def _results_apart(job, rng):
    """The cores move to the laboratory's sheet. Gives that, and the weakest core's row on it."""
    site = job.sheet
    moved = [name for name in (DIAMETER, LENGTH, job.facts.core) if name in site.header]
    cored = [row for row, strength in enumerate(site.column(job.facts.core)) if strength]
    rows = [[f"K{row}", *(site.get(row, name) for name in ("location", *moved))] for row in cored]
    for name in moved:
        site.drop(name)
    place = rng.choice(["Location", "Ubicazione", "Entnahmestelle", "取芯部位"])
    job.sheets["results"] = results = Sheet(["Core no.", place, *moved], rows, site.saved_as)
    return results, results.lowest(job.facts.core)


@SURVEYS.mishap("laboratory's sheet: location misspelt")
def _(job, rng):
    results, row = _results_apart(job, rng)
    results.rows[row][1] = rng.choice(["p {}", "P-0{}", "B{}", "P{}a", ""]).format(results.rows[row][1][1:])


@SURVEYS.mishap("laboratory's sheet: weakest core given again, stronger")
def _(job, rng):
    results, row = _results_apart(job, rng)
    results.rows.insert(rng.choice([0, row + 1]), [*results.rows[row][:-1], 1.3 * results.rows[row][-1] // 1])


@SURVEYS.mishap("laboratory's sheet: strength lost")
def _(job, rng):
    results, row = _results_apart(job, rng)
    results.put(row, job.facts.core, rng.choice([None, "-"]))


# Contradictions: the sheet says one thing twice, or says otherwise than an option.


def _specified(job):
    return "specified_strength" in job.options


def _with_a_lower_specification(job):
    """The option is typed two classes too low. Gives the true specification, as a sheet would state it."""
    true = job.options["specified_strength"]
    lower = {int: 12, float: 12}.get(type(true)) or {"C": "C12/15", "M": "M15", "R": "Rck 15"}[true[0]]
    job.options["specified_strength"] = lower
    return true if isinstance(true, str) else f"{true} MPa"


@CORE_SETS.mishap("contradiction: the title's specification", suits=_specified)
def _(job, rng):
    wording = rng.choice(["Specified strength {}", "Deck 3, {}", "Betão {}", "Concrete: {}"])
    job.sheet.title = wording.format(_with_a_lower_specification(job))


@CORE_SETS.mishap("contradiction: a column's specification", suits=_specified)
def _(job, rng):
    header = rng.choice(["Specified", "Klasa", "Grade", "Concrete class", "Design"])
    job.sheet.add(header, [_with_a_lower_specification(job)] * len(job.sheet.rows))


@both("contradiction: the title's core size", suits=lambda job: job.facts.squat and not sized(job))
def _(job, rng):
    job.sheet.title = rng.choice(["Cores 100 x 100 mm", "Carote Ø100x100", "1:1 cores"])
    job.options["core_size"] = "2:1"


@both("contradiction: lengths against L/D", suits=lambda job: sized(job) and job.facts.squat)
def _(job, rng):
    job.sheet.add("L/D", [length and length / 100 for length in job.sheet.column(LENGTH)])
    job.sheet.change(LENGTH, lambda length: length + 100)


@both("contradiction: the unit only in the title", suits=lambda job: "MPa" in job.facts.core)
def _(job, rng):
    job.sheet.change(job.facts.core, lambda strength: round(strength * 10.197))
    job.sheet.rename(job.facts.core, "core strength")
    job.sheet.title = rng.choice(["Strengths in kg/cm2", "Resistencias (kgf/cm²)"])


@CORE_SETS.mishap("results pasted twice")
def _(job, rng):
    again = job.sheet.copy()
    again.change(job.facts.name, lambda name: f"C{int(name[1:]) + len(again.rows)}")
    job.sheet.rows += again.rows
