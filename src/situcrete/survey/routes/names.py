"""What each route is called and what its value means. This module imports nothing heavy."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Document:
    """A standard that a user may check our figures against. `pattern` finds it and its edition in a title."""

    example: str
    pattern: str
    family: str = "en13791"

    def named_in(self, title: str) -> bool:
        return re.search(self.pattern, title, re.IGNORECASE) is not None


# A national edition bears a later year than the European one.
EN13791_2019 = Document("EN 13791:2019", r"13791\D+20(19|[2-9]\d)")
CLAUSE_9 = Document("EN 13791:2019, clause 9", EN13791_2019.pattern)
EN13791_2007 = Document("EN 13791:2007", r"13791\D+20(0[7-9]|1[0-8])")
EN1990 = Document("EN 1990:2002", r"\b(EN)?1990\D+\d\d")
EN1998_3 = Document("EN 1998-3:2005", r"1998\D3\D+20[01]\d")
NTC = Document("NTC 2018", r"(NTC|Circolare).*201[89]", "ntc")
ACI214 = Document("ACI 214.4R-21", r"214\.4\D+\d\d", "aci")
ACI562 = Document("ACI 562-19", r"562\D+\d\d", "aci")
ACI318 = Document("ACI 318-19", r"318\D+\d\d", "aci")
IS456 = Document("IS 456:2000", r"456\D+\d\d", "is")
DOCUMENTS = (EN13791_2019, EN13791_2007, EN1990, EN1998_3, NTC, ACI214, ACI562, ACI318, IS456)


@dataclass(frozen=True)
class Route:
    name: str
    title: str
    document: Document
    fractile: str
    correction: str
    """The core correction that belongs to it."""
    unconfirmed: str = ""

    @property
    def family(self) -> str:
        return self.document.family

    @property
    def european(self) -> bool:
        """Whether it works on 2:1 cores by EN 13791."""
        return self.correction == "en13791"


_ACI_FACTORS = "the values of the core factors"
_LEAST_VARIATION = "that the coefficient of variation is at least 0.10"

CORES_ONLY = Route("en13791-8.1", "EN 13791:2019, 8.1, cores only", EN13791_2019, "5 %", "en13791")
SMALL_REGION = Route("en13791-8.1-small", "EN 13791:2019, 8.1, small region", EN13791_2019, "5 %", "en13791")
CALIBRATED = Route(
    "en13791-8.2",
    "EN 13791:2019, 8.2, readings calibrated on cores",
    EN13791_2019,
    "5 %",
    "en13791",
    "the least deviation about the line, and that the lowest result may be a converted reading",
)
SCREENED = Route(
    "en13791-8.3", "EN 13791:2019, 8.3, cores at the lowest readings", EN13791_2019, "5 %", "en13791"
)
TOLERANCE = Route(
    "aci214.4r-tolerance",
    "ACI 214.4R, tolerance factor method",
    ACI214,
    "10 %",
    "aci214.4r",
    f"the formula and {_ACI_FACTORS}",
)
ALTERNATE = Route(
    "aci214.4r-alternate",
    "ACI 214.4R, alternate method",
    ACI214,
    "10 %",
    "aci214.4r",
    f"the formula, the factor C and {_ACI_FACTORS}",
)
REPAIR_CODE = Route(
    "aci562",
    "ACI 562, equivalent specified strength",
    ACI562,
    "10 %",
    "aci562",
    f"the formula, the table of k_c and {_ACI_FACTORS}",
)
ACCEPTANCE = Route(
    "aci318",
    "ACI 318, acceptance by cores",
    ACI318,
    "mean",
    "astm-c42",
    "that the length factors of ASTM C42 are interpolated, with none above 1.75",
)
LOGNORMAL = Route("en1990-d", "EN 1990, Annex D, lognormal", EN1990, "5 %", "en13791", _LEAST_VARIATION)
NORMAL = Route("en1990-d-normal", "EN 1990, Annex D, normal", EN1990, "5 %", "en13791", _LEAST_VARIATION)
EARLIER = Route("en13791-2007", "EN 13791:2007, approach A or B", EN13791_2007, "5 %", "en13791-2007")
DISPUTE = Route(
    "en13791-9",
    "EN 13791:2019, clause 9",
    CLAUSE_9,
    "mean",
    "en13791",
    "the limits, the volumes and the numbers of cores",
)
ITALIAN = Route("ntc2018", "NTC 2018, Circolare C11.2.6", NTC, "5 %", "ntc2018")
INDIAN = Route(
    "is456", "IS 456, acceptance by cores", IS456, "mean", "is516", "that the length factor is IS 516-4's"
)

_IN_ORDER = (
    *(CORES_ONLY, SMALL_REGION, CALIBRATED, SCREENED, TOLERANCE, ALTERNATE, REPAIR_CODE, ACCEPTANCE),
    *(LOGNORMAL, NORMAL, EARLIER, DISPUTE, ITALIAN, INDIAN),
)
ROUTES = {route.name: route for route in _IN_ORDER}
ACCEPTANCE_RULES = {route.name: route for route in (ACCEPTANCE, DISPUTE, ITALIAN, INDIAN)}
FAMILY_RULES = {route.family: route.name for route in ACCEPTANCE_RULES.values()}
"""Each family's rule of acceptance."""
