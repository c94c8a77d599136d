"""Columns of the maturity job's tables.

Spellings are in English, Italian, Spanish, Portuguese, French, German, Turkish and Chinese, in that order.
"""

import math
import re
from dataclasses import replace
from functools import cache
from typing import Any

from situcrete.core.cells import UNWORKED
from situcrete.core.glossary import Quantity, as_strength, listing
from situcrete.core.specimen_names import CAST_DATE, LOAD, TEST_DATE
from situcrete.core.units import find_unit
from situcrete.tables.schema import Across, Derived, Schema

_AGES = listing(
    """curing age, test age, concrete age, curing time, time since casting, time after casting,
    time since pour, days since casting, days since pour, età,
    stagionatura, tempo di maturazione, edad, tiempo de curado, idade, tempo de cura, temps de cure,
    échéance, Alter, Betonalter, Prüfalter, yaş, beton yaşı, numune yaşı, kür süresi, 龄期, 养护龄期, 齡期"""
)
_ELAPSED = listing(
    """elapsed time, time elapsed, days, day, duration, run time, tempo trascorso, durata, giorni, giorno,
    hours, hrs, minutes, seconds, ore, horas, heures, Stunden, 小时,
    tiempo transcurrido, duración, días, día, tempo decorrido, duração, temps écoulé, durée, jours, jour,
    verstrichene Zeit, Laufzeit, Dauer, Tage, Tag, geçen süre, süre, gün, 经过时间, 历时, 天数"""
)
_TEMPERATURES = listing("temp, temperatura, Temperatur, sıcaklık, 温度, 溫度")

