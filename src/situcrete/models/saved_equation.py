"""The saved form of a fitted equation, which `predict` opens as it does a model."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
import pandas as pd

from situcrete.core.formula import Formula
from situcrete.estimators.equation.fitted import FittedEquation, FittedVariable
from situcrete.files.disk import FilePath
from situcrete.files.saved import document, finite, load_document
from situcrete.models.model.coverage import range_reasons
from situcrete.models.predictor import Predictor
from situcrete.models.read.columns import Column

KIND, VERSION = "equation", 1


@dataclass(frozen=True, kw_only=True, eq=False)
class EquationModel(Predictor):
    """A fitted equation, as `predict` takes it."""

    equation: FittedEquation

    @classmethod
    def of(cls, equation: FittedEquation, *, same_mixes: bool) -> "EquationModel":
        """With the columns and units that the equation names."""
        target, *inputs = (
            Column(variable.name, numeric=True, written=variable.unit, unit=variable.unit)
            for variable in (equation.target, *equation.variables)
        )
        return cls(
            name=equation.text(),
            target=target,
            inputs=inputs,
            margins=equation.margins,
            same_mixes=same_mixes,
            equation=equation,
        )

    def predict(self, inputs: pd.DataFrame) -> pd.DataFrame:
        found = self.equation.predict(dict(inputs))
        reasons = range_reasons(inputs, self.ranges())
        outside = np.where(found.value.isna(), "an input is missing, or the equation has no value", reasons)
        return found.rename(columns={"value": "predicted"}).assign(outside=outside)

    def ranges(self) -> pd.DataFrame:
        variables = pd.DataFrame([*self.equation.variables, self.equation.target])
        return variables.drop(columns="symbol").rename(columns={"name": "column"}).assign(categories="")

    def document(self) -> dict[str, Any]:
        return document(KIND, VERSION, equation_content(self.equation) | {"same_mixes": self.same_mixes})


def equation_content(equation: FittedEquation) -> dict[str, Any]:
    """The equation as plain data, to be saved."""
    return {
        "formula": equation.formula.source,
        "coefficients": dict(equation.coefficients),
        "target": asdict(equation.target),
        "variables": [asdict(variable) for variable in equation.variables],
        "relative": equation.relative,
        "margins": equation.margins and list(equation.margins),
        "spread": equation.spread.source,
    }


def load_equation(path: FilePath) -> EquationModel:
    """Open a saved equation."""

    def build(content: Mapping[str, Any]) -> EquationModel:
        return EquationModel.of(build_equation(content), same_mixes=bool(content.get("same_mixes")))

    return load_document(path, KIND, VERSION, build)


def build_equation(content: Mapping[str, Any]) -> FittedEquation:
    """The inverse of `equation_content`."""
    margins = content["margins"]
    equation = FittedEquation(
        Formula(str(content["formula"])),
        {name: finite(value) for name, value in content["coefficients"].items()},
        _variable(content["target"]),
        tuple(map(_variable, content["variables"])),
        bool(content["relative"]),
        None if margins is None else (finite(margins[0]), finite(margins[1])),
        Formula(str(content["spread"])),
    )
    symbols = {variable.symbol for variable in equation.variables}
    if not symbols or set(equation.formula.names) != symbols ^ set(equation.coefficients):
        raise ValueError("its formula does not match its inputs and coefficients")
    return equation


def _variable(content: Mapping[str, Any]) -> FittedVariable:
    symbol, name, unit = (str(content[field]) for field in ("symbol", "name", "unit"))
    return FittedVariable(symbol, name, unit, finite(content["low"]), finite(content["high"]))
