"""Surveys of several concretes, on studies that the model has not seen.

Run with `python -m benchmarks.survey_concretes`. The method is in docs/benchmarks/survey.md.
"""

import argparse
from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd

from benchmarks.survey import FILES, Trial, load_sites, scores, unseen_prior
from situcrete.survey.model.calibration import calibrate
from situcrete.survey.model.departures import Departures

RECIPE = ["W/C Ratio", "Design Strength (MPa)", "Max Aggregate Size (mm)"]
FEWEST_ROWS, MOST_CONCRETES = 8, 6
CANDIDATES = [
    Departures(*sizes)
    for sizes in product((0.35, 0.5, 0.7, 1.0), (0.3, 0.6, 0.9), (0.3, 0.6, 0.9), (0.3, 0.6, 0.9))
]
LEARNING_CORES, LEARNING_DRAWS = 5, 4


def load_studies(rebound=False):
    """By study, a row for each result. With `rebound`, those that the other file has a rebound number for."""
    names = {"Literature": "study", "Vp": "velocity", "fc_cyl": "strength"}
    rows = pd.read_csv(FILES[1]).rename(columns=names).dropna(subset=["velocity", "strength"])
    rows["in_situ"] = rows["Specimen_Type"].str.contains("In-situ")
    keys = list(names.values())
    if rebound:
        triples = pd.read_csv(FILES[0]).rename(
            columns={"velocity_m_s": "velocity", "strength_mpa": "strength"}
        )
        rows = rows.merge(triples[[*keys, "rebound"]].dropna(), on=keys)
    studies = {}
    for study, part in rows.drop_duplicates(keys).groupby("study"):
        concretes = [
            concrete for _, concrete in part.groupby(RECIPE, dropna=False) if len(concrete) >= FEWEST_ROWS
        ]
        concretes = sorted(concretes, key=len, reverse=True)[:MOST_CONCRETES]
        if len(concretes) > 1:
            named = (concrete.assign(concrete=f"C{number}") for number, concrete in enumerate(concretes))
            studies[study] = pd.concat(named, ignore_index=True)
    return studies


def trial_of(rows, instruments, study, departures, named="region"):
    def pool_for(used):
        return replace(unseen_prior(study).pool(used), departures=departures)

    table = rows[instruments].assign(**{named: rows["concrete"], "region": rows["concrete"]})
    return Trial(table, rows["strength"].to_numpy(), pool_for, rows["in_situ"].mean() > 0.5)


def shuffled_concretes(rows, random):
    return [random.permutation(places) for places in rows.groupby("concrete").indices.values()]


def log_evidence(study, rows):
    """For each candidate, the mean ln(marginal likelihood) of a few random cores from each concrete."""
    random = np.random.default_rng(0)
    trial = trial_of(rows, ["velocity"], study, Departures())
    draws = [
        trial.drilled(
            np.concatenate([places[:LEARNING_CORES] for places in shuffled_concretes(rows, random)])
        )
        for _ in range(LEARNING_DRAWS)
    ]
    found = []
    for candidate in CANDIDATES:
        pool = replace(trial.pool_for(("velocity",)), departures=candidate)
        fits = (
            calibrate(
                draw.assign(core_confirmed=True), lambda _, pool=pool: pool, laboratory=not trial.in_situ
            )
            for draw in draws
        )
        found.append(np.mean([fit.regressions[0].posterior.log_evidence for fit in fits]))
    return found


def learn(studies):
    """The likeliest amounts over all the studies, and by study those over the others."""
    evidence = pd.DataFrame({study: log_evidence(study, rows) for study, rows in studies.items()})
    without = {study: CANDIDATES[evidence.drop(columns=study).sum(axis=1).idxmax()] for study in studies}
    return CANDIDATES[evidence.sum(axis=1).idxmax()], without


