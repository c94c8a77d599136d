"""Options of the maturity jobs."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, Self

from situcrete.core.cells import split_number
from situcrete.core.display import CONTENT
from situcrete.core.errors import InputError
from situcrete.core.glossary import key
from situcrete.core.notices import Answer
from situcrete.core.settings import Settings, option
from situcrete.core.units import find_unit
from situcrete.core.wording import folded
from situcrete.maturity.columns import ACTIVATION, HYDRATION_HEAT

Method = Literal["surface", "c1074"]
FunctionName = Literal["arrhenius", "nurse-saul", "hansen-pedersen", "nen5970", "en1992"]
Shape = Literal["hyperbolic", "exponential", "logarithmic"]
Basis = Literal["cylinder", "cube", "core", "mortar", "flexural"]
Member = Literal["wall", "slab", "on-ground"]
Formwork = Literal["plywood", "steel", "none"]
Cover = Literal["none", "blankets", "heavy-blankets"]
OF_THE_SECTION, OF_AN_EARLIER_POUR = "The section and the mix", "An earlier pour"
FIRST_ROW = "first-row"
THE_OTHER = "the other: "
"""Where a job has two second tables, the statements about the later one begin so."""
# In °C. Meters count from 0 or -10 °C. A datum of -10 that is read as °F would count far too much maturity.
LOWEST_METER_DATUM = -20.0
OF_THE_LOG, _OF_THE_NOTE = "Reading the log", "The note"
_OF_THE_TARGET, OF_THE_FORECAST = "More about the target", "The coming days"
_OF_C1074, _OF_HEAT = "The curve of ASTM C1074", "Limits of temperature"
_FUNCTION_OF: dict[str, FunctionName] = {
    "datum": "nurse-saul",
    "activation_energy": "arrhenius",
    "c_value": "nen5970",
}
# "70 %", "70 % of 30", "75% f'c", and "%70" as Turkish writes it.
_SHARE = re.compile(
    r"(?=.*%)%?\s*(?P<percent>\d+(?:[.,]\d+)?)\s*%?(?:\s*(?:of\s+)?f['’]?ck?|\s*of\s+(?P<whole>.*\d.*))?",
    re.IGNORECASE,
)
STRENGTH_CLASS = re.compile(r"L?C ?(?P<cylinder>\d+)/(?P<cube>\d+)", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class LogSettings(Settings):
    """How a log is read."""

    cast: str = option("", 'When the concrete was cast, by the logger\'s clock, or "first-row".')
    log_start: str = option("", "When the log began, if it has only elapsed time.", group=OF_THE_LOG)
    pour: str = option("", "The pour to read, if the log holds several.", group=OF_THE_LOG)
    sensors: tuple[str, ...] = option((), 'The sensors to use, such as "core,top" or "TC-A-*".')
    log_unit: Literal["C", "F"] | None = option(
        None, "Unit of the log's columns that name none.", group=OF_THE_LOG
    )
    longest_gap: float = option(
        4.0, "The longest gap that is bridged.", unit="h", within=(0, 336), group=OF_THE_LOG
    )

    third: bool = False
    """Not an option: whether these settings read the later of two second tables."""

    def stated(self, name: str) -> list[str]:
        return [
            statement.removeprefix(THE_OTHER)
            for statement in super().stated(name)
            if statement.startswith(THE_OTHER) == self.third
        ]

    @property
    def cast_at_first_row(self) -> bool:
        return key(self.cast) == key(FIRST_ROW)

    @property
    def cast_time(self) -> str:
        return "" if self.cast_at_first_row else self.cast

    def refuse_other_confirmations(self, subjects: Iterable[str]) -> None:
        """Refuse a `confirm` that names none of the things which could be questioned."""
        known = set(map(folded, subjects))
        for given in self.confirm:
            # One that says what its question showed simply lapses.
            if ": " not in given and folded(given) not in known:
                raise InputError(f'There is no "{given}" to confirm', "Give `confirm` as a question words it")


@dataclass(frozen=True, kw_only=True)
class CalibrateSettings(LogSettings):
    mix: str = option("", "The mix's name. It chooses the rows if the table holds several mixes.")
    basis: Basis | None = option(None, "The specimens that were broken. Beams are flexural.")
    curing_temperature: float | None = option(
        None, "The curing temperature of breaks that give none.", unit="°C", within=(0, 100)
    )
    method: Method | None = option(
        None,
        "The curve for estimates: situcrete's own (surface), or that of ASTM C1074, as for a meter.",
        group=_OF_C1074,
    )
    function: FunctionName | None = option(
        None,
        "The maturity function. By default Arrhenius or, for a meter's readings, Nurse-Saul.",
        group=_OF_C1074,
    )
    shape: Shape | None = option(
        None,
        "The curve's shape. By default hyperbolic or, for a meter's readings, logarithmic.",
        group=_OF_C1074,
    )
    target: float | None = option(
        None, "A strength whose maturity you want to know.", unit="MPa", within=(0.1, 300)
    )
    datum: float | None = option(
        None,
        "Nurse-Saul's datum temperature. Otherwise fitted, or 0 °C.",
        unit="°C",
        within=(-30, 15),
        group=_OF_C1074,
    )
    activation_energy: float | None = option(
        None,
        "For the Arrhenius function. Otherwise fitted, or 41.57 kJ/mol.",
        unit="kJ/mol",
        within=(8, 100),
        group=_OF_C1074,
    )
    c_value: float | None = option(
        None, "The binder's C value, for NEN 5970.", within=(1.05, 2.5), group=_OF_C1074
    )

    @property
    def named_function(self) -> FunctionName | None:
        """The function that is given, or else the one whose constant is."""
        return self.function or next(
            (name for constant, name in _FUNCTION_OF.items() if getattr(self, constant) is not None), None
        )

    def __post_init__(self) -> None:
        for constant, function in _FUNCTION_OF.items():
            if getattr(self, constant) is not None and self.named_function != function:
                answers = [Answer(f"It is for {function}", "function", function)] if self.function else []
                raise InputError(f"`{constant}` does not apply to {self.named_function}", answers=answers)
        if self.function == "nen5970" and self.c_value is None:
            raise InputError("NEN 5970 needs the binder's C value", "Give `c_value`, from the cement's maker")


@dataclass(frozen=True, kw_only=True)
class _Outlook(Settings):
    """What one pour, a site and a plan all take."""

    specified_strength: float | None = option(
        None, 'The strength of which a target such as "70 %" is a share.', unit="MPa", within=(5, 300)
    )
    forecast: tuple[float, ...] = option(
        (),
        'Concrete temperature on each coming day; the last holds: "8;6;5".',
        unit="°C",
        within=(-40, 90),
        separator=";",
        group=OF_THE_FORECAST,
    )
    air: float | None = option(
        None, "The air's mean temperature over a day, where no log has it.", unit="°C", within=(-40, 50)
    )
    datum: float | None = option(
        None,
        "The datum of the temperature-time factor. Otherwise the curve's, or 0 °C.",
        unit="°C",
        within=(LOWEST_METER_DATUM, 15),
        group=_OF_THE_TARGET,
    )


@dataclass(frozen=True, kw_only=True)
class Limits(Settings):
    """The limits on a pour's temperatures."""

    peak_limit: float = option(
        70.0, "The highest temperature allowed.", unit="°C", within=(20, 100), group=_OF_HEAT
    )
    difference_limit: float = option(
        20.0,
        "The largest difference allowed between core and surface.",
        unit="Δ°C",
        within=(1, 100),
        group=_OF_HEAT,
    )


