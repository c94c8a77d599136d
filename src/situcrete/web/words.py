"""Settings, their choices and their hints as an engineer would say them."""

import re
from datetime import datetime

from situcrete.core.display import Display
from situcrete.core.notices import name_settings
from situcrete.core.settings import Option
from situcrete.models.settings import MODEL_NAMES

_FIELDS = {
    # Of several jobs
    "basis": "Type of specimen",
    "column": "Read as",
    "confirm": "Confirmed as real",
    "decimal": "Decimal mark",
    "instrument": "Instruments on this job",
    "issue_date": "Date of issue",
    "photo": "Photographs",
    "required": "Required strength",
    "test_date": "Date of test",
    # Surveys
    "aci_confidence": "Confidence for ACI 214.4R",
    "aci_construction": "Construction, for ACI 214.4R",
    "adopt": "Regions that share a value",
    "anvil": "Anvil reading",
    "anvil_nominal": "Nominal anvil reading",
    "checker_appendix": "Appendix for a checker",
    "cores": "Number of cores",
    "eurocode": "Edition of Eurocode 2",
    "exclude_core": "Excluded cores",
    "fresh": "Start afresh",
    "laboratory": "Cast specimens",
    "lightweight": "Lightweight concrete",
    "prior": "Prior from past jobs",
    "region": "Columns that name a region",
    "required_basis": "Specimen of the required strength",
    "structure_age": "Age of the structure",
    # Pours
    "air": "Air temperature",
    "cast": "Casting time",
    "datum": "Datum temperature",
    "download": "Further downloads",
    "forecast": "Coming concrete temperatures",
    "function": "Maturity function",
    "log_cast": "Earlier pour's casting time",
    "log_cover": "Earlier pour's cover",
    "log_thickness": "Earlier pour's thickness",
    "position": "Sensors' positions",
    "temperature": "Concrete temperature",
    "verification": "Field breaks",
    "working": "Show the working",
    # Moduli
    "band": "Frequency band",
    "fell_apart": "Mark of a specimen that fell apart",
    "figures": "Records to draw",
    "picker": "Picking method",
    "poisson": "Poisson's ratio",
    # Studies
    "by": "Break the errors down by",
    "edges": "Edges of the target's ranges",
    "errors": "Errors to minimise",
    "for_row": "Row to explain",
    "grids": "Values to tune over",
    "group": "Hold out together",
    "name": "Equations to use",
    "pair": "Pair of inputs",
    "scheme": "How rows are split",
    "start": "Starting values",
    "without": "Try with and without",
}
_PLACES = {
    "survey table": "Readings",
    "specimens table": "Data",
    "batch table": "Specimens",
    "forecast log": "Earlier pours' logs",
    "mix curve": "Saved curve",
    "pour log": "Logs",
    "mix log": "Specimens' log",
    "mix pours": "Finished pours",
    "project firm": "Firm's details from a file",
}
_CHOICES = {
    "si": "SI: MPa, m/s, °C",
    "us": "US: psi, ft/s, °F",
    "time_unit us": "µs",
    **{f"time_unit {unit}": unit for unit in ("s", "ms", "ns")},
    "C": "°C",
    "F": "°F",
    "dmy": "Day, month, year",
    "mdy": "Month, day, year",
    "ymd": "Year, month, day",
    "en12504-2": "EN 12504-2",
    "en12504-2-2012": "EN 12504-2:2012",
    "en12504-2-2001": "EN 12504-2:2001",
    "astm-c805": "ASTM C805",
    "jgj-t23": "JGJ/T 23",
    "astm-c42": "ASTM C42",
    "dolce-masi": "Dolce and Masi",
    "en13791": "EN 13791:2019",
    "standard en13791": "EN 13791 (Europe)",
    "aci": "ACI (United States)",
    "is": "IS (India)",
    "ntc": "NTC (Italy)",
    "aic": "AIC",
    "en13791-8.1": "EN 13791:2019, 8.1: cores",
    "en13791-8.1-small": "EN 13791:2019, 8.1: small region",
    "en13791-8.2": "EN 13791:2019, 8.2: cores and indirect tests",
    "en13791-8.3": "EN 13791:2019, 8.3: indirect tests and three cores",
    "aci214.4r": "ACI 214.4R",
    "aci214.4r-tolerance": "ACI 214.4R: tolerance factor",
    "aci214.4r-alternate": "ACI 214.4R: alternate method",
    "aci562": "ACI 562",
    "aci318": "ACI 318: acceptance by cores",
    "en1990-d": "EN 1990, Annex D: lognormal",
    "en1990-d-normal": "EN 1990, Annex D: normal",
    "en13791-2007": "EN 13791:2007",
    "en13791-9": "EN 13791:2019, 9: new concrete in doubt",
    "ntc2018": "NTC 2018",
    "is456": "IS 456",
    "en1998-3": "EN 1998-3:2005",
    "circolare": "NTC 2018, Circolare of 2019",
    "is516": "IS 516-5-1:2018",
    "is13311": "IS 13311-1:1992",
    "velocity": "Pulse velocity",
    "surface": "Strength by age and temperature",
    "c1074": "ASTM C1074 curve",
    "nurse-saul": "Nurse-Saul",
    "hansen-pedersen": "Hansen and Pedersen",
    "nen5970": "NEN 5970",
    "en1992": "EN 1992-1-1",
    "auto": "Automatic",
    "knn": "Nearest neighbours",
    "svr": "Support vector regression",
    "svr_linear": "Linear support vector regression",
    "network": "Neural network",
    "large_network": "Large neural network",
    "xgboost": "XGBoost",
    "lightgbm": "LightGBM",
    "equations": "Published equations",
}
_NUMBER = r"\d+(?:\.\d+)?"
_AMOUNT = re.compile(rf"({_NUMBER}(?:x{_NUMBER})?) (MPa|GPa|°C|mm|m/s|kg/m³)(?![\w·])")
_BARE_EXAMPLE = re.compile(
    rf'(?<=as ){_NUMBER}(?:,{_NUMBER})*(?![\w.]*\d| °)|(?<="){_NUMBER}(?:;{_NUMBER})*(?=")'
)


