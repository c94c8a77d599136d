"""The columns of a table of specimens and of a stress-strain file."""

import re
from collections.abc import Sequence
from dataclasses import replace

from situcrete.core import specimen_names as names
from situcrete.core.glossary import Quantity, as_strength, mentions, one_of, split_header
from situcrete.core.specimen_names import listing
from situcrete.tables.schema import REMARKS, Across, Derived, Schema

WAVES = ("p", "s")
MODES = ("longitudinal", "transverse", "torsional")
ECHO = "echo"
METHODS = {
    "ed_longitudinal": "longitudinal resonance",
    "ed_transverse": "transverse resonance",
    "ed_p": "P wave",
    "ed_s": "S wave",
}
"""The dynamic modulus by each method, in order of preference."""
DYNAMIC = ["ed_p", "ed_s", "ed_longitudinal", "ed_transverse"]
MODES_BY_PREFERENCE = ("transverse", "longitudinal", "torsional")
"""For the durability factor."""
SERIES = ["specimen", "mix", "segment"]
"""The columns that together name a freeze-thaw specimen."""
TAPS = (*MODES, ECHO)
FREQUENCIES = [f"{mode}_frequency" for mode in TAPS]
WAVE_RECORDS = [f"{wave}_{kind}" for wave in WAVES for kind in ("record", "reference")]
TAP_RECORDS = [f"{mode}_record" for mode in TAPS]
TYPED_READINGS = [
    *(f"{wave}_{kind}" for wave in WAVES for kind in ("time", "velocity", "pick")),
    *(f"{mode}_{kind}" for mode in TAPS for kind in ("frequency", "pick")),
]
PRISM_FREQUENCIES = (1000, 3000)
"""A freeze-thaw prism's transverse one [Hz]. Its mass in g and its velocity in m/s are more."""
UNNAMED, NAMED_IN_ROW = "unnamed_reading", "kind_of_reading"
SIZES = ("length", "diameter", "width", "thickness", "path_length")

_FREQUENCY = listing(
    "frequency, freq, f, resonant frequency, resonance frequency, resonant freq, res freq, resonance, "
    "fundamental frequency, frequenza fondamentale, frequenza di risonanza, frecuencia fundamental, "
    "frecuencia de resonancia, frequência fundamental, frequência de ressonância, fréquence fondamentale, "
    "fréquence de résonance, rezonans frekansı, frequenza, frecuencia, "
    "frec, frequência, fréquence, Frequenz, Eigenfrequenz, Resonanzfrequenz, "
    "frekans, frekansı, 频率, 基频, 自振频率, 共振频率"
)
_TRANSIT_TIME = listing(
    "UPV time, pulse time, time of flight, TOF, tempo, tempo di transito, tempo di volo, tiempo, "
    "tiempo de tránsito, tempo de trânsito, tempo de propagação, temps, temps de propagation, "
    "temps de parcours, temps de transit, Laufzeit, Schalllaufzeit, geçiş süresi, süre, 声时, 传播时间"
)
_PULSE_VELOCITY = listing(
    "upv, pulse velocity, ultrasonic pulse velocity, velocità, velocità ultrasonica, velocidad, "
    "velocidad ultrasónica, velocidad de pulso, velocidade, velocidade ultrassônica, vitesse, "
    "vitesse ultrasonique, vitesse du son, Schallgeschwindigkeit, Geschwindigkeit, "
    "Ultraschallgeschwindigkeit, hız, ultrases hızı, ultrases geçiş hızı, 声速, 波速, 超声波速"
)
_SPECIMEN = listing(
    "sample, id, specimen id, sample id, name, specimen no, sample no, specimen name, "
    "beam, beam id, beam no, prism, prism id, prism no, cylinder no, cyl no, cube no, numune no"
)
_CYCLES = listing(
    "cycle, freeze thaw cycles, F-T cycles, number of cycles, no of cycles, cycle no, total cycles, "
    "cumulative cycles, cicli, numero di cicli, "
    "ciclos, número de ciclos, nombre de cycles, Zyklen, Frost-Tau-Wechsel, FTW, çevrim, çevrim sayısı, "
    "döngü, döngü sayısı, 循环次数, 冻融循环次数, 冻融次数"
)
_CYCLE_WORDS = listing("cycle, cycles, cyc, cicli, ciclo, ciclos, Zyklus, Zyklen, FTW, çevrim, döngü, 次")
_INITIAL = listing("initial, iniziale, inicial, Anfang, başlangıç, 初始")
FELL_APART = listing(
    "broken, broke, failed, fell apart, disintegrated, crumbled, destroyed, rotto, rotta, roto, rota, "
    "quebrado, rompido, cassé, rompu, gebrochen, zerbrochen, zerfallen, kırıldı, dağıldı, 断裂, 破坏"
)
READ_EACH_TIME = (
    *FREQUENCIES[:3],
    *listing("frequency, mass_loss, length_change, mass, comparator, length, p_velocity, p_time"),
)
"""What a freeze-thaw sheet may spread across its columns."""
DYNAMIC_MODULUS = listing("Ed, Edyn, E dynamic, dynamic modulus, dynamic modulus of elasticity")
_STATIC_MODULUS = listing(
    "static modulus, Ec, Ecm, Es, E static, E stat, static E, modulus of elasticity, elastic modulus, "
    "static modulus of elasticity, static elastic modulus, secant modulus, Young's modulus, MOE"
)
_METHOD_NAMES = {
    "p": listing("p, Vp, p wave, UPV, ultrasonic"),
    "s": listing("s, Vs, s wave, shear wave"),
    "longitudinal": listing("longitudinal, long, LT"),
    "transverse": listing("transverse, trans, TR, flexural"),
}
_LENGTH = listing(
    "specimen length, len, lunghezza, longitud, largo, comprimento, longueur, Länge, uzunluk, boy, 长度"
)
_PATH = listing("path, distance, percorso, distanza, distancia, Messstrecke, mesafe, 测距")
_DIAMETER = listing("dia, diam, Ø, Φ, diametro, diamètre, Durchmesser, çap, 直径")
_WIDTH = listing("breadth, larghezza, ancho, anchura, largura, largeur, Breite, genişlik, 宽度")
_THICKNESS = listing(
    "depth, height, ht, nominal thickness, design thickness, slab thickness, "
    "spessore, altezza, espesor, altura, espessura, épaisseur, hauteur, Dicke, Höhe, "
    "kalınlık, yükseklik, 厚度, 高度"
)
_CUBE_SIDE = listing("cube size, side length, edge length, spigolo, arista, aresta, arête, Kantenlänge, 边长")
_MASS = listing(
    "weight, wt, mass in air, weight in air, "
    "massa, peso, masa, masse, poids, Gewicht, kütle, ağırlık, 质量, 重量"
)
_TRANSMISSIONS = {
    "semi-direct": listing("semi, semidir, adjacent"),
    "indirect": listing("surface, indiret, indirekt"),
    "direct": listing("through, opposite, diret, direkt"),
}
_ANY_FREQUENCY = Quantity(
    "frequency",
    unit="Hz",
    possible=(10, 1e6),
    guesses=("Hz", "kHz"),
    usual=(50, 49e3),
    help="The frequency, if known.",
    repeats="mean",
)