@dataclass(frozen=True, kw_only=True)
class _Target(Settings):
    target: float | None = option(
        None,
        'What is needed: a strength such as 15, "2500 psi" or "70 %", or a maturity such as "1600 C-h".',
        unit="MPa",
        within=(0.1, 300),
    )
    target_maturity: float | None = option(
        None,
        "The temperature-time factor needed, in place of a strength.",
        unit="°C·h",
        within=(50, 100_000),
        group=_OF_THE_TARGET,
    )
    thickness: float | None = option(
        None,
        "The element's least dimension. From 800 mm it is mass concrete, and must cool before it is bared.",
        unit="mm",
        within=(50, 10_000),
    )
    basis: Basis | None = option(
        None, "The specimens that the target refers to. It must be the curve's.", group=_OF_THE_TARGET
    )
    mix: str = option("", "The concrete's mix. It must be the curve's.", group=_OF_THE_TARGET)
    element: str = option("", "The element, for the report.", group=_OF_THE_NOTE)
    reference: str = option("", "The pour's reference, for the report.", group=_OF_THE_NOTE)


@dataclass(frozen=True, kw_only=True)
class TargetSettings(_Outlook, _Target, LogSettings):
    """A log's options, with a target that may be typed as a strength, a share or a maturity."""

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> Self:
        """A target typed as a share becomes the strength that it stands for. One in °C·h is a maturity."""
        _, unit = split_number(str(given.get("target", "")).strip()) or ("", "")
        if find_unit(unit, "°C·h"):
            given = {**given, "target": None, "target_maturity": given["target"]}
        share = _SHARE.fullmatch(str(given.get("target", "")).strip())
        if share and share["whole"]:
            given = {**given, "specified_strength": share["whole"]}
        if classed := STRENGTH_CLASS.fullmatch(str(given.get("specified_strength", "")).strip()):
            strengths = classed.groupdict()
            if not (strength := strengths.get(str(given.get("basis")).lower())):
                answers = [Answer(f"The breaks are {basis}s", "basis", basis) for basis in strengths]
                raise InputError(f"{classed[0]} names two strengths", answers=answers)
            given = {**given, "specified_strength": f"{strength} MPa"}
        if not share:
            try:
                return super().of(given)
            except InputError as error:
                if not error.cause.startswith("`target`"):
                    raise
                raise InputError(error.cause, f'{error.mend}. For a maturity, write "1600 C-h"') from None
        specified = super().of({**given, "target": 100.0}).specified_strength
        if specified is None:
            answer = Answer("The specified strength is this", "specified_strength", "30 MPa", example=True)
            raise InputError(f'The target "{share[0]}" is a share of no stated strength', answers=[answer])
        percent = float(share["percent"].replace(",", "."))
        return super().of({**given, "target": round(percent * specified / 100, 12)})

    def __post_init__(self) -> None:
        if self.target and self.target_maturity:
            raise InputError("There are two targets", "Give `target` or `target_maturity`")
        for name in ("forecast", "specified_strength"):
            if getattr(self, name) and self.any_target is None:
                raise InputError(f"`{name}` is only used with a target, and there is none", "Give `target`")

    @property
    def any_target(self) -> float | None:
        """The strength or the maturity that is needed, in `target_unit`."""
        return self.target_maturity or self.target

    @property
    def target_unit(self) -> str:
        return "°C·h" if self.target_maturity else "MPa"

    @property
    def target_amount(self) -> str:
        """Such as "21.0 MPa" or "1600 °C·h". Empty if there is no target."""
        return self.show(self.any_target, self.target_unit) if self.any_target else ""

    @property
    def target_text(self) -> str:
        """Such as "21.0 MPa (70 % of the specified 30.0 MPa)"."""
        if self.target is None or self.specified_strength is None:
            return self.target_amount
        share, whole = self.target / self.specified_strength, self.show(self.specified_strength, "MPa")
        return f"{self.target_amount} ({100 * share:.3g} % of the specified {whole})"


