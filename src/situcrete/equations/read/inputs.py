"""The inputs of the catalogue's equations, from a table and from typed values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats, Ints
from situcrete.core.errors import InputError
from situcrete.core.glossary import match_header
from situcrete.core.notices import Notice
from situcrete.core.settings import Settings, refuse_given
from situcrete.core.verdicts import try_other_readings
from situcrete.equations.columns import METHODS, SPECIMENS
from situcrete.equations.settings import EquationSettings
from situcrete.models.columns import SPECIMENS as ANY_COLUMNS
from situcrete.models.read.columns import estimates_among
from situcrete.standards.published.catalogue import CONVERSIONS
from situcrete.standards.published.columns import QUANTITIES
from situcrete.standards.published.equation import Equation
from situcrete.survey.core_size import SIZE_ANSWERS
from situcrete.survey.read.cores import Cores
from situcrete.survey.read.naming import is_survey
from situcrete.survey.read.reading import read_survey
from situcrete.survey.read.survey import Survey
from situcrete.survey.routes.published import survey_inputs
from situcrete.survey.settings import ReadingSettings, SurveySettings
from situcrete.tables.reading import read_table, settled
from situcrete.tables.table import Table, TableInput


@dataclass(frozen=True)
class CatalogueInputs:
    """What the equations are evaluated on, as arrays by location, in house units.

    Attributes
    ----------
    values
        By the catalogue's name for each input.
    cores, mix_of
        Each location's measured strength, and its mix as a number from 0.
    dynamic
        The dynamic moduli, by method.
    """

    values: Mapping[str, Floats] = field(default_factory=dict)
    names: Sequence[str] = ("",)
    cores: Floats | None = None
    mix_of: Ints | None = None
    sources: tuple[Table, ...] = ()
    notices: tuple[Notice, ...] = ()
    survey: Survey | None = None
    dynamic: Mapping[str, Floats] = field(default_factory=dict)
    has_measured_moduli: bool = False


def read_inputs(
    table: TableInput | None,
    core_results: TableInput | None,
    settings: EquationSettings,
    named: tuple[Equation, ...],
) -> CatalogueInputs:
    """The table's values, if there is one, together with the typed ones."""
    read = CatalogueInputs() if table is None else _read(table, core_results, settings, named)
    if read.survey is None:
        reason = "it is for a table with rebound numbers or velocities"
        refuse_given(settings, ("core_size", "core_correction", "rebound_rule", "anvil", "confirm"), reason)
        if core_results is not None:
            raise InputError(f"`core_results` does not apply: {reason}", "Leave it out")
    typed, guesses = _typed_values(settings.value)
    if twice := sorted(typed.keys() & read.values.keys()):
        raise InputError(
            f"The {twice[0].replace('_', ' ')} is both in the file and in `value`", "Give it once"
        )
    try_other_readings(read.notices, settings, lambda other: "")  # a ranking is no verdict: questions only
    values = {**read.values, **{name: np.full(len(read.names), value) for name, value in typed.items()}}
    return replace(read, values=values, notices=(*read.notices, *guesses))


def _read(
    table: TableInput,
    core_results: TableInput | None,
    settings: EquationSettings,
    named: tuple[Equation, ...],
) -> CatalogueInputs:
    """The named equations show whether a file with rebound or velocity is a survey.

    With none named it is one, unless it is the output of `modulus`.
    """
    converting = [equation in CONVERSIONS for equation in named]
    may_be_survey = (
        any(converting) if named else not estimates_among(read_table(table, ANY_COLUMNS, settings).headers)
    )
    if not (may_be_survey and is_survey(table, settings)):
        return _read_specimens(settled(read_table(table, SPECIMENS, settings), settings))
    if not all(converting):
        mend = "Run those that take rebound or velocity on their own"
        raise InputError("These equations need different columns of the file", mend)
    reading = SurveySettings(
        **{option.name: getattr(settings, option.name) for option in fields(ReadingSettings)}
    )
    survey = read_survey(table, reading, core_results)
    at, notices = survey.locations, survey.notices
    if at[["indirect", "other_hammer", "lightweight", "carbonated", "damaged"]].to_numpy().any():
        text = "indirect paths, type L hammers, or lightweight, carbonated or damaged concrete"
        notices += (Notice("outside-scope", "warning", f"The equations are not for {text}."),)
    if Cores.of(at).unsized:
        text = "The cores have no size, so the ranking is on the basis of the cores as tested."
        notices += (Notice("core-size", "warning", text, answers=SIZE_ANSWERS),)
    cores, mix_of = at["core"].to_numpy(), pd.factorize(at["mix"])[0]
    return CatalogueInputs(
        survey_inputs(at), list(at["location"]), cores, mix_of, survey.sources, notices, survey
    )


def _read_specimens(table: Table) -> CatalogueInputs:
    estimates = estimates_among(table.headers)  # in the output of `modulus`
    filled = table.frame.dropna(axis="columns", how="all") if estimates else table.frame
    inputs = {name: filled[name].to_numpy() for name in filled.columns if table.header(name) not in estimates}
    if "measured_static_modulus" in inputs:
        inputs["static_modulus"] = inputs.pop("measured_static_modulus")
    for header in estimates:
        table = table.with_meaning(header, "")
    names = inputs.pop("location", [f"row {row}" for row in table.rows])
    dynamic = {method: inputs.pop(name) for name, method in METHODS.items() if name in inputs}
    if dynamic:
        inputs["dynamic_modulus"] = next(iter(dynamic.values()))
    text = (
        f"The table has several dynamic moduli. Each row's results use the first: {next(iter(dynamic), '')}."
    )
    return CatalogueInputs(
        values=inputs,
        names=list(names),
        cores=inputs.get("strength"),
        sources=(table,),
        notices=(Notice("method", "note", text),) if len(dynamic) > 1 else (),
        dynamic=dynamic,
        has_measured_moduli="static_modulus" in inputs,
    )


def _typed_values(pairs: Sequence[str]) -> tuple[dict[str, float], list[Notice]]:
    """Each is read as a table of one cell, so that names and units are those of a file."""
    values, guesses = {}, []
    for pair in pairs:
        name, _, text = map(str.strip, pair.partition("="))
        match = match_header(name, QUANTITIES[1:])
        if not match or not text or match.quantity.name in values:
            known = ", ".join(quantity.label for quantity in QUANTITIES[1:])
            raise InputError(f'`value` cannot be "{pair}"', f"Write NAME=NUMBER, once for any of: {known}")
        try:
            read = read_table(pd.DataFrame({name: [text]}), SPECIMENS, Settings())
        except InputError as error:
            mend = 'Give a number and its unit, as in "velocity=4.1 km/s"'
            raise InputError(f'`value` "{pair}": {error.cause}', mend) from error
        values[match.quantity.name] = read.numbers(match.quantity.name)[0]
        if (column := read.layout.columns[0]).unit_guessed:
            guesses.append(Notice("unit-guessed", "note", f'"{pair}" is read as {column.unit}.'))
    return values, guesses
