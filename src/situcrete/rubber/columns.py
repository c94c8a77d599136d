"""The columns of a table of rubberized mixes."""

from situcrete.core import specimen_names as names
from situcrete.core.display import CONTENT
from situcrete.core.glossary import Quantity, as_strength
from situcrete.core.specimen_names import listing
from situcrete.tables.schema import Schema

_OF_CONTROL = ("control {}", "{} control", "reference {}", "{}0")
_OF_CONTROL_ABROAD = listing(
    "{} di controllo, {} di riferimento, {} control, {} de control, {} de referencia, {} patrón, "
    "{} de controle, {} témoin, {} du témoin, {} de référence, Referenz {}, {} Referenz, kontrol {}, "
    "referans {}, 基准{}, 对照{}, 对照组{}"
)
_RUBBER = listing(
    "gomma, contenuto di gomma, caucho, contenido de caucho, borracha, teor de borracha, caoutchouc, "
    "teneur en caoutchouc, Gummi, Gummigehalt, kauçuk, lastik, kauçuk miktarı, 橡胶, 橡胶掺量, 橡胶用量"
)
_REPLACEMENT = listing(
    "sostituzione, sustitución, reemplazo, substituição, substitution, remplacement, taux de substitution, "
    "Ersatz, Austausch, ikame, ikame oranı, 取代率, 替代率"
)
_WATER_BINDER = listing("a/c, E/C, w/z, s/ç, 水灰比, 水胶比")
_SAND = listing("sabbia, arena, areia, sable, Sand, kum, 砂")
_GRAVEL = listing("ghiaia, grava, brita, gravier, Kies, çakıl, 石子, 粗骨料")
_FLEXURAL = listing(
    "resistenza a flessione, resistencia a flexión, resistencia a la flexión, resistência à flexão, "
    "résistance à la flexion, résistance en flexion, Biegezugfestigkeit, eğilme dayanımı, 抗折强度"
)
_SPLITTING = listing(
    "resistenza a trazione indiretta, resistencia a tracción indirecta, resistência à tração, "
    "résistance au fendage, Spaltzugfestigkeit, yarmada çekme dayanımı, 劈裂抗拉强度"
)
_DYNAMIC = listing(
    "modulo dinamico, module dynamique, dynamischer E-Modul, dinamik elastisite modülü, 动弹性模量"
)
_REQUIRED = listing(
    "resistenza richiesta, resistencia requerida, resistencia exigida, resistência requerida, "
    "résistance requise, résistance visée, erforderliche Festigkeit, erforderliche Druckfestigkeit, "
    "Sollfestigkeit, gerekli dayanım, hedef dayanım, 要求强度, 设计强度, 目标强度"
)


def _measured(
    name: str,
    spellings: tuple[str, ...],
    abroad: tuple[str, ...],
    unit: str,
    possible: tuple[float, float],
    help: str,
) -> tuple[Quantity, Quantity]:
    """A property of the rubberized mix, and the same property of its control."""
    english = (name, *spellings)
    of_control = tuple(
        form.format(spelling)
        for spelling in (*english, *abroad)
        for form in (_OF_CONTROL if spelling in english else _OF_CONTROL_ABROAD)
    )
    control_help = f"The {name.replace('_', ' ')} of the same mix without rubber, at the same age."
    return (
        Quantity(name, (*spellings, *abroad), unit=unit, possible=possible, help=help),
        Quantity(f"control_{name}", of_control, unit=unit, possible=possible, help=control_help),
    )


def _content(name: str, spellings: tuple[str, ...], most: float, help: str) -> Quantity:
    return Quantity(name, spellings, unit=CONTENT, possible=(0, most), help=help)


