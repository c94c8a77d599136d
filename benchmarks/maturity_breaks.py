"""Mistyped and early breaks, on the published mixes: python -m benchmarks.maturity_breaks"""

from collections import Counter

import numpy as np
import pandas as pd

from benchmarks.maturity import Split, through_constant_logs
from benchmarks.maturity_prior import published_mixes
from situcrete import InputError, calibrate_maturity

SLIPS = {
    "10 MPa too high": lambda strength: strength + 10,
    "doubled": lambda strength: 2 * strength,
    "a tenth": lambda strength: strength / 10,
}
# A release is hastened if it comes this much sooner, as a share of the clean table's age.
SOONER = 0.1
AGES = np.geomspace(0.1, 28, 300)


def calibrated(breaks: pd.DataFrame):
    """The curve, or None if there is a question; and whether a break was named as a surprise."""
    try:
        result = calibrate_maturity(breaks)
    except InputError:
        return None, True
    return result.curve, any(notice.code in ("high-break", "low-break") for notice in result.notices)


def release_ages(curve, targets: np.ndarray) -> np.ndarray:
    room = np.full_like(AGES, 20)
    lower = np.maximum.accumulate(curve.posterior.at_constant(room, AGES, room)[1])
    return np.append(AGES, np.inf)[np.searchsorted(lower, [curve.needed_for(target) for target in targets])]


def slips(mixes: list[Split]) -> None:
    counts = {name: Counter() for name in ("clean", *SLIPS)}
    for _, _, breaks, _ in mixes:
        clean, named = calibrated(breaks)
        counts["clean"].update(tables=1, named=int(named), asked=int(clean is None))
        if clean is None:
            continue
        targets = breaks["strength"].max() * np.array([0.2, 0.35, 0.5, 0.7])
        for name, slip in SLIPS.items():
            for row in breaks.index:
                slipped = breaks.copy()
                slipped.loc[row, "strength"] = slip(breaks.loc[row, "strength"])
                curve, named = calibrated(slipped)
                sooner = (
                    curve
                    and (release_ages(curve, targets) < (1 - SOONER) * release_ages(clean, targets)).any()
                )
                counts[name].update(
                    tables=1, named=int(named), asked=int(curve is None), hastened=int(bool(sooner))
                )
    print(pd.DataFrame(counts).T.fillna(0).astype(int).to_string())


def younger_than_the_breaks(mixes: list[Split]) -> None:
    """Calibrate without the first one or two ages, and look at every test younger than what is left."""
    rows = []
    for _, _, room, others in mixes:
        for skipped in (0, 1, 2):
            breaks = room[room["age"] >= np.unique(room["age"])[skipped]]
            if breaks["age"].nunique() < 4 or (curve := calibrated(breaks)[0]) is None:
                continue
            tests = pd.concat([room, others])
            found = through_constant_logs(curve, tests)
            young = (found["equivalent_age"] < curve.posterior.youngest * 0.999).to_numpy()
            lower, measured = found["lower"].to_numpy()[young], tests["strength"].to_numpy()[young]
            rows += zip(measured < lower, lower >= curve.lowest_break, strict=True)
    under, releasable = np.array(rows).T
    print(f"\n{len(under)} tests younger than the first break: {under.mean():.1%} are under the bound.")
    print(f"A release could rest on {releasable.sum()}, of which {(under & releasable).sum()} are under it.")


if __name__ == "__main__":
    slips(published_mixes())
    younger_than_the_breaks(published_mixes())
