"""The report of the `equations` command."""

import math
from collections.abc import Iterator

import pandas as pd

from situcrete.core.wording import counted
from situcrete.equations.model.ranking import REGRESSION
from situcrete.equations.use import EquationUse
from situcrete.models.titles import in_words
from situcrete.report.blocks import Block, Heading, Headline, Note, Report, Steps, Table, Typeset
from situcrete.standards.published.equation import Equation
from situcrete.survey.report.readings import left_out_tables

_MOST_ANSWERS = 4
_RESULTS_ACROSS = 6


def equations_report(result: EquationUse) -> Report:
    """The rankings and the results, or else the catalogue; and then each equation with its source."""
    blocks: list[Block] = []
    if result.values is None:
        listing = result.catalogue[["name", "gives", "needs", "basis", "range"]]
        blocks.append(Table("The catalogue", listing, brief=True))
    else:
        if result.modulus_ranking is not None:
            blocks += _modulus_ranking(result, result.modulus_ranking)
        if result.ranking is not None:
            blocks += _ranking(result, result.ranking)
            if len(result.equations) > _MOST_ANSWERS:
                blocks.append(Heading("Results by location", appendix=True))
        blocks += _on_table(result, result.values) if result.sources else _on_values(result, result.values)
        if result.survey:
            blocks += left_out_tables(result.survey, brief=True)
    blocks.append(Heading("The equations", appendix=result.ranking is not None))
    for equation in result.equations:
        blocks += _entry(equation, brief=len(result.equations) <= _MOST_ANSWERS)
    return Report("Published equations", blocks)


def _entry(equation: Equation, *, brief: bool) -> list[Block]:
    facts = [
        f"{equation.title} ({equation.name}). Source: {equation.source}. Units: {equation.units}.",
        f"Specimen: {equation.basis}." if equation.basis else "",
        f"Range: {equation.ranges}.",
        equation.note,
        f"Unconfirmed: {equation.unconfirmed}." if equation.unconfirmed else "",
    ]
    return [
        Typeset(equation.result.symbol, equation.formula, brief=brief),
        Note(" ".join(filter(None, facts)), "small", brief),
    ]


def _ranking(result: EquationUse, ranking: pd.DataFrame) -> Iterator[Block]:
    ranking = ranking.assign(equation=ranking.equation.map(in_words))
    measured = "cores" if result.survey else "measured strengths"
    best, show = ranking.iloc[0], result.settings.show
    if best["cores"]:
        detail = f"RMSE {show(best['rmse'], 'MPa')} on {best['cores']} {measured}"
        yield Headline(f"Closest to the {measured}", best["equation"], detail)
    units = result.units_of("ranking")
    yield Table(
        f"The equations against the {measured}",
        ranking,
        units,
        decimals={name: 2 for name, unit in units.items() if unit},
        labels={
            "rmse_as_published": "RMSE, no change of basis",
            "shifted_rmse": "RMSE, shifted",
        },
        caption="Bias is equation minus core. A cube strength is first multiplied by 0.82, our convention "
        "for a 2:1 core. Shifted: moved by the mean error of the other cores of the mix. Outside: cores "
        "beyond the equation's range; such an equation ranks last.",
        brief=True,
    )


def _modulus_ranking(result: EquationUse, ranking: pd.DataFrame) -> Iterator[Block]:
    for _, best in ranking[(ranking.equation != REGRESSION) & (ranking.specimens > 0)].head(1).iterrows():
        detail = f"from {best['from']}; MAPE {best.mape:.1f} % on {counted(best.specimens, 'specimen')}"
        yield Headline("Closest to the measured moduli", in_words(best.equation), detail)
    if "popovics" not in result.catalogue.name.tolist() and not result.settings.name:
        yield Note(
            "Popovics's equation is not ranked: it needs a dynamic modulus and a density.", "small", True
        )
    named = ranking.equation.replace(REGRESSION, "Line fitted to these specimens").map(in_words)
    yield Table(
        "The equations against the measured static moduli",
        ranking.assign(equation=named).drop(columns="mse"),
        result.units_of("modulus_ranking"),
        decimals={"mape": 1, "rmse": 2, "bias": 2, "r": 3},
        caption="MAPE is the mean absolute percentage error. Bias is equation minus measurement. The fitted "
        "line is scored on each specimen left out in turn. Outside: specimens beyond the equation's range; "
        "such an equation ranks last.",
        brief=True,
    )


def _on_table(result: EquationUse, values: pd.DataFrame) -> Iterator[Block]:
    names, units = [equation.name for equation in result.equations], result.units_of("values")
    given = [column for column in values if column not in (*names, "outside_range")]
    for start in range(0, len(names), _RESULTS_ACROSS):
        shown = result.equations[start : start + _RESULTS_ACROSS]
        yield Table(
            "Results" if start == 0 else "Results, continued",
            values[[*given, *(equation.name for equation in shown)]],
            units,
            decimals={"rebound": 1, "rebound_q": 1},
            labels={equation.name: equation.title for equation in shown},
            caption=" ".join(f"{equation.title}: {_meaning(equation)}." for equation in shown),
            brief=start == 0 and (result.ranking is None or len(names) <= _MOST_ANSWERS),
        )
    if outside := int((values["outside_range"] != "").sum()):
        yield Note(
            f"In {outside} of {len(values)} rows an equation is outside its range, and gives no value.",
            "warning",
        )


def _meaning(equation: Equation) -> str:
    """What it gives, such as "cube strength"."""
    if "strength" not in equation.output:
        return "static modulus"
    return "strength, specimen not stated" if equation.basis == "not stated" else f"{equation.basis} strength"


def _on_values(result: EquationUse, values: pd.DataFrame) -> Iterator[Block]:
    row, units, show = dict(values.iloc[0]), result.units(), result.settings.show
    answers, steps = [], []
    for equation in result.equations:
        if math.isnan(row[equation.name]):
            limits = (
                f"Its range is {equation.ranges}" if equation.limits else "It gives no positive result here"
            )
            answers.append(Headline(equation.title, "outside its range", limits, "bad"))
            continue
        detail = _meaning(equation) + "; in part unconfirmed" * bool(equation.unconfirmed)
        answers.append(Headline(equation.title, show(row[equation.name], units[equation.name]), detail))
        numbers = {symbol: float(value) for symbol, value in equation.arguments(**row).items()}
        steps.append(
            equation.formula.step(equation.title, equation.result.symbol, equation.result.unit, **numbers)
        )
    if len(answers) <= _MOST_ANSWERS:
        yield from answers
    else:
        rows = [(answer.label, answer.value, answer.detail) for answer in answers]
        yield Table("Results", pd.DataFrame(rows, columns=["equation", "value", "meaning"]), brief=True)
    yield Steps("With the numbers put in", steps)