LOG_AGE = Quantity("age", _AGES, unit="days", possible=(-3650, 3650), help="Time since casting.")
_CLOCKS = listing("tempo, tiempo, temps, Zeit, zaman, 时间, 時間")
ELAPSED = replace(
    LOG_AGE,
    name="elapsed",
    spellings=_ELAPSED,
    loose=(*listing("time, hour, t (days), t (d), t (h), t (min), t (s)"), *_CLOCKS),
    optional=True,
    possible=(-math.inf, math.inf),
    help="Time since the log began.",
)
# A break's days can only count from casting. A logger's count from when it was switched on.
AGE = replace(
    LOG_AGE,
    spellings=(*_AGES, "elapsed", *_ELAPSED, *listing("t (days), t (d), t (h), age at test, age at testing")),
    fills_down=True,
    loose=("time",),
    cues=("age",),
)
TEMPERATURE = Quantity(
    "temperature",
    (
        *listing(
            """curing temperature, curing temp, cure temperature, cure temp, bath temperature, bath temp, T,
            bath (°C), bath (°F), tank temperature, tank temp, water temperature, water temp,
            temperatura di maturazione,
            temperatura di stagionatura, temperatura de curado, temperatura de cura, température de cure,
            Lagerungstemperatur, kür sıcaklığı, 养护温度"""
        ),
        *_TEMPERATURES,
    ),
    unit="°C",
    possible=(-30, 100),
    fills_down=True,
    help="The constant curing temperature. Empty for a break that has its own log.",
)
SPECIMENS = listing(
    """cube, cylinder, cyl, specimen, sample, result, cubo, cubetto, provino, probeta, cilindro, CP,
    corpo de prova, éprouvette, Würfel, Zylinder, Probe, Probekörper, numune, küp, silindir, 试件, 试块,
    beam"""
)
"""What columns of strengths side by side are called, each with its number or letter."""
_COMPRESSIVE = listing(
    """compressive strength, comp strength, cube strength, cylinder strength, resistenza a compressione,
    resistenza alla compressione, Rc, resistencia a compresión, resistencia a la compresión,
    resistência à compressão, résistance à la compression, résistance en compression, Druckfestigkeit,
    Würfeldruckfestigkeit, basınç dayanımı, basınç mukavemeti, 抗压强度"""
)
_FLEXURAL = listing(
    """flexural strength, flexural, flex strength, flex, modulus of rupture, MOR, beam strength,
    resistenza a flessione, resistencia a flexión, módulo de rotura, resistência à flexão,
    résistance à la flexion, Biegezugfestigkeit, eğilme dayanımı, 抗折强度"""
)
_STRENGTHS = listing(
    """fcm, break, mean strength, average strength, resistenza, resistencia, résistance, Festigkeit, dayanım,
    mukavemet, 强度"""
)
# Beside the breaks, f'c is the specified strength, and beams are another test.
STRENGTH = as_strength(
    Quantity(
        "strength",
        (*_COMPRESSIVE, *_STRENGTHS),
        unit="MPa",
        possible=(0, 300),
        loose=("fc", *_FLEXURAL),
        by_values=True,
        repeats="rows",
        stems=(*SPECIMENS, "fc", *_FLEXURAL),
        help="One break, or the mean of a set.",
    )
)
FLEXURAL_WORDS = listing("flex, rupture, MOR, beam, flessione, módulo, Biegezug, eğilme, 抗折")
"""How words begin that mark a column of strengths as that of beams. The next are for cylinders and cubes."""
COMPRESSIVE_WORDS = listing("compres, cub, cyl, cil, fc, Druck, Würfel, basınç, 抗压")
MATURITY = Quantity(
    "maturity",
    listing(
        "TTF, temperature-time factor, time-temperature factor, maturity index, maturità, madurez, Reife"
    ),
    unit="°C·h",
    possible=(0, 1_000_000),
    optional=True,
    help="The temperature-time factor, as read from a meter. It can stand in for age and temperature.",
)
MIX = Quantity(
    "mix",
    listing(
        """mixture, mix id, mix name, mix design, mix code, mix no, concrete mix, miscela, ricetta, mezcla,
        dosificación, mistura, traço, receita, mélange, formule, formulation, Mischung, Rezeptur, Rezept,
        Betonsorte, Sorte, karışım, reçete, 配合比, 配比"""
    ),
    "text",
    help="If the table holds several, the mix option chooses one.",
    fills_down=True,
)
SENSOR = Quantity(
    "sensor",
    listing(
        """probe, channel, sensor id, sensor name, probe name, channel name, sensore, sonda, canale,
        canal, capteur, sonde, voie, Fühler, Kanal, Messstelle, prob, 传感器, 测点, 通道"""
    ),
    "text",
    fills_down=True,
    help="The log's sensor for this row.",
)
POUR = Quantity(
    "pour",
    listing(
        """pour id, pour no, pour name, placement, job, element, getto, elemento, hormigonado, vaciado,
        colado, concretagem, betonagem, coulage, bétonnage, Betonierabschnitt, Bauteil, döküm, eleman,
        浇筑, 浇筑部位, 构件"""
    ),
    "text",
    fills_down=True,
    help="If the log holds several, the pour option chooses one.",
)

DIAMETER = Quantity(
    "diameter",
    listing("dia, diam, D, Ø, cylinder diameter, diametro, diamètre, Durchmesser, çap, 直径"),
    unit="mm",
    possible=(35, 320),
    guesses=("mm", "cm", "in"),
    usual=(70, 210),
    fills_down=True,
    pattern=re.compile(r"[Øø⌀].*"),
    help="Of a cylinder.",
)
SIDE = replace(
    DIAMETER,
    name="side",
    spellings=listing(
        """cube size, cube side, side length, edge, width, breadth, lato, larghezza, lado, arista, ancho,
        aresta, largura, côté, arête, largeur, Kantenlänge, Breite, kenar, genişlik, 边长, 宽度"""
    ),
    pattern=None,
    help="Of a cube.",
)
SIZE = replace(
    DIAMETER,
    name="size",
    spellings=listing(
        """specimen size, dimensions, dimension, dimensioni, dimensiones, tamaño, dimensões, Abmessungen,
        Maße, Größe, boyut, boyutlar, ebat, 尺寸, 试件尺寸, 规格"""
    ),
    kind="size",
    pattern=None,
    possible=(35, 650),
    by_values=True,
    optional=True,
    help="Such as 150x300 for a cylinder, or 150x150x150 for a cube.",
)
LENGTH = replace(
    DIAMETER,
    name="length",
    spellings=listing("L, lunghezza, longitud, largo, comprimento, longueur, Länge, uzunluk, boy, 长度"),
    possible=(35, 650),
    usual=(70, 410),
    pattern=None,
)
HEIGHT = replace(
    LENGTH, name="height", spellings=listing("H, altezza, altura, hauteur, Höhe, yükseklik, 高度")
)
AREA = Quantity(
    "area",
    listing(
        "cross section, cross-sectional area, sezione, sección, seção, section, Fläche, alan, 面积, 受压面积"
    ),
    unit="mm²",
    guesses=("mm²", "cm²", "in²"),
    usual=(3800, 42_000),
    fills_down=True,
    help="Of the loaded face.",
)

