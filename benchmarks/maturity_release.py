"""The day of release, on published mixes: python -m benchmarks.maturity_release"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pandas as pd

from benchmarks.maturity_prior import (
    NO_RELEASE,
    TARGETS,
    Bath,
    PublishedMix,
    priors_without_each_study,
    published_mixes,
)
from situcrete import InputError, estimate_maturity
from situcrete.maturity.calibration import run_calibration
from situcrete.maturity.model.curve import Curve
from situcrete.maturity.model.prior import PUBLISHED, SurfacePrior
from situcrete.maturity.settings import CalibrateSettings

AGES = np.geomspace(0.1, NO_RELEASE, 400)
_LOG_AGES = np.append(0, AGES)


def first_at(lower: np.ndarray, targets: np.ndarray) -> np.ndarray:
    return np.append(AGES, NO_RELEASE)[np.searchsorted(lower, targets)]


def calibrated(breaks: pd.DataFrame, prior: SurfacePrior) -> Curve:
    return run_calibration(breaks, None, None, CalibrateSettings(), prior=prior).curve


def followed(curve: Curve, bath: Bath, verification: pd.DataFrame | None = None) -> tuple[np.ndarray, bool]:
    """The day of each release through a constant log, and whether a break withholds them."""
    log = pd.DataFrame({"age (days)": _LOG_AGES, "slab (C)": bath.temperature})
    result = estimate_maturity(
        log, curve, verification=verification, target=bath.targets[-1], confirm="flat log"
    )
    withheld = any(bar.code == "weak-verification" for bar in result.decision.bars)
    return first_at(result.history["lower"].to_numpy()[1:], bath.targets), withheld


def field_age(mix: PublishedMix, bath: Bath) -> float:
    return (bath.tests - TARGETS[0] * mix.at_28_days).abs().idxmin()


def releases(mix: PublishedMix, curve: Curve, bath: Bath, prior: SurfacePrior) -> dict[str, np.ndarray]:
    plain = curve.plain.strength(curve.plain.function.daily(np.array(bath.temperature)) * AGES)
    days = {
        f"Arrhenius hyperbola × {share}": first_at(share * plain, bath.targets) for share in (0.9, 0.8, 0.7)
    }
    alone = days["The bound"] = followed(curve, bath)[0]
    days["The bound, method c1074"] = followed(replace(curve, method="c1074"), bath)[0]

    age = field_age(mix, bath)
    broken = pd.DataFrame({"age (days)": [age], "strength (MPa)": [bath.tests[age]]})
    updated, withheld = followed(curve, bath, broken)
    # The break counts only from its own age: an earlier release has been made by then.
    with_break = days["With a field break"] = np.where(alone < age, alone, np.maximum(updated, age))
    days["The same, 60 days if it withholds"] = np.where(withheld & (alone >= age), NO_RELEASE, with_break)
    return days


def score(
    mixes: list[PublishedMix], prior_of: Callable[[str], SurfacePrior], rule: Callable = releases
) -> pd.DataFrame:
    """By method and study: the shares of releases that were early, and the mean of ln(wait)."""
    rows = []
    for mix in mixes:
        curve = calibrated(mix.room, prior := prior_of(mix.study))
        for bath in mix.baths():
            for method, days in rule(mix, curve, bath, prior).items():
                for wait in np.log(days / bath.needed):
                    sides = (wait < 0, np.nan) if bath.temperature < 20 else (np.nan, wait < 0)
                    warm_wait = np.nan if bath.temperature < 20 else wait
                    rows.append((method, mix.study, mix.name, *map(float, sides), wait, warm_wait))
    keys = ["method", "study", "mix"]
    columns = [*keys, "cold", "warm", "wait", "warm wait"]
    by_mix = pd.DataFrame(rows, columns=columns).groupby(keys, sort=False).mean()
    return by_mix.groupby(keys[:2], sort=False).mean()


def other_calibrations(
    mix: PublishedMix, curve: Curve, bath: Bath, prior: SurfacePrior
) -> dict[str, np.ndarray]:
    """What other breaks in the calibration do to the bound."""
    rest = mix.others[mix.others["temperature"] != bath.temperature]
    tables = {"Every other temperature": pd.concat([mix.room, rest])}
    own = mix.others[mix.others["temperature"] == bath.temperature]
    tables["Every temperature, the pour's too"] = pd.concat([mix.room, mix.others])
    tables["A second bath, at the pour's temperature"] = pd.concat([mix.room, own])
    if bath.temperature > 20:
        tables["The same, warm, with no break before 3 days"] = pd.concat([mix.room, own[own["age"] >= 3]])
    age = field_age(mix, bath)
    added = pd.DataFrame([(age, bath.temperature, bath.tests[age])], columns=mix.room.columns)
    tables["The field break, as from a finished pour"] = pd.concat([mix.room, added])
    warmest = rest[rest["temperature"] == rest["temperature"].max()]
    if warmest["age"].nunique() >= 4 and warmest["temperature"].min() > 20:
        tables["The warmest other bath alone"] = warmest
    days = {}
    for name, table in tables.items():
        with suppress(InputError):  # a question about a break
            days[name] = followed(calibrated(table, prior), bath)[0]
    return days


def show(title: str, by_study: pd.DataFrame, detail: tuple[str, ...] = ()) -> None:
    def text(means: pd.DataFrame) -> str:
        shown = {"% early, cold": 100 * means["cold"], "% early, warm": 100 * means["warm"]}
        return pd.DataFrame(shown).round(1).join(np.exp(means[["wait", "warm wait"]]).round(2)).to_string()

    print(f"\n{title}\n{text(by_study.groupby('method', sort=False).mean())}")
    for method in detail:
        print(f"{method}, by study\n{text(by_study.loc[method])}")


def main() -> None:
    mixes = published_mixes()
    priors = priors_without_each_study(mixes)
    print(f"Fitted on all {len(mixes)} mixes: {priors['']}\nShipped: {PUBLISHED}")
    show("The study is left out", score(mixes, priors.get), ("The bound", "With a field break"))
    show("Other calibrations; the study is left out", score(mixes, priors.get, other_calibrations))
    show("As shipped, with every study in the prior", score(mixes, lambda _: PUBLISHED))


if __name__ == "__main__":
    main()
