"""The columns of a survey: readings as reduced or as taken, cores, and facts about the concrete.

Spellings are in English, Italian, Spanish, Portuguese, French, German, Turkish and Chinese, in that order.
"""

from dataclasses import replace

from situcrete.core import survey_quantities as shared
from situcrete.core.glossary import Quantity, as_strength, listing
from situcrete.core.survey_quantities import qualified
from situcrete.survey import cell_words
from situcrete.tables.schema import REMARKS, Derived, Schema

MOST_READINGS = 100
"""At one location, of one kind."""
EXAMPLE_LOCATION = "Made-up example"
"""The name on the template's row."""
ONE_GROUP = "all"
"""The region, or the mix, of a survey that names none."""
TESTS = ("rebound", "velocity")
CRUSHING = ("core_strength", "core_load")
READINGS = (*TESTS, "rebound_q", "impact", "indirect_velocity", "transit_time")

CORRECTED = listing(
    "corrected, equivalent, adjusted, corrett, corregid, corrig, korrig, düzeltil, eşdeğer, 修正, 换算"
)
NOT_AS_TESTED = CORRECTED + listing(
    """cube, cubic, estimat, predict, design, specif, required, characteristic, tensile,
    splitting, stimat, progetto, caratteristic, trazione, Rck, fck, estimad, proyecto,
    diseño, característic, tracción, projeto, tração, estimé, cubique, caractéristique,
    traction, Würfel, geschätzt, charakteristisch, Zugfestigkeit, küp, tahmin, proje, çekme,
    立方, 推定, 设计, 抗拉, Schmidt, hammer, rebound, UPV, SonReb, NDT, modulus"""
)
"""In a header, these mark a strength that is not the test's own result."""
SPECIFIED = listing(
    "specified, required, design strength, f'c, fck, grade, progetto, proyecto, projeto, 设计"
)
"""Beside these, a bare number may be the specified strength."""
ELEMENT = Quantity(
    "element",
    listing(
        """member, element type, member type, elemento, tipo elemento, élément, Bauteil,
        eleman, 构件, 构件类型"""
    ),
    "text",
)
"""No column is read as this, but `region` may name one by it."""
_FAILURES = listing("rottura, rotura, ruptura, rupture")
_LENGTHS = listing(
    """length, height, L, H, lunghezza, altezza, longitud, altura, largo, comprimento, longueur,
        hauteur, Länge, Höhe, boy, uzunluk, yükseklik, 长度, 高度"""
)

