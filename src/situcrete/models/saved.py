"""A fitted model as it is saved: its training rows and chosen parameters, as plain data.

Opening it fits the estimators again. So loading runs no code, and outlives any library's own format.
"""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from situcrete.core.arrays import Floats, root_mean_square
from situcrete.core.notices import Notice
from situcrete.files.disk import FilePath
from situcrete.files.saved import document, load_document
from situcrete.models.model.coverage import new_combinations, range_reasons
from situcrete.models.model.training import Part, Trainer
from situcrete.models.predictor import Predictor
from situcrete.models.read.columns import Column
from situcrete.models.read.recipes import holds_ages
from situcrete.models.read.specimens import gaps_filled
from situcrete.models.sample import Sample

KIND, VERSION = "model", 1
_CHECK_ROWS = 50
# As a share of the target's standard deviation.
_NOTABLE_DRIFT = 0.02


@dataclass(frozen=True, kw_only=True, eq=False)
class Model(Predictor):
    """A fitted model. Its `margins` are on the `error_scale`.

    Attributes
    ----------
    parts
        Each learner, with its chosen parameters and its weight.
    check
        What it predicted for some training rows when it was saved.
    """

    parts: Sequence[Part]
    seed: int
    sample: Sample
    check: Sequence[float] = ()

    @cached_property
    def _trainer(self) -> Trainer:
        return Trainer(self.sample, {}, self.seed)

    def estimate(self, inputs: pd.DataFrame) -> Floats:
        """The prediction for each row, in the target's unit."""
        with threadpool_limits(1):
            return self._trainer.predict(self.parts, inputs)

    def bounds(self, estimates: Floats) -> Floats:
        """The lower ends of the 90 % intervals about these estimates, and the upper ends."""
        moved = np.add.outer(self.margins or (np.nan, np.nan), error_scale(estimates, self.sample.target))
        return np.asarray(moved.clip(min=0) ** 2 if self.sample.target.min() >= 0 else moved)

    def predict(self, inputs: pd.DataFrame) -> pd.DataFrame:
        centre = self.estimate(inputs)
        lower, upper = self.bounds(centre)
        reasons, usable = self._outside(inputs)
        impossible = (centre < 0) & (self.sample.target.min() >= 0)
        reasons[impossible] += "the estimate is negative; "
        table = pd.DataFrame({"predicted": centre, "lower": lower, "upper": upper})
        table.loc[impossible | ~usable] = np.nan
        return table.assign(extrapolates=reasons != "", outside=reasons)

    def ranges(self) -> pd.DataFrame:
        known = self.sample.inputs.assign(**{self.target.name: self.sample.target})
        records = []
        for column in (*self.inputs, self.target):
            values = known[column.name].dropna()
            low, high = (values.min(), values.max()) if column.numeric else (np.nan, np.nan)
            categories = "" if column.numeric else ", ".join(sorted(values.unique()))
            records.append((column.name, column.unit, low, high, categories))
        return pd.DataFrame(records, columns=["column", "unit", "low", "high", "categories"])

    def ages(self) -> list[str]:
        return [name for name in self.sample.inputs.columns if holds_ages(name, self.sample.inputs[name])]

    def notices(self, inputs: pd.DataFrame) -> list[Notice]:
        notices = gaps_filled(inputs.loc[:, self.sample.inputs.isna().any()], "warning")
        drift = root_mean_square(self._checked() - self.check) if self.check else 0
        if drift > _NOTABLE_DRIFT * self.sample.target.std():
            text = (
                f"This machine's libraries move the model's predictions by {drift:.2g} {self.target.unit} "
                "from those that it gave when saved. Fit it again to renew its interval."
            )
            notices.append(Notice("drift", "warning", text))
        return notices

    def document(self) -> dict[str, Any]:
        content = {
            "model": self.name,
            "parts": [asdict(part) for part in self.parts],
            "seed": self.seed,
            "target": asdict(self.target),
            "inputs": [asdict(column) for column in self.inputs],
            "margins": self.margins and list(self.margins),
            "same_mixes": self.same_mixes,
            "check": self._checked().tolist(),
            "training": {
                "inputs": self.sample.inputs.astype(object).where(pd.notna, None).to_dict("list"),
                "target": self.sample.target.tolist(),
                "groups": self.sample.groups.tolist(),
            },
        }
        return document(KIND, VERSION, content)

    def _checked(self) -> Floats:
        return self.estimate(self.sample.inputs.iloc[:: len(self.sample) // _CHECK_ROWS + 1])

    def _outside(self, inputs: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
        """Why each row lies outside the training rows, and whether it may be given a number at all."""
        reasons = np.full(len(inputs), "", dtype=object)
        usable = inputs.notna().any(axis=1).to_numpy(copy=True)
        reasons[~usable] = "no inputs; "
        for column in self.inputs:
            name, known, values = column.name, self.sample.inputs[column.name], inputs[column.name]
            if known.notna().all():  # held-out errors say nothing about a gap here
                reasons[values.isna()] += f"no {name}; "
                usable &= values.notna().to_numpy()
            if not column.numeric:
                reasons[values.notna() & ~values.isin(known)] += f"{name} is new; "
        reasons += range_reasons(inputs, self.ranges())
        return np.where(reasons == "", new_combinations(self.sample, inputs), reasons), usable


def error_scale(values: Floats, target: Floats) -> Floats:
    """Scatter grows with strength, so a target that is never negative is judged by its square root."""
    return np.sqrt(values.clip(min=0)) if target.min() >= 0 else values


def load_model(path: FilePath) -> Model:
    """Open a saved model, which fits it again."""
    return load_document(path, KIND, VERSION, _build)


def _build(content: Mapping[str, Any]) -> Model:
    training, margins = content["training"], content["margins"]
    columns = [Column(**column) for column in content["inputs"]]
    inputs = {
        column.name: pd.Series(training["inputs"][column.name], dtype=float if column.numeric else object)
        for column in columns
    }
    target, groups = np.array(training["target"], dtype=float), np.array(training["groups"], dtype=np.intp)
    model = Model(
        name=str(content["model"]),
        target=Column(**content["target"]),
        inputs=columns,
        margins=None if margins is None else (float(margins[0]), float(margins[1])),
        same_mixes=bool(content.get("same_mixes")),
        parts=[Part(**part) for part in content["parts"]],
        seed=int(content["seed"]),
        sample=Sample(pd.DataFrame(inputs), target, groups),
        check=list(map(float, content["check"])),
    )
    whole = len(model.sample.inputs) == len(target) == len(groups) and np.isfinite(target).all()
    if not (whole and model.check and np.isclose(sum(part.weight for part in model.parts), 1)):
        raise ValueError("its rows or weights are incomplete")
    # Use it once here, where whatever it trips over is reported as damage.
    with np.errstate(over="raise"):
        model.notices(model.sample.inputs)
        model.bounds(target)
        model.ranges()
    return model