TIME = Quantity(
    "time",
    listing(
        """date time, timestamp, date and time, clock, time of day, hour, ora, orario, tempo, data ora,
        data e ora, hora, tiempo, fecha hora, fecha y hora, data hora, data e hora, heure, temps,
        date heure, date et heure, horodatage, Zeit, Uhrzeit, Zeitstempel, Datum Zeit, Datum Uhrzeit,
        saat, zaman, tarih saat, 时间, 日期时间, 時間"""
    ),
    "moment",
    by_values=True,
    fills_down=True,
    help="Date and time of the reading. Every other column of temperatures is a sensor.",
)
DATE = Quantity(
    "date",
    listing("data, fecha, Datum, tarih, 日期"),
    "text",
    help="The date, where the time of day has its own column.",
)


def _reading_or_gap(text: str) -> str | None:
    """A word such as OPEN or #VALUE! stands for a fault, and is no reading."""
    return None if text == UNWORKED or re.match(r"[^#]*\d", text) else ""


UNIT = Quantity(
    "unit",
    listing("units, unità, unidad, unidade, unité, Einheit, birim, 单位"),
    "text",
    read=lambda text: (find_unit(text, "°C") or "other") if find_unit(text) else None,
    choices=("°C", "°F"),
    fills_down=True,
    help="C or F, where the headers do not say.",
)
PROBE = Quantity(
    "temperature",
    (*_TEMPERATURES, *listing("value, reading, valore, valor, valeur, Wert, Messwert, değer, 数值")),
    unit="°C",
    usual=(-60, 250),
    read=_reading_or_gap,
    repeats="apart",
    stems=listing(
        """probe, sensor, channel, ch, tc, temp, edge, corner, surface, top, bottom, core, centre, center,
        middle, bordo, spigolo, superficie, nucleo, borde, esquina, centro, borda, canto, bord, coeur, Rand,
        Ecke, Kern, Oberfläche, oben, unten, Mitte, Fühler, kenar, köşe, yüzey, merkez, 边缘, 表面, 中心"""
    ),
    help="A probe in the concrete. Every column of temperatures is one, unless it is headed as the air.",
)