_PLACE = (
    replace(shared.LOCATION, spellings=shared.LOCATIONS),
    Quantity(
        "region",
        listing(
            """test region, zone, region id, region name, test zone, floor, storey, story, zona, piano,
        impalcato, planta, piso, região, pavimento, andar, étage, niveau, Prüfbereich, Bereich,
        Geschoss, Stockwerk, bölge, kat, 楼层, 区域"""
        ),
        "text",
        fills_down=True,
        loose=listing("level, livello, nivel, Ebene"),
        help="Locations judged together.",
    ),
    Quantity("subregion", kind="text", fills_down=True, repeats="apart", help="Divides each region."),
    Quantity(
        "mix",
        listing(
            """concrete mix, mix id, mixture, mix no, mix type, mix design, concrete grade, concrete class,
        strength class, grade of concrete, miscela, classe calcestruzzo, mezcla, tipo de hormigón,
        traço, mistura, formule, classe de béton, classe de résistance, Betonsorte, Festigkeitsklasse,
        karışım, beton sınıfı, 配合比, 强度等级"""
        ),
        "text",
        fills_down=True,
        help="Regions of one mix share its cores. Each mix needs one.",
    ),
)
_ON_SITE = (
    Quantity("x", listing("x coordinate, easting"), help="Position in plan, in any unit."),
    Quantity("y", listing("y coordinate, northing"), help="Position in plan, in the unit of x."),
    Quantity("drillable", listing("can drill, coreable, corable"), "flag", help="No, where no core may go."),
    replace(
        shared.REBOUND,
        cues=listing(
            """rebound, Schmidt, rimbalzo, sclerom, rebote, esclerom, ressalto, rebond,
            Rückprall, geri tepme, 回弹"""
        ),
        not_cues=listing("anvil, SD, deviation, min, max, range, CoV, age, serial, corrected"),
        by_values=True,
        repeats="apart",
        stems=listing(
            """impact, impacts, blow, hit, reading, readings, rebound numbers, rebound readings,
        rebound values, hammer readings"""
        ),
    ),
    replace(shared.REBOUND_Q, repeats="apart"),
    Quantity("impact", listing("impact number, impact no, blow, hit"), help="One impact a row."),
    Quantity(
        "direction",
        listing(
            """impact direction, hammer direction, impact angle, hammer angle, angle, hammer orientation,
        hammer position, rebound direction, test direction, direzione di battuta, direzione battuta,
        dirección del golpe, dirección de impacto, direção do impacto, direction de frappe,
        Schlagrichtung, vuruş yönü, 弹击方向, 测试角度"""
        ),
        "text",
        read=cell_words.direction,
        choices=("horizontal", "up", "down"),
        help="Of the hammer: horizontal, up, down, or degrees from -90 (down) to 90 (up).",
    ),
    Quantity("hammer", ("hammer type",), "text", help="N, or another type such as L."),
    Quantity(
        "anvil",
        listing("""anvil reading, anvil check, anvil value, anvil rebound, anvil test, test anvil"""),
        possible=(50, 100),
        help="The hammer's mean reading on its steel anvil. It holds for the rows below, until the next.",
    ),
    replace(
        shared.VELOCITY,
        cues=listing("veloc, UPV, vitesse, Schallgeschw, Geschwindigkeit, hız, hızı, 声速, 波速"),
        not_cues=listing("indirect, surface, shear, SD, deviation, min, max"),
        repeats="apart",
    ),
    replace(
        shared.VELOCITY,
        name="indirect_velocity",
        spellings=qualified(shared.VELOCITIES, ("indirect", "surface"))[len(shared.VELOCITIES) :],
        help="Pulse velocity with both transducers on one face.",
    ),
    Quantity(
        "transit_time",
        listing(
            """travel time, pulse time, time of flight, TOF, time us, t us, t microsec, UPV time,
            UPV transit time, tempo di transito, tempo di volo, tiempo de tránsito,
            tempo de trânsito, tempo de propagação, temps de parcours, temps de propagation,
            Laufzeit, geçiş süresi, 声时"""
        ),
        unit="µs",
        possible=(2, 20_000),
        usual=(10, 2000),
        by_values=True,
        repeats="apart",
        stems=("t", "time"),
        help="Transit time of the pulse, with the instrument zeroed.",
    ),
    Quantity(
        "path_length",
        listing(
            """path, transducer distance, transducer spacing, UPV path, UPV length, percorso,
            percurso, parcours, Messstrecke, 测距"""
        ),
        unit="mm",
        possible=(20, 20_000),
        guesses=("mm", "m"),
        usual=(50, 2000),
        loose=listing("distance, length, L, distanza, distancia, mesafe"),
        by_values=True,
        beside=("transit_time",),
        repeats="apart",
        help="Distance between the transducers.",
    ),
    Quantity(
        "transmission",
        listing("""transmission mode, transmission type, arrangement, path type, UPV method"""),
        "text",
        read=cell_words.transmission,
        choices=cell_words.TRANSMISSIONS,
        loose=("method",),
        help="Direct, semi-direct or indirect.",
    ),
    Quantity("indirect", ("indirect path",), "flag", help="Yes, where both transducers share a face."),
    Quantity("damage", listing("damaged, surface damage"), "text", help="Fire, frost or none."),
    Quantity("fire_damage", listing("fire, fire damaged"), "flag", help="Yes, after a fire."),
    Quantity("frost_damage", listing("frost, frost damaged"), "flag", help="Yes, after frost attack."),
    Quantity("lightweight", ("lightweight concrete",), "flag", help="Yes, for lightweight concrete."),
    Quantity("concrete_type", listing("concrete, aggregate type"), "text", help="Normal or lightweight."),
    Quantity("volume", ("region volume",), unit="m³", possible=(0.001, 1e7), help="Of the whole region."),
    Quantity("floor_area", ("storey area",), unit="m²", possible=(1, 1e6), help="Of the region's floor."),
    Quantity("elements", ("number of elements",), possible=(1, 1e6), help="Members in the region."),
)
_STRENGTH = replace(
    shared.CORE_STRENGTH,
    loose=_FAILURES,
    cues=shared.CORES + _FAILURES + listing("compress, compresión, Druckfestigkeit, basınç, 抗压, crush"),
    not_cues=NOT_AS_TESTED,
    repeats="rows",
)
_DIAMETER = Quantity(
    "core_diameter",
    listing(
        """diameter, dia, diam, Ø, core diameter, core dia, core diam, core Ø, diameter core, dia core,
        diam core, Ø core, diameter of core, dia of core, specimen diameter, mean diameter,
        average diameter, avg diameter, diametro, diametro carota, diámetro del testigo,
        diâmetro do testemunho, diamètre, diamètre carotte, Durchmesser, Bohrkerndurchmesser, çap,
        karot çapı, 直径, 芯样直径"""
    ),
    unit="mm",
    possible=(15, 400),
    guesses=("mm", "cm", "in"),
    usual=(42, 160),
    loose=("D", "core D"),
    cues=listing("diam, dia, Durchmesser, çap, 直径"),
    beside=CRUSHING,
    repeats="mean",
    help="Diameter of the core.",
)
_LENGTH = replace(
    _DIAMETER,
    name="core_length",
    spellings=listing(
        """core height, core ht, core L, core H, specimen length, specimen height, length of core,
        height of core, capped length, length after capping, prepared length, tested length,
        length after preparation, length after grinding, length after trimming, trimmed length,
        length as tested, height after preparation, height after capping, prepared height,
        altezza carota, lunghezza carota, altura del testigo, longitud del testigo,
        altura do testemunho, hauteur carotte, longueur carotte, Bohrkernlänge, Bohrkernhöhe,
        karot boyu, 芯样高度"""
    ),
    possible=(15, 1000),
    usual=(45, 420),
    loose=_LENGTHS,
    cues=(),  # a length as drilled would spare a core its correction
    help="Length of the core as tested.",
)
_RATIO = Quantity(
    "core_ratio",
    qualified(listing("L/D, H/D, length/diameter, length to diameter"), ("ratio", "core"))
    + listing(
        """height/diameter, aspect ratio, slenderness, slenderness ratio, λ, snellezza, esbeltez,
        élancement, Schlankheit, narinlik, 高径比"""
    ),
    possible=(0.2, 6),
    usual=(0.75, 2.15),
    help="Length over diameter, in place of the length.",
)
AS_TESTED = {
    quantity.name: Quantity(
        f"{quantity.name}_as_tested",
        unit=quantity.unit,
        possible=quantity.possible,
        guesses=quantity.guesses,
        usual=quantity.usual,
        help=f"It takes the place of the {quantity.label}, where that is converted or as drilled.",
    )
    for quantity in (_STRENGTH, _LENGTH, _RATIO)
}
_OF_CORES = (
    _STRENGTH,
    replace(
        shared.CORE_STRENGTH,
        name="more_cores",
        spellings=(),
        repeats="apart",
        help="Of two cores, the weaker counts.",
    ),
    Quantity(
        "core_load",
        listing(
            """failure load, maximum load, max load, ultimate load, crushing load, load, P kN, Pmax, Fmax,
            carico di rottura, carico, carico massimo, carga de rotura, carga, carga máxima,
            carga de ruptura, charge de rupture, charge, charge maximale, Bruchlast,
            Höchstlast, kırılma yükü, 破坏荷载, 荷载"""
        ),
        unit="kN",
        possible=(0.5, 10_000),
        guesses=("kN", "N", "lbf"),
        usual=(10, 2000),
        cues=listing("load, carico, carga, charge, Bruchlast, yük, 荷载"),
        not_cues=listing("pull, rate, tensile, splitting"),
        repeats="rows",
        help="Load at failure. With the diameter it replaces the core strength.",
    ),
    Quantity(
        "core_name",
        shared.CORE_NAMES,
        "text",
        loose=shared.CORES,
        repeats="apart",
        help="The core's own number. It names the locations where no other column does.",
    ),
    _DIAMETER,
    _LENGTH,
    _RATIO,
    Quantity(
        "core_size",
        kind="size",
        unit="mm",
        possible=(15, 1000),
        guesses=("mm", "in"),
        usual=(60, 160),
        by_values=True,
        beside=CRUSHING,
        help="Diameter by length, such as 100 x 200.",
    ),
    *AS_TESTED.values(),
    Quantity(
        "core_moisture",
        listing("core condition, core moisture condition"),
        "text",
        read=cell_words.moisture,
        choices=cell_words.MOISTURES,
        loose=listing("moisture, moisture condition, moisture state"),
        beside=CRUSHING,
        help="As received, soaked or air dried.",
    ),
    Quantity(
        "core_bar",
        listing("""core bars, bar in core, rebar in core, reinforcement in core, steel in core"""),
        "text",
        read=cell_words.bar,
        choices=cell_words.BARS,
        loose=listing(
            "reinforcement, rebar, bars, steel, armatura, armadura, armature, Bewehrung, donatı, 钢筋"
        ),
        beside=CRUSHING,
        help="None, across or along the core.",
    ),
    Quantity("bar_factor", possible=(1, 1.13), help="Dolce-Masi's factor for a bar: 1.03 to 1.13."),
    Quantity(
        "exclude",
        listing("""excluded, exclusion, exclude reason, exclusion reason, reason for exclusion"""),
        "text",
        help="Your reason to leave out the whole row.",
    ),
    Quantity("exclude_core", ("core excluded",), "text", help="Your reason to leave out the core alone."),
    Quantity(
        "carbonation",
        listing(
            """carbonation depth, depth of carbonation, carb depth, carb, dk, carbonatazione,
            profondità di carbonatazione, carbonatación, profundidad de carbonatación,
            carbonatação, profundidade de carbonatação, carbonatation,
            profondeur de carbonatation, Karbonatisierung, Karbonatisierungstiefe,
            Carbonatisierungstiefe, karbonatlaşma, karbonatlaşma derinliği, 碳化深度"""
        ),
        unit="mm",
        possible=(0, 500),
        usual=(0, 100),
        upper_limits=True,
        help="Depth of carbonation under the hammer.",
    ),
    Quantity("carbonated", kind="flag", help="Yes, where carbonation is over 5 mm."),
    Quantity(
        "cover",
        listing(
            """cover depth, concrete cover, rebar cover, copriferro, recubrimiento, cobrimento, recobrimento,
        enrobage, Betondeckung, paspayı, 保护层厚度, 保护层"""
        ),
        unit="mm",
        possible=(0, 1000),
        optional=True,
        help="Cover to the reinforcement, to set against the depth of carbonation.",
    ),
    Quantity(
        REMARKS,
        listing(
            """remark, notes, note, comments, comment, observations, observation, osservazioni, annotazioni,
        observaciones, notas, comentarios, observações, obs, remarques, commentaires, Bemerkung,
        Bemerkungen, Anmerkungen, açıklama, notlar, 备注, status, valid, validity, defects"""
        ),
        "text",
        repeats="apart",
        help="Whatever you saw there. The report prints it.",
    ),
    as_strength(
        Quantity(
            "specified_strength",
            ("specified fc",),
            unit="MPa",
            possible=(1, 250),
            help="The region's f'c, for acceptance by ACI 318.",
        )
    ),
    Quantity(
        "specified_class",
        listing(
            """specified grade, design class, design grade, classe di progetto, clase de proyecto,
        classe de projeto, classe spécifiée, proje sınıfı, 设计强度等级"""
        ),
        "text",
        read=cell_words.strength_class,
        loose=("specified strength",),
        help="The region's class or grade, such as C30/37 or M25.",
    ),
)
_TRIED_OF_CORES = listing(
    """core_strength, more_cores, core_load, core_diameter, core_length, core_length_as_tested, core_ratio,
    core_moisture, core_bar, carbonation, specified_strength, specified_class"""
)

