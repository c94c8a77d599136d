"""Accuracy and calibration of `assess` and `plan_cores` on studies that the prior has not seen.

Run with `python -m benchmarks.survey`. The method is in docs/benchmarks/survey.md.
"""

import argparse
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import pandas as pd
from scipy import special

import situcrete
from benchmarks.data import DATA
from situcrete.survey.model.calibration import calibrate
from situcrete.survey.model.choice import Chooser
from situcrete.survey.read.reading import read_survey
from situcrete.survey.settings import AssessSettings
from situcrete.survey.tables import Tables

FILES = (DATA / "surveys" / "sonreb.csv", DATA / "surveys" / "upv.csv")
HEADERS = {"rebound": "rebound", "velocity": "velocity (m/s)"}
CORE_COUNTS = (0, 1, 3, 4, 8)
FEWEST_ROWS = 20
ROUTE = "en13791-8.2"
STANDARD = "EN 13791 8.2, 8 cores"


@dataclass(frozen=True)
class Site:
    study: str
    in_situ: bool
    readings: pd.DataFrame
    strengths: np.ndarray


class Trial:
    """The model behind `plan_cores` and `assess`, on a table that is read only once."""

    def __init__(self, table, strengths, pool_for, in_situ):
        self.strengths, self.pool_for, self.in_situ = strengths, pool_for, in_situ
        self.settings = AssessSettings(laboratory=not in_situ)
        self.locations = read_survey(table.rename(columns=HEADERS), self.settings).locations
        self.undrilled = self.fit(self.locations)

    def fit(self, locations):
        return calibrate(locations, self.pool_for, laboratory=not self.in_situ)

    def drilled(self, cores):
        return self.locations.assign(core=np.where(self.marked(cores), self.strengths, np.nan))

    def marked(self, rows):
        return np.isin(np.arange(len(self.strengths)), rows)

    def plan(self, count, drillable, ranks):
        """`ranks` break ties, so they must not carry the study's own order of rows."""
        chooser = Chooser(self.undrilled, self.marked(drillable), ranks)
        return [row for row, _ in chooser.choose(count, ())]

    def assess(self, cores):
        locations = self.drilled(cores)
        tables = Tables(locations, self.fit(locations), self.settings)
        return tables.locations(), tables.regions()


@cache
def unseen_prior(study):
    prior = _whole_prior()
    return replace(prior, sites=tuple(site for site in prior.sites if site.study != study))


@cache
def _whole_prior():
    return situcrete.fit_prior(FILES, fresh=True).prior


def load_sites():
    """By the readings used: each study's rows with one in-situ flag, without exact duplicates."""
    triples = pd.read_csv(FILES[0]).rename(columns={"velocity_m_s": "velocity", "strength_mpa": "strength"})
    pairs = pd.read_csv(FILES[1]).rename(
        columns={"Literature": "study", "Vp": "velocity", "fc_cyl": "strength"}
    )
    pairs["in_situ"] = pairs["Specimen_Type"].str.contains("In-situ")
    cases = {
        "both": (triples, ["rebound", "velocity"]),
        "rebound": (triples, ["rebound"]),
        "velocity": (pairs, ["velocity"]),
    }
    return {name: list(_sites(*case)) for name, case in cases.items()}


def _sites(frame, instruments):
    for (study, in_situ), rows in frame.groupby(["study", "in_situ"]):
        rows = rows[[*instruments, "strength"]].dropna().drop_duplicates().reset_index(drop=True)
        if len(rows) >= FEWEST_ROWS:
            yield Site(study, in_situ, rows[instruments], rows["strength"].to_numpy())


def scores(strengths, scored, strength, lower, upper, characteristic=np.nan):
    real, strength, lower, upper = (
        np.asarray(values)[scored] for values in (strengths, strength, lower, upper)
    )
    missed = np.maximum(lower - real, 0) + np.maximum(real - upper, 0)
    return {
        "rmse": np.sqrt(np.mean((strength - real) ** 2)),
        "interval score": np.mean(upper - lower + 20 * missed),
        "held %": 100 * np.mean(missed == 0),
        "under lower %": 100 * np.mean(real < lower),
        **characteristic_scores(strengths, scored, characteristic),
    }


def characteristic_scores(strengths, scored, value):
    if np.isnan(value):
        return {}
    gap = value - np.quantile(strengths, 0.05)
    return {"under char. %": 100 * np.mean(strengths[scored] < value), "bias": gap, "distance": abs(gap)}


def line(site, cores):
    """Today's practice: least squares on the site's own cores, with its t prediction interval."""
    readings = site.readings.to_numpy(dtype=float)
    design = np.column_stack([np.ones(len(readings)), (readings - readings.mean(0)) / readings.std(0)])
    inverse = np.linalg.pinv(design[cores])
    fitted = design @ inverse @ site.strengths[cores]
    freedom = len(cores) - design.shape[1]
    variance = ((fitted - site.strengths)[cores] ** 2).sum() / freedom
    half = special.stdtrit(freedom, 0.95) * np.sqrt(variance * (1 + ((design @ inverse) ** 2).sum(axis=1)))
    return fitted, fitted - half, fitted + half