def label(name: str) -> str:
    return _FIELDS.get(name) or _spelt_out(name)


def place_label(role: str, place: str) -> str:
    return _PLACES.get(f"{role} {place}") or label(place)


def choices(option: Option, typed: str) -> dict[str, str]:
    """The words for each choice. One that a workbook brought is among them, so that the form keeps it."""
    names = list(option.choices)
    if MODEL_NAMES in option.help:  # no Literal, since Python also takes the user's own models
        names = re.findall(r"\w+", option.help[option.help.index(MODEL_NAMES) :].partition(".")[0])
    if names:
        given = filter(None, map(str.strip, typed.split(option.separator)))
        names += [choice for choice in given if choice.lower() not in map(str.lower, names)]
    return {
        name: _CHOICES.get(f"{option.name} {name}") or _CHOICES.get(name) or _spelt_out(name)
        for name in names
    }


def hint(option: Option, show: Display) -> str:
    """A setting's help, with its numbers in the units that the user types."""
    if MODEL_NAMES in option.help:
        return "Tick none to use the default." if option.many else ""
    text = option.help
    if show.unit(option.unit) != option.unit:
        text = _BARE_EXAMPLE.sub(lambda found: _converted(found[0], option.unit, show), text)
    return in_page_words(in_users_units(text, show))


def in_users_units(text: str, show: Display) -> str:
    """An example of ours, such as "30 MPa"."""
    if show.system == "si":
        return text
    text = _AMOUNT.sub(lambda found: f"{_converted(found[1], found[2], show)} {show.unit(found[2])}", text)
    return text.replace("100x200", "4x8")


def default(option: Option, show: Display) -> str:
    if isinstance(option.default, float) and show.unit(option.unit) != option.unit:
        return show(option.default, option.unit)
    return option.text(option.default)


def day_and_time(stamp: str) -> str:
    return f"{datetime.fromisoformat(stamp):%a %d %b %H:%M}"


def in_page_words(text: str) -> str:
    """A message, with each setting named as its field is."""
    return name_settings(text, lambda name: f"“{label(name)}”")


def _spelt_out(name: str) -> str:
    return re.sub("[_-]", " ", name).capitalize()


def _converted(numbers: str, unit: str, show: Display) -> str:
    return re.sub(_NUMBER, lambda found: f"{show.values(float(found[0]), unit):.0f}", numbers)
