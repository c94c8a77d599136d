"""The part of an assessment that a checker redoes: each conversion, and its cores."""

import numpy as np
import pandas as pd

from situcrete.core.formula import Formula
from situcrete.core.wording import counted
from situcrete.report.blocks import Block, Figure, Heading, Note, Steps, Table, Typeset
from situcrete.survey.assessment import Assessment
from situcrete.survey.model.conversion import Conversion, Regression
from situcrete.survey.model.equation import BOUNDS, coefficients, equations, terms, worked_steps
from situcrete.survey.report.figures import calibration_figures
from situcrete.survey.report.record import varying

_MOST_SHOWN = 12
_MOST_COVARIANCES = 60
_SYMBOLS = {"sigma": "σ", "conversion": "No."}


def equation_blocks(result: Assessment) -> list[Block]:
    """For each set of readings: the equation, its coefficients by region, and its curves."""
    blocks: list[Block] = []
    for regression, numbered in _shown(result):
        blocks += [
            Heading(f"Conversion from {_scope(result, regression)}", level=2),
            _basis(result, regression, len(numbered)),
            *_equations(result, numbered),
            *(calibration_figures(result, list(numbered.values())) if blocks else ()),
        ]
    return blocks


def main_curves(result: Assessment) -> list[Figure]:
    """Those of the conversion that serves most locations. The others' are among `equation_blocks`."""
    shown = _shown(result)
    return calibration_figures(result, list(shown[0][1].values())) if shown else []


def working_blocks(result: Assessment) -> list[Block]:
    """What it takes to redo any location's bounds, with one location worked."""
    shown, blocks = _shown(result), list[Block]()
    if shown:
        text = (
            "A location's bounds are the 5 % and 95 % points of one new test there. With its terms t and the"
            " covariance C of its conversion's coefficients, tCt = Σ tᵢ Cᵢⱼ tⱼ."
        )
        blocks += [Note(text), *(Typeset(symbol, formula) for symbol, formula in BOUNDS.items())]
    for regression, numbered in shown:
        blocks += [_covariances(result, regression, numbered), _worked_location(result, regression)]
    printed = [number for _, numbered in shown for number in numbered]
    rest = result.conversions[~result.conversions["conversion"].isin(printed)]
    columns = [
        "conversion",
        *varying(result.locations),
        "readings",
        "locations",
        "cores",
        "a",
        "sigma",
        "k_lower",
    ]
    caption = "For cores alone, u = a. The workbook holds every conversion's coefficients in full."
    title = "Other conversions" if shown else "Strength from cores alone"
    return [*blocks, Table(title, rest[columns], labels=_SYMBOLS | {"a": "a"}, caption=caption)]


def left_out_cores(result: Assessment) -> Table:
    """Each core against the estimate that is made without it."""
    cores = result.cores
    caption = (
        "Each core against the estimate made without it. A positive error is an overestimate."
        f" {cores['within'].sum()} of {len(cores)} lie within their 90 % interval."
    )
    table = cores.drop(columns=["conversion", "as_tested"])
    units, labels = result.units_of("cores"), {"measured": core_label(result), "within": "In interval"}
    return Table("Cores, left out one at a time", table, units, labels=labels, caption=caption)


def fitted_specimen(result: Assessment) -> str:
    return "core as tested" if result.as_tested else "2:1 core"


def core_label(result: Assessment) -> str:
    return "Core as a cube" if result.settings.basis == "cube" else "Core"


def _shown(result: Assessment) -> list[tuple[Regression, dict[int, Conversion]]]:
    """The largest regressions on readings, each with its conversions by number."""
    found: dict[Regression, dict[int, Conversion]] = {}
    for number, conversion in enumerate(result.calibration.conversions, start=1):
        if conversion.regression.instruments:
            found.setdefault(conversion.regression, {})[number] = conversion
    return sorted(found.items(), key=lambda pair: -len(pair[0].members))[:_MOST_SHOWN]


def _scope(result: Assessment, regression: Regression) -> str:
    parts = [regression.readings, *regression.conditions]
    if regression.conditions and "mix" in varying(result.locations):
        parts.append(f"mix {result.locations['mix'].iloc[regression.members[0]]}")
    return ", ".join(parts)