def spread_cores(site, drillable, count):
    """Conditional coring: the middle location of equal groups, ranked by reading."""
    ranked = drillable[np.argsort(site.readings.rank().mean(axis=1).to_numpy()[drillable], kind="stable")]
    return [group[len(group) // 2] for group in np.array_split(ranked, count)]


def one_draw(site, trial, random, standard):
    """Scores by method, with a random half of the locations drillable and the other half scored."""
    size, real = len(site.strengths), site.strengths
    drillable, scored = np.split(random.permutation(size), [size // 2])
    names = pd.Index([f"L{number}" for number in random.permutation(size)])
    found = {
        "Line, 4 random cores": scores(real, scored, *line(site, drillable[:4])),
        "Line, 8 random cores": scores(real, scored, *line(site, drillable[:8])),
        "Line, 8 spread cores": scores(real, scored, *line(site, spread_cores(site, drillable, 8))),
    }
    planned = trial.plan(8, drillable, names.argsort().argsort())  # it begins with the shorter plans
    for count in CORE_COUNTS:
        locations, regions = trial.assess(planned[:count])
        columns = (locations[name] for name in ("strength", "lower", "upper"))
        found[ours(count)] = scores(real, scored, *columns, regions["characteristic"].iloc[0])
        found[ours(count)]["high core %"] = 100 * locations["unconfirmed_core"].any()
    if standard:
        table = site.readings.rename(columns=HEADERS).assign(
            location=names, drillable=trial.marked(drillable)
        )
        options = {"laboratory": not site.in_situ, "prior": unseen_prior(site.study), "core_size": "2:1"}
        cored = names.isin(situcrete.plan_cores(table, 8, standard=ROUTE, **options).locations["location"])
        table["core strength (MPa)"] = np.where(cored, real, np.nan)
        routes = situcrete.assess(table, **options).standards.set_index("route")
        found[STANDARD] = characteristic_scores(real, scored, routes.loc[ROUTE, "value"])
    return found


def ours(count):
    return f"situcrete, {count} planned"


def run(draws, seed, standard):
    records = []
    for number, (case, site) in enumerate(
        (case, site) for case, sites in load_sites().items() for site in sites
    ):
        random = np.random.default_rng((seed, number))
        trial = Trial(site.readings, site.strengths, unseen_prior(site.study).pool, site.in_situ)
        about = {"readings": case, "site": site.study + ", in situ" * site.in_situ, "in_situ": site.in_situ}
        records += [
            {**about, "draw": draw, "method": method, **values}
            for draw in range(draws)
            for method, values in one_draw(site, trial, random, standard).items()
        ]
    return pd.DataFrame(records)


def by_site(results):
    return results.drop(columns="draw").groupby(["method", "site"], sort=False).mean(numeric_only=True)


def print_case(case, results):
    sites = by_site(results[results["method"] != STANDARD])
    methods, unsafe = sites.groupby("method", sort=False), ["under lower %", "under char. %"]
    means = methods.mean()[["rmse", "interval score", "held %", *unsafe, "high core %"]]
    structures = sites[sites["in_situ"] == 1].groupby("method")
    means[["in situ: lower", "in situ: char."]] = structures.mean()[unsafe]
    means[["worst: lower", "worst: char."]] = methods.max()[unsafe]
    means["worst site"] = methods["under lower %"].idxmax().str[1]
    print(f"\n{case}: {methods.size().max()} sites, {structures.size().max()} in situ")
    print(means.round(2).to_string())
    ratios = means.loc[ours(4), ["rmse", "interval score"]] / means.loc["Line, 8 random cores"]
    print(
        "4 planned over 8 random: RMSE {:.3f}, interval score {:.3f}".format(
            *ratios[["rmse", "interval score"]]
        )
    )

    route = results[results["method"] == STANDARD]
    if route.empty:
        return
    applied = route.dropna(subset="distance")[["site", "draw"]]
    same_draws = by_site(results.merge(applied)).groupby("method").mean()
    print(f"Characteristic values, on the {len(applied) / len(route):.0%} of draws where the route applies:")
    print(same_draws.loc[[STANDARD, ours(4), ours(8)], ["under char. %", "bias", "distance"]].round(2))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--draws", type=int, default=20)
    parser.add_argument("--standard", action="store_true", help="also score EN 13791 8.2, which is slower")
    parser.add_argument("--seed", type=int, default=0)
    for case, results in run(**vars(parser.parse_args())).groupby("readings"):
        print_case(case, results)


if __name__ == "__main__":
    main()
