"""Columns of a site's register of pours.

Spellings are in English, Italian, Spanish, Portuguese, French, German, Turkish and Chinese, in that order.
"""

import re
from dataclasses import replace

from situcrete.core.glossary import Quantity
from situcrete.core.settings import options_of
from situcrete.core.specimen_names import CAST_DATE, listing
from situcrete.maturity.columns import DATE, MIX, POUR, REMARKS, SENSOR, TIME
from situcrete.maturity.settings import STRENGTH_CLASS, EstimateSettings
from situcrete.tables.schema import Schema

TABLE_FILE = re.compile(r".*\.(csv|tsv|txt|dat|xlsx?|ods)\b.*", re.IGNORECASE)


def _text(name: str, spellings: str, help: str, pattern: re.Pattern[str] | None = None) -> Quantity:
    return Quantity(name, listing(spellings), "text", help=help, pattern=pattern)


STAGES = listing(
    """side forms, sides, soffit, stressing, props, strip, stripping, strike, striking, lifting, disarmo,
    scassero, tesatura, desencofrado, descimbrado, tesado, desforma, descofragem, protensão, décoffrage,
    mise en tension, Ausschalen, Ausschalfestigkeit, Vorspannen, kalıp sökümü, kalıp alma, 拆模, 拆模强度,
    张拉, 张拉强度"""
)
"""Headers that hold a target, and name it."""
SENSORS = Quantity(
    "sensors",
    (
        *listing(
            """probes, channels, sensori, canali, sensores, sondas, canales, canais, capteurs, sondes, voies,
            Sensoren, Kanäle, Messstellen, sensörler, problar"""
        ),
        SENSOR.name,
        *SENSOR.spellings,
    ),
    "text",
    help='This pour\'s sensors, such as "core, top" or "S2*". Empty for all in the log.',
)

_OWN = (
    replace(
        POUR,
        spellings=(
            *(spelling for spelling in POUR.spellings if spelling not in ("element", "job")),
            *listing("pour ref, pour reference, pour number, name, ouvrage"),
        ),
        help="The pour's name.",
    ),
    Quantity(
        "cast",
        (
            *listing(
                """cast time, casting time, cast at, time cast, poured, placed, placement time, pour time,
                ora getto, hora de hormigonado, hora de vaciado, hora da concretagem, heure de coulage,
                Betonierzeit, döküm saati, 浇筑时间"""
            ),
            TIME.name,
            *TIME.spellings,
        ),
        "text",
        pattern=re.compile(r"\d\d?[:h]\d\d[\d:]*( ?[ap]\.?m\.?)?", re.IGNORECASE),
        beside=("cast_date",),
        help="Date and time of casting, by the logger's clock. Empty if the log has ages.",
    ),
    Quantity(
        "cast_date",
        (
            *(spelling for spelling in CAST_DATE.spellings if spelling not in ("cast", "casting time")),
            *listing("date placed, placement date"),
            DATE.name,
            *DATE.spellings,
        ),
        "text",
        help="The date, where the time of day has its own column.",
    ),
    _text(
        "curve",
        "curve file, mix curve, calibration",
        "The file that maturity calibrate saved. Empty if the mix finds it, or if no target is a strength.",
        re.compile(r".*\.json", re.IGNORECASE),
    ),
    _text(
        "log",
        "logs, log file, log files, logger file, file, files",
        'One file, "a.csv; b.csv", or "a-*.csv".',
        TABLE_FILE,
    ),
    SENSORS,
    _text(
        "target",
        """targets, target strength, required strength, obiettivo, resistenza richiesta, objetivo,
        resistencia objetivo, resistencia requerida, resistência alvo, resistência necessária, objectif,
        résistance visée, résistance requise, Ziel, Zielfestigkeit, Sollfestigkeit, hedef, hedef dayanım,
        目标强度, 要求强度""",
        'Such as 15, "1600 C-h" or "side forms: 8; soffit: 70 %". Each may have its own column.',
    ),
    _text(
        "specified_strength",
        """specified, spec strength, fck, f'c, fc, design strength, characteristic strength, strength class,
        Rck, resistenza caratteristica, resistencia especificada, resistencia característica,
        résistance spécifiée, Nennfestigkeit, karakteristik dayanım, 设计强度""",
        'The strength of which a target such as "70 %" is a share.',
        STRENGTH_CLASS,
    ),
    replace(MIX, help="It finds the pour's curve, or must be that curve's."),
    _text(
        "verification",
        "breaks, verification breaks, field breaks, field cubes, field cylinders",
        "Optional: a file of breaks cured with this pour.",
    ),
    _text("log_pour", "pour in log", "The pour's name in the log's own pour column, if that differs."),
)
_REPEATED = ("sensors", "target", "remarks")
_OPTIONS = (
    *("datum", "instrument", "thickness", "air"),
    *("element", "basis", "position", "forecast", "peak_limit", "difference_limit", "confirm", "longest_gap"),
    *("log_start", "log_end", "log_unit", "date_order", "time_zone", "column", "empty", "sheet", "encoding"),
)
_OF_OPTIONS = (Quantity(name, kind="text", help=options_of(EstimateSettings)[name].help) for name in _OPTIONS)
# Every cell is kept as it is typed, so that a slip stops only its own pour.
REGISTER = Schema(
    "register",
    tuple(
        replace(column, read=str, fills_down=False, repeats="apart" if column.name in _REPEATED else "")
        for column in (*_OWN, *_OF_OPTIONS, REMARKS)
    ),
    open=True,
    worded=True,
)
