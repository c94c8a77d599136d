"""What laboratories call the columns that their tables share.

The languages come in this order: Italian, Spanish, Portuguese, French, German, Turkish and Chinese.
"""

from situcrete.core.glossary import Quantity
from situcrete.core.glossary import listing as listing

SPECIMEN = listing(
    "provino, campione, probeta, espécimen, muestra, corpo de prova, provete, amostra, éprouvette, "
    "échantillon, Probekörper, Prüfkörper, Probe, numune, örnek, 试件, 试样, 试件编号, 试样编号, 编号"
)
MIX = listing(
    "miscela, impasto, mezcla, dosificación, mistura, traço, mélange, formulation, gâchée, Mischung, "
    "Rezeptur, karışım, 配合比, 配比, 配合比编号"
)
AGE = listing("età, stagionatura, edad, idade, Alter, Prüfalter, Betonalter, yaş, 龄期")
DENSITY = listing(
    "densità, massa volumica, densidad, densidade, massa específica, masse volumique, densité, Rohdichte, "
    "Dichte, yoğunluk, birim ağırlık, birim hacim ağırlık, 密度, 表观密度, 容重"
)
STRENGTH = listing(
    "resistenza, resistenza a compressione, resistenza alla compressione, resistencia, "
    "resistencia a compresión, resistencia a la compresión, resistência à compressão, résistance, "
    "résistance à la compression, résistance en compression, Druckfestigkeit, Festigkeit, basınç dayanımı, "
    "dayanım, dayanımı, 抗压强度, 强度"
)
STATIC_MODULUS = listing(
    "modulo elastico, modulo statico, modulo elastico statico, módulo de elasticidad, módulo estático, "
    "módulo de elasticidade, module d'élasticité, module statique, E-Modul, Elastizitätsmodul, "
    "statischer E-Modul, elastisite modülü, statik elastisite modülü, 弹性模量, 静弹性模量"
)
CAST_DATE = Quantity(
    "cast_date",
    listing(
        """cast, date cast, casting date, date of casting, cast on, casting time, pour date, date poured,
        made, date made, date moulded, date molded, sampled, date sampled, data getto, data di getto,
        data prelievo, fecha de hormigonado, fecha de vaciado, fecha de colado, fecha de moldeo,
        fecha de fabricación, data de moldagem, data da moldagem, data de concretagem, date de coulage,
        date de fabrication, date de confection, Herstelldatum, Herstellungsdatum, Betonierdatum,
        döküm tarihi, numune alma tarihi, 成型日期, 浇筑日期, 制作日期"""
    ),
    "text",
    help="With the test date, in place of the age.",
)
TEST_DATE = Quantity(
    "test_date",
    listing(
        """tested, date tested, testing date, date of test, date of testing, tested on, test time, break date,
        date broken, crushed, date crushed, data prova, data di prova, data rottura, fecha de ensayo,
        fecha de rotura, data de ensaio, data do ensaio, data de ruptura, date d'essai, date d'écrasement,
        Prüfdatum, deney tarihi, kırım tarihi, test tarihi, 试验日期, 检测日期, 试压日期"""
    ),
    "text",
    help="When the specimen was broken.",
)
LOAD = Quantity(
    "load",
    listing(
        """failure load, maximum load, max load, peak load, ultimate load, breaking load, crushing load,
        load at failure, force, max force, maximum force, Fmax, carico, carico di rottura, carico massimo,
        carga, carga de rotura, carga máxima, carga de ruptura, charge, charge de rupture, charge maximale,
        Last, Bruchlast, Höchstlast, Kraft, yük, kırılma yükü, 荷载, 破坏荷载"""
    ),
    unit="kN",
    possible=(0, 10_000),
    help="With the specimen's size, in place of the strength.",
)
LEAST_SLENDERNESS = 1.75  # a shorter cylinder's strength needs a correction, as a core's does

ESTIMATE_MARK = "static_source"
"""A table with this column is `modulus`'s output, and then the columns below are no measurements."""
ESTIMATES = (
    "static_modulus",
    "static_lower",
    "static_upper",
    "static_source",
    "static_resonance",
    "static_p_wave",
    "static_s_wave",
    "indicative_strength",
    "indicative_strength_lower",
    "indicative_strength_upper",
    "strength_source",
)
"""What published equations made of the dynamic moduli. No model may learn from or aim at them unasked."""
REMARKS = (
    *(f"{name}_sd" for name in ("p_velocity", "s_velocity", "poisson", "shear_modulus", "ed_measured")),
    *(f"ed_{name}_sd" for name in ("p", "s", "longitudinal", "transverse")),
    "flags",
)
"""Output columns that describe a measurement, not the concrete."""