def _size(name: str, spellings: tuple[str, ...], help: str, surely_mm: float, letter: str = "") -> Quantity:
    return Quantity(
        name,
        spellings,
        unit="mm",
        possible=(0.5, 2e4),
        guesses=("mm", "m"),
        usual=(2, 2e3),
        rival=(("cm", "in"), 2, surely_mm),
        help=help,
        repeats="mean",
        loose=tuple(letter),
        stems=tuple(letter),
    )


def _cycles(text: str) -> str | None:
    """The count in "36 cycles", or 0 for "Initial"."""
    if mentions(text, _INITIAL):
        return "0"
    counts = re.findall(r"\d+", text)
    return counts[0] if len(counts) == 1 and mentions(text, _CYCLE_WORDS) else None


def _reading_named(text: str) -> str | None:
    match = SPECIMENS.match(text)
    return text if match and match.quantity.name in READ_EACH_TIME and split_header(text)[1] else None


def _time(name: str, spellings: tuple[str, ...], least: float, help: str) -> Quantity:
    return Quantity(
        name, spellings, unit="µs", possible=(least, 1e6), help=help, repeats="mean" if least > 0 else ""
    )


def _files(name: str, spellings: tuple[str, ...], help: str) -> Quantity:
    return Quantity(name, spellings, "text", help=help)


def _spelled(heads: Sequence[str], *tails: str) -> tuple[str, ...]:
    return tuple(f"{head} {tail}" for head in heads for tail in tails)


