"""Accuracy of the maturity job on published mixes, and on the cube log: python -m benchmarks.maturity"""

from collections.abc import Callable

import numpy as np
import pandas as pd

from benchmarks.data import DATA
from benchmarks.maturity_prior import HAN, priors_without_each_study, published_mixes
from situcrete import calibrate_maturity, estimate_maturity, use_equations
from situcrete.maturity.calibration import run_calibration
from situcrete.maturity.log_faults import sensor_histories
from situcrete.maturity.model.growth import grow
from situcrete.maturity.model.intervals import intervals_of
from situcrete.maturity.model.prior import SurfacePrior
from situcrete.maturity.model.stepping import STEP_DAYS
from situcrete.maturity.settings import CalibrateSettings

CUBE_LOG = DATA / "maturity" / "cube-temperature-log.csv"
CONVENTIONS = {
    "Nurse-Saul, datum 0 °C": {"function": "nurse-saul", "datum": 0},
    "Nurse-Saul, datum -10 °C": {"function": "nurse-saul", "datum": -10},
    "Arrhenius, Q = 5000 K": {"activation_energy": 41.57},
}
PROJECTION = "aci209r-type1-moist"
FITTED = {"C1074, fitted datum": {"function": "nurse-saul"}, "C1074, fitted Q": {}}

Split = tuple[str, str, pd.DataFrame, pd.DataFrame]


def through_constant_logs(calibration, tests: pd.DataFrame) -> pd.DataFrame:
    """Estimates for `tests`, from one log with a constant sensor for each temperature."""
    ages = np.union1d(0, tests["age"])
    log = pd.DataFrame({"age (days)": ages} | {f"{bath} (C)": bath for bath in tests["temperature"].unique()})
    history = estimate_maturity(log, calibration).history
    sensors = pd.Index(tests["temperature"].unique()).get_indexer(tests["temperature"])
    return history.iloc[sensors * len(ages) + np.searchsorted(ages, tests["age"])]


def score(
    splits: list[Split], prior_of: Callable[[str], SurfacePrior], peers: dict[str, dict]
) -> pd.DataFrame:
    """Each method's errors by study, averaged over mixes."""
    rows = []
    for study, mix, breaks, tests in splits:
        tests = tests[tests["age"] <= 28]
        measured = tests["strength"].to_numpy()
        for name, options in {"Strength surface": {}, **peers}.items():
            method = "c1074" if name in peers else "surface"
            settings = CalibrateSettings.of({"method": method, "confirm": "cold bath", **options})
            found = through_constant_logs(
                run_calibration(breaks, None, None, settings, prior=prior_of(study)), tests
            )
            strength, lower = found["strength"].to_numpy(), found["lower"].to_numpy()
            rmse = np.sqrt(np.mean((strength - measured) ** 2))
            shares = np.mean([measured < 0.9 * strength, measured < lower], axis=1)
            under = pd.Series(100.0 * (measured < lower), tests["temperature"])
            sides = (
                under[under.index < 20],
                under[under.index > 23],
                under[(under.index >= 25) & (under.index <= 36)],
            )
            parts = (side.mean() for side in sides)
            rows.append((name, study, mix, rmse, *100 * shares, *parts, np.median(lower / measured)))
    columns = ["method", "study", "mix", "RMSE", "% over by a tenth", "% under bound"]
    columns += ["cold", "warm", "25-36 °C", "bound/test"]
    by_mix = pd.DataFrame(rows, columns=columns).groupby(columns[:3], sort=False).mean()
    return by_mix.groupby(columns[:2], sort=False).mean()


def show(title: str, by_study: pd.DataFrame) -> None:
    overall = by_study.groupby("method", sort=False).mean()
    best = overall["RMSE"].iloc[1:].idxmin()
    print(f"\n{title}\n{overall.assign(ratio=overall['RMSE'] / overall['RMSE'][best]).round(3).to_string()}")
    own = by_study.loc["Strength surface"]
    ratios = own["RMSE"] / by_study.loc[best, "RMSE"]
    print(own[["RMSE", "% under bound", "cold", "warm"]].assign(ratio=ratios).round(2).to_string())


