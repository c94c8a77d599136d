"""Static modulus and strength, calibrated on the specimens that have them measured."""

from collections.abc import Iterator
from dataclasses import astuple, dataclass, field

import numpy as np
import pandas as pd

from situcrete.core.notices import Notice
from situcrete.core.wording import listed
from situcrete.modulus.columns import DYNAMIC
from situcrete.modulus.model.correction import Z_90, Correction, Spreads, left_out
from situcrete.modulus.model.static import CONVERSIONS, USUAL_DENSITY
from situcrete.modulus.record import Flag
from situcrete.modulus.saved import NAMES, NUMBERS
from situcrete.standards.published.equation import Equation

SPREADS = {
    "static_modulus": Spreads(intercept=0.12, slope=0.25, mix=0.04, batch=0.02, specimen=0.045),
    "strength": Spreads(intercept=0.5, slope=0.3, mix=0.13, batch=0.045, specimen=0.08),
}
"""This project's own, for longitudinal resonance. Strength goes as the cube of the modulus."""
CALIBRATED = ", calibrated"
STRENGTHS = ["indicative_strength", "indicative_strength_lower", "indicative_strength_upper"]
STATIC = ["static_modulus", "static_lower", "static_upper"]
_OUTPUTS = {"static_modulus": STATIC, "strength": STRENGTHS}
_SOURCES = {"static_modulus": "static_source", "strength": "strength_source"}
_IMPOSSIBLY_FAR, _FAR = 6.0, 3.0  # standard deviations: from the published relation; from the other tests
_CUBE = 1.25  # a block that is longer than this many widths is a prism
_TEST_COLUMNS = "quantity unit method specimen mix batch dynamic_modulus measured published left_out shape"


@dataclass
class Calibrated:
    """The outcome of a calibration.

    rows: with their estimates replaced.
    tested: what a saved calibration holds.
    used: the tests of each fit, with their published and left-out estimates.
    """

    rows: pd.DataFrame
    tested: pd.DataFrame = field(default_factory=pd.DataFrame)
    used: list[pd.DataFrame] = field(default_factory=list)
    flags: list[Flag] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)

    @property
    def tests(self) -> pd.DataFrame:
        tests = pd.concat(self.used or [pd.DataFrame()], ignore_index=True)
        return tests.reindex(columns=_TEST_COLUMNS.split())

    @property
    def summary(self) -> pd.DataFrame:
        """The mean absolute errors, in per cent, of the published relation and of the calibration."""
        tests = self.tests
        groups = tests.assign(
            ratio=np.log(tests["measured"] / tests["published"]),
            published_error=100 * (tests["published"] / tests["measured"] - 1).abs(),
            left_out_error=100 * (tests["left_out"] / tests["measured"] - 1).abs(),
            batch=tests.groupby(["mix", "batch"]).ngroup(),
        ).groupby(["quantity", "method", "shape"], sort=False)
        means = groups[["ratio", "published_error", "left_out_error"]].mean()
        means["ratio"] = np.exp(means["ratio"])
        means["left_out_error"] = means["left_out_error"].where(groups.size() > 1)
        return groups.agg(specimens=("batch", "size"), batches=("batch", "nunique")).join(means).reset_index()


def measured_modulus(rows: pd.DataFrame) -> "pd.Series[float]":
    """The typed static modulus, or else the chord modulus."""
    both = rows.reindex(columns=["measured_static_modulus", "chord_modulus"])
    return both["measured_static_modulus"].fillna(both["chord_modulus"])


def calibrate(rows: pd.DataFrame, earlier: pd.DataFrame | None, strength: Equation) -> Calibrated:
    """Replace the published estimates in `rows` wherever tests of the row's shape and method exist.

    `earlier` holds a saved calibration's specimens. `strength` is the relation that its strengths correct.
    """
    found = Calibrated(rows.assign(strength_source="", **dict.fromkeys(STRENGTHS, np.nan)))
    measured = measured_modulus(rows)
    if earlier is None and measured.fillna(rows["strength"]).isna().all():
        return found
    widths_long = rows["length"] / rows["width"]
    is_shape = [rows["diameter"].notna(), widths_long > _CUBE, widths_long.notna()]
    own = rows[["specimen", *NUMBERS]].assign(
        static_modulus=measured,
        mix=rows["mix"].str.casefold().str.replace(" ", ""),
        batch=rows["age"].map("{:g} days".format).where(rows["age"].notna(), ""),
        shape=np.select(is_shape, ["cylinder", "prism", "cube"], ""),
    )
    unfrozen = own[~(rows["cycles"] > 0)]
    found.tested = _tested(unfrozen.groupby([*NAMES, "shape"], sort=False).mean().reset_index())
    if earlier is not None:
        earlier = _not_given_again(earlier, found.tested)
        found.notices += _earlier_notices(earlier, found.tested)
        found.tested = pd.concat([earlier, found.tested], ignore_index=True)
    for quantity in SPREADS:
        if found.tested[quantity].notna().any():
            for _, alike in own.groupby("shape"):
                _estimate(found, alike, quantity, strength)
    crushed = rows["strength"].notna()
    found.rows.loc[crushed, STRENGTHS], found.rows.loc[crushed, "strength_source"] = np.nan, ""
    return found