def _basis(result: Assessment, regression: Regression, conversions: int) -> Note:
    unpaired = len(regression.core_rows) - len(regression.paired)
    meanings = {"rebound": "R is the rebound number", "velocity": "V is the pulse velocity in m/s"}
    return Note(
        f"Fitted to {counted(len(regression.core_rows), 'core')}"
        + (f" ({unpaired} without these readings, and so with less weight)" if unpaired else "")
        + f" for {counted(len(regression.members), 'location')}, by Bayesian regression"
        + (" with little weight on" if regression.conditions else " starting from")
        + f" {regression.pool.studies} earlier studies."
        + (" Each region has its own coefficients, drawn towards the others'." if conversions > 1 else "")
        + f" {'; '.join(meanings[name] for name in regression.instruments)};"
        f" f is the strength of a {fitted_specimen(result)} in MPa"
        + (", to be divided by 0.82 for a cube." if result.settings.basis == "cube" else ".")
    )


def _equations(result: Assessment, numbered: dict[int, Conversion]) -> list[Block]:
    first, *others = numbered.values()
    # One conversion has its numbers in its equations. Several have theirs in a table.
    own = [*terms(first), "sigma"] if others else []
    common = {name: value for name, value in coefficients(first).items() if name not in own}
    frame = result.conversions.iloc[[number - 1 for number in numbered if others]]
    return [
        *(Typeset(symbol, formula, common) for symbol, formula in equations(first).items()),
        Table(
            "Coefficients",
            frame[["conversion", *varying(result.locations), "locations", *own]],
            decimals=dict.fromkeys(own, 4),
            labels={name: name for name in own} | _SYMBOLS,
        ),
    ]


def _covariances(result: Assessment, regression: Regression, numbered: dict[int, Conversion]) -> Table:
    shown = dict(list(numbered.items())[:_MOST_COVARIANCES])
    first = next(iter(shown.values()))
    named, numbers = terms(first), coefficients(first)
    caps = {name: value for name, value in numbers.items() if name not in named}
    matrices = np.concatenate([conversion.covariance for conversion in shown.values()])
    frame = pd.DataFrame(
        {
            **({"conversion": np.repeat(list(shown), len(named))} if len(numbered) > 1 else {}),
            "coefficient": list(named) * len(shown),
            "term": [Formula(term).text(caps).replace("^2", "²") for term in named.values()] * len(shown),
            "value": np.concatenate([conversion.coefficients for conversion in shown.values()]),
            **{f"with_{name}": column for name, column in zip(named, matrices.T, strict=True)},
        }
    )
    labels = _SYMBOLS | {"term": "Its term in t", **{f"with_{name}": f"C, {name}" for name in named}}
    caption = (
        f"k is {regression.tails.lower:g} for the lower bound and {regression.tails.upper:g} for the upper."
    )
    if len(shown) < len(numbered):
        caption += f" These are the first {len(shown)} conversions; the workbook gives s at every location."
    decimals = dict.fromkeys(frame.columns[-len(named) - 1 :], 5)
    title = f"Covariances: {_scope(result, regression)}"
    return Table(title, frame, decimals=decimals, labels=labels, caption=caption)


def _worked_location(result: Assessment, regression: Regression) -> Steps:
    weakest = result.locations.iloc[regression.members].sort_values(["weak_core", "u", "location"]).iloc[0]
    conversions = result.calibration.conversions
    readings = {instrument: weakest[instrument] for instrument in regression.instruments}
    steps = worked_steps(conversions[weakest["conversion"] - 1], readings, weakest["s"])
    by = f" by conversion {weakest['conversion']}" if len(conversions) > 1 else ""
    cubes = result.settings.basis == "cube"
    return Steps(
        f"Worked for {weakest['location']}{by}, the lowest estimate from {regression.readings}",
        steps,
        "As a 2:1 core. The tables divide by 0.82 for a cube." if cubes else "",
        {"V": "m/s", "V0": "m/s"},
    )