SURVEY = Schema(
    "survey",
    _PLACE + _ON_SITE + _OF_CORES,
    main=("velocity", "core_strength"),
    results=CRUSHING,
    tried=(*TESTS, "direction", *_TRIED_OF_CORES),
    several=("more_cores",),
    harmless=listing(
        """age, date, year, density, mass, weight, cover, temp, temperature, humidity, tensile,
        splitting, page, sheet, serial, job, count, SD, deviation, età, edad, idade, Alter,
        densi, Dichte, Rohdichte, peso, std, stdev, CoV, photo, picture, aggregate, resistivity, potential"""
    ),
    label="location",
    derived=(
        Derived(
            "core_ratio",
            ("core_diameter", "core_length"),
            lambda across, along: along / across,
            "the length over the diameter",
            fills=False,
            share=0.1,
        ),
    ),
    grouping="subregion",
)
LABORATORY_SHEET = replace(
    SURVEY,
    name="core results",
    quantities=(*_PLACE, replace(_STRENGTH, by_values=True), *_OF_CORES[1:]),
    main=(),
    tried=_TRIED_OF_CORES,
    label="",
)
"""A rebound or velocity there is the core's own, and not the location's, so it is not read."""
STUDIES = Schema(
    "studies",
    (
        Quantity(
            "study",
            listing("job, project, site, literature, source"),
            "text",
            fills_down=True,
            help="The study or job.",
        ),
        Quantity("in_situ", ("structure",), "flag", help="Yes for a structure, no for cast specimens."),
        Quantity(
            "specimen_type", (), "text", help='In place of in situ: text with "in situ" marks a structure.'
        ),
        Quantity("test_type", ("transmission",), "text", help="Indirect paths are left out."),
        shared.REBOUND,
        shared.VELOCITY,
        replace(
            shared.CORE_STRENGTH,
            name="strength",
            spellings=("fc cyl", "cylinder strength", "core strength"),
            loose=shared.CORE_STRENGTHS + shared.STRENGTHS,
            help="Strength as a 2:1 core or cylinder, or as tested if the core's size is given.",
        ),
        _DIAMETER,
        replace(_LENGTH, beside=()),
        _RATIO,
        SURVEY["exclude"],
        SURVEY["lightweight"],
    ),
)
"""A table of studies or past jobs, from which the prior is fitted."""