_AIRS = listing(
    """air, ambient, amb, ambient air, outside air, outdoor air, indoor air, ambient indoor,
    ambient outdoor, indoor ambient, outdoor ambient, aria, ambiente, ambientale, aire, ambiental,
    ar, ambiant, ambiante, air ambiant, Luft, Umgebung, hava, ortam, 空气, 环境, 大气, aria esterna,
    aire exterior, ar exterior, air extérieur, Außenluft, dış hava, outdoor, 室外"""
)
AIR = Quantity(
    "air",
    (
        *_AIRS,
        *(f"{air} {word}" for air in _AIRS for word in ("temperature", *_TEMPERATURES)),
        *(f"{word} {air}" for air in _AIRS for word in ("temperature", "T", *_TEMPERATURES)),
        *listing(
            """AirTC, AirTF, AirTC Avg, AirTF Avg, air T, temperatura dell'aria, temperatura del aire,
            temperatura do ar, température de l'air, Umgebungstemperatur, Außentemperatur, hava sıcaklığı,
            ortam sıcaklığı, 气温"""
        ),
    ),
    unit="°C",
    read=_reading_or_gap,
    repeats="apart",
    help="The air's temperature. It is no sensor.",
)
_OTHER_TEMPERATURES = listing(
    """dew point, dew pt, high alarm, low alarm, alarm, panel temperature, PTemp, PTemp C Avg,
    cold junction, CJC, difference, differential, max difference, temperature difference, temp difference,
    temp diff, diff, temperature differential, delta T, ΔT, dT, sd, std, std dev, temp std dev, temp sd,
    stdev, deviation, standard deviation, uncertainty, punto di rugiada, differenza, deviazione, scarto,
    punto de rocío, diferencia, desviación, ponto de orvalho, diferença, desvio, point de rosée, écart,
    écart type, Taupunkt, Differenz, Abweichung, Streuung, çiy noktası, fark, sapma, 露点, 温差, 标准差,
    偏差"""
)
_OTHER_COLUMNS = listing(
    """humidity, relative humidity, RH, RH Avg, battery, batt, battery voltage, batt volt, battery level,
    Vbat, voltage, RSSI, signal, signal strength, SNR, serial number, serial, serial no, latitude,
    longitude, lat, lon, long, lng, id, node, node id, device, device id, logger, logger id, depth,
    record, maturity, TTF, equivalent age, strength, status, state, operator, read by, initials,
    signature, weather, weekday, shift, phase, stage, event, host connected, coupler attached,
    coupler detached, button down, button up, started, stopped, end of file, good battery, bad battery,
    umidità, umidità relativa, batteria, humedad, humedad relativa, batería, umidade, umidade relativa,
    humidade, humidade relativa, humidité, humidité relative, batterie, Feuchte, Luftfeuchte,
    Luftfeuchtigkeit, relative Feuchte, Reife, Unterschrift, nem, bağıl nem, pil, batarya, 湿度, 相对湿度,
    电池, 电量"""
)
REMARKS = Quantity(
    "remarks",
    listing(
        """remark, notes, note, comments, comment, osservazioni, observaciones, notas, observações, remarques,
        observations, Bemerkung, Bemerkungen, açıklama, notlar, 备注"""
    ),
    "text",
    read=str,
    repeats="apart",
    help="Quoted beside the verdict.",
)
FAULT_WORDS = listing(
    """open, err, error, fault, over, overrange, burnout, ol, 999, 9999, 127, broken, failed,
    disconnected, offline, no data, no signal, guasto, guasta, errore, aperto, fallo, falla, avería,
    abierto, falha, erro, aberto, défaut, erreur, ouvert, Bruch, Fühlerbruch, Fehler, defekt, offen,
    arıza, hata, 故障, 断线, 开路"""
)
"""What loggers and people write in place of a reading."""
CAST_WORDS = (*CAST_DATE.spellings, *listing("poured, pour time, pouring time, placed, 浇筑时间"))
"""What stands before the casting time in a title."""
LOGS = {
    unit: Schema(
        "log",
        (
            replace(TIME, spellings=(*TIME.spellings, DATE.name, *DATE.spellings)),
            LOG_AGE,
            ELAPSED,
            POUR,
            MIX,
            UNIT,
            replace(AIR, guesses=(f"°{unit}",)),
            replace(PROBE, guesses=(f"°{unit}",)),
            replace(SENSOR, repeats="apart"),
            REMARKS,
        ),
        rest=PROBE.name,
        others=(*_OTHER_COLUMNS, *_OTHER_TEMPERATURES, *(f"{name} (°C)" for name in _OTHER_TEMPERATURES)),
    )
    for unit in "CF"
}
"""By the unit of the temperatures that name none."""

CEMENT = Quantity("cement", ("series", "binder"), "text", fills_down=True, help="The cement's name.")
HYDRATION_HEAT = Quantity(
    "heat",
    ("heat of hydration", "hydration heat", "Q", "Q48"),
    unit="J/g",
    possible=(20, 700),
    help="Heat of hydration after 48 hours at 20 °C.",
)
CALORIMETRY = Quantity(
    "calorimetry", ("calorimetry file", "TAM Air"), "text", help="A TAM Air export, in place of the heat."
)
ACTIVATION = Quantity(
    "activation_temperature",
    ("activation", "E"),
    unit="K",
    possible=(500, 15_000),
    help="Activation energy over the gas constant, in kelvin. Fitted from the strengths if absent.",
)

CEMENTS = Schema("cements", (CEMENT, HYDRATION_HEAT, CALORIMETRY, ACTIVATION, TEMPERATURE, AGE, STRENGTH))

