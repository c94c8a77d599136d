"""Columns of the maturity job's tables.

Spellings are in English, Italian, Spanish, Portuguese, French, German, Turkish and Chinese, in that order.
"""

from dataclasses import replace

from situcrete.core.glossary import Quantity, as_strength
from situcrete.core.specimen_names import CAST_DATE, LOAD, TEST_DATE, listing

_AGES = listing(
    """curing age, test age, concrete age, curing time, time since casting, time after casting, età,
    stagionatura, tempo di maturazione, edad, tiempo de curado, idade, tempo de cura, temps de cure,
    échéance, Alter, Betonalter, Prüfalter, yaş, beton yaşı, numune yaşı, kür süresi, 龄期, 养护龄期, 齡期"""
)
_ELAPSED = listing(
    """elapsed time, time elapsed, days, day, duration, run time, tempo trascorso, durata, giorni, giorno,
    tiempo transcurrido, duración, días, día, tempo decorrido, duração, temps écoulé, durée, jours, jour,
    verstrichene Zeit, Laufzeit, Dauer, Tage, Tag, geçen süre, süre, gün, 经过时间, 历时, 天数"""
)
_TEMPERATURES = listing("temp, temperatura, Temperatur, sıcaklık, 温度, 溫度")

LOG_AGE = Quantity("age", _AGES, unit="days", possible=(-3650, 3650), help="Time since casting.")
ELAPSED = replace(LOG_AGE, name="elapsed", spellings=_ELAPSED, help="Time since the log began.")
# A break's days can only count from casting. A logger's count from when it was switched on.
AGE = replace(LOG_AGE, spellings=(*_AGES, "elapsed", *_ELAPSED, "t (days)", "t (d)", "t (h)"))
TEMPERATURE = Quantity(
    "temperature",
    (
        *listing(
            """curing temperature, curing temp, bath temperature, T, temperatura di maturazione,
            temperatura di stagionatura, temperatura de curado, temperatura de cura, température de cure,
            Lagerungstemperatur, kür sıcaklığı, 养护温度"""
        ),
        *_TEMPERATURES,
    ),
    unit="°C",
    possible=(-30, 100),
    help="The constant curing temperature. Empty for a break that has its own log.",
)
STRENGTH = as_strength(
    Quantity(
        "strength",
        listing(
            """compressive strength, cube strength, cylinder strength, fc, fcm, break, mean strength,
            average strength, resistenza, resistenza a compressione, resistenza alla compressione, Rc,
            resistencia, resistencia a compresión, resistencia a la compresión, resistência à compressão,
            résistance, résistance à la compression, résistance en compression, Festigkeit, Druckfestigkeit,
            Würfeldruckfestigkeit, dayanım, basınç dayanımı, mukavemet, basınç mukavemeti, 强度, 抗压强度,
            flexural strength, flexural, flex strength, flex, modulus of rupture, MOR, beam strength,
            resistenza a flessione, resistencia a flexión, módulo de rotura, resistência à flexão,
            résistance à la flexion, Biegezugfestigkeit, eğilme dayanımı, 抗折强度"""
        ),
        unit="MPa",
        possible=(0, 300),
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
        """probe, channel, sensor id, sensor name, sensore, sonda, canale, canal, capteur, sonde, voie,
        Fühler, Kanal, Messstelle, prob, 传感器, 测点, 通道"""
    ),
    "text",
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
    help="If the log holds several, the pour option chooses one.",
)

DIAMETER = Quantity(
    "diameter",
    listing("dia, diam, D, Ø, cylinder diameter, diametro, diamètre, Durchmesser, çap, 直径"),
    unit="mm",
    possible=(35, 320),
    guesses=("mm", "cm", "in"),
    usual=(70, 210),
    help="Of a cylinder.",
)
SIDE = replace(
    DIAMETER,
    name="side",
    spellings=listing(
        """cube size, cube side, side length, edge, width, breadth, lato, larghezza, lado, arista, ancho,
        aresta, largura, côté, arête, largeur, Kantenlänge, Breite, kenar, genişlik, 边长, 宽度"""
    ),
    help="Of a cube.",
)
SIZE = replace(
    DIAMETER,
    name="size",
    spellings=listing(
        """specimen size, dimensions, dimension, dimensioni, dimensiones, tamaño, dimensões, Abmessungen,
        Maße, Größe, boyut, boyutlar, ebat, 尺寸, 试件尺寸, 规格"""
    ),
    help="Such as 150x300 for a cylinder, or 150x150x150 for a cube.",
)
LENGTH = replace(
    DIAMETER,
    name="length",
    spellings=listing("L, lunghezza, longitud, largo, comprimento, longueur, Länge, uzunluk, boy, 长度"),
    possible=(35, 650),
    usual=(70, 410),
)
HEIGHT = replace(
    LENGTH, name="height", spellings=listing("H, altezza, altura, hauteur, Höhe, yükseklik, 高度")
)
AREA = Quantity(
    "area",
    listing(
        "cross section, cross-sectional area, sezione, sección, seção, section, Fläche, alan, 面积, 受压面积"
    ),
    help="Of the loaded face, with mm², cm² or in² in its header.",
)
SPECIMENS = listing(
    """cube, cylinder, cyl, specimen, sample, result, cubo, cubetto, provino, probeta, cilindro, CP,
    corpo de prova, éprouvette, Würfel, Zylinder, Probe, Probekörper, numune, küp, silindir, 试件, 试块"""
)
"""What columns of strengths side by side are called, each with its number or letter."""

