"""The models that a command runs: ours, published equations and the user's own estimators."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NoReturn

import pandas as pd

from situcrete.core.errors import InputError
from situcrete.core.notices import Notice
from situcrete.models import roster
from situcrete.models.entrant import Entrant
from situcrete.models.model.encoding import binder_columns
from situcrete.models.model.learners import SVR_ROWS
from situcrete.models.model.own import OwnModel
from situcrete.models.model.validation import Trial
from situcrete.models.read.published import suited_equations, using_most_readings
from situcrete.models.read.specimens import Specimens
from situcrete.models.settings import LearningSettings
from situcrete.models.titles import in_words
from situcrete.standards.published.catalogue import CATALOGUE

_ROW_COLUMNS = ("row", "group", "measured", "times_held_out")


@dataclass(frozen=True)
class Lineup:
    """labels: what the user calls each model, where that is not its name."""

    trial: Trial
    labels: dict[str, str]
    notices: list[Notice]

    def labelled(self, table: pd.DataFrame) -> pd.DataFrame:
        """The table, with the user's labels in its `model` column if it has one."""
        return table.assign(model=table.model.replace(self.labels)) if "model" in table else table


def line_up(specimens: Specimens, asked: Sequence[str], settings: LearningSettings) -> Lineup:
    """The models `asked` for. With none, every model and equation that suits the table."""
    sample, equations = specimens.sample, suited_equations(specimens)
    notices: list[Notice] = []
    own = {}
    models: list[str] = []
    labels: dict[str, str] = {}
    if not asked:
        models, notices = roster.default_models(sample)
        models += using_most_readings(equations)
    for entry in asked:
        if entry.lower() == "equations":
            models += using_most_readings(equations) or _refuse_unsuited(entry)
            continue  # they keep their own names
        if isinstance(entry, Entrant) and entry.estimator is not None:
            name = str(entry)
            own[name] = OwnModel(entry.label, entry.estimator).suited_to(sample)
        else:
            name = roster.checked_model(entry, sample)
        if name in CATALOGUE and name not in equations:
            _refuse_unsuited(name)
        if isinstance(entry, Entrant) and labels.setdefault(name, entry.label) != entry.label:
            raise InputError(f"`models` gives {name} two labels", "Keep one")
        models.append(name)
    trial = Trial(sample, list(dict.fromkeys(models)), roster.grids_of(settings) | equations, own)
    shown = [*_ROW_COLUMNS, *(labels.get(name, name) for name in trial.models)]
    if taken := [label for label in shown if shown.count(label) > 1]:
        raise InputError(f'The label "{taken[0]}" in `models` is taken', "Choose another")
    return Lineup(trial, labels, [*notices, *(Notice("method", "note", text) for text in _caveats(trial))])


def _refuse_unsuited(name: str) -> NoReturn:
    mend = "`situcrete equations` lists what each needs"
    raise InputError(f'"{name}" needs inputs that this table lacks, or does not estimate this target', mend)


def _caveats(trial: Trial) -> Iterator[str]:
    if encoded := [model.label for model in trial.own.values() if model.encoded]:
        yield f"These cannot take text or gaps, so those were encoded as numbers: {', '.join(encoded)}."
    equations = [name for name in trial.models if name in CATALOGUE]
    if binder_columns(trial.sample.inputs):
        others = "your own, the mean" if trial.own else "the mean"
        yield f"Models other than {others}, linear and power law also see the water-binder ratios."
    if len(trial.sample) > SVR_ROWS:
        yield "On this many rows, support vectors, the network and the Gaussian process are approximated."
    if equations:
        yield (
            "Published equations are used as printed: not fitted, even outside their ranges, "
            "and with no conversion between cubes and cylinders."
        )
    if unconfirmed := [in_words(name) for name in equations if CATALOGUE[name].unconfirmed]:
        yield f"Not wholly confirmed against their sources: {'; '.join(unconfirmed)}."