_DAY = 86400  # seconds


def days_between(cast: Any, tested: Any) -> Any:
    """In whole days, unless both have a time of day."""
    timed = (cast % _DAY > 0) & (tested % _DAY > 0)
    return timed * (tested - cast) / _DAY + ~timed * (tested // _DAY - cast // _DAY)


def _area_of_size(first: Any, second: Any, third: Any) -> Any:
    """Two sides that differ are a cylinder's diameter and length."""
    is_cylinder = ~(third > 0) & (abs(second / first - 1) > 0.1)
    return is_cylinder * math.pi / 4 * first.clip(max=second) ** 2 + ~is_cylinder * first * second


def _area_of_cube(side: Any, length: Any) -> Any:
    """A length that is not nearly the side is not of the loaded face."""
    return side * (side + (length - side) * (abs(length / side - 1) <= 0.1))


_OF_BREAKS = (
    AGE,
    STRENGTH,
    MIX,
    replace(SENSOR, fills_down=False),
    replace(CAST_DATE, kind="moment", by_values=True, fills_down=True),
    replace(TEST_DATE, kind="moment", by_values=True, fills_down=True),
    # So that "21,667" lbf is thousands.
    replace(LOAD, usual=(1, 5000), repeats="rows", stems=SPECIMENS),
    *(DIAMETER, SIDE, SIZE, replace(LENGTH, optional=True), replace(HEIGHT, optional=True), AREA),
    replace(REMARKS, spellings=(*REMARKS.spellings, *listing("curing, cure, cured, curing method, storage"))),
)
_BREAKS = Schema(
    "breaks",
    _OF_BREAKS,
    results=("strength",),
    tried=("strength",),
    several=("strength",),
    harmless=listing(
        "specified, required, target, design, fck, class, sd, deviation, range, density, mass, weight"
    ),
    others=(AIR.name, *AIR.spellings),
    across=(Across("age", ("strength", "load")), Across("temperature", ("strength",))),
    derived=(
        # A date tells the age only to within a day.
        Derived("age", ("cast_date", "test_date"), days_between, "the time between the dates", margin=0.95),
        Derived(
            "area", ("diameter",), lambda diameter: math.pi * diameter**2 / 4, "that of a cylinder", math.inf
        ),
        Derived("area", ("side", "length"), _area_of_cube, "that of a cube", math.inf),
        Derived("area", ("side",), lambda side: side**2, "that of a cube", math.inf),
        Derived("area", ("size_1", "size_2", "size_3"), _area_of_size, "that of the size", math.inf),
        # Laboratories round a strength to 0.5 MPa.
        Derived(
            "strength",
            ("area", "load"),
            lambda area, load: 1000 * load / area,
            "the load over the area",
            0.03,
            0.25,
        ),
    ),
)


@cache
def verification_schema(flexural: bool, *more: Quantity) -> Schema:
    """Breaks, with `more` columns. A beam's strength is not its load over its area."""
    of_beams = replace(STRENGTH, spellings=(*_FLEXURAL, *_STRENGTHS), loose=_COMPRESSIVE)
    quantities = [of_beams if flexural and quantity is STRENGTH else quantity for quantity in _OF_BREAKS]
    return replace(
        _BREAKS,
        name="breaks" if more else "field breaks",
        quantities=(*quantities, *more),
        across=_BREAKS.across[: 2 if MATURITY in more else 1],
        derived=_BREAKS.derived[: 1 if flexural else None],
    )


def breaks_schema(flexural: bool, *, logged: bool) -> Schema:
    """Where the specimens have a log, an empty temperature means that it applies."""
    return verification_schema(flexural, replace(TEMPERATURE, fills_down=not logged), MATURITY)


FINISHED_POURS = replace(
    _BREAKS,
    name="finished pours",
    quantities=(
        replace(POUR, help="The pour's name."),
        replace(CAST_DATE, name="cast", help="When it was cast, by the logger's clock."),
        Quantity(
            "log", ("log file", "logs", "logger file"), "text", help="The file of the pour's temperatures."
        ),
        *(quantity for quantity in _OF_BREAKS if quantity.name != "cast_date"),
    ),
    across=_BREAKS.across[:1],
)
