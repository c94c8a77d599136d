"""Models that situcrete does not train: a user's own estimator, and a published equation."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.utils.validation import has_fit_parameter

from situcrete.core.arrays import Floats
from situcrete.core.errors import InputError
from situcrete.models.model.encoding import Encoder
from situcrete.models.sample import Sample
from situcrete.standards.published.catalogue import CATALOGUE


@dataclass(frozen=True)
class PublishedModel:
    """readings: for each variable of the equation, the input's name and its factor to house units."""

    name: str
    readings: Mapping[str, tuple[str, float]]

    def predict(self, inputs: pd.DataFrame) -> Floats:
        """The equation's result, with no regard to its range."""
        values = {variable: inputs[name] * factor for variable, (name, factor) in self.readings.items()}
        return CATALOGUE[self.name].raw(**values)


@dataclass(frozen=True)
class OwnModel:
    """encoded: it is given the inputs as `linear` is, since it cannot take their text or gaps."""

    label: str
    estimator: Any
    encoded: bool = False
    encoder: Encoder | None = None

    def fit(self, training: Sample) -> "OwnModel":
        """A fresh copy, fitted."""
        groups = {"groups": training.groups} if has_fit_parameter(self.estimator, "groups") else {}
        encoder = Encoder(training.inputs, training.target, "plain") if self.encoded else None
        with self._failure_explained(training.inputs):
            fitted = replace(self, estimator=clone(self.estimator, safe=False), encoder=encoder)
            fitted.estimator.fit(fitted._table(training.inputs), training.target.copy(), **groups)
        return fitted

    def predict(self, inputs: pd.DataFrame) -> Floats:
        """The fitted copy's prediction for each row."""
        with self._failure_explained(inputs):
            predicted = np.asarray(self.estimator.predict(self._table(inputs)), float).reshape(len(inputs))
        if not np.isfinite(predicted).all():
            raise InputError(f'The estimator "{self.label}" does not predict a number for every row')
        return predicted

    def suited_to(self, sample: Sample) -> "OwnModel":
        """Whether it takes text and gaps is found once, so that every split treats it alike."""
        if sample.inputs.select_dtypes("number").dropna().shape == sample.inputs.shape:
            return self
        with suppress(InputError):
            self.fit(sample).predict(sample.inputs[:1])
            return self
        return replace(self, encoded=True)

    def _table(self, inputs: pd.DataFrame) -> pd.DataFrame:
        return pd.DataFrame(self.encoder.encode(inputs)) if self.encoder else inputs.reset_index(drop=True)

    @contextmanager
    def _failure_explained(self, inputs: pd.DataFrame) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # each library has errors of its own
            cause = f'The estimator "{self.label}" failed: {error}'
            raise InputError(cause, f"Its inputs are: {', '.join(inputs.columns)}") from error