@dataclass(frozen=True, kw_only=True)
class EstimateSettings(Limits, TargetSettings):
    position: tuple[str, ...] = option(
        (), 'Where a sensor is: "TC1=mid-depth, grid C4".', separator="\n", group=_OF_THE_NOTE
    )
    log_end: str = option("", "When the logger left this pour. Later rows are not used.", group=OF_THE_LOG)
    working: bool = option(False, "Add the working of the lower bound, for a checker.", group=_OF_THE_NOTE)


@dataclass(frozen=True, kw_only=True)
class SiteSettings(Limits, _Outlook):
    now: str = option(
        "", "This morning's date and time, to tell a silent logger by. Otherwise the site's latest reading."
    )
    since: str = option("", "When the last table was made. Targets reached after it are marked as new.")
    curves: str = option(
        "",
        "The folder in which each mix finds its curve. Otherwise the register's, or curves/ beside it.",
        local=True,
    )
    for_pour: tuple[str, ...] = option(
        (), 'An option of one pour\'s estimate: "Slab 2: confirm=flat log".', separator="\n", advanced=True
    )


@dataclass(frozen=True, kw_only=True)
class PourPlanSettings(Limits, TargetSettings):
    cast: str = option(
        "", 'When it is to be cast, such as "Friday" or a date and time, to give the days as dates.'
    )
    temperature: float | None = option(
        None, "The concrete's temperature throughout.", unit="°C", within=(-40, 90)
    )
    placing_temperature: float | None = option(
        None, "The temperature of the fresh concrete.", unit="°C", within=(2, 40)
    )
    binder: float | None = option(
        None, "The mix's cement, fly ash and slag together.", unit=CONTENT, within=(100, 800)
    )
    fly_ash: float = option(
        0.0, "Fly ash's share of the binder.", unit="%", within=(0, 60), group=OF_THE_SECTION
    )
    slag: float = option(0.0, "Slag's share of the binder.", unit="%", within=(0, 85), group=OF_THE_SECTION)
    width: float | None = option(
        None,
        "The section's other side, for a column or a beam.",
        unit="mm",
        within=(50, 100_000),
        group=OF_THE_SECTION,
    )
    member: Member | None = option(
        None,
        "A wall or column is formed on both faces, and a slab only below. Otherwise all are allowed for.",
        group=OF_THE_SECTION,
    )
    formwork: Formwork = option("plywood", "What the formed faces are cast against.", group=OF_THE_SECTION)
    cover: Cover = option(
        "none", "What covers the top and the forms. All three are compared.", group=OF_THE_SECTION
    )
    log_cast: str = option(
        "", 'When the earlier pour was cast, by its logger, or "first-row".', group=OF_AN_EARLIER_POUR
    )
    log_thickness: float | None = option(
        None,
        "The earlier pour's thickness. Otherwise fitted.",
        unit="mm",
        within=(50, 10_000),
        group=OF_AN_EARLIER_POUR,
    )
    log_cover: Cover | None = option(
        None, "The earlier pour's cover, if it differs.", group=OF_AN_EARLIER_POUR
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.fly_ash + self.slag > 85:
            raise InputError("`fly_ash` and `slag` come to over 85 % of the binder", "Give each in % of it")


@dataclass(frozen=True, kw_only=True)
class TrainSettings(Settings):
    absolute: bool = option(False, "Model strength itself, not its share of that at 90 days and 20 °C.")
    seed: int = option(0, "Seed of the starting weights.", within=(0, 2**31), advanced=True)


@dataclass(frozen=True, kw_only=True)
class FollowSettings(LogSettings):
    heat: float | None = option(
        None, "The cement's heat after 48 hours.", unit="J/g", within=HYDRATION_HEAT.possible
    )
    activation_temperature: float | None = option(
        None, "The cement's activation energy over R.", unit="K", within=ACTIVATION.possible
    )
