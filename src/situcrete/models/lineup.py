"""The models that a command runs: ours, published equations and the user's own estimators."""

from collections.abc import Iterator, Sequence
from importlib.util import find_spec

from situcrete.core.errors import InputError
from situcrete.core.extras import require
from situcrete.core.notices import Notice
from situcrete.models.grids import grids_of
from situcrete.models.model.encoding import binder_columns
from situcrete.models.model.learners import BLENDS, SVR_ROWS
from situcrete.models.model.own import OwnModel
from situcrete.models.model.validation import Trial
from situcrete.models.read.published import suited_equations, using_most_readings
from situcrete.models.read.specimens import Specimens
from situcrete.models.settings import LearningSettings
from situcrete.models.titles import TITLES, in_words, model_named
from situcrete.standards.published.catalogue import CATALOGUE

_ROW_COLUMNS = ("row", "group", "measured", "times_held_out")
_OPTIONAL = ("xgboost", "lightgbm")  # each is also the name of the library that it needs
_LARGE_NETWORK_ROWS = 100


def line_up(
    specimens: Specimens, asked: Sequence[str], settings: LearningSettings, also_trained: Sequence[str] = ()
) -> tuple[Trial, list[Notice]]:
    """A trial of the models `asked` for, and notes on them. With none, of all that suit the table."""
    sample, equations = specimens.sample, suited_equations(specimens)
    positive = sample.target.min() > 0 and (sample.inputs.select_dtypes("number").min() > 0).any()
    notices, own = [], {}
    models: dict[str, str] = {}
    if not asked:
        absent = [name for name in TITLES if not all(map(find_spec, _libraries(name)))]
        unsuited = {"power_law": not positive, "large_network": len(sample) > _LARGE_NETWORK_ROWS}
        asked = [name for name in TITLES if name not in absent and not unsuited.get(name)]
        asked += using_most_readings(equations)
        if absent:
            mend = 'In the situcrete folder, run: python -m pip install ".[boost]"'
            notices.append(Notice("not-installed", "note", f"Not compared: {', '.join(absent)}. {mend}"))
    for entry in asked:
        if entry.lower() == "equations" and equations:
            models |= {name: name for name in using_most_readings(equations)}
            continue
        # In Python, an entry may have a label and an estimator: see `Entrant`.
        label, estimator = getattr(entry, "label", ""), getattr(entry, "estimator", None)
        if estimator is not None:
            own[name := str(entry)] = OwnModel(label, estimator).suited_to(sample)
        else:
            name = "equations" if entry.lower() == "equations" else installed_model(entry)
        if name in ("equations", *CATALOGUE) and name not in equations:
            cause = f'"{name}" needs inputs that this table lacks, or does not estimate this target'
            raise InputError(cause, "`situcrete equations` lists what each needs")
        if name == "power_law" and not positive:
            cause = "A power law needs a positive target and a positive input"
            raise InputError(cause, "Choose another model")
        if models.setdefault(label or name, name) != name or label in _ROW_COLUMNS:
            raise InputError(f'The label "{label}" in `models` is taken', "Choose another")
    grids = grids_of(settings, [*models.values(), *also_trained]) | equations
    trial = Trial(sample, models, grids, settings.seed, own)
    return trial, notices + [Notice("method", "note", text) for text in _caveats(trial)]


def installed_model(name: str) -> str:
    """The model that a user means, once its libraries are known to be installed."""
    model = model_named(name)
    for library in _libraries(model):
        require(library, "boost")
    return model


def _libraries(model: str) -> list[str]:
    return [name for name in BLENDS.get(model, [model]) if name in _OPTIONAL]


def _caveats(trial: Trial) -> Iterator[str]:
    if encoded := [model.label for model in trial.own.values() if model.encoded]:
        yield f"These cannot take text or gaps, so those were encoded as numbers: {', '.join(encoded)}."
    equations = [name for name in trial.models.values() if name in CATALOGUE]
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
