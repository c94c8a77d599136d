"""The columns of a table of specimens for the published equations."""

from dataclasses import replace

from situcrete.standards.published.columns import QUANTITIES
from situcrete.tables.schema import Schema

_DYNAMIC = next(quantity for quantity in QUANTITIES if quantity.name == "dynamic_modulus")

METHODS = {
    "dynamic_modulus": "dynamic modulus",
    "ed_longitudinal": "longitudinal resonance",
    "ed_transverse": "transverse resonance",
    "ed_p": "P wave",
    "ed_s": "S wave",
}
"""The columns that may hold a dynamic modulus. The equations' values come from the first that a table has."""

SPECIMEN_COLUMNS = (
    *QUANTITIES,
    replace(
        _DYNAMIC, name="measured_static_modulus", spellings=(), help="As the output of modulus heads it."
    ),
    replace(
        _DYNAMIC, name="ed_longitudinal", spellings=("Ed LT", "Ed long"), help="By longitudinal resonance."
    ),
    replace(_DYNAMIC, name="ed_transverse", spellings=("Ed TR", "Ed trans"), help="By transverse resonance."),
    replace(_DYNAMIC, name="ed_p", spellings=("Ed Vp", "Ed UPV"), help="From the P wave's velocity."),
    replace(_DYNAMIC, name="ed_s", spellings=("Ed Vs",), help="From the S wave's velocity."),
)
SPECIMENS = Schema("specimens for equations", SPECIMEN_COLUMNS, label="location")
