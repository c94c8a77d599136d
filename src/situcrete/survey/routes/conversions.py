"""The usual conversions from readings to strength, to compare with our estimate on the same cores."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from situcrete.core.arrays import Bools, Floats, Ints, root_mean_square
from situcrete.core.errors import InputError
from situcrete.core.formula import Formula
from situcrete.core.wording import counted
from situcrete.standards.grouped import coded, members_of
from situcrete.standards.published.catalogue import CONVERSIONS, find, hyphenated
from situcrete.standards.published.equation import Equation
from situcrete.survey.routes.local_fits import LOCAL_METHODS, fit_locally
from situcrete.survey.routes.published import EquationErrors, core_factor, mean_error, survey_inputs
from situcrete.survey.settings import AssessSettings

_SHIFTED = "-shifted"
_SPARE_CORES = 2  # beyond the readings: one for the intercept, and one to leave out
_SYMBOLS = {"rebound": "R", "velocity": "V"}
_PATTERNS = (("rebound", "velocity"), ("rebound",), ("velocity",))


class ErrorRow(NamedTuple):
    mix: str
    method: str
    readings: str = ""
    cores: int = 0
    bias: float = np.nan
    rmse: float = np.nan
    equation: str = ""
    note: str = ""


@dataclass(frozen=True, eq=False)
class Conversions:
    """Strengths and errors are on the chosen basis; the printed equations give a 2:1 core.

    errors: a row for each mix, method and set of readings. No core's error comes from a fit that saw it.
    locations: a column of strengths for each method.
    left_out: a column of errors (estimate minus core) for each method, at the cored locations.
    """

    errors: pd.DataFrame
    locations: pd.DataFrame
    left_out: pd.DataFrame
    methods: tuple[str, ...]
    mixes: Mapping[str, Ints]
    """The positions of each mix's locations."""

    @property
    def units(self) -> dict[str, str]:
        return dict.fromkeys(("bias", "rmse", "measured", *self.methods), "MPa")


def compare_conversions(
    locations: pd.DataFrame, settings: AssessSettings, unconfirmed: Bools
) -> Conversions | None:
    """Each of `settings.method`, mix by mix and without the `unconfirmed` cores; None if there is none."""
    if not settings.method:
        return None
    comparison = _Comparison(locations, unconfirmed)
    scale = settings.basis_factor
    summaries, strengths, errors = [], {}, {}
    for method in dict.fromkeys(_methods(settings.method, comparison.inputs)):
        work = comparison.local if method in LOCAL_METHODS else comparison.published
        rows, strength, error = work(method)
        summaries += rows
        strengths[method], errors[method] = scale * np.where(strength > 0, strength, np.nan), scale * error
    table = pd.DataFrame(summaries)
    table[["bias", "rmse"]] *= scale
    places = locations[["location", "region"]].assign(measured=scale * comparison.cores)
    left_out = places.assign(**errors)[~np.isnan(comparison.cores)].reset_index(drop=True)
    return Conversions(table, places.assign(**strengths), left_out, tuple(strengths), comparison.mixes)


def _methods(asked: tuple[str, ...], inputs: Mapping[str, Floats]) -> Iterator[str]:
    for typed in asked:
        name = hyphenated(typed)
        if name == "all":
            yield from LOCAL_METHODS
            usable = (equation.name for equation in CONVERSIONS if set(equation.inputs) <= inputs.keys())
            yield from (equation + ending for equation in usable for ending in ("", _SHIFTED))
        elif name in LOCAL_METHODS:
            yield name
        else:
            _check_equation(name.removesuffix(_SHIFTED), inputs)
            yield name


def _check_equation(name: str, inputs: Mapping[str, Floats]) -> None:
    known = [equation.name for equation in CONVERSIONS]
    if name not in known:
        choices = ", ".join((*LOCAL_METHODS, "all", *known))
        mend = f"Choose from: {choices}. An equation's name may end in {_SHIFTED}"
        raise InputError(f'`method` cannot be "{name}"', mend)
    if missing := [needed.replace("_", " ") for needed in find(name).inputs if needed not in inputs]:
        raise InputError(f"The equation {name} needs {missing[0]} readings", "Choose another `method`")