MIX = Quantity(
    "mix",
    ("mix id", "mix name", "mixture", "name", "id", *names.MIX),
    "text",
    help="The mix's name.",
    fills_down=True,
)
SPECIMEN_TYPE = Quantity(
    "specimen_type",
    ("specimen size", "specimen shape", "shape"),
    "text",
    help="Such as 150 mm cube. Relations of strength are fitted for each type.",
)
STUDY = Quantity(
    "study",
    ("study id", "source", "source id", "reference", "literature", "paper", "author", "laboratory"),
    "text",
    help="Where the result comes from. Each study is held out in turn.",
    fills_down=True,
)
SERIES = Quantity(
    "series",
    ("control mix", "base mix", "family"),
    "text",
    help="Mixes of one series share a control.",
    fills_down=True,
)
WATER_BINDER = Quantity(
    "water_binder_ratio",
    listing("w/b, w/c, wb ratio, wc ratio, water cement ratio, water binder, water cement") + _WATER_BINDER,
    possible=(0.1, 2),
    help="Only to match a mix to its control.",
)
AGE = Quantity(
    "age",
    ("curing age", *names.AGE),
    unit="days",
    possible=(0, 40_000),
    help="Only to match a mix to its control.",
)
RUBBER = _content(
    "rubber",
    ("rubber content", "rubber mass", "rubber weight", "crumb rubber", "Rc", *_RUBBER),
    1200,
    'Its mass in a cubic metre; 0 for a control. Head a percentage of the sand "replacement (%)".',
)
REPLACEMENT = Quantity(
    "replacement",
    ("rubber replacement", "replacement ratio", "sand replacement", *_REPLACEMENT),
    unit="%",
    possible=(0, 100),
    help="In place of rubber: the share of the control sand that it replaces, by volume.",
)
CONTROL_SAND = _content(
    "control_sand",
    ("control fine aggregate", *(form.format(name) for name in _SAND for form in _OF_CONTROL_ABROAD)),
    2500,
    "Fine aggregate in the mix without rubber.",
)
AGGREGATE_REMOVED = _content(
    "aggregate_removed",
    ("aggregate replaced", "sand removed"),
    2500,
    "Aggregate taken out of the control to make room for the rubber.",
)
FINE_AGGREGATE = _content(
    "fine_aggregate", _SAND, 2500, "With the control's, it gives the aggregate removed."
)
COARSE_AGGREGATE = _content(
    "coarse_aggregate", ("gravel", *_GRAVEL), 2500, "With the control's, it gives the aggregate removed."
)
STRENGTH, CONTROL_STRENGTH = map(
    as_strength,
    _measured(
        "strength",
        ("compressive strength", "fc", "fcu", "fc28"),
        names.STRENGTH,
        "MPa",
        (0, 250),
        "In compression.",
    ),
)
FLEXURAL, CONTROL_FLEXURAL = _measured(
    "flexural_strength", ("flexural", "modulus of rupture", "fr"), _FLEXURAL, "MPa", (0, 40), "Measured."
)
SPLITTING, CONTROL_SPLITTING = _measured(
    "splitting_strength",
    ("splitting tensile strength", "split tensile strength", "tensile strength", "splitting", "fsp"),
    _SPLITTING,
    "MPa",
    (0, 25),
    "Measured.",
)
STATIC_MODULUS, CONTROL_STATIC_MODULUS = _measured(
    "static_modulus",
    ("static modulus of elasticity", "modulus of elasticity", "elastic modulus", "Ec", "Es"),
    names.STATIC_MODULUS,
    "GPa",
    (0, 90),
    "Measured.",
)
DENSITY, CONTROL_DENSITY = _measured(
    "density", ("hardened density", "unit weight"), names.DENSITY, "kg/m³", (300, 5000), "Measured, hardened."
)
DYNAMIC_MODULUS = Quantity(
    "dynamic_modulus",
    ("dynamic modulus of elasticity", "Ed", *_DYNAMIC),
    unit="GPa",
    possible=(0, 100),
    help="Measured.",
)
REQUIRED_STRENGTH = Quantity(
    "required_strength",
    ("required", "target strength", "specified strength", "design strength", *_REQUIRED),
    unit="MPa",
    possible=(0.1, 250),
    help="The compressive strength to keep, on the control's kind of specimen.",
)

MEASURED = (STRENGTH, FLEXURAL, SPLITTING, STATIC_MODULUS, DENSITY)
CONTROLS = (CONTROL_STRENGTH, CONTROL_FLEXURAL, CONTROL_SPLITTING, CONTROL_STATIC_MODULUS, CONTROL_DENSITY)
MIX_COLUMNS = (
    *(MIX, RUBBER, *CONTROLS, *MEASURED, DYNAMIC_MODULUS, SPECIMEN_TYPE, STUDY, SERIES, WATER_BINDER, AGE),
    *(REPLACEMENT, CONTROL_SAND, AGGREGATE_REMOVED, FINE_AGGREGATE, COARSE_AGGREGATE),
)
MIXES = Schema("rubberized mixes", MIX_COLUMNS, grouping="series")
REQUIREMENTS = Schema(
    "rubber designs", (MIX, CONTROL_STRENGTH, REQUIRED_STRENGTH, CONTROL_DENSITY, CONTROL_SAND, SPECIMEN_TYPE)
)