def _wave(wave: str, *, other: str, plain: bool) -> tuple[Quantity, ...]:
    """A wave's columns. With `plain`, a header that names no wave means this one."""
    heads = (wave, f"{wave} wave", other, *[""] * plain)
    name = f"{wave.upper()} wave"
    zero = listing("zero time, delay, zero, t0, time zero, delay time, time offset, zero offset")
    zeros = (*_spelled(heads, *zero), *(f"{head} {wave}" for head in zero))
    return (
        _files(
            f"{wave}_record", _spelled(heads, "record", "file", "waveform"), f"The {name}'s record files."
        ),
        _time(f"{wave}_zero_time", zeros, -1e3, "The instrument's own delay."),
        _files(f"{wave}_reference", _spelled(heads, "reference record"), "A record through a reference bar."),
        _time(
            f"{wave}_reference_time", _spelled(heads, "reference time"), 0, "The time stamped on that bar."
        ),
        _time(
            f"{wave}_pick",
            _spelled(heads, "pick", "arrival"),
            -1e3,
            "The arrival on the record, to override.",
        ),
        _time(
            f"{wave}_time",
            (*_spelled(heads, "transit time", "travel time", "time"), f"t{wave}", *_TRANSIT_TIME * plain),
            0.01,
            "A time read off the instrument. Any zero time is taken from it.",
        ),
        Quantity(
            f"{wave}_velocity",
            (*_spelled(heads, "velocity", "speed", "vel"), f"v{wave}", *_PULSE_VELOCITY * plain),
            unit="m/s",
            possible=(50, 15000),
            guesses=("m/s", "km/s"),
            rival=(("ft/s",), 6500, 15000),
            help=f"The {name}'s velocity, if known.",
            repeats="mean",
        ),
    )


def _mode(mode: str, *others: str) -> tuple[Quantity, ...]:
    heads = (mode, *others)
    frequencies = (
        *_spelled(heads, *_FREQUENCY, "Hz", "kHz"),
        *(f"{tail} {head}" for head in heads for tail in _FREQUENCY),
        *_spelled(_spelled(("fundamental", "fund"), *heads[:2]), *_FREQUENCY[:4]),
    )

    return (
        _files(f"{mode}_record", _spelled(heads, "record", "file", "tap"), f"The {mode} tap's record files."),
        replace(_ANY_FREQUENCY, name=f"{mode}_frequency", spellings=frequencies),
        replace(
            _ANY_FREQUENCY,
            name=f"{mode}_pick",
            spellings=_spelled(heads, "pick"),
            help="The peak on the spectrum, to override.",
        ),
    )


SPECIMEN_COLUMNS = (
    Quantity("specimen", (*_SPECIMEN, *names.SPECIMEN), "text", help="Its name.", fills_down=True),
    Quantity(
        "mix",
        ("mixture", "batch", "mix id", "formule", *names.MIX),
        "text",
        help="With the age, it makes a batch.",
        fills_down=True,
    ),
    Quantity("age", names.AGE, unit="days", possible=(0, 1e5), help="Age at the test."),
    replace(names.CAST_DATE, kind="moment", help="With the test date, in place of the age."),
    replace(names.TEST_DATE, kind="moment", by_values=True, beside=("cast_date",)),
    Quantity("segment", ("slice",), "text", help="A part of the specimen, for the segregation index."),
    Quantity(
        "cycles",
        _CYCLES,
        possible=(0, 1e4),
        usual=(10, 1e4),
        help="Freeze-thaw cycles so far.",
        read=_cycles,
        cues=_CYCLE_WORDS,
    ),
    _size("length", _LENGTH, "Also the ultrasonic path, unless one is given.", 40.1, "L"),
    _size("path_length", _PATH, "Between the transducers, if that is not the length.", 40.1),
    Quantity(
        "transmission",
        ("path type", "arrangement"),
        "text",
        help="An indirect path gives no modulus.",
        read=one_of(_TRANSMISSIONS),
        choices=tuple(_TRANSMISSIONS),
    ),
    _size("diameter", _DIAMETER, "Of a cylinder.", 16, "d"),
    _size("width", _WIDTH, "Of a prism.", 16, "b"),
    _size("thickness", _THICKNESS, "A prism's, along the transverse tap; or a slab's nominal one.", 16, "h"),
    _size("cube_side", _CUBE_SIDE, "In place of the three sizes.", 40.1),
    Quantity(
        "size",
        ("sizes", "dimensions"),
        "size",
        unit="mm",
        usual=(40, 2e3),
        by_values=True,
        optional=True,
        help='Such as "100x200", in place of the sizes.',
    ),
    Quantity(
        "mass",
        _MASS,
        help="Or give the density.",
        unit="kg",
        possible=(1e-3, 2e3),
        guesses=("kg", "g"),
        usual=(0.05, 50),
    ),
    Quantity(
        "density",
        ("rho", "unit weight", "bulk density", *names.DENSITY),
        unit="kg/m³",
        possible=(200, 25000),
        guesses=("kg/m³", "g/cm³"),
        help="In place of the mass.",
    ),
    _time("trigger_time", ("trigger",), -1e6, "When the pulse was sent, if not at the record's time 0."),
    *_wave("p", other="compression", plain=True),
    *_wave("s", other="shear", plain=False),
    *_mode("longitudinal", *listing("long, lt, longit, longitudinale, Längs, boyuna, 纵向")),
    *_mode(
        "transverse",
        *listing(
            "trans, flexural, tr, transv, flex, trasversale, flessionale, "
            "flexional, transversal, transversale, de flexion, Biege, Quer, enine, 横向"
        ),
    ),
    *_mode(
        "torsional", *listing("tors, torsion, torsionale, torcional, de torsion, Torsions, burulma, 扭转")
    ),
    *_mode(ECHO, "impact echo"),
    replace(
        _ANY_FREQUENCY,
        spellings=tuple(name for name in _FREQUENCY if name != "f"),
        usual=PRISM_FREQUENCIES,
        loose=("f",),
        stems=("f",),
        help="Of any mode, for a durability factor alone.",
    ),
    Quantity(UNNAMED, help="Needs no header: the readings under counts of cycles, such as 0, 36, 72."),
    Quantity(
        NAMED_IN_ROW,
        kind="text",
        read=_reading_named,
        by_values=True,
        optional=True,
        help='Says what each row of those is, as in "frequency (Hz)" or "mass (g)".',
    ),
    *(
        Quantity(
            f"ed_{method}",
            (*_spelled(DYNAMIC_MODULUS, *tails), *_spelled(tails, *DYNAMIC_MODULUS)),
            unit="GPa",
            possible=(0.1, 400),
            guesses=("GPa", "MPa"),
            help="A dynamic modulus that was worked out elsewhere.",
        )
        for method, tails in _METHOD_NAMES.items()
    ),
    _files("stress_strain_record", ("stress strain", "stress strain file"), "An ASTM C469 test's file."),
    _size(
        "gauge_length",
        listing("gauge, gage length, gage, Messlänge"),
        "Of extensometers, or between studs.",
        16,
    ),
    Quantity("comparator", ("comparator reading", "dial reading"), unit="mm", help="For the length change."),
    Quantity("length_change", ("expansion",), unit="%", possible=(-5, 5), help="In freezing and thawing."),
    Quantity("mass_loss", ("weight loss",), unit="%", possible=(-20, 100), help="In place of masses."),
    names.LOAD,
    as_strength(
        Quantity(
            "strength",
            ("compressive strength", "fc", "measured strength", *names.STRENGTH),
            unit="MPa",
            possible=(0.05, 400),
            help="Measured. It calibrates the others, and sets the 40 % point of the chord modulus.",
        )
    ),
    Quantity(
        "measured_static_modulus",
        (*_STATIC_MODULUS, *names.STATIC_MODULUS),
        unit="GPa",
        possible=(0.1, 400),
        guesses=("GPa", "MPa"),
        help="Measured. It calibrates the estimates of the other specimens.",
    ),
    Quantity(REMARKS, listing("remark, notes, note, comments, comment, observations, condition"), "text"),
)