class _Comparison:
    """Each method gives its summaries, and by location its strengths and its leave-one-out errors."""

    def __init__(self, locations: pd.DataFrame, unconfirmed: Bools) -> None:
        self.locations, self.inputs = locations, survey_inputs(locations)
        self.cores = np.where(unconfirmed, np.nan, locations["core"])
        self.mix_of, names = coded(locations["mix"])
        self.mixes = dict(zip(names, members_of(self.mix_of), strict=True))

    def local(self, method: str) -> tuple[list[ErrorRow], Floats, Floats]:
        """Each location takes the fit to both readings if it can, and else a fit to one."""
        summaries: list[ErrorRow] = []
        strength, errors = np.full((2, len(self.cores)), np.nan)
        readings = {pattern: self.locations[list(pattern)].to_numpy() for pattern in _PATTERNS}
        for mix, members in self.mixes.items():
            fitted = []
            for pattern, values in readings.items():
                read = members[~np.isnan(values[members]).any(axis=1)]
                cored, waiting = read[~np.isnan(self.cores[read])], read[np.isnan(strength[read])]
                if not len(waiting) or len(cored) < len(pattern) + _SPARE_CORES:
                    continue
                if fit := fit_locally(method, values[cored], self.cores[cored]):
                    missed = fit.left_out - self.cores[cored]
                    errors[cored] = np.where(np.isnan(strength[cored]), missed, errors[cored])
                    strength[waiting] = fit.predict(values[waiting])
                    text = Formula(fit.text([_SYMBOLS[test] for test in pattern])).text()
                    note = _local_note(method, fit.slopes, values[waiting], values[cored])
                    fitted.append(error_row(mix, method, pattern, missed, text, note))
            summaries += fitted or [ErrorRow(mix, method, note="Needs three cores whose readings differ.")]
        return summaries, strength, errors

    def published(self, method: str) -> tuple[list[ErrorRow], Floats, Floats]:
        equation, shifted = find(method.removesuffix(_SHIFTED)), method.endswith(_SHIFTED)
        against_cores = EquationErrors.of(equation, self.inputs, self.cores, self.mix_of)
        shift = against_cores.shift if shifted else np.zeros(len(self.mixes))
        errors, outside = (
            against_cores.shifted_errors if shifted else against_cores.errors,
            equation.outside(**self.inputs),
        )
        summaries = []
        for (mix, members), by in zip(self.mixes.items(), shift, strict=True):
            if np.isnan(by):
                summaries.append(ErrorRow(mix, method, note="Needs a core within the equation's range."))
            else:
                text = _published_text(equation, by)
                note = _published_note(equation, int(outside[members].sum()))
                summaries.append(error_row(mix, method, equation.inputs, errors[members], text, note))
        return summaries, against_cores.strength + shift[self.mix_of], errors


def error_row(
    mix: str, method: str, inputs: tuple[str, ...], errors: Floats, equation: str = "", note: str = ""
) -> ErrorRow:
    count = int(np.count_nonzero(~np.isnan(errors)))
    readings = ", ".join(inputs).replace("_", " ")
    return ErrorRow(
        mix, method, readings, count, mean_error(errors), root_mean_square(errors), equation, note
    )


def _local_note(method: str, slopes: Floats, readings: Floats, cored: Floats) -> str:
    beyond = int(((readings < cored.min(axis=0)) | (readings > cored.max(axis=0))).any(axis=1).sum())
    notes = (
        (beyond, f"Extrapolated at {counted(beyond, 'location')}."),
        ((slopes < 0).any(), "Strength falls as a reading rises: do not rely on it."),
        (method == "bi-objective", "Unconfirmed: the rule for the slope."),
    )
    return " ".join(text for holds, text in notes if holds)


def _published_text(equation: Equation, shift: float) -> str:
    text = equation.text if core_factor(equation) == 1 else f"{core_factor(equation)}*({equation.text})"
    return Formula(f"{text} {shift:+.3f}" if shift else text).text()


def _published_note(equation: Equation, outside: int) -> str:
    notes = (
        (any(variable.unit == "km/s" for variable in equation.variables), "V in km/s."),
        (outside, f"Outside its range at {counted(outside, 'location')}."),
        (equation.basis == "not stated", "Its specimen is not stated."),
        (equation.unconfirmed, f"Unconfirmed: {equation.unconfirmed}."),
    )
    return " ".join(text for holds, text in notes if holds)
