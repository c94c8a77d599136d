"""The options of `modulus`."""

from dataclasses import dataclass
from typing import Literal

from situcrete.core.errors import InputError
from situcrete.core.settings import Settings, option


@dataclass(frozen=True, kw_only=True)
class ModulusSettings(Settings):
    picker: Literal["pulse", "threshold", "aic"] = option(
        "pulse", "How arrivals are picked: a fitted pulse, a threshold with a fitted line, or AIC."
    )
    channel: str = option(
        "", "The receiver's channel, by name or number. By default, the one whose signal comes last."
    )
    band: tuple[float, ...] = option(
        (),
        'Look for a tap\'s peak only between these frequencies: "2 kHz, 20 kHz".',
        unit="Hz",
        within=(0, 1e7),
    )
    poisson: float = option(0.2, "Poisson's ratio assumed in the four dynamic moduli.", within=(0, 0.45))
    trigger_channel: str = option("", "The channel whose leading edge is time zero.", group="Records")
    time_unit: Literal["s", "ms", "us", "ns"] = option(
        "s", "The unit of time in records that name none.", group="Records"
    )
    sample_rate: float | None = option(
        None,
        "Samples per second in records that hold no times, or a step of 1.",
        unit="Hz",
        within=(1, 1e11),
        group="Records",
    )
    size_uncertainty: float = option(
        0.2, "Standard uncertainty of each size.", unit="%", within=(0, 10), group="Uncertainty"
    )
    mass_uncertainty: float = option(
        0.2,
        "Standard uncertainty of a mass or a typed density.",
        unit="%",
        within=(0, 10),
        group="Uncertainty",
    )
    typed_uncertainty: float = option(
        0.5,
        "Standard uncertainty of a typed time, velocity or frequency.",
        unit="%",
        within=(0, 10),
        group="Uncertainty",
    )
    strength_equation: str = option(
        "noguchi-inverse", "The published equation that measured strengths calibrate.", group="Equations"
    )
    growth_equation: str = option(
        "aci209r-type1-moist", "The published equation for growth with age.", group="Equations"
    )
    planned_cycles: int = option(
        300, "Freeze-thaw cycles at which the test ends.", within=(1, 1e4), group="Freezing and thawing"
    )
    least_relative_modulus: float = option(
        60.0,
        "Relative modulus at which a freeze-thaw test ends.",
        unit="%",
        within=(1, 99),
        group="Freezing and thawing",
    )
    fell_apart: tuple[str, ...] = option(
        (),
        'Text that marks a freeze-thaw specimen as fallen apart, beside "broken".',
        separator="\n",
        group="Freezing and thawing",
    )
    figures: int = option(
        200,
        "The most records that a report draws; flagged ones come first.",
        within=(0, 1e4),
        group="Records",
    )

    def __post_init__(self) -> None:
        if self.band and (len(self.band) != 2 or self.band[0] >= self.band[1]):
            raise InputError(
                "`band` needs a lower and then a higher frequency", 'Write it as "2 kHz, 20 kHz"'
            )
