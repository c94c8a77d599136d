"""Fitting one relation to mixes."""

from dataclasses import replace

import pandas as pd

from situcrete.core.formula import Formula
from situcrete.estimators.equation.fitted import EVEN, FittedVariable
from situcrete.estimators.equation.problem import Problem
from situcrete.estimators.equation.training import ValidatedFit, train
from situcrete.rubber.model.relations import DOSES, SYMBOLS, UNITS, Relation

# Studies agree on a mix with little rubber, and drift apart as it is added. The shapes were chosen
# from the residuals of the public data (benchmarks/rubber.py).
_SPREADS = {"R": Formula("sqrt(0.1 + R / 100)"), "V": Formula("sqrt(0.1 + V / 10)")}


def fit_relation(relation: Relation, rows: pd.DataFrame) -> ValidatedFit:
    """Least squares on the logarithms of ratios, so that weak mixes count as much as strong ones.

    `rows` has the relation's columns, in house units, and the `group` that is held out together.
    """
    inputs = {symbol: rows[name].to_numpy(float) for symbol, name in relation.inputs.items()}
    problem = Problem(relation.formula, inputs, rows[relation.output].to_numpy(float), relative=True)
    target, *variables = (
        FittedVariable.of(symbol, SYMBOLS[symbol], UNITS[SYMBOLS[symbol]], rows[SYMBOLS[symbol]])
        for symbol in (relation.symbol, *inputs)
    )
    spread = EVEN
    if relation.scales_control:  # it is exact at no rubber
        variables = [
            replace(variable, low=0.0) if variable.name in DOSES else variable for variable in variables
        ]
        spread = _SPREADS["V" if "V" in inputs else "R"]
    return train(problem, target, variables, rows.group.to_numpy(), spread=spread)