TIME = Quantity(
    "time",
    listing(
        """date time, timestamp, date and time, clock, time of day, ora, orario, tempo, data ora, data e ora,
        hora, tiempo, fecha hora, fecha y hora, data hora, data e hora, heure, temps, date heure,
        date et heure, horodatage, Zeit, Uhrzeit, Zeitstempel, Datum Zeit, Datum Uhrzeit, saat, zaman,
        tarih saat, 时间, 日期时间, 時間"""
    ),
    "text",
    help="Date and time of the reading. Every other column of temperatures is a sensor.",
)
DATE = Quantity(
    "date",
    listing("data, fecha, Datum, tarih, 日期"),
    "text",
    help="The date, where the time of day has its own column.",
)
UNIT = Quantity(
    "unit",
    listing("units, unità, unidad, unidade, unité, Einheit, birim, 单位"),
    "text",
    help="C or F, where the headers do not say.",
)
VALUE = Quantity(
    "value",
    ("temperature", *_TEMPERATURES, *listing("reading, valore, valor, valeur, Wert, Messwert, değer, 数值")),
    help="The reading, with one sensor on a row.",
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
            """AirTC, AirTF, air T, temperatura dell'aria, temperatura del aire, temperatura do ar,
            température de l'air, Umgebungstemperatur, Außentemperatur, hava sıcaklığı,
            ortam sıcaklığı, 气温"""
        ),
    ),
    help="The air's temperature. It is no sensor.",
)
OTHER_READING = Quantity(
    "humidity",
    listing(
        """relative humidity, RH, dew point, dew pt, battery, batt, battery voltage, batt volt, RSSI,
        high alarm, low alarm, panel temperature, PTemp, cold junction, CJC, serial number, signal,
        signal strength, SNR, latitude, longitude,
        umidità, umidità relativa, punto di rugiada, batteria, humedad, humedad relativa, punto de rocío,
        batería, umidade, umidade relativa, humidade, humidade relativa, ponto de orvalho, humidité,
        humidité relative, point de rosée, batterie, Feuchte, Luftfeuchte, Luftfeuchtigkeit,
        relative Feuchte, Taupunkt, nem, bağıl nem, çiy noktası, pil, batarya,
        湿度, 相对湿度, 露点, 电池, 电量"""
    ),
    help="What loggers record beside temperatures.",
)
REMARKS = Quantity(
    "remarks",
    listing(
        """remark, notes, note, comments, comment, status, operator, weather, osservazioni, observaciones,
        notas, observações, remarques, observations, Bemerkung, Bemerkungen, açıklama, notlar, 备注"""
    ),
    "text",
)
DEVIATIONS = listing(
    """sd, std, stdev, stddev, dev, sigma, σ, deviation, uncertainty, error, deviazione, scarto,
    desviación, desvio, écart, Abweichung, Streuung, sapma, 标准差, 偏差"""
)
"""A column near zero is taken for a deviation without a trial only if its header says so."""
PROBE_PLACES = listing(
    """edge, corner, surface, top, bottom, core, centre, center, middle, bordo, spigolo, superficie,
    nucleo, borde, esquina, centro, borda, canto, bord, coeur, Rand, Ecke, Kern, Oberfläche, oben, unten,
    Mitte, Fühler, kenar, köşe, yüzey, merkez, 边缘, 表面, 中心"""
)
FAULT_WORDS = listing(
    """broken, failed, disconnected, offline, no data, no signal, guasto, errore, aperto, fallo, falla,
    avería, abierto, falha, erro, aberto, défaut, erreur, ouvert, Bruch, Fehler, defekt, offen, arıza,
    hata, 故障, 断线, 开路"""
)
"""With these in its header or its cells, a column of one text is tried as a dead probe."""
FAULT_CODES = listing("open, err, error, fault, over, overrange, burnout, ol")
"""What loggers write in place of a reading. A column of nothing else is a dead probe."""
LOGGER_UNITS = listing(
    "V, Vdc, volts, mV, mA, %RH, mbar, hPa, dBm, lux, W/m2, ppm, ohm, g/m3, mg/m3, °C h, °C hr, °F h, °F hr"
)
"""Units that loggers write and no job converts. A column in one of them holds no temperatures."""

CEMENT = Quantity("cement", ("series", "binder"), "text", help="The cement's name.")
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

STAND_INS = (CAST_DATE, TEST_DATE, LOAD, DIAMETER, SIDE, SIZE, AREA)
"""Read only where a table of breaks has no age, or no strength."""
BREAK_COLUMNS = (AGE, TEMPERATURE, STRENGTH, MATURITY, MIX, SENSOR, *STAND_INS)
VERIFICATION_COLUMNS = (AGE, STRENGTH, SENSOR, *STAND_INS)
FINISHED_POUR_COLUMNS = (
    replace(POUR, help="The pour's name.", fills_down=True),
    replace(CAST_DATE, name="cast", help="When it was cast, by the logger's clock."),
    Quantity("log", ("log file", "logs", "logger file"), "text", help="The file of the pour's temperatures."),
    *VERIFICATION_COLUMNS,
    MIX,
)
LOG_COLUMNS = (TIME, DATE, LOG_AGE, ELAPSED, SENSOR, POUR, MIX, UNIT, VALUE, AIR)
CEMENT_COLUMNS = (CEMENT, HYDRATION_HEAT, CALORIMETRY, ACTIVATION, TEMPERATURE, AGE, STRENGTH)