SPECIMENS = Schema(
    "laboratory specimens",
    SPECIMEN_COLUMNS,
    results=tuple(FREQUENCIES),
    tried=(
        *FREQUENCIES[:3],
        *listing("p_velocity, s_velocity, p_zero_time, p_time, s_zero_time, s_time, cycles"),
        *DYNAMIC,
        "measured_static_modulus",
    ),
    harmless=("mean", "average"),
    label="specimen",
    across=(
        Across("cycles", (UNNAMED, "frequency", *READ_EACH_TIME), zero=_INITIAL),
        Across("specimen", ("frequency", *READ_EACH_TIME), beside="cycles"),
    ),
    derived=(
        Derived(
            "age",
            ("cast_date", "test_date"),
            lambda cast, tested: (tested - cast) / 86400,
            "the time between the dates",
            margin=1,
        ),
    ),
)

_FORCES = listing("load, force, axial load, axial force, Kraft, forza, carico, fuerza, carga, charge")
LOADING = Schema(
    "loading record",
    (
        Quantity("stress", ("axial stress", "compressive stress"), unit="MPa", possible=(-500, 500)),
        Quantity("load", _FORCES, unit="kN", repeats="apart"),
    ),
    open=True,
)
AXIAL_GAUGE = listing(
    "strain, microstrain, extensometer, ext, compressometer, LVDT, gauge, Dehnung, estensimetro"
)
CROSSHEAD = listing(
    "crosshead, stroke, position, actuator, piston, ram, travel, Weg, Kolbenweg, Traverse, corsa, "
    "displacement, extension, spostamento, desplazamiento, carrera, deslocamento, curso, déplacement, "
    "course, Traversenweg, strok, deplasman, 位移, 行程"
)
ACROSS = listing("transverse, lateral, radial, diametral, Querdehnung")
AROUND = listing("circumferential, hoop, Umfang")
"""Words for a gauge along the specimen, for the crosshead, and for a gauge across or around the specimen."""