def _estimate(found: Calibrated, alike: pd.DataFrame, quantity: str, strength: Equation) -> None:
    """Add one quantity's estimates, tests and flags to `found`, for the rows of one shape."""
    shape, label = alike["shape"].iloc[0], quantity.replace("_", " ")
    tested = found.tested[found.tested["shape"].isin([shape, ""])] if shape else found.tested

    def flag(tests: pd.DataFrame, text: str) -> None:
        named = alike.set_index(NAMES).index.isin(tests.set_index(NAMES).index)
        found.flags.append((pd.Series(named, alike.index), f"the measured {label} is {text}"))

    fits = {}
    for method in CONVERSIONS:
        tests = _with_published(tested, quantity, method, strength).dropna(subset="measured")
        spreads = _spreads(quantity, method)
        near = np.abs(np.log(tests["measured"] / tests["published"])) < _IMPOSSIBLY_FAR * spreads.total
        flag(tests[~near], "too far from the published equation to be used; check it and the dynamic modulus")
        if near.any():
            fits[method] = Correction(tests[near], spreads)
    waiting = alike.dropna(subset=DYNAMIC, how="all")
    for method in sorted(fits, key=lambda method: fits[method].deviation_for_new_batch):
        taken, fit = _with_published(waiting, quantity, method, strength), fits[method]
        if taken.empty:
            continue
        waiting = waiting.drop(taken.index)
        estimate, deviation = fit(taken)
        with_bounds = estimate[:, None] * np.exp(Z_90 * deviation[:, None] * [0, -1, 1])
        found.rows.loc[taken.index, _OUTPUTS[quantity]] = with_bounds
        found.rows.loc[taken.index, _SOURCES[quantity]] = CONVERSIONS[method].source + CALIBRATED
        estimate, deviation = left_out(fit.tests, fit.spreads)
        far = np.abs(np.log(fit.tests["measured"] / estimate)) > _FAR * deviation
        flag(fit.tests[far], "far from what the other specimens predict; check it, since it counts")
        unit = "MPa" if quantity == "strength" else "GPa"
        found.used.append(
            fit.tests.assign(quantity=quantity, unit=unit, method=method, left_out=estimate, shape=shape)
        )
    outcome = "there is no estimate" if quantity == "strength" else "any estimate is the published equation's"
    cause = f"the {label} is not calibrated for a {shape or 'specimen'} tested this way, so {outcome}"
    found.flags.append((waiting[quantity].isna(), cause))


def _spreads(quantity: str, method: str) -> Spreads:
    """A method whose published equation misses by more starts with wider variances, in proportion."""
    wider = (CONVERSIONS[method].spread / CONVERSIONS["longitudinal"].spread) ** 0.5
    return Spreads(*(wider * spread for spread in astuple(SPREADS[quantity])))


def _tested(specimens: pd.DataFrame) -> pd.DataFrame:
    """A row for each tested specimen. Where a batch's tests were made on companions, its means stand in."""
    sounded = specimens[DYNAMIC].notna().any(axis=1)
    parts, batch = [specimens[sounded]], [specimens["mix"], specimens["batch"]]
    for quantity in SPREADS:
        paired = (sounded & specimens[quantity].notna()).groupby(batch).transform("any")
        apart = specimens[~paired & (specimens["mix"] + specimens["batch"] != "")]
        companions = apart.groupby(["mix", "batch"], sort=False)[quantity].mean()
        means = apart.groupby(["mix", "batch", "shape"], sort=False)[["density", *DYNAMIC]].mean()
        parts.append(means.join(companions).reset_index().assign(specimen="batch mean"))
    tested = pd.concat(parts)[[*NAMES, *NUMBERS, "shape"]].dropna(subset=DYNAMIC, how="all")
    return tested.dropna(subset=list(SPREADS), how="all").reset_index(drop=True)


def _not_given_again(earlier: pd.DataFrame, now: pd.DataFrame) -> pd.DataFrame:
    """The saved specimens, less those that this table gives again, corrected or not.

    Next week's specimen may bear the same name, so the two must also share a measured value.
    """
    for name in (*DYNAMIC, *SPREADS):
        # A dynamic modulus has many digits, so it also recognises a specimen whose mix or age was corrected.
        keys = ["specimen", name] if name in DYNAMIC else [*NAMES, name]
        saved, given = (pd.MultiIndex.from_frame(frame[keys].round(6)) for frame in (earlier, now))
        earlier = earlier[earlier[name].isna() | ~saved.isin(given)]
    return earlier


def _earlier_notices(earlier: pd.DataFrame, tested: pd.DataFrame) -> Iterator[Notice]:
    if len(namesakes := earlier.merge(tested, on=NAMES)):
        text = (
            f"The calibration holds other results for {listed(namesakes['specimen'].unique())}, and both "
            "count. If these replace them, make the calibration again from the corrected tables."
        )
        yield Notice("calibration-namesakes", "warning", text)
    if (earlier["shape"] == "").any():
        text = (
            "The calibration does not record the shape of its specimens. It holds only for specimens "
            "of the same shape: check that these are."
        )
        yield Notice("calibration-shape", "warning", text)


def _with_published(rows: pd.DataFrame, quantity: str, method: str, strength: Equation) -> pd.DataFrame:
    """The rows for which the published equations give this quantity, with their value."""
    # Where no density is given a usual one stands in, and the calibration takes up the difference.
    density, dynamic = rows["density"].fillna(USUAL_DENSITY).to_numpy(), rows[f"ed_{method}"]
    published = CONVERSIONS[method](dynamic.to_numpy(), density)
    if quantity == "strength":
        published = strength.raw(static_modulus=published, density=density)
    table = rows[NAMES].assign(dynamic_modulus=dynamic, measured=rows[quantity], published=published)
    return table[published > 0]
