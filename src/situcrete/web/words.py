"""Settings, their choices and their hints as an engineer would say them."""

import re
from datetime import datetime

from situcrete.core.display import Display
from situcrete.core.notices import name_settings
from situcrete.core.settings import Option
from situcrete.models.settings import MODEL_NAMES

_FIELDS = {
    "cast": "Casting time",
    "column": "Read as",
    "poisson": "Poisson's ratio",
    "photo": "Photographs",
    "confirm": "Confirmed as real",
    "required": "Required strength",
    "instrument": "Instruments on this job",
    "test_date": "Date of test",
    "issue_date": "Date of issue",
    "by": "Errors by",
    "download": "Further downloads",
    "log_cast": "Earlier pour's casting time",
}
_PLACES = {
    "survey table": "Readings",
    "batch table": "Specimens",
    "core_results": "Core results",
    "verification": "Field breaks",
    "pour log": "Logs",
    "mix log": "Specimens' log",
    "mix pours": "Finished pours",
    "firm": "Firm's file",
}
_CAPITALS = {"aci": "ACI", "c": "C", "aic": "AIC"}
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
    "aci": "ACI (United States)",
    "is": "IS (India)",
    "ntc": "NTC (Italy)",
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
_AMOUNT = re.compile(rf"({_NUMBER}) (MPa|GPa|°C|mm|m/s|kg/m³)(?![\w·])")
_BARE_EXAMPLE = re.compile(
    rf'(?<=as ){_NUMBER}(?:,{_NUMBER})*(?![\w.]*\d| °)|(?<="){_NUMBER}(?:;{_NUMBER})*(?=")'
)


def label(name: str) -> str:
    words = _FIELDS.get(name) or " ".join(_CAPITALS.get(word, word) for word in re.split("[_-]", name))
    return words[:1].upper() + words[1:]


def place_label(role: str, place: str) -> str:
    return _PLACES.get(f"{role} {place}") or _PLACES.get(place) or label(place)


def choices(option: Option, typed: str) -> dict[str, str]:
    """The words for each choice. One that a workbook brought is among them, so that the form keeps it."""
    names = list(option.choices)
    if MODEL_NAMES in option.help:  # no Literal, since Python also takes the user's own models
        names = re.findall(r"\w+", option.help[option.help.index(MODEL_NAMES) :].partition(".")[0])
    if names:
        given = filter(None, map(str.strip, typed.split(option.separator)))
        names += [choice for choice in given if choice.lower() not in map(str.lower, names)]
    return {
        name: _CHOICES.get(f"{option.name} {name}") or _CHOICES.get(name) or label(name) for name in names
    }


def hint(option: Option, show: Display) -> str:
    """A setting's help, with its numbers in the units that the user types."""
    if MODEL_NAMES in option.help:
        return "With none ticked, the usual ones are used." if option.many else ""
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


def _converted(numbers: str, unit: str, show: Display) -> str:
    return re.sub(_NUMBER, lambda found: f"{show.values(float(found[0]), unit):.0f}", numbers)
