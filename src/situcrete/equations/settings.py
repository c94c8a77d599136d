"""The options of `equations` and `fit-equation`."""

from dataclasses import dataclass
from typing import Literal

from situcrete.core.errors import InputError
from situcrete.core.settings import Settings, option
from situcrete.standards.published.forms import FormName
from situcrete.survey.settings import ReadingSettings


@dataclass(frozen=True, kw_only=True)
class EquationSettings(ReadingSettings):
    name: tuple[str, ...] = option((), "The equations to use. By default, all that the values allow.")
    value: tuple[str, ...] = option(
        (), 'A value to put in, such as "rebound=35" or "velocity=4.1 km/s".', separator="\n"
    )


@dataclass(frozen=True, kw_only=True)
class EquationFitSettings(Settings):
    target: str | None = option(None, "The column to estimate.")
    inputs: tuple[str, ...] = option(
        (), 'The input columns, each with a symbol if you like: "V=velocity,age".'
    )
    form: FormName | None = option(
        None, "A named form. By default power, or linear if a value is not positive."
    )
    formula: str | None = option(None, 'Or your own, in column names and letters: "a * rebound^b + c".')
    group: tuple[str, ...] = option(
        (), 'The columns that name what is held out together: "study", or "mix,age". Found if not given.'
    )
    errors: Literal["absolute", "relative"] = option(
        "absolute", "Minimise squared differences, or squared logarithms of ratios."
    )
    start: tuple[str, ...] = option(
        (), 'Starting values, if the search needs help: "b=2,c=0.001".', advanced=True
    )

    def __post_init__(self) -> None:
        if self.form and self.formula:
            raise InputError("`form` and `formula` each choose the equation", "Give one of them")
        _ = self.starting_values

    @property
    def starting_values(self) -> dict[str, float]:
        values = {}
        for item in self.start:
            name, _, number = item.partition("=")
            if name.strip() in values:
                raise InputError(f'`start` gives "{name.strip()}" twice', "Give one value")
            try:
                values[name.strip()] = float(number)
            except ValueError:
                raise InputError(f'`start` cannot be "{item}"', 'Write it as "b=2,c=0.001"') from None
        return values
