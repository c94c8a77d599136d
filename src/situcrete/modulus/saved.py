"""A saved calibration: the tested specimens themselves, so that next week's tests add to them."""

import math
import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from situcrete.core.errors import InputError
from situcrete.files.disk import FilePath
from situcrete.files.saved import document, finite, load_document
from situcrete.modulus.columns import DYNAMIC
from situcrete.result import Result

KIND, VERSION = "modulus calibration", 1
NAMES = ["specimen", "mix", "batch"]
NUMBERS = ["density", *DYNAMIC, "static_modulus", "strength"]
"""In kg/m³, GPa and MPa."""

CalibrationInput = FilePath | Result | None


@dataclass(frozen=True, eq=False)
class TestedSpecimens:
    """poisson: the ratio that their dynamic moduli assume."""

    frame: pd.DataFrame
    poisson: float

    def document(self) -> Mapping[str, Any]:
        if self.frame.empty:
            raise InputError(
                "There is no calibration to save",
                "Give some specimens both a dynamic modulus and a measured static modulus or strength",
            )
        specimens = self.frame.astype(object).where(self.frame.notna(), None).to_dict("records")
        for specimen in specimens:
            if not specimen["shape"]:
                del specimen["shape"]
        return document(KIND, VERSION, {"poisson": self.poisson, "specimens": specimens})


def open_calibration(given: CalibrationInput, poisson: float) -> pd.DataFrame | None:
    if given is None:
        return None
    if isinstance(given, str | os.PathLike):
        tested = load_document(given, KIND, VERSION, _build)
    elif isinstance(own := getattr(given, "tested", None), TestedSpecimens):
        tested = _build(own.document())
    else:
        mend = "Give its JSON file, or the result of measure_modulus"
        raise InputError(f"A calibration cannot be a {type(given).__name__}", mend)
    if not math.isclose(tested.poisson, poisson):
        cause = f"The calibration assumes a Poisson's ratio of {tested.poisson:g}"
        raise InputError(cause, "Give the same as `poisson`")
    return tested.frame


def _build(content: Mapping[str, Any]) -> TestedSpecimens:
    rows = [
        {name: str(specimen[name]) for name in NAMES}
        | {name: _positive(specimen[name]) for name in NUMBERS}
        | {"shape": str(specimen.get("shape", ""))}
        for specimen in content["specimens"]
    ]
    if not rows:
        raise ValueError("it holds no specimen")
    return TestedSpecimens(pd.DataFrame(rows), finite(content["poisson"]))


def _positive(value: Any) -> float:
    if value is not None and finite(value) <= 0:
        raise ValueError(f"{value} is not above 0")
    return math.nan if value is None else float(value)
