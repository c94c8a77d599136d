"""Train the 4-5-4-1 network on the user's cements, and check it on cements that it has not seen."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.inspection import permutation_importance
from threadpoolctl import threadpool_limits

from situcrete.core.arrays import root_mean_square
from situcrete.core.progress import track
from situcrete.estimators.network import NetworkRegressor
from situcrete.maturity.columns import ACTIVATION
from situcrete.maturity.model.c1074_fit import rate_constants
from situcrete.maturity.model.network import INPUTS, CementNetwork
from situcrete.maturity.read.cements import read_cements
from situcrete.maturity.saved_network import network_document
from situcrete.maturity.settings import TrainSettings
from situcrete.result import Result
from situcrete.standards.astm_c1074 import activation_temperature
from situcrete.tables.table import Table, TableInput

_TESTS = ["cement", "temperature", "age", "strength"]
_MOST_FOLDS = 10
_SHUFFLES = 20


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Training(Result):
    """A trained network, and how well it predicts.

    Attributes
    ----------
    cements
        Each one's error when it is left out.
    ranking
        The inputs, most important first.
    tests
        Each test, as measured, as fitted, and as predicted with its cement left out.
    """

    settings: TrainSettings
    cements: pd.DataFrame
    ranking: pd.DataFrame
    tests: pd.DataFrame
    network: CementNetwork
    training_error: float

    def units(self) -> Mapping[str, str]:
        outputs = ("measured", "fitted", "left_out", "rmse", "rmse_rise", "training_rmse")
        # The activation temperature is a slope, so it is never converted as a temperature is.
        inputs = {**INPUTS, "activation_temperature": ""}
        return {**inputs, "strength": "MPa", "reference": "MPa", **dict.fromkeys(outputs, self.network.unit)}

    def facts(self) -> Mapping[str, Any]:
        return {"rmse": self.network.error, "training_rmse": self.training_error}

    def document(self) -> Mapping[str, Any]:
        return network_document(self.network)


def run_training(table: TableInput, settings: TrainSettings) -> Training:
    """Train the network on all the cements, and again without each to measure its error."""
    read, cements, notices = read_cements(table, settings)
    for index, name in cements.loc[cements["activation_temperature"].isna(), "cement"].items():
        cements.at[index, "activation_temperature"] = _fitted_activation(read, name)
    tests = read.frame[_TESTS].merge(cements, on="cement").sort_values(_TESTS, ignore_index=True)
    reference = tests.pop("reference")
    tests["measured"] = tests["strength"] if settings.absolute else 100 * tests["strength"] / reference
    inputs, measured = tests[list(INPUTS)].to_numpy(dtype=float), tests["measured"].to_numpy()

    def trained(rows: np.ndarray | slice) -> NetworkRegressor:
        network = NetworkRegressor(
            (5, 4), activation="sigmoid", bounded_output=True, max_iter=400, random_state=settings.seed
        )
        return network.fit(inputs[rows], measured[rows])

    # Past ten cements they are left out several at a time, so that the time stays in proportion to the rows.
    names = tests["cement"].to_numpy()
    fold = np.unique(names, return_inverse=True)[1] % _MOST_FOLDS
    left_out, folds = np.empty(len(tests)), np.unique(fold)
    with threadpool_limits(1):  # the matrices are too small to gain from threads
        for held_out in track(folds, "Leaving each cement out", len(folds)):
            rows = fold == held_out
            left_out[rows] = trained(~rows).predict(inputs[rows])
        regressor = trained(slice(None))
    errors = [root_mean_square((left_out - measured)[names == cement]) for cement in cements["cement"]]
    rises = permutation_importance(
        regressor,
        inputs,
        measured,
        scoring="neg_root_mean_squared_error",
        n_repeats=_SHUFFLES,
        random_state=0,
    ).importances_mean
    ranking = pd.DataFrame({"input": [name.replace("_", " ") for name in INPUTS], "rmse_rise": rises})
    ranges = {name: (float(tests[name].min()), float(tests[name].max())) for name in INPUTS}
    fitted = regressor.predict(inputs)
    return Training(
        settings=settings,
        sources=(read,),
        notices=tuple(notices),
        cements=cements.assign(rmse=errors),
        ranking=ranking.sort_values("rmse_rise", ascending=False, ignore_index=True),
        tests=tests.assign(fitted=fitted, left_out=left_out),
        network=CementNetwork(
            regressor, "MPa" if settings.absolute else "%", ranges, root_mean_square(left_out - measured)
        ),
        training_error=root_mean_square(fitted - measured),
    )


def _fitted_activation(read: Table, cement: str) -> float:
    tests = read.frame.reset_index()[read.texts("cement") == cement]
    if len(baths := rate_constants(tests)) > 1:
        fitted = activation_temperature(baths["temperature"].to_numpy(), baths["rate_constant"].to_numpy())
        if ACTIVATION.possible[0] <= fitted <= ACTIVATION.possible[1]:
            return fitted
    cause = "The cement's strengths give no credible activation temperature"
    mend = "Give it in a column of its own, or test three ages at each of two or more temperatures"
    raise read.error(cause, mend, at=tests.index[0])
