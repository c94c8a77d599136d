"""Which inputs and how many hidden units: the same splits, tried again with something changed."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations

import pandas as pd

from situcrete.models.comparison_tables import Scorer
from situcrete.models.model.learners import NETWORK_ROWS, Grid, make_network
from situcrete.models.model.training import Part, Trainer
from situcrete.models.model.validation import Outcomes, Trial
from situcrete.models.settings import CompareSettings
from situcrete.models.workers import validate


def subsets(scorer: Scorer, trial: Trial, varied: Sequence[str], settings: CompareSettings) -> pd.DataFrame:
    """Every combination of the `varied` inputs, always beside the other inputs."""
    chosen = [subset for size in range(1, len(varied) + 1) for subset in combinations(varied, size)]
    trials = [_dropping(trial, [name for name in varied if name not in subset]) for subset in chosen]
    found = validate(trials, scorer.splits, "Trying subsets", settings)
    others = " + ".join(str(name) for name in trial.sample.inputs if name not in varied)
    records = [
        {"inputs": " + ".join(subset), "count": len(subset), "model": model, **scorer.scores(outcomes[model])}
        | {"other_inputs": others}
        for subset, outcomes in zip(chosen, found, strict=True)
        for model in outcomes
    ]
    return pd.DataFrame(records).sort_values("rmse", kind="stable", ignore_index=True)


def without(
    scorer: Scorer, trial: Trial, name: str, full: Outcomes, settings: CompareSettings
) -> pd.DataFrame:
    """Each model with and without one input. The verdict is on the model without it."""
    (reduced,) = validate([_dropping(trial, [name])], scorer.splits, f"Trying without {name}", settings)
    records = []
    for model in reduced:
        both = {"": scorer.scores(full[model]), "_without": scorer.scores(reduced[model])}
        scores = {
            metric + end: found[metric] for metric in ("rmse", "mae", "r2") for end, found in both.items()
        }
        records.append(
            {"model": model, "input": name, **scores, **scorer.versus(reduced[model], full[model])}
        )
    return pd.DataFrame(records)


def hidden_units(scorer: Scorer, grids: Mapping[str, Grid], settings: CompareSettings) -> pd.DataFrame:
    """An unregularised network of each size, with its training error beside its held-out error."""
    sizes, model = sorted(set(settings.hidden_units)), "large_network"
    trials = [
        Trial(scorer.specimens.sample, [model], {model: {**grids[model], "hidden_layers": [[size]]}})
        for size in sizes
    ]
    found = validate(trials, scorer.splits, "Sweeping hidden units", settings)
    return pd.DataFrame(
        {"units": size, **scorer.scores(outcomes[model])} for size, outcomes in zip(sizes, found, strict=True)
    )


def training_curve(scorer: Scorer, network: Part, seed: int) -> pd.DataFrame:
    """The first split's network, step by step. Errors are in standard deviations of the encoded target."""
    train, test = (scorer.specimens.sample.take(rows) for rows in scorer.splits[0])
    encoder, rows = Trainer(train, {}, seed).encoding("shaped")
    held_out = encoder.rows(test).at_most(NETWORK_ROWS, seed)
    rows = rows.at_most(NETWORK_ROWS, seed)
    fitted = make_network(network.parameters, seed).fit(rows.x, rows.y)
    curves = {
        "training": fitted.learning_curve(rows.x, rows.y),
        "held_out": fitted.learning_curve(held_out.x, held_out.y),
    }
    return pd.DataFrame(curves).reset_index(names="step")


def _dropping(trial: Trial, names: Sequence[str]) -> Trial:
    return replace(trial, sample=replace(trial.sample, inputs=trial.sample.inputs.drop(columns=list(names))))