def left_out_temperatures(mixes: list[Split]) -> list[Split]:
    splits = []
    for study, mix, *parts in mixes:
        rows = pd.concat(parts)
        for temperature in rows["temperature"].unique():
            out = rows["temperature"] == temperature
            splits.append((study, mix, rows[~out], rows[out]))
    return splits


def hot_start(mixes: list[Split]) -> None:
    ages = np.arange(28 * 24 + 1) / 24
    log = pd.DataFrame({"age (days)": ages, "hot (C)": np.where(ages <= 2, 50, 20), "steady (C)": 20})
    tables = [table for _, _, room, others in mixes for table in (room, pd.concat([room, others]))]
    ends = np.array(
        [estimate_maturity(log, calibrate_maturity(table)).sensors["strength"] for table in tables]
    )
    print(f"Two days at 50 °C, then 20 °C: at most {(ends[:, 0] / ends[:, 1]).max():.3f} of 20 °C at 28 days")


def projections(mixes: list[Split]) -> None:
    """ACI 209R's projection from one early break, over the test at 28 days."""
    means = pd.DataFrame(room.groupby("age")["strength"].mean() for _, _, room, _ in mixes)
    for age in (3, 7):
        pairs = means[[age, 28]].dropna()
        table = pd.DataFrame({"age (days)": age, "strength (MPa)": pairs[age].to_numpy()})
        ratios = use_equations(table, name=PROJECTION).values[PROJECTION] / pairs[28].to_numpy()
        spread = f"{ratios.min():.2f} to {ratios.max():.2f}, median {ratios.median():.2f}"
        print(f"Projected from {age} days, over the test at 28: {spread}, on {len(ratios)} mixes")


def cube_log() -> None:
    breaks = pd.DataFrame({"age": [1, 3, 7, 28], "temperature": 20, "strength": [10, 20, 27, 34]})
    published = pd.read_csv(DATA / "maturity" / "cube-published-maturity.csv")
    table, worst = pd.read_csv(CUBE_LOG), 0.0
    log = pd.DataFrame({"time": table["datetime"]})
    for mix in "ABC":
        log[f"{mix} (C)"] = table[[f"TC-{mix}-{channel}_C" for channel in (1, 2, 3)]].mean(axis=1)
    for column, hours, options in (
        ("nurse_saul_c_h", 1, {"function": "nurse-saul", "datum": -10}),
        ("equivalent_age_h", 24, {"activation_energy": 38.3}),
    ):
        history = estimate_maturity(log, calibrate_maturity(breaks, **options)).history
        for mix, age, expected in published[["mix", "age_days", column]].to_numpy():
            own = history[history["sensor"] == mix]
            worst = max(worst, abs(hours * np.interp(age, own["age"], own["maturity"]) / expected - 1))
    print(f"\nCube log: largest departure from the authors' 18 maturities: {worst:.4%}")

    result = estimate_maturity(CUBE_LOG, calibrate_maturity(breaks))
    print(result.findings.groupby(["fault", "start", "end"]).size().rename("sensors").to_string())
    intervals = intervals_of(result.log.ages, sensor_histories(result.log, result.settings))
    whole, half = (grow(result.curve, intervals, step).strength for step in (STEP_DAYS, STEP_DAYS / 2))
    moved = np.abs(half[whole > 1] / whole[whole > 1] - 1).max()
    print(f"Halving the step moves a strength over 1 MPa by at most {moved:.4%}")
    tests = pd.DataFrame(
        [(t, age) for t in (5, 20, 60) for age in (1, 7, 90)], columns=["temperature", "age"]
    )
    stepped = through_constant_logs(result.curve, tests)["strength"].to_numpy()
    direct = result.curve.posterior.surface.strength(*tests.to_numpy(dtype=float).T)
    print(f"At constant temperature, stepping departs by {np.abs(stepped / direct - 1).max():.1e}")


def main() -> None:
    mixes = published_mixes()
    priors = priors_without_each_study(mixes)
    by_study = score(mixes, priors.get, CONVENTIONS)
    show("Calibrated at 20 to 23 °C; the study is left out of the prior", by_study)
    show("The same without Han's mixes", by_study.drop(HAN, level="study"))
    show("One temperature left out; so is the study", score(left_out_temperatures(mixes), priors.get, FITTED))
    cube_log()
    hot_start(mixes)
    projections(mixes)


if __name__ == "__main__":
    main()