def region_scores(trial, cores, scored):
    """The shares under each region's characteristic value, and how often its intervals hold."""
    locations, regions = trial.assess(cores)
    real = pd.Series(trial.strengths).groupby(locations["region"])
    regions = regions.set_index("region").loc[locations["region"].iloc[scored].unique()]
    found = scores(trial.strengths, scored, *(locations[name] for name in ("strength", "lower", "upper")))
    found["high core %"] = 100 * locations["unconfirmed_core"].any()
    value = regions["characteristic"].reindex(locations["region"].iloc[scored]).to_numpy()
    if np.isfinite(value).any():
        found["under char. %"] = 100 * np.mean((trial.strengths[scored] < value)[np.isfinite(value)])
    for name, truth in {"mean": real.mean(), "characteristic": real.quantile(0.05, "linear")}.items():
        given = regions.dropna(subset=name)
        truth = truth[given.index]
        found[f"{name[:4]} low %"] = 100 * (truth < given[f"{name}_lower"]).mean()
        found[f"{name[:4]} high %"] = 100 * (truth > given[f"{name}_upper"]).mean()
    return found


def one_draw(rows, trials, random):
    halves = [np.split(places, [len(places) // 2]) for places in shuffled_concretes(rows, random)]
    drillable, scored = (np.concatenate(half) for half in zip(*halves, strict=True))
    count, ranks, found = len(halves), random.permutation(len(rows)), {}
    for named, trial in trials.items():
        planned = trial.plan(3 * count, drillable, ranks)
        found[f"M + 2, as {named}"] = region_scores(trial, planned[: count + 2], scored)
        found[f"3 M, as {named}"] = region_scores(trial, planned, scored)
    cored = random.integers(count)
    others = np.concatenate([pair[1] for place, pair in enumerate(halves) if place != cored])
    trial = trials["region"]
    found["uncored"] = region_scores(trial, trial.plan(4, halves[cored][0], ranks), others)
    return found


def several_concretes(studies, instruments, amounts, draws, seed):
    for number, (study, rows) in enumerate(studies.items()):
        random = np.random.default_rng((seed, number))
        departures = amounts.get(study, Departures())
        trials = {named: trial_of(rows, instruments, study, departures, named) for named in ("mix", "region")}
        for _ in range(draws):
            for cores, values in one_draw(rows, trials, random).items():
                yield {"study": study, "cores": cores, **values}


def split_at_random(draws, seed):
    """What the freedom costs where regions do not differ: a site of `benchmarks.survey` dealt into three."""
    for number, site in enumerate(load_sites()["both"]):
        random = np.random.default_rng((seed, number))
        size, pool_for = len(site.strengths), unseen_prior(site.study).pool
        dealt = site.readings.assign(region=(random.permutation(size) % 3).astype(str))
        tables = {
            "one region": site.readings,
            "three regions": dealt,
            "three of one mix": dealt.assign(mix="A"),
        }
        trials = {
            name: Trial(table, site.strengths, pool_for, site.in_situ) for name, table in tables.items()
        }
        for _ in range(draws):
            drillable, scored = np.split(random.permutation(size), [size // 2])
            ranks = random.permutation(size)
            for name, trial in trials.items():
                found = region_scores(trial, trial.plan(5, drillable, ranks), scored)
                yield {"study": number, "cores": f"5, {name}", **found}


def show(title, records):
    by_study = pd.DataFrame(records).groupby(["cores", "study"], sort=False).mean()
    print(f"\n{title}: {by_study.index.get_level_values('study').nunique()} studies")
    print(by_study.groupby("cores", sort=False).mean().round(2).to_string())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--draws", type=int, default=8)
    parser.add_argument("--seed", type=int, default=0)
    options = vars(parser.parse_args())
    studies = load_studies()
    best, without = learn(studies)
    print(f"Learned from all: {best}\nShipped: {Departures()}")
    show("Velocity", several_concretes(studies, ["velocity"], without, **options))
    for instruments in (["rebound"], ["rebound", "velocity"]):
        records = several_concretes(load_studies(rebound=True), instruments, without, **options)
        show(" and ".join(instruments).capitalize(), records)
    show("One site dealt into regions", split_at_random(**options))


if __name__ == "__main__":
    main()
