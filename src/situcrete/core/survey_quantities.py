"""The columns that a survey shares with the published equations.

Spellings are in English, Italian, Spanish, Portuguese, French, German, Turkish and Chinese, in that order.
"""

from situcrete.core.glossary import Quantity, as_strength, listing

_AVERAGED = listing("mean, average, avg, median")


def qualified(names: tuple[str, ...], words: tuple[str, ...]) -> tuple[str, ...]:
    """Each name alone, and with each word before or after it."""
    pairs = [(name, word) for word in words for name in names]
    return (*names, *(f"{word} {name}" for name, word in pairs), *(f"{name} {word}" for name, word in pairs))


REBOUND = Quantity(
    "rebound",
    qualified(listing("rebound, rebound number, RN, R, rebound no, rebound value"), _AVERAGED)
    + listing(
        """RI, rebound index, R value, Rm, rebound reading, hammer reading, rebound hammer,
        rebound hammer number, Schmidt, Schmidt number, Schmidt hammer, Schmidt rebound, rimbalzo,
        indice di rimbalzo, indice sclerometrico, sclerometro, IR, IR medio, rebote, índice de rebote,
        número de rebote, índice esclerométrico, esclerómetro, esclerometria, ressalto,
        índice de ressalto, IE, IE médio, rebond, indice de rebondissement, indice de rebond,
        indice sclérométrique, scléromètre, Rückprall, Rückprallwert, Rückprallzahl, Rueckprallwert,
        R-Wert, geri tepme, geri tepme sayısı, geri tepme değeri, geri sekme, geri sekme değeri,
        geri sıçrama, 回弹值, 回弹, 平均回弹值, 回弹平均值, 回弹代表值"""
    ),
    possible=(5, 100),
    usual=(12, 65),
    help="Rebound number of a type N hammer.",
)
REBOUND_Q = Quantity(
    "rebound_q",
    listing("Q, Q value, rebound Q value, rebound number Q"),
    possible=(5, 100),
    help="Q value of a hammer that measures velocity.",
)
VELOCITIES = listing("velocity, pulse velocity, UPV, V")
VELOCITY = Quantity(
    "velocity",
    qualified(VELOCITIES, (*_AVERAGED, "direct"))
    + listing(
        """Vp, ultrasonic pulse velocity, ultrasonic velocity, P wave velocity, UPV velocity,
        pulse vel, velocità, velocità ultrasonica, velocità ultrasuoni,
        velocità di propagazione, velocidad, velocidad ultrasónica, velocidad de pulso,
        velocidad de pulso ultrasónico, VPU, velocidade, velocidade ultrassônica,
        velocidade de pulso, velocidade de propagação, vitesse, vitesse du son,
        vitesse ultrasonique, vitesse ultrasonore, vitesse de propagation,
        Schallgeschwindigkeit, Ultraschallgeschwindigkeit, Impulsgeschwindigkeit,
        Geschwindigkeit, hız, ultrases hızı, ultrases geçiş hızı, ses hızı, 声速, 声速值, 波速,
        超声波速, 超声声速"""
    ),
    unit="m/s",
    possible=(500, 7000),
    guesses=("m/s", "km/s", "ft/s"),
    usual=(2200, 5800),
    help="Ultrasonic pulse velocity.",
)
CORES = listing("""core, carota, testigo, núcleo, testemunho, carote, carotte, Bohrkern, karot, 芯样""")
"""Alone, these head either the cores' names or their strengths."""
STRENGTHS = listing(
    """compressive strength, measured strength, strength, fc, UCS, resistenza,
    resistenza a compressione, resistenza alla compressione, resistencia,
    resistencia a compresión, resistencia a la compresión, resistência à compressão,
    résistance, résistance à la compression, résistance en compression, Druckfestigkeit,
    Festigkeit, dayanım, basınç dayanımı, 抗压强度, 强度"""
)
"""These do not say what was tested."""
CORE_STRENGTHS = listing(
    """fc core, f core, core fc, core compressive strength, core result, fc is, fc cyl,
        crushing strength, core crushing strength, core UCS, core test result, resistenza carota,
        resistenza carote, resistenza della carota, fc carota, fcarota, resistencia testigo,
        resistencia del testigo, resistencia núcleo, resistencia del núcleo, resistência testemunho,
        resistência do testemunho, resistência da carote, résistance carotte, résistance de la carotte,
        résistance sur carotte, Bohrkernfestigkeit, Bohrkerndruckfestigkeit, Druckfestigkeit Bohrkern,
        karot dayanımı, karot basınç dayanımı, 芯样强度, 芯样抗压强度, uncorrected strength,
        uncorrected compressive strength, measured compressive strength"""
)
CORE_STRENGTH = as_strength(
    Quantity(
        "core_strength",
        CORE_STRENGTHS + CORES + STRENGTHS,
        unit="MPa",
        possible=(0.5, 250),
        help="Strength of the core as tested, with no correction. Empty where there is no core.",
    )
)
CORE_NAMES = listing(
    """core id, core no, core number, core ref, core name, core mark, specimen, sample,
    specimen id, specimen no, sample id, sample no, lab ref, lab no, lab id,
    laboratory reference, laboratory number, sigla carota, n carota, id carota, campione,
    provino, n provino, n testigo, no testigo, id testigo, muestra, probeta, n testemunho,
    no testemunho, amostra, corpo de prova, n carotte, no carotte, échantillon, éprouvette,
    Bohrkern Nr, Probe Nr, Probennummer, Labornummer, karot no, numune, numune no, 芯样编号,
    试件编号, core reference, sample ref, specimen ref"""
)
LOCATIONS = listing(
    """location id, location no, location name, test location, loc, test point, point, point id,
        test id, id, position, name, test no, point no, test ref, location ref, ref, punto,
        punto di prova, posizione, ubicazione, sigla, punto de ensayo, ubicación, localización,
        posición, ponto, ponto de ensaio, localização, local, point de mesure, emplacement,
        localisation, repère, Messstelle, Prüfstelle, Messpunkt, Stelle, nokta, ölçüm noktası,
        deney noktası, konum, 测区, 测区编号, 测点, 测点编号, 位置, 编号"""
)
LOCATION = Quantity("location", LOCATIONS + CORE_NAMES, "text", help="A name for each test location.")
